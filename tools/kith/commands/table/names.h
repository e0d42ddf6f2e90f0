/* What the ids and columns of a sheet mean today, which may be after a rename. */
#ifndef KITH_CLI_TABLE_NAMES_H
#define KITH_CLI_TABLE_NAMES_H

#include "edit/rewrite.h"
#include "registry/former_ids.h"

typedef struct kith_cli_names {
    kith_rewrite *rewrite;     /* holds the texts, and is told when memory runs out */
    const kith_type *row_type; /* of --record */
    kith_former_ids former_ids;
} kith_cli_names;

/* Without the spaces around it. */
const char *kith_cli_trimmed(kith_cli_names *names, const char *text);

/* By its present id, else by a former one; NULL if there is none. */
const kith_entity_static_data *kith_cli_row_entity(kith_cli_names *names, const char *id);

/* Gives a column's name as an export would spell it today, and says whether it is a field's. */
bool kith_cli_renew_column(kith_cli_names *names, const char **name);

#endif
