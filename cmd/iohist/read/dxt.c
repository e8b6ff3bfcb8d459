/*
 * darshan-dxt-parser: a block for each module, file and rank, with its writes before its reads.
 *
 *     # DXT, file_id: 4711, file_name: /scratch/out.h5
 *     # DXT, rank: 3, hostname: node2
 *     # DXT, write_count: 1, read_count: 1
 *     # Module    Rank  Wt/Rd  Segment    Offset    Length    Start(s)      End(s)  [OST]
 *      X_POSIX       3  write        0      2048     65536      0.1608      0.1686  [ 12]
 *      X_POSIX       3   read        0         0       512      1.0331      1.0332  [ 12]
 *
 * Old X_MPIIO blocks have no Offset column.
 */
#include "common/base/system.h"
#include "darshan_log.h"
#include "readers.h"

enum { MODULE, RANK, DIRECTION, SEGMENT, OFFSET, FIELDS = 9 };

typedef struct {
    Buffer file, host;
    bool has_columns, has_offsets;
    Place counted_at; /* line 0 if it states no counts */
    uint64_t rows_stated, rows_seen;
} FileBlock;

typedef struct {
    Reader reader;
    const Input *in;
    const Kind *kinds[2][2]; /* by whether it is MPI-IO, then whether it writes */
    FileBlock block;
    Event event;

    /* A part may start within a block. */
    bool has_own_block, has_own_columns;
    uint64_t inherited_rows, rows_before_columns;
    bool assumed_columns, assumed_offsets;
} Dxt;

static bool lacks_rows(const FileBlock *block, uint64_t more_rows)
{
    return block->counted_at.line && block->rows_seen + more_rows < block->rows_stated;
}

static void end_block(Dxt *dxt)
{
    FileBlock *block = &dxt->block;
    if (lacks_rows(block, 0) && !interrupted())
        say_error_at(block->counted_at,
                     "this block has %ju of its %ju rows: the file is cut short or was filtered",
                     (uintmax_t)block->rows_seen, (uintmax_t)block->rows_stated);
    block->counted_at.line = 0;
}

static void keep(Buffer *kept, Text text)
{
    kept->count = 0;
    buffer_add_text(kept, text);
}

static void take_comment(Dxt *dxt, Input *in, Text line)
{
    FileBlock *block = &dxt->block;
    uint64_t writes, reads;
    if (text_eat(&line, "# DXT, file_id: ")) {
        end_block(dxt);
        dxt->has_own_block = true;
        text_cut(&line, ':');
        keep(&block->file, text_trim(line));
        block->host.count = 0;
    } else if (!dxt->has_own_block && text_starts(line, "#") && input_leaves_to_whole(in)) {
        return;
    } else if (text_eat(&line, "# DXT, rank: ")) {
        text_cut(&line, ':');
        keep(&block->host, text_trim(line));
    } else if (text_eat(&line, "# DXT, write_count: ") && take_u64(&line, &writes) &&
               text_eat(&line, ", read_count: ") && take_u64(&line, &reads)) {
        end_block(dxt);
        block->counted_at = input_place(in);
        block->rows_stated = writes + reads;
        block->rows_seen = 0;
    } else if (text_starts(line, "# Module ")) {
        block->has_columns = dxt->has_own_columns = true;
        block->has_offsets = text_has(line, "Offset");
    }
}

/* Times have four decimals: one with fewer was cut. */
static bool is_time(Text field)
{
    return field.n > 5 && field.p[field.n - 5] == '.';
}

static inline bool parse_time(Text field, int64_t *time_ns)
{
    uint64_t seconds, fraction;
    if (!is_time(field) || field.n > 13 ||
        !parse_padded_digits((Text){field.p, field.n - 5}, &seconds) ||
        !parse_padded_digits(text_after(field, field.n - 4), &fraction))
        return parse_fixed(field, 9, time_ns);
    *time_ns = (int64_t)(seconds * 10000 + fraction) * 100000;
    return true;
}

static bool take_row(Dxt *dxt, const Text *fields, size_t count)
{
    /* Rows picked out with grep have no line that names their columns. */
    bool has_offset = dxt->block.has_columns ? dxt->block.has_offsets
                                             : count > OFFSET + 1 && !is_time(fields[OFFSET + 1]);
    size_t length_at = OFFSET + has_offset;
    Event *event = &dxt->event;
    int64_t start_ns, end_ns;
    if (count < length_at + 3 || !field_u64(fields[length_at], &event->bytes) ||
        (dxt->in->unterminated && !is_time(fields[length_at + 2])) ||
        !parse_time(fields[length_at + 1], &start_ns) ||
        !parse_time(fields[length_at + 2], &end_ns))
        return false;
    bool writes = text_is(fields[DIRECTION], "write");
    if (!writes && !text_is(fields[DIRECTION], "read"))
        return false;
    unsigned wanted = dxt->reader.trace->wanted;
    event->kind = dxt->kinds[text_is(fields[MODULE], "X_MPIIO")][writes];
    if (wanted & (HAS_FILE | HAS_HOST)) {
        event->file = buffer_text(&dxt->block.file);
        event->host = buffer_text(&dxt->block.host);
    }
    event->known =
        known_if((wanted & HAS_RANK) && field_u64(fields[RANK], &event->rank), HAS_RANK) |
        known_if((wanted & HAS_OFFSET) && has_offset && field_u64(fields[OFFSET], &event->offset),
                 HAS_OFFSET);
    event_set_span(event, start_ns, end_ns);
    trace_add(dxt->reader.trace, dxt->in, event);
    return true;
}

