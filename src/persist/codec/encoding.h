/* The numbers of the value encoding that packs and saves share. docs/packs-and-saves.md has the
 * whole of both formats. */
#ifndef KITH_PERSIST_CODEC_ENCODING_H
#define KITH_PERSIST_CODEC_ENCODING_H

#include "registry/type.h"

/* Kinds go into files as they are numbered in the API. */
_Static_assert(KITH_KIND_ANY == 20 && KITH_KIND_MODE == 31 && KITH_ANY_MAP == 7,
               "renumbering a kind changes the file formats");

enum {
    /* A type is referred to by its kind if that is a lower number, else by one of these. */
    KITH_TYPE_REFERENCE_UNSAVED = 0,
    KITH_TYPE_REFERENCE_IDENTIFIER = 21,
    KITH_TYPE_REFERENCE_TABLE, /* plus its position in the table of types */

    /* Above KITH_MAX_DEPTH, since defaults nest within what a document sets. */
    KITH_MAX_ENCODED_DEPTH = 4 * KITH_MAX_DEPTH
};

/* The options of a field in a pack. */
enum {
    KITH_PACKED_REQUIRED = 1,
    KITH_PACKED_OWNED = 2,
    KITH_PACKED_MIN = 4,
    KITH_PACKED_MAX = 8,
    KITH_PACKED_OPTIONS = 16
};

/* Those in the section of options. */
enum {
    KITH_PACKED_UNIQUE = 1,
    KITH_PACKED_ABSTRACT = 2,
    KITH_PACKED_STATE = 4,
    KITH_PACKED_FURTHER_OPTIONS = 8
};

/* Whether the kind's number also stands for its type. Those numbers are all taken, so the type of a
 * new primitive kind goes into the table. */
static inline bool kith_is_type_reference(kith_kind kind) {
    return (int)kind < KITH_TYPE_REFERENCE_IDENTIFIER;
}

#endif
