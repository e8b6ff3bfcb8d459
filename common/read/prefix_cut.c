#include "common/read/prefix_cut.h"

enum { CTIME_BYTES = 24 };

static bool has_shape(Text line, const PrefixShape *shape)
{
    if (line.n < shape->length || shape->length == 0)
        return false;
    for (size_t at = 0; at < shape->length; at += sizeof(Lanes)) {
        Lanes a = lanes_load(line.p + at), b = lanes_load(shape->text + at);
        Lanes digits = (a >= '0') & (a <= '9') & (b >= '0') & (b <= '9');
        unsigned differs = lanes_first(~((a == b) | digits));
        if (differs < sizeof(Lanes))
            return at + differs >= shape->length;
    }
    return true;
}

/* Sets the length and the writer. A line that lacks the prefix has neither. */
static Prefix find_prefix(PrefixCutter *cutter, Text line)
{
    for (size_t tried = 0; tried < LENGTH(cutter->shapes); tried++) {
        const PrefixShape *shape = &cutter->shapes[cutter->last_shape];
        if (has_shape(line, shape))
            return (Prefix){shape->length, {line.p + shape->writer_at, shape->writer_bytes}};
        cutter->last_shape = (cutter->last_shape + 1) % LENGTH(cutter->shapes);
    }
    Prefix prefix;
    /* At the end of a line it may lack its last space. */
    if (prefix_match(cutter->form, line, &prefix) && prefix.length < line.n) {
        cutter->last_shape = cutter->oldest_shape++ % LENGTH(cutter->shapes);
        PrefixShape *shape = &cutter->shapes[cutter->last_shape];
        memcpy(shape->text, line.p, shape->length = prefix.length);
        shape->writer_at = prefix.writer.n ? (size_t)(prefix.writer.p - line.p) : 0;
        shape->writer_bytes = prefix.writer.n;
    }
    return prefix;
}

/* Open MPI 5 puts a space after every tag. Once a tag has none, a space there is the text's own. */
static size_t tag_length(PrefixCutter *cutter, Text line, size_t length)
{
    if (line.p[length - 1] == ' ')
        return length - cutter->tags_have_no_space;
    cutter->tags_have_no_space |= line.n > length;
    return length;
}

/* Where the next tag starts in what follows one, or its length. */
static size_t next_tag(const PrefixForm *form, Text rest)
{
    const char *stream = split_find_text(rest, "<std");
    for (; stream; stream = split_find_text(text_span(stream + 1, text_end(rest)), "<std")) {
        /* The longest tag that ends here. The text before it may end in brackets of its own. */
        const char *start = NULL, *at = stream;
        Text near = text_span(
            stream - rest.p > PREFIX_BYTES_MAX ? stream - PREFIX_BYTES_MAX : rest.p, stream);
        Prefix tag;
        while (at > near.p && at[-1] == ']' &&
               (at = text_find_last_byte(text_span(near.p, at), '[')) &&
               prefix_match(form, text_span(at, text_end(rest)), &tag))
            start = at;
        at = start ? start : stream;
        if (at - rest.p >= CTIME_BYTES && is_digit(at[-1]) &&
            prefix_match(form, text_span(at - CTIME_BYTES, text_end(rest)), &tag))
            start = at - CTIME_BYTES;
        if (start)
            return (size_t)(start - rest.p);
    }
    return rest.n;
}

Piece prefix_cut(PrefixCutter *cutter, Text *line)
{
    Prefix prefix = find_prefix(cutter, *line);
    PrefixPlacing placing = prefix.length ? cutter->form->placing : PREFIX_WHOLE_LINES;
    if (placing == PREFIX_ON_BLOCKS)
        prefix.length = tag_length(cutter, *line, prefix.length);
    Text rest = text_after(*line, prefix.length);
    size_t end = placing == PREFIX_ON_BLOCKS ? next_tag(cutter->form, rest) : rest.n;
    *line = text_after(rest, end);
    bool is_broken = line->n || (placing == PREFIX_ON_PIECES && end == SRUN_PIECE_BYTES);
    return (Piece){prefix.writer, {rest.p, end}, !is_broken};
}
