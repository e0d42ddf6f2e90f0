#include "loader/damage.h"

#include "loader/internal.h"
#include "loader/resolve/problems.h"
#include "loader/source/files.h"
#include "loader/source/parse.h"
#include "loader/source/unparsed.h"

typedef struct tracing {
    kith_project *project;
    bool *types; /* by the declaration's number: marked as damaged, or as used */
    KITH_VECTOR(kith_definition *) definitions; /* those marked, which have the project's stamp */
    bool lacks[KITH_ROLE_COUNT]; /* a name is used that a broken file of this role may declare */
    bool lacks_constant;
} tracing;

static tracing start_tracing(kith_project *project) {
    project->stamp++;
    return (tracing){.project = project,
                     .types = KITH_SCRATCH(project, bool, project->schemas.list.count)};
}

static void mark_definition(tracing *self, kith_definition *definition) {
    if (definition && definition->stamp != self->project->stamp) {
        definition->stamp = self->project->stamp;
        (void)KITH_APPEND(self->project, &self->definitions, definition);
    }
}

static bool is_after(kith_place place, const kith_place *other) {
    return place.line != other->line ? place.line > other->line : place.column > other->column;
}

/* NULL for a warning, or an error that is not about a file. */
static kith_project_file *file_of(const kith_project *project, const kith_diagnostic *error) {
    return error->severity == KITH_SEVERITY_ERROR
               ? kith_project_find_file(project, error->place.file)
               : NULL;
}

