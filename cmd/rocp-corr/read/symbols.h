/* C++ symbols as people write them. */
#ifndef ROCP_CORR_SYMBOLS_H
#define ROCP_CORR_SYMBOLS_H

#include "common/base/alloc.h"

/* The name, demangled into `room`; or as it is, if it is not mangled or is of absurd length. */
Text demangled(Text name, Buffer *room);

#endif
