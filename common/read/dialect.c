#include "common/read/dialect.h"

#include <bsd/stdlib.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/system.h"
#include "common/read/json_glance.h"
#include "common/read/looks.h"
#include "common/read/ranks.h"
#include "common/read/recognise.h"
#include "common/read/source.h"

typedef struct {
    Reading *reading;
    const Recogniser *recogniser;
    Input *in;
    int layers; /* of prefixes that it has lost */
} Stream;

static void run_reader(const Dialect *dialect, Input *in)
{
    const char *next = in->next;
    uint64_t line_number = in->line_number, bytes_in = in->bytes_in;
    in->recognised = true;
    dialect->read(in, in->reading->context);

    /* A reader that took nothing would be called again for ever. */
    Text line;
    if (in->next == next && in->line_number == line_number && in->bytes_in == bytes_in)
        input_line(in, &line);
}

static bool is_claimed(Input *in, Text line)
{
    return dialect_claims(in, line);
}

bool read_nested(const Reading *reading, Input *in)
{
    Recogniser recogniser = recogniser_for(reading);
    in->reading = reading;
    in->is_claimed = is_claimed;
    for (const Dialect *dialect; (dialect = recognise_next(&recogniser, in, NULL));)
        run_reader(dialect, in);
    return in->recognised;
}

static void read_claimed(Input *in, const Dialect *dialect)
{
    const Reading *reading = in->reading;
    if (!in->witness->dialect)
        in->witness->dialect = dialect;
    if (in->witness->richness < dialect->richness)
        in->witness->richness = dialect->richness;
    Text line;
    if (in->witness->errand == READ_TO_DIALECT && dialect->may_be_preamble && input_line(in, &line))
        return;
    if (in->witness->errand == READ_TO_DIALECT || in->witness->errand == READ_TO_IDENTIFY) {
        input_abandon(in);
        return;
    }
    if (!in->recognised && reading->begin)
        reading->begin(in, reading->context);
    run_reader(dialect, in);
}

static bool read_stream(Stream stream);

typedef struct {
    Stream outer;
    Ranks *ranks;
    Witness witness; /* a copy, for parts */
} Writers;

static bool read_writer(Reading *reading, const Writers *writers, size_t index)
{
    const Stream *outer = &writers->outer;
    Witness deputy = writers->witness;
    deputy.all = &reading->identities;
    RankInput rank;
    ranks_open(writers->ranks, index, &rank);
    rank.in.reading = reading;
    if (reading != outer->reading)
        rank.in.witness = &deputy;
    bool recognised =
        read_stream((Stream){reading, outer->recogniser, &rank.in, outer->layers + 1});
    ranks_close(&rank, recognised);
    return recognised;
}

static void read_waiting_writer(Reading *reading, const void *writers, uint64_t index)
{
    read_writer(reading, writers, index + 1);
}

static bool read_writers(Stream outer, const PrefixForm *prefix)
{
    Reading *reading = outer.reading;
    Witness *witness = outer.in->witness;
    Writers writers = {outer, ranks_start(outer.in, prefix)};
    bool is_whole = witness->errand == READ_WHOLE;
    if (read_writer(reading, &writers, 0) && !is_whole && witness->errand != READ_TO_PROOF)
        return ranks_finish(writers.ranks);
    uint64_t bytes, waiting = ranks_sort_rest(writers.ranks, &bytes);
    writers.witness = *witness;
    if (!witness->principal)
        writers.witness.principal = witness;
    if (reading->streams_stand_alone && is_whole)
        read_items(reading, read_waiting_writer, &writers, waiting, bytes);
    else
        for (uint64_t i = 0; i < waiting; i++)
            read_waiting_writer(reading, &writers, i);
    return ranks_finish(writers.ranks);
}

/*
 * Returns whether any of it was recognised. Once lines turn out to have a prefix, the rest is a
 * stream for each writer, without it.
 */
static bool read_stream(Stream stream)
{
    Input *in = stream.in;
    const PrefixForm *prefix = NULL, **sought = stream.layers < PREFIX_LAYERS_MAX ? &prefix : NULL;
    bool any_is_claimed = false;
    for (const Dialect *dialect; (dialect = recognise_next(stream.recogniser, in, sought));) {
        read_claimed(in, dialect);
        any_is_claimed = true;
    }
    if (in->recognised && stream.reading->end)
        stream.reading->end(in, stream.reading->context);
    return (prefix && read_writers(stream, prefix)) || any_is_claimed;
}

