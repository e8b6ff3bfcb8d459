#include "common/compare/layout.h"

typedef struct {
    Layout *layout;
    const Rules *rules;
    const Purpose *purpose;
    TableIn *table; /* or NULL */
    const Table *schema;
    size_t columns;
    unsigned *roles; /* by column */
} Header;

/* A column that has been taken as a key, or as a measure. */
enum { TAKEN = 1 << 30 };

static int column_named(const Header *header, const char *name)
{
    return header->table ? table_column(header->table, name) : NO_COLUMN;
}

static const char *copy_name(const Header *header, Text name)
{
    return arena_copy(&header->layout->arena, text_trim(name)).p;
}

/* In our tables, --by adds columns among our own, and --tag after them. */
static void find_roles(Header *header)
{
    bool is_after_ours = header->schema;
    for (size_t column = header->columns; column--;) {
        Text name = table_name(header->table, column);
        unsigned role = schema_role(header->schema, header->table, (int)column);
        if (schema_column(header->schema, name))
            is_after_ours = false;
        else if (is_after_ours && role)
            role |= IS_TAG;
        else if (header->schema && role && !(role & IS_RUN) && name.n)
            role = IS_KEY;
        /* The jobs "small" and "large" are no repeats, whatever their column is called. */
        if (!header->schema && !header->rules->repeats &&
            text_in_list(name, "run,job,source,version,host") &&
            table_holds_choices(header->table, (int)column))
            role = IS_KEY;
        /* A run's number is a key where runs are compared one by one. */
        if (role & IS_RUN && (header->rules->repeats || header->purpose->expects_repeats))
            role &= ~(unsigned)IS_KEY;
        header->roles[column] = role;
    }
}

static bool names_ratio(Text name)
{
    static const char *const words[] = {"speed", "ratio", "relative", "gain", "slow", "vs"};
    for (size_t i = 0; i < LENGTH(words); i++)
        if (text_starts_nocase(name, words[i]))
            return true;
    return false;
}

/*
 * A result such as 1.5x changes with the times, so as a key it would leave just the rows that
 * changed unmatched. It stays one only where no other column tells the rows apart.
 */
static void find_marked_results(Header *header)
{
    bool *tells = ecalloc(header->columns + 1, sizeof *tells), has_marked = false;
    for (size_t column = 0; column < header->columns; column++) {
        unsigned role = header->roles[column];
        has_marked |= (role & MAY_BE_NUMBER) != 0;
        tells[column] = role & (IS_KEY | IS_SETTING | IS_RUN) && !(role & MAY_BE_NUMBER);
    }
    bool is_spare = has_marked && table_rows_differ_in(header->table, tells);
    for (size_t column = 0; has_marked && column < header->columns; column++) {
        Text name = table_name(header->table, column);
        if (!(header->roles[column] & MAY_BE_NUMBER))
            continue;
        if (!names_ratio(name) && (!is_spare || column == 0)) {
            /* With this one, the rest may be spare. */
            tells[column] = true;
            is_spare = table_rows_differ_in(header->table, tells);
        } else {
            bool is_ratio = table_marks(header->table, (int)column) == MARKS_RATIOS;
            header->roles[column] = is_ratio ? 0 : IS_REMARK | MAY_BE_NUMBER;
        }
    }
    free(tells);
}

static void add_key(Header *header, const char *name)
{
    int column = column_named(header, name);
    unsigned role = column == NO_COLUMN ? 0 : header->roles[column];
    if (header->schema && role & (IS_TAG | IS_RUN | IS_SETTING))
        role |= KEEPS_APART;
    *vec_push(&header->layout->keys) = (KeyColumn){name, role};
    if (column != NO_COLUMN)
        header->roles[column] |= TAKEN;
}

/* In a table with no other numbers, one called n or size is what was measured. */
static bool has_outcomes(const Header *header)
{
    for (size_t column = 0; column < header->columns; column++)
        if (!(header->roles[column] & NO_MEASURE))
            return true;
    return header->layout->measures.count;
}

static void choose_keys(Header *header)
{
    const char *given = header->rules->keys;
    for (Text list = text_of(given ? given : ""); list.n;)
        add_key(header, copy_name(header, text_cut(&list, ',')));
    if (given)
        return;
    bool takes_settings = !header->purpose->time_alone && has_outcomes(header);
    for (unsigned place = 0; place <= KEY_LATER(3); place += KEY_LATER(1))
        for (size_t column = 0; column < header->columns; column++) {
            unsigned role = header->roles[column];
            bool is_ours = header->schema && !(role & IS_TAG);
            bool is_key = role & IS_KEY || (role & IS_SETTING && takes_settings && !is_ours);
            is_key &= !(role & MOSTLY_EMPTY) || table_raw(header->table, (int)column).n;
            Text name = table_name(header->table, column);
            if (is_key && !(role & TAKEN) &&
                place == (schema_column(header->schema, name) ? role & KEY_LATER(3) : KEY_LATER(3)))
                add_key(header, copy_name(header, name));
        }
    header->layout->counts_occurrences = header->schema && header->schema->traits & ROWS_REPEAT;
    if (header->layout->counts_occurrences)
        *vec_push(&header->layout->keys) = (KeyColumn){"occurrence"};
}

