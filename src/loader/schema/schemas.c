#include "loader/schema/schemas.h"

#include "loader/merge/state.h"
#include "loader/read/errors.h"
#include "loader/schema/defaults.h"
#include "loader/schema/layout.h"
#include "loader/schema/links.h"
#include "loader/schema/names.h"
#include "loader/schema/types.h"
#include "loader/source/files.h"
#include "loader/source/unparsed.h"

static void declare_file(kith_reading *reading, kith_project_file *file) {
    kith_arena *arena = reading->arena;
    reading->file = file;
    reading->budget += file->size / 4;
    if (!kith_item_begin(reading)) {
        return;
    }
    reading->arena = arena;
    kith_visit_items(reading, kith_declare_item);
}

static void declare_identifier(kith_project *project) {
    kith_schemas *schemas = &project->schemas;
    kith_declaration *declaration = KITH_NEW(project, &schemas->arena, kith_declaration, 1);
    if (declaration && KITH_APPEND(project, &schemas->list, declaration)) {
        declaration->type = *kith_type_identifier(project->registry);
        kith_project_add_key(project, &schemas->names, KITH_IDENTIFIER_NAME,
                             strlen(KITH_IDENTIFIER_NAME));
    }
}

static void declare_unsaved(kith_project *project) {
    kith_schemas *schemas = &project->schemas;
    if (schemas->schema && kith_schema_leaves_unsaved(schemas->schema)) {
        schemas->unsaved = KITH_NEW(project, &schemas->arena, kith_declaration, 1);
    }
    if (schemas->unsaved) {
        schemas->unsaved->adopted = kith_type_unsaved(project->registry);
        schemas->unsaved->type = *schemas->unsaved->adopted;
        (void)KITH_APPEND(project, &schemas->components.names, KITH_UNSAVED_NAME);
    }
}

static void fill_spellers(kith_project *project) {
    kith_schemas *schemas = &project->schemas;
    for (unsigned kind = 0; kind != KITH_KIND_LIMIT; kind++) {
        if (kith_kind_is(kind, KITH_TRAIT_PRIMITIVE)) {
            (void)KITH_APPEND(project, &schemas->field_types.names, kith_traits_of(kind)->name);
        }
    }
    for (size_t i = 0; i < schemas->list.count; i++) {
        const kith_type *type = &schemas->list.items[i]->type;
        kith_speller *speller = type->kind == KITH_KIND_COMPONENT  ? &schemas->components
                                : type->kind == KITH_KIND_RELATION ? &schemas->relations
                                                                   : &schemas->field_types;
        (void)KITH_APPEND(project, &speller->names, type->name);
        if (type->kind == KITH_KIND_RECORD) {
            (void)KITH_APPEND(project, &schemas->record_types.names, type->name);
        }
    }
}

static void check_type_count(kith_reading *reading) {
    const kith_schemas *schemas = &reading->project->schemas;
    size_t count = 0;
    for (size_t i = 1; i < schemas->list.count; i++) {
        const kith_declaration *declaration = schemas->list.items[i];
        if (kith_kind_is(declaration->type.kind, KITH_TRAIT_ON_ENTITY) &&
            ++count > KITH_MAX_COMPONENT_TYPES) {
            kith_reading_enter(reading, declaration);
            kith_read_error(reading, "limit", declaration->name,
                            "a project may have at most %d component and relation types",
                            KITH_MAX_COMPONENT_TYPES);
            return;
        }
    }
}

/* Saves find a type by its former names, so each must lead to one type. */
static void check_former_names(kith_reading *reading) {
    const kith_schemas *schemas = &reading->project->schemas;
    kith_dictionary taken = {0};
    for (size_t i = 1; i < schemas->list.count; i++) {
        kith_reading_enter(reading, schemas->list.items[i]);
        kith_claim_former_names(reading, kith_node_find(schemas->list.items[i]->item, "formerly"),
                                &schemas->names, &taken);
    }
    kith_dictionary_release(reading->project->allocator, &taken);
}

