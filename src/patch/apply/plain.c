#include "patch/apply/plain.h"

#include "base/copy.h"
#include "registry/reflect/kind.h"
#include "registry/reflect/values.h"

static KITH_INLINE bool is_untouched(const kith_field_diff *field, const char *live) {
    const kith_type *type = field->before.type;
    if (!kith_kind_is(type->kind, KITH_TRAIT_BITWISE)) {
        return kith_values_equal(type, live, field->before.data);
    }
    return type->size == sizeof(uint32_t) ? memcmp(live, field->before.data, sizeof(uint32_t)) == 0
                                          : memcmp(live, field->before.data, type->size) == 0;
}

static bool is_games_own(const kith_patcher *patcher, kith_entity entity,
                         kith_component component) {
    const kith_feature feature = {.entity = entity, .component = component};
    return kith_note_of(patcher->world, entity, component).source.index ||
           kith_game_change_find(patcher->game_changes, feature) == KITH_GAME_ADDED;
}

void kith_commit_plain(kith_patcher *patcher) {
    const kith_world *world = patcher->world;
    const bool exceptions = world->graph.pairs.used || patcher->game_changes->noted.count;
    for (size_t i = 0; i < patcher->plain.count; i++) {
        const kith_entity entity = patcher->plain.items[i];
        const kith_diff *diff = patcher->diffs->by_id[kith_storage_origin(world, entity).index];
        for (const kith_part_diff *part = diff->parts; part < diff->parts + diff->part_count;
             part++) {
            char *component = kith_storage_write(world, entity, part->component);
            if (!component || (exceptions && is_games_own(patcher, entity, part->component))) {
                continue;
            }

            for (size_t j = 0; j < part->field_count; j++) {
                const kith_field_diff *field = &part->fields[j];
                char *live = component + field->member->offset;
                if (is_untouched(field, live)) {
                    kith_copy(live, field->after.data, field->member->size);
                    kith_patcher_count(patcher, entity);
                } else {
                    patcher->left_alone++;
                }
            }
        }
    }
}
