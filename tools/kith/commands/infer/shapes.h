/* What data without a schema looks like, gathered from every place where it is written. */
#ifndef KITH_CLI_INFER_SHAPES_H
#define KITH_CLI_INFER_SHAPES_H

#include "base/dictionary.h"
#include "document/document.h"

enum {
    KITH_CLI_SAW_BOOL = 1 << 0,
    KITH_CLI_SAW_INTEGER = 1 << 1,
    KITH_CLI_SAW_LONG = 1 << 2,     /* an integer past i32 */
    KITH_CLI_SAW_HUGE = 1 << 3,     /* past i64 */
    KITH_CLI_SAW_NEGATIVE = 1 << 4, /* of an integer */
    KITH_CLI_SAW_REAL = 1 << 5,
    KITH_CLI_SAW_PRECISE = 1 << 6, /* a number that an f32 would round */
    KITH_CLI_SAW_COLOR = 1 << 7,
    KITH_CLI_SAW_ID = 1 << 8, /* of a definition that is not abstract */
    KITH_CLI_SAW_TEXT = 1 << 9,
    KITH_CLI_SAW_LIST = 1 << 10,
    KITH_CLI_SAW_MAPPING = 1 << 11,
    KITH_CLI_SAW_SPLICE = 1 << 12,    /* `$add` or `$remove`, which only a list or a map takes */
    KITH_CLI_SAW_NULL_PART = 1 << 13, /* a null element */
    KITH_CLI_SAW_FREE_KEY = 1 << 14,  /* one that no field could have as its name */
    KITH_CLI_SAW_JSON_WORD = 1 << 15, /* a number or a bool in JSON, which is never text */
    KITH_CLI_SAW_DESCENT = 1 << 16,   /* a list whose second number is below its first */
    KITH_CLI_SAW_KEYING = 1 << 17     /* what a list of structs takes only if it has a key */
};

typedef struct kith_cli_shape kith_cli_shape;
typedef KITH_VECTOR(const kith_node *) kith_cli_node_list;

/* Valid when zeroed. */
struct kith_cli_shape {
    uint32_t saw;
    size_t shortest, longest;   /* of the lists */
    size_t mappings, entries;   /* how many were seen */
    kith_cli_shape *element;    /* of the lists; may be NULL */
    kith_cli_node_list tables;  /* those lists that start with a mapping */
    kith_cli_node_list removed; /* the names under `$remove` */
    kith_dictionary keys;
    KITH_VECTOR(kith_cli_shape *) fields; /* by the number of the key */
};

/* Valid when zeroed but for the arena's allocator. The documents must outlast it. */
typedef struct kith_cli_shapes {
    kith_cli_shape components, relations, records; /* each has a field for each type */
    kith_cli_shape constants;                      /* has a field for each */
    bool knows_constants;
    kith_dictionary ids;
    KITH_VECTOR(kith_cli_shape *) all;
    kith_arena arena;
    bool failed; /* memory ran out */
} kith_cli_shapes;

void kith_cli_shapes_gather(kith_cli_shapes *shapes, const kith_document *documents, size_t count);

/* The shape of all of a mapping's entries together; NULL when memory runs out. */
const kith_cli_shape *kith_cli_shape_of_entries(kith_cli_shapes *shapes,
                                                const kith_cli_shape *shape);

void kith_cli_shapes_release(kith_cli_shapes *shapes);

#endif
