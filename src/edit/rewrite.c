#include "edit/rewrite.h"

#include "loader/internal.h"
#include "loader/source/files.h"

void kith_rewrite_begin(kith_rewrite *rewrite, kith_project *project,
                        kith_diagnostics *diagnostics) {
    *rewrite = (kith_rewrite){.project = project,
                              .registry = project->registry,
                              .allocator = project->allocator,
                              .diagnostics = diagnostics,
                              .arena = {.allocator = project->allocator}};
}

void kith_rewrite_release(kith_rewrite *rewrite) {
    for (size_t i = 0; i < rewrite->files.count; i++) {
        kith_draft_release(&rewrite->files.items[i]->draft);
    }
    KITH_VECTOR_RELEASE(rewrite->allocator, &rewrite->files);
    KITH_VECTOR_RELEASE(rewrite->allocator, &rewrite->revised);
    KITH_VECTOR_RELEASE(rewrite->allocator, &rewrite->outcomes);
    kith_dictionary_release(rewrite->allocator, &rewrite->outcome_ids);
    kith_dictionary_release(rewrite->allocator, &rewrite->paths);
    kith_arena_release(&rewrite->arena);
}

kith_status kith_rewrite_no_memory(kith_rewrite *rewrite) {
    kith_report_no_memory(rewrite->diagnostics);
    return rewrite->status = KITH_ERROR_MEMORY;
}

kith_status kith_rewrite_refuse(kith_rewrite *rewrite, const char *code, const kith_place *place,
                                const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    kith_report_list(rewrite->diagnostics, KITH_SEVERITY_ERROR, code, place, format, arguments);
    va_end(arguments);
    return rewrite->status = rewrite->status == KITH_OK ? KITH_ERROR_DATA : rewrite->status;
}

static kith_draft *open_file(kith_rewrite *rewrite, const kith_project_file *source) {
    kith_rewritten_file *file = KITH_ARENA_NEW(&rewrite->arena, kith_rewritten_file, 1);
    const size_t length = strlen(source->path);
    const char *path = kith_arena_string(&rewrite->arena, source->path, length);
    if (!file || !path || !KITH_RESERVE(rewrite->allocator, &rewrite->files, 1) ||
        !kith_dictionary_add(rewrite->allocator, &rewrite->paths, path, length)) {
        (void)kith_rewrite_no_memory(rewrite);
        return NULL;
    }
    rewrite->files.items[rewrite->files.count++] = file;
    file->overlaid = kith_held_find(&rewrite->project->overlays, path) != NULL;
    const kith_document_input input = {.bytes = source->bytes,
                                       .size = source->size,
                                       .syntax = source->syntax,
                                       .file = source->path,
                                       .path = source->full_path};
    (void)kith_draft_open(&file->draft, rewrite->allocator, &input, rewrite->diagnostics);
    return &file->draft;
}

kith_draft *kith_rewrite_file(kith_rewrite *rewrite, const char *path) {
    const uint32_t number = kith_dictionary_find(&rewrite->paths, path, strlen(path));
    const kith_project_file *source = kith_project_find_file(rewrite->project, path);
    if (rewrite->project->options.pack) {
        (void)kith_rewrite_refuse(rewrite, "file", NULL,
                                  "a project that is loaded from a pack cannot be edited");
        return NULL;
    }
    if (!number && (!source || source->read != KITH_OK ||
                    (source->role != KITH_ROLE_DATA && source->role != KITH_ROLE_SCHEMAS))) {
        (void)kith_rewrite_refuse(rewrite, "file", NULL,
                                  "'%s' is not one of the project's schema or data files", path);
        return NULL;
    }
    kith_draft *draft =
        number ? &rewrite->files.items[number - 1]->draft : open_file(rewrite, source);
    return draft && draft->document.source && draft->status != KITH_ERROR_MEMORY ? draft : NULL;
}

kith_status kith_rewrite_settle(kith_rewrite *rewrite) {
    for (size_t i = 0; i < rewrite->files.count; i++) {
        const kith_status status = kith_draft_settle(&rewrite->files.items[i]->draft);
        rewrite->status = rewrite->status == KITH_OK ? status : rewrite->status;
    }
    return rewrite->status;
}

static kith_status update(kith_rewrite *rewrite, kith_diagnostics *found, kith_revision *revision) {
    const kith_status status = kith_project_update(rewrite->project, NULL, found, revision);
    return status == KITH_ERROR_MEMORY ? kith_rewrite_no_memory(rewrite) : status;
}

static bool add_outcomes(kith_rewrite *rewrite, const kith_entity_static_data *entity) {
    const uint32_t number = kith_dictionary_add(rewrite->allocator, &rewrite->outcome_ids,
                                                (const char *)&entity->id, sizeof entity->id);
    bool added = number && (number <= rewrite->outcomes.count ||
                            KITH_PUSH(rewrite->allocator, &rewrite->outcomes, entity));
    for (size_t i = 0; added && i < entity->child_count; i++) {
        added = add_outcomes(rewrite, entity->children[i]);
    }
    return added;
}

