#include "trace.h"

#include "paths.h"

Clock trace_own_clock(const Trace *trace, const Input *in)
{
    char *stream = easprintf("%s\n%.*s\n%d\n%ju", in->name, TEXT_ARG(in->host), in->label,
                             (uintmax_t)trace->darshan.line);
    Clock clock = {kinds_number(trace->kinds, text_of(stream))};
    free(stream);
    return clock;
}

static bool file_is_selected(Trace *trace, const Event *event)
{
    if (path_is_selected(trace->settings, event->file) ||
        (event->destination.n && path_is_selected(trace->settings, event->destination)))
        return true;
    trace->nameless_records += event->file.n == 0;
    return false;
}

void trace_add(Trace *trace, const Input *in, Event *event)
{
    if (event->form == SIZE_NONE && !(trace->wanted & WANTS_SIZELESS))
        return;
    trace->records++;
    if (!event->kind->is_selected) {
        if (!trace->selected_records)
            map_intern(&trace->passed_over, event->kind->layer);
        return;
    }
    trace->selected_records++;
    if (trace->wanted & (HAS_FILE | HAS_SOURCE | HAS_RANK | HAS_HOST)) {
        if (selects_paths(trace->settings) && !file_is_selected(trace, event))
            return;
        if (event->source.n == 0 && (trace->wanted & HAS_SOURCE))
            event->source = text_of(in->name);
        if (event->host.n == 0)
            event->host = in->host;
        if (!(event->known & HAS_RANK) && in->label != NO_LABEL) {
            event->rank = (uint64_t)in->label;
            event->known |= HAS_RANK;
        }
    }
    if (event->form >= SIZE_BINNED && (trace->wanted & WANTS_SIZES))
        trace->has_only_bins |= event->form != SIZE_TOTAL;
    else
        trace->sink->add(trace->sink_state, in, event);
}

void trace_explain(Trace *trace, const Input *in, const char *explanation)
{
    if (!trace->explanation) {
        trace->explanation = explanation;
        trace->explained_place = input_place(in);
    }
}

void trace_begin_stream(Input *in, void *context)
{
    Trace *trace = context;
    trace->explanation = NULL;
    trace->has_only_bins = false;
    trace->records_before_stream = trace->records;
    vec_free(&trace->darshan.job);
    map_free(&trace->stream_proofs);
    trace->darshan = (DarshanLog){0};
}

void trace_end_stream(Input *in, void *context)
{
    const Trace *trace = context;
    if (trace->has_only_bins)
        say_error_at((Place){in->name, 0}, "this input has only bins, not calls or their sizes: "
                                           "use -s bins, summary, time or findings");
    if (trace->explanation && trace->records == trace->records_before_stream)
        say_error_at(trace->explained_place, "%s", trace->explanation);
}

static void note_layers(const Trace *trace)
{
    enum { LISTED_MAX = 20 };
    Buffer list = {0};
    for (uint32_t id = 0; id < map_count(&trace->passed_over) && id < LISTED_MAX; id++) {
        Text layer = map_key(&trace->passed_over, id);
        buffer_add_text(&list, id ? TEXT(", ") : TEXT(""));
        buffer_add_text(&list, layer.n ? layer : TEXT("one with no name"));
    }
    say_note("--layer names none of the input's layers: %.*s", (int)list.count, list.items);
    vec_free(&list);
}

static bool has_job_in_two_forms(const IntMap *forms)
{
    for (size_t i = 0; i < forms->keys.count; i++)
        if (intmap_find(forms, forms->keys.items[i] ^ 1) != MAP_NONE)
            return true;
    return false;
}

void trace_check(const Trace *trace)
{
    const Settings *settings = trace->settings;
    for (size_t i = 0; i < settings->by.count && trace->records; i++)
        if (!settings->by.items[i].part && !(trace->found_by_columns >> i & 1))
            say_error("--by: the input has no column '%s'; use file, dir, pid, rank, host, source "
                      "or a column of a table",
                      settings->by.items[i].name);
    if (has_job_in_two_forms(&trace->darshan_forms))
        say_error("a Darshan log is given both as counters and as DXT, so it counts twice: give "
                  "just one");
    if (trace->nameless_records)
        say_note("left out %ju records that name no file (strace -y names every one)",
                 (uintmax_t)trace->nameless_records);
    if (trace->records && !trace->selected_records)
        note_layers(trace);
}

void trace_free(Trace *trace)
{
    map_free(&trace->passed_over);
    intmap_free(&trace->darshan_forms);
    vec_free(&trace->darshan.job);
    map_free(&trace->stream_proofs);
}

static void *fork_trace(void *state)
{
    const Trace *whole = state;
    const Parting *sink = &whole->sink->parting;
    Trace *part = ecalloc(1, sizeof *part);
    *part = (Trace){whole->settings, whole->kinds, whole->wanted, whole->sink,
                    sink->fork ? sink->fork(whole->sink_state) : whole->sink_state};
    return part;
}

static bool merge_trace(void *whole_state, void *part_state)
{
    Trace *whole = whole_state, *part = part_state;
    const Parting *sink = &whole->sink->parting;
    if (sink->merge && !sink->merge(whole->sink_state, part->sink_state))
        return false;
    for (uint32_t id = 0; id < map_count(&part->passed_over); id++)
        map_intern(&whole->passed_over, map_key(&part->passed_over, id));
    for (size_t i = 0; i < part->darshan_forms.keys.count; i++)
        intmap_intern(&whole->darshan_forms, part->darshan_forms.keys.items[i]);
    whole->has_only_bins |= part->has_only_bins;
    whole->records += part->records;
    whole->selected_records += part->selected_records;
    whole->nameless_records += part->nameless_records;
    whole->found_by_columns |= part->found_by_columns;
    return true;
}

static void free_trace(void *state)
{
    Trace *part = state;
    if (part->sink->parting.free)
        part->sink->parting.free(part->sink_state);
    trace_free(part);
    free(part);
}

const Parting trace_parting = {fork_trace, merge_trace, free_trace};
