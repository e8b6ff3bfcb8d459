#ifndef COREACT_TABLES_H
#define COREACT_TABLES_H

#include "cmd/coreact/survey.h"
#include "common/schema/schema.h"

/* For a Recorder, whose context is the TableOut. */
void write_time(void *out, const Host *host, const Sample *sample, const SampleTotals *totals);
void write_samples(void *out, const Host *host, const Sample *sample, const SampleTotals *totals);

/* One host's rows of any other table. */
void write_survey(TableOut *out, const Table *table, const Survey *survey);

#endif
