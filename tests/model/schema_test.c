/* What a world does by its schema: fields by path, rules, and the names in its errors. */
#include "support/stage_load.h"
#include "world/world.h"

#include <math.h>

static const char schemas[] =
    "- {enum: Faction, values: [neutral, player]}\n"
    "- {struct: Drop, fields: {item: definition, chance: f32}}\n"
    "- {variant: Effect, cases: {Heal: {amount: i32}, Stun: {}}}\n"
    "- {record: Element}\n"
    "- component: Stats\n"
    "  fields: {level: u8, alive: bool, title: string, side: Faction, offset: vec2, tint: color,\n"
    "    resist: map<f32>, drops: list<Drop>, effect: Effect, friend: entity,\n"
    "    shield: optional<i32>, spare: optional<Drop>, damage: range<i32>, element: Element,\n"
    "    wards: 'map<Element, f32>', stops: {type: list<Drop>, owned: true}}\n"
    "- {component: Sprite, fields: {path: asset}}\n"
    "- {component: Shape}\n"
    "- {component: Box, provides: Shape}\n"
    "- {component: Rigid, requires: [Shape], conflicts: [Ghost]}\n"
    "- {component: Ghost}\n";

static const char data[] =
    "- {id: coin}\n"
    "- {record: Element, id: fire}\n"
    "- {id: stone, abstract: true, components: {Rigid: {}}}\n"
    "- {id: crate, components: {Rigid: {}, Box: {}}}\n"
    "- {id: carton, components: {Box: {}}}\n"
    "- id: goblin\n"
    "  components:\n"
    "    Sprite: {path: a.png}\n"
    "    Stats: {resist: {fire: 0.5, a.b: 1}, drops: [{chance: 0.25}, {chance: 1}],\n"
    "      spare: {chance: 3}, damage: [2, 5], wards: {fire: 1},\n"
    "      effect: {Heal: {amount: 3}}, stops: [{chance: 2}]}\n";

typedef struct Sprite {
    const char *path;
    size_t texture; /* the length of the path */
} Sprite;

static bool load_texture(void *field, kith_value source, const kith_setup *setup) {
    const char *path = "";
    assert_true(kith_value_string(source, &path));
    *(size_t *)field = strlen(path);
    ((stage *)setup->context)->retained += *path != '\0';
    return *path != '\0';
}

static void drop_texture(void *field, void *context) {
    (void)field;
    ((stage *)context)->retained--;
}

static kith_component stats, sprite;

static void arrange(stage *game) {
    const kith_field fields[] = {KITH_FIELD(Sprite, path),
                                 KITH_DERIVED(Sprite, texture, "path", load_texture, drop_texture)};
    sprite = kith_bind(game->registry,
                       &(kith_binding){KITH_STRUCT(Sprite), KITH_FIELDS(fields), .context = game});
    stage_load(game, schemas, data);
    stats = stage_component(game, "Stats");
    game->cast[0] = stage_spawn(game, "goblin");
    game->cast[1] = stage_spawn(game, "goblin");
    game->query = STAGE_QUERY(game, {.component = stats});
}

static const char *shown(stage *game, kith_entity entity, const char *path) {
    static char text[128];
    kith_value_format(game->registry, kith_get_field(game->world, entity, stats, path), text,
                      sizeof text);
    return text;
}

static void a_path_sets_one_field_of_one_entity(void **state) {
    stage *game = *state;
    arrange(game);
    const struct {
        const char *path, *text, *result;
    } cases[] = {{"level", "2.0", "2"},
                 {"alive", "true", "true"},
                 {"title", "Chief", "\"Chief\""},
                 {"side", "player", "\"player\""},
                 {"offset.y", "1e3", "1000"},
                 {"tint.g", "7", "7"},
                 {"resist.fire", "0.75", "0.75"},
                 {"resist[a.b]", "2", "2"},
                 {"drops[1].item", "coin", "\"coin\""},
                 {"effect.amount", "-4", "-4"},
                 {"shield", "4", "4"},
                 {"spare.chance", "2", "2"},
                 {"damage.high", "9", "9"},
                 {"damage.low", "9", "9"},
                 {"element", "fire", "\"fire\""},
                 {"wards.fire", "2", "2"},
                 {"stops[0].chance", "3", "3"}};
    for (size_t i = 0; i < KITH_COUNT(cases); i++) {
        char text[16];
        (void)snprintf(text, sizeof text, "%s", cases[i].text);
        assert_ok(kith_set_field_text(game->world, game->cast[0], stats, cases[i].path, text));
        text[0] = '\0';
        assert_string_equal(shown(game, game->cast[0], cases[i].path), cases[i].result);
        assert_string_not_equal(shown(game, game->cast[1], cases[i].path), cases[i].result);
    }
    assert_string_equal(shown(game, game->cast[0], "resist.fire"), "0.75");
    assert_string_equal(shown(game, game->cast[0], "drops[0].chance"), "0.25");
    assert_ok(kith_set_field_text(game->world, game->cast[0], stats, "drops[1].item", NULL));
    assert_string_equal(shown(game, game->cast[0], "drops[1].item"), "null");
    assert_ok(kith_set_field_text(game->world, game->cast[0], stats, "shield", NULL));
    assert_string_equal(shown(game, game->cast[0], "shield"), "null");
}

