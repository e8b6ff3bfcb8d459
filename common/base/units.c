#include "common/base/units.h"

#define NO_UNIT ((Unit){DIM_NONE, 0})
#define SECOND_NS 1e9

static const struct {
    const char *spellings;
    double ns;
} times[] = {
    {"ps,psec,picosecond", 1e-3},
    {"ns,nsec,nsecond,nanosec,nanosecond,nanos", 1},
    {"us,µs,μs,\xb5s,usec,µsec,μsec,usecond,microsec,microsecond,micros", 1e3},
    {"ms,msec,msecond,millisec,millisecond,millis", 1e6},
    {"s,sec,second", SECOND_NS},
    {"min,minute", 60 * SECOND_NS},
    {"h,hr,hour", 3600 * SECOND_NS},
    {"day", 86400 * SECOND_NS},
};

/* What a rate may count, and what a time or a size may be given for. */
static const char events[] = "op,io,it,iter,iteration,item,call,step,cycle,req,request,event";

/* Words of two letters or more may be plurals. */
static bool is_one_of(Text word, const char *list)
{
    Text singular = {word.p, word.n - (word.n > 2 && to_lower(word.p[word.n - 1]) == 's')};
    return text_in_list(word, list) ||
           (!text_is_nocase(singular, "ms") && text_in_list(singular, list));
}

/* Removes k, M, Gi, mega, kibi and so on, and returns its factor; 1 if there is none. */
static double take_prefix(Text *symbol)
{
    static const char *const decimal[] = {"kilo", "mega", "giga", "tera", "peta", "exa"};
    static const char *const binary[] = {"kibi", "mebi", "gibi", "tebi", "pebi", "exbi"};
    for (size_t i = 0; i < LENGTH(decimal) && symbol->n; i++) {
        if (to_lower(symbol->p[0]) != decimal[i][0])
            continue;
        bool is_word = text_starts_nocase(*symbol, decimal[i]);
        bool is_binary_word = text_starts_nocase(*symbol, binary[i]);
        bool has_i = !is_word && !is_binary_word && symbol->n > 1 && symbol->n < 10 &&
                     to_lower(symbol->p[1]) == 'i' &&
                     (symbol->n == 2 || to_lower(symbol->p[2]) == 'b');
        *symbol = text_after(*symbol, is_word          ? strlen(decimal[i])
                                      : is_binary_word ? 4
                                                       : 1 + (size_t)has_i);
        return has_i || is_binary_word ? (double)(UINT64_C(1024) << 10 * i)
                                       : real_powers_of_ten[3 * i + 3];
    }
    return 1;
}

/* A small b after a capital is a bit in a rate (Gb/s); in a size (Kb), people mean a byte. */
static Unit prefixed_unit(Text symbol, Dimension expected, bool in_rate)
{
    Text what = symbol;
    double factor = take_prefix(&what);
    bool is_capital = symbol.n && symbol.p[0] != to_lower(symbol.p[0]);
    if (is_one_of(what, "bit") || (in_rate && is_capital && text_is(what, "b")))
        return (Unit){DIM_BYTES, factor / 8};
    if (is_one_of(what, "b,byte"))
        return (Unit){DIM_BYTES, factor};
    if (is_one_of(what, "flop")) {
        bool says_rate =
            text_ends(what, "S") || (factor > 1 && what.n > 4 && !text_ends(what, "Ps"));
        bool is_rate = expected == DIM_FLOP_RATE || (says_rate && expected != DIM_FLOPS);
        return (Unit){is_rate && !in_rate ? DIM_FLOP_RATE : DIM_FLOPS, factor};
    }
    if (in_rate ? what.n == 0 || is_one_of(what, events) : text_in_list(what, "hz,iops"))
        return (Unit){DIM_RATE, factor};
    if (what.n || symbol.n == 0 || (expected != DIM_BYTES && symbol.n != 2))
        return NO_UNIT;
    Text binary = {(const char[]){symbol.p[0], 'i'}, 2};
    return (Unit){DIM_BYTES, take_prefix(&binary)};
}

static Unit simple_unit(Text symbol, Dimension expected)
{
    if (expected == DIM_TIME && (text_is(symbol, "m") || text_is(symbol, "d")))
        symbol = symbol.p[0] == 'm' ? TEXT("min") : TEXT("day");
    for (size_t i = 0; i < LENGTH(times); i++)
        if (is_one_of(symbol, times[i].spellings))
            return (Unit){DIM_TIME, times[i].ns};
    if (text_in_list(symbol, "%,pct,percent"))
        return (Unit){DIM_PERCENT, 1};
    return prefixed_unit(symbol, expected, false);
}

