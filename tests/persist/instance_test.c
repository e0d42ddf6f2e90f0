/* What an instance has beside its values, through a save: modes, draws, marks and the like. */
#include "version.h"

#define TYPES                                                                                      \
    "[{component: H, fields: {max: i32}}, {component: Follow, fields: {gap: i32}},"                \
    " {component: Wander}, {component: Sit, conflicts: [Follow]}]"
#define WOLF(max, modes)                                                                           \
    "{id: hero, components: {H: {max: " #max "}, Wander: {}}, modes: {" modes "}}"
#define TAME "components: {H: {max: {$mul: 2}}, Follow: {gap: 3}, $remove: [Wander]}"

static bool has(const version *game, const char *name) {
    return kith_has(game->world, game->hero, component(game, name));
}

static void enter(const version *game, const char *mode) {
    assert_int_equal(kith_mode_enter(game->world, game->hero, mode), KITH_OK);
}

static void leave(const version *game, const char *mode) {
    assert_int_equal(kith_mode_leave(game->world, game->hero, mode), KITH_OK);
}

static kith_static_id id(const version *game, const char *name) {
    return kith_static_id_find(game->registry, name);
}

static void restart(version *game, const char *schema, const char *data) {
    save_surely(game, NULL, 0, 0);
    load(game, schema, data, NULL);
    restore_surely(game, (kith_restore_options){0}, 0);
}

static void active_modes_follow_edits_and_renames(void **state) {
    version *game = *state;
    play(game, TYPES, WOLF(8, "tame: {" TAME "}"), NULL);
    enter(game, "tame");
    restart(game, TYPES, WOLF(10, "old: {}, pet: {formerly: [tame], " TAME "}"));
    expect_inspected(game, "\"modes\": [\"tame\"]");
    damage_each_byte(game);
    assert_int_equal(number(game, ".", "H", "max"), 20);
    assert_true(has(game, "Follow") && !has(game, "Wander"));
    leave(game, "pet");
    assert_int_equal(number(game, ".", "H", "max"), 10);
    assert_true(!has(game, "Follow") && has(game, "Wander"));
}

static void a_mode_that_is_gone_is_missing(void **state) {
    version *game = *state;
    play(game, TYPES, WOLF(8, "tame: {" TAME "}"), NULL);
    enter(game, "tame");
    save(game, false);
    load(game, TYPES, WOLF(8, ""), NULL);
    restore_skipping(game, 2, "unknown-mode", "no longer has the mode 'tame'");
    assert_int_equal(number(game, ".", "H", "max"), 8);
    assert_true(!has(game, "Follow") && has(game, "Wander"));
}

static void modes_that_no_longer_go_together_are_missing(void **state) {
    version *game = *state;
    play(game, TYPES, WOLF(8, "a: {}, b: {}"), NULL);
    enter(game, "a");
    enter(game, "b");
    save(game, false);
    load(game, TYPES, WOLF(8, "a: {group: g}, b: {group: g}"), NULL);
    restore_skipping(game, 1, "unknown-mode", "the mode 'a' along with");
    load(game, TYPES, WOLF(8, "a: {components: {Sit: {}}}, b: {components: {Follow: {}}}"), NULL);
    restore_skipping(game, 1, "unknown-mode", "the mode 'b' along with");
    assert_true(has(game, "Sit"));
}

static void a_marked_field_stays_plays_own(void **state) {
    version *game = *state;
    play(game, TYPES, WOLF(8, "tame: {" TAME "}"), NULL);
    *(int32_t *)field(game, ".", "H", "max") = 16;
    enter(game, "tame");
    restart(game, TYPES, WOLF(9, "tame: {" TAME "}"));
    assert_int_equal(number(game, ".", "H", "max"), 16);
    restart(game, TYPES, WOLF(8, "tame: {" TAME "}"));
    expect_inspected(game, "{\"marked\": \"H\", \"field\": \"max\"}");
    damage_each_byte(game);
    leave(game, "tame");
    assert_int_equal(number(game, ".", "H", "max"), 16);
}

