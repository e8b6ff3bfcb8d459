/*
 * A list of sizes, perhaps with names, as from find -printf '%s\t%p\n', stat -c %s, du and wc -c:
 *
 *     4096
 *     1.5MiB
 *     12K     ./data/in.dat
 *     16K     ./data
 *
 * Any program may print a number, so the first lines are held back until they prove to be a list.
 * If it has directories, which are not counted, or is sorted by size, all of it is held.
 */
#include "cmd/iohist/spool.h"
#include "fields.h"
#include "list.h"
#include "on_disk.h"
#include "readers.h"
#include "size_text.h"

enum { FIRST_ROWS = 1000, ROWS_SOUGHT = 8, TELLING_ROWS = 5 };

typedef struct {
    uint64_t line;
    uint32_t size_bytes;
    uint32_t path_bytes : 31, is_unterminated : 1;
} HeldRow;

typedef struct {
    List list;
    Buffer latest; /* rows: each a HeldRow, then its two texts */
    Spool spool;
    VEC(Spooled) earlier;
    bool has_failed;
    Tree tree;
    uint64_t count, numbers, size_bits, last_size, grand_sum;
    bool rises, falls, has_directories, has_small_k, has_large_k;
    bool starts_bare; /* as find's %f and %P may, but also "3 errors" and uniq -c */
    uint64_t bare_rows;
    bool lacks_tab, names_directory, has_total;
    DiskEvidence evidence;
    unsigned rows_sought;
} Held;

static void hold(Held *held, Text line)
{
    List *list = &held->list;
    ListRow row = list_row(line, list->in, list->naming);
    if (held->starts_bare)
        held->bare_rows += list_row(line, list->in, PLAIN_PATHS).path.n != row.path.n;
    if (held->latest.count >= INPUT_READ_BYTES && !held->has_failed)
        held->has_failed = !spool_put(&held->spool, &held->latest, vec_push(&held->earlier));
    if (held->has_failed)
        return;
    HeldRow header = {row.line, (uint32_t)row.size.n, (uint32_t)row.path.n, row.is_unterminated};
    buffer_add(&held->latest, &header, sizeof header);
    buffer_add_text(&held->latest, row.size);
    buffer_add_text(&held->latest, row.path);
    held->count++;
    tree_note(&held->tree, row.path);
    if (!looks_like_number(row.size))
        return;
    held->numbers++;
    held->lacks_tab |= row.path.n == 0 || row.path.p[-1] != '\t';
    held->names_directory |=
        text_ends(row.path, "/") || text_is(row.path, ".") || text_is(row.path, "..");
    held->has_total |= text_is(row.path, "total");
    list->has_names |= row.path.n;
    if (row.path.n && list->naming != ANY_NAMES)
        list->naming = row.path.p[-1] == '\t' ? ANY_WORDS : ANY_NAMES;
    list->has_slashes |= text_find_byte(row.path, '/') != NULL;
    list->is_rounded |= is_letter(row.size.p[row.size.n - 1]);
    /* du --si writes 4.1k and 12k where du -h writes K. A bare 4k is a person's, who means 4096. */
    held->has_small_k |= text_ends(row.size, "k") && (row.path.n || text_has(row.size, "."));
    held->has_large_k |= text_ends(row.size, "K");
    uint64_t size = 0;
    size_from_text(row.size, 1, &size);
    held->rises |= held->numbers > 1 && size > held->last_size;
    held->falls |= size < held->last_size;
    held->last_size = size;
    held->size_bits |= size;
}

typedef void (*Visit)(Held *held, ListRow row);

static void visit_rows(Held *held, Text records, Visit visit)
{
    while (records.n) {
        HeldRow header;
        memcpy(&header, records.p, sizeof header);
        Text size = {records.p + sizeof header, header.size_bytes};
        Text path = {text_end(size), header.path_bytes};
        visit(held, (ListRow){size, path, header.line, header.is_unterminated});
        records = text_span(text_end(path), text_end(records));
    }
}

