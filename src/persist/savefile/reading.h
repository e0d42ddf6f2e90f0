/* The small reads that a save's records and its sections share. Each gives zero or NULL once the
 * input has failed. */
#ifndef KITH_PERSIST_SAVEFILE_READING_H
#define KITH_PERSIST_SAVEFILE_READING_H

#include "persist/savefile/save_file.h"

/* Reads a count of things that take at least `least` bytes each, and allocates them. */
static inline void *kith_read_array(kith_save_file *file, size_t *count, size_t least,
                                    size_t item_size) {
    *count = kith_get_count(&file->decoder.in, least);
    void *items = kith_decoder_allocate(&file->decoder, *count, item_size);
    *count = items ? *count : 0;
    return items;
}

static inline bool kith_get_flag(kith_input *in) {
    return kith_get_below(in, 2, "a bool is neither 0 nor 1") != 0;
}

static inline uint32_t kith_read_any_component(kith_save_file *file) {
    return kith_get_below(&file->decoder.in, file->component_count,
                          "a component's number is out of range");
}

static inline uint32_t kith_read_component(kith_save_file *file, kith_saved_kind kind) {
    const uint32_t number = kith_read_any_component(file);
    if (kith_input_ok(&file->decoder.in)) {
        kith_input_require(&file->decoder.in, file->components[number].kind == kind,
                           "a component is of the wrong kind");
    }
    return number;
}

static inline const kith_saved_definition *kith_read_definition_or_none(kith_save_file *file) {
    const uint32_t number = kith_get_below(&file->decoder.in, file->definition_count + 1,
                                           "a definition's number is out of range");
    return number ? &file->definitions[number - 1] : NULL;
}

#endif
