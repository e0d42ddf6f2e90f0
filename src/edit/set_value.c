#include "edit/set_value.h"

#include "edit/typed.h"
#include "loader/origins/explain.h"
#include "registry/modes.h"
#include "registry/reflect/json.h"
#include "registry/reflect/kind.h"

/* What the loader says of how the value came to be. */
typedef struct inquiry {
    const kith_setting *setting;
    const char *root;  /* the id of the entity's definition or record */
    const char *field; /* the path without its holder */
    size_t values;     /* that the path is, is in, or holds */
    kith_history_step last;
    kith_origin patch; /* one that changes the value after the entity's own body */
} inquiry;

static bool starts_path(const char *start, const char *path) {
    const size_t length = strlen(start);
    return strncmp(start, path, length) == 0 && (!length || !path[length] || path[length] == '.');
}

static void inquire(const kith_history *history, void *context) {
    inquiry *self = context;
    const kith_data_path *path = self->setting->path;
    if (history->type != path->holder || !history->path[0] ||
        (path->target && strcmp(history->target, path->target) != 0) ||
        !(starts_path(history->path, self->field) || starts_path(self->field, history->path))) {
        return;
    }
    self->values++;
    self->last = history->steps[history->step_count - 1];
    const kith_origin *origin = &self->last.origin;
    if (origin->patch && !self->last.mode == !self->setting->mode &&
        strcmp(origin->definition, self->root) == 0) {
        self->patch = *origin;
    }
}

/* The same node, or what stands under its `$replace`. */
static kith_written *past_replace(kith_draft *draft, kith_written *node) {
    return kith_written_find(node, "$replace") ? kith_draft_enter(draft, node, "$replace") : node;
}

static kith_written *enter(kith_draft *draft, kith_written *mapping, const char *key) {
    return past_replace(draft, kith_draft_enter(draft, mapping, key));
}

static bool is_under(const kith_written *node, const char *key) {
    return node->key && strcmp(node->key->text, key) == 0;
}

static bool is_body(const kith_written *node) {
    if (kith_written_is_item(node) || !node->key) {
        return kith_written_is_item(node);
    }
    const kith_written *above = node->parent;
    return is_under(node, "$replace") ? is_body(above)
                                      : is_under(above, "children") && is_body(above->parent);
}

/* The innermost item or child that a node lies in. */
static kith_written *body_around(kith_draft *draft, kith_written *node) {
    if (!kith_draft_own(draft, node)) {
        return NULL;
    }
    kith_written *body = node;
    while (body && !is_body(body)) {
        body = body->parent;
    }
    return body ? body : kith_draft_refuse(draft, node, "this is not written in a definition");
}

/* From the item of an entity's root. */
static kith_written *enter_children(kith_rewrite *rewrite, kith_draft *draft, kith_written *body,
                                    const char *id) {
    for (id = strchr(id, '/'); id; id = strchr(id + 1, '/')) {
        const char *name = kith_arena_string(&rewrite->arena, id + 1, strcspn(id + 1, "/"));
        body = name ? enter(draft, kith_draft_enter(draft, body, "children"), name)
                    : kith_draft_no_memory(draft);
    }
    return body;
}

/* By the key that it had before this rewrite, which is the one that the entity knows. */
static kith_written *find_keyed(kith_written *list, const kith_data_step *step) {
    if (list && list->kind == KITH_NODE_LIST) {
        KITH_EACH_WRITTEN(element, list) {
            const kith_written *key = kith_written_find(element, step->key);
            const char *text = !key                                        ? NULL
                               : key->was && kith_node_is_scalar(key->was) ? key->was->text
                                                                           : key->text;
            if (text && strcmp(text, step->name) == 0) {
                return element;
            }
        }
    }
    return NULL;
}

/* The element of a keyed list. If the list is inherited, a `$merge` gains one that `exists`, and
 * an `$add` any other. */
