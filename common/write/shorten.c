#include "common/write/shorten.h"

#include "common/base/format.h"
#include "common/base/map.h"
#include "common/write/cxx_name.h"

enum { NAME_BYTES_READ = 1 << 14, FITTING_BYTES_MAX = 1000, TELLING_WORDS_MAX = 6, WORD_MAX = 24 };

static double width_in(Room room, Text text)
{
    return room.measure ? room.measure(text, room.context) : (double)text.n;
}

static bool fits(Room room, Text text)
{
    return text.n <= FITTING_BYTES_MAX && width_in(room, text) <= room.width;
}

static bool continues_character(char c)
{
    return ((unsigned char)c & 0xc0) == 0x80;
}

/* Adds dots between at most `kept` bytes from the two ends. */
static void add_ends(Buffer *to, Text text, size_t kept)
{
    size_t tail = text.n - kept / 3, head = kept - kept / 3;
    while (head && continues_character(text.p[head]))
        head--;
    while (tail < text.n && continues_character(text.p[tail]))
        tail++;
    buffer_add(to, text.p, head);
    buffer_add_text(to, TEXT("..."));
    buffer_add_text(to, text_after(text, tail));
}

void add_cut_to_fit(Buffer *to, Text text, Room room)
{
    if (text.n == 0 || fits(room, text)) {
        buffer_add_text(to, text);
        return;
    }
    if (!room.measure && room.width < (double)text.n) {
        add_ends(to, text, room.width > 3 ? (size_t)room.width - 3 : 0);
        return;
    }
    size_t start = to->count, enough = 0, too_many = text.n;
    while (enough + 1 < too_many) {
        size_t kept = (enough + too_many) / 2;
        add_ends(to, text, kept);
        if (fits(room, text_after(buffer_text(to), start)))
            enough = kept;
        else
            too_many = kept;
        to->count = start;
    }
    add_ends(to, text, enough);
}

static bool has_directory(Text path)
{
    text_eat_end(&path, "/");
    return text_find_byte(path, '/');
}

/* "/a/b/f" becomes ".../b/f", then ".../f". */
static void add_path(Buffer *to, Text path, Room room)
{
    Room after_dots = {room.width - width_in(room, TEXT(".../")), room.measure, room.context};
    do
        text_cut(&path, '/');
    while (!fits(after_dots, path) && has_directory(path));
    if (fits(after_dots, path))
        buffer_add_text(to, TEXT(".../"));
    add_cut_to_fit(to, path, room);
}

/* "a::b::f" becomes "b::f". False if there is nothing to drop. */
static bool drop_first_qualifier(Text *name)
{
    Text rest = *name;
    while (rest.n && is_word_byte(rest.p[0]))
        rest = text_after(rest, 1);
    if (!text_eat(&rest, "::") || rest.n == 0)
        return false;
    *name = rest;
    return true;
}

static void add_function(Buffer *to, Text whole, Room room, Buffer *name)
{
    static void (*const drops[])(Buffer *) = {drop_noise, drop_parameters, drop_inner_qualifiers};
    name->count = 0;
    buffer_add(name, whole.p, whole.n < NAME_BYTES_READ ? whole.n : NAME_BYTES_READ);
    for (size_t i = 0; i < LENGTH(drops) && !fits(room, buffer_text(name)); i++)
        drops[i](name);
    if (!fits(room, buffer_text(name)))
        collapse_brackets(name, '(', ')', 1);
    /* A lone argument, as in "Kernel<gemm_s8_128x256>", is the real name. */
    int outermost = text_find_byte(buffer_text(name), ',') ? 1 : 2;
    for (int depth = 3; depth >= outermost && !fits(room, buffer_text(name)); depth--)
        collapse_brackets(name, '<', '>', depth);
    Text rest = buffer_text(name);
    while (!fits(room, rest) && drop_first_qualifier(&rest))
        continue;
    if (!fits(room, rest))
        text_eat_end(&rest, "<...>");
    add_cut_to_fit(to, rest, room);
}

static bool is_path(Text name)
{
    return has_directory(name) &&
           (name.p[0] == '/' || !(text_find_byte(name, ' ') || text_find_byte(name, '<')));
}

/* Buffers that serve for one name after another. */
typedef struct {
    Buffer result, work, suffix, stem;
} Scratch;

static void scratch_free(Scratch *scratch)
{
    vec_free(&scratch->result);
    vec_free(&scratch->work);
    vec_free(&scratch->suffix);
    vec_free(&scratch->stem);
}

static Text shorten(Text name, Text suffix, Room room, Arena *arena, Scratch *scratch)
{
    scratch->result.count = 0;
    if (fits(room, name))
        buffer_add_text(&scratch->result, name);
    else if (is_path(name))
        add_path(&scratch->result, name, room);
    else
        add_function(&scratch->result, name, room, &scratch->work);
    buffer_add_text(&scratch->result, suffix);
    return arena_copy(arena, buffer_text(&scratch->result));
}

Text shorten_name(Text name, Room room, Arena *arena)
{
    Scratch scratch = {0};
    name = shorten(name, TEXT(""), room, arena, &scratch);
    scratch_free(&scratch);
    return name;
}

/* The word at a place in the name, or the next one. Of a long word, the part between underscores.
 */
