/* Lines, recognition and the table reader. */
#include "common/parse/table_units.h"
#include "common/read/dialect.h"
#include "tests/fuzz/require.h"

static bool claims(Text start, const Input *in, void *context)
{
    return table_has(start, "bytes") || table_has(start, "name");
}

static void read_rows(Input *in, void *result)
{
    TableIn table;
    table_open_with_units(&table, in);
    table.ragged = table.columns % 2;
    while (table_row(&table))
        for (int column = 0; column < 8; column++) {
            struct {
                uint64_t whole;
                int64_t integer;
                double real, seconds;
                uint64_t bytes, flags;
            } numbers = {0};
            table.totals.stand_alone = table.columns % 2;
            Text text = table_text(&table, column);
            table_double(&table, column, &numbers.real);
            table_u64(&table, column, &numbers.whole);
            table_i64(&table, column, &numbers.integer);
            buffer_add_text(result, text);
            if ((size_t)column < table.columns) {
                UnitColumn time = table_units(&table, column, "s"),
                           size = table_units(&table, column, "B");
                table_converted(&table, &time, &numbers.seconds);
                table_rounded(&table, &size, &numbers.bytes);
                numbers.flags = 2U * table_holds_words(&table, column) +
                                (column == 1 && table_is_total(&table, numbers.real));
            }
            buffer_add(result, &numbers, sizeof numbers);
        }
    table_close(&table);
}

static void describe(Input *in, Buffer *result)
{
    static const Dialect dialect = {"table", "tables", DIALECT_TABLE, claims, read_rows};
    Reading reading = {(const Dialect *const[]){&dialect, NULL}, .context = result};
    read_nested(&reading, in);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    require_same_in_pieces((Text){(const char *)data, size}, describe);
    return 0;
}
