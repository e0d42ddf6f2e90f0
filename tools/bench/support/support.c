#include "support/support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void bench_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("kith_bench: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(BENCH_EXIT_FAILED);
}

void bench_format(char *buffer, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(buffer, size, format, arguments);
    va_end(arguments);
    if (length < 0 || (size_t)length >= size) {
        bench_fail("too long: %s", buffer);
    }
}

void *bench_allocate(size_t count, size_t size) {
    void *memory = calloc(bench_most(count, 1), bench_most(size, 1));
    if (!memory) {
        bench_fail("out of memory");
    }
    return memory;
}

void *bench_allocate_touched(size_t count, size_t size) {
    void *memory = bench_allocate(count, size);
    for (size_t offset = 0; offset < count * size; offset += 4096) {
        ((volatile char *)memory)[offset] = 0;
    }
    return memory;
}

uint64_t bench_hash(uint64_t seed, const void *bytes, size_t size) {
    uint64_t state = bench_mix(seed + 1);
    for (size_t i = 0; i < size; i++) {
        state = (state ^ ((const unsigned char *)bytes)[i]) * UINT64_C(0x100000001b3);
    }
    return bench_mix(state);
}
