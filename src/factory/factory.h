/* The factory, which keeps a plan for each definition. */
#ifndef KITH_FACTORY_FACTORY_H
#define KITH_FACTORY_FACTORY_H

#include "factory/plan.h"

struct kith_factory {
    kith_attachment attachment;
    kith_world *world;
    uint64_t epoch;    /* of the plans */
    kith_plan **plans; /* by StaticDataID; NULL until first used */
    size_t plan_count;
    kith_known_parts known;
    kith_spawn_hook hook;
    void *hook_context;
    uint32_t spawning;
    kith_arena arena;
    kith_attachment *spawners;
};

#endif
