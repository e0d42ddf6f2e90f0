/* Threads, locks and the clock, over POSIX or Win32. */
#ifndef KITH_BASE_OS_THREAD_H
#define KITH_BASE_OS_THREAD_H

#include <kith/types.h>

#ifdef _WIN32
/* SRWLOCK and CONDITION_VARIABLE are one zeroed pointer each; this keeps <windows.h> out. */
typedef struct kith_mutex {
    void *native;
} kith_mutex;
typedef struct kith_condition {
    void *native;
} kith_condition;
typedef void *kith_native_thread;
#define KITH_MUTEX_INITIALIZER                                                                     \
    { NULL }
#else
#include <pthread.h>
typedef struct kith_mutex {
    pthread_mutex_t native;
} kith_mutex;
typedef struct kith_condition {
    pthread_cond_t native;
} kith_condition;
typedef pthread_t kith_native_thread;
#define KITH_MUTEX_INITIALIZER                                                                     \
    { PTHREAD_MUTEX_INITIALIZER }
#endif

void kith_mutex_init(kith_mutex *mutex);
void kith_mutex_destroy(kith_mutex *mutex);
void kith_mutex_lock(kith_mutex *mutex);
void kith_mutex_unlock(kith_mutex *mutex);

void kith_condition_init(kith_condition *condition);
void kith_condition_destroy(kith_condition *condition);
void kith_condition_wait(kith_condition *condition, kith_mutex *mutex);
void kith_condition_wake_all(kith_condition *condition);

/* Must stay where it is from start to join. */
typedef struct kith_thread {
    kith_native_thread native;
    void (*run)(void *argument);
    void *argument;
} kith_thread;

bool kith_thread_start(kith_thread *thread, void (*run)(void *argument), void *argument);
void kith_thread_join(kith_thread *thread);

/* At least 1. */
size_t kith_processor_count(void);

/* A steady clock with an arbitrary start. */
uint64_t kith_nanoseconds(void);

/* For about that long, or until a signal comes. */
void kith_sleep(uint32_t milliseconds);

/* Lets Kith's own threads share an allocator that expects one call at a time. */
typedef struct kith_locked_allocator {
    kith_allocator outer; /* the one to use; its memory may also be released through `inner` */
    kith_allocator inner;
    kith_mutex mutex;
} kith_locked_allocator;

void kith_locked_allocator_init(kith_locked_allocator *locked, const kith_allocator *inner);
void kith_locked_allocator_destroy(kith_locked_allocator *locked);

#endif
