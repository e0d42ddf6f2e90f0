/* From shapes to the narrowest types that hold them. */
#ifndef KITH_CLI_INFER_DRAFTS_H
#define KITH_CLI_INFER_DRAFTS_H

#include "commands/infer/shapes.h"
#include "loader/model/declaration.h"

/* Writes a schema file for the types that are not declared yet, and returns how many it has. */
size_t kith_cli_draft_schemas(kith_text *out, kith_cli_shapes *shapes, const kith_schemas *declared,
                              kith_syntax syntax);

#endif
