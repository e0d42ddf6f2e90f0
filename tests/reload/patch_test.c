/* What a reload does to the values and components of live entities. */
#include "reload/studio.h"

#define SCHEMAS                                                                                    \
    "- {component: Health, fields: {max: i32, regen: i32}}\n"                                      \
    "- {component: Sprite, fields: {image: string, layer: i32}}\n"                                 \
    "- {component: Slow, fields: {by: i32}}\n"                                                     \
    "- {component: Enemy}\n"                                                                       \
    "- {component: Bag, fields: {items: {type: list<i32>, owned: true}}}\n"                        \
    "- {component: Box, provides: Shape, fields: {side: i32}}\n"                                   \
    "- {component: Ball, provides: Shape, fields: {radius: i32}}\n"
#define GOBLIN(components) "- {id: goblin, components: {" components "}}\n"

typedef struct Health {
    int32_t max, current, hits;
} Health;

typedef struct Sprite {
    char *texture;
    int32_t layer;
} Sprite;

typedef struct Shape {
    int32_t size, corners;
} Shape;

static int textures;
static char heard[256];

static bool load_texture(void *field, kith_value source, const kith_setup *setup) {
    const char *image = NULL;
    assert_true(kith_value_string(source, &image));
    if (strcmp(image, "corrupt") == 0) {
        return kith_fail(setup, "the image is corrupt");
    }
    *(char **)field = strdup(image);
    textures++;
    return true;
}

static void free_texture(void *field, void *context) {
    (void)context;
    free(*(char **)field);
    textures--;
}

static kith_component bind_sprite(studio *game) {
    const kith_field fields[] = {KITH_DERIVED(Sprite, texture, "image", load_texture, free_texture),
                                 KITH_FIELD(Sprite, layer)};
    textures = 0;
    return kith_bind(game->registry, &(kith_binding){KITH_STRUCT(Sprite), KITH_FIELDS(fields)});
}

static kith_component bind_health(studio *game, kith_reload_hook reload) {
    const kith_field fields[] = {KITH_FIELD(Health, max), KITH_FIELD_FROM(Health, current, "max"),
                                 KITH_STATE(Health, hits)};
    return kith_bind(game->registry,
                     &(kith_binding){KITH_STRUCT(Health), KITH_FIELDS(fields), .reload = reload});
}

static void what_the_game_changed_stays(void **state) {
    studio *game = *state;
    const kith_component health = bind_health(game, NULL);
    studio_load(game, SCHEMAS, GOBLIN("Health: {max: 100}"));
    const kith_entity hurt = studio_spawn(game, "goblin");
    const kith_entity whole = studio_spawn(game, "goblin");
    *KITH_GET(game->world, hurt, health, Health) = (Health){100, 37, 4};

    const kith_reload_report *report = studio_edit(game, NULL, GOBLIN("Health: {max: 150}"));
    assert_looks(game, hurt, "goblin(Health{max:150 current:37 hits:4})");
    assert_looks(game, whole, "goblin(Health{max:150 current:150 hits:0})");
    assert_looks(game, studio_spawn(game, "goblin"), "goblin(Health{max:150 current:150 hits:0})");
    assert_int_equal(report->instances_patched, 2);
    assert_int_equal(report->values_left_alone, 1);
}

static void descendants_and_every_world_follow(void **state) {
    studio *game = *state;
#define KIN                                                                                        \
    "- {id: chief, extends: goblin, components: {Slow: {by: {$mul: 2}}}}\n"                        \
    "- {id: runt, extends: goblin, components: {Slow: {by: 1}}}\n"
    studio_load(game, SCHEMAS, GOBLIN("Slow: {by: 5}") KIN);
    const kith_entity runt = studio_spawn(game, "runt");
    kith_world *other = kith_world_create(game->registry, NULL);
    const kith_entity chief =
        kith_factory_spawn(kith_factory_create(other), studio_id(game, "chief"));

    const kith_reload_report *report = studio_edit(game, NULL, GOBLIN("Slow: {by: 7}") KIN);
    assert_changed(game, report, "chief goblin");
    assert_int_equal(report->instances_patched, 1);
    assert_description(describe_entity(other, chief), "chief(Slow{by:14})");
    assert_looks(game, runt, "runt(Slow{by:1})");
    kith_world_destroy(other);
}