static kith_written *enter_keyed(kith_draft *draft, kith_written *list, const kith_data_step *step,
                                 bool exists) {
    const bool whole = list->kind == KITH_NODE_LIST;
    kith_written *found = find_keyed(whole ? list : kith_written_find(list, "$add"), step);
    found = found ? found : find_keyed(kith_written_find(list, "$merge"), step);
    if (found) {
        return found;
    }
    kith_node entry[2] = {kith_scalar_node(KITH_NODE_STRING, step->key)};
    const kith_type *key_type = kith_type_find_field(step->to, step->key)->type;
    if (kith_read_typed(&draft->document.arena, key_type, step->name, &entry[1]) != KITH_OK) {
        return kith_draft_refuse(draft, list, "cannot read '%s' as %s", step->name, key_type->name);
    }
    const kith_node element = kith_container_node(KITH_NODE_MAPPING, entry, 1);
    const kith_node empty = kith_container_node(KITH_NODE_LIST, NULL, 0);
    const char *verb = exists ? "$merge" : "$add";
    kith_written *operand = whole ? list : kith_written_find(list, verb);
    list = operand ? operand : kith_draft_set(draft, list, verb, &empty);
    return kith_draft_add(draft, list, NULL, NULL, &element);
}

/* The fields of a case that the variant has, in a `$merge` if it is inherited. */
static kith_written *enter_case(kith_draft *draft, kith_written *variant, const char *name) {
    if (kith_written_is_scalar(variant) && strcmp(variant->text, name) == 0) {
        const kith_node empty = kith_container_node(KITH_NODE_MAPPING, NULL, 0);
        variant = kith_draft_replace(draft, variant, &empty);
    } else if (variant->kind == KITH_NODE_MAPPING &&
               (!kith_written_count(variant) || kith_written_find(variant, "$merge"))) {
        variant = kith_draft_enter(draft, variant, "$merge");
    }
    return kith_draft_enter(draft, variant, name);
}

/* Where a value stands or is to stand: under a key of `node`, or with a NULL key the node itself.
 */
typedef struct slot {
    kith_written *node;
    const char *key;
} slot;

/* What is written in a slot, made a mapping if nothing is. A null that resets stays in force. */
static kith_written *open_slot(kith_draft *draft, slot at, bool null_resets) {
    kith_written *node = at.key ? kith_written_find(at.node, at.key) : at.node;
    if (node && node->kind == KITH_NODE_NULL && null_resets && at.key) {
        return kith_draft_enter(draft, kith_draft_enter(draft, at.node, at.key), "$replace");
    }
    if (at.key && (!node || kith_written_is_nothing(node))) {
        return kith_draft_enter(draft, at.node, at.key);
    }
    if (kith_written_find(node, "$replace")) {
        return open_slot(draft, (slot){node, "$replace"}, false);
    }
    if (kith_written_find(node, "$const")) {
        return kith_draft_refuse(draft, node,
                                 "this is a constant, so one part of it cannot be set");
    }
    return kith_draft_own(draft, node);
}

static slot take_step(kith_draft *draft, kith_written *node, const kith_data_step *step,
                      bool exists) {
    if (!node) {
        return (slot){0};
    }
    if (step->key) {
        return (slot){enter_keyed(draft, node, step, exists), NULL};
    }
    if (step->from->kind != KITH_KIND_LIST && node->kind != KITH_NODE_LIST) {
        return (slot){node, step->name};
    }
    kith_written *element = kith_written_element(node, step->index);
    if (!element) {
        kith_draft_refuse(draft, node, "no element %s of this list is written here", step->name);
        kith_report_hint(draft->diagnostics, "set the whole list, or set it where it is written");
    }
    return (slot){element, NULL};
}

