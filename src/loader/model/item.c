#include "loader/model/item.h"

#include "loader/internal.h"

static bool changes_target(const kith_use *use) {
    return use->kind == KITH_USE_DECLARES || use->kind == KITH_USE_PATCHES ||
           use->kind == KITH_USE_FORMERLY || use->takes_abstract;
}

void kith_item_link(kith_project *project, kith_item *item) {
    item->unchecked = item->file->unchecked = true;
    for (kith_use *use = item->uses; use; use = use->next) {
        if (!use->target) {
            continue;
        }
        KITH_ASSERT(!use->link_in);
        use->link_in = &use->target->users;
        use->next_user = use->target->users;
        if (use->next_user) {
            use->next_user->link_in = &use->next_user;
        }
        use->target->users = use;
        if (changes_target(use)) {
            kith_definition_mark_dirty(project, use->target);
        }
    }
}

void kith_item_discard(kith_project *project, kith_item *item) {
    for (const kith_use *use = item->uses; use; use = use->next) {
        if (!use->link_in) {
            continue;
        }
        *use->link_in = use->next_user;
        if (use->next_user) {
            use->next_user->link_in = use->link_in;
        }
        if (changes_target(use)) {
            kith_definition_mark_dirty(project, use->target);
        }
    }
    kith_arena arena = item->arena;
    kith_arena_release(&arena);
}

bool kith_item_is_skipped(const kith_item *item) {
    return item->optional && !(item->definition && item->definition->declaration);
}

int kith_item_compare(const kith_item *left, const kith_item *right) {
    if (left->file != right->file) {
        return left->file->order < right->file->order ? -1 : 1;
    }
    return (left->position > right->position) - (left->position < right->position);
}
