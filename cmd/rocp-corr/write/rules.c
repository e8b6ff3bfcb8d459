#include "rules.h"

#include <inttypes.h>

#include "common/write/shorten.h"

/* The least shares of the span, in percent. */
enum {
    IDLE_PCT = 20,
    COPY_KIND_PCT = 5,
    COPIES_PCT = 10,
    SYNC_PCT = 5,
    TINY_PCT = 10,
    COMM_PCT = 10
};
enum { TINY_KERNELS_MIN = 100, NAME_BYTES = 60 };

typedef struct {
    const Evidence *evidence;
    Verdicts verdicts;
    Arena names;
} Judge;

static double percent(uint64_t ns, uint64_t whole_ns)
{
    return 100 * (double)ns / (double)whole_ns;
}

static bool matters(const Judge *judge, uint64_t ns, double least_pct)
{
    return is_at_stake((double)ns, (double)judge->evidence->span_ns, least_pct);
}

static double share_pct(const Judge *judge, uint64_t ns)
{
    return percent(ns, judge->evidence->span_ns);
}

static const char *name_in(Judge *judge, Concern concern)
{
    return shorten_name(judge->evidence->of[concern].name, (Room){NAME_BYTES}, &judge->names).p;
}

/* Takes over the sentence. */
static void find(Judge *judge, const char *topic, uint64_t ns, const char *culprit, char *sentence,
                 const char *advice)
{
    *vec_push(&judge->verdicts) =
        (Verdict){topic, advice, share_pct(judge, ns), text_dup(text_of(culprit)), sentence};
}

static void judge_idle(Judge *judge)
{
    static const struct {
        const char *how, *advice;
    } causes[] = {
        [IDLE_IN_RANGE] = {"while the host was in ",
                           "Shorten that range, or overlap it with the GPU's work, as by loading "
                           "data in other processes; `-s gaps` shows when."},
        [IDLE_AT_LAUNCH] = {"after the host had asked for the next op, most often with ",
                            "Look for first launches that load code, copies that are staged, and "
                            "streams that wait for others; `-s gaps` shows when."},
        [IDLE_UNEXPLAINED] = {"before ops whose calls are not in the trace",
                              "Record the runtime's calls too, to see what the host was doing."},
        [IDLE_BEFORE_CALL] = {"while the host, outside any range, had yet to call ",
                              "Mark the host's code with ranges (record_function, NVTX or roctx), "
                              "and `-s idle` will name the culprit."},
    };
    const Evidence *evidence = judge->evidence;
    if (!matters(judge, evidence->idle_ns, IDLE_PCT))
        return;
    Concern cause = IDLE_IN_RANGE;
    for (Concern other = IDLE_AT_LAUNCH; other <= IDLE_UNEXPLAINED; other++)
        cause = evidence->of[other].all.total > evidence->of[cause].all.total ? other : cause;
    if (cause == IDLE_IN_RANGE && !evidence->of[cause].name.n)
        cause = IDLE_BEFORE_CALL;
    const char *culprit = name_in(judge, cause);
    find(judge, "idle", evidence->idle_ns, culprit,
         easprintf("The GPU%s idle for %.0f %% of the time (%s), %.0f %% of that %s%s.",
                   evidence->gpus > 1 ? "s were" : " was", share_pct(judge, evidence->idle_ns),
                   human_ns((double)evidence->idle_ns).s,
                   percent(evidence->of[cause].top.total, evidence->idle_ns), causes[cause].how,
                   culprit),
         causes[cause].advice);
}

