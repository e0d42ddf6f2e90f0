#include "binding/layout.h"

#include "registry/type.h"

typedef struct type_pair {
    const kith_type *before, *after;
} type_pair;

/* Types can contain themselves, so pairs wait in a dictionary, each only once. */
typedef struct comparison {
    kith_arena arena;
    kith_dictionary pairs;
    bool out_of_memory;
} comparison;

static void enqueue(comparison *work, const kith_type *before, const kith_type *after) {
    const type_pair pair = {before, after};
    if (before && after && before != after) {
        const char *key = kith_arena_copy(&work->arena, &pair, sizeof pair);
        if (!key || !kith_dictionary_add(work->arena.allocator, &work->pairs, key, sizeof pair)) {
            work->out_of_memory = true;
        }
    }
}

static bool same_name(const char *before, const char *after, kith_names formerly) {
    return strcmp(before, after) == 0 || kith_names_contain(formerly, before);
}

static bool types_follow(comparison *work, const kith_type *before, const kith_type *after) {
    const bool texts =
        kith_kind_is(before->kind, KITH_TRAIT_TEXT) && kith_kind_is(after->kind, KITH_TRAIT_TEXT);
    bool follows = (before->kind == after->kind || texts) &&
                   before->field_count == after->field_count &&
                   before->case_count <= after->case_count && !before->key == !after->key &&
                   (!before->row || same_name(before->name, after->name, after->formerly));
    enqueue(work, before->element, after->element);
    enqueue(work, before->key, after->key);
    for (size_t i = 0; follows && i < before->field_count; i++) {
        const kith_type_field *field = &after->fields[i];
        follows = same_name(before->fields[i].name, field->name, field->formerly);
        enqueue(work, before->fields[i].type, field->type);
    }
    for (size_t i = 0; follows && i < before->case_count; i++) {
        const kith_type_case *chosen = &after->cases[i];
        follows = same_name(before->cases[i].name, chosen->name, chosen->formerly);
        enqueue(work, before->cases[i].type, chosen->type);
    }
    return follows;
}

static bool members_follow(comparison *work, const kith_component_info *before,
                           const kith_component_info *after) {
    bool follows = before->kind == after->kind && before->size == after->size &&
                   before->member_count == after->member_count;
    for (size_t i = 0; follows && i < before->member_count; i++) {
        const kith_member *old = &before->members[i];
        const kith_member *member = &after->members[i];
        follows = old->offset == member->offset && old->owned == member->owned &&
                  same_name(old->name, member->name, member->formerly);
        enqueue(work, old->type, member->type);
    }
    return follows;
}

kith_status kith_layout_follows(const kith_allocator *allocator, const kith_component_type *before,
                                const kith_component_type *after, const kith_type **culprit) {
    comparison work = {.arena = {.allocator = allocator}};
    bool follows = before == after || members_follow(&work, &before->info, &after->info);
    *culprit = NULL;
    for (size_t i = 0; follows && i < work.pairs.keys.count; i++) {
        type_pair pair;
        memcpy(&pair, work.pairs.keys.items[i].text, sizeof pair);
        follows = types_follow(&work, pair.before, pair.after);
        *culprit = follows ? NULL : pair.after;
    }
    kith_dictionary_release(allocator, &work.pairs);
    kith_arena_release(&work.arena);
    if (work.out_of_memory) {
        return KITH_ERROR_MEMORY;
    }
    return follows ? KITH_OK : KITH_ERROR_BINDING;
}
