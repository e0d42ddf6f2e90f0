/* Saving a part of a world, and restoring it among the rest. */
#include "version.h"

#define TYPES "[{component: Aim, fields: {at: entity}}, {relation: Guards, fields: {a: i32}}]"
#define DATA                                                                                       \
    "[{id: hero, children: {sword: {components: {Aim: {at: ..}}}}, components: {Aim: {}}},"        \
    " {id: level, components: {EntityIdentifier: {}}}, {id: rock},"                                \
    " {id: spark, components: {Unsaved: {}}}]"

static kith_entity *aim(const version *game, const char *path) {
    return field(game, path, "Aim", "at");
}

static void guard(const version *game, kith_entity source, kith_entity target) {
    assert_int_equal(kith_relate(game->world, source, component(game, "Guards"), target, NULL),
                     KITH_OK);
}

static void stream_out(version *game, size_t problems) {
    save_surely(game, &game->hero, 1, problems);
    assert_int_equal(kith_despawn(game->world, game->hero), KITH_OK);
    game->hero = (kith_entity){0};
}

static void a_part_finds_its_parent_and_its_targets_by_uid(void **state) {
    version *game = *state;
    play(game, TYPES, DATA, NULL);
    const kith_entity home = spawn(game, "level");
    const kith_entity other = spawn(game, "level");
    assert_int_equal(kith_reparent(game->world, game->hero, home), KITH_OK);
    *aim(game, ".") = other;
    guard(game, game->hero, other);
    stream_out(game, 0);
    expect_inspected(game, "\"parent\": 2");
    expect_inspected(game, "\"outside\": [\n  {\"number\": 2, \"uid\": ");
    damage_each_byte(game);

    restore_surely(game, (kith_restore_options){0}, 0);
    assert_int_equal(entities(game), 4);
    assert_true(kith_entity_equal(kith_parent(game->world, game->hero), home));
    assert_true(kith_entity_equal(*aim(game, "."), other));
    assert_true(kith_entity_equal(*aim(game, "sword"), game->hero));
    assert_true(
        kith_entity_equal(kith_target(game->world, game->hero, component(game, "Guards")), other));

    /* The parent, the field and the pair. */
    load(game, TYPES, DATA, NULL);
    restore(game, false, KITH_OK, 3);
    expect_problem(game->problems, KITH_SEVERITY_WARNING, "lost-reference", "Aim.at");
    assert_true(kith_entity_is_null(*aim(game, ".")));
}

static void a_part_goes_beneath_the_given_parent(void **state) {
    version *game = *state;
    play(game, TYPES, DATA, NULL);
    assert_int_equal(kith_reparent(game->world, game->hero, spawn(game, "level")), KITH_OK);
    stream_out(game, 0);
    load(game, TYPES, DATA, NULL);
    const kith_entity level = spawn(game, "level");
    restore_surely(game, (kith_restore_options){.parent = level}, 0);
    assert_true(kith_entity_equal(kith_parent(game->world, game->hero), level));
    assert_int_equal(kith_children(game->world, level, NULL, 0), 1);
}

static void what_a_skipped_root_held_goes_beneath_its_parent(void **state) {
    version *game = *state;
    play(game, TYPES, "[{id: hero}, {id: rock}, {id: level, components: {EntityIdentifier: {}}}]",
         NULL);
    const kith_entity level = spawn(game, "level");
    assert_int_equal(kith_reparent(game->world, game->hero, level), KITH_OK);
    assert_int_equal(kith_reparent(game->world, spawn(game, "rock"), game->hero), KITH_OK);
    stream_out(game, 0);
    kith_buffer rest;
    assert_int_equal(kith_save_memory(game->world, &rest, NULL, NULL), KITH_OK);
    load(game, TYPES, "[{id: rock}, {id: level, components: {EntityIdentifier: {}}}]", NULL);
    assert_int_equal(kith_restore_memory(game->world, rest.bytes, rest.size, NULL, NULL), KITH_OK);
    kith_buffer_release(&rest);
    restore(game, true, KITH_OK, 1);
    assert_false(kith_entity_is_null(kith_parent(game->world, game->hero)));
}