static kith_item *item_at(kith_project *project, const kith_project_file *file,
                          const kith_place *place) {
    size_t low = 0;
    for (size_t high = file->items.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        const kith_site start = {file->items.items[middle], {0, 0}};
        if (is_after(kith_site_place(project, start, NULL), place)) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low ? file->items.items[low - 1] : NULL;
}

/* The declared types come first in the list, in the order of their files and places. */
static const kith_declaration *declaration_at(const kith_schemas *schemas,
                                              const kith_project_file *file,
                                              const kith_place *place) {
    size_t low = 1;
    for (size_t high = schemas->list.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        const kith_declaration *at = schemas->list.items[middle];
        if (at->is_inner || at->file->order > file->order ||
            (at->file == file &&
             is_after(kith_document_place(&file->document, at->item, NULL), place))) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    const kith_declaration *found = schemas->list.items[low - 1];
    if (found->file != file) {
        return NULL;
    }
    const size_t end = (size_t)found->item->offset + found->item->span;
    return is_after(kith_document_place_at(&file->document, end, 0, NULL), place) ? found : NULL;
}

/* The mark of a declared type, which a row shares with its record type. NULL for a built-in one. */
static bool *mark_of(const tracing *self, const kith_type *type) {
    const kith_declaration *found =
        kith_schemas_find(&self->project->schemas, type->name, strlen(type->name));
    return found ? &self->types[found->number] : NULL;
}

static bool lacks_a_type(const kith_declaration *declaration) {
    declaration = declaration->row ? declaration->row : declaration;
    for (size_t i = 0; declaration->sources && i < declaration->type.field_count; i++) {
        if (kith_field_lacks_type(declaration, i)) {
            return true;
        }
    }
    return false;
}

/* Between a type and one that it holds, or has as a map's key. True if a mark was passed. */
static bool pass_mark(tracing *self, bool *holder, const kith_type *held, bool to_holders) {
    bool passed = false;
    for (; held; held = held->element) {
        const kith_type *named = held->element ? held->key : held;
        bool *part = named ? mark_of(self, named) : NULL;
        if (part && *part != *holder && *part == to_holders) {
            *part = *holder = passed = true;
        }
    }
    return passed;
}

/* Passes the marks from parts to the types that hold them, or the other way. */
static void spread_marks(tracing *self, bool to_holders) {
    const kith_schemas *schemas = &self->project->schemas;
    for (bool spreading = true; spreading;) {
        spreading = false;
        for (size_t i = 0; i < schemas->list.count; i++) {
            const kith_type *type = &schemas->list.items[i]->type;
            type = type->row ? type->row : type;
            for (size_t at = 0; at < type->field_count + type->case_count; at++) {
                const kith_type *held =
                    type->field_count ? type->fields[at].type : type->cases[at].type;
                spreading |= pass_mark(self, &self->types[i], held, to_holders);
            }
        }
    }
}

/* Whether the body has a marked type, at any depth. With `marking`, it marks them all. */
static bool visit_types(tracing *self, const kith_body *body, bool marking) {
    const kith_edits sections[] = {body->components, body->relations};
    bool found = false;
    for (size_t section = 0; section < KITH_COUNT(sections); section++) {
        for (size_t i = 0; i < sections[section].count; i++) {
            bool *mark = mark_of(self, sections[section].items[i].key);
            *mark |= marking;
            found |= *mark;
        }
    }
    for (size_t i = 0; i < kith_inner_count(body); i++) {
        const kith_body *inner = kith_inner_body(body, i);
        found |= inner && visit_types(self, inner, marking);
    }
    return found;
}

static void mark_places(tracing *self, const kith_diagnostics *diagnostics, bool from_reading) {
    kith_project *project = self->project;
    for (size_t i = 0; i < kith_diagnostics_count(diagnostics); i++) {
        const kith_diagnostic *error = kith_diagnostics_at(diagnostics, i);
        const kith_project_file *file = file_of(project, error);
        if (file && file->role == KITH_ROLE_SCHEMAS) {
            const kith_declaration *found = declaration_at(&project->schemas, file, &error->place);
            self->types[found ? found->number : 0] |= found != NULL;
        } else if (file && file->role == KITH_ROLE_DATA) {
            /* Other errors may stand at a parent that is sound in itself. */
            const kith_item *item = item_at(project, file, &error->place);
            mark_definition(self,
                            item && (from_reading || item->unchecked) ? item->definition : NULL);
        }
    }
}

static bool is_damaged(tracing *self, const kith_definition *definition) {
    bool damaged = !definition->data || definition->declared_twice || definition->error_hash_count;
    for (const kith_problem *at = definition->problems; at; at = at->next) {
        damaged |= at->severity == KITH_SEVERITY_ERROR;
    }
    for (size_t i = 0; i < definition->item_count && !damaged; i++) {
        const kith_item *item = definition->items[i];
        damaged = item->has_errors || visit_types(self, &item->body, false);
    }
    return damaged;
}

static void mark_damaged_definitions(tracing *self) {
    kith_project *project = self->project;
    for (size_t i = 0; i < project->files.count; i++) {
        const kith_project_file *file = project->files.items[i];
        mark_places(self, file->diagnostics, true);
    }
    for (size_t i = 0; i < project->schemas.list.count; i++) {
        const kith_declaration *declaration = project->schemas.list.items[i];
        self->types[i] |= declaration->partial || lacks_a_type(declaration);
    }
    spread_marks(self, true);
    kith_words unparsed = {0};
    kith_words_gather_with(project, "patch", &unparsed);
    unparsed.incomplete &= unparsed.words.keys.count != 0;
    for (size_t i = 0; i < project->definitions.count; i++) {
        kith_definition *definition = project->definitions.items[i];
        if (is_damaged(self, definition) || kith_words_contain(&unparsed, definition->name)) {
            mark_definition(self, definition);
        }
    }
    kith_dictionary_release(project->allocator, &unparsed.words);
}

static const kith_schema *adopt_unmarked(const tracing *self) {
    kith_project *project = self->project;
    const kith_schemas *schemas = &project->schemas;
    const kith_type **drafts = KITH_SCRATCH(project, const kith_type *, schemas->list.count);
    size_t count = 0;
    for (size_t i = 1; drafts && i < schemas->list.count; i++) {
        if (!self->types[i] && !schemas->list.items[i]->is_inner) {
            drafts[count++] = &schemas->list.items[i]->type;
        }
    }
    return project->out_of_memory ? NULL : kith_schema_adopt(project->registry, drafts, count);
}

const kith_schema *kith_project_drop_damaged(kith_project *project,
                                             const kith_diagnostics *diagnostics) {
    tracing self = start_tracing(project);
    if (!self.types) {
        return NULL;
    }
    mark_places(&self, diagnostics, false);
    mark_damaged_definitions(&self);
    for (size_t i = 0; i < self.definitions.count; i++) {
        self.definitions.items[i]->data = NULL;
        for (const kith_use *use = self.definitions.items[i]->users; use; use = use->next_user) {
            mark_definition(&self, kith_use_inherits(use) ? use->item->definition : NULL);
        }
    }
    KITH_VECTOR_RELEASE(project->allocator, &self.definitions);
    return adopt_unmarked(&self);
}

static void mark_used(tracing *self, const kith_item *item) {
    (void)visit_types(self, &item->body, true);
    for (const kith_use *use = item->uses; use; use = use->next) {
        if (use->target && use->kind != KITH_USE_FORMERLY) {
            self->lacks[KITH_ROLE_DATA] |= !use->target->declaration;
        }
        if (kith_use_inherits(use) || use->kind == KITH_USE_PATCHES) {
            mark_definition(self, use->target);
        }
    }
    for (const kith_constant_use *use = item->constants; use; use = use->next) {
        self->lacks_constant |= use->fingerprint == 0;
    }
    self->lacks[KITH_ROLE_DATA] |= self->lacks_constant;
    /* An item that has errors in a file that reports none was spared them. */
    self->lacks[KITH_ROLE_SCHEMAS] |=
        item->has_errors && kith_diagnostics_error_count(item->file->diagnostics) == 0;
}

static void mark_all_used(tracing *self, kith_file_filter chosen, const void *context) {
    kith_project *project = self->project;
    const kith_schemas *schemas = &project->schemas;
    bool *taken = KITH_SCRATCH(project, bool, project->files.count);
    for (size_t i = 0; taken && i < project->files.count; i++) {
        const kith_project_file *file = project->files.items[i];
        taken[i] = chosen(file->full_path, context);
        for (size_t item = 0; taken[i] && item < file->items.count; item++) {
            mark_used(self, file->items.items[item]);
        }
    }
    for (size_t i = 0; i < self->definitions.count; i++) {
        const kith_definition *definition = self->definitions.items[i];
        for (size_t item = 0; item < definition->item_count; item++) {
            mark_used(self, definition->items[item]);
        }
    }
    for (size_t i = 1; taken && i < schemas->list.count; i++) {
        self->types[i] |= taken[schemas->list.items[i]->file->order];
    }
    spread_marks(self, false);
    for (size_t i = 1; i < schemas->list.count; i++) {
        self->lacks[KITH_ROLE_SCHEMAS] |= self->types[i] && lacks_a_type(schemas->list.items[i]);
    }
}

static bool is_among_constants(kith_project *project, const kith_project_file *file,
                               const kith_diagnostic *error) {
    const kith_item *item =
        file->constants || file->hides_constants ? item_at(project, file, &error->place) : NULL;
    return item && !item->definition;
}

/* Whether it stands in a marked ancestor that mistakes have left unresolved, or partly unknown. */
static bool is_in_unsure_ancestor(const tracing *self, const kith_project_file *file,
                                  const kith_diagnostic *error) {
    const kith_item *item = item_at(self->project, file, &error->place);
    const kith_definition *ancestor = item ? item->definition : NULL;
    return ancestor && ancestor->stamp == self->project->stamp &&
           (!ancestor->resolved || ancestor->resolved->doubt);
}

static bool is_obstacle(const tracing *self, const kith_diagnostic *error) {
    const kith_schemas *schemas = &self->project->schemas;
    const kith_project_file *file = file_of(self->project, error);
    if (file && file->role == KITH_ROLE_DATA && is_in_unsure_ancestor(self, file, error)) {
        return true;
    }
    if (!file || file->role != KITH_ROLE_SCHEMAS) {
        /* A mod's manifest or a folder may have held names of either role. */
        const bool lacks = self->lacks[KITH_ROLE_DATA] || (self->lacks[KITH_ROLE_SCHEMAS] &&
                                                           (!file || file->role != KITH_ROLE_DATA));
        return lacks && error->severity == KITH_SEVERITY_ERROR &&
               (!file || file->broken || file->role == KITH_ROLE_MODS ||
                (self->lacks_constant && is_among_constants(self->project, file, error)));
    }
    const kith_declaration *found = declaration_at(schemas, file, &error->place);
    return schemas->past_limit ||
           (found ? self->types[found->number] : self->lacks[KITH_ROLE_SCHEMAS]);
}

void kith_project_add_obstacles(kith_project *project, const kith_diagnostics *diagnostics,
                                kith_file_filter chosen, const void *context,
                                kith_diagnostics *out) {
    tracing self = start_tracing(project);
    if (self.types) {
        mark_all_used(&self, chosen, context);
    }
    for (size_t i = 0; i < kith_diagnostics_count(diagnostics) && !project->out_of_memory; i++) {
        if (is_obstacle(&self, kith_diagnostics_at(diagnostics, i))) {
            kith_diagnostics_add(out, kith_diagnostics_at(diagnostics, i));
        }
    }
    if (project->out_of_memory) {
        kith_report_no_memory(out);
    }
    KITH_VECTOR_RELEASE(project->allocator, &self.definitions);
}
