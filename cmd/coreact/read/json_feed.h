/* What the two JSON dialects share: an array of samples or rows, perhaps before its host's name. */
#ifndef COREACT_JSON_FEED_H
#define COREACT_JSON_FEED_H

#include "cmd/coreact/stamp.h"
#include "fields.h"
#include "holdover.h"

typedef struct JsonFeed JsonFeed;
typedef void (*ReadFeedItem)(JsonFeed *feed, Json *json);

struct JsonFeed {
    Feed feed;
    Json json; /* of the whole */
    ReadFeedItem read_item;
    Holdover holdover; /* until the host is named */
    bool is_named, has_rows;

    /* For read_item. */
    CpuRows rows;
    KeyCache keys;
    StampCache stamps;
};

JsonFeed json_feed_open(Input *in, Capture *capture, ReadFeedItem read_item);
void json_feed_close(JsonFeed *feed);

/* The next value, in parts that start right after an item. */
void json_feed_array(JsonFeed *feed, RecordStart starts);

/* As track_add. */
void json_feed_add(JsonFeed *feed, const Stamp *stamp, const CpuRow *row);

/* The rows so far, and those to come, are this track's. */
void json_feed_name(JsonFeed *feed, Track *track);

#endif
