/* The threads of the whole program, of which no more than --jobs run at once. */
#ifndef COMMON_THREADS_H
#define COMMON_THREADS_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

/* 0 is the default: the CPUs that we may use, by affinity, cgroup and launcher, up to 32. */
void threads_set(uint64_t jobs);
unsigned threads_allowed(void);

/* Whether one more could start now. */
bool thread_is_spare(void);

/* False if enough are running. It starts with a held voice that nobody hears. */
bool thread_start(pthread_t *thread, void (*run)(void *context), void *context);

/* pthread_cond_wait, during which another thread may run in this one's place. */
void thread_wait(pthread_cond_t *condition, pthread_mutex_t *lock);

/* Whether more are running than should, as when a waiting one has come back. */
bool threads_are_crowded(void);

#endif
