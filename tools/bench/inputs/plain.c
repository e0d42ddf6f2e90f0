#include "inputs/plain.h"

void bench_plain_write_type(bench_writer *writer, size_t type, size_t field_count) {
    bench_begin_map(writer, NULL, BENCH_BLOCK);
    bench_write_text(writer, "component", "Part%zu", type);
    bench_begin_map(writer, "fields", BENCH_BLOCK);
    for (size_t field = 0; field < field_count; field++) {
        char name[32];
        bench_format(name, sizeof name, "f%zu", field);
        bench_write_text(writer, name, "f32");
    }
    bench_end(writer);
    bench_end(writer);
}

void bench_plain_begin_definition(bench_writer *writer, size_t definition) {
    bench_begin_map(writer, NULL, BENCH_BLOCK);
    bench_write_text(writer, "id", "plain_%zu", definition);
    bench_begin_map(writer, "components", BENCH_BLOCK);
}

void bench_plain_write_component(bench_writer *writer, size_t definition, size_t type,
                                 size_t field_count) {
    char name[32];
    bench_format(name, sizeof name, "Part%zu", type);
    bench_begin_map(writer, name, field_count > BENCH_MOST_FIELDS ? BENCH_BLOCK : BENCH_INLINE);
    for (size_t field = 0; field < field_count; field++) {
        bench_format(name, sizeof name, "f%zu", field);
        bench_write_bare(writer, name, "%g", (double)bench_plain_value(definition, type, field));
    }
    bench_end(writer);
}
