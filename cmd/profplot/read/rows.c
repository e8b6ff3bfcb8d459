/* Parts only parse: the rows that they hold are handed to the picture in order, as they merge. */
#include "rows.h"

#include "columns.h"
#include "common/schema/schema.h"

/* Numbers are kept within a range in which no layout can overflow. */
#define LARGEST 1e30
#define SMALLEST 1e-30

typedef struct {
    Map *map;
    Buffer key;
    uint32_t last;
    bool last_is_raw; /* its cells needed no unquoting, and it has no remark */
} KeyReader;

/* A row's numbers and words are held apart, and only those that the table has. */
typedef struct {
    uint32_t ids[KEY_SETS];
    bool is_remainder;
} HeldRow;

typedef struct {
    Plotter *plotter;
    const Plan *plan;
    const Columns *columns;
    size_t y_count;
    Scales *scales;
    KeyReader keys[KEY_SETS];
    VEC(uint32_t) series_plus_one; /* by the key that it follows */
    Row row;
    double ys[SERIES_MAX];

    bool is_part;
    Scales own_scales;
    Map maps[KEY_SETS];
    VEC(HeldRow) held;
    VEC(double) numbers;
    VEC(Text) words;
    Arena texts;
} Reader;

/* Rows mostly repeat the key of the row before, and most cells are a few bytes. */
static bool repeats_last(const KeyReader *reader, const KeyColumns *columns, const TableIn *table)
{
    const char *at = reader->key.items, *end = at + reader->key.count;
    for (size_t i = 0; i < columns->count; i++) {
        Text cell = table_raw(table, columns->items[i]);
        if (cell.n >= (size_t)(end - at) || *at++ != KEY_SEPARATOR)
            return false;
        if (cell.n && (at[0] != cell.p[0] || (cell.n > 1 && memcmp(at, cell.p, cell.n) != 0)))
            return false;
        at += cell.n;
    }
    return at == end;
}

/* Empty cells at its end are left off, so that a key is the same before a later table adds parts.
 */
static uint32_t read_key(KeyReader *reader, const KeyColumns *columns, TableIn *table, Text remark)
{
    if (reader->last_is_raw && remark.n == 0 && repeats_last(reader, columns, table))
        return reader->last;
    Buffer *key = &reader->key;
    key->count = 0;
    buffer_add_text(key, remark);
    size_t length = key->count;
    reader->last_is_raw = remark.n == 0 && columns->count;
    for (size_t i = 0; i < columns->count; i++) {
        Text cell = table_text(table, columns->items[i]);
        reader->last_is_raw &= cell.n == table_raw(table, columns->items[i]).n;
        *vec_push(key) = KEY_SEPARATOR;
        buffer_add_text(key, cell);
        length = cell.n ? key->count : length;
    }
    return reader->last = map_intern(reader->map, (Text){key->items, length});
}

static inline double drawable(TableIn *table, int column, double value)
{
    if (fabs(value) > LARGEST) {
        input_error(table->in, "%.*s is %g, which is too large to draw",
                    TEXT_ARG(table_name(table, (size_t)column)), value);
        table->bad_row = true;
    }
    return fabs(value) < SMALLEST ? 0 : value;
}

__attribute__((flatten)) static inline double read_number(TableIn *table, int column)
{
    double value;
    return table_double(table, column, &value) ? drawable(table, column, value) : NAN;
}

/* A table that has our columns may still be someone's own, with units in its cells. */
static inline bool is_plain(const TableIn *table, const AmountColumn *from)
{
    Text cell = table_raw(table, from->cells.column);
    return from->is_ours && (cell.n == 0 || !is_letter(cell.p[cell.n - 1]));
}

/* In the unit of the column's first amount, or of the first y if it is of that dimension. */
static double convert_amount(TableIn *table, const AmountColumn *from, Scale *scale,
                             const Scale *first)
{
    int column = from->cells.column;
    Amount amount = {.unit = from->cells.unit};
    if (!(is_plain(table, from)
              ? table_double(table, column, &amount.value)
              : column != NO_COLUMN && table_amount(table, &from->cells, &amount)))
        return NAN;
    if (amount.value == 0 && !amount.unit.dimension)
        return 0;
    if (!scale->is_known)
        *scale = first->is_known && first->unit.dimension == amount.unit.dimension
                     ? *first
                     : (Scale){amount.unit, true};
    if (amount.unit.dimension != scale->unit.dimension) {
        input_error(table->in, "'%.*s' in column %.*s is not in a unit like those before it",
                    TEXT_ARG(table_text(table, column)),
                    TEXT_ARG(table_name(table, (size_t)column)));
        table->bad_row = true;
    } else if (amount.unit.factor != scale->unit.factor) {
        amount.value *= amount.unit.factor / scale->unit.factor;
    }
    return drawable(table, column, amount.value);
}

