#include "common/write/table_text.h"

#include <math.h>

#include "common/base/escape.h"
#include "common/write/shorten.h"
#include "common/write/table_fit.h"
#include "common/write/terminal.h"

/* Rows are held to be measured; a longer table is written in blocks, and its columns only widen. */
enum { BLOCK_ROWS = 2000, PROSE_INDENT = 2, MARKDOWN_NAME_MOST = 100 };

/* A cell up to this long is copied with one move of a fixed size. */
enum { CELL_MOVE = 32 };

typedef struct {
    size_t start;      /* in `texts` */
    uint32_t size, id; /* the id is among its column's texts, if they are shortened */
    bool is_plain;     /* a column for each byte, and nothing to escape */
} HeldCell;

struct TextTable {
    TextColumns columns;
    bool exactly, header, header_is_due, is_markdown, has_prose, has_written;
    uint64_t rows;
    VEC(HeldCell) cells;
    VEC(double) bars;
    Buffer texts;
    double longest_bar;
    size_t bar_width;
};

Showing column_showing(const Column *column)
{
    Text name = text_of(column->name);
    if (column->flags & COLUMN_EXACT)
        return SHOW_EXACT;
    if (column->flags & COLUMN_SECONDS || (text_ends(name, "_s") && !text_ends(name, "_per_s")))
        return SHOW_SECONDS;
    if (text_ends(name, "bytes"))
        return SHOW_BYTES;
    if (text_ends(name, "_ns"))
        return SHOW_NS;
    if (text_ends(name, "flops"))
        return SHOW_FLOPS;
    return text_ends(name, "_pct") || text_ends(name, "_percent") ? SHOW_PERCENT : SHOW_PLAIN;
}

static char *put_percent(char *to, double value)
{
    uint64_t tenths = (uint64_t)(fabs(value) * 10 + 0.5);
    *to = '-';
    to = format_decimal(to + (value < 0 && tenths), tenths, 1);
    *to++ = '%';
    return to;
}

static char *put_for_people(char *to, const Cell *cell, Showing unit)
{
    unit = cell->showing ? cell->showing : unit;
    if (unit == SHOW_EXACT ||
        (unit == SHOW_PLAIN && (cell->type == CELL_U64 || cell->type == CELL_I64)))
        return format_cell(to, cell);
    double value = cell_value(cell);
    if (unit == SHOW_PERCENT && fabs(value) < 1e15)
        return put_percent(to, value);
    if (unit == SHOW_BYTES)
        return format_human_bytes(to, value);
    if (unit == SHOW_NS || unit == SHOW_SECONDS)
        return value ? format_human_ns(to, unit == SHOW_NS ? value : value * 1e9)
                     : format_u64(to, 0);
    return format_human_number(to, value);
}

static void set_widths(TextTable *text)
{
    for (size_t i = 0; i < text->columns.count; i++) {
        TextColumn *column = &text->columns.items[i];
        size_t name_width = terminal_width(column->name);
        bool is_beneath = column->flags & COLUMN_PROSE && !text->is_markdown;
        column->width = column->widest > name_width ? column->widest : name_width;
        if (is_beneath || !(column->is_used || text->exactly))
            column->width = 0;
        else if (text->is_markdown)
            column->width =
                text->exactly || column->flags & COLUMN_PROSE ? SIZE_MAX : MARKDOWN_NAME_MOST;
    }
    if (!text->is_markdown)
        text->bar_width = fit_columns(&text->columns, terminal_columns(), text->rows > 1);
    for (TextColumn *column = text->columns.items; column < vec_end(&text->columns); column++)
        column->was_left_out |=
            !column->width && !(column->flags & COLUMN_PROSE) && (column->is_used || text->exactly);
}

static Text held_text(const TextTable *text, const HeldCell *cell)
{
    return (Text){text->texts.items + cell->start, cell->size};
}

/*
 * Earlier blocks' texts are remembered, so that a name keeps its short form. Where most differ,
 * that would cost more than it saves, and is tried only now and then.
 */
static void shorten_column(TextTable *text, size_t index)
{
    enum { BLOCKS_UNTRIED = 16 };
    TextColumn *column = &text->columns.items[index];
    VEC(Text) cells = {0};
    if (map_count(&column->texts) > BLOCK_ROWS / 2) {
        map_clear(&column->texts);
        column->shortened.count = 0;
        column->untried = BLOCKS_UNTRIED;
    }
    for (size_t at = index; at < text->cells.count; at += text->columns.count) {
        HeldCell *cell = &text->cells.items[at];
        cell->id = column->untried ? (uint32_t)cells.count
                                   : map_intern(&column->texts, held_text(text, cell));
        *vec_push(&cells) = held_text(text, cell);
    }
    size_t count = column->untried ? cells.count : map_count(&column->texts);
    if (count != column->shortened.count || column->short_width != column->width) {
        arena_reset(&column->arena);
        vec_reserve(&column->shortened, count);
        shorten_names(
            column->untried ? cells.items : column->texts.keys.items, count,
            (Room){(double)column->width, column->needs_measuring ? terminal_measure : NULL},
            &column->arena, column->shortened.items);
        column->shortened.count = column->untried ? 0 : count;
        column->short_width = column->width;
    }
    for (size_t at = index; at < text->cells.count; at += text->columns.count) {
        HeldCell *cell = &text->cells.items[at];
        Text shortened = column->shortened.items[cell->id];
        cell->start = text->texts.count;
        cell->size = (uint32_t)shortened.n;
        vec_reserve(&text->texts, text->texts.count + shortened.n + CELL_MOVE);
        buffer_add_text(&text->texts, shortened);
    }
    column->untried -= column->untried != 0;
    vec_free(&cells);
}

