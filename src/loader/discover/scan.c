#include "loader/discover/scan.h"

#include "loader/discover/layers.h"
#include "loader/discover/unread.h"
#include "loader/internal.h"
#include "loader/source/access.h"
#include "loader/source/file_names.h"
#include "loader/source/files.h"

/* Whether a name that a flat listing gave passes through a hidden folder or another root. */
static bool is_out_of_bounds(const kith_scanning *self, const char *path, size_t from) {
    for (const char *name = path + from; *name;) {
        const size_t length = strcspn(name, "/");
        const bool hidden = name[length] ? name[0] == '.' || strncmp(name, "__MACOSX/", 9) == 0
                                         : kith_name_is_skipped(name);
        if (hidden || kith_dictionary_find(&self->claimed, path, (size_t)(name - path) + length)) {
            return true;
        }
        name += length + (name[length] == '/');
    }
    return false;
}

/* False if the folder has been listed before, under another name. */
static bool is_new_folder(kith_scanning *self, const kith_listing *listing, const char *path,
                          size_t depth) {
    kith_project *project = self->project;
    const uint64_t identity[2] = {listing->device, listing->node};
    self->above[depth] = 0;
    if (listing->node == 0) {
        return true;
    }
    const uint32_t known =
        kith_dictionary_find(&self->identities, (const char *)identity, sizeof identity);
    for (size_t level = 0; known && level < depth; level++) {
        if (self->above[level] == known) {
            kith_report_path(project, KITH_SEVERITY_ERROR, "file", path,
                             "this link leads back to a folder that it is in", "");
        }
    }
    const char *kept = kith_arena_copy(&self->layout->arena, identity, sizeof identity);
    self->above[depth] =
        kept ? kith_dictionary_add(project->allocator, &self->identities, kept, sizeof identity)
             : 0;
    return kith_check_memory(project, self->above[depth]) && !known;
}

static kith_status list_folder(kith_scanning *self, const kith_folder_root *root, const char *path,
                               size_t depth);

static void visit_entry(kith_scanning *self, const kith_folder_root *root, const char *folder,
                        kith_listed entry, size_t depth) {
    kith_project *project = self->project;
    const char *path = kith_scratch_path(project, folder, entry.name);
    if (!path || is_out_of_bounds(self, path, strlen(path) - strlen(entry.name))) {
        return;
    }
    kith_syntax syntax = KITH_SYNTAX_JSON;
    if (entry.kind == KITH_FILE_FOLDER && depth + 1 == KITH_MAX_FOLDER_DEPTH) {
        kith_report_path(project, KITH_SEVERITY_ERROR, "limit", path,
                         "folders may be nested at most 64 deep", "");
    } else if (entry.kind == KITH_FILE_FOLDER ||
               (entry.kind == KITH_FILE_UNREADABLE && !strchr(entry.name, '.') &&
                depth + 1 < KITH_MAX_FOLDER_DEPTH)) {
        (void)list_folder(self, root, path, depth + 1);
    } else if (kith_syntax_of(kith_path_name(path), &syntax)) {
        (void)kith_see_file(self, path, root, syntax);
    } else {
        kith_check_unread_file(project, path);
    }
}

static kith_status list_folder(kith_scanning *self, const kith_folder_root *root, const char *path,
                               size_t depth) {
    kith_project *project = self->project;
    kith_listing listing = {0};
    const kith_status status = kith_source_list(project, path, &listing);
    if (status == KITH_ERROR_FILE) {
        kith_report_path(project, KITH_SEVERITY_ERROR, "file", path,
                         "cannot read this folder: ", listing.problem.text);
    }
    if (status == KITH_OK && is_new_folder(self, &listing, path, depth)) {
        kith_watch_folder(self, path);
        for (size_t i = 0; i < listing.entries.count && !project->out_of_memory; i++) {
            visit_entry(self, root, path, listing.entries.items[i], depth);
        }
    }
    KITH_VECTOR_RELEASE(project->allocator, &listing.entries);
    return status;
}

static void scan_root(kith_scanning *self, const kith_folder_root *root) {
    if (root->role == KITH_ROLE_ASSETS && self->project->options.pack) {
        return; /* a pack holds none */
    }
    const kith_status status = root->role == KITH_ROLE_ASSETS
                                   ? kith_look_for_folder(self->project, root->at.path)
                                   : list_folder(self, root, root->at.path, 0);
    self->found |= status != KITH_ERROR_ABSENT;
    if (status == KITH_ERROR_ABSENT && !root->at.node) {
        kith_check_absent_folder(self->project, &self->claimed, root->at.path, root->role,
                                 root->mod && !root->manifest);
    }
    self->layout->incomplete[root->role] |= kith_root_is_lost(self, root, status);
    self->layout->checks_assets |= root->role == KITH_ROLE_ASSETS && !root->mod;
}

