/* Saving and restoring while the data stays the same. */
#include "persist/inspect/inspect.h"
#include "scene.h"

#include <stdlib.h>

static int open_game(void **state) {
    *state = calloc(1, sizeof(game));
    scene_open(*state, NULL);
    return 0;
}

static int close_game(void **state) {
    scene_close(*state, NULL);
    free(*state);
    return 0;
}

/* The caller destroys the problems. */
static kith_diagnostics *restore(const game *play, const kith_buffer *save,
                                 const kith_restore_options *options, kith_status expected) {
    kith_diagnostics *problems = NULL;
    expect_status(scene_restore_memory(play->world, save->bytes, save->size, options, &problems),
                  expected, &problems);
    return problems;
}

static kith_diagnostics *move_to_new_world(game *play, const kith_save_options *options) {
    kith_buffer save = scene_save(play, options);
    assert_true(game_start(play, 2));
    kith_diagnostics *problems = restore(play, &save, NULL, KITH_OK);
    kith_buffer_release(&save);
    return problems;
}

static void the_scene_comes_back_equal(void **state) {
    game *play = *state;
    scene_stage(play);
    char *before = scene_describe(play);
    for (int everything = 0; everything <= 1; everything++) {
        kith_diagnostics *problems =
            move_to_new_world(play, &(kith_save_options){.everything = everything});
        assert_int_equal(kith_diagnostics_count(problems), 0);
        kith_diagnostics_destroy(problems);
        scene_expect(play, before);
    }
    free(before);
}

static void the_files_of_each_version_open(void **state) {
    static const char *const files[][2] = {{GAME_FIXTURES "/v1.pack", GAME_FIXTURES "/v1.save"},
                                           {GAME_PACK, GAME_SAVE}};
    game *play = *state;
    kith_buffer expected = read_whole(GAME_FIXTURES "/v1.save.txt");
    for (size_t i = 0; i < KITH_COUNT(files); i++) {
        assert_true(game_start(play, 1));
        assert_int_equal(kith_pack_load(play->registry, files[i][0], NULL), KITH_OK);
        assert_int_equal(scene_restore(play->world, files[i][1], NULL, NULL), KITH_OK);
        scene_expect(play, expected.bytes);
    }
    kith_buffer_release(&expected);
}

static void the_same_world_gives_the_same_bytes_on_every_platform(void **state) {
    game *play = *state;
    scene_stage(play);
    kith_buffer fixture = read_whole(GAME_SAVE);
    kith_buffer save = scene_save(play, NULL);
    assert_int_equal(save.size, fixture.size);
    assert_memory_equal(save.bytes, fixture.bytes, save.size);
    kith_buffer_release(&save);
    kith_buffer_release(&fixture);
}

static void a_part_with_every_section_has_the_same_bytes_on_every_platform(void **state) {
    game *play = *state;
    assert_int_equal(kith_pack_load(play->registry, FARM_PACK, NULL), KITH_OK);
    const kith_entity sheep = scene_stage_farm(play);
    kith_buffer fixture = read_whole(FARM_SAVE);
    kith_buffer save;
    assert_int_equal(kith_save_part_memory(play->world, &sheep, 1, &save, NULL, NULL), KITH_OK);
    assert_int_equal(save.size, fixture.size);
    assert_memory_equal(save.bytes, fixture.bytes, save.size);
    kith_buffer_release(&save);
    kith_buffer_release(&fixture);

    char *before = scene_describe(play);
    assert_int_equal(kith_despawn(play->world, sheep), KITH_OK);
    assert_int_equal(scene_restore(play->world, FARM_SAVE, NULL, NULL), KITH_OK);
    scene_expect(play, before);
    free(before);
}

static void a_restore_that_misses_something_names_the_absent_mod(void **state) {
    game *play = *state;
    for (int skip = 0; skip <= 1; skip++) {
        kith_diagnostics *problems = NULL;
        const kith_restore_options options = {.skip_missing = skip};
        expect_status(scene_restore(play->world, FARM_SAVE, &options, &problems),
                      skip ? KITH_OK : KITH_ERROR_DATA, &problems);
        expect_problem(problems, skip ? KITH_SEVERITY_WARNING : KITH_SEVERITY_ERROR, "missing-mod",
                       "'farm'");
        kith_diagnostics_destroy(problems);
    }

    /* A mod that left no trace in the save is not missed. */
    assert_int_equal(kith_pack_load(play->registry, FARM_PACK, NULL), KITH_OK);
    assert_true(game_start(play, 1));
    game_spawn(play, "goblin");
    kith_buffer save = scene_save(play, NULL);
    kith_diagnostics *problems = NULL;
    assert_true(game_start(play, 1));
    assert_int_equal(kith_pack_load(play->registry, GAME_PACK, NULL), KITH_OK);
    assert_int_equal(scene_restore_memory(play->world, save.bytes, save.size, NULL, &problems),
                     KITH_OK);
    assert_int_equal(kith_diagnostics_count(problems), 0);
    kith_diagnostics_destroy(problems);
    kith_buffer_release(&save);
}

