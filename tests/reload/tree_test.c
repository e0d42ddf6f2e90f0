/* What a reload does to children, relations and `entity` fields. */
#include "reload/studio.h"

#define SCHEMAS                                                                                    \
    "- {component: Edge, fields: {bite: i32}}\n"                                                   \
    "- {component: Aims, fields: {at: entity}}\n"                                                  \
    "- {component: Route, fields: {stops: {type: list<entity>, owned: true}}}\n"                   \
    "- {relation: Wields}\n"                                                                       \
    "- {relation: Guards, fields: {radius: i32}}\n"
#define GOBLIN(body) "- {id: goblin, " body "}\n"
#define DAGGER(bite) "dagger: {components: {Edge: {bite: " #bite "}}}"

static void children_are_patched_wherever_they_are(void **state) {
    studio *game = *state;
    studio_load(game, SCHEMAS, GOBLIN("children: {" DAGGER(1) "}"));
    const kith_entity armed = studio_spawn(game, "goblin");
    const kith_entity robbed = studio_spawn(game, "goblin");
    const kith_entity dropped = kith_child(game->world, robbed, "dagger");
    assert_ok(kith_reparent(game->world, dropped, (kith_entity){0}));
    assert_changed(game, studio_edit(game, NULL, GOBLIN("children: {" DAGGER(2) "}")), "goblin");
    assert_looks(game, armed, "goblin(dagger=goblin/dagger(Edge{bite:2}))");
    assert_looks(game, robbed, "goblin()");
    assert_looks(game, dropped, "goblin/dagger(Edge{bite:2})");
}

static void children_come_and_go_in_their_order(void **state) {
    studio *game = *state;
    studio_load(game, SCHEMAS, GOBLIN("children: {b: {}, x: {children: {y: {}}}, d: {}}"));
    const kith_entity goblin = studio_spawn(game, "goblin");
    const kith_entity kept = kith_child(game->world, goblin, "b");
    const kith_entity gone = kith_child(game->world, goblin, "x/y");
    assert_ok(kith_reparent(game->world, kith_spawn(game->world), goblin));
    studio_edit(game, NULL,
                GOBLIN("children: {a: {children: {" DAGGER(1) "}}, d: {}, c: {}, b: {}}"));
    assert_looks(game, goblin,
                 "goblin(a=goblin/a(dagger=goblin/a/dagger(Edge{bite:1})) d=goblin/d() "
                 "c=goblin/c() b=goblin/b() =bare())");
    assert_int_equal(kith_child(game->world, goblin, "b").bits, kept.bits);
    assert_false(kith_alive(game->world, gone));
    assert_int_equal(kith_world_measure(game->world).entities, 7);
}

static void a_child_that_the_game_took_away_stays_away(void **state) {
    studio *game = *state;
    studio_load(game, SCHEMAS, GOBLIN("children: {" DAGGER(1) "}"));
    const kith_entity goblin = studio_spawn(game, "goblin");
    const kith_entity dropped = kith_child(game->world, goblin, "dagger");
    assert_ok(kith_reparent(game->world, dropped, (kith_entity){0}));
    const kith_reload_report *report = studio_edit(game, NULL, GOBLIN("children: {}"));
    assert_contains(studio_diagnostic(report, "deleted-definition")->message, "'goblin/dagger'");
    studio_edit(game, NULL, GOBLIN("children: {" DAGGER(2) "}"));
    assert_looks(game, goblin, "goblin()");
    assert_looks(game, dropped, "goblin/dagger(Edge{bite:2})");
}

static void a_child_that_the_game_added_stays(void **state) {
    studio *game = *state;
    studio_load(game, SCHEMAS, GOBLIN(""));
    const kith_entity goblin = studio_spawn(game, "goblin");
    const kith_entity own = kith_spawn(game->world);
    assert_ok(kith_reparent(game->world, own, goblin));
    assert_ok(kith_set_child_name(game->world, own, "dagger"));
    studio_edit(game, NULL, GOBLIN("children: {" DAGGER(1) "}"));
    assert_looks(game, goblin, "goblin(dagger=bare())");
    studio_edit(game, NULL, GOBLIN(""));
    assert_looks(game, goblin, "goblin(dagger=bare())");
}