static void clamp_health(void *component, const kith_patch *patch) {
    Health *health = component;
    int64_t before = 0;
    int64_t after = 0;
    assert_true(kith_value_int(kith_static_field(patch->before, "max"), &before));
    assert_true(kith_value_int(kith_static_field(patch->after, "max"), &after));
    assert_int_equal(((const Health *)patch->previous)->max, before);
    assert_int_equal(health->max, after);
    health->current = health->current < health->max ? health->current : health->max;
    health->hits++;
    if (health->current == 0) {
        assert_ok(kith_despawn(patch->world, patch->entity));
    }
}

static void a_hook_has_the_last_word(void **state) {
    studio *game = *state;
    const kith_component health = bind_health(game, clamp_health);
    studio_load(game, SCHEMAS, GOBLIN("Health: {max: 100}"));
    const kith_entity doomed = studio_spawn(game, "goblin");
    const kith_entity goblin = studio_spawn(game, "goblin");
    KITH_GET(game->world, doomed, health, Health)->current = 0;
    KITH_GET(game->world, goblin, health, Health)->current = 80;

    studio_edit(game, NULL, GOBLIN("Health: {max: 50}"));
    assert_false(kith_alive(game->world, doomed));
    assert_looks(game, goblin, "goblin(Health{max:50 current:50 hits:1})");

    /* It runs for data that no field copies, and not for an edit elsewhere. */
    studio_edit(game, NULL, GOBLIN("Health: {max: 50, regen: 1}"));
    studio_edit(game, NULL, GOBLIN("Health: {max: 50, regen: 1}, Enemy: {}"));
    assert_looks(game, goblin, "goblin(Enemy Health{max:50 current:50 hits:2})");
}

static void derived_fields_are_made_again(void **state) {
    studio *game = *state;
    const kith_component sprite = bind_sprite(game);
    studio_load(game, SCHEMAS, GOBLIN("Sprite: {image: a}"));
    const kith_entity goblin = studio_spawn(game, "goblin");
    studio_edit(game, NULL, GOBLIN("Sprite: {image: b}"));
    const char *texture = KITH_GET(game->world, goblin, sprite, Sprite)->texture;
    assert_string_equal(texture, "b");
    assert_int_equal(textures, 1);

    studio_edit(game, NULL, GOBLIN("Sprite: {image: b, layer: 2}"));
    assert_ptr_equal(KITH_GET(game->world, goblin, sprite, Sprite)->texture, texture);
    studio_edit(game, NULL, GOBLIN(""));
    assert_int_equal(textures, 0);
}

static void a_derived_field_follows_the_member_it_is_made_from(void **state) {
    studio *game = *state;
    typedef struct Skin {
        const char *image;
        char *texture;
    } Skin;
    const kith_field fields[] = {KITH_FIELD(Skin, image),
                                 KITH_DERIVED(Skin, texture, "image", load_texture, free_texture)};
    const kith_component skin =
        kith_bind(game->registry,
                  &(kith_binding){KITH_STRUCT(Skin), KITH_FIELDS(fields), .static_type = "Sprite"});
    studio_load(game, SCHEMAS, GOBLIN("Sprite: {image: a}"));
    const char *image = "own";
    const kith_entity plain = studio_spawn(game, "goblin");
    const kith_entity special =
        kith_factory_spawn_with(game->factory, studio_id(game, "goblin"),
                                &(kith_override)KITH_OVERRIDE_FIELD(skin, Skin, image, &image), 1);
    studio_edit(game, NULL, GOBLIN("Sprite: {image: b}"));
    assert_string_equal(KITH_GET(game->world, plain, skin, Skin)->texture, "b");
    assert_string_equal(KITH_GET(game->world, special, skin, Skin)->texture, "own");
}

