#include "common/parse/json_parts.h"

typedef struct {
    Json *json, own;
    ReadJsonItem read;
    const Parting *parting;
    void *state;
} Items;

static void *fork_items(void *state)
{
    const Items *whole = state;
    Items *part = ecalloc(1, sizeof *part);
    *part = (Items){&part->own, *whole->json, whole->read, whole->parting,
                    whole->parting->fork(whole->state)};
    part->own.unescaped = (Buffer){0};
    return part;
}

static bool merge_items(void *whole, void *part)
{
    return ((Items *)whole)->parting->merge(((Items *)whole)->state, ((Items *)part)->state);
}

static void free_items(void *state)
{
    Items *part = state;
    part->parting->free(part->state);
    vec_free(&part->own.unescaped);
    free(part);
}

/* A part that starts at a false place, or meets the array's end, does not stop at its edge. */
static void read_stretch(Input *in, void *state)
{
    Items *items = state;
    Json *json = items->json;
    json->in = in;
    while ((json->failed || !input_at_edge(in)) && json_item(json))
        items->read(json, items->state);
}

void json_items_in_parts(Json *json, ReadJsonItem read, RecordStart starts, const Parting *parting,
                         void *whole)
{
    static const Parting by_items = {fork_items, merge_items, free_items};
    json_array(json);
    if (!json_item(json))
        return;
    read(json, whole);
    Items items = {json, .read = read, parting, whole};
    read_in_parts(json->in, read_stretch, starts, &by_items, &items);
}
