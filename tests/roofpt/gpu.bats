#!/usr/bin/env bats
# shellcheck disable=SC2154  # bats sets stderr
# Nsight Compute and rocprof.
load helpers

@test "ncu: launches of a kernel add, and the longest kernel comes first" {
    same "$(cells level,flops,bytes,time_s,launches "$IN/ncu.csv")" "$(lines \
        'L2|9000000000|6400000000|0.008|1' 'DRAM|9000000000|1600000000|0.008|1' \
        'L2|400000000|6000000000|0.005|2' 'DRAM|400000000|4800000000|0.005|2')"
    same "$(pick 'launch 2|DRAM' time_s -b launch "$IN/ncu.csv")" 0.003
}

@test "ncu: each launch's cycles go with its own clock" {
    same "$({
        launch 0 k sm__cycles_elapsed.avg:cycle:1000000 sm__cycles_elapsed.avg.per_second:cycle/nsecond:1.00
        launch 1 k sm__cycles_elapsed.avg:cycle:1000000 sm__cycles_elapsed.avg.per_second:Mhz:500.00
    } | cells time_s)" 0.003
}

@test "ncu: units differ from row to row, and separators follow the locale" {
    same "$({
        launch 0 k dram__bytes.sum:Mbyte:1.50 gpu__time_duration.sum:usecond:1,000.25
        launch 1 k dram__bytes.sum:Kbyte:2.00 gpu__time_duration.sum:ms:1.00
    } | cells bytes,time_s)" '1502000|0.00200025'
    same "$(launch 0 k gpu__time_duration.sum:ns:117.344 dram__bytes.sum:Mbyte:1,50 | cells bytes,time_s)" '1500000|0.000117344'
    same "$(launch 0 k gpu__time_duration.sum:ns:117,344 | cells time_s)" 0.000117344
}

@test "ncu: a count that a spreadsheet rounded is an estimate, or an error if few digits are left" {
    same "$(launch 0 k "$(sass fadd 1)" "$(sass fmul 0)" "$(sass ffma 2.12761E+11)" | cells flops,accuracy)" \
        '425522000001|estimate'
    run -1 roofpt < <(launch 0 k dram__bytes.sum:byte:1.35E+11)
    has "$output" spreadsheet
}

@test "ncu: half precision works on pairs, and tensor totals hide their parts" {
    launch 0 k "$(sass hadd 1)" "$(sass hmul 10)" "$(sass hfma 100)" sm__ops_path_tensor_src_fp16.sum::5000 \
        sm__ops_path_tensor_src_fp16_dst_fp32.sum::5000 >half
    same "$(cells precision,flops,fp16_flops,matrix_flops half)" 'matrix_fp16|5422|422|5000'
}

@test "ncu: a tensor instruction is 512 FLOPs only on Volta" {
    set -- 0 k "$(sass fadd 1)" "$(sass fmul 0)" "$(sass ffma 0)" sm__inst_executed_pipe_tensor.sum:inst:2
    same "$(CC_VERSION=7.0 launch "$@" | cells flops,accuracy)" '1025|exact'
    same "$(launch "$@" | cells flops,accuracy)" '1|at_least'
}

@test "ncu: a missing counter is named, and its cells are empty" {
    grep -v dmul "$IN/ncu.csv" >some
    same "$(cells flops,fp64_flops,intensity,bytes some | head -n 1)" '|||6400000000'
    has "$(roofpt some 2>&1)" 'op_dmul_pred_on was not collected'
}

@test "ncu: the roofline section's rates and ceilings" {
    same "$(cells flops,bytes,gflop_per_s,peak_gflop_per_s,peak_gb_per_s,roof_pct,bound "$IN/ncu-raw.csv")" \
        '4000000000|200000000|8000|16000|1600|50|compute'
    same "$(cells name,value -s roofs "$IN/ncu-raw.csv")" "$(lines 'fp32|16000' 'DRAM|1600')"
    same "$(cells peak_gb_per_s "$IN/ncu-raw.csv" "$IN/likwid.txt" | uniq)" "$(lines '' 1600)"
}

@test "ncu: labels are read, repeats count once, and launches with no time stay apart" {
    for id in 0 1; do
        launch $id k 'SM Frequency:Ghz:2.00' 'DRAM Bandwidth:Gbyte/s:10.00' 'Memory Throughput:%:50.00' \
            'Predicated-On D'{ADD,ADD,MUL,FMA}' Thread Instructions Executed Per Cycle:inst/cycle:5.00'
    done >details
    same "$(cells name,flops,time_s,intensity,gflop_per_s details)" "$(lines 'k launch 0|||4|40' 'k launch 1|||4|40')"
}

