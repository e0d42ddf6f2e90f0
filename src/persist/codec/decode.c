/* Bytes to values with parts. Lists and maps grow as their items are read, so a count alone never
 * makes an allocation. */
#include "persist/codec/decoder.h"

#include "registry/reflect/values.h"
#include "registry/store.h"

/* The recursion below is bounded by kith_decoder_enter. */

static bool push_pointer(kith_decoder *decoder, kith_scratch *scratch, const void *pointer) {
    void *place = kith_scratch_extend(decoder, scratch, sizeof pointer);
    return place && memcpy(place, (const void *)&pointer, sizeof pointer);
}

static void read_any_items(kith_decoder *decoder, kith_any *draft) {
    draft->count = kith_get_count(&decoder->in, 1);
    if (!kith_decoder_enter(decoder)) {
        return;
    }
    kith_scratch *items = &decoder->levels[decoder->depth].items;
    kith_scratch *keys = &decoder->levels[decoder->depth].keys;
    items->count = keys->count = 0;
    for (size_t i = 0; i < draft->count && kith_input_ok(&decoder->in); i++) {
        if (draft->kind == KITH_ANY_MAP) {
            push_pointer(decoder, keys, kith_decode_interned(decoder));
        }
        push_pointer(decoder, items, kith_decode_any(decoder));
    }
    draft->as.items = items->count ? (const kith_any *const *)(void *)items->items : NULL;
    draft->keys = keys->count ? (const char *const *)(void *)keys->items : NULL;
    decoder->depth--;
}

const kith_any *kith_decode_any(kith_decoder *decoder) {
    kith_input *in = &decoder->in;
    kith_any draft = {.kind = (kith_any_kind)kith_get_below(in, KITH_ANY_MAP + 1,
                                                            "an `any` is of no known kind")};
    switch (draft.kind) {
    case KITH_ANY_NULL:
        return NULL;
    case KITH_ANY_BOOL:
        draft.as.boolean = kith_get_below(in, 2, "a bool is neither 0 nor 1") != 0;
        break;
    case KITH_ANY_INT:
        draft.as.integer = kith_get_signed(in);
        break;
    case KITH_ANY_UINT:
        draft.as.large = kith_get_varint(in);
        kith_input_require(in, draft.as.large > INT64_MAX, "a number does not fit its type");
        break;
    case KITH_ANY_FLOAT:
        draft.as.number = kith_get_f64(in);
        break;
    case KITH_ANY_STRING:
        draft.as.string = kith_decode_interned(decoder);
        break;
    default:
        read_any_items(decoder, &draft);
    }
    const kith_any *any = kith_input_ok(in) ? kith_store_any(decoder->registry, &draft) : NULL;
    kith_input_allocated(in, any != NULL);
    return any;
}

static void clear_entity(kith_entity *entity, void *context) {
    (void)context;
    entity->bits = 0;
}

/* A new value at the end of this depth's scratch, with its defaults for the fields a save lacks. */
static void *start_value(kith_decoder *decoder, const kith_type *type) {
    void *data = kith_scratch_extend(decoder, &decoder->levels[decoder->depth].items, type->size);
    if (data && decoder->is_static) {
        memset(data, 0, type->size);
    } else if (data) {
        memcpy(data, type->initial, type->size);
        if (type->holds_entities) {
            kith_visit_entities(type, data, clear_entity, NULL);
        }
    }
    return data;
}

/* False if the item is left out. */
static bool read_item(kith_decoder *decoder, const kith_type *from, const kith_type *to) {
    void *data = start_value(decoder, to);
    if (data && !kith_decode_value(decoder, from, to, data)) {
        decoder->levels[decoder->depth].items.count -= to->size;
        return false;
    }
    return data != NULL;
}