static void what_the_game_put_under_a_removed_child_moves_up(void **state) {
    studio *game = *state;
    studio_load(game, SCHEMAS, GOBLIN("children: {bag: {children: {pocket: {}}}}"));
    const kith_entity goblin = studio_spawn(game, "goblin");
    assert_ok(kith_reparent(game->world, kith_spawn(game->world),
                            kith_child(game->world, goblin, "bag/pocket")));
    studio_edit(game, NULL, GOBLIN(""));
    assert_looks(game, goblin, "goblin(=bare())");
}

static void formerly_carries_children_and_all_that_points_at_them(void **state) {
    studio *game = *state;
    studio_load(game, SCHEMAS,
                GOBLIN("components: {Aims: {at: hand/dagger}}, relations: {Guards: {hand: {}}},"
                       "children: {hand: {children: {" DAGGER(1) "}}}"));
    const kith_entity goblin = studio_spawn(game, "goblin");
    const kith_entity hand = kith_child(game->world, goblin, "hand");
    *(int32_t *)kith_relation_data(game->world, goblin, studio_component(game, "Guards"), hand) = 7;
    const kith_reload_report *report =
        studio_edit(game, NULL,
                    "- {id: orc, formerly: [goblin], components: {Aims: {at: fist/dagger}},"
                    "   relations: {Guards: {fist: {}}},"
                    "   children: {fist: {formerly: [hand], children: {" DAGGER(2) "}}}}");
    assert_int_equal(kith_diagnostics_count(report->diagnostics), 0);
    assert_looks(game, goblin,
                 "orc(Aims{at:\"orc/fist/dagger\"} Guards>orc/fist{radius:7} "
                 "fist=orc/fist(dagger=orc/fist/dagger(Edge{bite:2})))");
    assert_int_equal(kith_child(game->world, goblin, "fist").bits, hand.bits);
}

static void entity_fields_follow_their_paths(void **state) {
    studio *game = *state;
    studio_load(game, SCHEMAS,
                GOBLIN("components: {Aims: {at: a}, Route: {stops: [a, .]}}, children: {a: {}}"));
    const kith_entity plain = studio_spawn(game, "goblin");
    const kith_entity busy = studio_spawn(game, "goblin");
    *(kith_entity *)studio_field(game, busy, "Aims", "at") = kith_spawn(game->world);
    const kith_reload_report *report =
        studio_edit(game, NULL,
                    GOBLIN("components: {Aims: {at: b}, Route: {stops: [b]}},"
                           "children: {b: {components: {Aims: {at: ..}}}}"));
    assert_int_equal(report->values_left_alone, 1);
    assert_looks(game, plain,
                 "goblin(Aims{at:\"goblin/b\"} Route{stops:[\"goblin/b\"]} "
                 "b=goblin/b(Aims{at:\"goblin\"}))");
    assert_looks(game, busy,
                 "goblin(Aims{at:\"bare\"} Route{stops:[\"goblin/b\"]} "
                 "b=goblin/b(Aims{at:\"goblin\"}))");
    assert_int_equal(((kith_entity *)studio_field(game, plain, "Aims", "at"))->bits,
                     kith_child(game->world, plain, "b").bits);
}

static void a_path_does_not_lead_into_another_tree(void **state) {
    studio *game = *state;
    studio_load(game, SCHEMAS, GOBLIN("children: {a: {}}"));
    const kith_entity stray = kith_child(game->world, studio_spawn(game, "goblin"), "a");
    assert_ok(kith_reparent(game->world, stray, kith_spawn(game->world)));
    studio_edit(
        game, NULL,
        GOBLIN("children: {a: {components: {Aims: {at: ..}}, relations: {Wields: {..: {}}}}}"));
    assert_looks(game, stray, "goblin/a(Aims{at:null})");
}

#define TWO "children: {a: {}, b: {}}"

