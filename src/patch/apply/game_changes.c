#include "patch/apply/game_changes.h"

#include "binding/bindings.h"

#include <kith/world.h>

static uint32_t hash_of(kith_feature feature) {
    return kith_hash_word(kith_mix(kith_mix(feature.entity.bits) ^ feature.detail) ^
                          feature.component.index);
}

static kith_noted_choice *find(const kith_choices *choices, kith_feature feature) {
    kith_probe probe = kith_table_probe(&choices->table, hash_of(feature));
    for (uint32_t number; (number = kith_table_next(&choices->table, &probe));) {
        kith_noted_choice *noted = &choices->noted.items[number - 1];
        if (kith_entity_equal(noted->feature.entity, feature.entity) &&
            kith_component_equal(noted->feature.component, feature.component) &&
            noted->feature.detail == feature.detail) {
            return noted;
        }
    }
    return NULL;
}

kith_choice kith_choice_find(const kith_choices *choices, kith_feature feature) {
    const kith_noted_choice *noted = choices->noted.count ? find(choices, feature) : NULL;
    return noted ? noted->choice : KITH_CHOICE_NONE;
}

bool kith_choice_propose(kith_choices *choices, kith_feature feature, kith_choice choice) {
    if (kith_choice_find(choices, feature) == choice) {
        return true;
    }
    const size_t count = choices->proposed.count + 1;
    return KITH_RESERVE(choices->allocator, &choices->noted, count) &&
           kith_table_reserve(choices->allocator, &choices->table, count) &&
           KITH_PUSH(choices->allocator, &choices->proposed, (kith_noted_choice){feature, choice});
}

static bool alive_anywhere(const kith_registry *registry, kith_entity entity) {
    for (const kith_world_link *link = registry->bindings->worlds; link; link = link->next) {
        if (kith_alive(link->world, entity)) {
            return true;
        }
    }
    return false;
}

static void forget(kith_choices *choices, uint32_t number) {
    kith_noted_choice *noted = &choices->noted.items[number - 1];
    const uint32_t last = (uint32_t)choices->noted.count--;
    kith_table_remove(&choices->table, hash_of(noted->feature), number);
    if (number != last) {
        *noted = choices->noted.items[last - 1];
        kith_table_remove(&choices->table, hash_of(noted->feature), last);
        kith_table_insert(&choices->table, hash_of(noted->feature), number);
    }
}

void kith_choices_commit(kith_choices *choices, const kith_registry *registry) {
    for (size_t i = 0; i < choices->proposed.count; i++) {
        const kith_noted_choice *proposal = &choices->proposed.items[i];
        kith_noted_choice *noted = find(choices, proposal->feature);
        if (!noted) {
            noted = &choices->noted.items[choices->noted.count++];
            kith_table_insert(&choices->table, hash_of(proposal->feature),
                              (uint32_t)choices->noted.count);
        }
        *noted = *proposal;
    }
    kith_choices_discard(choices);
    for (uint32_t number = (uint32_t)choices->noted.count; number > 0; number--) {
        const kith_noted_choice *noted = &choices->noted.items[number - 1];
        if (noted->choice == KITH_CHOICE_NONE || !alive_anywhere(registry, noted->feature.entity)) {
            forget(choices, number);
        }
    }
}

void kith_choices_discard(kith_choices *choices) {
    KITH_VECTOR_RELEASE(choices->allocator, &choices->proposed);
}

void kith_choices_release(kith_choices *choices) {
    kith_choices_discard(choices);
    KITH_VECTOR_RELEASE(choices->allocator, &choices->noted);
    kith_table_release(choices->allocator, &choices->table);
}