static void what_play_added_or_removed_outlasts_data_that_agrees(void **state) {
    static const char before[] = "{id: hero, components: {Wander: {}}}";
    version *game = *state;
    play(game, TYPES, before, NULL);
    assert_int_equal(kith_remove(game->world, game->hero, component(game, "Wander")), KITH_OK);
    assert_int_equal(kith_add(game->world, game->hero, component(game, "H"), &(int32_t){5}),
                     KITH_OK);
    restart(game, TYPES, "{id: hero, components: {H: {max: 5}}}");
    restart(game, TYPES, "{id: hero, components: {H: {max: 5}}}");
    restart(game, TYPES, before);
    expect_inspected(game, "{\"removed\": \"Wander\"}");
    damage_each_byte(game);
    assert_false(has(game, "Wander"));
    assert_int_equal(number(game, ".", "H", "max"), 5);
}

static void a_pair_that_play_made_or_removed_outlasts_data_that_agrees(void **state) {
#define GUARDING(child) "{id: hero, children: {a: {}, b: {}}, relations: {R: {" #child ": {}}}}"
    version *game = *state;
    play(game, "{relation: R}", GUARDING(a), NULL);
    kith_unrelate(game->world, game->hero, component(game, "R"), at(game, "a"));
    kith_relate(game->world, game->hero, component(game, "R"), at(game, "b"), NULL);
    restart(game, "{relation: R}", GUARDING(b));
    restart(game, "{relation: R}", GUARDING(b));
    restart(game, "{relation: R}", GUARDING(a));
    expect_inspected(game, "{\"removed\": \"R\", \"target\": 1}");
    damage_each_byte(game);
    kith_entity targets[2];
    assert_int_equal(kith_targets(game->world, game->hero, component(game, "R"), targets, 2), 1);
    assert_true(kith_entity_equal(targets[0], at(game, "b")));
}

static void a_looted_child_falls_back_in_its_modes(void **state) {
#define PET                                                                                        \
    "{id: pet, components: {H: {max: 4}}, modes: {big: {components: {H: {max: {$mul: 2}}}}}}"
    version *game = *state;
    play(game, TYPES, "[{id: hero}, {id: orc, children: {dog: {extends: pet}}}, " PET "]", NULL);
    const kith_entity dog = kith_child(game->world, spawn(game, "orc"), "dog");
    assert_int_equal(kith_reparent(game->world, dog, game->hero), KITH_OK);
    assert_int_equal(kith_mode_enter(game->world, dog, "big"), KITH_OK);
    save_surely(game, NULL, 0, 0);
    load(game, TYPES, "[{id: hero}, {id: orc}, " PET "]", NULL);
    restore_surely(game, (kith_restore_options){0}, 1);
    assert_int_equal(number(game, "dog", "H", "max"), 8);
    assert_int_equal(kith_mode_leave(game->world, at(game, "dog"), "big"), KITH_OK);
    assert_int_equal(number(game, "dog", "H", "max"), 4);
}

#define ROLLED                                                                                     \
    "{component: H, fields: {roll: range<i32>, max: {type: i32, from: roll},"                      \
    " current: {type: i32, from: max}, cooldown: {type: i32, state: true, default: 2}}}"
#define ROLL(low, high) "{id: hero, components: {H: {roll: [" #low ", " #high "]}}}"

static void a_draw_is_saved_as_a_fraction_of_its_range(void **state) {
    version *game = *state;
    play(game, ROLLED, ROLL(0, 999), NULL);
    const int32_t drawn = number(game, ".", "H", "max");
    *(int32_t *)field(game, ".", "H", "current") = -7;
    restart(game, ROLLED, ROLL(0, 999));
    expect_inspected(game, "\"drawn\": \"H\"");
    damage_each_byte(game);
    assert_int_equal(number(game, ".", "H", "max"), drawn);
    restart(game, ROLLED, ROLL(0, 999999));
    assert_int_equal(number(game, ".", "H", "max") / 1000, drawn);
    assert_int_equal(number(game, ".", "H", "current"), -7);
}

