/* Records, keyed maps, ranges and modes as the registry holds them, and as values carry over from
 * one schema to the next in memory and in saves. */
#include "registry/modes.h"
#include "registry/reflect/convert.h"
#include "registry/reflect/range.h"
#include "registry/type.h"
#include "support/stage_load.h"

#include <float.h>

#define WORKSHOP KITH_SOURCE_FOLDER "/tests/registry/workshop"

static void expect_json(const stage *game, kith_value value, const char *expected) {
    char text[512];
    kith_value_format(game->registry, value, text, sizeof text);
    assert_string_equal(text, expected);
}

static kith_record reagent(const stage *game, const char *name) {
    const kith_record record = kith_record_find(game->registry, "Reagent", name);
    assert_false(kith_record_is_null(record));
    return record;
}

static float first_float(const stage *game, kith_record record) {
    return *(const float *)kith_record_fields(game->registry, record);
}

static kith_value static_field(stage *game, const char *id, const char *type, const char *field) {
    return kith_static_field(
        kith_static_data_find(kith_static_data(game->registry, stage_id(game, id)), type), field);
}

static void records_are_found_listed_and_described(void **state) {
    stage *game = *state;
    const kith_registry *registry = game->registry;
    assert_ok(kith_load(game->registry, WORKSHOP, NULL));
    const kith_records all = kith_records_of(registry, "Reagent");
    const char *const names[] = {"acid", "liquid", "tar", "water"};
    assert_int_equal(all.count, KITH_COUNT(names));
    for (size_t i = 0; i < all.count; i++) {
        assert_string_equal(kith_record_name(registry, all.items[i]), names[i]);
    }
    const kith_record water = reagent(game, "water");
    assert_true(first_float(game, water) == 100);
    assert_true(kith_record_equal(reagent(game, "aqua"), water));
    assert_true(kith_record_equal(kith_record_find(registry, "Chemical", "water"), water));
    assert_false(kith_record_equal(kith_record_find(registry, "Job", "water"), water));
    assert_true(kith_record_is_a(registry, water, reagent(game, "liquid")));
    assert_false(kith_record_is_a(registry, water, reagent(game, "acid")));

    kith_record_info info;
    assert_true(kith_record_describe(registry, reagent(game, "liquid"), &info));
    assert_true(info.abstract && !info.deleted && info.parents.count == 0);
    assert_string_equal(info.doc, "Anything that pours.");
    assert_true(kith_record_describe(registry, water, &info));
    assert_true(kith_record_equal(info.parents.items[0], reagent(game, "liquid")));
    assert_string_equal(kith_registry_mods(registry).items[0], "extra");
}

static void records_and_definitions_are_never_taken_for_each_other(void **state) {
    stage *game = *state;
    const kith_registry *registry = game->registry;
    assert_ok(kith_load(game->registry, WORKSHOP, NULL));
    assert_int_equal(kith_static_id_count(registry), 3);
    assert_false(kith_static_id_find(registry, "water").index);
    assert_null(kith_static_data(registry, (kith_static_id){reagent(game, "water").index}));
    const kith_record wrong[] = {{0}, {stage_id(game, "wolf").index}, {UINT32_MAX}};
    for (size_t i = 0; i < KITH_COUNT(wrong); i++) {
        assert_null(kith_record_fields(registry, wrong[i]));
        assert_null(kith_record_name(registry, wrong[i]));
        assert_false(kith_record_describe(registry, wrong[i], &(kith_record_info){0}));
    }
    assert_false(kith_record_find(registry, "Flask", "water").index);
    assert_int_equal(kith_records_of(registry, "Element").count, 0);
    assert_int_equal(kith_records_of(NULL, NULL).count, 0);
    assert_null(kith_record_fields(NULL, reagent(game, "water")));
}

static void a_handle_outlasts_edits_renames_and_deletion(void **state) {
    stage *game = *state;
    static const char schemas[] = "- {record: Reagent, fields: {mass: f32}}\n";
    stage_load(game, schemas,
               "- {record: Reagent, id: a, fields: {mass: 1}}\n"
               "- {record: Reagent, id: b, fields: {mass: 2}}\n");
    const kith_record first = reagent(game, "a");
    const kith_record second = reagent(game, "b");
    stage_load(game, schemas, "- {record: Reagent, id: c, formerly: a, fields: {mass: 3}}\n");
    assert_true(first_float(game, first) == 3 && first_float(game, second) == 2);
    assert_false(kith_record_find(game->registry, "Reagent", "b").index);
    kith_record_info info;
    assert_true(kith_record_describe(game->registry, second, &info) && info.deleted);

    stage_load(game, "- {record: Stuff, formerly: Reagent, fields: {mass: f32}}\n",
               "- {record: Stuff, id: c, fields: {mass: 4}}\n"
               "- {record: Stuff, id: b, fields: {mass: 5}}\n");
    assert_true(first_float(game, first) == 4 && first_float(game, second) == 5);
    assert_true(kith_record_equal(kith_record_current(game->registry, first),
                                  kith_record_find(game->registry, "Stuff", "c")));
}

