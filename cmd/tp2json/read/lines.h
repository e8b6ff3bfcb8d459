/* What each line of a log means, given those before it. */
#ifndef TP2JSON_LINES_H
#define TP2JSON_LINES_H

#include "cmd/tp2json/log.h"
#include "join.h"

typedef enum { NO_SECTION, BEFORE_EXCLUSIVE, BEFORE_INCLUSIVE, AFTER_TABLES } Stage;

/* A pair of timer tables, from the line that announces them to the next landmark after them. */
typedef struct {
    Stage stage;
    Text region;
    bool kept;     /* its rows go into the report */
    bool headless; /* pasted without headers, so only their order tells the tables apart */
    bool damaged;  /* an error has been reported, which explains any others */
} OpenSection;

typedef struct {
    Input *in;
    Log *log;

    /* The rest starts as zeros. */
    Join join;
    enum { NO_REPORT, REPORT_WITH_TOTAL, REPORT_WITHOUT_TOTAL, ABORT_MESSAGE } report;
    OpenSection section;
    Buffer memory_title;
} Reader;

bool starts_log(Text line);

/* With the table that it heads, if any. False if it is put back, to lose its prefix. */
bool reader_take(Reader *reader, Text line);

/* Passes over the application's output. Only lines just before a timer table are all looked at. */
void reader_skip(Reader *reader);

void reader_finish(Reader *reader);
void reader_free(Reader *reader);

#endif