static inline double read_amount(TableIn *table, const AmountColumn *from, Scale *scale,
                                 const Scale *first)
{
    bool is_in_unit =
        is_plain(table, from) && scale->is_known && scale->unit.factor == from->cells.unit.factor;
    return is_in_unit ? read_number(table, from->cells.column)
                      : convert_amount(table, from, scale, first);
}

static double read_stamp(Scales *scales, TableIn *table, int column)
{
    uint64_t digits;
    int64_t stamp;
    if (parse_padded_digits(table_raw(table, column), &digits) && digits <= INT64_MAX)
        stamp = (int64_t)digits;
    else if (!table_i64(table, column, &stamp))
        return NAN;
    if (!scales->has_origin)
        scales->origin = stamp;
    scales->has_origin = true;
    int64_t since;
    return __builtin_sub_overflow(stamp, scales->origin, &since)
               ? (double)stamp - (double)scales->origin
               : (double)since;
}

/* False for a row that sums up the others, whose x need not be a number. */
static bool read_numbers(Reader *reader, TableIn *table)
{
    const Columns *columns = reader->columns;
    Scales *scales = reader->scales;
    for (size_t i = 0; i < reader->y_count; i++)
        reader->ys[i] = read_amount(table, &columns->ys[i], &scales->ys[i], &scales->ys[0]);
    if (table->totals.stand_alone && !table->bad_row && table_is_total(table, fabs(reader->ys[0])))
        return false;
    for (const size_t *at = columns->present; at < columns->present + columns->present_count; at++)
        if (reader->plan->stamps >> *at & 1)
            reader->row.numbers[*at] = read_stamp(scales, table, columns->numbers[*at]);
        else if (*at == X)
            reader->row.numbers[X] = read_amount(table, &columns->x, &scales->x, &scales->x);
        else
            reader->row.numbers[*at] = read_number(table, columns->numbers[*at]);
    return true;
}

static inline void hand_over(Reader *reader, const HeldRow *ids)
{
    Plotter *plotter = reader->plotter;
    Scene *scene = &plotter->scene;
    Row *row = &reader->row;
    for (size_t i = 0; i < reader->columns->present_count; i++) {
        size_t at = reader->columns->present[i];
        plotter->numbers_seen |= (unsigned)is_known(row->numbers[at]) << at;
    }
    plotter->row_count++;
    row->name = ids->ids[NAMES];
    row->group = ids->ids[GROUPS];
    row->is_remainder = ids->is_remainder;
    if (!reader->plan->numbers[X])
        row->numbers[X] = reader->plan->x_is_name ? row->name : (double)plotter->row_count;
    for (size_t i = 0; i < reader->y_count; i++) {
        row->series = ids->ids[SERIES] * (uint32_t)reader->y_count + (uint32_t)i;
        row->numbers[Y] = reader->ys[i];
        plotter->numbers_seen |= (unsigned)is_known(reader->ys[i]) << Y;
        scene->plan.picture->add(scene, row);
    }
}

static void hold(Reader *part, const HeldRow *ids)
{
    const Columns *columns = part->columns;
    *vec_push(&part->held) = *ids;
    for (size_t i = 0; i < part->y_count; i++)
        *vec_push(&part->numbers) = part->ys[i];
    for (size_t i = 0; i < columns->present_count; i++)
        *vec_push(&part->numbers) = part->row.numbers[columns->present[i]];
    for (size_t i = 0; i < WORDS_MAX; i++)
        if (columns->words[i] != NO_COLUMN)
            *vec_push(&part->words) = arena_copy(&part->texts, part->row.words[i]);
}

static void read_ids(Reader *reader, TableIn *table, HeldRow *row)
{
    const Columns *columns = reader->columns;
    row->is_remainder =
        columns->has_remainder && timer_is_remainder(table, columns->name, columns->remainder);
    for (size_t set = 0; set < KEY_SETS; set++) {
        if (columns->keys[set].count == 0 && map_count(reader->keys[set].map))
            continue;
        uint32_t *known = NULL;
        if (set == SERIES && columns->series_follows != SERIES)
            known = vec_at(&reader->series_plus_one, row->ids[columns->series_follows]);
        Text remark = set == NAMES && row->is_remainder && columns->names_timers
                          ? TEXT("the remainder")
                          : TEXT("");
        row->ids[set] = known && *known
                            ? *known - 1
                            : read_key(&reader->keys[set], &columns->keys[set], table, remark);
        if (known)
            *known = row->ids[set] + 1;
    }
}

