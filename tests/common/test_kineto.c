#include <inttypes.h>

#include "common/formats/kineto.h"
#include "tests/common/support.h"

static void describe(const KinetoEvent *event, void *state)
{
    fprintf(state, "%.*s@%" PRId64 "+%" PRId64, (int)event->name.n, event->name.p,
            (int64_t)event->start_ns, (int64_t)event->dur_ns);
    if (event->kind & KINETO_OPS)
        fprintf(state, " id%" PRId64 " q%" PRId64 " %" PRId64 "B", (int64_t)event->args.correlation,
                (int64_t)event->args.stream, (int64_t)event->args.bytes);
    fputs("; ", state);
}

/* The ops and ranges, the rank and base, then the messages. */
static char *scan(Text document, size_t piece)
{
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    Input in;
    Feed feed;
    feed_open(&in, &feed, document, piece);
    Capture capture = capture_start(STDERR_FILENO);
    KinetoTrace trace = kineto_read(
        &in, &(KinetoReader){.kinds = KINETO_OPS | KINETO_RANGE, .take = describe, .state = out});
    char *messages = capture_end(capture);
    const char *line = strchr(messages, ':') ? strchr(strchr(messages, ':') + 1, ':') : "";
    fprintf(out, "r%" PRId64 " b%" PRIu64 "%s", (int64_t)trace.rank, trace.base_ns, line);
    fclose(out);
    free(messages);
    input_close(&in);
    return text;
}

/* Apostrophes stand for quotes. */
static char *quoted(char *text)
{
    for (char *p = text; (p = strchr(p, '\''));)
        *p = '"';
    return text;
}

static void assert_scans(char *document, char *expected)
{
    Text text = text_of(quoted(document));
    for (size_t piece = 1; piece < 2 * text.n; piece += 1 + piece / 4) {
        char *found = scan(text, piece);
        assert_string_equal(found, quoted(expected));
        free(found);
    }
    free(document);
    free(expected);
}

#define KERNEL "{'ph': 'X', 'cat': 'kernel', 'pid': 0, 'tid': 7, "
#define TIMES "'ts': 1, 'dur': 2"
#define FRAME "{'ph': 'X', 'cat': 'python_function', "
#define SOUND KERNEL "'name': 'k', " TIMES ", 'args': {'correlation': 5}}"
#define SOUND_READ "k@1000+2000 id5 q7 -1B; "
#define LOST ":3: this event is not valid JSON, and is left out\n"

static const struct {
    const char *event, *read, *message;
} cases[] = {
    {KERNEL "'name': 'a', 'ts': 1712345678901234.567, 'dur': 0.001}",
     "a@1712345678901234567+1 id-1 q7 -1B; "},
    {KERNEL "'name': 'a', 'ts': 1.682725898240961e+15, 'dur': 2.0004999}",
     "a@1682725898240961000+2000 id-1 q7 -1B; "},
    {KERNEL "'name': 'a', 'ts': 0, 'dur': 0}", "a@-1+-1 id-1 q7 -1B; "},
    {"{'args':{'bytes':8.0,'correlation':3},'cat':'Memcpy','dur':1e-3,'name':'\\u00e9\\'','ph':'X',"
     "'pid':0,'tid':'stream 9','ts':'4'}",
     "\xc3\xa9'@4000+1 id3 q9 8B; "},
    {"{'ph': 'X', 'cat': 'Operator', 'name': 'ProfilerStep#2', " TIMES "}",
     "ProfilerStep#2@1000+2000; "},
    {"{'ph': 'X', 'cat': 'cuda_sync', 'name': 's', " TIMES ", 'args': {'stream': 7}}", ""},
    {"{'ph': 'i', 'name': '}, {', 'args': {'x': [{'name': 1}, {'name': '{'}]}}", ""},
    {"{}", ""},
    {"", ""},
    {FRAME "'name': 'a'b {', " TIMES ", 'args': {'Python id': 1}}", ""},
    {FRAME "'name': 'f('a', 'b': {)', " TIMES "}", ""},
    {"{'name': 'x' 'y', 'ph': 'X', 'cat': 'python_function' " TIMES "}", ""},
    {KERNEL "'name': 'f('a', 'b')', " TIMES "}", "f('a', 'b')@1000+2000 id-1 q7 -1B; "},
    {KERNEL "'name': 'C:\\temp\\x\\', " TIMES "}", "C:\\temp\\x\\@1000+2000 id-1 q7 -1B; "},
    {KERNEL "'name': 'a\x01\xff', " TIMES "}", "a\x01\xff@1000+2000 id-1 q7 -1B; "},
    {KERNEL "'name': 'n', " TIMES ", 'args': {'Process Group Description': , 'x': N/A, 'dtype': "
            "'BFloat16', 'In msg nelems': 4, 'Out msg nelems': 16, 'correlation': 6}}",
     "n@1000+2000 id6 q7 32B; "},
    {KERNEL "'name': 'a', 'ts': 1 'dur': 2}", "", LOST},
    {KERNEL "'name': 'cut", "", LOST},
    {KERNEL "'name': 'a', " TIMES ", 'args': {'grid': [[[[1}}", "", LOST},
    {KERNEL "'name': 'a', " TIMES ", 'args': {'x': {'y': {'z': {}}", "", LOST},
    {FRAME "'name':", "", ""},
    {"garbage", "", LOST},
    {KERNEL "'name': 'a', 'ts': N/A, 'dur': 2}", "",
     ":3: this event has no usable ts and dur, and is left out\n"},
};

static void an_odd_event_costs_only_itself(void **state)
{
    for (size_t i = 0; i < LENGTH(cases); i++)
        assert_scans(easprintf("{'traceEvents': [\n" SOUND ",\n%s,\n" SOUND
                               "], 'distributedInfo': {'rank': 3}, 'baseTimeNanoseconds': 9}",
                               cases[i].event),
                     easprintf(SOUND_READ "%s" SOUND_READ "r3 b9%s", cases[i].read,
                               cases[i].message ? cases[i].message : ""));
}

static void damage_around_the_events_costs_nothing(void **state)
{
    assert_scans(easprintf("{'INFO': ['a 'b' ]}\n'], 'traceEvents': [" SOUND ", " FRAME
                           "'name' 'x'}\n], 'INFO': [''x'], 'baseTimeNanoseconds': 9,"
                           " 'traceName': 'C:\\x'}\n"),
                 easprintf(SOUND_READ "r-1 b9"));
}

static void every_cut_is_reported(void **state)
{
    char *whole = quoted(easprintf("{'traceEvents': [" SOUND ", " SOUND "], 'traceName': 'x'}"));
    for (size_t n = 1; whole[n]; n++) {
        char *found = scan((Text){whole, n}, 7);
        assert_contains(found, "the file is cut");
        assert_true(n < 17 + strlen(SOUND) || text_starts(text_of(found), SOUND_READ));
        free(found);
    }
    free(whole);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_odd_event_costs_only_itself),
        cmocka_unit_test(damage_around_the_events_costs_nothing),
        cmocka_unit_test(every_cut_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