static bool read_items(kith_decoder *decoder, const kith_type *from, const kith_type *to,
                       kith_list *out) {
    const size_t count = kith_get_count(&decoder->in, 1);
    kith_scratch *items = &decoder->levels[decoder->depth].items;
    uint32_t kept = 0;
    items->count = 0;
    for (size_t i = 0; i < count && kith_input_ok(&decoder->in); i++) {
        kept += read_item(decoder, from->element, to->element);
    }
    *out = (kith_list){kept ? items->items : NULL, kept, 0};
    return kith_input_ok(&decoder->in);
}

bool kith_decode_items(kith_decoder *decoder, const kith_type *from, const kith_type *to,
                       kith_list *out) {
    if (from->kind != KITH_KIND_LIST) {
        return kith_decode_wrong_type(decoder, from, to);
    }
    if (!kith_decoder_enter(decoder)) {
        return false;
    }
    const bool placed = read_items(decoder, from, to, out);
    decoder->depth--;
    return placed;
}

static bool read_list(kith_decoder *decoder, const kith_type *from, const kith_type *to,
                      void *data) {
    kith_list list;
    return read_items(decoder, from, to, &list) &&
           kith_input_allocated(&decoder->in,
                                kith_store_list(decoder->registry, list.items, list.count,
                                                to->element->size, &list)) &&
           memcpy(data, &list, sizeof list);
}

static bool read_map(kith_decoder *decoder, const kith_type *from, const kith_type *to,
                     void *data) {
    kith_input *in = &decoder->in;
    kith_scratch *items = &decoder->levels[decoder->depth].items;
    kith_scratch *keys = &decoder->levels[decoder->depth].keys;
    const size_t count = kith_get_count(in, 2);
    const char *previous = NULL;
    items->count = keys->count = 0;
    for (size_t i = 0; i < count && kith_input_ok(in); i++) {
        const char *key = kith_decode_interned(decoder);
        kith_input_require(in, !previous || strcmp(previous, key) < 0,
                           "a map's keys are not sorted");
        if (read_item(decoder, from->element, to->element)) {
            push_pointer(decoder, keys, key);
        }
        previous = key;
    }
    kith_map map;
    return kith_input_ok(in) &&
           kith_input_allocated(in, kith_store_map(decoder->registry,
                                                   (const char *const *)(void *)keys->items,
                                                   items->items, keys->count / sizeof(char *),
                                                   to->element->size, &map)) &&
           memcpy(data, &map, sizeof map);
}

static const kith_type_case *match_case(kith_decoder *decoder, const kith_type *from,
                                        const kith_type *to, size_t position) {
    const char *name = from->cases[position].name;
    if (position < to->case_count && to->cases[position].name == name) {
        return &to->cases[position];
    }
    const kith_type_case *found = kith_type_case_once_named(to, name);
    if (!found) {
        kith_record_loss(&decoder->losses, "unknown-value", "'%s' no longer has the %s '%s'",
                         to->name, to->kind == KITH_KIND_ENUM ? "value" : "case", name);
    }
    return found;
}

static bool read_enum(kith_decoder *decoder, const kith_type *from, const kith_type *to,
                      void *data) {
    uint32_t position =
        kith_get_below(&decoder->in, from->case_count, "an enum's value is out of range");
    const kith_type_case *found =
        kith_input_ok(&decoder->in) ? match_case(decoder, from, to, position) : NULL;
    if (found) {
        position = (uint32_t)(found - to->cases);
        memcpy(data, &position, sizeof position);
    }
    return found != NULL;
}

static bool read_variant(kith_decoder *decoder, const kith_type *from, const kith_type *to,
                         void *data) {
    const uint32_t which =
        kith_get_below(&decoder->in, from->case_count + 1, "a variant's case is out of range");
    kith_variant variant = {NULL, 0, 0};
    if (which) {
        const kith_type *saved = from->cases[which - 1].type;
        const kith_type_case *found = match_case(decoder, from, to, which - 1);
        kith_scratch *items = &decoder->levels[decoder->depth].items;
        items->count = 0;
        if (!found) {
            kith_scan_value(decoder, saved, NULL);
        }
        if (!found || !read_item(decoder, saved, found->type)) {
            return false;
        }
        variant.which = (uint32_t)(found - to->cases) + 1;
        if (found->type->field_count) {
            variant.fields = kith_store_bytes(decoder->registry, items->items, items->count);
            if (!kith_input_allocated(&decoder->in, variant.fields != NULL)) {
                return false;
            }
        }
    }
    memcpy(data, &variant, sizeof variant);
    return true;
}