static kith_status copy_drops_to_stops(stage *game) {
    return kith_set_field(game->world, game->cast[0], stats, "stops",
                          kith_get_field(game->world, game->cast[0], stats, "drops"));
}

static void a_whole_value_may_come_from_another_field(void **state) {
    stage *game = *state;
    arrange(game);
    assert_ok(copy_drops_to_stops(game));
    assert_ok(kith_set_field(game->world, game->cast[0], stats, "drops[0]",
                             kith_get_field(game->world, game->cast[1], stats, "stops[0]")));
    assert_ok(kith_set_field_number(game->world, game->cast[0], stats, "stops[1].chance", 9));
    assert_string_equal(shown(game, game->cast[0], "stops[0].chance"), "0.25");
    assert_string_equal(shown(game, game->cast[0], "drops[0].chance"), "2");
    assert_string_equal(shown(game, game->cast[0], "drops[1].chance"), "1");

    kith_value friend = {kith_type_find(game->registry, "entity"), &game->cast[1]};
    assert_ok(kith_set_field(game->world, game->cast[0], stats, "friend", friend));
    kith_world *other = kith_world_create(game->registry, NULL);
    game->cast[1] = kith_spawn(other);
    assert_refused(game, kith_set_field(game->world, game->cast[0], stats, "friend", friend),
                   KITH_ERROR_FOREIGN);
    kith_world_destroy(other);
}

static void a_misfit_is_named_and_changes_nothing(void **state) {
    stage *game = *state;
    arrange(game);
    const struct {
        const char *path, *text;
        kith_status status;
        const char *blame;
    } cases[] = {
        {"level", "256", KITH_ERROR_ARGUMENT, "Stats.level is u8, which cannot hold \"256\""},
        {"level", NULL, KITH_ERROR_ARGUMENT, "no value"},
        {"alive", "yes", KITH_ERROR_ARGUMENT, "bool"},
        {"title", "\xff", KITH_ERROR_ARGUMENT, "UTF-8"},
        {"side", "playr", KITH_ERROR_ARGUMENT, "did you mean 'player'?"},
        {"drops[0].item", "coim", KITH_ERROR_ARGUMENT, "did you mean 'coin'?"},
        {"stops", "1", KITH_ERROR_ARGUMENT, "list<Drop>"},
        {"shield", "0.5", KITH_ERROR_ARGUMENT, "i32"},
        {"damage.low", "6", KITH_ERROR_ARGUMENT, "above the high one"},
        {"damage.mid", "3", KITH_ERROR_ABSENT, "has no 'mid'"},
        {"element", "fier", KITH_ERROR_ARGUMENT, "did you mean 'fire'?"},
        {"wards.fier", "1", KITH_ERROR_ABSENT, "did you mean 'fire'?"},
        {"levl", "1", KITH_ERROR_ABSENT, "did you mean 'level'?"},
        {"resist.fier", "1", KITH_ERROR_ABSENT, "did you mean 'fire'?"},
        {"drops[2].chance", "1", KITH_ERROR_ABSENT, "Stats.drops has 2 items"},
        {"drops[-1]", "1", KITH_ERROR_ABSENT, "none at '-1'"},
        {"offset.z", "1", KITH_ERROR_ABSENT, "has no 'z'"},
        {"level.x", "1", KITH_ERROR_ABSENT, "(u8)"},
        {NULL, "1", KITH_ERROR_ABSENT, "field ''"},
        {"drops[0", "1", KITH_ERROR_ARGUMENT, "no path"},
        {"drops[0]chance", "1", KITH_ERROR_ARGUMENT, "no path"},
        {"offset.", "1", KITH_ERROR_ARGUMENT, "no path"}};
    const uint64_t before = stage_fingerprint(game);
    for (size_t i = 0; i < KITH_COUNT(cases); i++) {
        assert_refused(
            game,
            kith_set_field_text(game->world, game->cast[0], stats, cases[i].path, cases[i].text),
            cases[i].status);
        assert_blames(game, cases[i].blame);
    }
    assert_refused(game, kith_set_field_number(game->world, game->cast[0], stats, "level", 2.5),
                   KITH_ERROR_ARGUMENT);
    assert_refused(game,
                   kith_set_field_number(game->world, game->cast[0], stats, "level", INFINITY),
                   KITH_ERROR_ARGUMENT);
    assert_blames(game, "cannot hold inf");
    assert_refused(game, kith_set_field_number(game->world, game->cast[0], stats, "title", 1),
                   KITH_ERROR_ARGUMENT);
    assert_int_equal(stage_fingerprint(game), before);
}

