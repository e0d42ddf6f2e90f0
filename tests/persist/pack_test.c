/* Packs against the text that they are made from. */
#include "persist/codec/envelope.h"
#include "persist/pack/sources.h"
#include "persist/pack/write.h"
#include "registry/type.h"
#include "shipped/exercise.h"
#include "shipped/scene.h"

#include <kith/loader.h>
#include <stdlib.h>

#define WORKSHOP KITH_SOURCE_FOLDER "/tests/registry/workshop"

static void load(kith_registry *registry, const char *folder) {
    kith_diagnostics *problems = NULL;
    expect_status(kith_load(registry, folder, &problems), KITH_OK, &problems);
    kith_diagnostics_destroy(problems);
}

static void load_text(kith_registry *registry, const char *schema, const char *data) {
    const kith_memory_file files[] = {{"schemas/types.yaml", schema, strlen(schema)},
                                      {"data/things.yaml", data, strlen(data)}};
    kith_diagnostics *problems = NULL;
    expect_status(kith_load_memory(registry, files, 2, &problems), KITH_OK, &problems);
    kith_diagnostics_destroy(problems);
}

static kith_buffer pack_of(const kith_registry *registry) {
    kith_buffer pack;
    assert_int_equal(kith_pack_write_memory(registry, &pack, NULL), KITH_OK);
    return pack;
}

static void expect_same_and_release(kith_buffer left, kith_buffer right) {
    assert_int_equal(left.size, right.size);
    assert_memory_equal(left.bytes, right.bytes, left.size);
    kith_buffer_release(&left);
    kith_buffer_release(&right);
}

/* Equal static data is the same pointer, so this compares every byte that the registry holds. */
static void expect_lossless(kith_registry *registry) {
    const size_t count = kith_static_id_count(registry);
    const kith_schema *schema = kith_registry_schema(registry);
    const void **before = test_calloc(count + 1, sizeof *before);
    for (size_t i = 0; i < count; i++) {
        before[i] = kith_static_data(registry, kith_static_id_at(registry, i));
    }
    kith_buffer pack = pack_of(registry);
    load_text(registry, "", "id: unrelated");
    kith_diagnostics *problems = NULL;
    expect_status(kith_pack_load_memory(registry, pack.bytes, pack.size, &problems), KITH_OK,
                  &problems);
    assert_ptr_equal(kith_registry_schema(registry), schema);
    assert_int_equal(kith_static_id_count(registry), count);
    for (size_t i = 0; i < count; i++) {
        assert_ptr_equal(kith_static_data(registry, kith_static_id_at(registry, i)), before[i]);
    }
    expect_same_and_release(pack, pack_of(registry));
    kith_diagnostics_destroy(problems);
    test_free((void *)before);
    kith_registry_destroy(registry);
}

static void expect_lossless_text(const char *schema, const char *data) {
    kith_registry *registry = kith_registry_create(NULL);
    load_text(registry, schema, data);
    expect_lossless(registry);
}

static void a_pack_holds_all_that_the_text_gave(void **state) {
    (void)state;
    const char *const folders[] = {GAME_FIXTURES "/project", KITH_SOURCE_FOLDER, WORKSHOP};
    for (size_t i = 0; i < KITH_COUNT(folders); i++) {
        kith_registry *registry = kith_registry_create(NULL);
        load(registry, folders[i]);
        expect_lossless(registry);
    }
}

static void odd_projects_survive(void **state) {
    (void)state;
    expect_lossless(kith_registry_create(NULL));
    expect_lossless_text("- {struct: Empty}\n"
                         "- {variant: V, cases: {A: {e: Empty}, B: {}}}\n"
                         "- component: C\n"
                         "  fields:\n"
                         "    v: {type: V, default: {A: {}}}\n"
                         "    m: {type: map<Empty>, default: {'': {}, 'a b': {}}}\n"
                         "    at: {type: vec2, min: -1, max: 1}\n"
                         "    all: {type: list<f64>, min: 0.5}\n"
                         "    up: {type: entity, default: ..}\n"
                         "    x: {type: any, default: {'': [], b: {}}}\n",
                         "- {id: a, abstract: true, components: {C: {up: nowhere/near}},\n"
                         "   children: {c: {components: {C: }}}}\n"
                         "- {id: b, children: {$remove: [], c: {extends: d, components: {C: }}}}\n"
                         "- {id: d}\n");
    expect_lossless_text("- {enum: E, values: ['1', 'a.b', '\xc3\xa9']}\n"
                         "- {struct: Node, fields: {next: list<Node>, e: E}}\n"
                         "- {component: C, fields: {root: Node}}\n",
                         "- {id: a, components: {C: {root: {next: [{next: [{e: a.b}]}]}}}}\n"
                         "- {id: b, extends: a}\n- {id: c, extends: a}\n"
                         "- {id: d, extends: [b, c]}\n");
}

static void the_bytes_do_not_depend_on_history_or_bindings(void **state) {
    (void)state;
    game play;
    assert_true(game_open(&play, NULL));
    kith_registry *registry = kith_registry_create(NULL);
    load(play.registry, GAME_FIXTURES "/project");
    load(registry, KITH_SOURCE_FOLDER);
    load_text(registry, "{component: Slow, fields: {turns: entity}}",
              "[{id: tower, components: {Slow: {turns: .}}}, {id: zebra}, {id: coin}]");
    load(registry, GAME_FIXTURES "/project");
    expect_same_and_release(pack_of(registry), read_whole(GAME_PACK));
    expect_same_and_release(pack_of(play.registry), read_whole(GAME_PACK));
    kith_registry_destroy(registry);
    game_close(&play);
}

