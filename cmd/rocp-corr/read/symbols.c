#include "symbols.h"

#include <setjmp.h>

#if __has_include(<libiberty/demangle.h>)
#include <libiberty/demangle.h>
#else
#include <demangle.h>
#endif

/*
 * libiberty's own guard of its stack refuses names over 1 KiB, which kernels often have. Names
 * refer back to their own parts, so a short one can stand for gigabytes.
 */
enum { MANGLED_MAX = 8 << 10, DEMANGLED_MAX = 256 << 10 };

typedef struct {
    Buffer *text;
    jmp_buf too_long;
} Output;

static void add_piece(const char *piece, size_t n, void *context)
{
    Output *output = context;
    if (output->text->count > DEMANGLED_MAX)
        longjmp(output->too_long, 1);
    buffer_add(output->text, piece, n);
}

/* The demangler allocates nothing, so it may be left by a jump. */
static bool run_demangler(const char *mangled, Buffer *text)
{
    Output output = {.text = text};
    if (setjmp(output.too_long))
        return false;
    return cplus_demangle_v3_callback(mangled, DMGL_PARAMS | DMGL_ANSI | DMGL_NO_RECURSE_LIMIT,
                                      add_piece, &output);
}

Text demangled(Text name, Buffer *room)
{
    if (!text_starts(name, "_Z") || name.n > MANGLED_MAX || text_find_byte(name, '\0'))
        return name;
    char *mangled = text_dup(name);
    room->count = 0;
    bool is_demangled = run_demangler(mangled, room);
    free(mangled);
    return is_demangled ? buffer_text(room) : name;
}