static void a_state_field_is_saved_though_it_equals_its_default(void **state) {
    version *game = *state;
    play(game, ROLLED, ROLL(1, 1), NULL);
    restart(game,
            "{component: H, fields: {roll: range<i32>, max: {type: i32, from: roll},"
            " current: {type: i32, from: max}, cooldown: {type: i32, state: true, default: 9}}}",
            ROLL(5, 5));
    assert_int_equal(number(game, ".", "H", "cooldown"), 2);
    assert_int_equal(number(game, ".", "H", "current"), 5);
}

static int32_t draw(version *game) {
    game->hero = spawn(game, "hero");
    return number(game, ".", "H", "max");
}

static void seed_world(version *game) {
    kith_world_destroy(game->world);
    game->world = kith_world_create(game->registry, &(kith_world_options){.range_seed = 5});
}

static void only_a_restore_that_succeeds_stirs_the_draws(void **state) {
    version *game = *state;
    load(game, ROLLED, ROLL(0, 2000000000), NULL);
    seed_world(game);
    const int32_t first = draw(game);
    save(game, false);
    seed_world(game);
    restore(game, false, KITH_OK, 0);
    const int32_t next = draw(game);
    assert_int_not_equal(next, first);
    seed_world(game);
    restore_surely(game, (kith_restore_options){0}, 0);
    assert_int_equal(draw(game), next);
}

static void what_an_entity_became_and_had_applied_is_saved(void **state) {
#define KINDS(gap)                                                                                 \
    "[{id: hero, components: {H: {max: 1}}}, {id: hen, components: {H: {max: 6}, Follow: {}}},"    \
    " {id: leash, abstract: true, components: {Follow: {gap: " #gap "}}}]"
    version *game = *state;
    play(game, TYPES, KINDS(2), NULL);
    assert_int_equal(kith_become(game->world, game->hero, id(game, "hen")), KITH_OK);
    assert_int_equal(kith_apply(game->world, game->hero, id(game, "leash")), KITH_OK);
    restart(game, TYPES, KINDS(4));
    assert_string_equal(kith_static_data_of(game->world, game->hero)->name, "hen");
    assert_int_equal(number(game, ".", "H", "max"), 6);
    assert_int_equal(number(game, ".", "Follow", "gap"), 4);
    assert_int_equal(kith_unapply(game->world, game->hero, id(game, "leash")), KITH_OK);
    assert_int_equal(number(game, ".", "Follow", "gap"), 0);
}

#define VITALS "{component: H, fields: {max: i32, current: {type: i32, from: max}}}"
#define BLESSED(max, rest) "[{id: hero, components: {H: {max: " #max "}}}" rest "]"
#define BLESSING ", {id: blessing, abstract: true, components: {H: {max: 150}}}"

static void bless(version *game, const char *data) {
    play(game, VITALS, data, NULL);
    assert_int_equal(kith_apply(game->world, game->hero, id(game, "blessing")), KITH_OK);
    *(int32_t *)field(game, ".", "H", "current") = 37;
}

static void what_a_missing_source_replaced_is_the_entitys_own_again(void **state) {
    static const char *const cases[][3] = {
        {BLESSED(100, ""), "unknown-definition", "'blessing' no longer exists"},
        {BLESSED(100, ", {id: blessing}"), "missing-component", "'blessing' no longer has"}};
    version *game = *state;
    for (size_t i = 0; i < KITH_COUNT(cases); i++) {
        bless(game, BLESSED(100, BLESSING));
        save(game, false);
        load(game, VITALS, cases[i][0], NULL);
        restore_skipping(game, 1, cases[i][1], cases[i][2]);
        assert_int_equal(number(game, ".", "H", "max"), 100);
        restart(game, VITALS, BLESSED(120, BLESSING));
        assert_int_equal(number(game, ".", "H", "max"), 120);
        assert_int_equal(number(game, ".", "H", "current"), 37);
    }
}

