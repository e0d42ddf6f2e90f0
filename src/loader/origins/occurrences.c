#include "loader/origins/occurrences.h"

#include "loader/read/occurrences.h"
#include "loader/source/files.h"
#include "loader/source/parse.h"

typedef struct visiting {
    const kith_project *project;
    const kith_project_file *only; /* NULL for all */
    kith_occurrence_visitor visit;
    void *context;
} visiting;

void kith_project_keep_occurrences(kith_project *project) {
    project->keeps_occurrences = true;
}

static void visit_item(const visiting *self, const kith_item *item) {
    for (const kith_name_site *site = item->names; site; site = site->next) {
        const kith_constant *constant =
            site->constant ? kith_constant_named(&self->project->constants, site->constant) : NULL;
        const kith_project_file *file = constant ? constant->file : item->file;
        kith_occurrence found = site->occurrence;
        found.file = file->path;
        found.item = item->definition ? item->definition->name : NULL;
        found.offset += constant ? constant->value.offset : item->start;
        if ((!self->only || file == self->only) && !site->constant == !constant) {
            self->visit(&found, self->context);
        }
    }
}

static void visit_constants(const visiting *self, const kith_project_file *file) {
    for (const kith_constant *at = file->constants; at; at = at->next) {
        self->visit(&(kith_occurrence){.kind = KITH_NAME_CONSTANT,
                                       .role = KITH_NAME_DECLARES,
                                       .name = at->name.text,
                                       .file = file->path,
                                       .offset = at->name.offset,
                                       .span = at->name.span},
                    self->context);
    }
}

void kith_visit_occurrences(const kith_project *project, const char *path_or_null,
                            kith_occurrence_visitor visit, void *context) {
    const visiting self = {project,
                           path_or_null ? kith_project_find_file(project, path_or_null) : NULL,
                           visit, context};
    if (project->out_of_memory || (path_or_null && !self.only)) {
        return;
    }
    for (size_t i = 0; i < project->files.count; i++) {
        const kith_project_file *file = project->files.items[i];
        const bool chosen = !self.only || file == self.only;
        if (chosen) {
            visit_constants(&self, file);
        }
        const bool lends = !chosen && self.only->constants && file->uses_constants;
        for (size_t at = 0; (chosen || lends) && at < file->items.count; at++) {
            visit_item(&self, file->items.items[at]);
        }
    }
}

kith_place kith_occurrence_place(kith_project *project, const kith_occurrence *occurrence) {
    return kith_file_place(project, kith_project_find_file(project, occurrence->file),
                           (kith_spot){occurrence->offset, occurrence->span}, NULL);
}
