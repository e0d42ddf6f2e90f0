/* Points and poses on the stage. */
#ifndef DEMO_GEOMETRY_H
#define DEMO_GEOMETRY_H

#include <kith/value.h>
#include <math.h>

#define RADIANS_PER_DEGREE 0.017453292F

static inline kith_vec2 plus(kith_vec2 left, kith_vec2 right) {
    return (kith_vec2){left.x + right.x, left.y + right.y};
}

static inline kith_vec2 minus(kith_vec2 left, kith_vec2 right) {
    return (kith_vec2){left.x - right.x, left.y - right.y};
}

static inline kith_vec2 times(kith_vec2 vector, float factor) {
    return (kith_vec2){vector.x * factor, vector.y * factor};
}

static inline kith_vec2 between(kith_vec2 from, kith_vec2 to, float share) {
    return plus(from, times(minus(to, from), share));
}

static inline float distance(kith_vec2 from, kith_vec2 to) {
    const kith_vec2 way = minus(to, from);
    return sqrtf(way.x * way.x + way.y * way.y);
}

/* In degrees. */
static inline float heading(kith_vec2 from, kith_vec2 to) {
    return atan2f(to.y - from.y, to.x - from.x) / RADIANS_PER_DEGREE;
}

static inline kith_vec2 turned(kith_vec2 vector, float degrees) {
    const float sine = sinf(degrees * RADIANS_PER_DEGREE);
    const float cosine = cosf(degrees * RADIANS_PER_DEGREE);
    return (kith_vec2){vector.x * cosine - vector.y * sine, vector.x * sine + vector.y * cosine};
}

#endif