static void a_save_of_everything_keeps_what_its_source_has_lost_until_unapplied(void **state) {
    version *game = *state;
    bless(game, BLESSED(100, BLESSING));
    save(game, true);
    load(game, VITALS, BLESSED(100, ", {id: blessing}"), NULL);
    restore(game, false, KITH_OK, 0);
    restart(game, VITALS, BLESSED(100, ", {id: blessing}"));
    expect_inspected(game, "\"from\": \"blessing\"");
    damage_each_byte(game);
    assert_int_equal(number(game, ".", "H", "max"), 150);
    assert_int_equal(kith_unapply(game->world, game->hero, id(game, "blessing")), KITH_OK);
    assert_int_equal(number(game, ".", "H", "max"), 100);

    load(game, VITALS, BLESSED(100, ""), NULL);
    restore_surely(game, (kith_restore_options){0}, 0);
    restart(game, VITALS, "{id: hero}");
    assert_int_equal(number(game, ".", "H", "max"), 150);
}

static void a_field_that_became_state_warns_if_the_save_lacks_its_value(void **state) {
    version *game = *state;
    play(game, ROLLED, ROLL(1, 999), NULL);
    *(int32_t *)field(game, ".", "H", "current") = -7;
    save(game, false);
    load(game,
         "{component: H, fields: {roll: range<i32>, max: {type: i32, state: true},"
         " current: {type: i32, state: true}, cooldown: {type: i32, state: true}}}",
         ROLL(1, 999), NULL);
    restore(game, false, KITH_OK, 1);
    expect_problem(game->problems, KITH_SEVERITY_WARNING, "lost-value", "H.max");
    assert_int_equal(number(game, ".", "H", "current"), -7);
}

static void a_removed_pair_follows_a_target_that_was_renamed_or_moved(void **state) {
#define PAIRED(children, relations)                                                                \
    "{id: hero, children: {" children "}, relations: {" relations "}}"
#define RENAMED "y: {formerly: x}"
#define MOVED "bag: {children: {y: {formerly: hero/x}}}"
    static const char *const cases[][2] = {{PAIRED(RENAMED, ""), PAIRED(RENAMED, "R: {y: {}}")},
                                           {PAIRED(MOVED, ""), PAIRED(MOVED, "R: {bag/y: {}}")}};
    version *game = *state;
    for (size_t i = 0; i < KITH_COUNT(cases); i++) {
        play(game, "{relation: R}", PAIRED("x: {}", "R: {x: {}}"), NULL);
        kith_unrelate(game->world, game->hero, component(game, "R"), at(game, "x"));
        restart(game, "{relation: R}", cases[i][0]);
        restart(game, "{relation: R}", cases[i][1]);
        assert_false(has(game, "R"));
    }
}

static size_t count(const version *game, kith_term term) {
    kith_query *query = kith_query_create(game->world, &(kith_query_options){.terms = &term, 1});
    assert_non_null(query);
    return kith_query_count(query);
}

static void the_disabled_state_is_saved_where_it_was_set(void **state) {
    static const char data[] = "{id: hero, components: {H: {}}, children: {bag: {components: {H: "
                               "{}}, children: {key: {components: {H: {}}}}}}}";
    version *game = *state;
    play(game, TYPES, data, NULL);
    assert_int_equal(kith_set_enabled(game->world, at(game, "bag"), false), KITH_OK);
    restart(game, TYPES, data);
    expect_inspected(game, "\"disabled\": true");
    const kith_term any = {.component = component(game, "H")};
    assert_int_equal(count(game, any), 1);
    assert_int_equal(kith_set_enabled(game->world, at(game, "bag"), true), KITH_OK);
    assert_int_equal(count(game, any), 3);

    const kith_entity shelf = kith_spawn(game->world);
    assert_int_equal(kith_set_enabled(game->world, shelf, false), KITH_OK);
    restore_surely(game, (kith_restore_options){.parent = shelf}, 0);
    assert_int_equal(count(game, any), 3);
}

static void count_restored(kith_world *world, const kith_message *message, void *count) {
    (void)world;
    *(size_t *)count += message->cause == KITH_CAUSE_RESTORE;
}

