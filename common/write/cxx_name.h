/* Ways to abridge a C++ name. Each edits it in place and never lengthens it; any text is safe. */
#ifndef COMMON_CXX_NAME_H
#define COMMON_CXX_NAME_H

#include "common/base/alloc.h"

static inline bool is_word_byte(char c)
{
    return is_letter(c) || is_digit(c) || c == '_' || (unsigned char)c >= 0x80;
}

/* "void f() [clone .kd]" becomes "f()". */
void drop_noise(Buffer *name);

/* "f<int>(int, int)" becomes "f<int>". */
void drop_parameters(Buffer *name);

/* "a::f<b::c::T>" becomes "a::f<T>". */
void drop_inner_qualifiers(Buffer *name);

/* At a depth of 2, "f<A<int, int>>" becomes "f<A<...>>". */
void collapse_brackets(Buffer *name, char open, char close, int depth);

/* "void a::f<int>(int)" becomes "a::f", which all instances of the template share. */
void drop_arguments(Buffer *name);

#endif
