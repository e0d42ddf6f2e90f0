#include "patch/apply/moves.h"

#include <stdlib.h>

static bool moves_row(const kith_patch_step *step) {
    return kith_entity_is_null(step->target) && !kith_patch_step_trades(step);
}

static int compare_numbers(uint32_t left, uint32_t right) {
    return left < right ? -1 : left > right;
}

/* By entity, then by component, with a loss ahead of a reshape or a carry. */
static int compare_steps(const void *left_item, const void *right_item) {
    const kith_patch_step *left = *(const kith_patch_step *const *)left_item;
    const kith_patch_step *right = *(const kith_patch_step *const *)right_item;
    int order = compare_numbers(kith_entity_index(left->entity), kith_entity_index(right->entity));
    order =
        order ? order : compare_numbers(left->part->component.index, right->part->component.index);
    return order ? order : compare_numbers(left->kind, right->kind);
}

/* `parts` has room for two for each step. */
static kith_status prepare_move(kith_patcher *patcher, const kith_patch_step *const *steps,
                                size_t step_count, kith_move_part *parts) {
    size_t count = 0;
    for (size_t i = 0; i < step_count; i++) {
        const kith_component component = steps[i]->part->component;
        if (i && kith_component_equal(component, steps[i - 1]->part->component)) {
            continue;
        }
        if (steps[i]->kind != KITH_PATCH_GAIN) {
            parts[count++] = (kith_move_part){.component = component};
        }
        if (steps[i]->kind != KITH_PATCH_LOSE) {
            parts[count++] = (kith_move_part){.component = component, .added = true};
        }
    }
    if (!KITH_RESERVE(patcher->arena->allocator, &patcher->moves, 1)) {
        return kith_world_no_memory(patcher->world);
    }
    const kith_status status = kith_move_prepare(patcher->world, steps[0]->entity, parts, count,
                                                 &patcher->moves.items[patcher->moves.count]);
    patcher->moves.count += status == KITH_OK;
    return status;
}

kith_status kith_prepare_moves(kith_patcher *patcher) {
    size_t count = 0;
    for (size_t i = 0; i < patcher->steps.count; i++) {
        count += moves_row(&patcher->steps.items[i]);
    }
    const kith_patch_step **steps = kith_arena_zeroed(patcher->arena, count, sizeof(void *));
    kith_move_part *parts = KITH_ARENA_NEW(patcher->arena, kith_move_part, 2 * count);
    if (!steps || !parts) {
        return kith_world_no_memory(patcher->world);
    }
    for (size_t i = 0, found = 0; found < count; i++) {
        steps[found] = &patcher->steps.items[i];
        found += moves_row(steps[found]);
    }
    qsort((void *)steps, count, sizeof(void *), compare_steps);
    kith_status status = KITH_OK;
    for (size_t first = 0, end = 0; status == KITH_OK && first < count; first = end) {
        while (end < count && kith_entity_equal(steps[end]->entity, steps[first]->entity)) {
            end++;
        }
        status = prepare_move(patcher, steps + first, end - first, parts + 2 * first);
    }
    return status;
}
