/* AMD's GPU counters, weighed as in rocprofiler-compute's panels for each chip. */
#include "formula.h"

/* clang-format off */

/* Each instruction is taken to use all 64 lanes of its wave, and a packed one counts only once. */
#define VALU(type) {{"SQ_INSTS_VALU_ADD_" type, 64, NEEDED},  \
                    {"SQ_INSTS_VALU_MUL_" type, 64, NEEDED},  \
                    {"SQ_INSTS_VALU_FMA_" type, 128, NEEDED}, \
                    {"SQ_INSTS_VALU_TRANS_" type, 64, NEEDED}}
/* MI350 counts what an instruction does in one lane; gfx1250 in all. */
#define LANE_FLOPS(type) {{"SQ_INSTS_VALU_FLOPS_" type, 64, NEEDED}, \
                          {"SQ_INSTS_VALU_FLOPS_" type "_TRANS", 64, WANTED}}
#define SP_FLOPS(type) {{"SP_VALU_FLOPS_" type "_sum", 1, NEEDED}, \
                        {"SP_VALU_FLOPS_" type "_TRANS_sum", 1, WANTED}}
#define WMMA(type, weight) {"SQ_VALU_WMMA_FLOP_" type "_sum", weight, WANTED}
#define MFMA(type) {{"SQ_INSTS_VALU_MFMA_MOPS_" type, 512, NEEDED}}

/* A cache line is 64 bytes, and from MI300 on 128. */
#define L1(line) {{"TCP_TOTAL_CACHE_ACCESSES_sum", line, NEEDED}}
#define L2(line) {{"TCP_TCC_READ_REQ_sum", line, NEEDED},          \
                  {"TCP_TCC_WRITE_REQ_sum", 64, NEEDED},           \
                  {"TCP_TCC_ATOMIC_WITH_RET_REQ_sum", 64, NEEDED}, \
                  {"TCP_TCC_ATOMIC_WITHOUT_RET_REQ_sum", 64, NEEDED}}
#define LINE_NOTE "TCP_TOTAL_CACHE_ACCESSES_sum and TCP_TCC_READ_REQ_sum are 64 bytes on MI200 " \
                  "and 128 on MI300, so their bytes are a lower bound: a TCC_EA* counter shows which"

/* A read is 64 bytes and a write 32, but for those that are also counted as another size. */
#define READS(ea, need) {ea "_RDREQ_sum", 64, need}, {ea "_RDREQ_32B_sum", -32, need}
#define WRITES(ea, need) {ea "_WRREQ_sum", 32, need}, {ea "_WRREQ_64B_sum", 32, need}
#define BUBBLES {READS("TCC_EA0", NEEDED), {"TCC_BUBBLE_sum", 64, NEEDED}, WRITES("TCC_EA0", NEEDED)}
#define SIZES {{"FETCH_SIZE|FetchSize", 1024, NEEDED}, {"WRITE_SIZE|WriteSize", 1024, NEEDED}}
#define MI350_NOTE "on MI350, TCC_BUBBLE_sum and FETCH_SIZE may take 128-byte reads for 64, so " \
                   "the DRAM bytes are a lower bound: collect TCC_EA0_RDREQ_128B_sum"