/* Returns the columns used. */
static inline size_t put_cell(Text cell, bool is_plain, size_t columns)
{
    if (!is_plain || cell.n > columns)
        return terminal_put(cell, columns);
    if (cell.n <= CELL_MOVE)
        out_advance((char *)memcpy(out_room(CELL_MOVE), cell.p, CELL_MOVE) + cell.n);
    else
        out_text(cell);
    return cell.n;
}

/* The header, if there are no cells. Padding waits until something follows it. */
static void put_row(const TextTable *text, const HeldCell *cells, double bar)
{
    size_t owed = 0;
    for (size_t i = 0; i < text->columns.count; i++) {
        const TextColumn *column = &text->columns.items[i];
        Text cell = cells ? held_text(text, &cells[i]) : column->name;
        bool is_plain = cells && cells[i].is_plain;
        if (column->width == 0)
            continue;
        if (cell.n == 0) {
            owed += column->width;
        } else if (column->is_text) {
            terminal_pad(owed);
            owed = column->width - put_cell(cell, is_plain, column->width);
        } else {
            terminal_pad(owed + column->width - (is_plain ? cell.n : terminal_width(cell)));
            put_cell(cell, is_plain, SIZE_MAX);
            owed = 0;
        }
        bool has_bar = column->flags & COLUMN_BAR && text->bar_width;
        if (has_bar && fabs(bar) > 0) {
            terminal_pad(owed + 1);
            owed = text->bar_width - terminal_bar(bar / text->longest_bar, text->bar_width);
        } else if (has_bar) {
            owed += 1 + text->bar_width;
        }
        owed += COLUMN_GAP;
    }
}

static void put_prose(const TextTable *text, const HeldCell *cells)
{
    for (size_t i = 0; i < text->columns.count; i++)
        if (text->columns.items[i].flags & COLUMN_PROSE && cells[i].size)
            terminal_wrap(held_text(text, &cells[i]), 0, PROSE_INDENT, terminal_columns());
}

/* The header, if there are no cells. */
static void put_markdown_row(const TextTable *text, const HeldCell *cells)
{
    for (size_t i = 0; i < text->columns.count; i++) {
        if (text->columns.items[i].width == 0)
            continue;
        out_string("| ");
        markdown_put(cells ? held_text(text, &cells[i]) : text->columns.items[i].name);
        out_char(' ');
    }
    out_char('|');
    out_newline();
}

static void put_header(const TextTable *text)
{
    bool has_columns = false;
    for (size_t i = 0; i < text->columns.count; i++)
        has_columns |= text->columns.items[i].width != 0;
    if (!text->header || !has_columns)
        return;
    if (!text->is_markdown) {
        terminal_bold(true);
        put_row(text, NULL, 0);
        terminal_bold(false);
        out_newline();
        return;
    }
    if (text->has_written)
        out_newline();
    put_markdown_row(text, NULL);
    for (size_t i = 0; i < text->columns.count; i++)
        if (text->columns.items[i].width)
            out_string(text->columns.items[i].is_text ? "| --- " : "| ---: ");
    out_printf("|\n");
}

static void put_block(void *context)
{
    TextTable *text = context;
    if (text->bars.count == 0)
        return;
    if (text->header_is_due) {
        set_widths(text);
        put_header(text);
    }
    for (size_t i = 0; i < text->columns.count; i++)
        if (text->columns.items[i].width &&
            text->columns.items[i].width < text->columns.items[i].widest)
            shorten_column(text, i);
    for (size_t row = 0; row < text->bars.count; row++) {
        const HeldCell *cells = text->cells.items + row * text->columns.count;
        if (text->is_markdown) {
            put_markdown_row(text, cells);
            continue;
        }
        put_row(text, cells, text->bars.items[row]);
        out_newline();
        if (text->has_prose)
            put_prose(text, cells);
    }
    text->has_written = true;
    text->header_is_due = false;
    text->cells.count = text->bars.count = text->texts.count = 0;
}

