#include "common/read/prefix.h"

/*
 * In a pattern, {a|b} is a choice, _ is any number of spaces, and a space may be missing at
 * the end of a line. %9 is a digit, %n digits, %a letters, %A capitals, %w a word, %t a cell of
 * TSV, %T tabs, %b all but ]. These name the writer: %r a rank, %h a host or container, %j a job,
 * %J one with blanks, %f a file.
 */
#define CLOCK "%9%9:%9%9:%9%9{.%n|,%n|}"
#define ISO_TIME "%9%9%9%9{-%9%9-%9%9|/%9%9/%9%9}{T| }" CLOCK "{Z|+%n{:%n|}|-%n{:%n|}| UTC|}"
#define CTIME "%a %a _%n " CLOCK "{ %A|} %9%9%9%9"
#define MPI_TAG "{[%j,%r]|[%r]|}{[%h:%w]|}<std{out|err|diag}>:{ |}"

enum { RANK_DIGITS_MAX = 7 };

/* Matching is slow, so most forms are ruled out by what the start of a line lacks. */
enum {
    DIGIT_FIRST = 1,
    BRACKET_FIRST = 2,
    A_CLOCK = 4,
    A_TAB = 8,
    A_BAR = 16,
    A_TAG = 32,
    AN_ARROW = 64,

    /* What ends at the first colon, if a blank follows that. */
    A_NUMBER = 128,
    A_BRACKET = 256,
    FEW_WORDS = 512,
    A_FILE = 1024, /* a word with a dot, whatever follows */
};

static const PrefixForm forms[] = {
    /* [1,12]<stdout>:   Open MPI, PMIx and Horovod, with or without a time or the host */
    {A_TAG, "{" CTIME "|[" CTIME "]|}" MPI_TAG, PREFIX_SURE, PREFIX_ON_BLOCKS},
    /*   12:             srun --label, also of a heterogeneous job; flux; jsrun */
    {A_NUMBER, "{P%j |}_%r: ", PREFIX_LIKELY, PREFIX_ON_PIECES},
    /* [12], [rank12]:   MPICH, Intel MPI and MPT; torchrun */
    {BRACKET_FIRST, "[{%r]{:|} |{rank|default}%r]{: |:| }}", PREFIX_LIKELY},
    /* 2027-01-02T10:00:05.1Z, Jan 02 10:00:05   CI logs, docker, kubectl, ts, date, the journal */
    {A_CLOCK | DIGIT_FIRST, ISO_TIME "{:|} ", PREFIX_LIKELY},
    {A_CLOCK, "%a {_%n " CLOCK "|%a _%n " CLOCK "{ %A|} %9%9%9%9|" ISO_TIME "{ %A|}}{:|} ",
     PREFIX_LIKELY},
    {A_CLOCK | DIGIT_FIRST, "{%n/%n/%n|%n.%n.%n} " CLOCK "{ AM| PM|}{:|} ", PREFIX_LIKELY},
    /* [10:00:05]W:<TAB> [Step 1/2]   TeamCity */
    {A_CLOCK | BRACKET_FIRST, "[" CLOCK "]{ |%a}:{%T [%b]|} ", PREFIX_LIKELY},
    /* [10:00:05], [   12.5]   Jenkins, loggers, the journal since boot */
    {BRACKET_FIRST, "[{_%n.%n|" CLOCK "|" ISO_TIME "|%a _%n " CLOCK "|" CTIME "}] ", PREFIX_LIKELY},
    /* 01O, stdout F     what GitLab and containerd put after their time */
    {DIGIT_FIRST, "%9%9{O|E} ", PREFIX_LIKELY},
    {0, "std{out|err} F ", PREFIX_LIKELY},
    /* INFO:root:, - INFO -, >   a logger's level; a quotation */
    {0, "INFO{ - |:%w:|: | }", PREFIX_LIKELY},
    {0, "- {%w - |}INFO - ", PREFIX_LIKELY},
    {0, "> ", PREFIX_LIKELY},
    /* node1 job[812]:   the journal and syslog. A script's commands have a pid each. */
    {A_BRACKET | FEW_WORDS, "%h %j[%n]: ", PREFIX_LIKELY, PREFIX_WITH_PIDS},
    {A_BRACKET | FEW_WORDS, "%h %j[%j]: ", PREFIX_LIKELY},
    /* build<TAB>Run tests<TAB>2027-01-02T10:00:05.1Z   gh run view --log */
    {A_TAB, "%J\t%t\t{" BYTE_ORDER_MARK "|}%n-%n-%nT" CLOCK "Z ", PREFIX_LIKELY},
    /* node1 12:         PALS */
    {A_NUMBER | FEW_WORDS, "{rank|Rank|%h} %r: ", PREFIX_DOUBTFUL},
    /* node1:            pdsh and clush; syslog without a pid */
    {FEW_WORDS, "%h{ %j|}: ", PREFIX_DOUBTFUL},
    /* node1 ->, [me @ node1] ->, node1>   mpssh; scripts */
    {AN_ARROW, "{%h{ ->| =>|>}|[_%w @ _%h] {->|=>}} ", PREFIX_DOUBTFUL},
    /* logs/run1.out:    grep -H */
    {A_FILE, "%f:", PREFIX_DOUBTFUL},
    /* #12 3.456, (Worker pid=812)   docker build; Ray */
    {0, "#%j %n.%n ", PREFIX_DOUBTFUL},
    {0, "({%w |}pid=%j{, ip=%h|}) ", PREFIX_LIKELY},
    /* web-1  |          compose */
    {A_BAR, "%h _%| ", PREFIX_DOUBTFUL},
    /* [pod/web-1/app]   kubectl logs --prefix */
    {BRACKET_FIRST, "[{pod/|}%h{/%j|}] ", PREFIX_DOUBTFUL},
    /* 10:00:05, 1798884005.25, 1566919428173:   ts with a format; pbench */
    {A_CLOCK | DIGIT_FIRST, CLOCK " ", PREFIX_AMBIGUOUS},
    {DIGIT_FIRST, "{%9%9%9%9%9%9%9%9%9%9{.%n|%n:|}|%n.%9%9%9%9%9%9} ", PREFIX_AMBIGUOUS},
    /* node1<TAB>        parallel --tag */
    {A_TAB, "%h\t", PREFIX_AMBIGUOUS},
};

