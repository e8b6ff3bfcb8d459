/* What the user asked for, beyond the options that all programs share. */
#ifndef IOHIST_SETTINGS_H
#define IOHIST_SETTINGS_H

#include "binning.h"
#include "common/base/alloc.h"

enum { BY_MAX = 16 };

/* The parts of a record that only some traces have, and only some tables want. */
enum {
    HAS_START = 1 << 0,
    HAS_DURATION = 1 << 1,
    HAS_OFFSET = 1 << 2,
    HAS_PID = 1 << 3,
    HAS_RANK = 1 << 4,
    HAS_FILE = 1 << 5, /* from here on only ever asked for: a text that is unknown is empty */
    HAS_SOURCE = 1 << 6,
    HAS_HOST = 1 << 7,
    HAS_ALL = (1 << 8) - 1,
    HAS_DIRECTORY = 1 << 8,
    WANTS_SIZELESS = 1 << 9,     /* calls such as fsync and open */
    WANTS_SIZES = 1 << 10,       /* and cannot do with bins */
    WANTS_ROUGH_START = 1 << 11, /* even one that is only worked out from a coarse end */
    WANTS_ORDER = 1 << 12,       /* no SIZE_TURN will do, as when a pid chooses the group */
};

/* For the optional parts: event.known |= known_if(parse_u64(text, &event.pid), HAS_PID) */
static inline unsigned known_if(bool is_known, unsigned parts)
{
    return is_known ? parts : 0;
}

typedef VEC(Text) Names;

/* A column of --by. */
typedef struct {
    char *name;
    unsigned part; /* such as HAS_FILE; 0 if only a table can have it */
} ByColumn;

typedef struct {
    VEC(ByColumn) by;
    Binning binning;
    uint64_t align_bytes, small_bytes;
    uint64_t interval_ns; /* 0 if not given */

    Names layers, paths, excluded_paths;
    bool only_files;

    const char *column;     /* the size column's name or number, or NULL */
    uint64_t column_number; /* from 1; 0 for a name */
    uint64_t unit_bytes;    /* of sizes that state no unit; 0 if not given */
    Names ranges;           /* NVTX ranges whose payloads are sizes */
    bool has_several_operands;
} Settings;

/* OptionParse functions. */
const char *option_by(const char *argument, void *settings);
const char *option_column(const char *argument, void *settings);
const char *option_unit(const char *argument, void *bytes);
const char *option_interval(const char *argument, void *ns);
const char *option_name(const char *argument, void *names);
const char *option_name_list(const char *argument, void *names);

void settings_clear_by(Settings *settings);
void settings_free(Settings *settings);

#endif
