/*
 * Any table with FLOPs, bytes and time, our own `points` among them.
 *
 *     name,flops,bytes,time_s
 *     axpy,2000000000,24000000000,0.4
 *
 * Points that are known only by intensity and gflop_per_s may stand in the same table.
 */
#include "common/parse/table_units.h"
#include "in_parts.h"

#define NAME_COLUMNS \
    "name,kernel,kernel_name,kernel name,region,function,routine,label,benchmark,test,case"

typedef struct {
    const char *names;
    Quantity quantity;
} AmountColumn;

static const AmountColumn amount_columns[] = {
    {"fp64_flops", FLOPS_FP64},
    {"fp32_flops", FLOPS_FP32},
    {"fp16_flops", FLOPS_FP16},
    {"matrix_flops", MATRIX_ANY},
    {"l1_bytes", BYTES_L1},
    {"l2_bytes", BYTES_L2},
    {"l3_bytes", BYTES_L3},
    {"dram_bytes,ddr_bytes,hbm_bytes", BYTES_DRAM},
    {"mcdram_bytes,hbm_bytes", BYTES_MCDRAM},
};

/* The first are in seconds unless a unit is stated; the others are times only with one. */
#define TIME_STEMS "time,runtime"
#define OTHER_TIME_STEMS "duration,dur,elapsed,total"

#define TOTAL_TOLERANCE 1e-3

typedef struct {
    Study *study;
    TableIn *table;
    Record run;
    int source_at, name_at, level_at, precision_at, bytes_time_at, host_at, rank_at;
    UnitColumn flops, bytes, time;
    int intensity_at, gflop_per_s_at, gb_per_s_at, accuracy_at, launches_at, counted_at;
    int peak_at, bandwidth_at, peak_source_at, bandwidth_source_at;
    int amounts_at[LENGTH(amount_columns)];
    bool time_needs_unit, has_amounts, has_details, may_have_totals;
} Parser;

static const Profiler any_table = {
    .for_flops = "the table needs a flops column",
    .for_bytes = "the table needs a bytes column",
    .for_time = "the table needs a time_s column; or give --time",
};

static UnitColumn find_amount(const TableIn *table, const char *names, const char *unit)
{
    int column = table_column_any(table, names);
    return table_units(table, column == NO_COLUMN ? table_column_stem(table, names, unit) : column,
                       unit);
}

static void find_time(Parser *parser)
{
    const TableIn *table = parser->table;
    int column = table_column_any(table, "time_s,seconds");
    if (column == NO_COLUMN)
        column = table_column_stem(table, TIME_STEMS, "s");
    parser->time_needs_unit = column == NO_COLUMN;
    if (column == NO_COLUMN)
        column = table_column_stem(table, OTHER_TIME_STEMS, "s");
    parser->time = table_units(table, column, "s");
}

static void find_columns(Parser *parser)
{
    const TableIn *table = parser->table;
    parser->source_at = table_column(table, "source");
    parser->name_at = table_column_any(table, NAME_COLUMNS);
    parser->level_at = table_column(table, "level");
    parser->precision_at = table_column(table, "precision");
    parser->flops = find_amount(table, "flops,flop", "FLOP");
    parser->bytes = find_amount(table, "bytes", "B");
    parser->host_at = table_column(table, "host");
    parser->rank_at = table_column(table, "rank");
    parser->bytes_time_at = table_column(table, "bytes_time_s");
    parser->intensity_at = table_column(table, "intensity");
    parser->gflop_per_s_at = table_column(table, "gflop_per_s");
    parser->gb_per_s_at = table_column(table, "gb_per_s");
    parser->accuracy_at = table_column(table, "accuracy");
    parser->launches_at = table_column(table, "launches");
    parser->counted_at = table_column(table, "counted_pct");
    parser->peak_at = table_column(table, "peak_gflop_per_s");
    parser->bandwidth_at = table_column(table, "peak_gb_per_s");
    parser->peak_source_at = table_column(table, "peak_source");
    parser->bandwidth_source_at = table_column(table, "bandwidth_source");
    for (size_t i = 0; i < LENGTH(amount_columns); i++) {
        int column = table_column_any(table, amount_columns[i].names);
        parser->has_amounts |= column != NO_COLUMN;
        /* HBM is main memory, unless there is another. */
        parser->amounts_at[i] = i && column == parser->amounts_at[i - 1] ? NO_COLUMN : column;
    }
    find_time(parser);
    parser->has_details = table_column_any(table, "accuracy,launches,counted_pct,host,rank,"
                                                  "peak_gflop_per_s,peak_gb_per_s") != NO_COLUMN;
}

static double checked(TableIn *table, int column, double value)
{
    if (value < 0) {
        input_error(table->in, "%.*s is negative", TEXT_ARG(table_name(table, (size_t)column)));
        table->bad_row = true;
    }
    return value;
}

/* NAN if the cell is empty. */
static double measure_at(TableIn *table, int column)
{
    double value;
    return column != NO_COLUMN && table_double(table, column, &value)
               ? checked(table, column, value)
               : NAN;
}

