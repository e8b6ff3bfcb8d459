#include "matching.h"

#include <inttypes.h>

/* One rank's turns in one group. It may have several traces, one after another. */
typedef struct {
    VEC(const Turn *) turns;
    size_t next;
} Track;

typedef struct {
    IntMap members;
    VEC(Track) tracks;
} Team;

typedef struct {
    Gpus *gpus;
    TakeMatch take;
    void *context;
    bool *is_spoilt; /* by GPU: a group of its could not be matched */
    bool has_told_of_absent;
} Matching;

bool collective_is(Text name, const char *word)
{
    char plain[128];
    size_t n = 0;
    for (size_t i = 0; i < name.n && n < sizeof plain; i++)
        if (name.p[i] != '_')
            plain[n++] = to_lower(name.p[i]);
    return text_has((Text){plain, n}, word);
}

static void give(const Matching *matching, Match match)
{
    if (!match.turns[0]->is_in_window)
        return;
    for (size_t i = 0; match.count > 1 && i < match.count; i++)
        matching->gpus->all.items[match.turns[i]->gpu].wait_ns +=
            match.turns[i]->dur_ns - match.shortest_ns;
    if (matching->take)
        matching->take(matching->context, &match);
}

static void give_alone(const Matching *matching, const Turn *turn, uint64_t shortest_ns)
{
    give(matching, (Match){&turn, 1, shortest_ns});
}

static char *label_of(const Matching *matching, const Track *track)
{
    return gpu_label(matching->gpus, &matching->gpus->all.items[track->turns.items[0]->gpu]);
}

static bool is_numbered(const Team *team)
{
    for (size_t i = 0; i < team->tracks.count; i++) {
        const Turn **turns = team->tracks.items[i].turns.items;
        for (size_t j = 0; j < team->tracks.items[i].turns.count; j++)
            if (turns[j]->sequence == UNKNOWN ||
                (j && turns[j]->sequence <= turns[j - 1]->sequence))
                return false;
    }
    return true;
}

/* Other collectives may well differ in size from rank to rank. */
static bool are_alike(const Matching *matching, const Turn *a, const Turn *b)
{
    Text name = map_key(&matching->gpus->names, a->name);
    return a->name == b->name && (a->bytes == b->bytes || !(collective_is(name, "allreduce") ||
                                                            collective_is(name, "broadcast")));
}

/* Whether the nth is the same collective on every rank; says why not. */
static bool are_in_step(const Matching *matching, const Team *team)
{
    const Track *first = team->tracks.items;
    for (const Track *other = first + 1; other < first + team->tracks.count; other++) {
        size_t at = 0, count = first->turns.count;
        while (count == other->turns.count && at < count &&
               are_alike(matching, first->turns.items[at], other->turns.items[at]))
            at++;
        if (at == count)
            continue;
        char *one = label_of(matching, first), *two = label_of(matching, other);
        if (count != other->turns.count)
            say_note("a rank lacks a collective: in one group %s has %zu and %s has %zu, so that "
                     "group's are not matched, and its waits are unknown",
                     one, count, two, other->turns.count);
        else
            say_note("collective %zu of a group differs between %s and %s, so that group's are not "
                     "matched, and its waits are unknown",
                     at + 1, one, two);
        free(one);
        free(two);
        return false;
    }
    return true;
}

static uint64_t next_number(const Track *track, bool by_sequence)
{
    if (track->next == track->turns.count)
        return UNKNOWN;
    return by_sequence ? track->turns.items[track->next]->sequence : track->next;
}

/* Returns how many collectives some rank lacks, and the last rank to lack one. */
static uint64_t match_in_order(const Matching *matching, Team *team, bool by_sequence,
                               const Track **lacking)
{
    Track *tracks = team->tracks.items, *end = tracks + team->tracks.count;
    const Turn **turns = ecalloc(team->tracks.count, sizeof(const Turn *));
    uint64_t unmatched = 0;
    for (;;) {
        uint64_t number = UNKNOWN;
        for (Track *track = tracks; track < end; track++)
            if (next_number(track, by_sequence) < number)
                number = next_number(track, by_sequence);
        if (number == UNKNOWN)
            break;
        Match match = {turns, 0, UNKNOWN};
        for (Track *track = tracks; track < end; track++) {
            if (next_number(track, by_sequence) != number) {
                *lacking = track;
                continue;
            }
            const Turn *turn = turns[match.count++] = track->turns.items[track->next++];
            match.shortest_ns = turn->dur_ns < match.shortest_ns ? turn->dur_ns : match.shortest_ns;
        }
        if (match.count == team->tracks.count)
            give(matching, match);
        for (size_t i = 0; match.count < team->tracks.count && i < match.count; i++)
            give_alone(matching, turns[i], UNKNOWN);
        unmatched += match.count < team->tracks.count;
    }
    free((void *)turns);
    return unmatched;
}

static int by_time(const void *left, const void *right)
{
    const Turn *a = *(const Turn *const *)left, *b = *(const Turn *const *)right;
    return a->issued_ns != b->issued_ns ? COMPARE(a->issued_ns, b->issued_ns)
                                        : COMPARE(a->start_ns, b->start_ns);
}

static void leave_unmatched(const Matching *matching, const Team *team)
{
    for (size_t i = 0; i < team->tracks.count; i++)
        for (size_t j = 0; j < team->tracks.items[i].turns.count; j++) {
            const Turn *turn = team->tracks.items[i].turns.items[j];
            matching->is_spoilt[turn->gpu] = true;
            give_alone(matching, turn, UNKNOWN);
        }
}

