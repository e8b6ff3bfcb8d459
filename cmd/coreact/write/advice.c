#include "advice.h"

#include <inttypes.h>
#include <stdio.h>

#include "commands.h"
#include "common/write/output.h"
#include "common/write/terminal.h"

enum { LABEL_COLUMNS = 11, BAR_COLUMNS = 20, NODES_SHOWN_MAX = 16 };

/* The arguments of "%zu %s%s", as in "1 CPU" and "2 CPUs". */
#define COUNTED(count, noun) (size_t)(count), (noun), ((count) == 1 ? "" : "s")

static double in_cpus(double shares)
{
    return shares / WHOLE_CPU;
}

/* A label, then a sentence that is wrapped to the terminal. */
PRINTF_LIKE(2, 3) static void item(const char *label, const char *format, ...)
{
    char sentence[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence, sizeof sentence, format, arguments);
    va_end(arguments);

    out_printf("  %-*s", LABEL_COLUMNS - 2, label);
    size_t width = terminal_columns();
    terminal_wrap(text_of(sentence), LABEL_COLUMNS, LABEL_COLUMNS,
                  width > 2 * LABEL_COLUMNS ? width : 80);
}

static void write_heading(const Survey *survey)
{
    const Host *host = survey->host;
    terminal_bold(true);
    terminal_put(host->name, terminal_columns() / 2);
    terminal_bold(false);
    out_printf(": %" PRIu64 " sample%s", host->samples, host->samples == 1 ? "" : "s");
    if (host->duration_s > 0)
        out_printf(" over %.*f s", host->duration_s < 1 ? 2 : 0, host->duration_s);
    out_printf(" of %zu %s%s", COUNTED(survey->all.count, "CPU"));
    if (survey->knows_cores)
        out_printf(", %zu %s%s", COUNTED(survey->all.cores, "core"));
    if (survey->socket_count)
        out_printf(", %zu %s%s", COUNTED(survey->socket_count, "socket"));
    if (survey->node_count)
        out_printf(", %zu %s%s", COUNTED(survey->node_count, "node"));
    out_newline();
    if (survey->model && *survey->model)
        item("Model", "%s", survey->model);
}

typedef struct {
    char s[80];
} Phrase;

/* "4 CPUs on 2 cores" */
static Phrase cpus_on_cores(const Survey *survey, size_t cpus, size_t cores)
{
    Phrase phrase;
    if (survey->knows_cores)
        snprintf(phrase.s, sizeof phrase.s, "%zu %s%s on %zu %s%s", COUNTED(cpus, "CPU"),
                 COUNTED(cores, "core"));
    else
        snprintf(phrase.s, sizeof phrase.s, "%zu %s%s", COUNTED(cpus, "CPU"));
    return phrase;
}

static void write_load(const Survey *survey, const Verdict *verdict)
{
    const Group *all = &survey->all;
    double threshold_pct = (double)survey->settings->threshold / ONE_PCT;
    if (all->active_cpus)
        item("Active", "%s averaged above %g%%: %.300s%s",
             cpus_on_cores(survey, all->active_cpus, all->active_cores).s, threshold_pct,
             verdict->active_list, strlen(verdict->active_list) > 300 ? "..." : "");
    else
        item("Active", "no CPU averaged above %g%%", threshold_pct);
    item("Busy",
         "%zu %s%s at once as a rule, %" PRIu64 " at p95, %" PRIu64 " at most; %zu at some time",
         COUNTED(verdict->busy_cpus.p50, "CPU"), verdict->busy_cpus.p95, verdict->busy_cpus.max,
         all->touched_cpus);
    item("Demand", "%.2f CPUs on average, %.2f at p95, %.2f at most", in_cpus(all->busy),
         in_cpus((double)verdict->demand.p95), in_cpus((double)verdict->demand.max));
    if (in_cpus(all->iowait) >= 0.5 && survey->settings->busy == BUSY_WORK)
        item("I/O wait", "%.2f CPUs were idle with I/O pending, which is not counted as work",
             in_cpus(all->iowait));
    if (verdict->steal_pct > 0)
        item("Steal", STEAL_WARNING, verdict->steal_pct);
}

static void write_nodes(const Survey *survey)
{
    if (survey->nodes.count < 2 || survey->nodes.count > NODES_SHOWN_MAX)
        return;
    for (size_t i = 0; i < survey->nodes.count; i++) {
        const Group *node = &survey->nodes.items[i];
        bool has_node = node->location.node != UNKNOWN;
        int32_t id = has_node ? node->location.node : node->location.socket;
        if (id == UNKNOWN)
            continue;
        out_printf("  %s %-*d", has_node ? "Node" : "Socket", has_node ? 4 : 2, id);
        out_printf("%6.2f of %3zu CPUs, %3zu active  ", in_cpus(node->busy), node->count,
                   node->active_cpus);
        terminal_bar(in_cpus(node->busy) / (double)node->count, BAR_COLUMNS);
        out_newline();
    }
}

static void write_judgement(const Survey *survey, const Verdict *verdict)
{
    static const char *const meanings[] = {
        [PATTERN_IDLE] = "there was no work to speak of",
        [PATTERN_PINNED] = "the work stayed on the active CPUs",
        [PATTERN_MIGRATING] = "the work moved between CPUs, so their number matters, not their ids",
        [PATTERN_BURSTY] = "demand peaked at over twice its usual level",
    };
    item("Pattern", "%s: %s", pattern_name(verdict->pattern), meanings[verdict->pattern]);
    if (verdict->need_cpus)
        item("Needs", "%s%s", cpus_on_cores(survey, verdict->need_cpus, verdict->need_cores).s,
             verdict->need_cpus == survey->all.count
                 ? ", which is all that was recorded, so it might use more"
                 : "");
    else if (verdict->pattern == PATTERN_BURSTY)
        item("Needs", "nothing in 95%% of the samples; find the burst with -s time, "
                      "and select it with --skip and --duration");
    if (!survey->knows_cores)
        item("Topology", "unknown, so some CPUs may share a core; " HOW_TO_GET_TOPOLOGY);
}

void write_advice(const Survey *survey)
{
    write_heading(survey);
    if (survey->host->samples == 0)
        return;
    Verdict verdict = verdict_of(survey);
    write_load(survey, &verdict);
    write_nodes(survey);
    bool is_judged = !survey->host->has_mean_since_boot;
    if (is_judged)
        write_judgement(survey, &verdict);
    if (is_judged && verdict.bind_ids.count) {
        out_printf("\nTo run on %s:\n",
                   cpus_on_cores(survey, verdict.bind_ids.count, verdict.bind_cores).s);
        write_commands(&verdict);
    }
    verdict_free(&verdict);
}
