#include "common/parse/table_units.h"

#include "common/parse/table_cells.h"

#define STATISTICS "avg,mean,median,max,total,sum"

static Unit wanted_unit(const char *wanted)
{
    return unit_named(text_of(wanted ? wanted : ""), DIM_NONE);
}

/*
 * Each cell is a unit, perhaps in brackets, or empty, or a dash. Nsight Compute's row, which starts
 * with an empty cell, also has units that we do not know.
 */
static bool take_unit_row(TableIn *table, Text line)
{
    bool open = false, has_known = false, has_unknown = false;
    while (line.p && table->unit_row.count < table->columns) {
        Text cell = table_bare(table_take_cell(&line, table->delimiter, table->quoted, &open));
        Text symbol = text_ends(cell, ")") || text_ends(cell, "]")
                          ? cut_unit_from_name(&cell, DIM_NONE)
                          : cell;
        if (text_is(symbol, "-"))
            symbol.n = 0;
        bool is_known = unit_named(symbol, DIM_NONE).dimension;
        if (symbol.n && !is_known &&
            (!table->unit_row.count || table->unit_row.items[0].n || table_is_amount(cell)))
            return false;
        has_known |= is_known;
        has_unknown |= symbol.n && !is_known;
        Text kept = arena_copy(&table->arena, symbol);
        *vec_push(&table->unit_row) = kept;
    }
    return !line.p && table->unit_row.count == table->columns && table->columns > 1 &&
           (has_known || !has_unknown);
}

void table_open_with_units(TableIn *table, Input *in)
{
    table_open(table, in);
    for (Text line; table->delimiter && input_line(in, &line);) {
        if (is_ruled_line(line))
            continue;
        if (table->alignment)
            line = aligned_to_tsv(line, table->alignment, table->columns, &table->joined);
        if (!take_unit_row(table, line)) {
            table->unit_row.count = 0;
            input_unread(in);
        }
        return;
    }
}

typedef struct {
    const char *stems;
    Dimension dimension;
} Stems;

static bool has_stem(Text name, const void *context)
{
    const Stems *stems = context;
    bool starts_so = false;
    for (Text list = text_of(stems->stems); list.n && !starts_so;) {
        Text stem = text_cut(&list, ',');
        starts_so = name.n >= stem.n && text_equal_nocase((Text){name.p, stem.n}, stem);
    }
    if (!starts_so || text_in_list(name, stems->stems))
        return starts_so;
    Text symbol = cut_unit_from_name(&name, stems->dimension);
    if (symbol.n == 0 || !text_in_list(name, stems->stems))
        return false;
    Dimension dimension = unit_named(symbol, stems->dimension).dimension;
    return !dimension || !stems->dimension || dimension == stems->dimension;
}

int table_column_stem(const TableIn *table, const char *stems, const char *wanted)
{
    int found = NO_COLUMN;
    for (Text list = text_of(stems); list.n && found == NO_COLUMN;) {
        char *stem = text_dup(text_cut(&list, ','));
        Stems one = {stem, wanted_unit(wanted).dimension};
        for (size_t column = 0; column < table->columns && found == NO_COLUMN; column++)
            if (has_stem(table_name(table, column), &one))
                found = (int)column;
        free(stem);
    }
    return found;
}

bool table_has_stem(Text start, const char *stems, const char *wanted)
{
    bool is_mentioned = false;
    for (Text list = text_of(stems); list.n && !is_mentioned;)
        is_mentioned = table_mentions(start, text_cut(&list, ','));
    return is_mentioned &&
           table_has_such(start, has_stem, &(Stems){stems, wanted_unit(wanted).dimension});
}

static Text without_joint(Text name)
{
    name.n -= name.n && !is_letter(name.p[name.n - 1]) && !is_digit(name.p[name.n - 1]);
    return name;
}

/* time_unit is for time, real_time and cpu_time, and "Metric Unit" for "Metric Value". */
static bool is_unit_of(Text candidate, Text name)
{
    candidate.n -= candidate.n && to_lower(candidate.p[candidate.n - 1]) == 's';
    if (candidate.n < 5 || !text_is_nocase(text_after(candidate, candidate.n - 4), "unit"))
        return false;
    Text stem = without_joint((Text){candidate.p, candidate.n - 4});
    if (name.n > 5 && text_is_nocase(text_after(name, name.n - 5), "value"))
        name = without_joint((Text){name.p, name.n - 5});
    return stem.n && name.n >= stem.n && text_equal_nocase(text_after(name, name.n - stem.n), stem);
}