/* Puts the list's elements in the place of what leads to them. */
static kith_written *write_out(kith_draft *draft, kith_written *node, const kith_registry *registry,
                               kith_value list) {
    kith_arena *arena = &draft->document.arena;
    kith_text text = {.allocator = arena->allocator};
    kith_node copy;
    const bool read = kith_write_typed(&text, registry, list) && !text.failed &&
                      kith_read_typed(arena, list.type, kith_text_string(&text), &copy) == KITH_OK;
    kith_text_release(&text);
    return read ? kith_draft_replace(draft, node, &copy) : kith_draft_no_memory(draft);
}

/* The step with the key of the element that it means, by which the files know it. */
static kith_data_step with_key(kith_draft *draft, const kith_registry *registry,
                               kith_data_step step, kith_value element) {
    kith_text key = {.allocator = draft->arena.allocator};
    (void)kith_write_typed(&key, registry, kith_value_field(element, step.key));
    step.name = key.failed
                    ? NULL
                    : kith_arena_string(&draft->document.arena, kith_text_string(&key), key.length);
    kith_text_release(&key);
    return step;
}

/* Takes a step to an element that the entity's list has, from what is written of that list. */
static slot enter_element(kith_draft *draft, kith_written *node, const kith_setting *setting,
                          const kith_data_step *step, const kith_registry *registry,
                          kith_value list) {
    const kith_data_step named =
        step->key ? with_key(draft, registry, *step, kith_value_at(list, step->index)) : *step;
    if (!named.name) {
        return (slot){kith_draft_no_memory(draft), NULL};
    }
    /* A `$merge` finds its element by the key, and so cannot change that. */
    const bool rekeys = kith_data_path_leads_to_key(setting->path, step) &&
                        !find_keyed(kith_written_find(node, "$add"), &named);
    if (node->kind != KITH_NODE_LIST && (!step->key || rekeys) && setting->copies_lists) {
        node = write_out(draft, node, registry, list);
    } else if (node->kind != KITH_NODE_LIST && rekeys) {
        kith_draft_refuse(draft, node,
                          "the element '%s' is inherited, so its key cannot be changed here",
                          named.name);
        kith_report_hint(draft->diagnostics, "set the whole list, or set it where it is written");
        return (slot){0};
    }
    return take_step(draft, node, &named, true);
}

/* What the entity has after so many of the path's steps. */
static kith_value value_after(kith_data_path path, size_t count,
                              const kith_entity_static_data *view) {
    path.count = count;
    return kith_data_path_follow(&path, view);
}

bool kith_path_needs_making(const kith_data_path *path, const kith_entity_static_data *entity) {
    bool lacks = false;
    for (size_t i = 0; !lacks && i < path->count; i++) {
        const kith_data_step *step = &path->steps[i];
        lacks = (step->key || step->from->kind == KITH_KIND_VARIANT) &&
                !value_after(*path, i + 1, entity).type;
    }
    return lacks;
}

/* NULL for null, or for no value. */
static const char *case_of(kith_value variant) {
    const kith_type_case *chosen = NULL;
    return kith_value_case(kith_unwrapped(variant), &chosen) && chosen ? chosen->name : NULL;
}

/* `present` is the variant's case, or NULL. */
static kith_written *refuse_case(kith_draft *draft, const kith_written *node,
                                 const kith_setting *setting, size_t position,
                                 const char *present) {
    const kith_data_path *path = setting->path;
    const char *wanted = path->steps[position].name;
    int length = (int)strlen(path->text);
    for (size_t i = position; i < path->count; i++) {
        length -= (int)strlen(path->steps[i].name) + 1;
    }
    if (present) {
        kith_draft_refuse(draft, node, "%.*s of '%s' is %s, not %s", length, path->text,
                          setting->entity->name, present, wanted);
    } else {
        kith_draft_refuse(draft, node, "%.*s of '%s' is not %s, and only '%s' is written here",
                          length, path->text, setting->entity->name, wanted,
                          kith_written_kept(node->first)->key->text);
    }
    kith_report_hint(draft->diagnostics, "set the whole variant: %.*s to {%s: {...}}", length,
                     path->text, wanted);
    return NULL;
}

