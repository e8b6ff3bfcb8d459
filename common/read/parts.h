/*
 * All cores, and the same bytes. Work is cut into parts: byte ranges, operands (dialect.h), row ids
 * (database_rows.h) or numbered items. Each part has a state of its own, which is merged into the
 * whole in order; its messages and output are held until then. With one thread or a small input
 * the same code runs on the whole, so a result must not depend on where the cuts fall: add
 * integers in parts, and floating-point numbers in `merge`. Parts may have parts.
 */
#ifndef COMMON_PARTS_H
#define COMMON_PARTS_H

#include "common/read/input.h"

/* These run one at a time, on any thread, while other parts are being worked on. */
typedef struct {
    /* An empty part that assumes the whole's present settings. Several merges may follow first. */
    void *(*fork)(void *whole);

    /*
     * False, with nothing changed, if the part's assumption was wrong or it gave up: its work is
     * then done again on the whole. What this says is sorted among the part's messages by line;
     * what it writes follows the part's output.
     */
    bool (*merge)(void *whole, void *part);
    void (*free)(void *part);

    /*
     * Optional, in any thread: a quick count of the records in a part's text, for parts that number
     * theirs. Input.records_before is then that of the parts since the whole last read.
     */
    uint64_t (*count)(Text t);
} Parting;

typedef void (*ReadRecords)(Input *in, void *state);

/*
 * Reads on for as long as `read` takes all that it is given. To `read`, the edge of a part looks
 * like the end of the input: input_line fails, and input_at_edge is true. It is then called again,
 * so it finishes nothing; do that afterwards. Edges fall where `starts` says (NULL: at any line).
 * A part that hands back, or needs what lies past its edge, is read again in turn, as is the
 * input's last part. Line numbers are the input's own throughout.
 */
void read_in_parts(Input *in, ReadRecords read, RecordStart starts, const Parting *parting,
                   void *whole);

/* For a RecordStart: the first whole line that passes a test, which also sees the one before. */
const char *find_line(Text t, bool (*starts)(Text before, Text line, const void *state),
                      const void *state);

/* Does the items from `first` up to `end`. */
typedef void (*WorkOn)(void *state, uint64_t first, uint64_t end);

/*
 * `per_part` items should take about a millisecond, or be 1. With no Parting, every part is given
 * the whole, and must change only what belongs to its own items. Unless a merge is refused, each
 * item is done once.
 */
void work_in_parts(uint64_t count, uint64_t per_part, WorkOn work, const Parting *parting,
                   void *whole);

#endif
