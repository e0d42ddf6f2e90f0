/* Checks of what Kith's own code promises itself. They exist only with -DKITH_ASSERTIONS=ON, so a
 * game's build never aborts. Whatever a game or a file can get wrong gets an error instead. */
#ifndef KITH_BASE_ASSERT_H
#define KITH_BASE_ASSERT_H

#ifdef KITH_ASSERTIONS
#include <stdio.h>
#include <stdlib.h>

/* Not the C library's, which NDEBUG would turn off in the optimised builds of the fuzzers. */
#define KITH_ASSERT(condition)                                                                     \
    ((condition)                                                                                   \
         ? (void)0                                                                                 \
         : (fprintf(stderr, "%s:%d: assertion failed: %s\n", __FILE__, __LINE__, #condition),      \
            abort()))
#else
#define KITH_ASSERT(condition) ((void)sizeof(!(condition)))
#endif

#endif
