/* What a report's own numbers show of the run that printed it. */
#ifndef TP2JSON_EVIDENCE_H
#define TP2JSON_EVIDENCE_H

#include "record.h"

/* At a flush main() is still open, and so has no calls. */
bool has_left_main(const Report *report);

bool time_fell(double before_s, double after_s);

/* By name id. Room for timers_continue, which starts as zeros. */
typedef VEC(const Timer *) TimerIndex;

/* Whether each timer could have grown into the later report's, or into its remainder. */
bool timers_continue(const Report *before, const Report *after, TimerIndex *later);

/* Whether so many ranks cannot have printed it. */
bool refutes_ranks(const Report *report, uint64_t ranks);

/* Whether it shows that number of ranks, as only that of one or two can. */
bool shows_ranks(const Report *report, uint64_t ranks);

#endif