static bool has_field(const kith_type *shape, const char *name) {
    for (size_t i = 0; i < shape->field_count; i++) {
        if (strcmp(shape->fields[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

bool kith_former_name_gives_way(const kith_type *shape, const char *saved, const char *present,
                                kith_names formerly) {
    bool rivalled = has_field(shape, present);
    for (size_t i = 0; i < formerly.count && strcmp(formerly.items[i], saved) != 0; i++) {
        rivalled = rivalled || has_field(shape, formerly.items[i]);
    }
    return rivalled;
}

static const kith_type_field *match_field(const kith_type *from, const kith_type *to,
                                          size_t position) {
    const char *name = from->fields[position].name;
    if (position < to->field_count && to->fields[position].name == name) {
        return &to->fields[position];
    }
    const kith_type_field *found = kith_type_field_once_named(to, name);
    const bool renamed = found && strcmp(found->name, name) != 0;
    return renamed && kith_former_name_gives_way(from, name, found->name, found->formerly) ? NULL
                                                                                           : found;
}

/* False if a required field is lost. */
static bool read_fields(kith_decoder *decoder, const kith_type *from, const kith_type *to,
                        char *data) {
    bool whole = true;
    if (from->field_count == 0) {
        kith_get_below(&decoder->in, 1, "a value without fields is not zero");
    }
    for (size_t i = 0; i < from->field_count && kith_input_ok(&decoder->in); i++) {
        const kith_type_field *saved = &from->fields[i];
        const kith_type_field *field = from == to ? saved : match_field(from, to, i);
        if (!field) {
            kith_scan_value(decoder, saved->type, NULL);
            kith_record_loss(&decoder->losses, "unknown-field", "'%s' no longer has the field '%s'",
                             to->name, saved->name);
        } else if (!kith_decode_value(decoder, saved->type, field->type, data + field->offset)) {
            whole &= !field->required;
        }
    }
    return whole;
}

/* Without a required field the rest means nothing: three of an item that is gone must not become
 * three of the default item. */
static bool read_struct(kith_decoder *decoder, const kith_type *from, const kith_type *to,
                        char *data) {
    if (decoder->is_static) {
        return read_fields(decoder, from, to, data);
    }
    kith_scratch *scratch = &decoder->levels[decoder->depth].items;
    scratch->count = 0;
    char *copy = kith_scratch_extend(decoder, scratch, to->size);
    return copy && read_fields(decoder, from, to, memcpy(copy, data, to->size)) &&
           memcpy(data, copy, to->size);
}

bool kith_decode_value(kith_decoder *decoder, const kith_type *from, const kith_type *to,
                       void *data) {
    if (from->kind <= KITH_KIND_ANY) {
        return kith_decode_scalar(decoder, from, to, data);
    }
    if (from->kind != to->kind) {
        return kith_decode_wrong_type(decoder, from, to);
    }
    if (from->kind == KITH_KIND_ENUM) {
        return read_enum(decoder, from, to, data);
    }
    if (!kith_decoder_enter(decoder)) {
        return false;
    }
    bool placed = false;
    if (from->kind == KITH_KIND_LIST) {
        placed = read_list(decoder, from, to, data);
    } else if (from->kind == KITH_KIND_MAP) {
        placed = read_map(decoder, from, to, data);
    } else if (from->kind == KITH_KIND_VARIANT) {
        placed = read_variant(decoder, from, to, data);
    } else {
        placed = read_struct(decoder, from, to, data);
    }
    decoder->depth--;
    return placed;
}
