#include "feed.h"

#include "common/read/input_cursor.h"

void *feed_fork(void *state)
{
    const Feed *whole = state;
    Feed *part = memcpy(erealloc(NULL, 1, whole->size), whole, whole->size);
    const Track none = {&whole->capture->recorder, &(Host){.samples = 0}};
    part->part = erealloc(NULL, 1, sizeof *part->part);
    track_fork(part->part, whole->track ? whole->track : &none);
    part->track = &part->part->track;
    part->has_input = false;
    return part;
}

bool feed_merge(void *state, void *forked)
{
    Feed *whole = state, *part = forked;
    return !part->has_input || (whole->track && track_merge(whole->track, part->part));
}

void feed_free(void *forked)
{
    Feed *part = forked;
    track_part_free(part->part);
    free(part->part);
    free(part);
}

const Parting feed_parting = {feed_fork, feed_merge, feed_free};

void feed_from(Feed *feed, Input *in)
{
    feed->in = in;
    feed->has_input |= input_unread_text(in).n > 0;
    if (feed->part)
        feed->part->recorder.in = in;
}

static Text key_of_row(const Feed *feed, Text line)
{
    for (size_t column = 0; column < feed->key_column; column++)
        text_cut(&line, feed->delimiter);
    return text_cut(&line, feed->delimiter);
}

static bool has_new_key(Text before, Text line, const void *feed)
{
    return keys_differ(key_of_row(feed, before), key_of_row(feed, line));
}

static const char *find_new_key(Text t, const void *feed)
{
    return find_line(t, has_new_key, feed);
}

/* The members of a JSON line lie between commas too. */
void feed_table(Feed *feed, TableIn *table, size_t key_column, ReadRows read,
                const Parting *parting)
{
    feed->delimiter = (char)(table->delimiter ? table->delimiter : ',');
    feed->key_column = key_column;
    if (!table->alignment)
        table_in_parts(table, read, find_new_key, parting, feed);
    else
        read(table, feed);
}