static void each_row(Held *held, Visit visit)
{
    if (held->has_failed)
        return;
    Buffer room = {0};
    for (size_t i = 0; i < held->earlier.count; i++)
        visit_rows(held, spool_get(&held->spool, held->earlier.items[i], &room), visit);
    visit_rows(held, buffer_text(&held->latest), visit);
    vec_free(&room);
}

static void look_for_directory(Held *held, ListRow row)
{
    held->has_directories |= tree_is_directory(&held->tree, row.path);
}

static void add_to_tree(Held *held, ListRow row)
{
    uint64_t size;
    if (list_size(&held->list, row, &size) && !tree_add(&held->tree, row.path, size) &&
        !text_is_nocase(row.path, "total"))
        held->grand_sum += size;
}

static void take_row(Held *held, ListRow row)
{
    List *list = &held->list;
    if (!tree_is_directory(&held->tree, row.path))
        list_take(list, row, held->grand_sum);
    if (row.path.n && !text_is(row.path, "total")) {
        if (list->first_path.count == 0)
            buffer_add_text(&list->first_path, row.path);
        list->last_path.count = 0;
        buffer_add_text(&list->last_path, row.path);
    }
}

static bool is_plain_row(Text line, const Input *in)
{
    return looks_like_number(list_row(line, in, in->forced ? ANY_WORDS : PLAIN_PATHS).size);
}

/* False if another dialect takes over: then the numbers were some program's output. */
static bool hold_first_rows(Held *held, Input *in)
{
    for (Text line; held->count < FIRST_ROWS && input_line(in, &line);) {
        if (!in->forced && input_hands_back(in, line)) {
            input_note(in, "the numbers before this trace are not taken as sizes");
            return false;
        }
        if (held->count == 0 && text_find_byte(line, '\0')) {
            input_error(in, "these rows end with NUL: leave out du's -0, or use tr '\\0' '\\n'");
            input_abandon(in);
            return false;
        }
        if (list_skips(line))
            continue;
        if (held->count == 0 && !in->forced && (text_ends(line, " ") || !is_plain_row(line, in))) {
            held->starts_bare = true;
            held->list.naming = ANY_WORDS;
        }
        hold(held, line);
    }
    return true;
}

static void seek_on_disk(Held *held, ListRow row)
{
    uint64_t number;
    if (held->evidence == DISK_IS_SILENT && held->rows_sought < ROWS_SOUGHT &&
        parse_u64(row.size, &number) && number) {
        held->rows_sought++;
        held->evidence = disk_evidence(row.path, number);
    }
}

/*
 * For a list that has no directory's contents to show its unit. du puts a tab before each name.
 * find -type f names no directory, gives every file's path and adds no total.
 */
static bool may_be_from_du_s(const Held *held)
{
    if (held->lacks_tab || held->evidence != DISK_IS_SILENT)
        return held->evidence == DISK_SHOWS_BLOCKS;
    return held->names_directory || (held->size_bits % 4 == 0 && held->numbers >= TELLING_ROWS &&
                                     (held->has_total || !held->list.has_slashes));
}

/* Of plain numbers; 0 if it is not shown. */
static uint64_t unit_of(const Held *held)
{
    if (!held->has_directories)
        return !may_be_from_du_s(held);
    uint64_t unit_bytes =
        du_unit(held->tree.directories.items, held->tree.directories.count, held->size_bits);
    if (held->evidence == DISK_SHOWS_BLOCKS)
        return unit_bytes == 1 ? 0 : unit_bytes;
    return held->evidence == DISK_SHOWS_BYTES ? 1 : unit_bytes;
}

