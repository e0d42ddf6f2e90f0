#include "inspector/api/entity.h"

#include "edit/typed.h"
#include "inspector/api/leaves.h"
#include "loader/origins/explain.h"
#include "persist/inspect/json.h"
#include "registry/reflect/values.h"
#include "world/graph/pairs.h"

#include <inttypes.h>
#include <kith/tree.h>
#include <kith/uid.h>

typedef struct viewer {
    kith_call *call;
    kith_text *out;
    kith_inquiry inquiry;
    kith_text scratch;
    /* Where each value of one definition was last set, as JSON members, by its data path. */
    const kith_entity_static_data *explained;
    kith_dictionary paths;
    KITH_VECTOR(const char *) places;
    size_t parts;
    /* Of the component in hand. */
    kith_part_source source;
    const char *live;
    size_t leaves;
    const kith_member *member;
    kith_value_origin origin; /* of that member */
    bool failed;
} viewer;

static void write_handle(kith_text *out, kith_entity entity, void *context) {
    (void)context;
    kith_text_format(out, "\"%" PRIu64 "\"", entity.bits);
}

void kith_api_write_identity(kith_text *out, const kith_world *world, kith_entity entity) {
    kith_text_add(out, "{\"entity\": ");
    write_handle(out, entity, NULL);
    kith_text_format(out, ", \"index\": %" PRIu32 ", \"enabled\": %s, \"has_children\": %s",
                     kith_entity_index(entity), kith_json_flag(kith_enabled(world, entity)),
                     kith_json_flag(kith_first_child(world, entity).bits != 0));
    kith_json_text(out, "definition",
                   kith_static_id_name(world->registry, kith_static_id_of(world, entity)));
    kith_json_text(out, "name", kith_child_name(world, entity));
}

/* Empties the scratch text. */
static const char *keep_scratch(viewer *self) {
    kith_text *text = &self->scratch;
    const char *copy =
        text->failed ? NULL
                     : kith_arena_string(&self->call->arena, kith_text_string(text), text->length);
    kith_text_truncate(text, 0);
    self->failed |= !copy;
    return copy ? copy : "";
}

static void note_place(const kith_history *history, void *context) {
    viewer *self = context;
    const kith_allocator *allocator = self->call->api->allocator;
    const kith_history_step *last = &history->steps[history->step_count - 1];
    kith_text *text = &self->scratch;
    if (!*history->path) {
        return;
    }
    kith_text_format(text, history->target ? "%s(%s)" : "%s%s", history->type->name,
                     history->target ? history->target : "");
    kith_text_format(text, ".%s", history->path);
    const char *path = keep_scratch(self);
    kith_json_text(text, "set_by",
                   last->kind == KITH_STEP_DEFAULT ? NULL : last->origin.definition);
    kith_text_add(text, last->origin.patch ? ", \"patch\": true" : "");
    kith_json_text(text, "constant", last->constants.count ? last->constants.items[0] : NULL);
    kith_json_text(text, "file", last->origin.place.file);
    kith_text_format(text, ", \"line\": %" PRIu32, last->origin.place.line);
    const char *place = keep_scratch(self);
    const uint32_t number = kith_dictionary_add(allocator, &self->paths, path, strlen(path));
    self->failed |=
        !number || (number > self->places.count && !KITH_PUSH(allocator, &self->places, place));
}

/* Lists and variants are set whole, so the longest start of the path that is known counts. */
static const char *place_of(viewer *self, const char *data_path) {
    const kith_entity_static_data *definition = self->source.diff.after;
    kith_project *project = kith_api_project(self->call->api);
    if (project && self->explained != definition) {
        self->explained = definition;
        self->places.count = 0;
        kith_dictionary_release(self->call->api->allocator, &self->paths);
        if (kith_static_data(definition->registry, definition->id) == kith_plain_data(definition)) {
            self->failed |=
                kith_explain_in_modes(project, definition, note_place, self) == KITH_ERROR_MEMORY;
        }
    }
    for (size_t length = strlen(data_path); length && !self->failed; length--) {
        const bool whole = !data_path[length] || data_path[length] == '.';
        const uint32_t number = whole ? kith_dictionary_find(&self->paths, data_path, length) : 0;
        if (number) {
            return self->places.items[number - 1];
        }
    }
    return "";
}

