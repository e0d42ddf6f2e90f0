#include "inspector/api/leaves.h"

#include "binding/member.h"
#include "edit/data_path.h"
#include "edit/typed.h"
#include "registry/reflect/values.h"
#include "registry/reflect/walk.h"

typedef struct walker {
    const kith_registry *registry;
    kith_leaf_visitor visit;
    void *context;
    kith_text path, data_path;
    bool in_data; /* the present field has a data path */
    bool stopped;
} walker;

static void emit(walker *self, kith_leaf leaf) {
    leaf.path = kith_text_string(&self->path);
    leaf.data_path = self->in_data ? kith_text_string(&self->data_path) : NULL;
    self->stopped =
        self->path.failed || self->data_path.failed || !self->visit(&leaf, self->context);
}

/* The position of the first element of `list` that has this one's key, or the list's count. */
static size_t find_alike(walker *self, kith_value list, const char *key, kith_value element) {
    const size_t length = self->data_path.length;
    (void)kith_write_typed(&self->data_path, self->registry, kith_value_field(element, key));
    const size_t position =
        self->data_path.failed
            ? 0
            : kith_position_of_key(self->registry, list, key, self->data_path.bytes + length);
    kith_text_truncate(&self->data_path, length);
    return position;
}

static bool have_one_key(kith_value left, kith_value right, const char *key) {
    left = kith_value_field(left, key);
    right = kith_value_field(right, key);
    return left.type && left.type == right.type &&
           kith_values_equal(left.type, left.data, right.data);
}

static size_t count_alike(kith_value list, const char *key, kith_value element) {
    size_t count = 0;
    for (size_t i = 0; i < kith_value_count(list); i++) {
        count += have_one_key(element, kith_value_at(list, i), key);
    }
    return count;
}

/* The data's element behind a live one: that with its key, or else that whose place it has taken,
 * since the key itself may have been tuned. No value for one that the game added. */
static kith_value element_behind(walker *self, const kith_leaf *list, size_t index) {
    const char *key = list->field->key;
    const kith_value live = kith_unwrapped(list->value);
    const kith_value data = kith_unwrapped(list->data);
    const kith_value element = kith_value_at(live, index);
    const kith_value in_place = kith_value_at(data, index);
    if (have_one_key(element, in_place, key)) {
        return in_place;
    }
    const kith_value alike = kith_value_at(data, find_alike(self, data, key, element));
    const bool displaced =
        in_place.type && find_alike(self, live, key, in_place) == kith_value_count(live);
    return displaced && (!alike.type || count_alike(live, key, element) > 1) ? in_place : alike;
}

/* These two add the step to both paths. A key that the data lacks has no data path if it would be
 * read as two keys, or as a position. */
static void step_to_entry(walker *self, const char *key, const kith_leaf *part) {
    kith_text_format(&self->path, strpbrk(key, ".[") ? "[%s]" : ".%s", key);
    kith_text_format(&self->data_path, ".%s", key);
    const kith_kind kind = kith_without_optional(part->value.type)->kind;
    self->in_data &=
        part->data.type || !strchr(key, '.') || (kind != KITH_KIND_MAP && kind != KITH_KIND_LIST);
}

static void step_to_element(walker *self, const char *keyed, size_t index, const kith_leaf *part) {
    kith_text_format(&self->path, "[%zu]", index);
    kith_text_add_char(&self->data_path, '.');
    const size_t start = self->data_path.length;
    const kith_value key = keyed
                               ? kith_value_field(part->data.type ? part->data : part->value, keyed)
                               : (kith_value){0};
    if (!kith_write_typed(&self->data_path, self->registry, key)) {
        kith_text_format(&self->data_path, "%zu", index);
    } else if (!part->data.type && !self->data_path.failed &&
               !kith_kind_is_integer(key.type->kind)) {
        const char *text = self->data_path.bytes + start;
        self->in_data &= text[strspn(text, "0123456789")] != '\0';
    }
}

static void walk(walker *self, kith_leaf leaf) {
    const kith_value value = kith_unwrapped(leaf.value);
    const kith_kind kind = kith_value_kind(value);
    const kith_contents contents = kith_contents_of(value);
    const kith_type_case *chosen = NULL;
    if (!contents.count || kind == KITH_KIND_RANGE || kind == KITH_KIND_VARIANT) {
        emit(self, leaf);
    }
    if (kith_value_case(value, &chosen) && chosen) {
        kith_text_format(&self->data_path, ".%s", chosen->name);
    }
    const size_t length = self->path.length;
    const size_t data_length = self->data_path.length;
    const kith_value data = kith_unwrapped(leaf.data);
    const char *keyed = kind == KITH_KIND_LIST && leaf.field ? leaf.field->key : NULL;
    const bool in_data = self->in_data;
    for (size_t i = 0; kind != KITH_KIND_RANGE && !self->stopped && i < contents.count; i++) {
        const char *key = kith_contents_key(&contents, i);
        kith_leaf part = leaf;
        part.value = kith_contents_at(&contents, i);
        part.data = key     ? kith_value_field(data, key)
                    : keyed ? element_behind(self, &leaf, i)
                            : kith_value_at(data, i);
        part.field = contents.fields ? &contents.fields[i] : leaf.field;
        if (key) {
            step_to_entry(self, key, &part);
        } else {
            step_to_element(self, keyed, i, &part);
        }
        walk(self, part);
        self->in_data = in_data;
        kith_text_truncate(&self->path, length);
        kith_text_truncate(&self->data_path, data_length);
    }
}

