/* Opens the stored saves, under the project's folder and under its packs. */
#include "game.h"

int main(void) {
    Game game = open_game(NULL);
    print_save(&game, "stored/all-entities.save", true);
    print_save(&game, "stored/old-names.save", true);
    kith_registry_destroy(game.registry);

    game = open_game("stored/game.pack");
    print_save(&game, "stored/played.save", true);
    print_save(&game, "stored/old-names.save", true);
    kith_registry_destroy(game.registry);

    /* Without the mods, what play left alone follows the data, but not in a save of everything. */
    game = open_game("stored/no-mods.pack");
    print_save(&game, "stored/played.save", true);
    print_save(&game, "stored/everything.save", true);
    kith_registry_destroy(game.registry);
    return 0;
}
