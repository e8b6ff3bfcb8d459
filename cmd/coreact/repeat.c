#include "repeat.h"

#include "common/read/identity.h"
#include "stamp.h"

static uint64_t mix(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * 0x9e3779b97f4a7c15;
    return hash ^ hash >> 32;
}

static bool has_date(const Stamp *stamp)
{
    return stamp->kind == STAMP_DATE || stamp->kind == STAMP_EPOCH;
}

/* sadf prints UTC, or with -T a date in a zone that it does not name; sar, only the time there. */
static bool differ_by_zone(const PastCapture *utc, const PastCapture *local)
{
    enum { STEP_MS = HOUR_MS / 4, WESTMOST_MS = -12 * HOUR_MS, EASTMOST_MS = 14 * HOUR_MS };
    if (!has_date(&utc->stamp) || local->stamp.kind >= utc->stamp.kind)
        return false;
    for (int64_t zone_ms = WESTMOST_MS; zone_ms <= EASTMOST_MS; zone_ms += STEP_MS) {
        Stamp there = {.ms = utc->stamp.ms + zone_ms};
        if (there.ms % DAY_MS == local->stamp.ms % DAY_MS && day_of_stamp(&there) == local->day)
            return true;
    }
    return false;
}

static uint64_t proof_of(const PastCaptures *past, const PastCapture *now)
{
    for (size_t i = 0; i < past->list.count; i++) {
        const PastCapture *old = &past->list.items[i];
        if (old->load == now->load && (differ_by_zone(old, now) || differ_by_zone(now, old)))
            return old->proof;
    }
    uint64_t hash = mix(mix(now->load, now->day), (uint64_t)(now->stamp.ms % DAY_MS));
    for (size_t i = 0; i < past->name.n; i++)
        hash = mix(hash, (unsigned char)past->name.p[i]);
    return hash | 1;
}

/* Every form of sysstat's and PerfSpect's has idle time. */
void novelty_add_sample(Novelty *novelty, Input *in, const Stamp *stamp, const CpuRows *rows)
{
    PastCapture *now = &novelty->now;
    if (now->samples++ || stamp->kind == STAMP_NONE || rows->items[0].of[FIELD_IDLE] == UNKNOWN)
        return;
    now->stamp = *stamp;
    now->day = has_date(stamp) ? day_of_stamp(stamp) : novelty->day;
    if (now->day == NO_DAY)
        return;
    for (const CpuRow *row = rows->items; row < vec_end(rows); row++)
        now->load =
            mix(mix(now->load, (uint64_t)row->of[FIELD_CPU]), (uint64_t)row->of[FIELD_IDLE]);
    now->proof = proof_of(novelty->past, now);
    novelty->is_repeat =
        !input_is_new_run(in, (Text){(const char *)&now->proof, sizeof now->proof});
}

static uint64_t samples_before(const PastCaptures *past, uint64_t proof)
{
    for (size_t i = 0; i < past->list.count; i++)
        if (past->list.items[i].proof == proof)
            return past->list.items[i].samples;
    return UINT64_MAX;
}

void novelty_end_capture(Novelty *novelty, const Input *in)
{
    PastCaptures *past = novelty->past;
    if (novelty->now.proof && !novelty->is_repeat)
        *vec_push(&past->list) = novelty->now;
    if (novelty->is_repeat && novelty->now.samples > samples_before(past, novelty->now.proof))
        say_error_at((Place){in->name, 0},
                     "holds more of that capture of %.*s; give it first, or alone",
                     TEXT_ARG(past->name));
    *novelty = (Novelty){past};
}
