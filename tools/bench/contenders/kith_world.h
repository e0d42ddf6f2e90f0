/* Kith's engine for the entity rows, which uses its public headers alone. */
#ifndef BENCH_KITH_WORLD_H
#define BENCH_KITH_WORLD_H

#include "contenders/contender.h"
#include "inputs/frame.h"

#include <kith/kith.h>

typedef struct bench_kith {
    const bench_input *input;
    kith_world *world;
    kith_factory *factory;
    kith_query *moving, *healing, *fading, *fitting, *burning;
    kith_pool *pool;
    kith_component follows;
    kith_entity *entities, *targets;
    kith_static_id *ids;
    bench_frame *frame;
} bench_kith;

extern const bench_engine bench_kith_engine;

/* Gets the velocity of each entity that has one, in random order. */
uint64_t bench_kith_get_present(void *opaque);

#endif
