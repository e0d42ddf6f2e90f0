/* Trees through a save: children that play took, that a patch moved, or that are left out. */
#include "version.h"

#include <kith/loader.h>

#define TYPES                                                                                      \
    "- {component: W, fields: {a: i32, b: i32, c: i32}}\n- {component: X, fields: {a: i32}}\n"     \
    "- {component: Aim, fields: {at: entity}}\n- {relation: R, fields: {a: i32}}\n"
#define AXE(c)                                                                                     \
    "- {id: axe, components: {W: {a: 1, c: " #c "}}, children: {gem: {components: {X: {a: " #c     \
    "}}}}}\n"
#define ORC                                                                                        \
    "- {id: orc, children: {held: {extends: axe, components: {W: {a: 6}, X: {a: 7}}}, hat: "       \
    "{components: {X: {a: 8}}}}}\n"
#define HERO "- {id: hero}\n"

static void expect_id(const version *game, const char *path, const char *id) {
    assert_string_equal(kith_static_data_of(game->world, at(game, path))->name, id);
}

static void loot(version *game) {
    play(game, TYPES, HERO AXE(2) ORC, NULL);
    const kith_entity orc = spawn(game, "orc");
    assert_int_equal(kith_reparent(game->world, kith_child(game->world, orc, "held"), game->hero),
                     KITH_OK);
    assert_int_equal(kith_reparent(game->world, kith_child(game->world, orc, "hat"), game->hero),
                     KITH_OK);
    *(int32_t *)field(game, "held", "W", "b") = 40;
    save(game, false);
}

static void loot_falls_back_to_what_it_extended(void **state) {
    version *game = *state;
    loot(game);
    load(game, TYPES, HERO AXE(3) "- {id: orc}", NULL);
    restore(game, false, KITH_OK, 3);
    expect_problem(game->problems, KITH_SEVERITY_WARNING, "fallback", "'orc/held'");
    for (int round = 0; round < 2; round++) {
        assert_int_equal(entities(game), 5);
        expect_id(game, "held", "axe");
        expect_id(game, "held/gem", "axe/gem");
        assert_int_equal(number(game, "held", "W", "a"), 6);
        assert_int_equal(number(game, "held", "W", "b"), 40);
        assert_int_equal(number(game, "held", "W", "c"), 3);
        assert_int_equal(number(game, "held", "X", "a"), 7);
        assert_int_equal(number(game, "held/gem", "X", "a"), 3);
        assert_int_equal(number(game, "hat", "X", "a"), 8);
        save(game, false);
        load(game, TYPES, HERO AXE(3) "- {id: orc}", NULL);
        restore(game, false, KITH_OK, 0);
    }
}

static void loot_follows_its_own_definition_while_that_exists(void **state) {
    version *game = *state;
    loot(game);
    load(game, TYPES,
         HERO AXE(2) "- {id: orc, children: {held: {extends: axe, components: {X: {}}}, hat: "
                     "{components: {X: {}}}}}",
         NULL);
    restore(game, false, KITH_OK, 0);
    assert_int_equal(number(game, "held", "W", "a"), 1);
    assert_int_equal(entities(game), 5);
}

static void a_child_under_its_own_parent_does_not_fall_back(void **state) {
    version *game = *state;
    play(game, TYPES, "[{id: hero, children: {a: {extends: axe}}}, {id: axe}]", NULL);
    save(game, false);
    load(game, TYPES, "[{id: hero, children: {b: {extends: axe}}}, {id: axe}]", NULL);
    restore_skipping(game, 1, "unknown-definition", "'hero/a'");
    assert_int_equal(entities(game), 2);
}

#define MOVED                                                                                      \
    "{id: hero, children: {bag: {children: {key: {formerly: [hero/key], components: {X: {}}}}}}}"

