/* Many operands: files are read at once, each part with a context of its own. */
#include <unistd.h>

#include "common/base/held.h"
#include "common/base/system.h"
#include "common/read/copies.h"
#include "common/read/dialect.h"
#include "common/read/workers.h"

static void read_file(Reading *reading, const void *paths, uint64_t index)
{
    read_path(reading, ((char *const *)paths)[index], true);
}

/* One more than a file's size; 0 for what cannot be read twice. */
static uint64_t size_of(const char *path)
{
    struct stat file;
    return strcmp(path, "-") != 0 && stat(path, &file) == 0 && S_ISREG(file.st_mode)
               ? (uint64_t)file.st_size + 1
               : 0;
}

enum { FILES_PER_PART = 16 };

typedef struct {
    const Reading *reading;
    char *const *paths;
    uint64_t *sizes;
    unsigned *richness;
} Survey;

static void measure_files(void *state, uint64_t first, uint64_t end)
{
    const Survey *survey = state;
    for (uint64_t i = first; i < end; i++)
        survey->sizes[i] = size_of(survey->paths[i]);
}

/* What is wrong with the operand is said when its turn comes. */
static const Witness *scout(Reading *reading, const char *path, Errand errand)
{
    Voice unheard = {.is_held = true}, *own = voice;
    Witness *witness = witness_add(&reading->identities, path, errand);
    voice = &unheard;
    read_witness(reading, witness, false);
    voice = own;
    held_free(&unheard);
    return witness;
}

static void survey_files(void *state, uint64_t first, uint64_t end)
{
    const Survey *survey = state;
    Reading reading = reading_fork(survey->reading, survey->reading->context);
    for (uint64_t i = first; i < end; i++)
        if (survey->sizes[i])
            survey->richness[i] = scout(&reading, survey->paths[i], READ_TO_DIALECT)->richness;
    reading_free(&reading);
}

/* A file that follows a poorer form, or a pipe, claims its run before they can. */
static void prefer_richer_forms(Reading *reading, Survey survey, size_t count)
{
    bool forms_differ = false;
    for (const Dialect *const *dialect = reading->dialects; *dialect; dialect++)
        forms_differ |= (*dialect)->richness != 0;
    if (!forms_differ)
        return;
    survey.richness = ecalloc(count, sizeof *survey.richness);
    work_in_parts(count, FILES_PER_PART, survey_files, NULL, &survey);
    unsigned poorest = survey.richness[0];
    for (size_t i = 1; i < count; i++) {
        if (survey.richness[i] <= poorest) {
            poorest = survey.richness[i];
            continue;
        }
        Reading part = reading_fork(reading, reading->parting->fork(reading->context));
        scout(&part, survey.paths[i], READ_TO_PROOF);
        identities_merge(&reading->identities, &part.identities);
        reading->parting->free(part.context);
        reading_free(&part);
    }
    free(survey.richness);
}

/* Returns those that are left to read, ended by NULL. */
static char **sift(const Reading *reading, char *const *operands, size_t *count)
{
    Map paths = {0};
    bool any_is_filled = false;
    size_t given = 0;
    for (; operands[given]; given++) {
        map_intern(&paths, text_of(operands[given]));
        any_is_filled = any_is_filled || size_of(operands[given]) != 1;
    }
    char **left = ecalloc(given + 1, sizeof *left);
    for (char *const *path = operands; *path; path++) {
        uint32_t plain = map_find(&paths, without_compression(text_of(*path)));
        const char *original = plain == MAP_NONE ? *path : map_key(&paths, plain).p;
        Place place = {*path, 0};
        if (reading->passes_over_empty && any_is_filled && size_of(*path) == 1)
            say_note_at(place, "is empty");
        else if (strcmp(original, *path) != 0 && size_of(original) && size_of(*path) &&
                 files_hold_the_same(original, *path))
            say_note_at(place, "left out: it is a compressed copy of %s", original);
        else
            left[(*count)++] = *path;
    }
    map_free(&paths);
    return left;
}

void identify_if_asked(Reading *reading, char *const *operands)
{
    if (!getenv("PROFPIPE_IDENTIFY"))
        return;
    Buffer lines = {0};
    for (; *operands; operands++) {
        const Dialect *dialect = scout(reading, *operands, READ_TO_IDENTIFY)->dialect;
        buffer_add_text(&lines, text_of(dialect && dialect->what ? dialect->name : ""));
        *vec_push(&lines) = '\n';
    }
    _exit(!write_all(STDOUT_FILENO, lines.items, lines.count));
}

void read_operands(Reading *reading, char *const *given)
{
    identify_if_asked(reading, given);
    size_t count = 0;
    char **operands = sift(reading, given, &count);
    Survey survey = {reading, operands, ecalloc(count + 1, sizeof *survey.sizes)};
    if (!*given)
        read_path(reading, "-", true);
    if (reading->parting)
        work_in_parts(count, 16 * FILES_PER_PART, measure_files, NULL, &survey);
    if (count > 1 && reading->parting)
        prefer_richer_forms(reading, survey, count);
    for (size_t at = 0; at < count;) {
        uint64_t files = 0, bytes = 0;
        for (; survey.sizes[at + files]; files++)
            bytes += survey.sizes[at + files];
        if (files)
            read_items(reading, read_file, operands + at, files, bytes);
        else
            read_path(reading, operands[at], true);
        at += files ? files : 1;
    }
    free(survey.sizes);
    free(operands);
}
