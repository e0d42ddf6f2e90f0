#include "commands/infer/keys.h"

/* Adds a field's values in one list to `all`. False unless each element has its own. */
static bool add_values(kith_cli_shapes *shapes, kith_dictionary *all, const kith_node *list,
                       const char *field) {
    const kith_allocator *allocator = shapes->arena.allocator;
    kith_dictionary own = {0};
    for (size_t i = 0; i < list->count; i++) {
        const kith_node *value = kith_node_find(&list->children[i], field);
        if (value && kith_node_is_scalar(value)) {
            shapes->failed |= !kith_dictionary_add(allocator, &own, value->text, value->length) ||
                              !kith_dictionary_add(allocator, all, value->text, value->length);
        }
    }
    const bool distinct = own.keys.count == list->count;
    kith_dictionary_release(allocator, &own);
    return distinct;
}

/* How many of the removed names the field holds; 0 if it cannot be the key. */
static size_t count_removed(kith_cli_shapes *shapes, const kith_cli_shape *list, size_t field) {
    const uint32_t unfit = KITH_CLI_SAW_REAL | KITH_CLI_SAW_COLOR;
    bool fits = !(list->element->fields.items[field]->saw & unfit);
    kith_dictionary values = {0};
    for (size_t i = 0; fits && i < list->tables.count; i++) {
        fits = add_values(shapes, &values, list->tables.items[i],
                          list->element->keys.keys.items[field].text);
    }
    size_t count = 0;
    for (size_t i = 0; fits && i < list->removed.count; i++) {
        const kith_node *name = list->removed.items[i];
        count += kith_dictionary_find(&values, name->text, name->length) != 0;
    }
    kith_dictionary_release(shapes->arena.allocator, &values);
    return count;
}

const char *kith_cli_key_of(kith_cli_shapes *shapes, const kith_cli_shape *list) {
    const char *key = NULL;
    size_t most = 0;
    for (size_t i = 0; i < list->element->fields.count; i++) {
        const size_t count = count_removed(shapes, list, i);
        if (count >= most) {
            key = count > most ? list->element->keys.keys.items[i].text : NULL;
            most = count;
        }
    }
    return key;
}
