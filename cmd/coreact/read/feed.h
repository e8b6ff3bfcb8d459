/*
 * What a reader's state starts with, so that it can be read in parts (parts.h). A part is a copy of
 * that state which feeds a TrackPart, from a place where a sample seems to start.
 */
#ifndef COREACT_FEED_H
#define COREACT_FEED_H

#include "cmd/coreact/capture.h"
#include "cmd/coreact/track_part.h"
#include "common/parse/table_in.h"

typedef struct {
    size_t size; /* of the state */
    Input *in;
    Capture *capture; /* a part reads only its settings */
    Track *track;     /* or NULL */

    /* The rest starts as zeros. */
    Text host;       /* as the rows name it */
    TrackPart *part; /* NULL in the whole */
    bool has_input;  /* a part may be empty */
    char delimiter;  /* of a table, with the column that tells its samples apart */
    size_t key_column;
} Feed;

/* For a Parting; a state that holds buffers or learns from its input needs more. */
void *feed_fork(void *whole);
bool feed_merge(void *whole, void *part);
void feed_free(void *part);
extern const Parting feed_parting;

/* The first thing that a ReadRecords does. */
void feed_from(Feed *feed, Input *in);

/* For rows that name their host. A part that meets another gives up. */
static inline Track *feed_host(Feed *feed, Text name)
{
    if (!feed->part) {
        feed->track = capture_track(feed->capture, name);
        feed->host = name.n ? feed->track->novelty.past->name : TEXT("");
    } else if (!text_equal(name, feed->host)) {
        input_abandon(feed->in);
    }
    return feed->track;
}

/* As table_in_parts, where the table's samples differ in a column. */
void feed_table(Feed *feed, TableIn *table, size_t key_column, ReadRows read,
                const Parting *parting);

/* For find_line's test, where a line that is no row has an empty key. */
static inline bool keys_differ(Text before, Text key)
{
    return before.n && key.n && !text_equal(before, key);
}

#endif
