#include "world/component/slice.h"

#include "base/memory.h"

static bool holds_list(const kith_value_slice *slice, const kith_member *member) {
    return member->owned && member->type && kith_member_within(member, slice->offset, slice->size);
}

/* Puts the lists behind the value, or without a block only measures. Returns where they end. */
static size_t append_lists(const kith_value_slice *slice, char *block_or_null) {
    const kith_component_info *info = &slice->type->info;
    size_t end = slice->size;
    for (size_t i = 0; slice->type->owns_lists && i < info->member_count; i++) {
        const kith_member *member = &info->members[i];
        if (!holds_list(slice, member)) {
            continue;
        }
        const size_t at = member->offset - slice->offset;
        kith_array list;
        memcpy(&list, (const char *)slice->bytes + at, sizeof list);
        const size_t start = kith_align_up(end, info->align);
        end = start + (size_t)list.count * member->type->element->size;
        if (block_or_null && list.count) {
            const kith_array view = {memcpy(block_or_null + start, list.items, end - start),
                                     list.count, 0};
            memcpy(block_or_null + at, &view, sizeof view);
        }
    }
    return end;
}

size_t kith_slice_copy_size(const kith_value_slice *slice) {
    return append_lists(slice, NULL);
}

void *kith_slice_copy(const kith_value_slice *slice, void *block) {
    memcpy(block, slice->bytes, slice->size);
    (void)append_lists(slice, block);
    return block;
}

kith_status kith_slice_keep(kith_world *world, const kith_value_slice *slice, kith_entity entity,
                            void *block) {
    const kith_component_type *type = slice->type;
    bool kept = true;
    if (type->copy) {
        const kith_setup setup = {world, entity, NULL, type->mappings->defaults, type->context};
        const bool lock = !world->read_only_depth; /* the workers of a parallel query share one */
        if (lock) {
            kith_hook_enter(world);
        }
        kept = type->copy(memcpy(block, slice->bytes, slice->size), slice->bytes, &setup);
        if (lock) {
            kith_hook_leave(world);
        }
    } else {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        kith_component_move(type, block, (void *)(uintptr_t)slice->bytes);
    }
    if (!kept) {
        return kith_world_fail(world, KITH_ERROR_HOOK, "the copy hook of %s failed",
                               type->info.name);
    }
    (void)append_lists(&(kith_value_slice){type, block, 0, slice->size}, block);
    return KITH_OK;
}

void kith_slice_drop(kith_world *world, const kith_component_type *type, kith_entity entity,
                     void *block) {
    if (type->destroy) {
        kith_hook_enter(world);
        type->destroy(block, entity, type->context);
        kith_hook_leave(world);
    }
}
