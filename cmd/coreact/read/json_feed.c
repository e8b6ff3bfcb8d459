#include "json_feed.h"

#include "common/parse/json_parts.h"

JsonFeed json_feed_open(Input *in, Capture *capture, ReadFeedItem read_item)
{
    return (JsonFeed){{sizeof(JsonFeed), in, capture}, json_open(in), read_item};
}

void json_feed_close(JsonFeed *feed)
{
    json_close(&feed->json);
    vec_free(&feed->rows);
}

void json_feed_add(JsonFeed *feed, const Stamp *stamp, const CpuRow *row)
{
    feed->has_rows = true;
    if (feed->is_named)
        track_add(feed->feed.track, stamp, row);
    else
        holdover_add(&feed->holdover, stamp, row);
}

void json_feed_name(JsonFeed *feed, Track *track)
{
    feed->feed.track = track;
    feed->is_named = true;
    holdover_release(&feed->holdover, &feed->feed);
}

static void read_next(Json *json, void *state)
{
    JsonFeed *feed = state;
    feed_from(&feed->feed, json->in);
    feed->read_item(feed, json);
}

static void *fork_array(void *whole)
{
    JsonFeed *part = feed_fork(whole);
    part->holdover = (Holdover){.is_part = true};
    part->rows = (CpuRows){0};
    return part;
}

static bool merge_array(void *state, void *forked)
{
    JsonFeed *whole = state, *part = forked;
    if (!whole->is_named)
        holdover_merge(&whole->holdover, &part->holdover);
    else if (!feed_merge(whole, part))
        return false;
    whole->has_rows |= part->has_rows;
    return true;
}

static void free_array(void *forked)
{
    JsonFeed *part = forked;
    backlog_free(&part->holdover.rows);
    vec_free(&part->rows);
    feed_free(part);
}

void json_feed_array(JsonFeed *feed, RecordStart starts)
{
    json_items_in_parts(&feed->json, read_next, starts,
                        &(Parting){fork_array, merge_array, free_array}, feed);
}
