#include "loader/source/files.h"

#include "loader/internal.h"
#include "loader/source/access.h"

#include <stdlib.h>

static uint32_t path_hash(const char *path) {
    return kith_hash_bytes(path, strlen(path));
}

kith_project_file *kith_project_find_file(const kith_project *project, const char *path) {
    kith_probe probe = kith_table_probe(&project->file_index, path_hash(path));
    for (uint32_t number; (number = kith_table_next(&project->file_index, &probe));) {
        if (strcmp(project->files.items[number - 1]->path, path) == 0) {
            return project->files.items[number - 1];
        }
    }
    return NULL;
}

/* The paths follow the struct in one block. */
static kith_project_file *create_file(kith_project *project, const char *path) {
    char nothing[1];
    kith_text measure = {.bytes = nothing, .capacity = sizeof nothing};
    kith_project_full_path(project, path, &measure);
    const size_t size = strlen(path) + 1;
    kith_project_file *file =
        kith_allocate_zeroed(project->allocator, 1, sizeof *file + size + measure.length + 1);
    if (file) {
        char *paths = (char *)(file + 1);
        kith_text full = {.bytes = paths + size, .capacity = measure.length + 1};
        kith_project_full_path(project, path, &full);
        file->path = memcpy(paths, path, size);
        file->full_path = full.bytes;
        file->constants_arena.allocator = project->allocator;
        file->role = KITH_ROLE_COUNT;
        file->read = KITH_ERROR_ABSENT;
        file->stale = file->changed = true;
    }
    return file;
}

kith_project_file *kith_project_take_file(kith_project *project, const char *path) {
    kith_project_file *file = kith_project_find_file(project, path);
    if (!file && KITH_RESERVE(project->allocator, &project->files, 1) &&
        kith_table_reserve(project->allocator, &project->file_index, 1) &&
        (file = create_file(project, path))) {
        project->files.items[project->files.count++] = file;
        kith_table_insert(&project->file_index, path_hash(path), (uint32_t)project->files.count);
    }
    project->out_of_memory |= !file;
    return file;
}

void kith_project_discard_items(kith_project *project, kith_project_file *file) {
    for (size_t i = 0; i < file->items.count; i++) {
        kith_item_discard(project, file->items.items[i]);
    }
    KITH_VECTOR_RELEASE(project->allocator, &file->items);
    kith_project_forget_withheld(project, file);
}

void kith_project_forget_withheld(kith_project *project, kith_project_file *file) {
    for (size_t i = 0; i < file->withheld.count; i++) {
        kith_diagnostics_destroy(file->withheld.items[i].diagnostics);
    }
    KITH_VECTOR_RELEASE(project->allocator, &file->withheld);
}

void kith_project_forget_constants(kith_project_file *file) {
    kith_arena_release(&file->constants_arena);
    file->constants = NULL;
    file->hides_constants = false;
}

void kith_project_forget_document(kith_project_file *file) {
    kith_document_release(&file->document);
    file->parsed = false;
}

void kith_project_reset_file(kith_project *project, kith_project_file *file) {
    project->schemas_changed |= file->role == KITH_ROLE_SCHEMAS;
    kith_project_discard_items(project, file);
    kith_project_forget_document(file);
    kith_project_forget_constants(file);
    kith_diagnostics_destroy(file->diagnostics);
    file->diagnostics = NULL;
    file->broken = file->waits = file->uses_constants = false;
    file->changed = true;
}

void kith_project_destroy_file(kith_project *project, kith_project_file *file) {
    kith_project_reset_file(project, file);
    kith_release(project->allocator, file->bytes);
    kith_release(project->allocator, file);
}

void kith_project_refresh_file(kith_project *project, kith_project_file *file) {
    if (!file->stale || file->read_round == project->round || project->out_of_memory) {
        return;
    }
    file->read_round = project->round;
    char *bytes = NULL;
    size_t size = 0;
    kith_file_problem problem = {{0}};
    const kith_status status = kith_source_read(project, file->path, &bytes, &size, &problem);
    const bool emptied =
        file->size && (status == KITH_ERROR_ABSENT || (status == KITH_OK && !size));
    if (!kith_check_memory(project, status != KITH_ERROR_MEMORY) ||
        (emptied && kith_project_holds(project, file->path))) {
        kith_release(project->allocator, bytes);
        return;
    }
    const bool differs = status != file->read || size != file->size ||
                         (size && memcmp(bytes, file->bytes, size) != 0) ||
                         strcmp(problem.text, file->problem.text) != 0;
    file->changed |= differs;
    project->edits += differs;
    kith_release(project->allocator, file->bytes);
    file->bytes = bytes;
    file->size = size;
    file->read = status;
    file->problem = problem;
    file->stale = false;
}

uint64_t kith_project_edit_count(const kith_project *project) {
    return project->edits;
}

bool kith_project_holds(const kith_project *project, const char *path) {
    return project->hold.holds && project->hold.holds(path, project->hold.context);
}

/* A file that is no longer listed stays only while it is held back. */
static bool stays(kith_project *project, kith_project_file *file) {
    if (file->seen_round == project->round) {
        return true;
    }
    if (!project->hold.holds || file->role == KITH_ROLE_COUNT) {
        return false;
    }
    file->stale |= file->read_round != project->round;
    kith_project_refresh_file(project, file);
    project->relist |= file->stale;
    return file->stale;
}

static int compare_files(const void *left_item, const void *right_item) {
    const kith_project_file *left = *(kith_project_file *const *)left_item;
    const kith_project_file *right = *(kith_project_file *const *)right_item;
    if (left->layer != right->layer) {
        return left->layer < right->layer ? -1 : 1;
    }
    return strcmp(left->path, right->path);
}

void kith_project_sweep_files(kith_project *project) {
    kith_project_file **files = project->files.items;
    size_t count = 0;
    for (size_t i = 0; i < project->files.count; i++) {
        if (stays(project, files[i])) {
            files[count++] = files[i];
        } else {
            kith_project_destroy_file(project, files[i]);
        }
    }
    project->files.count = count;
    if (!files || !project->file_index.entries) {
        return;
    }
    qsort((void *)files, count, sizeof(void *), compare_files);
    kith_table *index = &project->file_index;
    memset(index->entries, 0, index->capacity * sizeof *index->entries);
    index->count = 0;
    for (size_t i = 0; i < count; i++) {
        files[i]->order = (uint32_t)i;
        kith_table_insert(index, path_hash(files[i]->path), (uint32_t)i + 1);
    }
}
