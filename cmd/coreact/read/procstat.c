/*
 * Copies of /proc/stat, one after another. A sample is the difference between two.
 *
 *     cpu  9212 0 850 9950 0 0 0 0 0 0
 *     cpu0 9200 0 800 12 0 0 0 0 0 0
 *     cpu1 12 0 50 9938 0 0 0 0 0 0
 *     intr 1159880 0 0 0
 *     btime 1782700000
 *
 * The counts are ticks since boot: user nice system idle iowait irq softirq steal guest guest_nice.
 * They name no host, so only the counts and the time of boot show that another one's copies follow.
 */
#include "readers.h"
#include "ticks.h"

enum { TICKS_PER_S = 100, HOUR_S = 3600 };

typedef struct {
    int32_t cpu;
    Ticks ticks;
} Counter;

/* Its CPUs ascend. */
typedef struct {
    VEC(Counter) counters;
    uint64_t boot_s; /* or 0 */
    uint64_t line;   /* of its last counts */
    bool has_begun, has_all_cpus, is_damaged;
} Snapshot;

typedef struct {
    Feed feed;
    Snapshot before, now;
    Snapshot first; /* of a part, which the merge compares with the one before */
    int32_t last_cpu;
    size_t counts;     /* in the last whole line */
    uint64_t copies;   /* of this host */
    int64_t sample_ms; /* the length of the last one, or 0 */
} ProcStat;

/* The CPU of "cpu7", or UNKNOWN for "cpu". */
static bool take_name(Text *line, int32_t *cpu)
{
    Text rest = text_trim_left(*line);
    if (!text_eat(&rest, "cpu"))
        return false;
    uint64_t number;
    *cpu = !take_u64(&rest, &number) ? UNKNOWN : number <= CPU_MAX ? (int32_t)number : CPU_MAX + 1;
    Text counts = text_trim_left(rest);
    if (counts.n == 0 || counts.n == rest.n || !is_digit(counts.p[0]))
        return false;
    *line = counts;
    return true;
}

/* The same CPU's counter in the copy before, or NULL. `next` is where to look, and starts at 0. */
static const Ticks *earlier(const ProcStat *stat, int32_t cpu, size_t *next)
{
    const Counter *counters = stat->before.counters.items;
    size_t count = stat->before.counters.count;
    while (*next < count && counters[*next].cpu < cpu)
        ++*next;
    return *next < count && counters[*next].cpu == cpu ? &counters[*next].ticks : NULL;
}

static void add_row(ProcStat *stat, int32_t cpu, const Ticks *before, const Ticks *now)
{
    CpuRow row;
    int64_t ticks = ticks_to_row(before, now, &row);
    row.of[FIELD_CPU] = cpu;
    if (ticks == UNKNOWN) {
        if (!stat->feed.track->is_spoilt)
            say_error_at(input_place_of(stat->feed.in, stat->now.line),
                         "the idle time of CPU %d falls, as it can in a container (lxcfs), so the "
                         "sample that ends here is left out; record on the host",
                         cpu);
        track_add_damaged(stat->feed.track, &(Stamp){0});
        return;
    }
    track_add(stat->feed.track, &(Stamp){.is_uneven = true}, &row);

    /* The first CPU's ticks time the sample, unless it has plainly missed some. */
    int64_t length_ms = ticks * (1000 / TICKS_PER_S);
    if (length_ms > 2 * stat->feed.track->stamp.length_ms)
        stat->sample_ms = stat->feed.track->stamp.length_ms = length_ms;
}

static void end_host(ProcStat *stat)
{
    const Snapshot *last = &stat->before;
    if (stat->copies == 1 && last->counters.count && !last->is_damaged) {
        say_note_at(input_place_of(stat->feed.in, last->line),
                    "one copy of /proc/stat is the mean since boot, not a sample of the "
                    "workload; record several: while sleep 1; do cat /proc/stat; done");
        stat->feed.track->host->has_mean_since_boot = true;
        for (size_t i = 0; i < last->counters.count; i++)
            add_row(stat, last->counters.items[i].cpu, &(Ticks){0}, &last->counters.items[i].ticks);
    }
    track_stop(stat->feed.track);
    stat->copies = 0;
    stat->sample_ms = 0;
}

static int64_t uptime_s(const Snapshot *snapshot)
{
    return snapshot->counters.count ? ticks_total(&snapshot->counters.items->ticks) / TICKS_PER_S
                                    : 0;
}

