/* Standard input as bytes, for a program that has other work while none come. */
#ifndef KITH_BASE_OS_INPUT_H
#define KITH_BASE_OS_INPUT_H

#include <kith/types.h>

/* Valid when zeroed. On Windows a read goes on in the background after its time is up, so this must
 * last until the program ends. */
typedef struct kith_stdin {
    char bytes[1 << 16];
    size_t size;
    void *reader;
} kith_stdin;

typedef enum kith_input_result {
    KITH_INPUT_READ, /* `bytes` holds `size` of them, until the next call */
    KITH_INPUT_QUIET,
    KITH_INPUT_ENDED
} kith_input_result;

/* Waits at most that long. Do not mix it with <stdio.h> on the same stream. */
kith_input_result kith_input_read(kith_stdin *input, uint32_t milliseconds);

#endif
