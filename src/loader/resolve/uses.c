#include "loader/resolve/uses.h"

#include "loader/read/constants.h"
#include "loader/read/errors.h"
#include "loader/read/punctuation.h"
#include "loader/source/parse.h"
#include "loader/source/unparsed.h"

typedef struct checking {
    kith_project *project;
    kith_diagnostics *diagnostics;
    kith_words unsure;
    bool gathered;
    size_t budget;
} checking;

KITH_PRINTF(5, 6)
static void report(checking *self, kith_severity severity, const char *code, const kith_use *use,
                   const char *format, ...) {
    const kith_place place = kith_site_place(self->project, (kith_site){use->item, use->spot},
                                             &self->project->source_line);
    va_list arguments;
    va_start(arguments, format);
    kith_report_list(self->diagnostics, severity, code, &place, format, arguments);
    va_end(arguments);
    kith_note_constants(self->project, (kith_site){use->item, use->spot}, false, self->diagnostics);
}

static void note(checking *self, const kith_item *item, kith_spot spot, const char *message) {
    const kith_place place =
        kith_site_place(self->project, (kith_site){item, spot}, &self->project->source_line);
    kith_report_note(self->diagnostics, &place, "%s", message);
}

/* False unless the id is a definition's where a record's is wanted, or another type's record's. */
static bool hint_namesake(checking *self, const kith_definition *unknown) {
    const kith_project *project = self->project;
    const size_t count = project->definitions.count;
    const bool affordable = kith_budget_spend(&self->budget, count / 8);
    const char *first = NULL; /* by name, so that the order of edits does not show */
    for (size_t i = 0; affordable && i < count; i++) {
        const kith_definition *other = project->definitions.items[i];
        const char *type = other->record_type ? other->record_type : "";
        if (other->declaration && strcmp(other->name, unknown->name) == 0 &&
            (!first || strcmp(type, first) < 0)) {
            first = type;
        }
    }
    if (first) {
        kith_report_hint(self->diagnostics, "'%s' is a %s%s", unknown->name,
                         *first ? "record of the type " : "definition", first);
    }
    return first != NULL;
}

static void hint_id(checking *self, const kith_use *use) {
    const kith_definition *unknown = use->target;
    kith_project *project = self->project;
    const kith_use *claim = unknown->former_claim;
    if (claim && claim->item->definition) {
        kith_report_new_name(self->diagnostics, claim->item->definition->name, use->from_constant);
        return;
    }
    const char *comma = strchr(unknown->name, ',');
    if (comma && comma[1]) {
        kith_report_hint(self->diagnostics, "a list is written in [ ]");
        return;
    }
    kith_speller *speller = kith_speller_around(project, unknown);
    const char *near = NULL;
    project->out_of_memory |= !speller || !kith_speller_find(project->allocator, speller,
                                                             unknown->name, &self->budget, &near);
    if (!near && project->schemas.record_types.names.count && hint_namesake(self, unknown)) {
        return;
    }
    const char *punctuation = kith_punctuation_hint_in_name(unknown->name);
    if (!near && punctuation) {
        kith_report_hint(self->diagnostics, "%s", punctuation);
    }
    kith_report_suggestion(self->diagnostics, near);
}

/* The ids that may be declared where a mistake hides them. */
static void gather_unsure(checking *self) {
    kith_project *project = self->project;
    kith_words_gather(project, KITH_ROLE_DATA, &self->unsure);
    for (size_t i = 0; i < project->files.count; i++) {
        const kith_project_file *file = project->files.items[i];
        for (size_t at = 0; at < file->items.count; at++) {
            const char *id = file->items.items[at]->stray_id;
            if (id && *id) {
                kith_project_add_key(project, &self->unsure.words, id, strlen(id));
            }
        }
    }
    self->gathered = true;
}

static void report_unknown(checking *self, const kith_use *use) {
    if (!self->gathered) {
        gather_unsure(self);
    }
    if (!kith_words_contain(&self->unsure, use->target->name)) {
        report(self, KITH_SEVERITY_ERROR, "unknown-definition", use, "there is no %s '%s'",
               use->target->record_type ? use->target->record_type : "definition",
               use->target->name);
        hint_id(self, use);
    }
}