static void a_child_moves_in_its_tree_or_becomes_a_definition(void **state) {
    version *game = *state;
    play(game, TYPES, "{id: hero, children: {key: {components: {X: {}}}}}", NULL);
    *(int32_t *)field(game, "key", "X", "a") = 5;
    save(game, false);
    load(game, TYPES, MOVED, NULL);
    restore(game, false, KITH_OK, 0);
    assert_int_equal(number(game, "bag/key", "X", "a"), 5);
    assert_int_equal(entities(game), 3);

    load(game, TYPES, "[{id: hero}, {id: key, formerly: [hero/key], components: {X: {}}}]", NULL);
    restore(game, false, KITH_OK, 0);
    expect_id(game, "key", "key");
    assert_int_equal(number(game, "key", "X", "a"), 5);
}

static void a_moved_child_that_play_took_is_not_made_again(void **state) {
    version *game = *state;
    play(game, TYPES, "{id: hero, children: {key: {components: {X: {}}}}}", NULL);
    assert_int_equal(kith_reparent(game->world, at(game, "key"), kith_spawn(game->world)), KITH_OK);
    save(game, false);
    load(game, TYPES, MOVED, NULL);
    restore(game, false, KITH_OK, 0);
    assert_true(kith_entity_is_null(at(game, "bag/key")));
    assert_int_equal(entities(game), 4);
}

#define WITH_BAG "{id: hero, children: {bag: {children: {key: {}, coin: {}}}}}"

static void take(version *game, const char *path) {
    assert_int_equal(kith_reparent(game->world, at(game, path), kith_spawn(game->world)), KITH_OK);
}

static void restart(version *game, const char *data, size_t problems) {
    load(game, TYPES, data, NULL);
    restore_surely(game, (kith_restore_options){.skip_missing = true}, problems);
}

static void a_looted_grandchild_is_not_made_again_when_its_parent_returns(void **state) {
    version *game = *state;
    play(game, TYPES, WITH_BAG, NULL);
    take(game, "bag/key");
    save(game, false);
    /* The bag and the coin are missing, and the key falls back. */
    restart(game, HERO, 3);
    for (int round = 0; round < 2; round++) {
        save_surely(game, NULL, 0, 0);
        restart(game, HERO, 0);
    }
    expect_inspected(game, "{\"lost\": \"bag/key\"}");
    damage_each_byte(game);
    restart(game, WITH_BAG, 0);
    assert_true(kith_alive(game->world, at(game, "bag/coin")));
    assert_true(kith_entity_is_null(at(game, "bag/key")));
    assert_int_equal(entities(game), 5);

    restart(game, "{id: hero, children: {sack: {formerly: [bag], children: {key: {}}}}}", 0);
    assert_int_equal(kith_children(game->world, at(game, "sack"), NULL, 0), 0);
    assert_int_equal(entities(game), 4);
}

static void a_save_from_before_the_drop_needs_no_note(void **state) {
    version *game = *state;
    play(game, TYPES, WITH_BAG, NULL);
    take(game, "bag/key");
    save(game, false);
    restart(game, HERO, 3);
    restart(game, WITH_BAG, 0);
    assert_true(kith_entity_is_null(at(game, "bag/key")));
    assert_int_equal(entities(game), 5);
}

static void a_killed_child_stays_away_though_the_data_drops_it_for_a_while(void **state) {
    version *game = *state;
    play(game, TYPES, WITH_BAG, NULL);
    assert_int_equal(kith_despawn(game->world, at(game, "bag")), KITH_OK);
    save(game, false);
    restart(game, HERO, 0);
    save(game, false);
    restart(game, WITH_BAG, 0);
    assert_int_equal(entities(game), 1);
}

