#include "inspector/api/actions.h"

#include "edit/typed.h"
#include "inspector/api/entity.h"
#include "inspector/api/leaves.h"
#include "registry/reflect/range.h"
#include "registry/reflect/values.h"
#include "world/checks.h"
#include "world/entity/field.h"

#include <kith/factory.h>
#include <kith/relations.h>

static bool succeeded(kith_call *call, kith_status status) {
    return status == KITH_OK ||
           kith_call_refuse(call,
                            status == KITH_ERROR_MEMORY ? KITH_HTTP_NO_MEMORY : KITH_HTTP_CONFLICT,
                            "%s", kith_world_error(call->world).message);
}

static void finish(kith_call *call, kith_status status) {
    if (succeeded(call, status)) {
        kith_text_add(&call->out, "{}");
    }
}

/* Null after a refusal. */
static kith_component component_of(kith_call *call) {
    const char *name = kith_call_text(call, "component");
    const kith_component component = kith_component_find(call->api->registry, name);
    if (!component.index) {
        kith_call_refuse(call, KITH_HTTP_NOT_FOUND, "there is no component '%s'%s", name,
                         kith_component_hint(call->world, name).text);
    }
    return component;
}

/* Null unless the call is about one pair of a relation. */
static kith_entity target_of(kith_call *call, kith_component relation) {
    const kith_entity target = {kith_call_number(call, "target", 0, UINT64_MAX)};
    if (target.bits && kith_call_ok(call) &&
        !kith_related(call->world, call->entity, relation, target)) {
        kith_call_refuse(call, KITH_HTTP_NOT_FOUND, "the entity has no %s with that target",
                         kith_call_text(call, "component"));
    }
    return target;
}

void kith_api_spawn(kith_call *call) {
    const char *name = kith_call_text(call, "definition");
    const kith_static_id id = kith_static_id_find(call->api->registry, name);
    if (!id.index) {
        kith_call_refuse(call, KITH_HTTP_NOT_FOUND, "there is no definition '%s'%s", name,
                         kith_definition_hint(call->world, name).text);
        return;
    }
    kith_factory *factory = kith_factory_create(call->world);
    const kith_entity entity = factory ? kith_factory_spawn(factory, id) : (kith_entity){0};
    if (succeeded(call, entity.bits ? KITH_OK : kith_world_error(call->world).status)) {
        kith_api_write_identity(&call->out, call->world, entity);
        kith_text_add_char(&call->out, '}');
    }
    kith_factory_destroy(factory);
}

void kith_api_despawn(kith_call *call) {
    finish(call, kith_despawn(call->world, call->entity));
}

void kith_api_add(kith_call *call) {
    const kith_component component = component_of(call);
    if (kith_call_ok(call)) {
        finish(call, kith_add(call->world, call->entity, component, NULL));
    }
}

void kith_api_remove(kith_call *call) {
    const kith_component component = component_of(call);
    const kith_entity target = target_of(call, component);
    if (kith_call_ok(call)) {
        finish(call, target.bits ? kith_unrelate(call->world, call->entity, component, target)
                                 : kith_remove(call->world, call->entity, component));
    }
}

void kith_api_enter(kith_call *call) {
    const char *mode = kith_call_text(call, "mode");
    if (kith_call_ok(call)) {
        finish(call, kith_mode_enter(call->world, call->entity, mode));
    }
}

void kith_api_leave(kith_call *call) {
    const char *mode = kith_call_text(call, "mode");
    if (kith_call_ok(call)) {
        finish(call, kith_mode_leave(call->world, call->entity, mode));
    }
}

/* The leaf that a call names. Of its live value, only the type may be used. */
typedef struct subject {
    kith_component component;
    kith_entity target;
    const char *path;
    kith_leaf leaf;
} subject;

static bool take_if_named(const kith_leaf *leaf, void *context) {
    subject *self = context;
    if (leaf->member && strcmp(leaf->path, self->path) == 0) {
        self->leaf = *leaf;
    }
    return !self->leaf.member;
}

static bool find_subject(kith_call *call, subject *self) {
    *self = (subject){.component = component_of(call)};
    self->path = kith_call_text(call, "path");
    self->target = target_of(call, self->component);
    if (!kith_call_ok(call)) {
        return false;
    }
    const void *live = self->target.bits ? kith_relation_data(call->world, call->entity,
                                                              self->component, self->target)
                                         : kith_get(call->world, call->entity, self->component);
    if (!live && !self->target.bits) {
        return succeeded(call, KITH_ERROR_ABSENT);
    }
    kith_inquiry inquiry;
    kith_part_source source;
    kith_inquiry_begin(&inquiry, call->world);
    const bool visited =
        kith_source_find(&inquiry.patcher, call->entity, self->component, self->target, &source) ==
            KITH_OK &&
        kith_visit_leaves(&inquiry, &source, self->component, live, take_if_named, self);
    kith_inquiry_end(&inquiry);
    if (!visited) {
        return kith_call_no_memory(call);
    }
    return self->leaf.member ||
           kith_call_refuse(call, KITH_HTTP_NOT_FOUND, "%s has no live value '%s'",
                            kith_call_text(call, "component"), self->path);
}

/* Room for a number, a vector, a range, a colour or an entity. */
typedef union small_value {
    uint64_t words[2];
    char bytes[16];
} small_value;

