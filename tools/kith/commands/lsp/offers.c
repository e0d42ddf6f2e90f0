#include "commands/lsp/offers.h"

#include "commands/lsp/keys.h"
#include "loader/internal.h"
#include "loader/source/file_names.h"
#include "registry/reflect/kind.h"

static void offer(kith_lsp_offers *self, kith_lsp_offer_kind kind, const char *name,
                  const char *detail, const char *doc) {
    KITH_LSP_PUSH(&self->list, (kith_lsp_offer){name, detail, doc, kind, self->keys});
}

static void offer_key(const char *key, const char *doc, void *self) {
    offer(self, *key == '$' ? KITH_LSP_OFFER_OPERATOR : KITH_LSP_OFFER_KEYWORD, key, NULL, doc);
}

static void offer_operator(kith_lsp_offers *self, bool applies, const char *name) {
    if (applies && self->keys && self->request->role == KITH_ROLE_DATA) {
        offer_key(name, kith_lsp_key_doc(self->request, KITH_LSP_UNKNOWN, name), self);
    }
}

/* Those of one kind, or with KITH_KIND_NONE those that a field may have. */
static void offer_types(kith_lsp_offers *self, kith_kind kind) {
    const kith_registry *registry = self->request->game->registry;
    const kith_type *type = NULL;
    for (size_t i = 0; (type = kith_type_at(registry, i)); i++) {
        if (kind ? type->kind == kind : !kith_kind_is(type->kind, KITH_TRAIT_ON_ENTITY)) {
            offer(self, KITH_LSP_OFFER_TYPE, type->name, kith_traits_of(type->kind)->name,
                  type->doc);
        }
    }
    if (kind == KITH_KIND_COMPONENT && self->request->game->project->schemas.unsaved) {
        offer(self, KITH_LSP_OFFER_TYPE, KITH_UNSAVED_NAME, "component",
              kith_type_unsaved(registry)->doc);
    }
    for (unsigned other = 0; !kind && other != KITH_KIND_LIMIT; other++) {
        if (kith_kind_is(other, KITH_TRAIT_PRIMITIVE | KITH_TRAIT_CONTAINER)) {
            offer(self, KITH_LSP_OFFER_KEYWORD, kith_traits_of(other)->name, NULL, NULL);
        }
    }
}

static void offer_provided(kith_lsp_offers *self) {
    const kith_type *type = NULL;
    for (size_t i = 0; (type = kith_type_at(self->request->game->registry, i)); i++) {
        if (type->provides) {
            offer(self, KITH_LSP_OFFER_TYPE, type->provides, "provided", NULL);
        }
    }
}

static bool has_all(const kith_entity_static_data *data, kith_names components) {
    for (size_t i = 0; i < components.count; i++) {
        if (!kith_static_data_find(data, components.items[i])) {
            return false;
        }
    }
    return true;
}

/* Definitions, or one type's records: those that suit a value of the shape, or else any but the one
 * being written. */
static void offer_ids(kith_lsp_offers *self, const char *record_type, kith_lsp_shape shape) {
    const kith_registry *registry = self->request->game->registry;
    const kith_records records =
        record_type ? kith_records_of(registry, record_type) : (kith_records){0};
    const kith_type_field rules = shape.field ? *shape.field : (kith_type_field){0};
    for (size_t i = 0; i < (record_type ? records.count : kith_static_id_count(registry)); i++) {
        const kith_entity_static_data *data =
            kith_installed_data(registry, record_type ? (kith_static_id){records.items[i].index}
                                                      : kith_static_id_at(registry, i));
        if (shape.form == KITH_LSP_VALUE
                ? (rules.abstract || !data->abstract) && has_all(data, rules.has)
                : !shape.id || strcmp(shape.id, data->name) != 0) {
            offer(self, KITH_LSP_OFFER_ID, data->name, data->abstract ? "abstract" : record_type,
                  data->doc);
        }
    }
}

static void offer_children(kith_lsp_offers *self, const kith_entity_static_data *entity) {
    for (size_t i = 0; entity && i < entity->child_count; i++) {
        const kith_entity_static_data *child = entity->children[i];
        offer(self, KITH_LSP_OFFER_ID, child->child_name, "child", child->doc);
    }
}

static void offer_modes(kith_lsp_offers *self, const kith_entity_static_data *entity, bool groups) {
    for (size_t i = 0; entity && i < entity->mode_count; i++) {
        const kith_mode_static_data *mode = &entity->modes[i];
        if (!groups) {
            offer(self, KITH_LSP_OFFER_MODE, mode->name, mode->group, mode->doc);
        } else if (mode->group) {
            offer(self, KITH_LSP_OFFER_MODE, mode->group, "group", NULL);
        }
    }
}

