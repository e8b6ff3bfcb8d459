/* profdiff: two tables compared by key; a gate for CI. */
#include "common/cli/options.h"
#include "write.h"

static const char examples[] =
    "profdiff <(tp2json old.out) <(tp2json new.out)\n"
    "profdiff <(tp2json old-*.out) <(tp2json new-*.out) -c 'excl_avg=:+10%'\n"
    "profdiff new.tsv --check 'gflop_per_s=9.773:-10%:+30%'\n";

static void check_usage(const Rules *rules, const Invocation *invocation)
{
    char *const *operands = invocation->operands;
    if (invocation->operand_count > 2)
        say_usage("give two tables, the old and the new; or one, and constants to --check");
    if (invocation->operand_count == 2) {
        if (!strcmp(operands[0], "-") && !strcmp(operands[1], "-"))
            say_usage("only one of the tables can be standard input");
        return;
    }
    bool needs_old = !rules->checks.count || rules->columns || rules->missing_fails;
    for (size_t i = 0; i < rules->checks.count; i++)
        needs_old |= rules->checks.items[i].reference.type == CELL_EMPTY;
    if (needs_old)
        say_usage("give the old table too; one alone can only be held to constants, as in "
                  "--check 'time_s=9.8:-5%%:+5%%'");
}

/* Each side is a reading of its own, so that a file may be compared with itself. */
static void read_side(Runs *runs, const char *path, const Dialect *forced)
{
    Reading reading = reading_of_runs(runs, forced);
    read_path(&reading, path, true);
    reading_free(&reading);
}

static void read_sides(Runs *runs, const Invocation *invocation)
{
    int count = invocation->operand_count;
    if (count == 2)
        read_side(runs, invocation->operands[0], invocation->dialect);
    size_t old_streams = runs->streams.count;
    read_side(runs, count ? invocation->operands[count - 1] : "-", invocation->dialect);
    runs_split(runs);
    for (size_t i = 0; i < runs->list.count; i++)
        runs->list.items[i].x = runs->list.items[i].stream < old_streams ? OLD : NEW;
}

/* The one cell that a side's runs have in a column; empty if they have several. */
static Text only_cell(const Runs *runs, uint32_t side, Text column)
{
    Text only = {0};
    for (const Run *run = runs->list.items; run < vec_end(&runs->list); run++) {
        Text cell = run->x == side ? fact_cell(run->facts, column) : only;
        if (only.p && !text_equal(cell, only))
            return (Text){0};
        only = cell;
    }
    return only;
}

/* Where one side mixes settings and the other has one of them, the runs with that are compared. */
static void leave_out_strays(Runs *runs)
{
    Map settings = settings_that_vary(runs, false);
    for (uint32_t id = 0; id < map_count(&settings); id++) {
        Text name = map_key(&settings, id), old = only_cell(runs, OLD, name);
        Text wanted = old.n ? old : only_cell(runs, NEW, name);
        for (Run *run = runs->list.items; wanted.n && run < vec_end(&runs->list); run++) {
            Text cell = fact_cell(run->facts, name);
            if (run->x == LEFT_OUT || cell.n == 0 || text_equal(cell, wanted))
                continue;
            say_note_at(run->place,
                        "this run is no repeat, and is left out: its %s is %.*s, not %.*s", name.p,
                        TEXT_ARG(cell), TEXT_ARG(wanted));
            run->x = LEFT_OUT;
        }
    }
    map_free(&settings);
}

static Change change_of(const void *runs, uint32_t key, size_t measure, Samples *samples)
{
    return change_between(runs, key, measure, (Span){OLD, NEW, SIDES}, samples);
}

int main(int argc, char **argv)
{
    Rules rules = {0};
    const Option options[] = {
        CHECK_OPTIONS(rules),
        ROW_OPTIONS(rules),
        {"missing", 0, "ignore|fail", "what to do about rows that are in one table only",
         option_choice, &rules.missing_fails},
        {0},
    };
    const Program program = {
        .name = "profdiff",
        .summary = "two tables compared by key; a gate for CI",
        .operands = "[[old] new]",
        .examples = examples,
        .options = options,
        .tables = profdiff_tables,
        .dialects = run_dialects,
    };
    Invocation invocation = program_start(&program, argc, argv);
    check_usage(&rules, &invocation);

    const Purpose purpose = {0};
    Runs runs = {.rules = &rules, .purpose = &purpose};
    read_sides(&runs, &invocation);
    Gate gate = {&runs, runs_leave_out_unfinished(&runs, OLD), change_of, &runs};
    leave_out_strays(&runs);
    runs_settle_keys(&runs, false);
    runs_order(&runs, NULL);
    gate_judge(&gate);
    if (!runs.layout.schema && key_count(&runs) && !rules_have_checks(&rules) &&
        gate.counts[STATUS_NO_ROW] == runs.layout.measures.count * key_count(&runs))
        say_error("no row has a number in the columns that are compared; see --columns");

    if (invocation.table == &profdiff_changes)
        write_changes(&gate, &invocation.style);
    else
        write_findings(&gate, &invocation.style);
    if (invocation.table == &profdiff_changes || rules_have_checks(&rules))
        gate_close(&gate, &invocation.style);
    free(gate.verdicts);

    runs_free(&runs);
    rules_free(&rules);
    return program_finish();
}