static inline bool is_in_class(char class, char c)
{
    switch (class) {
    case 'n':
    case 'r':
        return is_digit(c);
    case 'a':
        return is_letter(c) || c & 0x80;
    case 'A':
        return c >= 'A' && c <= 'Z';
    case 't':
    case 'J':
        return c != '\t';
    case 'T':
        return c == '\t';
    case 'b':
        return c != ']';
    default:
        return is_letter(c) || is_digit(c) || (c == '/' && class == 'f') || c == '-' || c == '.' ||
               c == '_' || c == '@';
    }
}

/* A number is no name, but an address is. */
static bool is_host(Text name)
{
    size_t dots = 0;
    for (size_t i = 0; i < name.n; i++) {
        if (is_letter(name.p[i]))
            return true;
        dots += name.p[i] == '.';
    }
    return dots == 3;
}

static inline size_t run_length(char class, Text line)
{
    size_t n = 0;
    while (n < line.n && is_in_class(class, line.p[n]))
        n++;
    return n;
}

static bool take_class(char class, Text *line, Prefix *prefix)
{
    Text run = {line->p, run_length(class, *line)};
    if (!run.n || (class == 'r' && run.n > RANK_DIGITS_MAX) ||
        ((class == 'h' || class == 'f') && !is_host(run)))
        return false;
    *line = text_after(*line, run.n);
    if (class == 'r')
        prefix->rank = run;
    else if (class == 'h' || class == 'J' || class == 'f')
        prefix->host = run;
    else if (class != 'j')
        return true;
    prefix->writer = text_span(prefix->writer.n ? prefix->writer.p : run.p, line->p);
    return true;
}

