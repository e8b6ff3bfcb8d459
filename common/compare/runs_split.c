/* From rows as they were read to runs, and to keys that mean the same in each. */
#include <inttypes.h>

#include "common/compare/runs.h"

static OriginHead head_of(Text origin)
{
    OriginHead head;
    memcpy(&head, origin.p, sizeof head);
    return head;
}

/* What all of a run's reports have in common, and the number of one. */
static Text report_name(Buffer *name, Text origin, uint64_t report)
{
    name->count = 0;
    buffer_add(name, &report, sizeof report);
    buffer_add_text(name, text_after(origin, offsetof(OriginHead, stream)));
    return buffer_text(name);
}

/*
 * Runs from standard input all have one name, so a later report proves little: it must be the very
 * next, and have at least as much time, since AMReX's reports are cumulative.
 */
static void leave_out_flushes(const Map *origins, uint32_t *copies)
{
    Map reports = {0};
    VEC(double) longest_s = {0};
    Buffer name = {0};
    for (int pass = 0; pass < 2; pass++)
        for (uint32_t id = 0; id < map_count(origins); id++) {
            Text origin = map_key(origins, id);
            OriginHead head = head_of(origin);
            if (head.report == 0)
                continue;
            if (pass == 0) {
                uint32_t report = map_intern(&reports, report_name(&name, origin, head.report));
                double *longest = vec_at(&longest_s, report);
                *longest = fmax(*longest, isnan(head.total_s) ? INFINITY : head.total_s);
            } else if (head.ending != ENDING_FINISHED) {
                uint32_t next = map_find(&reports, report_name(&name, origin, head.report + 1));
                if (next < longest_s.count && !(longest_s.items[next] < head.total_s))
                    copies[id] = 0;
            }
        }
    map_free(&reports);
    vec_free(&longest_s);
    vec_free(&name);
}

/* How many earlier rows have the same key and origin, by row; to be freed. NULL if none has. */
static uint32_t *count_recurrences(const Rows *rows)
{
    size_t count;
    if (rows_are_in_turn(rows))
        return NULL;
    uint32_t *nth = ecalloc(rows->list.count + 1, sizeof *nth);
    uint32_t *order = rows_in_order(rows, 0, &count);
    struct {
        uint32_t key, count;
    } *uses = ecalloc(map_count(&rows->origins) + 1, sizeof *uses);
    for (size_t i = 0; i < count; i++) {
        const Row *row = &rows->list.items[order[i]];
        if (uses[row->run].key != row->key)
            uses[row->run].key = row->key, uses[row->run].count = 0;
        if (uses[row->run].count++)
            nth[order[i]] = uses[row->run].count - 1;
    }
    free(order);
    free(uses);
    return nth;
}

/* Ids differ from run to run, so rows that repeat by nature are matched by their order. */
static void add_occurrences(Rows *rows, const uint32_t *nth)
{
    for (size_t i = 0; i < rows->list.count; i++) {
        char digits[FORMAT_MAX];
        Row *row = &rows->list.items[i];
        rows_set_key_cell(rows, row, SIZE_MAX,
                          text_span(digits, format_u64(digits, nth ? nth[i] + 1 : 1)));
    }
}

static void report_duplicate(const Runs *runs, const Row *row)
{
    uint32_t stream = head_of(map_key(&runs->rows.origins, row->run)).stream;
    char *key = key_describe(runs, row->key);
    say_error_at((Place){runs->streams.items[stream], row->line},
                 "a second row with %s; tell rows apart with --key, choose with --where, or give "
                 "--repeats",
                 key);
    free(key);
}

/* Makes `copies` of a run from each origin, and leaves the number of the first in its place. */
static void add_runs(Runs *runs, uint32_t *copies)
{
    for (uint32_t id = 0; id < map_count(&runs->rows.origins); id++) {
        Text origin = map_key(&runs->rows.origins, id);
        OriginHead head = head_of(origin);
        uint32_t first = copies[id] ? (uint32_t)runs->list.count : MAP_NONE;
        while (copies[id]--)
            *vec_push(&runs->list) = (Run){.place = {runs->streams.items[head.stream]},
                                           .facts = text_after(origin, sizeof head),
                                           .stream = head.stream,
                                           .is_unfinished = head.ending == ENDING_UNFINISHED,
                                           .total_s = head.total_s,
                                           .remainder = MAP_NONE};
        copies[id] = first;
    }
}

/* Where rows agree in all that tells runs apart, the nth row of a key is of the nth run. */
void runs_split(Runs *runs)
{
    Rows *rows = &runs->rows;
    if (runs->layout.measures.count == 0)
        layout_without_table(&runs->layout, runs->rules);
    uint32_t *nth = count_recurrences(rows);
    if (runs->layout.counts_occurrences) {
        add_occurrences(rows, nth);
        free(nth);
        nth = NULL;
    }

    bool may_recur = runs->rules->repeats || runs->purpose->expects_repeats;
    uint32_t *copies = ecalloc(map_count(&rows->origins) + 1, sizeof *copies);
    for (size_t i = 0; i < rows->list.count; i++) {
        const Row *row = &rows->list.items[i];
        uint32_t earlier = nth ? nth[i] : 0;
        if (earlier && !may_recur)
            report_duplicate(runs, row);
        else if (copies[row->run] <= earlier)
            copies[row->run] = earlier + 1;
    }
    leave_out_flushes(&rows->origins, copies);
    add_runs(runs, copies);
    for (size_t i = rows->list.count; i--;) {
        Row *row = &rows->list.items[i];
        uint32_t earlier = nth ? nth[i] : 0;
        bool is_used = copies[row->run] != MAP_NONE && (may_recur || !earlier);
        row->run = is_used ? copies[row->run] + earlier : MAP_NONE;
        if (is_used)
            runs->list.items[row->run].place.line = row->line;
    }
    free(nth);
    free(copies);
}

size_t runs_leave_out_unfinished(Runs *runs, uint32_t judged)
{
    VEC(bool) has_finished = {0};
    size_t failed = 0;
    for (size_t i = 0; i < runs->list.count; i++)
        if (runs->list.items[i].x != LEFT_OUT)
            *vec_at(&has_finished, runs->list.items[i].x) |= !runs->list.items[i].is_unfinished;
    for (size_t i = 0; i < runs->list.count; i++) {
        Run *run = &runs->list.items[i];
        if (!run->is_unfinished || run->x == LEFT_OUT)
            continue;
        bool stays = run->x >= judged && !has_finished.items[run->x];
        if (run->x >= judged && rules_have_checks(runs->rules)) {
            say_check_failed("%s:%" PRIu64 ": this run did not finish", shown_name(run->place.name),
                             run->place.line);
            failed++;
        } else {
            say_note_at(run->place, "this run did not finish%s", stays ? "" : ", and is left out");
        }
        run->x = stays ? run->x : LEFT_OUT;
    }
    vec_free(&has_finished);
    return failed;
}

void runs_free(Runs *runs)
{
    layout_free(&runs->layout);
    rows_free(&runs->rows);
    vec_free(&runs->streams);
    vec_free(&runs->list);
    vec_free(&runs->groups);
    free(runs->first_rows);
}
