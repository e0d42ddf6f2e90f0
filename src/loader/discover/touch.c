#include "loader/discover/touch.h"

#include "loader/discover/unread.h"
#include "loader/internal.h"
#include "loader/source/file_names.h"
#include "loader/source/files.h"

size_t kith_project_file_count(const kith_project *project) {
    return project->files.count;
}

const char *kith_project_file_at(const kith_project *project, size_t index) {
    return index < project->files.count ? project->files.items[index]->path : NULL;
}

bool kith_project_has_file(const kith_project *project, const char *path) {
    return kith_project_find_file(project, path) != NULL;
}

size_t kith_project_folder_count(const kith_project *project) {
    return project->layout.folders.keys.count + project->assets.folders.count;
}

const char *kith_project_folder_at(const kith_project *project, size_t index) {
    const size_t listed = project->layout.folders.keys.count;
    if (index < listed) {
        return project->layout.folders.keys.items[index].text;
    }
    return index - listed < project->assets.folders.count
               ? project->assets.folders.items[index - listed]
               : NULL;
}

static void touch_folder(kith_project *project, const char *folder) {
    project->relist = true;
    for (size_t i = 0; i < project->files.count; i++) {
        kith_project_file *file = project->files.items[i];
        file->stale |= !*folder || kith_path_within(file->path, folder);
    }
}

void kith_project_touch_all(kith_project *project) {
    touch_folder(project, "");
    project->assets_touched = true;
}

/* Whether a new name in a data or schemas folder could be a file to read or a folder to list. */
static bool may_be_content(kith_project *project, const char *path) {
    kith_syntax syntax = KITH_SYNTAX_JSON;
    const char *name = kith_path_name(path);
    if (kith_name_is_skipped(name)) {
        return false;
    }
    if (kith_syntax_of(name, &syntax) || project->options.files.list) {
        return true;
    }
    kith_text full = {.allocator = project->allocator};
    kith_project_full_path(project, path, &full);
    const kith_file_kind kind = full.failed ? KITH_FILE_FOLDER : kith_file_examine(full.bytes).kind;
    kith_text_release(&full);
    return kind == KITH_FILE_FOLDER || kind == KITH_FILE_UNREADABLE;
}

/* A manifest, or a file that a scan may warn of because it lies beside the folders that are read.
 */
static bool may_be_misplaced(const kith_layout *layout, const char *path) {
    const char *name = kith_path_name(path);
    const size_t length = name == path ? 0 : (size_t)(name - path) - 1;
    kith_syntax syntax = KITH_SYNTAX_JSON;
    return kith_name_is_like_manifest(name) ||
           (!kith_name_is_skipped(name) && kith_syntax_of(name, &syntax) &&
            kith_dictionary_find(&layout->folders, path, length));
}

bool kith_project_touch(kith_project *project, const char *path) {
    const kith_layout *layout = &project->layout;
    bool among_assets = false;
    bool among_content = false;
    for (size_t i = 0; i < layout->roots.count; i++) {
        const kith_root *root = &layout->roots.items[i];
        if (root->role == KITH_ROLE_ASSETS) {
            among_assets |=
                kith_path_within(path, root->path) || kith_path_within(root->path, path);
        } else {
            among_content |= kith_path_within(path, root->path);
        }
    }
    project->assets_touched |= among_assets;
    kith_project_file *file = kith_project_find_file(project, path);
    if (file) {
        file->stale = true;
        project->relist |= file->role == KITH_ROLE_MODS || file->read != KITH_OK;
    } else if (!*path || project->needs_rebuild || project->round == 0 ||
               kith_dictionary_find(&layout->folders, path, strlen(path)) ||
               may_be_misplaced(layout, path) ||
               (kith_diagnostics_count(layout->diagnostics) &&
                !kith_name_is_skipped(kith_path_name(path))) ||
               (among_content && may_be_content(project, path))) {
        touch_folder(project, path);
    } else {
        return among_assets;
    }
    return true;
}
