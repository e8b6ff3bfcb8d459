/* The lines of mpstat's or sar's text from a header of CPUs on, while headers stay the same. */
#ifndef COREACT_SECTION_H
#define COREACT_SECTION_H

#include "cmd/coreact/stamp.h"
#include "readers.h"

typedef struct {
    Layout layout;
    size_t columns, width;
    Stamp start;
    bool is_average;
} Header;

/* The line must lie in an Input's buffer. */
bool parse_cpu_header(Text line, Header *header);

typedef struct {
    Feed feed;
    Header header;
    FieldSet wanted;
    size_t stated_cpus; /* or 0 */
    bool is_sar, follows_other_host;

    StampCache stamps;
    uint64_t headers;
    uint64_t falls_before; /* of the clock, up to the first header */
    bool is_among_cpus;    /* and not other figures */
    bool is_first, is_after_blank;

    /* In a part. */
    bool starts_with_header;
    StampKind assumed_clock;
} Section;

/* For each header, after it has been read. */
void section_begin(Section *section, const Header *header);

/* A ReadRecords and its RecordStart (parts.h), over a Section. */
void read_section(Input *in, void *section);
const char *find_sample_start(Text t, const void *section);

#endif
