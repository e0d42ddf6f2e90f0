/* Two versions of a small game. The second has taken the goblin's children away. */
#include "farm.h"

static inline Game open_looting(bool armed) {
    static const char schemas[] = "- {component: Item, fields: {price: u32, wear: u8}}\n"
                                  "- {relation: Leash}\n";
    char data[512];
    snprintf(data, sizeof data,
             "- {id: knife, abstract: true, components: {Item: {price: 3}}}\n"
             "- {id: hero, components: {EntityIdentifier: {}}, relations: {Leash: {.: {}}}}\n"
             "- {id: goblin, components: {EntityIdentifier: {}}, children: {%s}}\n",
             armed ? "dagger: {extends: knife, components: {Item: {price: 8}}}" : "");
    const kith_memory_file files[] = {{"schemas/a.yaml", schemas, sizeof schemas - 1},
                                      {"data/a.yaml", data, strlen(data)}};
    Game game = {.registry = kith_registry_create(NULL)};
    bind_one(&game, (kith_binding){.name = "Tie", .kind = KITH_COMPONENT_RELATION, .static_type = "Leash"});
    OK(kith_load_memory(game.registry, files, KITH_COUNT(files), NULL));
    return game;
}
