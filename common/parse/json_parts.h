/* The items of a JSON array, read in parts. */
#ifndef COMMON_JSON_PARTS_H
#define COMMON_JSON_PARTS_H

#include "common/parse/json.h"
#include "common/read/parts.h"

/* Takes one item from the parser that it is given, which in a part is a copy. */
typedef void (*ReadJsonItem)(Json *json, void *state);

/* Reads the array that is due. `starts` finds a place just after an item, before its comma. */
void json_items_in_parts(Json *json, ReadJsonItem read, RecordStart starts, const Parting *parting,
                         void *whole);

#endif