static kith_map map_of(kith_value value) {
    assert_int_equal(kith_value_kind(value), KITH_KIND_MAP);
    return *(const kith_map *)value.data;
}

static void maps_are_looked_up_by_handle_at_any_size(void **state) {
    stage *game = *state;
    for (unsigned size = 0; size < 20; size++) {
        char data[4096] = "";
        kith_text text = {.bytes = data, .capacity = sizeof data};
        for (unsigned i = 20; i--;) {
            kith_text_format(&text, "- {record: Reagent, id: r%u}\n", i);
        }
        kith_text_add(&text, "- {id: a, components: {Bottle: {of: {");
        for (unsigned i = 0; i < size; i++) {
            kith_text_format(&text, "r%u: %u, ", i * 7 % 20, i);
        }
        kith_text_add(&text, "}}}}\n");
        stage_load(game,
                   "[{record: Reagent}, {component: Bottle, fields: {of: 'map<Reagent, u8>'}}]",
                   data);
        const kith_map map = map_of(static_field(game, "a", "Bottle", "of"));
        for (unsigned i = 0; i < 20; i++) {
            char name[8];
            snprintf(name, sizeof name, "r%u", i * 7 % 20);
            const uint8_t *found =
                kith_map_find_record(game->registry, map, reagent(game, name), 1);
            assert_ptr_equal(found, kith_map_find(map, name, 1));
            assert_true(i < size ? found && *found == i : !found);
            assert_int_equal(kith_map_key_at(map, i),
                             i < size ? reagent(game, map.keys[i]).index : 0);
        }
    }
}

static void keys_of_each_sort_are_found_and_follow_renames(void **state) {
    stage *game = *state;
    assert_ok(kith_load(game->registry, WORKSHOP, NULL));
    const kith_map resists = map_of(static_field(game, "flask", "Flask", "resists"));
    assert_int_equal(*(const int16_t *)kith_map_find_enum(resists, 1, sizeof(int16_t)), 5);
    assert_null(kith_map_find_enum(resists, 2, sizeof(int16_t)));
    const kith_map hates = map_of(static_field(game, "flask", "Flask", "hates"));
    assert_non_null(kith_map_find_definition(game->registry, hates, stage_id(game, "wolf"), 1));
    assert_null(kith_map_find_definition(game->registry, hates, stage_id(game, "flask"), 1));

    const kith_map holds = map_of(static_field(game, "flask", "Flask", "holds"));
    stage_load(game, "- {record: Reagent}\n", "- {record: Reagent, id: brine, formerly: water}\n");
    const float *found =
        kith_map_find_record(game->registry, holds, reagent(game, "brine"), sizeof *found);
    assert_true(found && *found == 9);
}

static void a_game_makes_the_same_map_from_handles(void **state) {
    stage *game = *state;
    assert_ok(kith_load(game->registry, WORKSHOP, NULL));
    const kith_value holds = static_field(game, "flask", "Flask", "holds");
    uint32_t keys[] = {reagent(game, "water").index, reagent(game, "acid").index};
    const float values[] = {9, 1};
    kith_map map;
    assert_ok(kith_intern_map(game->registry, holds.type, keys, values, 2, &map));
    assert_memory_equal(&map, holds.data, sizeof map);
    const uint32_t wrong[] = {keys[0], 0, stage_id(game, "wolf").index,
                              kith_record_find(game->registry, "Job", "water").index};
    for (size_t i = 0; i < KITH_COUNT(wrong); i++) {
        keys[1] = wrong[i];
        assert_int_equal(kith_intern_map(game->registry, holds.type, keys, values, 2, &map),
                         KITH_ERROR_ARGUMENT);
    }
}

static kith_value range_of(stage *game, kith_kind kind, const void *ends) {
    const kith_type *number = kith_type_primitive(game->registry, kind);
    return (kith_value){kith_type_container(game->registry, KITH_KIND_RANGE, NULL, number), ends};
}