/* The active mode that gives the field its value, or NULL. */
static const char *mode_behind(const kith_part_source *source, const kith_type_field *field) {
    const kith_entity_static_data *definition = source->diff.after;
    for (size_t i = definition->mode_count; i-- > 0;) {
        const kith_mode_static_data *mode = &definition->modes[i];
        for (size_t at = 0; definition->active_modes >> i & 1 && at < mode->component_count; at++) {
            const kith_mode_component *part = &mode->components[at];
            for (size_t n = 0; part->value.type == source->part.data->type && n < part->field_count;
                 n++) {
                if (strcmp(part->value.type->fields[part->fields[n]].name, field->name) == 0) {
                    return mode->name;
                }
            }
        }
    }
    return NULL;
}

/* Also as text, for readers whose numbers cannot hold 64 bits. */
static void write_value(viewer *self, kith_value value) {
    const kith_json_style style = {self->call->api->registry, write_handle, NULL};
    kith_text_truncate(&self->scratch, 0);
    kith_write_json(&self->scratch, value, &style);
    kith_text_format(self->out, ", \"value\": %s", kith_text_string(&self->scratch));
    kith_json_text(self->out, "text", kith_text_string(&self->scratch));
    kith_text_truncate(&self->scratch, 0);
}

static void write_data(viewer *self, const kith_leaf *leaf) {
    kith_text_add(self->out, ", \"data\": {\"definition\": ");
    kith_text_add_json(self->out, self->source.diff.after->name);
    kith_json_text(self->out, "field", leaf->data_path);
    kith_json_text(self->out, "mode", mode_behind(&self->source, leaf->data_field));
    if (leaf->data.type) {
        write_value(self, leaf->data);
    }
    kith_text_format(self->out, "%s}", place_of(self, leaf->data_path));
}

static void write_bound(viewer *self, const char *key, kith_value bound) {
    if (bound.type) {
        kith_json_key(self->out, 1, key);
        kith_write_json(self->out, bound,
                        &(kith_json_style){.registry = self->call->api->registry});
    }
}

static void write_type(viewer *self, const kith_leaf *leaf) {
    kith_text *out = self->out;
    const kith_type *type = kith_without_optional(leaf->value.type);
    kith_json_text(out, "type", type->name);
    kith_json_text(out, "kind", kith_traits_of(type->kind)->name);
    kith_text_format(out, ", \"nullable\": %s",
                     kith_json_flag(type != leaf->value.type || type->kind == KITH_KIND_ENTITY ||
                                    kith_kind_is(type->kind, KITH_TRAIT_NULLABLE)));
    if (type->kind == KITH_KIND_ENUM) {
        for (size_t i = 0; i < type->case_count; i++) {
            kith_text_add(out, i ? ", " : ", \"choices\": [");
            kith_text_add_json(out, type->cases[i].name);
        }
        kith_text_add(out, type->case_count ? "]" : "");
    }
    if (leaf->field) {
        kith_json_text(out, "doc", *leaf->field->doc ? leaf->field->doc : NULL);
        kith_json_text(out, "from", leaf->field->from);
        write_bound(self, "min", leaf->field->min);
        write_bound(self, "max", leaf->field->max);
    } else if (leaf->from) {
        kith_json_text(out, "from", leaf->from);
    }
}

/* Kith tracks whole members. Within one that play changed, the parts that still agree are shown as
 * the data's. */
static const char *origin_of(viewer *self, const kith_leaf *leaf) {
    if (leaf->member && leaf->member != self->member) {
        self->member = leaf->member;
        self->origin =
            kith_source_origin(&self->inquiry.patcher, &self->source, leaf->member, self->live);
        self->failed |= self->origin == KITH_ORIGIN_NONE;
    }
    if (!leaf->member || self->origin == KITH_ORIGIN_DATA) {
        return "data";
    }
    if (self->origin == KITH_ORIGIN_STATE) {
        return "state";
    }
    const bool agrees = strcmp(leaf->path, leaf->member->name) != 0 &&
                        leaf->data.type == leaf->value.type &&
                        kith_values_equal(leaf->value.type, leaf->value.data, leaf->data.data);
    return agrees ? "data" : "play";
}

static bool write_leaf(const kith_leaf *leaf, void *context) {
    viewer *self = context;
    kith_text *out = self->out;
    if (++self->leaves > KITH_CALL_MOST_ITEMS) {
        return false;
    }
    kith_text_add(out, self->leaves > 1 ? ", {\"path\": " : "{\"path\": ");
    kith_text_add_json(out, leaf->path);
    write_value(self, leaf->value);
    kith_json_text(out, "origin", origin_of(self, leaf));
    kith_text_format(out, ", \"settable\": %s", kith_json_flag(kith_leaf_is_settable(leaf)));
    write_type(self, leaf);
    if (leaf->data_path) {
        write_data(self, leaf);
    }
    kith_text_add_char(out, '}');
    return !self->failed;
}

