/* The worlds that the rows of small entities build. Kith gets each as a project, the others as
 * lists. */
#include "inputs/input.h"
#include "inputs/plain.h"
#include "support/scratch.h"

#include <kith/kith.h>
#include <stdlib.h>

enum {
    TARGETS = 10000,
    SCATTERED_ARCHETYPES = 256,
    WIDE_ENTITIES = 4096
};

void bench_make_entities(bench_input *input, const bench_source *source, size_t count) {
    bench_random random = {source->seed};
    input->count = input->units = count;
    input->picks = bench_allocate(count, sizeof *input->picks);
    input->order = bench_allocate(count, sizeof *input->order);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = bench_below(&random, i + 1);
        input->order[i] = input->order[other];
        input->order[other] = i;
    }
}

/* The standard types if asked, then `others` of one size. */
static void make_types(bench_input *input, bool standard, size_t others, uint32_t size) {
    size_t first_other = standard ? BENCH_STANDARD_TYPES : 0;
    input->standard = standard;
    input->type_count = first_other + others;
    input->types = bench_allocate(input->type_count, sizeof *input->types);
    for (size_t i = 0; i < input->type_count; i++) {
        input->types[i].size = i < first_other ? bench_field_count(i) * 4 : size;
        input->types[i].align = 4;
    }
}

static void make_definitions(bench_input *input, size_t count) {
    input->definition_count = count;
    input->definitions = bench_allocate(count, sizeof *input->definitions);
}

/* Gives a definition the types whose bits are set. */
static void define(bench_input *input, size_t index, uint64_t types) {
    bench_definition *definition = &input->definitions[index];
    definition->entries = bench_allocate(input->type_count, sizeof *definition->entries);
    for (uint32_t type = 0; type < input->type_count; type++) {
        if (types >> type & 1) {
            float *value = bench_allocate(input->types[type].size, 1);
            for (size_t field = 0; field < input->types[type].size / sizeof *value; field++) {
                value[field] = bench_plain_value(index, type, field);
            }
            definition->entries[definition->count++] = (bench_entry){type, value};
        }
    }
}

static uint64_t first_types(size_t count) {
    return (UINT64_C(1) << count) - 1;
}

static void write_schemas(const bench_input *input) {
    bench_writer writer = bench_writer_open(input->folder, "schemas/parts", BENCH_JSON);
    for (size_t type = 0; type < input->type_count; type++) {
        bench_plain_write_type(&writer, type, input->types[type].size / 4);
    }
    bench_begin_map(&writer, NULL, BENCH_INLINE);
    bench_write_text(&writer, "relation", "Follows");
    bench_end(&writer);
    bench_writer_close(&writer);
}

/* The first definition gets `children` instances of the second. */
static void write_definitions(const bench_input *input, size_t children) {
    bench_writer writer = bench_writer_open(input->folder, "data/plain", BENCH_JSON);
    for (size_t index = 0; index < input->definition_count; index++) {
        const bench_definition *definition = &input->definitions[index];
        bench_plain_begin_definition(&writer, index);
        for (size_t i = 0; i < definition->count; i++) {
            uint32_t type = definition->entries[i].type;
            bench_plain_write_component(&writer, index, type, input->types[type].size / 4);
        }
        bench_end(&writer);
        if (index == 0 && children > 0) {
            bench_begin_map(&writer, "children", BENCH_BLOCK);
            for (size_t child = 0; child < children; child++) {
                char name[32];
                bench_format(name, sizeof name, "child_%zu", child);
                bench_begin_map(&writer, name, BENCH_INLINE);
                bench_write_text(&writer, "extends", "plain_1");
                bench_end(&writer);
            }
            bench_end(&writer);
        }
        bench_end(&writer);
    }
    bench_writer_close(&writer);
}

static void load_as_project(bench_input *input, size_t children) {
    char name[32];
    bench_scratch_path(input->folder, "world", children);
    write_schemas(input);
    write_definitions(input, children);
    input->registry = bench_load(input->folder);
    for (size_t type = 0; type < input->type_count; type++) {
        bench_format(name, sizeof name, "Part%zu", type);
        input->types[type].component = kith_component_find(input->registry, name);
    }
    for (size_t index = 0; index < input->definition_count; index++) {
        bench_format(name, sizeof name, "plain_%zu", index);
        input->definitions[index].id = kith_static_id_find(input->registry, name);
    }
}

void bench_make_six(bench_input *input, const bench_source *source, size_t size) {
    bench_make_entities(input, source, size);
    make_types(input, true, 0, 0);
    make_definitions(input, 1);
    define(input, 0, first_types(BENCH_SIX));
    load_as_project(input, 0);
    input->probed = BENCH_VELOCITY;
    input->target_count = bench_least(size, TARGETS);
    for (size_t type = 0; type < BENCH_SIX; type++) {
        input->payload += size * input->types[type].size;
    }
}

static void make_uniform(bench_input *input, size_t components) {
    make_types(input, false, components, sizeof(bench_tint));
    make_definitions(input, 1);
    define(input, 0, first_types(components));
    load_as_project(input, 0);
}

void bench_make_sixteen(bench_input *input, const bench_source *source, size_t size) {
    bench_make_entities(input, source, size);
    make_uniform(input, BENCH_SIXTEEN);
}

void bench_make_wide(bench_input *input, const bench_source *source, size_t size) {
    bench_make_entities(input, source, WIDE_ENTITIES);
    make_uniform(input, size);
}

static void make_trees(bench_input *input, const bench_source *source, size_t trees,
                       size_t children) {
    bench_make_entities(input, source, trees * (children + 1));
    make_types(input, true, 0, 0);
    make_definitions(input, 2);
    define(input, 0, first_types(BENCH_SIX));
    define(input, 1, first_types(2));
    load_as_project(input, children);
    for (size_t i = 0; i < input->count; i++) {
        input->picks[i] = i % (children + 1) != 0;
    }
}

void bench_make_trees(bench_input *input, const bench_source *source, size_t size) {
    make_trees(input, source, bench_most(size / BENCH_TREE_SIZE, 1), BENCH_TREE_SIZE - 1);
    input->units = input->count / BENCH_TREE_SIZE;
}

void bench_make_children(bench_input *input, const bench_source *source, size_t size) {
    make_trees(input, source, 1, size);
}

/* Position and velocity, with a different set of markers for each archetype. */
static void make_marked(bench_input *input, size_t archetypes) {
    size_t markers = 0;
    while ((size_t)1 << markers < archetypes) {
        markers++;
    }
    make_types(input, true, markers, sizeof(float));
    make_definitions(input, archetypes);
    for (size_t i = 0; i < archetypes; i++) {
        define(input, i, first_types(2) | (uint64_t)i << BENCH_STANDARD_TYPES);
    }
    load_as_project(input, 0);
    input->probed = BENCH_VELOCITY;
    for (size_t i = 0; i < input->count; i++) {
        input->picks[i] = (uint32_t)(i % archetypes);
    }
}

void bench_make_scattered(bench_input *input, const bench_source *source, size_t size) {
    bench_make_entities(input, source, size);
    make_marked(input, SCATTERED_ARCHETYPES);
}

void bench_make_archetypes(bench_input *input, const bench_source *source, size_t size) {
    bench_make_entities(input, source, size);
    make_marked(input, size);
}