static void a_fraction_reaches_every_part_of_a_range_evenly(void **state) {
    stage *game = *state;
    unsigned counts[5] = {0};
    for (uint64_t step = 0; step < 1000; step++) {
        int8_t drawn = 0;
        kith_range_at(range_of(game, KITH_KIND_I8, &(kith_range_i8){-2, 2}),
                      step * (UINT64_MAX / 1000) + 1000, &drawn);
        counts[drawn + 2]++;
    }
    assert_memory_equal(counts, ((unsigned[]){200, 200, 200, 200, 200}), sizeof counts);

    const uint64_t fractions[] = {0, UINT64_C(1) << 63, UINT64_MAX};
    const int64_t wholes[] = {INT64_MIN, 0, INT64_MAX};
    const double reals[] = {-DBL_MAX, 0, DBL_MAX};
    const float singles[] = {1, 1.5F, 2};
    for (size_t i = 0; i < KITH_COUNT(fractions); i++) {
        int64_t whole = 1;
        double real = 1;
        float single = 0;
        kith_range_at(range_of(game, KITH_KIND_I64, &(kith_range_i64){INT64_MIN, INT64_MAX}),
                      fractions[i], &whole);
        kith_range_at(range_of(game, KITH_KIND_F64, &(kith_range_f64){-DBL_MAX, DBL_MAX}),
                      fractions[i], &real);
        kith_range_at(range_of(game, KITH_KIND_F32, &(kith_range_f32){1, 2}), fractions[i],
                      &single);
        assert_true(whole == wholes[i] && real == reals[i] && single == singles[i]);
    }
}

static kith_status wolf_in(stage *game, const char *first, const char *second,
                           const kith_entity_static_data **out) {
    const kith_entity_static_data *wolf = kith_static_data(game->registry, stage_id(game, "wolf"));
    const uint64_t set =
        kith_modes_with(wolf, kith_mode_bit(wolf, kith_static_data_find_mode(wolf, first)),
                        kith_static_data_find_mode(wolf, second));
    kith_text reason = {.bytes = game->log, .capacity = sizeof game->log};
    return kith_static_data_in_modes(game->registry, wolf, set, out, &reason);
}

static void modes_combine_field_by_field_and_keep_the_rules(void **state) {
    stage *game = *state;
    assert_ok(kith_load(game->registry, WORKSHOP, NULL));
    const kith_entity_static_data *data = NULL;
    const kith_entity_static_data *again = NULL;
    assert_ok(wolf_in(game, "rich", "old", &data));
    assert_ok(wolf_in(game, "elder", "rich", &again));
    assert_ptr_equal(data, again);
    expect_json(game, kith_static_field(kith_static_data_find(data, "Loot"), "gold"), "[50, 50]");
    expect_json(game, kith_static_field(kith_static_data_find(data, "Loot"), "limit"), "3");

    assert_ok(wolf_in(game, "elder", "cub", &data));
    assert_int_equal(data->active_modes, 1);
    expect_json(game, kith_static_field(kith_static_data_find(data, "Vigour"), "current"), "1");
    assert_int_equal(wolf_in(game, "tame", "feeble", &data), KITH_ERROR_DATA);
    assert_log(game, "Follow requires Vigour, which is not there");
}

static void load_workshop(stage *game) {
    assert_ok(kith_load(game->registry, WORKSHOP, NULL));
}

static void a_set_of_modes_may_run_out_of_memory(void **state) {
    (void)state;
    kith_status status = KITH_ERROR_MEMORY;
    size_t nth = 0;
    while (status != KITH_OK) {
        stage game;
        stage_open(&game);
        load_workshop(&game);
        const kith_entity_static_data *data = NULL;
        tally_fail(&game.memory, ++nth, false);
        status = wolf_in(&game, "cub", "rich", &data);
        tally_fail(&game.memory, 0, false);
        assert_true(status == KITH_OK || status == KITH_ERROR_MEMORY);
        assert_ok(wolf_in(&game, "cub", "rich", &data));
        expect_json(&game, kith_static_field(kith_static_data_find(data, "Loot"), "gold"),
                    "[50, 50]");
        stage_close(&game);
    }
    assert_true(nth > 2);
}

/* A field changes its type while a value of it is live, or lies in a save. */
typedef struct conversion {
    const char *from, *value, *to;
    const char *reloaded; /* NULL: none of it fits */
    const char *restored; /* NULL: the restore reports a loss */
} conversion;

