#include "world/excerpt.h"

#include "base/memory.h"

static bool holds_list(const kith_excerpt *excerpt, const kith_member *member) {
    return member->owned && member->type &&
           kith_member_within(member, excerpt->offset, excerpt->size);
}

/* Puts the lists behind the value, or without a block only measures. Returns where they end. */
static size_t append_lists(const kith_excerpt *excerpt, char *block_or_null) {
    const kith_component_info *info = &excerpt->type->info;
    size_t end = excerpt->size;
    for (size_t i = 0; excerpt->type->owns_lists && i < info->member_count; i++) {
        const kith_member *member = &info->members[i];
        if (!holds_list(excerpt, member)) {
            continue;
        }
        const size_t at = member->offset - excerpt->offset;
        kith_array list;
        memcpy(&list, (const char *)excerpt->bytes + at, sizeof list);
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

size_t kith_excerpt_copy_size(const kith_excerpt *excerpt) {
    return append_lists(excerpt, NULL);
}

void *kith_excerpt_copy(const kith_excerpt *excerpt, void *block) {
    memcpy(block, excerpt->bytes, excerpt->size);
    (void)append_lists(excerpt, block);
    return block;
}
