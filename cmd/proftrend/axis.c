#include "axis.h"

#include "common/base/sort.h"
#include "dates.h"

static const char usual_names[] = "commit,sha,revision,rev,hash,commit_id,commit_hash,git_commit,"
                                  "git_sha,git_hash,date,datetime,timestamp,day,source";
static const char date_names[] = "date,datetime,timestamp,day";

static bool adjust_roles(TableIn *table, const Table *schema, unsigned *roles, void *context)
{
    Axis *axis = context;
    if (!axis->column && !axis->is_chosen) {
        int usual = table_column_any(table, usual_names);
        if (usual != NO_COLUMN)
            axis->column = arena_copy(&axis->texts, table_name(table, (size_t)usual)).p;
    }
    if (!axis->is_chosen && axis->column && !strcmp(axis->column, "source") &&
        table_column(table, "source") == NO_COLUMN)
        axis->column = NULL;
    axis->is_chosen = true;
    if (!axis->column)
        return true;
    int column = table_column(table, axis->column);
    if (column == NO_COLUMN)
        input_error(table->in, "%s has no column '%s'; see -x", schema_title(schema), axis->column);
    else
        roles[column] = IS_RUN | IS_TAG;
    return column != NO_COLUMN;
}

Purpose axis_purpose(Axis *axis)
{
    return (Purpose){adjust_roles, NULL, axis, .expects_repeats = true};
}

/* The labels' ids by date; or NULL, and then the first label that is no date. To be freed. */
static Keyed *order_by_date(const Map *labels, bool day_first, bool takes_numbers, Text *other)
{
    Keyed *order = ecalloc(map_count(labels) + 1, sizeof *order);
    for (uint32_t id = 0; id < map_count(labels); id++) {
        double seconds;
        *other = map_key(labels, id);
        if (!(takes_numbers ? parse_double(*other, &seconds)
                            : parse_date(*other, day_first, &seconds))) {
            free(order);
            return NULL;
        }
        order[id] = (Keyed){key_of_double(seconds), id};
    }
    sort_keyed(order, map_count(labels));
    return order;
}

/* NULL for the order of appearance. To be freed. */
static Keyed *order_labels(const Axis *axis, const Map *labels)
{
    bool must_be_dates = axis->column && text_in_list(text_of(axis->column), date_names);
    Text other = {0}, unused;
    Keyed *order = order_by_date(labels, true, false, &other);
    Keyed *month_first = order_by_date(labels, false, false, &unused);
    for (uint32_t i = 0; order && month_first && i < map_count(labels); i++)
        if (order[i].value != month_first[i].value) {
            say_error(
                "the date '%.*s' may have its day or its month first; write dates as 2026-01-31",
                TEXT_ARG(map_key(labels, (uint32_t)order[i].value)));
            break;
        }
    if (!order)
        order = month_first, month_first = NULL;
    if (!order && must_be_dates && !(order = order_by_date(labels, true, true, &unused)))
        say_error("'%.*s' in column %s is not a date such as 2026-01-31", TEXT_ARG(other),
                  axis->column);
    free(month_first);
    return order;
}

static double date_of(const Run *run, bool day_first)
{
    Text facts = run->facts;
    double seconds;
    for (Fact fact; next_fact(&facts, &fact);)
        if (text_in_list(fact.name, date_names) && parse_date(fact.cell, day_first, &seconds))
            return seconds;
    return NAN;
}

/* As git log lists them: by their dates, each point is older than the one before, or as old. */
static bool is_newest_first(const Runs *runs, bool day_first)
{
    double first = NAN, last = INFINITY;
    uint32_t next = 0;
    for (size_t i = 0; i < runs->list.count; i++) {
        if (runs->list.items[i].x != next)
            continue;
        double date = date_of(&runs->list.items[i], day_first);
        if (!(date <= last))
            return false;
        first = next++ ? first : date;
        last = date;
    }
    return last < first;
}

void axis_place_runs(Axis *axis, Runs *runs)
{
    Map labels = {0};
    for (size_t i = 0; i < runs->list.count; i++) {
        Run *run = &runs->list.items[i];
        Text label = axis->column ? fact_cell(run->facts, text_of(axis->column))
                                  : text_of(runs->streams.items[run->stream]);
        if (label.n == 0)
            say_error_at(run->place, "left out: column %s is empty", axis->column);
        bool is_total = axis->column && table_names_summary(label);
        if (is_total)
            say_note_at(run->place, "left out: '%.*s' is no %s", TEXT_ARG(label), axis->column);
        run->x = label.n && !is_total ? map_intern(&labels, label) : LEFT_OUT;
    }
    Keyed *order = order_labels(axis, &labels);
    bool is_reversed = !order && is_newest_first(runs, true) && is_newest_first(runs, false);
    uint32_t *places = ecalloc(map_count(&labels) + 1, sizeof *places);
    for (uint32_t x = 0; x < map_count(&labels); x++) {
        uint32_t id = order         ? (uint32_t)order[x].value
                      : is_reversed ? map_count(&labels) - 1 - x
                                    : x;
        places[id] = x;
        *vec_push(&axis->labels) = arena_copy(&axis->texts, map_key(&labels, id));
    }
    for (size_t i = 0; i < runs->list.count; i++)
        if (runs->list.items[i].x != LEFT_OUT)
            runs->list.items[i].x = places[runs->list.items[i].x];
    free(order);
    free(places);
    map_free(&labels);
}

void axis_free(Axis *axis)
{
    vec_free(&axis->labels);
    arena_free(&axis->texts);
}
