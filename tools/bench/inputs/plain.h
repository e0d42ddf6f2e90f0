/* Writes types made of floats, and definitions of them with the values of bench_plain_value. Type 3
 * is "Part3", its fields are "f0" on, and definition 7 is "plain_7". */
#ifndef BENCH_PLAIN_H
#define BENCH_PLAIN_H

#include "inputs/parts.h"
#include "inputs/writer.h"

void bench_plain_write_type(bench_writer *writer, size_t type, size_t field_count);

/* Opens a definition and its `components`, which two calls of bench_end close. */
void bench_plain_begin_definition(bench_writer *writer, size_t definition);

void bench_plain_write_component(bench_writer *writer, size_t definition, size_t type,
                                 size_t field_count);

#endif
