/* A snapshot is a tape of the world's bytes, and whole copies of the values that are more. */
#include "world/events/kept.h"
#include "world/graph/rewind.h"
#include "world/query/query.h"
#include "world/snapshot/basis.h"
#include "world/snapshot/objects.h"

#include <kith/snapshot.h>

/* The parts of the tape, each at its start. */
typedef struct contents {
    kith_tape basis, storage, graph;
    size_t bytes;
} contents;

struct kith_snapshot {
    kith_attachment attachment;
    kith_world *world; /* NULL once that has ended */
    kith_allocator allocator;
    char *block;
    size_t capacity;
    contents taped;
    /* A refill copies into the spare ones, so that a failure leaves the others. */
    kith_objects objects, spare;
    kith_kept_listeners listeners;
};

static contents write_tape(const kith_world *world, char *block_or_null) {
    kith_tape tape = {NULL, 0};
    tape.block = block_or_null;
    contents taped = {.basis = tape};
    kith_basis_write_tape(world, &tape);
    taped.storage = tape;
    kith_storage_write_tape(world, &tape);
    taped.graph = tape;
    kith_graph_write_tape(world, &tape);
    taped.bytes = tape.position;
    return taped;
}

/* With room to grow, which costs nothing until it is touched. */
static size_t roomy(size_t bytes) {
    return bytes + bytes / 4 + 16384;
}

static bool make_room_for_objects(kith_world *world, kith_objects *empty, size_t bytes) {
    if (bytes <= empty->bytes) {
        return true;
    }
    kith_object *items = kith_allocate_aligned(&world->allocator, roomy(bytes), KITH_MAX_ALIGN);
    if (items) {
        kith_release(&world->allocator, empty->items);
        *empty = (kith_objects){items, 0, roomy(bytes)};
    }
    return items != NULL;
}

static kith_status copy_objects(kith_world *world, kith_snapshot *snapshot) {
    size_t count = 0;
    const size_t bytes = kith_objects_measure(world, &count);
    const bool first = !snapshot->block;
    if (!make_room_for_objects(world, &snapshot->spare, bytes) ||
        (first && !make_room_for_objects(world, &snapshot->objects, bytes)) ||
        !kith_kept_reserve(world, &snapshot->listeners)) {
        return kith_world_no_memory(world);
    }
    return kith_objects_take(world, count, &snapshot->spare);
}

static kith_status fill(kith_world *world, kith_snapshot *snapshot) {
    const size_t bytes = write_tape(world, NULL).bytes;
    char *block = bytes <= snapshot->capacity ? snapshot->block
                                              : kith_allocate(&world->allocator, roomy(bytes));
    if (!block) {
        return kith_world_no_memory(world);
    }
    kith_copying copying = {0};
    world->copying = &copying;
    const kith_status status = copy_objects(world, snapshot);
    if (status == KITH_OK) {
        const kith_objects old = snapshot->objects;
        snapshot->objects = snapshot->spare;
        snapshot->spare = old;
        kith_objects_empty(world, &snapshot->spare);
    }
    world->copying = NULL;
    if (block != snapshot->block) {
        kith_release(&world->allocator, status == KITH_OK ? snapshot->block : block);
    }
    if (status == KITH_OK) {
        snapshot->capacity = block == snapshot->block ? snapshot->capacity : roomy(bytes);
        snapshot->block = block;
        snapshot->taped = write_tape(world, block);
        KITH_ASSERT(snapshot->taped.bytes == bytes);
        kith_kept_fill(world, &snapshot->listeners);
    }
    return status;
}

static kith_status check_idle(kith_world *world, const char *verb) {
    const char *busy = world ? kith_world_why_busy(world) : NULL;
    if (busy) {
        return kith_world_fail(world, KITH_ERROR_BUSY, "cannot %s a snapshot: %s", verb, busy);
    }
    return world ? KITH_OK : KITH_ERROR_ARGUMENT;
}

static kith_status check_own(kith_world *world, const kith_snapshot *snapshot, const char *verb) {
    if (world && !snapshot) {
        (void)kith_world_fail(world, KITH_ERROR_ARGUMENT, "the snapshot is NULL");
    }
    if (!world || !snapshot) {
        return KITH_ERROR_ARGUMENT;
    }
    return snapshot->world == world
               ? check_idle(world, verb)
               : kith_world_fail(world, KITH_ERROR_FOREIGN, "the snapshot is of another world");
}

