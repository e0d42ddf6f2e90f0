#include "patch/apply/game_changes.h"

#include "world/storage/storage.h"

static uint32_t hash_of(kith_feature feature) {
    return kith_hash_word(kith_mix(kith_mix(feature.entity.bits) ^ feature.detail) ^
                          feature.component.index);
}

static kith_noted_game_change *find(const kith_game_changes *game_changes, kith_feature feature) {
    kith_probe probe = kith_table_probe(&game_changes->table, hash_of(feature));
    for (uint32_t number; (number = kith_table_next(&game_changes->table, &probe));) {
        kith_noted_game_change *noted = &game_changes->noted.items[number - 1];
        if (kith_entity_equal(noted->feature.entity, feature.entity) &&
            kith_component_equal(noted->feature.component, feature.component) &&
            noted->feature.detail == feature.detail) {
            return noted;
        }
    }
    return NULL;
}

kith_game_change kith_game_change_find(const kith_game_changes *game_changes,
                                       kith_feature feature) {
    const kith_noted_game_change *noted =
        game_changes->noted.count ? find(game_changes, feature) : NULL;
    return noted ? noted->change : KITH_GAME_UNCHANGED;
}

bool kith_game_change_propose(kith_game_changes *game_changes, kith_feature feature,
                              kith_game_change change) {
    if (kith_game_change_find(game_changes, feature) == change) {
        return true;
    }
    const size_t count = game_changes->proposed.count + 1;
    return KITH_RESERVE(game_changes->allocator, &game_changes->noted, count) &&
           kith_table_reserve(game_changes->allocator, &game_changes->table, count) &&
           KITH_PUSH(game_changes->allocator, &game_changes->proposed,
                     (kith_noted_game_change){feature, change});
}

static void forget(kith_game_changes *game_changes, uint32_t number) {
    kith_noted_game_change *noted = &game_changes->noted.items[number - 1];
    const uint32_t last = (uint32_t)game_changes->noted.count--;
    kith_table_remove(&game_changes->table, hash_of(noted->feature), number);
    if (number != last) {
        *noted = game_changes->noted.items[last - 1];
        kith_table_remove(&game_changes->table, hash_of(noted->feature), last);
        kith_table_insert(&game_changes->table, hash_of(noted->feature), number);
    }
}

static void forget_the_dead(kith_game_changes *game_changes, const kith_registry *registry) {
    const kith_world *by_tag[1 << (64 - KITH_TAG_SHIFT)] = {0};
    for (const kith_world_link *link = registry->bindings->worlds; link; link = link->next) {
        by_tag[link->world->tag >> KITH_TAG_SHIFT] = link->world;
    }
    for (uint32_t number = (uint32_t)game_changes->noted.count; number > 0; number--) {
        const kith_noted_game_change *noted = &game_changes->noted.items[number - 1];
        const kith_entity entity = noted->feature.entity;
        if (noted->change == KITH_GAME_UNCHANGED ||
            !kith_is_alive(by_tag[entity.bits >> KITH_TAG_SHIFT], entity)) {
            forget(game_changes, number);
        }
    }
}

void kith_game_changes_commit(kith_game_changes *game_changes, const kith_registry *registry) {
    for (size_t i = 0; i < game_changes->proposed.count; i++) {
        const kith_noted_game_change *proposal = &game_changes->proposed.items[i];
        kith_noted_game_change *noted = find(game_changes, proposal->feature);
        if (!noted) {
            noted = &game_changes->noted.items[game_changes->noted.count++];
            kith_table_insert(&game_changes->table, hash_of(proposal->feature),
                              (uint32_t)game_changes->noted.count);
        }
        *noted = *proposal;
    }
    kith_game_changes_discard(game_changes);
    if (game_changes->noted.count) {
        forget_the_dead(game_changes, registry);
    }
}

void kith_game_changes_discard(kith_game_changes *game_changes) {
    KITH_VECTOR_RELEASE(game_changes->allocator, &game_changes->proposed);
}

void kith_game_changes_release(kith_game_changes *game_changes) {
    kith_game_changes_discard(game_changes);
    KITH_VECTOR_RELEASE(game_changes->allocator, &game_changes->noted);
    kith_table_release(game_changes->allocator, &game_changes->table);
}