static void report_unrecognised(const Reading *reading, const Input *in, Text head)
{
    const Looks *looks = in->witness->looks;
    Place place = {in->name, 0};
    if (head.n == 0)
        say_error_at(place, "the input is empty");
    else if (reading->forced)
        say_error_at(place, "not recognised as %s", reading->forced->what);
    else if (looks && strcmp(looks->command, getprogname()) != 0)
        say_error_at(place, "not recognised. It seems to be %s: run %s", looks->what,
                     looks->command);
    else if (looks)
        say_error_at(place, "not recognised. It seems to be %s, without what is needed: see man %s",
                     looks->what, getprogname());
    else
        say_error_at(place, "not recognised. %s%s'%s --help' lists what is read",
                     reading->advice ? reading->advice : "", reading->advice ? "; " : "",
                     getprogname());
}

/* A log may hold a report anywhere, but a job's data and others' traces must be passed quickly. */
static uint64_t bytes_to_identify(const Looks *looks, Text head)
{
    bool undecided;
    if (looks && strcmp(looks->command, getprogname()) == 0)
        return 0;
    return looks || json_starts(head, &undecided) ? 1 << 20 : 64 << 20;
}

static bool read_descriptor(Reading *reading, Witness *witness, int fd, bool named_by_user)
{
    enum { SURVEYED_BYTES = 64 << 10 };
    Recogniser recogniser = recogniser_for(reading);
    Input input, *in = &input;
    Source *source = source_open(in, witness->name, fd);
    in->reading = reading;
    in->is_claimed = is_claimed;
    in->witness = witness;
    source_on_idle(source, reading->idle, reading->context);
    in->forced = reading->forced != NULL;
    char first_bytes[LOOKS_BYTES + INPUT_PADDING] = "";
    Text head = input_unread_text(in);
    head.n = head.n < LOOKS_BYTES ? head.n : LOOKS_BYTES;
    head.p = memcpy(first_bytes, head.p, head.n);

    if (witness->errand == READ_TO_DIALECT)
        in->bytes_max = SURVEYED_BYTES;
    else
        witness->looks = looks_of(head);
    if (witness->errand == READ_TO_IDENTIFY)
        in->bytes_max = bytes_to_identify(witness->looks, head);
    const Dialect *binary = recognise_binary(&recogniser, in);
    if (binary) {
        read_claimed(in, binary);
        input_advance(in, in->end);
        input_stop(in);
    }
    bool recognised = binary;
    if (witness->errand != READ_TO_IDENTIFY || !text_find_byte(head, '\0'))
        recognised |= read_stream((Stream){reading, &recogniser, in});
    if (recognised && reading->finish && witness->errand == READ_WHOLE)
        reading->finish(in->name, reading->context);
    if (!recognised && named_by_user && !in->failed)
        report_unrecognised(reading, in, head);
    witness->bytes = in->bytes_in;
    source_close(source, in);
    return recognised;
}

bool read_witness(Reading *reading, Witness *witness, bool named_by_user)
{
    if (interrupted())
        return false;
    const char *path = witness->name;
    Place place = {path, 0};
    bool is_stdin = strcmp(path, "-") == 0, recognised = false;
    int fd = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    if (fd < 0 || fstat(fd, &status) != 0) {
        say_error_at(place, "%s", strerror(errno));
    } else if (witness->errand == READ_WHOLE && !witness_is_new_file(witness, &status)) {
        if (named_by_user)
            say_note_at(place, "left out: it has been read already");
    } else if (!S_ISDIR(status.st_mode)) {
        if (is_stdin && isatty(fd))
            say_note("reading the terminal until Ctrl-D; --help shows how to give it a file");
        recognised = read_descriptor(reading, witness, fd, named_by_user);
    } else {
        say_error_at(place, "is a directory; name the files in it");
    }
    if (fd >= 0 && !is_stdin)
        close(fd);
    return recognised;
}

bool read_path(Reading *reading, const char *path, bool named_by_user)
{
    return read_witness(reading, witness_add(&reading->identities, path, READ_WHOLE),
                        named_by_user);
}
