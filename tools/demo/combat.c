/* Weapons aim and shoot, projectiles land, and monsters fall. */
#include "battle.h"

static kith_entity nearest_monster(const Battle *battle, kith_vec2 place, float range) {
    kith_entity nearest = {0};
    KITH_LOOP(rows, battle->queries.monsters) {
        const Transform *transforms = KITH_COLUMN(&rows, 1, Transform);
        for (size_t i = 0; i < rows.count; i++) {
            const float away = distance(place, transforms[i].position);
            if (away <= range) {
                nearest = rows.entities[i];
                range = away;
            }
        }
    }
    return nearest;
}

/* A weapon keeps its target while that is in range. When the target falls, the pair goes too. */
static kith_entity aim(const Battle *battle, kith_entity weapon, kith_vec2 place, float range) {
    kith_entity target = kith_target(battle->world, weapon, battle->is.Aims);
    if (!kith_entity_is_null(target)) {
        if (distance(place, battle_pose(battle, target).position) <= range) {
            return target;
        }
        kith_unrelate(battle->world, weapon, battle->is.Aims, target);
    }
    target = nearest_monster(battle, place, range);
    if (!kith_entity_is_null(target)) {
        kith_relate(battle->world, weapon, battle->is.Aims, target, NULL);
    }
    return target;
}

static float haste_of(const Battle *battle, kith_entity weapon) {
    const kith_entity source = kith_source(battle->world, battle->is.Powers, weapon);
    if (kith_entity_is_null(source)) {
        return 1;
    }
    const Powers *powers = kith_relation_data(battle->world, source, battle->is.Powers, weapon);
    return powers->haste;
}

static void work_weapon(Battle *battle, kith_entity entity, Weapon *weapon, Transform *transform) {
    const Transform pose = battle_pose(battle, entity);
    const kith_entity target = aim(battle, entity, pose.position, weapon->range);
    if (kith_entity_is_null(target)) {
        return;
    }
    const kith_vec2 goal = battle_pose(battle, target).position;
    transform->angle = fmodf(transform->angle + heading(pose.position, goal) - pose.angle, 360);
    if (weapon->cooldown > 0) {
        return;
    }
    weapon->cooldown = weapon->reload / haste_of(battle, entity);
    const kith_entity muzzle = kith_alive(battle->world, weapon->muzzle) ? weapon->muzzle : entity;
    const kith_vec2 start = battle_pose(battle, muzzle).position;
    const kith_override shot[] = {
        KITH_OVERRIDE_FIELD(battle->is.Transform, Transform, position, &start),
        KITH_OVERRIDE_FIELD(battle->is.Projectile, Projectile, destination, &goal),
    };
    kith_factory_spawn_with(battle->factory, weapon->projectile, shot, KITH_COUNT(shot));
}

static void shoot(Battle *battle, float seconds) {
    KITH_LOOP(rows, battle->queries.weapons) {
        Weapon *weapons = KITH_COLUMN(&rows, 0, Weapon);
        Transform *transforms = KITH_COLUMN(&rows, 1, Transform);
        for (size_t i = 0; i < rows.count; i++) {
            weapons[i].cooldown = fmaxf(weapons[i].cooldown - seconds, 0);
            work_weapon(battle, rows.entities[i], &weapons[i], &transforms[i]);
        }
    }
}

static void wound(const Battle *battle, kith_entity monster, Health *health,
                  const Effect_Harm *harm) {
    const kith_registry *registry = kith_world_registry(battle->world);
    const float *resist = Health_resist_find(registry, health, harm->element);
    health->wounds += harm->amount * (1 - (resist ? *resist : 0));
    const Temper *temper = FIND(battle, monster, Temper);
    const Element_fields *element = Element_get(registry, harm->element);
    if (temper && temper->mode && element && element->provokes &&
        health->wounds >= temper->wounded * full_health(health)) {
        kith_mode_enter(battle->world, monster, temper->mode);
    }
}

