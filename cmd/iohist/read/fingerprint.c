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

typedef struct Noise {
    Buffer proof;
    IntMap changes;
    uint64_t last, last_step;
    size_t lines, bits;
    size_t matched; /* bytes of the proof that have come again */
    Place again_at;
} Noise;

static bool needs_more(const Noise *noise)
{
    return noise->bits < PROOF_BITS && noise->lines < LINES_MAX;
}

static void gather(Noise *noise, Text line, TimeInLine time_in)
{
    uint64_t time = noise->last;
    noise->lines++;
    if (!time_in(line, &time))
        return;
    buffer_add_text(&noise->proof, text_trim(line));
    if (time == noise->last)
        return;
    noise->bits += noise_bits(&noise->changes, time - noise->last, noise->last_step);
    noise->last_step = time - noise->last;
    noise->last = time;
}

bool peek_at_fingerprint(Input *in, TimeInLine time_in, Buffer *proof)
{
    Noise noise = {*proof};
    char room[INPUT_PEEK_ROOM];
    size_t offset = 0;
    for (Text line; needs_more(&noise) && input_peek(in, &offset, room, &line);)
        gather(&noise, line, time_in);
    *proof = noise.proof;
    intmap_free(&noise.changes);
    return noise.bits >= PROOF_BITS;
}

bool goes_on_by_fingerprint(const Trace *trace, Input *in, Text scope, TimeInLine time_in)
{
    /* A live pipe must not wait for later lines. */
    if (!trace->settings->has_several_operands)
        return true;
    Buffer proof = {0};
    buffer_add_text(&proof, scope);
    bool goes_on =
        !peek_at_fingerprint(in, time_in, &proof) || goes_on_with_run(in, buffer_text(&proof));
    vec_free(&proof);
    return goes_on;
}

Repeat repeat_start(TimeInLine time_in)
{
    return (Repeat){time_in, .is_busy = true, .noise = ecalloc(1, sizeof(Noise))};
}

void repeat_free(Repeat *repeat)
{
    vec_free(&repeat->noise->proof);
    intmap_free(&repeat->noise->changes);
    free(repeat->noise);
}

static bool goes_on_with(const Noise *noise, Text line)
{
    Text rest = text_after(buffer_text(&noise->proof), noise->matched);
    return rest.n >= line.n && text_equal((Text){rest.p, line.n}, line);
}

static void compare(Noise *noise, Input *in, Text line)
{
    if (!goes_on_with(noise, line))
        noise->matched = 0;
    if (noise->matched == 0)
        noise->again_at = input_place(in);
    if (goes_on_with(noise, line))
        noise->matched += line.n;
    if (noise->matched < noise->proof.count)
        return;
    report_repeat(noise->again_at);
    noise->matched = 0;
}

void repeat_take(Repeat *repeat, Input *in, Text line, uint64_t mark)
{
    Noise *noise = repeat->noise;
    uint64_t time = 0;
    if (input_leaves_to_whole(in))
        return;
    if (noise->proof.count == 0)
        repeat->mark = mark;
    if (needs_more(noise))
        gather(noise, line, repeat->time_in);
    else if (noise->bits < PROOF_BITS)
        repeat->mark = 0;
    else if (repeat->time_in(line, &time))
        compare(noise, in, text_trim(line));
    repeat->is_busy = needs_more(noise) || noise->matched;
}
