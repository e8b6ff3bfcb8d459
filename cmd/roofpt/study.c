#include "study.h"

#include "common/base/format.h"

Study study_new(const Settings *settings)
{
    Study study = {.settings = *settings};
    map_intern(&study.sources, TEXT(""));
    (void)vec_at(&study.dram_gb_per_s, 0);
    return study;
}

uint32_t study_source(Study *study, const Input *in)
{
    return map_intern(&study->sources, text_of(in->name));
}

static Text renamed(const Study *study, Text name)
{
    return study->settings.name ? text_of(study->settings.name) : name;
}

uint32_t study_name(Study *study, Text name)
{
    return map_intern(&study->names, renamed(study, name));
}

uint32_t study_part_name(Study *study, Text name, const char *kind, Text part)
{
    Text words[] = {renamed(study, name), TEXT(" "), text_of(kind), TEXT(" "), part};
    study->key.count = 0;
    for (size_t i = 0; i < LENGTH(words); i++)
        buffer_add_text(&study->key, words[i]);
    return map_intern(&study->names, buffer_text(&study->key));
}

uint32_t study_numbered_name(Study *study, Text name, const char *kind, uint64_t number)
{
    char digits[FORMAT_MAX];
    return study_part_name(study, name, kind, text_span(digits, format_u64(digits, number)));
}

Record study_new_run(Study *study, const Input *in, const Profiler *profiler, Scope scope)
{
    return (Record){.source = study_source(study, in),
                    .host = study_word(study, in->host),
                    .rank = in->label,
                    .run = study->runs++,
                    .scope = scope,
                    .profiler = profiler,
                    .seconds = NAN,
                    .bytes_seconds = NAN,
                    .counted_pct = NAN};
}

static Batch *add_batch(Study *study, Batch batch)
{
    batch.first_record = study->record_count;
    batch.first_roof = study->roof_count;
    study->record_count += batch.records;
    study->roof_count += batch.roofs.count;
    Batch *added = vec_push(&study->batches);
    *added = batch;
    return added;
}

static Batch *own_batch(Study *study)
{
    Batch *last = study->batches.count ? &study->batches.items[study->batches.count - 1] : NULL;
    return last && !last->sources.count ? last : add_batch(study, (Batch){0});
}

void study_add(Study *study, const Record *record)
{
    batch_add(own_batch(study), record);
    study->record_count++;
}

static void raise_dram(Study *study, uint32_t source, double gb_per_s)
{
    double *highest = vec_at(&study->dram_gb_per_s, source);
    *highest = fmax(*highest, gb_per_s);
    study->dram_gb_per_s.items[0] = fmax(study->dram_gb_per_s.items[0], gb_per_s);
}

void study_add_roof(Study *study, Roof roof)
{
    if (!(roof.value > 0))
        return;
    Batch *batch = own_batch(study);
    *vec_push(&batch->roofs) = roof;
    study->roof_count++;
    if (roof.quantity == BYTES_DRAM)
        raise_dram(study, roof.source, roof.value);
}

void study_add_roofs(Study *study, const Ceilings *ceilings, Roof roof)
{
    for (roof.quantity = 0; roof.quantity < QUANTITY_COUNT; roof.quantity++) {
        roof.value = ceilings->values[roof.quantity];
        study_add_roof(study, roof);
    }
}

Roof study_roof(Study *study, const Input *in, Quantity quantity, Text label, double value)
{
    uint32_t source = study_source(study, in);
    return (Roof){source, study_word(study, label), value, .quantity = (uint8_t)quantity};
}

void study_index_roofs(Study *study)
{
    for (size_t b = 0; b < study->batches.count; b++) {
        for (size_t i = 0; i < study->batches.items[b].roofs.count; i++) {
            Roof roof = batch_roof(&study->batches.items[b], i);
            /* The vector units' integer work is not counted, so its peaks are only listed. */
            if (roof.quantity != FLOPS_ANY || !names_integers(map_key(&study->sources, roof.label)))
                roofs_add(&study->roofs, &roof);
        }
    }
}

static KernelSum *kernel_named(Study *study, uint32_t name)
{
    uint32_t id = intmap_intern(&study->kernel_names, name);
    return vec_at(&study->kernels, id);
}