static void only_a_reference_to_an_entity_without_a_uid_is_warned_of(void **state) {
    version *game = *state;
    play(game, TYPES, DATA, NULL);
    const kith_entity rock = spawn(game, "rock");
    assert_int_equal(kith_reparent(game->world, game->hero, rock), KITH_OK);
    save_surely(game, &game->hero, 1, 0);
    *aim(game, ".") = rock;
    save_surely(game, &game->hero, 1, 1);
    expect_problem(game->problems, KITH_SEVERITY_WARNING, "lost-reference", "Aim.at");
}

static void repeated_and_nested_roots_are_saved_once(void **state) {
    version *game = *state;
    play(game, TYPES, DATA, NULL);
    const kith_entity roots[] = {at(game, "sword"), game->hero, spawn(game, "rock"), game->hero,
                                 spawn(game, "spark")};
    spawn(game, "level");
    save_surely(game, roots, KITH_COUNT(roots), 0);
    load(game, TYPES, DATA, NULL);
    restore(game, false, KITH_OK, 0);
    assert_int_equal(entities(game), 3);
    assert_true(kith_alive(game->world, at(game, "sword")));
}

static void pairs_keep_their_order_among_those_that_lead_in(void **state) {
    version *game = *state;
    play(game, TYPES, DATA, NULL);
    guard(game, at(game, "sword"), game->hero);
    guard(game, spawn(game, "level"), game->hero);
    guard(game, game->hero, game->hero);
    stream_out(game, 0);
    restore(game, false, KITH_OK, 0);
    kith_entity sources[3];
    assert_int_equal(kith_sources(game->world, component(game, "Guards"), game->hero, sources, 3),
                     2);
    assert_true(kith_entity_equal(sources[0], at(game, "sword")));
    assert_true(kith_entity_equal(sources[1], game->hero));
}

static void misuse_is_refused(void **state) {
    version *game = *state;
    play(game, TYPES, DATA, NULL);
    const kith_entity dead = game->hero;
    stream_out(game, 0);
    kith_buffer out;
    assert_int_equal(kith_save_part_memory(game->world, &dead, 1, &out, NULL, NULL),
                     KITH_ERROR_DEAD);
    assert_contains(kith_world_error(game->world).message, "save that root");
    assert_int_equal(kith_save_part_memory(game->world, NULL, 1, &out, NULL, NULL),
                     KITH_ERROR_ARGUMENT);
    assert_int_equal(kith_restore_memory(game->world, game->save.bytes, game->save.size,
                                         &(kith_restore_options){.parent = dead}, NULL),
                     KITH_ERROR_DEAD);
    assert_int_equal(entities(game), 0);

    /* No roots are not all of them. */
    spawn(game, "level");
    kith_buffer_release(&game->save);
    assert_int_equal(kith_save_part_memory(game->world, NULL, 0, &game->save, NULL, NULL), KITH_OK);
    restore(game, false, KITH_OK, 0);
    assert_int_equal(entities(game), 1);
}

static void a_part_takes_no_memory_for_the_rest_of_the_world(void **state) {
    version *game = *state;
    size_t peaks[2];
    for (size_t i = 0; i < 2; i++) {
        play(game, TYPES, DATA, NULL);
        const kith_entity hub = spawn(game, "level");
        guard(game, game->hero, hub);
        for (size_t others = i ? 5000 : 0; others; others--) {
            guard(game, kith_spawn(game->world), hub);
        }
        kith_buffer_release(&game->save);
        const size_t before = game->counts.peak = game->counts.bytes;
        assert_int_equal(
            kith_save_part_memory(game->world, &game->hero, 1, &game->save, NULL, NULL), KITH_OK);
        peaks[i] = game->counts.peak - before;
    }
    assert_int_equal(peaks[0], peaks[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        VERSIONS(a_part_finds_its_parent_and_its_targets_by_uid),
        VERSIONS(a_part_goes_beneath_the_given_parent),
        VERSIONS(what_a_skipped_root_held_goes_beneath_its_parent),
        VERSIONS(only_a_reference_to_an_entity_without_a_uid_is_warned_of),
        VERSIONS(repeated_and_nested_roots_are_saved_once),
        VERSIONS(pairs_keep_their_order_among_those_that_lead_in),
        VERSIONS(misuse_is_refused),
        VERSIONS(a_part_takes_no_memory_for_the_rest_of_the_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