static const conversion conversions[] = {
    {"Sort", "ice", "Sort", "\"frost\"", "\"frost\""},
    {"Sort", "gone", "Sort", NULL, NULL},
    {"Stuff", "ice", "Stuff", "\"frost\"", "\"frost\""},
    {"Stuff", "null", "Stuff", "null", "null"},
    {"Stuff", "ice", "Plain", "\"frost\"", "\"frost\""},
    {"Stuff", "null", "Plain", NULL, NULL},
    {"Stuff", "gone", "Stuff", "\"gone\"", NULL},
    {"optional<Sort>", "null", "Sort", "null", "null"},
    {"map<u8>", "{ice: 1, glass: 2}", "map<Sort, u8>", "{\"frost\": 1, \"glass\": 2}",
     "{\"frost\": 1, \"glass\": 2}"},
    {"map<Sort, u8>", "{ice: 1, glass: 2}", "map<Plain, f32>", "{\"frost\": 1, \"glass\": 2}",
     "{\"frost\": 1, \"glass\": 2}"},
    {"map<Stuff, u8>", "{ice: 1, glass: 2}", "map<Stuff, u8>", "{\"frost\": 1, \"glass\": 2}",
     "{\"frost\": 1, \"glass\": 2}"},
    {"map<Sort, u8>", "{gone: 1, glass: 2}", "map<Sort, u8>", "{\"glass\": 2}", NULL},
    {"map<u8>", "{ice: 1, frost: 2}", "map<Plain, u8>", "{\"frost\": 2}", NULL},
    {"map<Sort, u8>", "{ice: 1}", "map<u8>", "{\"ice\": 1}", "{\"ice\": 1}"},
    {"i32", "7", "range<f32>", "[7, 7]", "[7, 7]"},
    {"i32", "700", "range<u8>", NULL, NULL},
    {"range<i32>", "[1, 700]", "range<u8>", NULL, NULL},
    {"range<i32>", "[3, 3]", "u8", "3", "3"},
    {"range<i32>", "[3, 4]", "u8", "3", NULL},
    {"range<i32>", "[3, 4]", "optional<range<i8>>", "[3, 4]", "[3, 4]"},
    {"optional<i32>", "5", "range<i8>", "[5, 5]", "[5, 5]"},
    {"optional<i32>", "null", "i32", NULL, NULL},
    {"optional<i32>", "null", "optional<f32>", "null", "null"},
    {"list<i32>", "[1, 2]", "list<optional<u8>>", "[1, 2]", "[1, 2]"},
    {"string", "x", "optional<i32>", NULL, NULL},
    {"string", "calm", "mode", "\"calm\"", "\"calm\""},
    {"string", "''", "mode", "null", "null"},
    {"mode", "null", "string", "\"\"", "\"\""},
};

static void load_before(stage *game, const conversion *change) {
    char schemas[512];
    char data[512];
    snprintf(schemas, sizeof schemas,
             "[{enum: Sort, values: [glass, ice, gone]}, {record: Stuff},"
             " {component: Box, fields: {it: '%s'}}]",
             change->from);
    snprintf(data, sizeof data,
             "[{record: Stuff, id: ice}, {record: Stuff, id: glass}, {record: Stuff, id: gone},"
             " {id: box, components: {Box: {it: %s}}}]",
             change->value);
    stage_load(game, schemas, data);
}

static void load_after(stage *game, const conversion *change) {
    char schemas[512];
    snprintf(schemas, sizeof schemas,
             "[{record: Sort}, {record: Stuff, doc: Edited.},"
             " {enum: Plain, values: [glass, {name: frost, formerly: ice}]},"
             " {component: Box, fields: {it: '%s'}}]",
             change->to);
    stage_load(game, schemas,
               "[{record: Sort, id: frost, formerly: ice}, {record: Sort, id: glass},"
               " {record: Stuff, id: frost, formerly: ice}, {record: Stuff, id: glass}]");
}

static void expect_reloaded(const conversion *change) {
    stage game;
    stage_open(&game);
    load_before(&game, change);
    const kith_value old = static_field(&game, "box", "Box", "it");
    load_after(&game, change);
    const kith_type *type = kith_type_find(game.registry, "Box")->fields->type;
    uint64_t out[4] = {0};
    kith_arena scratch = {.allocator = &(kith_allocator){0}};
    kith_migration migration = {.registry = game.registry, .scratch = &scratch};
    assert_int_equal(kith_migrate(&migration, old, type, out), change->reloaded != NULL);
    assert_int_equal(migration.lost, !change->reloaded || (!change->restored && type->key));
    if (change->reloaded) {
        expect_json(&game, (kith_value){type, out}, change->reloaded);
    }
    kith_arena_release(&scratch);
    stage_close(&game);
}