static void a_failing_hook_undoes_the_whole_reload(void **state) {
    studio *game = *state;
    const kith_component sprite = bind_sprite(game);
#define ORC(components) "- {id: orc, components: {" components "}}\n"
    studio_load(game, SCHEMAS, GOBLIN("Sprite: {image: a}") ORC("Sprite: {image: a}"));
    const kith_entity goblin = studio_spawn(game, "goblin");
    studio_spawn(game, "orc");
    char *registry = describe_registry(game->registry);

    studio_write(game, "data/all.yaml",
                 GOBLIN("Sprite: {image: b, layer: 1}, Slow: {}") ORC("Sprite: {image: corrupt}"));
    const kith_reload_report *report = studio_await(game, false);
    assert_int_equal(report->status, KITH_ERROR_HOOK);
    assert_contains(studio_diagnostic(report, "hook")->message, "the image is corrupt");
    assert_looks(game, goblin, "goblin(Sprite{layer:0})");
    assert_string_equal(KITH_GET(game->world, goblin, sprite, Sprite)->texture, "a");
    assert_int_equal(textures, 2);
    assert_description(describe_registry(game->registry), registry);
    free(registry);
}

static void components_come_and_go_with_the_definition(void **state) {
    studio *game = *state;
    studio_load(game, SCHEMAS, GOBLIN("Slow: {by: 1}, EntityIdentifier: {}"));
    const kith_entity goblin = studio_spawn(game, "goblin");
    const kith_uid uid = kith_uid_of(game->world, goblin);
    studio_edit(game, NULL, GOBLIN("Enemy: {}, Bag: {items: [1]}, EntityIdentifier: {}"));
    assert_looks(game, goblin, "goblin(Bag{items:[1]} Enemy EntityIdentifier)");
    assert_int_equal(kith_uid_find(game->world, uid).bits, goblin.bits);

    studio_edit(game, NULL, GOBLIN(""));
    assert_true(kith_entity_is_null(kith_uid_find(game->world, uid)));
    studio_edit(game, NULL, GOBLIN("EntityIdentifier: {}"));
    assert_int_equal(kith_uid_find(game->world, kith_uid_of(game->world, goblin)).bits,
                     goblin.bits);
}

static void a_component_that_the_game_added_outlasts_the_definitions(void **state) {
    studio *game = *state;
    studio_load(game, SCHEMAS, GOBLIN(""));
    const kith_entity slowed = studio_spawn(game, "goblin");
    const kith_entity plain = studio_spawn(game, "goblin");
    assert_ok(kith_add(game->world, slowed, studio_component(game, "Slow"), &(int32_t){3}));
    studio_edit(game, NULL, GOBLIN("Slow: {by: 3}"));
    studio_edit(game, NULL, GOBLIN("Slow: {by: 4}"));
    assert_looks(game, slowed, "goblin(Slow{by:3})");
    assert_looks(game, plain, "goblin(Slow{by:4})");
    studio_edit(game, NULL, GOBLIN(""));
    assert_looks(game, slowed, "goblin(Slow{by:3})");
    assert_looks(game, plain, "goblin()");

    /* Once the game has let go of it, the definition decides again. */
    assert_ok(kith_remove(game->world, slowed, studio_component(game, "Slow")));
    studio_edit(game, NULL, GOBLIN("Slow: {by: 5}"));
    assert_looks(game, slowed, "goblin(Slow{by:5})");
}

static void a_component_that_the_game_removed_stays_away(void **state) {
    studio *game = *state;
    studio_load(game, SCHEMAS, GOBLIN("Slow: {by: 1}"));
    const kith_entity freed = studio_spawn(game, "goblin");
    const kith_entity plain = studio_spawn(game, "goblin");
    assert_ok(kith_remove(game->world, freed, studio_component(game, "Slow")));
    studio_edit(game, NULL, GOBLIN("Slow: {by: 2}"));
    studio_edit(game, NULL, GOBLIN(""));
    studio_edit(game, NULL, GOBLIN("Slow: {by: 3}"));
    assert_looks(game, freed, "goblin()");
    assert_looks(game, plain, "goblin(Slow{by:3})");
}

static void a_borrowed_component_follows_its_own_source(void **state) {
    studio *game = *state;
#define FROST(components) "- {id: frost, components: {" components "}}\n"
    studio_load(game, SCHEMAS, GOBLIN("Slow: {by: 1}") FROST("Slow: {by: 1}"));
    const kith_component slow = studio_component(game, "Slow");
    const kith_entity bare = kith_spawn(game->world);
    const kith_entity goblin = studio_spawn(game, "goblin");
    assert_ok(kith_remove(game->world, goblin, slow));
    assert_ok(kith_add_from(game->world, goblin, slow, studio_id(game, "frost")));
    assert_ok(kith_add_from(game->world, bare, slow, studio_id(game, "frost")));

    studio_edit(game, NULL, GOBLIN("Slow: {by: 2}") FROST("Slow: {by: 1}"));
    assert_looks(game, goblin, "goblin(Slow{by:1})");
    assert_int_equal(studio_edit(game, NULL, GOBLIN("") FROST("Slow: {by: 9}"))->instances_patched,
                     2);
    assert_looks(game, bare, "bare(Slow{by:9})");
    studio_edit(game, NULL, GOBLIN("") FROST(""));
    assert_looks(game, goblin, "goblin(Slow{by:9})");
}

