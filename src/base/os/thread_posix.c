#include "base/os/thread.h"

#ifndef _WIN32

#include <time.h>
#include <unistd.h>

void kith_mutex_init(kith_mutex *mutex) {
    *mutex = (kith_mutex)KITH_MUTEX_INITIALIZER;
}

void kith_mutex_destroy(kith_mutex *mutex) {
    pthread_mutex_destroy(&mutex->native);
}

void kith_mutex_lock(kith_mutex *mutex) {
    pthread_mutex_lock(&mutex->native);
}

void kith_mutex_unlock(kith_mutex *mutex) {
    pthread_mutex_unlock(&mutex->native);
}

void kith_condition_init(kith_condition *condition) {
    *condition = (kith_condition){PTHREAD_COND_INITIALIZER};
}

void kith_condition_destroy(kith_condition *condition) {
    pthread_cond_destroy(&condition->native);
}

void kith_condition_wait(kith_condition *condition, kith_mutex *mutex) {
    pthread_cond_wait(&condition->native, &mutex->native);
}

void kith_condition_wake_all(kith_condition *condition) {
    pthread_cond_broadcast(&condition->native);
}

static void *enter(void *argument) {
    const kith_thread *thread = argument;
    thread->run(thread->argument);
    return NULL;
}

bool kith_thread_start(kith_thread *thread, void (*run)(void *argument), void *argument) {
    /* Some systems give a thread far less than walking the deepest value needs. */
    const size_t least_stack = (size_t)1 << 20;
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) {
        return false;
    }
    size_t stack = 0;
    if (pthread_attr_getstacksize(&attributes, &stack) == 0 && stack < least_stack) {
        pthread_attr_setstacksize(&attributes, least_stack);
    }
    thread->run = run;
    thread->argument = argument;
    const bool started = pthread_create(&thread->native, &attributes, enter, thread) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

void kith_thread_join(kith_thread *thread) {
    pthread_join(thread->native, NULL);
}

size_t kith_processor_count(void) {
    const long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (size_t)count : 1;
}

uint64_t kith_nanoseconds(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

void kith_sleep(uint32_t milliseconds) {
    const struct timespec pause = {.tv_sec = (time_t)(milliseconds / 1000),
                                   .tv_nsec = (long)(milliseconds % 1000) * 1000000L};
    (void)nanosleep(&pause, NULL);
}

#endif