@test "ncu: a summary's averages are multiplied by its invocations" {
    same "$(lines '"Kernel Name","Invocations","Metric Name","Metric Unit","Minimum","Maximum","Average"' \
        '"a","10","dram__bytes.sum","byte","1.00","9.00","2.50"' '"b","2","dram__bytes.sum","byte","1.00","9.00","4.00"' |
        cells name,bytes,launches)" "$(lines 'a|25|10' 'b|8|2')"
}

@test "ncu: two files on one pipe are two runs" {
    same "$(cat "$IN/ncu.csv" "$IN/ncu.csv" | cells launches | sort | uniq -c | tr -s ' ')" "$(lines ' 4 1' ' 4 2')"
}

@test "ncu: a failed or cut launch is an error, and the others are written" {
    launch 0 k dram__bytes.sum:byte:64 >failed
    launch 1 k dram__bytes.sum:byte:nan >>failed
    run -1 --separate-stderr cells bytes failed
    same "$output" 64
    has "$stderr" "failed:3: launch 1 of 'k' failed"
    run -1 --separate-stderr cells launches < <(head -n -2 "$IN/ncu.csv")
    same "$output" "$(lines 1 1 1 1)"
}

@test "rocprof: vector FLOPs are an upper bound, and matrix ones have their own peak" {
    same "$(cells name,precision,flops,bytes,time_s,peak_gflop_per_s,accuracy "$IN/rocprof.csv" "$IN/roofline.csv")" \
        "$(lines 'axpy(int, double*)|fp64|256000000|3071872000|0.00256|20000|at_most' \
            'dgemm|matrix_fp64|40960064000|160000000|0.002|40000|at_most')"
}

@test "rocprof: MI300's 128-byte reads" {
    lines Dispatch_ID,Kernel_Name,TCC_BUBBLE_sum,TCC_EA0_RDREQ_sum,TCC_EA0_RDREQ_32B_sum,TCC_EA0_WRREQ_sum,TCC_EA0_WRREQ_64B_sum \
        0,k,100,111,1,3000,1000 >mi300
    same "$(cells bytes mi300)" $((100 * 128 + 10 * 64 + 32 + 1000 * 64 + 2000 * 32))
}

@test "rocprof: 128 BF16 matrix operations in 14800 ns, with the count and weight shown" {
    lines Index,KernelName,SQ_INSTS_VALU_MFMA_MOPS_BF16,BeginNs,EndNs 0,gemm,128,1000,15800 >gemm
    same "$(cells flops gemm)" 65536
    near "$(cells gflop_per_s gemm)" 4.42811
    same "$(cells counter,count,weight,amount -s counters gemm)" 'SQ_INSTS_VALU_MFMA_MOPS_BF16|128|512|65536'
}

@test "rocprofv3: a dispatch's time counts once, in any order of rows" {
    same "$(cells flops,bytes,time_s,launches "$IN/rocprofv3.csv")" '256000000|3072000000|0.00256|2'
    same "$({ sed -u 1q && sort -t '"' -k 6; } <"$IN/rocprofv3.csv" | cells flops,bytes,time_s,launches)" \
        '256000000|3072000000|0.00256|2'
}

@test "rocprofv3: passes in several files make one run, and other GPUs' files another" {
    same "$(cells flops,bytes,time_s,bytes_time_s "$IN"/passes/*)" '256000000|3072000000|0.00256|0.0026'
    same "$(cells bytes "$IN/rocprof.csv" "$IN/rocprofv3.csv" | sort)" "$(lines 160000000 3071872000 3072000000)"
    has "$(roofpt "$IN/passes/pass1.csv" 2>&1)" 'SQ_INSTS_VALU_FMA_F64 was not collected'
}

@test "rocprof: passes that ran different work give no intensity" {
    lines Index,KernelName,SQ_INSTS_VALU_MFMA_MOPS_F16,BeginNs,EndNs 0,k,1,10,2000010 >small
    lines Index,KernelName,FETCH_SIZE,WRITE_SIZE,BeginNs,EndNs 0,k,1,1,20,9000020 >large
    run -1 --separate-stderr cells flops,bytes small large
    same "$output" '512|'
    has "$stderr" '--name joins them'
    same "$(cells flops,bytes --name k small large)" '512|2048'
}

