/* What a project knows of one of its files. */
#ifndef KITH_LOADER_MODEL_FILE_H
#define KITH_LOADER_MODEL_FILE_H

#include "base/os/file.h"
#include "document/document.h"
#include "loader/model/item.h"

typedef enum kith_role {
    KITH_ROLE_SCHEMAS,
    KITH_ROLE_DATA,
    KITH_ROLE_ASSETS,
    KITH_ROLE_MODS, /* the folder of a layer; of a file, its manifest */
    KITH_ROLE_COUNT
} kith_role;

/* What is wrong with an optional patch, which counts only while its target exists. */
typedef struct kith_withheld {
    const kith_item *item;
    kith_diagnostics *diagnostics;
} kith_withheld;

struct kith_project_file {
    const char *path;
    const char *full_path;
    const char *mod; /* interned; NULL in the project itself */
    uint32_t layer;
    uint32_t order; /* among the project's files */
    kith_role role;
    kith_syntax syntax;

    char *bytes;
    size_t size;
    kith_status read; /* KITH_OK, KITH_ERROR_ABSENT, KITH_ERROR_FILE or KITH_ERROR_LIMIT */
    kith_file_problem problem;
    uint64_t read_round, seen_round;
    bool stale;   /* may differ from its source */
    bool changed; /* since it was compiled */

    kith_document document; /* of data, kept only if it is broken or places were needed */
    bool parsed, broken;
    kith_diagnostics *diagnostics; /* NULL if there are none */
    KITH_VECTOR(kith_item *) items;
    KITH_VECTOR(kith_withheld) withheld;
    bool unchecked; /* one of its items is */

    struct kith_constant *constants; /* that it declares, in order */
    kith_arena constants_arena;
    bool hides_constants; /* a mistake may have cost it some */
    bool uses_constants;
    bool waits; /* parsed, and to be compiled once all constants are known */
};

#endif
