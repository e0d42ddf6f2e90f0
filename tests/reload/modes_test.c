/* Modes and draws: in play, and as reloads edit them. */
#include "base/text/text.h"
#include "reload/studio.h"

#include <kith/instance.h>

#define HEALTH "- {component: Health, fields: {max: i32, current: {type: i32, from: max}}}\n"
#define OTHERS                                                                                     \
    "- {component: Size, fields: {scale: {type: f32, default: 1}}}\n"                              \
    "- {component: Wander, fields: {range: {type: i32, default: 5}}}\n"                            \
    "- {component: Follow, conflicts: [Flee]}\n"                                                   \
    "- {component: Flee}\n"
#define SCHEMAS HEALTH OTHERS
#define WOLF(modes)                                                                                \
    "- id: wolf\n  components: {Health: {max: 8}, Wander: {}}\n  modes: {" modes "}\n"
#define TAME "tame: {components: {Health: {max: {$mul: 2.5}}, Follow: {}, $remove: [Wander]}}, "
#define AGES                                                                                       \
    "cub: {group: age, components: {Size: {scale: 0.5}}}, "                                        \
    "elder: {group: age, components: {Size: {scale: 2}}}, "
#define SCARED "scared: {components: {Flee: {}}}, "
#define WILD "wolf(Health{max:8 current:8} Wander{range:5})"

static kith_entity start(studio *game) {
    studio_load(game, SCHEMAS, WOLF(AGES TAME SCARED));
    return studio_spawn(game, "wolf");
}

static int32_t *number(studio *game, kith_entity entity, const char *field) {
    return studio_field(game, entity, "Health", field);
}

static void modes_come_and_go_and_leave_their_group(void **state) {
    studio *game = *state;
    kith_world *world = game->world;
    const kith_entity wolf = start(game);
    const kith_entity other = studio_spawn(game, "wolf");
    assert_ok(kith_mode_enter(world, wolf, "tame"));
    assert_ok(kith_mode_enter(world, wolf, "cub"));
    assert_ok(kith_mode_enter(world, wolf, "elder"));
    assert_ok(kith_mode_enter(world, wolf, "elder"));
    assert_looks(game, wolf, "wolf(Follow Health{max:20 current:20} Size{scale:2})");
    const char *names[3] = {0};
    assert_int_equal(kith_modes(world, wolf, names, 1), 2);
    assert_string_equal(names[0], "elder");
    assert_null(names[1]);
    assert_true(kith_mode_active(world, wolf, "tame") && !kith_mode_active(world, wolf, "cub"));
    assert_non_null(kith_static_data_find(kith_static_data_of(world, wolf), "Follow"));
    assert_looks(game, other, WILD);

    assert_ok(kith_mode_leave(world, wolf, "cub"));
    assert_ok(kith_mode_leave(world, wolf, "elder"));
    assert_ok(kith_mode_leave(world, wolf, "tame"));
    assert_looks(game, wolf, WILD);
    assert_int_equal(kith_modes(world, wolf, NULL, 0), 0);
}

static void a_refused_switch_names_its_cause_and_changes_nothing(void **state) {
    studio *game = *state;
    kith_world *world = game->world;
    const kith_entity wolf = start(game);
    assert_ok(kith_mode_enter(world, wolf, "scared"));
    assert_int_equal(kith_mode_enter(world, wolf, "tame"), KITH_ERROR_DATA);
    assert_contains(kith_world_error(world).message, "Follow conflicts with Flee");
    assert_int_equal(kith_mode_leave(world, wolf, "tmae"), KITH_ERROR_UNKNOWN);
    assert_contains(kith_world_error(world).message, "cub, elder, tame, scared");
    assert_int_equal(kith_mode_enter(world, wolf, NULL), KITH_ERROR_ARGUMENT);
    assert_int_equal(kith_mode_enter(world, kith_spawn(world), "tame"), KITH_ERROR_UNKNOWN);
    assert_int_equal(kith_mode_enter(NULL, wolf, "tame"), KITH_ERROR_ARGUMENT);
    assert_looks(game, wolf, "wolf(Flee Health{max:8 current:8} Wander{range:5})");
    assert_ok(kith_despawn(world, wolf));
    assert_int_equal(kith_mode_enter(world, wolf, "cub"), KITH_ERROR_DEAD);
    assert_int_equal(kith_modes(world, studio_spawn(game, "wolf"), NULL, 0), 0);
}