void study_add_launch(Study *study, const Record *launch)
{
    kernel_sum_add(kernel_named(study, launch->name), launch);
}

void study_add_launches(Study *study, const KernelSum *launches)
{
    kernel_sum_merge(kernel_named(study, launches->record.name), launches);
}

void study_end_launches(Study *study)
{
    for (size_t i = 0; i < study->kernels.count; i++) {
        Ceilings ceilings;
        kernel_sum_finish(&study->kernels.items[i], &ceilings);
        study_add(study, &study->kernels.items[i].record);
    }
    study->kernels.count = 0;
    intmap_clear(&study->kernel_names);
}

static void add_reading(Study *study, CounterReading reading)
{
    uint32_t owner[] = {reading.run, reading.name, reading.quantity};
    study->key.count = 0;
    buffer_add(&study->key, owner, sizeof owner);
    buffer_add_text(&study->key, reading.counter);
    uint32_t id = map_intern(&study->reading_keys, buffer_text(&study->key));
    if (id < study->readings.count) {
        study->readings.items[id].count += reading.count;
        return;
    }
    reading.counter = text_after(map_key(&study->reading_keys, id), sizeof owner);
    *vec_push(&study->readings) = reading;
}

void study_add_reading(Study *study, const Record *record, Text counter, long double count,
                       double weight, Quantity quantity)
{
    if (study->settings.keep_readings)
        add_reading(study, (CounterReading){record->source, record->run, record->name, counter,
                                            count, weight, quantity});
}

void study_adopt_run(const Study *whole, Record *record, uint32_t first_run)
{
    record->source = study_merged_source(whole, record->source);
    record->host = study_merged_source(whole, record->host);
    record->run += first_run;
}

static void merge_records(Study *whole, Study *part, uint32_t first_run)
{
    for (size_t i = 0; i < part->batches.count; i++)
        batch_renumber(add_batch(whole, part->batches.items[i]), &whole->merged_names,
                       &whole->merged_sources);
    part->batches.count = 0;
    for (uint32_t source = 0; source < part->dram_gb_per_s.count; source++)
        raise_dram(whole, study_merged_source(whole, source), part->dram_gb_per_s.items[source]);
    for (size_t i = 0; i < part->kernels.count; i++) {
        KernelSum *kernel = &part->kernels.items[i];
        study_adopt_run(whole, &kernel->record, first_run);
        kernel->record.name = study_merged_name(whole, kernel->record.name);
        study_add_launches(whole, kernel);
    }
}

static void merge_words(Map *whole, const Map *part, Ids *ids)
{
    vec_reserve(ids, map_count(part));
    ids->count = map_count(part);
    map_merge(whole, part, ids->items);
}

void study_merge(Study *whole, Study *part, uint32_t first_run)
{
    merge_words(&whole->sources, &part->sources, &whole->merged_sources);
    merge_words(&whole->names, &part->names, &whole->merged_names);
    merge_records(whole, part, first_run);
    for (size_t i = 0; i < part->readings.count; i++) {
        CounterReading reading = part->readings.items[i];
        reading.source = study_merged_source(whole, reading.source);
        reading.name = study_merged_name(whole, reading.name);
        reading.run += reading.run == SPANNING_RUN ? 0 : first_run;
        add_reading(whole, reading);
    }
    notes_merge(&whole->notes, &part->notes);
    whole->refined |= part->refined;
    if (first_run + part->runs > whole->runs)
        whole->runs = first_run + part->runs;
}

void study_free(Study *study)
{
    for (size_t i = 0; i < study->kernels.count; i++)
        vec_free(&study->kernels.items[i].ceilings);
    vec_free(&study->kernels);
    intmap_free(&study->kernel_names);
    for (size_t i = 0; i < study->batches.count; i++)
        batch_free(&study->batches.items[i]);
    vec_free(&study->batches);
    vec_free(&study->dram_gb_per_s);
    roofs_free(&study->roofs);
    notes_free(&study->notes);
    vec_free(&study->readings);
    vec_free(&study->key);
    vec_free(&study->merged_sources);
    vec_free(&study->merged_names);
    map_free(&study->sources);
    map_free(&study->names);
    map_free(&study->reading_keys);
}
