#include "fingerprint.h"

#include <sys/param.h>

#include "common/read/input_cursor.h"
#include "readers.h"

/* Only a time's last bits are noise: a program may well sleep as long in each run. */
enum { PROOF_BITS = 40, LINE_BITS_MAX = 10, LINES_MAX = 1000 };

/* A change that recurs may be a rhythm, and zeros at its end are a coarse clock's. */
static unsigned noise_bits(IntMap *changes, uint64_t step, uint64_t last_step)
{
    uint64_t change = MIN(step - last_step, last_step - step);
    if (intmap_find(changes, change) != MAP_NONE)
        return 0;
    intmap_add(changes, change);
    while (change && change % 10 == 0)
        change /= 10;
    return MIN(highest_bit(change | 1), (unsigned)LINE_BITS_MAX);
}

bool goes_on_by_fingerprint(const Trace *trace, Input *in, Text scope, TimeInLine time_in)
{
    /* A live pipe must not wait for later lines. */
    if (!trace->settings->has_several_operands)
        return true;
    Buffer proof = {0};
    IntMap changes = {0};
    buffer_add_text(&proof, scope);
    char room[INPUT_PEEK_ROOM];
    uint64_t last = 0, last_step = 0;
    size_t offset = 0, lines = 0, bits = 0;
    for (Text line;
         bits < PROOF_BITS && lines++ < LINES_MAX && input_peek(in, &offset, room, &line);) {
        uint64_t time = last;
        if (!time_in(line, &time))
            continue;
        buffer_add_text(&proof, text_trim(line));
        if (time == last)
            continue;
        bits += noise_bits(&changes, time - last, last_step);
        last_step = time - last;
        last = time;
    }
    bool goes_on = bits < PROOF_BITS || goes_on_with_run(in, buffer_text(&proof));
    vec_free(&proof);
    intmap_free(&changes);
    return goes_on;
}