static void switching_back_and_forth_never_heals(void **state) {
    studio *game = *state;
    kith_world *world = game->world;
    const kith_entity wolf = start(game);
    const kith_component health = studio_component(game, "Health");
    assert_ok(kith_mode_enter(world, wolf, "tame"));
    *number(game, wolf, "current") = 8;
    assert_ok(kith_mode_leave(world, wolf, "tame"));
    assert_int_equal(kith_field_origin_of(world, wolf, health, "current"), KITH_ORIGIN_PLAY);
    assert_int_equal(kith_field_origin_of(world, wolf, health, "max"), KITH_ORIGIN_DATA);
    studio_edit(game, NULL, "- {id: wolf, components: {Health: {max: 10}}, modes: {" AGES "}}\n");
    assert_looks(game, wolf, "wolf(Health{max:10 current:8})");
    studio_edit(
        game, "- {component: Health, fields: {current: {type: f32, from: max}, max: f32}}\n" OTHERS,
        WOLF(AGES TAME));
    assert_ok(kith_mode_enter(world, wolf, "tame"));
    assert_looks(game, wolf, "wolf(Follow Health{current:8 max:20})");

    assert_ok(kith_reset_field(world, wolf, health, "current"));
    assert_looks(game, wolf, "wolf(Follow Health{current:20 max:20})");
    assert_ok(kith_mode_leave(world, wolf, "tame"));
    assert_looks(game, wolf, "wolf(Health{current:8 max:8} Wander{range:5})");
}

static void what_the_game_added_or_removed_outlasts_a_mode(void **state) {
    studio *game = *state;
    kith_world *world = game->world;
    const kith_entity wolf = start(game);
    const kith_entity other = studio_spawn(game, "wolf");
    assert_ok(kith_add(world, wolf, studio_component(game, "Follow"), NULL));
    assert_ok(kith_remove(world, wolf, studio_component(game, "Wander")));
    *(int32_t *)studio_field(game, other, "Wander", "range") = 9;
    for (size_t i = 0; i < 4; i++) {
        assert_ok((i % 2 ? kith_mode_leave : kith_mode_enter)(world, wolf, "tame"));
        assert_ok((i % 2 ? kith_mode_leave : kith_mode_enter)(world, other, "tame"));
    }
    assert_looks(game, wolf, "wolf(Follow Health{max:8 current:8})");
    assert_looks(game, other, WILD);
}

static void hear(kith_world *world, const kith_message *message, void *context) {
    const kith_topic topics[] = {KITH_TOPIC_REMOVING, KITH_TOPIC_REMOVED, KITH_TOPIC_ADDED};
    size_t sign = 0;
    while (sign < KITH_COUNT(topics) && !kith_topic_equal(message->topic, topics[sign])) {
        sign++;
    }
    kith_text_format(
        context, "%c%s ", "?-+~"[sign],
        kith_component_describe(kith_world_registry(world), message->component) -> name);
    if (kith_topic_equal(message->topic, KITH_TOPIC_REMOVING)) {
        assert_int_equal(*(const int32_t *)message->value, 5);
        assert_int_equal(kith_despawn(world, message->entity), KITH_ERROR_BUSY);
    }
}

static void grow_up(kith_world *world, const kith_message *message, void *context) {
    (void)context;
    assert_ok(kith_mode_enter(world, message->entity, "elder"));
}

static void a_switch_is_told_of_and_works_in_loops_and_handlers(void **state) {
    studio *game = *state;
    kith_world *world = game->world;
    const kith_entity wolves[] = {start(game), studio_spawn(game, "wolf"),
                                  studio_spawn(game, "wolf")};
    char log[256] = "";
    kith_text text = {.bytes = log, .capacity = sizeof log};
    kith_subscribe(world, &(kith_subscriber){KITH_TOPIC_ADDED, grow_up,
                                             .component = studio_component(game, "Follow")});
    assert_ok(kith_mode_enter(world, wolves[2], "tame"));
    const kith_topic topics[] = {KITH_TOPIC_REMOVING, KITH_TOPIC_REMOVED, KITH_TOPIC_ADDED,
                                 KITH_TOPIC_CHANGED};
    for (size_t i = 0; i < KITH_COUNT(topics); i++) {
        kith_subscribe(world, &(kith_subscriber){topics[i], hear, &text, .entity = wolves[0]});
    }
    kith_query *all = kith_query_create(world, NULL);
    for (kith_rows rows = kith_query_begin(all); kith_query_next(&rows);) {
        for (size_t i = 0; i < rows.count; i++) {
            assert_ok(kith_mode_enter(world, rows.entities[i], "tame"));
            studio_validate(game);
        }
    }
    assert_string_equal(log, "?Wander ~Health -Wander +Follow +Size ~Size ~Follow ");
    for (size_t i = 0; i < KITH_COUNT(wolves); i++) {
        assert_looks(game, wolves[i], "wolf(Follow Health{max:20 current:20} Size{scale:2})");
    }
}

