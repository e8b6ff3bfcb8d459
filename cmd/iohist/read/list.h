/* A list of sizes: its first rows, held until they show what it is, and then the rest. */
#ifndef IOHIST_LIST_H
#define IOHIST_LIST_H

#include "du_tree.h"
#include "reader.h"

typedef struct {
    Text size, path;
    uint64_t line; /* in the file */
    bool is_unterminated;
} ListRow;

/* What is a name after a size and a blank: a/b and a.c; Makefile too; and even k or 2027.log. */
typedef enum { PLAIN_PATHS, ANY_WORDS, ANY_NAMES } Naming;

typedef struct {
    Reader reader;
    Input *in;
    Event event;
    uint64_t unit_bytes; /* of plain numbers; 0 until it is known */
    bool has_names, has_slashes;
    Naming naming;
    bool is_rounded;           /* sizes have units */
    bool is_decimal;           /* and their k, M and G are powers of 1000 */
    bool looks_up_directories; /* its files are here, and it is short or has some */
    Buffer decimal_size;

    /* Of the rows that have been counted. */
    uint64_t sum, sum_at_total, size_bits;

    /* Once rows are counted as they come. */
    Buffer first_path, last_path;
    Buffer part_first_path;
    size_t closed_bytes; /* the start of `first_path` that is a directory whose row has come */
    bool has_refused;
} List;

/* A name follows a tab, or a blank. */
ListRow list_row(Text line, const Input *in, Naming naming);

static inline bool list_skips(Text line)
{
    line = text_trim_left(line);
    return line.n == 0 || line.p[0] == '#';
}

/* False if it is no size. */
bool list_size(List *list, ListRow row, uint64_t *bytes);

/* Counts a row that is no directory, unless it is a total. `grand_sum` is of all others, or 0. */
void list_take(List *list, ListRow row, uint64_t grand_sum);

/* Reads on in a list whose first rows had no directory: one is now seen only in du's own order. */
void list_read_rest(List *list, Input *in);

void list_ask_for_unit(const List *list);
void list_free(void *list);

#endif
