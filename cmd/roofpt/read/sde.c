/*
 * Intel SDE's instruction mix (sde -mix -iform).
 *
 *     # Mix output version 10
 *     # EMIT_DYNAMIC_STATS FOR TID 0  OS-TID 4711 EMIT #1
 *     # $dynamic-counts
 *     ...
 *     # EMIT_PER_FUNCTION_STATS FOR TID 0  OS-TID 4711 EMIT# 1
 *     # $dynamic-counts-for-function: axpy(int, double*)  IMG: /opt/app at [0x4010, 0x4090)  99.1%
 *     ...
 *     # $global-dynamic-counts
 *     *mem-read-32                            5000
 *     *elements_fp_double_4                   2500
 *     VFMADD213PD_YMMqq_YMMqq_MEMqq           2500
 *     *total                                 15000
 *     # END_GLOBAL_DYNAMIC_STATS
 *
 * Only the kind of histogram that is wanted is read. OS-TID 0 stands for all threads.
 */
#include "in_parts.h"
#include "sde_mix.h"

#define START "# Mix output version"
#define GLOBAL "$global-dynamic-counts"
#define THREAD "EMIT_DYNAMIC_STATS FOR TID"
#define FUNCTIONS "EMIT_PER_FUNCTION_STATS FOR TID"
#define FUNCTION "$dynamic-counts-for-function: "

typedef struct {
    Input *in;
    const Settings *settings;
    Notes *notes;
    bool in_file; /* so what is not wanted is SDE's too */
    SdeMix *mix;  /* NULL in a part, whose sections wait for the merge */

    bool began_in_file;
    VEC(SdeSection) sections;
    Arena functions;
    Notes own_notes;
} Parser;

typedef struct {
    Parser *parser;
    SdeWork *work;
    uint64_t narrowest[SDE_PRECISIONS]; /* the fewest lanes of any packed operation */
} Histogram;

static void add_row(Histogram *histogram, SdeSum sum, SdeRow row)
{
    const Parser *parser = histogram->parser;
    histogram->work->sums[sum] += (long double)row.count * row.weight;
    if (parser->settings->keep_readings && !input_leaves_to_whole(parser->in))
        sde_mix_add_row(parser->mix, row);
}

static void add_uncounted(Histogram *histogram, Text name)
{
    histogram->work->doubts |= HAS_UNCOUNTED;
    notes_add(histogram->parser->notes, name, histogram->parser->in->name,
              "the FLOPs of %.*s are unknown, so the sum is a lower bound", TEXT_ARG(name));
}

/* *elements_fp_double_4, *elements_fp_single_16_masked */
static void add_elements(Histogram *histogram, SdeRow row, Text rest)
{
    bool masked = text_eat_end(&rest, "_masked");
    row.quantity = precision_in(text_cut(&rest, '_'));
    uint64_t lanes;
    if (row.quantity < FLOPS_FP64 || row.quantity > FLOPS_FP16 || !parse_u64(rest, &lanes)) {
        add_uncounted(histogram, row.counter);
        return;
    }
    uint64_t *narrowest = &histogram->narrowest[row.quantity - FLOPS_FP64];
    if (lanes > 1 && (!*narrowest || lanes < *narrowest))
        *narrowest = lanes;
    if (masked)
        histogram->work->doubts |= HAS_MASKED;
    row.weight = (double)lanes;
    add_row(histogram, sde_sum(masked ? SUM_MASKABLE : SUM_CERTAIN, row.quantity), row);
}

/* From the first operand of an iform, or 0. */
static uint64_t register_bits(Text operands)
{
    static const char *const registers[] = {"XMM", "YMM", "ZMM"};
    for (size_t i = 0; i < LENGTH(registers); i++)
        if (text_starts_nocase(operands, registers[i]))
            return 128U << i;
    return 0;
}

static void add_instruction(Histogram *histogram, SdeRow row)
{
    Text operands = row.counter, mnemonic = text_cut(&operands, '_');
    bool packed;
    const Fused *fused = fused_instruction(mnemonic, &row.quantity, &packed);
    if (!fused) {
        add_uncounted(histogram, row.counter);
        return;
    }
    unsigned precision = row.quantity - FLOPS_FP64;
    uint64_t lane_bits = 64U >> precision, lanes = packed ? register_bits(operands) / lane_bits : 1;
    if (!lanes) {
        lanes = histogram->narrowest[precision] ? histogram->narrowest[precision] : 128 / lane_bits;
        histogram->work->doubts |= HAS_FMA_OF_NO_WIDTH;
    }
    /* A mask profile lists every AVX-512 instruction, whether or not it ran with a mask. */
    bool maskable = operands.n ? text_has(operands, "MASK") : packed;
    row.weight = (double)lanes * fused->extra_if_unmasked;
    add_row(histogram, sde_sum(maskable ? SUM_MASKABLE : SUM_CERTAIN, row.quantity), row);
}

