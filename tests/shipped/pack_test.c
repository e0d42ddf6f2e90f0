/* A game that has no parser, on the pack that version 1 wrote on x86-64. */
#include "persist/inspect/inspect.h"
#include "scene.h"

#include <stdlib.h>

static const char sampler_json[] =
    "{\"flag\": true, \"tiny\": -128, \"short\": -32768, \"whole\": 2147483647, "
    "\"long\": -9223372036854775808, \"byte\": 255, \"word\": 65535, \"count\": 4294967295, "
    "\"huge\": 18446744073709551615, \"single\": 0.1, \"double\": -2.5e-300, "
    "\"text\": \"na\xc3\xafve \\\"quoted\\\"\\n\", \"flat\": [1, -2], \"solid\": [0.5, 0, 3], "
    "\"turn\": [0, 0, 0, 1], \"tint\": \"#ff800040\", \"file\": \"sounds/bell.ogg\", "
    "\"kind\": \"goblin\", \"extra\": {\"z\": [1, -2, 0.5, true, null, 18446744073709551615], "
    "\"a\": {\"deep\": \"text\"}, \"none\": []}, \"side\": \"monster\", "
    "\"effect\": {\"Chain\": {\"first\": {\"Heal\": {\"amount\": 3}}, "
    "\"rest\": [{\"Stun\": {}}, {\"Heal\": {\"amount\": -1}}]}}, "
    "\"stack\": {\"item\": \"knife\", \"count\": 2}, \"grid\": [[1, 2], [], [3]], "
    "\"blanks\": [{}, {}], \"odds\": {\"common\": 0.75, \"rare\": 0.125}, "
    "\"spells\": {\"fire\": [{\"Stun\": {}}], \"ice\": []}}";

static const kith_entity_static_data *definition_of(const game *play, const char *id) {
    const kith_entity_static_data *definition =
        kith_static_data(play->registry, kith_static_id_find(play->registry, id));
    assert_non_null(definition);
    return definition;
}

static void has_every_kind_of_value(void **state) {
    (void)state;
    game play;
    scene_open(&play, NULL);
    char json[2048];
    const kith_value every =
        kith_static_value(kith_static_data_find(definition_of(&play, "sampler"), "Every"));
    kith_value_format(play.registry, every, json, sizeof json);
    assert_string_equal(json, sampler_json);
    scene_close(&play, NULL);
}

static void keeps_docs_ancestry_and_former_names(void **state) {
    (void)state;
    game play;
    scene_open(&play, NULL);
    const kith_entity_static_data *goblin = definition_of(&play, "goblin");
    const kith_entity_static_data *creature = definition_of(&play, "creature");
    assert_string_equal(goblin->doc, "Petit et m\xc3\xa9"
                                     "chant.");
    assert_string_equal(goblin->formerly.items[0], "gobbo");
    assert_string_equal(goblin->children[0]->formerly.items[0], "shiv");
    assert_true(creature->abstract);
    assert_true(kith_static_data_is_a(definition_of(&play, "tower/turret/gunner"), creature->id));

    const kith_type_field *max =
        kith_type_find_field(kith_type_find(play.registry, "Health"), "max");
    int64_t least = 0;
    assert_string_equal(max->doc, "At full strength.");
    assert_string_equal(max->formerly.items[0], "hp");
    assert_true(kith_value_int(max->min, &least) && least == 1);
    assert_string_equal(kith_type_find(play.registry, "Pinned")->provides, "Position");
    assert_string_equal(kith_type_find(play.registry, "Enemy")->conflicts.items[0], "Item");
    scene_close(&play, NULL);
}

static void spawns_trees(void **state) {
    (void)state;
    game play;
    scene_open(&play, NULL);
    kith_world *world = play.world;
    const kith_entity tower = game_spawn(&play, "tower");
    const kith_entity gunner = kith_child(world, tower, "turret/gunner");
    assert_int_equal(kith_world_measure(world).entities, 5);
    assert_int_equal(KITH_GET(world, gunner, play.health, Health)->current, 15);
    assert_string_equal(KITH_GET(world, gunner, play.sprite, Sprite)->texture, "goblin.png");
    assert_true(kith_related(world, gunner, game_component(&play, "Guards"), tower));

    const Patrol *patrol = KITH_GET(world, tower, game_component(&play, "Patrol"), Patrol);
    assert_int_equal(patrol->leader.bits, gunner.bits);
    assert_int_equal(KITH_ARRAY_ITEMS(patrol->route, Waypoint)[1].who.bits, tower.bits);
    scene_close(&play, NULL);
}

static void writes_the_same_bytes_on_every_platform(void **state) {
    (void)state;
    game play;
    scene_open(&play, NULL);
    kith_buffer fixture = read_whole(GAME_PACK);
    kith_buffer pack;
    assert_int_equal(kith_pack_write_memory(play.registry, &pack, NULL), KITH_OK);
    scene_close(&play, NULL);
    assert_int_equal(pack.size, fixture.size);
    assert_memory_equal(pack.bytes, fixture.bytes, pack.size);
    kith_buffer_release(&pack);
    kith_buffer_release(&fixture);
    assert_null(pack.bytes);
}

