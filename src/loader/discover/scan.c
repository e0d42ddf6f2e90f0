#include "loader/discover/scan.h"

#include "loader/discover/manifest.h"
#include "loader/discover/unread.h"
#include "loader/read/errors.h"
#include "loader/source/access.h"
#include "loader/source/file_names.h"
#include "loader/source/files.h"
#include "loader/source/parse.h"

enum {
    MOST_FOLDER_DEPTH = 64
};

typedef struct folder_root {
    kith_manifest_path at; /* has no node if it is a default */
    kith_project_file *manifest;
    kith_role role;
    uint32_t layer;
    const char *mod;
    bool doubtful; /* a flawed manifest may have meant another folder */
} folder_root;

typedef struct scanning {
    kith_project *project;
    kith_layout *layout;
    KITH_VECTOR(folder_root) roots;
    kith_dictionary claimed;    /* the folders of the roots and layers */
    kith_dictionary identities; /* of the folders listed so far, where links may lead back */
    uint32_t above[MOST_FOLDER_DEPTH];
    KITH_VECTOR(const char *) layers; /* their folders */
    bool found;
} scanning;

/* Also the folders on the way to it, whose listings show it come and go. */
static void watch(scanning *self, const char *folder) {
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
    }
}

static void report_root(scanning *self, const folder_root *root, const char *code,
                        const char *problem) {
    kith_reading reading = {.file = root->manifest, .diagnostics = self->layout->diagnostics};
    kith_read_error(&reading, code, root->at.node, "the folder '%s' %s", root->at.node->text,
                    problem);
}

