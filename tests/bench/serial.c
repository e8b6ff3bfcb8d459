/*
 * Linked into a program, this reports on stderr its serial share: the percentage of its CPU time
 * that was spent outside the work of parts, and so could not have been taken by another thread.
 */
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>

#include "common/read/workers.h"

uint64_t real_run(const Work *work, uint64_t first, uint64_t end) __asm__("__real_workers_run");
uint64_t timed_run(const Work *work, uint64_t first, uint64_t end) __asm__("__wrap_workers_run");

static _Atomic int64_t parallel_ns;
static _Thread_local bool is_timing;

static int64_t cpu_ns(clockid_t clock)
{
    struct timespec used;
    clock_gettime(clock, &used);
    return used.tv_sec * INT64_C(1000000000) + used.tv_nsec;
}

static void take(void *context, Part *part)
{
    const Work *work = context;
    work->take(work->context, part);
}

static void work_timed(void *context, Part *part)
{
    const Work *work = context;
    bool is_nested = is_timing;
    int64_t start_ns = cpu_ns(CLOCK_THREAD_CPUTIME_ID);
    is_timing = true;
    work->work(work->context, part);
    is_timing = is_nested;
    if (!is_nested)
        parallel_ns += cpu_ns(CLOCK_THREAD_CPUTIME_ID) - start_ns;
}

static bool merged(void *context, const Part *part)
{
    const Work *work = context;
    return !work->merged || work->merged(work->context, part);
}

uint64_t timed_run(const Work *work, uint64_t first, uint64_t end)
{
    Work inner = *work;
    const Work timed = {work->parting, work->whole, &inner, work->take ? take : NULL,
                        work_timed,    merged};
    return real_run(&timed, first, end);
}

__attribute__((destructor)) static void report(void)
{
    fprintf(stderr, "serial %.1f\n",
            100 - 100 * (double)parallel_ns / (double)cpu_ns(CLOCK_PROCESS_CPUTIME_ID));
}