static void a_reload_follows_edits_to_active_modes(void **state) {
    studio *game = *state;
    kith_world *world = game->world;
    const kith_entity wolf = start(game);
    assert_ok(kith_mode_enter(world, wolf, "tame"));
    assert_ok(kith_mode_enter(world, wolf, "cub"));
    const kith_reload_report *report = studio_edit(
        game, NULL, WOLF("pet: {formerly: [tame], components: {Health: {max: 30}}}, " AGES));
    assert_int_equal(kith_diagnostics_count(report->diagnostics), 0);
    assert_looks(game, wolf, "wolf(Health{max:30 current:30} Size{scale:0.5} Wander{range:5})");
    assert_true(kith_mode_active(world, wolf, "pet") && kith_mode_active(world, wolf, "tame"));

    report = studio_edit(game, NULL, WOLF("pet: {components: {Follow: {}}}"));
    assert_contains(studio_diagnostic(report, "lost-mode")->message, "'cub' of 'wolf'");
    assert_looks(game, wolf, "wolf(Follow Health{max:8 current:8} Wander{range:5})");
}

static void a_reload_keeps_those_modes_that_still_go_together(void **state) {
    studio *game = *state;
    const kith_entity wolf = start(game);
    assert_ok(kith_mode_enter(game->world, wolf, "tame"));
    assert_ok(kith_mode_enter(game->world, wolf, "cub"));
    studio_diagnostic(studio_edit(game, NULL, WOLF("cub: {components: {Flee: {}}}, " TAME)),
                      "lost-mode");
    assert_looks(game, wolf, "wolf(Flee Health{max:8 current:8} Wander{range:5})");
}

static void the_modes_of_a_deleted_definition_follow_the_schema(void **state) {
    studio *game = *state;
    const kith_entity wolf = start(game);
    assert_ok(kith_mode_enter(game->world, wolf, "tame"));
    studio_diagnostic(studio_edit(game, NULL, "- {id: rock}"), "deleted-definition");
    studio_edit(game, "- {component: Health, fields: {fat: bool, max: i64}}\n" OTHERS, NULL);
    assert_looks(game, wolf, "wolf(Follow Health{fat:false max:20})");
    assert_ok(kith_mode_leave(game->world, wolf, "tame"));
    assert_looks(game, wolf, "wolf(Health{fat:false max:8} Wander{range:5})");
}

#define ROLLED(more)                                                                               \
    "- component: Health\n"                                                                        \
    "  fields: {" more "roll: range<i32>, max: {type: i32, from: roll},\n"                         \
    "           current: {type: i32, from: max}, rest: {type: i32, state: true, default: 1}}\n"
#define RAT(roll)                                                                                  \
    "- {id: rat, components: {Health: {roll: " roll "}},\n"                                        \
    "   modes: {big: {components: {Health: {roll: {$mul: 10}}}}}}\n"

enum {
    RATS = 200
};

static void retuning_a_range_keeps_each_instance_at_its_fraction(void **state) {
    studio *game = *state;
    studio_load(game, ROLLED(""), RAT("[1, 4]"));
    kith_entity rats[RATS];
    int32_t drawn[RATS];
    size_t counts[5] = {0};
    assert_ok(kith_factory_spawn_many(game->factory, studio_id(game, "rat"), RATS, rats));
    for (size_t i = 0; i < RATS; i++) {
        drawn[i] = *number(game, rats[i], "max");
        assert_in_range(drawn[i], 1, 4);
        assert_int_equal(*number(game, rats[i], "current"), drawn[i]);
        counts[drawn[i]]++;
    }
    assert_true(counts[1] && counts[2] && counts[3] && counts[4]);
    *number(game, rats[0], "current") = 77;
    *number(game, rats[0], "rest") = 1000;

    studio_edit(game, NULL, RAT("[101, 500]"));
    studio_edit(game, ROLLED("first: f64, "), NULL);
    for (size_t i = 0; i < RATS; i++) {
        assert_in_range(*number(game, rats[i], "max"), drawn[i] * 100 + 1, drawn[i] * 100 + 100);
        assert_int_equal(*number(game, rats[i], "current"), i ? *number(game, rats[i], "max") : 77);
        assert_int_equal(*number(game, rats[i], "rest"), i ? 1 : 1000);
    }
    studio_edit(game, NULL, RAT("[1, 4]"));
    for (size_t i = 1; i < RATS; i++) {
        assert_ok(kith_mode_enter(game->world, rats[i], "big"));
        assert_in_range(*number(game, rats[i], "current"), 10, 40);
        assert_ok(kith_mode_leave(game->world, rats[i], "big"));
        assert_int_equal(*number(game, rats[i], "current"), drawn[i]);
    }
}