static void apply_effect(const Battle *battle, kith_entity monster, Effect effect) {
    const Effect_Harm *harm = Effect_as_Harm(effect);
    const Effect_Slow *slow = Effect_as_Slow(effect);
    Health *health = FIND(battle, monster, Health);
    if (harm && health) {
        wound(battle, monster, health, harm);
    } else if (slow) {
        KITH_SET(battle->world, monster, battle->is.Slowed, Slowed,
                 &(Slowed){.factor = slow->factor, .seconds = slow->seconds});
    }
}

static void land(Battle *battle, const Projectile *projectile) {
    KITH_LOOP(rows, battle->queries.monsters) {
        const Transform *transforms = KITH_COLUMN(&rows, 1, Transform);
        for (size_t i = 0; i < rows.count; i++) {
            if (distance(projectile->destination, transforms[i].position) > projectile->radius) {
                continue;
            }
            for (size_t effect = 0; effect < projectile->effects.count; effect++) {
                apply_effect(battle, rows.entities[i], Projectile_effects(projectile)[effect]);
            }
        }
    }
    battle_spawn_at(battle, projectile->burst, projectile->destination);
}

static void fly(Battle *battle, float seconds) {
    KITH_LOOP(rows, battle->queries.projectiles) {
        const Projectile *projectiles = KITH_COLUMN(&rows, 0, Projectile);
        Transform *transforms = KITH_COLUMN(&rows, 1, Transform);
        for (size_t i = 0; i < rows.count; i++) {
            const kith_vec2 goal = projectiles[i].destination;
            const float left = distance(transforms[i].position, goal);
            const float stride = projectiles[i].speed * seconds;
            if (left > stride) {
                transforms[i].angle = heading(transforms[i].position, goal);
                transforms[i].position = between(transforms[i].position, goal, stride / left);
            } else {
                land(battle, &projectiles[i]);
                kith_despawn(battle->world, rows.entities[i]);
            }
        }
    }
}

/* What a monster leaves behind goes on along its route, if it can march. */
static void leave_remains(Battle *battle, kith_entity monster, kith_static_id id) {
    const kith_vec2 aside = turned((kith_vec2){5, 0}, 360 * battle_random(battle));
    const kith_entity heir =
        battle_spawn_at(battle, id, plus(battle_pose(battle, monster).position, aside));
    const March *from = FIND(battle, monster, March);
    March *to = FIND(battle, heir, March);
    for (size_t i = 0; from && to && i < from->route.count; i++) {
        March_route_push(battle->world, to, plus(March_route(from)[i], aside));
    }
}

static void fall(Battle *battle, kith_entity monster) {
    const Loot *loot = FIND(battle, monster, Loot);
    Keep *keep = FIND(battle, kith_query_first(battle->queries.keeps), Keep);
    if (keep) {
        keep->slain++;
        keep->gold += loot ? loot->gold : 0;
    }
    for (size_t i = 0; loot && i < loot->remains.count; i++) {
        leave_remains(battle, monster, Loot_remains(loot)[i]);
    }
    kith_despawn(battle->world, monster);
}

static void tend_wounds(Battle *battle, float seconds) {
    KITH_LOOP(rows, battle->queries.healths) {
        Health *healths = KITH_COLUMN(&rows, 0, Health);
        for (size_t i = 0; i < rows.count; i++) {
            if (healths[i].wounds >= full_health(&healths[i]) &&
                kith_has(battle->world, rows.entities[i], battle->is.Monster)) {
                fall(battle, rows.entities[i]);
            } else {
                healths[i].wounds = fmaxf(healths[i].wounds - healths[i].regen * seconds, 0);
            }
        }
    }
}

void combat_step(Battle *battle, float seconds) {
    shoot(battle, seconds);
    fly(battle, seconds);
    tend_wounds(battle, seconds);
}
