#include "tables.h"

#include <math.h>

#include "cmd/coreact/fit.h"
#include "cmd/coreact/verdict.h"
#include "common/base/message.h"

static Cell cell_id(int32_t id)
{
    return cell_if(id != UNKNOWN, cell_i64(id));
}

static Cell cell_share(int32_t share)
{
    return cell_if(share != UNKNOWN, cell_fixed(share, PCT_DECIMALS));
}

static Cell cell_mean_pct(double share)
{
    return cell_double(share / ONE_PCT);
}

static Cell cell_cpus(double shares)
{
    return cell_double(shares / WHOLE_CPU);
}

static Cell cell_whole_cpus(double shares)
{
    return cell_double(ceil(round(shares) / WHOLE_CPU));
}

static Cell cell_seconds(int64_t ms)
{
    return cell_if(ms != UNKNOWN, cell_fixed(ms, 3));
}

/* A core's name in Intel's script, to be freed; NULL if a part of it is unknown. */
static char *core_key(Location at)
{
    if (at.socket == UNKNOWN || at.node == UNKNOWN || at.core == UNKNOWN)
        return NULL;
    return easprintf("S%d_N%d_C%d", at.socket, at.node, at.core);
}

static char *cpulist_of(const Group *group)
{
    Ids ids = group_cpus(group);
    char *list = ids_format(&ids);
    vec_free(&ids);
    return list;
}

/* In the order of their ids, for profplot. To be freed. */
static char *means_of(const Survey *survey)
{
    Buffer list = {0};
    for (size_t i = 0; i < survey->by_id.count && survey->all.samples; i++) {
        char number[FORMAT_MAX];
        int64_t tenths = llround(cpu_mean(survey->by_id.items[i], FIELD_BUSY) * 10 / ONE_PCT);
        buffer_add(&list, " ", i > 0);
        buffer_add_text(&list, text_span(number, format_fixed(number, tenths, 1)));
    }
    *vec_push(&list) = '\0';
    return list.items;
}

static void write_summary(TableOut *out, const Survey *survey)
{
    const Group *all = &survey->all;
    Verdict verdict = verdict_of(survey);
    bool sampled = all->samples > 0, has_cores = survey->knows_cores;
    bool judged = sampled && !survey->host->has_mean_since_boot;
    char *ids = cpulist_of(all), *means = means_of(survey);
    Cell cells[] = {
        cell_text(survey->host->name),
        cell_u64(survey->host->samples),
        cell_u64(all->count),
        cell_if(has_cores, cell_u64(all->cores)),
        cell_if(sampled, cell_u64(all->active_cpus)),
        cell_if(sampled && has_cores, cell_u64(all->active_cores)),
        cell_if(sampled, cell_u64(all->touched_cpus)),
        cell_if(sampled, cell_u64(verdict.busy_cpus.p50)),
        cell_if(sampled, cell_u64(verdict.busy_cpus.p95)),
        cell_if(sampled, cell_u64(verdict.busy_cpus.max)),
        cell_cpus(all->busy),
        cell_if(sampled, cell_cpus((double)verdict.demand.p95)),
        cell_if(sampled, cell_cpus((double)verdict.demand.max)),
        cell_cpus(all->iowait),
        cell_cpus(all->steal),
        cell_if(judged, cell_string(pattern_name(verdict.pattern))),
        cell_if(judged, cell_u64(verdict.need_cpus)),
        cell_if(judged && has_cores, cell_u64(verdict.need_cores)),
        cell_string(verdict.active_list),
        cell_if(judged, cell_string(verdict.bind_list)),
        cell_if(judged, cell_string(verdict.node_list)),
        cell_if(survey->socket_count, cell_u64(survey->socket_count)),
        cell_if(survey->node_count, cell_u64(survey->node_count)),
        cell_string(survey->model),
        cell_whole_cpus(all->busy),
        cell_string(ids),
        cell_string(means),
        cell_share(survey->settings->threshold),
    };
    table_write(out, cells);
    free(ids);
    free(means);
    if (verdict.steal_pct > 0)
        say_note("%s: " STEAL_WARNING, survey->host->name.p, verdict.steal_pct);
    verdict_free(&verdict);
}

static void write_cpu(TableOut *out, const Survey *survey, const Cpu *cpu)
{
    char *key = core_key(cpu->location);
    Cell cells[] = {
        cell_text(survey->host->name),
        cell_id(cpu->id),
        cell_id(cpu->location.core),
        cell_id(cpu->location.socket),
        cell_id(cpu->location.node),
        cell_u64(cpu->samples),
        cell_mean_pct(cpu_mean(cpu, FIELD_BUSY)),
        cell_if(cpu->samples, cell_share(cpu->max_busy)),
        cell_if(cpu->samples, cell_u64(is_active(cpu, survey->settings))),
        cell_if(cpu->samples, cell_u64(cpu->busy_samples)),
        cell_mean_pct(cpu_mean(cpu, FIELD_USER)),
        cell_mean_pct(cpu_mean(cpu, FIELD_SYSTEM)),
        cell_mean_pct(cpu_mean(cpu, FIELD_SOFT)),
        cell_mean_pct(cpu_mean(cpu, FIELD_IOWAIT)),
        cell_mean_pct(cpu_mean(cpu, FIELD_STEAL)),
        cell_mean_pct(cpu_mean(cpu, FIELD_IDLE)),
        cell_double(cpu_mean(cpu, FIELD_MHZ)),
        cell_string(key),
        cell_share(survey->settings->threshold),
    };
    table_write(out, cells);
    free(key);
}

