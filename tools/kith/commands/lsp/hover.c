#include "commands/lsp/hover.h"

#include "commands/lsp/keys.h"
#include "commands/lsp/markup.h"
#include "commands/lsp/names.h"
#include "loader/internal.h"
#include "loader/source/parse.h"
#include "registry/reflect/json.h"
#include "registry/reflect/kind.h"
#include "view/history.h"

#include <inttypes.h>

typedef struct hovering {
    kith_lsp_request *request;
    kith_registry *registry;
    kith_lsp_markup markup;
    kith_text code; /* the block being written */
    kith_lsp_shape shape;
} hovering;

static void end_code(hovering *self) {
    kith_lsp_add_code(&self->markup, kith_text_string(&self->code));
    kith_text_truncate(&self->code, 0);
}

static void add_value(hovering *self, const char *before, kith_value value) {
    if (value.data) {
        kith_text_add(&self->code, before);
        kith_write_json(&self->code, value, &(kith_json_style){.registry = self->registry});
    }
}

static void add_component(hovering *self, const kith_component_static_data *component) {
    kith_text_add(&self->code, component->type->name);
    if (component->type->field_count) {
        add_value(self, ": ", kith_static_value(component));
    }
    kith_text_add_char(&self->code, '\n');
}

static const char *describe_entity(hovering *self, const kith_entity_static_data *entity) {
    if (!entity) {
        return "";
    }
    kith_text_add(&self->code, entity->abstract ? ", abstract" : "");
    for (size_t i = 0; i < entity->parent_count; i++) {
        const kith_entity_static_data *parent =
            kith_installed_data(self->registry, entity->parents[i]);
        kith_text_format(&self->code, "%s%s", i ? ", " : ", extends ", parent ? parent->name : "?");
    }
    end_code(self);
    kith_lsp_add_prose(&self->markup, entity->doc);
    for (size_t i = 0; i < entity->component_count; i++) {
        add_component(self, &entity->components[i]);
    }
    return "";
}

static const char *describe_mode(hovering *self, const kith_occurrence *name) {
    const kith_entity_static_data *holder = kith_lsp_entity(self->request, NULL, name->owner);
    const kith_mode_static_data *mode =
        holder ? kith_static_data_find_mode(holder, name->name) : NULL;
    if (!mode) {
        return "";
    }
    kith_text_format(&self->code, "%s%s\n", mode->group ? ", in the group " : "",
                     mode->group ? mode->group : "");
    for (size_t i = 0; i < mode->component_count; i++) {
        add_component(self, &mode->components[i].value);
    }
    for (size_t i = 0; i < mode->removed_count; i++) {
        kith_text_format(&self->code, "without %s\n", mode->removed[i]->name);
    }
    return mode->doc;
}

/* Also a case's struct, "Effect.Heal"; and for a record type, its row. */
static const kith_type *owner_named(const hovering *self, const char *name) {
    const kith_type *type = name ? kith_type_find(self->registry, name) : NULL;
    for (const char *dot = name; dot && !type && (dot = strchr(dot + 1, '.'));) {
        const kith_type *variant = kith_type_find(
            self->registry, kith_arena_string(self->request->arena, name, (size_t)(dot - name)));
        const kith_type_case *chosen = variant ? kith_type_find_case(variant, dot + 1) : NULL;
        type = chosen ? chosen->type : NULL;
    }
    return type && type->row ? type->row : type;
}

static void add_fields(hovering *self, const kith_type *type) {
    for (size_t i = 0; type && i < type->field_count; i++) {
        kith_text_format(&self->code, "\n  %s: %s", type->fields[i].name,
                         type->fields[i].type->name);
    }
}

static const char *describe_type(hovering *self, const char *name) {
    const kith_type *type = kith_type_find(self->registry, name);
    if (!type) {
        return "";
    }
    kith_text_truncate(&self->code, 0);
    kith_text_format(&self->code, "%s %s", kith_traits_of(type->kind)->name, name);
    add_fields(self, type->row ? type->row : type);
    for (size_t i = 0; i < type->case_count; i++) {
        kith_text_format(&self->code, "\n  %s", type->cases[i].name);
    }
    return type->doc;
}

static const char *describe_field(hovering *self, const kith_occurrence *name) {
    const kith_type *owner = owner_named(self, name->owner);
    const kith_type_field *field = owner ? kith_type_find_field(owner, name->name) : NULL;
    if (!field) {
        return "";
    }
    kith_text_format(&self->code, ": %s%s", field->type->name, field->required ? ", required" : "");
    add_value(self, ", default ",
              (kith_value){field->type, field->required ? NULL : field->initial});
    add_value(self, ", min ", field->min);
    add_value(self, ", max ", field->max);
    return field->doc;
}

static const char *describe_case(hovering *self, const kith_occurrence *name) {
    const kith_type *owner = owner_named(self, name->owner);
    const kith_type_case *chosen = owner ? kith_type_find_case(owner, name->name) : NULL;
    add_fields(self, chosen ? chosen->type : NULL);
    return chosen ? chosen->doc : "";
}

static void add_node(kith_text *out, const kith_node *node) {
    const bool mapping = node->kind == KITH_NODE_MAPPING;
    if (node->kind == KITH_NODE_STRING) {
        kith_text_add_json(out, node->text);
    } else if (kith_node_is_scalar(node)) {
        kith_text_add(out, node->text);
    } else {
        kith_text_add_char(out, mapping ? '{' : '[');
        for (size_t i = 0; i < kith_node_child_count(node); i++) {
            kith_text_add(out, !i ? "" : mapping && i % 2 ? ": " : ", ");
            add_node(out, &node->children[i]);
        }
        kith_text_add_char(out, mapping ? '}' : ']');
    }
}

