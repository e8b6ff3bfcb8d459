/*
 * A run with both FLOPs and bytes starts a point. One that lacks either goes to the first point
 * that it suits, and the next of its kind to a later one, so that FLOPs, bytes, FLOPs, bytes make
 * two points in whatever order they are read.
 */
#include "join.h"

#define NO_RUN SIZE_MAX

enum { ALL_CHANNELS = 0xff, LOOK_AHEAD = 8 };

static void get_run(const Joiner *joiner, size_t run, Record *record)
{
    if (run + LOOK_AHEAD < joiner->count)
        study_prefetch(joiner->study, joiner->runs[run + LOOK_AHEAD]);
    study_get(joiner->study, joiner->runs[run], record);
}

static void extend(Joiner *joiner, Join *join, size_t run, const Record *record)
{
    joiner->next.items[join->last] = run;
    joiner->next.items[run] = NO_RUN;
    join->last = run;
    join->known |= record->known;
    join->channels |= record->channels;
    join->has_time |= !isnan(record->seconds);
}

static void start_join(Joiner *joiner, size_t run, const Record *record)
{
    Join *join = vec_push(&joiner->joins);
    *join = (Join){.first = run, .last = run};
    extend(joiner, join, run, record);
}

/* FLOPs of no stated precision are the same work as those of stated ones. */
static Quantities gaps_filled(Quantities known, const Record *other)
{
    bool same_flops = known & ALL_FLOPS && (known | other->known) & ONLY(FLOPS_ANY);
    return other->known & ~known & (same_flops ? ~ALL_FLOPS : ~(Quantities)0);
}

static bool adds_channels(uint8_t channels, const Record *other)
{
    return channels && other->channels && !(channels & other->channels);
}

/* What shows that they did different work, or NULL. */
static const char *disagreement(const Record *a, const Record *b)
{
    Quantities flops = a->known & b->known & ALL_FLOPS;
    if (a->machine && b->machine && a->machine != b->machine)
        return "machines";
    if (a->launches && b->launches && a->launches != b->launches)
        return "numbers of launches";
    if (a->took_turns || b->took_turns)
        return NULL;
    if (flops_differ((double)record_sum(a, flops), (double)record_sum(b, flops)))
        return "FLOPs";
    return times_differ(a->seconds, b->seconds) ? "times" : NULL;
}

static bool suits(Joiner *joiner, const Join *join, const Record *record)
{
    if (!gaps_filled(join->known, record) && !adds_channels(join->channels, record))
        return false;
    const Study *study = joiner->study;
    Record first;
    get_run(joiner, join->first, &first);
    if (first.rates_only || record->rates_only)
        return false;
    const char *cause = study->settings.name ? NULL : disagreement(&first, record);
    if (cause)
        notes_add(joiner->notes, text_of(cause), map_key(&study->sources, record->source).p,
                  "runs of '%.*s' whose %s differ are not joined; --name joins them",
                  TEXT_ARG(map_key(&study->names, record->name)), cause);
    return !cause;
}

static void join_partial(Joiner *joiner, size_t run)
{
    Record record;
    get_run(joiner, run, &record);
    uint32_t kind =
        intmap_intern(&joiner->kinds, record.known | (uint64_t)record.channels << QUANTITY_COUNT);
    size_t *at = vec_at(&joiner->next_join_of_kind, kind);
    while (*at < joiner->joins.count && !suits(joiner, &joiner->joins.items[*at], &record))
        ++*at;
    if (*at < joiner->joins.count)
        extend(joiner, &joiner->joins.items[*at], run, &record);
    else
        start_join(joiner, run, &record);
    ++*at;
}