static double seconds_in_row(Parser *parser)
{
    TableIn *table = parser->table;
    Amount amount;
    double seconds;
    if (parser->time_needs_unit && parser->time.column != NO_COLUMN &&
        !(table_amount(table, &parser->time, &amount) && amount.symbol.n))
        return NAN;
    if (!table_converted(table, &parser->time, &seconds))
        return NAN;
    return checked(table, parser->time.column, seconds);
}

/* A count with no unit keeps every digit, and takes none from a column of units. */
static bool count_in_row(TableIn *table, const UnitColumn *column, long double *count)
{
    Text cell = table_raw(table, column->column);
    uint64_t whole;
    double converted;
    if (cell.n && column->unit.factor == 1 && parse_padded_digits(cell, &whole)) {
        *count = whole;
        return true;
    }
    cell = unquoted(cell);
    if (!cell.n || (column->unit.factor == 1 && !is_letter(cell.p[cell.n - 1])))
        return table_count(table, column->column, count);
    if (!table_converted(table, column, &converted))
        return false;
    *count = checked(table, column->column, converted);
    return converted >= 0;
}

static uint32_t source_at(Parser *parser, int column, uint32_t otherwise)
{
    Text source = table_text(parser->table, column);
    return source.n ? study_word(parser->study, source) : otherwise;
}

static void read_amounts(Parser *parser, Record *record, Quantity precision, Quantity level)
{
    TableIn *table = parser->table;
    long double amount;
    for (size_t i = 0; i < LENGTH(amount_columns) && parser->has_amounts; i++) {
        Quantity q = amount_columns[i].quantity;
        if (parser->amounts_at[i] != NO_COLUMN &&
            table_count(table, parser->amounts_at[i], &amount))
            record_set(record, q == MATRIX_ANY && ONLY(precision) & ALL_MATRIX ? precision : q,
                       amount);
    }
    if (count_in_row(table, &parser->bytes, &amount))
        record_set(record, level, amount);
    if (!count_in_row(table, &parser->flops, &amount)) {
        if (parser->flops.column != NO_COLUMN && record->known & ALL_FLOPS)
            record->missing |= ONLY(FLOPS_ANY);
        return;
    }
    long double rest = amount - record_sum(record, ALL_FLOPS);
    if (rest <= -1) {
        input_error(table->in, "flops is less than the sum of its precisions");
        table->bad_row = true;
    } else if (rest >= 1 || !(record->known & ALL_FLOPS)) {
        record_set(record, record->known & ONLY(precision) ? FLOPS_ANY : precision, rest);
    }
}

/* Gives a row the FLOPs or bytes that it lacks, where its rates or its intensity imply them. */
static void read_rates(Parser *parser, Record *record, Quantity precision, Quantity level)
{
    TableIn *table = parser->table;
    double gflop_per_s = measure_at(table, parser->gflop_per_s_at);
    double gb_per_s = measure_at(table, parser->gb_per_s_at);
    double intensity = measure_at(table, parser->intensity_at);
    if (table->bad_row)
        return;
    if (!record->known && isnan(record->seconds) && !(isnan(gflop_per_s) && isnan(gb_per_s))) {
        record->rates_only = true;
        record->seconds = 1;
    }
    double flops = gflop_per_s * 1e9 * record->seconds, bytes = gb_per_s * 1e9 * record->seconds;
    if (record_has_flops(record))
        flops = (double)record_sum(record, ALL_FLOPS);
    if (record->known & ONLY(level))
        bytes = (double)record->amounts[level];
    if (isnan(flops))
        flops = bytes * intensity;
    if (isnan(bytes))
        bytes = flops / intensity;
    if (!(record->known & ALL_FLOPS) && !isnan(flops))
        record_set(record, precision, flops);
    if (!(record->known & ALL_LEVELS) && isfinite(bytes))
        record_set(record, level, bytes);
}

/* What only our own table has. */
static void read_details(Parser *parser, Record *record, Quantity precision, Quantity level,
                         Ceilings *ceilings)
{
    TableIn *table = parser->table;
    Text accuracy = table_text(table, parser->accuracy_at);
    for (Accuracy a = EXACT; a <= ESTIMATE && accuracy.n; a++)
        if (text_is(accuracy, accuracy_names[a]))
            record->accuracy = a;
    if (record->accuracy == AT_LEAST && !(record->known & ALL_FLOPS))
        record->low = record->known;
    uint64_t rank;
    if (parse_u64(table_text(table, parser->rank_at), &rank) && rank <= INT32_MAX)
        record->rank = (int32_t)rank;
    record->host = source_at(parser, parser->host_at, record->host);
    table_u64(table, parser->launches_at, &record->launches);
    double counted_pct = measure_at(table, parser->counted_at);
    record->counted_pct = counted_pct >= 0 && counted_pct <= 100 ? (float)counted_pct : NAN;
    double peak = measure_at(table, parser->peak_at),
           bandwidth = measure_at(table, parser->bandwidth_at);
    if (!(peak > 0 || bandwidth > 0))
        return;
    *ceilings = (Ceilings){0};
    record->ceilings = ceilings;
    ceilings_raise(ceilings, precision, peak,
                   source_at(parser, parser->peak_source_at, record->source));
    ceilings_raise(ceilings, level, bandwidth,
                   source_at(parser, parser->bandwidth_source_at, record->source));
}