static void only_identified_entities_are_saved_unless_all_are_asked_for(void **state) {
    game *play = *state;
    game_spawn(play, "goblin");
    game_spawn(play, "rock");
    kith_spawn(play->world);
    kith_diagnostics_destroy(move_to_new_world(play, &(kith_save_options){.all_entities = true}));
    assert_int_equal(kith_world_measure(play->world).entities, 4);
    kith_diagnostics_destroy(move_to_new_world(play, NULL));
    assert_int_equal(kith_world_measure(play->world).entities, 2);
    assert_true(game_start(play, 1));
    kith_diagnostics_destroy(move_to_new_world(play, NULL));
    assert_int_equal(kith_world_measure(play->world).entities, 0);
}

static void references_to_what_is_not_saved_are_reported_and_come_back_null(void **state) {
    game *play = *state;
    const kith_entity tower = game_spawn(play, "tower");
    const kith_entity rock = game_spawn(play, "rock");
    const kith_uid uid = kith_uid_of(play->world, tower);
    const kith_component guards = game_component(play, "Guards");
    *(kith_entity *)game_field(play, tower, "Patrol", "leader") = rock;
    assert_int_equal(kith_relate(play->world, tower, guards, rock, NULL), KITH_OK);
    assert_int_equal(kith_reparent(play->world, tower, rock), KITH_OK);
    assert_true(game_add_journal(play, tower, "A rock.", rock));

    kith_buffer save;
    kith_diagnostics *problems[2] = {NULL, NULL};
    assert_int_equal(kith_save_memory(play->world, &save, NULL, &problems[0]), KITH_OK);
    assert_true(game_start(play, 2));
    problems[1] = restore(play, &save, NULL, KITH_OK);
    for (size_t i = 0; i < KITH_COUNT(problems); i++) {
        const char *const places[] = {"Patrol.leader: ", "Guards: ", "Journal: ", "a parent"};
        for (size_t j = 0; j < KITH_COUNT(places); j++) {
            expect_problem(problems[i], KITH_SEVERITY_WARNING, "lost-reference", places[j]);
        }
        assert_contains(kith_diagnostics_at(problems[i], 0)->hint, "the 'tower' with UID");
        kith_diagnostics_destroy(problems[i]);
    }
    const kith_entity restored = kith_uid_find(play->world, uid);
    assert_int_equal(((kith_entity *)game_field(play, restored, "Patrol", "leader"))->bits, 0);
    assert_int_equal(KITH_GET(play->world, restored, play->journal, Journal)->about.bits, 0);
    assert_int_equal(kith_parent(play->world, restored).bits, 0);
    assert_false(kith_has(play->world, restored, guards));
    kith_buffer_release(&save);
}

typedef struct renumbering {
    kith_uid saved;
    kith_entity restored;
    size_t calls;
} renumbering;

static void note_restored(kith_world *world, kith_entity entity, kith_uid saved, void *context) {
    renumbering *seen = context;
    assert_true(kith_alive(world, entity));
    seen->restored = kith_uid_equal(saved, seen->saved) ? entity : seen->restored;
    seen->calls++;
}