/* Takes the step from a variant to a case's fields. A variant that is null gets that case. */
static kith_written *enter_variant(kith_draft *draft, slot at, const kith_setting *setting,
                                   size_t position, const kith_entity_static_data *view,
                                   bool exists) {
    const kith_data_step *step = &setting->path->steps[position];
    const kith_value variant = value_after(*setting->path, position, view);
    const kith_type_field *field = step[-1].field;
    /* A variant in something that is yet to be made starts as its default. */
    const char *initial =
        !variant.type && field ? case_of((kith_value){field->type, field->initial}) : NULL;
    const bool has_case = exists || (initial && strcmp(initial, step->name) == 0);
    kith_written *node = open_slot(draft, at, has_case);
    if (!node || has_case) {
        return node ? enter_case(draft, node, step->name) : NULL;
    }
    const bool other = node->kind == KITH_NODE_MAPPING && kith_written_count(node) &&
                       !kith_written_find(node, step->name);
    if (case_of(variant) || other) {
        return refuse_case(draft, node, setting, position, case_of(variant));
    }
    if (node->kind != KITH_NODE_MAPPING) {
        const kith_node empty = kith_container_node(KITH_NODE_MAPPING, NULL, 0);
        node = kith_draft_replace(draft, node, &empty);
    }
    return kith_draft_enter(draft, node, step->name);
}

static slot find_slot(kith_draft *draft, kith_written *body, const kith_setting *setting,
                      const kith_entity_static_data *view) {
    const kith_data_path *path = setting->path;
    const char *name = path->holder->name;
    slot at = {body, "fields"};
    if (path->target) {
        at = (slot){enter(draft, kith_draft_enter(draft, body, "relations"), name), path->target};
    } else if (path->holder->kind == KITH_KIND_COMPONENT) {
        at = (slot){kith_draft_enter(draft, body, "components"), name};
    }
    for (size_t i = 0; at.node && i < path->count; i++) {
        const kith_data_step *step = &path->steps[i];
        const bool exists = value_after(*path, i + 1, view).type != NULL;
        const bool gained = setting->amid && value_after(*path, i + 1, setting->amid).type;
        if (step->from->kind == KITH_KIND_VARIANT) {
            at = (slot){enter_variant(draft, at, setting, i, view, exists || gained), NULL};
            continue;
        }
        kith_written *node = open_slot(draft, at, i > 0);
        if (node && exists && step->from->kind == KITH_KIND_LIST) {
            at = enter_element(draft, node, setting, step, view->registry,
                               kith_unwrapped(value_after(*path, i, view)));
        } else if (node && step->by_position) {
            at.node = kith_draft_refuse(
                draft, node, "this list has no element %s, by key or by position", step->name);
        } else {
            at = take_step(draft, node, step, exists || gained);
        }
    }
    return at;
}

/* Whether merging the node into the value would keep entries of a map that the node leaves out. */
static bool drops_entries(kith_value value, const kith_node *node) {
    value = kith_unwrapped(value);
    const bool is_map = kith_value_kind(value) == KITH_KIND_MAP;
    if (node->kind != KITH_NODE_MAPPING || kith_is_operator_node(node) ||
        !(is_map || kith_kind_has_fields(kith_value_kind(value)))) {
        return false;
    }
    size_t kept = 0;
    for (size_t i = 0; i < node->count; i++) {
        const kith_value part = kith_value_field(value, kith_node_key(node, i)->text);
        kept += part.type != NULL;
        if (drops_entries(part, kith_node_value(node, i))) {
            return true;
        }
    }
    return is_map && kept < kith_value_count(value);
}

/* A value on its way into a slot. */
typedef struct writing {
    const kith_type *type; /* NULL for a field that there is not, which the loader reports */
    kith_value before;
    kith_node value;
    bool replaces_maps;
} writing;

static bool is_plain_mapping(const kith_node *node) {
    return node->kind == KITH_NODE_MAPPING && !kith_is_operator_node(node);
}

