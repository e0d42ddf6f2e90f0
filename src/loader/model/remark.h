/* What applying an edit showed about it, which may deserve a warning. */
#ifndef KITH_LOADER_MODEL_REMARK_H
#define KITH_LOADER_MODEL_REMARK_H

#include "loader/model/item.h"

typedef enum kith_remark_kind {
    KITH_REMARK_NOT_REMOVED, /* `name` is the key, or NULL for a list's element */
    KITH_REMARK_REMOVED,     /* by a mixin, which clears it of that warning */
    KITH_REMARK_UNSET_ZERO,  /* `name` is the field, or the map's key */
    KITH_REMARK_OTHER_CASE,  /* `name` is the case to merge into */
    KITH_REMARK_NONE,        /* `name` is the optional field */
    KITH_REMARK_NO_ELEMENT,  /* to merge into; `name` is the key's field */
    KITH_REMARK_TIPPED_HALF
} kith_remark_kind;

typedef struct kith_remark {
    kith_remark_kind kind;
    kith_site site;
    const char *name;
    double half, result;        /* of a tipped half */
    const kith_type *component; /* that it is about; may be NULL */
    struct kith_remark *next;
} kith_remark;

typedef struct kith_remark_words {
    const char *code;
    const char *message; /* in the project's scratch text */
    const char *hint;    /* may be NULL */
} kith_remark_words;

kith_remark_words kith_remark_describe(kith_project *project, const kith_remark *remark);

#endif