static void what_moves_out_of_a_child_that_play_took_is_not_made_again(void **state) {
    version *game = *state;
    const char *const moved[] = {
        "{id: hero, children: {key: {formerly: [hero/bag/key]}, bag: {children: {coin: {}}}}}",
        "{id: hero, children: {key: {formerly: [hero/bag/key]}}}"};
    for (size_t i = 0; i < 4; i++) {
        const bool killed = i / 2;
        const bool bag_stays = i % 2 == 0;
        play(game, TYPES, WITH_BAG, NULL);
        spawn(game, "hero");
        if (killed) {
            assert_int_equal(kith_despawn(game->world, at(game, "bag")), KITH_OK);
        } else {
            take(game, "bag");
        }
        save(game, false);
        load(game, TYPES, moved[i % 2], NULL);
        restore_surely(game, (kith_restore_options){.skip_missing = true},
                       bag_stays ? 0 : 4 - 2 * killed);
        assert_int_equal(kith_children(game->world, game->hero, NULL, 0), 0);
        /* The untouched hero has its key; the loot is its holder and all three. */
        assert_int_equal(entities(game), 1 + (bag_stays ? 4 : 2) + (killed ? 0 : 4));
    }
}

static void a_child_that_becomes_a_definition_turns_into_the_one_that_extends_it(void **state) {
    static const char heir[] =
        "[{id: hero, children: {pack: {extends: bag, components: {X: {a: 3}}}}},"
        " {id: bag, formerly: [hero/bag], children: {key: {}, coin: {}}}]";
    version *game = *state;
    play(game, TYPES, WITH_BAG, NULL);
    assert_int_equal(kith_despawn(game->world, at(game, "bag/coin")), KITH_OK);
    save(game, false);
    restart(game, heir, 0);
    expect_id(game, "pack/key", "hero/pack/key");
    assert_int_equal(number(game, "pack", "X", "a"), 3);
    assert_int_equal(entities(game), 3);

    play(game, TYPES, WITH_BAG, NULL);
    take(game, "bag");
    save(game, false);
    restart(game, heir, 0);
    assert_true(kith_entity_is_null(at(game, "pack")));
    assert_int_equal(entities(game), 5);
}

static void what_a_skipped_entity_held_moves_up(void **state) {
    version *game = *state;
    play(game, TYPES, "[{id: hero}, {id: bag}, {id: coin}]", NULL);
    kith_entity above = game->hero;
    for (int depth = 0; depth < 3; depth++) {
        const kith_entity next = spawn(game, depth < 2 ? "bag" : "coin");
        assert_int_equal(kith_reparent(game->world, next, above), KITH_OK);
        above = next;
    }
    save(game, false);
    load(game, TYPES, "[{id: hero}, {id: coin}]", NULL);
    restore_skipping(game, 1, "unknown-definition", "'bag'");
    assert_int_equal(kith_children(game->world, game->hero, NULL, 0), 1);

    /* The same world, as release 1.0.0 saved it. */
    kith_buffer_release(&game->save);
    game->save = read_whole(GAME_FIXTURES "/v1-bags.save");
    load(game, TYPES, "[{id: hero}, {id: coin}]", NULL);
    restore_skipping(game, 1, "unknown-definition", "'bag'");
    assert_int_equal(kith_children(game->world, game->hero, NULL, 0), 1);
}

#define SMOKING                                                                                    \
    "{id: hero, components: {Aim: {at: smoke/puff}}, relations: {R: {smoke: {a: 2}}},"             \
    " children: {smoke: {components: {Unsaved: {}, X: {a: 1}}, children: {puff: {}}}}}"

static void an_unsaved_child_is_made_afresh_with_what_leads_to_it(void **state) {
    version *game = *state;
    play(game, TYPES, SMOKING, NULL);
    *(int32_t *)field(game, "smoke", "X", "a") = 9;
    assert_int_equal(
        kith_add(game->world, kith_spawn(game->world), component(game, "Unsaved"), NULL), KITH_OK);
    save(game, false);
    load(game, TYPES, SMOKING, NULL);
    restore(game, false, KITH_OK, 0);
    assert_int_equal(entities(game), 3);
    assert_int_equal(number(game, "smoke", "X", "a"), 1);
    assert_true(
        kith_entity_equal(*(kith_entity *)field(game, ".", "Aim", "at"), at(game, "smoke/puff")));
    assert_true(kith_entity_equal(kith_target(game->world, game->hero, component(game, "R")),
                                  at(game, "smoke")));
}

