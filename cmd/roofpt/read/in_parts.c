#include "in_parts.h"

#include "common/read/input_cursor.h"
#include "common/read/recognise.h"
#include "perf_run.h"
#include "rocprof_runs.h"
#include "sde_run.h"

/* The reader will see a line without its colours. */
static bool passes_plainly(Text before, Text line, const void *passes)
{
    return (*(const LineTest *)passes)(line) && !text_find_byte(line, ESCAPE);
}

const char *first_line_that(Text text, LineTest passes)
{
    return find_line(text, passes_plainly, &passes);
}

static void *fork_readers(void *whole)
{
    return readers_fork(whole);
}

static bool merge_readers(void *whole_state, void *part_state)
{
    Readers *whole = whole_state, *part = part_state;
    /* SDE's processes are numbered as they come. */
    if (part->sde && whole->study.settings.by == BY_PROCESS)
        return false;
    uint32_t first_run = whole->study.runs;
    study_merge(&whole->study, &part->study, first_run);
    sde_merge(whole, part);
    for (size_t i = 0; i < part->rocprof.count; i++) {
        rocprof_adopt(part->rocprof.items[i], &whole->study, first_run);
        *vec_push(&whole->rocprof) = part->rocprof.items[i];
    }
    part->rocprof.count = 0;
    return true;
}

static void free_readers(void *state)
{
    Readers *readers = state;
    perf_free(readers->perf);
    sde_free(readers->sde);
    for (size_t i = 0; i < readers->rocprof.count; i++)
        rocprof_table_free(readers->rocprof.items[i]);
    vec_free(&readers->rocprof);
    readers_free(readers);
}

const Parting readers_parting = {fork_readers, merge_readers, free_readers};

typedef struct {
    Readers *readers;
    const Reports *reports;
    ReadTable read_table;
    const void *columns;
    uint32_t assumed_machine;
} Share;

static void *fork_share(void *whole)
{
    Share *part = erealloc(NULL, 1, sizeof *part);
    *part = *(const Share *)whole;
    part->readers = readers_fork(part->readers);
    part->assumed_machine = part->readers->likwid_machine;
    return part;
}

static bool merge_share(void *whole_state, void *part_state)
{
    const Share *part = part_state;
    Readers *whole = ((Share *)whole_state)->readers;
    if (whole->likwid_machine != part->assumed_machine || !merge_readers(whole, part->readers))
        return false;
    whole->likwid = part->readers->likwid;
    whole->likwid_machine = part->readers->likwid_machine;
    whole->had_false_start |= part->readers->had_false_start;
    return true;
}

static void free_share(void *part)
{
    free_readers(((Share *)part)->readers);
    free(part);
}

static const Parting by_shares = {fork_share, merge_share, free_share};

static void read_some_reports(Input *in, void *state)
{
    const Share *share = state;
    Recogniser recogniser = recogniser_for(in->reading);
    const PrefixForm *prefix;
    bool had_bad_json = in->has_bad_json;
    while (recognise_next(&recogniser, in, &prefix) == share->reports->dialect) {
        uint64_t line_number = in->line_number;
        share->reports->read(in, share->readers);
        if (in->line_number == line_number)
            break;
    }
    /* That is said once for a stream. */
    if (in->has_bad_json != had_bad_json)
        input_leaves_to_whole(in);
}

static const char *report_start(Text text, const void *share)
{
    return first_line_that(text, ((const Share *)share)->reports->starts);
}

void read_reports(Input *in, Readers *readers, const Reports *reports)
{
    reports->read(in, readers);
    read_in_parts(in, read_some_reports, report_start, &by_shares, &(Share){readers, reports});
}

static void read_some_rows(TableIn *table, void *state)
{
    const Share *share = state;
    share->read_table(table, &share->readers->study, share->columns);
}

void read_rows_in_parts(TableIn *table, Readers *readers, ReadTable read, const void *columns)
{
    table_in_parts(table, read_some_rows, NULL, &by_shares, &(Share){readers, NULL, read, columns});
}
