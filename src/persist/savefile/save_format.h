/* The numbers of the save format, which docs/packs-and-saves.md describes. Those of references
 * to entities are with the codec, which reads them. */
#ifndef KITH_PERSIST_SAVEFILE_SAVE_FORMAT_H
#define KITH_PERSIST_SAVEFILE_SAVE_FORMAT_H

#include "persist/codec/scan.h"

/* The options that a save was made with. */
enum {
    KITH_SAVED_ALL_ENTITIES = 1,
    KITH_SAVED_EVERYTHING = 2,
    KITH_SAVED_OPTIONS = 4
};

enum {
    KITH_SAVED_UID_SIZE = 16
};

/* An entity's name under its parent. */
enum {
    KITH_SAVED_NAME_NONE,
    KITH_SAVED_NAME_DEFINED /* the one its definition gives it; else plus a string's number */
};

typedef enum kith_saved_kind {
    KITH_SAVED_COMPONENT, /* data or a tag */
    KITH_SAVED_RELATION,
    KITH_SAVED_LINK
} kith_saved_kind;

/* Where the fields that a save leaves out come from. */
typedef enum kith_saved_basis {
    KITH_BASIS_DEFINITION,
    KITH_BASIS_ADDED,   /* nowhere: all are saved */
    KITH_BASIS_SOURCE,  /* another definition, by kith_add_from */
    KITH_BASIS_LEFTOVER /* nowhere: all are saved, since its source has lost it or is gone */
} kith_saved_basis;

/* Added to a basis if the static-data type that built the component has another name than the
 * component, and follows. */
enum {
    KITH_BASIS_NAMES_BUILDER = 4
};

typedef enum kith_broadcasting {
    KITH_BROADCASTING_AS_BOUND,
    KITH_BROADCASTING_ON,
    KITH_BROADCASTING_OFF
} kith_broadcasting;

/* Why a field is in the save. Its number says so: its position plus 1, plus this times the count of
 * fields. */
typedef enum kith_saved_reason {
    KITH_REASON_PLAY,
    KITH_REASON_OVERRIDE, /* as its child definition has it, but not as the fallback does */
    KITH_REASON_COUNT
} kith_saved_reason;

/* What a hook writes is tagged with its kind; bytes have this one. */
#define KITH_KIND_OF_BYTES KITH_KIND_LIST

#endif
