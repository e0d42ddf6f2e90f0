#include "battle.h"

#define HEAD_START_STEP 0.05F

static kith_query *query_placed(const Battle *battle, kith_component component) {
    const kith_term terms[] = {{.component = component}, {.component = battle->is.Transform}};
    const bool drawn = kith_component_equal(component, battle->is.Sprite);
    return kith_query_create(battle->world,
                             &(kith_query_options){KITH_TERMS(terms), .parents_first = drawn});
}

static kith_query *query_alone(const Battle *battle, kith_component component) {
    const kith_term terms[] = {{.component = component}};
    return kith_query_create(battle->world, &(kith_query_options){KITH_TERMS(terms)});
}

bool battle_open(Battle *battle, kith_registry *registry, const schema_components *components,
                 const kith_world_options *options) {
    *battle = (Battle){
        .world = kith_world_create(registry, options), .is = *components, .random = 0x9e3779b9};
    if (!battle->world) {
        return false;
    }
    battle->factory = kith_factory_create(battle->world);
    battle->queries = (Queries){
        .lairs = query_placed(battle, components->Lair),
        .marchers = query_placed(battle, components->March),
        .monsters = query_placed(battle, components->Monster),
        .weapons = query_placed(battle, components->Weapon),
        .projectiles = query_placed(battle, components->Projectile),
        .keeps = query_placed(battle, components->Keep),
        .spinners = query_placed(battle, components->Spin),
        .faders = query_placed(battle, components->Fade),
        .sprites = query_placed(battle, components->Sprite),
        .powers = query_placed(battle, components->Powers),
        .healths = query_placed(battle, components->Health),
        .stages = query_alone(battle, components->Stage),
        .slowed = query_alone(battle, components->Slowed),
    };
    if (kith_world_error(battle->world).status != KITH_OK) {
        battle_close(battle);
        return false;
    }
    return true;
}

void battle_close(Battle *battle) {
    kith_world_destroy(battle->world);
    *battle = (Battle){0};
}

float battle_random(Battle *battle) {
    battle->random ^= battle->random << 13;
    battle->random ^= battle->random >> 17;
    battle->random ^= battle->random << 5;
    return (float)(battle->random >> 8) / (float)(1 << 24);
}

Transform battle_pose(const Battle *battle, kith_entity entity) {
    Transform pose = {.scale = 1};
    for (; !kith_entity_is_null(entity); entity = kith_parent(battle->world, entity)) {
        const Transform *outer = FIND(battle, entity, Transform);
        if (outer) {
            pose.position =
                plus(outer->position, turned(times(pose.position, outer->scale), outer->angle));
            pose.angle += outer->angle;
            pose.scale *= outer->scale;
        }
    }
    return pose;
}

kith_entity battle_spawn_at(Battle *battle, kith_static_id id, kith_vec2 position) {
    if (kith_static_id_is_null(id)) {
        return (kith_entity){0};
    }
    const kith_override place =
        KITH_OVERRIDE_FIELD(battle->is.Transform, Transform, position, &position);
    return kith_factory_spawn_with(battle->factory, id, &place, 1);
}

static void spin(Battle *battle, float seconds) {
    KITH_LOOP(rows, battle->queries.spinners) {
        const Spin *spins = KITH_COLUMN(&rows, 0, Spin);
        Transform *transforms = KITH_COLUMN(&rows, 1, Transform);
        for (size_t i = 0; i < rows.count; i++) {
            transforms[i].angle = fmodf(transforms[i].angle + spins[i].speed * seconds, 360);
        }
    }
}

static void fade(Battle *battle, float seconds) {
    KITH_LOOP(rows, battle->queries.faders) {
        Fade *fades = KITH_COLUMN(&rows, 0, Fade);
        Transform *transforms = KITH_COLUMN(&rows, 1, Transform);
        for (size_t i = 0; i < rows.count; i++) {
            fades[i].age += seconds;
            transforms[i].scale += fades[i].growth * seconds;
            if (fades[i].age >= fades[i].seconds) {
                kith_despawn(battle->world, rows.entities[i]);
            }
        }
    }
}

void battle_step(Battle *battle, float seconds) {
    march_step(battle, seconds);
    combat_step(battle, seconds);
    spin(battle, seconds);
    fade(battle, seconds);
}

static kith_static_id find_level(const kith_registry *registry) {
    for (size_t i = 0; i < kith_static_id_count(registry); i++) {
        const kith_entity_static_data *definition =
            kith_static_data(registry, kith_static_id_at(registry, i));
        if (!definition->abstract && kith_static_data_find(definition, "Stage")) {
            return definition->id;
        }
    }
    return (kith_static_id){0};
}

void battle_start(Battle *battle) {
    const kith_static_id level = find_level(kith_world_registry(battle->world));
    if (kith_static_id_is_null(level)) {
        return;
    }
    const kith_entity root = kith_factory_spawn(battle->factory, level);
    const Stage *stage = FIND(battle, root, Stage);
    for (int steps = stage ? (int)(stage->head_start / HEAD_START_STEP) : 0; steps > 0; steps--) {
        battle_step(battle, HEAD_START_STEP);
    }
}
