#include "common/cli/options.h"

#include <getopt.h>
#include <signal.h>

#include "common/base/system.h"
#include "common/base/threads.h"
#include "common/cli/help.h"
#include "common/cli/version.h"
#include "common/read/source.h"
#include "common/write/output.h"
#include "common/write/terminal.h"

enum { OPTIONS_MAX = 64, LONG_ONLY = 256, NOT_GIVEN = -1 };

/* In the order of Format. */
#define TABLE_FORMATS "tsv|csv|json|text|markdown"

typedef struct {
    Described options[OPTIONS_MAX];
    size_t count;
    Buffer tables, formats, dialects;
    char *output_help;
    int table, format, dialect, shell;
    uint64_t jobs;
    bool quiet, help, version;
} Parser;

/* Those of the option that is being parsed, for option_choice. */
static const char *current_choices;

const char *option_switch(const char *argument, void *target)
{
    *(bool *)target = true;
    return NULL;
}

const char *option_string(const char *argument, void *target)
{
    *(const char **)target = argument;
    return NULL;
}

const char *option_count(const char *argument, void *target)
{
    return parse_u64(text_of(argument), target) && *(uint64_t *)target ? NULL
                                                                       : "a whole number above 0";
}

const char *option_number(const char *argument, void *target)
{
    return parse_double(text_of(argument), target) && *(double *)target >= 0
               ? NULL
               : "a number such as 0 or 1.5";
}

const char *option_positive(const char *argument, void *target)
{
    return !option_number(argument, target) && *(double *)target > 0
               ? NULL
               : "a number above 0, such as 1.5";
}

const char *option_choice(const char *argument, void *target)
{
    Text choices = text_of(current_choices);
    for (int index = 0; choices.n; index++)
        if (text_is_nocase(text_cut(&choices, '|'), argument)) {
            *(int *)target = index;
            return NULL;
        }
    return current_choices;
}

static const char *option_tag(const char *argument, void *target)
{
    TableStyle *style = target;
    Text rest = text_of(argument), key = text_trim(text_cut(&rest, '='));
    if (!strchr(argument, '=') || key.n == 0 || text_find_byte(key, ','))
        return "a column's name and its value, such as commit=4f2a9c1";
    if (style->tag_count == TAGS_MAX)
        return "at most 32 tags";
    style->tags[style->tag_count++] = argument;
    return NULL;
}

static void add_choice(Buffer *choices, const char *choice)
{
    if (choices->count)
        choices->items[choices->count - 1] = '|';
    buffer_add(choices, choice, strlen(choice) + 1);
}

static void add(Parser *parser, Option option, const char *choices)
{
    parser->options[parser->count++] = (Described){option, choices};
}

static bool has_option(const Parser *parser, const char *name)
{
    for (size_t i = 0; i < parser->count; i++)
        if (strcmp(parser->options[i].option.name, name) == 0)
            return true;
    return false;
}

static void add_table_options(Parser *parser, const Program *program, TableStyle *style)
{
    for (const Table *const *table = program->tables; *table; table++)
        add_choice(&parser->tables, (*table)->name);
    add_choice(&parser->formats, TABLE_FORMATS);
    add(parser,
        (Option){"show", 's', "TABLE", "which table to write; by default the first below",
                 option_choice, &parser->table},
        parser->tables.items);
    const Option shared[] = {
        {"fields", 'f', "A,B", "only these columns, in this order", option_string, &style->fields},
        {"no-header", 'H', NULL, "leave out the header, for sort and awk", option_switch,
         &style->no_header},
        {"sort", 0, "[-]A,B", "order the rows by these columns; a minus for falling", option_string,
         &style->sort},
        {"top", 0, "N", "only the first N rows", option_count, &style->top},
        {"tag", 0, "KEY=VALUE", "add a constant column, such as commit; may be repeated",
         option_tag, style},
    };
    for (size_t i = 0; i < LENGTH(shared); i++)
        if (!has_option(parser, shared[i].name))
            add(parser, shared[i], NULL);
}

