#include "groups.h"

#include "common/base/format.h"
#include "paths.h"

Text by_value(const Event *event, const Settings *settings, size_t column)
{
    unsigned part = settings->by.items[column].part;
    if (event->cells && event->cells[column].n)
        return event->cells[column];
    if (part == HAS_DIRECTORY && !event->kind->is_block)
        return path_directory(event->file);
    return part == HAS_FILE     ? event->file
           : part == HAS_SOURCE ? event->source
           : part == HAS_HOST   ? event->host
                                : TEXT("");
}

uint32_t group_by_columns(Groups *groups, const Event *event)
{
    const Settings *settings = groups->kinds->settings;
    Buffer *key = &groups->key;
    key->count = 0;
    buffer_add(key, &event->kind->id, sizeof event->kind->id);
    for (size_t i = 0; i < settings->by.count; i++) {
        char digits[FORMAT_MAX];
        unsigned part = settings->by.items[i].part;
        Text value = by_value(event, settings, i);
        if (value.n == 0 && (event->known & part))
            value =
                text_span(digits, format_u64(digits, part == HAS_PID ? event->pid : event->rank));
        uint32_t length = (uint32_t)value.n;
        buffer_add(key, &length, sizeof length);
        buffer_add_text(key, value);
    }
    return map_intern(&groups->keys, buffer_text(key));
}

uint32_t group_in(Groups *groups, const Groups *others, uint32_t id)
{
    return map_count(&others->keys) ? map_intern(&groups->keys, map_key(&others->keys, id)) : id;
}

uint32_t *groups_merge(Groups *whole, const Groups *part, size_t count)
{
    uint32_t *ids = ecalloc(count, sizeof *ids);
    for (uint32_t id = 0; id < count; id++)
        ids[id] = id;
    map_merge(&whole->keys, &part->keys, ids);
    return ids;
}

static uint32_t take_u32(Text *key)
{
    uint32_t value;
    memcpy(&value, key->p, sizeof value);
    *key = text_after(*key, sizeof value);
    return value;
}

const Kind *group_key(GroupShards groups, uint32_t id, Text *values)
{
    const Kinds *kinds = groups.shards->kinds;
    if (kinds->settings->by.count) {
        Text key = *key_of_group(groups, id);
        for (id = take_u32(&key); key.n; key = text_after(key, values++->n)) {
            values->n = take_u32(&key);
            values->p = key.p;
        }
    }
    return kinds->by_id.items[id];
}

void groups_free(Groups *groups)
{
    map_free(&groups->keys);
    vec_free(&groups->key);
}
