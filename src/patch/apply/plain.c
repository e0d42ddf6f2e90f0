/* The usual diff, which only changes values that own nothing. It cannot fail, so nothing is built
 * aside and the commit writes straight into the rows. */
#include "patch/apply/patcher.h"

#include "base/copy.h"
#include "registry/reflect/values.h"

/* Other kinds can be equal without the same bytes, through padding or the game's own copies. */
static bool is_only_bits(kith_kind kind) {
    return kind <= KITH_KIND_F64 || (kind >= KITH_KIND_VEC2 && kind <= KITH_KIND_COLOR) ||
           kind == KITH_KIND_DEFINITION || kind == KITH_KIND_ENUM;
}

static KITH_INLINE bool is_untouched(const kith_field_diff *field, const char *live) {
    const kith_type *type = field->before.type;
    if (!is_only_bits(type->kind)) {
        return kith_values_equal(type, live, field->before.data);
    }
    return type->size == sizeof(uint32_t) ? memcmp(live, field->before.data, sizeof(uint32_t)) == 0
                                          : memcmp(live, field->before.data, type->size) == 0;
}

static bool is_games_own(const kith_patcher *patcher, uint32_t index, kith_component component) {
    const kith_entity entity = kith_entity_in_slot(patcher->world, index);
    const kith_feature feature = {.entity = entity, .component = component};
    return kith_note_of(patcher->world, entity, component).source.index ||
           kith_game_change_find(patcher->game_changes, feature) == KITH_GAME_ADDED;
}

void kith_commit_plain(kith_patcher *patcher) {
    const kith_world *world = patcher->world;
    const bool exceptions = world->pairs.used || patcher->game_changes->noted.count;
    for (size_t i = 0; i < patcher->plain.count; i++) {
        const uint32_t index = patcher->plain.items[i];
        const kith_slot *slot = &world->slots.items[index];
        const kith_archetype *archetype = kith_archetype_at(world, slot);
        const kith_diff *diff = patcher->diffs->by_id[kith_slot_origin(slot).index];
        for (const kith_part_diff *part = diff->parts; part < diff->parts + diff->part_count;
             part++) {
            const kith_cells *cells = kith_archetype_cells(archetype, part->component);
            if (!cells || (exceptions && is_games_own(patcher, index, part->component))) {
                continue;
            }
            char *component = kith_cell(cells, kith_slot_number(slot));
            for (size_t j = 0; j < part->field_count; j++) {
                const kith_field_diff *field = &part->fields[j];
                char *live = component + field->member->offset;
                if (is_untouched(field, live)) {
                    kith_copy(live, field->after.data, field->member->size);
                    kith_patcher_count_slot(patcher, index);
                } else {
                    patcher->left_alone++;
                }
            }
        }
    }
}
