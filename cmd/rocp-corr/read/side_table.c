#include "side_table.h"

#include "readers.h"

static void *fork_side(void *whole)
{
    return ecalloc(1, sizeof(SideTable));
}

static bool merge_side(void *whole_state, void *part_state)
{
    SideTable *whole = whole_state, *part = part_state;
    for (size_t i = 0; i < part->entries.count; i++) {
        Keyed entry = part->entries.items[i];
        *vec_push(&whole->entries) = (Keyed){entry.key, entry.value + whole->texts.count};
    }
    buffer_add_text(&whole->texts, buffer_text(&part->texts));
    return true;
}

static void free_side(void *part)
{
    side_free(part);
    free(part);
}

void side_read(SideTable *side, Database *db, const char *columns, const char *table, TakeRow take)
{
    static const Parting parting = {fork_side, merge_side, free_side};
    if (database_has(db, table, NULL))
        database_in_parts(db, columns, table, take, &parting, side);
    side_sort(side);
}

void side_sort(SideTable *side)
{
    sort_keyed(side->entries.items, side->entries.count);
}

void side_take_number(const DatabaseRow *row, void *state)
{
    SideTable *side = state;
    Keyed entry = {database_number(row, 0), database_number(row, 1)};
    *vec_push(&side->entries) = entry;
}

void side_take_text(const DatabaseRow *row, void *side)
{
    Text text = database_text(row, 1);
    side_add_text(side, database_number(row, 0), &text, 1);
}

/* An entry's value is the place of its size, which its text follows. */
void side_add_text(SideTable *side, uint64_t key, const Text *pieces, size_t count)
{
    *vec_push(&side->entries) = (Keyed){key, side->texts.count};
    uint32_t size = 0;
    for (size_t i = 0; i < count; i++)
        size += (uint32_t)pieces[i].n;
    buffer_add(&side->texts, &size, sizeof size);
    for (size_t i = 0; i < count; i++)
        buffer_add_text(&side->texts, pieces[i]);
}

Text side_text_at(const SideTable *side, size_t at)
{
    const char *start = side->texts.items + side->entries.items[at].value;
    uint32_t size;
    memcpy(&size, start, sizeof size);
    return (Text){start + sizeof size, size};
}

size_t side_seek(const SideTable *side, uint64_t key)
{
    const Keyed *entries = side->entries.items;
    size_t count = side->entries.count;
    if (count == 0)
        return 0;

    /* Row ids mostly run without a gap. */
    uint64_t guess = key - entries[0].key;
    if (guess < count && entries[guess].key == key && (!guess || entries[guess - 1].key != key))
        return guess;
    size_t low = 0;
    for (; count > 1; count -= count / 2)
        low += entries[low + count / 2].key < key ? count / 2 : 0;
    return low + (entries[low].key < key);
}

uint64_t side_number(const SideTable *side, uint64_t key)
{
    size_t at = side_seek(side, key);
    return side_is_at(side, at, key) ? side->entries.items[at].value : UNKNOWN;
}

Text side_text(const SideTable *side, uint64_t key)
{
    size_t at = side_seek(side, key);
    return side_is_at(side, at, key) ? side_text_at(side, at) : TEXT("");
}

NameId side_name(const SideTable *side, Rocm *rocm, uint64_t key)
{
    uint32_t known = intmap_intern(&rocm->string_keys, key);
    if (known == rocm->string_names.count) {
        NameId name = name_of(&rocm->run, side_text(side, key));
        *vec_push(&rocm->string_names) = name;
    }
    return rocm->string_names.items[known];
}

void side_free(SideTable *side)
{
    vec_free(&side->entries);
    vec_free(&side->texts);
}