static void what_is_restored_says_so_and_counts_as_changed(void **state) {
    version *game = *state;
    size_t heard = 0;
    play(game, TYPES, WOLF(1, ""), NULL);
    save(game, false);
    load(game, TYPES, WOLF(1, ""), NULL);
    const kith_term term = {.component = component(game, "H"), .changed = true};
    kith_query *changed = kith_query_create(game->world, &(kith_query_options){.terms = &term, 1});
    assert_int_equal(kith_query_count(changed), 0);
    kith_subscribe(game->world,
                   &(kith_subscriber){.topic = KITH_TOPIC_SPAWNED, count_restored, &heard});
    restore(game, false, KITH_OK, 0);
    assert_int_equal(heard, 1);
    assert_int_equal(kith_query_count(changed), 1);
}

static void a_relation_that_became_exclusive_keeps_its_newest_pair(void **state) {
    static const char data[] = "{id: hero, children: {a: {}, b: {}, c: {}}}";
    version *game = *state;
    play(game, "{relation: R}", data, NULL);
    kith_relate(game->world, game->hero, component(game, "R"), at(game, "b"), NULL);
    kith_relate(game->world, game->hero, component(game, "R"), at(game, "a"), NULL);
    save(game, false);
    load(game, "{relation: R, exclusive: true}",
         "{id: hero, children: {a: {}, b: {}, c: {}}, relations: {R: {c: {}}}}", NULL);
    restore_skipping(game, 1, "duplicate-key", "exclusive");
    kith_entity targets[3];
    assert_int_equal(kith_targets(game->world, game->hero, component(game, "R"), targets, 3), 1);
    assert_true(kith_entity_equal(targets[0], at(game, "a")));
}

static void a_save_opens_under_the_other_storage(void **state) {
    static const char *const schemas[] = {
        "[{component: H, fields: {max: i32}}, {component: Wander, storage: sparse}]",
        "[{component: H, fields: {max: i32}, storage: sparse}, {component: Wander}]"};
    version *game = *state;
    play(game, schemas[0], WOLF(8, ""), NULL);
    for (int32_t round = 1; round <= 2; round++) {
        *(int32_t *)field(game, ".", "H", "max") = round;
        assert_int_equal(kith_remove(game->world, spawn(game, "hero"), component(game, "Wander")),
                         KITH_OK);
        restart(game, schemas[round % 2], WOLF(8, ""));
        assert_int_equal(number(game, ".", "H", "max"), round);
        assert_int_equal(count(game, (kith_term){.component = component(game, "H")}), 1 + round);
        assert_int_equal(count(game, (kith_term){.component = component(game, "Wander")}), 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        VERSIONS(active_modes_follow_edits_and_renames),
        VERSIONS(a_mode_that_is_gone_is_missing),
        VERSIONS(modes_that_no_longer_go_together_are_missing),
        VERSIONS(a_marked_field_stays_plays_own),
        VERSIONS(what_play_added_or_removed_outlasts_data_that_agrees),
        VERSIONS(a_pair_that_play_made_or_removed_outlasts_data_that_agrees),
        VERSIONS(a_looted_child_falls_back_in_its_modes),
        VERSIONS(a_draw_is_saved_as_a_fraction_of_its_range),
        VERSIONS(a_state_field_is_saved_though_it_equals_its_default),
        VERSIONS(only_a_restore_that_succeeds_stirs_the_draws),
        VERSIONS(what_an_entity_became_and_had_applied_is_saved),
        VERSIONS(what_a_missing_source_replaced_is_the_entitys_own_again),
        VERSIONS(a_save_of_everything_keeps_what_its_source_has_lost_until_unapplied),
        VERSIONS(a_field_that_became_state_warns_if_the_save_lacks_its_value),
        VERSIONS(a_removed_pair_follows_a_target_that_was_renamed_or_moved),
        VERSIONS(the_disabled_state_is_saved_where_it_was_set),
        VERSIONS(what_is_restored_says_so_and_counts_as_changed),
        VERSIONS(a_relation_that_became_exclusive_keeps_its_newest_pair),
        VERSIONS(a_save_opens_under_the_other_storage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
