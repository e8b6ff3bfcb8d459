/* A call is four lengths of four bits, then four numbers in so many bytes, the lowest first. */
#include "call_log.h"

#include "common/base/simd.h"

enum { NUMBERS = 4, LENGTH_BITS = 4, PACKED_MAX = sizeof(uint16_t) + NUMBERS * sizeof(uint64_t) };

/* Small, since what a part has left over is put by the merge. */
enum { FULL_BYTES = 16 << 10 };

void call_log_seal(CallLog *log)
{
    CallBlock block = {.first_start_ns = log->first_start_ns};
    if (log->latest.count && !log->has_failed &&
        !(log->has_failed = !spool_put(log->spool, &log->latest, &block.spooled)))
        *vec_push(&log->blocks) = block;
    log->latest.count = 0;
}

void call_log_add(CallLog *log, LoggedCall call)
{
    if (log->latest.count >= FULL_BYTES)
        call_log_seal(log);
    if (log->latest.count == 0) {
        vec_reserve(&log->latest, FULL_BYTES + PACKED_MAX);
        log->first_start_ns = call.start_ns;
    }
    const uint64_t numbers[NUMBERS] = {call.start_ns ^ log->first_start_ns, call.dur_ns, call.bytes,
                                       call.group};
    uint16_t lengths = 0;
    char *start = log->latest.items + log->latest.count, *to = start + sizeof lengths;
#pragma GCC unroll 4
    for (unsigned i = 0; i < NUMBERS; i++) {
        unsigned length = highest_bit(numbers[i] | 1) / 8 + 1;
        uint64_t number = htole64(numbers[i]);
        memcpy(to, &number, sizeof number);
        to += length;
        lengths |= (uint16_t)(length << i * LENGTH_BITS);
    }
    memcpy(start, &lengths, sizeof lengths);
    log->latest.count += (size_t)(to - start);
}

void call_log_read(const CallLog *log, size_t block, Buffer *room, LoggedCalls *calls)
{
    const CallBlock *from = &log->blocks.items[block];
    Text packed = spool_get(log->spool, from->spooled, room);
    calls->count = 0;
    for (const char *p = packed.p; p < text_end(packed);) {
        uint16_t lengths;
        uint64_t numbers[NUMBERS];
        memcpy(&lengths, p, sizeof lengths);
        p += sizeof lengths;
#pragma GCC unroll 4
        for (unsigned i = 0; i < NUMBERS; i++) {
            unsigned length = (lengths >> i * LENGTH_BITS) % (1 << LENGTH_BITS);
            memcpy(&numbers[i], p, sizeof *numbers);
            numbers[i] = le64toh(numbers[i]) & UINT64_MAX >> (64 - 8 * length);
            p += length;
        }
        *vec_push(calls) = (LoggedCall){
            numbers[0] ^ from->first_start_ns, numbers[1], numbers[2],
            from->groups_at ? log->groups.items[from->groups_at - 1 + numbers[3]] : numbers[3]};
    }
}

void call_log_merge(CallLog *whole, const CallLog *part, const uint32_t *ids, size_t count)
{
    size_t own_at = whole->groups.count + 1;
    for (size_t i = 0; ids && i < count + part->groups.count; i++)
        *vec_push(&whole->groups) = ids[i < count ? i : part->groups.items[i - count]];
    for (size_t i = 0; i < part->blocks.count; i++) {
        CallBlock block = part->blocks.items[i];
        if (ids)
            block.groups_at = block.groups_at ? own_at + count + block.groups_at - 1 : own_at;
        *vec_push(&whole->blocks) = block;
    }
}

void call_log_free(CallLog *log)
{
    vec_free(&log->blocks);
    vec_free(&log->groups);
    vec_free(&log->latest);
}
