#include "costs.h"

#include "cmd/iohist/paths.h"

enum { FILE_NAME, RANK, HOST, SOURCE };

void costs_add(Costs *costs, const Costs *more)
{
    cost_add(&costs->syncs, more->syncs);
    cost_add(&costs->opens, more->opens);
    cost_add(&costs->metadata, more->metadata);
    cost_add(&costs->transfers, more->transfers);
    cost_add(&costs->small, more->small);
    cost_add(&costs->unaligned, more->unaligned);
    costs->writes += more->writes;
    costs->bytes += more->bytes;
    costs->steps += more->steps;
    costs->jumps += more->jumps;
    costs->reread_bytes += more->reread_bytes;
    costs->reread_ns += more->reread_ns;
    costs->files += more->files;
}

static Costs transfer_costs(const Tally *tally, uint32_t id, const Kind *kind, Text file)
{
    const Group *group = tally_group(tally, id);
    const Sums *sums = &group->all.sums;
    const Pattern *pattern = tally_pattern(tally, id);
    Costs costs = {.transfers = {sums->count, sums->total_ns},
                   .small = pattern->small,
                   .unaligned = pattern->unaligned,
                   .writes = text_is_nocase(kind->op, "write") ? sums->count : 0,
                   .bytes = sums->total_bytes,
                   .steps = pattern->steps,
                   .jumps = pattern->steps - pattern->sequential_steps};
    /* Darshan's counters have one time for calls of all sizes, so their mean must do. */
    if (group->is_binned && sums->count && !sums->unsummed)
        costs.small = sums->total_bytes / sums->count < tally->settings->small_bytes
                          ? costs.transfers
                          : (Cost){0};
    if (text_is_nocase(kind->op, "read") && file.n && pattern->end_offset &&
        pattern->with_offset == pattern->sized && sums->total_bytes / 2 >= pattern->end_offset) {
        costs.reread_bytes = sums->total_bytes - pattern->end_offset;
        costs.reread_ns =
            (uint64_t)((__uint128_t)sums->total_ns * costs.reread_bytes / sums->total_bytes);
    }
    return costs;
}

static Costs costs_of(const Tally *tally, uint32_t id, const Kind *kind, Text file)
{
    const Sums *sums = &tally_group(tally, id)->all.sums;
    Cost cost = {sums->count, sums->total_ns};
    if (kind->purpose == FOR_TRANSFER)
        return transfer_costs(tally, id, kind, file);
    return kind->purpose == FOR_SYNC   ? (Costs){.syncs = cost}
           : kind->purpose == FOR_OPEN ? (Costs){.opens = cost}
                                       : (Costs){.metadata = cost};
}

/* `more` tells apart subjects of one name. */
static uint32_t subject_like(Subjects *subjects, Subject like, const Text more[2])
{
    const Text parts[] = {like.scope, like.kind->layer, like.name, more[0], more[1]};
    Buffer *key = &subjects->key;
    key->count = 0;
    *vec_push(key) = (char)like.level;
    for (size_t i = 0; i < LENGTH(parts); i++) {
        buffer_add_text(key, parts[i]);
        *vec_push(key) = '\0';
    }
    uint32_t id = map_intern(&subjects->ids, buffer_text(key));
    if (id == subjects->list.count)
        *vec_push(&subjects->list) = like;
    return id;
}

/* Waiting for a pipe is not a cost of I/O; what strace cannot name is most often one, or a tty. */
static bool is_judged(const Kind *kind, Text file, const Pattern *pattern)
{
    if (text_is(kind->op, "recv") || text_is(kind->op, "send"))
        return false;
    return file.n ? path_is_storage(file)
                  : !text_is(kind->layer, "posix") || kind->purpose == FOR_SYNC ||
                        pattern->with_offset;
}

static void add_group(Subjects *subjects, const Tally *tally, uint32_t id, bool by_source)
{
    Text key[BY_MAX];
    const Kind *kind = group_key(tally->keys, id, key);
    const Pattern *pattern = tally_pattern(tally, id);
    const Text names[LEVELS] = {key[FILE_NAME], key[FILE_NAME], path_directory(key[FILE_NAME]),
                                key[RANK]};
    const Text more[LEVELS][2] = {[OF_USE] = {kind->op}, [OF_STREAM] = {key[HOST], key[SOURCE]}};
    bool is_costed = is_judged(kind, key[FILE_NAME], pattern);
    Membership member;
    for (Level level = is_costed ? 0 : OF_STREAM; level < LEVELS; level++)
        member.of[level] = subject_like(
            subjects,
            (Subject){level, by_source ? key[SOURCE] : TEXT(""), kind, names[level], key[SOURCE]},
            more[level]);
    period_add(&subjects->list.items[member.of[OF_STREAM]].period, pattern->period);
    if (!is_costed)
        return;
    Costs costs = costs_of(tally, id, kind, key[FILE_NAME]);
    uint64_t ns = tally_group(tally, id)->all.sums.total_ns;
    for (Level level = 0; level < LEVELS; level++) {
        Subject *subject = &subjects->list.items[member.of[level]];
        if (level != OF_DIRECTORY)
            costs_add(&subject->costs, &costs);
        if (ns > subject->source_ns) {
            subject->source = key[SOURCE];
            subject->source_ns = ns;
        }
    }
    subjects->list.items[member.of[OF_FILE]].directory = member.of[OF_DIRECTORY];
    *vec_push(&subjects->groups) = member;
}

bool is_reopened(const Costs *file)
{
    return file->opens.count >= 20 && file->opens.count >= file->transfers.count / 4 &&
           file->transfers.count >= file->opens.count / 2;
}

Subjects subjects_of(const Tally *tally, bool by_source)
{
    Subjects subjects = {0};
    for (size_t place = 0; place < tally->order.count; place++)
        add_group(&subjects, tally, (uint32_t)tally->order.items[place].value, by_source);
    for (size_t id = 0; id < subjects.list.count; id++) {
        Subject *file = &subjects.list.items[id];
        file->costs.files += file->level == OF_FILE && file->costs.bytes;
        if (file->level == OF_FILE && !is_reopened(&file->costs))
            costs_add(&subjects.list.items[file->directory].costs, &file->costs);
    }
    return subjects;
}

void subjects_free(Subjects *subjects)
{
    vec_free(&subjects->list);
    vec_free(&subjects->groups);
    map_free(&subjects->ids);
    vec_free(&subjects->key);
}
