/* What differs between two projects, going by resolved values and following `formerly`. */
#ifndef KITH_CLI_DIFF_COMPARISON_H
#define KITH_CLI_DIFF_COMPARISON_H

#include "base/arena.h"
#include "base/dictionary.h"
#include "project.h"

typedef enum kith_cli_difference_kind {
    KITH_CLI_CHANGED,
    KITH_CLI_ADDED,
    KITH_CLI_REMOVED,
    KITH_CLI_RENAMED,
    KITH_CLI_RETYPED
} kith_cli_difference_kind;

typedef struct kith_cli_difference {
    kith_cli_difference_kind kind;
    /* Both are NULL in the schema. One is, if the entity itself is added or removed. */
    const kith_entity_static_data *old_entity, *entity;
    const char *mode;                /* or NULL */
    const char *path;                /* "Health.max"; empty for the entity or the mode itself */
    const char *old_mode, *old_path; /* of an entity's value: the same two in the old project */
    const char *key;                 /* of a value that is a keyed list */
    const char *before, *after;      /* JSON, or NULL */
    bool constant; /* the path is a constant's name; it counts only if others follow */

    /* Numbers count from 1. */
    uint32_t cause;          /* its own number, or that of the one that it follows */
    uint32_t first_follower; /* of a cause */
    uint32_t next_follower;
    uint32_t follower_count; /* of the other entities among them */
} kith_cli_difference;

typedef struct kith_cli_comparison {
    const kith_cli_project *old, *new;
    KITH_VECTOR(kith_cli_difference) list;
    kith_dictionary keys; /* numbers as in the list */
    kith_text key;
    kith_arena arena;
    bool failed; /* memory ran out */
} kith_cli_comparison;

void kith_cli_comparison_begin(kith_cli_comparison *comparison, const kith_allocator *allocator,
                               const kith_cli_project *old, const kith_cli_project *new);
void kith_cli_comparison_release(kith_cli_comparison *comparison);

/* Copies its strings. One at the same place as an earlier one is dropped. */
void kith_cli_comparison_add(kith_cli_comparison *comparison, kith_cli_difference difference);

/* The number of the difference of that kind, mode and path in another entity, or with NULL in the
 * schema; 0 if there is none. */
uint32_t kith_cli_comparison_find(kith_cli_comparison *comparison, const kith_cli_difference *like,
                                  const kith_entity_static_data *entity);

/* Whether two go from the same value to the same value. */
bool kith_cli_same_values(const kith_cli_difference *left, const kith_cli_difference *right);

#endif