static kith_status change_sprite(stage *game) {
    return kith_set_field_text(game->world, game->cast[0], sprite, "path", "longer.png");
}

static void a_derived_field_follows_its_source(void **state) {
    stage *game = *state;
    arrange(game);
    const Sprite *live = kith_get(game->world, game->cast[0], sprite);
    assert_ok(change_sprite(game));
    assert_refused(game, kith_set_field_text(game->world, game->cast[0], sprite, "path", ""),
                   KITH_ERROR_HOOK);
    assert_int_equal(live->texture, strlen("longer.png"));
    assert_string_equal(live->path, "longer.png");
    assert_ok(kith_set(game->world, game->cast[0], sprite, &(Sprite){"b", 0}));
    assert_int_equal(live->texture, 1);
    assert_int_equal(game->retained, 2);
}

static kith_status change_drop(stage *game) {
    return kith_set_field_number(game->world, game->cast[0], stats, "drops[1].chance", 0.125);
}

static void setting_a_field_is_all_or_nothing(void **state) {
    (void)state;
    kith_status (*const acts[])(stage *) = {change_drop, copy_drops_to_stops, change_sprite};
    for (size_t i = 0; i < KITH_COUNT(acts); i++) {
        stage_starve(arrange, acts[i]);
        stage_starve_in_loop(arrange, acts[i]);
        stage_starve_in_handler(arrange, acts[i]);
    }
}

static void a_world_may_check_the_rules(void **state) {
    stage *game = *state;
    arrange(game);
    const kith_component shape = stage_component(game, "Shape");
    const kith_component box = stage_component(game, "Box");
    const kith_component rigid = stage_component(game, "Rigid");
    const kith_component ghost = stage_component(game, "Ghost");
    assert_ok(kith_add(game->world, game->cast[0], rigid, NULL));
    kith_world *world =
        kith_world_create(game->registry, &(kith_world_options){.check_rules = true});
    for (int round = 0; round < 2; round++) { /* the second knows the quick ways */
        const kith_entity entity = kith_spawn(world);
        assert_int_equal(kith_set(world, entity, rigid, NULL), KITH_ERROR_RULE);
        assert_contains(kith_world_error(world).message, "'Rigid' requires 'Shape'");
        assert_ok(kith_add(world, entity, ghost, NULL));
        assert_ok(kith_add(world, entity, box, NULL));
        assert_int_equal(kith_add(world, entity, rigid, NULL), KITH_ERROR_RULE);
        assert_ok(kith_remove(world, entity, ghost));
        assert_ok(kith_add(world, entity, rigid, NULL));
        assert_int_equal(kith_add(world, entity, ghost, NULL), KITH_ERROR_RULE);
        assert_contains(kith_world_error(world).message, "'Ghost' conflicts with 'Rigid'");
        assert_int_equal(kith_remove(world, entity, box), KITH_ERROR_RULE);
        assert_ok(kith_add(world, entity, shape, NULL));
        assert_ok(kith_remove(world, entity, box));
    }
    const kith_entity free_of_rules = kith_spawn(world);
    assert_ok(kith_add(world, free_of_rules, shape, NULL));
    assert_int_equal(kith_query_remove(kith_query_create(world, NULL), shape), KITH_ERROR_RULE);
    assert_true(kith_has(world, free_of_rules, shape));
    kith_world_destroy(world);
}

static void arrange_strictly(stage *game) {
    game->world->check_rules = true;
    arrange(game);
}

static kith_status apply(stage *game, const char *source) {
    return kith_apply(game->world, game->cast[0], stage_id(game, source));
}

static kith_status unapply(stage *game, const char *source) {
    return kith_unapply(game->world, game->cast[0], stage_id(game, source));
}