static void relations_come_go_and_change(void **state) {
    studio *game = *state;
    studio_load(
        game, SCHEMAS,
        GOBLIN("relations: {Wields: {a: {}}, Guards: {a: {radius: 1}, b: {radius: 1}}}," TWO));
    const kith_entity goblin = studio_spawn(game, "goblin");
    *(int32_t *)kith_relation_data(game->world, goblin, studio_component(game, "Guards"),
                                   kith_child(game->world, goblin, "b")) = 9;
    studio_edit(game, NULL,
                GOBLIN("relations: {Wields: {b: {}, c: {}}, Guards: {a: {radius: 2}, b: {}}},"
                       "children: {a: {}, b: {}, c: {relations: {Guards: {../a: {radius: 3}}}}}"));
    assert_looks(game, goblin,
                 "goblin(Guards>goblin/a{radius:2} Guards>goblin/b{radius:9} Wields>goblin/b{} "
                 "Wields>goblin/c{} a=goblin/a() b=goblin/b() "
                 "c=goblin/c(Guards>goblin/a{radius:3}))");
}

static void the_games_own_relations_stay_as_they_are(void **state) {
    studio *game = *state;
    studio_load(game, SCHEMAS, GOBLIN("relations: {Wields: {a: {}}}," TWO));
    const kith_entity goblin = studio_spawn(game, "goblin");
    const kith_component wields = studio_component(game, "Wields");
    assert_ok(kith_unrelate(game->world, goblin, wields, kith_child(game->world, goblin, "a")));
    assert_ok(kith_relate(game->world, goblin, wields, kith_child(game->world, goblin, "b"), NULL));
    studio_edit(game, NULL, GOBLIN("relations: {Wields: {b: {}}}," TWO));
    studio_edit(game, NULL, GOBLIN("relations: {Wields: {a: {}}}," TWO));
    assert_looks(game, goblin, "goblin(Wields>goblin/b{} a=goblin/a() b=goblin/b())");
}

static void links_survive(void **state) {
    studio *game = *state;
    const kith_component body =
        kith_bind(game->registry, &(kith_binding){.name = "Body", .kind = KITH_COMPONENT_LINK});
    studio_load(game, SCHEMAS, GOBLIN(""));
    const kith_entity goblin = studio_spawn(game, "goblin");
    assert_ok(kith_link(game->world, goblin, body, game));
    studio_edit(game, NULL, "- {id: orc, formerly: [goblin], components: {Edge: {}}}");
    assert_true(kith_linked(game->world, goblin, body, game));
}

static void children_that_merge_leave_one(void **state) {
    studio *game = *state;
    studio_load(game, SCHEMAS, GOBLIN("children: {a: {}, b: {}, c: {}, d: {}}"));
    const kith_entity goblin = studio_spawn(game, "goblin");
    const kith_entity first = kith_child(game->world, goblin, "a");
    const kith_entity last = kith_child(game->world, goblin, "d");
    studio_edit(game, NULL, GOBLIN("children: {x: {formerly: [a, b]}, d: {formerly: [c]}}"));
    assert_looks(game, goblin, "goblin(x=goblin/x() d=goblin/d())");
    assert_int_equal(kith_child(game->world, goblin, "x").bits, first.bits);

    studio_edit(game, NULL, "- {id: orc, formerly: [goblin], children: {d: {formerly: [x]}}}");
    assert_looks(game, goblin, "orc(d=orc/d())");
    assert_int_equal(kith_child(game->world, goblin, "d").bits, last.bits);
}

static void a_child_that_the_game_took_away_stays_away_through_a_rename(void **state) {
    studio *game = *state;
    studio_load(game, SCHEMAS, GOBLIN("children: {" DAGGER(1) "}"));
    const kith_entity goblin = studio_spawn(game, "goblin");
    assert_ok(kith_despawn(game->world, kith_child(game->world, goblin, "dagger")));
    studio_edit(game, NULL, GOBLIN(""));
    studio_edit(game, NULL, "- {id: orc, formerly: [goblin], children: {" DAGGER(1) "}}");
    assert_looks(game, goblin, "orc()");
}

