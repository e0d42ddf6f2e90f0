/* Becoming, applying, and asking whose a value is. */
#include "reload/studio.h"

#include <kith/instance.h>

#define SCHEMAS                                                                                    \
    "- {component: Health, fields: {max: i32, current: {type: i32, from: max}}}\n"                 \
    "- {component: Speed, fields: {value: i32}}\n"                                                 \
    "- {component: Aims, fields: {at: entity}}\n"                                                  \
    "- {component: Glow}\n"                                                                        \
    "- {relation: Guards, fields: {radius: i32}}\n"
#define GOBLIN                                                                                     \
    "- id: goblin\n"                                                                               \
    "  components: {Health: {max: 100}, Speed: {value: 3}, EntityIdentifier: {}, Aims: {at: "      \
    "hat}}\n"                                                                                      \
    "  children: {hat: {}, bag: {children: {key: {}}}, axe: {components: {Speed: {value: 1}}}}\n"  \
    "  relations: {Guards: {axe: {radius: 1}, hat: {}}}\n"                                         \
    "  modes: {fast: {components: {Speed: {value: 9}}}, lit: {components: {Glow: {}}}}\n"
#define CHIEF                                                                                      \
    "- id: chief\n"                                                                                \
    "  components: {Health: {max: 150}, Speed: {value: 4}, Aims: {at: crown}}\n"                   \
    "  children: {axe: {components: {Speed: {value: 2}}}, crown: {}}\n"                            \
    "  relations: {Guards: {axe: {radius: 5}}}\n"                                                  \
    "  modes: {fast: {components: {Speed: {value: 10}}}}\n"
#define FROST(speed)                                                                               \
    "- {id: frost, abstract: true, components: {Speed: {value: " speed "}, Glow: {}}}\n"
#define SLIME "- {id: slime, children: {bud: {components: {Aims: {at: ..}}}}}\n"

static kith_entity start(studio *game) {
    studio_load(game, SCHEMAS, GOBLIN CHIEF FROST("1") SLIME);
    return studio_spawn(game, "goblin");
}

static void a_goblin_becomes_a_chief_and_keeps_what_play_gave_it(void **state) {
    studio *game = *state;
    kith_world *world = game->world;
    const kith_entity goblin = start(game);
    const kith_entity other = studio_spawn(game, "goblin");
    char *untouched = describe_entity(world, other);
    const kith_entity axe = kith_child(world, goblin, "axe");
    const kith_entity hat = kith_child(world, goblin, "hat");
    const kith_entity fan = kith_spawn(world);
    const kith_uid uid = kith_uid_of(world, goblin);
    const kith_component guards = studio_component(game, "Guards");
    *(int32_t *)studio_field(game, goblin, "Health", "current") = 37;
    assert_ok(kith_reparent(world, goblin, fan));
    assert_ok(kith_reparent(world, kith_spawn(world), hat));
    assert_ok(kith_relate(world, fan, guards, goblin, NULL));
    assert_ok(kith_mode_enter(world, goblin, "fast"));
    assert_ok(kith_mode_enter(world, goblin, "lit"));

    assert_ok(kith_become(world, goblin, studio_id(game, "chief")));
    assert_looks(game, goblin,
                 "chief(Aims{at:\"chief/crown\"} EntityIdentifier Guards>chief/axe{radius:5} "
                 "Health{max:150 current:37} Speed{value:10} axe=chief/axe(Speed{value:2}) "
                 "crown=chief/crown() =bare())");
    assert_true(kith_alive(world, axe) && !kith_alive(world, hat));
    assert_true(kith_uid_equal(kith_uid_of(world, goblin), uid));
    assert_true(kith_entity_equal(kith_parent(world, goblin), fan));
    assert_non_null(kith_relation_data(world, fan, guards, goblin));
    assert_int_equal(kith_modes(world, goblin, NULL, 0), 1);
    assert_looks(game, other, untouched);

    assert_ok(kith_become(world, other, studio_id(game, "chief")));
    assert_ok(kith_become(world, other, studio_id(game, "goblin")));
    assert_looks(game, other, untouched);
    free(untouched);
}

static void becoming_back_does_not_make_loot_again(void **state) {
    studio *game = *state;
    kith_world *world = game->world;
    const kith_entity goblin = start(game);
    const kith_entity key = kith_child(world, goblin, "bag/key");
    assert_ok(kith_reparent(world, key, (kith_entity){0}));
    assert_ok(kith_despawn(world, kith_child(world, goblin, "hat")));
    assert_ok(kith_become(world, goblin, studio_id(game, "chief")));
    assert_ok(kith_become(world, goblin, studio_id(game, "goblin")));
    assert_true(kith_child(world, goblin, "bag").bits && kith_alive(world, key));
    assert_false(kith_child(world, goblin, "bag/key").bits ||
                 kith_child(world, goblin, "hat").bits);
}

