#include "commands/diff/comparison.h"

#include <string.h>

void kith_cli_comparison_begin(kith_cli_comparison *comparison, const kith_allocator *allocator,
                               const kith_cli_project *old, const kith_cli_project *new) {
    *comparison = (kith_cli_comparison){
        .old = old, .new = new, .key = {.allocator = allocator}, .arena = {.allocator = allocator}};
}

void kith_cli_comparison_release(kith_cli_comparison *comparison) {
    KITH_VECTOR_RELEASE(comparison->arena.allocator, &comparison->list);
    kith_dictionary_release(comparison->arena.allocator, &comparison->keys);
    kith_text_release(&comparison->key);
    kith_arena_release(&comparison->arena);
}

static const char *keep(kith_cli_comparison *comparison, const char *text) {
    const char *copy = text ? kith_arena_string(&comparison->arena, text, strlen(text)) : NULL;
    comparison->failed |= text && !copy;
    return copy;
}

uint32_t kith_cli_comparison_find(kith_cli_comparison *comparison, const kith_cli_difference *like,
                                  const kith_entity_static_data *entity) {
    kith_text *key = &comparison->key;
    kith_text_truncate(key, 0);
    kith_text_format(key, "%d %d %p %s %s", (int)like->kind, like->constant, (const void *)entity,
                     like->mode ? like->mode : "", like->path);
    comparison->failed |= key->failed;
    return key->failed ? 0 : kith_dictionary_find(&comparison->keys, key->bytes, key->length);
}

void kith_cli_comparison_add(kith_cli_comparison *comparison, kith_cli_difference difference) {
    const kith_allocator *allocator = comparison->arena.allocator;
    if (kith_cli_comparison_find(comparison, &difference,
                                 difference.entity ? difference.entity : difference.old_entity)) {
        return;
    }
    const char *key = keep(comparison, kith_text_string(&comparison->key));
    difference.path = keep(comparison, difference.path);
    difference.old_path = keep(comparison, difference.old_path);
    difference.before = keep(comparison, difference.before);
    difference.after = keep(comparison, difference.after);
    comparison->failed = comparison->failed ||
                         !KITH_PUSH(allocator, &comparison->list, difference) ||
                         !kith_dictionary_add(allocator, &comparison->keys, key, strlen(key));
}

static bool same_text(const char *left, const char *right) {
    return left && right ? strcmp(left, right) == 0 : left == right;
}

bool kith_cli_same_values(const kith_cli_difference *left, const kith_cli_difference *right) {
    return same_text(left->before, right->before) && same_text(left->after, right->after);
}
