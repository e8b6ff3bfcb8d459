#include "on_disk.h"

#include <fts.h>
#include <sys/stat.h>

enum { ENTRIES_MAX = 4096 };

typedef struct {
    uint64_t file_bytes, directory_bytes, sectors;
    uint64_t own_size;
    bool is_directory, is_whole;
} Usage;

/* du counts a file once, however many names it has. */
static void add_entry(Usage *usage, const FTSENT *entry)
{
    const struct stat *file = entry->fts_statp;
    bool is_directory = entry->fts_info == FTS_D;
    if (entry->fts_level == FTS_ROOTLEVEL) {
        usage->own_size = (uint64_t)file->st_size;
        usage->is_directory = is_directory;
    } else if (!is_directory && file->st_nlink > 1) {
        usage->is_whole = false;
        return;
    }
    *(is_directory ? &usage->directory_bytes : &usage->file_bytes) += (uint64_t)file->st_size;
    usage->sectors += (uint64_t)file->st_blocks;
}

static Usage usage_of(Text path)
{
    char *roots[] = {text_dup(path), NULL};
    FTS *walk = fts_open(roots, FTS_PHYSICAL | FTS_NOCHDIR | FTS_XDEV, NULL);
    Usage usage = {.is_whole = walk != NULL};
    size_t entries = 0;
    for (const FTSENT *entry; walk && entries < ENTRIES_MAX && (entry = fts_read(walk));
         entries++) {
        int type = entry->fts_info;
        if (type == FTS_D || type == FTS_F || type == FTS_SL)
            add_entry(&usage, entry);
        else
            usage.is_whole &= type == FTS_DP || type == FTS_DEFAULT;
    }
    usage.is_whole &= entries < ENTRIES_MAX;
    if (walk)
        fts_close(walk);
    free(roots[0]);
    return usage;
}

DiskEvidence disk_evidence(Text path, uint64_t number)
{
    if (number == 0 || path.n == 0)
        return DISK_IS_SILENT;
    Usage usage = usage_of(path);
    /* Before version 9.2, du -b counts the directories themselves. */
    if (number == usage.own_size ||
        (usage.is_whole &&
         (number == usage.file_bytes || number == usage.file_bytes + usage.directory_bytes)))
        return DISK_SHOWS_BYTES;
    bool is_blocks = number == (usage.sectors + 1) / 2 || number == usage.sectors;
    return (usage.is_whole && is_blocks) || (usage.is_directory && number < usage.file_bytes)
               ? DISK_SHOWS_BLOCKS
               : DISK_IS_SILENT;
}

bool disk_has_directory(Text path)
{
    struct stat file;
    char *name = text_dup(path);
    bool is_directory = lstat(name, &file) == 0 && S_ISDIR(file.st_mode);
    free(name);
    return is_directory;
}