static void applying_obeys_the_rules_as_a_whole(void **state) {
    stage *game = *state;
    arrange_strictly(game);
    const uint64_t before = stage_fingerprint(game);
    assert_refused(game, apply(game, "stone"), KITH_ERROR_RULE);
    assert_blames(game, "'Rigid' requires 'Shape'");
    assert_int_equal(stage_fingerprint(game), before);
    assert_ok(apply(game, "crate"));
    assert_ok(apply(game, "crate"));
    assert_ok(unapply(game, "crate"));

    assert_ok(apply(game, "carton"));
    assert_ok(apply(game, "stone"));
    assert_refused(game, unapply(game, "carton"), KITH_ERROR_RULE);
    assert_blames(game, "its 'Rigid' requires 'Shape'");
    assert_ok(unapply(game, "stone"));
    assert_ok(kith_add(game->world, game->cast[0], stage_component(game, "Ghost"), NULL));
    assert_refused(game, apply(game, "crate"), KITH_ERROR_RULE);
    assert_blames(game, "'Rigid' conflicts with 'Ghost'");
}

static void add_rigid(kith_world *world, const kith_message *message, void *context) {
    assert_ok(kith_add(world, message->entity, stage_component(context, "Rigid"), NULL));
}

static kith_status add_shape(stage *game) {
    return kith_add(game->world, game->cast[0], stage_component(game, "Shape"), NULL);
}

static void a_handler_of_removing_cannot_break_a_rule(void **state) {
    stage *game = *state;
    arrange_strictly(game);
    const kith_component shape = stage_component(game, "Shape");
    assert_ok(add_shape(game));
    stage_listen(game, KITH_TOPIC_REMOVING, add_rigid);
    assert_refused(game, kith_remove(game->world, game->cast[0], shape), KITH_ERROR_RULE);
    assert_true(kith_has(game->world, game->cast[0], shape));
}

static kith_status apply_crate(stage *game) {
    return apply(game, "crate");
}

static kith_status remove_sprites(stage *game) {
    return kith_query_remove(game->query, sprite);
}

static void a_checked_change_is_all_or_nothing(void **state) {
    (void)state;
    kith_status (*const acts[])(stage *) = {add_shape, apply_crate, remove_sprites};
    for (size_t i = 0; i < KITH_COUNT(acts); i++) {
        stage_starve(arrange_strictly, acts[i]);
        stage_starve_in_loop(arrange_strictly, acts[i]);
        stage_starve_in_handler(arrange_strictly, acts[i]);
    }
}

static void a_failed_lookup_keeps_its_name(void **state) {
    stage *game = *state;
    arrange(game);
    assert_gives_null(
        game, kith_factory_spawn(game->factory, kith_static_id_find(game->registry, "gobln")).bits,
        KITH_ERROR_UNKNOWN);
    assert_blames(game, "'gobln'; did you mean 'goblin'?");
    const kith_term terms[] = {{.component = kith_component_find(game->registry, "Stat")}};
    assert_refused(game, kith_add(game->world, game->cast[0], terms[0].component, NULL),
                   KITH_ERROR_UNKNOWN);
    assert_blames(game, "'Stat'; did you mean 'Stats'?");
    assert_gives_null(game,
                      kith_query_create(game->world, &(kith_query_options){KITH_TERMS(terms)}),
                      KITH_ERROR_UNKNOWN);
    assert_blames(game, "'Stat'; did you mean 'Stats'?");
    assert_gives_null(
        game, kith_query_create(game->world, &(kith_query_options){.instance_of = "Goblin"}),
        KITH_ERROR_UNKNOWN);
    assert_blames(game, "did you mean 'goblin'?");
    stage_bind(game, "Stat", 0, 0);
    assert_refused(game, kith_remove(game->world, game->cast[0], NO_COMPONENT), KITH_ERROR_UNKNOWN);
    assert_null(strstr(kith_world_error(game->world).message, "Stat"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_path_sets_one_field_of_one_entity),
        stage_test(a_whole_value_may_come_from_another_field),
        stage_test(a_misfit_is_named_and_changes_nothing),
        stage_test(a_derived_field_follows_its_source),
        cmocka_unit_test(setting_a_field_is_all_or_nothing),
        stage_test(a_world_may_check_the_rules),
        stage_test(applying_obeys_the_rules_as_a_whole),
        stage_test(a_handler_of_removing_cannot_break_a_rule),
        cmocka_unit_test(a_checked_change_is_all_or_nothing),
        stage_test(a_failed_lookup_keeps_its_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