static void add_root(kith_scanning *self, kith_folder_root root) {
    kith_project *project = self->project;
    if (!root.at.path) {
        return;
    }
    for (size_t i = 0; i < self->roots.count && root.role != KITH_ROLE_ASSETS; i++) {
        const kith_folder_root *other = &self->roots.items[i];
        if (other->role != KITH_ROLE_ASSETS && strcmp(other->at.path, root.at.path) == 0) {
            if (other->role != root.role) {
                kith_report_root(self, root.at.node ? &root : other, "conflict",
                                 "cannot hold both schemas and data");
                self->layout->incomplete[root.role] = true;
            }
            return;
        }
    }
    kith_watch_folder(self, root.at.path);
    (void)KITH_APPEND(project, &self->roots, root);
    (void)KITH_APPEND(project, &self->layout->roots, (kith_root){root.at.path, root.role});
    kith_project_add_key(project, &self->claimed, root.at.path, strlen(root.at.path));
}

static void add_roots(kith_scanning *self, const kith_layer *layer) {
    static const char *const defaults[] = {"schemas", "data"};
    kith_project *project = self->project;
    const kith_manifest *manifest = &layer->manifest;
    kith_folder_root root = layer->root;
    for (root.role = KITH_ROLE_SCHEMAS; root.role < KITH_ROLE_MODS; root.role++) {
        if (!manifest->paths[root.role] && root.role <= KITH_ROLE_DATA) {
            root.at = (kith_manifest_path){
                kith_path_join(&self->layout->arena, layer->root.at.path, defaults[root.role]),
                NULL};
            project->out_of_memory |= !root.at.path;
            add_root(self, root);
        }
        for (size_t i = 0; i < manifest->counts[root.role] && !project->out_of_memory; i++) {
            root.at = manifest->paths[root.role][i];
            add_root(self, root);
        }
    }
}

static void add_layer(kith_scanning *self, const kith_layer *layer) {
    const char *folder = layer->root.at.path;
    if (layer->root.mod && kith_dictionary_find(&self->claimed, folder, strlen(folder))) {
        kith_report_root(self, &layer->named, "conflict", "is part of the project already");
        return;
    }
    kith_project_add_key(self->project, &self->claimed, folder, strlen(folder));
    add_roots(self, layer);
}

void kith_layout_release(kith_layout *layout) {
    const kith_allocator *allocator = layout->arena.allocator;
    KITH_VECTOR_RELEASE(allocator, &layout->roots);
    kith_dictionary_release(allocator, &layout->folders);
    kith_diagnostics_destroy(layout->diagnostics);
    kith_arena_release(&layout->arena);
    *layout = (kith_layout){.arena = {.allocator = allocator}};
}

static bool same_assets(const kith_layout *left, const kith_layout *right) {
    bool same =
        left->checks_assets == right->checks_assets && left->roots.count == right->roots.count;
    for (size_t i = 0; same && i < left->roots.count; i++) {
        same = left->roots.items[i].role == right->roots.items[i].role &&
               strcmp(left->roots.items[i].path, right->roots.items[i].path) == 0;
    }
    return same;
}

void kith_scan(kith_project *project) {
    kith_layout before = project->layout;
    kith_layout *layout = &project->layout;
    *layout = (kith_layout){.arena = {.allocator = project->allocator},
                            .diagnostics = kith_diagnostics_create(project->allocator)};
    kith_scanning self = {.project = project, .layout = layout};
    project->relist = false;
    kith_layers layers = {0};
    if (kith_check_memory(project, layout->diagnostics) && kith_packed_open(project)) {
        layers = kith_find_layers(&self);
    }
    for (size_t i = 0; i < layers.count && !project->out_of_memory; i++) {
        add_layer(&self, &layers.items[i]);
    }
    /* Such a folder may lie within the project's data, and is no part of that either. */
    for (size_t i = 0; i < self.left_out.count; i++) {
        const char *folder = self.left_out.items[i];
        kith_project_add_key(project, &self.claimed, folder, strlen(folder));
    }
    for (size_t i = 0; i < self.roots.count && !project->out_of_memory; i++) {
        scan_root(&self, &self.roots.items[i]);
    }
    for (size_t i = 0; i < layers.count && !project->out_of_memory; i++) {
        kith_check_layer_folder(project, layers.items[i].root.at.path);
    }
    if (kith_check_diagnostics_memory(project, layout->diagnostics) && !project->out_of_memory) {
        kith_project_sweep_files(project);
    }
    project->relist |= layers.count == 0;
    layout->empty = !self.found && project->files.count == 0;
    layout->checks_assets &= !layout->incomplete[KITH_ROLE_ASSETS];
    project->schemas_changed |=
        before.incomplete[KITH_ROLE_SCHEMAS] != layout->incomplete[KITH_ROLE_SCHEMAS];
    project->assets_touched |= !same_assets(&before, layout);
    kith_layout_release(&before);
    KITH_VECTOR_RELEASE(project->allocator, &self.roots);
    KITH_VECTOR_RELEASE(project->allocator, &self.left_out);
    kith_dictionary_release(project->allocator, &self.claimed);
    kith_dictionary_release(project->allocator, &self.identities);
}
