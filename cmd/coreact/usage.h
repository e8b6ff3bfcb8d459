/* Running totals of one host's samples, in memory that does not grow with their number. */
#ifndef COREACT_USAGE_H
#define COREACT_USAGE_H

#include "distribution.h"
#include "settings.h"
#include "topology.h"

/* Two ticks in a second, which a CPU at rest may spend. */
enum { QUIET_SHARE = 21 * ONE_PCT / 10 };

/* Sums of whole numbers, so exact up to 2^53. */
typedef struct {
    double sum, weight;
} Mean;

/* NaN if nothing was added. */
static inline double mean_of(Mean mean)
{
    return mean.sum / mean.weight;
}

enum { FIRST_MEAN = FIELD_MHZ, LAST_MEAN = FIELD_SOFT };

typedef struct {
    int32_t id;
    int32_t max_busy;
    uint32_t core_index;
    uint64_t samples, busy_samples;
    Mean means[LAST_MEAN - FIRST_MEAN + 1];
    Location captured, location;
} Cpu;

static inline double cpu_mean(const Cpu *cpu, Field field)
{
    return mean_of(cpu->means[field - FIRST_MEAN]);
}

/* A CPU whose core is unknown is counted as a core of its own. */
typedef struct {
    uint32_t socket_index;
    uint64_t last_busy_round;
} CoreCount;

typedef struct {
    int32_t id;
    uint32_t busy_now;
    Distribution busy_cores; /* lacks the samples in which there were none */
} SocketCount;

/* All zeros is a host with no samples. */
typedef struct {
    Text name;
    char *model;              /* or NULL */
    const Topology *topology; /* or NULL */
    size_t stated_cpus;       /* by a banner, or 0 */

    uint64_t samples;
    double duration_s;
    Distribution busy_cpus, demand, work;
    Mean mean_work;

    IntMap cpu_ids, socket_ids;
    Map core_ids;
    VEC(Cpu) cpus;
    VEC(CoreCount) cores;
    VEC(SocketCount) sockets;
    VEC(uint32_t) busy_sockets;
    uint64_t round; /* of rows */
    bool has_unknown_cores, has_mean_since_boot;
} Host;

typedef struct {
    uint64_t busy_cpus, busy_cores;
    uint64_t demand; /* the sum of the busy shares */
    uint64_t work;   /* the same, less the noise of CPUs at rest */
} SampleTotals;

void host_set_model(Host *host, Text model);

/* Adds the CPU if it is new. */
Cpu *host_cpu(Host *host, int32_t id, Location captured);

/* Counts a sample's rows, and completes them with their busy share and location. Then its totals.
 */
SampleTotals host_add_rows(Host *host, const Sample *sample, const Settings *settings);
void host_add_totals(Host *host, const Sample *sample, const SampleTotals *totals);

/* Adds the rows that a part has counted. False, with nothing changed, if it has other CPUs. */
bool host_merge_rows(Host *whole, const Host *part);

void host_free(Host *host);

#endif
