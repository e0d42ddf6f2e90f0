#ifdef _WIN32
#define _CRT_RAND_S /* NOLINT: declares rand_s */
#endif

#include "base/os/entropy.h"

#include "base/hash.h"
#include "base/os/thread.h"

#include <stdlib.h>
#include <time.h>

#ifndef _WIN32
#include <unistd.h>
#endif

static bool system_entropy(uint32_t words[4]) {
#ifdef _WIN32
    return !rand_s(&words[0]) && !rand_s(&words[1]) && !rand_s(&words[2]) && !rand_s(&words[3]);
#elif defined(__APPLE__)
    arc4random_buf(words, 4 * sizeof *words); /* iOS does not declare getentropy */
    return true;
#else
    return getentropy(words, 4 * sizeof *words) == 0;
#endif
}

void kith_entropy(uint64_t out[2]) {
    uint32_t words[4] = {0};
    if (system_entropy(words)) {
        memcpy(out, words, sizeof words);
        return;
    }
    out[0] = kith_mix(kith_nanoseconds());
    out[1] = kith_mix((uint64_t)time(NULL)) ^ kith_mix((uintptr_t)out);
}
