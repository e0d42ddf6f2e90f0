/* Values within a range, the same on every platform. */
#ifndef KITH_REGISTRY_REFLECT_RANGE_H
#define KITH_REGISTRY_REFLECT_RANGE_H

#include <kith/value.h>

/* Whether its low end is at most its high one. */
bool kith_range_is_ordered(kith_value range);

/* Writes the number that lies at a fraction of an ordered range: 0 is the low end and UINT64_MAX
 * the high one. A uniform fraction gives a uniform number, and a larger one never a smaller. */
void kith_range_at(kith_value range, uint64_t fraction, void *out);

#endif
