/* The small game that the factory's tests spawn from. */
#ifndef KITH_TESTS_FACTORY_GAME_H
#define KITH_TESTS_FACTORY_GAME_H

#include "support/stage_load.h"

/* Both are unbound, in the schema's own layout. */
typedef struct Health {
    int32_t max, armor;
} Health;

typedef struct Aim {
    kith_entity at;
    kith_array route; /* of kith_entity */
} Aim;

/* Loads the definitions: monster (abstract), goblin, chief, frost, rock and tank. */
void load_game(stage *game);

/* The same with other definitions. */
void load_definitions(stage *game, const char *data);

Health *health_of(stage *game, kith_entity entity);

#endif
