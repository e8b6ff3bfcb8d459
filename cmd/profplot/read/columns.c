#include "columns.h"

#include "common/schema/schema.h"

static int column_named(const TableIn *table, const char *name)
{
    return name ? table_column(table, name) : NO_COLUMN;
}

static void bind_part(KeyColumns *columns, Keys *keys, Text name, int column, bool is_minor)
{
    size_t part = keys_part(keys, name, is_minor);
    if (column == NO_COLUMN)
        return;
    while (columns->count <= part)
        *vec_push(columns) = NO_COLUMN;
    columns->items[part] = column;
}

static bool is_listed(const char *list, Text name)
{
    return list && text_in_list(name, list);
}

/* The roles by which a column may be chosen: none, if the plan has a use for it by name. */
static unsigned free_roles(const Plan *plan, const Table *schema, TableIn *table, int column)
{
    Text name = table_name(table, (size_t)column);
    for (size_t i = 0; i < NUMBERS_MAX; i++)
        if (is_listed(plan->numbers[i], name) || (i < WORDS_MAX && is_listed(plan->words[i], name)))
            return 0;
    unsigned role = schema_role(schema, table, column);
    bool is_added =
        schema && !schema_column(schema, name) && (role || schema->traits & BORROWS_KEYS);
    return role | (is_added && name.n ? IS_ADDED : 0);
}

static bool is_bound(const KeyColumns *columns, int column)
{
    for (size_t i = 0; i < columns->count; i++)
        if (columns->items[i] == column)
            return true;
    return false;
}

static void bind_names(KeyColumns *columns, Keys *keys, const TableIn *table, const Naming *naming)
{
    for (Text rest = text_of(naming->names ? naming->names : ""); rest.n;) {
        Label name = label_of(text_trim(text_cut(&rest, ',')));
        bind_part(columns, keys, text_of(name.s), table_column(table, name.s),
                  naming->roles & IS_RUN && text_in_list(text_of(name.s), "source,pid"));
    }
}

static void bind_keys(KeyColumns *keys, Scene *scene, TableIn *table, const Table *schema,
                      const Plan *plan)
{
    const Naming *namings[KEY_SETS] = {
        [NAMES] = &plan->name, [GROUPS] = &plan->group, [SERIES] = &plan->series};
    for (size_t set = 0; set < KEY_SETS; set++)
        bind_names(&keys[set], scene_keys(scene, set), table, namings[set]);
    if (!(plan->name.roles | plan->series.roles | plan->group.roles))
        return;
    for (int column = 0; column < (int)table->columns; column++) {
        unsigned roles = free_roles(plan, schema, table, column);
        bool is_minor = roles & (IS_RUN | IS_SETTING) && !(roles & IS_ADDED);
        for (size_t set = 0; set < KEY_SETS; set++)
            if (roles & namings[set]->roles &&
                (set == GROUPS ||
                 !(is_bound(&keys[NAMES], column) || is_bound(&keys[SERIES], column))))
                bind_part(&keys[set], scene_keys(scene, set), table_name(table, (size_t)column),
                          column, is_minor);
    }
}

static bool has_all(const KeyColumns *columns, const KeyColumns *others)
{
    for (size_t i = 0; i < others->count; i++)
        if (others->items[i] != NO_COLUMN && !is_bound(columns, others->items[i]))
            return false;
    return true;
}

static AmountColumn bind_amount(const TableIn *table, const Table *schema, const char *name)
{
    const Column *stated = name ? schema_column(schema, text_of(name)) : NULL;
    AmountColumn amount = {table_units(table, column_named(table, name), NULL), stated};
    if (stated)
        amount.cells.unit = unit_of_column(stated);
    return amount;
}

Columns columns_bind(Scene *scene, TableIn *table, const Table *schema, const Plan *plan)
{
    Columns columns = {
        bind_amount(table, schema, plan->numbers[X]), .has_remainder = schema == &tp2json_timers,
        .name = table_column(table, "name"), .remainder = table_column(table, "remainder")};
    for (size_t i = 0; i < NUMBERS_MAX; i++)
        if (i != Y && (columns.numbers[i] = column_named(table, plan->numbers[i])) != NO_COLUMN)
            columns.present[columns.present_count++] = i;
    for (size_t i = 0; i < WORDS_MAX; i++)
        columns.words[i] = column_named(table, plan->words[i]);
    Text ys = text_of(plan->numbers[Y] ? plan->numbers[Y] : "");
    scene->y_count = 0;
    do
        columns.ys[scene->y_count++] =
            bind_amount(table, schema, label_of(text_trim(text_cut(&ys, ','))).s);
    while (ys.n);
    if (plan->stamps >> X & 1)
        scene->scales.x = (Scale){UNIT_NS, true};
    bind_keys(columns.keys, scene, table, schema, plan);
    while (!has_all(&columns.keys[columns.series_follows], &columns.keys[SERIES]))
        columns.series_follows++;
    columns.names_timers = is_bound(&columns.keys[NAMES], columns.name);
    return columns;
}

void columns_free(Columns *columns)
{
    for (size_t set = 0; set < KEY_SETS; set++)
        vec_free(&columns->keys[set]);
}
