#include "world/graph/derivation.h"

#include "registry/store.h"
#include "world/graph/pairs.h"
#include "world/memos/memos.h"

static kith_memo_key key_of(const kith_component_type *type) {
    return (kith_memo_key){KITH_MEMO_DERIVATION, type->handle, 0};
}

const kith_derivation *kith_derivation_of(const kith_world *world, kith_entity entity,
                                          const kith_component_type *type, const void *value) {
    uint64_t word = 0;
    if (type->releases && kith_is_stored_in_rows(type)) {
        word = kith_memo_get(world, entity, key_of(type));
    } else if (type->releases) {
        memcpy(&word, (const char *)value - KITH_PAIR_DERIVATION, sizeof word);
    }
    return kith_memo_address(word);
}

void kith_derivation_put(kith_world *world, kith_entity entity, const kith_component_type *type,
                         void *value, const kith_derivation *derivation_or_null) {
    const uint64_t word = (uintptr_t)derivation_or_null;
    if (type->releases && kith_is_stored_in_rows(type)) {
        kith_memo_put(world, entity, key_of(type), word);
    } else if (type->releases) {
        memcpy((char *)value - KITH_PAIR_DERIVATION, &word, sizeof word);
    }
}

static kith_status intern(kith_world *world, kith_derivation draft, const kith_derivation **out) {
    *out = kith_store_bytes(world->registry, &draft, sizeof draft);
    return *out ? KITH_OK : kith_world_no_memory(world);
}

kith_status kith_derivation_whole(kith_world *world, const kith_part *part,
                                  const kith_derivation **out) {
    return intern(world, (kith_derivation){.part = *part}, out);
}

/* Recurses no deeper than the component has members. */
kith_status kith_derivation_amend(kith_world *world, const kith_part *part, uint32_t member,
                                  const kith_derivation **derivation) {
    const kith_derivation *first = *derivation;
    if (!first || !part->type->info.members[member].release) {
        return KITH_OK;
    }
    if (!first->rest || first->member == member) {
        const kith_derivation *rest = first->rest ? first->rest : first;
        return intern(world, (kith_derivation){*part, member, rest}, derivation);
    }
    kith_derivation draft = *first;
    const kith_status status = kith_derivation_amend(world, part, member, &draft.rest);
    return status == KITH_OK ? intern(world, draft, derivation) : status;
}

/* Whether it is built from its entity's definition, and will be patched along with that. */
static bool follows_definition(kith_world *world, const kith_build *build) {
    const kith_component component = build->part.type->handle;
    const kith_memo_key change = {KITH_MEMO_COMPONENT, component, 0};
    kith_part own;
    return kith_part_find(world->registry, world->components, build->definition, component, &own) ==
               KITH_OK &&
           own.data == build->part.data &&
           !kith_note_of(world, build->entity, component).source.index &&
           kith_memo_get(world, build->entity, change) != KITH_GAME_ADDED;
}

kith_status kith_derivation_prepare(kith_world *world, const kith_build *build,
                                    const kith_derivation **out) {
    const kith_component_type *type = build->part.type;
    *out = build->derivation;
    if (!type->releases || (!build->copies && follows_definition(world, build))) {
        return KITH_OK;
    }
    const kith_status status =
        build->copies ? KITH_OK : kith_derivation_whole(world, &build->part, out);
    return status == KITH_OK ? kith_memos_reserve(world, kith_is_stored_in_rows(type)) : status;
}

kith_status kith_derivation_record(kith_world *world, const kith_build *build, void *value) {
    const kith_derivation *derivation = NULL;
    const kith_status status = kith_derivation_prepare(world, build, &derivation);
    if (status == KITH_OK) {
        kith_derivation_put(world, build->entity, build->part.type, value, derivation);
    }
    return status;
}
