#include "fio_values.h"

#include <math.h>

#include "common/base/map.h"
#include "common/base/number.h"

enum { JUDGED_ROWS = 8192, LEAST_AVERAGING_MS = 100 };

typedef struct {
    const char *mark;
    FioLog log;
} NamedLog;

/* A job's logs list the same I/Os, so each is a layer. NULL if the name is not one of fio's. */
static const FioLog *log_named(const char *path)
{
    static const NamedLog names[] = {{"_clat.", {"fio", true}},
                                     {"_lat.", {"fio:lat", true}},
                                     {"_slat.", {"fio:slat", true}},
                                     {"_bw.", {"fio:bw", false}},
                                     {"_iops.", {"fio:iops", false}}};
    const char *slash = strrchr(path, '/');
    const FioLog *log = NULL;
    for (const char *at = slash ? slash : path; (at = strchr(at, '_')); at++)
        for (size_t i = 0; i < LENGTH(names); i++)
            if (text_starts(text_of(at), names[i].mark))
                log = &names[i].log;
    return log;
}

const char *fio_layer(const Input *in)
{
    const FioLog *named = log_named(in->name);
    return named ? named->layer : "fio";
}

/* Then it is from fio 3.18 or later, whose averaged rows have no size. */
static bool has_priority(const FioRow *row)
{
    return row->count > FIO_PRIORITY || row->has_hex;
}

size_t fio_rows_to_judge(const Input *in, const FioRow *first)
{
    return (log_named(in->name) || in->forced) && has_priority(first) ? 1 : JUDGED_ROWS;
}

/* fio 2 always averaged bandwidth and IOPS, and gave each row the size of some I/O. */
static bool has_row_for_each_period(const FioRow *rows, size_t count)
{
    const FioRow *last[3] = {0};
    for (const FioRow *row = rows; row < rows + count; row++) {
        const FioRow **before = &last[row->values[FIO_DIRECTION]];
        if (row->values[FIO_MS] < (*before ? (*before)->values[FIO_MS] : 0) + LEAST_AVERAGING_MS)
            return false;
        *before = row;
    }
    return true;
}

static bool all_values_are_1(const FioRow *rows, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (rows[i].values[FIO_VALUE] != 1)
            return false;
    return true;
}

static double span_ms(const FioRow *rows, size_t count)
{
    return (double)rows[count - 1].values[FIO_MS] - (double)rows[0].values[FIO_MS];
}

static double sum_of_values(const FioRow *rows, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += (double)rows[i].values[FIO_VALUE];
    return sum;
}

/* At that many KiB/s, an I/O would have begun before its job did. */
static bool is_too_slow_for_a_rate(const FioRow *rows, size_t count)
{
    for (const FioRow *row = rows; row < rows + count; row++)
        if ((double)row->values[FIO_BYTES] / 1.024 >
            ((double)row->values[FIO_VALUE] + 1) * ((double)row->values[FIO_MS] + 2))
            return true;
    return false;
}

/* Of two like I/Os, the one that ends a longer pause has the higher latency but the lower rate. */
static bool rises_with_pauses(const FioRow *rows, size_t count)
{
    IntMap likes = {0};
    VEC(const FioRow *) last = {0};
    double agreement = 0, pairs = 0;
    for (const FioRow *row = rows + 1; row < rows + count; row++) {
        uint32_t like =
            intmap_intern(&likes, row->values[FIO_BYTES] << 2 | row->values[FIO_DIRECTION]);
        const FioRow *other = *vec_at(&last, like);
        last.items[like] = row;
        int sign = !other ? 0
                          : COMPARE(row->values[FIO_VALUE], other->values[FIO_VALUE]) *
                                COMPARE(row->values[FIO_MS] - row[-1].values[FIO_MS],
                                        other->values[FIO_MS] - other[-1].values[FIO_MS]);
        agreement += sign;
        pairs += sign != 0;
    }
    intmap_free(&likes);
    vec_free(&last);
    return agreement > 3 * sqrt(pairs);
}

/* Pauses tell only of one I/O at a time, whose latencies then fill most of the job's time. */
static bool are_latencies(const FioRow *rows, size_t count)
{
    double busy_ms = sum_of_values(rows, count) / 1e6, job_ms = span_ms(rows, count);
    if (all_values_are_1(rows, count))
        return false;
    return is_too_slow_for_a_rate(rows, count) ||
           (busy_ms > job_ms / 4 && busy_ms < job_ms + 2 && rises_with_pauses(rows, count));
}

/* Before fio 2.99 latencies were in microseconds: as nanoseconds they leave the job nearly idle. */
static bool may_be_microseconds(const FioRow *rows, size_t count, bool is_submission)
{
    enum { LEAST_SUBMISSION_NS = 300 };
    bool lacks_priority = rows[0].count == FIO_OFFSET;
    for (size_t i = 0; i < count; i++)
        lacks_priority |= !has_priority(rows) && rows[i].values[FIO_OFFSET] > 1;
    double sum = sum_of_values(rows, count), job_ms = span_ms(rows, count);
    return lacks_priority && job_ms >= 10 &&
           (is_submission ? sum < LEAST_SUBMISSION_NS * (double)count : sum / 1e6 < job_ms / 4);
}

bool fio_judge(const Input *in, const FioRow *rows, size_t count, FioLog *log)
{
    const FioLog *named = log_named(in->name);
    bool is_iops = strcmp(fio_layer(in), "fio:iops") == 0;
    bool is_trusted = named ? named->has_latencies : in->forced;
    Place place = {in->name, 0};
    if (rows[0].values[FIO_BYTES] == 0 || (is_iops && !all_values_are_1(rows, count)) ||
        (!is_trusted && !has_priority(rows) && has_row_for_each_period(rows, count))) {
        say_error_at(place, "this fio log is averaged, so it has no sizes: use write_lat_log, "
                            "without log_avg_msec");
        return false;
    }
    *log = (FioLog){fio_layer(in), !named || named->has_latencies};
    if (!log->has_latencies || in->forced)
        return true;
    const char *doubt = !named && !are_latencies(rows, count) ? "be a bandwidth or IOPS"
                        : may_be_microseconds(rows, count, strcmp(log->layer, "fio:slat") == 0)
                            ? "be fio 2's microseconds"
                            : NULL;
    log->has_latencies = !doubt;
    if (doubt)
        say_note_at(place,
                    "the second column may %s, and is left out; -i fio-log takes it as nanoseconds",
                    doubt);
    return true;
}