static void an_unsaved_child_keeps_its_place_among_its_siblings(void **state) {
    static const char *const order[] = {"shadow", "body", "dust", "glow", "hat", "spark"};
    version *game = *state;
    play(game, TYPES,
         "[{id: fx, components: {Unsaved: {}}}, {id: hero, children: {shadow: {extends: fx},"
         " body: {}, arm: {}, dust: {extends: fx}, glow: {extends: fx}, hat: {},"
         " spark: {extends: fx}}}]",
         NULL);
    assert_int_equal(kith_despawn(game->world, at(game, "arm")), KITH_OK);
    save(game, false);
    restore(game, false, KITH_OK, 0);
    kith_entity child = kith_first_child(game->world, game->hero);
    for (size_t i = 0; i < KITH_COUNT(order); i++) {
        assert_true(kith_entity_equal(child, at(game, order[i])));
        child = kith_next_sibling(game->world, child);
    }
    assert_true(kith_entity_is_null(child));
}

static void any_other_use_of_the_name_unsaved_wins(void **state) {
    version *game = *state;
    const char *const schemas[] = {"{component: Unsaved}", "{component: T, provides: Unsaved}",
                                   TYPES};
    const kith_binding bound[] = {{.name = "Unsaved", .kind = KITH_COMPONENT_TAG}, {0}};
    for (size_t i = 0; i < KITH_COUNT(schemas); i++) {
        play(game, schemas[i], HERO, i == 2 ? bound : NULL);
        assert_int_equal(kith_add(game->world, game->hero, component(game, "Unsaved"), NULL),
                         KITH_OK);
        save(game, false);
        restore(game, false, KITH_OK, 0);
        assert_int_equal(entities(game), 2);
    }
}

static void a_games_own_unsaved_never_becomes_the_built_in_one(void **state) {
    version *game = *state;
    play(game, "{component: Unsaved}", HERO, NULL);
    assert_int_equal(kith_add(game->world, game->hero, component(game, "Unsaved"), NULL), KITH_OK);
    save(game, false);
    load(game, TYPES, HERO, NULL);
    restore_skipping(game, 1, "unknown-component", "Unsaved");
    assert_false(kith_has(game->world, game->hero, component(game, "Unsaved")));
}

static void an_entity_that_play_took_the_tag_from_stays_without_it(void **state) {
    version *game = *state;
    play(game, TYPES, "{id: hero, components: {Unsaved: {}}}", NULL);
    assert_int_equal(kith_remove(game->world, game->hero, component(game, "Unsaved")), KITH_OK);
    save(game, true);
    restore(game, false, KITH_OK, 0);
    assert_false(kith_has(game->world, game->hero, component(game, "Unsaved")));
}

static void a_pack_keeps_the_tag_the_storage_and_whole_ids(void **state) {
    version *game = *state;
    kith_buffer pack;
    load(game, "{component: S, storage: sparse}",
         "{id: key, formerly: [hero/key], components: {Unsaved: {}}}", NULL);
    assert_int_equal(kith_pack_write_memory(game->registry, &pack, NULL), KITH_OK);
    load(game, "[]", "[]", NULL);
    assert_int_equal(kith_pack_load_memory(game->registry, pack.bytes, pack.size, NULL), KITH_OK);
    kith_buffer_release(&pack);
    assert_int_equal(kith_type_find(game->registry, "S")->storage, KITH_STORAGE_SPARSE);
    const kith_entity key = spawn(game, "key");
    assert_true(kith_has(game->world, key, component(game, "Unsaved")));
    assert_string_equal(kith_static_data_of(game->world, key)->formerly.items[0], "hero/key");
}