static void add_options(Parser *parser, const Program *program, TableStyle *style)
{
    for (const Option *option = program->options; option && option->name; option++) {
        const char *argument = option->argument;
        bool has_choices =
            argument && strchr(argument, '|') && argument[0] == to_lower(argument[0]);
        add(parser, *option, has_choices || option->parse == option_choice ? argument : NULL);
    }
    if (program->tables)
        add_table_options(parser, program, style);
    if (program->own_formats)
        add_choice(&parser->formats, program->own_formats);
    for (const Dialect *const *dialect = program->dialects; *dialect; dialect++)
        if ((*dialect)->what)
            add_choice(&parser->dialects, (*dialect)->name);
    parser->output_help = easprintf(
        "%s; %s", parser->formats.items,
        program->output_help ? program->output_help : "by default text on a terminal, else tsv");
    const Described shared[] = {
        {{"output", 'o', "FORMAT", parser->output_help, option_choice, &parser->format},
         parser->formats.items},
        {{"input", 'i', "DIALECT", "read only this dialect", option_choice, &parser->dialect},
         parser->dialects.items},
        {{"jobs", 'j', "N", "threads (the CPUs that we may use, up to 32)", option_count,
          &parser->jobs},
         NULL},
        {{"quiet", 'q', NULL, "no notes or progress", option_switch, &parser->quiet}, NULL},
        {{"help", 'h', NULL, "show this help", option_switch, &parser->help}, NULL},
        {{"version", 'V', NULL, "show the version", option_switch, &parser->version}, NULL},
        {{"completion", 0, "SHELL", "write completions for bash, zsh or fish", option_choice,
          &parser->shell},
         "bash|zsh|fish"},
    };
    for (size_t i = 0; i < LENGTH(shared); i++)
        if (shared[i].option.letter != 'i' || parser->dialects.count)
            add(parser, shared[i].option, shared[i].choices);
}

_Noreturn static void bad_option(int code, const char *word)
{
    if (code == ':')
        say_usage("%s needs an argument", word);
    if (optopt > 0 && optopt < LONG_ONLY && !text_starts(text_of(word), "--"))
        say_usage("unknown option -%c", optopt);
    say_usage("unknown, ambiguous or misused option %s", word);
}

static void parse(const Parser *parser, int argc, char **argv)
{
    struct option longs[OPTIONS_MAX + 1] = {{0}};
    char letters[2 * OPTIONS_MAX + 2] = ":", *end = letters + 1;
    for (size_t i = 0; i < parser->count; i++) {
        const Option *option = &parser->options[i].option;
        longs[i] = (struct option){option->name, option->argument ? required_argument : no_argument,
                                   NULL, option->letter ? option->letter : LONG_ONLY + (int)i};
        if (option->letter)
            *end++ = option->letter;
        if (option->letter && option->argument)
            *end++ = ':';
    }
    optind = 0;
    for (int code; (code = getopt_long(argc, argv, letters, longs, NULL)) != -1;) {
        size_t i = 0;
        while (i < parser->count && longs[i].val != code)
            i++;
        if (i == parser->count)
            bad_option(code, argv[optind - 1]);
        const Option *option = &parser->options[i].option;
        current_choices = parser->options[i].choices;
        const char *expected = option->parse(optarg, option->target);
        if (expected)
            say_usage("--%s '%s': expected %s", option->name, optarg ? optarg : "", expected);
    }
}

static void answer_questions(const Parser *parser, const Program *program)
{
    if (parser->help)
        put_help(program, parser->options, parser->count);
    else if (parser->version)
        out_printf("%s (profpipe) %s\n", program->name, VERSION);
    else if (parser->shell != NOT_GIVEN)
        put_completion(parser->shell, program->name, parser->options, parser->count);
    else
        return;
    exit(program_finish());
}

static void settle_format(const Parser *parser, const Program *program, Invocation *invocation)
{
    static char name[32];
    if (parser->format == NOT_GIVEN) {
        invocation->style.format = terminal_is_stdout() ? FORMAT_TEXT : FORMAT_TSV;
        return;
    }
    Text choices = text_of(parser->formats.items), choice = text_cut(&choices, '|');
    for (int i = 0; i < parser->format; i++)
        choice = text_cut(&choices, '|');
    *(char *)mempcpy(name, choice.p, choice.n) = '\0';
    invocation->format = name;
    invocation->style.format =
        program->tables && parser->format < FORMAT_OWN ? (Format)parser->format : FORMAT_OWN;
}

Invocation program_start(const Program *program, int argc, char **argv)
{
    Invocation invocation = {0};
    Parser parser = {.format = NOT_GIVEN, .dialect = NOT_GIVEN, .shell = NOT_GIVEN};
    messages_start(program->name, false);
    signals_start();
    add_options(&parser, program, &invocation.style);
    parse(&parser, argc, argv);
    messages_start(program->name, parser.quiet);
    threads_set(parser.jobs);
    sources_on_idle(out_idle);
    answer_questions(&parser, program);

    settle_format(&parser, program, &invocation);
    invocation.table = program->tables ? program->tables[parser.table] : NULL;
    int listed = 0;
    for (const Dialect *const *dialect = program->dialects; *dialect; dialect++)
        if ((*dialect)->what && listed++ == parser.dialect)
            invocation.dialect = *dialect;
    invocation.jobs = parser.jobs;
    invocation.operands = argv + optind;
    invocation.operand_count = argc - optind;
    vec_free(&parser.tables);
    vec_free(&parser.formats);
    vec_free(&parser.dialects);
    free(parser.output_help);
    return invocation;
}

int program_finish(void)
{
    out_finish();
    int status = messages_finish();
    if (interrupted())
        die_of_signal(SIGINT);
    return status;
}