static void offer_entity_paths(kith_lsp_offers *self, const char *id) {
    const char *reached = kith_path_join(self->request->arena, id ? id : "", self->stem);
    offer_children(self, kith_lsp_entity(self->request, NULL, reached));
    if (!*self->stem) {
        offer(self, KITH_LSP_OFFER_ID, ".", "itself", NULL);
    }
    if (strchr(reached, '/')) {
        offer(self, KITH_LSP_OFFER_ID, "..", "its parent", NULL);
    }
}

typedef struct listing {
    kith_lsp_offers *offers;
    const char *folder;
    bool files;
} listing;

static kith_status offer_entry(const char *name, void *context) {
    const listing *self = context;
    kith_arena *arena = self->offers->request->arena;
    const bool folder =
        kith_file_examine(kith_path_join(arena, self->folder, name)).kind == KITH_FILE_FOLDER;
    if (!kith_name_is_skipped(name) && (folder || self->files)) {
        offer(self->offers, folder ? KITH_LSP_OFFER_FOLDER : KITH_LSP_OFFER_FILE,
              kith_lsp_format(arena, "%s", name), NULL, NULL);
    }
    return KITH_OK;
}

/* Of what the stem leads to from one of the project's folders. */
static void offer_entries(kith_lsp_offers *self, const char *base, bool files) {
    const kith_lsp_request *request = self->request;
    const char *path = kith_path_join(request->arena, base, self->stem);
    listing context = {self, kith_path_join(request->arena, request->game->options.folder, path),
                       files};
    (void)kith_folder_list(context.folder, offer_entry, &context, &(kith_file_problem){{0}});
}

static void offer_assets(kith_lsp_offers *self) {
    const kith_layout *layout = &self->request->game->project->layout;
    for (size_t i = 0; i < layout->roots.count; i++) {
        if (layout->roots.items[i].role == KITH_ROLE_ASSETS) {
            offer_entries(self, layout->roots.items[i].path, true);
        }
    }
}

static void offer_constants(kith_lsp_offers *self) {
    const kith_constants *constants = &self->request->game->project->constants;
    for (size_t i = 0; i < constants->list.count; i++) {
        const kith_constant *constant = constants->list.items[i];
        offer(self, KITH_LSP_OFFER_CONSTANT, constant->name.text,
              kith_node_is_scalar(&constant->value) ? constant->value.text : NULL, NULL);
    }
}

static void offer_fields(kith_lsp_offers *self, const kith_type *type, bool of_instances) {
    for (size_t i = 0; type && i < type->field_count; i++) {
        const kith_type_field *field = &type->fields[i];
        if (of_instances || (!field->state && !field->from)) {
            offer(self, KITH_LSP_OFFER_FIELD, field->name, field->type->name, field->doc);
        }
    }
}

static void offer_cases(kith_lsp_offers *self, const kith_type *type) {
    for (size_t i = 0; i < type->case_count; i++) {
        offer(self, KITH_LSP_OFFER_CASE, type->cases[i].name, type->name, type->cases[i].doc);
    }
}

static void offer_flags(kith_lsp_offers *self) {
    offer(self, KITH_LSP_OFFER_LITERAL, "true", NULL, NULL);
    offer(self, KITH_LSP_OFFER_LITERAL, "false", NULL, NULL);
}

static void offer_of_type(kith_lsp_offers *self, kith_lsp_shape shape, const kith_type *type) {
    if (type->kind == KITH_KIND_BOOL) {
        offer_flags(self);
    } else if (type->kind == KITH_KIND_DEFINITION || type->kind == KITH_KIND_RECORD) {
        offer_ids(self, type->row ? type->name : NULL, shape);
    } else if (type->kind == KITH_KIND_ENTITY) {
        offer_entity_paths(self, shape.id);
    } else if (type->kind == KITH_KIND_MODE) {
        offer_modes(self, kith_lsp_entity(self->request, NULL, shape.id), false);
    } else if (type->kind == KITH_KIND_ASSET) {
        offer_assets(self);
    }
    offer_cases(self, type);
}

static void offer_within_value(kith_lsp_offers *self, kith_lsp_shape shape) {
    const kith_type *type = shape.type;
    const kith_kind kind = type->kind;
    offer_fields(self, type, false);
    if (kind == KITH_KIND_VARIANT || (kind == KITH_KIND_MAP && type->key)) {
        offer_of_type(self, shape, type->key ? type->key : type);
    }
    for (size_t i = 0; i < kith_vector_parts(kind) && i < KITH_COUNT(kith_vector_part_names); i++) {
        offer(self, KITH_LSP_OFFER_FIELD, kith_vector_part_names[i], "f32", NULL);
    }
    const bool number = kith_kind_is(kind, KITH_TRAIT_NUMBER) || kind == KITH_KIND_RANGE;
    const bool list = kind == KITH_KIND_LIST;
    offer_operator(self, number, "$mul");
    offer_operator(self, number || list, "$add");
    offer_operator(self, list || kind == KITH_KIND_MAP, "$remove");
    offer_operator(self, kind == KITH_KIND_VARIANT || (list && shape.field && shape.field->key),
                   "$merge");
    offer_operator(self, kind != KITH_KIND_ANY, "$replace");
    offer_operator(self, kind != KITH_KIND_ANY && !kith_kind_is(kind, KITH_TRAIT_ON_ENTITY),
                   "$const");
}