@test "rocprof: an empty counter or rounded timestamps empty only what needs them" {
    same "$(sed '2s/16000000.0//' "$IN/rocprof.csv" | cells flops,bytes | head -n 1)" '256000000|'
    run -1 --separate-stderr cells flops,time_s < <(sed '3s/3000000,/3.0E+06,/' "$IN/rocprof.csv")
    has "$output" '40960064000|'
    lacks "$output" '40960064000|0'
    has "$stderr" spreadsheet
}

@test "rocprofv3: a cut dispatch is left out" {
    run -1 --separate-stderr cells flops,launches < <(head -n -1 "$IN/rocprofv3.csv")
    same "$output" '128000000|1'
}

@test "rocprof: repeats on one pipe stay apart, and a copy of a file counts once" {
    for file in rocprof.csv rocprofv3.csv; do
        cp "$IN/$file" copy
        once=$(cells name,flops,launches "$IN/$file")
        same "$(cat "$IN/$file" copy | cells name,flops,launches | sort)" "$(lines "$once" "$once" | sort)"
        same "$(cells name,flops,launches --sum "$IN/$file" copy)" "$once"
    done
}

# counters NAME=COUNT...: one dispatch of a wide table.
counters() {
    local IFS=,
    lines "Index,KernelName,${*%=*}" "0,k,${*#*=}"
}

@test "rocprof: the weights of each generation" {
    l2=(TCP_TCC_{READ,WRITE}_REQ_sum=1 TCP_TCC_ATOMIC_{WITH,WITHOUT}_RET_REQ_sum=0 TCP_TOTAL_CACHE_ACCESSES_sum=1)
    ea0=(TCC_EA0_RDREQ_sum=111 TCC_EA0_RDREQ_32B_sum=1 TCC_EA0_WRREQ{,_64B}_sum=0 TCC_BUBBLE_sum=0)
    while read -r expected names; do
        # shellcheck disable=SC2086
        same "$names $(counters $names | cells level,precision,flops,bytes,accuracy | paste -sd +)" "$names $expected"
    done <<EOF
L1|||64|+L2|||128| ${l2[*]} TCC_EA_WRREQ_DRAM_sum=0
L1|||128|+L2|||192| ${l2[*]} TCC_EA0_ATOMIC_sum=0
L1|||64|at_least+L2|||128|at_least ${l2[*]}
DRAM|||13472| ${ea0[*]} TCC_EA0_RDREQ_128B_sum=100
DRAM|matrix_fp4|512|7072|at_least ${ea0[*]} SQ_INSTS_VALU_MFMA_MOPS_F6F4=1
DRAM|||192| TCC_EA_RDREQ_sum=1 TCC_EA_RDREQ_32B_sum=0 TCC_EA_WRREQ_sum=0 TCC_EA_WRREQ_64B_sum=0 TCC_EA1_RDREQ_sum=2
|fp64|320||at_most SQ_INSTS_VALU_FLOPS_FP64=4 SQ_INSTS_VALU_FLOPS_FP64_TRANS=1
|fp32|128||estimate SQ_INSTS_VALU_FLOPS_FP32=2 SQ_INSTS_VALU_FMA_F32=1
DRAM|matrix_bf16|2055|96|exact SP_VALU_FLOPS_FP32_sum=7 SP_VALU_FLOPS_FP32_TRANS_sum=0 SQ_VALU_WMMA_FLOP_BF16_sum=1 GC_EA_SE_SARB_DRAM_RD_SIZE_REQ_sum=1 GC_EA_SE_SARB_DRAM_WR_SIZE_REQ_sum=2
|matrix_int8|4096||at_least SQ_VALU_WMMA_FLOP_I8_sum=1 SQ_VALU_WMMA_FLOP_I4_sum=1
|matrix_tf32|1024||exact SQ_INSTS_VALU_MFMA_MOPS_XF32=2
|matrix_int8|1024||exact SQ_INSTS_VALU_MFMA_MOPS_I8=2
|fp32|128||estimate $(echo SQ_INSTS_VALU_{ADD,MUL,TRANS}_F32=0) SQ_INSTS_VALU_FMA_F32=1
|matrix_fp16|512||at_least SQ_INSTS_VALU_MFMA_MOPS_F16=1 SQ_INSTS_VALU_MFMA_BF16=5
|matrix_fp16|512||exact SQ_INSTS_VALU_MFMA_MOPS_F16=1 SQ_INSTS_VALU_MFMA_F16=5 SQ_INSTS_MFMA=5
EOF
    has "$(counters SQ_INSTS_VALU_MFMA_MOPS_F16=1 SQ_INSTS_VALU_MFMA_MOPS_F2=1 | roofpt 2>&1)" \
        'SQ_INSTS_VALU_MFMA_MOPS_F2 shows work that cannot be turned into FLOPs'
}

