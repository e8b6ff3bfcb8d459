/*
 * Inputs that people try but that cannot hold sizes, each with the way to get one that does:
 *
 *     TIME(ms)     DISK    COMM             PID    LAT(ms)
 *     % time     seconds  usecs/call     calls    errors syscall
 *
 * They may follow a good table in the same stream, so they are an error only if it has none.
 */
#include "readers.h"

#define NSYS_TRACE "nsys stats -r cuda_gpu_trace -f csv:mem=B"

typedef struct {
    const char *marks[2]; /* a line holds both */
    const char *explanation;
} Sizeless;

static const char nvtx_report[] = "nsys's NVTX reports have no payloads, so no sizes: give iohist "
                                  "the .nsys-rep, or its export from nsys export --type sqlite";

static const Sizeless sizeless[] = {
    {{"DurChild", "RangeId"}, nvtx_report},
    {{"Instances", "Range"}, nvtx_report},
    {{"Count", "Operation"}, "this nsys report is a summary, not each copy: use " NSYS_TRACE},
    {{"CorrId", "SrcMemKd"}, "nsys's columns for people cannot be read: use " NSYS_TRACE},
    {{"Time(%)", "Calls"}, "nvprof's summary has no sizes: use nvprof --print-gpu-trace --csv"},
    {{"Grid Size", "Throughput"}, "nvprof's columns for people cannot be read: add --csv"},
    {{"Grid Size", "Kernel Name"}, "Nsight Compute's counters are not calls: give them to roofpt"},
    {{"TIME(ms)", "LAT(ms)"},
     "bpftrace's biosnoop.bt has no sizes: use bcc's biosnoop or blktrace"},
    {{"usecs/call", "syscall"}, "strace -c has no sizes: trace without -c, or with -C"},
    {{"total_bytes", "gb_per_s"},
     "a summary does not hold each size: pipe iohist -s sizes, or "
     "rocp-corr -s ops"},
};

/* No header has one, and most lines of a log soon do. */
static bool has_number(Text line)
{
    for (size_t i = 1; i < line.n; i++)
        if (is_digit(line.p[i]) && line.p[i - 1] == ' ')
            return true;
    return false;
}

static const char *explanation_of(Text line)
{
    /* Every header here ends with a name, or its unit or quote. */
    char last = line.p[line.n - 1];
    if (is_digit(last) || last == '%' || has_number(line))
        return NULL;
    for (size_t i = 0; i < LENGTH(sizeless); i++)
        if (split_find_text(line, sizeless[i].marks[0]) &&
            split_find_text(line, sizeless[i].marks[1]))
            return sizeless[i].explanation;
    return NULL;
}

static bool claims_text(Text line, const Input *in, void *context)
{
    return explanation_of(line);
}

static void read_text(Input *in, void *context)
{
    Text line;
    if (input_line(in, &line) && line.n)
        trace_explain(context, in, explanation_of(line));
}

const Dialect sizeless_text_dialect = {
    .name = "sizeless-text",
    .form = DIALECT_LINES,
    .claims = claims_text,
    .read = read_text,
};

/* Darshan's magic number follows its version, and blktrace's its own. Both are little-endian. */
static bool is_darshan_log(Text start)
{
    return start.n > 12 && is_digit(start.p[0]) && memcmp(start.p + 8, "\x37\x35\x64", 4) == 0;
}

static bool claims_binary(Text start, const Input *in, void *context)
{
    return is_darshan_log(start) || text_starts(start, "\x07\x74\x61\x65");
}

static void read_binary(Input *in, void *context)
{
    say_error_at((Place){in->name, 0},
                 "this binary trace must be turned into text first: pipe "
                 "darshan-dxt-parser, darshan-parser or blkparse into iohist");
    input_abandon(in);
}

const Dialect sizeless_binary_dialect = {
    .name = "sizeless-binary",
    .form = DIALECT_BINARY,
    .claims = claims_binary,
    .read = read_binary,
};
