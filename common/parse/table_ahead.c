/* What the rows ahead say of a column: its type, and its decimal mark. */
#include "common/base/held.h"
#include "common/base/units.h"
#include "common/parse/table_cells.h"
#include "common/read/input_edge.h"

enum { LOOK_AHEAD_BYTES = 256 << 10 };

void table_look_ahead(TableIn *table, bool (*look)(const TableIn *row, void *state), void *state)
{
    if (!look(table, state) || table->unpack)
        return;
    input_look_ahead(table->in, LOOK_AHEAD_BYTES);
    Text rows = input_unread_text(table->in);
    if (rows.n >= LOOK_AHEAD_BYTES) {
        const char *last = text_find_last_byte((Text){rows.p, LOOK_AHEAD_BYTES}, '\n');
        rows.n = last ? (size_t)(last + 1 - rows.p) : table->in_array ? LOOK_AHEAD_BYTES : 0;
    }
    char *text = memcpy(erealloc(NULL, rows.n + 1 + INPUT_PADDING, 1), rows.p, rows.n);
    text[rows.n] = '\n';
    Input in;
    input_open_part(&in, table->in, text, rows.n + 1);
    TableIn copy = *table;
    copy.in = copy.json.in = &in;
    copy.json.unescaped = (Buffer){0};
    table_make_room(&copy);

    Voice unheard = {.is_held = true}, *heard = voice;
    voice = &unheard;
    while (table_row(&copy) && look(&copy, state))
        continue;
    voice = heard;
    held_free(&unheard);
    vec_free(&copy.json.unescaped);
    table_free_room(&copy);
    free(text);
}

typedef struct {
    int column;
    char proved, hint; /* '?' for hints that disagree */
} MarkSearch;

/* Other columns may hold versions or addresses: they only hint, and their dots group nothing. */
static bool seek_mark(const TableIn *row, void *state)
{
    MarkSearch *search = state;
    bool has_number = false;
    for (int at = 0; (size_t)at < row->cells; at++) {
        Text cell = table_bare(table_raw(row, at));
        if (at == search->column)
            cut_unit_from_number(&cell);
        char mark = decimal_mark_of(cell);
        if (mark && at == search->column)
            search->proved = mark;
        else if (mark == '.' || (mark && text_find_byte(cell, mark)))
            search->hint = (char)(search->hint && search->hint != mark ? '?' : mark);
        has_number |= table_is_numeric(cell);
    }
    return has_number && !search->proved;
}

void table_look_for_mark(TableIn *table, int column)
{
    MarkSearch search = {column};
    table->looked_ahead = true;
    table_look_ahead(table, seek_mark, &search);
    if (search.proved || (search.hint && search.hint != '?')) {
        table->decimal_mark = (char)(search.proved ? search.proved : search.hint);
        table->mark_is_assumed = !search.proved && search.hint == '.';
    }
}

typedef struct ColumnKind {
    size_t numbers, words; /* a word that repeats the last one is not counted */
    size_t ratios, marked; /* of those words; the latter includes the former */
    uint64_t last_word;
    bool has_ids;
    bool has_total; /* beneath numbers, and so no word; nor is the Mean after it */
} ColumnKind;

static bool is_number(Text cell)
{
    double unused;
    Text number = cell, symbol = cut_unit_from_number(&number);
    if (!parse_local_double(number, '.', &unused) && !parse_local_double(number, ',', &unused))
        return parse_clock(cell, &unused);
    return symbol.n == 0 || unit_named(symbol, DIM_NONE).dimension;
}