/* Whether the row holds bytes, or FLOPs that are not in another row. */
static bool matters(Text line)
{
    if (line.p[0] == '*')
        return text_starts(line, "*mem-read-") || text_starts(line, "*mem-write-") ||
               text_starts(line, "*elements_fp_");
    if (line.p[0] == 'V')
        return text_starts(line, "VFM") || text_starts(line, "VFNM") || text_starts(line, "VFCM") ||
               text_starts(line, "V4F") || text_starts(line, "VDPBF16");
    return line.p[0] == 'T' &&
           (text_starts(line, "TDP") || text_starts(line, "TCMM") || text_starts(line, "TMMUL"));
}

static bool read_row(Histogram *histogram, Text line)
{
    Text fields[2];
    SdeRow row = {.quantity = BYTES_L1};
    if (split_blanks(line, fields, 2) != 2 || !parse_u64(fields[1], &row.count))
        return false;
    Text rest = row.counter = fields[0];
    bool is_read = text_eat(&rest, "*mem-read-");
    if (is_read || text_eat(&rest, "*mem-write-")) {
        uint64_t size;
        if (!parse_u64(rest, &size))
            return true;
        row.weight = (double)size;
        add_row(histogram, is_read ? SUM_READ : SUM_WRITTEN, row);
    } else if (text_eat(&rest, "*elements_fp_")) {
        add_elements(histogram, row, rest);
    } else {
        add_instruction(histogram, row);
    }
    return true;
}

static bool refuse(Parser *parser, const char *cause)
{
    if (parser->mix) {
        input_error(parser->in, "%s", cause);
        parser->mix->is_damaged = true;
    } else {
        input_leaves_to_whole(parser->in);
    }
    return false;
}

/* Reads as far as the *total row. False, after an error, if that does not come. */
static bool read_histogram(Parser *parser, SdeSection *section)
{
    Histogram histogram = {parser, &section->work};
    Input *in = parser->in;
    Text line;
    while (line_of_report(in, &line) && !in->unterminated) {
        line = text_trim_left(line);
        /* Pin's own mix tool numbers the rows. */
        if (line.n && is_digit(line.p[0]))
            text_word(&line), line = text_trim_left(line);
        if (text_starts(line, "*total")) {
            parse_u64(text_last_word(&line), &section->instructions);
            return true;
        }
        if (text_starts(line, "# E") || text_starts(line, "# $") || split_find_text(line, START)) {
            input_unread(in);
            break;
        }
        if (line.n && matters(line) && !read_row(&histogram, line))
            return refuse(parser, "expected a name and a count: this SDE file is damaged");
    }
    return refuse(parser, "a histogram ends before its *total row: this SDE file is cut");
}

static void pass_on(Parser *parser, const SdeSection *section)
{
    if (parser->mix)
        sde_mix_add(parser->mix, section);
    else
        *vec_push(&parser->sections) = *section;
}

/* The lines up to the first section list the threads, and where each image was loaded. */
static void read_start(Parser *parser)
{
    SdeSection start = {FILE_START};
    for (Text line; line_of_report(parser->in, &line);) {
        const char *id = split_find_text(line, "OS-TID ");
        Text rest = id ? text_span(id + strlen("OS-TID "), text_end(line)) : TEXT("");
        if (!start.thread)
            parse_u64(text_word(&rest), &start.thread);
        if (split_find_text(line, START) || split_find(line, '$') ||
            (split_find_text(line, "EMIT") && !split_find_text(line, "IMAGE"))) {
            input_unread(parser->in);
            break;
        }
        for (Text word; (word = text_word(&line)).n;)
            start.images = 31 * start.images + fingerprint(word);
    }
    pass_on(parser, &start);
}

static void read_thread(Parser *parser, Text heading)
{
    SdeSection thread = {OF_THREAD};
    parse_u64(text_word(&heading), &thread.thread);
    for (Text line; line_of_report(parser->in, &line) && !text_has(line, "$dynamic-counts");) {
        if (text_has(line, START)) {
            input_unread(parser->in);
            return;
        }
    }
    if (read_histogram(parser, &thread))
        pass_on(parser, &thread);
}

static void start_functions(Parser *parser, Text heading)
{
    Text fields[3];
    if (split_blanks(heading, fields, 3) >= 3 && text_is(fields[2], "0"))
        pass_on(parser, &(SdeSection){ALL_THREADS_START});
}

static void read_function(Parser *parser, Text heading)
{
    const char *image = text_find(heading, " IMG: ");
    Text name = text_trim(image ? text_span(heading.p, image) : heading);
    if (parser->mix)
        arena_reset(&parser->functions);
    SdeSection function = {OF_FUNCTION, .function = arena_copy(&parser->functions, name)};
    if (read_histogram(parser, &function))
        pass_on(parser, &function);
}