/* Both add up, and a sum of both is seldom met by chance. */
static double work_of(const Record *record)
{
    return record->known ? (double)record_sum(record, record->known) : NAN;
}

/* False if the row is no point. */
static bool read_row(Parser *parser, Record *record, Ceilings *ceilings)
{
    TableIn *table = parser->table;
    record_copy(record, &parser->run);
    record->is_row = true;
    Text level_name = table_text(table, parser->level_at);
    Quantity level = level_name.n ? read_level(table->in, level_name) : BYTES_DRAM;
    Quantity precision = precision_in(table_text(table, parser->precision_at));
    if (level == NO_QUANTITY)
        return false;
    Text name = text_trim(table_text(table, parser->name_at));
    record->name = study_name(parser->study, name.n ? name : TEXT("table"));
    record->source = source_at(parser, parser->source_at, record->source);
    record->seconds = seconds_in_row(parser);
    record->bytes_seconds = measure_at(table, parser->bytes_time_at);
    read_amounts(parser, record, precision, level);
    if (!(record->known & ALL_FLOPS && record->known & ALL_LEVELS))
        read_rates(parser, record, precision, level);
    if (parser->has_details)
        read_details(parser, record, precision, level, ceilings);
    return !table->bad_row && !(parser->may_have_totals && table_is_total(table, work_of(record)));
}

static void read_rows(TableIn *table, Study *study, const void *whole)
{
    Parser parser = *(const Parser *)whole;
    parser.table = table;
    parser.study = study;
    parser.run = study_new_run(study, table->in, &any_table, SCOPE_PART);
    Record record;
    Ceilings ceilings;
    while (table_row(table))
        if (read_row(&parser, &record, &ceilings))
            study_add(study, &record);
}

/* A region may be called total, so a first row of that name waits for the others to prove it. */
static void read_all_rows(Parser *parser, Readers *readers)
{
    TableIn *table = parser->table;
    Record first;
    Ceilings ceilings;
    if (!table_row(table))
        return;
    Place place = input_place(table->in);
    bool is_point = read_row(parser, &first, &ceilings);
    bool waits = is_point && parser->may_have_totals && table->totals.stand_alone &&
                 table_names_total(table_text(table, parser->name_at));
    if (is_point && !waits)
        study_add(parser->study, &first);
    read_rows_in_parts(table, readers, read_rows, parser);
    if (waits && table->totals.rows > 2 &&
        fabs(table->totals.sum / work_of(&first) - 2) < TOTAL_TOLERANCE)
        say_note_at(place, "this row sums up the others, and is left out");
    else if (waits)
        study_add(parser->study, &first);
}

static void read_table(Input *in, void *context)
{
    Readers *readers = context;
    const Settings *settings = &readers->study.settings;
    TableIn table;
    table_open_with_units(&table, in);
    Parser parser = {&readers->study, &table,
                     study_new_run(&readers->study, in, &any_table, SCOPE_PART)};
    find_columns(&parser);
    table.totals.adds_up = true;
    table.totals.stand_alone = !settings->name || !(settings->sum || settings->ranks);
    /* Our own points have none, until all are to be added. */
    parser.may_have_totals = parser.accuracy_at == NO_COLUMN || !table.totals.stand_alone;
    read_all_rows(&parser, readers);
    table_close(&table);
}

static bool has_time_column(Text start)
{
    return table_has(start, "seconds") ||
           table_has_stem(start, TIME_STEMS ",duration,dur,elapsed", "s") ||
           table_has(start, "total_ns");
}

/* FLOPs and something to go with them; or the bytes of a run that is to be joined by name. */
static bool claims_table(Text start, const Input *in, void *context)
{
    if (!in->forced && !has_delimiter(start))
        return false;
    bool has_bytes = table_has_any(start, "bytes,dram_bytes,hbm_bytes,l1_bytes,l2_bytes,l3_bytes");
    if (table_has_any(start, "flops,flop,fp64_flops,fp32_flops,fp16_flops,matrix_flops"))
        return in->forced || has_bytes || table_has_any(start, NAME_COLUMNS) ||
               has_time_column(start);
    if (table_has(start, "gflop_per_s"))
        return has_bytes || table_has_any(start, "intensity,gb_per_s");
    return has_bytes && table_has_any(start, NAME_COLUMNS) && has_time_column(start);
}

const Dialect table_dialect = {
    .name = "table",
    .what = "any table with flops, bytes and time_s columns, such as our points",
    .form = DIALECT_TABLE,
    .claims = claims_table,
    .read = read_table};
