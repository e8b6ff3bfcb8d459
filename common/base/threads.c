#include "common/base/threads.h"

#include <limits.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

#include "common/base/held.h"

enum { DEFAULT_MAX = 32, GIVEN_MAX = 1024 };

static unsigned allowed;
static atomic_uint running = 1;

static long least_known(long a, long b)
{
    return b > 0 && b < a ? b : a;
}

/* Reads up to two numbers. What is missing, or is a word such as "max", gives 0. */
static void read_numbers(const char *directory, const char *name, long numbers[2])
{
    char *path = easprintf("%s/%s", directory, name), line[64] = "", *rest;
    FILE *file = fopen(path, "re");
    if (file && !fgets(line, sizeof line, file))
        line[0] = '\0';
    if (file)
        fclose(file);
    numbers[0] = strtol(line, &rest, 10);
    numbers[1] = strtol(rest, NULL, 10);
    free(path);
}

static long quota_cpus(const char *directory, bool is_v1)
{
    long quota[2], period[2];
    read_numbers(directory, is_v1 ? "cpu.cfs_quota_us" : "cpu.max", quota);
    if (is_v1) {
        read_numbers(directory, "cpu.cfs_period_us", period);
        quota[1] = period[0];
    }
    return quota[0] > 0 && quota[1] > 0 ? (quota[0] + quota[1] - 1) / quota[1] : 0;
}

/* Each line is "id:controllers:path". The quota of every group above ours holds too. */
static long cgroup_cpus(void)
{
    long cpus = LONG_MAX;
    char line[PATH_MAX];
    FILE *groups = fopen("/proc/self/cgroup", "re");
    while (groups && fgets(line, sizeof line, groups)) {
        Text path = text_of(line);
        text_eat_end(&path, "\n");
        text_cut(&path, ':');
        Text controllers = text_cut(&path, ':');
        bool is_v1 = text_is(controllers, "cpu") || text_starts(controllers, "cpu,");
        char *directory =
            easprintf("/sys/fs/cgroup%s%.*s/", is_v1 ? "/cpu" : "", (int)path.n, path.p);
        for (char *slash; (is_v1 || !controllers.n) &&
                          (slash = strrchr(directory + strlen("/sys/fs/cgroup"), '/'));) {
            *slash = '\0';
            cpus = least_known(cpus, quota_cpus(directory, is_v1));
        }
        free(directory);
    }
    if (groups)
        fclose(groups);
    return cpus;
}

static long number_in(const char *variable)
{
    const char *value = getenv(variable);
    return value ? strtol(value, NULL, 10) : 0;
}

/* A launcher that does not bind its tasks lets each of them see all of the node's CPUs. */
static long share_of_node(void)
{
    static const char *const task_counts[] = {"OMPI_COMM_WORLD_LOCAL_SIZE", "MPI_LOCALNRANKS",
                                              "PALS_LOCAL_SIZE", "SLURM_STEP_TASKS_PER_NODE"};
    for (size_t i = 0; i < LENGTH(task_counts); i++) {
        long tasks = number_in(task_counts[i]);
        if (tasks <= 0)
            continue;
        long cpus = least_known(sysconf(_SC_NPROCESSORS_ONLN), number_in("SLURM_CPUS_ON_NODE"));
        return cpus > tasks ? cpus / tasks : 1;
    }
    return 0;
}

void threads_set(uint64_t jobs)
{
    allowed = jobs < GIVEN_MAX ? (unsigned)jobs : GIVEN_MAX;
}

unsigned threads_allowed(void)
{
    if (allowed)
        return allowed;
    cpu_set_t set;
    /* That fails only where there are more CPUs than the set holds. */
    long cpus = sched_getaffinity(0, sizeof set, &set) == 0 ? CPU_COUNT(&set) : 0;
    cpus = least_known(least_known(DEFAULT_MAX, cpus), share_of_node());
    return allowed = (unsigned)(cpus > 1 ? least_known(cpus, cgroup_cpus()) : 1);
}

typedef struct {
    void (*run)(void *context);
    void *context;
} Task;

static void *run_task(void *started)
{
    Task *task = started;
    Voice unheard = {.is_held = true};
    voice = &unheard;
    task->run(task->context);
    held_free(&unheard);
    voice = NULL;
    free(task);
    running--;
    return NULL;
}

bool thread_is_spare(void)
{
    return running < threads_allowed();
}

bool thread_start(pthread_t *thread, void (*run)(void *context), void *context)
{
    if (!thread_is_spare())
        return false;
    Task *task = erealloc(NULL, 1, sizeof *task);
    *task = (Task){run, context};
    running++;
    if (pthread_create(thread, NULL, run_task, task) == 0)
        return true;
    running--;
    free(task);
    return false;
}

void thread_wait(pthread_cond_t *condition, pthread_mutex_t *lock)
{
    running--;
    pthread_cond_wait(condition, lock);
    running++;
}

bool threads_are_crowded(void)
{
    return running > allowed;
}
