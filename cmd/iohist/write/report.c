#include "report.h"

void report_open(Report *report, const Table *table, const TableStyle *style,
                 const Settings *settings)
{
    size_t leading = (size_t)(schema_column(table, TEXT("op")) - table->columns) + 1;
    size_t count = leading;
    *report = (Report){settings};
    memcpy(report->columns, table->columns, leading * sizeof(Column));
    for (size_t i = 0; i < settings->by.count; i++) {
        const ByColumn *by = &settings->by.items[i];
        if (!schema_column(table, text_of(by->name)))
            report->columns[count++] = (Column){by->name, COLUMN_SHOWN | COLUMN_EXACT, IS_KEY};
        else if (by->part)
            report->own_by_places |= 1u << i;
        else
            say_usage("--by: the %s table has a column '%s' of its own", table->name, by->name);
    }
    report->key_columns = count;
    for (size_t i = leading; i < table->count; i++)
        report->columns[count++] = table->columns[i];
    report->table = (Table){table->name, table->what, report->columns, count};
    report->out = table_out_open(&report->table, style);
}

void row_write(Row *row, const Cell *cells)
{
    const Report *report = row->report;
    memcpy(row->cells + report->key_columns, cells,
           (report->table.count - report->key_columns) * sizeof *cells);
    table_write(report->out, row->cells);
}

typedef struct {
    const Report *report;
    GroupShards groups;
    const GroupOrder *order;
    const Tally *tally; /* or NULL */
    WriteGroup write;
    void *context;
} Writing;

static void write_groups(void *state, uint64_t first, uint64_t end)
{
    const Writing *writing = state;
    const Settings *settings = writing->report->settings;
    Row row = {writing->report};
    for (uint64_t place = first; place < end; place++) {
        const Keyed *item = &writing->order->items[place];
        uint32_t id = (uint32_t)item->value;
        fetch_keys_ahead(writing->groups, item, item + (end - place));
        if (writing->tally && place + GROUPS_AHEAD < end) {
            const Group *soon = tally_group(writing->tally, (uint32_t)item[GROUPS_AHEAD].value);
            __builtin_prefetch(soon);
            __builtin_prefetch(&soon->errors);
            __builtin_prefetch(&soon->is_binned);
        }
        Text values[BY_MAX];
        const Kind *kind = group_key(writing->groups, id, values);
        row.cells[0] = cell_text(kind->layer);
        row.cells[1] = cell_text(kind->op);
        for (size_t i = 0; i < settings->by.count; i++) {
            uint64_t number;
            bool is_number = (settings->by.items[i].part & (HAS_PID | HAS_RANK)) &&
                             parse_u64(values[i], &number);
            row.cells[2 + i] = is_number ? cell_u64(number) : cell_text(values[i]);
        }
        writing->write(&row, id, writing->context);
    }
}

enum { GROUPS_PER_PART = 2048 };

void report_tally(const Report *report, const Tally *tally, WriteGroup write, void *context)
{
    work_in_parts(tally->order.count, GROUPS_PER_PART, write_groups, NULL,
                  &(Writing){report, tally->keys, &tally->order, tally, write, context});
}

void report_timeline(const Report *report, Timeline *timeline, WriteGroup write)
{
    work_in_parts(timeline->order.count, 1 + timeline->order.count / 256, write_groups, NULL,
                  &(Writing){report, {&timeline->keys}, &timeline->order, NULL, write, timeline});
}

Sums sums_in_buckets(const Group *group)
{
    const Bucket *buckets = group->buckets;
    for (uint32_t i = 0; group->is_binned && i < group->bucket_count; i++)
        if (buckets[i].sums.unsummed)
            return (Sums){0};
    return group->all.sums;
}
