/*
 * The data.txt of NERSC's roofline scripts: ceilings, and perhaps points. FLOPS is GFLOP/s.
 *
 *     memroofs 4000 900
 *     mem_roof_names 'L2' 'HBM'
 *     comproofs 7000 3500
 *     comp_roof_names 'FMA' 'No-FMA'
 *     AI_HBM 2.5 12.5
 *     AI_L2 1.25 5
 *     FLOPS 1800 4200
 *     labels 'naive' 'tiled'
 */
#include "in_parts.h"

typedef VEC(double) Numbers;
typedef VEC(Text) Labels;

typedef struct {
    Study *study;
    Input *in;
    Numbers bandwidths, peaks, gflop_per_s;
    Numbers intensities[QUANTITY_COUNT + 1]; /* by level; at NO_QUANTITY if the line names none */
    Numbers hbm_intensities;
    Labels level_names, peak_names, labels;
    bool has_ddr; /* then HBM is another level */
    Arena arena;
} Parser;

static const Profiler nersc = {0};

static void read_numbers(Parser *parser, Text line, Numbers *numbers)
{
    numbers->count = 0;
    line = text_cut(&line, '#');
    for (Text word; (word = text_word(&line)).n;) {
        long double value;
        if (!parse_plain_number(word, &value)) {
            input_error(parser->in, "'%.*s' is not a number", TEXT_ARG(word));
            value = NAN;
        }
        *vec_push(numbers) = (double)value;
    }
}

/* Quoted labels need no space between them. */
static void read_labels(Parser *parser, Text line, Labels *labels)
{
    labels->count = 0;
    while ((line = text_trim(line)).n && line.p[0] != '#') {
        char quote = line.p[0];
        bool quoted = quote == '\'' || quote == '"';
        line = text_after(line, quoted);
        if (quoted && !text_find_byte(line, quote)) {
            input_error(parser->in, "a label has no closing quote");
            return;
        }
        Text label = quoted ? text_cut(&line, quote) : text_word(&line);
        *vec_push(labels) = arena_copy(&parser->arena, label);
    }
}

static Numbers *numbers_for(Parser *parser, Text keyword)
{
    if (text_is(keyword, "memroofs"))
        return &parser->bandwidths;
    if (text_is(keyword, "comproofs"))
        return &parser->peaks;
    if (text_is(keyword, "FLOPS") || text_is(keyword, "GFLOPs"))
        return &parser->gflop_per_s;
    if (text_is(keyword, "AI"))
        return &parser->intensities[NO_QUANTITY];
    if (text_is(keyword, "AI_HBM"))
        return &parser->hbm_intensities;
    Quantity level = text_eat(&keyword, "AI_") ? read_level(parser->in, keyword) : NO_QUANTITY;
    return level == NO_QUANTITY ? NULL : &parser->intensities[level];
}

static Labels *labels_for(Parser *parser, Text keyword)
{
    if (text_is(keyword, "mem_roof_names"))
        return &parser->level_names;
    if (text_is(keyword, "comp_roof_names"))
        return &parser->peak_names;
    return text_is(keyword, "labels") ? &parser->labels : NULL;
}

/* Stops at another dialect's line, or one that repeats a keyword and so starts another file. */
static void read_lines(Parser *parser)
{
    for (Text whole;
         (parser->bandwidths.count ? input_line : line_of_report)(parser->in, &whole);) {
        Text line = whole, keyword = text_word(&line);
        Numbers *numbers = numbers_for(parser, keyword);
        Labels *labels = labels_for(parser, keyword);
        if (numbers && !numbers->count) {
            read_numbers(parser, line, numbers);
        } else if (labels && !labels->count) {
            read_labels(parser, line, labels);
        } else if (numbers || labels || input_is_claimed(parser->in, whole)) {
            input_unread(parser->in);
            return;
        }
    }
}

static Quantity level_of(const Parser *parser, Text name)
{
    return parser->has_ddr && text_is_nocase(name, "HBM") ? BYTES_MCDRAM
                                                          : read_level(parser->in, name);
}

static void add_roofs(Parser *parser, const Numbers *values, const Labels *names, bool are_peaks)
{
    if (values->count != names->count) {
        input_error(parser->in, "%zu %s but %zu names for them", values->count,
                    are_peaks ? "comproofs" : "memroofs", names->count);
        return;
    }
    for (size_t i = 0; i < values->count; i++) {
        Text name = names->items[i];
        Quantity quantity = are_peaks ? precision_in(name) : level_of(parser, name);
        if (quantity != NO_QUANTITY)
            study_add_roof(parser->study,
                           study_roof(parser->study, parser->in, quantity, name, values->items[i]));
    }
}