static void a_child_taken_from_another_instance_outlives_the_holders_own(void **state) {
    studio *game = *state;
    studio_load(game, SCHEMAS, GOBLIN("children: {hat: {}, bag: {children: {gem: {}}}}"));
    const kith_entity thief = studio_spawn(game, "goblin");
    const kith_entity victim = studio_spawn(game, "goblin");
    const kith_entity hat = kith_child(game->world, victim, "hat");
    const kith_entity gem = kith_child(game->world, victim, "bag/gem");
    assert_ok(kith_reparent(game->world, hat, thief));
    assert_ok(kith_reparent(game->world, gem, kith_child(game->world, thief, "bag")));
    studio_edit(game, NULL, GOBLIN(""));
    assert_looks(game, victim, "goblin()");
    assert_int_equal(kith_children(game->world, thief, NULL, 0), 2);
    assert_int_equal(kith_parent(game->world, hat).bits, thief.bits);
    assert_int_equal(kith_parent(game->world, gem).bits, thief.bits);
}

static void a_child_that_the_game_put_back_is_not_spawned_again(void **state) {
    studio *game = *state;
    studio_load(game, SCHEMAS, GOBLIN("children: {" DAGGER(1) "}"));
    const kith_entity dagger = kith_child(game->world, studio_spawn(game, "goblin"), "dagger");
    assert_ok(kith_reparent(game->world, dagger, (kith_entity){0}));
    studio_edit(game, NULL, GOBLIN(""));
    const kith_entity finder = studio_spawn(game, "goblin");
    assert_ok(kith_reparent(game->world, dagger, finder));
    studio_edit(game, NULL, GOBLIN("children: {" DAGGER(2) "}"));
    assert_looks(game, finder, "goblin(dagger=goblin/dagger(Edge{bite:2}))");
    assert_true(kith_alive(game->world, dagger));
}

static void a_renamed_child_keeps_the_name_that_the_game_gave_it(void **state) {
    studio *game = *state;
    studio_load(game, SCHEMAS, GOBLIN("children: {dagger: {}}"));
    const kith_entity goblin = studio_spawn(game, "goblin");
    assert_ok(kith_set_child_name(game->world, kith_child(game->world, goblin, "dagger"), "sting"));
    studio_edit(game, NULL, GOBLIN("children: {knife: {formerly: [dagger]}}"));
    assert_looks(game, goblin, "goblin(sting=goblin/knife())");
}

static void a_pair_whose_target_left_the_tree_is_the_games(void **state) {
    studio *game = *state;
    studio_load(game, SCHEMAS, GOBLIN("relations: {Guards: {a: {radius: 1}}}, children: {a: {}}"));
    const kith_entity goblin = studio_spawn(game, "goblin");
    assert_ok(kith_reparent(game->world, kith_child(game->world, goblin, "a"), (kith_entity){0}));
    studio_edit(game, NULL, GOBLIN("children: {a: {}}"));
    assert_looks(game, goblin, "goblin(Guards>goblin/a{radius:1})");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        studio_test(children_are_patched_wherever_they_are),
        studio_test(children_come_and_go_in_their_order),
        studio_test(a_child_that_the_game_took_away_stays_away),
        studio_test(a_child_that_the_game_added_stays),
        studio_test(what_the_game_put_under_a_removed_child_moves_up),
        studio_test(formerly_carries_children_and_all_that_points_at_them),
        studio_test(entity_fields_follow_their_paths),
        studio_test(a_path_does_not_lead_into_another_tree),
        studio_test(relations_come_go_and_change),
        studio_test(the_games_own_relations_stay_as_they_are),
        studio_test(links_survive),
        studio_test(children_that_merge_leave_one),
        studio_test(a_child_that_the_game_took_away_stays_away_through_a_rename),
        studio_test(a_child_taken_from_another_instance_outlives_the_holders_own),
        studio_test(a_child_that_the_game_put_back_is_not_spawned_again),
        studio_test(a_renamed_child_keeps_the_name_that_the_game_gave_it),
        studio_test(a_pair_whose_target_left_the_tree_is_the_games),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