/* The built-in type is first, and cases join the list on the way. */
static void for_each_declared(kith_reading *reading, size_t count,
                              void (*step)(kith_reading *reading, kith_declaration *declaration)) {
    for (size_t i = 1; i < count && !reading->project->out_of_memory; i++) {
        kith_declaration *declaration = reading->project->schemas.list.items[i];
        kith_reading_enter(reading, declaration);
        step(reading, declaration);
    }
}

static void adopt(kith_project *project, size_t count) {
    kith_schemas *schemas = &project->schemas;
    const kith_type **drafts = KITH_SCRATCH(project, const kith_type *, count);
    if (project->out_of_memory) {
        return;
    }
    for (size_t i = 1; i < count; i++) {
        drafts[i - 1] = &schemas->list.items[i]->type;
    }
    schemas->schema = kith_schema_adopt(project->registry, drafts, count - 1);
    for (size_t i = 0; kith_check_memory(project, schemas->schema) && i < schemas->schema->count;
         i++) {
        const kith_type *type = schemas->schema->types[i];
        kith_schemas_find(schemas, type->name, strlen(type->name))->adopted = type;
    }
}

void kith_schemas_build(kith_project *project) {
    kith_schemas *schemas = &project->schemas;
    schemas->arena.allocator = schemas->unset_states.arena.allocator = project->allocator;
    schemas->diagnostics = kith_diagnostics_create(project->allocator);
    kith_reading reading = {.project = project,
                            .diagnostics = schemas->diagnostics,
                            .arena = &schemas->arena,
                            .unset_states = &schemas->unset_states,
                            .budget = 16 * kith_hint_budget(0)};
    project->out_of_memory |= !schemas->diagnostics;
    kith_words_gather(project, KITH_ROLE_SCHEMAS, &schemas->unsure);
    declare_identifier(project);
    for (size_t i = 0; i < project->files.count && !project->out_of_memory; i++) {
        if (project->files.items[i]->role == KITH_ROLE_SCHEMAS) {
            declare_file(&reading, project->files.items[i]);
        }
    }
    if (project->out_of_memory) {
        return;
    }
    const size_t count = schemas->list.count;
    check_type_count(&reading);
    check_former_names(&reading);
    fill_spellers(project);
    for_each_declared(&reading, count, kith_declare_provider);
    for_each_declared(&reading, count, kith_declare_parts);
    kith_schemas_lay_out(&reading);
    for_each_declared(&reading, schemas->list.count, kith_link_fields);
    for_each_declared(&reading, count, kith_declare_default);
    kith_schemas_make_defaults(&reading);
    for (size_t i = 0; i < project->files.count && !project->out_of_memory; i++) {
        if (project->files.items[i]->role == KITH_ROLE_SCHEMAS) {
            kith_item_link(project, project->files.items[i]->items.items[0]);
        }
    }
    adopt(project, count);
    for_each_declared(&reading, count, kith_check_record_modes);
    declare_unsaved(project);
    (void)kith_check_diagnostics_memory(project, schemas->diagnostics);
}

void kith_schemas_release(kith_project *project) {
    const kith_allocator *allocator = project->allocator;
    kith_schemas *schemas = &project->schemas;
    for (size_t i = 0; i < project->files.count; i++) {
        if (project->files.items[i]->role == KITH_ROLE_SCHEMAS) {
            kith_project_discard_items(project, project->files.items[i]);
        }
    }
    kith_arena_release(&schemas->arena);
    KITH_VECTOR_RELEASE(allocator, &schemas->list);
    kith_dictionary_release(allocator, &schemas->names);
    kith_dictionary_release(allocator, &schemas->provided);
    kith_dictionary_release(allocator, &schemas->unsure.words);
    kith_speller_release(allocator, &schemas->components);
    kith_speller_release(allocator, &schemas->relations);
    kith_speller_release(allocator, &schemas->field_types);
    kith_speller_release(allocator, &schemas->record_types);
    KITH_VECTOR_RELEASE(allocator, &schemas->inline_types);
    kith_unset_states_release(&schemas->unset_states);
    kith_diagnostics_destroy(schemas->diagnostics);
    memset(schemas, 0, sizeof *schemas);
}