const Formula amd_formulas[] = {
    {FLOPS_FP64, AT_MOST, VALU("F64")},
    {FLOPS_FP32, ESTIMATE, VALU("F32")},
    {FLOPS_FP16, ESTIMATE, VALU("F16")},
    {FLOPS_FP64, AT_MOST, LANE_FLOPS("FP64")},
    {FLOPS_FP32, ESTIMATE, LANE_FLOPS("FP32")},
    {FLOPS_FP16, ESTIMATE, LANE_FLOPS("FP16")},
    {MATRIX_FP64, EXACT, MFMA("F64")},
    {MATRIX_FP32, EXACT, MFMA("F32")},
    {MATRIX_TF32, EXACT, MFMA("XF32")},
    {MATRIX_FP16, EXACT, MFMA("F16")},
    {MATRIX_BF16, EXACT, MFMA("BF16")},
    {MATRIX_FP8, EXACT, MFMA("F8")},
    {MATRIX_FP4, EXACT, MFMA("F6F4")},
    {MATRIX_INT8, EXACT, MFMA("I8")},

    /* gfx1250 */
    {FLOPS_FP64, EXACT, SP_FLOPS("FP64")},
    {FLOPS_FP32, EXACT, SP_FLOPS("FP32")},
    {FLOPS_FP16, EXACT, SP_FLOPS("FP16")},
    {MATRIX_FP64, EXACT, {WMMA("FP64", 64)}},
    {MATRIX_FP32, EXACT, {WMMA("FP32", 128)}},
    {MATRIX_FP16, EXACT, {WMMA("FP16", 2048)}},
    {MATRIX_BF16, EXACT, {WMMA("BF16", 2048)}},
    {MATRIX_FP8, EXACT, {WMMA("FP8", 4096)}},
    {MATRIX_FP4, EXACT, {WMMA("FP4", 8192), WMMA("FP6", 8192), WMMA("F6F4", 8192)}},
    {MATRIX_INT8, EXACT, {WMMA("I8", 4096)}},
    {BYTES_L1, EXACT, {{"TX_VCA_CACHE_LOAD_BANDWIDTH_BYTES_sum", 1, NEEDED},
                       {"TX_VCA_CACHE_STORE_BANDWIDTH_BYTES_sum", 1, NEEDED},
                       {"TX_VCA_CACHE_ATOMIC_BANDWIDTH_BYTES_sum", 1, WANTED}}},
    {BYTES_LDS, EXACT, {{"TX_VMW_LDS_INPUT_ACTIVE_sum", 128, NEEDED},
                        {"TX_VMW_LDS_BANK_CONFLICT_sum", -128, NEEDED}}},
    {BYTES_L2, EXACT, {{"TX_VMW_GL1_REQ_READ_sum", 128, NEEDED},
                       {"TX_VMW_GL1_REQ_WRITE_sum", 128, NEEDED},
                       {"TX_VMW_GL1_REQ_ATOMIC_WITH_RET_sum", 128, WANTED},
                       {"TX_VMW_GL1_REQ_ATOMIC_WITHOUT_RET_sum", 128, WANTED}}},

    {BYTES_L1, EXACT, L1(128), MI300 | MI350},
    {BYTES_L1, EXACT, L1(64), MI200},
    {BYTES_L1, AT_LEAST, L1(64), UNKNOWN_CHIP, LINE_NOTE},
    {BYTES_LDS, EXACT, {{"SQ_LDS_IDX_ACTIVE", 128, NEEDED},
                        {"SQ_LDS_BANK_CONFLICT", -128, NEEDED}}},
    {BYTES_L2, EXACT, L2(128), MI300 | MI350},
    {BYTES_L2, EXACT, L2(64), MI200},
    {BYTES_L2, AT_LEAST, L2(64), UNKNOWN_CHIP, LINE_NOTE},

    {BYTES_DRAM, EXACT, {READS("TCC_EA", NEEDED), WRITES("TCC_EA", NEEDED),
                         READS("TCC_EA1", OPTIONAL), WRITES("TCC_EA1", OPTIONAL)}},
    {BYTES_DRAM, EXACT, {{"TCC_EA0_RDREQ_32B_sum", 32, NEEDED}, {"TCC_EA0_RDREQ_64B_sum", 64, NEEDED},
                         {"TCC_EA0_RDREQ_128B_sum", 128, NEEDED}, WRITES("TCC_EA0", NEEDED)}, MI350},
    {BYTES_DRAM, EXACT, {READS("TCC_EA0", NEEDED), {"TCC_EA0_RDREQ_128B_sum", 64, NEEDED},
                         WRITES("TCC_EA0", NEEDED)}, MI350},
    {BYTES_DRAM, EXACT, BUBBLES, MI300},
    {BYTES_DRAM, AT_LEAST, BUBBLES, MI350, MI350_NOTE},

    /* gfx1250 */
    {BYTES_DRAM, EXACT, {{"GC_EA_SE_SARB_DRAM_RD_SIZE_REQ_sum", 32, NEEDED},
                         {"GC_EA_SE_SARB_DRAM_WR_SIZE_REQ_sum", 32, NEEDED}}},

    /* Radeon */
    {BYTES_DRAM, EXACT, {{"GL2C_EA_RDREQ_32B_sum", 32, NEEDED}, {"GL2C_EA_RDREQ_64B_sum", 64, NEEDED},
                         {"GL2C_EA_RDREQ_96B_sum", 96, OPTIONAL}, {"GL2C_EA_RDREQ_128B_sum", 128, NEEDED},
                         {"GL2C_MC_WRREQ_sum", 32, NEEDED}, {"GL2C_EA_WRREQ_64B_sum", 32, NEEDED}}},

    /* rocprof's own sums, in KiB */
    {BYTES_DRAM, AT_LEAST, SIZES, MI350, MI350_NOTE},
    {BYTES_DRAM, EXACT, SIZES},
    {0},
};

#define MOPS "collect SQ_INSTS_VALU_MFMA_MOPS_* of every type"
#define INSTRUCTIONS(type, precision) {"sq_insts_valu_mfma_" type, precision, ONLY(precision), MOPS}
#define VECTOR(pattern, precision) {pattern, precision, ONLY(precision)}

const Doubt amd_doubts[] = {
    INSTRUCTIONS("f64", MATRIX_FP64), INSTRUCTIONS("f32", MATRIX_FP32),
    INSTRUCTIONS("xf32", MATRIX_TF32), INSTRUCTIONS("f16", MATRIX_FP16),
    INSTRUCTIONS("bf16", MATRIX_BF16), INSTRUCTIONS("f8", MATRIX_FP8),
    INSTRUCTIONS("f6f4", MATRIX_FP4), INSTRUCTIONS("i8", MATRIX_INT8),
    {"sq_insts_valu_mfma_mops_*", MATRIX_ANY},
    {"sq_*mfma*", MATRIX_ANY, ALL_MATRIX, MOPS},
    {"mfma*", MATRIX_ANY, ALL_MATRIX, MOPS},
    {"sq_valu_wmma_flop_*", MATRIX_ANY},
    {"sq_*wmma*", MATRIX_ANY, ALL_MATRIX},
    VECTOR("*_valu_flops_fp64*", FLOPS_FP64), VECTOR("total_64_ops", FLOPS_FP64),
    VECTOR("*_valu_flops_fp32*", FLOPS_FP32), VECTOR("total_32_ops", FLOPS_FP32),
    VECTOR("*_valu_flops_fp16*", FLOPS_FP16), VECTOR("total_16_ops", FLOPS_FP16),
    {"tcc_ea*_[rw][dr]req_dram*sum", BYTES_DRAM, ONLY(BYTES_DRAM)},
    {"tcc_*_sectors_sum", BYTES_L2, ONLY(BYTES_L2)},
    {0},
};
/* clang-format on */
