/* For kineto.c: one event of a trace. */
#ifndef COMMON_KINETO_EVENT_H
#define COMMON_KINETO_EVENT_H

#include "common/formats/json_loose.h"
#include "common/formats/kineto.h"

typedef enum { EVENT_WANTED, EVENT_PASSED_OVER, EVENT_UNTIMED, EVENT_DAMAGED } EventVerdict;

/* Parses the object at the cursor. */
EventVerdict kineto_parse_event(Loose *at, unsigned kinds, KinetoEvent *event, Arena *texts);

/* Whether the remains of an event show that it was of none of those kinds. */
bool kineto_was_unwanted(Text remains, unsigned kinds);

/* Whether an object with a key of an event's starts at the cursor. */
bool kineto_opens_event(Loose at);

#endif