static void any_entity_can_become_what_can_be_spawned(void **state) {
    studio *game = *state;
    kith_world *world = game->world;
    const kith_entity goblin = start(game);
    const kith_entity bare = kith_spawn(world);
    assert_ok(kith_become(world, bare, studio_id(game, "slime")));
    const kith_entity bud = kith_child(world, bare, "bud");
    assert_ok(kith_become(world, bud, studio_id(game, "slime")));
    assert_looks(game, bare, "slime(bud=slime(bud=slime/bud(Aims{at:\"slime\"})))");
    assert_true(kith_entity_equal(
        *(kith_entity *)studio_field(game, kith_child(world, bud, "bud"), "Aims", "at"), bud));

    assert_int_equal(kith_become(world, goblin, studio_id(game, "frost")), KITH_ERROR_ABSTRACT);
    assert_contains(kith_world_error(world).message, "cannot become 'frost'");
    assert_int_equal(kith_become(world, goblin, studio_id(game, "slime/bud")), KITH_ERROR_ABSTRACT);
    assert_int_equal(kith_become(world, goblin, (kith_static_id){0}), KITH_ERROR_UNKNOWN);
    assert_int_equal(kith_become(world, (kith_entity){0}, studio_id(game, "slime")),
                     KITH_ERROR_DEAD);
}

static void an_exclusive_pair_follows_the_data_unless_the_game_chose_it(void **state) {
    studio *game = *state;
    kith_world *world = game->world;
    studio_load(game, "- {relation: Holds, exclusive: true}",
                "- {id: monk, children: {a: {}, b: {}}, relations: {Holds: {a: {}}}}\n"
                "- {id: abbot, children: {a: {}, b: {}}, relations: {Holds: {b: {}}}}\n");
    const kith_entity monks[] = {studio_spawn(game, "monk"), studio_spawn(game, "monk")};
    assert_ok(
        kith_relate(world, monks[1], studio_component(game, "Holds"), kith_spawn(world), NULL));
    assert_ok(kith_become(world, monks[0], studio_id(game, "abbot")));
    assert_ok(kith_become(world, monks[1], studio_id(game, "abbot")));
    assert_looks(game, monks[0], "abbot(Holds>abbot/b{} a=abbot/a() b=abbot/b())");
    assert_looks(game, monks[1], "abbot(Holds>bare{} a=abbot/a() b=abbot/b())");
}

static int32_t speed_of(studio *game, kith_entity entity) {
    return *(const int32_t *)studio_field(game, entity, "Speed", "value");
}

static void what_is_applied_follows_its_source_until_it_is_unapplied(void **state) {
    studio *game = *state;
    kith_world *world = game->world;
    const kith_entity goblin = start(game);
    const kith_static_id frost = studio_id(game, "frost");
    const kith_component glow = studio_component(game, "Glow");
    assert_ok(kith_unapply(world, goblin, frost));
    assert_ok(kith_apply(world, goblin, frost));
    assert_ok(kith_mode_enter(world, goblin, "fast"));
    assert_true(speed_of(game, goblin) == 1 && kith_has(world, goblin, glow));
    studio_edit(game, NULL, GOBLIN CHIEF FROST("2"));
    assert_int_equal(speed_of(game, goblin), 2);

    studio_edit(game, NULL, GOBLIN CHIEF);
    assert_int_equal(kith_apply(world, goblin, frost), KITH_ERROR_UNKNOWN);
    assert_ok(kith_unapply(world, goblin, frost));
    assert_true(speed_of(game, goblin) == 9 && !kith_has(world, goblin, glow));
    assert_ok(kith_mode_leave(world, goblin, "fast"));
    assert_int_equal(speed_of(game, goblin), 3);
    assert_int_equal(kith_unapply(world, goblin, (kith_static_id){0}), KITH_ERROR_UNKNOWN);
}

static void unapplying_gives_back_what_a_mode_has_brought_meanwhile(void **state) {
    studio *game = *state;
    kith_world *world = game->world;
    const kith_entity goblin = start(game);
    const kith_component glow = studio_component(game, "Glow");
    char *fresh = describe_entity(world, goblin);
    assert_ok(kith_apply(world, goblin, studio_id(game, "frost")));
    assert_ok(kith_apply(world, goblin, studio_id(game, "chief")));
    assert_ok(kith_mode_enter(world, goblin, "lit"));
    assert_ok(kith_unapply(world, goblin, studio_id(game, "frost")));
    assert_true(speed_of(game, goblin) == 4 && kith_has(world, goblin, glow));
    assert_ok(kith_unapply(world, goblin, studio_id(game, "chief")));
    assert_ok(kith_mode_leave(world, goblin, "lit"));
    assert_looks(game, goblin, fresh);
    free(fresh);
}