static Unit quotient(Text top, Text bottom)
{
    Unit per = simple_unit(bottom, DIM_NONE);
    if (per.dimension != DIM_TIME)
        return is_one_of(bottom, events) && !is_one_of(bottom, "cycle") ? simple_unit(top, DIM_NONE)
                                                                        : NO_UNIT;
    Unit amount = is_one_of(top, events) || text_is(top, "1") ? (Unit){DIM_RATE, 1}
                                                              : prefixed_unit(top, DIM_NONE, true);
    Dimension rate = amount.dimension == DIM_BYTES   ? DIM_BYTE_RATE
                     : amount.dimension == DIM_FLOPS ? DIM_FLOP_RATE
                                                     : amount.dimension;
    return (Unit){rate, amount.factor * SECOND_NS / per.factor};
}

Unit unit_named(Text symbol, Dimension expected)
{
    static const char *const pers[] = {"/", "_per_", "_PER_", " per ", "_"};
    symbol = text_trim(symbol);
    for (size_t i = 0; i < LENGTH(pers); i++) {
        const char *per = text_find(symbol, pers[i]);
        if (!per)
            continue;
        Unit unit = quotient(text_trim(text_span(symbol.p, per)),
                             text_trim(text_span(per + strlen(pers[i]), text_end(symbol))));
        /* mb_s is a rate, but step_s and call_ns are times. */
        bool is_amount_a_second =
            (unit.dimension == DIM_BYTE_RATE || unit.dimension == DIM_FLOP_RATE) &&
            text_ends(symbol, "_s");
        return strcmp(pers[i], "_") != 0 || is_amount_a_second ? unit : NO_UNIT;
    }
    if (text_ends(symbol, "bps") || text_ends(symbol, "Bps"))
        return quotient((Text){symbol.p, symbol.n - 2}, TEXT("s"));
    return simple_unit(symbol, expected);
}

double unit_ratio(Text symbol, const char *wanted)
{
    Unit to = unit_named(text_of(wanted), DIM_NONE), from = unit_named(symbol, to.dimension);
    return from.dimension && from.dimension == to.dimension ? from.factor / to.factor : 0;
}

uint64_t size_unit(Text symbol)
{
    Unit unit = symbol.n ? prefixed_unit(symbol, DIM_BYTES, false) : (Unit){DIM_BYTES, 1};
    return unit.dimension == DIM_BYTES ? (uint64_t)unit.factor : 0;
}

static bool is_joint(char c)
{
    return c == '_' || c == ' ' || c == '-' || c == '.' || c == '/' || c == ',';
}

/* Whether the end of a name, after its stem, is a unit. Much that is one in brackets is not here.
 */
static bool is_ending_a_unit(Text stem, Text ending, Dimension expected)
{
    Dimension dimension = unit_named(ending, expected == DIM_TIME ? DIM_NONE : expected).dimension;
    if (text_ends(stem, "per_") || text_ends(stem, "PER_") || text_ends(stem, "per ") ||
        text_in_list(ending, "min,day,ps,bit"))
        return false;
    /* Time/s is in seconds, but tokens/s is not. */
    if (text_eat_end(&stem, "/"))
        return dimension && (dimension == expected || text_ends(text_trim(stem), "ime"));
    if (ending.n == 1 && !text_is(ending, "%") && !(stem.n && text_is_nocase(ending, "s")))
        return stem.n && dimension == DIM_TIME && expected == DIM_TIME;
    return dimension != DIM_NONE;
}

Text cut_unit_from_name(Text *name, Dimension expected)
{
    enum { SYMBOL_MAX = 32 };
    Text whole = text_trim(*name), symbol = TEXT("");
    const char *bracket = text_ends(whole, ")")   ? text_find_last_byte(whole, '(')
                          : text_ends(whole, "]") ? text_find_last_byte(whole, '[')
                                                  : NULL;
    size_t at = whole.n > SYMBOL_MAX ? whole.n - SYMBOL_MAX : 0;
    if (bracket) {
        at = (size_t)(bracket - whole.p);
        symbol = text_trim(text_span(bracket + 1, text_end(whole) - 1));
        text_eat(&symbol, "in ");
    }
    for (; !bracket && at < whole.n; at++) {
        char c = whole.p[at], before = (char)(at ? whole.p[at - 1] : ' ');
        bool is_hump = at > 2 && before >= 'a' && before <= 'z' && c >= 'A' && c <= 'Z';
        if ((is_joint(before) || is_hump || c == '%') &&
            is_ending_a_unit((Text){whole.p, at}, text_after(whole, at), expected)) {
            symbol = text_after(whole, at);
            break;
        }
    }
    whole.n = at;
    while (symbol.n && whole.n && is_joint(whole.p[whole.n - 1]))
        whole.n--;
    if (symbol.n && !text_eat_end(&whole, " in"))
        text_eat_end(&whole, "_in");
    *name = whole;
    return symbol;
}

