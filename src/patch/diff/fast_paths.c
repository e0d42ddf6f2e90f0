#include "patch/diff/fast_paths.h"

static bool is_plain_part(const kith_diffs *diffs, const kith_part_diff *part) {
    bool plain = part->difference == KITH_DIFFERENCE_VALUES && !part->target &&
                 !part->after.mapping->reload && !diffs->reshaped[part->component.index];
    for (size_t i = 0; plain && i < part->field_count; i++) {
        const kith_field_diff *field = &part->fields[i];
        plain = !field->initializer->derive && field->before.type && !field->drawn &&
                !field->member->owned && !field->member->adapter &&
                !field->member->type->holds_entities;
    }
    return plain;
}

static bool keeps_its_place(const kith_diff *diff) {
    return !diff->orphaned && !diff->child_is_new &&
           kith_static_id_equal(diff->before->id, diff->after->id);
}

bool kith_diff_is_plain(const kith_diffs *diffs, const kith_diff *diff) {
    bool plain = keeps_its_place(diff);
    for (size_t i = 0; plain && i < diff->part_count; i++) {
        plain = is_plain_part(diffs, &diff->parts[i]);
    }
    return plain;
}

static bool is_direct_part(const kith_diffs *diffs, const kith_part_diff *part) {
    const bool gained = part->difference == KITH_DIFFERENCE_GAINED;
    if (!gained && part->difference != KITH_DIFFERENCE_LOST) {
        return is_plain_part(diffs, part);
    }
    const kith_part *side = gained ? &part->after : &part->before;
    return part->component.index != KITH_IDENTIFIER_INDEX && kith_is_stored_in_rows(side->type) &&
           !kith_is_sparse(side->type) && !side->type->needs_cleanup && !side->type->move &&
           (!gained || (kith_part_is_plain(side) && !side->mapping->holds_entities));
}

void kith_diff_make_direct(kith_diffs *diffs, kith_diff *diff) {
    bool direct = keeps_its_place(diff);
    for (size_t i = 0; direct && i < diff->part_count; i++) {
        direct = is_direct_part(diffs, &diff->parts[i]);
    }
    kith_route_part *parts =
        direct ? KITH_ARENA_NEW(diffs->arena, kith_route_part, diff->part_count) : NULL;
    diff->route.moves =
        parts ? KITH_ARENA_NEW(diffs->arena, kith_move_part, diff->part_count) : NULL;
    diffs->failed = diffs->failed || (direct && !diff->route.moves);
    diff->route.parts = parts;
    for (size_t i = 0; parts && !diffs->failed && i < diff->part_count; i++) {
        const kith_part_diff *part = &diff->parts[i];
        char *image = NULL;
        if (part->difference == KITH_DIFFERENCE_GAINED) {
            image = kith_arena_zeroed(diffs->arena, 1, part->after.type->info.size);
            diffs->failed = !image;
        }
        if (image) {
            kith_part_copy_fields(&part->after, image);
        }
        if (image || part->difference == KITH_DIFFERENCE_LOST) {
            parts[diff->route.count++] =
                (kith_route_part){part->component, image ? part->after.type->info.size : 0, image};
        }
    }
    diff->direct = direct;
}