static Measure *find_measure(const Layout *layout, const char *name, size_t from)
{
    for (size_t i = from; i < layout->measures.count; i++)
        if (text_is_nocase(text_of(layout->measures.items[i].name), name))
            return &layout->measures.items[i];
    return NULL;
}

bool is_measure_in_any_unit(Text name, const void *measure)
{
    const Measure *known = measure;
    Dimension dimension = known->unit.dimension;
    if (!known->name || !dimension)
        return false;
    Text stem = text_of(known->name), symbol = cut_unit_from_name(&name, dimension);
    return cut_unit_from_name(&stem, dimension).n && text_equal_nocase(name, stem) &&
           unit_named(symbol, dimension).dimension == dimension;
}

static int column_of_measure(const Header *header, const Measure *measure)
{
    int named = measure->name ? column_named(header, measure->name) : NO_COLUMN;
    if (named != NO_COLUMN)
        return named;
    for (size_t column = 0; column < header->columns; column++)
        if (measure->name ? !header->schema &&
                                is_measure_in_any_unit(table_name(header->table, column), measure)
                          : header->roles[column] & IS_TIME)
            return (int)column;
    return NO_COLUMN;
}

static void add_measure(Header *header, Measure measure)
{
    int column = column_of_measure(header, &measure);
    if (column != NO_COLUMN) {
        Text name = table_name(header->table, (size_t)column);
        const Column *stated = schema_column(header->schema, name);
        measure.role = header->roles[column];
        measure.showing = stated ? column_showing(stated) : SHOW_PLAIN;
        Text symbol = measure.showing == SHOW_SECONDS || !measure.name
                          ? TEXT("s")
                          : table_units(header->table, column, NULL).symbol;
        measure.unit = unit_named(symbol, DIM_NONE);
        measure.symbol = arena_copy(&header->layout->arena, symbol);
        header->roles[column] |= TAKEN;
    }
    *vec_push(&header->layout->measures) = measure;
}

static void add_given_measures(Header *header)
{
    const Rules *rules = header->rules;
    for (size_t i = 0; i < rules->checks.count; i++)
        add_measure(header, rules->checks.items[i]);
    for (Text list = text_of(rules->columns ? rules->columns : ""); list.n;) {
        const char *name = copy_name(header, text_cut(&list, ','));
        if (!find_measure(header->layout, name, 0))
            add_measure(header, unchecked_measure(name));
    }
    if (header->purpose->time_alone)
        add_measure(header, unchecked_measure(NULL));
}

/* Unless there are measures already: each free column with none of the roles `unless`. */
static void add_usual_measures(Header *header, unsigned needed, unsigned unless)
{
    size_t columns = header->layout->measures.count ? 0 : header->columns;
    for (size_t column = 0; column < columns; column++) {
        Text name = table_name(header->table, column);
        if ((header->roles[column] & (needed | unless | TAKEN)) == needed)
            add_measure(header, unchecked_measure(copy_name(header, name)));
        else if (!needed && header->roles[column] == (IS_REMARK | MAY_BE_NUMBER))
            say_note("column %.*s is not compared, since its numbers have marks", TEXT_ARG(name));
    }
}

static void add_floors(Header *header)
{
    Layout *layout = header->layout;
    for (size_t i = 0; i < header->rules->floors.count; i++) {
        Measure given = header->rules->floors.items[i];
        Measure *measure = find_measure(layout, given.name, 0);
        if (!measure)
            add_measure(header, given);
        for (; measure; measure = find_measure(layout, given.name,
                                               (size_t)(measure - layout->measures.items) + 1))
            measure->floor = given.floor;
    }
    if (header->schema == &tp2json_timers && !header->purpose->time_alone) {
        bool has_mean = column_named(header, "excl_avg") != NO_COLUMN;
        Measure own_time = unchecked_measure(has_mean ? "excl_avg" : "excl_max");
        own_time.use = USE_OWN_TIME;
        add_measure(header, own_time);
    }
}

static void choose(Header *header)
{
    header->layout->schema = header->schema;
    add_given_measures(header);
    choose_keys(header);
    add_usual_measures(header, IS_MAIN, 0);
    add_usual_measures(header, 0, NO_MEASURE & ~(unsigned)IS_SETTING);
    add_floors(header);
}

void layout_without_table(Layout *layout, const Rules *rules)
{
    choose(&(Header){layout, rules, &(Purpose){0}});
}

static bool is_there(const Header *header, int column, const char *name, const char *option)
{
    if (column == NO_COLUMN)
        input_error(header->table->in, "%s has no column '%s'; see %s",
                    schema_title(header->schema), name, option);
    return column != NO_COLUMN;
}

static bool bind(Header *header, BoundList *list, const char *name, const char *option)
{
    int column = column_named(header, name);
    *vec_push(list) = (Bound){column};
    return is_there(header, column, name, option);
}