static void expect_restored(const conversion *change) {
    stage game;
    stage_open(&game);
    load_before(&game, change);
    const kith_entity box = kith_spawn(game.world);
    assert_ok(
        kith_add_from(game.world, box, stage_component(&game, "Box"), stage_id(&game, "box")));
    const kith_entity loose = kith_spawn(game.world);
    assert_ok(kith_add(game.world, loose, stage_component(&game, "Box"),
                       kith_get(game.world, box, stage_component(&game, "Box"))));
    assert_ok(kith_despawn(game.world, box));
    kith_buffer save;
    assert_ok(kith_save_memory(
        game.world, &save, &(kith_save_options){.all_entities = true, .everything = true}, NULL));

    stage later;
    stage_open(&later);
    load_after(&later, change);
    const kith_status status = kith_restore_memory(later.world, save.bytes, save.size, NULL, NULL);
    assert_int_equal(status, change->restored ? KITH_OK : KITH_ERROR_DATA);
    if (change->restored) {
        const kith_component type = stage_component(&later, "Box");
        expect_json(&later, kith_get_field(later.world, kith_only(later.world, type), type, "it"),
                    change->restored);
    }
    later.errors = 0;
    kith_buffer_release(&save);
    stage_close(&later);
    stage_close(&game);
}

static void values_follow_a_change_of_type(void **state) {
    (void)state;
    for (size_t i = 0; i < KITH_COUNT(conversions); i++) {
        expect_reloaded(&conversions[i]);
        expect_restored(&conversions[i]);
    }
}

static void a_save_has_todays_keys_and_warns_of_a_deleted_record(void **state) {
    stage *game = *state;
    static const char schemas[] =
        "[{record: Stuff}, {component: Box, fields: {it: 'map<Stuff, u8>', one: Stuff}}]";
    stage_load(game, schemas,
               "[{record: Stuff, id: a}, {record: Stuff, id: b}, {record: Stuff, id: c},"
               " {id: box, components: {Box: {it: {a: 1, b: 2}, one: c}}}]");
    const kith_component box = stage_component(game, "Box");
    const kith_component_static_data *value =
        kith_static_data(game->registry, stage_id(game, "box"))->components;
    assert_ok(kith_add(game->world, kith_spawn(game->world), box, value->data));
    stage_load(game, schemas, "[{record: Stuff, id: z, formerly: a}, {record: Stuff, id: b}]");
    kith_buffer save;
    kith_diagnostics *problems = NULL;
    assert_ok(kith_save_memory(game->world, &save, &(kith_save_options){.all_entities = true},
                               &problems));
    assert_int_equal(kith_diagnostics_count(problems), 1);
    assert_contains(kith_diagnostics_at(problems, 0)->message, "the Stuff 'c' no longer exists");
    kith_diagnostics_destroy(problems);

    stage later;
    stage_open(&later);
    stage_load(&later, schemas,
               "[{record: Stuff, id: z}, {record: Stuff, id: b}, {record: Stuff, id: c}]");
    assert_ok(kith_restore_memory(later.world, save.bytes, save.size, NULL, NULL));
    const kith_component type = stage_component(&later, "Box");
    expect_json(&later, kith_get_field(later.world, kith_only(later.world, type), type, "it"),
                "{\"b\": 2, \"z\": 1}");
    kith_buffer_release(&save);
    stage_close(&later);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(records_are_found_listed_and_described),
        stage_test(records_and_definitions_are_never_taken_for_each_other),
        stage_test(a_handle_outlasts_edits_renames_and_deletion),
        stage_test(maps_are_looked_up_by_handle_at_any_size),
        stage_test(keys_of_each_sort_are_found_and_follow_renames),
        stage_test(a_game_makes_the_same_map_from_handles),
        stage_test(a_fraction_reaches_every_part_of_a_range_evenly),
        stage_test(modes_combine_field_by_field_and_keep_the_rules),
        cmocka_unit_test(a_set_of_modes_may_run_out_of_memory),
        cmocka_unit_test(values_follow_a_change_of_type),
        stage_test(a_save_has_todays_keys_and_warns_of_a_deleted_record),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
