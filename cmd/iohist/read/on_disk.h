/* What the files that a list names show of it, if they are here. du -s and find write the same. */
#ifndef IOHIST_ON_DISK_H
#define IOHIST_ON_DISK_H

#include "common/base/alloc.h"

typedef enum { DISK_IS_SILENT, DISK_SHOWS_BYTES, DISK_SHOWS_BLOCKS } DiskEvidence;

/* What the number counts. Of a directory, only the first few thousand files are looked at. */
DiskEvidence disk_evidence(Text path, uint64_t number);

bool disk_has_directory(Text path);

#endif
