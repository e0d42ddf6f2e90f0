/* A project that is written from a few seeds, and edited at random. */
#ifndef KITH_TESTS_DESIGN_H
#define KITH_TESTS_DESIGN_H

#include "base/text/text.h"
#include "support/test.h"

enum {
    DEFINITIONS = 8,
    PARTS = 5,    /* of a definition: each is written from its own seed, so an edit can be small */
    MOD_FILE = 2, /* the last that holds definitions */
    SCHEMA_FILE,
    MANIFEST_FILE,
    FILES
};

typedef struct draft {
    bool present, abstract;
    bool packed; /* whether its gem is in its pack or beside it; `formerly` tells of each move */
    unsigned file;
    unsigned generation; /* of its name; a rename lists the earlier ones in `formerly` */
    uint64_t seeds[PARTS];
} draft;

typedef struct design {
    draft drafts[DEFINITIONS];
    uint64_t schema;
    unsigned gas;  /* the generation of a record's name, and of a mode's */
    unsigned base; /* the value of a constant */
    bool modded;
    int mistake; /* the definition with a typo; negative: none */
} design;

#define ONE_OF(random, ...)                                                                        \
    ((const char *const[]){__VA_ARGS__})[random_below(                                             \
        (random), sizeof((const char *const[]){__VA_ARGS__}) / sizeof(const char *))]

design design_start(void);
void design_edit(design *plan, uint64_t *random);

/* Whether the project has that definition now. */
bool design_has(const design *plan, size_t index);

/* Gives the file's path. */
const char *design_write(const design *plan, size_t file, kith_text *text);

#endif
