#include "holdover.h"

#include "fields.h"

/* A row is kept as this, then its stamp if that is new, then the values that are not 0. */
typedef struct {
    FieldSet known, zero;
} RowHead;

#define NEW_STAMP FIELD_BIT(FIELD_COUNT)

enum { EXTENT_BYTES = 512 << 10 };

static void spill_if_long(Holdover *holdover)
{
    if (holdover->rows.runs.count < EXTENT_BYTES)
        return;
    holdover->has_failed =
        holdover->has_failed || !backlog_spill(&holdover->rows, &holdover->spill);
    holdover->rows.runs.count = 0;
}

void holdover_add(Holdover *holdover, const Stamp *stamp, const CpuRow *row)
{
    Buffer *bytes = &holdover->rows.runs;
    RowHead head = {0};
    int32_t values[FIELD_COUNT];
    size_t count = 0;
    for (Field field = 0; field < FIELD_COUNT; field++) {
        values[count] = row->of[field];
        count += row->of[field] > 0;
        head.known |= (FieldSet)(row->of[field] != UNKNOWN) << field;
        head.zero |= (FieldSet)(row->of[field] == 0) << field;
    }
    bool is_new = stamp->ms != holdover->stamp.ms || stamp->kind != holdover->stamp.kind;
    if (!holdover->is_part && (is_new || bytes->count > 4 * EXTENT_BYTES))
        spill_if_long(holdover);
    head.known |= is_new || !bytes->count ? NEW_STAMP : 0;
    holdover->stamp = *stamp;

    buffer_add(bytes, &head, sizeof head);
    if (head.known & NEW_STAMP)
        buffer_add(bytes, stamp, sizeof *stamp);
    buffer_add(bytes, values, count * sizeof *values);
}

void holdover_merge(Holdover *whole, const Holdover *part)
{
    spill_if_long(whole);
    buffer_add_text(&whole->rows.runs, buffer_text(&part->rows.runs));
    if (part->rows.runs.count)
        whole->stamp = part->stamp;
}

static void take(Text *bytes, void *to, size_t size)
{
    memcpy(to, bytes->p, size);
    *bytes = text_after(*bytes, size);
}

static void replay(Track *track, Text bytes)
{
    for (Stamp stamp = {0}; bytes.n;) {
        RowHead head;
        take(&bytes, &head, sizeof head);
        if (head.known & NEW_STAMP)
            take(&bytes, &stamp, sizeof stamp);
        CpuRow row;
        row_clear(&row);
        for (FieldSet left = head.known & ~NEW_STAMP; left; left &= left - 1) {
            Field field = lowest_bit(left);
            row.of[field] = 0;
            if (!(head.zero & FIELD_BIT(field)))
                take(&bytes, &row.of[field], sizeof *row.of);
        }
        track_add(track, &stamp, &row);
    }
}

typedef struct {
    Feed feed;
    const Holdover *holdover;
} Replay;

static void replay_extents(void *state, uint64_t first, uint64_t end)
{
    Replay *replaying = state;
    const Holdover *holdover = replaying->holdover;
    feed_from(&replaying->feed, replaying->feed.in);
    replaying->feed.has_input = true;
    BacklogCursor cursor = {first};
    for (Text bytes; cursor.next < end;)
        if (backlog_read(&holdover->rows, &cursor, &bytes))
            replay(replaying->feed.track, bytes);
        else
            track_spoil(replaying->feed.track);
    vec_free(&cursor.bytes);
}

void holdover_release(Holdover *holdover, const Feed *feed)
{
    Replay replaying = {{sizeof replaying, feed->in, feed->capture, feed->track}, holdover};
    uint64_t count = holdover->rows.extents.count + 1;
    if (!holdover->has_failed && spill_flush(&holdover->spill))
        work_in_parts(count, 1, replay_extents, &feed_parting, &replaying);
    backlog_free(&holdover->rows);
    spill_free(&holdover->spill);
    *holdover = (Holdover){0};
}