Text cut_unit_from_number(Text *number)
{
    size_t n = number->n;
    while (n && !is_digit(number->p[n - 1]))
        n--;
    Text symbol = text_after(*number, n);
    while (text_eat(&symbol, " ") || text_eat(&symbol, "\u00a0") || text_eat(&symbol, "\u202f"))
        continue;
    if (n == 0 || symbol.n == 0 || symbol.p[0] == '.' || symbol.p[0] == ',')
        return TEXT("");
    number->n = n;
    return symbol;
}

/* Each number but the last is whole, so a comma can only be a decimal mark. */
static bool take_clock_number(Text *t, double *value, bool *has_fraction)
{
    int64_t billionths;
    Text before = *t;
    if (!t->n || !is_digit(t->p[0]) || !take_fixed(t, 9, &billionths))
        return false;
    before.n -= t->n;
    *has_fraction = text_find_byte(before, '.') || text_find_byte(before, ',');
    *value = (double)billionths / 1e9;
    return true;
}

/* "3:04" alone may be minutes or hours, and is refused. After days it is hours, as Slurm has it. */
static bool parse_colons(Text t, double *ns)
{
    Text rest = t;
    uint64_t days = 0;
    bool has_days = take_u64(&rest, &days) &&
                    (text_eat(&rest, "-") || text_eat(&rest, " days") || text_eat(&rest, " day"));
    if (has_days) {
        text_eat(&rest, ",");
        t = text_trim_left(rest);
    }
    double seconds = 0, field;
    size_t fields = 0;
    bool has_fraction = false;
    do {
        if (has_fraction || !take_clock_number(&t, &field, &has_fraction) ||
            (fields++ && field > 60))
            return false;
        seconds = 60 * seconds + field;
    } while (text_eat(&t, ":"));
    if (t.n || fields > 3 || (fields == 2 && has_days == has_fraction))
        return false;
    seconds *= fields == 2 && has_days ? 60 : 1;
    *ns = ((has_days ? 86400 * (double)days : 0) + seconds) * SECOND_NS;
    return true;
}

bool parse_clock(Text t, double *ns)
{
    if (text_find_byte(t, ':'))
        return parse_colons(t, ns);
    double sum = 0, field, larger = 1e300;
    size_t fields = 0;
    for (bool has_fraction = false; t.n; fields++) {
        if (has_fraction || !take_clock_number(&t, &field, &has_fraction))
            return false;
        Text symbol = {t.p, 0};
        while (symbol.n < t.n && !is_digit(t.p[symbol.n]))
            symbol.n++;
        t = text_after(t, symbol.n);
        Unit unit = simple_unit(text_trim(symbol), DIM_TIME);
        if (unit.dimension != DIM_TIME || unit.factor >= larger)
            return false;
        larger = unit.factor;
        sum += field * unit.factor;
    }
    if (fields > 1)
        *ns = sum;
    return fields > 1;
}

bool parse_with_unit(Text t, Dimension expected, double *value, Unit *unit)
{
    if (parse_clock(t, value)) {
        *unit = (Unit){DIM_TIME, 1};
        return true;
    }
    Text symbol = cut_unit_from_number(&t);
    *unit = unit_named(symbol, expected);
    return (unit->dimension || symbol.n == 0) && parse_double(t, value);
}

bool parse_size(Text t, uint64_t *bytes)
{
    enum { DECIMALS = 9 };
    Text number = t;
    while (number.n && is_letter(number.p[number.n - 1]))
        number.n--;
    uint64_t unit = size_unit(text_after(t, number.n)), whole;
    number = text_trim_right(number);
    if (!unit || !number.n || !is_digit(number.p[0]))
        return false;
    if (parse_u64(number, &whole))
        return multiply_u64(whole, unit, bytes);

    /* There is no part of a byte: "4.096" is a number with its thousands set apart. */
    int64_t scaled;
    if (unit == 1 || !parse_fixed(number, DECIMALS, &scaled))
        return false;
    long double size = (long double)scaled * unit / powers_of_ten[DECIMALS] + 0.5L;
    if (size >= 0x1p64L)
        return false;
    *bytes = (uint64_t)size;
    return true;
}
