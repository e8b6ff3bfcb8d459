/* coreact: how many cores were active, and which to bind. */
#include <math.h>

#include "cmd/coreact/read/readers.h"
#include "cmd/coreact/write/report.h"
#include "cmd/coreact/write/tables.h"
#include "common/cli/options.h"
#include "stamp.h"

static const Dialect *const dialects[] = {
    &mpstat_dialect,
    &sar_dialect,
    &sysstat_json_dialect,
    &sadf_d_dialect,
    &sadf_p_dialect,
    &perfspect_raw_dialect,
    &perfspect_json_dialect,
    &perfspect_txt_dialect,
    &turbostat_dialect,
    &procstat_dialect,
    &samples_dialect,
    &lscpu_dialect,
    &perfspect_html_dialect,
    &perfspect_xlsx_dialect,
    &sa_file_dialect,
    &turbostat_summary_dialect,
    NULL,
};

static const Dialect *const only_lscpu[] = {&lscpu_dialect, NULL};

typedef struct {
    Settings settings;
    const char *topology_path;
    bool bind;
} Request;

static const char *option_threshold(const char *argument, void *target)
{
    double pct;
    if (option_number(argument, &pct) || pct >= 100)
        return "a percentage from 0 to below 100";
    *(int32_t *)target = (int32_t)lround(pct * ONE_PCT);
    return NULL;
}

static const char *option_time(const char *argument, void *target)
{
    double seconds;
    if (option_number(argument, &seconds) || seconds * 1000 >= TIME_MAX_MS)
        return "a number of seconds";
    *(int64_t *)target = llround(seconds * 1000);
    return NULL;
}

static const char *option_length(const char *argument, void *target)
{
    return option_time(argument, target) || !*(int64_t *)target ? "a number of seconds above 0"
                                                                : NULL;
}

static const char *option_cpulist(const char *argument, void *target)
{
    return cpuset_parse(target, text_of(argument)) ? NULL : "a list of CPUs such as 0-3,32-35";
}

static Invocation parse_options(int argc, char **argv, Request *request)
{
    Settings *settings = &request->settings;
    const Option options[] = {
        {"bind", 0, NULL, "print only the CPUs to bind, for taskset -c", option_switch,
         &request->bind},
        {"smt", 0, NULL, "bind the siblings of a core before taking another", option_switch,
         &settings->smt},
        {"threshold", 0, "PCT", "a CPU is busy above this (default 10)", option_threshold,
         &settings->threshold},
        {"busy", 0, "work|nonidle", "nonidle also counts iowait and steal as busy", option_choice,
         &settings->busy},
        {"cpus", 0, "CPULIST", "look only at these CPUs, such as a job's own", option_cpulist,
         &settings->chosen},
        {"skip", 0, "SECONDS", "leave out the start of each capture", option_time,
         &settings->skip_ms},
        {"duration", 0, "SECONDS", "use only so much of each capture", option_length,
         &settings->duration_ms},
        {"interval", 0, "SECONDS", "the length of a sample, if the capture has no times",
         option_length, &settings->interval_ms},
        {"topology", 0, "FILE", "the output of lscpu -p or -e", option_string,
         &request->topology_path},
        {"priority", 0, "CPULIST", "check that the work fits these CPUs' cores", option_cpulist,
         &settings->priority},
        {"budget", 0, "CORES", "check that it fits so many cores a socket", option_count,
         &settings->budget_cores},
        {0},
    };
    const Program program = {
        .name = "coreact",
        .summary = "how many cores were active, and which to bind",
        .examples = "mpstat -T -P ALL 1 60 | coreact\n"
                    "taskset -c \"$(coreact --bind --skip 10 node01_telem.raw)\" ./server\n"
                    "coreact -s findings --cpus 0-31 node*.txt\n"
                    "coreact --budget 8 node01_telem.raw\n",
        .options = options,
        .tables = coreact_tables,
        .dialects = dialects,
    };
    return program_start(&program, argc, argv);
}

/* A check implies its table. */
static const Table *choose_table(const Invocation *invocation, const Request *request)
{
    bool has_check = request->settings.priority.count || request->settings.budget_cores;
    const Table *table = invocation->table;
    if (request->bind &&
        (has_check || table != &coreact_summary || style_needs_table(&invocation->style)))
        say_usage("--bind prints only the list, so it excludes -s, -f, --priority and --budget");
    if (has_check && table != &coreact_summary && table != &coreact_fit)
        say_usage("--priority and --budget write the fit table, not %s", table->name);
    if (!has_check && table == &coreact_fit)
        say_usage("the fit table needs --priority or --budget");
    return has_check ? &coreact_fit : table;
}

static Reading reading_for(Capture *capture, const Dialect *const *offered, const Dialect *forced)
{
    return (Reading){
        .dialects = offered,
        .forced = forced,
        .context = capture,
        .begin = capture_begin,
        .end = capture_end,
        .idle = capture_idle,
        .parting = &capture_parting,
        .streams_stand_alone = true,
    };
}

static void read_all(Capture *capture, const Request *request, const Invocation *invocation,
                     Reading *topology, Reading *reading)
{
    *topology = reading_for(capture, only_lscpu, NULL);
    if (request->topology_path) {
        read_path(topology, request->topology_path, true);
        capture->given_topology = capture->lone_topology;
    }
    *reading = reading_for(capture, dialects, invocation->dialect);
    read_operands(reading, invocation->operands);
    capture_finish(capture);
}

static Recorder recorder_for(const Table *table, Settings *settings, TableOut *out)
{
    settings->wants_rows = table == &coreact_samples;
    settings->wants_samples_at_once = table == &coreact_time;
    settings->wants_breakdown =
        table == &coreact_cpus || table == &findings_table || settings->wants_rows;
    return (Recorder){.settings = settings,
                      .on_sample = table == &coreact_time ? write_time
                                   : settings->wants_rows ? write_samples
                                                          : NULL,
                      .context = out};
}

int main(int argc, char **argv)
{
    Request request = {.settings.threshold = 10 * ONE_PCT};
    Invocation invocation = parse_options(argc, argv, &request);
    const Table *table = choose_table(&invocation, &request);
    const TableStyle *style = &invocation.style;
    bool is_advice =
        table == &coreact_summary && style->format == FORMAT_TEXT && !style_needs_table(style);
    bool has_findings = table == &findings_table;
    Findings findings = has_findings ? findings_open(style) : (Findings){0};
    TableOut *out = request.bind || is_advice || has_findings ? NULL : table_out_open(table, style);

    Capture capture = {recorder_for(table, &request.settings, out)};
    Reading topology, reading;
    read_all(&capture, &request, &invocation, &topology, &reading);
    report_doubts(&capture, request.bind || has_findings || table == &coreact_fit);
    if (request.bind) {
        report_binding(&capture);
    } else if (is_advice) {
        report_advice(&capture);
    } else if (has_findings) {
        report_findings(&capture, &findings);
        findings_close(&findings);
    } else {
        report_table(&capture, table, out);
        table_out_close(out);
    }
    capture_free(&capture);
    reading_free(&reading);
    reading_free(&topology);
    return program_finish();
}
