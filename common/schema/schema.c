#include "common/schema/schema.h"

#include "common/parse/table_units.h"
#include "common/schema/findings.h"

static const Table *const *const programs[] = {
    tp2json_tables,   roofpt_tables,    iohist_tables,
    rocp_corr_tables, coreact_tables,   profdiff_tables,
    profscale_tables, proftrend_tables, (const Table *const[]){&findings_table, NULL},
};

/* The cells of a line that could be names of ours, so that most foreign lines need no more. */
typedef struct {
    Text items[4 * OUR_COLUMNS_MAX];
    size_t count;
} Names;

static bool gather_name(Text name, const void *context)
{
    enum { LONGEST = 32 };
    Names *names = (Names *)context;
    bool may_be_ours =
        is_between(name.n, 1, LONGEST) && is_letter(name.p[0]) && !text_find_byte(name, ' ');
    if (may_be_ours && names->count < LENGTH(names->items))
        names->items[names->count++] = name;
    return may_be_ours;
}

static bool names_have(const Names *names, const char *string)
{
    Text name = text_of(string);
    for (size_t i = 0; i < names->count; i++)
        if (names->items[i].n == name.n && text_equal_nocase(names->items[i], name))
            return true;
    return false;
}

/*
 * 0 if the header cannot be this table's. Else what counts is, in turn: that it may hold another
 * table's columns, that it is complete, a name of ours alone, its telling columns, all its columns.
 */
static uint64_t likeness(const Table *table, const Names *header)
{
    unsigned present = 0, absent = 0;
    uint64_t columns = 0, signs = 0;
    for (const Column *column = table->columns; column < table->columns + table->count; column++) {
        bool is_there = names_have(header, column->name);
        *(is_there ? &present : &absent) |= column->role;
        columns += is_there;
        signs += is_there && column->role & (OURS_ALONE | IS_NEEDED | TELLING);
    }
    if (!(present & OURS_ALONE) && (absent & IS_NEEDED || !(present & TELLING)))
        return 0;
    uint64_t borrows = (table->traits & BORROWS_KEYS) != 0, is_complete = columns == table->count;
    uint64_t is_sure = (present & OURS_ALONE) != 0;
    return borrows << 34 | is_complete << 33 | is_sure << 32 | signs << 16 | columns;
}

static const Table *most_alike(const Names *header)
{
    const Table *best = NULL;
    uint64_t most = 0;
    for (size_t i = 0; i < LENGTH(programs); i++) {
        for (const Table *const *table = programs[i]; *table; table++) {
            uint64_t score = likeness(*table, header);
            if (score > most)
                most = score, best = *table;
        }
    }
    return best;
}

const Table *schema_of(const TableIn *table)
{
    Names names = {0};
    for (size_t column = 0; column < table->columns; column++)
        gather_name(table_name(table, column), &names);
    return most_alike(&names);
}

const Table *schema_of_header(Text start)
{
    Names names;
    names.count = 0;
    return table_has_such(start, gather_name, &names) ? most_alike(&names) : NULL;
}

const char *schema_title(const Table *schema)
{
    return schema ? schema->title : "the table";
}

const Column *schema_column(const Table *schema, Text name)
{
    for (size_t i = 0; schema && i < schema->count; i++)
        if (text_is_nocase(name, schema->columns[i].name))
            return &schema->columns[i];
    return NULL;
}

static const char keys[] = "name,id,case,test,benchmark,kernel,function,phase,label,file,dir,"
                           "rank,pid,tid,device,queue,socket,die,node,core,cpu,sample,step,"
                           "occurrence,lo_bytes";
static const char settings[] = "ranks,nranks,procs,nprocs,np,processes,tasks,ntasks,threads,"
                               "nthreads,nodes,nnodes,cores,gpus,ngpus,devices,n,size,"
                               "problem_size,batch,batch_size,block_size,n_ranks,n_procs,n_threads,"
                               "num_ranks,num_procs,num_threads,num_gpus,mpi_ranks,omp_threads";
static const char runs[] =
    "source,run,repeat,rep,trial,seed,date,datetime,timestamp,job,jobid,"
    "job_id,log,day,run_id,repetition,attempt,pipeline,pipeline_id,build_id,build_number";
static const char versions[] = "commit,sha,revision,branch,version,rev,hash,commit_id,commit_hash,"
                               "git_commit,git_sha,git_hash,release";
static const char remarks[] =
    "host,hostname,status,state,note,notes,remark,remarks,comments,comment,error,"
    "stddev,stdev,stderr,author,user,message,template," UNIT_NAMES "," SUCCESS_NAMES
    "," EXIT_CODE_NAMES;

static bool has_all_columns(const Table *schema, const TableIn *table)
{
    for (size_t i = 0; i < schema->count; i++)
        if (table_column(table, schema->columns[i].name) == NO_COLUMN)
            return false;
    return true;
}

unsigned schema_role(const Table *schema, TableIn *table, int column)
{
    Text name = table_name(table, (size_t)column);
    const Column *stated = schema_column(schema, name);
    if (stated)
        return stated->role;
    if (text_in_list(name, keys))
        return IS_KEY;
    if (text_in_list(name, runs))
        return IS_RUN;
    if (text_in_list(name, versions))
        return IS_RUN | IS_VERSION;
    if (text_starts_nocase(name, "param"))
        return IS_SETTING;
    /* pandas and R write their row numbers under no name. */
    if (name.n == 0 || text_in_list(name, remarks) || text_ends(name, "_unit"))
        return IS_REMARK;
    Text stem = name;
    if (!unit_named(cut_unit_from_name(&stem, DIM_NONE), DIM_NONE).dimension &&
        table_holds_words(table, column))
        return text_is_nocase(name, "result") ? IS_REMARK
               : table_marks(table, column)   ? IS_KEY | MAY_BE_NUMBER
                                              : IS_KEY;
    /* Beside all of our own columns, any other is from --by or --tag. */
    return text_in_list(name, settings) || (schema && has_all_columns(schema, table)) ? IS_SETTING
                                                                                      : 0;
}