static void write_core(TableOut *out, const Survey *survey, const Group *core)
{
    char *key = core_key(core->location), *cpulist = cpulist_of(core);
    Cell cells[] = {
        cell_text(survey->host->name),
        cell_id(core->location.core),
        cell_id(core->location.socket),
        cell_id(core->location.node),
        cell_u64(core->samples),
        cell_mean_pct(core->busy / (double)core->count),
        cell_if(core->samples, cell_share(core->max_busy)),
        cell_if(core->samples, cell_u64(core->active_cores)),
        cell_u64(core->count),
        cell_string(cpulist),
        cell_mean_pct(core->busiest),
        cell_mean_pct(core->busy),
        cell_cpus(core->busy),
        cell_string(key),
        cell_id(core->location.die),
        cell_share(survey->settings->threshold),
    };
    table_write(out, cells);
    free(key);
    free(cpulist);
}

static void write_cores(TableOut *out, const Survey *survey)
{
    for (size_t i = 0; i < survey->cores.count; i++)
        if (survey->cores.items[i].location.core != UNKNOWN)
            write_core(out, survey, &survey->cores.items[i]);
    if (!survey->knows_cores)
        say_note("%s: its cores are unknown; " HOW_TO_GET_TOPOLOGY, survey->host->name.p);
}

static void write_node(TableOut *out, const Survey *survey, const Group *node)
{
    char *cpulist = cpulist_of(node);
    bool sampled = node->samples > 0, has_cores = survey->knows_cores;
    Cell cells[] = {
        cell_text(survey->host->name),
        cell_id(node->location.node),
        cell_id(node->location.socket),
        cell_u64(node->samples),
        cell_mean_pct(node->busy / (double)node->count),
        cell_if(sampled, cell_share(node->max_busy)),
        cell_if(sampled, cell_u64(node->active_cpus > 0)),
        cell_u64(node->count),
        cell_if(has_cores, cell_u64(node->cores)),
        cell_if(sampled, cell_u64(node->active_cpus)),
        cell_if(sampled && has_cores, cell_u64(node->active_cores)),
        cell_cpus(node->busy),
        cell_whole_cpus(node->busy),
        cell_string(cpulist),
    };
    table_write(out, cells);
    free(cpulist);
}

static void write_fit(TableOut *out, const Survey *survey)
{
    SocketFits fits = fit_sockets(survey);
    for (size_t i = 0; i < fits.count; i++) {
        const SocketFit *fit = &fits.items[i];
        Cell cells[] = {
            cell_text(survey->host->name),
            cell_id(fit->socket),
            cell_if(survey->knows_cores || survey->settings->budget_cores, cell_u64(fit->budget)),
            cell_if(survey->knows_cores, cell_u64(fit->busy_p95)),
            cell_if(fit->fits != FITS_UNKNOWN, cell_u64(fit->fits == FITS)),
            cell_double(fit->outside_pct),
        };
        table_write(out, cells);
    }
    vec_free(&fits);
}

void write_survey(TableOut *out, const Table *table, const Survey *survey)
{
    if (table == &coreact_summary)
        write_summary(out, survey);
    else if (table == &coreact_cpus)
        for (size_t i = 0; i < survey->by_id.count; i++)
            write_cpu(out, survey, survey->by_id.items[i]);
    else if (table == &coreact_cores)
        write_cores(out, survey);
    else if (table == &coreact_nodes)
        for (size_t i = 0; i < survey->nodes.count; i++)
            write_node(out, survey, &survey->nodes.items[i]);
    else if (table == &coreact_fit)
        write_fit(out, survey);
}

void write_time(void *out, const Host *host, const Sample *sample, const SampleTotals *totals)
{
    Cell cells[] = {
        cell_text(host->name),
        cell_u64(sample->number),
        cell_seconds(sample->end_ms),
        cell_u64(totals->busy_cpus),
        cell_if(!host->has_unknown_cores, cell_u64(totals->busy_cores)),
        cell_fixed((int64_t)totals->demand, PCT_DECIMALS + 2),
    };
    table_write(out, cells);
}

void write_samples(void *out, const Host *host, const Sample *sample, const SampleTotals *totals)
{
    for (size_t i = 0; i < sample->count; i++) {
        const int32_t *of = sample->rows[i].of;
        Cell cells[] = {
            cell_text(host->name),
            cell_u64(sample->number),
            cell_seconds(sample->end_ms),
            cell_id(of[FIELD_CPU]),
            cell_id(of[FIELD_CORE]),
            cell_id(of[FIELD_SOCKET]),
            cell_id(of[FIELD_NODE]),
            cell_share(of[FIELD_BUSY]),
            cell_share(of[FIELD_USER]),
            cell_share(of[FIELD_SYSTEM]),
            cell_share(of[FIELD_SOFT]),
            cell_share(of[FIELD_IOWAIT]),
            cell_share(of[FIELD_STEAL]),
            cell_share(of[FIELD_IDLE]),
            cell_id(of[FIELD_MHZ]),
            cell_if(sample->is_uneven, cell_seconds(sample->length_ms)),
            cell_id(of[FIELD_DIE]),
        };
        table_write(out, cells);
    }
}
