#include "columns.h"

#include "common/schema/schema.h"

static const char labels[] = "name,case,test,benchmark,kernel,function,phase,label";

Text count_name(Text column)
{
    text_eat(&column, "parameter_");
    return column;
}

Text take_letters(Text *text)
{
    while (text->n && !is_letter(text->p[0]))
        *text = text_after(*text, 1);
    Text word = {text->p, 0};
    while (word.n < text->n && is_letter(text->p[word.n]))
        word.n++;
    *text = text_after(*text, word.n);
    return word;
}

/* "threads" for nthreads, NumThreads, OMP_NUM_THREADS and "# of threads". */
Text what_is_counted(Text name)
{
    static const char *const openings[] = {"parameter", "mpi", "omp", "number", "num", "of"};
    Text word = take_letters(&name);
    for (size_t i = 0; i < LENGTH(openings); i++)
        if (text_starts_nocase(word, openings[i]) &&
            (word = text_after(word, strlen(openings[i]))).n == 0)
            word = take_letters(&name);
    if (text_is_nocase(word, "n"))
        word = take_letters(&name);
    if (text_starts_nocase(word, "n") && !text_in_list(word, "np,nodes"))
        word = text_after(word, 1);
    return name.n ? TEXT("") : word;
}

static bool names_count(Text name, const void *unused)
{
    return text_in_list(
        what_is_counted(name),
        "ranks,procs,np,processes,processors,tasks,threads,workers,nodes,cores,cpus,gpus,devices");
}

/* exec_time, "Mean Time" or mean_ms; but no moment, and no step of a simulation. */
static bool may_name_time(Text name, const void *unused)
{
    Dimension dimension = unit_named(cut_unit_from_name(&name, DIM_TIME), DIM_TIME).dimension;
    bool has_word = dimension == DIM_TIME;
    for (Text word; (word = take_letters(&name)).n;) {
        if (text_in_list(word,
                         "start,end,begin,stop,date,stamp,step,steps,limit,timeout,std,stddev"))
            return false;
        has_word |= !dimension && text_in_list(word, TIME_NAMES ",real");
    }
    return has_word;
}

/* Beside another column of times, one that holds 12:00:01 or a Unix time tells when the run was. */
static int foreign_time(TableIn *table)
{
    int time = table_column_stem(table, TIME_NAMES, "s"), other = NO_COLUMN;
    size_t others = 0;
    for (int column = 0; (size_t)column < table->columns; column++)
        if (column != time && may_name_time(table_name(table, (size_t)column), NULL))
            other = column, others++;
    if (time != NO_COLUMN) {
        Text cell = table_text(table, time), digits = cell;
        uint64_t seconds;
        bool is_moment = text_has(cell, ":") ? others && !text_has(table_text(table, other), ":")
                                             : take_u64(&digits, &seconds) && seconds > 1000000000;
        if (!others || !is_moment || time != table_column(table, "time"))
            return time;
    }
    return others == 1 ? other : NO_COLUMN;
}

/* Its name; NULL if the table has none. */
static const char *time_of_schema(const Table *schema)
{
    for (size_t i = 0; schema && i < schema->count; i++)
        if (schema->columns[i].role & IS_TIME)
            return schema->columns[i].name;
    return NULL;
}

static int find_time(TableIn *table, const Table *schema, const Settings *settings)
{
    if (schema && !time_of_schema(schema) && !(settings->time_column && settings->rules.keys)) {
        input_error(table->in, "%s holds no run times; give a summary, or --time and --key",
                    schema_title(schema));
        return NO_COLUMN;
    }
    int time = settings->time_column ? table_column(table, settings->time_column)
               : schema              ? table_column(table, time_of_schema(schema))
                                     : table_column_any(table, "time_s,total_ns");
    if (time == NO_COLUMN && !settings->time_column)
        time = schema == &tp2json_runs ? table_column(table, "total_avg")
               : schema                ? NO_COLUMN
                                       : foreign_time(table);
    if (time == NO_COLUMN)
        input_error(table->in, "%s has no column of times%s%s; name one with --time",
                    schema_title(schema), settings->time_column ? " called " : "",
                    settings->time_column ? settings->time_column : "");
    return time;
}

/* A number is no name: it is a setting, or the rank or step that a part of a run belongs to. */
static unsigned foreign_role(TableIn *table, int column, unsigned role)
{
    Text name = table_name(table, (size_t)column);
    int template = table_column(table, "template");
    /* These may differ between the parts of one run. */
    if (text_in_list(name, "id,date,datetime,timestamp,day,log,time") &&
        !(text_is_nocase(name, "id") && table_holds_choices(table, column)))
        return IS_REMARK;
    if (template != NO_COLUMN && (column == template || text_in_list(name, "name,command")))
        return column == template ? IS_KEY : IS_REMARK;
    if (role & IS_KEY)
        return table_holds_words(table, column) || text_in_list(name, labels) ? IS_KEY : IS_SETTING;
    if (role || table_units(table, column, NULL).unit.dimension == DIM_TIME)
        return role;
    return MAY_BE_SETTING;
}

/* Tags and regions describe a run, and are no part of a name. */
static unsigned our_role(const Table *schema, Text name, unsigned role)
{
    if (!role && !schema_column(schema, name))
        return MAY_BE_SETTING;
    if (role & IS_TAG && role & IS_KEY)
        return IS_TAG | IS_SETTING;
    return role & KEEPS_APART && text_is_nocase(name, "region") ? IS_RUN : role;
}

static bool adjust_roles(TableIn *table, const Table *schema, unsigned *roles, void *context)
{
    const Settings *settings = context;
    int time = find_time(table, schema, settings);
    if (time == NO_COLUMN)
        return false;
    bool adds_up = !schema || roles[time] & ADDS_UP;
    for (int column = 0; (size_t)column < table->columns; column++) {
        Text name = table_name(table, (size_t)column);
        unsigned role = roles[column] & ~(unsigned)IS_TIME;
        if (column == time)
            continue;
        role = schema ? our_role(schema, name, role) : foreign_role(table, column, role);
        adds_up &= !(role & KEEPS_APART);
        bool is_count = settings->ranks_column
                            ? text_is_nocase(name, settings->ranks_column) ||
                                  text_is(count_name(name), settings->ranks_column)
                            : names_count(name, NULL);
        if (is_count && (settings->ranks_column || text_is_nocase(name, "ranks") ||
                         !table_holds_words(table, column)))
            role = (role & IS_TAG) | IS_SETTING | IS_COUNT;
        roles[column] = role & ~(unsigned)KEEPS_APART;
    }
    roles[time] = (roles[time] & IN_REMAINDER) | IS_TIME | (adds_up ? ADDS_UP : 0);
    return true;
}

static bool is_header(Text start, void *context)
{
    const Settings *settings = context;
    if (table_has(start, settings->ranks_column ? settings->ranks_column : "ranks"))
        return true;
    return settings->time_column
               ? table_has(start, settings->time_column)
               : table_has(start, "total_ns") || table_has_stem(start, TIME_NAMES, "s") ||
                     (table_has_such(start, names_count, NULL) &&
                      table_has_such(start, may_name_time, NULL));
}

Purpose scaling_purpose(Settings *settings)
{
    return (Purpose){adjust_roles,
                     is_header,
                     settings,
                     "This program reads tables with a column of times, which --time can name",
                     .time_alone = true,
                     .expects_repeats = true};
}
