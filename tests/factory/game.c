#include "factory/game.h"

void load_definitions(stage *game, const char *data) {
    stage_load(
        game,
        "- {component: Health, fields: {max: {type: i32, default: 10}, armor: i32}}\n"
        "- {component: Slow, fields: {factor: {type: f32, default: 1}}}\n"
        "- {component: Aim, fields: {at: entity, route: {type: list<entity>, owned: true}}}\n"
        "- {component: Sound}\n"
        "- {component: Enemy}\n"
        "- {relation: Hears}\n"
        "- {relation: Guards, fields: {radius: f32, post: entity}}\n",
        data);
}

void load_game(stage *game) {
    load_definitions(
        game,
        "- {id: monster, abstract: true, components: {Enemy: {}, Health: {armor: 1}}}\n"
        "- {id: goblin, extends: monster, components: {Health: {max: 15}, Sound: {}}}\n"
        "- {id: chief, extends: goblin, components: {Health: {max: 30}, EntityIdentifier: {}}}\n"
        "- {id: frost, components: {Slow: {factor: 0.5}, Aim: {at: ., route: [.]}}}\n"
        "- {id: rock, components: {Health: {max: 99, armor: 9}}}\n"
        "- id: tank\n"
        "  components: {Health: {max: 50}, Aim: {at: turret/gun, route: [crew, ., turret]}}\n"
        "  relations: {Guards: {crew: {radius: 2, post: turret}}, Hears: {turret: {}}}\n"
        "  children:\n"
        "    turret:\n"
        "      components: {Sound: {}}\n"
        "      children:\n"
        "        gun: {components: {Aim: {at: ../../crew}}, relations: {Hears: {../..: {}}}}\n"
        "    crew: {extends: chief}\n");
}

Health *health_of(stage *game, kith_entity entity) {
    Health *health = KITH_GET(game->world, entity, stage_component(game, "Health"), Health);
    assert_non_null(health);
    return health;
}