/* What is removed is no longer in the entity, but still in its parents. */
static void offer_inherited(kith_lsp_offers *self, kith_lsp_shape shape) {
    const kith_entity_static_data *entity = kith_lsp_entity(self->request, NULL, shape.id);
    for (size_t i = 0; entity && i <= entity->parent_count; i++) {
        const kith_entity_static_data *source =
            i ? kith_static_data(entity->registry, entity->parents[i - 1]) : entity;
        if (shape.form == KITH_LSP_MODES) {
            offer_modes(self, source, false);
        } else {
            offer_children(self, source);
        }
    }
}

static void offer_entries_of(kith_lsp_offers *self, kith_lsp_shape shape) {
    switch (shape.form) {
    case KITH_LSP_VALUE:
        offer_within_value(self, shape);
        return;
    case KITH_LSP_COMPONENTS:
        offer_types(self, KITH_KIND_COMPONENT);
        break;
    case KITH_LSP_RELATIONS:
        offer_types(self, KITH_KIND_RELATION);
        break;
    case KITH_LSP_TARGETS:
        offer_entity_paths(self, shape.id);
        break;
    case KITH_LSP_CHILDREN:
    case KITH_LSP_MODES:
        offer_inherited(self, shape);
        break;
    default:
        return;
    }
    offer_operator(self, true, "$remove");
}

void kith_lsp_offer_keys(kith_lsp_offers *offers, kith_lsp_shape shape,
                         const kith_lsp_node *mapping) {
    offers->keys = true;
    if (shape.removal) {
        offer_operator(offers, mapping != NULL, "$const");
    } else {
        offer_entries_of(offers, shape);
        kith_lsp_visit_keys(offers->request, shape.form, mapping, offer_key, offers);
    }
}

void kith_lsp_offer_values(kith_lsp_offers *offers, kith_lsp_shape shape) {
    const kith_lsp_request *request = offers->request;
    offers->keys = false;
    if (shape.removal) {
        offer_entries_of(offers, shape);
        return;
    }
    switch (shape.form) {
    case KITH_LSP_VALUE:
        offer_of_type(offers, shape, shape.type);
        break;
    case KITH_LSP_FLAG:
        offer_flags(offers);
        break;
    case KITH_LSP_BASE:
        offer_ids(offers, shape.record_type, shape);
        break;
    case KITH_LSP_GROUP:
        offer_modes(offers, kith_lsp_entity(request, NULL, shape.id), true);
        break;
    case KITH_LSP_RECORD_TYPE:
        offer_types(offers, KITH_KIND_RECORD);
        break;
    case KITH_LSP_CONSTANT_NAME:
        offer_constants(offers);
        break;
    case KITH_LSP_COMPONENT_NAME:
        offer_types(offers, KITH_KIND_COMPONENT);
        offer_provided(offers);
        break;
    case KITH_LSP_STORAGE:
        offer(offers, KITH_LSP_OFFER_CASE, "archetype", NULL, NULL);
        offer(offers, KITH_LSP_OFFER_CASE, "sparse", NULL, NULL);
        break;
    case KITH_LSP_FIELD:
    case KITH_LSP_FIELD_TYPE:
        offer_types(offers, KITH_KIND_NONE);
        break;
    case KITH_LSP_FIELD_NAME:
        offer_fields(offers, shape.type, true);
        break;
    case KITH_LSP_FOLDER:
        offer_entries(offers, kith_path_join(request->arena, request->file, ".."), false);
        break;
    default:
        break;
    }
}

const char *kith_lsp_stem_ends(kith_lsp_shape shape, bool key) {
    if (!key && (shape.form == KITH_LSP_FIELD || shape.form == KITH_LSP_FIELD_TYPE)) {
        return "<>, ";
    }
    const kith_kind kind = shape.form == KITH_LSP_VALUE ? shape.type->kind : KITH_KIND_NONE;
    const bool path = shape.form == KITH_LSP_TARGETS || shape.form == KITH_LSP_FOLDER ||
                      kind == KITH_KIND_ENTITY || kind == KITH_KIND_ASSET;
    return path ? "/" : "";
}