typedef struct witness {
    kith_entity entity;
    kith_component aims;
    size_t asked;
} witness;

static void ask_of_aim(kith_world *world, const kith_message *message, void *context) {
    witness *self = context;
    if (message->former_parent.bits && kith_alive(world, self->entity)) {
        /* The path leads through the dead parent, so nowhere. */
        assert_int_equal(kith_field_origin_of(world, self->entity, self->aims, "at"),
                         KITH_ORIGIN_PLAY);
        self->asked++;
    }
}

static void a_handler_may_ask_of_a_child_whose_parent_has_just_died(void **state) {
    studio *game = *state;
    studio_load(game, SCHEMAS,
                "{id: tank, children: {a: {}, gun: {components: {Aims: {at: ../z}}}, z: {}}}");
    const kith_entity tank = studio_spawn(game, "tank");
    witness gun = {kith_child(game->world, tank, "gun"), studio_component(game, "Aims"), 0};
    kith_subscribe(
        game->world,
        &(kith_subscriber){.topic = KITH_TOPIC_DESPAWNING, .handler = ask_of_aim, .context = &gun});
    assert_ok(kith_despawn(game->world, tank));
    assert_true(gun.asked);
}

static void each_value_is_shown_with_its_origin(void **state) {
    studio *game = *state;
    kith_world *world = game->world;
    studio_load(game, SCHEMAS,
                FROST("1") "- {id: imp, components: {Health: {max: 5}}, children: {tail: {}},\n"
                           "   relations: {Guards: {tail: {radius: 2}}}, modes: {odd: {}}}");
    const kith_entity imp = studio_spawn(game, "imp");
    const kith_component health = studio_component(game, "Health");
    assert_ok(kith_add_from(world, imp, studio_component(game, "Speed"), studio_id(game, "frost")));
    assert_ok(kith_add(world, imp, studio_component(game, "Glow"), NULL));
    assert_ok(kith_mode_enter(world, imp, "odd"));
    *(int32_t *)studio_field(game, imp, "Health", "current") = 2;
    char text[1024];
    const size_t length = kith_entity_format(world, imp, KITH_NOTATION_TEXT, text, sizeof text);
    assert_string_equal(text, "entity 0 of imp\n  mode odd\n"
                              "  Health (data)\n    max: 5 (data)\n    current: 2 (play)\n"
                              "  Speed from frost (data)\n    value: 1 (data)\n"
                              "  Glow (play)\n"
                              "  Guards to entity 1 of imp/tail, named tail (data)\n"
                              "    radius: 2 (data)\n"
                              "  child entity 1 of imp/tail, named tail\n");
    assert_int_equal(kith_entity_format(world, imp, KITH_NOTATION_TEXT, text, 7), length);
    assert_string_equal(text, "entity");
    kith_entity_format(world, imp, KITH_NOTATION_JSON, text, sizeof text);
    assert_contains(text,
                    ", \"definition\": \"imp\", \"modes\": [\"odd\"], \"components\": [{\"name\": "
                    "\"Health\", \"origin\": \"data\", \"fields\": {\"max\": {\"value\": 5, "
                    "\"origin\": \"data\"}, \"current\": {\"value\": 2, \"origin\": \"play\"}}}, ");
    assert_contains(text, "\"fields\": {}}], \"relations\": [{\"name\": \"Guards\", \"target\": {");
    assert_contains(text, "\"definition\": \"imp/tail\", \"name\": \"tail\"}]}");
    assert_int_equal(kith_entity_format(world, (kith_entity){0}, KITH_NOTATION_JSON, text, 9), 0);
    assert_string_equal(text, "");

    assert_int_equal(kith_field_origin_of(world, imp, health, "mx"), KITH_ORIGIN_NONE);
    assert_int_equal(kith_reset_field(world, imp, health, "mx"), KITH_ERROR_ABSENT);
    assert_int_equal(kith_reset_field(world, imp, studio_component(game, "Glow"), NULL),
                     KITH_ERROR_ABSENT);
    assert_ok(kith_reset_field(world, imp, health, NULL));
    assert_int_equal(kith_field_origin_of(world, imp, health, "current"), KITH_ORIGIN_DATA);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        studio_test(a_goblin_becomes_a_chief_and_keeps_what_play_gave_it),
        studio_test(becoming_back_does_not_make_loot_again),
        studio_test(any_entity_can_become_what_can_be_spawned),
        studio_test(an_exclusive_pair_follows_the_data_unless_the_game_chose_it),
        studio_test(what_is_applied_follows_its_source_until_it_is_unapplied),
        studio_test(unapplying_gives_back_what_a_mode_has_brought_meanwhile),
        studio_test(a_handler_may_ask_of_a_child_whose_parent_has_just_died),
        studio_test(each_value_is_shown_with_its_origin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
