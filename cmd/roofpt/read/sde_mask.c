/*
 * Intel SDE's mask profile (sde -dyn_mask_profile): how many lanes AVX-512 instructions used.
 *
 *     <thread>
 *       <thread-number> 0 </thread-number>
 *       <summarytable>
 *         masked  mask  512b  8elem  64b  fp  |  100  300  37.500
 *       </summarytable>
 *       <instruction-details>
 *         <disassembly> vfmadd231pd zmm0{k1}, zmm1, zmm2 </disassembly>
 *         <execution-counts> 100 </execution-counts>
 *         <computation-count> 300 </computation-count>
 *       </instruction-details>
 *     </thread>
 */
#include "in_parts.h"
#include "sde_run.h"

typedef struct {
    SdeWork work;
    uint64_t number;
    bool numbered;

    /* Of the instruction whose details are being read. */
    int extra_flops;
    Quantity precision;
    uint64_t lanes;
} Thread;

static bool read_summary_row(Thread *thread, Text line)
{
    enum { CATEGORY = 1, LANE_BITS = 4, TYPE, LANES_USED = 8, FIELDS };
    static const char *const lane_bits[SDE_PRECISIONS] = {"64b", "32b", "16b"};
    Text fields[FIELDS];
    uint64_t lanes;
    if (split_blanks(line, fields, FIELDS) < FIELDS || !parse_u64(fields[LANES_USED], &lanes))
        return false;
    if (!text_is(fields[CATEGORY], "mask") || !text_is(fields[TYPE], "fp"))
        return true;
    for (int i = 0; i < SDE_PRECISIONS; i++)
        if (text_is(fields[LANE_BITS], lane_bits[i]))
            thread->work.sums[SUM_PROFILED + i] += lanes;
    return true;
}

static void read_disassembly(Thread *thread, Text instruction)
{
    bool packed;
    const Fused *fused = fused_instruction(text_word(&instruction), &thread->precision, &packed);
    if (fused) {
        bool masked = split_find_text(instruction, "{k") && !split_find_text(instruction, "{k0}");
        thread->extra_flops = masked ? fused->extra_if_masked : fused->extra_if_unmasked;
    }
}

static bool read_element_number(Text content, uint64_t *number)
{
    return parse_u64(text_trim(text_cut(&content, '<')), number);
}

static bool read_line(Thread *thread, Text line)
{
    if (text_starts(line, "masked "))
        return read_summary_row(thread, line);
    if (text_eat(&line, "<thread-number>"))
        return thread->numbered = read_element_number(line, &thread->number);
    if (text_eat(&line, "<computation-count>"))
        return read_element_number(line, &thread->lanes);
    if (text_eat(&line, "<disassembly>"))
        read_disassembly(thread, line);
    if (text_starts(line, "</instruction-details>")) {
        if (thread->extra_flops)
            thread->work.sums[sde_sum(SUM_PROFILED, thread->precision)] +=
                (long double)thread->lanes * thread->extra_flops;
        thread->extra_flops = 0;
        thread->lanes = 0;
    }
    return true;
}

static void add_thread(Readers *readers, const Input *in, const Thread *thread)
{
    Study *study = &readers->study;
    SdeRun *run = sde_run(readers, in);
    /* Every process has a thread 0. */
    run->profiles += thread->number == 0;
    if (study->settings.by == BY_FUNCTION)
        return;
    Record owner = run->record;
    owner.source = study_source(study, in);
    owner.name = sde_part_name(study, run->profiles - (run->profiles > 0), thread->number);
    sde_run_add(run, owner.source, owner.name, &thread->work);
}

static void read_thread(Input *in, Readers *readers)
{
    Thread thread = {0};
    Text line;
    while (line_of_report(in, &line)) {
        line = text_trim(line);
        if (text_is(line, "</thread>") && thread.numbered) {
            add_thread(readers, in, &thread);
            return;
        }
        if (text_is(line, "<thread>") ? thread.numbered : !read_line(&thread, line))
            break;
    }
    input_error(in, "this thread of an SDE mask profile is cut or damaged");
}

static bool starts_thread(Text line)
{
    return text_is(text_trim(line), "<thread>");
}

static void read_mask_profile(Input *in, void *readers)
{
    read_reports(in, readers, &(Reports){&sde_mask_dialect, starts_thread, read_thread});
}

static bool claims_mask_profile(Text line, const Input *in, void *context)
{
    return starts_thread(line);
}

const Dialect sde_mask_dialect = {.name = "sde-mask",
                                  .what = "Intel SDE's -dyn_mask_profile output",
                                  .form = DIALECT_LINES,
                                  .claims = claims_mask_profile,
                                  .read = read_mask_profile};
