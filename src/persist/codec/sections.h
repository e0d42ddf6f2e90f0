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
    KITH_SECTION_COUNT
} kith_section_id;

const char *kith_section_name(kith_section_id section);

/* KITH_SECTION_COUNT if files of that format have none so named. */
kith_section_id kith_section_find(kith_format format, const char *name);

#endif
