#include "support/machine.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

#if defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 33)
#include <malloc.h>
#define HAS_MALLINFO2
#endif

static uint64_t read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

uint64_t bench_nanoseconds(void) {
    return read_clock(CLOCK_MONOTONIC);
}

uint64_t bench_thread_nanoseconds(void) {
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

size_t bench_heap_bytes(void) {
#ifdef HAS_MALLINFO2
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#else
    return 0;
#endif
}

bool bench_can_measure_heap(void) {
    return bench_heap_bytes() > 0;
}

void bench_trim_heap(void) {
#ifdef HAS_MALLINFO2
    malloc_trim(0);
#endif
}

/* The rest of the line "key: value" in one of Linux's reports. */
static bool read_report(const char *path, const char *key, char *value, size_t size) {
    FILE *report = fopen(path, "r");
    bool found = false;
    char line[256];
    while (report && !found && fgets(line, sizeof line, report)) {
        const char *colon = strchr(line, ':');
        found = colon && strncmp(line, key, strlen(key)) == 0;
        if (found) {
            line[strcspn(line, "\n")] = '\0';
            snprintf(value, size, "%s", colon + 1 + strspn(colon + 1, " \t"));
        }
    }
    if (report) {
        fclose(report);
    }
    return found;
}

static bool read_bytes(const char *path, const char *key, size_t *bytes) {
    char kilobytes[64];
    bool found = read_report(path, key, kilobytes, sizeof kilobytes);
    *bytes = found ? (size_t)strtoull(kilobytes, NULL, 10) * 1024 : 0;
    return found;
}

size_t bench_peak_bytes(void) {
    size_t peak = 0;
    size_t code = 0;
    if (read_bytes("/proc/self/status", "VmHWM", &peak) &&
        read_bytes("/proc/self/status", "RssFile", &code)) {
        return peak - code;
    }
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    return (size_t)usage.ru_maxrss;
#else
    return (size_t)usage.ru_maxrss * 1024;
#endif
}

static size_t physical_bytes(void) {
    return (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
}

size_t bench_available_bytes(void) {
    size_t bytes = 0;
    return read_bytes("/proc/meminfo", "MemAvailable", &bytes) ? bytes : physical_bytes() / 2;
}

void bench_describe_machine(char *text, size_t size) {
    struct utsname system = {0};
    uname(&system);
    char processor[128] = "unknown processor";
    read_report("/proc/cpuinfo", "model name", processor, sizeof processor);
    bench_format(text, size, "%s, %ld cores, %.0f GiB, %s %s", processor,
                 sysconf(_SC_NPROCESSORS_ONLN), (double)physical_bytes() / (1 << 30),
                 system.sysname, system.machine);
}