static bool has_same_boot(const Snapshot *before, const Snapshot *now)
{
    return !before->boot_s || !now->boot_s || llabs((int64_t)(now->boot_s - before->boot_s)) <= 1;
}

/* A count may step back by a tick or two. btime moves when the clock is set, but counts do not. */
static bool continues(const ProcStat *stat)
{
    const Snapshot *before = &stat->before, *now = &stat->now;
    int64_t busy = 0, total = 0, cpus = 0;
    size_t next = 0;
    for (size_t i = 0; i < now->counters.count; i++) {
        const Counter *at = &now->counters.items[i];
        const Ticks *was = earlier(stat, at->cpu, &next);
        busy += was ? ticks_busy(&at->ticks) - ticks_busy(was) : 0;
        total += was ? ticks_total(&at->ticks) - ticks_total(was) : 0;
        cpus += was != NULL;
    }
    if (busy < 0 && (total < 0 || busy < -TICKS_PER_S * cpus))
        return false;
    if (has_same_boot(before, now))
        return true;
    int64_t usual_s = stat->sample_ms ? stat->sample_ms / 1000 : 30;
    return total >= 0 && total <= (2 * usual_s + 2) * TICKS_PER_S * cpus;
}

/* It has just come up, and soon after the copy before. */
static bool has_restarted(const ProcStat *stat)
{
    const Snapshot *before = &stat->before, *now = &stat->now;
    int64_t down_s = (int64_t)(now->boot_s - before->boot_s) - uptime_s(before);
    return uptime_s(now) < HOUR_S && uptime_s(now) < uptime_s(before) &&
           (!before->boot_s || !now->boot_s || (down_s > -60 && down_s < HOUR_S));
}

static void add_sample(ProcStat *stat)
{
    const Snapshot *now = &stat->now;
    size_t next = 0;
    for (size_t i = 0; i < now->counters.count; i++) {
        const Counter *at = &now->counters.items[i];
        const Ticks *before = earlier(stat, at->cpu, &next);
        if (before)
            add_row(stat, at->cpu, before, &at->ticks);
    }
}

/* Two copies' counts since boot are those of one host at one time. */
static bool is_new_capture(const ProcStat *stat)
{
    Buffer proof = {0};
    for (const Snapshot *copy = &stat->before; copy; copy = copy == &stat->now ? NULL : &stat->now)
        for (size_t i = 0; i < copy->counters.count; i++)
            buffer_add(&proof, &copy->counters.items[i].ticks, sizeof(Ticks));
    bool is_new = !proof.count || input_is_new_run(stat->feed.in, buffer_text(&proof));
    vec_free(&proof);
    return is_new;
}

static void end_snapshot(ProcStat *stat)
{
    if (!stat->now.has_begun)
        return;
    bool is_whole = stat->copies && !stat->before.is_damaged && !stat->now.is_damaged;
    if (stat->feed.part && !stat->copies) {
        stat->first = stat->now;
        memset(&stat->first.counters, 0, sizeof stat->first.counters);
        vec_append(&stat->first.counters, &stat->now.counters);
    } else if (is_whole && stat->copies == 1 && !stat->feed.part && !is_new_capture(stat)) {
        input_leave_out(stat->feed.in);
    } else if (is_whole && continues(stat) &&
               (!stat->feed.part || has_same_boot(&stat->before, &stat->now))) {
        add_sample(stat);
    } else if (input_leaves_to_whole(stat->feed.in)) {
        input_abandon(stat->feed.in);
    } else if (is_whole && !has_restarted(stat)) {
        end_host(stat);
        stat->feed.track = capture_another_host(stat->feed.capture);
    } else if (stat->copies) {
        track_add_damaged(stat->feed.track, &(Stamp){0});
    }
    stat->copies++;
    if (stat->before.has_begun)
        stat->feed.track->promised_cpus = stat->before.counters.count;
    Snapshot spare = {stat->before.counters};
    spare.counters.count = 0;
    stat->before = stat->now;
    stat->now = spare;
}

static void end_sample(ProcStat *stat)
{
    end_snapshot(stat);
    track_end_sample(stat->feed.track);
}

