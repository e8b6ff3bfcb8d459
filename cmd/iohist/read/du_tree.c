#include "du_tree.h"

#include <math.h>

/*
 * What a directory takes itself. In bytes that is nothing (du from 9.2), whole sectors, or some for
 * each entry; in KiB it is nothing, or as a rule one block.
 */
enum {
    BLOCK_BYTES_USUAL = 4096,
    BLOCK_KIB = 4,
    SECTOR = 512,
    ENTRY_MAX = 300,
    SPARE_MAX = 1 << 16
};

static Text without_slash(Text path)
{
    text_eat_end(&path, "/");
    return path;
}

static bool parent_of(Text path, Text *parent)
{
    const char *slash = text_find_last_byte(without_slash(path), '/');
    *parent = slash ? text_span(path.p, slash) : TEXT("");
    return slash;
}

/* NULL if the path has none. Most rows are in the same one as the row before. */
static Directory *directory_of(Tree *tree, Text path)
{
    Text parent;
    if (!parent_of(path, &parent))
        return NULL;
    if (!tree->directories.count || !text_equal(parent, map_key(&tree->paths, tree->latest)))
        tree->latest = map_intern(&tree->paths, parent);
    return vec_at(&tree->directories, tree->latest);
}

void tree_note(Tree *tree, Text path)
{
    directory_of(tree, path);
}

bool tree_is_directory(const Tree *tree, Text path)
{
    return path.n && map_find(&tree->paths, without_slash(path)) != MAP_NONE;
}

bool tree_add(Tree *tree, Text path, uint64_t size)
{
    Directory *directory = directory_of(tree, path);
    if (directory) {
        directory->contents += (double)size;
        directory->entries++;
    }
    uint32_t id = path.n ? map_find(&tree->paths, without_slash(path)) : MAP_NONE;
    if (id != MAP_NONE) {
        directory = vec_at(&tree->directories, id);
        directory->size += (double)size;
        directory->is_listed = true;
    }
    return id != MAP_NONE;
}

/* find and ls give a directory its own size alone. du may have rounded each entry up. */
static bool are_sums(const Directory *directories, size_t count, double rounding)
{
    bool is_any_sum = false;
    for (const Directory *at = directories; count--; at++) {
        if (at->is_listed && at->size + (double)at->entries < at->contents * (1 - rounding))
            return false;
        is_any_sum |= at->is_listed && at->size != BLOCK_BYTES_USUAL;
    }
    return is_any_sum;
}

uint64_t du_unit(const Directory *directories, size_t count, uint64_t size_bits)
{
    if (!are_sums(directories, count, 0))
        return 1;
    bool shows_block = false, shows_block_in_kib = false, is_too_small = false;
    for (const Directory *at = directories; count--; at++) {
        double own = at->is_listed ? at->size - at->contents : 0, entries = (double)at->entries;
        shows_block |= own > 0 && fmod(own, BLOCK_BYTES_USUAL) == 0;
        /* In bytes, only ZFS has so little: its entries, with . and .. */
        shows_block_in_kib |=
            own == BLOCK_KIB || (own > 0 && own < 4 * entries && own != entries + 2);
        is_too_small |= own != 0 && own <= BLOCK_KIB + 1;
    }
    /* BSD's du counts the same blocks as 8 sectors. */
    if (size_bits % 8 == BLOCK_KIB && shows_block_in_kib)
        return 1024;
    return !is_too_small && (shows_block || size_bits % BLOCK_KIB);
}

Text tree_unlisted(const Tree *tree, uint64_t unit_bytes, bool is_rounded)
{
    const Directory *directories = tree->directories.items;
    double rounding = is_rounded ? 0.1 : 0;
    size_t count =
        are_sums(directories, tree->directories.count, rounding) ? tree->directories.count : 0;
    for (uint32_t id = 0; id < count; id++) {
        const Directory *at = &directories[id];
        double own = (at->size * (1 - rounding) - at->contents) * (double)unit_bytes;
        double spare = is_rounded || fmod(own, SECTOR) == 0 ? SPARE_MAX : ENTRY_MAX;
        if (at->is_listed && own > spare + ENTRY_MAX * (double)at->entries)
            return map_key(&tree->paths, id).n ? map_key(&tree->paths, id) : TEXT("/");
    }
    return TEXT("");
}

void tree_free(Tree *tree)
{
    map_free(&tree->paths);
    vec_free(&tree->directories);
}