/* A column called just "unit" may be meant for any column but counts and a leading x. */
static void find_unit_column(const TableIn *table, UnitColumn *amounts, Text name)
{
    static const char counts[] = "samples,count,cnt,n,iterations,iters,calls,runs,threads,ranks,"
                                 "nodes,procs,cores,gpus,step";
    for (int column = 0; (size_t)column < table->columns; column++) {
        if (is_unit_of(table_name(table, (size_t)column), name)) {
            amounts->unit_column = column;
            amounts->owns_unit_column = true;
            return;
        }
    }
    int shared = table_column_any(table, UNIT_NAMES);
    if (shared == NO_COLUMN || text_in_list(name, counts))
        return;
    amounts->owns_unit_column = shared == amounts->column + 1 || text_in_list(name, "value,score");
    bool is_x = amounts->column == 0 && !amounts->wanted.dimension &&
                !text_in_list(name, "min,mean,avg,median,time");
    if (amounts->owns_unit_column || !is_x)
        amounts->unit_column = shared;
}

/*
 * The unit in time_ms_mean, "Time (ms) GPU" or kb_read. A first word may be something else, as in
 * ns_solver, and what is divided after it is another quantity.
 */
static Text unit_within(Text name, Dimension expected)
{
    static const char qualifiers[] = STATISTICS ",min,elapsed,read,write,written,sent,received";
    for (size_t n = name.n; n-- > 1 && name.p[n] != '/';) {
        if (!text_find_byte(TEXT("_ .-"), name.p[n]))
            continue;
        Text stem = {name.p, n}, rest = text_after(name, n + 1);
        if (text_starts_nocase(rest, "per"))
            break;
        Text symbol = cut_unit_from_name(&stem, expected);
        if (unit_named(symbol, expected).dimension && (symbol.n > 1 || text_is(symbol, "s")) &&
            (stem.n || text_in_list(rest, qualifiers)))
            return symbol;
    }
    return TEXT("");
}

/* The end of time_cycles or CpuTicks, which have no known length; but not of time_10_cycles. */
static Text ticks_ending(Text name)
{
    static const char ticks[] = "cycles,cyc,kcycles,mcycles,gcycles,ticks,clocks,clks,jiffies,tsc";
    for (size_t at = 0; at < name.n; at++) {
        Text stem = {name.p, at}, word = {name.p + at, 0};
        while (at + word.n < name.n && is_letter(word.p[word.n]))
            word.n++;
        bool starts_word = !at || !is_letter(name.p[at - 1]) || word.p[0] != to_lower(word.p[0]);
        Text rest = text_after(name, at + word.n);
        stem = without_joint(stem);
        if (starts_word && text_in_list(word, ticks) && !(stem.n && is_digit(stem.p[stem.n - 1])) &&
            (!rest.n || text_in_list(text_after(rest, 1), STATISTICS ",min,elapsed")))
            return word;
    }
    return TEXT("");
}

/* Empty if the header states none. Sets `stem` to the name without a unit at its end. */
static Text symbol_in_name(const TableIn *table, Text *stem, Dimension expected)
{
    Text name = *stem, symbol = cut_unit_from_name(stem, expected), last = name;
    if (text_in_list(symbol, STATISTICS ",wall") ||
        (text_is_nocase(symbol, "min") && text_has(table->header, "ax)")))
        symbol.n = 0;
    for (Text rest = name; rest.n;)
        last = text_cut(&rest, '_');
    if (!symbol.n && expected == DIM_BYTES && text_in_list(last, "sectors,pages,blocks"))
        return last;
    symbol = symbol.n ? symbol : unit_within(name, expected);
    return symbol.n || expected != DIM_TIME ? symbol : ticks_ending(name);
}

UnitColumn table_units(const TableIn *table, int column, const char *wanted)
{
    Unit unit = wanted_unit(wanted);
    UnitColumn amounts = {column, unit, unit, TEXT(""), NO_COLUMN};
    if (column == NO_COLUMN)
        return amounts;
    Text name = table_name(table, (size_t)column), stem = name;
    amounts.symbol = symbol_in_name(table, &stem, unit.dimension);
    if (table->unit_row.count && table->unit_row.items[column].n)
        amounts.symbol = table->unit_row.items[column];
    if (amounts.symbol.n)
        amounts.unit = unit_named(amounts.symbol, unit.dimension);
    /* A column called just "bytes" says what it holds, more than in which unit. */
    if (!amounts.unit.dimension || !amounts.symbol.n || text_is_nocase(name, "bytes"))
        find_unit_column(table, &amounts, amounts.symbol.n && stem.n ? stem : name);
    amounts.is_plain = amounts.unit_column == NO_COLUMN &&
                       amounts.unit.dimension == unit.dimension &&
                       amounts.unit.factor == unit.factor;
    return amounts;
}