static void owned_lists_compare_by_content(void **state) {
    studio *game = *state;
    studio_load(game, SCHEMAS, GOBLIN("Bag: {items: [1, 2]}"));
    const kith_entity rich = studio_spawn(game, "goblin");
    const kith_entity plain = studio_spawn(game, "goblin");
    assert_ok(KITH_ARRAY_PUSH(game->world, studio_field(game, rich, "Bag", "items"), int32_t,
                              &(int32_t){9}));
    assert_int_equal(studio_edit(game, NULL, GOBLIN("Bag: {items: [3]}"))->values_left_alone, 1);
    assert_ok(KITH_ARRAY_PUSH(game->world, studio_field(game, plain, "Bag", "items"), int32_t,
                              &(int32_t){4}));
    assert_looks(game, rich, "goblin(Bag{items:[1, 2, 9]})");
    assert_looks(game, plain, "goblin(Bag{items:[3, 4]})");
}

static bool construct_box(void *component, const kith_setup *setup) {
    (void)setup;
    ((Shape *)component)->corners = 4;
    return true;
}

static void another_provider_builds_the_component_afresh(void **state) {
    studio *game = *state;
    const kith_field box[] = {KITH_FIELD_FROM(Shape, size, "side"), KITH_STATE(Shape, corners)};
    const kith_field ball[] = {KITH_FIELD_FROM(Shape, size, "radius")};
    kith_bind(game->registry, &(kith_binding){KITH_STRUCT(Shape), KITH_FIELDS(box),
                                              .static_type = "Box", .construct = construct_box});
    kith_bind(game->registry,
              &(kith_binding){KITH_STRUCT(Shape), KITH_FIELDS(ball), .static_type = "Ball"});
    studio_load(game, SCHEMAS, GOBLIN("Ball: {radius: 2}"));
    const kith_entity goblin = studio_spawn(game, "goblin");
    studio_edit(game, NULL, GOBLIN("Box: {side: 5}"));
    assert_looks(game, goblin, "goblin(Shape{size:5 corners:4})");
}

static void another_provider_keeps_what_the_game_changed(void **state) {
    studio *game = *state;
    const kith_field box[] = {KITH_FIELD_FROM(Shape, size, "side"), KITH_STATE(Shape, corners)};
    const kith_field ball[] = {KITH_FIELD_FROM(Shape, size, "radius")};
    const kith_component shape =
        kith_bind(game->registry,
                  &(kith_binding){KITH_STRUCT(Shape), KITH_FIELDS(box), .static_type = "Box"});
    kith_bind(game->registry,
              &(kith_binding){KITH_STRUCT(Shape), KITH_FIELDS(ball), .static_type = "Ball"});
    studio_load(game, SCHEMAS, GOBLIN("Ball: {radius: 2}"));
    const kith_entity goblin = studio_spawn(game, "goblin");
    *KITH_GET(game->world, goblin, shape, Shape) = (Shape){9, 3};
    assert_int_equal(studio_edit(game, NULL, GOBLIN("Box: {side: 5}"))->values_left_alone, 1);
    assert_looks(game, goblin, "goblin(Shape{size:9 corners:3})");
}

static bool double_radius(void *field, kith_value source, const kith_setup *setup) {
    (void)setup;
    int64_t radius = 0;
    assert_true(kith_value_int(source, &radius));
    *(int32_t *)field = (int32_t)radius * 2;
    return true;
}