static void a_state_field_does_not_follow_its_default(void **state) {
    studio *game = *state;
    studio_load(game, "- {component: Gun, fields: {heat: {type: i32, state: true, default: 1}}}",
                "- {id: gun, components: {Gun: {}}}");
    const kith_entity gun = studio_spawn(game, "gun");
    studio_edit(game, "- {component: Gun, fields: {heat: {type: i32, state: true, default: 2}}}",
                NULL);
    studio_edit(game,
                "- {component: Gun, fields: {new: {type: i32, state: true, default: 7},\n"
                "                            heat: {type: i32, state: true, default: 3}}}",
                NULL);
    assert_looks(game, gun, "gun(Gun{new:7 heat:1})");
}

static void a_field_that_comes_to_be_drawn_gets_a_draw(void **state) {
    studio *game = *state;
    studio_load(game, "- {component: Health, fields: {max: i32}}",
                "- {id: rat, components: {Health: {max: 5}}}");
    const kith_entity rat = studio_spawn(game, "rat");
    studio_edit(game, ROLLED(""), RAT("[100, 200]"));
    assert_in_range(*number(game, rat, "max"), 100, 200);
    assert_int_equal(*number(game, rat, "current"), *number(game, rat, "max"));
}

static void the_report_names_the_changed_records(void **state) {
    studio *game = *state;
    studio_load(game,
                "- {record: Gas, fields: {weight: i32}}\n"
                "- {component: Tank, fields: {holds: 'map<Gas, i32>', size: i32}}\n",
                "- constants: {size: 2}\n"
                "- {record: Gas, id: neon}\n- {record: Gas, id: air}\n- {record: Gas, id: argon}\n"
                "- {id: tank, components: {Tank: {holds: {air: 3}, size: {$const: size}}}}\n");
    const kith_entity tank = studio_spawn(game, "tank");
    const kith_record neon = kith_record_find(game->registry, "Gas", "neon");
    const kith_reload_report *report =
        studio_edit(game, NULL,
                    "- constants: {size: 2}\n- {record: Gas, id: neon, fields: {weight: 4}}\n"
                    "- {record: Gas, id: air}\n"
                    "- {id: tank, components: {Tank: {holds: {air: 3}, size: {$const: size}}}}\n");
    assert_int_equal(report->changed_count, 0);
    assert_int_equal(report->changed_record_count, 2);
    assert_string_equal(kith_record_name(game->registry, report->changed_records[0]), "argon");
    assert_true(kith_record_equal(report->changed_records[1], neon));
    assert_int_equal(*(const int32_t *)kith_record_fields(game->registry, neon), 4);

    studio_edit(game, NULL,
                "- constants: {size: 9}\n- {record: Gas, id: breath, formerly: [air]}\n"
                "- {id: tank, components: {Tank: {holds: {breath: 3}, size: {$const: size}}}}\n");
    assert_looks(game, tank, "tank(Tank{holds:{\"breath\": 3} size:9})");
}

#define PACKS                                                                                      \
    "- {component: Pack, fields: {holds: 'map<definition, i32>',\n"                                \
    "    more: {type: 'list<map<definition, i32>>', owned: true}}}\n"
#define MULE(key) "- {id: mule, components: {Pack: {holds: {" key ": 1}, more: [{" key ": 2}]}}}\n"

static void the_keys_of_a_map_that_the_game_set_follow_a_rename(void **state) {
    studio *game = *state;
    studio_load(game, PACKS, "- {id: hay}\n" MULE("hay"));
    const kith_component pack = studio_component(game, "Pack");
    const kith_entity mule = studio_spawn(game, "mule");
    const kith_entity own = kith_spawn(game->world);
    assert_ok(kith_add(game->world, own, pack, kith_get(game->world, mule, pack)));
    studio_edit(game, NULL, "- {id: straw, formerly: [hay]}\n");
    assert_looks(game, own, "bare(Pack{holds:{\"straw\": 1} more:[{\"straw\": 2}]})");
    assert_int_equal(kith_field_origin_of(game->world, mule, pack, "holds"), KITH_ORIGIN_DATA);
    assert_looks(game, mule, "mule(Pack{holds:{\"straw\": 1} more:[{\"straw\": 2}]})");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        studio_test(modes_come_and_go_and_leave_their_group),
        studio_test(a_refused_switch_names_its_cause_and_changes_nothing),
        studio_test(switching_back_and_forth_never_heals),
        studio_test(what_the_game_added_or_removed_outlasts_a_mode),
        studio_test(a_switch_is_told_of_and_works_in_loops_and_handlers),
        studio_test(a_reload_follows_edits_to_active_modes),
        studio_test(a_reload_keeps_those_modes_that_still_go_together),
        studio_test(the_modes_of_a_deleted_definition_follow_the_schema),
        studio_test(retuning_a_range_keeps_each_instance_at_its_fraction),
        studio_test(a_state_field_does_not_follow_its_default),
        studio_test(a_field_that_comes_to_be_drawn_gets_a_draw),
        studio_test(the_report_names_the_changed_records),
        studio_test(the_keys_of_a_map_that_the_game_set_follow_a_rename),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
