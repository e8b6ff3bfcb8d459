/* Tells du's directories from its files, in du's own order or after `sort`. */
#ifndef IOHIST_DU_ORDER_H
#define IOHIST_DU_ORDER_H

#include "common/map.h"
#include "common/message.h"

typedef struct {
    Text size, path;
    uint64_t line_number;
    bool is_unterminated;
} Row;

static inline bool is_within(Text path, Text directory)
{
    text_eat_end(&directory, "/");
    return path.n > directory.n && path.p[directory.n] == '/' &&
           memcmp(path.p, directory.p, directory.n) == 0;
}

/* du lists a directory after what it holds, with their sum; du -c and wc end with a total. */
static inline bool is_sum(Text path, Text last_path)
{
    return path.n && last_path.n && (text_is(path, "total") || is_within(last_path, path));
}

typedef enum {
    ORDER_PLAIN,     /* is_sum finds every directory, if there are any */
    ORDER_SHUFFLED,  /* it misses some sums */
    ORDER_OWN_SIZES, /* it misses directories, but they are not sums: find's, without -type f */
} Order;

/* What the rows that were held back show. All zeros is a survey of none. */
typedef struct {
    Order order;
    Map directories;
    uint64_t first_own_size; /* the first directory's, less what it holds */
    bool has_first_own_size; /* not if the sizes are rounded, as by du -h */

    /* For survey_misses, which follows one path up to the root. */
    Text probe;
    bool has_met_probe, has_strayed;
} Survey;

/* Replaces the survey. It refers to the rows' texts. */
void survey_rows(Survey *survey, const Row *rows, size_t count);
void survey_free(Survey *survey);

/* Whether they may have come through `sort -n`, so that directories may be anywhere. */
bool may_be_sorted_by_size(const Row *rows, size_t count);

/* Of an ORDER_SHUFFLED list that was surveyed whole. */
bool survey_has_sum(const Survey *survey, Text path);

/* In du's order, a row that is no sum is in the directory of the row before it. */
bool strays(Text path, Text last_path);

/*
 * Shown each named row of an ORDER_PLAIN list in turn: true if it proves to be shuffled after all.
 * For speed, only a path that gets shorter, as at a directory, is checked for straying.
 */
static inline bool survey_misses(Survey *survey, Text path, bool is_counted, Text last_path,
                                 bool last_is_counted)
{
    if (last_is_counted && last_path.n && is_within(path, last_path))
        return true;
    if (!survey->has_met_probe) {
        survey->has_met_probe = path.p == survey->probe.p;
        return false;
    }
    if (!is_within(survey->probe, path)) {
        if (!survey->has_strayed && is_counted && path.n < last_path.n)
            survey->has_strayed = strays(path, last_path);
        return false;
    }
    survey->probe.n = path.n; /* another run of du may list this directory again */
    return is_counted || survey->has_strayed;
}

#endif
