/* The names in a project, for tools that follow or change them. */
#ifndef KITH_LOADER_MODEL_OCCURRENCE_H
#define KITH_LOADER_MODEL_OCCURRENCE_H

#include <stdint.h>

typedef enum kith_name_kind {
    KITH_NAME_DEFINITION,
    KITH_NAME_CHILD,
    KITH_NAME_RECORD,
    KITH_NAME_TYPE,
    KITH_NAME_FIELD,
    KITH_NAME_CASE, /* an enum's value or a variant's case */
    KITH_NAME_MODE,
    KITH_NAME_CONSTANT
} kith_name_kind;

typedef enum kith_name_role {
    KITH_NAME_DECLARES, /* for a child or a mode, each body that it has */
    KITH_NAME_USES,
    KITH_NAME_PATCHES,
    KITH_NAME_EXTENDS,
    KITH_NAME_REMOVES,
    KITH_NAME_FORMERLY
} kith_name_role;

/* One name as it is written. Those that nothing declares are among them. */
typedef struct kith_occurrence {
    kith_name_kind kind;
    kith_name_role role;
    /* Of a field, a case or a record, its type's name: "Effect.Heal" for a case's field. Of a child
     * or a mode, the id of the entity that holds it there, which may have inherited it; NULL in a
     * schema's default. Else NULL. */
    const char *owner;
    const char *name;
    const char *file;
    const char *item;      /* the id of the definition or record that it is in, or NULL */
    uint32_t offset, span; /* of the whole scalar, in the document's source */
    uint32_t start;        /* of the name in the scalar's text, as in `list<Drop>` or `../gun` */
} kith_occurrence;

#endif