@test "rocprofv3: counters that take turns are scaled to all dispatches" {
    {
        echo Dispatch_Id,Kernel_Name,Counter_Name,Counter_Value,Start_Timestamp,End_Timestamp
        for id in 1 3; do
            lines "$id,k,SQ_INSTS_VALU_"{ADD,MUL,TRANS}"_F64,0,${id}000,${id}100" "$id,k,SQ_INSTS_VALU_FMA_F64,10,${id}000,${id}100"
            lines "$((id + 1)),k,"{FETCH,WRITE}"_SIZE,1,${id}500,${id}800"
        done
    } >turns
    same "$(cells flops,bytes,time_s,launches,accuracy turns)" '5120|8192|0.0000008|4|estimate'
    same "$(head -n 7 turns | cells flops,launches)" '2560|2'
}

# Recorded on an H100, and trimmed: one GEMM of each type, of 4096 x 4096 matrices.
@test "ncu: real GEMMs have 2 N^3 operations, and ncu's own share of their path's peak" {
    cells precision,flops,bound,accuracy,roof_pct "$IN/h100/raw.csv" >raw
    cells precision,flops,bound,accuracy,roof_pct "$IN/h100/details.txt" >details
    while read -r rows precision own tolerance; do
        near "$(sed -n "s/^matrix_$precision|$((2 * 4096 ** 3))|compute|exact|//p" "$rows")" "$own" "$tolerance"
    done <<EOF
raw fp64 94.511705 1e-7
raw tf32 88.090760 1e-7
raw fp16 89.918366 1e-7
raw fp16_sparse 56.426767 1e-7
raw bf16 90.065182 1e-7
raw fp8 80.440338 1e-7
raw int8 66.877870 1e-7
details fp16 89.92 1e-4
details fp16_sparse 56.43 1e-4
EOF
}

# tensor PATH COUNT PEAK_PER_CYCLE: arguments for `launch`.
tensor() {
    echo "sm__ops_path_tensor_$1.sum::$2 sm__ops_path_tensor_$1.sum.peak_sustained::$3"
}

@test "ncu: tensor work goes to its narrowest path, and is judged against that path's peak" {
    while read -r expected capability paths; do
        # shellcheck disable=SC2046,SC2086
        same "$paths $(CC_VERSION=$capability launch 0 k gpu__time_duration.sum:ns:100 sm__cycles_elapsed.avg.per_second:Ghz:1 \
            $(for path in $paths; do tensor ${path//=/ }; done) | cells precision,flops,peak_pct,accuracy)" "$paths $expected"
    done <<EOF
matrix_fp16|900|90|exact 9.0 src_fp16=900=20 op_hgmma_src_fp16_sparsity_off=900=10 op_hgmma_src_fp16_sparsity_on=0=20
matrix_fp16_sparse|900|45|exact 9.0 src_fp16=900=20 op_hgmma_src_fp16_sparsity_off=0=10 op_hgmma_src_fp16_sparsity_on=900=20
matrix_fp16|500|60|exact 9.0 src_fp16=500=20 op_hgmma_src_fp16_sparsity_off=400=10 op_hmma_src_fp16_dst_fp32_sparsity_off=100=5
matrix_int8|300|60|exact 9.0 src_int8=300=20 op_imma_src_int8_sparsity_off=300=5 op_igmma_src_int8_sparsity_off=0=10
matrix_fp8|700|70|exact 10.3 op_utcqmma_src_fp8_dst_fp32_sparsity_off=700=10 op_utcqmma_src_fp8_dst_fp32_sparsity_off_realtime=700=10
matrix_fp8|700|70|exact 10.0 op_utcqmma_src_fp4_fp6_fp8_dst_fp32_sparsity_off=500=10 op_utcomma_src_fp4_dst_fp32_sparsity_off=200=20
matrix_fp16|900||exact 8.0 src_fp16_dst_fp32=900=20
matrix|900|45|exact 7.5 src_fp16_bf16_tf32_dst_fp32=900=20
matrix_fp64|900|90|at_least 9.0 src_fp64=900=10 src_fp3=5=10
EOF
}

