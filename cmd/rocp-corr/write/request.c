#include "request.h"

#include "common/base/units.h"
#include "common/write/cxx_name.h"

const char *by_name(By by)
{
    static const char *const names[BY_COUNT] = {"source", "pid",   "rank",     "device", "queue",
                                                "class",  "range", "operator", "step"};
    return names[by];
}

const char *option_grouping(const char *argument, void *target)
{
    Grouping *grouping = target;
    Text rest = text_of(argument);
    do {
        Text word = text_cut(&rest, ',');
        By by = 0;
        while (by < BY_COUNT && !text_is(word, by_name(by)))
            by++;
        if (by == BY_COUNT)
            return "one of " BY_WORDS ", or several with commas between";
        if (!(grouping->set >> by & 1))
            grouping->order[grouping->count++] = by;
        grouping->set |= 1u << by;
    } while (rest.n);
    return NULL;
}

const char *option_steps(const char *argument, void *target)
{
    Steps *steps = target;
    Text rest = text_of(argument);
    bool is_sound = take_u64(&rest, &steps->first);
    steps->last = steps->first;
    if (rest.n)
        is_sound = is_sound && text_eat(&rest, "-") && parse_u64(rest, &steps->last);
    is_sound = is_sound && steps->first <= steps->last && steps->last != UNKNOWN;
    return is_sound ? NULL : "a step's number, or the first and last, as in 3-5";
}

const char *option_seconds(const char *argument, void *target)
{
    double value;
    Unit unit;
    if (parse_with_unit(text_of(argument), DIM_TIME, &value, &unit) &&
        (unit.dimension == DIM_NONE || unit.dimension == DIM_TIME)) {
        value *= unit.dimension == DIM_TIME ? unit.factor : 1e9;
        if (value >= 0 && value < 0x1p63) {
            *(uint64_t *)target = (uint64_t)(value + 0.5);
            return NULL;
        }
    }
    return "seconds, or a time such as 250ms";
}

Needs request_needs(const Request *request, Needs own)
{
    unsigned by = request->grouping.set;
    own.ranges |= by & (1u << BY_RANGE | 1u << BY_STEP) || request->steps.first != UNKNOWN;
    own.operators |= by >> BY_OPERATOR & 1;
    own.is_prompt &= !request->waits_for_ranges && !request_has_window(request);
    return own;
}

bool request_names(const Request *request, const char *one, const char *other)
{
    const char *lists[] = {request->style.fields, request->style.sort};
    for (size_t i = 0; i < LENGTH(lists); i++)
        if (lists[i] && (strcasestr(lists[i], one) || strcasestr(lists[i], other)))
            return true;
    return false;
}

Text request_name(const Request *request, Text name, Buffer *room)
{
    if (!request->short_names)
        return name;
    room->count = 0;
    buffer_add_text(room, name);
    drop_arguments(room);
    return room->count ? buffer_text(room) : name;
}