static void a_saved_field_that_a_function_starts_is_compared_with_its_result(void **state) {
    studio *game = *state;
    const kith_field box[] = {KITH_FIELD_FROM(Shape, size, "side")};
    const kith_field ball[] = {KITH_DERIVED(Shape, size, "radius", double_radius, NULL)};
    const kith_component shape =
        kith_bind(game->registry,
                  &(kith_binding){KITH_STRUCT(Shape), KITH_FIELDS(box), .static_type = "Box"});
    kith_bind(game->registry,
              &(kith_binding){KITH_STRUCT(Shape), KITH_FIELDS(ball), .static_type = "Ball"});
    studio_load(game, SCHEMAS, GOBLIN("Ball: {radius: 2}"));
    const kith_entity plain = studio_spawn(game, "goblin");
    const kith_entity grown = studio_spawn(game, "goblin");
    KITH_GET(game->world, grown, shape, Shape)->size = 9;
    studio_edit(game, NULL, GOBLIN("Ball: {radius: 3}"));
    assert_looks(game, plain, "goblin(Shape{size:6})");
    assert_looks(game, grown, "goblin(Shape{size:9})");
}

static void instances_of_a_deleted_definition_live_on(void **state) {
    studio *game = *state;
    studio_load(game, SCHEMAS, GOBLIN("Slow: {by: 1}") ORC(""));
    const kith_entity goblin = studio_spawn(game, "goblin");
    const kith_static_id id = studio_id(game, "goblin");
    const kith_reload_report *report = studio_edit(game, NULL, "[]");
    assert_int_equal(kith_diagnostics_count(report->diagnostics), 1);
    assert_contains(studio_diagnostic(report, "deleted-definition")->message, "'goblin'");
    assert_looks(game, goblin, "goblin(Slow{by:1})");
    assert_int_equal(kith_static_id_count(game->registry), 0);
    assert_true(kith_entity_is_null(kith_factory_spawn(game->factory, id)));

    studio_edit(game, NULL, GOBLIN("Slow: {by: 2}"));
    assert_looks(game, goblin, "goblin(Slow{by:2})");
}

#define HOBGOBLIN(by) "- {id: hobgoblin, formerly: [goblin], components: {Slow: {by: " #by "}}}\n"

static void formerly_carries_instances_to_a_new_id(void **state) {
    studio *game = *state;
    studio_load(game, SCHEMAS, GOBLIN("Slow: {by: 1}"));
    const kith_entity goblin = studio_spawn(game, "goblin");
    const kith_entity bare = kith_spawn(game->world);
    assert_ok(kith_add_from(game->world, bare, studio_component(game, "Slow"),
                            studio_id(game, "goblin")));
    const kith_reload_report *report = studio_edit(game, NULL, HOBGOBLIN(2));
    assert_changed(game, report, "goblin hobgoblin");
    assert_int_equal(kith_diagnostics_count(report->diagnostics), 0);
    studio_edit(game, NULL, HOBGOBLIN(3));
    assert_looks(game, goblin, "hobgoblin(Slow{by:3})");
    assert_looks(game, bare, "bare(Slow{by:3})");
    kith_query *query =
        kith_query_create(game->world, &(kith_query_options){.instance_of = "hobgoblin"});
    assert_int_equal(kith_query_count(query), 1);
}

static void formerly_may_be_written_a_save_later(void **state) {
    studio *game = *state;
    studio_load(game, SCHEMAS, GOBLIN("Slow: {by: 1}"));
    const kith_entity goblin = studio_spawn(game, "goblin");
    studio_edit(game, NULL, "- {id: hobgoblin, components: {Slow: {by: 2}}}\n");
    assert_looks(game, goblin, "goblin(Slow{by:1})");
    studio_edit(game, NULL, HOBGOBLIN(2));
    assert_looks(game, goblin, "hobgoblin(Slow{by:2})");
}

static void live_patching_can_be_switched_off(void **state) {
    studio *game = *state;
    game->options.no_live_patching = true;
    studio_load(game, SCHEMAS, GOBLIN("Slow: {by: 1}"));
    const kith_entity goblin = studio_spawn(game, "goblin");
    assert_int_equal(studio_edit(game, NULL, GOBLIN("Slow: {by: 2}, Enemy: {}"))->instances_patched,
                     0);
    assert_looks(game, goblin, "goblin(Slow{by:1})");
    assert_looks(game, studio_spawn(game, "goblin"), "goblin(Enemy Slow{by:2})");
}

