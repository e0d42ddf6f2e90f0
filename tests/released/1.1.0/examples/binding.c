/* Binds C structs to static-data types, loads the definitions and spawns one. */
#include <kith/kith.h>
#include <kith/loader.h>
#include <stdio.h>

typedef struct Health {
    int32_t max, current;
    float cooldown;
} Health;

typedef struct Sprite {
    int texture;
} Sprite;

static bool load_texture(void *field, kith_value source, const kith_setup *setup) {
    const char *path = NULL;
    if (!kith_value_string(source, &path) || path[0] == '\0') {
        return kith_fail(setup, "the sprite has no path");
    }
    printf("loading %s\n", path);
    *(int *)field = 7;
    return true;
}

static void release_texture(void *field, void *context) {
    (void)context;
    printf("releasing texture %d\n", *(int *)field);
}

int main(void) {
    const kith_field health_fields[] = {
        KITH_FIELD(Health, max),                 /* starts as the static field of the same name */
        KITH_FIELD_FROM(Health, current, "max"), /* starts as another one */
        KITH_STATE(Health, cooldown),            /* never set from data, but saved */
    };
    const kith_field sprite_fields[] = {
        KITH_DERIVED(Sprite, texture, "path", load_texture, release_texture),
    };
    kith_registry *registry = kith_registry_create(NULL);
    const kith_component health =
        kith_bind(registry, &(kith_binding){KITH_STRUCT(Health), KITH_FIELDS(health_fields)});
    kith_bind(registry, &(kith_binding){KITH_STRUCT(Sprite), KITH_FIELDS(sprite_fields)});

    kith_diagnostics *problems = NULL;
    const kith_status loaded = kith_load(registry, "game", &problems);
    kith_diagnostics_print(problems, stderr);
    kith_diagnostics_destroy(problems);
    if (loaded != KITH_OK) {
        kith_registry_destroy(registry);
        return 1;
    }

    kith_world *world = kith_world_create(registry, NULL);
    kith_factory *factory = kith_factory_create(world);
    const kith_entity goblin = kith_factory_spawn(factory, kith_static_id_find(registry, "goblin"));
    Health *state = KITH_GET(world, goblin, health, Health);
    state->current -= 4;
    printf("%s has %d of %d\n", kith_static_data_of(world, goblin)->name, state->current,
           state->max);

    if (kith_entity_is_null(
            kith_factory_spawn(factory, kith_static_id_find(registry, "monster")))) {
        printf("monster: %s\n", kith_status_text(kith_world_error(world).status));
    }

    kith_world_destroy(world);
    kith_registry_destroy(registry);
    return 0;
}

/* Output:
loading goblin.png
goblin has 11 of 15
monster: the definition cannot be spawned by itself
releasing texture 7
*/
