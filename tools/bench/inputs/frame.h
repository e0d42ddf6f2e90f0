/* What happens in each frame of a game's world. Every contender follows a script of its own, from
 * the same seed, which is advanced while the clock stands. */
#ifndef BENCH_FRAME_H
#define BENCH_FRAME_H

#include "inputs/input.h"

/* Entities, by their number in the input. */
typedef struct bench_cast {
    uint32_t *entities;
    size_t count;
} bench_cast;

/* A frame does these in order, and then runs the five systems of parts.h. */
typedef struct bench_frame {
    bench_cast spawned;   /* 1%: new ones in the places that the last frame left empty */
    bench_cast despawned; /* 1% */
    bench_cast ignited;   /* 2.5% gain the status, */
    bench_cast doused;    /* and as many lose it, so that about a tenth have it */
    bench_cast read;      /* 10%: their `probed` component is got */

    const bench_input *input;
    bench_random random;
    uint8_t *states;
} bench_frame;

/* The first script only makes a full world ready: it despawns 1% and ignites a tenth. */
bench_frame *bench_frame_create(const bench_input *input);
void bench_frame_advance(bench_frame *frame);
void bench_frame_destroy(bench_frame *frame_or_null);

#endif