/* Loads other data under the running world, and saves with one warning or none. */
static void save_under(version *game, const char *schema, const char *data, const char *code) {
    const kith_memory_file files[] = {{"schemas/a.yaml", schema, strlen(schema)},
                                      {"data/a.yaml", data, strlen(data)}};
    assert_int_equal(kith_load_memory(game->registry, files, 2, NULL), KITH_OK);
    kith_buffer_release(&game->save);
    assert_int_equal(kith_save_memory(game->world, &game->save,
                                      &(kith_save_options){.all_entities = true}, &game->problems),
                     KITH_OK);
    assert_int_equal(kith_diagnostics_count(game->problems), code != NULL);
    if (code) {
        expect_problem(game->problems, KITH_SEVERITY_WARNING, code, "");
    }
}

static void a_save_tells_of_what_its_restore_would_miss(void **state) {
    static const char pets[] = "{component: P, fields: {kind: definition}}";
    version *game = *state;
    play(game, pets, "[{id: hero, components: {P: {}}}, {id: wolf}]", NULL);
    *(kith_static_id *)field(game, ".", "P", "kind") = kith_static_id_find(game->registry, "wolf");
    save_under(game, pets, "{id: hero, components: {P: {}}}", "unknown-definition");
    play(game, TYPES, "{id: hero, components: {Unsaved: {}}}", NULL);
    save_under(game, TYPES, HERO, "empty-save");
}

static void a_silent_save_restores_in_silence(void **state) {
    version *game = *state;
    play(game, TYPES, HERO AXE(2), NULL);
    assert_int_equal(kith_add_from(game->world, game->hero, component(game, "W"),
                                   kith_static_id_find(game->registry, "axe")),
                     KITH_OK);
    save_under(game, TYPES, "{id: hero, abstract: true}", NULL);
    load(game, TYPES, "{id: hero, abstract: true}", NULL);
    restore(game, false, KITH_OK, 0);
    assert_int_equal(number(game, ".", "W", "c"), 2);
}

static void save_now(kith_world *world, const kith_message *message, void *game) {
    (void)world;
    (void)message;
    save(game, false);
}

static void a_tree_whose_root_has_died_is_left_out(void **state) {
    version *game = *state;
    play(game, TYPES, HERO AXE(2) ORC, NULL);
    const kith_entity orc = spawn(game, "orc");
    kith_subscribe(
        game->world,
        &(kith_subscriber){.topic = KITH_TOPIC_ENTITY_IS_NULL, save_now, game, .entity = orc});
    assert_int_equal(kith_despawn(game->world, orc), KITH_OK);
    restore(game, false, KITH_OK, 0);
    assert_int_equal(entities(game), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        VERSIONS(loot_falls_back_to_what_it_extended),
        VERSIONS(loot_follows_its_own_definition_while_that_exists),
        VERSIONS(a_child_under_its_own_parent_does_not_fall_back),
        VERSIONS(a_child_moves_in_its_tree_or_becomes_a_definition),
        VERSIONS(a_moved_child_that_play_took_is_not_made_again),
        VERSIONS(a_looted_grandchild_is_not_made_again_when_its_parent_returns),
        VERSIONS(a_save_from_before_the_drop_needs_no_note),
        VERSIONS(a_killed_child_stays_away_though_the_data_drops_it_for_a_while),
        VERSIONS(what_moves_out_of_a_child_that_play_took_is_not_made_again),
        VERSIONS(a_child_that_becomes_a_definition_turns_into_the_one_that_extends_it),
        VERSIONS(what_a_skipped_entity_held_moves_up),
        VERSIONS(an_unsaved_child_is_made_afresh_with_what_leads_to_it),
        VERSIONS(an_unsaved_child_keeps_its_place_among_its_siblings),
        VERSIONS(any_other_use_of_the_name_unsaved_wins),
        VERSIONS(a_games_own_unsaved_never_becomes_the_built_in_one),
        VERSIONS(an_entity_that_play_took_the_tag_from_stays_without_it),
        VERSIONS(a_pack_keeps_the_tag_the_storage_and_whole_ids),
        VERSIONS(a_save_tells_of_what_its_restore_would_miss),
        VERSIONS(a_silent_save_restores_in_silence),
        VERSIONS(a_tree_whose_root_has_died_is_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