@test "ncu: a busy tensor pipe spoils exact, unless half precision explains it" {
    busy=sm__pipe_tensor_cycles_active.avg.pct_of_peak_sustained_elapsed:%
    set -- 0 k gpu__time_duration.sum:ns:100 dram__bytes.sum:byte:10 "$(sass hadd 0)" "$(sass hmul 0)"
    same "$(launch "$@" "$(sass hfma 0)" $busy:80 | cells accuracy,bound --peak 1 --bandwidth 1)" 'at_least|'
    has "$(launch "$@" "$(sass hfma 0)" $busy:80 | roofpt 2>&1)" 'sm__pipe_tensor_cycles_active.avg'
    same "$(launch "$@" "$(sass hfma 0)" $busy:0.09 | cells accuracy)" exact
    same "$(launch "$@" "$(sass hfma 9)" $busy:80 sm__ops_path_tensor_src_fp64.sum::0 | cells accuracy)" exact
}

@test "ncu: the details page's table of tensor paths" {
    path='Op hmma Src bf16 Dst fp32 Sparsity off'
    launch 0 k Duration:us:1 "$path::900" "$path:%:45.00" "$path::2" "$path::2000000000" "$path::0.90" "$path::900000000" |
        sed -E 's/(Op|Src|Dst|Sparsity) /\1:/g' >details
    same "$(cells precision,flops,peak_pct details)" 'matrix_bf16|900|45'
}

@test "ncu: rates of two decimals are an estimate where those are their only digits" {
    for rate in 0.01:estimate 5.25:exact; do
        same "$(launch 0 k Duration:us:1 'SM Frequency:Ghz:1.00' \
            'Predicated-On D'{ADD,MUL,FMA}" Thread Instructions Executed Per Cycle:inst/cycle:${rate%:*}" |
            cells accuracy)" "${rate#*:}"
    done
}

@test "ncu: text of today, of 2020, of the raw page and of a summary" {
    same "$(cells name,precision,flops,bytes,time_s,roof_pct,bound "$IN/ncu.txt")" \
        'gemm(const __half *, int)|matrix_fp16|120000000000|80000000|0.0002|80|compute'
    rule='  ---------------------- --------------- ------------'
    rows=('  dram__bytes.sum                   byte    1 500 000' '  gpu__time_duration.sum         usecond        12,50')
    same "$(lines '  f(int, int), 2020-Nov-02 19:24:33, Context 1, Stream 7' "$rule" "${rows[@]}" "$rule" |
        cells name,bytes,time_s)" 'f(int, int)|1500000|0.0000125'
    heading=('  f (8, 1, 1)x(32, 1, 1), Context 1, Stream 7, Device 0, CC 8.0' '  Metric Name' "$rule")
    same "$(lines "${heading[@]}" "${rows[@]}" '' "${heading[@]}" "${rows[@]}" | cells name,bytes,launches)" 'f|3000000|2'
    same "$(lines '  f (8, 1, 1)x(32, 1, 1), Device 0, CC 8.0, Invocations 4' \
        '  --------------- ----- ------- ------- -------' '  dram__bytes.sum Kbyte    1.00    3.00    2.00' '' |
        cells bytes,launches)" '8000|4'
    run -1 roofpt < <(head -n 32 "$IN/ncu.txt")
    has "$output" 'cut short, so its launch is left out'
}

@test "ncu: a report is printed by ncu, from a file or a pipe" {
    mkdir bin tmp
    printf 'NVR\0\2\0\0\0' >app.ncu-rep
    # shellcheck disable=SC2016
    lines '#!/bin/sh' '[ "$1 $3 $4 $5" = "--import --csv --page raw" ] && cmp -s "$2" app.ncu-rep &&' \
        "exec cat '$IN/ncu-raw.csv'" 'echo ==ERROR== too new; exit 1' >bin/ncu
    chmod +x bin/ncu
    program=$(command -v roofpt)
    run -1 env PATH=/nowhere "$program" app.ncu-rep
    has "$output" 'ncu -i FILE --csv'
    export PATH=$PWD/bin:$PATH TMPDIR=$PWD/tmp
    same "$(cells source,flops,roof_pct app.ncu-rep)" 'app.ncu-rep|4000000000|50'
    same "$(gzip -c app.ncu-rep | cells flops)" 4000000000
    run -1 roofpt < <(printf 'NVR\0\3')
    has "$output" 'ncu --import failed (exit status 1): ==ERROR== too new'
    same "$(ls tmp)" ''
}

@test "ncu's text after a bare time is read, and after an unknown prefix refused" {
    same "$(sed 's/^/00:00:05 /' "$IN/ncu.txt" | cells name,flops,bytes)" "$(cells name,flops,bytes "$IN/ncu.txt")"
    run -1 roofpt - < <(sed 's/^/<<app>> /' "$IN/ncu.txt")
    has "$output" 'a prefix of an unknown form'
}