/* Leaves only the struct. */
static void leave_world(kith_attachment *attachment) {
    kith_snapshot *snapshot = (kith_snapshot *)attachment;
    kith_world *world = snapshot->world;
    kith_copying copying = {0};
    world->copying = &copying;
    kith_objects_empty(world, &snapshot->objects);
    world->copying = NULL;
    kith_kept_release(world, &snapshot->listeners);
    kith_release(&world->allocator, snapshot->objects.items);
    kith_release(&world->allocator, snapshot->spare.items);
    kith_release(&world->allocator, snapshot->block);
    kith_detach(attachment);
    *snapshot = (kith_snapshot){.allocator = snapshot->allocator};
}

kith_snapshot *kith_snapshot_take(kith_world *world) {
    if (check_idle(world, "take") != KITH_OK) {
        return NULL;
    }
    kith_snapshot *snapshot = kith_allocate_zeroed(&world->allocator, 1, sizeof *snapshot);
    if (!snapshot) {
        kith_world_no_memory(world);
        return NULL;
    }
    snapshot->world = world;
    snapshot->allocator = world->allocator;
    kith_attach(&world->snapshots, &snapshot->attachment, leave_world);
    if (fill(world, snapshot) != KITH_OK) {
        kith_snapshot_destroy(snapshot);
        return NULL;
    }
    return snapshot;
}

kith_status kith_snapshot_refill(kith_world *world, kith_snapshot *snapshot) {
    const kith_status status = check_own(world, snapshot, "refill");
    return status == KITH_OK ? fill(world, snapshot) : status;
}

static void commit(kith_world *world, const kith_snapshot *snapshot, kith_rewind *rewind,
                   kith_objects *fresh) {
    kith_objects_end_in_world(world);
    kith_listeners_drop_all(world);
    kith_rewind_commit(world, rewind);
    kith_graph_read_tape(world, snapshot->taped.graph);
    kith_objects_hand_over(world, fresh);
    kith_kept_restore(world, world->copying);
    for (kith_attachment *query = world->queries; query; query = query->next) {
        kith_selection_rewind(&((kith_query *)query)->selection, rewind);
    }
}

static kith_status put_back(kith_world *world, const kith_snapshot *snapshot) {
    kith_rewind rewind;
    kith_status status = kith_rewind_prepare(world, snapshot->taped.storage, &rewind);
    if (status != KITH_OK) {
        return status;
    }
    kith_objects fresh;
    status = kith_graph_reserve_for(world, snapshot->taped.graph);
    status = status == KITH_OK ? kith_objects_prepare(world, &snapshot->objects, &fresh) : status;
    if (status == KITH_OK) {
        commit(world, snapshot, &rewind, &fresh);
    } else {
        kith_rewind_cancel(world, &rewind);
    }
    return status;
}

kith_status kith_snapshot_restore(kith_world *world, const kith_snapshot *snapshot) {
    kith_status status = check_own(world, snapshot, "restore");
    status = status == KITH_OK ? kith_basis_check(world, snapshot->taped.basis) : status;
    kith_copying copying;
    status = status == KITH_OK ? kith_kept_prepare(world, &snapshot->listeners, &copying) : status;
    if (status != KITH_OK) {
        return status;
    }
    world->copying = &copying;
    status = put_back(world, snapshot);
    world->copying = NULL;
    kith_copying_release(world, &copying);
    if (status == KITH_OK) {
        kith_announce(world, KITH_TOPIC_SNAPSHOT_RESTORED, (kith_entity){0}, (kith_component){0});
    }
    return status;
}

void kith_snapshot_destroy(kith_snapshot *snapshot) {
    if (!snapshot || (snapshot->world &&
                      kith_check_unlocked(snapshot->world, "destroy a snapshot") != KITH_OK)) {
        return;
    }
    if (snapshot->world) {
        leave_world(&snapshot->attachment);
    }
    const kith_allocator allocator = snapshot->allocator;
    kith_release(&allocator, snapshot);
}

size_t kith_snapshot_bytes(const kith_snapshot *snapshot) {
    return snapshot ? snapshot->capacity + snapshot->objects.bytes + snapshot->spare.bytes : 0;
}
