/* For the reader of tables, which takes the rows instead if they have a header. */
#ifndef IOHIST_READ_FIELDS_H
#define IOHIST_READ_FIELDS_H

#include "cmd/iohist/settings.h"
#include "common/read/input.h"

/* Whether the line has a name, and not a size, in the column that -c numbers. */
bool is_numbered_header(Text line, const Input *in, const Settings *settings);

/* Whether -c 1 names the size in a row such as du writes, which is then read as a list. */
bool is_listed_path(Text line, const Settings *settings);

#endif
