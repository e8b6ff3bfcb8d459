/*
 * The table `findings`, which most programs have: what stands out, and what to try.
 *
 *     Findings findings = findings_open(&invocation.style);
 *     findings_add(&findings, source, "sync", 64.7, "Sync once, at the end.",
 *                  "%s went on %d syncs of %.*s.", human_ns(ns).s, count, TEXT_ARG(file));
 *     findings_close(&findings);
 */
#ifndef COMMON_FINDINGS_H
#define COMMON_FINDINGS_H

#include "common/schema/schema.h"

extern const Table findings_table;

typedef struct {
    Text source, topic, finding, advice;
    double share_pct;
    size_t order;
} Finding;

typedef struct {
    VEC(Finding) list;
    Arena texts;
    TableStyle style;
    TableOut *out; /* NULL for sentences */
} Findings;

/* As for any table, open it before reading. */
Findings findings_open(const TableStyle *style);

/* The share is of the time at stake, or NAN. The advice may be NULL. All texts are copied. */
PRINTF_LIKE(6, 7)
void findings_add(Findings *findings, Text source, const char *topic, double share_pct,
                  const char *advice, const char *format, ...);

/* A part (parts.h) may gather its own, in a Findings that starts as zeros and is freed. */
void findings_free(Findings *findings);

/* As findings_close does before it writes them. */
void findings_sort(Findings *findings);

/* Writes them, the costliest first. Those with equal shares, or none, keep their order. */
void findings_close(Findings *findings);

#endif
