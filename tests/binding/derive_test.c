/* Fields made by a function, such as a texture from a path. */
#include "support/stage_load.h"

#include <stdlib.h>

typedef struct Sprite {
    const char *path;
    char *texture; /* a copy of the path */
    char *shadow;  /* the same for a static field that has no member */
    int64_t layer;
} Sprite;

static bool load_texture(void *field, kith_value source, const kith_setup *setup) {
    const char *path = "";
    assert_null(*(char **)field);
    assert_true(kith_value_string(source, &path));
    if (strcmp(path, "missing") == 0) {
        return kith_fail(setup, "no such texture");
    }
    char *texture = malloc(strlen(path) + 1);
    if (texture) {
        memcpy(texture, path, strlen(path) + 1);
        stage_note(setup->context, path);
    }
    *(char **)field = texture;
    return texture != NULL;
}

static void release_texture(void *field, void *context) {
    (*(char **)field)[0] = '-';
    stage_note(context, *(char **)field);
    free(*(char **)field);
}

static bool double_layer(void *field, kith_value whole, const kith_setup *setup) {
    assert_ptr_equal(whole.data, setup->data->data);
    assert_true(kith_value_int(kith_value_field(whole, "layer"), field));
    *(int64_t *)field *= 2;
    return true;
}

static void destroy_sprite(void *component, kith_entity entity, void *context) {
    (void)entity;
    stage_note(context, ((Sprite *)component)->shadow ? "whole" : "half");
}

static bool copy_sprite(void *to, const void *from, const kith_setup *setup) {
    (void)to;
    (void)from;
    (void)setup;
    return true;
}

static kith_component arrange(stage *game) {
    const kith_field fields[] = {
        KITH_DERIVED(Sprite, texture, "path", load_texture, release_texture),
        KITH_FIELD(Sprite, path),
        KITH_DERIVED(Sprite, shadow, "shade", load_texture, release_texture),
        KITH_DERIVED(Sprite, layer, NULL, double_layer, NULL),
    };
    const kith_component sprite =
        kith_bind(game->registry,
                  &(kith_binding){KITH_STRUCT(Sprite), KITH_FIELDS(fields), .copy = copy_sprite,
                                  .destroy = destroy_sprite, .context = game});
    stage_load(game,
               "- {component: Sprite, fields: {path: {type: asset, default: blank},\n"
               "                               shade: {type: string, default: dim}, layer: i32}}\n",
               "- {id: orc, components: {Sprite: {path: orc, layer: 4}}}\n"
               "- {id: ghost, components: {Sprite: {path: ghost, shade: missing}}}\n");
    return sprite;
}

static void each_instance_derives_and_releases_in_reverse(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_component sprite = arrange(game);
    const kith_entity orc = stage_spawn(game, "orc");
    assert_log(game, "orc dim");
    assert_string_equal(KITH_GET(world, orc, sprite, Sprite)->texture, "orc");
    assert_int_equal(KITH_GET(world, orc, sprite, Sprite)->layer, 8);
    assert_gives_null(game, kith_get_field(world, orc, sprite, "texture").data, KITH_ERROR_ABSENT);
    assert_ok(kith_remove(world, orc, sprite));
    assert_log(game, "whole -im -rc");
    assert_ok(kith_add(world, orc, sprite, NULL));
    assert_log(game, "blank dim");
}

static void a_failing_function_releases_only_what_was_made(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    arrange(game);
    assert_gives_null(game, kith_factory_spawn(game->factory, stage_id(game, "ghost")).bits,
                      KITH_ERROR_HOOK);
    assert_blames(game, "no such texture");
    assert_blames(game, "shadow");
    assert_log(game, "ghost -host half");
    assert_int_equal(kith_world_measure(world).entities, 0);
}

static void a_derived_field_follows_an_override_or_a_value_of_its_source(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_component sprite = arrange(game);
    const char *path = "elf";
    const kith_override overrides[] = {KITH_OVERRIDE_FIELD(sprite, Sprite, path, &path)};
    const kith_entity elf =
        kith_factory_spawn_with(game->factory, stage_id(game, "orc"), overrides, 1);
    assert_log(game, "elf dim");
    const kith_entity twin = kith_spawn(world);
    assert_ok(kith_add(world, twin, sprite, kith_get(world, elf, sprite)));
    assert_log(game, "elf dim");
    assert_ok(kith_despawn(world, elf));
    assert_string_equal(KITH_GET(world, twin, sprite, Sprite)->texture, "elf");
}

static void a_derived_field_cannot_be_overridden(void **state) {
    stage *game = *state;
    const kith_component sprite = arrange(game);
    const int64_t layer = 1;
    const kith_override overrides[] = {KITH_OVERRIDE_FIELD(sprite, Sprite, layer, &layer)};
    assert_refused(
        game,
        kith_factory_spawn_many_with(game->factory, stage_id(game, "orc"), 1, overrides, 1, NULL),
        KITH_ERROR_ARGUMENT);
    assert_blames(game, "Sprite.layer");
}

/* kith_add would build it without the field, and the release could not tell. */
static void a_binding_in_c_alone_cannot_share_a_released_field(void **state) {
    stage *game = *state;
    const kith_field fields[] = {
        KITH_DERIVED(Sprite, texture, "path", load_texture, release_texture)};
    assert_true(kith_bind(game->registry, &(kith_binding){KITH_STRUCT(Sprite)}).index);
    assert_true(
        kith_bind(game->registry,
                  &(kith_binding){.name = "Sprite", KITH_FIELDS(fields), .static_type = "Picture"})
            .index);
    kith_diagnostics *problems = NULL;
    assert_int_equal(stage_try_load(game, "- {component: Picture, fields: {path: string}}\n",
                                    "- {id: orc, components: {Picture: {path: orc}}}\n", &problems),
                     KITH_ERROR_DATA);
    assert_contains(kith_diagnostics_at(problems, 0)->message, "Sprite.texture has a release");
    kith_diagnostics_destroy(problems);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(each_instance_derives_and_releases_in_reverse),
        stage_test(a_failing_function_releases_only_what_was_made),
        stage_test(a_derived_field_follows_an_override_or_a_value_of_its_source),
        stage_test(a_derived_field_cannot_be_overridden),
        stage_test(a_binding_in_c_alone_cannot_share_a_released_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