static void read_process(Parser *parser)
{
    SdeSection process = {OF_PROCESS, .line_number = parser->in->line_number};
    if (read_histogram(parser, &process)) {
        Text line = {0};
        while (line_of_report(parser->in, &line) && !text_trim(line).n)
            continue;
        /* The next file starts on this line, if this one lacks its last newline. */
        if (text_has(line, START))
            input_unread(parser->in);
        if (!text_starts(text_trim_left(line), "# END_GLOBAL_DYNAMIC_STATS"))
            refuse(parser, "no END_GLOBAL_DYNAMIC_STATS line: this SDE file is cut");
    }
    pass_on(parser, &process);
    parser->in_file = false;
}

static void end_file(Parser *parser)
{
    if (parser->in_file && !(parser->mix && parser->mix->is_damaged))
        refuse(parser, "no " GLOBAL " section: the program crashed under SDE, or the file is cut");
    parser->in_file = false;
}

static Text uncommented(Text line)
{
    line = text_trim_left(line);
    text_eat(&line, "# ");
    return line;
}

static void read_section(Parser *parser, Text line)
{
    Text heading = uncommented(line);
    if (text_has(line, START)) {
        input_unread(parser->in);
        end_file(parser);
        input_line(parser->in, &line);
        parser->in_file = true;
        read_start(parser);
    } else if (text_starts(heading, GLOBAL)) {
        read_process(parser);
    } else if (text_eat(&heading, THREAD)) {
        read_thread(parser, heading);
    } else if (text_eat(&heading, FUNCTIONS)) {
        start_functions(parser, heading);
    } else if (text_eat(&heading, FUNCTION)) {
        read_function(parser, heading);
    }
}

/* Reads on for as long as one file follows another. */
static void read_sections(Input *in, void *state)
{
    static const char *const for_run[] = {GLOBAL, START, NULL};
    static const char *const for_threads[] = {GLOBAL, START, THREAD, NULL};
    static const char *const for_functions[] = {GLOBAL, START, FUNCTIONS, FUNCTION, NULL};
    Parser *parser = state;
    int by = parser->settings->by;
    const char *const *marks = by == BY_THREAD     ? for_threads
                               : by == BY_FUNCTION ? for_functions
                                                   : for_run;
    Text line;
    parser->in = in;
    if (!parser->mix && input_line(in, &line)) {
        parser->in_file = parser->began_in_file = !text_starts(line, START);
        input_unread(in);
    }
    while ((!parser->in_file || input_skip_to(in, marks)) && input_line(in, &line)) {
        if (!parser->in_file && !text_starts(line, START)) {
            input_unread(in);
            return;
        }
        read_section(parser, line);
    }
}

static bool is_outside_histograms(Text line)
{
    return text_starts(line, "XDIS ") || text_starts(line, "# " FUNCTION) ||
           text_starts(line, "# EMIT_") || text_starts(line, START);
}

static const char *section_start(Text text, const void *parser)
{
    return first_line_that(text, is_outside_histograms);
}

static void *fork_parser(void *whole)
{
    Parser *part = ecalloc(1, sizeof *part);
    part->settings = ((const Parser *)whole)->settings;
    part->notes = &part->own_notes;
    return part;
}

static bool merge_parser(void *whole_state, void *part_state)
{
    Parser *whole = whole_state;
    const Parser *part = part_state;
    if (whole->in_file != part->began_in_file)
        return false;
    for (size_t i = 0; i < part->sections.count; i++)
        sde_mix_add(whole->mix, &part->sections.items[i]);
    notes_merge(whole->notes, part->notes);
    whole->in_file = part->in_file;
    return true;
}

static void free_parser(void *state)
{
    Parser *part = state;
    vec_free(&part->sections);
    arena_free(&part->functions);
    notes_free(part->notes);
    free(part);
}

static void read_sde(Input *in, void *context)
{
    static const Parting parting = {fork_parser, merge_parser, free_parser};
    Readers *readers = context;
    SdeMix mix = {in, readers};
    Parser parser = {in, &readers->study.settings, &readers->study.notes, .mix = &mix};
    sde_run(readers, in);
    Text line;
    if (input_line(in, &line))
        read_section(&parser, line);
    read_in_parts(in, read_sections, section_start, &parting, &parser);
    end_file(&parser);
    sde_mix_drop(&mix);
    arena_free(&parser.functions);
}

/* After a cut file, the next one's first line may follow on the same line. */
static bool claims_sde(Text line, const Input *in, void *context)
{
    return split_find_text(line, START) || text_starts(uncommented(line), GLOBAL);
}

const Dialect sde_dialect = {.name = "sde",
                             .what = "Intel SDE's -mix output",
                             .form = DIALECT_LINES,
                             .claims = claims_sde,
                             .read = read_sde};
