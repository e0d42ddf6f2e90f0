/* Each limit, from both sides. */
#include "fixture.h"

#include "support/tally.h"

typedef struct sample {
    kith_text schemas, data;
} sample;

typedef void (*sample_writer)(sample *out, int size);

static tally memory;

/* Under a cap on memory, so that a refusal is known to come before the blow-up. */
static kith_status load_sample(sample_writer write, int size, size_t mebibytes) {
    sample texts = {{.allocator = &standard_allocator}, {.allocator = &standard_allocator}};
    write(&texts, size);
    const kith_memory_file files[] = {{"schemas/a.yaml", texts.schemas.bytes, texts.schemas.length},
                                      {"data/a.yaml", texts.data.bytes, texts.data.length}};
    (void)forget_last(NULL);
    memory = (tally){.byte_limit = mebibytes << 20};
    last.registry = kith_registry_create(&(kith_registry_options){tally_allocator(&memory)});
    const kith_status status = kith_load_memory(last.registry, files, 2, &last.diagnostics);
    kith_text_release(&texts.schemas);
    kith_text_release(&texts.data);
    return status;
}

static void assert_refused(sample_writer write, int size, const char *message) {
    assert_int_equal(load_sample(write, size, 128), KITH_ERROR_DATA);
    assert_contains(said(), message);
    assert_int_equal(kith_diagnostics_count(last.diagnostics), 1);
    assert_string_equal(kith_diagnostics_at(last.diagnostics, 0)->code, "limit");
}

static void assert_limit(sample_writer write, int most, const char *message) {
    assert_int_equal(load_sample(write, most, 256), KITH_OK);
    assert_refused(write, most + 1, message);
}

static void write_chain(sample *out, int ancestors) {
    for (int i = ancestors; i > 0; i--) {
        kith_text_format(&out->data, "- {id: d%d, extends: d%d}\n", i, i - 1);
    }
    kith_text_add(&out->data, "- id: d0\n");
}

static void ancestors(void **state) {
    (void)state;
    assert_limit(write_chain, 1024, "'d1025' has more than 1024 ancestors");
    assert_refused(write_chain, 5000, "'d1025'");
}

static void write_modes(sample *out, int count) {
    kith_text_add(&out->data, "- {id: heir, extends: a}\n- id: a\n  modes:\n");
    for (int i = 0; i < count; i++) {
        kith_text_format(&out->data, "    m%d:\n", i);
    }
}

static void write_from_chain(sample *out, int steps) {
    kith_text_add(&out->schemas, "component: A\nfields:\n  f0: u8\n");
    for (int i = 1; i <= steps; i++) {
        kith_text_format(&out->schemas, "  f%d: {type: u8, from: f%d}\n", i, i - 1);
    }
}

static void write_constant_uses(sample *out, int uses) {
    kith_text_add(&out->schemas, "{component: A, fields: {a: list<u8>}}");
    kith_text_add(&out->data, "- constants: {k: [");
    for (int i = 0; i < 10000; i++) {
        kith_text_add(&out->data, "1, ");
    }
    kith_text_add(&out->data, "]}\n");
    for (int i = 0; i < uses; i++) {
        kith_text_format(&out->data, "- {id: d%d, components: {A: {a: {$const: k}}}}\n", i);
    }
}

static void modes_chains_and_constants(void **state) {
    (void)state;
    assert_limit(write_modes, 64, "more than 64 modes");
    assert_limit(write_from_chain, 64, "at most 64 steps");
    assert_refused(write_constant_uses, 5000, "constants may add at most 1000000 nodes");
}

static void write_components(sample *out, int count) {
    kith_text_add(&out->data, "- {id: heir, extends: a}\n- id: a\n  components:\n");
    for (int i = 0; i < count; i++) {
        kith_text_format(&out->schemas, "- component: C%d\n", i);
        kith_text_format(&out->data, "    C%d:\n", i);
    }
}

static void components_on_an_entity(void **state) {
    (void)state;
    assert_limit(write_components, 1024, "more than 1024 components");
}

static void write_types(sample *out, int count) {
    for (int i = 0; i < count; i++) {
        kith_text_format(&out->schemas, "- component: C%d\n", i);
    }
}

static void component_types(void **state) {
    (void)state;
    assert_limit(write_types, 65535, "at most 65535 component");
}

static void write_fields(sample *out, int bytes) {
    kith_text_add(&out->schemas, "component: Big\nfields:\n");
    for (int i = 0; i < bytes; i += bytes - i < 16 ? 1 : 16) {
        kith_text_format(&out->schemas, "  f%d: %s\n", i, bytes - i < 16 ? "u8" : "vec4");
    }
    kith_text_add(&out->data, "{id: a, components: {Big: {f0: [1, 2, 3, 4]}}}");
}

static void the_size_of_a_type(void **state) {
    (void)state;
    assert_limit(write_fields, 65536, "more than 65536 bytes");
}

static void write_deep_tree(sample *out, int levels) {
    kith_text_add(&out->data, "- id: d1\n");
    for (int i = 2; i <= levels; i++) {
        kith_text_format(&out->data, "- {id: d%d, children: {c: {extends: d%d}}}\n", i, i - 1);
    }
}