/* Runs that counted neither FLOPs nor bytes have only a time to give, and no point to lose. */
static void join_idle(Joiner *joiner)
{
    size_t counting = joiner->joins.count, at = 0;
    for (size_t i = 0; i < joiner->idle.count; i++) {
        Record record;
        get_run(joiner, joiner->idle.items[i], &record);
        while (at < counting && joiner->joins.items[at].has_time)
            at++;
        if (at < counting)
            extend(joiner, &joiner->joins.items[at], joiner->idle.items[i], &record);
        else if (!counting || record.is_row)
            start_join(joiner, joiner->idle.items[i], &record);
    }
}

void joiner_plan(Joiner *joiner, const RecordPlace *runs, size_t count)
{
    joiner->runs = runs;
    joiner->count = count;
    joiner->counted = 0;
    joiner->joins.count = joiner->partial.count = joiner->idle.count = 0;
    joiner->next_join_of_kind.count = 0;
    vec_reserve(&joiner->next, count);
    for (size_t run = 0; run < count; run++) {
        Record record;
        get_run(joiner, run, &record);
        joiner->counted |= record.known | record.missing;
        if (is_whole_point(&record))
            start_join(joiner, run, &record);
        else if (record.known || record.missing & ALL_FLOPS)
            *vec_push(&joiner->partial) = run;
        else
            *vec_push(&joiner->idle) = run;
    }
    for (size_t i = 0; i < joiner->partial.count; i++)
        join_partial(joiner, joiner->partial.items[i]);
    join_idle(joiner);
}

static double seconds_of(const Record *record, Quantity quantity)
{
    return is_flops(quantity) || isnan(record->bytes_seconds) ? record->seconds
                                                              : record->bytes_seconds;
}

static void add_channels(Record *work, const Record *other, long double scale)
{
    record_set(work, BYTES_DRAM, work->amounts[BYTES_DRAM] + other->amounts[BYTES_DRAM] * scale);
    work->channels |= other->channels;
    if (work->channels == ALL_CHANNELS)
        work->low &= ~ONLY(BYTES_DRAM);
}

static void fill_gaps(Joined *joined, const Record *other)
{
    Record *work = &joined->work;
    Quantities gaps = gaps_filled(work->known, other);
    bool has_channels = adds_channels(work->channels, other);
    if (isnan(work->seconds))
        work->seconds = other->seconds;
    if (!gaps && !has_channels)
        return;
    if (gaps & ALL_FLOPS) {
        work->accuracy |= other->accuracy;
        work->missing |= other->missing & ~work->known;
    }
    work->low |= other->low & gaps;
    work->counted_pct = fminf(work->counted_pct, other->counted_pct);

    /* Groups that took turns saw different shares of one run, so only their rates compare. */
    bool rescale = (work->took_turns || other->took_turns) && other->seconds > 0;
    long double scale = rescale ? work->seconds / other->seconds : 1;
    if (rescale)
        work->accuracy = ESTIMATE;
    if (has_channels)
        add_channels(work, other, scale);
    else if (gaps & ONLY(BYTES_DRAM))
        work->channels = other->channels;
    while (gaps) {
        Quantity q = take_quantity(&gaps);
        record_set(work, q, other->amounts[q] * scale);
        joined->seconds[q] = rescale ? work->seconds : seconds_of(other, q);
    }
}

void joiner_get(const Joiner *joiner, const Join *join, Joined *joined)
{
    get_run(joiner, join->first, &joined->work);
    for (Quantities left = joined->work.known; left;) {
        Quantity q = take_quantity(&left);
        joined->seconds[q] = seconds_of(&joined->work, q);
    }
    for (size_t run = join->first; (run = joiner->next.items[run]) != NO_RUN;) {
        Record other;
        get_run(joiner, run, &other);
        fill_gaps(joined, &other);
    }
}

void joiner_free(Joiner *joiner)
{
    vec_free(&joiner->joins);
    vec_free(&joiner->next);
    vec_free(&joiner->partial);
    vec_free(&joiner->idle);
    vec_free(&joiner->next_join_of_kind);
    intmap_free(&joiner->kinds);
}
