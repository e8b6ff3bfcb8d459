/* The tables, and the cells that they have in common. */
#ifndef TABLES_H
#define TABLES_H

#include "cmd/rocp-corr/sink.h"
#include "common/schema/schema.h"
#include "request.h"

/* A barrier is the GPU waiting, not working. */
enum { WORK_KINDS = TRANSFER_KINDS | KERNEL_KINDS };

/* The request must outlive the sink. */
Sink *ops_open(const Request *request);
Sink *summary_open(const Request *request);
Sink *devices_open(const Request *request);
Sink *idle_open(const Request *request);
Sink *gaps_open(const Request *request);
Sink *ranges_open(const Request *request);
Sink *calls_open(const Request *request);
Sink *collectives_open(const Request *request);
Sink *advice_open(const Request *request);

/* After the table. */
void remark_on(const Request *request, const Tally *tally, bool has_ranges);

static inline Cell cell_if_known(uint64_t value)
{
    return cell_if(value != UNKNOWN, cell_u64(value));
}

/* Bytes per nanosecond are gigabytes per second. */
static inline Cell cell_of_rate(uint64_t bytes, uint64_t ns)
{
    bool known = bytes != UNKNOWN && ns != UNKNOWN && ns != 0;
    return known ? cell_double((double)bytes / (double)ns) : NO_CELL;
}

static inline Cell cell_of_share(uint64_t ns, double whole_ns)
{
    return ns != UNKNOWN && whole_ns > 0 ? cell_double(100 * (double)ns / whole_ns) : NO_CELL;
}

/* From the start of the call to the start of the op, which clock error can make negative. */
static inline bool row_latency(const Row *row, int64_t *latency_ns)
{
    return row->start_ns != UNKNOWN && row->call_start_ns != UNKNOWN &&
           !__builtin_sub_overflow(row->start_ns, row->call_start_ns, latency_ns);
}

#endif