/* Whether it must shut out the entries of a map that it inherits. */
static bool shuts_out(const writing *self) {
    const kith_kind kind = self->type ? kith_without_optional(self->type)->kind : KITH_KIND_NONE;
    return drops_entries(self->before, &self->value) ||
           (self->replaces_maps && is_plain_mapping(&self->value) &&
            (kind == KITH_KIND_MAP || kith_kind_has_fields(kind)));
}

static void write_whole(kith_draft *draft, slot at, const writing *self) {
    kith_node value = self->value;
    kith_written *present = at.key ? kith_written_find(at.node, at.key) : at.node;
    const kith_node entry[2] = {kith_scalar_node(KITH_NODE_STRING, "$replace"), value};
    const bool replaces = kith_written_find(present, "$replace") && !kith_node_is_nothing(&value) &&
                          !kith_is_operator_node(&value);
    if (replaces || (at.key && shuts_out(self))) {
        value = kith_container_node(KITH_NODE_MAPPING, entry, 1);
        if (!replaces && present && present->kind == KITH_NODE_MAPPING &&
            !kith_draft_wrap(draft, present, "$replace")) {
            return;
        }
    }
    if (!kith_spell_typed_like(&draft->document.arena, self->type, present, &value)) {
        kith_draft_no_memory(draft);
        return;
    }
    if (at.key) {
        kith_draft_set(draft, at.node, at.key, &value);
    } else {
        kith_draft_replace(draft, at.node, &value);
    }
}

/* Whether the node is a mapping that leaves out a part of a struct or a vector, at any depth. */
static bool is_partial(const kith_type *type, const kith_node *node) {
    if (!type || !is_plain_mapping(node)) {
        return false;
    }
    type = kith_without_optional(type);
    if (kith_kind_is_vector(type->kind)) {
        bool partial = node->count < kith_vector_parts(type->kind);
        for (size_t i = 0; partial && i < node->count; i++) {
            partial =
                kith_vector_position(kith_node_key(node, i)->text) < kith_vector_parts(type->kind);
        }
        return partial;
    }
    bool partial = false;
    for (size_t i = 0; !partial && i < type->field_count; i++) {
        const kith_node *part = kith_node_find(node, type->fields[i].name);
        partial = !part || is_partial(type->fields[i].type, part);
    }
    return partial;
}

/* What a mapping leaves out of a struct or a vector stays, be it inherited or written here. */
static void write_value(kith_draft *draft, slot at, const writing *self) {
    if (!is_partial(self->type, &self->value)) {
        write_whole(draft, at, self);
        return;
    }
    const kith_type *type = kith_without_optional(self->type);
    const bool in_field = type->kind != KITH_KIND_COMPONENT && type->kind != KITH_KIND_RELATION;
    kith_written *node = open_slot(draft, at, in_field);
    for (size_t i = 0; node && i < self->value.count; i++) {
        const char *name = kith_node_key(&self->value, i)->text;
        const kith_type_field *field = kith_type_find_field(type, name);
        const writing part = {field ? field->type : NULL,
                              kith_value_field(kith_unwrapped(self->before), name),
                              *kith_node_value(&self->value, i), self->replaces_maps};
        kith_written *element = node->kind == KITH_NODE_LIST
                                    ? kith_written_element(node, kith_vector_position(name))
                                    : NULL;
        write_value(draft, element ? (slot){element, NULL} : (slot){node, name}, &part);
    }
}

static kith_status choose_origin(kith_rewrite *rewrite, const inquiry *found, kith_origin *out) {
    const kith_setting *setting = found->setting;
    const char *name = setting->entity->name;
    *out = found->last.origin;
    if (found->values != 1) {
        return kith_rewrite_refuse(rewrite, "unsafe-edit", NULL, "%s of '%s' has no one origin",
                                   setting->path->text, name);
    }
    if (!out->definition) {
        return kith_rewrite_refuse(rewrite, "unsafe-edit", &out->place,
                                   "no definition sets %s of '%s': it has the schema's default",
                                   setting->path->text, name);
    }
    return KITH_OK;
}

