/* The names that generated code must stay clear of. */
#ifndef KITH_CLI_GEN_RESERVED_H
#define KITH_CLI_GEN_RESERVED_H

#include <kith/types.h>

/* Whether C, C++, their standard headers or Kith's may have a use for the identifier. */
bool kith_gen_is_reserved(const char *identifier);

#endif
