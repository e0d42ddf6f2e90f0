/* Two flags for each entity index, with a summary that finds the few that are set. */
#ifndef KITH_WORLD_STORAGE_FLAGS_H
#define KITH_WORLD_STORAGE_FLAGS_H

#include "base/compiler.h"

#include <kith/types.h>

enum {
    KITH_FLAG_WORD = 32,
    KITH_FLAG_GROUP = KITH_FLAG_WORD * KITH_FLAG_WORD /* the indexes behind a word of the summary */
};

typedef struct kith_flag_words {
    uint32_t first, second;
} kith_flag_words;

/* Valid when zeroed. One block, of kith_flags_bytes, starts at `words`. */
typedef struct kith_flags {
    kith_flag_words *words;
    uint32_t *summary; /* a bit for each of the words that its user wants to find again */
    size_t groups;
} kith_flags;

/* Makes room for the indexes below `count`. False when memory runs out. */
bool kith_flags_cover(const kith_allocator *allocator, kith_flags *flags, size_t count);
void kith_flags_release(const kith_allocator *allocator, kith_flags *flags);

static inline size_t kith_flags_bytes(const kith_flags *flags) {
    return flags->groups * (KITH_FLAG_WORD * sizeof(kith_flag_words) + sizeof(uint32_t));
}

static inline uint32_t kith_flag_bit(size_t index) {
    return UINT32_C(1) << index % KITH_FLAG_WORD;
}

static inline kith_flag_words *kith_flags_at(const kith_flags *flags, uint32_t index) {
    return &flags->words[index / KITH_FLAG_WORD];
}

static inline bool kith_flags_either(const kith_flags *flags, uint32_t index) {
    const kith_flag_words *words = kith_flags_at(flags, index);
    return ((words->first | words->second) & kith_flag_bit(index)) != 0;
}

/* Enters the index's words in the summary. */
static inline void kith_flags_note(kith_flags *flags, uint32_t index) {
    flags->summary[index / KITH_FLAG_GROUP] |= kith_flag_bit(index / KITH_FLAG_WORD);
}

/* Sets the first flag and notes it, while other threads may do the same. */
void kith_flags_raise_shared(kith_flags *flags, uint32_t index);

/* Takes the lowest bit that is set out of `*bits`, and gives its position. */
static inline uint32_t kith_take_lowest_bit(uint32_t *bits) {
    const uint32_t lowest = *bits & (0U - *bits);
    *bits ^= lowest;
    return kith_highest_bit(lowest);
}

/* Both pass over the noted words. Clearing keeps those in the summary that have a first flag only
 * if asked to. */
void kith_flags_first_to_second(kith_flags *flags);
void kith_flags_clear_second(kith_flags *flags, bool keep_first_noted);

#endif
