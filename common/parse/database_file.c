#include "common/parse/database_file.h"

#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/alloc.h"

enum { AHEAD_BYTES = 64 << 10 };

typedef struct {
    sqlite3_file file;
    int fd;
    int64_t last_end, ahead_start, ahead_end;
    char ahead[AHEAD_BYTES];
} File;

static sqlite3_vfs *usual, ours;

static int close_file(sqlite3_file *file)
{
    return SQLITE_OK;
}

/* SQLite asks for a page at a time, and a table's pages mostly follow each other. */
static int read_file(sqlite3_file *opened, void *to, int size, sqlite3_int64 offset)
{
    File *file = (File *)opened;
    bool follows = offset == file->last_end;
    file->last_end = offset + size;
    if (follows && (offset < file->ahead_start || offset >= file->ahead_end)) {
        file->ahead_start = offset;
        file->ahead_end = offset + pread(file->fd, file->ahead, AHEAD_BYTES, offset);
    }
    if (offset >= file->ahead_start && offset + size <= file->ahead_end) {
        memcpy(to, file->ahead + (offset - file->ahead_start), (size_t)size);
        return SQLITE_OK;
    }
    ssize_t got = pread(file->fd, to, (size_t)size, offset);
    if (got < 0)
        return SQLITE_IOERR_READ;
    memset((char *)to + got, 0, (size_t)(size - got));
    return got == size ? SQLITE_OK : SQLITE_IOERR_SHORT_READ;
}

static int measure_file(sqlite3_file *file, sqlite3_int64 *size)
{
    struct stat status;
    if (fstat(((File *)file)->fd, &status) != 0)
        return SQLITE_IOERR_FSTAT;
    *size = status.st_size;
    return SQLITE_OK;
}

static int lock_file(sqlite3_file *file, int level)
{
    return SQLITE_OK;
}

static int control_file(sqlite3_file *file, int operation, void *argument)
{
    return SQLITE_NOTFOUND;
}

static int describe_file(sqlite3_file *file)
{
    return SQLITE_IOCAP_IMMUTABLE;
}

/* The database's name is its descriptor's number. Files for sorting are SQLite's own. */
static int open_file(sqlite3_vfs *vfs, const char *name, sqlite3_file *file, int flags,
                     int *granted)
{
    static const sqlite3_io_methods methods = {.iVersion = 1,
                                               .xClose = close_file,
                                               .xRead = read_file,
                                               .xFileSize = measure_file,
                                               .xLock = lock_file,
                                               .xUnlock = lock_file,
                                               .xFileControl = control_file,
                                               .xDeviceCharacteristics = describe_file};
    if (!(flags & SQLITE_OPEN_MAIN_DB))
        return usual->xOpen(usual, name, file, flags, granted);
    *(File *)file = (File){{&methods}, (int)strtol(name, NULL, 10)};
    if (granted)
        *granted = flags;
    return SQLITE_OK;
}

static int keep_name(sqlite3_vfs *vfs, const char *name, int room, char *to)
{
    sqlite3_snprintf(room, to, "%s", name);
    return SQLITE_OK;
}

static void register_ours(void)
{
    /* Counting memory takes a lock that all connections share. */
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    if (!(usual = sqlite3_vfs_find(NULL)))
        out_of_memory();
    ours = *usual;
    ours.zName = "descriptor";
    ours.szOsFile += (int)sizeof(File);
    ours.xOpen = open_file;
    ours.xFullPathname = keep_name;
    sqlite3_vfs_register(&ours, false);
}

bool connect_to_descriptor(sqlite3 **handle, int fd)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    char name[16];
    pthread_once(&once, register_ours);
    return sqlite3_open_v2(sqlite3_snprintf(sizeof name, name, "%d", fd), handle,
                           SQLITE_OPEN_READONLY | SQLITE_OPEN_NOMUTEX, ours.zName) == SQLITE_OK;
}
