/* What a file's items are compiled to: checked edits that need the document no more. */
#ifndef KITH_LOADER_MODEL_ITEM_H
#define KITH_LOADER_MODEL_ITEM_H

#include "base/arena.h"
#include "loader/model/wide_number.h"

typedef struct kith_project kith_project;
typedef struct kith_project_file kith_project_file;
typedef struct kith_definition kith_definition;
typedef struct kith_resolved kith_resolved;
typedef struct kith_item kith_item;
typedef struct kith_body kith_body;
typedef struct kith_edit kith_edit;
typedef struct kith_value_state kith_value_state;

/* Counts from the item's start, so it stays true when an edit above moves the item. An alias may
 * lead to before that start; the offset then wraps round. */
typedef struct kith_spot {
    uint32_t offset, span;
} kith_spot;

static inline bool kith_spots_equal(kith_spot left, kith_spot right) {
    return left.offset == right.offset && left.span == right.span;
}

static inline bool kith_spot_within(kith_spot inner, kith_spot outer) {
    return inner.offset - outer.offset < outer.span;
}

typedef struct kith_site {
    const kith_item *item; /* NULL: nowhere */
    kith_spot spot;
} kith_site;

typedef enum kith_edit_kind {
    KITH_EDIT_SET,        /* `word` holds the bytes */
    KITH_EDIT_SET_WHOLE,  /* `whole` does */
    KITH_EDIT_RESET,      /* null */
    KITH_EDIT_INVALID,    /* reported already; counts as set, so that nothing more is */
    KITH_EDIT_MERGE,      /* `edits`: of fields, parts, map entries or targets */
    KITH_EDIT_REMOVE,     /* of the key */
    KITH_EDIT_ARITHMETIC, /* `operands` */
    KITH_EDIT_MERGE_CASE, /* `edits`: one, of the fields of the case at its `position` */
    KITH_EDIT_SPLICE,   /* `edits`: elements to REMOVE, by their bytes or their key's, then those to
                         * MERGE   into, by their key's, then a list to append */
    KITH_EDIT_OPTIONAL, /* `edits`: one, of the value within */
    KITH_EDIT_CHILD     /* `body`, of a child or a mode */
} kith_edit_kind;

/* Any value but a struct. */
typedef struct kith_whole {
    uint64_t bytes[3];
    const kith_value_state *state;
} kith_whole;

typedef struct kith_operands {
    kith_wide_number factor, addend;
    kith_spot spot; /* of `$mul`, else of `$add` */
} kith_operands;

/* Among siblings, removals come first; a map's edits are sorted by key before that. */
struct kith_edit {
    union {
        const void *key; /* a type, or an interned map key, target or child name */
        kith_definition *parent;
        size_t position; /* of a field, a vector's part or a case */
    };
    union {
        uint64_t word;
        const kith_whole *whole;
        const kith_edit *edits;
        const kith_operands *operands;
        kith_body *body;
    };
    kith_spot spot;
    uint32_t count; /* of `edits` */
    uint8_t kind;
    bool replace;   /* starts from the default */
    bool sets_zero; /* a SET of a number, to 0 */
    bool unsure;    /* an entry was not understood, so what seems missing may not be */
};

typedef struct kith_edits {
    const kith_edit *items;
    size_t count;
} kith_edits;

/* Whether it is an operator, which builds on the value that is there. */
static inline bool kith_edit_is_operator(const kith_edit *edit) {
    edit = edit->kind == KITH_EDIT_OPTIONAL ? edit->edits : edit;
    return edit->kind == KITH_EDIT_ARITHMETIC || edit->kind == KITH_EDIT_SPLICE ||
           edit->kind == KITH_EDIT_MERGE_CASE;
}

/* What a mistake that has been reported leaves in doubt, so that it causes no further errors. */
enum {
    KITH_DOUBT_COMPONENTS = 1, /* which components there are */
    KITH_DOUBT_ALL = 3
};