static kith_status choose_own(kith_rewrite *rewrite, const inquiry *found, kith_origin *out) {
    const kith_setting *setting = found->setting;
    if (found->patch.definition) {
        kith_report(rewrite->diagnostics,
                    setting->exact ? KITH_SEVERITY_ERROR : KITH_SEVERITY_WARNING, "unsafe-edit",
                    &found->patch.place,
                    "this patch changes %s of '%s' after the definition has set it",
                    setting->path->text, setting->entity->name);
        if (setting->exact) {
            return rewrite->status = KITH_ERROR_DATA;
        }
    }
    const kith_static_id root = setting->entity->child_name
                                    ? kith_static_id_find(rewrite->registry, found->root)
                                    : setting->entity->id;
    return kith_explain_declaration(rewrite->project, root, out) == KITH_OK
               ? KITH_OK
               : kith_rewrite_no_memory(rewrite);
}

const kith_entity_static_data *kith_setting_view(kith_registry *registry,
                                                 const kith_setting *setting,
                                                 const kith_entity_static_data *entity) {
    const kith_mode_static_data *mode =
        setting->mode ? kith_static_data_find_mode(entity, setting->mode) : NULL;
    return !mode || kith_static_data_in_modes(registry, entity, kith_mode_bit(entity, mode),
                                              &entity, NULL) == KITH_OK
               ? entity
               : NULL;
}

/* The place to go by, which is the value's origin or the id of the entity's root. */
static kith_status choose_place(kith_rewrite *rewrite, const kith_entity_static_data *view,
                                inquiry *found, kith_origin *out) {
    const kith_setting *setting = found->setting;
    const char *id = setting->entity->name;
    found->root = kith_arena_string(&rewrite->arena, id, strcspn(id, "/"));
    found->field = kith_data_path_field(setting->path);
    const kith_status status = found->root
                                   ? kith_explain_in_modes(rewrite->project, view, inquire, found)
                                   : KITH_ERROR_MEMORY;
    if (status != KITH_OK) {
        return status == KITH_ERROR_MEMORY
                   ? kith_rewrite_no_memory(rewrite)
                   : kith_rewrite_refuse(rewrite, "unknown-definition", NULL,
                                         "the project's files have no '%s'", id);
    }
    return setting->at_origin ? choose_origin(rewrite, found, out)
                              : choose_own(rewrite, found, out);
}

/* Reads the path and the value as they are meant for the entity. */
static kith_status read_setting(kith_rewrite *rewrite, const kith_setting *setting,
                                const kith_entity_static_data *view, kith_placement *out) {
    const char *text = setting->path->text;
    if (!view || !kith_data_path_fit(&rewrite->arena, setting->path, view, &out->path)) {
        return kith_rewrite_no_memory(rewrite);
    }
    if (out->path.ambiguous) {
        const kith_status status =
            kith_rewrite_refuse(rewrite, "ambiguous", NULL, "%s can mean two values of '%s'", text,
                                setting->entity->name);
        kith_report_hint(rewrite->diagnostics, "set the whole list or map, or change it by hand");
        return status;
    }
    const kith_type *type = kith_data_path_type(&out->path);
    const kith_status status = kith_read_typed(&rewrite->arena, type, setting->value, &out->value);
    return status == KITH_OK ? KITH_OK
           : status == KITH_ERROR_MEMORY
               ? kith_rewrite_no_memory(rewrite)
               : kith_rewrite_refuse(rewrite, "wrong-type", NULL, "cannot read '%s' as %s, for %s",
                                     setting->value, type->name, text);
}