static bool is_module(Text word)
{
    return text_is(word, "X_POSIX") || text_is(word, "X_MPIIO");
}

static bool claims_dxt(Text line, const Input *in, void *context)
{
    line = text_trim_left(line);
    uint64_t rank;
    if (!text_starts(line, "X_"))
        return text_starts(line, "# DXT, ");
    return is_module(text_word(&line)) && parse_u64(text_word(&line), &rank) &&
           text_in_list(text_word(&line), "read,write");
}

static void read_lines(Input *in, void *state)
{
    Dxt *dxt = state;
    dxt->in = in;
    for (Text line, fields[FIELDS]; input_line(in, &line);) {
        size_t count = split_blanks(line, fields, FIELDS);
        if (count && is_module(fields[MODULE])) {
            dxt->block.rows_seen++;
            dxt->inherited_rows += !dxt->has_own_block;
            dxt->rows_before_columns += !dxt->has_own_columns;
            if (!take_row(dxt, fields, count))
                report_broken(in, "DXT row");
        } else if (claims_dxt(line, in, NULL) || !input_hands_back(in, line)) {
            take_comment(dxt, in, text_trim_left(line));
        } else {
            return;
        }
    }
}

/* A block, if the table needs to know each row's file or host; else a block or any row. */
static const char *record_start(Text t, const void *state)
{
    bool needs_block = ((const Dxt *)state)->reader.trace->wanted & (HAS_FILE | HAS_HOST);
    for (text_cut(&t, '\n'); t.n; text_cut(&t, '\n'))
        if (text_starts(t, "# DXT, file_id: ") || (!needs_block && text_starts(t, " X_")))
            return t.p;
    return NULL;
}

static void detach(void *state)
{
    Dxt *part = state;
    part->assumed_columns = part->block.has_columns;
    part->assumed_offsets = part->block.has_offsets;
    part->block =
        (FileBlock){.has_columns = part->assumed_columns, .has_offsets = part->assumed_offsets};
    part->has_own_block = part->has_own_columns = false;
    part->inherited_rows = part->rows_before_columns = 0;
}

static bool follows(const void *whole_state, const void *part_state)
{
    const FileBlock *block = &((const Dxt *)whole_state)->block;
    const Dxt *part = part_state;
    return !(part->has_own_block && lacks_rows(block, part->inherited_rows)) &&
           (part->rows_before_columns == 0 || (block->has_columns == part->assumed_columns &&
                                               block->has_offsets == part->assumed_offsets));
}

static void take_over(void *whole_state, void *part_state)
{
    Dxt *whole = whole_state, *part = part_state;
    whole->block.rows_seen += part->inherited_rows;
    if (!part->has_own_block)
        return;
    FileBlock old = whole->block;
    whole->block = part->block;
    part->block = old;
    if (!part->has_own_columns) {
        whole->block.has_columns = old.has_columns;
        whole->block.has_offsets = old.has_offsets;
    }
}

static void release(void *state)
{
    Dxt *dxt = state;
    vec_free(&dxt->block.file);
    vec_free(&dxt->block.host);
}

static void read_dxt(Input *in, void *context)
{
    static const Splitting splitting = {sizeof(Dxt), detach, follows, take_over, release};
    Trace *trace = context;
    if (!darshan_is_new_job(trace, in, DARSHAN_DXT))
        return;
    Dxt dxt = {{trace, &splitting}, .event.clock = trace_own_clock(trace, in)};
    for (int i = 0; i < 4; i++)
        dxt.kinds[i / 2][i % 2] = trace_kind(trace, i / 2 ? TEXT("mpiio") : TEXT("posix"),
                                             i % 2 ? TEXT("write") : TEXT("read"));
    read_in_parts(in, read_lines, record_start, &reader_parting, &dxt);
    end_block(&dxt);
    release(&dxt);
}

const Dialect dxt_dialect = {
    .name = "dxt",
    .what = "darshan-dxt-parser's output",
    .form = DIALECT_LINES,
    .claims = claims_dxt,
    .read = read_dxt,
    .richness = 1,
};