static void the_bytes_do_not_depend_on_the_order_of_the_text(void **state) {
    (void)state;
    kith_registry *first = kith_registry_create(NULL);
    kith_registry *second = kith_registry_create(NULL);
    load_text(first, "[{component: A, fields: {to: definition}}, {component: B}]",
              "[{id: a, components: {A: {to: b}}}, {id: b, components: {B: }}]");
    load_text(second, "[{component: B}, {component: A, fields: {to: definition}}]",
              "[{id: b, components: {B: }}, {id: a, components: {A: {to: b}}}]");
    expect_same_and_release(pack_of(first), pack_of(second));
    kith_registry_destroy(first);
    kith_registry_destroy(second);
}

static kith_buffer workshop_pack(void) {
    kith_registry *registry = kith_registry_create(NULL);
    load(registry, WORKSHOP);
    const kith_buffer pack = pack_of(registry);
    kith_registry_destroy(registry);
    return pack;
}

static void records_and_mods_come_back_as_they_were(void **state) {
    (void)state;
    kith_buffer pack = workshop_pack();
    kith_registry *registry = kith_registry_create(NULL);
    load(registry, WORKSHOP);
    const kith_record acid = kith_record_find(registry, "Reagent", "acid");
    const void *fields = kith_record_fields(registry, acid);
    load_text(registry, "record: Reagent", "{record: Reagent, id: acid}");
    assert_int_equal(kith_registry_mods(registry).count, 0);
    assert_int_equal(kith_pack_load_memory(registry, pack.bytes, pack.size, NULL), KITH_OK);
    assert_ptr_equal(kith_record_fields(registry, acid), fields);
    assert_int_equal(kith_records_of(registry, "Reagent").count, 4);
    assert_string_equal(kith_registry_mods(registry).items[0], "extra");
    expect_same_and_release(pack,
                            read_whole(KITH_SOURCE_FOLDER "/tests/fuzz/seeds/pack/records.pack"));
    kith_registry_destroy(registry);
}

/* Most of a pack is small numbers, so a neighbouring one gets furthest past the checks. */
static void no_byte_of_records_or_modes_is_trusted(void **state) {
    (void)state;
    kith_buffer pack = workshop_pack();
    size_t loaded = 0;
    for (size_t at = KITH_HEADER_SIZE; at < pack.size - KITH_CHECKSUM_SIZE; at++) {
        uint8_t *bytes = mended_copy(pack.bytes, pack.size);
        bytes[at] = (uint8_t)(at % 2 ? bytes[at] + 1 : bytes[at] - 1);
        mend_envelope(bytes, pack.size);
        const outcome result = exercise_pack(bytes, pack.size);
        free(bytes);
        if (result.fault) {
            fail_msg("byte %lu: %s", (unsigned long)at, result.fault);
        }
        loaded += result.status == KITH_OK;
    }
    assert_true(loaded > 50 && loaded < pack.size / 2);
    kith_buffer_release(&pack);
}

static void records_and_modes_may_run_out_of_memory(void **state) {
    (void)state;
    kith_buffer pack = workshop_pack();
    size_t failures = 1;
    for (size_t nth = 1; failures; nth++) {
        tally counts = {0};
        kith_registry *registry =
            kith_registry_create(&(kith_registry_options){tally_allocator(&counts)});
        kith_buffer again = {0};
        tally_fail(&counts, nth, false);
        const kith_status status = kith_pack_load_memory(registry, pack.bytes, pack.size, NULL);
        const kith_status written =
            status == KITH_OK ? kith_pack_write_memory(registry, &again, NULL) : status;
        failures = counts.failures;
        assert_true(written == KITH_OK ? again.size == pack.size
                                       : written == KITH_ERROR_MEMORY && failures);
        assert_int_equal(kith_records_of(registry, "Reagent").count, status == KITH_OK ? 4 : 0);
        kith_buffer_release(&again);
        kith_registry_destroy(registry);
        assert_int_equal(counts.blocks, 0);
    }
    kith_buffer_release(&pack);
}

static void sources_ride_along_unread(void **state) {
    (void)state;
    kith_registry *registry = kith_registry_create(NULL);
    kith_buffer plain = pack_of(registry);
    kith_buffer pack;
    assert_int_equal(kith_pack_write_with_sources(registry, "\xff\0b", 3, &pack, NULL), KITH_OK);
    const void *sources = NULL;
    size_t size = 0;
    assert_int_equal(kith_pack_find_sources(plain.bytes, plain.size, &sources, &size),
                     KITH_ERROR_ABSENT);
    assert_int_equal(kith_pack_find_sources(pack.bytes, pack.size - 1, &sources, &size),
                     KITH_ERROR_CORRUPT);
    assert_int_equal(kith_pack_find_sources(pack.bytes, pack.size, &sources, &size), KITH_OK);
    assert_int_equal(size, 3);
    assert_memory_equal(sources, "\xff\0b", 3);
    assert_int_equal(kith_pack_load_memory(registry, pack.bytes, pack.size, NULL), KITH_OK);
    expect_same_and_release(plain, pack_of(registry));
    kith_buffer_release(&pack);
    kith_registry_destroy(registry);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pack_holds_all_that_the_text_gave),
        cmocka_unit_test(odd_projects_survive),
        cmocka_unit_test(the_bytes_do_not_depend_on_history_or_bindings),
        cmocka_unit_test(the_bytes_do_not_depend_on_the_order_of_the_text),
        cmocka_unit_test(records_and_mods_come_back_as_they_were),
        cmocka_unit_test(no_byte_of_records_or_modes_is_trusted),
        cmocka_unit_test(records_and_modes_may_run_out_of_memory),
        cmocka_unit_test(sources_ride_along_unread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
