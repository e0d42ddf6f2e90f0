/* The sections of a file: all that version 2 adds to version 1. Each has a name and a size, and
 * holds attributes: entries that start with the position of the type, definition or group that they
 * are about. An empty one is not written, and one of an unknown name is refused by that name. */
#ifndef KITH_PERSIST_CODEC_SECTIONS_H
#define KITH_PERSIST_CODEC_SECTIONS_H

#include "persist/codec/envelope.h"

typedef enum kith_section_id {
    KITH_SECTION_SPARSE,
    KITH_SECTION_ABSTRACT,
    KITH_SECTION_BUILDERS,
    KITH_SECTION_FALLBACKS,
    KITH_SECTION_LOST,
    KITH_SECTION_OUTSIDE,
    KITH_SECTION_DISABLED,
    KITH_SECTION_MODES,
    KITH_SECTION_CHANGES,
    KITH_SECTION_MARKS,
    KITH_SECTION_DRAWS,
    KITH_SECTION_MODS,
    KITH_SECTION_KEYS,
    KITH_SECTION_ROWS,
    KITH_SECTION_OPTIONS,
    KITH_SECTION_EXCLUSIVE,
    KITH_SECTION_WITH_TARGET,
    KITH_SECTION_RECORDS,
    KITH_SECTION_PACKED_MODES,
    KITH_SECTION_PACKED_MODS,
    KITH_SECTION_SOURCES,
    KITH_SECTION_COUNT
} kith_section_id;

const char *kith_section_name(kith_section_id section);

/* KITH_SECTION_COUNT if files of that format have none so named. */
kith_section_id kith_section_find(kith_format format, const char *name);

#endif
