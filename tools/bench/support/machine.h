/* What the benchmark asks of the system. */
#ifndef BENCH_MACHINE_H
#define BENCH_MACHINE_H

#include "support/support.h"

uint64_t bench_nanoseconds(void);

/* The processor time of this thread, which stands still while other programs have the core. */
uint64_t bench_thread_nanoseconds(void);

/* Whether the C library tells how much is allocated. If not, bench_heap_bytes is 0. */
bool bench_can_measure_heap(void);
size_t bench_heap_bytes(void);

/* The most memory that this process has had resident. On Linux that leaves out its code, which a
 * new process maps afresh and which would hide the growth of a small workload. */
size_t bench_peak_bytes(void);

/* What a process can have without the system swapping. */
size_t bench_available_bytes(void);

/* Gives freed memory back to the system, so that the next use of it is a first touch. */
void bench_trim_heap(void);

/* Processor, cores, memory and system, as one line. */
void bench_describe_machine(char *text, size_t size);

#endif
