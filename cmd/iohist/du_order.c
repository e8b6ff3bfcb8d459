#include "du_order.h"

#include "common/number.h"
#include "size_text.h"

/* Files of one size, listed by name, look sorted: this bounds the memory that they can take. */
enum { TIES_MAX = 100000 };

typedef struct {
    uint64_t size, content_size, entries;
    bool is_listed;
} Directory;

static uint64_t size_of(Row row)
{
    uint64_t size;
    return size_from_text(row.size, 1, &size) ? size : 0;
}

/* Cuts a path down to the directory that holds it. False if it names none. */
static bool to_parent(Text *path)
{
    text_eat_end(path, "/");
    const char *slash = text_find_last_byte(*path, '/');
    if (slash)
        *path = text_span(path->p, slash);
    return slash;
}

static uint32_t find_directory(const Survey *survey, Text path)
{
    if (path.n == 0)
        return MAP_NONE;
    text_eat_end(&path, "/");
    return map_find(&survey->directories, path);
}

bool survey_has_sum(const Survey *survey, Text path)
{
    return text_is(path, "total") || find_directory(survey, path) != MAP_NONE;
}

/* du rounds each row up: by a unit, or with -h by a tenth. */
static bool may_be_sum(Directory directory)
{
    return !directory.is_listed ||
           directory.content_size <= directory.size + directory.size / 4 + directory.entries;
}

void survey_rows(Survey *survey, const Row *rows, size_t count)
{
    survey_free(survey);
    VEC(Directory) directories = {0};
    size_t longest = 0;
    for (size_t i = 0; i < count; i++) {
        Text parent = rows[i].path;
        if (!to_parent(&parent))
            continue;
        uint32_t id = map_intern(&survey->directories, parent);
        Directory *directory = vec_at(&directories, id);
        directory->content_size += size_of(rows[i]);
        directory->entries++;
        if (parent.n > longest) {
            longest = parent.n;
            survey->probe = rows[i].path;
        }
    }

    const Directory *first = NULL;
    for (size_t i = 0; i < count; i++) {
        uint32_t id = find_directory(survey, rows[i].path);
        if (id >= directories.count)
            continue;
        directories.items[id].size += size_of(rows[i]);
        directories.items[id].is_listed = true;
        if (!first && parse_u64(rows[i].size, &survey->first_own_size))
            first = &directories.items[id];
        if (i == 0 || !is_sum(rows[i].path, rows[i - 1].path))
            survey->order = ORDER_SHUFFLED;
    }
    if (count > 1 && text_is(rows[0].path, "total") && size_of(rows[0]) >= size_of(rows[1]))
        survey->order = ORDER_SHUFFLED;
    for (size_t id = 0; id < directories.count && survey->order == ORDER_SHUFFLED; id++)
        if (!may_be_sum(directories.items[id]))
            survey->order = ORDER_OWN_SIZES;
    survey->has_first_own_size = first;
    survey->first_own_size = first ? first->size - first->content_size : 0;
    vec_free(&directories);
}

void survey_free(Survey *survey)
{
    map_free(&survey->directories);
    *survey = (Survey){0};
}

bool may_be_sorted_by_size(const Row *rows, size_t count)
{
    bool rises = false, falls = false;
    size_t ties = 0, names_up = 0, names_down = 0;
    uint64_t size = count ? size_of(rows[0]) : 0;
    for (size_t i = 1; i < count; i++) {
        uint64_t before = size;
        size = size_of(rows[i]);
        rises |= size > before;
        falls |= size < before;
        if ((rises && falls) || rows[i].path.n == 0)
            return false;
        ties = size == before ? ties + 1 : 0;
        int by_name = ties ? text_compare(rows[i].path, rows[i - 1].path) : 0;
        names_up += by_name > 0;
        names_down += by_name < 0;
    }
    /* sort breaks ties by name, if by the locale's rules; find's names go up and down alike. */
    return ties < TIES_MAX &&
           (rises || falls || names_up > 2 * names_down || names_down > 2 * names_up);
}

bool strays(Text path, Text last_path)
{
    return to_parent(&last_path) && !is_within(path, last_path);
}
