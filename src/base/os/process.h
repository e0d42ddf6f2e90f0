/* What a program, as against a library, needs of the system. The libraries call none of it. */
#ifndef KITH_BASE_OS_PROCESS_H
#define KITH_BASE_OS_PROCESS_H

#include <stdbool.h>

/* For main, which passes on its arguments and returns the result. On every platform `run` gets
 * arguments in UTF-8, standard streams that pass bytes unchanged, and a terminal that shows UTF-8
 * and colour. A write past the limit on a file's size fails like any other. */
int kith_process_run(int count, char **arguments, int (*run)(int count, char **arguments));

/* After this, Ctrl+C and a request to end only make kith_interrupted true. */
void kith_catch_interrupts(void);
bool kith_interrupted(void);

#endif