kith_status kith_rewrite_stage(kith_rewrite *rewrite, kith_diagnostics *found) {
    if (kith_rewrite_settle(rewrite) != KITH_OK) {
        return rewrite->status;
    }
    for (size_t i = 0; i < rewrite->files.count; i++) {
        const kith_draft *draft = &rewrite->files.items[i]->draft;
        if (!kith_project_overlay(rewrite->project, draft->first.file,
                                  kith_text_string(&draft->bytes), draft->bytes.length)) {
            return kith_rewrite_no_memory(rewrite);
        }
    }
    kith_revision revision = {0};
    const kith_status status = update(rewrite, found, &revision);
    rewrite->revised.count = rewrite->outcomes.count = 0;
    kith_dictionary_release(rewrite->allocator, &rewrite->outcome_ids);
    rewrite->outcome_ids = (kith_dictionary){0};
    for (size_t i = 0; status == KITH_OK && i < revision.definition_count; i++) {
        if (!KITH_PUSH(rewrite->allocator, &rewrite->revised, revision.definitions[i]) ||
            !add_outcomes(rewrite, revision.definitions[i])) {
            return kith_rewrite_no_memory(rewrite);
        }
    }
    return status;
}

kith_status kith_rewrite_unstage(kith_rewrite *rewrite, kith_diagnostics *found) {
    for (size_t i = 0; i < rewrite->files.count; i++) {
        const kith_rewritten_file *file = rewrite->files.items[i];
        const kith_document_input *first = &file->draft.first;
        if (first->file &&
            !kith_project_overlay(rewrite->project, first->file,
                                  file->overlaid ? first->bytes : NULL, first->size)) {
            (void)kith_rewrite_no_memory(rewrite);
        }
    }
    return update(rewrite, found, &(kith_revision){0});
}

/* What tells a diagnostic from others, though lines have moved. NULL when memory runs out. */
static const char *gist_of(kith_rewrite *rewrite, const kith_diagnostic *diagnostic) {
    kith_text text = {.allocator = rewrite->allocator};
    kith_text_format(&text, "%s\n%s", diagnostic->place.file, diagnostic->message);
    const char *gist =
        text.failed ? NULL : kith_arena_string(&rewrite->arena, text.bytes, text.length);
    kith_text_release(&text);
    return gist;
}

/* Passes on the errors, and the warnings that the project did not have before. */
static bool pass_on(kith_rewrite *rewrite, const kith_diagnostics *after,
                    const kith_diagnostics *before) {
    kith_dictionary known = {0};
    bool passed = true;
    for (size_t i = 0; passed && i < kith_diagnostics_count(before); i++) {
        const char *gist = gist_of(rewrite, kith_diagnostics_at(before, i));
        passed = gist && kith_dictionary_add(rewrite->allocator, &known, gist, strlen(gist));
    }
    for (size_t i = 0; passed && i < kith_diagnostics_count(after); i++) {
        const kith_diagnostic *diagnostic = kith_diagnostics_at(after, i);
        const char *gist = gist_of(rewrite, diagnostic);
        passed = gist != NULL;
        if (gist && (diagnostic->severity == KITH_SEVERITY_ERROR ||
                     !kith_dictionary_find(&known, gist, strlen(gist)))) {
            kith_diagnostics_add(rewrite->diagnostics, diagnostic);
        }
    }
    kith_dictionary_release(rewrite->allocator, &known);
    return passed;
}

kith_status kith_rewrite_check(kith_rewrite *rewrite) {
    if (kith_rewrite_settle(rewrite) != KITH_OK || !kith_rewrite_file_count(rewrite)) {
        return rewrite->status;
    }
    kith_diagnostics *after = kith_diagnostics_create(rewrite->allocator);
    kith_diagnostics *before = kith_diagnostics_create(rewrite->allocator);
    const kith_status status = kith_rewrite_stage(rewrite, after);
    (void)kith_rewrite_unstage(rewrite, before);
    if (rewrite->status == KITH_OK) {
        rewrite->status =
            pass_on(rewrite, after, before) ? status : kith_rewrite_no_memory(rewrite);
    }
    kith_diagnostics_destroy(after);
    kith_diagnostics_destroy(before);
    return rewrite->status;
}

const kith_entity_static_data *kith_rewrite_outcome(const kith_rewrite *rewrite,
                                                    const kith_entity_static_data *present) {
    const uint32_t number =
        kith_dictionary_find(&rewrite->outcome_ids, (const char *)&present->id, sizeof present->id);
    return number ? rewrite->outcomes.items[number - 1] : present;
}

size_t kith_rewrite_followers(const kith_rewrite *rewrite, const char *id) {
    const size_t length = strcspn(id, "/");
    size_t count = 0;
    for (size_t i = 0; i < rewrite->revised.count; i++) {
        const char *name = rewrite->revised.items[i]->name;
        count += strncmp(name, id, length) != 0 || name[length] != '\0';
    }
    return count;
}

size_t kith_rewrite_file_count(const kith_rewrite *rewrite) {
    size_t count = 0;
    for (size_t i = 0; i < rewrite->files.count; i++) {
        count += kith_draft_differs(&rewrite->files.items[i]->draft);
    }
    return count;
}

void kith_rewrite_diff(const kith_rewrite *rewrite, bool to_apply, kith_text *out) {
    for (size_t i = 0; i < rewrite->files.count; i++) {
        const kith_draft *draft = &rewrite->files.items[i]->draft;
        if (kith_draft_differs(draft)) {
            /* The tab tells `patch` where a name with spaces ends. */
            const char *end = strchr(draft->first.file, ' ') ? "\t\n" : "\n";
            kith_text_add(out, "--- a/");
            kith_text_add_printable(out, draft->first.file);
            kith_text_format(out, "%s+++ b/", end);
            kith_text_add_printable(out, draft->first.file);
            kith_text_add(out, end);
            if (to_apply && draft->document.unit == 1) {
                kith_lines_diff_files(&draft->lines, draft->document.source, draft->first.bytes,
                                      kith_text_string(&draft->bytes), out);
            } else {
                kith_lines_diff(&draft->lines, draft->document.source, out);
            }
        }
    }
}
