#include "plan.h"

#include <ctype.h>

#include "common/schema/schema.h"
#include "own_plans.h"

static const char *keep(Arena *arena, Label label)
{
    return arena_copy(arena, text_of(label.s)).p;
}

Label plan_unmet_needs(const Plan *plan, const TableIn *table)
{
    Label missing = {""};
    for (Text needs = text_of(plan->needs); needs.n;) {
        Label wanted = {""};
        bool found = false;
        for (Text choices = text_cut(&needs, ','); choices.n;) {
            Label name = label_of(text_trim(text_cut(&choices, '|')));
            found |= table_column(table, name.s) != NO_COLUMN;
            label_add(&wanted, " or ", "%s", name.s);
        }
        if (!found)
            label_add(&missing, ", ", "%s", wanted.s);
    }
    return missing;
}

/* For a table with no plan of its own: bars of its main column, by its keys. */
static Plan plan_by_roles(const Table *schema, const TableIn *table, Arena *arena)
{
    const Column *y = NULL;
    for (const Column *column = schema->columns + schema->count; column-- > schema->columns;)
        if (!(column->role & NO_MEASURE) && table_column(table, column->name) != NO_COLUMN &&
            (!y || column->role & IS_MAIN || !(y->role & IS_MAIN)))
            y = column;
    if (!y)
        return (Plan){0};
    return (Plan){.picture = &ranking_picture,
                  .title =
                      keep(arena, label_printf("%c%s", toupper(schema->what[0]), schema->what + 1)),
                  .numbers[Y] = y->name,
                  .needs = y->name,
                  .name.roles = IS_KEY,
                  .series.roles = OF_RUN,
                  .sum = y->role & ADDS_UP};
}

static Plan best_own_plan(const Table *schema, const TableIn *table, Arena *arena)
{
    const Plan *plan;
    for (size_t i = 0; (plan = own_plan(schema, i)); i++)
        if (!plan_unmet_needs(plan, table).s[0] || !own_plan(schema, i + 1))
            return *plan;
    return schema ? plan_by_roles(schema, table, arena) : (Plan){0};
}

/* A column of averages, such as incl_avg, gets whiskers from incl_min and incl_max. */
static void add_whiskers(Plan *plan, Arena *arena)
{
    Text stem = text_of(plan->numbers[Y]);
    if (text_find_byte(stem, ',') || !text_eat_end(&stem, "_avg"))
        return;
    plan->numbers[LOW] = keep(arena, label_printf("%.*s_min", TEXT_ARG(stem)));
    plan->numbers[HIGH] = keep(arena, label_printf("%.*s_max", TEXT_ARG(stem)));
}

static bool all_have_role(const Table *schema, const char *columns, unsigned role)
{
    for (Text rest = text_of(columns); rest.n;) {
        const Column *column = schema_column(schema, text_trim(text_cut(&rest, ',')));
        if (!column || !(column->role & role))
            return false;
    }
    return true;
}

/* A plain chart, which takes from the table's own plan whatever the user has not named. */
static Plan chart_plan(const Plan *own, const Table *schema, const Request *request, Arena *arena)
{
    const char *x = request->x ? request->x : own->numbers[X];
    const char *y = request->y ? request->y : own->numbers[Y] ? own->numbers[Y] : "value";
    Plan plan = {.numbers = {x, y},
                 .name = x ? (Naming){0} : own->name,
                 .series = own->series,
                 .log_x = own->log_x && !request->x,
                 .log_y = own->log_y && !request->y,
                 .sum = own->sum && !request->y,
                 .form = request->kind == KIND_LINES    ? CURVE_LINE
                         : request->kind == KIND_POINTS ? CURVE_POINTS
                                                        : own->form};
    if (own->has_remainder && all_have_role(schema, y, IN_REMAINDER) &&
        (!x || text_in_list(TEXT("name"), x))) {
        plan.has_remainder = true;
        plan.numbers[X] = NULL;
        plan.name = x ? (Naming){keep(arena, label_printf("%s,region", x))} : own->name;
        plan.group = own->group;
    }
    Label title = label_printf("%s", y), needs = title;
    label_add(&title, " by ", "%s", x ? x : "");
    label_add(&needs, ",", "%s", x ? x : "");
    plan.title = keep(arena, title);
    plan.needs = keep(arena, needs);
    add_whiskers(&plan, arena);
    return plan;
}

