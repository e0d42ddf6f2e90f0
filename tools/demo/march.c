/* Lairs send monsters down their roads, and those that arrive strike the keep. */
#include "battle.h"

#include <string.h>

enum {
    POINTS_PER_BEND = 8,
    MAX_WIELDED = 8
};

static kith_vec2 bend_at(const Lair *lair, kith_vec2 start, size_t index) {
    return index == 0 ? start : Lair_road(lair)[index - 1];
}

/* Each bend is rounded off by a parabola between the middles of its two legs. */
bool road_point(const Lair *lair, kith_vec2 start, size_t index, kith_vec2 *point) {
    const size_t last = lair->road.count;
    const size_t rounded = last ? (last - 1) * POINTS_PER_BEND : 0;
    if (index == 0 || index > rounded) {
        *point = bend_at(lair, start, index == 0 ? 0 : last);
        return index <= rounded + 1;
    }
    const size_t bend = (index - 1) / POINTS_PER_BEND + 1;
    const float share = (float)((index - 1) % POINTS_PER_BEND) / POINTS_PER_BEND;
    const kith_vec2 corner = bend_at(lair, start, bend);
    const kith_vec2 entry = between(bend_at(lair, start, bend - 1), corner, 0.5F);
    const kith_vec2 leave = between(corner, bend_at(lair, start, bend + 1), 0.5F);
    *point = between(between(entry, corner, share), between(corner, leave, share), share);
    return true;
}

static kith_static_id pick_recruit(Battle *battle, const Lair *lair) {
    const Recruit *horde = Lair_horde(lair);
    kith_static_id picked = {0};
    float total = 0;
    for (size_t i = 0; i < lair->horde.count; i++) {
        total += horde[i].weight;
        if (battle_random(battle) * total < horde[i].weight) {
            picked = horde[i].monster;
        }
    }
    return picked;
}

static void recruit(Battle *battle, const Lair *lair, kith_vec2 start) {
    const kith_entity monster = battle_spawn_at(battle, pick_recruit(battle, lair), start);
    March *march = FIND(battle, monster, March);
    if (!march) {
        return;
    }
    /* A route is an owned list, so each monster can keep to a lane of its own. */
    const kith_vec2 lane = turned((kith_vec2){march->stray * sqrtf(battle_random(battle)), 0},
                                  360 * battle_random(battle));
    kith_vec2 point;
    for (size_t i = 1; road_point(lair, start, i, &point); i++) {
        March_route_push(battle->world, march, plus(point, lane));
    }
}

static void send_monsters(Battle *battle, float seconds) {
    KITH_LOOP(rows, battle->queries.lairs) {
        Lair *lairs = KITH_COLUMN(&rows, 0, Lair);
        for (size_t i = 0; i < rows.count; i++) {
            const float owed = lairs[i].owed + lairs[i].rate * seconds;
            lairs[i].owed = owed - floorf(owed);
            for (int due = (int)owed; due > 0; due--) {
                recruit(battle, &lairs[i], battle_pose(battle, rows.entities[i]).position);
            }
        }
    }
}

static void strike_keep(Battle *battle, kith_entity monster) {
    kith_entity wielded[MAX_WIELDED];
    const size_t count =
        kith_targets(battle->world, monster, battle->is.Wields, wielded, MAX_WIELDED);
    float harm = 1;
    for (size_t i = 0; i < count && i < MAX_WIELDED; i++) {
        const Damage *damage = FIND(battle, wielded[i], Damage);
        harm += damage ? (float)damage->amount : 0;
    }
    Health *health = FIND(battle, kith_query_first(battle->queries.keeps), Health);
    if (health) {
        health->wounds = fminf(health->wounds + harm, full_health(health));
    }
    kith_despawn(battle->world, monster);
}

static void walk(Battle *battle, March *march, Transform *transform, float stride) {
    kith_vec2 *route = March_route(march);
    const kith_vec2 goal = route[0];
    const float left = distance(transform->position, goal);
    if (left > stride) {
        transform->angle = heading(transform->position, goal);
        transform->position = between(transform->position, goal, stride / left);
    } else if (march->loop) {
        memmove(route, route + 1, (march->route.count - 1) * sizeof(*route));
        route[march->route.count - 1] = transform->position = goal;
    } else {
        transform->position = goal;
        kith_array_remove(battle->world, &march->route, 0, sizeof(*route));
    }
}

static void walk_all(Battle *battle, float seconds) {
    KITH_LOOP(rows, battle->queries.marchers) {
        March *marches = KITH_COLUMN(&rows, 0, March);
        Transform *transforms = KITH_COLUMN(&rows, 1, Transform);
        for (size_t i = 0; i < rows.count; i++) {
            const kith_entity entity = rows.entities[i];
            const Slowed *slowed = FIND(battle, entity, Slowed);
            if (marches[i].route.count > 0) {
                walk(battle, &marches[i], &transforms[i],
                     marches[i].speed * (slowed ? slowed->factor : 1) * seconds);
            } else if (kith_has(battle->world, entity, battle->is.Monster)) {
                strike_keep(battle, entity);
            }
        }
    }
}

static void thaw(Battle *battle, float seconds) {
    KITH_LOOP(rows, battle->queries.slowed) {
        Slowed *slowed = KITH_COLUMN(&rows, 0, Slowed);
        for (size_t i = 0; i < rows.count; i++) {
            slowed[i].seconds -= seconds;
            if (slowed[i].seconds <= 0) {
                kith_remove(battle->world, rows.entities[i], battle->is.Slowed);
            }
        }
    }
}

void march_step(Battle *battle, float seconds) {
    send_monsters(battle, seconds);
    walk_all(battle, seconds);
    thaw(battle, seconds);
}
