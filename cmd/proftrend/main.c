/* proftrend: the steps in a history of runs. */
#include "common/cli/options.h"
#include "write.h"

static const char examples[] = "tp2json -o tsv --tag commit=$hash run.out >> history.tsv\n"
                               "proftrend history.tsv\n"
                               "proftrend history.tsv --check 'excl_avg=:+10%'\n"
                               "proftrend -s series history.tsv | profplot > history.svg\n";

/* Two levels of two, and the freedom to tell their noise. */
enum { LENGTH_MIN = 2 + FREEDOM_MIN };

static void analyse_and_write(Runs *runs, const Axis *axis, const Invocation *invocation)
{
    uint32_t length = (uint32_t)axis->labels.count;
    bool has_checks = rules_have_checks(runs->rules);
    size_t unfinished = runs_leave_out_unfinished(runs, has_checks ? length - 1 : LEFT_OUT);
    runs_settle_keys(runs, true);
    runs_order(runs, NULL);
    if (length && length < LENGTH_MIN)
        say_note("a step shows only among %d values of %s or more, and there are %u; see -x",
                 LENGTH_MIN, axis->column ? axis->column : "x", length);

    Histories histories = histories_find(runs, length);
    Gate gate = {runs, unfinished, newest_change, &histories};
    if (has_checks)
        gate_judge(&gate);
    Report report = {&histories, axis, has_checks ? &gate : NULL, &invocation->style};
    if (invocation->table == &proftrend_steps)
        write_steps(&report);
    else
        write_series(&report);
    if (has_checks)
        gate_close(&gate, &invocation->style);
    free(gate.verdicts);
    histories_free(&histories);
}

int main(int argc, char **argv)
{
    Rules rules = {0};
    Axis axis = {0};
    const Option options[] = {
        {"x-column", 'x', "COLUMN", "what orders the runs (default: commit, date or source)",
         option_string, &axis.column},
        CHECK_OPTIONS(rules),
        ROW_OPTIONS(rules),
        {0},
    };
    const Program program = {
        .name = "proftrend",
        .summary = "the steps in a history of runs",
        .examples = examples,
        .options = options,
        .tables = proftrend_tables,
        .dialects = run_dialects,
    };
    Invocation invocation = program_start(&program, argc, argv);

    Purpose purpose = axis_purpose(&axis);
    Runs runs = {.rules = &rules, .purpose = &purpose};
    Reading reading = reading_of_runs(&runs, invocation.dialect);
    read_operands(&reading, invocation.operands);
    runs_split(&runs);
    axis_place_runs(&axis, &runs);
    analyse_and_write(&runs, &axis, &invocation);

    runs_free(&runs);
    reading_free(&reading);
    axis_free(&axis);
    rules_free(&rules);
    return program_finish();
}