static void a_uid_in_the_world_is_an_error_or_is_replaced(void **state) {
    game *play = *state;
    kith_world *world = play->world;
    const kith_entity tower = game_spawn(play, "tower");
    const kith_entity goblin = game_spawn(play, "goblin");
    const kith_uid goblin_uid = kith_uid_of(world, goblin);
    kith_buffer save = scene_save(play, NULL);
    assert_int_equal(kith_despawn(world, goblin), KITH_OK);

    kith_diagnostics *problems = restore(play, &save, NULL, KITH_ERROR_PRESENT);
    expect_problem(problems, KITH_SEVERITY_ERROR, "duplicate-uid",
                   "already in the world (2 times)");
    assert_contains(kith_world_error(world).message, "already in the world");
    assert_int_equal(kith_world_measure(world).entities, 5);
    kith_diagnostics_destroy(problems);

    renumbering seen = {.saved = kith_uid_of(world, tower)};
    const kith_restore_options fresh = {
        .fresh_uids = true, .on_restored = note_restored, .context = &seen};
    kith_diagnostics_destroy(restore(play, &save, &fresh, KITH_OK));
    assert_int_equal(seen.calls, 7);
    assert_int_equal(kith_uid_find(world, seen.saved).bits, tower.bits);
    assert_int_equal(kith_uid_find(world, kith_uid_of(world, seen.restored)).bits,
                     seen.restored.bits);
    assert_true(kith_alive(world, kith_uid_find(world, goblin_uid)));
    assert_int_equal(((kith_entity *)game_field(play, seen.restored, "Patrol", "leader"))->bits,
                     kith_child(world, seen.restored, "turret/gunner").bits);
    kith_buffer_release(&save);
}

/* A replay makes its world with the seed that the saved one had. */
static void a_seeded_world_never_deals_a_restored_uid(void **state) {
    game *play = *state;
    const kith_entity first = game_spawn(play, "sampler");
    game_spawn(play, "sampler");
    game_spawn(play, "sampler");
    kith_buffer save = scene_save(play, NULL);
    assert_false(kith_entity_is_null(first));
    for (int spawned_before = 0; spawned_before <= 1; spawned_before++) {
        assert_true(game_start(play, 1));
        if (spawned_before) {
            game_spawn(play, "sampler");
        }
        kith_diagnostics_destroy(
            restore(play, &save, &(kith_restore_options){.fresh_uids = true}, KITH_OK));
        game_spawn(play, "sampler");
        for (size_t i = 0; i < play->spawned_count; i++) {
            const kith_uid uid = kith_uid_of(play->world, play->spawned[i]);
            assert_int_equal(kith_uid_find(play->world, uid).bits, play->spawned[i].bits);
        }
    }
    kith_buffer_release(&save);
}

static void despawn_children(kith_world *world, kith_entity entity, kith_uid saved, void *context) {
    (void)saved;
    ++*(size_t *)context;
    assert_int_equal(kith_despawn(world, kith_first_child(world, entity)), KITH_OK);
}

static void what_a_callback_despawns_is_not_announced(void **state) {
    game *play = *state;
    game_spawn(play, "goblin");
    kith_buffer save = scene_save(play, NULL);
    assert_true(game_start(play, 2));
    size_t calls = 0;
    const kith_restore_options options = {.on_restored = despawn_children, .context = &calls};
    kith_diagnostics_destroy(restore(play, &save, &options, KITH_OK));
    assert_int_equal(calls, 1);
    assert_int_equal(play->spawned_count, 1);
    kith_buffer_release(&save);
}

static void inside_a_query_both_see_the_world_as_calls_do(void **state) {
    game *play = *state;
    kith_buffer expected = read_whole(GAME_FIXTURES "/v1.save.txt");
    kith_buffer fixture = read_whole(GAME_SAVE);
    for (int restoring = 0; restoring <= 1; restoring++) {
        assert_true(game_start(play, 1));
        const kith_entity coin = game_spawn(play, "coin");
        kith_rows rows = kith_query_begin(kith_query_create(play->world, &(kith_query_options){0}));
        assert_true(kith_query_next(&rows));
        assert_int_equal(kith_despawn(play->world, coin), KITH_OK);
        if (restoring) {
            play->failing_hook = play->hook_calls + 9;
            kith_diagnostics_destroy(restore(play, &fixture, NULL, KITH_ERROR_HOOK));
            kith_diagnostics_destroy(restore(play, &fixture, NULL, KITH_OK));
        } else {
            scene_stage(play);
        }
        kith_buffer save = scene_save(play, &(kith_save_options){.all_entities = true});
        assert_false(kith_query_next(&rows));
        scene_expect(play, expected.bytes);
        assert_true(game_start(play, 2));
        kith_diagnostics_destroy(restore(play, &save, NULL, KITH_OK));
        scene_expect(play, expected.bytes);
        kith_buffer_release(&save);
    }
    kith_buffer_release(&fixture);
    kith_buffer_release(&expected);
}

static void save_once(kith_world *world, const kith_message *message, void *context) {
    (void)message;
    kith_buffer *save = context;
    if (!save->bytes) {
        assert_int_equal(kith_save_memory(world, save, NULL, NULL), KITH_OK);
    }
}

