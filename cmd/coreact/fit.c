#include "fit.h"

#include <inttypes.h>
#include <math.h>

#include "common/base/message.h"

static uint64_t busy_cores_p95(const Host *host, int32_t socket)
{
    uint32_t index = intmap_find(&host->socket_ids, (uint32_t)socket);
    return distribution_percentile_among(&host->sockets.items[index].busy_cores, 95,
                                         host->demand.total_weight);
}

/* Counts in the core if the list has any of its CPUs, and returns how many of them it has. */
static size_t add_core(SocketFit *fit, const Group *core, const CpuSet *priority, double *outside)
{
    size_t listed = 0;
    for (size_t i = 0; i < core->count; i++)
        if (cpuset_has(priority, core->cpus[i]->id))
            listed++;
        else
            *outside += cpu_mean(core->cpus[i], FIELD_BUSY);
    fit->budget += listed > 0;
    return listed;
}

/* Without topology the busy CPUs of the whole host are counted, which can only be too many. */
static void judge(const Survey *survey, SocketFit *fit, bool lacks_cpus)
{
    const char *host = survey->host->name.p;
    bool knows_topology = survey->knows_cores && survey->socket_count;
    fit->fits = fit->busy_p95 <= fit->budget ? FITS : FITS_NOT;
    if (fit->fits == FITS)
        return;
    if (lacks_cpus && !survey->settings->budget_cores && !survey->settings->chosen.count) {
        fit->fits = FITS_UNKNOWN;
        say_error("%s: whether it fits depends on CPUs that the capture lacks; "
                  "record them all, or leave them out of --priority",
                  host);
    } else if (knows_topology) {
        say_check_failed("%s does not fit: socket %d has %" PRIu64
                         " busy cores at p95 and a budget of %" PRIu64,
                         host, fit->socket, fit->busy_p95, fit->budget);
    } else if (!survey->settings->budget_cores) {
        say_check_failed("%s does not fit: it has %" PRIu64 " busy CPUs at p95 and %" PRIu64
                         " in the priority list",
                         host, fit->busy_p95, fit->budget);
    } else {
        fit->fits = FITS_UNKNOWN;
        say_error("%s: --budget needs its cores and sockets; " HOW_TO_GET_TOPOLOGY, host);
    }
}

/* Moves *next past the cores of one socket. */
static SocketFit fit_socket(const Survey *survey, size_t *next, size_t *listed_cpus)
{
    const Settings *settings = survey->settings;
    const Group *cores = survey->cores.items;
    SocketFit fit = {.socket = cores[*next].location.socket};
    double busy = 0, outside = 0;
    for (; *next < survey->cores.count && cores[*next].location.socket == fit.socket; ++*next) {
        busy += cores[*next].busy;
        *listed_cpus += add_core(&fit, &cores[*next], &settings->priority, &outside);
    }
    if (settings->budget_cores)
        fit.budget = settings->budget_cores;
    fit.outside_pct = settings->priority.count ? 100 * outside / busy : NAN;
    fit.busy_p95 = busy_cores_p95(survey->host, fit.socket);
    return fit;
}

SocketFits fit_sockets(const Survey *survey)
{
    SocketFits fits = {0};
    const char *host = survey->host->name.p;
    if (survey->host->samples == 0)
        return fits;
    if (survey->topology_came_late) {
        say_error("%s: its topology came after its samples; give it with --topology", host);
        return fits;
    }
    size_t listed_cpus = 0;
    for (size_t next = 0; next < survey->cores.count;) {
        SocketFit fit = fit_socket(survey, &next, &listed_cpus);
        *vec_push(&fits) = fit;
    }
    for (size_t i = 0; i < fits.count; i++)
        judge(survey, &fits.items[i], listed_cpus < survey->settings->priority.count);
    if (listed_cpus < survey->settings->priority.count)
        say_note("%s: %zu of the priority CPUs are not in the capture, and do not count", host,
                 survey->settings->priority.count - listed_cpus);
    return fits;
}
