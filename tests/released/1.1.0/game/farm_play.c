/* Plays on the farm, and writes saves that have every section between them. */
#include "looting.h"

static void save(kith_world *world, const char *path) {
    kith_diagnostics *problems = NULL;
    expect_success(kith_save(world, path, NULL, &problems), &problems);
}

/* The hero takes the dagger. Then the data drops it, and the game is saved again. */
static void save_loot(void) {
    Game game = open_looting(true);
    kith_world *world = kith_world_create(game.registry, &(kith_world_options){.uid_seed = 4});
    const kith_entity dagger = kith_child(world, spawn_as(world, "goblin", "goblin"), "dagger");
    OK(kith_reparent(world, dagger, spawn_as(world, "hero", "hero")));
    OK(kith_set_field_number(world, dagger, kith_component_find(game.registry, "Item"), "wear", 5));
    save(world, "stored/looted.save");
    kith_world_destroy(world);
    kith_registry_destroy(game.registry);

    game = open_looting(false);
    world = kith_world_create(game.registry, NULL);
    restore_into(world, "stored/looted.save");
    save(world, "stored/lost.save");
    kith_world_destroy(world);
    kith_registry_destroy(game.registry);
}

static void save_part(kith_world *world, kith_entity keeper, kith_entity camp) {
    const kith_entity stray = spawn_as(world, "wolf", "stray");
    OK(kith_reparent(world, stray, camp));
    OK(kith_relate(world, stray, farm.Likes, keeper, NULL));
    KITH_GET(world, stray, farm.Bite, farm_Bite)->prey = keeper;
    kith_diagnostics *problems = NULL;
    expect_success(kith_save_part(world, &stray, 1, "stored/part.save", NULL, &problems), &problems);
    OK(kith_despawn(world, stray));
}

int main(void) {
    Game game = open_farm("stored/farm.pack");
    kith_registry *registry = game.registry;
    kith_world *world = kith_world_create(registry, &(kith_world_options){.uid_seed = 3, .range_seed = 5});
    const kith_entity keeper = spawn_as(world, "keeper", "keeper"), camp = spawn_as(world, "camp", "camp");
    const kith_entity wolf = spawn_as(world, "wolf", "wolf"), risen = spawn_as(world, "wolf", "risen");
    const kith_entity potion = spawn_as(world, "potion", "potion");

    /* Modes, and the mark that a switch leaves. */
    KITH_GET(world, wolf, farm.Health, farm_Health)->current = 3;
    KITH_GET(world, wolf, farm.Health, farm_Health)->cooldown = 2;
    OK(kith_mode_enter(world, wolf, "cub"));
    KITH_GET(world, wolf, farm.Speed, farm_Speed)->turn = 3;
    OK(kith_mode_enter(world, wolf, KITH_GET(world, wolf, farm.Tameable, farm_Tameable)->becomes));
    OK(kith_mode_enter(world, wolf, "elder"));

    /* Play adds and removes what a mode then adds and removes too. */
    OK(kith_remove(world, risen, farm.Wander));
    OK(kith_add(world, risen, farm.Follow, NULL));
    OK(kith_mode_enter(world, risen, "pet"));
    OK(kith_become(world, risen, id(world, "alpha")));
    OK(kith_apply(world, keeper, KITH_GET(world, wolf, farm.Bite, farm_Bite)->inflicts));
    OK(kith_set_child_name(world, kith_clone(world, wolf), "twin"));

    /* Loot, pairs, and what is disabled or not saved. */
    const kith_entity collar = kith_child(world, wolf, "collar");
    OK(kith_reparent(world, collar, keeper));
    OK(kith_relate(world, keeper, farm.Holds, potion, NULL));
    OK(KITH_RELATE(world, keeper, farm.Holds, collar, farm_Holds, &(farm_Holds){2}));
    OK(kith_relate(world, potion, farm.Orbits, camp, NULL));
    OK(kith_set_enabled(world, kith_child(world, camp, "tent"), false));
    OK(kith_add(world, spawn_as(world, "keeper", "preview"), kith_component_find(registry, "Unsaved"), NULL));

    /* Each kind of value changes. */
    OK(kith_set_field_text(world, potion, farm.Flask, "smell", "rain"));
    OK(kith_set_field_number(world, potion, farm.Flask, "holds.water", 4));
    OK(kith_set_field_number(world, potion, farm.Flask, "by_season[winter]", 5));
    OK(kith_set_field_number(world, potion, farm.Flask, "by_kind.wolf", 6));
    OK(kith_set_field_number(world, potion, farm.Flask, "weight.high", 2.5));
    OK(kith_set_field(world, potion, farm.Flask, "seal", (kith_value){0}));
    KITH_GET(world, potion, farm.Flask, farm_Flask)->glow.value.power = 7;
    OK(kith_set_field_text(world, risen, farm.Tameable, "becomes", "asleep"));

    save_part(world, keeper, camp);
    print_farm(&game, world, false);
    save(world, "stored/farm.save");
    kith_world_destroy(world);
    kith_registry_destroy(registry);
    save_loot();
    return 0;
}
