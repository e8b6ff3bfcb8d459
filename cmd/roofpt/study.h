/* Everything that has been read: the readers fill it, and the analysis works from it. */
#ifndef ROOFPT_STUDY_H
#define ROOFPT_STUDY_H

#include "batch.h"
#include "common/read/input.h"
#include "kernel_sum.h"
#include "notes.h"

typedef enum { BY_FUNCTION, BY_THREAD, BY_LAUNCH, BY_PROCESS, BY_NAME } By;

/* Their names, in that order. */
#define BY_CHOICES "function|thread|launch|process"

typedef struct {
    int by;             /* a By */
    const char *name;   /* replaces the names of runs, regions and kernels; or NULL */
    Quantity precision; /* replaces the dominant one; FLOPS_ANY if not given */
    double seconds;     /* 0 if not given */
    bool sum, ranks;
    bool benchmarks; /* a benchmark's kernel is a point as well as a ceiling */
    bool keep_readings;
} Settings;

/* One counter's part in a record, for the `counters` table. */
typedef struct {
    uint32_t source, run, name;
    Text counter;
    long double count;
    double weight; /* NAN, with NO_QUANTITY, if it is part of no formula */
    Quantity quantity;
} CounterReading;

/* The number of a run that spans all files, which is the same in every part. */
#define SPANNING_RUN UINT32_MAX

typedef struct {
    Settings settings;
    Map sources; /* also hosts and roofs' labels; the first is empty */
    Map names;
    VEC(Batch) batches;
    size_t record_count, roof_count;
    VEC(double) dram_gb_per_s; /* the highest from each source; at 0, from any */
    Roofs roofs;               /* made by study_index_roofs */
    VEC(CounterReading) readings;
    Notes notes;
    bool refined; /* some reader has honoured --by */
    uint32_t runs;

    /* The rest is for study.c. */
    IntMap kernel_names;
    VEC(KernelSum) kernels;
    Map reading_keys;
    Buffer key;
    Ids merged_sources, merged_names;
} Study;

Study study_new(const Settings *settings);

uint32_t study_source(Study *study, const Input *in);

/* The id of a host's name or a label, or of a source that a table names. */
static inline uint32_t study_word(Study *study, Text word)
{
    return word.n ? map_intern(&study->sources, word) : 0;
}

/* The id of a run's, region's or kernel's name, after --name. */
uint32_t study_name(Study *study, Text name);

/* The same for a part of it: "triad thread 3". */
uint32_t study_part_name(Study *study, Text name, const char *kind, Text part);
uint32_t study_numbered_name(Study *study, Text name, const char *kind, uint64_t number);

/* A record with nothing known yet, in a new run. */
Record study_new_run(Study *study, const Input *in, const Profiler *profiler, Scope scope);

/* Copies a whole record. */
void study_add(Study *study, const Record *record);

/* Where a record lies. */
typedef uint64_t RecordPlace;
enum { PLACE_WORD_BITS = 40 };

static inline RecordPlace record_place(size_t batch, size_t word)
{
    return (uint64_t)batch << PLACE_WORD_BITS | word;
}

static inline void study_get(const Study *study, RecordPlace place, Record *record)
{
    batch_record(&study->batches.items[place >> PLACE_WORD_BITS], place & low_bits(PLACE_WORD_BITS),
                 record);
}

__attribute__((always_inline)) static inline void study_prefetch(const Study *study,
                                                                 RecordPlace place)
{
    batch_prefetch(&study->batches.items[place >> PLACE_WORD_BITS],
                   place & low_bits(PLACE_WORD_BITS));
}

/* A value of 0 is no ceiling. */
void study_add_roof(Study *study, Roof roof);

/* One like this for each of the ceilings. */
void study_add_roofs(Study *study, const Ceilings *ceilings, Roof roof);

/* A ceiling from the input, to be added. */
Roof study_roof(Study *study, const Input *in, Quantity quantity, Text label, double value);

/* Once all have been added. */
void study_index_roofs(Study *study);

/* Adds a launch to the others of its name. Their sums become records when their run ends. */
void study_add_launch(Study *study, const Record *launch);
void study_add_launches(Study *study, const KernelSum *launches);
void study_end_launches(Study *study);

/* Keeps a counter's value under the record's run and name, if the `counters` table is wanted. */
void study_add_reading(Study *study, const Record *record, Text counter, long double count,
                       double weight, Quantity quantity);

/* A note on the record's source, once for each topic. */
#define study_note(study, record, topic, ...) \
    notes_add(&(study)->notes, topic, map_key(&(study)->sources, (record)->source).p, __VA_ARGS__)

/* Adds what was read later, whose runs are numbered from `first_run`. */
void study_merge(Study *whole, Study *part, uint32_t first_run);

/* The whole's ids for those of the part that was last merged. */
static inline uint32_t study_merged_name(const Study *whole, uint32_t name)
{
    return whole->merged_names.items[name];
}

static inline uint32_t study_merged_source(const Study *whole, uint32_t source)
{
    return whole->merged_sources.items[source];
}

/* The same for what the records of a run share. */
void study_adopt_run(const Study *whole, Record *record, uint32_t first_run);

void study_free(Study *study);

#endif