typedef enum kith_use_kind {
    KITH_USE_DECLARES,
    KITH_USE_PATCHES,
    KITH_USE_EXTENDS,
    KITH_USE_CHILD_EXTENDS,
    KITH_USE_REFERS,
    KITH_USE_FORMERLY,
    KITH_USE_ASSET /* has no target */
} kith_use_kind;

/* A name in an item that stands for something outside it. */
typedef struct kith_use {
    kith_item *item;
    kith_definition *target;
    struct kith_use *next;                 /* in the item */
    struct kith_use *next_user, **link_in; /* among the target's users */
    union {
        const kith_names *has; /* of a reference; may be NULL */
        const char *asset;
    };
    kith_spot spot;
    kith_use_kind kind;
    bool takes_abstract; /* a reference whose field allows that */
    bool from_constant;
    bool dropped; /* a parent that a patch removes */
} kith_use;

static inline bool kith_use_inherits(const kith_use *use) {
    return (use->kind == KITH_USE_EXTENDS && !use->dropped) || use->kind == KITH_USE_CHILD_EXTENDS;
}

/* Where a `formerly` that has children's whole ids was written. */
typedef struct kith_former_source {
    const kith_item *item;
    const kith_spot *spots; /* of each name */
    size_t depth;           /* of the entity, below the item's root */
} kith_former_source;

struct kith_body {
    kith_edits components, relations, children, modes;
    kith_definition **parents; /* in a patch, those that it adds */
    uint32_t parent_count;
    uint8_t doubt;
    bool starts_over; /* a child's or a mode's that has its own `extends` or `$replace` */
    bool sets_group;  /* of a mode */
    const char *group;
    const char *doc;
    kith_names formerly;
    const kith_former_source *former_source; /* NULL if no name is a child's whole id */
    const kith_resolved *resolved; /* if it starts over: the same everywhere, so made once */
};

/* The bodies of its children, and then of its modes; NULL for a removal. */
static inline size_t kith_inner_count(const kith_body *body) {
    return body->children.count + body->modes.count;
}

static inline const kith_body *kith_inner_body(const kith_body *body, size_t index) {
    const kith_edit *edit = index < body->children.count
                                ? &body->children.items[index]
                                : &body->modes.items[index - body->children.count];
    return edit->kind == KITH_EDIT_CHILD ? edit->body : NULL;
}

/* What the edit of a component last made of which interned bytes, with no state before or after.
 * An edit to a base leaves most of those bytes the same, and so spares its heirs most work. */
typedef struct kith_outcome {
    const void *before, *after;
} kith_outcome;

/* A definition, a record, a patch, or all the defaults in a schema file. */
struct kith_item {
    kith_project_file *file;
    kith_definition *definition; /* NULL without a usable id */
    const char *stray_id;        /* its id, if a mistake hides of what it is one */
    kith_use *uses;
    const struct kith_constant_use *constants;
    const struct kith_name_site *names; /* only if the project keeps occurrences */
    kith_edits lost_parents;            /* of a patch: removals, keyed by definition */
    kith_body body;
    const struct kith_entries *early_components; /* if they could be made on their own */
    kith_outcome *outcomes; /* by the body's components; NULL if they would never be used */
    kith_spot id;
    uint32_t start;    /* bytes into the file */
    uint32_t position; /* among the file's items */
    uint64_t fingerprint;
    bool patch, abstract;
    bool sets_abstract, optional; /* of a patch */
    bool has_mistakes;            /* had a diagnostic, or was spared one, so it is never reused */
    bool has_errors;              /* the same, but for warnings */
    bool unchecked;               /* its uses need checking, or did not pass */
    kith_arena arena;
};

/* Enters an item's uses among their targets' users, and takes them out again. Need no memory. */
void kith_item_link(kith_project *project, kith_item *item);
void kith_item_discard(kith_project *project, kith_item *item);

/* Whether it is an optional patch that has no target. */
bool kith_item_is_skipped(const kith_item *item);

/* Orders by layer, file and position. */
int kith_item_compare(const kith_item *left, const kith_item *right);

#endif