static bool parse_number(const kith_node *node, kith_kind kind, char *out) {
    kith_integer integer;
    float narrow = 0;
    double wide = 0;
    if (!kith_node_is_scalar(node)) {
        return false;
    }
    if (kith_kind_is_integer(kind)) {
        return kith_parse_integer(node->text, node->length, &integer) == KITH_NUMBER_OK &&
               kith_integer_store(kind, integer, out);
    }
    const kith_number_result result = kind == KITH_KIND_F32
                                          ? kith_parse_f32(node->text, node->length, &narrow)
                                          : kith_parse_f64(node->text, node->length, &wide);
    memcpy(out, kind == KITH_KIND_F32 ? (void *)&narrow : (void *)&wide,
           kith_traits_of(kind)->size);
    return result == KITH_NUMBER_OK;
}

/* The game may rely on the schema's bounds, which kith_set_field leaves to its caller. */
static bool is_within(const kith_type_field *field, kith_value value) {
    double number = 0;
    double bound = 0;
    return !field || !kith_value_number(value, &number) ||
           (!(kith_value_number(field->min, &bound) && number < bound) &&
            !(kith_value_number(field->max, &bound) && number > bound));
}

/* A number, a vector or a range. */
static bool read_numbers(kith_call *call, const subject *self, const kith_type *type,
                         const kith_node *node, small_value *out) {
    const kith_type *part = type->element ? type->element
                            : kith_kind_is_vector(type->kind)
                                ? kith_type_find(call->api->registry, "f32")
                                : type;
    const kith_nodes items = part == type ? (kith_nodes){node, 1} : kith_one_or_many(node);
    bool read = items.count == type->size / part->size;
    for (size_t i = 0; read && i < items.count; i++) {
        char *place = out->bytes + i * part->size;
        read = parse_number(&items.items[i], part->kind, place) &&
               (is_within(self->leaf.field, (kith_value){part, place}) ||
                kith_call_refuse(call, KITH_HTTP_BAD_REQUEST, "%s is outside the bounds of '%s'",
                                 items.items[i].text, self->path));
    }
    return read &&
           (!type->element || kith_range_is_ordered((kith_value){type, out}) ||
            kith_call_refuse(call, KITH_HTTP_BAD_REQUEST,
                             "the low end of '%s' would lie above the high one", self->path));
}

static bool read_color(const kith_node *node, small_value *out) {
    if (node->kind != KITH_NODE_STRING || node->length != 9 || node->text[0] != '#') {
        return false;
    }
    bool read = true;
    for (size_t i = 0; read && i < 4; i++) {
        const char digits[] = {'0', 'x', node->text[1 + 2 * i], node->text[2 + 2 * i]};
        kith_integer channel = {0};
        read = kith_parse_integer(digits, sizeof digits, &channel) == KITH_NUMBER_OK;
        (void)kith_integer_store(KITH_KIND_U8, channel, out->bytes + i);
    }
    return read;
}

/* What kith_set_field is to be given. Names and flags go as text, which it checks itself. */
static bool read_value(kith_call *call, const subject *self, const kith_node *node,
                       small_value *room, kith_value *out) {
    const kith_type *type = kith_without_optional(self->leaf.value.type);
    *out = (kith_value){type, room};
    if (kith_node_is_nothing(node)) {
        *out = (kith_value){0};
        return true;
    }
    if (kith_kind_is(type->kind, KITH_TRAIT_NUMBER | KITH_TRAIT_VECTOR | KITH_TRAIT_INLINE)) {
        return read_numbers(call, self, type, node, room);
    }
    if (type->kind == KITH_KIND_COLOR) {
        return read_color(node, room);
    }
    if (type->kind == KITH_KIND_ENTITY) {
        return parse_number(node, KITH_KIND_U64, room->bytes) &&
               kith_alive(call->world, (kith_entity){room->words[0]});
    }
    *out = (kith_value){kith_type_find(call->api->registry, "string"), (const void *)&node->text};
    return kith_node_is_scalar(node);
}

void kith_api_set(kith_call *call) {
    const kith_node *node = kith_node_find(&call->arguments, "value");
    subject self;
    small_value room = {0};
    kith_value value;
    if (!node) {
        kith_call_refuse(call, KITH_HTTP_BAD_REQUEST, "the request lacks 'value'");
    } else if (!find_subject(call, &self)) {
        return;
    } else if (!kith_leaf_is_settable(&self.leaf)) {
        kith_call_refuse(call, KITH_HTTP_BAD_REQUEST, "a whole %s can be set only in the files",
                         self.leaf.value.type->name);
    } else if (!read_value(call, &self, node, &room, &value)) {
        kith_call_refuse(call, KITH_HTTP_BAD_REQUEST, "'%s' takes %s, and cannot hold this value",
                         self.path, self.leaf.value.type->name);
    } else {
        finish(call, kith_set_field_of(call->world, call->entity, self.component, self.target,
                                       self.path, value));
    }
}

void kith_api_reset(kith_call *call) {
    subject self;
    if (!find_subject(call, &self)) {
        return;
    }
    /* One part of a member goes back alone, where the data has such a part. */
    const kith_leaf *leaf = &self.leaf;
    const bool alone = strcmp(self.path, leaf->member->name) != 0 && leaf->data.type &&
                       !leaf->data.type->holds_entities;
    finish(call, alone ? kith_set_field_of(call->world, call->entity, self.component, self.target,
                                           self.path, leaf->data)
                       : kith_reset_field_of(call->world, call->entity, self.component, self.target,
                                             leaf->member->name));
}
