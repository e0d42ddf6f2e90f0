/* An allocator that counts, and fails on request. */
#ifndef KITH_TESTS_TALLY_H
#define KITH_TESTS_TALLY_H

#include <kith/types.h>

/* Valid when zeroed. */
typedef struct tally {
    size_t calls;       /* to allocate, failed ones included */
    size_t blocks;      /* not yet released */
    size_t bytes, peak; /* in those blocks */
    size_t fail_at;     /* the call that fails, from 1; 0: none */
    bool keep_failing;  /* and every call after it */
    size_t byte_limit;  /* fail rather than hold more; 0: no limit */
    size_t failures;
} tally;

kith_allocator tally_allocator(tally *counts);

/* Makes the nth allocation from now fail, counting from 1, and zeroes `failures`. 0: none. */
void tally_fail(tally *counts, size_t nth, bool keep_failing);

#endif
