/* From the columns or keys that the tools write to the fields of a row. */
#ifndef COREACT_FIELDS_H
#define COREACT_FIELDS_H

#include "cmd/coreact/record.h"
#include "common/base/number.h"
#include "common/parse/json.h"

typedef uint32_t FieldSet;

#define FIELD_BIT(field) ((FieldSet)1 << (field))
#define FIELD_RANGE(first, last) ((FIELD_BIT(last) << 1) - FIELD_BIT(first))

#define LOCATION_FIELDS FIELD_RANGE(FIELD_CPU, FIELD_NODE)
#define SYSSTAT_FIELDS (LOCATION_FIELDS | FIELD_RANGE(FIELD_IOWAIT, FIELD_GUEST_NICE))

/* The field that a tool calls so, in any letter case, with or without a % sign; or FIELD_COUNT. */
Field field_named(Text name);

/* How many bytes follow a number's decimal mark: fewer than usual show that it was cut. */
size_t decimals_of(Text number);

bool field_parse_unusual(Field field, Text cell, CpuRow *row);

/* 0.00 to 999.99, which is most of what sysstat writes, without a loop. */
static inline bool parse_hundredths(Text t, int64_t *value)
{
    if (!is_between(t.n, 4, 6) || !is_decimal_mark(t.p[t.n - 3]))
        return false;
    const char *mark = t.p + t.n - 3;
    int hundreds = t.n > 5 ? mark[-3] : '0', tens = t.n > 4 ? mark[-2] : '0';
    if (!is_digit((char)hundreds) || !is_digit((char)tens) || !is_digit(mark[-1]) ||
        !is_digit(mark[1]) || !is_digit(mark[2]))
        return false;
    *value = (hundreds - '0') * 10000 + (tens - '0') * 1000 + (mark[-1] - '0') * 100 +
             (mark[1] - '0') * 10 + (mark[2] - '0');
    return true;
}

/* False if the cell cannot be a value of that field. */
__attribute__((always_inline)) static inline bool field_parse(Field field, Text cell, CpuRow *row)
{
    uint64_t number;
    int64_t hundredths;
    if (field < FIELD_BUSY) {
        if (!parse_u64(cell, &number) || number > CPU_MAX)
            return field_parse_unusual(field, cell, row);
        row->of[field] = (int32_t)number;
    } else if (text_is(cell, "0.00") || text_is(cell, "0")) {
        row->of[field] = 0;
    } else if (parse_hundredths(cell, &hundredths) && hundredths <= 10000) {
        row->of[field] = (int32_t)hundredths * (ONE_PCT / 100);
    } else {
        return field_parse_unusual(field, cell, row);
    }
    return true;
}

/* Where a table holds its fields. */
typedef struct {
    FieldSet fields;
    uint32_t column[FIELD_COUNT];
} Layout;

/* Binds a column, if its name is that of a field in the set that has no column yet. */
bool layout_bind(Layout *layout, FieldSet set, Text name, size_t column);

static inline bool layout_has(const Layout *layout, Field field)
{
    return layout->fields & FIELD_BIT(field);
}

void report_bad_cell(const Input *in, Field field, Text cell);

/* Converts the wanted fields. False at a bad cell, which is reported unless `in` is NULL. */
static inline bool layout_read(const Layout *layout, FieldSet wanted, const Text *cells,
                               CpuRow *row, const Input *in)
{
    for (FieldSet left = layout->fields & wanted; left; left &= left - 1) {
        Field field = lowest_bit(left);
        if (!field_parse(field, cells[layout->column[field]], row)) {
            if (in)
                report_bad_cell(in, field, cells[layout->column[field]]);
            return false;
        }
    }
    return true;
}

/* The objects of a JSON array have their keys in one order, so each is looked up only once. */
typedef struct {
    uint64_t keys[16];
    Field fields[16];
} KeyCache;

/* Takes the value of an object's nth member, converting it if it is one of sysstat's fields. */
void field_from_json(Json *json, Text key, size_t nth, KeyCache *keys, CpuRow *row);

#endif
