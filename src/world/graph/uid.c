#include "world/graph/uid.h"

#include "base/os/entropy.h"

#include <inttypes.h>

static const uint64_t golden_step = UINT64_C(0x9e3779b97f4a7c15);

void kith_uids_seed(kith_world *world, uint64_t seed, uint64_t range_seed) {
    if (seed) {
        world->graph.dealer.state[0] = kith_mix(seed);
        world->graph.dealer.state[1] = kith_mix(~seed);
    } else {
        kith_entropy(world->graph.dealer.state);
    }
    world->graph.dealer.draws = kith_mix(range_seed ? range_seed : world->graph.dealer.state[0]);
}

static uint32_t uid_hash(kith_uid uid) {
    return kith_hash_word(uid.low ^ kith_mix(uid.high));
}

kith_entity kith_uid_find(const kith_world *world, kith_uid uid) {
    if (!world) {
        return (kith_entity){0};
    }
    kith_probe probe = kith_table_probe(&world->graph.uid_index, uid_hash(uid));
    for (uint32_t number; (number = kith_table_next(&world->graph.uid_index, &probe));) {
        if (kith_uid_equal(kith_node_at(world, number)->uid, uid)) {
            return kith_node_at(world, number)->entity;
        }
    }
    return (kith_entity){0};
}

/* A bijection of the 128-bit state, so two worlds collide only if their states do. One that a
 * restore has brought in is skipped. */
static kith_uid fresh_uid(kith_world *world) {
    kith_uid uid = {0};
    while (kith_uid_is_null(uid) || kith_uid_find(world, uid).bits) {
        world->graph.dealer.state[1] += golden_step;
        uid.low = kith_mix(world->graph.dealer.state[1]);
        uid.high = kith_mix(world->graph.dealer.state[0] ^ uid.low);
    }
    return uid;
}

kith_status kith_uid_assign(kith_world *world, kith_entity entity, kith_uid uid) {
    const uint32_t node = kith_node_ensure(world, entity);
    if (!node) {
        return KITH_ERROR_MEMORY;
    }
    if (!kith_table_reserve(&world->allocator, &world->graph.uid_index, 1)) {
        return kith_world_no_memory(world);
    }
    if (kith_uid_is_null(uid)) {
        uid = fresh_uid(world);
    } else {
        /* The same seed would deal the UIDs of the save's dead again. */
        world->graph.dealer.state[0] = kith_mix(world->graph.dealer.state[0] + uid.high) ^ uid.low;
    }
    kith_node_at(world, node)->uid = uid;
    kith_table_insert(&world->graph.uid_index, uid_hash(uid), node);
    return KITH_OK;
}

void kith_uid_drop(kith_world *world, uint32_t node) {
    kith_uid *uid = &kith_node_at(world, node)->uid;
    if (!kith_uid_is_null(*uid)) {
        kith_table_remove(&world->graph.uid_index, uid_hash(*uid), node);
        *uid = (kith_uid){0};
    }
}

kith_uid kith_uid_of(const kith_world *world, kith_entity entity) {
    const uint32_t node = kith_node_of(world, entity);
    return node ? kith_node_at(world, node)->uid : (kith_uid){0};
}

void kith_uid_format(kith_uid uid, char out[KITH_UID_TEXT_SIZE]) {
    (void)snprintf(out, KITH_UID_TEXT_SIZE, "%016" PRIx64 "%016" PRIx64, uid.high, uid.low);
}

kith_uid kith_uid_parse(const char *text) {
    static const char digits[] = "0123456789abcdefABCDEF";
    const size_t length = KITH_UID_TEXT_SIZE - 1;
    kith_uid uid = {0};
    if (!text || strspn(text, digits) != length || text[length]) {
        return uid;
    }
    for (size_t i = 0; i < length; i++) {
        const uint64_t position = (uint64_t)(strchr(digits, text[i]) - digits);
        uid.high = uid.high << 4 | uid.low >> 60;
        uid.low = uid.low << 4 | (position < 16 ? position : position - 6);
    }
    return uid;
}
