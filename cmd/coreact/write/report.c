#include "report.h"

#include "advice.h"
#include "cmd/coreact/verdict.h"
#include "common/write/output.h"
#include "findings.h"
#include "tables.h"

enum { HOSTS_PER_PART = 16 };

/* False for a host that has no CPUs. Otherwise the survey is to be freed. */
static bool survey_host(Capture *capture, size_t id, Survey *survey)
{
    Host *host = &capture->machines.all.items[id]->host;
    if (host->cpus.count)
        *survey = survey_of(host, capture->recorder.settings);
    return host->cpus.count;
}

void report_doubts(const Capture *capture, bool judges)
{
    const Settings *settings = capture->recorder.settings;
    bool has_samples = false;
    for (size_t id = 0; id < capture->machines.all.count; id++) {
        const Host *host = &capture->machines.all.items[id]->host;
        has_samples |= host->samples > 0;
        if (host->has_mean_since_boot && host->samples > !judges)
            say_error("%s: a mean since boot %s; record with an interval", host->name.p,
                      judges ? "does not show what the work needs" : "is among its samples");
    }
    if (has_samples)
        return;
    if (settings->chosen.count && capture->recorder.rows)
        say_empty_error("no sample has any of --cpus%s", settings->skip_ms || settings->duration_ms
                                                             ? " within --skip and --duration"
                                                             : "");
    else if (settings->priority.count || settings->budget_cores)
        say_empty_error("there is no sample to check");
}

typedef struct {
    Capture *capture;
    const Table *table;
    TableOut *out;
} Rows;

static void write_hosts(void *state, uint64_t first, uint64_t end)
{
    const Rows *rows = state;
    for (Survey survey; first < end; first++) {
        if (!survey_host(rows->capture, first, &survey))
            continue;
        write_survey(rows->out, rows->table, &survey);
        survey_free(&survey);
    }
}

void report_table(Capture *capture, const Table *table, TableOut *out)
{
    work_in_parts(capture->machines.all.count, HOSTS_PER_PART, write_hosts, NULL,
                  &(Rows){capture, table, out});
}

void report_findings(Capture *capture, Findings *findings)
{
    Survey survey;
    for (size_t id = 0; id < capture->machines.all.count; id++) {
        if (!survey_host(capture, id, &survey))
            continue;
        find_in_survey(findings, &survey);
        survey_free(&survey);
    }
}

void report_advice(Capture *capture)
{
    Survey survey;
    size_t written = 0;
    for (size_t id = 0; id < capture->machines.all.count; id++) {
        if (!survey_host(capture, id, &survey))
            continue;
        if (written++)
            out_newline();
        write_advice(&survey);
        survey_free(&survey);
    }
    if (written == 0)
        say_empty_note("no sample lies within --skip and --duration, or has a CPU that is online");
}

void report_binding(Capture *capture)
{
    Survey survey;
    char *list = NULL;
    bool all_agree = true;
    for (size_t id = 0; id < capture->machines.all.count; id++) {
        if (!survey_host(capture, id, &survey))
            continue;
        Verdict verdict = verdict_of(&survey);
        if (!list)
            list = text_dup(text_of(verdict.bind_list));
        all_agree &= strcmp(list, verdict.bind_list) == 0;
        verdict_free(&verdict);
        survey_free(&survey);
    }
    if (!all_agree)
        say_error("the hosts need different CPUs; list them with -f host,bind_cpulist");
    else if (list && *list)
        out_printf("%s\n", list);
    else
        say_empty_error(
            "there is no work to bind; if it was brief, select it with --skip and --duration");
    free(list);
}