void unit_column_force(UnitColumn *column, Unit unit)
{
    column->unit = unit;
    column->unit_column = NO_COLUMN;
    column->is_plain = unit.factor == column->wanted.factor;
}

static void read_unit_column(TableIn *table, const UnitColumn *column, Amount *amount)
{
    Text symbol = table_bare(table_raw(table, column->unit_column));
    if (symbol.n == 0 || table_is_numeric(symbol))
        return;
    Dimension expected = column->unit.dimension;
    Unit unit = unit_named(symbol, expected);
    bool is_for_another = expected && unit.dimension != expected &&
                          (column->symbol.n || (unit.dimension && !column->owns_unit_column));
    if (!is_for_another)
        *amount = (Amount){0, unit, symbol};
}

/* Finds the unit, and returns the cell without it. */
static Text read_unit(TableIn *table, const UnitColumn *column, Amount *amount)
{
    Text cell = table_bare(table_raw(table, column->column)), number = cell;
    Text symbol = cut_unit_from_number(&number);
    Unit unit = symbol.n ? unit_named(symbol, column->unit.dimension) : (Unit){0};
    if (symbol.n && !column->unit.dimension && text_in_list(symbol, RATIO_MARKS)) {
        *amount = (Amount){0, column->unit, column->symbol};
        return number;
    }
    if (unit.dimension) {
        *amount = (Amount){0, unit, symbol};
        return number;
    }
    *amount = (Amount){0, column->unit, column->symbol};
    if (column->unit_column != NO_COLUMN)
        read_unit_column(table, column, amount);
    return cell;
}

static bool is_clock(Text cell, Amount *amount)
{
    double ns;
    if (!parse_clock(cell, &ns))
        return false;
    *amount = (Amount){ns / 1e9, {DIM_TIME, 1e9}, TEXT("s")};
    return true;
}

bool table_amount(TableIn *table, const UnitColumn *column, Amount *amount)
{
    Text raw = table_raw(table, column->column), number = read_unit(table, column, amount);
    if (raw.n == 0)
        return false;
    if (number.n == raw.n && is_digit(raw.p[raw.n - 1]) && !split_has_any(raw, ":,"))
        return table_double(table, column->column, &amount->value);
    if (is_clock(table_bare(raw), amount))
        return true;
    if (text_find_byte(number, ':'))
        return table_refuse(table, column->column, number,
                            "is not a time such as 1:02:03 or 2:03.0");
    bool is_smallest = amount->unit.factor == 1 && amount->unit.dimension <= DIM_FLOPS;
    return table_number(table, column->column, number, is_smallest ? MOSTLY_WHOLE : ANY_FRACTION,
                        &amount->value);
}

bool table_any_converted(TableIn *table, const UnitColumn *column, double *value)
{
    static const char *const nouns[] = {
        [DIM_NONE] = "plain number",    [DIM_BYTES] = "size",    [DIM_TIME] = "time",
        [DIM_FLOPS] = "count of FLOPs", [DIM_PERCENT] = "share", [DIM_BYTE_RATE] = "bandwidth",
        [DIM_FLOP_RATE] = "FLOP rate",  [DIM_RATE] = "rate",
    };
    Amount amount;
    if (!table_amount(table, column, &amount))
        return false;
    if (amount.unit.dimension == column->wanted.dimension) {
        bool is_same = amount.unit.factor == column->wanted.factor;
        *value = is_same ? amount.value : amount.value * amount.unit.factor / column->wanted.factor;
        return true;
    }
    char *why = easprintf("is in '%.*s', which is no unit of a %s", TEXT_ARG(amount.symbol),
                          nouns[column->wanted.dimension]);
    table_refuse(table, column->column, table_bare(table_raw(table, column->column)), why);
    free(why);
    return false;
}

bool table_any_rounded(TableIn *table, const UnitColumn *column, uint64_t *value)
{
    Amount amount;
    Text cell = table_bare(table_raw(table, column->column));
    bool is_bare = read_unit(table, column, &amount).n == cell.n && !text_find_byte(cell, ':');
    if (is_bare && amount.unit.dimension == column->wanted.dimension &&
        amount.unit.factor == column->wanted.factor &&
        (amount.unit.dimension != DIM_TIME || !text_find_byte(cell, '.')))
        return table_any_u64(table, column->column, value);
    double real;
    if (!table_any_converted(table, column, &real))
        return false;
    if (real < 0 || real + 0.5 >= 0x1p64)
        return table_refuse(table, column->column, cell, real < 0 ? "is negative" : "is too large");
    *value = (uint64_t)(real + 0.5);
    return true;
}
