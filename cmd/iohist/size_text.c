#include "size_text.h"

#include "common/number.h"

bool size_from_text(Text text, uint64_t unit_bytes, uint64_t *bytes)
{
    Text rest = text;
    uint64_t whole;
    if (take_u64(&rest, &whole) && (rest.n == 0 || text_is(rest, ".0") || text_is(rest, ".00")))
        return multiply_u64(whole, unit_bytes ? unit_bytes : 1, bytes);
    if (text.n && is_letter(text.p[text.n - 1]))
        return parse_size(text, bytes);

    /* Without a unit, 4.096 and 1.04858e+06 are refused: one is ambiguous, the other rounded. */
    double units;
    if (unit_bytes <= 1 || !parse_double(text, &units) || units < 0 ||
        units * (double)unit_bytes >= 0x1p63)
        return false;
    *bytes = (uint64_t)(units * (double)unit_bytes + 0.5);
    return true;
}

bool looks_like_number(Text text)
{
    uint64_t bytes;
    double number;
    text_eat(&text, "-");
    return parse_size(text, &bytes) || parse_double(text, &number);
}

void report_not_a_size(Place place, Text text)
{
    say_error_at(place, "'%.*s' is rejected: %s", TEXT_ARG(text),
                 text_starts(text, "-")    ? "a size cannot be negative"
                 : looks_like_number(text) ? "bytes are a whole number below 2^64, in plain digits"
                                           : "it is not a size such as 4096, 4K or 1.5MiB");
}

void prefixes_learn(Prefixes *prefixes, Text size, bool is_listed)
{
    if (!has_bare_prefix(size))
        return;
    if (text_ends(size, "K"))
        prefixes->base = BASE_1024;
    else if (prefixes->base == BASE_UNKNOWN && text_ends(size, "k") &&
             (is_listed || text_has(size, ".")))
        prefixes->base = BASE_1000;
}

Text prefixes_resolve(Prefixes *prefixes, Text size, bool is_listed, Place place)
{
    if (prefixes->base == BASE_UNKNOWN) {
        prefixes_learn(prefixes, size, is_listed);
        if (prefixes->base == BASE_1000 && prefixes->has_guessed)
            say_error_at(place,
                         "'%.*s' is from --si, but earlier sizes were read in powers of 1024; "
                         "list the sizes in bytes",
                         TEXT_ARG(size));
        prefixes->has_guessed = prefixes->base == BASE_UNKNOWN;
    }
    if (prefixes->base != BASE_1000 || !size_unit(text_after(size, size.n - 1)))
        return size;
    prefixes->scratch.count = 0;
    buffer_add_text(&prefixes->scratch, size);
    buffer_add_text(&prefixes->scratch, TEXT("B"));
    return buffer_text(&prefixes->scratch);
}
