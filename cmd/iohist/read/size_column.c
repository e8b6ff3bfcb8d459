#include "size_column.h"

enum { OF_A_CALL = 2, OF_A_FILE = 6, NOT_A_SIZE };

static const struct {
    const char *name;
    size_t rank;
} size_names[] = {
    {"bytes", 0},
    {"nbytes", 1},
    {"iosize", OF_A_CALL},
    {"requestsize", OF_A_CALL},
    {"transfersize", OF_A_CALL},
    {"xfersize", OF_A_CALL},
    {"size", 3},
    {"length", 4},
    {"len", 5},
    {"filesize", OF_A_FILE},
    {"blocksize", OF_A_FILE},
};

/* Letter case, blanks and underscores do not matter. */
static size_t rank_of_stem(Text name, bool may_go_on)
{
    char letters[16] = "";
    size_t count = 0;
    for (size_t i = 0; i < name.n && count < sizeof letters - 1; i++)
        if (name.p[i] != ' ' && name.p[i] != '_' && name.p[i] != '-')
            letters[count++] = to_lower(name.p[i]);
    for (size_t i = 0; i < LENGTH(size_names); i++)
        if (letters[0] == size_names[i].name[0] &&
            (may_go_on ? text_starts : text_is)((Text){letters, count}, size_names[i].name))
            return size_names[i].rank;
    return NOT_A_SIZE;
}

/* Lower is likelier. */
static size_t rank_of(Text name, const Settings *settings)
{
    if (settings->column && text_is_nocase(name, settings->column))
        return 0;
    if (!settings->column && rank_of_stem(name, true) == NOT_A_SIZE)
        return NOT_A_SIZE;
    if (!settings->column && rank_of_stem(name, false) != NOT_A_SIZE)
        return rank_of_stem(name, false);
    Text stem = name, symbol = cut_unit_from_name(&stem, DIM_BYTES);
    stem = stem.n ? stem : name;
    size_t rank = !settings->column                        ? rank_of_stem(stem, false)
                  : text_is_nocase(stem, settings->column) ? 1
                                                           : NOT_A_SIZE;
    Dimension dimension = rank == NOT_A_SIZE ? DIM_NONE : unit_named(symbol, DIM_BYTES).dimension;
    return dimension == DIM_BYTES || dimension == DIM_NONE ? rank : NOT_A_SIZE;
}

static bool names_sizes(Text name, const void *settings)
{
    return rank_of(name, settings) != NOT_A_SIZE;
}

/* Spares most foreign lines from being split: all of size_names hold yte, ize or len. */
static bool may_name_sizes(Text start)
{
    for (const char *p = start.p; p < text_end(start); p += sizeof(Lanes)) {
        Lanes a = lanes_load(p) | 0x20, b = lanes_load(p + 1) | 0x20, c = lanes_load(p + 2) | 0x20;
        unsigned at = lanes_first(((a == 'y') & (b == 't') & (c == 'e')) |
                                  ((a == 'i') & (b == 'z') & (c == 'e')) |
                                  ((a == 'l') & (b == 'e') & (c == 'n')));
        if (at < sizeof(Lanes))
            return p + at < text_end(start);
    }
    return false;
}

bool has_size_column(Text start, const Settings *settings)
{
    if (settings->column)
        return table_has_such(start, names_sizes, settings);
    return may_name_sizes(start) && (table_has_such(start, names_sizes, settings) ||
                                     table_has_all(start, "lo_bytes,hi_bytes,count"));
}

/* Stores another that is as likely, if there is one. */
static int likeliest_column(const TableIn *table, const Settings *settings, int *rival)
{
    int best = NO_COLUMN;
    size_t best_rank = NOT_A_SIZE;
    for (size_t column = 0; column < table->columns; column++) {
        size_t rank = rank_of(table_name(table, column), settings);
        if (rank < best_rank) {
            best = (int)column;
            best_rank = rank;
            *rival = NO_COLUMN;
        } else if (rank == best_rank && (rank == OF_A_CALL || rank == OF_A_FILE)) {
            *rival = (int)column;
        }
    }
    return best;
}

bool find_size_column(const TableIn *table, const Settings *settings, UnitColumn *size)
{
    int rival = NO_COLUMN;
    int column = settings->column_number == 0 ? likeliest_column(table, settings, &rival)
                 : settings->column_number <= table->columns ? (int)settings->column_number - 1
                                                             : NO_COLUMN;
    *size = table_units(table, column, "B");
    if (rival != NO_COLUMN) {
        input_error(table->in, "both '%.*s' and '%.*s' may be the size: -c names one",
                    TEXT_ARG(table_name(table, (size_t)column)),
                    TEXT_ARG(table_name(table, (size_t)rival)));
        return false;
    }
    if (settings->unit_bytes)
        unit_column_force(size, (Unit){DIM_BYTES, (double)settings->unit_bytes});
    if (size->unit.dimension == DIM_BYTES)
        return true;
    /* A column that the user chose may hold anything, such as dur_ns. */
    if (settings->column && size->unit.dimension) {
        *size = table_units(table, column, NULL);
        size->wanted = size->unit;
        size->is_plain = true;
        return true;
    }
    input_error(table->in, "the size column is in '%.*s': --unit says how many bytes that is",
                TEXT_ARG(size->symbol));
    return false;
}