/* False after an error that leaves no size known. */
static bool judge_directories(Held *held)
{
    List *list = &held->list;
    each_row(held, add_to_tree);
    uint64_t unit_bytes = 1;
    if (!list->unit_bytes && !list->is_rounded) {
        unit_bytes = list->unit_bytes = unit_of(held);
        if (unit_bytes == 0) {
            list_ask_for_unit(list);
            return false;
        }
    }
    Text directory = tree_unlisted(&held->tree, unit_bytes, list->is_rounded);
    if (directory.n)
        say_error_at((Place){list->in->name, 0},
                     "%.*s holds more than the rows under it, so some files are missing: give all "
                     "of du -ab's output, or use find -type f",
                     TEXT_ARG(directory));
    return true;
}

static void read_list(Held *held, Input *in)
{
    List *list = &held->list;
    each_row(held, look_for_directory);
    bool holds_all = held->has_directories || (list->has_slashes && held->rises != held->falls);
    if (list->has_names && (holds_all || !list->unit_bytes))
        each_row(held, seek_on_disk);
    for (Text line; holds_all && input_line(in, &line);)
        if (!list_skips(line))
            hold(held, line);
    if (holds_all && !held->has_directories)
        each_row(held, look_for_directory);
    list->looks_up_directories =
        (held->has_directories || held->count < FIRST_ROWS) && held->evidence != DISK_IS_SILENT;
    list->is_decimal = held->has_small_k && !held->has_large_k;
    if (!judge_directories(held))
        return;
    each_row(held, take_row);
    list_read_rest(list, in);
}

/* Words are names of files if most look so, or if they are here. */
static bool is_list(Held *held)
{
    if (2 * held->numbers <= held->count)
        return false;
    if (2 * held->bare_rows <= held->numbers)
        return true;
    each_row(held, seek_on_disk);
    return held->evidence == DISK_SHOWS_BYTES;
}

static void read_sizes(Input *in, void *context)
{
    Trace *trace = context;
    Held held = {{{trace}, in, .unit_bytes = trace->settings->unit_bytes}, .spool = EMPTY_SPOOL};
    held.list.naming = in->forced ? ANY_WORDS : PLAIN_PATHS;
    held.list.event.kind = trace_kind(trace, TEXT(""), TEXT(""));
    if (hold_first_rows(&held, in)) {
        if (in->forced || is_list(&held))
            read_list(&held, in);
        else
            trace_explain(trace, in,
                          "not recognised: numbers among other text are not taken as "
                          "sizes; -c names a column of sizes, and -i sizes insists");
    }
    spool_free(&held.spool);
    vec_free(&held.latest);
    vec_free(&held.earlier);
    tree_free(&held.tree);
    list_free(&held.list);
}

/* Three numbers or more between tabs, with no path to go with them. */
static bool is_row_of_numbers(Text line)
{
    size_t numbers = 0;
    for (Text rest = line; rest.n && numbers < 3;)
        numbers += looks_like_number(text_trim(text_cut(&rest, '\t')));
    return numbers == 3 && !text_has(line, "/");
}

/* Other output starts with a number too, such as a time stamp, and is not to be taken for rows. */
static bool may_have_bare_name(Text line, const Input *in)
{
    const uint64_t least_stamp = 1000000000;
    ListRow row = list_row(line, in, ANY_WORDS);
    uint64_t bytes;
    return parse_u64(row.size, &bytes) &&
           ((bytes < least_stamp && !split_has_any(row.path, " ,;|")) ||
            disk_evidence(row.path, bytes) == DISK_SHOWS_BYTES);
}

static bool claims_sizes(Text line, const Input *in, void *context)
{
    const Trace *trace = context;
    if (trace->settings->column && !in->forced)
        return !in->recognised && is_listed_path(line, trace->settings);
    return (in->forced || (!in->recognised && !in->foreign_lines && !is_row_of_numbers(line))) &&
           (is_plain_row(line, in) || may_have_bare_name(line, in));
}

const Dialect sizes_dialect = {
    .name = "sizes",
    .what = "a list of sizes, as from find or du",
    .form = DIALECT_LINES,
    .claims = claims_sizes,
    .read = read_sizes,
};
