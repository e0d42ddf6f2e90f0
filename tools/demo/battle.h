/* One world of the sample game, and its rules. The component structs come from `kith gen`. */
#ifndef DEMO_BATTLE_H
#define DEMO_BATTLE_H

#include "components.h"
#include "geometry.h"

/* Each is for a component and, as its second term, Transform. */
typedef struct Queries {
    kith_query *lairs, *marchers, *monsters, *weapons, *projectiles, *keeps;
    kith_query *spinners, *faders, *sprites, *powers, *healths;
    kith_query *stages, *slowed; /* these two have only the one term */
} Queries;

typedef struct Battle {
    kith_world *world;
    kith_factory *factory;
    schema_components is;
    Queries queries;
    uint32_t random;
} Battle;

/* A component of an entity, or NULL. */
#define FIND(battle, entity, Type) KITH_TRY_GET((battle)->world, (entity), (battle)->is.Type, Type)

static inline float full_health(const Health *health) {
    return (float)health->max * health->vigor;
}

/* An empty world. False, with nothing to close, when memory runs out. */
bool battle_open(Battle *battle, kith_registry *registry, const schema_components *components,
                 const kith_world_options *options);
void battle_close(Battle *battle);

/* Spawns the first definition that has a Stage, and plays its head start. */
void battle_start(Battle *battle);
void battle_step(Battle *battle, float seconds);

/* From 0 up to 1. */
float battle_random(Battle *battle);

/* An entity's Transform on the stage, through all its parents. */
Transform battle_pose(const Battle *battle, kith_entity entity);

/* Spawns at a place. A null id gives null. */
kith_entity battle_spawn_at(Battle *battle, kith_static_id id, kith_vec2 position);

/* A lair's road as a smooth line that starts at the lair. False past the end. */
bool road_point(const Lair *lair, kith_vec2 start, size_t index, kith_vec2 *point);

/* The rules of march.c and of combat.c. */
void march_step(Battle *battle, float seconds);
void combat_step(Battle *battle, float seconds);

#endif
