#include "common/read/turns.h"

#include <inttypes.h>

#include "common/base/number.h"
#include "common/read/recognise.h"

/* Few enough that the system has not given their pids out again. */
enum { REPORTERS_KEPT = 64 };

struct Turns {
    uint64_t reporters[REPORTERS_KEPT], count; /* pids with a line that a dialect claims */
    uint64_t latest, returned;
    Place mixed_at;
};

static uint64_t pid_of(Piece piece)
{
    Text rest = text_span(text_end(piece.writer) + strlen("["), piece.text.p);
    uint64_t pid = 0;
    take_u64(&rest, &pid);
    return pid;
}

bool turns_go_on(const Turns *turns, Piece piece)
{
    return turns->returned || (turns->count && pid_of(piece) == turns->latest);
}

void turns_add(Turns **made, const Input *in, Piece piece)
{
    Turns *turns = *made = *made ? *made : ecalloc(1, sizeof *turns);
    if (turns_go_on(turns, piece))
        return;
    uint64_t pid = pid_of(piece);
    for (size_t i = 0; i < turns->count && i < REPORTERS_KEPT; i++) {
        if (turns->reporters[i] == pid) {
            turns->returned = pid;
            turns->mixed_at = input_place(in);
            return;
        }
    }
    if (recognise_line(in, piece.text))
        turns->reporters[turns->count++ % REPORTERS_KEPT] = turns->latest = pid;
}

void turns_report(const Turns *turns)
{
    if (turns && turns->returned)
        say_error_at(turns->mixed_at,
                     "processes %" PRIu64 " and %" PRIu64 " write at once, and their lines were "
                     "read as one's: give each apart, as from journalctl _PID=%" PRIu64,
                     turns->returned, turns->latest, turns->returned);
}
