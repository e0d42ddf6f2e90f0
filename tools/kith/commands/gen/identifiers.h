/* Turning any name into an identifier that C and C++ accept. docs/authoring.md has the rules. */
#ifndef KITH_CLI_GEN_IDENTIFIERS_H
#define KITH_CLI_GEN_IDENTIFIERS_H

#include "base/arena.h"
#include "base/dictionary.h"
#include "base/text/text.h"

/* The identifiers taken in one file or one struct. Valid when zeroed but for `arena`. */
typedef struct kith_gen_scope {
    kith_arena *arena;
    kith_dictionary taken;
    bool failed; /* memory ran out, and some identifier is empty */
} kith_gen_scope;

/* An identifier to be made of a name. */
typedef struct kith_gen_request {
    const char *before; /* put in front as it is */
    const char *name;
    bool capital; /* start with a capital, out of the way of the C library's functions */
    const char *result;
} kith_gen_request;

/* Gives each request an identifier of its own. Names that need no change are served first, so that
 * adding `mix-x` to a schema does not rename `mix_x`. */
void kith_gen_name_all(kith_gen_scope *scope, kith_gen_request *requests, size_t count);

/* One identifier, as near as can be to the formatted text. */
const char *kith_gen_name(kith_gen_scope *scope, const char *format, ...) KITH_PRINTF(2, 3);

/* Keeps others from getting this identifier, which must outlast the scope. */
void kith_gen_keep_free(kith_gen_scope *scope, const char *identifier);

/* The identifiers stay, in the arena. */
void kith_gen_scope_release(kith_gen_scope *scope);

#endif
