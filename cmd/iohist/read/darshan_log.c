#include "darshan_log.h"

#include "fingerprint.h"
#include "readers.h"

static bool tells_of_job(Text line)
{
    static const char *const starts[] = {
        "# exe: ",      "# uid: ",    "# jobid: ",    "# start_time: ",
        "# end_time: ", "# nprocs: ", "# job data: ", "# record table: "};
    for (size_t i = 0; i < LENGTH(starts); i++)
        if (text_starts(line, starts[i]))
            return true;
    return false;
}

void darshan_take_comment(Trace *trace, Input *in, Text line)
{
    DarshanLog *log = &trace->darshan;
    if (darshan_is_warning(line)) {
        text_cut(&line, ':');
        input_error(in, "Darshan ran out of memory (raise DARSHAN_MODMEM), and says:%.*s",
                    TEXT_ARG(line));
    } else if (darshan_starts_log(line) && !input_leaves_to_whole(in)) {
        log->line = in->line_number;
        log->job.count = 0;
        trace_explain(trace, in,
                      "this Darshan output has no I/O: run with DXT_ENABLE_IO_TRACE=1 for "
                      "darshan-dxt-parser, or use darshan-parser");
    } else if (tells_of_job(line) && !input_leaves_to_whole(in)) {
        buffer_add_text(&log->job, line);
        *vec_push(&log->job) = '\n';
    }
}

/* A row's end, or a counter's time. The lines that name a file or host are part of the proof too.
 */
static bool time_in(Text line, uint64_t *time)
{
    for (Text word, rest = line; (word = text_word(&rest)).n;) {
        uint64_t whole, fraction;
        if (take_u64(&word, &whole) && text_eat(&word, ".") && word.n >= 4 &&
            parse_u64(word, &fraction))
            *time = whole * 1000000 + fraction;
    }
    return true;
}

bool darshan_is_new_job(Trace *trace, Input *in, DarshanForm form)
{
    DarshanLog *log = &trace->darshan;
    Text job = buffer_text(&log->job);
    log->job.count = 0;
    if (!text_has(job, "# jobid: ") || !text_has(job, "# start_time: "))
        return true;
    uint64_t job_and_form = (uint64_t)kinds_number(trace->kinds, job) << 1 | form;
    /* Without MPI each process has a log of its own, and their headers may be equal. */
    Buffer proof = {0};
    buffer_add_text(&proof, job);
    bool has_proof = !text_has(job, "# nprocs: 1\n") || peek_at_fingerprint(in, time_in, &proof);
    bool is_new = !has_proof || goes_on_with_run(in, buffer_text(&proof));
    *vec_push(&proof) = (char)form;
    if (has_proof && is_new)
        refuse_repeat(trace, in, buffer_text(&proof));
    vec_free(&proof);
    if (is_new)
        intmap_intern(&trace->darshan_forms, job_and_form);
    else
        trace->explanation = NULL;
    return is_new;
}
