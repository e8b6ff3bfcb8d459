#include "list.h"

#include "common/base/units.h"
#include "common/parse/table_in.h"
#include "on_disk.h"
#include "size_text.h"

enum { DIRECTORY_BYTES = 4096 };

/* Of what follows a number and a blank, which may instead be its unit or more of its digits. */
static bool is_name(Text text, Naming naming)
{
    Text words = text, first_word = text_word(&words);
    if (text_has(first_word, "/") || text_is_nocase(text, "total"))
        return true;
    if (naming == ANY_NAMES && !text_find_byte(text, '\t') &&
        (text.n == 1 || (!size_unit(first_word) && !(words.n && looks_like_number(first_word)))))
        return true;
    return !is_digit(text.p[0]) &&
           (naming == PLAIN_PATHS ? !words.n && text_has(text, ".") : !size_unit(first_word));
}

ListRow list_row(Text line, const Input *in, Naming naming)
{
    Text rest = text_trim(line), size = text_word(&rest), path = text_trim_left(rest);
    if (rest.n && rest.p[0] != '\t' && !is_name(path, naming)) {
        path = text_trim(line);
        size = text_cut(&path, '\t');
    }
    /* du --time */
    if (path.n > 11 && is_digit(path.p[0]) && path.p[4] == '-' && text_find_byte(path, '\t'))
        text_cut(&path, '\t');
    return (ListRow){size, path, input_place(in).line, in->unterminated};
}

bool list_size(List *list, ListRow row, uint64_t *bytes)
{
    Text size = list->is_decimal ? with_decimal_unit(row.size, &list->decimal_size) : row.size;
    return size_from_text(size, list->unit_bytes, bytes);
}

static bool is_about(const List *list, uint64_t size, uint64_t sum)
{
    uint64_t slack = list->is_rounded ? sum / 10 : 0;
    return sum && size >= sum - slack && size <= sum + slack;
}

/* du -c and wc end with one. Among paths, a file called total would have its directory too. */
static inline bool is_total(const List *list, Text name, uint64_t bytes, uint64_t grand_sum)
{
    uint64_t sum = list->sum - list->sum_at_total;
    bool is_certain = list->has_slashes && text_is(name, "total");
    if (!is_certain &&
        (name.n == 0 || bytes < sum - sum / 10 || !may_be_total(name, (double)bytes)))
        return false;
    return input_leaves_to_whole(list->in) || is_certain || is_about(list, bytes, sum) ||
           is_about(list, bytes, grand_sum);
}

/* One with no rows under it is like a file. Only a name that has no suffix is worth looking up. */
static bool is_lone_directory(const List *list, Text path, uint64_t bytes)
{
    if (!list->looks_up_directories || (bytes != 0 && bytes != DIRECTORY_BYTES))
        return false;
    const char *dot = text_find_last_byte(path, '.');
    return (!dot || dot == path.p || dot[-1] == '/' ||
            text_find_byte(text_span(dot, text_end(path)), '/')) &&
           disk_has_directory(path);
}

void list_take(List *list, ListRow row, uint64_t grand_sum)
{
    Event *event = &list->event;
    Place place = {list->in->name, row.line};
    if (row.is_unterminated && list->has_names && row.path.n == 0) {
        say_error_at(place, "this row is cut short, and is left out");
    } else if (!list_size(list, row, &event->bytes)) {
        report_not_a_size(place, row.size);
    } else if (is_total(list, row.path, event->bytes, grand_sum)) {
        list->sum_at_total = list->sum;
    } else {
        list->sum += event->bytes;
        list->size_bits |= event->bytes;
        event->known = 0;
        event->file = row.path;
        if (!is_lone_directory(list, row.path, event->bytes))
            trace_add(list->reader.trace, list->in, event);
    }
}

void list_ask_for_unit(const List *list)
{
    say_error_at(
        (Place){list->in->name, 0},
        "this looks like du's output, in a unit that it does not show: give --unit B for du -b, "
        "or --unit K for plain du");
}

static void refuse_order(List *list)
{
    if (!list->has_refused)
        input_error(list->in, "this list has directories, but not in du's own order, so some were "
                              "counted as files: give it as du wrote it, or use find -type f");
    list->has_refused = true;
}

/* All rows so far lie in this directory, if the order is du's; so it shows the order and the unit.
 */
static void close_directory(List *list, ListRow row)
{
    uint64_t size = 0;
    list_size(list, row, &size);
    Directory directory = {(double)size, (double)list->sum, 1, true};
    bool is_first = list->closed_bytes == 0;
    list->closed_bytes = row.path.n;
    if (size < list->sum && !is_about(list, size, list->sum))
        refuse_order(list);
    else if (is_first && !list->is_rounded && !list->reader.trace->settings->unit_bytes &&
             du_unit(&directory, 1, list->size_bits | size) != 1)
        list_ask_for_unit(list);
}

static void read_rows(Input *in, void *state)
{
    List *list = state;
    Text first = buffer_text(&list->first_path);
    list->in = in;
    for (Text line; input_line(in, &line);) {
        if (list_skips(line))
            continue;
        ListRow row = list_row(line, in, list->naming);
        bool holds_first = row.path.n && is_within(first, row.path);
        if (holds_first && input_leaves_to_whole(in))
            return;
        if (holds_first)
            close_directory(list, row);
        else if (list->closed_bytes && is_within(row.path, (Text){first.p, list->closed_bytes}) &&
                 !input_leaves_to_whole(in))
            refuse_order(list);
        else if (row.path.n == 0 || !is_within(buffer_text(&list->last_path), row.path))
            list_take(list, row, 0);
        if (row.path.n) {
            if (list->last_path.count == 0)
                buffer_add_text(&list->part_first_path, row.path);
            list->last_path.count = 0;
            buffer_add_text(&list->last_path, row.path);
        }
    }
}

static void detach(void *state)
{
    List *part = state;
    part->decimal_size = part->last_path = part->part_first_path = (Buffer){0};
    part->sum = part->sum_at_total = 0;
}

static bool follows(const void *whole_state, const void *part_state)
{
    const List *whole = whole_state, *part = part_state;
    return part->part_first_path.count == 0 ||
           !is_within(buffer_text(&whole->last_path), buffer_text(&part->part_first_path));
}

static void take_over(void *whole_state, void *part_state)
{
    List *whole = whole_state, *part = part_state;
    whole->sum += part->sum;
    whole->size_bits |= part->size_bits;
    if (part->last_path.count) {
        whole->last_path.count = 0;
        buffer_add_text(&whole->last_path, buffer_text(&part->last_path));
    }
}

void list_free(void *state)
{
    List *list = state;
    vec_free(&list->decimal_size);
    vec_free(&list->last_path);
    vec_free(&list->part_first_path);
    if (!list->reader.is_part)
        vec_free(&list->first_path);
}

void list_read_rest(List *list, Input *in)
{
    static const Splitting splitting = {sizeof(List), detach, follows, take_over, list_free};
    list->reader.splitting = &splitting;
    read_in_parts(in, read_rows, NULL, &reader_parting, list);
}