static void read_counts(ProcStat *stat, Text line, int32_t cpu)
{
    if (cpu <= stat->last_cpu && stat->last_cpu != UNKNOWN)
        end_sample(stat);
    stat->last_cpu = cpu;
    stat->now.has_begun = true;
    stat->now.line = stat->feed.in->line_number;
    Ticks ticks;
    size_t count = ticks_parse(line, &ticks);
    bool may_lack_digits = stat->feed.in->unterminated && count <= COUNTERS;
    if (cpu > CPU_MAX || !count || (stat->counts && count != stat->counts) || may_lack_digits) {
        input_error(stat->feed.in, DAMAGED_ROW);
        stat->now.is_damaged = true;
        return;
    }
    stat->counts = count;
    if (cpu != UNKNOWN)
        *vec_push(&stat->now.counters) = (Counter){cpu, ticks};
}

/* A live sample does not wait for the next copy. False if the line is another dialect's. */
static bool read_other_line(ProcStat *stat, Text line)
{
    Text rest = text_trim(line);
    if (text_eat(&rest, "btime ")) {
        uint64_t boot_s;
        if (stat->now.has_begun && !stat->feed.in->unterminated && parse_u64(rest, &boot_s) &&
            boot_s <= UINT32_MAX)
            stat->now.boot_s = boot_s;
        end_sample(stat);
    } else if (text_starts(rest, "intr ")) {
        stat->now.has_all_cpus = stat->now.has_begun;
    } else {
        return !input_hands_back(stat->feed.in, line);
    }
    return true;
}

static void read_copies(Input *in, void *state)
{
    ProcStat *stat = state;
    feed_from(&stat->feed, in);
    Text line;
    int32_t cpu;
    while (input_line(in, &line))
        if (take_name(&line, &cpu))
            read_counts(stat, line, cpu);
        else if (!read_other_line(stat, line))
            return;
    /* Another host's copy ends on the next line, wherever the edge falls. */
    if (input_at_edge(in) && stat->last_cpu != UNKNOWN && (stat->feed.part || continues(stat)))
        end_sample(stat);
}

static bool starts_copy(Text before, Text line, const void *state)
{
    int32_t cpu;
    return take_name(&line, &cpu) && cpu == UNKNOWN;
}

static const char *find_copy(Text t, const void *state)
{
    return find_line(t, starts_copy, state);
}

static void *fork_copies(void *whole)
{
    ProcStat *part = feed_fork(whole);
    *part = (ProcStat){part->feed, .last_cpu = UNKNOWN, .counts = part->counts};
    return part;
}

/* The sample between the whole's last copy and the part's first is left open for feed_merge. */
static bool merge_copies(void *state, void *forked)
{
    ProcStat *whole = state, *part = forked, between = *whole;
    if (!part->feed.has_input)
        return true;
    between.now = part->first;
    if (whole->now.has_begun || part->now.has_begun || whole->counts != part->counts ||
        !whole->copies || whole->before.is_damaged || part->first.is_damaged ||
        whole->feed.track->is_spoilt || !has_same_boot(&whole->before, &part->first) ||
        !continues(&between))
        return false;
    add_sample(&between);
    if (!feed_merge(whole, part)) {
        whole->feed.track->is_open = whole->feed.track->is_spoilt = false;
        return false;
    }
    Snapshot spare = whole->before;
    whole->before = part->before;
    part->before = spare;
    whole->last_cpu = part->last_cpu;
    whole->copies += part->copies;
    whole->sample_ms = part->sample_ms;
    return true;
}

static void free_snapshots(ProcStat *stat)
{
    vec_free(&stat->before.counters);
    vec_free(&stat->now.counters);
    vec_free(&stat->first.counters);
}

static void free_copies(void *part)
{
    free_snapshots(part);
    feed_free(part);
}

static void read_procstat(Input *in, void *context)
{
    ProcStat stat = {{sizeof stat, in, context, capture_track(context, TEXT(""))},
                     .last_cpu = UNKNOWN};
    read_in_parts(in, read_copies, find_copy, &(Parting){fork_copies, merge_copies, free_copies},
                  &stat);
    if (stat.now.has_all_cpus)
        end_sample(&stat);
    end_snapshot(&stat);
    end_host(&stat);
    free_snapshots(&stat);
}

static bool claims(Text line, const Input *in, void *context)
{
    int32_t cpu;
    Ticks ticks;
    return take_name(&line, &cpu) && ticks_parse(line, &ticks);
}

const Dialect procstat_dialect = {
    .name = "procstat",
    .what = "copies of /proc/stat",
    .form = DIALECT_LINES,
    .claims = claims,
    .read = read_procstat,
};
