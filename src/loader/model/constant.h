/* Named values. One is kept as nodes, since its type is that of the place where it is used. */
#ifndef KITH_LOADER_MODEL_CONSTANT_H
#define KITH_LOADER_MODEL_CONSTANT_H

#include "document/node.h"
#include "loader/model/item.h"
#include "loader/model/speller.h"
#include "loader/model/words.h"

typedef struct kith_constant {
    kith_node name, value; /* copies, with their places in the file */
    kith_project_file *file;
    uint64_t fingerprint; /* never 0 */
    size_t weight;        /* its nodes, with long text as several */
    bool faulty;          /* which has been reported */
    const struct kith_constant *replaces;
    struct kith_constant *next; /* in the file */
} kith_constant;

/* A `{$const: name}` in an item, and what the name stood for when that was compiled. */
typedef struct kith_constant_use {
    const char *name;
    uint64_t fingerprint; /* 0 for no sound constant */
    kith_spot spot;
    const struct kith_constant_use *next; /* the one before it */
} kith_constant_use;

/* The constants in force, gathered anew in each update. Valid when zeroed. */
typedef struct kith_constants {
    kith_dictionary names;
    KITH_VECTOR(const kith_constant *) list; /* by the number of the name */
    kith_words unsure;
    kith_speller speller;
    bool ready; /* all files have been parsed */
} kith_constants;

/* NULL if there is none. */
const kith_constant *kith_constant_named(const kith_constants *constants, const char *name);

/* NULL also if a mistake leaves its value in doubt. */
const kith_constant *kith_constant_sound(const kith_constants *constants, const char *name);

void kith_constants_release(const kith_allocator *allocator, kith_constants *constants);

#endif