static Text word_at(Text name, size_t at)
{
    size_t start = at, end = at;
    while (start && is_word_byte(name.p[start - 1]))
        start--;
    while (start == end && end < name.n && !is_word_byte(name.p[end]))
        at = start = ++end;
    while (end < name.n && is_word_byte(name.p[end]))
        end++;
    if (end - start <= WORD_MAX)
        return (Text){name.p + start, end - start};
    size_t from = at, to = at;
    while (from > start && name.p[from - 1] != '_' &&
           (at - from < WORD_MAX / 2 || continues_character(name.p[from])))
        from--;
    while (to < end && (to == from || name.p[to] != '_') &&
           (to - at < WORD_MAX / 2 || continues_character(name.p[to])))
        to++;
    return (Text){name.p + from, to - from};
}

/* The same, or the name that it qualifies. */
static Text last_word_at(Text name, size_t at)
{
    for (Text word;;) {
        word = word_at(name, at);
        Text rest = text_span(text_end(word), text_end(name));
        text_eat(&rest, " namespace)");
        if (!text_eat(&rest, "::") || rest.n == 0)
            return word;
        at = name.n - rest.n;
    }
}

/* Names that have been shortened alike. */
typedef struct {
    Text first, other; /* the other parts from the first soonest; none if all are the same */
    size_t shared;     /* the bytes that all start with */
} Twins;

typedef struct {
    const Text *names;
    size_t count;
    Text *shortened;
    VEC(Twins) twins; /* by draft */
    uint32_t *ids;    /* of each name's draft */
} Drafts;

/* False if there are none. */
static bool find_twins(Drafts *drafts)
{
    bool found = false;
    enum { MANY = 512, THEIR_SLOTS = 1 << 14 }; /* growing to that would take as long as the rest */
    Map seen = {.index.mask = drafts->count > MANY ? THEIR_SLOTS - 1 : 0};
    drafts->twins.count = 0;
    for (size_t i = 0; i < drafts->count; i++) {
        Text name = drafts->names[i];
        uint32_t id = drafts->ids[i] = map_intern(&seen, drafts->shortened[i]);
        if (id >= drafts->twins.count)
            *vec_push(&drafts->twins) = (Twins){.first = name, .shared = SIZE_MAX};
        Twins *twins = &drafts->twins.items[id];
        size_t at = 0;
        if (text_equal(name, twins->first))
            continue;
        while (at < name.n && at < twins->first.n && name.p[at] == twins->first.p[at])
            at++;
        if (at < twins->shared)
            *twins = (Twins){twins->first, name, at};
        found = true;
    }
    map_free(&seen);
    return found;
}

/* The word in which a name first differs from its twins; the qualifier only if that is all. */
static Text telling_word(Text name, const Twins *twins)
{
    size_t at = twins->shared;
    bool same_last = text_equal(last_word_at(twins->first, at), last_word_at(twins->other, at));
    return same_last ? word_at(name, at) : last_word_at(name, at);
}

/* "launch<...>" becomes "launch [Advect]". Of too many words, the later tell more. */
static Text shorten_with(Text name, Text words, Room room, Arena *arena, Scratch *scratch)
{
    Buffer *suffix = &scratch->suffix, *stem = &scratch->stem;
    Room for_words = {0.5 * room.width, room.measure, room.context};
    while (!fits(for_words, words) && text_find_byte(words, ' '))
        text_cut(&words, ' ');
    suffix->count = stem->count = 0;
    if (words.n) {
        buffer_add_text(suffix, TEXT(" ["));
        add_cut_to_fit(suffix, words, for_words);
        buffer_add_text(suffix, TEXT("]"));
    }
    room.width -= width_in(room, buffer_text(suffix));
    buffer_add(stem, name.p, name.n < NAME_BYTES_READ ? name.n : NAME_BYTES_READ);
    if (!is_path(name))
        drop_arguments(stem);
    return shorten(buffer_text(stem), buffer_text(suffix), room, arena, scratch);
}

void shorten_names(const Text *names, size_t count, Room room, Arena *arena, Text *shortened)
{
    Drafts drafts = {names, count, shortened, .ids = ecalloc(count, sizeof(uint32_t))};
    Scratch scratch = {0};
    Buffer *words = ecalloc(count + 1, sizeof *words);
    for (size_t i = 0; i < count; i++)
        shortened[i] = shorten(names[i], TEXT(""), room, arena, &scratch);

    /* Each round gives twins a word more, and the last numbers those that are still alike. */
    for (int round = 0; round <= TELLING_WORDS_MAX && find_twins(&drafts); round++) {
        for (size_t i = 0; i < count; i++) {
            const Twins *twins = &drafts.twins.items[drafts.ids[i]];
            if (twins->shared == SIZE_MAX || fits(room, names[i]))
                continue;
            char number[FORMAT_MAX] = "#";
            Text word = round < TELLING_WORDS_MAX
                            ? telling_word(names[i], twins)
                            : text_span(number, format_u64(number + 1, i + 1));
            if (round == TELLING_WORDS_MAX)
                words[i].count = 0;
            buffer_add(&words[i], ", ", words[i].count && word.n ? 2 : 0);
            buffer_add_text(&words[i], word);
            shortened[i] = shorten_with(names[i], buffer_text(&words[i]), room, arena, &scratch);
        }
    }
    for (size_t i = 0; i < count; i++)
        vec_free(&words[i]);
    free(words);
    free(drafts.ids);
    scratch_free(&scratch);
    vec_free(&drafts.twins);
}
