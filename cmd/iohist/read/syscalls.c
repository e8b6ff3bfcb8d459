#include "syscalls.h"

#include "common/base/simd.h"

#define PIPE "pipe:[]"
#define SOCKET "socket:[]"

/* Old versions of strace write pread for pread64. */
static const Syscall syscalls[] = {
    {"read", CALL_STREAM, OP_READ},
    {"readv", CALL_STREAM, OP_READ},
    {"pread", CALL_OFFSET, OP_READ},
    {"pread64", CALL_OFFSET, OP_READ},
    {"preadv", CALL_OFFSET, OP_READ},
    {"preadv2", CALL_OFFSET_FLAGS, OP_READ},
    {"write", CALL_STREAM, OP_WRITE},
    {"writev", CALL_STREAM, OP_WRITE},
    {"pwrite", CALL_OFFSET, OP_WRITE},
    {"pwrite64", CALL_OFFSET, OP_WRITE},
    {"pwritev", CALL_OFFSET, OP_WRITE},
    {"pwritev2", CALL_OFFSET_FLAGS, OP_WRITE},
    {"recv", CALL_STREAM, OP_RECV},
    {"recvfrom", CALL_STREAM, OP_RECV},
    {"recvmsg", CALL_STREAM, OP_RECV},
    {"recvmmsg", CALL_MESSAGES, OP_RECV},
    {"send", CALL_STREAM, OP_SEND},
    {"sendto", CALL_STREAM, OP_SEND},
    {"sendmsg", CALL_STREAM, OP_SEND},
    {"sendmmsg", CALL_MESSAGES, OP_SEND},
    {"sendfile", CALL_SENDFILE, OP_COPY},
    {"sendfile64", CALL_SENDFILE, OP_COPY},
    {"copy_file_range", CALL_COPY, OP_COPY},
    {"splice", CALL_COPY, OP_COPY},
    {"io_submit", CALL_ASYNCHRONOUS},
    {"io_uring_enter", CALL_ASYNCHRONOUS},
    {"open", CALL_OPEN, OP_OPEN},
    {"creat", CALL_OPEN, OP_OPEN},
    {"openat", CALL_OPEN_AT, OP_OPEN},
    {"openat2", CALL_OPEN_AT, OP_OPEN},
    {"socket", CALL_CREATE_UNNAMED, .creates = SOCKET},
    {"accept", CALL_CREATE_UNNAMED, .creates = SOCKET},
    {"accept4", CALL_CREATE_UNNAMED, .creates = SOCKET},
    {"eventfd2", CALL_CREATE_UNNAMED, .creates = "anon_inode:[eventfd]"},
    {"signalfd4", CALL_CREATE_UNNAMED, .creates = "anon_inode:[signalfd]"},
    {"timerfd_create", CALL_CREATE_UNNAMED, .creates = "anon_inode:[timerfd]"},
    {"inotify_init1", CALL_CREATE_UNNAMED, .creates = "anon_inode:inotify"},
    {"memfd_create", CALL_CREATE_UNNAMED, .creates = "memfd:[]"},
    {"pipe", CALL_CREATE_PAIR, .creates = PIPE},
    {"pipe2", CALL_CREATE_PAIR, .creates = PIPE},
    {"socketpair", CALL_CREATE_PAIR, .creates = SOCKET},
    {"dup", CALL_DUP},
    {"dup2", CALL_DUP},
    {"dup3", CALL_DUP},
    {"fcntl", CALL_FCNTL, OP_META},
    {"fcntl64", CALL_FCNTL, OP_META},
    {"close", CALL_CLOSE, OP_CLOSE},
    {"close_range", CALL_CLOSE_RANGE},
    {"lseek", CALL_SEEK, OP_SEEK},
    {"_llseek", CALL_LONG_SEEK, OP_SEEK},
    {"clone", CALL_CLONE},
    {"clone3", CALL_CLONE},
    {"fork", CALL_CLONE},
    {"vfork", CALL_CLONE},
    {"set_tid_address", CALL_GET_TID},
    {"mmap", CALL_MAP},
    {"mmap2", CALL_MAP},
    {"exit", CALL_EXIT},
    {"exit_group", CALL_EXIT},
    {"fsync", CALL_ON_DESCRIPTOR, OP_SYNC},
    {"fdatasync", CALL_ON_DESCRIPTOR, OP_SYNC},
    {"syncfs", CALL_ON_DESCRIPTOR, OP_SYNC},
    {"sync_file_range", CALL_ON_DESCRIPTOR, OP_SYNC},
    {"sync_file_range2", CALL_ON_DESCRIPTOR, OP_SYNC},
    {"sync", CALL_ON_ANYTHING, OP_SYNC},
    {"msync", CALL_ON_ANYTHING, OP_SYNC},
    {"fstat", CALL_ON_DESCRIPTOR, OP_STAT},
    {"fstat64", CALL_ON_DESCRIPTOR, OP_STAT},
    {"fstatfs", CALL_ON_DESCRIPTOR, OP_STAT},
    {"stat", CALL_ON_PATH, OP_STAT},
    {"stat64", CALL_ON_PATH, OP_STAT},
    {"lstat", CALL_ON_PATH, OP_STAT},
    {"lstat64", CALL_ON_PATH, OP_STAT},
    {"statfs", CALL_ON_PATH, OP_STAT},
    {"access", CALL_ON_PATH, OP_STAT},
    {"newfstatat", CALL_ON_PATH_AT, OP_STAT},
    {"fstatat64", CALL_ON_PATH_AT, OP_STAT},
    {"statx", CALL_ON_PATH_AT, OP_STAT},
    {"faccessat", CALL_ON_PATH_AT, OP_STAT},
    {"faccessat2", CALL_ON_PATH_AT, OP_STAT},
    {"getdents", CALL_ON_DESCRIPTOR, OP_META},
    {"getdents64", CALL_ON_DESCRIPTOR, OP_META},
    {"ftruncate", CALL_ON_DESCRIPTOR, OP_META},
    {"fallocate", CALL_ON_DESCRIPTOR, OP_META},
    {"fadvise64", CALL_ON_DESCRIPTOR, OP_META},
    {"flock", CALL_ON_DESCRIPTOR, OP_META},
    {"ioctl", CALL_ON_DESCRIPTOR, OP_META},
    {"fchmod", CALL_ON_DESCRIPTOR, OP_META},
    {"fchown", CALL_ON_DESCRIPTOR, OP_META},
    {"fgetxattr", CALL_ON_DESCRIPTOR, OP_META},
    {"fsetxattr", CALL_ON_DESCRIPTOR, OP_META},
    {"flistxattr", CALL_ON_DESCRIPTOR, OP_META},
    {"mkdir", CALL_ON_PATH, OP_META},
    {"rmdir", CALL_ON_PATH, OP_META},
    {"unlink", CALL_ON_PATH, OP_META},
    {"rename", CALL_ON_PATH, OP_META},
    {"link", CALL_ON_PATH, OP_META},
    {"symlink", CALL_ON_PATH, OP_META},
    {"readlink", CALL_ON_PATH, OP_META},
    {"truncate", CALL_ON_PATH, OP_META},
    {"chmod", CALL_ON_PATH, OP_META},
    {"chown", CALL_ON_PATH, OP_META},
    {"lchown", CALL_ON_PATH, OP_META},
    {"getxattr", CALL_ON_PATH, OP_META},
    {"lgetxattr", CALL_ON_PATH, OP_META},
    {"setxattr", CALL_ON_PATH, OP_META},
    {"listxattr", CALL_ON_PATH, OP_META},
    {"llistxattr", CALL_ON_PATH, OP_META},
    {"mkdirat", CALL_ON_PATH_AT, OP_META},
    {"unlinkat", CALL_ON_PATH_AT, OP_META},
    {"renameat", CALL_ON_PATH_AT, OP_META},
    {"renameat2", CALL_ON_PATH_AT, OP_META},
    {"linkat", CALL_ON_PATH_AT, OP_META},
    {"readlinkat", CALL_ON_PATH_AT, OP_META},
    {"fchmodat", CALL_ON_PATH_AT, OP_META},
    {"fchownat", CALL_ON_PATH_AT, OP_META},
    {"utimensat", CALL_ON_PATH_AT, OP_META},
    {"symlinkat", CALL_ON_ANYTHING, OP_META},
};

/* Places in `syscalls`, from 1, by a hash of the name. Nothing changes it once main has begun. */
static uint8_t places[1024];

static size_t hash_of(Text name)
{
    const unsigned char *p = (const unsigned char *)name.p;
    return (p[0] * 67u + p[name.n / 2] * 29u + p[name.n - 1] * 7u + name.n * 131) % LENGTH(places);
}

__attribute__((constructor)) static void index_syscalls(void)
{
    for (size_t i = 0; i < LENGTH(syscalls); i++) {
        size_t at = hash_of(text_of(syscalls[i].name));
        while (places[at])
            at = (at + 1) % LENGTH(places);
        places[at] = (uint8_t)(i + 1);
    }
}

const Syscall *syscall_named(Text name)
{
    if (name.n == 0 || name.n > sizeof(Lanes))
        return NULL;
    for (size_t at = hash_of(name); places[at]; at = (at + 1) % LENGTH(places)) {
        const Syscall *call = &syscalls[places[at] - 1];
        if (lanes_first(lanes_load(call->name) != lanes_load(name.p)) >= name.n &&
            !call->name[name.n])
            return call;
    }
    return NULL;
}
