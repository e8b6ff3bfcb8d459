#include "batch.h"

#define HEAD_BYTES offsetof(Record, amounts)
#define HEAD_WORDS (HEAD_BYTES / sizeof(uint64_t))

void batch_add(Batch *batch, const Record *record)
{
    vec_reserve(&batch->words, batch->words.count + HEAD_WORDS + QUANTITY_COUNT);
    char *head = memcpy(&batch->words.items[batch->words.count], record, HEAD_BYTES);
    batch->words.count += HEAD_WORDS;
    for (Quantities left = record->known; left;)
        batch->words.items[batch->words.count++] = record->amounts[take_quantity(&left)];
    batch->records++;
    if (record->ceilings) {
        Ceilings *own = *vec_push(&batch->ceilings) = erealloc(NULL, 1, sizeof *own);
        *own = *record->ceilings;
        memcpy(head + offsetof(Record, ceilings), &own, sizeof(Ceilings *));
    }
}

size_t batch_record(const Batch *batch, size_t word, Record *record)
{
    memcpy(record, &batch->words.items[word], HEAD_BYTES);
    word += HEAD_WORDS;
    for (Quantities left = record->known; left;)
        record->amounts[take_quantity(&left)] = batch->words.items[word++];
    if (batch->sources.count) {
        record->source = batch->sources.items[record->source];
        record->host = batch->sources.items[record->host];
        record->name = batch->names.items[record->name];
    }
    return word;
}

static void renumber(Ids *ids, const Ids *by)
{
    for (size_t i = 0; i < ids->count; i++)
        ids->items[i] = by->items[ids->items[i]];
    if (!ids->count)
        vec_append(ids, by);
}

void batch_renumber(Batch *batch, const Ids *names, const Ids *sources)
{
    if (batch->records)
        renumber(&batch->names, names);
    renumber(&batch->sources, sources);
    for (size_t i = 0; i < batch->ceilings.count; i++) {
        Ceilings *ceilings = batch->ceilings.items[i];
        for (Quantities left = ceilings->given; left;) {
            uint32_t *source = &ceilings->sources[take_quantity(&left)];
            *source = sources->items[*source];
        }
    }
}

void batch_free(Batch *batch)
{
    for (size_t i = 0; i < batch->ceilings.count; i++)
        free(batch->ceilings.items[i]);
    vec_free(&batch->ceilings);
    vec_free(&batch->words);
    vec_free(&batch->roofs);
    vec_free(&batch->names);
    vec_free(&batch->sources);
}