/* 1.5x, ~12, $0.40, 35 W or 1.2 ± 0.1; but not 3D, 64x64, 1.2.3 or 2.0-rc. */
static Marks marks_of(Text cell)
{
    bool has_opening = text_eat(&cell, "~") || text_eat(&cell, "<") || text_eat(&cell, ">") ||
                       text_eat(&cell, "$") || text_eat(&cell, "≈");
    Text number = {cell.p, 0};
    while (number.n < cell.n && text_find_byte(TEXT("0123456789.,+-"), cell.p[number.n]))
        number.n++;
    Text rest = text_after(cell, number.n), mark = text_trim(rest);
    if (!number.n || !is_number(number))
        return NO_MARKS;
    if (!has_opening && text_in_list(mark, RATIO_MARKS))
        return MARKS_RATIOS;
    if (has_opening || text_has(mark, "±") || text_has(mark, "/-") || text_starts(mark, "("))
        return MARKS_OTHER;
    for (size_t i = 0; i < mark.n; i++)
        if (is_digit(mark.p[i]))
            return NO_MARKS;
    return mark.n < rest.n || text_has(number, ".") ? MARKS_OTHER : NO_MARKS;
}

static bool count_kinds(const TableIn *row, void *state)
{
    for (size_t column = 0; column < row->columns; column++) {
        ColumnKind *kind = (ColumnKind *)state + column;
        Text cell = table_bare(table_raw(row, (int)column));
        bool may_be_number = cell.n && !is_letter(cell.p[0]);
        uint64_t word = cell.n;
        kind->has_ids |= cell.n == 1;
        for (size_t i = 0; i < cell.n; i++) {
            word = 31 * word + (unsigned char)cell.p[i];
            kind->has_ids |= is_digit(cell.p[i]) || cell.p[i] == '.' || cell.p[i] == '/';
        }
        if (parse_u64(cell, &(uint64_t){0}) || (may_be_number && is_number(cell))) {
            kind->numbers++;
        } else if (kind->numbers && !kind->words &&
                   (table_names_total(cell) || (kind->has_total && table_names_summary(cell)))) {
            kind->has_total = true;
        } else if (word != kind->last_word && !table_means_unknown(cell)) {
            Marks marks = may_be_number ? marks_of(cell) : NO_MARKS;
            kind->ratios += marks == MARKS_RATIOS;
            kind->marked += marks != NO_MARKS;
            kind->words++;
            kind->last_word = word;
        }
    }
    return true;
}

static ColumnKind kind_of(TableIn *table, int column)
{
    if (!table->kinds.count && !input_leaves_to_whole(table->in)) {
        (void)vec_at(&table->kinds, table->columns);
        table_look_ahead(table, count_kinds, table->kinds.items);
    }
    return (size_t)column < table->kinds.count ? table->kinds.items[column] : (ColumnKind){0};
}

bool table_holds_words(TableIn *table, int column)
{
    ColumnKind kind = kind_of(table, column);
    return kind.words > kind.numbers;
}

bool table_all_numbers(TableIn *table, int column)
{
    return kind_of(table, column).words == 0;
}

Marks table_marks(TableIn *table, int column)
{
    ColumnKind kind = kind_of(table, column);
    if (!kind.marked || 2 * kind.marked < kind.words)
        return NO_MARKS;
    return kind.ratios == kind.words ? MARKS_RATIOS : MARKS_OTHER;
}

typedef struct {
    const bool *chosen;
    Map seen;
    Buffer cells;
    bool has_twins;
} Twins;

static bool seek_twins(const TableIn *row, void *state)
{
    Twins *twins = state;
    twins->cells.count = 0;
    for (size_t column = 0; column < row->columns; column++) {
        if (twins->chosen[column])
            buffer_add_text(&twins->cells, table_raw(row, (int)column));
        *vec_push(&twins->cells) = '\0';
    }
    size_t before = map_count(&twins->seen);
    twins->has_twins = map_intern(&twins->seen, buffer_text(&twins->cells)) < before;
    return !twins->has_twins;
}

bool table_rows_differ_in(TableIn *table, const bool *columns)
{
    Twins twins = {columns};
    table_look_ahead(table, seek_twins, &twins);
    map_free(&twins.seen);
    vec_free(&twins.cells);
    return !twins.has_twins;
}

bool table_holds_choices(TableIn *table, int column)
{
    ColumnKind kind = kind_of(table, column);
    return kind.words > 1 && !kind.has_ids;
}