/* Writes how the definition names the part. False if it does not list it, as with an implied one.
 */
static bool write_holder(kith_text *out, const kith_part_source *source) {
    const kith_entity_static_data *definition = source->diff.after;
    const kith_component_static_data *entry = source->games_own ? NULL : source->part.data;
    for (size_t i = 0; entry && i < definition->relation_count; i++) {
        if (&definition->relations[i].fields == entry) {
            kith_text_format(out, "%s(%s)", entry->type->name, definition->relations[i].target);
            return true;
        }
    }
    for (size_t i = 0; entry && i < definition->component_count; i++) {
        if (definition->components[i].type == entry->type) {
            kith_text_add(out, entry->type->name);
            return true;
        }
    }
    return false;
}

static void walk_field(walker *self, const kith_part_source *source, const char *name,
                       kith_leaf leaf) {
    const kith_type_field *field = leaf.data_field;
    kith_text_truncate(&self->path, 0);
    kith_text_truncate(&self->data_path, 0);
    kith_text_add(&self->path, name);
    self->in_data =
        field && !field->from && !field->state && write_holder(&self->data_path, source);
    if (self->in_data) {
        kith_text_format(&self->data_path, ".%s", field->name);
        leaf.data = kith_static_field(source->part.data, field->name);
    }
    leaf.field = field;
    walk(self, leaf);
}

static const kith_type_field *field_behind(const kith_mapping *mapping, size_t member) {
    for (size_t i = 0; i < mapping->initializer_count; i++) {
        if (mapping->initializers[i].member == member) {
            return mapping->initializers[i].source;
        }
    }
    return NULL;
}

/* Whether the member only starts as a field that another member stands for, as `current` does as
 * `max`. Its value is then none that the field should get, nor is it within the field's bounds. */
static bool only_starts_as(const kith_part *part, size_t member, const kith_type_field *field) {
    for (size_t i = 0; field && i < part->mapping->initializer_count; i++) {
        const kith_initializer *each = &part->mapping->initializers[i];
        if (each->member != member && each->source == field &&
            strcmp(part->type->info.members[each->member].name, field->name) == 0) {
            return true;
        }
    }
    return false;
}

static bool fills_a_member(const kith_part *part, const kith_type_field *field) {
    for (size_t i = 0; i < part->mapping->initializer_count; i++) {
        const kith_initializer *each = &part->mapping->initializers[i];
        if (each->source && strcmp(each->source->name, field->name) == 0 &&
            part->type->info.members[each->member].type) {
            return true;
        }
    }
    return false;
}

bool kith_visit_leaves(kith_inquiry *inquiry, const kith_part_source *source,
                       kith_component component, const void *live, kith_leaf_visitor visit,
                       void *context) {
    const kith_world *world = inquiry->patcher.world;
    const kith_component_type *type = kith_type_at_index(world, component.index);
    const kith_part part = source->part.type ? source->part : kith_default_part(type);
    walker self = {.registry = world->registry,
                   .visit = visit,
                   .context = context,
                   .path = {.allocator = &world->allocator},
                   .data_path = {.allocator = &world->allocator}};
    bool viewed = true;
    for (size_t i = 0; viewed && !self.stopped && i < type->info.member_count; i++) {
        const kith_member *member = &type->info.members[i];
        if (member->type) {
            const kith_type_field *field = field_behind(part.mapping, i);
            const bool starts = only_starts_as(&part, i, field);
            const kith_leaf leaf = {.member = member,
                                    .value = kith_member_view(member, live, &inquiry->arena),
                                    .data_field = starts ? NULL : field,
                                    .from = starts ? field->name : NULL};
            viewed = leaf.value.data != NULL;
            if (viewed) {
                walk_field(&self, source, member->name, leaf);
            }
        }
    }
    const kith_type *static_type = source->games_own || !part.data ? NULL : part.data->type;
    for (size_t i = 0; static_type && !self.stopped && i < static_type->field_count; i++) {
        const kith_type_field *field = &static_type->fields[i];
        if (!fills_a_member(&part, field)) {
            walk_field(&self, source, field->name,
                       (kith_leaf){.value = kith_static_field(part.data, field->name),
                                   .data_field = field});
        }
    }
    viewed = viewed && !self.path.failed && !self.data_path.failed;
    kith_text_release(&self.path);
    kith_text_release(&self.data_path);
    return viewed;
}

bool kith_leaf_is_settable(const kith_leaf *leaf) {
    const kith_kind kind = kith_without_optional(leaf->value.type)->kind;
    return leaf->member && kind != KITH_KIND_ANY &&
           (kind == KITH_KIND_RANGE || !kith_kind_is(kind, KITH_TRAIT_NESTED));
}