static void read_row(Reader *reader, TableIn *table)
{
    const Columns *columns = reader->columns;
    if (!read_numbers(reader, table) || table->bad_row)
        return;
    for (size_t i = 0; i < WORDS_MAX; i++)
        if (columns->words[i] != NO_COLUMN)
            reader->row.words[i] = table_text(table, columns->words[i]);
    HeldRow ids = {0};
    read_ids(reader, table, &ids);
    if (reader->is_part)
        hold(reader, &ids);
    else
        hand_over(reader, &ids);
}

static void read_more_rows(TableIn *table, void *reader)
{
    while (table_row(table))
        read_row(reader, table);
}

static void *fork_reader(void *whole)
{
    const Reader *reader = whole;
    Reader *part = ecalloc(1, sizeof *part);
    *part = (Reader){NULL, reader->plan, reader->columns, reader->y_count, .is_part = true};
    part->own_scales = *reader->scales;
    part->scales = &part->own_scales;
    for (size_t set = 0; set < KEY_SETS; set++)
        part->keys[set].map = &part->maps[set];
    return part;
}

static bool same_scale(Scale a, Scale b)
{
    return a.is_known == b.is_known && a.unit.dimension == b.unit.dimension &&
           a.unit.factor == b.unit.factor;
}

static bool same_scales(const Scales *a, const Scales *b)
{
    bool same = same_scale(a->x, b->x) && a->has_origin == b->has_origin && a->origin == b->origin;
    for (size_t i = 0; i < SERIES_MAX; i++)
        same &= same_scale(a->ys[i], b->ys[i]);
    return same;
}

static void replay(Reader *reader, const Reader *part, uint32_t *const ids[KEY_SETS])
{
    const Columns *columns = reader->columns;
    size_t number = 0, word = 0;
    for (size_t row = 0; row < part->held.count; row++) {
        HeldRow held = part->held.items[row];
        for (size_t set = 0; set < KEY_SETS; set++)
            held.ids[set] = ids[set][held.ids[set]];
        for (size_t i = 0; i < reader->y_count; i++)
            reader->ys[i] = part->numbers.items[number++];
        for (size_t i = 0; i < columns->present_count; i++)
            reader->row.numbers[columns->present[i]] = part->numbers.items[number++];
        for (size_t i = 0; i < WORDS_MAX; i++)
            if (columns->words[i] != NO_COLUMN)
                reader->row.words[i] = part->words.items[word++];
        hand_over(reader, &held);
    }
}

static bool merge_reader(void *whole, void *forked)
{
    Reader *reader = whole;
    const Reader *part = forked;
    if (!same_scales(reader->scales, part->scales))
        return false;
    uint32_t *ids[KEY_SETS];
    for (size_t set = 0; set < KEY_SETS; set++) {
        ids[set] = ecalloc(map_count(&part->maps[set]) + 1, sizeof **ids);
        map_merge(reader->keys[set].map, &part->maps[set], ids[set]);
    }
    replay(reader, part, ids);
    for (size_t set = 0; set < KEY_SETS; set++)
        free(ids[set]);
    return true;
}

static void free_reader(void *state)
{
    Reader *reader = state;
    for (size_t set = 0; set < KEY_SETS; set++) {
        vec_free(&reader->keys[set].key);
        map_free(&reader->maps[set]);
    }
    vec_free(&reader->series_plus_one);
    vec_free(&reader->held);
    vec_free(&reader->numbers);
    vec_free(&reader->words);
    arena_free(&reader->texts);
    free(reader);
}

void read_rows(Plotter *plotter, TableIn *table, const Table *schema, const Plan *plan)
{
    static const Parting parting = {fork_reader, merge_reader, free_reader};
    Scene *scene = &plotter->scene;
    Columns columns = columns_bind(scene, table, schema, plan);
    Reader *reader = ecalloc(1, sizeof *reader);
    *reader =
        (Reader){plotter, plan, &columns, scene->y_count, &scene->scales, .row.table = schema};
    for (size_t set = 0; set < KEY_SETS; set++)
        reader->keys[set].map = &scene_keys(scene, set)->map;
    for (size_t i = 0; i < NUMBERS_MAX; i++)
        reader->row.numbers[i] = NAN;
    /* Someone's own table may have a few of our columns; but a timer may be called total. */
    table->totals.stand_alone =
        !schema || (plotter->request.y && !columns.has_remainder && table->columns < schema->count);
    read_row(reader, table);
    table_in_parts(table, read_more_rows, NULL, &parting, reader);
    free_reader(reader);
    columns_free(&columns);
}
