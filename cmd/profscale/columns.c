#include "columns.h"

#include "common/schema/schema.h"

static const char counts[] = "ranks,nranks,procs,nprocs,np,processes,tasks,ntasks,threads,nthreads,"
                             "num_threads,nodes,nnodes,cores,gpus,ngpus,devices";
static const char labels[] = "name,case,test,benchmark,kernel,function,phase,label";

Text count_name(Text column)
{
    text_eat(&column, "parameter_");
    return column;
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
                                       : table_column_stem(table, TIME_NAMES, "s");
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
    if (text_in_list(name, "id,date,datetime,timestamp,day,log"))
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
                            : text_in_list(count_name(name), counts);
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
               : table_has(start, "total_ns") || table_has_stem(start, TIME_NAMES, "s");
}

Purpose scaling_purpose(Settings *settings)
{
    return (Purpose){adjust_roles, is_header, settings, .time_alone = true,
                     .expects_repeats = true};
}
