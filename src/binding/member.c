#include "binding/member.h"

static void *from_arena(size_t size, size_t align, void *arena) {
    return kith_arena_allocate_aligned(arena, size, align);
}

static void *from_nowhere(size_t size, size_t align, void *context) {
    (void)size, (void)align, (void)context;
    return NULL;
}

static void keep(void *memory, void *context) {
    (void)memory, (void)context;
}

kith_value kith_member_view(const kith_member *member, const void *component, kith_arena *scratch) {
    return kith_member_view_at(member, (const char *)component + member->offset, scratch);
}

kith_value kith_member_view_at(const kith_member *member, const void *place, kith_arena *scratch) {
    const kith_adapter *adapter = member->adapter;
    if (!adapter || !member->type) {
        return (kith_value){member->type, place};
    }
    void *value = kith_arena_zeroed(scratch, 1, member->type->size);
    const kith_allocator allocator = {from_arena, keep, scratch};
    const bool seen = value && adapter->view(place, value, &allocator, adapter->context);
    return (kith_value){member->type, seen ? value : NULL};
}

/* Of adapted members, binding lets only a list hold entities. */
void kith_member_visit_entities(const kith_member *member, void *component,
                                kith_entity_visitor visit, void *context) {
    void *place = (char *)component + member->offset;
    const kith_adapter *adapter = member->adapter;
    if (!member->type || !member->type->holds_entities) {
        return;
    }
    kith_list list = {0};
    const kith_allocator nowhere = {from_nowhere, keep, NULL};
    if (!adapter || adapter->view(place, &list, &nowhere, adapter->context)) {
        kith_visit_entities(member->type, adapter ? &list : place, visit, context);
    }
}

bool kith_member_assign(const kith_member *member, void *component, const void *value) {
    _Alignas(KITH_MAX_ALIGN) char spare[KITH_MAX_ADAPTED_SIZE];
    if (!member->adapter->make(spare, value, member->adapter->context)) {
        return false;
    }
    kith_spare_trade(member, component, spare);
    kith_spare_discard(member, spare);
    return true;
}

void *kith_spare_make(const kith_member *member, const void *value, kith_arena *arena) {
    /* No type is aligned more strictly than the lowest bit of its size. */
    const size_t bits = member->size | KITH_MAX_ALIGN;
    void *spare = kith_arena_allocate_aligned(arena, member->size, bits & (0 - bits));
    return spare && member->adapter->make(spare, value, member->adapter->context) ? spare : NULL;
}

void kith_spare_trade(const kith_member *member, void *component, void *spare) {
    member->adapter->swap((char *)component + member->offset, spare, member->adapter->context);
}

void kith_spare_discard(const kith_member *member, void *spare) {
    member->adapter->destroy(spare, member->adapter->context);
}
