/* Opens the farm's stored saves, under its packs and under its folder with a further mod. */
#include "looting.h"

static void print_saves(Game game, const char *path, const char *part) {
    kith_world *world = kith_world_create(game.registry, NULL);
    const kith_names mods = kith_registry_mods(game.registry);
    printf("== %s", path);
    for (size_t i = 0; i < mods.count; i++) printf(", %s", mods.items[i]);
    printf("\n");
    restore_into(world, path);
    if (part) restore_into(world, part);
    print_farm(&game, world, true);
    kith_world_destroy(world);
    kith_registry_destroy(game.registry);
}

static Game open_modded_pack(void) {
    const char *const mods[] = {"farm/mods/hats"};
    Game game = {.registry = kith_registry_create(NULL)};
    const kith_load_options options = {.folder = ".", .pack = "stored/moddable.pack", .mods = mods, .mod_count = 1};
    kith_diagnostics *problems = NULL;
    expect_success(kith_load_with(game.registry, &options, &problems), &problems);
    return game;
}

int main(void) {
    print_saves(open_farm("stored/farm.pack"), "stored/farm.save", "stored/part.save");
    print_saves(open_farm("stored/moddable.pack"), "stored/farm.save", NULL);
    print_saves(open_farm(NULL), "stored/farm.save", NULL);
    print_saves(open_modded_pack(), "stored/farm.save", NULL);
    print_saves(open_looting(false), "stored/looted.save", NULL);
    /* The goblin gains no second dagger. */
    print_saves(open_looting(true), "stored/lost.save", NULL);
    return 0;
}