static void a_save_in_the_middle_of_a_despawn_has_none_of_the_tree(void **state) {
    game *play = *state;
    kith_buffer save = {0};
    kith_subscribe(play->world, &(kith_subscriber){.topic = KITH_TOPIC_ENTITY_IS_NULL,
                                                   .handler = save_once,
                                                   .context = &save});
    assert_int_equal(kith_despawn(play->world, game_spawn(play, "tower")), KITH_OK);
    assert_true(game_start(play, 2));
    kith_diagnostics_destroy(restore(play, &save, NULL, KITH_OK));
    assert_int_equal(play->spawned_count, 0);
    kith_buffer_release(&save);
}

static void a_handle_of_another_world_is_reported_and_a_dead_one_is_not(void **state) {
    game *play = *state;
    kith_world *other = kith_world_create(play->registry, NULL);
    const kith_entity handles[] = {kith_spawn(play->world), kith_spawn(other)};
    const kith_entity tower = game_spawn(play, "tower");
    assert_int_equal(kith_despawn(play->world, handles[0]), KITH_OK);
    for (size_t foreign = 0; foreign <= 1; foreign++) {
        kith_buffer save;
        kith_diagnostics *problems = NULL;
        *(kith_entity *)game_field(play, tower, "Patrol", "leader") = handles[foreign];
        assert_int_equal(kith_save_memory(play->world, &save, NULL, &problems), KITH_OK);
        assert_int_equal(kith_diagnostics_count(problems), foreign);
        kith_diagnostics_destroy(problems);
        kith_buffer_release(&save);
    }
    kith_world_destroy(other);
}

static void a_very_deep_tree_needs_no_stack(void **state) {
    game *play = *state;
    kith_entity top = kith_spawn(play->world);
    for (size_t i = 0; i < 50000; i++) {
        const kith_entity above = kith_spawn(play->world);
        assert_int_equal(kith_reparent(play->world, top, above), KITH_OK);
        top = above;
    }
    assert_int_equal(kith_add(play->world, top, kith_entity_identifier(), NULL), KITH_OK);
    kith_diagnostics_destroy(move_to_new_world(play, NULL));
    assert_int_equal(play->spawned_count, 50001);
    assert_int_equal(kith_parent(play->world, play->spawned[50000]).bits,
                     play->spawned[49999].bits);
}

static void expect_unsavable(game *play, const char *field, const void *value, size_t size,
                             const char *part) {
    assert_true(game_start(play, 1));
    memcpy(game_field(play, game_spawn(play, "sampler"), "Every", field), value, size);
    kith_buffer save;
    kith_diagnostics *problems = NULL;
    expect_status(kith_save_memory(play->world, &save, NULL, &problems), KITH_ERROR_DATA,
                  &problems);
    expect_problem(problems, KITH_SEVERITY_ERROR, "invalid-value", part);
    expect_problem(problems, KITH_SEVERITY_ERROR, "invalid-value", field);
    assert_null(save.bytes);
    kith_diagnostics_destroy(problems);
}

static void what_could_not_be_restored_is_not_saved(void **state) {
    static const char *const keys[] = {"b", "a"};
    static const float odds[] = {1, 2};
    const kith_any *inside[1];
    const kith_any loop = {KITH_ANY_LIST, 1, {.items = inside}, NULL};
    inside[0] = &loop;
    expect_unsavable(*state, "side", &(uint32_t){3}, 4, "enum's value out of range");
    expect_unsavable(*state, "kind", &(kith_static_id){999}, 4, "does not exist");
    expect_unsavable(*state, "effect", &(kith_variant){NULL, 4, 0}, sizeof(kith_variant),
                     "case out of range");
    expect_unsavable(*state, "effect", &(kith_variant){NULL, 1, 0}, sizeof(kith_variant),
                     "without its fields");
    expect_unsavable(*state, "grid", &(kith_list){NULL, 2, 0}, sizeof(kith_list), "items are NULL");
    expect_unsavable(*state, "odds", &(kith_map){keys, odds, 2}, sizeof(kith_map), "not sorted");
    expect_unsavable(*state, "extra", (const void *)inside, sizeof inside, "nested too deep");
}

