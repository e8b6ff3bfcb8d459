/*
 * strace in parts, for tables that follow tasks and descriptors, which only the whole can do. A
 * part parses its lines into a journal. The merge replays that, which gives each call its file and
 * offset; and a later part counts those calls, before it parses its own lines.
 */
#ifndef IOHIST_STRACE_JOURNAL_H
#define IOHIST_STRACE_JOURNAL_H

#include "strace_calls.h"

typedef struct Journal Journal;

/* The whole's. All zeros is empty. */
typedef struct {
    VEC(Journal *) replayed, spare;
    size_t given; /* how many of `replayed` parts are counting */
} Journals;

/* For a new part. Stores the journal that it must count first, or NULL. */
Journal *journals_fork(Journals *journals, const Journal **to_count);

/* Takes the part's journal, and forgets the one that it has counted. */
void journals_merge(Journals *journals, Calls *calls, Journal *journal, const Journal *counted);

/* For one that was not merged. */
void journals_discard(Journals *journals, Journal *journal);

/* Counts all that no part has, as the whole must before it reads on. */
void journals_count_rest(Journals *journals, const Calls *calls);
void journals_free(Journals *journals);

void journal_count(const Journal *journal, const Calls *calls);

/* In a part, these stand for the functions of strace_calls.h. `goes_on` if others follow `see`. */
void journal_see(Journal *journal, LineType type, const Syscall *call, uint64_t pid, bool goes_on);
void journal_announce(Journal *journal, uint64_t pid);
void journal_enter(Journal *journal, const Call *call, Text arguments);
void journal_suspend(Journal *journal, const Call *call, Text arguments);
void journal_leave(Journal *journal, Calls *calls, const Call *call, const StraceResult *result);

#endif
