#include "common/read/recognise.h"

#include "common/read/aligned.h"
#include "common/read/json_glance.h"
#include "common/read/prefix_proof.h"

enum { BINARY_HEAD = 32, JSON_FIRST_OFFER = 1024, JSON_HEAD_MAX = 256 << 10 };
enum { MANY_FOREIGN_LINES = 2000 };

static bool is_offered(const Reading *reading, const Dialect *dialect)
{
    return !reading->forced || reading->forced == dialect;
}

Recogniser recogniser_for(const Reading *reading)
{
    Recogniser recogniser = {0};
    size_t count = 0;
    bool all_have_marks = true;
    for (const Dialect *const *dialect = reading->dialects; *dialect; dialect++) {
        if (!is_offered(reading, *dialect))
            continue;
        recogniser.forms |= (*dialect)->form;
        all_have_marks &= (*dialect)->marks != NULL;
        for (const char *const *mark = (*dialect)->marks; mark && *mark; mark++)
            if (++count < LENGTH(recogniser.marks))
                recogniser.marks[count - 1] = *mark;
    }
    if (!all_have_marks || count >= LENGTH(recogniser.marks))
        recogniser.marks[0] = NULL;
    return recogniser;
}

static void refuse_database(Input *in, void *context)
{
    say_error_at(input_next_place(in),
                 "a database cannot follow other input; name it as an operand");
    input_abandon(in);
}

/* Otherwise it would be passed over as foreign text. */
static const Dialect late_database = {.read = refuse_database};

static const Dialect *offer(const Input *in, Text start, DialectForm form)
{
    if (form == DIALECT_LINES && (in->recognised || in->line_number > 1) && start.n > 16 &&
        memcmp(start.p, "SQLite format 3", 16) == 0)
        return &late_database;
    const Reading *reading = in->reading;
    for (const Dialect *const *dialect = reading->dialects; *dialect && start.n; dialect++)
        if ((*dialect)->form & form && is_offered(reading, *dialect) &&
            (*dialect)->claims(start, in, reading->context))
            return *dialect;
    return NULL;
}

static const Dialect *offer_line(const Input *in, Text line)
{
    bool undecided;
    text_eat(&line, BYTE_ORDER_MARK);
    if (json_starts(line, &undecided))
        return offer(in, text_trim_left(line), DIALECT_JSON);
    return offer(in, line, DIALECT_LINES);
}

static bool is_lone_bracket(Text line)
{
    return text_is(text_trim(line), "{") || text_is(text_trim(line), "[");
}

const Dialect *dialect_claims(Input *in, Text line)
{
    if (!in->reading)
        return NULL;
    /* A bracket alone on its line opens a value that is told by what follows. */
    if (is_lone_bracket(line)) {
        JsonGlance glance = {0};
        input_look_ahead(in, JSON_FIRST_OFFER);
        line = text_span(in->last_line, in->end);
        json_glance(&glance, line, JSON_FIRST_OFFER);
        line.n = glance.at;
    }
    return offer_line(in, line);
}

const Dialect *recognise_binary(const Recogniser *recogniser, Input *in)
{
    if (!(recogniser->forms & DIALECT_BINARY))
        return NULL;
    input_want(in, BINARY_HEAD);
    return offer(in, input_unread_text(in), DIALECT_BINARY);
}

/* Files that were joined with cat have one at each start. */
static void skip_byte_order_mark(Input *in)
{
    input_want(in, 1);
    if (*in->next != BYTE_ORDER_MARK[0])
        return;
    input_want(in, 3);
    if (text_starts(input_unread_text(in), BYTE_ORDER_MARK))
        input_advance(in, in->next + 3);
}

/*
 * A value that spans lines is offered at line ends as it grows, so that a live document need not
 * end first. The places do not depend on how the reads fall.
 */
static const Dialect *offer_json(Input *in)
{
    JsonGlance glance = {0};
    size_t next_offer = JSON_FIRST_OFFER;
    input_advance(in, text_trim_left(input_unread_text(in)).p);
    for (;;) {
        Text head = input_unread_text(in);
        head.n = head.n < JSON_HEAD_MAX ? head.n : JSON_HEAD_MAX;
        json_glance(&glance, head, next_offer);
        size_t from = glance.at;
        const char *newline = !glance.closed && from >= next_offer
                                  ? text_find_byte(text_after(head, from), '\n')
                                  : NULL;
        json_glance(&glance, head, newline ? (size_t)(newline - head.p) : head.n);
        bool is_last = glance.closed || glance.at == JSON_HEAD_MAX || (!newline && in->ended);
        if (!is_last && !newline) {
            input_more(in);
            if (input_unread_text(in).n < glance.at)
                return NULL;
            continue;
        }
        const Dialect *dialect = offer(in, (Text){head.p, glance.at}, DIALECT_JSON);
        if (dialect || is_last)
            return dialect;
        next_offer = 2 * glance.at;
    }
}

