#include "capacity.h"

#include "support/machine.h"

#include <kith/kith.h>
#include <stdio.h>

#define GIB ((double)(1 << 30))

static void require(bool condition, const kith_world *world, const char *problem) {
    if (!condition) {
        bench_fail("%s: %s", problem, kith_world_error(world).message);
    }
}

/* The system may promise memory that it does not have, so a small world is weighed first. */
static void check_memory(kith_registry *registry, size_t count) {
    const size_t sample = (size_t)1 << 20;
    kith_world *world = kith_world_create(registry, NULL);
    require(kith_world_reserve(world, sample) == KITH_OK, world, "cannot reserve");
    double needed = (double)kith_world_measure(world).bytes / (double)sample * (double)count;
    kith_world_destroy(world);
    double available = (double)bench_available_bytes();
    printf("%zu entities need %.2f GiB; %.2f GiB is available\n", count, needed / GIB,
           available / GIB);
    if (needed * 1.05 > available) {
        bench_fail("too little memory is available");
    }
}

static void check_refusal(kith_world *world, kith_entity last) {
    bool refused = kith_entity_is_null(kith_spawn(world)) &&
                   kith_world_error(world).status == KITH_ERROR_LIMIT;
    require(refused, world, "one more entity was not refused as past the limit");
    printf("one more is refused: %s\n", kith_world_error(world).message);
    require(kith_world_measure(world).entities == BENCH_FULL_WORLD && kith_alive(world, last),
            world, "the refusal changed the world");
    kith_despawn(world, last);
    require(kith_alive(world, kith_spawn(world)), world, "a despawn made no room");
    puts("after a despawn there is room again");
}

void bench_fill_world(size_t count) {
    kith_registry *registry = kith_registry_create(NULL);
    check_memory(registry, count);
    kith_world *world = kith_world_create(registry, NULL);
    uint64_t start = bench_nanoseconds();
    require(kith_world_reserve(world, count) == KITH_OK, world, "cannot reserve");
    kith_entity first = kith_spawn(world);
    kith_entity last = first;
    for (size_t i = 1; i < count && !kith_entity_is_null(last); i++) {
        last = kith_spawn(world);
    }
    double seconds = (double)(bench_nanoseconds() - start) / 1e9;
    kith_world_stats stats = kith_world_measure(world);
    require(stats.entities == count && kith_alive(world, first) && kith_alive(world, last), world,
            "not every entity is alive");
    printf("%zu alive after %.1f s, in %.2f GiB (%.1f bytes each); peak resident %.2f GiB\n",
           stats.entities, seconds, (double)stats.bytes / GIB, (double)stats.bytes / (double)count,
           (double)bench_peak_bytes() / GIB);
    if (count == BENCH_FULL_WORLD) {
        check_refusal(world, last);
    }
    kith_world_destroy(world);
    kith_registry_destroy(registry);
}
