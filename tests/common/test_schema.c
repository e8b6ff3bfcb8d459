#include <math.h>

#include "common/schema/findings.h"
#include "tests/common/support.h"

static const Table *recognise(Text header)
{
    Feed feed;
    Input in;
    TableIn table;
    feed_open(&in, &feed, header, SIZE_MAX);
    table_open(&table, &in);
    const Table *schema = schema_of(&table);
    table_close(&table);
    input_close(&in);
    return schema;
}

static void assert_recognised(const Table *table, size_t columns, const char *end)
{
    Buffer header = {0};
    for (size_t column = 0; column < columns; column++) {
        buffer_add(&header, "\t", column != 0);
        buffer_add_text(&header, text_of(table->columns[column].name));
    }
    buffer_add_text(&header, text_of(end));
    const Table *found = recognise(buffer_text(&header));
    if (!found || found->columns != table->columns)
        fail_msg("%s is taken for %s", table->title, schema_title(found));
    vec_free(&header);
}

static void each_table_is_told_from_the_others(void **state)
{
    static const Table *const *const programs[] = {
        tp2json_tables, roofpt_tables,   iohist_tables,    rocp_corr_tables,
        coreact_tables, profdiff_tables, profscale_tables, proftrend_tables,
    };
    for (size_t i = 0; i < LENGTH(programs); i++) {
        for (const Table *const *table = programs[i]; *table; table++) {
            assert_in_range((*table)->count, 1, OUR_COLUMNS_MAX);
            assert_recognised(*table, (*table)->count, "\tcommit\tcase\n");
        }
    }
}

/* Columns are only added at the right, so 0.2.0's header is the start of today's. */
static void older_tables_are_recognised(void **state)
{
    static const struct {
        const Table *table;
        size_t columns;
        const char *last;
    } cases[] = {
        {&tp2json_timers, 20, "total_max"},    {&tp2json_memory, 15, "current_bytes"},
        {&tp2json_runs, 11, "total_max"},      {&rocp_corr_ops, 21, "counted_elsewhere"},
        {&rocp_corr_summary, 14, "time_pct"},  {&rocp_corr_devices, 9, "longest_gap_ns"},
        {&iohist_bins, 13, "gb_per_s"},        {&iohist_summary, 20, "busy_gb_per_s"},
        {&iohist_sizes, 11, "unknown"},        {&iohist_events, 12, "count"},
        {&coreact_summary, 25, "demand_ceil"}, {&coreact_cpus, 19, "threshold_pct"},
        {&coreact_cores, 16, "threshold_pct"}, {&coreact_nodes, 14, "cpulist"},
        {&coreact_time, 6, "demand"},          {&coreact_samples, 17, "die"},
        {&coreact_fit, 6, "outside_pct"},      {&roofpt_points, 27, "bandwidth_source"},
        {&roofpt_roofs, 7, "ridge"},           {&roofpt_counters, 7, "amount"},
        {&profscale_scaling, 8, "runs"},       {&profdiff_changes, 6, "status"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        const Table *table = cases[i].table;
        assert_string_equal(table->columns[cases[i].columns - 1].name, cases[i].last);
        assert_recognised(table, cases[i].columns, "\n");
    }
}

static void cut_tables_are_recognised(void **state)
{
    static const struct {
        const char *header;
        const Table *table;
    } cases[] = {
        {"name,excl_avg", &tp2json_timers},
        {"name,excl_max,total_max", &tp2json_timers},
        {"name,arena,max_bytes", &tp2json_memory},
        {"ranks,total_max", &tp2json_runs},
        {"op,name,dur_ns", &rocp_corr_ops},
        {"range,name,total_ns", &rocp_corr_summary},
        {"device,op,name,count,total_ns", &rocp_corr_summary},
        {"device,busy_pct", &rocp_corr_devices},
        {"lo_bytes,count", &iohist_bins},
        {"layer,op,lo_bytes,count,total_bytes,total_ns,gb_per_s", &iohist_bins},
        {"layer,op,file,count", &iohist_summary},
        {"op,p50_bytes", &iohist_summary},
        {"layer,op,file,rank,bytes,count", &iohist_sizes},
        {"layer,bytes", &iohist_events},
        {"layer,op,bytes,dur_ns", &iohist_events},
        {"host,need_cpus", &coreact_summary},
        {"cpu,core,node,mean_pct", &coreact_cpus},
        {"core,node,mean_pct", &coreact_cores},
        {"node,mean_pct", &coreact_nodes},
        {"time_s,demand", &coreact_time},
        {"sample,cpu,busy_pct", &coreact_samples},
        {"sample,cpu,user_pct", &coreact_samples},
        {"name,intensity,gflop_per_s", &roofpt_points},
        {"kind,name,value", &roofpt_roofs},
        {"layer,op,bytes,column,change", &profdiff_changes},
        {"name,ranks,efficiency", &profscale_scaling},
        {"source,topic,share_pct,finding,advice", &findings_table},
        {"name,time_s"},
        {"name,count"},
        {"ranks,time_s"},
        {"name,value"},
        {"host,cpu"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        const Table *found = recognise(text_of(cases[i].header));
        if (found != cases[i].table)
            fail_msg("%s is taken for %s", cases[i].header, schema_title(found));
    }
}

static char *findings_as(Format format)
{
    Capture capture = capture_start(STDOUT_FILENO);
    Findings findings = findings_open(&(TableStyle){.format = format});
    findings_add(&findings, TEXT("a"), "odd", NAN, NULL, "No share.");
    findings_add(&findings, TEXT("a"), "cause", 12.04, NULL, "The cause.");
    findings_add(&findings, TEXT("a"), "wait", 12.01, NULL, "It waits.");
    findings_add(&findings, TEXT("a"), "sync", 64.66, "Sync once.", "%d syncs of %s took too long.",
                 150, "hist.log");
    findings_close(&findings);
    return capture_end(capture);
}

static void findings_come_costliest_first(void **state)
{
    setenv("COLUMNS", "30", 1);
    char *text = findings_as(FORMAT_TEXT), *tsv = findings_as(FORMAT_TSV);
    assert_string_equal(text,
                        " 65%  150 syncs of hist.log\n      took too long.\n      Sync once.\n"
                        "\n 12%  The cause.\n\n 12%  It waits.\n\n   -  No share.\n");
    assert_contains(tsv,
                    "advice\na\tsync\t64.7\t150 syncs of hist.log took too long.\tSync once.\n");
    free(text);
    free(tsv);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_table_is_told_from_the_others),
        cmocka_unit_test(older_tables_are_recognised),
        cmocka_unit_test(cut_tables_are_recognised),
        cmocka_unit_test(findings_come_costliest_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
