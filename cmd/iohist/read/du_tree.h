/* Which rows of a list are directories, in whatever order they come, and what their sizes prove. */
#ifndef IOHIST_DU_TREE_H
#define IOHIST_DU_TREE_H

#include "common/base/map.h"

typedef struct {
    double size, contents; /* as the rows give them */
    uint64_t entries;
    bool is_listed;
} Directory;

/* All zeros is an empty one. */
typedef struct {
    Map paths;
    VEC(Directory) directories;
    uint32_t latest;
} Tree;

/* Every path is noted first; then each row is added, which returns whether it is a directory. */
void tree_note(Tree *tree, Text path);
bool tree_add(Tree *tree, Text path, uint64_t size);
bool tree_is_directory(const Tree *tree, Text path);

/*
 * The bytes in the unit of plain numbers: 1 if no directory is a sum, and 0 if it may be another.
 * `size_bits` has each bit that any of the numbers has.
 */
uint64_t du_unit(const Directory *directories, size_t count, uint64_t size_bits);

/* A directory whose sum is more than its rows and itself can explain; else empty. */
Text tree_unlisted(const Tree *tree, uint64_t unit_bytes, bool is_rounded);

void tree_free(Tree *tree);

static inline bool is_within(Text path, Text directory)
{
    text_eat_end(&directory, "/");
    return path.n > directory.n && path.p[directory.n] == '/' &&
           memcmp(path.p, directory.p, directory.n) == 0;
}

#endif
