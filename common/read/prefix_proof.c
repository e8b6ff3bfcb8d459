#include "common/read/prefix_proof.h"

#include "common/read/input_cursor.h"

enum { WITNESSES_MAX = 64, ECHOES_ENOUGH = 2 };

bool is_claimed_within(const Input *in, Text rest, Claimant claimant)
{
    Prefix inner;
    for (int layers = 1; !claimant(in, rest); layers++) {
        if (layers == PREFIX_LAYERS_MAX || !prefix_of(rest, &inner))
            return false;
        rest = text_after(rest, inner.length);
    }
    return true;
}

/* "count: 5" is no size from a host, whatever a dialect of last resort would make of "5". */
static bool is_claimed_on_merit(Input *in, Text rest, Claimant claimant)
{
    in->foreign_lines++;
    bool claimed = is_claimed_within(in, rest, claimant);
    in->foreign_lines--;
    return claimed;
}

/* Its commas make JSON pass for a header, with any number of prefixes. */
static bool hides_json(Text rest)
{
    Prefix inner;
    for (int layers = 1; layers < PREFIX_LAYERS_MAX && prefix_of(rest, &inner); layers++)
        rest = text_after(rest, inner.length);
    rest = text_trim_left(rest);
    return text_starts(rest, "{\"") || text_starts(rest, "[{");
}

/* What the lines after the first show. */
typedef struct {
    unsigned with, without; /* a prefix of that form */
    unsigned echoes;        /* the same writer says something else, or another says the same */
    bool next_has_same_writer;
} Witnesses;

/* Hears no more lines than it must, since a live pipe may be slow to bring them. */
static Witnesses hear_witnesses(Input *in, const PrefixForm *form, Text first_line, Prefix first)
{
    Witnesses heard = {0};
    char room[INPUT_PEEK_ROOM];
    Text line, first_rest = text_after(first_line, first.length);
    for (size_t at = 0; heard.echoes < ECHOES_ENOUGH && heard.with < WITNESSES_MAX &&
                        heard.without <= heard.with + 1 && input_peek(in, &at, room, &line);) {
        Prefix prefix;
        if (!prefix_match(form, line, &prefix)) {
            heard.without++;
            continue;
        }
        bool same_writer = text_equal(prefix.writer, first.writer);
        heard.next_has_same_writer |= same_writer && heard.with + heard.without == 0;
        heard.echoes += same_writer != text_equal(text_after(line, prefix.length), first_rest);
        heard.with++;
    }
    return heard;
}

/* A tool prints none after its own time. strace -i prints an address in brackets there. */
static bool starts_with_writer(Text rest)
{
    Prefix inner;
    const PrefixForm *form = prefix_of(rest, &inner);
    return form && inner.writer.n && form->certainty != PREFIX_AMBIGUOUS &&
           (form->certainty != PREFIX_DOUBTFUL || !text_starts(rest, "["));
}

/* For a line that a dialect would take as it is. */
static bool is_own_text(const Input *in, const PrefixForm *form, Prefix prefix, Text rest,
                        const Dialect *taker)
{
    if (form->certainty == PREFIX_AMBIGUOUS)
        return prefix.writer.n || (taker->prints_times && !starts_with_writer(rest)) ||
               taker->counts_fields;
    /* mpstat ends with lines that start with "Average: ". */
    if (form->certainty == PREFIX_DOUBTFUL && in->recognised)
        return true;
    return taker->counts_fields && !prefix.rank.n;
}

static const PrefixForm *form_proven(Input *in, Text line, Claimant claimant)
{
    Prefix prefix;
    const PrefixForm *form = prefix_of(line, &prefix);
    Text rest = form ? text_after(line, prefix.length) : line;
    if (!form || !is_claimed_within(in, rest, claimant))
        return NULL;
    const Dialect *as_it_is = hides_json(rest) ? NULL : claimant(in, line);
    if (form->certainty == PREFIX_SURE || (form->certainty == PREFIX_LIKELY && !as_it_is))
        return form;
    if (as_it_is && is_own_text(in, form, prefix, rest, as_it_is))
        return NULL;

    Witnesses heard = hear_witnesses(in, form, line, prefix);
    bool is_repeated =
        heard.echoes == ECHOES_ENOUGH || (!heard.without && (heard.echoes || !as_it_is));
    bool may_be_last_resort = form->certainty == PREFIX_LIKELY ||
                              (form->certainty == PREFIX_DOUBTFUL && heard.next_has_same_writer);
    return is_repeated && (may_be_last_resort || is_claimed_on_merit(in, rest, claimant)) ? form
                                                                                          : NULL;
}

/* A script's own lines come back between its commands', but two that come back run at once. */
static bool take_turns(Input *in, const PrefixForm *form, Text line)
{
    Map writers = {0};
    uint32_t last = MAP_NONE, returned = MAP_NONE;
    bool found = false;
    char room[INPUT_PEEK_ROOM];
    size_t at = 0, lines = 0;
    do {
        Prefix prefix;
        if (!prefix_match(form, line, &prefix))
            continue;
        size_t known = map_count(&writers);
        uint32_t id = map_intern(&writers, prefix.writer);
        if (id < known && id != last) {
            found = returned != MAP_NONE && returned != id;
            returned = id;
        }
        last = id;
    } while (!found && ++lines < WITNESSES_MAX && input_peek(in, &at, room, &line));
    map_free(&writers);
    return found;
}

const PrefixForm *prefix_proven(Input *in, Text line, Claimant claimant)
{
    const PrefixForm *form = form_proven(in, line, claimant);
    return form && form->placing == PREFIX_WITH_PIDS && take_turns(in, form + 1, line) ? form + 1
                                                                                       : form;
}