static const char *describe_constant(hovering *self, const char *name) {
    kith_project *project = self->request->game->project;
    const char *before = " = ";
    for (const kith_constant *at = kith_constant_named(&project->constants, name); at;
         at = at->replaces, before = "\n  was ") {
        const kith_place place =
            kith_file_place(project, at->file, (kith_spot){at->name.offset, at->name.span}, NULL);
        kith_text_add(&self->code, before);
        add_node(&self->code, &at->value);
        kith_text_format(&self->code, "  (%s:%" PRIu32 ")", place.file, place.line);
    }
    return "";
}

/* Adds to the heading, and returns the doc that follows it. */
static const char *describe(hovering *self, const kith_occurrence *name) {
    const kith_lsp_request *request = self->request;
    switch (name->kind) {
    case KITH_NAME_DEFINITION:
    case KITH_NAME_RECORD:
        return describe_entity(self, kith_lsp_entity(request, name->owner, name->name));
    case KITH_NAME_CHILD:
        return describe_entity(
            self, kith_lsp_entity(
                      request, NULL,
                      kith_path_join(request->arena, name->owner ? name->owner : "", name->name)));
    case KITH_NAME_TYPE:
        return describe_type(self, name->name);
    case KITH_NAME_FIELD:
        return describe_field(self, name);
    case KITH_NAME_CASE:
        return describe_case(self, name);
    case KITH_NAME_MODE:
        return describe_mode(self, name);
    default:
        return describe_constant(self, name->name);
    }
}

static bool is_asked_for(const hovering *self, const kith_history *history) {
    const kith_lsp_shape *shape = &self->shape;
    const size_t length = strlen(shape->path);
    const char *target =
        shape->target ? kith_path_join(self->request->arena, "", shape->target) : NULL;
    return history->type == shape->holder &&
           (!target || (history->target && strcmp(history->target, *target ? target : ".") == 0)) &&
           strncmp(history->path, shape->path, length) == 0 &&
           (!length || !history->path[length] || history->path[length] == '.');
}

static void add_history(const kith_history *history, void *context) {
    hovering *self = context;
    if (!history->step_count || !is_asked_for(self, history)) {
        return;
    }
    kith_history shown = *history;
    kith_history_step *steps =
        kith_arena_copy(self->request->arena, history->steps, history->step_count * sizeof *steps);
    for (size_t i = 0; i < history->step_count; i++) {
        steps[i].origin.place.path = steps[i].origin.place.file;
    }
    shown.steps = steps;
    kith_cli_print_history(&self->code, self->registry, &shown, false);
}

/* As `kith explain` prints it. */
static void explain(hovering *self) {
    const kith_lsp_shape *shape = &self->shape;
    const kith_entity_static_data *entity =
        kith_lsp_entity(self->request, shape->record_type, shape->id);
    if (!entity || !shape->path || !self->request->game->installed) {
        return;
    }
    const kith_mode_static_data *mode =
        shape->mode ? kith_static_data_find_mode(entity, shape->mode) : NULL;
    if (mode &&
        kith_static_data_in_modes(self->registry, entity, (uint64_t)1 << (mode - entity->modes),
                                  &entity, NULL) != KITH_OK) {
        return;
    }
    (void)kith_explain_in_modes(self->request->game->project, entity, add_history, self);
    end_code(self);
}

static void write_result(hovering *self, kith_lsp_span span) {
    kith_text *out = self->request->out;
    kith_text_format(out, "{\"contents\":{\"kind\":\"%s\"",
                     self->markup.markdown ? "markdown" : "plaintext");
    kith_lsp_write_member(out, "value", self->markup.text.bytes);
    kith_text_add_char(out, '}');
    kith_lsp_write_range(out, "range", &self->request->page->text, span);
    kith_text_add_char(out, '}');
}

void kith_lsp_hover(kith_lsp_request *request) {
    const kith_lsp_node *node = kith_lsp_node_at(request->buffer->outline, request->span.start);
    if (!node) {
        return;
    }
    const bool key = node->key && kith_lsp_span_touches(node->key->span, request->span.start);
    hovering self = {request,
                     request->game->registry,
                     {{.allocator = &kith_lsp_memory}, request->server->client.markdown},
                     {.allocator = &kith_lsp_memory},
                     kith_lsp_shape_at(request, node)};
    const kith_lsp_mention mention = kith_lsp_mention_at_cursor(request);
    const kith_occurrence *name = &mention.occurrence;
    if (name->name) {
        kith_text_format(&self.code, "%s ", kith_name_kind_word(name->kind));
        kith_text_add_meaning(
            &self.code,
            &(kith_meaning){.kind = name->kind, .owner = name->owner, .name = name->name});
        const char *doc = describe(&self, name);
        end_code(&self);
        kith_lsp_add_prose(&self.markup, doc);
    } else if (key) {
        const kith_lsp_form form = kith_lsp_shape_at(request, node->parent).form;
        kith_lsp_add_prose(&self.markup, kith_lsp_key_doc(request, form, node->key->text));
    }
    explain(&self);
    if (self.markup.text.length) {
        write_result(&self, name->name ? mention.span : key ? node->key->span : node->span);
    }
    kith_text_release(&self.markup.text);
    kith_text_release(&self.code);
}