static void odd_values_come_back_bit_for_bit(void **state) {
    game *play = *state;
    const uint32_t turn[4] = {0x7fa00001, 0x80000000, 0xff800000, 1};
    kith_entity sampler = game_spawn(play, "sampler");
    const kith_uid uid = kith_uid_of(play->world, sampler);
    memcpy(game_field(play, sampler, "Every", "turn"), turn, sizeof turn);
    *(const char **)game_field(play, sampler, "Every", "text") = NULL;
    *(const char **)game_field(play, sampler, "Every", "file") = "not \xff UTF-8";
    kith_diagnostics_destroy(move_to_new_world(play, NULL));
    sampler = kith_uid_find(play->world, uid);
    assert_memory_equal(game_field(play, sampler, "Every", "turn"), turn, sizeof turn);
    assert_null(*(const char **)game_field(play, sampler, "Every", "text"));
    assert_string_equal(*(const char **)game_field(play, sampler, "Every", "file"),
                        "not \xff UTF-8");
}

static void expect_json(const char *path, const char *expected_path) {
    const kith_allocator standard = {0};
    kith_text json = {.allocator = &standard};
    kith_buffer expected = read_whole(expected_path);
    assert_int_equal(kith_inspect(&standard, path, &json, NULL), KITH_OK);
    kith_text_add_char(&json, '\n');
    assert_string_equal(json.bytes, expected.bytes);
    kith_text_release(&json);
    kith_buffer_release(&expected);
}

static void both_fixtures_are_inspected_without_their_project(void **state) {
    (void)state;
    expect_json(GAME_FIXTURES "/v1.pack", GAME_FIXTURES "/v1.pack.json");
    expect_json(GAME_FIXTURES "/v1.save", GAME_FIXTURES "/v1.save.json");
    expect_json(FARM_SAVE, FARM_SAVE ".json");
}

static void misuse_is_refused(void **state) {
    game *play = *state;
    kith_buffer save;
    assert_int_equal(kith_save(NULL, "x", NULL, NULL), KITH_ERROR_ARGUMENT);
    assert_int_equal(kith_save(play->world, NULL, NULL, NULL), KITH_ERROR_ARGUMENT);
    assert_int_equal(kith_save_memory(NULL, &save, NULL, NULL), KITH_ERROR_ARGUMENT);
    assert_int_equal(kith_save_memory(play->world, NULL, NULL, NULL), KITH_ERROR_ARGUMENT);
    assert_int_equal(kith_restore(NULL, GAME_SAVE, NULL, NULL), KITH_ERROR_ARGUMENT);
    assert_int_equal(scene_restore(play->world, NULL, NULL, NULL), KITH_ERROR_ARGUMENT);
    assert_int_equal(scene_restore_memory(play->world, NULL, 1, NULL, NULL), KITH_ERROR_ARGUMENT);
    assert_int_equal(scene_restore(play->world, GAME_SAVE ".absent", NULL, NULL), KITH_ERROR_FILE);
    assert_int_equal(scene_restore(play->world, GAME_PACK, NULL, NULL), KITH_ERROR_CORRUPT);
    assert_int_equal(kith_world_error(play->world).status, KITH_ERROR_CORRUPT);
    assert_contains(kith_world_error(play->world).message, "this is a pack, not a save");
}

#define IN_GAME(test) cmocka_unit_test_setup_teardown(test, open_game, close_game)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_GAME(the_scene_comes_back_equal),
        IN_GAME(the_files_of_each_version_open),
        IN_GAME(the_same_world_gives_the_same_bytes_on_every_platform),
        IN_GAME(a_part_with_every_section_has_the_same_bytes_on_every_platform),
        IN_GAME(a_restore_that_misses_something_names_the_absent_mod),
        IN_GAME(only_identified_entities_are_saved_unless_all_are_asked_for),
        IN_GAME(references_to_what_is_not_saved_are_reported_and_come_back_null),
        IN_GAME(a_uid_in_the_world_is_an_error_or_is_replaced),
        IN_GAME(a_seeded_world_never_deals_a_restored_uid),
        IN_GAME(what_a_callback_despawns_is_not_announced),
        IN_GAME(inside_a_query_both_see_the_world_as_calls_do),
        IN_GAME(a_save_in_the_middle_of_a_despawn_has_none_of_the_tree),
        IN_GAME(a_handle_of_another_world_is_reported_and_a_dead_one_is_not),
        IN_GAME(a_very_deep_tree_needs_no_stack),
        IN_GAME(what_could_not_be_restored_is_not_saved),
        IN_GAME(odd_values_come_back_bit_for_bit),
        IN_GAME(misuse_is_refused),
        cmocka_unit_test(both_fixtures_are_inspected_without_their_project),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
