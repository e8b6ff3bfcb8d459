#include "perf_names.h"

PerfName perf_name(Text name)
{
    Text word = text_word(&name), pmu = TEXT("");
    name = text_trim(name);
    if (text_eat(&name, "["))
        pmu = text_cut(&name, ']');
    if (text_find_byte(word, '/'))
        pmu = text_cut(&word, '/');
    size_t n = 0;
    while (n < word.n && word.p[n] != '/' && word.p[n] != ':')
        n++;
    return (PerfName){pmu, {word.p, n}, text_after(word, n + (n < word.n)), name};
}

static bool is_counted(const PerfEvent *event)
{
    return event->meaning.counter != NO_COUNTER && !isnan(event->sum);
}

static bool has_synonyms(const PerfRun *run)
{
    uint32_t names[COUNTERS_MAX] = {0};
    for (size_t i = 0; i < run->events.count; i++) {
        const PerfEvent *event = &run->events.items[i];
        if (!is_counted(event))
            continue;
        uint32_t *name = &names[event->meaning.counter];
        if (*name && *name != event->event + 1)
            return true;
        *name = event->event + 1;
    }
    return false;
}

typedef struct {
    const PerfRun *run;
    Map counts;
    Buffer key;
} Counts;

/* The same for every spelling of one count. A number at the end of its name is a channel's. */
static Text key_of(Counts *counts, const PerfEvent *event, PerfName name)
{
    size_t stem = name.event.n;
    while (stem && is_digit(name.event.p[stem - 1]))
        stem--;
    const uint32_t head[] = {
        event->where,         (uint32_t)event->meaning.counter, event->core_type,
        (uint32_t)name.pmu.n, (uint32_t)name.modifier.n,        (uint32_t)name.rest.n};
    counts->key.count = 0;
    buffer_add(&counts->key, head, sizeof head);
    buffer_add_text(&counts->key, name.pmu);
    buffer_add_text(&counts->key, name.modifier);
    buffer_add_text(&counts->key, name.rest);
    buffer_add_text(&counts->key, text_after(name.event, stem));
    return buffer_text(&counts->key);
}

static PerfName name_of(const PerfRun *run, const PerfEvent *event)
{
    return perf_name(map_key(&run->event_names, event->event));
}

/* uncore_imc_0 is a part of uncore_imc, and that of all PMUs; :u is a part of no modifier. */
static bool is_part_of_another(Counts *counts, const PerfEvent *event)
{
    const PerfName own = name_of(counts->run, event);
    for (size_t n = 0; n <= own.pmu.n; n++) {
        if (n && n < own.pmu.n && own.pmu.p[n] != '_')
            continue;
        PerfName wider = {{own.pmu.p, n}, own.event, own.modifier, own.rest};
        if (n < own.pmu.n && map_find(&counts->counts, key_of(counts, event, wider)) != MAP_NONE)
            return true;
        wider.modifier.n = 0;
        if (own.modifier.n && map_find(&counts->counts, key_of(counts, event, wider)) != MAP_NONE)
            return true;
    }
    return false;
}

void perf_mark_covered(PerfRun *run)
{
    if (!has_synonyms(run))
        return;
    Counts counts = {run};
    PerfEvent *end = vec_end(&run->events);
    for (PerfEvent *event = run->events.items; event < end; event++) {
        size_t known = map_count(&counts.counts);
        event->is_covered =
            is_counted(event) &&
            map_intern(&counts.counts, key_of(&counts, event, name_of(run, event))) < known;
    }
    for (PerfEvent *event = run->events.items; event < end; event++)
        event->is_covered |= is_counted(event) && is_part_of_another(&counts, event);
    map_free(&counts.counts);
    vec_free(&counts.key);
}