/* A checked column that is not there acts as an empty one, so that the check fails. */
static bool bind_measure(Header *header, Binding *binding, const Measure *measure)
{
    int column = column_of_measure(header, measure);
    *vec_push(&binding->measures) = table_units(header->table, column, measure->name ? NULL : "s");
    if (column != NO_COLUMN)
        header->roles[column] = 0;
    else if (measure->check && measure->reference.type == CELL_EMPTY)
        say_check_failed("%s has no column '%s' to check", shown_name(header->table->in->name),
                         measure->name);
    return measure->check || measure->use == USE_OWN_TIME ||
           is_there(header, column, measure->name,
                    measure->use == USE_FLOOR ? "--floor" : "--columns");
}

static int watch(Header *header, Binding *binding, const char *names)
{
    int column = table_column_any(header->table, names);
    if (column != NO_COLUMN) {
        *vec_push(&binding->facts) = (Bound){column, IS_WATCHED};
        header->roles[column] = 0;
    }
    return column;
}

static void bind_special_columns(Header *header, Binding *binding)
{
    bool is_timers = header->schema == &tp2json_timers;
    binding->is_foreign = !header->schema;
    binding->name = is_timers ? column_named(header, "name") : NO_COLUMN;
    binding->remainder = is_timers ? column_named(header, "remainder") : NO_COLUMN;
    binding->total_s = is_timers ? watch(header, binding, "total_max,total_avg") : NO_COLUMN;
    binding->finished =
        watch(header, binding, header->schema ? "finished" : "state,status,result,outcome");
    binding->success = header->schema ? NO_COLUMN : watch(header, binding, SUCCESS_NAMES);
    binding->exit_code = header->schema ? NO_COLUMN : watch(header, binding, EXIT_CODE_NAMES);
    binding->report = header->schema ? watch(header, binding, "report") : NO_COLUMN;
}

static void bind_facts(Header *header, Binding *binding)
{
    const Layout *layout = header->layout;
    for (size_t i = 0; i < binding->keys.count; i++) {
        int column = binding->keys.items[i].column;
        if (layout->keys.items[i].role & KEEPS_APART)
            *vec_push(&binding->facts) = (Bound){column, KEEPS_APART | header->roles[column]};
        if (layout->keys.items[i].role & KEEPS_APART || !(header->roles[column] & IS_COUNT))
            header->roles[column] = 0;
        if (column == binding->report)
            binding->report = NO_COLUMN;
    }
    /* One run's ops may come from a file for each rank. */
    bool has_parts = layout->counts_occurrences && !header->rules->repeats;
    for (size_t column = 0; column < header->columns; column++) {
        Bound bound = {(int)column, header->roles[column] & ~(unsigned)KEEPS_APART};
        if (bound.role & (IS_SETTING | IS_TAG) || (bound.role & IS_RUN && !has_parts))
            *vec_push(&binding->facts) = bound;
        if (!header->schema && bound.role & (IS_RUN | IS_COUNT) &&
            parse_u64(text_trim(table_text(header->table, bound.column)), &(uint64_t){0}))
            *vec_push(&binding->numbering) = bound;
        if (bound.role & (IS_SETTING | IS_KEY | MAY_BE_SETTING))
            *vec_push(&binding->setup) = bound;
    }
}

static bool bind_all(Header *header, Binding *binding)
{
    const Layout *layout = header->layout;
    const Rules *rules = header->rules;
    if (layout->measures.count == 0) {
        input_error(header->table->in, "the table has no column of numbers to compare");
        return false;
    }
    bool bound = true;
    for (size_t i = 0; bound && i < layout->keys.count - layout->counts_occurrences; i++)
        bound = bind(header, &binding->keys, layout->keys.items[i].name, "--key");
    for (size_t i = 0; bound && i < layout->measures.count; i++)
        bound = bind_measure(header, binding, &layout->measures.items[i]);
    for (size_t i = 0; bound && i < rules->conditions.count; i++)
        bound = bind(header, &binding->conditions, rules->conditions.items[i].column, "--where");
    bind_special_columns(header, binding);
    if (bound)
        bind_facts(header, binding);
    return bound;
}

bool layout_bind(Layout *layout, Binding *binding, TableIn *table, const Rules *rules,
                 const Purpose *purpose)
{
    Header header = {layout,
                     rules,
                     purpose,
                     table,
                     schema_of(table),
                     table->columns,
                     ecalloc(table->columns + 1, sizeof(unsigned))};
    find_roles(&header);
    if (!header.schema)
        find_marked_results(&header);
    bool usable = !purpose->adjust_roles ||
                  purpose->adjust_roles(table, header.schema, header.roles, purpose->context);
    if (usable && layout->measures.count == 0) {
        layout->keys.count = 0;
        choose(&header);
    }
    usable = usable && bind_all(&header, binding);
    free(header.roles);
    return usable;
}

void layout_free(Layout *layout)
{
    vec_free(&layout->keys);
    vec_free(&layout->measures);
    arena_free(&layout->arena);
}

void binding_free(Binding *binding)
{
    vec_free(&binding->keys);
    vec_free(&binding->measures);
    vec_free(&binding->conditions);
    vec_free(&binding->facts);
    vec_free(&binding->setup);
    vec_free(&binding->numbering);
}
