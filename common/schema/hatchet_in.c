/*
 *  [{"frame":{"name":"function_profiles"},"metadata":{"source":"run.out","run":1,"ranks":8},
 *    "children":[{"frame":{"name":"main()"},"metrics":{"n_calls":1,"excl_avg":0.006}}]}]
 *
 * Each child is a row, and the root's metadata belongs to all of them.
 */
#include "common/schema/hatchet_in.h"

#include "common/schema/schema.h"

/* The root's other keys are tags. A child's are Hatchet's own names for what we have already. */
static void put_members(TableIn *table, Json *json, bool of_root)
{
    Text key;
    for (json_object(json); json_key(json, &key);) {
        bool is_alias = !of_root && (text_starts(key, "time") || text_is(key, "type"));
        if (is_alias)
            json_skip(json);
        else
            table_put_member(table, key, !of_root || text_is(key, "total_min"), json, of_root);
    }
}

static void put_child(TableIn *table, Json *json)
{
    Text key;
    for (json_object(json); json_key(json, &key);)
        if (text_is(key, "frame") || text_is(key, "metrics") || text_is(key, "metadata"))
            put_members(table, json, false);
        else
            json_skip(json);
    if (!json->failed)
        table_end_row(table);
}

static void put_root(TableIn *table, Json *json)
{
    for (size_t i = table->columns; i < tp2json_timers.count; i++)
        table_place(table, text_of(tp2json_timers.columns[i].name), false);
    table_put(table, table_column(table, "remainder"), TEXT("0"), true);
    Text key;
    for (json_object(json); json_key(json, &key);)
        if (text_is(key, "metadata"))
            put_members(table, json, true);
        else if (text_is(key, "children"))
            for (json_array(json); json_item(json);)
                put_child(table, json);
        else
            json_skip(json);
}

void hatchet_open(TableIn *table, Input *in)
{
    table_open_unpacked(table, in, put_root);
}

bool hatchet_claims(Text start, const Input *in, void *context)
{
    return json_has_key(start, "frame") && json_has_key(start, "metrics");
}
