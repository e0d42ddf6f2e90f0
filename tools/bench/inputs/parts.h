/* The components and loops that every contender shares, so that all compile the same code. */
#ifndef BENCH_PARTS_H
#define BENCH_PARTS_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct bench_position {
    float x, y, z;
} bench_position;

typedef struct bench_velocity {
    float x, y, z;
} bench_velocity;

typedef struct bench_health {
    float current, most;
} bench_health;

typedef struct bench_tint {
    float channels[4];
} bench_tint;

typedef struct bench_bounds {
    float corners[8];
} bench_bounds;

typedef struct bench_mass {
    float kilograms;
} bench_mass;

/* The one that is added and removed. */
typedef struct bench_burning {
    float heat, seconds;
} bench_burning;

enum {
    BENCH_POSITION,
    BENCH_VELOCITY,
    BENCH_HEALTH,
    BENCH_TINT,
    BENCH_BOUNDS,
    BENCH_MASS,
    BENCH_BURNING,
    BENCH_STANDARD_TYPES,
    BENCH_SIX = BENCH_BURNING
};

enum {
    BENCH_SIXTEEN = 16,
    BENCH_MOST_FIELDS = 8,
    BENCH_TREE_SIZE = 5,
    BENCH_LAP = 100,         /* spawns in a row, of which the slowest are looked for */
    BENCH_STATUS_EVERY = 10, /* in a real world, one entity in so many has the status */
    BENCH_PEEK_STRIDE = 1009 /* between adding and removing, one entity in so many is read */
};

/* How many floats a standard type has. */
static inline uint32_t bench_field_count(size_t type) {
    static const uint32_t counts[BENCH_STANDARD_TYPES] = {3, 3, 2, 4, 8, 1, 2};
    return counts[type];
}

/* Exact in a float and in two decimals. */
static inline float bench_plain_value(size_t definition, size_t type, size_t field) {
    return (float)(1 + (definition * 31 + type * 8 + field) % 4000) / 4;
}

static inline bench_burning bench_burning_of(size_t entity) {
    bench_burning burning = {(float)entity, 3};
    return burning;
}

/* Which of an entity's types to look up, without a division in the timed loop. */
static inline uint32_t bench_lookup_type(uint32_t shuffled, uint64_t type_count) {
    return (uint32_t)((shuffled & 0xffU) * type_count >> 8);
}

/* A component's first word. */
static inline uint32_t bench_peek(const void *component) {
    uint32_t word = 0;
    memcpy(&word, component, sizeof word);
    return word;
}

static inline void bench_move_one(bench_position *position, const bench_velocity *velocity) {
    position->x += velocity->x * 0.25F;
    position->y += velocity->y * 0.25F;
    position->z += velocity->z * 0.25F;
}

static inline void bench_move(bench_position *positions, const bench_velocity *velocities,
                              size_t count) {
    for (size_t i = 0; i < count; i++) {
        bench_move_one(&positions[i], &velocities[i]);
    }
}

/* With bench_move_one, the five systems of a frame. */
static inline void bench_heal(bench_health *health) {
    health->current += (health->most + 100 - health->current) * 0.125F;
}

static inline void bench_fade(bench_tint *tint) {
    tint->channels[3] = tint->channels[3] * 0.5F + 0.25F;
}

static inline void bench_fit(bench_bounds *bounds, const bench_position *position) {
    bounds->corners[0] = position->x - 1;
    bounds->corners[1] = position->y - 1;
    bounds->corners[2] = position->x + 1;
    bounds->corners[3] = position->y + 1;
}

static inline void bench_burn(bench_health *health, bench_burning *burning) {
    health->current -= burning->heat * 0.25F;
    burning->seconds -= 0.25F;
}

/* Bound by arithmetic, not by memory: a chain of divisions for each entity. */
static inline void bench_settle(bench_position *positions, const bench_velocity *velocities,
                                size_t count) {
    for (size_t i = 0; i < count; i++) {
        float root = positions[i].x;
        for (int step = 0; step < 24; step++) {
            root = (root + (velocities[i].x + 1) / root) / 2;
        }
        positions[i].x += root;
    }
}

#endif
