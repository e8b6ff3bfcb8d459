#include "survey.h"

#include <math.h>

#include "common/base/message.h"
#include "common/base/number.h"

static int by_id(const void *a, const void *b)
{
    return COMPARE((*(const Cpu *const *)a)->id, (*(const Cpu *const *)b)->id);
}

static int by_location(const void *a, const void *b)
{
    int order =
        compare_cores(&(*(const Cpu *const *)a)->location, &(*(const Cpu *const *)b)->location);
    return order ? order : by_id(a, b);
}

bool share_core(const Cpu *a, const Cpu *b)
{
    return a->location.core != UNKNOWN && compare_cores(&a->location, &b->location) == 0;
}

static bool share_node(const Cpu *a, const Cpu *b)
{
    return compare_nodes(&a->location, &b->location) == 0;
}

static void add_cpu(Group *group, const Cpu *cpu)
{
    group->samples = cpu->samples > group->samples ? cpu->samples : group->samples;
    group->max_busy = cpu->max_busy > group->max_busy ? cpu->max_busy : group->max_busy;
    group->busy_samples += cpu->busy_samples;
    group->location = cpu->location;
    group->touched_cpus += cpu->busy_samples > 0;
    group->busy += cpu_mean(cpu, FIELD_BUSY);
    group->iowait += cpu_mean(cpu, FIELD_IOWAIT);
    group->steal += cpu_mean(cpu, FIELD_STEAL);
    group->busiest = fmax(group->busiest, cpu_mean(cpu, FIELD_BUSY));
}

static Group group_of(const Cpu *const *cpus, size_t count, const Settings *settings)
{
    Group group = {.cpus = cpus, .count = count, .busiest = NAN};
    bool core_is_active = false;
    for (size_t i = 0; i < count; i++) {
        add_cpu(&group, cpus[i]);
        if (i == 0 || !share_core(cpus[i - 1], cpus[i])) {
            group.cores++;
            core_is_active = false;
        }
        if (is_active(cpus[i], settings)) {
            group.active_cpus++;
            group.active_cores += !core_is_active;
            core_is_active = true;
        }
    }
    return group;
}

static Groups groups_of(const Survey *survey, bool (*share)(const Cpu *, const Cpu *))
{
    Groups groups = {0};
    const Cpu *const *cpus = survey->all.cpus;
    for (size_t first = 0, end; first < survey->all.count; first = end) {
        end = first + 1;
        while (end < survey->all.count && share(cpus[first], cpus[end]))
            end++;
        *vec_push(&groups) = group_of(cpus + first, end - first, survey->settings);
    }
    return groups;
}

static size_t count_distinct(Ids *ids, size_t known)
{
    bool all_are_known = known == ids->count;
    ids_settle(ids);
    size_t count = all_are_known ? ids->count : 0;
    vec_free(ids);
    return count;
}

static void count_sockets_and_nodes(Survey *survey)
{
    Ids sockets = {0}, nodes = {0};
    size_t known_sockets = 0, known_nodes = 0;
    for (size_t i = 0; i < survey->nodes.count; i++) {
        Location location = survey->nodes.items[i].location;
        *vec_push(&sockets) = location.socket;
        *vec_push(&nodes) = location.node;
        known_sockets += location.socket != UNKNOWN;
        known_nodes += location.node != UNKNOWN;
    }
    survey->socket_count = count_distinct(&sockets, known_sockets);
    survey->node_count = count_distinct(&nodes, known_nodes);
}

static void locate_cpus(Survey *survey, Host *host)
{
    size_t unlisted = 0, placed = 0;
    survey->knows_cores = true;
    for (size_t i = 0; i < host->cpus.count; i++) {
        Cpu *cpu = &host->cpus.items[i];
        Location location = topology_locate(host->topology, cpu->id, cpu->captured);
        survey->topology_came_late |=
            location.core != cpu->location.core || location.socket != cpu->location.socket;
        survey->knows_cores &= location.core != UNKNOWN;
        unlisted += host->topology && compare_cores(&location, &NOWHERE) == 0;
        placed += compare_cores(&location, &cpu->captured) != 0;
        cpu->location = location;
        *vec_push(&survey->by_id) = cpu;
        *vec_push(&survey->by_location) = cpu;
    }
    if (placed && host->topology &&
        (unlisted || (host->stated_cpus && host->topology->locations.count > host->stated_cpus)))
        say_error("%s lists other CPUs than %s has; give that host's own lscpu -p with --topology",
                  host->topology->source, host->name.p);
}

Survey survey_of(Host *host, const Settings *settings)
{
    Survey survey = {.host = host, .settings = settings, .model = host->model};
    if (!survey.model && host->topology)
        survey.model = host->topology->model;
    locate_cpus(&survey, host);
    vec_sort(&survey.by_id, by_id);
    vec_sort(&survey.by_location, by_location);
    survey.all = group_of(survey.by_location.items, survey.by_location.count, settings);
    survey.cores = groups_of(&survey, share_core);
    survey.nodes = groups_of(&survey, share_node);
    count_sockets_and_nodes(&survey);
    return survey;
}

void survey_free(Survey *survey)
{
    vec_free(&survey->by_id);
    vec_free(&survey->by_location);
    vec_free(&survey->cores);
    vec_free(&survey->nodes);
}

Ids group_cpus(const Group *group)
{
    Ids ids = {0};
    for (size_t i = 0; i < group->count; i++)
        *vec_push(&ids) = group->cpus[i]->id;
    ids_settle(&ids);
    return ids;
}
