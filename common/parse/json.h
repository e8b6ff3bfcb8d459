/*
 * A validating pull parser for one JSON value, in constant memory.
 *
 *     Json json = json_open(in);
 *     Text key;
 *     for (json_object(&json); json_key(&json, &key);)
 *         if (text_is(key, "rows"))
 *             for (json_array(&json); json_item(&json);)
 *                 read_row(&json);
 *         else
 *             json_skip(&json);
 *     json_close(&json);
 *
 * After each key or item, take exactly one value. The first error is reported with its line; from
 * then on `failed` is set and every loop ends, so test it before using a record.
 */
#ifndef COMMON_JSON_H
#define COMMON_JSON_H

#include "common/base/alloc.h"
#include "common/read/json_glance.h"

typedef struct {
    Input *in;
    bool failed;
    bool cut;        /* it failed because the input ended */
    bool may_be_cut; /* set by a caller who will judge a cut itself: it is then not reported */
    bool quiet;      /* nothing is reported */

    /* The rest is the parser's. */
    bool at_first, absent, needs_colon, in_string;
    unsigned depth;
    uint64_t first_line;
    Buffer unescaped;
} Json;

Json json_open(Input *in);

/*
 * Leaves the input after the value, and after its line if the rest is blank. What follows an error
 * cannot be trusted, so the stream is then abandoned, unless the value lay on one line of many.
 */
void json_close(Json *json);

/* The first byte of the value that is due. */
enum { JSON_FAILED = -1, JSON_OBJECT = '{', JSON_ARRAY = '[', JSON_STRING = '"' };
int json_peek(Json *json);

/* Enter a container. Any other value is passed over, and the loop that follows finds it empty. */
void json_object(Json *json);
void json_array(Json *json);

/* False, having left the container, after its last member. The key lasts until the value is read.
 */
bool json_key(Json *json, Text *key);
bool json_item(Json *json);

/*
 * A string, unescaped; or a number, true or false as written. Null is empty, as is a container,
 * which is passed over. Valid until the next call.
 */
Text json_text(Json *json);

/* A number, or a string that holds one. False for null and ""; anything else is an error. */
bool json_u64(Json *json, uint64_t *value);
bool json_i64(Json *json, int64_t *value);
bool json_double(Json *json, double *value);

void json_skip(Json *json);

/* Goes on after an error, with the input moved to a key of the outermost object. */
void json_resume(Json *json);

/* Removes and decodes the escape that starts a text. Returns the end, or NULL if it is none. */
char *json_take_escape(Text *text, char *to);

/* Reports that the document is not what the reader expects, and fails. */
PRINTF_LIKE(2, 3) void json_error(Json *json, const char *format, ...);

/*
 * The next value, a string of any length, as an input of lines, all numbered as the line that it
 * lies on. Any other value is passed over, and gives no lines. Closing passes over what is unread.
 */
void json_string_open(Json *json, Input *string);
void json_string_close(Json *json, Input *string);

#endif