static void match_team(Matching *matching, Team *team)
{
    for (Track *track = team->tracks.items; track < vec_end(&team->tracks); track++)
        if (track->turns.items[0]->gpu != track->turns.items[track->turns.count - 1]->gpu)
            vec_sort(&track->turns, by_time);
    uint64_t size = team->tracks.items[0].turns.items[0]->ranks;
    if (team->tracks.count > size)
        say_note("a group of %" PRIu64 " ranks has %zu traces, so its collectives are not matched; "
                 "give the traces of one job",
                 size, team->tracks.count);
    bool by_sequence = is_numbered(team);
    if (team->tracks.count > size || !(by_sequence || are_in_step(matching, team))) {
        leave_unmatched(matching, team);
        return;
    }
    if (size != UNKNOWN && team->tracks.count < size && team->tracks.count > 1 &&
        !matching->has_told_of_absent) {
        say_note("only %zu of a group's %" PRIu64 " ranks have its collectives here, so waits may "
                 "be longer than shown",
                 team->tracks.count, size);
        matching->has_told_of_absent = true;
    }
    for (size_t i = 0; team->tracks.count > 1 && i < team->tracks.count; i++)
        for (size_t j = 0; j < team->tracks.items[i].turns.count; j++) {
            Gpu *gpu = &matching->gpus->all.items[team->tracks.items[i].turns.items[j]->gpu];
            gpu->wait_ns = gpu->wait_ns == UNKNOWN ? 0 : gpu->wait_ns;
        }
    const Track *lacking = NULL;
    uint64_t unmatched = match_in_order(matching, team, by_sequence, &lacking);
    if (lacking) {
        char *label = label_of(matching, lacking);
        say_note(
            "collectives that some rank lacks, such as %s, and that count in no wait: %" PRIu64,
            label, unmatched);
        free(label);
    }
}

/* The same number for the traces of one rank and GPU. False if two processes have one rank. */
static bool number_members(const Gpus *gpus, uint32_t *member_of)
{
    Map members = {0};
    IntMap ranks = {0};
    uint64_t *pids = ecalloc(gpus->all.count + 1, sizeof *pids);
    bool is_one_job = true;
    for (size_t i = 0; is_one_job && i < gpus->all.count; i++) {
        const DeviceKey *key = &gpus->all.items[i].key;
        const uint64_t member[] = {key->rank, key->rank == UNKNOWN ? i : key->device};
        member_of[i] = map_intern(&members, (Text){(const char *)member, sizeof member});
        if (key->rank == UNKNOWN || !gpus->all.items[i].turns.count)
            continue;
        if (intmap_find(&ranks, key->rank) == MAP_NONE)
            pids[intmap_add(&ranks, key->rank)] = key->pid;
        is_one_job = pids[intmap_find(&ranks, key->rank)] == key->pid;
        if (!is_one_job)
            say_note("two processes have rank %" PRIu64 ", so collectives are not matched; give "
                     "the traces of one job",
                     key->rank);
    }
    map_free(&members);
    intmap_free(&ranks);
    free(pids);
    return is_one_job;
}

/* Without this, a rank that lacks all of them would pass unnoticed. */
static void tell_of_bystanders(const Gpus *gpus)
{
    IntMap takers = {0};
    for (size_t i = 0; i < gpus->all.count; i++)
        if (gpus->all.items[i].turns.count)
            intmap_intern(&takers, gpus->all.items[i].key.rank);
    for (size_t i = 0; takers.keys.count && i < gpus->all.count; i++) {
        uint64_t rank = gpus->all.items[i].key.rank;
        if (rank != UNKNOWN && intmap_find(&takers, rank) == MAP_NONE) {
            say_note("rank %" PRIu64 " lacks the collectives that other ranks have", rank);
            break;
        }
    }
    intmap_free(&takers);
}

static void join_team(Team *team, uint32_t member, const Turn *turn)
{
    uint32_t id = intmap_intern(&team->members, member);
    Track *track = vec_at(&team->tracks, id);
    *vec_push(&track->turns) = turn;
}

static void free_team(Team *team)
{
    for (size_t i = 0; i < team->tracks.count; i++)
        vec_free(&team->tracks.items[i].turns);
    vec_free(&team->tracks);
    intmap_free(&team->members);
}

void match_collectives(Gpus *gpus, TakeMatch take, void *context)
{
    Matching matching = {gpus, take, context, ecalloc(gpus->all.count + 1, sizeof(bool))};
    uint32_t *member_of = ecalloc(gpus->all.count + 1, sizeof *member_of);
    Team *teams = ecalloc(map_count(&gpus->names) + 1, sizeof *teams);
    bool is_one_job = number_members(gpus, member_of);
    tell_of_bystanders(gpus);
    for (size_t i = 0; i < gpus->all.count; i++)
        for (size_t j = 0; j < gpus->all.items[i].turns.count; j++) {
            const Turn *turn = &gpus->all.items[i].turns.items[j];
            if (is_one_job && !turn->is_between_two)
                join_team(&teams[turn->group], member_of[i], turn);
            else
                give_alone(&matching, turn, UNKNOWN);
        }
    for (NameId group = 0; group < map_count(&gpus->names); group++) {
        if (teams[group].tracks.count)
            match_team(&matching, &teams[group]);
        free_team(&teams[group]);
    }
    for (size_t i = 0; i < gpus->all.count; i++)
        if (matching.is_spoilt[i])
            gpus->all.items[i].wait_ns = UNKNOWN;
    free(teams);
    free(member_of);
    free(matching.is_spoilt);
}
