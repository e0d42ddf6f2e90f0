#include "world/component/draw.h"

#include "binding/member.h"
#include "registry/reflect/range.h"

uint64_t kith_draw_next(kith_world *world) {
    const uint64_t fraction = kith_mix(world->graph.dealer.draws += UINT64_C(0x9e3779b97f4a7c15));
    return fraction + !fraction;
}

uint64_t kith_draw_of(const kith_world *world, kith_entity entity, const kith_part *part,
                      const kith_initializer *initializer) {
    const kith_mapping *mapping = part->mapping;
    uint64_t fraction = 0;
    for (size_t i = 0; initializer->drawn && !fraction && i < mapping->initializer_count; i++) {
        if (mapping->initializers[i].drawn == initializer->drawn) {
            fraction = kith_memo_get(world, entity, kith_draw_key(part, &mapping->initializers[i]));
        }
    }
    return fraction;
}

bool kith_drawn_value(const kith_world *world, kith_entity entity, const kith_part *part,
                      const kith_initializer *initializer, void *out) {
    const uint64_t fraction = kith_draw_of(world, entity, part, initializer);
    if (fraction) {
        kith_range_at(kith_draw_range(part, initializer), fraction, out);
    }
    return fraction != 0;
}

bool kith_number_assign(const kith_member *member, void *component, const void *number) {
    if (member->adapter) {
        return kith_member_assign(member, component, number);
    }
    memcpy((char *)component + member->offset, number, member->size);
    return true;
}

kith_status kith_draw_fields(kith_world *world, kith_entity entity, const kith_part *part,
                             void *component) {
    for (size_t i = 0; i < part->mapping->initializer_count; i++) {
        const kith_initializer *initializer = &part->mapping->initializers[i];
        if (!initializer->drawn || initializer->derive) {
            continue;
        }
        uint64_t fraction = kith_draw_of(world, entity, part, initializer);
        if (!fraction) {
            fraction = kith_draw_next(world);
            if (kith_memo_set(world, entity, kith_draw_key(part, initializer), fraction) !=
                KITH_OK) {
                return KITH_ERROR_MEMORY;
            }
        }
        uint64_t number = 0;
        kith_range_at(kith_draw_range(part, initializer), fraction, &number);
        if (!kith_number_assign(&part->type->info.members[initializer->member], component,
                                &number)) {
            return kith_world_no_memory(world);
        }
    }
    return KITH_OK;
}
