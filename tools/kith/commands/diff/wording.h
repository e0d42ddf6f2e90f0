/* Whether a value is written the same in two projects, layout and renamed names aside. */
#ifndef KITH_CLI_DIFF_WORDING_H
#define KITH_CLI_DIFF_WORDING_H

#include "commands/diff/comparison.h"
#include "document/node.h"
#include "loader/project.h"

/* The outermost node that starts at a place in the project; NULL if there is none. */
const kith_node *kith_cli_node_at(const kith_project *project, const kith_place *place);

/* What two nodes are written for, in the new project. */
typedef struct kith_cli_wording {
    const kith_cli_comparison *comparison;
    const kith_entity_static_data *entity;
    const kith_type *type; /* NULL where it is not known, as within an `any` */
    const char *key;       /* of a keyed list */
} kith_cli_wording;

/* A constant counts by its name, so a change of its value is no difference here. */
bool kith_cli_same_wording(kith_cli_wording where, const kith_node *old, const kith_node *new);

#endif
