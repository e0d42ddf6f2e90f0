#include "support/tally.h"

#include "base/memory.h"

#include <string.h>

static const kith_allocator system_allocator = {0};

static bool refuses(const tally *counts, size_t size) {
    const bool chosen =
        counts->fail_at && (counts->keep_failing ? counts->calls >= counts->fail_at
                                                 : counts->calls == counts->fail_at);
    return chosen || (counts->byte_limit && size > counts->byte_limit - counts->bytes);
}

/* The size sits in a header. A block is aligned no better than asked, to show up reliance on luck.
 */
static void *allocate(size_t size, size_t align, void *context) {
    tally *counts = context;
    counts->calls++;
    const size_t header[2] = {size, KITH_MAX_ALIGN + align};
    char *block = refuses(counts, size)
                      ? NULL
                      : kith_allocate_aligned(&system_allocator, size + header[1], KITH_MAX_ALIGN);
    if (!block) {
        counts->failures++;
        return NULL;
    }
    counts->blocks++;
    counts->bytes += size;
    counts->peak = counts->bytes > counts->peak ? counts->bytes : counts->peak;
    memcpy(block + header[1] - sizeof header, header, sizeof header);
    return block + header[1];
}

static void release(void *memory, void *context) {
    tally *counts = context;
    size_t header[2];
    memcpy(header, (char *)memory - sizeof header, sizeof header);
    counts->blocks--;
    counts->bytes -= header[0];
    kith_release(&system_allocator, (char *)memory - header[1]);
}

kith_allocator tally_allocator(tally *counts) {
    return (kith_allocator){allocate, release, counts};
}

void tally_fail(tally *counts, size_t nth, bool keep_failing) {
    counts->fail_at = nth ? counts->calls + nth : 0;
    counts->keep_failing = keep_failing;
    counts->failures = 0;
}
