/* The start and end of every program. One table drives getopt_long, --help and the completions. */
#ifndef COMMON_OPTIONS_H
#define COMMON_OPTIONS_H

#include "common/read/dialect.h"
#include "common/write/table_out.h"

/* Stores the argument in the target and returns NULL, or returns what it should have been. */
typedef const char *(*OptionParse)(const char *argument, void *target);

typedef struct {
    const char *name;
    char letter; /* or 0 */

    /*
     * NULL for a switch. Upper case (SIZE) names the argument; FILE completes to files; lower-case
     * words between bars (hip|hsa) are completed as they stand.
     */
    const char *argument;
    const char *help;
    OptionParse parse;
    void *target;
} Option;

const char *option_switch(const char *argument, void *target);   /* bool */
const char *option_string(const char *argument, void *target);   /* const char * */
const char *option_count(const char *argument, void *target);    /* uint64_t, 1 or more */
const char *option_number(const char *argument, void *target);   /* double, 0 or more */
const char *option_positive(const char *argument, void *target); /* double, above 0 */
const char *option_choice(const char *argument, void *target);   /* int: which of a|b|c, from 0 */

typedef struct {
    const char *name, *summary;
    const char *operands;           /* NULL for "[file ...]" */
    const char *examples;           /* lines for --help, each ended by a newline */
    const Option *options;          /* its own, ended by {0}; or NULL */
    const Table *const *tables;     /* ended by NULL, the default first; NULL if it writes none */
    const Dialect *const *dialects; /* ended by NULL */
    const char *own_formats; /* such as "svg|png", beside the table formats if it has tables */
    const char *output_help; /* NULL if the default is text on a terminal, else tsv */
} Program;

typedef struct {
    const Table *table;
    TableStyle style;       /* the format is FORMAT_OWN for one of own_formats */
    const char *format;     /* as given to --output, or NULL */
    const Dialect *dialect; /* from --input, or NULL */
    char **operands;        /* ended by NULL */
    int operand_count;
    uint64_t jobs; /* from --jobs, or 0 */
} Invocation;

/* Exits after --help, --version or a usage error. */
Invocation program_start(const Program *program, int argc, char **argv);

/* Flushes, and returns main's result; after Ctrl-C it dies of the signal instead. */
int program_finish(void);

#endif
