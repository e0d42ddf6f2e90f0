#ifndef KITH_BASE_OS_ENTROPY_H
#define KITH_BASE_OS_ENTROPY_H

#include <stdint.h>

/* 128 bits that differ from call to call and from run to run. */
void kith_entropy(uint64_t out[2]);

#endif
