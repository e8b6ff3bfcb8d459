/* What stands out on a host. coreact(1) states each rule. */
#include "findings.h"

#include <math.h>

#include "cmd/coreact/verdict.h"

typedef struct {
    Findings *findings;
    const Survey *survey;
    Verdict verdict;
    Text host;
    double demand; /* in CPUs */
} Review;

static const char *noun_for_cores(const Survey *survey)
{
    return survey->knows_cores ? "cores" : "CPUs";
}

/* Idle siblings are no waste, so this counts cores. What more of them would save is unknown. */
static void find_idle(Review *review)
{
    const Survey *survey = review->survey;
    size_t cores = survey->all.cores, need = review->verdict.need_cpus;
    if (review->verdict.pattern == PATTERN_IDLE)
        findings_add(review->findings, review->host, "idle", NAN,
                     "Check that the job ran here, and while it was recorded.",
                     "There was no work to speak of: %.2f of %zu %s were busy.", review->demand,
                     cores, noun_for_cores(survey));
    else if (need && need * 3 <= cores * 2)
        findings_add(review->findings, review->host, "idle", NAN,
                     "Run more ranks or threads, or ask for fewer cores. If the others are not "
                     "this job's, name its own with --cpus.",
                     "The work needs %zu CPU%s and used %.2f on average, of %zu %s.", need,
                     need == 1 ? "" : "s", review->demand, cores, noun_for_cores(survey));
}

static void find_migration(Review *review)
{
    const Verdict *verdict = &review->verdict;
    size_t touched = review->survey->all.touched_cpus;
    if (verdict->pattern != PATTERN_MIGRATING || touched * 2 < verdict->need_cpus * 3)
        return;
    char *advice = easprintf("Bind it, so that it keeps its caches and its memory stays near: "
                             "taskset -c %s, or OMP_PROC_BIND=close.",
                             verdict->bind_list);
    findings_add(review->findings, review->host, "migration", NAN, advice,
                 "Work for %zu CPU%s moved among %zu.", verdict->need_cpus,
                 verdict->need_cpus == 1 ? "" : "s", touched);
    free(advice);
}

static void find_bursts(Review *review)
{
    const Verdict *verdict = &review->verdict;
    double peak = (double)verdict->demand.p95 / WHOLE_CPU;
    if (verdict->pattern == PATTERN_BURSTY && verdict->need_cpus)
        findings_add(review->findings, review->host, "bursts", NAN,
                     "Look for serial phases, or waits for input, with -s time.",
                     "Demand reached %.1f CPUs, but was at most %.1f for half the time.", peak,
                     (double)verdict->demand.p50 / WHOLE_CPU);
}

static void find_imbalance(Review *review)
{
    const Group *all = &review->survey->all;
    const Cpu *busiest = all->cpus[0];
    double sum = 0;
    for (size_t i = 0; i < all->count; i++) {
        if (is_active(all->cpus[i], review->survey->settings))
            sum += cpu_mean(all->cpus[i], FIELD_BUSY);
        if (cpu_mean(all->cpus[i], FIELD_BUSY) > cpu_mean(busiest, FIELD_BUSY))
            busiest = all->cpus[i];
    }
    double mean = sum / (double)all->active_cpus;
    if (review->verdict.pattern == PATTERN_PINNED && all->busiest >= 90 * ONE_PCT &&
        mean * 3 <= all->busiest * 2)
        findings_add(review->findings, review->host, "imbalance", 100 * (1 - mean / all->busiest),
                     "The others may be waiting for that thread: move work off it.",
                     "CPU %d was %.0f%% busy, and the %zu active CPUs %.0f%% on average.",
                     busiest->id, all->busiest / ONE_PCT, all->active_cpus, mean / ONE_PCT);
}

static void find_siblings(Review *review)
{
    const Survey *survey = review->survey;
    size_t shared = 0, free_cores = survey->all.cores - survey->all.active_cores;
    double crowded = 0;
    for (size_t i = 0; i < survey->cores.count; i++) {
        const Group *core = &survey->cores.items[i];
        if (core->busy - core->busiest >= 50 * ONE_PCT && shared < free_cores) {
            shared++;
            crowded += core->busy - core->busiest;
        }
    }
    if (review->verdict.pattern == PATTERN_PINNED && crowded >= survey->all.busy / 10)
        findings_add(review->findings, review->host, "siblings", 100 * crowded / survey->all.busy,
                     "Give each thread a core: OMP_PLACES=cores, or srun --hint=nomultithread.",
                     "Busy CPUs shared %zu core%s, while %zu had no work.", shared,
                     shared == 1 ? "" : "s", free_cores);
}

static void find_waits(Review *review)
{
    const Group *all = &review->survey->all;
    if (review->verdict.steal_pct > 0)
        findings_add(
            review->findings, review->host, "steal", review->verdict.steal_pct,
            "Use dedicated CPUs, or a quieter hypervisor; the work may need more than it shows.",
            "The hypervisor withheld %.2f CPUs, beside the %.2f that ran.", all->steal / WHOLE_CPU,
            review->demand);
    double iowait_pct = 100 * all->iowait / (all->busy + all->iowait);
    if (all->iowait >= 0.5 * WHOLE_CPU && iowait_pct >= 10)
        findings_add(review->findings, review->host, "iowait", iowait_pct,
                     "Find the files with strace -f -T -y and iohist -s findings.",
                     "%.2f CPUs were idle with I/O pending, beside the %.2f that ran.",
                     all->iowait / WHOLE_CPU, review->demand);
}

static void find_system_time(Review *review)
{
    const Group *all = &review->survey->all;
    double system = 0;
    for (size_t i = 0; i < all->count; i++)
        system += fmax(0, cpu_mean(all->cpus[i], FIELD_SYSTEM));
    if (system >= 0.5 * WHOLE_CPU && system >= 0.3 * all->busy && review->verdict.need_cpus)
        findings_add(review->findings, review->host, "system", 100 * system / all->busy,
                     "See which calls with strace -f -c or perf top: often small I/O, page faults, "
                     "or more threads than CPUs.",
                     "The kernel took %.2f of the %.2f busy CPUs.", system / WHOLE_CPU,
                     review->demand);
}

void find_in_survey(Findings *findings, const Survey *survey)
{
    if (survey->host->samples == 0)
        return;
    Review review = {findings, survey, verdict_of(survey), survey->host->name,
                     survey->all.busy / WHOLE_CPU};
    find_idle(&review);
    find_migration(&review);
    find_bursts(&review);
    find_imbalance(&review);
    find_siblings(&review);
    find_waits(&review);
    find_system_time(&review);
    verdict_free(&review.verdict);
}
