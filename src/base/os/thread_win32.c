#include "base/os/thread.h"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <process.h>
#include <windows.h>

void kith_mutex_init(kith_mutex *mutex) {
    InitializeSRWLock((SRWLOCK *)mutex);
}

void kith_mutex_destroy(kith_mutex *mutex) {
    (void)mutex;
}

void kith_mutex_lock(kith_mutex *mutex) {
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

void kith_mutex_unlock(kith_mutex *mutex) {
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

void kith_condition_init(kith_condition *condition) {
    InitializeConditionVariable((CONDITION_VARIABLE *)condition);
}

void kith_condition_destroy(kith_condition *condition) {
    (void)condition;
}

void kith_condition_wait(kith_condition *condition, kith_mutex *mutex) {
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)mutex, INFINITE, 0);
}

void kith_condition_wake_all(kith_condition *condition) {
    WakeAllConditionVariable((CONDITION_VARIABLE *)condition);
}

static unsigned __stdcall enter(void *argument) {
    const kith_thread *thread = argument;
    thread->run(thread->argument);
    return 0;
}

bool kith_thread_start(kith_thread *thread, void (*run)(void *argument), void *argument) {
    thread->run = run;
    thread->argument = argument;
    const uintptr_t handle = _beginthreadex(NULL, 0, enter, thread, 0, NULL);
    thread->native = (HANDLE)handle;
    return handle != 0;
}

void kith_thread_join(kith_thread *thread) {
    WaitForSingleObject(thread->native, INFINITE);
    CloseHandle(thread->native);
}

size_t kith_processor_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors ? system.dwNumberOfProcessors : 1;
}

uint64_t kith_nanoseconds(void) {
    LARGE_INTEGER now;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&frequency);
    const uint64_t ticks = (uint64_t)now.QuadPart;
    const uint64_t per_second = (uint64_t)frequency.QuadPart;
    return ticks / per_second * 1000000000U + ticks % per_second * 1000000000U / per_second;
}

void kith_sleep(uint32_t milliseconds) {
    Sleep(milliseconds);
}

#endif
