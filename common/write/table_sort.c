#include "common/write/table_sort.h"

#include "common/base/sort.h"

static size_t row_cells(const Sorter *sorter)
{
    return sorter->keys.count + sorter->written->count;
}

static const Cell *row_at(const Sorter *sorter, size_t row)
{
    return sorter->cells.items + row * row_cells(sorter);
}

/* A text that is a number, as in a column that came from a user's table, is sorted as one. */
static Cell as_key(const Cell *cell)
{
    double number;
    bool is_number =
        cell->type == CELL_TEXT && parse_double((Text){cell->text, cell->size}, &number);
    return is_number ? cell_double(number) : *cell;
}

/* A double cannot tell time stamps in nanoseconds apart. */
static long double exact_value(const Cell *cell)
{
    if (cell->type == CELL_U64 || cell->type == CELL_I64)
        return cell->type == CELL_U64 ? (long double)cell->u64 : (long double)cell->i64;
    return cell->type == CELL_FIXED ? (long double)cell->i64 / real_powers_of_ten[cell->size]
                                    : cell->real;
}

static int compare_cells(const Cell *a, const Cell *b, bool falls)
{
    int kind = (a->type == CELL_TEXT) + 2 * (a->type == CELL_EMPTY);
    int other_kind = (b->type == CELL_TEXT) + 2 * (b->type == CELL_EMPTY);
    if (kind != other_kind || a->type == CELL_EMPTY)
        return kind - other_kind;
    int order = a->type == CELL_TEXT
                    ? text_compare((Text){a->text, a->size}, (Text){b->text, b->size})
                    : (exact_value(a) > exact_value(b)) - (exact_value(a) < exact_value(b));
    return falls ? -order : order;
}

static int compare_rows(const Sorter *sorter, const Cell *a, const Cell *b)
{
    int order = 0;
    for (size_t i = 0; i < sorter->keys.count && order == 0; i++)
        order = compare_cells(a + i, b + i, sorter->keys.items[i].falls);
    return order;
}

static int compare_keyed(const void *left, const void *right, void *sorter)
{
    const Keyed *a = left, *b = right;
    int order = compare_rows(sorter, row_at(sorter, a->value), row_at(sorter, b->value));
    return order ? order : (a->value > b->value) - (a->value < b->value);
}

/* The rows' numbers in order, to be freed, and how many are wanted. The fast sort does the most. */
static Keyed *order_rows(Sorter *sorter, size_t *wanted)
{
    size_t count = sorter->rows;
    Keyed *order = erealloc(NULL, count, sizeof *order);
    double sign = sorter->keys.items[0].falls ? -1 : 1;
    for (size_t row = 0; row < count; row++)
        order[row] = (Keyed){key_of_double(sign * cell_value(row_at(sorter, row)) + 0.0), row};
    sort_keyed(order, count);
    *wanted = sorter->top && sorter->top < count ? sorter->top : count;
    for (size_t start = 0, end = 0; start < *wanted; start = end) {
        while (end < count && order[end].key == order[start].key)
            end++;
        qsort_r(order + start, end - start, sizeof *order, compare_keyed, sorter);
    }
    return order;
}

/* Names repeat, so each is kept once. */
static void keep_texts(Sorter *sorter, size_t from)
{
    for (Cell *cell = sorter->cells.items + from; cell < vec_end(&sorter->cells); cell++)
        if (cell->type == CELL_TEXT) {
            uint32_t id = map_intern(&sorter->texts, (Text){cell->text, cell->size});
            cell->text = map_key(&sorter->texts, id).p;
        }
}

static void forget_rows(Sorter *sorter)
{
    vec_free(&sorter->cells);
    map_free(&sorter->texts);
    sorter->rows = 0;
    sorter->is_full = false;
}

static void keep_top(Sorter *sorter)
{
    Sorter best = {sorter->keys, sorter->written, sorter->top, .is_full = true};
    size_t count, cells = row_cells(sorter);
    Keyed *order = order_rows(sorter, &count);
    for (size_t i = 0; i < count * cells; i++)
        *vec_push(&best.cells) = row_at(sorter, order[i / cells].value)[i % cells];
    best.rows = count;
    keep_texts(&best, 0);
    free(order);
    forget_rows(sorter);
    *sorter = best;
}

void sorter_add(Sorter *sorter, const Cell *cells)
{
    enum { SLACK_ROWS = 64 };
    size_t start = sorter->cells.count;
    for (size_t i = 0; i < sorter->keys.count; i++)
        *vec_push(&sorter->cells) = as_key(&cells[sorter->keys.items[i].place]);
    if (sorter->is_full &&
        compare_rows(sorter, sorter->cells.items + start, row_at(sorter, sorter->top - 1)) >= 0) {
        sorter->cells.count = start;
        return;
    }
    for (size_t i = 0; i < sorter->written->count; i++)
        *vec_push(&sorter->cells) = cells[sorter->written->items[i]];
    keep_texts(sorter, start);
    if (++sorter->rows > SLACK_ROWS && sorter->top && sorter->rows / 2 > sorter->top)
        keep_top(sorter);
}

void sorter_release(Sorter *sorter, void (*put)(const Cell *cells, void *context), void *context)
{
    if (sorter->cells.count == 0)
        return;
    size_t count;
    Keyed *order = order_rows(sorter, &count);
    VEC(Cell) whole = {0};
    for (size_t row = 0; row < count; row++) {
        const Cell *kept = row_at(sorter, order[row].value) + sorter->keys.count;
        for (size_t i = 0; i < sorter->written->count; i++)
            *vec_at(&whole, sorter->written->items[i]) = kept[i];
        put(whole.items, context);
    }
    vec_free(&whole);
    free(order);
    forget_rows(sorter);
}