TextTable *text_table_open(const Table *table, const Places *places, const TableStyle *style)
{
    TextTable *text = ecalloc(1, sizeof *text);
    *text = (TextTable){.exactly = style->fields,
                        .header = !style->no_header,
                        .header_is_due = true,
                        .is_markdown = style->format == FORMAT_MARKDOWN};
    for (size_t i = 0; i < places->count; i++) {
        const Column *column = &table->columns[places->items[i]];
        *vec_push(&text->columns) =
            (TextColumn){.place = places->items[i],
                         .name = text_of(column->name),
                         .flags = column->flags | (text->exactly ? COLUMN_KEPT : 0),
                         .showing = column_showing(column)};
        text->has_prose |= column->flags & COLUMN_PROSE;
    }
    out_on_idle(put_block, text);
    return text;
}

/* Returns its width. */
static size_t hold_cell(TextTable *text, const Cell *cell, TextColumn *column)
{
    Buffer *texts = &text->texts;
    Text shown = {cell->text, cell->type == CELL_TEXT ? cell->size : 0};
    vec_reserve(texts, texts->count + shown.n + FORMAT_MAX + CELL_MOVE);
    char *to = texts->items + texts->count;
    bool is_plain = cell->type != CELL_TEXT || copy_if_plain(to, shown, '"');
    if (cell->type != CELL_TEXT && cell->type != CELL_EMPTY)
        shown = text_span(to, put_for_people(to, cell, column->showing));
    *vec_push(&text->cells) = (HeldCell){texts->count, (uint32_t)shown.n, 0, is_plain};
    texts->count += shown.n;
    if (is_plain)
        return shown.n;
    column->needs_measuring = true;
    return terminal_width(shown);
}

/* A column that was left out for being constant may be wanted once it is not. */
static void watch_for_change(TextTable *text, TextColumn *column)
{
    Text cell = held_text(text, &text->cells.items[text->cells.count - 1]);
    if (text->rows == 0)
        buffer_add_text(&column->first, cell);
    column->varies = !text_equal(cell, buffer_text(&column->first));
    text->header_is_due |= column->varies && column->was_left_out;
}

void text_table_row(TextTable *text, const Cell *cells)
{
    double bar = 0;
    for (TextColumn *column = text->columns.items; column < vec_end(&text->columns); column++) {
        const Cell *cell = &cells[column->place];
        size_t width = hold_cell(text, cell, column);
        if (width > column->widest) {
            /* Text that is already cut short does not need a new header to grow. */
            bool is_cut = column->width < column->widest && (column->is_text || !column->width);
            text->header_is_due |= width > column->width && !is_cut;
            column->widest = width;
            column->is_used = true;
        }
        if (!column->varies)
            watch_for_change(text, column);
        column->is_text |= cell->type == CELL_TEXT;
        if (column->flags & COLUMN_BAR) {
            bar = cell_value(cell);
            double full = column->showing == SHOW_PERCENT && fabs(bar) < 100 ? 100 : fabs(bar);
            text->longest_bar = full > text->longest_bar ? full : text->longest_bar;
        }
    }
    *vec_push(&text->bars) = bar;
    text->rows++;
    if (text->bars.count == BLOCK_ROWS)
        put_block(text);
}

void text_table_heading(TextTable *text, Text heading)
{
    put_block(text);
    if (text->rows)
        out_newline();
    if (text->is_markdown) {
        out_string("#### ");
        markdown_put(heading);
        out_newline();
    } else {
        terminal_wrap(heading, 0, 0, terminal_columns());
    }
    text->has_written = text->header_is_due = true;
    text->longest_bar = 0;
}

static void say_left_out(const TextTable *text)
{
    enum { VALUE_SHOWN = 20 };
    Buffer list = {0};
    for (const TextColumn *column = text->columns.items; column < vec_end(&text->columns);
         column++) {
        if (!column->was_left_out)
            continue;
        buffer_add_text(&list, list.count ? TEXT(", ") : TEXT("Left out for lack of room: "));
        buffer_add_text(&list, column->name);
        if (!column->varies && column->first.count && column->first.count <= VALUE_SHOWN) {
            buffer_add_text(&list, TEXT(" = "));
            buffer_add_text(&list, buffer_text(&column->first));
        }
    }
    if (list.count && text->header)
        terminal_wrap(buffer_text(&list), 0, 0, terminal_columns());
    else if (list.count)
        say_note("%.*s", (int)list.count, list.items);
    vec_free(&list);
}

void text_table_close(TextTable *text, bool header_if_empty)
{
    put_block(text);
    if (text->rows == 0 && header_if_empty) {
        text->exactly = true;
        set_widths(text);
        put_header(text);
    }
    if (text->rows)
        say_left_out(text);
    out_on_idle(NULL, NULL);
    for (TextColumn *column = text->columns.items; column < vec_end(&text->columns); column++) {
        vec_free(&column->first);
        map_free(&column->texts);
        vec_free(&column->shortened);
        arena_free(&column->arena);
    }
    vec_free(&text->columns);
    vec_free(&text->cells);
    vec_free(&text->bars);
    vec_free(&text->texts);
    free(text);
}
