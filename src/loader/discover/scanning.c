#include "loader/discover/scanning.h"

#include "base/os/file.h"
#include "loader/discover/unread.h"
#include "loader/read/errors.h"
#include "loader/source/files.h"

void kith_watch_folder(kith_scanning *self, const char *folder) {
    kith_project *project = self->project;
    kith_dictionary *folders = &self->layout->folders;
    for (size_t length = strlen(folder); !kith_dictionary_find(folders, folder, length);) {
        const char *kept = kith_arena_string(&self->layout->arena, folder, length);
        if (!kith_check_memory(
                project, kept && kith_dictionary_add(project->allocator, folders, kept, length))) {
            return;
        }
        while (length && folder[--length] != '/') {
        }
        length = length < kith_file_root_length(folder) ? 0 : length;
    }
}

void kith_report_root(kith_scanning *self, const kith_folder_root *root, const char *code,
                      const char *problem) {
    if (!root->at.node) {
        kith_report_path(self->project, KITH_SEVERITY_ERROR, code, root->at.path,
                         "this mod's folder ", problem);
        return;
    }
    kith_reading reading = {.file = root->manifest, .diagnostics = self->layout->diagnostics};
    kith_read_error(&reading, code, root->at.node, "the folder '%s' %s", root->at.node->text,
                    problem);
}

kith_project_file *kith_see_file(kith_scanning *self, const char *path,
                                 const kith_folder_root *root, kith_syntax syntax) {
    kith_project *project = self->project;
    kith_project_file *file = kith_project_take_file(project, path);
    if (!file || file->seen_round == project->round) {
        return NULL;
    }
    /* A manifest is read before its layer has a place. */
    const bool moved = file->layer != root->layer || file->mod != root->mod;
    if (file->role != root->role || (moved && root->role != KITH_ROLE_MODS)) {
        kith_project_reset_file(project, file);
        file->role = root->role;
        file->layer = root->layer;
        file->mod = root->mod;
    }
    file->syntax = syntax;
    file->seen_round = project->round;
    file->stale |= file->read != KITH_OK;
    return file;
}

bool kith_root_is_lost(kith_scanning *self, const kith_folder_root *root, kith_status status) {
    const bool named = root->at.node || root->role == KITH_ROLE_MODS;
    if (status == KITH_OK || (status == KITH_ERROR_ABSENT && !named)) {
        return status != KITH_OK && root->doubtful;
    }
    if (status == KITH_ERROR_ABSENT && self->project->round > 1 &&
        kith_project_holds(self->project, root->at.path)) {
        self->project->relist = true;
        return false;
    }
    if (status == KITH_ERROR_ABSENT) {
        kith_report_root(self, root, "file", "does not exist");
        kith_hint_folder(self->project, root->at.path);
    } else if (root->role >= KITH_ROLE_ASSETS) {
        kith_report_root(self, root, "file", "cannot be read");
    }
    return true;
}