static kith_status place_setting(kith_rewrite *rewrite, const kith_setting *setting,
                                 const kith_entity_static_data *view, kith_placement *placement) {
    kith_origin origin = {0};
    inquiry found = {.setting = setting};
    const kith_status status = choose_place(rewrite, view, &found, &origin);
    kith_draft *draft = status == KITH_OK ? kith_rewrite_file(rewrite, origin.place.file) : NULL;
    if (!draft) {
        return status == KITH_OK ? kith_rewrite_settle(rewrite) : status;
    }
    kith_written *body = body_around(draft, kith_draft_find(draft, &origin.place));
    body = setting->at_origin ? body : enter_children(rewrite, draft, body, setting->entity->name);
    const char *mode = setting->at_origin ? found.last.mode : setting->mode;
    if (mode) {
        body = enter(draft, kith_draft_enter(draft, body, "modes"), mode);
    }
    const writing whole = {kith_data_path_type(setting->path),
                           kith_data_path_follow(setting->path, view), placement->value,
                           setting->replaces_maps};
    write_value(draft, find_slot(draft, body, setting, view), &whole);
    placement->written_in = origin.definition;
    placement->overruled = !setting->at_origin && found.patch.definition;
    return draft->status;
}

kith_status kith_rewrite_set(kith_rewrite *rewrite, const kith_setting *setting,
                             kith_placement *out) {
    const kith_entity_static_data *view =
        kith_setting_view(rewrite->registry, setting, setting->entity);
    kith_placement placement = {0};
    kith_setting fitted = *setting;
    fitted.path = &placement.path;
    kith_status status = read_setting(rewrite, setting, view, &placement);
    status = status == KITH_OK ? place_setting(rewrite, &fitted, view, &placement) : status;
    if (out) {
        *out = placement;
    }
    return status;
}

kith_status kith_setting_refuse(kith_rewrite *rewrite, const kith_setting *setting,
                                const kith_place *place, kith_value outcome, const char *reason) {
    kith_text text = {.allocator = rewrite->allocator};
    kith_write_json(&text, outcome, &(kith_json_style){.registry = rewrite->registry});
    const kith_status status =
        text.failed ? kith_rewrite_no_memory(rewrite)
                    : kith_rewrite_refuse(rewrite, "unsafe-edit", place,
                                          "%s of '%s' would be %s, not %s: %s", setting->path->text,
                                          setting->entity->name,
                                          outcome.type ? kith_text_string(&text) : "missing",
                                          setting->value, reason);
    kith_text_release(&text);
    return status;
}

static bool asks_for_none(const kith_setting *setting, const kith_placement *placement) {
    return setting->null_is_none && kith_node_is_nothing(&placement->value);
}

bool kith_setting_holds(kith_rewrite *rewrite, const kith_setting *setting,
                        const kith_placement *placement, kith_value *outcome) {
    const kith_entity_static_data *view = kith_setting_view(
        rewrite->registry, setting, kith_rewrite_outcome(rewrite, setting->entity));
    if (!view) {
        (void)kith_rewrite_no_memory(rewrite);
        return true;
    }
    *outcome = kith_data_path_follow(&placement->path, view);
    if (asks_for_none(setting, placement)) {
        return !kith_write_typed(&(kith_text){0}, rewrite->registry, *outcome);
    }
    /* What an operator gives is not known, but it must have something to work on. */
    if (setting->exact && kith_is_operator_node(&placement->value) && !outcome->type) {
        return false;
    }
    return kith_is_as_typed(rewrite->registry, *outcome, &placement->value);
}

kith_status kith_rewrite_check_setting(kith_rewrite *rewrite, const kith_setting *setting,
                                       const kith_placement *placement) {
    kith_value outcome = {0};
    if (kith_rewrite_check(rewrite) != KITH_OK || placement->overruled ||
        kith_setting_holds(rewrite, setting, placement, &outcome)) {
        return rewrite->status;
    }
    return kith_setting_refuse(rewrite, setting, NULL, outcome,
                               asks_for_none(setting, placement)
                                   ? "in a file, null stands for the default"
                                   : "something else in the files has the last word");
}
