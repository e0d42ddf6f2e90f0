#include "loader/source/access.h"

#include "loader/internal.h"

#include <stdlib.h>

struct kith_content {
    kith_text text;
    bool too_large;
};

void kith_project_full_path(const kith_project *project, const char *path, kith_text *out) {
    const char *folder = kith_path_is_absolute(path) ? "" : project->options.folder;
    kith_text_add(out, folder);
    if (*folder && *path && folder[strlen(folder) - 1] != '/') {
        kith_text_add_char(out, '/');
    }
    kith_text_add(out, !*folder && !*path && !project->options.files.list ? "." : path);
}

static bool add_entry(kith_listing *listing, const char *name, kith_file_kind kind) {
    if (!listing || !name) {
        return false;
    }
    char *copy = kith_path_join(listing->arena, "", name);
    if (copy && (!*copy || !kith_path_within(copy, ""))) {
        return true;
    }
    listing->out_of_memory |= !copy || !KITH_PUSH(listing->arena->allocator, &listing->entries,
                                                  (kith_listed){copy, kind, 0});
    return !listing->out_of_memory;
}

bool kith_listing_add_file(kith_listing *listing, const char *name) {
    return add_entry(listing, name, KITH_FILE_REGULAR);
}

bool kith_listing_add_folder(kith_listing *listing, const char *name) {
    return add_entry(listing, name, KITH_FILE_FOLDER);
}

bool kith_content_add(kith_content *content, const void *bytes, size_t size) {
    if (!content || (size && !bytes)) {
        return false;
    }
    content->too_large |= size > KITH_DOCUMENT_MAX_BYTES - content->text.length;
    if (size && !content->too_large) {
        kith_text_add_bytes(&content->text, bytes, size);
    }
    return !content->too_large && !content->text.failed;
}

static kith_status describe(kith_file_problem *problem, kith_status status, const char *text) {
    kith_text out = {.bytes = problem->text, .capacity = sizeof problem->text};
    kith_text_add(&out, text);
    return status;
}

static kith_status answer_of(kith_status status, kith_file_problem *problem) {
    const bool known =
        status == KITH_OK || status == KITH_ERROR_ABSENT || status == KITH_ERROR_MEMORY;
    return known ? status : describe(problem, KITH_ERROR_FILE, kith_status_text(status));
}

static kith_status add_name(const char *name, void *listing) {
    return kith_listing_add_file(listing, name) ? KITH_OK : KITH_ERROR_MEMORY;
}

/* A name in other letter case is absent on Linux, and so it is on Windows. `full` ends with `path`,
 * or with just its last name where the folder has been listed. */
static bool is_misspelt(const kith_text *full, const char *path) {
    return !kith_path_is_absolute(path) &&
           kith_file_case_differs(full->bytes, full->length - strlen(path));
}

static kith_status list_on_disk(kith_text *path, kith_listing *listing) {
    const kith_file_info info = kith_file_examine(path->bytes);
    if (info.kind == KITH_FILE_MISSING) {
        return KITH_ERROR_ABSENT;
    }
    listing->device = info.device;
    listing->node = info.node;
    const kith_status status = kith_folder_list(path->bytes, add_name, listing, &listing->problem);
    const size_t length = path->length;
    for (size_t i = 0; i < listing->entries.count && !path->failed; i++) {
        kith_text_truncate(path, length);
        kith_text_format(path, "/%s", listing->entries.items[i].name);
        const kith_file_info entry = kith_file_examine(kith_text_string(path));
        listing->entries.items[i].kind = entry.kind;
        listing->entries.items[i].size = entry.size;
    }
    return status;
}

static int compare_entries(const void *left, const void *right) {
    return strcmp(((const kith_listed *)left)->name, ((const kith_listed *)right)->name);
}

static bool is_packed_folder(const kith_project *project, const char *path, size_t length) {
    return project->packed.bytes && kith_dictionary_find(&project->packed.folders, path, length);
}

kith_status kith_source_list(kith_project *project, const char *path, kith_listing *listing) {
    const kith_file_callbacks *files = &project->options.files;
    kith_text full = {.allocator = project->allocator};
    kith_project_full_path(project, path, &full);
    kith_status status = KITH_OK;
    *listing = (kith_listing){.arena = &project->scratch};
    if (is_packed_folder(project, path, strlen(path))) {
        (void)kith_held_list(&project->packed.files, path, listing);
    } else if (!full.failed) {
        status = files->list
                     ? answer_of(files->list(kith_text_string(&full), listing, files->context),
                                 &listing->problem)
                 : is_misspelt(&full, path) ? KITH_ERROR_ABSENT
                                            : list_on_disk(&full, listing);
    }
    if (kith_held_list(&project->overlays, path, listing) && status == KITH_ERROR_ABSENT) {
        status = KITH_OK;
    }
    status = full.failed || listing->out_of_memory ? KITH_ERROR_MEMORY : status;
    kith_text_release(&full);
    project->out_of_memory |= status == KITH_ERROR_MEMORY;
    if (status != KITH_OK) {
        listing->entries.count = 0;
    } else if (listing->entries.count) {
        qsort(listing->entries.items, listing->entries.count, sizeof(kith_listed), compare_entries);
    }
    return status;
}

static kith_status read_held(const char *path, kith_content *content, void *file) {
    (void)path;
    const kith_held_file *held = file;
    (void)kith_content_add(content, held->bytes, held->size);
    return KITH_OK;
}

static kith_status read_from(kith_project *project, const kith_file_callbacks *files,
                             const char *full_path, char **bytes, size_t *size,
                             kith_file_problem *problem) {
    if (!files->read) {
        const kith_status status = kith_file_read(project->allocator, full_path,
                                                  KITH_DOCUMENT_MAX_BYTES, bytes, size, problem);
        const bool absent =
            status == KITH_ERROR_FILE && kith_file_examine(full_path).kind == KITH_FILE_MISSING;
        return absent ? KITH_ERROR_ABSENT : status;
    }
    kith_content content = {.text = {.allocator = project->allocator}};
    kith_status status = answer_of(files->read(full_path, &content, files->context), problem);
    status = content.too_large ? KITH_ERROR_LIMIT : status;
    status = content.text.failed ? KITH_ERROR_MEMORY : status;
    if (status == KITH_OK) {
        *bytes = content.text.bytes;
        *size = content.text.length;
    } else {
        kith_text_release(&content.text);
    }
    return status;
}

kith_status kith_source_read(kith_project *project, const char *path, char **bytes, size_t *size,
                             kith_file_problem *problem) {
    const kith_held_file *held = kith_held_find(&project->overlays, path);
    held = held ? held : kith_held_find(&project->packed.files, path);
    if (held) {
        kith_held_file copy = *held;
        return read_from(project, &(kith_file_callbacks){NULL, read_held, &copy}, path, bytes, size,
                         problem);
    }
    const size_t name = (size_t)(kith_path_name(path) - path);
    if (is_packed_folder(project, path, name - (name != 0))) {
        return KITH_ERROR_ABSENT;
    }
    kith_text full = {.allocator = project->allocator};
    kith_project_full_path(project, path, &full);
    const kith_status status =
        full.failed ? KITH_ERROR_MEMORY
        : !project->options.files.read && is_misspelt(&full, kith_path_name(path))
            ? KITH_ERROR_ABSENT
            : read_from(project, &project->options.files, kith_text_string(&full), bytes, size,
                        problem);
    kith_text_release(&full);
    return status;
}