static void hear(kith_world *world, const kith_message *message, void *context) {
    const kith_registry *registry = kith_world_registry(world);
    const kith_component_info *info = kith_component_describe(registry, message->component);
    const size_t length = strlen(heard);
    snprintf(heard + length, sizeof heard - length, "%s%s ", (const char *)context,
             info ? info->name : kith_static_id_name(registry, message->static_id));
}

static void listen(studio *game, kith_topic topic, const char *mark) {
    assert_true(
        kith_subscribe(game->world,
                       &(kith_subscriber){.topic = topic, .handler = hear, .context = (void *)mark})
            .bits);
}

static void subscribers_hear_what_changed(void **state) {
    studio *game = *state;
    studio_load(game, SCHEMAS,
                "- {id: goblin, components: {Slow: {}}, children: {hat: {}}}\n" ORC(""));
    studio_spawn(game, "goblin");
    listen(game, KITH_TOPIC_DEFINITION_CHANGED, "~");
    listen(game, KITH_TOPIC_ADDED, "+");
    listen(game, KITH_TOPIC_REMOVED, "-");
    listen(game, KITH_TOPIC_SPAWNED, "*");
    listen(game, KITH_TOPIC_DESPAWNING, "/");
    heard[0] = '\0';
    studio_edit(game, NULL, "- {id: goblin, components: {Enemy: {}}, children: {cap: {}}}\n");
    assert_string_equal(heard, "/goblin/hat *goblin/cap -Slow +Enemy ~goblin ~orc ");
}

static void reload_again(kith_world *world, const kith_message *message, void *context) {
    studio *game = context;
    (void)world;
    (void)message;
    assert_null(kith_reloader_poll(game->reloader));
    assert_null(studio_reload(game));
    assert_looks(game, studio_spawn(game, "goblin"), "goblin(Enemy)");
}

static void a_handler_can_spawn_but_not_reload(void **state) {
    studio *game = *state;
    studio_load(game, SCHEMAS, GOBLIN(""));
    kith_subscribe(game->world, &(kith_subscriber){.topic = KITH_TOPIC_DEFINITION_CHANGED,
                                                   .handler = reload_again,
                                                   .context = game});
    studio_edit(game, NULL, GOBLIN("Enemy: {}"));
    assert_int_equal(kith_world_measure(game->world).entities, 1);
}

static void a_poll_inside_a_query_is_refused_and_the_next_applies(void **state) {
    studio *game = *state;
    studio_load(game, SCHEMAS, GOBLIN("Slow: {by: 1}"));
    const kith_entity goblin = studio_spawn(game, "goblin");
    kith_rows rows = kith_query_begin(kith_query_create(game->world, NULL));
    assert_true(kith_query_next(&rows));
    studio_write(game, "data/all.yaml", GOBLIN("Slow: {by: 2}"));
    assert_int_equal(studio_await(game, false)->status, KITH_ERROR_BUSY);
    assert_null(studio_run(game, 100));
    kith_query_end(&rows);
    studio_await(game, true);
    assert_looks(game, goblin, "goblin(Slow{by:2})");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        studio_test_both(what_the_game_changed_stays),
        studio_test(descendants_and_every_world_follow),
        studio_test(a_hook_has_the_last_word),
        studio_test(derived_fields_are_made_again),
        studio_test(a_derived_field_follows_the_member_it_is_made_from),
        studio_test(a_failing_hook_undoes_the_whole_reload),
        studio_test(components_come_and_go_with_the_definition),
        studio_test(a_component_that_the_game_added_outlasts_the_definitions),
        studio_test(a_component_that_the_game_removed_stays_away),
        studio_test(a_borrowed_component_follows_its_own_source),
        studio_test(owned_lists_compare_by_content),
        studio_test(another_provider_builds_the_component_afresh),
        studio_test(another_provider_keeps_what_the_game_changed),
        studio_test(a_saved_field_that_a_function_starts_is_compared_with_its_result),
        studio_test(instances_of_a_deleted_definition_live_on),
        studio_test(formerly_carries_instances_to_a_new_id),
        studio_test(formerly_may_be_written_a_save_later),
        studio_test(live_patching_can_be_switched_off),
        studio_test(subscribers_hear_what_changed),
        studio_test(a_handler_can_spawn_but_not_reload),
        studio_test_both(a_poll_inside_a_query_is_refused_and_the_next_applies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
