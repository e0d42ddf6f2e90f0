/* A live component taken apart into the values that one control each can edit. Numbers, vectors,
 * colours and ranges are such leaves. So is what has no parts to show, and a variant, whose fields
 * follow it. */
#ifndef KITH_INSPECTOR_API_LEAVES_H
#define KITH_INSPECTOR_API_LEAVES_H

#include "patch/play/sources.h"

typedef struct kith_leaf {
    const kith_member
        *member;      /* that it is or lies in; NULL for a field of the static data alone */
    const char *path; /* as kith_set_field takes it: "drops[2].chance" */
    kith_value value;
    const kith_type_field *field; /* the nearest that it is or lies in, or NULL */
    /* What the data has there, and the way to it as edit/data_path.h reads it. The first may be no
     * value, as for an entry that the game added. The second is NULL if no data can set it. */
    kith_value data;
    const char *data_path;
    const kith_type_field *data_field; /* of the static type; may be NULL */
    const char *from;                  /* the field that a bound member only starts as, or NULL */
} kith_leaf;

/* What it is given lasts for that call. False stops the visit. */
typedef bool (*kith_leaf_visitor)(const kith_leaf *leaf, void *context);

/* Of the component or pair whose value is `live`. False if memory ran out. */
bool kith_visit_leaves(kith_inquiry *inquiry, const kith_part_source *source,
                       kith_component component, const void *live, kith_leaf_visitor visit,
                       void *context);

/* Whether the leaf can be set in a live component. */
bool kith_leaf_is_settable(const kith_leaf *leaf);

#endif
