#include "cells.h"

bool table_count(TableIn *table, int column, long double *count)
{
    Text cell = table_raw(table, column);
    uint64_t whole;
    if (parse_whole_count(cell, &whole)) {
        *count = whole;
        return true;
    }
    cell = text_trim(table_text(table, column));
    if (!decimal_mark_of(cell) && !text_find_byte(cell, 'e') && !text_find_byte(cell, 'E')) {
        bool known = table_u64(table, column, &whole);
        *count = known ? whole : 0;
        return known;
    }
    double real;
    if (!table_double(table, column, &real))
        return false;
    if (real < 0) {
        input_error(table->in, "'%.*s' is negative, and cannot be a count", TEXT_ARG(cell));
        table->bad_row = true;
    }
    *count = real;
    return real >= 0;
}

Quantity read_level(const Input *in, Text name)
{
    Quantity level = level_named(name);
    if (level == NO_QUANTITY)
        input_error(in, "'%.*s' is not a memory level: use " LEVEL_NAMES, TEXT_ARG(name));
    return level;
}

bool parse_plain_number(Text text, long double *value)
{
    uint64_t whole;
    double real;
    if (!text.n)
        return false;
    if (parse_padded_digits(text, &whole) || (text.n > 19 && parse_u64(text, &whole)))
        *value = whole;
    else if ((parse_padded_double(text, &real) || parse_local_double(text, ',', &real)) &&
             real >= 0)
        *value = real;
    else
        return false;
    return true;
}

uint32_t fingerprint(Text word)
{
    uint32_t fnv = 2166136261;
    for (size_t i = 0; i < word.n; i++)
        fnv = (fnv ^ (uint8_t)to_lower(word.p[i])) * 16777619;
    return fnv;
}