/* From within a choice, to the | or } that ends it. */
static const char *end_of_choice(const char *pattern)
{
    for (int depth = 0; depth || (*pattern != '|' && *pattern != '}'); pattern++) {
        depth += (*pattern == '{') - (*pattern == '}');
        pattern += *pattern == '%';
    }
    return pattern;
}

/* Leaves the length of what follows the match in prefix->length. */
static bool matches(const char *pattern, Text line, Prefix *prefix)
{
    for (; *pattern && *pattern != '{'; pattern++) {
        if (pattern[0] == '%' && pattern[1] == '9') {
            if (!line.n || !is_digit(line.p[0]))
                return false;
            line = text_after(line, 1), pattern++;
        } else if (*pattern == '|' || *pattern == '}') {
            while (*pattern == '|')
                pattern = end_of_choice(pattern + 1);
        } else if (*pattern == '_') {
            while (text_eat(&line, " "))
                continue;
        } else if (*pattern == '%' && *++pattern != '|') {
            if (!take_class(*pattern, &line, prefix))
                return false;
        } else if (line.n && line.p[0] == *pattern) {
            line = text_after(line, 1);
        } else if (line.n || *pattern != ' ') {
            return false;
        }
    }
    prefix->length = line.n;
    if (!*pattern)
        return true;
    for (const Prefix before = *prefix; *pattern != '}'; pattern = end_of_choice(pattern + 1)) {
        if (matches(pattern + 1, line, prefix))
            return true;
        *prefix = before;
    }
    return false;
}

static Text head_of(Text line)
{
    return (Text){line.p, line.n < PREFIX_BYTES_MAX ? line.n : PREFIX_BYTES_MAX};
}

bool prefix_match(const PrefixForm *form, Text line, Prefix *prefix)
{
    Prefix found = {0};
    *prefix = found;
    line = head_of(line);
    bool may_be_indented = form->certainty != PREFIX_AMBIGUOUS;
    if (!matches(form->pattern, may_be_indented ? text_trim_left(line) : line, &found))
        return false;
    found.length = line.n - found.length;
    *prefix = found;
    return true;
}

static unsigned marks_of_colon(Text line)
{
    const char *colon = split_find(line, ':');
    if (!colon || colon == line.p)
        return 0;
    uint64_t before = low_bits((size_t)(colon - line.p)),
             blanks = bytes_equal(line.p, ' ') & before;
    unsigned marks = !blanks && bytes_equal(line.p, '.') & before ? A_FILE : 0;
    if (colon + 1 < text_end(line) && colon[1] != ' ')
        return marks;
    marks |= is_digit(colon[-1]) ? A_NUMBER : colon[-1] == ']' ? A_BRACKET : 0;
    return marks | (blanks & (blanks - 1) ? 0 : FEW_WORDS);
}

static unsigned marks_of(Text line)
{
    unsigned marks = is_digit(line.p[0]) ? DIGIT_FIRST : line.p[0] == '[' ? BRACKET_FIRST : 0;
    line = head_of(line);
    uint64_t colons = bytes_equal(line.p, ':') & low_bits(line.n);
    marks |= marks_of_colon(line) | (colons & colons >> 3 ? A_CLOCK : 0);
    if (split_has_any(line, "\t|>"))
        marks |= (split_find(line, '\t') ? A_TAB : 0) | (split_find(line, '|') ? A_BAR : 0) |
                 (split_find_text(line, "<std") ? A_TAG : 0) |
                 (split_find(line, '>') ? AN_ARROW : 0);
    return marks;
}

const PrefixForm *prefix_of(Text line, Prefix *prefix)
{
    Text start = text_trim_left(line);
    if (start.n == 0)
        return NULL;
    unsigned lacking = ~marks_of(start);
#pragma GCC unroll 32
    for (const PrefixForm *form = forms; form < forms + LENGTH(forms); form++)
        if ((form->marks ? !(form->marks & lacking) : start.p[0] == form->pattern[0]) &&
            prefix_match(form, line, prefix))
            return form;
    return NULL;
}
