#include "world/storage/flags.h"

#include "base/memory.h"

#include <string.h>

#ifdef _MSC_VER
#include <intrin.h>
#endif

bool kith_flags_cover(const kith_allocator *allocator, kith_flags *flags, size_t count) {
    const size_t needed = count / KITH_FLAG_GROUP + 1;
    if (needed <= flags->groups) {
        return true;
    }
    kith_flags grown = {.groups = needed + flags->groups / 2};
    grown.words = kith_allocate_zeroed(allocator, 1, kith_flags_bytes(&grown));
    if (!grown.words) {
        return false;
    }
    grown.summary = (uint32_t *)(void *)(grown.words + grown.groups * KITH_FLAG_WORD);
    if (flags->words) {
        memcpy(grown.words, flags->words, flags->groups * KITH_FLAG_WORD * sizeof *flags->words);
        memcpy(grown.summary, flags->summary, flags->groups * sizeof *flags->summary);
    }
    kith_release(allocator, flags->words);
    *flags = grown;
    return true;
}

void kith_flags_release(const kith_allocator *allocator, kith_flags *flags) {
    kith_release(allocator, flags->words);
    *flags = (kith_flags){0};
}

/* Whoever reads the word has waited for the threads first, so no order is needed. */
static void raise_shared(volatile uint32_t *word, uint32_t bit) {
#ifdef _MSC_VER
    _InterlockedOr((volatile long *)word, (long)bit);
#else
    if (!(__atomic_load_n(word, __ATOMIC_RELAXED) & bit)) {
        __atomic_fetch_or(word, bit, __ATOMIC_RELAXED);
    }
#endif
}

void kith_flags_raise_shared(kith_flags *flags, uint32_t index) {
    raise_shared(&kith_flags_at(flags, index)->first, kith_flag_bit(index));
    raise_shared(&flags->summary[index / KITH_FLAG_GROUP], kith_flag_bit(index / KITH_FLAG_WORD));
}

void kith_flags_first_to_second(kith_flags *flags) {
    for (size_t group = 0; group < flags->groups; group++) {
        for (uint32_t noted = flags->summary[group]; noted;) {
            kith_flag_words *words =
                &flags->words[group * KITH_FLAG_WORD + kith_take_lowest_bit(&noted)];
            *words = (kith_flag_words){0, words->first | words->second};
        }
    }
}

void kith_flags_clear_second(kith_flags *flags, bool keep_first_noted) {
    for (size_t group = 0; group < flags->groups; group++) {
        uint32_t kept = 0;
        for (uint32_t noted = flags->summary[group]; noted;) {
            const uint32_t position = kith_take_lowest_bit(&noted);
            kith_flag_words *words = &flags->words[group * KITH_FLAG_WORD + position];
            words->second = 0;
            kept |= (uint32_t)(words->first != 0) << position;
        }
        flags->summary[group] = keep_first_noted ? kept : 0;
    }
}