static void the_depth_of_a_tree(void **state) {
    (void)state;
    assert_limit(write_deep_tree, 64, "more than 64 levels");
}

/* A root with children that each bring 255 entities, and single ones for the rest. */
static void write_wide_tree(sample *out, int entities) {
    kith_text_add(&out->data, "- id: bunch\n  children:\n");
    for (int i = 1; i < 255; i++) {
        kith_text_format(&out->data, "    c%d:\n", i);
    }
    kith_text_add(&out->data, "- id: a\n  relations: {R: {c1/c254: }}\n  children:\n");
    for (int i = 1; i < entities; i += entities - i < 255 ? 1 : 255) {
        kith_text_format(&out->data, "    c%d: %s\n", i,
                         entities - i < 255 ? "" : "{extends: bunch}");
    }
    kith_text_add(&out->schemas, "relation: R");
}

static void write_doubling_tree(sample *out, int levels) {
    kith_text_add(&out->data, "- id: d0\n");
    for (int i = 1; i <= levels; i++) {
        kith_text_format(&out->data,
                         "- {id: d%d, children: {a: {extends: d%d}, b: {extends: d%d}}}\n", i,
                         i - 1, i - 1);
    }
}

static void the_size_of_a_tree(void **state) {
    (void)state;
    assert_limit(write_wide_tree, 65536, "more than 65536 entities");
    assert_refused(write_doubling_tree, 60, "'d16' has more than 65536 entities");
}

static void write_forest(sample *out, int trees) {
    write_doubling_tree(out, 15);
    for (int i = 0; i < trees; i++) {
        kith_text_format(&out->data, "- {id: t%d, extends: d15}\n", i);
    }
}

static void the_size_of_a_project(void **state) {
    (void)state;
    assert_refused(write_forest, 255, "with 't254', the project has more than 16777216 entities");
    assert_true(memory.peak < 4 << 20);
}

static void write_nested_type(sample *out, int depth) {
    kith_text_add(&out->schemas, "component: C\nfields:\n  f: ");
    for (int i = 0; i < 2 * depth + 1; i++) {
        kith_text_add(&out->schemas, i < depth ? "list<" : i == depth ? "u8" : ">");
    }
}

static void write_nested_structs(sample *out, int depth) {
    kith_text_add(&out->schemas, "- {struct: S1, fields: {f: u8}}\n");
    for (int i = 2; i <= depth; i++) {
        kith_text_format(&out->schemas, "- {struct: S%d, fields: {f: S%d}}\n", i, i - 1);
    }
}

static void write_doubling_default(sample *out, int levels) {
    kith_text_add(&out->schemas, "- {struct: S0}\n");
    for (int i = 1; i <= levels; i++) {
        kith_text_format(&out->schemas,
                         "- {struct: S%d, fields: {f: {type: list<S%d>, default: [{}, {}]}}}\n", i,
                         i - 1);
    }
}

static void the_nesting_of_types_and_defaults(void **state) {
    (void)state;
    assert_limit(write_nested_type, 64, "at most 64 deep");
    assert_limit(write_nested_structs, 64, "more than 64 deep");
    assert_refused(write_nested_structs, 3000, "'S65'");
    assert_refused(write_doubling_default, 30, "more than 16777216 parts");
}

static void write_aliases(sample *out, int levels) {
    kith_text_add(&out->schemas, "{component: C, fields: {f: any}}");
    kith_text_add(&out->data, "id: a\ncomponents:\n  C:\n    f:\n    - &a0 x\n");
    for (int i = 1; i <= levels; i++) {
        kith_text_format(&out->data, "    - &a%d [*a%d, *a%d]\n", i, i - 1, i - 1);
    }
}

static void aliases(void **state) {
    (void)state;
    assert_int_equal(load_sample(write_aliases, 12, 16), KITH_OK);
    assert_refused(write_aliases, 50, "alias");
}

static void write_typos(sample *out, int count) {
    for (int i = 0; i < count; i++) {
        kith_text_format(&out->schemas, "- component: Part%04dx\n", i);
        kith_text_format(&out->data,
                         "- {id: monster%04d, extends: mnoster%04d, components: {Prat%04dx: }}\n",
                         i, (i + 1) % count, i);
    }
}

static void thousands_of_typos_all_get_their_hint(void **state) {
    (void)state;
    assert_int_equal(load_sample(write_typos, 1000, 64), KITH_ERROR_DATA);
    assert_int_equal(kith_diagnostics_count(last.diagnostics), 2000);
    for (size_t i = 0; i < 2000; i++) {
        char hint[64];
        (void)snprintf(hint, sizeof hint, i % 2 ? "'Part%04zux'" : "'monster%04zu'",
                       (i / 2 + 1 - i % 2) % 1000);
        assert_contains(kith_diagnostics_at(last.diagnostics, i)->hint, hint);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        loader_test(ancestors),
        loader_test(modes_chains_and_constants),
        loader_test(components_on_an_entity),
        loader_test(component_types),
        loader_test(the_size_of_a_type),
        loader_test(the_depth_of_a_tree),
        loader_test(the_size_of_a_tree),
        loader_test(the_size_of_a_project),
        loader_test(the_nesting_of_types_and_defaults),
        loader_test(aliases),
        loader_test(thousands_of_typos_all_get_their_hint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