static Plan plan_timeline(const Table *schema, const Request *request, Arena *arena)
{
    Plan plan = schema == &iohist_events   ? io_timeline_plan
                : schema == &rocp_corr_ops ? ops_timeline_plan
                                           : timeline_plan;
    plan.numbers[X] = request->x ? request->x : plan.numbers[X];
    plan.numbers[Y] = request->y ? request->y : plan.numbers[Y];
    plan.stamps = (unsigned)text_ends(text_of(plan.numbers[X]), "_ns") << X;
    plan.needs = keep(arena, label_printf("%s,%s", plan.numbers[X], plan.numbers[Y]));
    if (strchr(plan.numbers[X], ',') || strchr(plan.numbers[Y], ','))
        say_usage("a timeline takes one column for -x, the start, and one for -y, the duration");
    return plan;
}

static bool wants_other_heat(const Plan *own, const Request *request)
{
    return own->picture == heat_plan.picture && request->y && !request->x &&
           request->kind == KIND_UNSET && !strchr(request->y, ',') &&
           text_ends(text_of(request->y), "_pct");
}

Plan plan_for(const Table *schema, const TableIn *table, const Request *request, Arena *arena)
{
    Plan plan = best_own_plan(schema, table, arena);
    if (request->kind == KIND_TIMELINE) {
        plan = plan_timeline(schema, request, arena);
    } else if (wants_other_heat(&plan, request)) {
        plan.numbers[Y] = request->y;
        plan.needs = keep(arena, label_printf("sample,cpu,%s", request->y));
    } else if (!plan.picture || request->x || request->y || request->kind != KIND_UNSET ||
               (schema == &rocp_corr_ops && (request->series || request->log != LOG_UNSET))) {
        plan = chart_plan(&plan, schema, request, arena);
    }
    if (request->series) {
        plan.series = (Naming){request->series};
        plan.needs = keep(arena, label_printf("%s,%s", plan.needs, request->series));
    }
    if (request->log != LOG_UNSET) {
        plan.log_x = request->log & LOG_X;
        plan.log_y = request->log & LOG_Y;
    }
    plan.sum |= request->sum;
    return plan;
}

static bool is_date(Text cell)
{
    uint64_t year;
    return cell.n >= strlen("2027-01-31") && take_u64(&cell, &year) && year >= 1970 &&
           text_starts(cell, "-");
}

/* Names get bars; numbers, and commits and dates in their order, get lines or points. */
void plan_settle(Plan *plan, const Table *schema, TableIn *table, const Request *request)
{
    if (plan->picture)
        return;
    const char *x = plan->numbers[X];
    int column = x ? table_column(table, x) : NO_COLUMN;
    unsigned role = column == NO_COLUMN ? 0 : schema_role(schema, table, column);
    bool is_history = role & IS_VERSION || is_date(table_text(table, column));
    bool has_names = column == NO_COLUMN ? x || plan->name.names || plan->name.roles
                                         : is_history || !table_all_numbers(table, column);
    bool as_bars =
        request->kind == KIND_UNSET ? has_names && !is_history : request->kind == KIND_BARS;
    plan->picture = as_bars ? &ranking_picture : &xy_picture;
    plan->x_is_name = has_names && !as_bars;
    if (x && (has_names || as_bars)) {
        plan->name = (Naming){x};
        plan->numbers[X] = NULL;
    }
    /* The mean of a timer's repeats would miss those that folded it, so they stay points. */
    if (plan->x_is_name && plan->form == CURVE_EITHER && schema != &tp2json_timers)
        plan->form = CURVE_LINE;
    /* Across runs, it is the table's keys that each have a line. */
    if (schema && role & (IS_RUN | IS_SETTING) && !request->series && !as_bars)
        plan->series = (Naming){.roles = IS_KEY};
}