static kith_project_file *see_file(scanning *self, const char *path, const folder_root *root,
                                   kith_syntax syntax) {
    kith_project *project = self->project;
    kith_project_file *file = kith_project_take_file(project, path);
    if (!file || file->seen_round == project->round) {
        return NULL;
    }
    if (file->role != root->role || file->layer != root->layer || file->mod != root->mod) {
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

/* Whether a name that a flat listing gave passes through a hidden folder or another root. */
static bool is_out_of_bounds(const scanning *self, const char *path, size_t from) {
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
static bool is_new_folder(scanning *self, const kith_listing *listing, const char *path,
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

static kith_status list_folder(scanning *self, const folder_root *root, const char *path,
                               size_t depth);

static void visit_entry(scanning *self, const folder_root *root, const char *folder,
                        kith_listed entry, size_t depth) {
    kith_project *project = self->project;
    const char *path = kith_scratch_path(project, folder, entry.name);
    if (!path || is_out_of_bounds(self, path, strlen(path) - strlen(entry.name))) {
        return;
    }
    kith_syntax syntax = KITH_SYNTAX_JSON;
    if (entry.kind == KITH_FILE_FOLDER && depth + 1 == MOST_FOLDER_DEPTH) {
        kith_report_path(project, KITH_SEVERITY_ERROR, "limit", path,
                         "folders may be nested at most 64 deep", "");
    } else if (entry.kind == KITH_FILE_FOLDER ||
               (entry.kind == KITH_FILE_UNREADABLE && !strchr(entry.name, '.') &&
                depth + 1 < MOST_FOLDER_DEPTH)) {
        (void)list_folder(self, root, path, depth + 1);
    } else if (kith_syntax_of(kith_path_name(path), &syntax)) {
        (void)see_file(self, path, root, syntax);
    } else {
        kith_check_unread_file(project, path);
    }
}

static kith_status list_folder(scanning *self, const folder_root *root, const char *path,
                               size_t depth) {
    kith_project *project = self->project;
    kith_listing listing = {0};
    const kith_status status = kith_source_list(project, path, &listing);
    if (status == KITH_ERROR_FILE) {
        kith_report_path(project, KITH_SEVERITY_ERROR, "file", path,
                         "cannot read this folder: ", listing.problem.text);
    }
    if (status == KITH_OK && is_new_folder(self, &listing, path, depth)) {
        watch(self, path);
        for (size_t i = 0; i < listing.entries.count && !project->out_of_memory; i++) {
            visit_entry(self, root, path, listing.entries.items[i], depth);
        }
    }
    KITH_VECTOR_RELEASE(project->allocator, &listing.entries);
    return status;
}

/* Whether a root that could not be listed is an error, rather than an absent default or held. */
static bool is_lost(scanning *self, const folder_root *root, kith_status status) {
    if (status == KITH_OK || (status == KITH_ERROR_ABSENT && !root->at.node)) {
        return status != KITH_OK && root->doubtful;
    }
    if (status == KITH_ERROR_ABSENT && self->project->round > 1 &&
        kith_project_holds(self->project, root->at.path)) {
        self->project->relist = true;
        return false;
    }
    if (status == KITH_ERROR_ABSENT) {
        report_root(self, root, "file", "does not exist");
        kith_hint_folder(self->project, root->at.path);
    } else if (root->role >= KITH_ROLE_ASSETS) {
        report_root(self, root, "file", "cannot be read");
    }
    return true;
}

static void scan_root(scanning *self, const folder_root *root) {
    const kith_status status = root->role == KITH_ROLE_ASSETS
                                   ? kith_look_for_folder(self->project, root->at.path)
                                   : list_folder(self, root, root->at.path, 0);
    self->found |= status != KITH_ERROR_ABSENT;
    if (status == KITH_ERROR_ABSENT && !root->at.node) {
        kith_check_absent_folder(self->project, &self->claimed, root->at.path, root->role,
                                 root->mod && !root->manifest);
    }
    self->layout->incomplete[root->role] |= is_lost(self, root, status);
    self->layout->checks_assets |= root->role == KITH_ROLE_ASSETS && root->layer == 0;
}

static void add_root(scanning *self, folder_root root) {
    kith_project *project = self->project;
    if (!root.at.path) {
        return;
    }
    for (size_t i = 0; i < self->roots.count && root.role != KITH_ROLE_ASSETS; i++) {
        const folder_root *other = &self->roots.items[i];
        if (other->role != KITH_ROLE_ASSETS && strcmp(other->at.path, root.at.path) == 0) {
            if (other->role != root.role) {
                report_root(self, root.at.node ? &root : other, "conflict",
                            "cannot hold both schemas and data");
                self->layout->incomplete[root.role] = true;
            }
            return;
        }
    }
    watch(self, root.at.path);
    (void)KITH_APPEND(project, &self->roots, root);
    (void)KITH_APPEND(project, &self->layout->roots, (kith_root){root.at.path, root.role});
    kith_project_add_key(project, &self->claimed, root.at.path, strlen(root.at.path));
}

/* Left unread, a manifest under another name would silently have no effect. */
static void check_misnamed(scanning *self, const char *folder) {
    static const char *const names[] = {"kith.yml", "kith.json", "Kith.yaml", "kith.yaml.txt"};
    kith_project *project = self->project;
    for (size_t i = 0; i < KITH_COUNT(names) && !project->out_of_memory; i++) {
        const char *path = kith_scratch_path(project, folder, names[i]);
        kith_project_file *file = path ? kith_project_take_file(project, path) : NULL;
        if (file) {
            kith_project_refresh_file(project, file);
        }
        if (file && file->read != KITH_ERROR_ABSENT) {
            kith_report_path(project, KITH_SEVERITY_ERROR, "file", path,
                             "the manifest must be named ", KITH_MANIFEST_NAME);
            self->found = true;
            self->layout->incomplete[KITH_ROLE_SCHEMAS] = self->layout->incomplete[KITH_ROLE_DATA] =
                true;
        }
    }
}

static kith_project_file *find_manifest(scanning *self, const folder_root *layer) {
    kith_project *project = self->project;
    const char *path = kith_scratch_path(project, layer->at.path, KITH_MANIFEST_NAME);
    kith_project_file *file = path ? see_file(self, path, layer, KITH_SYNTAX_YAML) : NULL;
    if (!file) {
        return NULL;
    }
    file->stale |= file->read_round != project->round;
    kith_project_refresh_file(project, file);
    if (file->read == KITH_ERROR_ABSENT) {
        file->seen_round = 0;
        check_misnamed(self, layer->at.path);
        return NULL;
    }
    project->relist |= file->stale;
    if (file->changed) {
        kith_parse_files(project, &file, 1, NULL);
    }
    self->found = true;
    return project->out_of_memory ? NULL : file;
}

static void add_layer(scanning *self, folder_root layer, size_t depth);

static void add_mod(scanning *self, folder_root mod, size_t depth) {
    kith_project *project = self->project;
    if (!mod.at.path) {
        return;
    }
    if (project->options.no_mods) {
        /* Its folder may lie within the project's data, and is no part of that either. */
        kith_project_add_key(project, &self->claimed, mod.at.path, strlen(mod.at.path));
        return;
    }
    const char *manifest = kith_scratch_path(project, mod.at.path, KITH_MANIFEST_NAME);
    const kith_project_file *known = manifest ? kith_project_find_file(project, manifest) : NULL;
    if ((known && known->seen_round == project->round) ||
        kith_dictionary_find(&self->claimed, mod.at.path, strlen(mod.at.path))) {
        report_root(self, &mod, "conflict", "is part of the project already");
    } else if (depth == MOST_FOLDER_DEPTH) {
        report_root(self, &mod, "limit", "is a mod of mods more than 64 deep");
    } else if (is_lost(self, &mod, kith_look_for_folder(project, mod.at.path))) {
        watch(self, mod.at.path);
        self->layout->incomplete[KITH_ROLE_SCHEMAS] = self->layout->incomplete[KITH_ROLE_DATA] =
            true;
    } else {
        mod.mod = kith_project_string(project, mod.at.path, strlen(mod.at.path));
        add_layer(self, mod, depth);
    }
}

static void add_layer(scanning *self, folder_root layer, size_t depth) {
    static const char *const defaults[] = {"schemas", "data"};
    kith_project *project = self->project;
    const char *folder = layer.at.path;
    layer.layer = (uint32_t)self->layers.count;
    (void)KITH_APPEND(project, &self->layers, folder);
    watch(self, folder);
    kith_project_add_key(project, &self->claimed, folder, strlen(folder));
    layer.manifest = find_manifest(self, &layer);
    const kith_manifest manifest =
        layer.manifest ? kith_manifest_read(project, layer.manifest, folder) : (kith_manifest){0};
    layer.doubtful = manifest.has_mistakes;
    for (layer.role = KITH_ROLE_SCHEMAS; layer.role < KITH_ROLE_COUNT; layer.role++) {
        if (!manifest.paths[layer.role] && layer.role <= KITH_ROLE_DATA) {
            layer.at = (kith_manifest_path){
                kith_path_join(&self->layout->arena, folder, defaults[layer.role]), NULL};
            project->out_of_memory |= !layer.at.path;
            add_root(self, layer);
        }
        for (size_t i = 0; i < manifest.counts[layer.role] && !project->out_of_memory; i++) {
            layer.at = manifest.paths[layer.role][i];
            if (layer.role == KITH_ROLE_MODS) {
                add_mod(self, layer, depth + 1);
            } else {
                add_root(self, layer);
            }
        }
    }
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
    scanning self = {.project = project, .layout = layout};
    project->relist = false;
    if (kith_check_memory(project, layout->diagnostics)) {
        add_layer(&self, (folder_root){.at.path = "", .role = KITH_ROLE_MODS}, 0);
    }
    for (size_t i = 0; i < self.roots.count && !project->out_of_memory; i++) {
        scan_root(&self, &self.roots.items[i]);
    }
    for (size_t i = 0; i < self.layers.count && !project->out_of_memory; i++) {
        kith_check_layer_folder(project, self.layers.items[i]);
    }
    if (kith_check_diagnostics_memory(project, layout->diagnostics) && !project->out_of_memory) {
        kith_project_sweep_files(project);
    }
    layout->empty = !self.found && project->files.count == 0;
    layout->checks_assets &= !layout->incomplete[KITH_ROLE_ASSETS];
    project->schemas_changed |=
        before.incomplete[KITH_ROLE_SCHEMAS] != layout->incomplete[KITH_ROLE_SCHEMAS];
    project->assets_touched |= !same_assets(&before, layout);
    kith_layout_release(&before);
    KITH_VECTOR_RELEASE(project->allocator, &self.roots);
    KITH_VECTOR_RELEASE(project->allocator, &self.layers);
    kith_dictionary_release(project->allocator, &self.claimed);
    kith_dictionary_release(project->allocator, &self.identities);
}