static void loads_from_any_alignment_and_keeps_none_of_the_bytes(void **state) {
    (void)state;
    kith_buffer fixture = read_whole(GAME_PACK);
    char *odd = malloc(fixture.size + 1);
    memcpy(odd + 1, fixture.bytes, fixture.size);
    kith_registry *registry = kith_registry_create(NULL);
    assert_int_equal(kith_pack_load_memory(registry, odd + 1, fixture.size, NULL), KITH_OK);
    memset(odd, 'x', fixture.size + 1);
    kith_buffer pack;
    assert_int_equal(kith_pack_write_memory(registry, &pack, NULL), KITH_OK);
    assert_int_equal(pack.size, fixture.size);
    assert_memory_equal(pack.bytes, fixture.bytes, pack.size);
    free(odd);
    kith_buffer_release(&pack);
    kith_buffer_release(&fixture);
    kith_registry_destroy(registry);
}

static void checks_the_bindings(void **state) {
    (void)state;
    typedef struct Wrong {
        float max;
    } Wrong;
    const kith_field fields[] = {KITH_FIELD(Wrong, max)};
    kith_registry *registry = kith_registry_create(NULL);
    kith_bind(registry,
              &(kith_binding){KITH_STRUCT(Wrong), KITH_FIELDS(fields), .static_type = "Health"});
    kith_diagnostics *problems = NULL;
    expect_status(kith_pack_load(registry, GAME_PACK, &problems), KITH_ERROR_DATA, &problems);
    assert_contains(kith_diagnostics_at(problems, 0)->message, "Wrong.max is f32");
    assert_string_equal(kith_diagnostics_at(problems, 0)->place.path, GAME_PACK);
    assert_int_equal(kith_static_id_count(registry), 0);
    kith_diagnostics_destroy(problems);
    kith_registry_destroy(registry);
}

static void expect_refusal(const char *path, kith_status status, const char *code,
                           const char *part) {
    kith_registry *registry = kith_registry_create(NULL);
    kith_diagnostics *problems = NULL;
    expect_status(kith_pack_load(registry, path, &problems), status, &problems);
    expect_problem(problems, KITH_SEVERITY_ERROR, code, part);
    kith_diagnostics_destroy(problems);
    kith_registry_destroy(registry);
}

static void refuses_what_is_no_pack(void **state) {
    (void)state;
    expect_refusal(GAME_FIXTURES "/absent.pack", KITH_ERROR_FILE, "file", "cannot read the pack");
    expect_refusal(GAME_FIXTURES, KITH_ERROR_FILE, "file", "cannot read the pack");
    expect_refusal(GAME_SAVE, KITH_ERROR_CORRUPT, "corrupt", "this is a save, not a pack");
    expect_refusal(GAME_FIXTURES "/project/data/things.yaml", KITH_ERROR_CORRUPT, "corrupt",
                   "this is not a Kith pack");
    expect_refusal(NULL, KITH_ERROR_ARGUMENT, "argument", "'path' is NULL");

    kith_registry *registry = kith_registry_create(NULL);
    kith_buffer buffer;
    assert_int_equal(kith_pack_load(NULL, GAME_PACK, NULL), KITH_ERROR_ARGUMENT);
    assert_int_equal(kith_pack_load_memory(registry, NULL, 1, NULL), KITH_ERROR_ARGUMENT);
    assert_int_equal(kith_pack_load_memory(registry, NULL, 0, NULL), KITH_ERROR_CORRUPT);
    assert_int_equal(kith_pack_write(registry, NULL, NULL), KITH_ERROR_ARGUMENT);
    assert_int_equal(kith_pack_write_memory(registry, NULL, NULL), KITH_ERROR_ARGUMENT);
    assert_int_equal(kith_pack_write_memory(NULL, &buffer, NULL), KITH_ERROR_ARGUMENT);
    assert_null(buffer.bytes);
    kith_buffer_release(NULL);
    kith_registry_destroy(registry);
}

static void tells_the_formats_apart(void **state) {
    (void)state;
    assert_int_equal(kith_format_of_file(GAME_PACK), KITH_FORMAT_PACK);
    assert_int_equal(kith_format_of_file(GAME_SAVE), KITH_FORMAT_SAVE);
    assert_int_equal(kith_format_of_file(GAME_FIXTURES), KITH_FORMAT_OTHER);
    assert_int_equal(kith_format_of("KITHPACK", 7), KITH_FORMAT_OTHER);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(has_every_kind_of_value),
        cmocka_unit_test(keeps_docs_ancestry_and_former_names),
        cmocka_unit_test(spawns_trees),
        cmocka_unit_test(writes_the_same_bytes_on_every_platform),
        cmocka_unit_test(loads_from_any_alignment_and_keeps_none_of_the_bytes),
        cmocka_unit_test(checks_the_bindings),
        cmocka_unit_test(refuses_what_is_no_pack),
        cmocka_unit_test(tells_the_formats_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
