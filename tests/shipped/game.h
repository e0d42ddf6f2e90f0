/* A small game on the project in fixtures/, with one of each thing that a save has to carry. It
 * needs kith::runtime alone, and no test library. */
#ifndef KITH_TESTS_SHIPPED_GAME_H
#define KITH_TESTS_SHIPPED_GAME_H

#include <kith/kith.h>

#define GAME_FIXTURES KITH_SOURCE_FOLDER "/tests/shipped/fixtures"
#define GAME_PACK GAME_FIXTURES "/v2.pack"
#define GAME_SAVE GAME_FIXTURES "/v2.save"
/* The same project with the mod in fixtures/farm, and a part of a world with every section. */
#define FARM_PACK GAME_FIXTURES "/v2-farm.pack"
#define FARM_SAVE GAME_FIXTURES "/v2-farm.save"

typedef struct Health {
    int32_t max, current;
    float cooldown; /* state */
    int32_t flash;  /* transient; the constructor sets it to 7 */
} Health;

typedef struct Sprite {
    const char *image;
    char *texture; /* derived: a copy of `image` */
} Sprite;

/* In C alone. It owns memory, which its hooks save. */
typedef struct Journal {
    int32_t pages; /* state */
    char *note;
    kith_entity about;
} Journal;

/* In C alone: tells apart roots that have no UID. */
typedef struct Label {
    uint32_t number;
} Label;

/* The object of a link. It is freed with its last link. */
typedef struct Body {
    int64_t mass;
    size_t links;
} Body;

/* These three have the schema's layout. */
typedef struct Stack {
    kith_static_id item;
    uint16_t count;
} Stack;

typedef struct Waypoint {
    kith_vec2 at;
    kith_entity who;
} Waypoint;

typedef struct Patrol {
    kith_entity leader;
    kith_array route;
} Patrol;

/* Must stay where it is. */
typedef struct game {
    kith_registry *registry;
    kith_world *world;
    kith_factory *factory;
    kith_component health, sprite, journal, label, alarm, body;
    kith_entity *spawned; /* each entity that the world announced, in order */
    size_t spawned_count, spawned_capacity;
    size_t resources; /* textures, notes and bodies not yet freed */
    size_t hook_calls;
    size_t failing_hook; /* the call that fails, from 1; 0: none */
} game;

/* A registry with the bindings and nothing loaded. `allocator` may be NULL. */
bool game_open(game *play, const kith_allocator *allocator);

/* The same, with that storage for all that C binds. */
bool game_open_with(game *play, const kith_allocator *allocator, kith_storage_kind storage);

/* Replaces the world, once the data is loaded. */
bool game_start(game *play, uint64_t uid_seed);
void game_close(game *play);

kith_entity game_spawn(const game *play, const char *id);
kith_component game_component(const game *play, const char *name);

/* A field by name, to write to. */
void *game_field(const game *play, kith_entity entity, const char *component, const char *field);

bool game_add_journal(game *play, kith_entity entity, const char *note, kith_entity about);
bool game_add_body(game *play, kith_entity entity, int64_t mass);

#endif