static void skip_json(Input *in)
{
    Place place = input_next_place(in);
    if (json_pass_over(in) || in->failed || in->has_bad_json || input_leaves_to_whole(in))
        return;
    say_note_at(place, "this is not valid JSON, and is passed over");
    in->has_bad_json = true;
}

/* JSON under a prefix is told only by its start, since each of its lines has one. */
static const Dialect *claimant(const Input *in, Text line)
{
    if (!is_lone_bracket(line) && !text_starts(text_trim(line), "{\""))
        return offer_line(in, line);
    for (const Dialect *const *dialect = in->reading->dialects; *dialect; dialect++)
        if ((*dialect)->form & DIALECT_JSON && is_offered(in->reading, *dialect))
            return *dialect;
    return NULL;
}

bool recognise_line(const Input *in, Text line)
{
    return is_claimed_within(in, line, claimant);
}

/* "file size" may name one column or two, and the rows decide. */
static const Dialect *offer_as_it_is_or_aligned(Input *in, Text line)
{
    const Dialect *plain = offer(in, line, DIALECT_LINES);
    if (plain && (plain->form != DIALECT_TABLE || split_has_any(line, "\t,;|")))
        return plain;
    const Dialect *dialect = NULL;
    Buffer tsv = {0};
    for (Alignment alignment = 0; !dialect && (alignment = aligned_may_be(in, line, alignment));) {
        dialect = offer(in, aligned_to_tsv(line, alignment, 0, &tsv), DIALECT_LINES);
        if (dialect &&
            (dialect->form != DIALECT_TABLE || !aligned_prove(in, line, alignment, plain)))
            dialect = NULL;
    }
    vec_free(&tsv);
    return dialect ? dialect : plain;
}

static const Dialect *seek(const Recogniser *recogniser, Input *in, const PrefixForm **prefix,
                           uint64_t foreign_max)
{
    while (in->foreign_lines < foreign_max && !input_at_edge(in) &&
           (!recogniser->marks[0] || input_skip_to(in, recogniser->marks))) {
        const Dialect *dialect;
        Text line;
        skip_byte_order_mark(in);
        if (recogniser->forms & DIALECT_JSON && json_is_next(in)) {
            if ((dialect = offer_json(in)))
                return dialect;
            skip_json(in);
            in->foreign_lines++;
            continue;
        }
        if (!input_line(in, &line))
            break;
        /* Spreadsheets on a Mac can still end lines with CR alone. */
        if (in->line_number == 1 && text_find_byte(line, '\r')) {
            input_break_at_returns(in);
            continue;
        }
        if (prefix && (*prefix = prefix_proven(in, line, claimant))) {
            input_unread(in);
            return NULL;
        }
        if ((dialect = offer_as_it_is_or_aligned(in, line))) {
            input_unread(in);
            return dialect;
        }
        in->foreign_lines += text_trim(line).n != 0;
    }
    return NULL;
}

typedef struct {
    const Recogniser *recogniser;
    bool seeks_prefix;
} Search;

static void pass_foreign_text(Input *in, void *state)
{
    const Search *search = state;
    const PrefixForm *prefix;
    seek(search->recogniser, in, search->seeks_prefix ? &prefix : NULL, UINT64_MAX);
}

/* Much foreign text is passed over in parts, which leave the input before what they find. */
const Dialect *recognise_next(const Recogniser *recogniser, Input *in, const PrefixForm **prefix)
{
    uint64_t many = in->foreign_lines + MANY_FOREIGN_LINES;
    const Dialect *dialect = seek(recogniser, in, prefix, many);
    if (in->foreign_lines < many)
        return dialect;
    if (!in->bytes_max && !in->edge.starts)
        read_in_parts(in, pass_foreign_text, NULL, NULL, &(Search){recogniser, prefix});
    return seek(recogniser, in, prefix, UINT64_MAX);
}
