/* Which field of a list's elements is its `key`. */
#ifndef KITH_CLI_INFER_KEYS_H
#define KITH_CLI_INFER_KEYS_H

#include "commands/infer/shapes.h"

/* The field that tells the elements apart and holds more of the removed names than any other; NULL
 * if there is none. The list must have an element. */
const char *kith_cli_key_of(kith_cli_shapes *shapes, const kith_cli_shape *list);

#endif