static void judge_copies(Judge *judge)
{
    static const struct {
        Concern concern;
        Use use;
        double least_pct;
        const char *topic, *what, *advice;
    } kinds[] = {
        {PAGEABLE_COPIES, USE_PAGEABLE_COPY, COPY_KIND_PCT, "pageable", "Copies of pageable memory",
         "Pin the host's buffers (pin_memory=True, cudaMallocHost or hipHostMalloc), and copy "
         "asynchronously."},
        {BLOCKING_COPIES, USE_BLOCKING_COPY, COPY_KIND_PCT, "blocking",
         "Copies and fills that block the host",
         "Use the Async calls (non_blocking=True) with pinned memory, on a stream of their own."},
        {OTHER_COPIES, USE_OTHER_COPY, COPIES_PCT, "copies", "Copies and fills",
         "Keep data on the GPU, or copy the next piece on another stream while this one is "
         "computed."},
    };
    for (size_t i = 0; i < LENGTH(kinds); i++) {
        const Clue *clue = &judge->evidence->of[kinds[i].concern];
        uint64_t ns = judge->evidence->use_ns[kinds[i].use];
        if (!matters(judge, ns, kinds[i].least_pct))
            continue;
        const char *culprit = name_in(judge, kinds[i].concern);
        find(
            judge, kinds[i].topic, ns, culprit,
            easprintf("%s took %.0f %% of the time (%s) with no kernel running; there were %" PRIu64
                      ", and most of the time went to %s.",
                      kinds[i].what, share_pct(judge, ns), human_ns((double)ns).s, clue->all.count,
                      culprit),
            kinds[i].advice);
    }
}

static void judge_syncs(Judge *judge)
{
    Sum lost = judge->evidence->of[IDLE_AFTER_SYNC].all;
    if (!matters(judge, lost.total, SYNC_PCT))
        return;
    const char *culprit = name_in(judge, IDLE_AFTER_SYNC);
    find(judge, "sync", lost.total, culprit,
         easprintf("The GPU ran dry %" PRIu64 " time%s while the host waited for it, mostly in %s, "
                   "which cost up to %.0f %% of the time (%s).",
                   lost.count, lost.count > 1 ? "s" : "", culprit, share_pct(judge, lost.total),
                   human_ns((double)lost.total).s),
         "Wait less often, so that the host can run ahead: look for .item(), .cpu() and printing "
         "of tensors, and order streams with events.");
}

static void judge_tiny_kernels(Judge *judge)
{
    const Clue *of = judge->evidence->of;
    uint64_t tiny = of[TINY_KERNELS].all.count, all = tiny + of[OTHER_KERNELS].all.count;
    uint64_t ns = of[IDLE_BRIEFLY].all.total;
    if (tiny < TINY_KERNELS_MIN || 4 * tiny < all || !matters(judge, ns, TINY_PCT))
        return;
    const char *culprit = name_in(judge, TINY_KERNELS);
    find(judge, "tiny-kernels", ns, culprit,
         easprintf("%" PRIu64 " of %" PRIu64 " kernels ran for under %s, above all %s, and brief "
                   "gaps between launches took %.0f %% of the time (%s).",
                   tiny, all, human_ns(TINY_KERNEL_NS).s, culprit, share_pct(judge, ns),
                   human_ns((double)ns).s),
         "Fuse kernels (torch.compile), replay them as a CUDA or HIP graph, or give each more "
         "work.");
}

static void judge_communication(Judge *judge)
{
    uint64_t ns = judge->evidence->use_ns[USE_COMM];
    if (!matters(judge, ns, COMM_PCT))
        return;
    const char *culprit = name_in(judge, COMMUNICATION);
    find(judge, "communication", ns, culprit,
         easprintf("Communication that no computing overlapped took %.0f %% of the time (%s); the "
                   "longest was %s.",
                   share_pct(judge, ns), human_ns((double)ns).s, culprit),
         "Overlap it with computing, or send less; `-s collectives` on all ranks tells waiting "
         "from transfer.");
}

Verdicts rules_apply(const Evidence *evidence)
{
    Judge judge = {evidence};
    judge_idle(&judge);
    judge_copies(&judge);
    judge_syncs(&judge);
    judge_tiny_kernels(&judge);
    judge_communication(&judge);
    arena_free(&judge.names);
    return judge.verdicts;
}