static void move_intensities(Parser *parser, Numbers *from, Quantity level)
{
    if (from->count && level != NO_QUANTITY && !parser->intensities[level].count) {
        parser->intensities[level] = *from;
        *from = (Numbers){0};
    }
}

static bool points_are_whole(Parser *parser)
{
    size_t points = parser->gflop_per_s.count;
    if (parser->labels.count && parser->labels.count < points) {
        input_error(parser->in, "%zu labels, but %zu values on the FLOPS line",
                    parser->labels.count, points);
        return false;
    }
    for (Quantity q = BYTES_L1; q <= BYTES_DRAM; q++) {
        size_t count = parser->intensities[q].count;
        if (count && count != points) {
            input_error(parser->in, "%zu intensities at %s, but %zu values on the FLOPS line",
                        count, quantity_name(q).p, points);
            return false;
        }
    }
    return true;
}

static void add_point(Parser *parser, Record record, size_t i)
{
    double flop_per_s = parser->gflop_per_s.items[i] * 1e9;
    if (isnan(flop_per_s))
        return;
    record.name = i < parser->labels.count
                      ? study_name(parser->study, parser->labels.items[i])
                      : study_numbered_name(parser->study, TEXT("nersc"), "point", i + 1);
    record_set(&record, FLOPS_ANY, flop_per_s);
    for (Quantity q = BYTES_L1; q <= BYTES_DRAM; q++)
        if (parser->intensities[q].count && parser->intensities[q].items[i] > 0)
            record_set(&record, q, flop_per_s / parser->intensities[q].items[i]);
    study_add(parser->study, &record);
}

static void add_points(Parser *parser)
{
    /* A bare AI line belongs to the only memory roof, or else to main memory. */
    bool one_roof = parser->level_names.count == 1;
    move_intensities(parser, &parser->hbm_intensities, level_of(parser, TEXT("HBM")));
    move_intensities(parser, &parser->intensities[NO_QUANTITY],
                     one_roof ? level_named(parser->level_names.items[0]) : BYTES_DRAM);
    if (!points_are_whole(parser))
        return;
    Record record = study_new_run(parser->study, parser->in, &nersc, SCOPE_PART);
    record.rates_only = true;
    record.seconds = 1;
    for (size_t i = 0; i < parser->gflop_per_s.count; i++)
        add_point(parser, record, i);
}

static bool starts_file(Text line)
{
    return text_starts(line, "memroofs ");
}

static void read_file(Input *in, Readers *readers)
{
    Parser parser = {.study = &readers->study, .in = in};
    read_lines(&parser);
    for (size_t i = 0; i < parser.level_names.count; i++)
        parser.has_ddr |= text_starts_nocase(parser.level_names.items[i], "DDR") ||
                          text_is_nocase(parser.level_names.items[i], "DRAM");
    add_roofs(&parser, &parser.bandwidths, &parser.level_names, false);
    add_roofs(&parser, &parser.peaks, &parser.peak_names, true);
    add_points(&parser);

    for (Quantity q = 0; q <= QUANTITY_COUNT; q++)
        vec_free(&parser.intensities[q]);
    vec_free(&parser.hbm_intensities);
    vec_free(&parser.bandwidths);
    vec_free(&parser.peaks);
    vec_free(&parser.gflop_per_s);
    vec_free(&parser.level_names);
    vec_free(&parser.peak_names);
    vec_free(&parser.labels);
    arena_free(&parser.arena);
}

static bool claims_nersc(Text line, const Input *in, void *context)
{
    line = text_trim_left(line);
    if (!text_starts(line, "mem") && !text_starts(line, "comp"))
        return false;
    Text keyword = text_word(&line);
    return text_is(keyword, "memroofs") || text_is(keyword, "comproofs") ||
           text_is(keyword, "mem_roof_names") || text_is(keyword, "comp_roof_names");
}

static void read_nersc(Input *in, void *readers)
{
    read_reports(in, readers, &(Reports){&nersc_dialect, starts_file, read_file});
}

const Dialect nersc_dialect = {.name = "nersc",
                               .what = "ceilings and points: NERSC's data.txt",
                               .form = DIALECT_LINES,
                               .claims = claims_nersc,
                               .read = read_nersc};