static bool check_reference(checking *self, const kith_use *use) {
    const kith_definition *target = use->target;
    if (target->abstract && !use->takes_abstract) {
        report(self, KITH_SEVERITY_ERROR, "abstract-definition", use,
               "'%s' is abstract, so a field cannot name it", target->name);
        note(self, target->abstract, target->abstract->id,
             target->abstract->patch ? "this patch makes it so" : "declared here");
        return false;
    }
    bool good = true;
    for (size_t i = 0;
         use->has && target->resolved && !target->resolved->doubt && i < use->has->count; i++) {
        if (!kith_resolved_provider(target->resolved, use->has->items[i], NULL)) {
            report(self, KITH_SEVERITY_ERROR, "missing-component", use,
                   "this field needs a definition with %s, which '%s' does not have",
                   use->has->items[i], target->name);
            note(self, target->declaration, target->declaration->id, "declared here");
            good = false;
        }
    }
    return good;
}

static bool check_former_id(checking *self, const kith_use *use) {
    const kith_definition *target = use->target;
    if (target->declaration) {
        report(self, KITH_SEVERITY_WARNING, "former-name", use,
               "'%s' is still in use, so it has no effect as a former name", target->name);
        note(self, target->declaration, target->declaration->id, "declared here");
        return false;
    }
    if (target->former_claim->item != use->item) {
        report(self, KITH_SEVERITY_ERROR, "former-name", use,
               "'%s' is given as a former name twice", target->name);
        note(self, target->former_claim->item, target->former_claim->spot, "first given here");
        return false;
    }
    return true;
}

/* Also one that double quotes have turned into a control character, as in "icons\tank.png". */
static bool has_backslash(const char *path) {
    return strpbrk(path, "\\\a\b\t\n\v\f\r\x1b") != NULL;
}

static bool check_asset(checking *self, const kith_use *use) {
    const char *near = NULL;
    if (!self->project->layout.checks_assets ||
        kith_asset_exists(self->project, use->asset, &self->budget, &near)) {
        if (has_backslash(use->asset)) {
            report(self, KITH_SEVERITY_WARNING, "ambiguous", use,
                   "a backslash does not separate folders on every system");
            kith_report_hint(self->diagnostics, "separate folders with '/'");
        }
        return !has_backslash(use->asset);
    }
    report(self, KITH_SEVERITY_ERROR, "unknown-asset", use, "there is no asset '%s'", use->asset);
    if (near && kith_same_letters(near, use->asset)) {
        kith_report_hint(self->diagnostics, "did you mean '%s'? Letter case counts on every system",
                         near);
    } else if (near) {
        kith_report_suggestion(self->diagnostics, near);
    } else if (has_backslash(use->asset)) {
        kith_report_hint(self->diagnostics, "separate folders with '/'");
    } else {
        kith_report_hint(
            self->diagnostics,
            "the path starts inside the assets folder, and includes the file's ending");
    }
    return false;
}

static bool check_use(checking *self, const kith_use *use) {
    if (use->kind == KITH_USE_ASSET) {
        return check_asset(self, use);
    }
    if (use->kind == KITH_USE_FORMERLY) {
        return check_former_id(self, use);
    }
    const kith_item *declaration = use->target->declaration;
    if (use->dropped) {
        return true;
    }
    if (!declaration) {
        report_unknown(self, use);
        return false;
    }
    if (use->kind == KITH_USE_DECLARES && declaration != use->item) {
        report(self, KITH_SEVERITY_ERROR, "duplicate-id", use, "'%s' is defined twice",
               use->target->name);
        if (use->item->file->layer != declaration->file->layer) {
            kith_report_hint(self->diagnostics, "to change it from a mod, write 'patch: %s'",
                             use->target->name);
        }
        note(self, declaration, declaration->id, "first defined here");
        return false;
    }
    return use->kind != KITH_USE_REFERS || check_reference(self, use);
}

static void check_file(checking *self, kith_project_file *file, bool all) {
    file->unchecked = false;
    for (size_t i = 0; i < file->items.count && !self->project->out_of_memory; i++) {
        kith_item *item = file->items.items[i];
        if (!item->unchecked && !all) {
            continue;
        }
        item->unchecked = false;
        for (const kith_use *use = kith_item_is_skipped(item) ? NULL : item->uses; use;
             use = use->next) {
            item->unchecked |= !check_use(self, use);
        }
        file->unchecked |= item->unchecked;
    }
}

void kith_check_uses(kith_project *project, kith_diagnostics *diagnostics) {
    checking self = {.project = project, .diagnostics = diagnostics};
    const bool all = project->assets_touched;
    if (all) {
        kith_assets_release(&project->assets);
        project->assets_touched = false;
    }
    self.budget = 16 * kith_hint_budget(0);
    for (size_t i = 0; i < project->files.count; i++) {
        kith_project_file *file = project->files.items[i];
        self.budget += file->size / 4;
        if (file->unchecked || all) {
            check_file(&self, file, all);
        }
    }
    kith_dictionary_release(project->allocator, &self.unsure.words);
}