/* A link has neither a target nor a value. */
static void write_part(viewer *self, kith_component component, kith_entity target,
                       const char *live) {
    kith_call *call = self->call;
    kith_text *out = self->out;
    const kith_component_info *info = &kith_type_at_index(call->world, component.index)->info;
    const bool link = info->kind == KITH_COMPONENT_LINK;
    self->source = (kith_part_source){.games_own = true};
    self->failed |= !link && kith_source_find(&self->inquiry.patcher, call->entity, component,
                                              target, &self->source) != KITH_OK;
    self->live = live;
    self->leaves = 0;
    self->member = NULL;
    kith_text_add(out, self->parts++ ? ", {\"name\": " : "{\"name\": ");
    kith_text_add_json(out, info->name);
    kith_json_text(out, "origin", self->source.games_own ? "play" : "data");
    if (target.bits) {
        kith_json_key(out, 1, "target");
        kith_api_write_identity(out, call->world, target);
        kith_text_add_char(out, '}');
    }
    kith_text_add(out, ", \"fields\": [");
    if (!link && !self->failed &&
        !kith_visit_leaves(&self->inquiry, &self->source, component, live, write_leaf, self)) {
        self->failed = true;
    }
    kith_text_format(out, "], \"cut\": %s}", kith_json_flag(self->leaves > KITH_CALL_MOST_ITEMS));
}

static void write_parts(viewer *self) {
    const kith_world *world = self->call->world;
    const kith_entity entity = self->call->entity;
    kith_text_add(self->out, ", \"components\": [");
    for (kith_component_cursor each = kith_components_begin(world, entity);
         kith_components_next(&each);) {
        write_part(self, each.component, (kith_entity){0}, each.value);
    }
    kith_text_add(self->out, "], \"relations\": [");
    self->parts = 0;
    const uint32_t node = kith_node_of(world, entity);
    uint32_t number = node ? kith_node_at(world, node)->first_out : 0;
    for (; number; number = kith_pair_at(world, number)->out.next) {
        const kith_pair *pair = kith_pair_at(world, number);
        if (!pair->target) {
            continue; /* a note about a component */
        }
        if (self->parts == KITH_CALL_MOST_ITEMS) {
            break;
        }
        const kith_entity target = kith_node_entity(world, pair->target);
        write_part(self, pair->component, target,
                   target.bits ? kith_pair_value(world, number) : NULL);
    }
    kith_text_format(self->out, "], \"cut\": %s}", kith_json_flag(number != 0));
}

static void write_modes(kith_text *out, const kith_world *world, kith_entity entity) {
    const kith_entity_static_data *definition = kith_static_data_of(world, entity);
    kith_text_add(out, ", \"modes\": [");
    for (size_t i = 0; definition && i < definition->mode_count; i++) {
        const kith_mode_static_data *mode = &definition->modes[i];
        kith_text_add(out, i ? ", {\"name\": " : "{\"name\": ");
        kith_text_add_json(out, mode->name);
        kith_json_text(out, "group", mode->group);
        kith_text_format(out, ", \"active\": %s}",
                         kith_json_flag(kith_mode_active(world, entity, mode->name)));
    }
    kith_text_add_char(out, ']');
}

void kith_api_show_entity(kith_call *call) {
    const kith_allocator *allocator = call->api->allocator;
    viewer self = {.call = call, .out = &call->out, .scratch = {.allocator = allocator}};
    kith_api_write_identity(self.out, call->world, call->entity);
    const kith_uid uid = kith_uid_of(call->world, call->entity);
    char digits[KITH_UID_TEXT_SIZE];
    kith_uid_format(uid, digits);
    kith_json_text(self.out, "uid", kith_uid_is_null(uid) ? NULL : digits);
    const kith_entity parent = kith_parent(call->world, call->entity);
    if (parent.bits) {
        kith_json_key(self.out, 1, "parent");
        kith_api_write_identity(self.out, call->world, parent);
        kith_text_add_char(self.out, '}');
    }
    write_modes(self.out, call->world, call->entity);
    kith_inquiry_begin(&self.inquiry, call->world);
    write_parts(&self);
    kith_inquiry_end(&self.inquiry);
    if (self.failed || self.scratch.failed) {
        kith_call_no_memory(call);
    }
    kith_text_release(&self.scratch);
    kith_dictionary_release(allocator, &self.paths);
    KITH_VECTOR_RELEASE(allocator, &self.places);
}
