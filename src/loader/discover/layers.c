#include "loader/discover/layers.h"

#include "loader/discover/unread.h"
#include "loader/model/graph.h"
#include "loader/read/errors.h"
#include "loader/source/access.h"
#include "loader/source/file_names.h"
#include "loader/source/files.h"
#include "loader/source/parse.h"

typedef struct vertex vertex;

/* An entry of `mods` or `needs`. Those of the project include the options' mods. */
typedef struct naming {
    kith_folder_root named;
    vertex *from, *to;
    bool needs;
    struct naming *earlier; /* with the same `from` */
    struct naming *rival;   /* another entry of `mods` with the same `to` */
} naming;

struct vertex {
    kith_layer layer;
    naming *namings; /* the last first */
    naming *listed_by;
    const void *last_list; /* that named it */
    uint32_t number, depth;
    bool on_cycle;
};

typedef struct layering {
    kith_scanning *scanning;
    kith_project *project;
    KITH_VECTOR(vertex *) vertices; /* as they were found; the project is first */
    kith_dictionary folders;        /* by identity or path, numbered as the vertices */
    vertex **by_place;              /* each at the last place where it is listed */
    kith_layer *ordered;
    size_t count; /* of whichever of these two is being filled */
} layering;

static void lose_names(kith_layout *layout) {
    layout->incomplete[KITH_ROLE_SCHEMAS] = layout->incomplete[KITH_ROLE_DATA] = true;
}

/* Left unread, a manifest under another name would silently have no effect. */
static void check_misnamed(kith_scanning *self, const char *folder) {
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
            lose_names(self->layout);
        }
    }
}

static kith_project_file *find_manifest(kith_scanning *self, const kith_folder_root *layer) {
    kith_project *project = self->project;
    const char *path = kith_scratch_path(project, layer->at.path, KITH_MANIFEST_NAME);
    kith_project_file *file = path ? kith_see_file(self, path, layer, KITH_SYNTAX_YAML) : NULL;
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

/* Two spellings of one folder are one mod, where the source can tell. */
static kith_status identify(kith_project *project, const char *path, kith_key *key) {
    kith_listing listing = {0};
    const kith_status status = kith_source_list(project, path, &listing);
    KITH_VECTOR_RELEASE(project->allocator, &listing.entries);
    const uint64_t identity[2] = {listing.device, listing.node};
    *key =
        listing.node
            ? (kith_key){kith_project_copy(project, &project->scratch, identity, sizeof identity),
                         sizeof identity}
            : (kith_key){path, strlen(path)};
    return status;
}

static vertex *add_vertex(layering *self, const kith_folder_root *named, kith_key key,
                          uint32_t depth) {
    kith_project *project = self->project;
    vertex *added = KITH_SCRATCH(project, vertex, 1);
    if (project->out_of_memory || !KITH_APPEND(project, &self->vertices, added) ||
        !kith_project_add_key(project, &self->folders, key.text, key.length)) {
        return NULL;
    }
    const char *folder = named->at.path;
    kith_layer *layer = &added->layer;
    added->number = (uint32_t)self->vertices.count - 1;
    added->depth = depth;
    layer->named = layer->root = *named;
    layer->root.mod = depth ? kith_project_string(project, folder, strlen(folder)) : NULL;
    layer->root.manifest = find_manifest(self->scanning, named);
    if (layer->root.manifest) {
        layer->manifest = kith_manifest_read(project, layer->root.manifest, folder);
    }
    layer->root.doubtful = layer->manifest.has_mistakes;
    return added;
}

/* NULL if it cannot be a layer, which has been reported. */
static vertex *take_vertex(layering *self, const kith_folder_root *named, uint32_t depth) {
    kith_key key;
    const kith_status status = identify(self->project, named->at.path, &key);
    if (self->project->out_of_memory) {
        return NULL;
    }
    const uint32_t number = kith_dictionary_find(&self->folders, key.text, key.length);
    if (number) {
        return self->vertices.items[number - 1];
    }
    if (depth == KITH_MAX_FOLDER_DEPTH) {
        kith_report_root(self->scanning, named, "limit", "is a mod of mods more than 64 deep");
        return NULL;
    }
    kith_watch_folder(self->scanning, named->at.path);
    if (kith_root_is_lost(self->scanning, named, status)) {
        lose_names(self->scanning->layout);
        return NULL;
    }
    return add_vertex(self, named, key, depth);
}

/* `list` tells one list of folders from another. It is NULL for one that may have repeats. */
static void add_naming(layering *self, vertex *from, kith_manifest_path at, const void *list) {
    const bool needs = list && list == from->layer.manifest.paths[KITH_MANIFEST_NEEDS];
    kith_folder_root named = from->layer.root;
    named.at = at;
    vertex *to = self->project->out_of_memory ? NULL : take_vertex(self, &named, from->depth + 1);
    naming *added = to ? KITH_SCRATCH(self->project, naming, 1) : NULL;
    if (!added) {
        return;
    }
    if ((list && to->last_list == list) || (!needs && (to == from || to->number == 0))) {
        kith_report_root(self->scanning, &named, "conflict", "is part of the project already");
        return;
    }
    *added = (naming){named, from, to, needs, from->namings, needs ? NULL : to->listed_by};
    from->namings = added;
    to->listed_by = needs ? to->listed_by : added;
    to->last_list = list;
}

static void follow_manifest(layering *self, vertex *from) {
    kith_project *project = self->project;
    const kith_manifest *manifest = &from->layer.manifest;
    const kith_manifest_path *needs = manifest->paths[KITH_MANIFEST_NEEDS];
    for (size_t i = 0; i < manifest->counts[KITH_MANIFEST_NEEDS]; i++) {
        add_naming(self, from, needs[i], needs);
    }
    const bool no_mods = from->number == 0 && (project->options.no_mods || project->packed.no_mods);
    const kith_manifest_path *mods = manifest->paths[KITH_ROLE_MODS];
    for (size_t i = 0; i < manifest->counts[KITH_ROLE_MODS] && !project->out_of_memory; i++) {
        if (no_mods) {
            (void)KITH_APPEND(project, &self->scanning->left_out, mods[i].path);
        } else {
            add_naming(self, from, mods[i], mods);
        }
    }
}

static void follow_options(layering *self, vertex *root) {
    const kith_project *project = self->project;
    for (size_t i = 0; i < project->packed.mods.count; i++) {
        add_naming(self, root, (kith_manifest_path){project->packed.mods.items[i], NULL}, NULL);
    }
    for (size_t i = 0; i < project->options.mod_count; i++) {
        add_naming(self, root, (kith_manifest_path){project->options.mods[i], NULL},
                   &project->options);
    }
}

static bool place_group(kith_group group, void *context) {
    layering *self = context;
    for (size_t i = 0; i < group.count; i++) {
        self->by_place[--self->count] = self->vertices.items[group.vertices[i]];
    }
    return true;
}

/* A search that takes each list backwards leaves the layers in the reverse of their last places. A
 * mod that is only ever needed counts as listed there. */
static void find_last_places(layering *self) {
    kith_graph graph = {.allocator = self->project->allocator};
    for (size_t i = 0; i < self->vertices.count; i++) {
        kith_graph_add_vertex(&graph);
        for (const naming *at = self->vertices.items[i]->namings; at; at = at->earlier) {
            if (!at->needs || (!at->to->listed_by && at->to->number)) {
                kith_graph_add_edge(&graph, at->to->number);
            }
        }
    }
    self->count = self->vertices.count;
    self->project->out_of_memory |= !kith_graph_order(&graph, place_group, self);
}

/* Blames a `needs` if the circle has one. */
static void report_cycle(layering *self, kith_group group) {
    for (size_t i = 0; i < group.count; i++) {
        self->by_place[group.vertices[i]]->on_cycle = true;
    }
    const naming *blamed = NULL;
    for (size_t i = 0; i < group.count; i++) {
        for (const naming *at = self->by_place[group.vertices[i]]->namings; at; at = at->earlier) {
            blamed = at->to->on_cycle && (!blamed || at->needs > blamed->needs) ? at : blamed;
        }
    }
    for (size_t i = 0; i < group.count; i++) {
        self->by_place[group.vertices[i]]->on_cycle = false;
    }
    if (blamed && blamed->needs) {
        kith_report_root(self->scanning, &blamed->named, "cycle",
                         "must load before this one, and also after it");
        kith_report_hint(self->scanning->layout->diagnostics,
                         "move what both need into a mod of its own");
    } else if (blamed) {
        kith_report_root(self->scanning, &blamed->named, "conflict",
                         "is part of the project already");
    }
}

static bool order_group(kith_group group, void *context) {
    layering *self = context;
    if (group.cyclic) {
        report_cycle(self, group);
    }
    for (size_t i = 0; i < group.count; i++) {
        kith_layer *layer = &self->ordered[self->count];
        *layer = self->by_place[group.vertices[i]]->layer;
        layer->root.layer = (uint32_t)self->count++;
        if (layer->root.manifest) {
            layer->root.manifest->layer = layer->root.layer;
            layer->root.manifest->mod = layer->root.mod;
        }
    }
    return true;
}

static void add_needs(kith_graph *graph, const vertex *from, uint32_t *room) {
    size_t count = 0;
    for (const naming *at = from->namings; at; at = at->earlier) {
        if (at->needs) {
            room[count++] = at->to->number;
        }
    }
    while (count) {
        kith_graph_add_edge(graph, room[--count]);
    }
}

static void order_layers(layering *self) {
    kith_project *project = self->project;
    const size_t count = self->vertices.count;
    uint32_t *room = KITH_SCRATCH(project, uint32_t, count);
    self->by_place = KITH_SCRATCH(project, vertex *, count);
    self->ordered = KITH_NEW(project, &project->layout.arena, kith_layer, count);
    if (!project->out_of_memory) {
        find_last_places(self);
    }
    if (project->out_of_memory) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        self->by_place[i]->number = (uint32_t)i;
    }
    kith_graph graph = {.allocator = project->allocator};
    for (size_t i = 0; i < count; i++) {
        kith_graph_add_vertex(&graph);
        for (const naming *at = self->by_place[i]->listed_by; at; at = at->rival) {
            kith_graph_add_edge(&graph, at->from->number);
        }
        add_needs(&graph, self->by_place[i], room);
    }
    project->out_of_memory |= !kith_graph_order(&graph, order_group, self);
}

/* Saves tell mods apart by name. Two folders of one name are let be. */
static void name_mods(kith_project *project, kith_layers layers) {
    const char **names = KITH_SCRATCH(project, const char *, layers.count);
    kith_names mods = {names, 0};
    kith_dictionary given = {0};
    for (size_t i = 0; names && i < layers.count; i++) {
        const kith_layer *layer = &layers.items[i];
        const kith_node *name = layer->manifest.name;
        if (!layer->root.mod) {
            continue;
        }
        names[mods.count++] = name ? name->text : kith_path_name(layer->root.mod);
        if (name && kith_dictionary_find(&given, name->text, name->length)) {
            kith_reading reading = {.file = layer->root.manifest,
                                    .diagnostics = project->layout.diagnostics};
            kith_read_error(&reading, "conflict", name, "another mod is named '%s' too",
                            name->text);
        } else if (name) {
            kith_project_add_key(project, &given, name->text, name->length);
        }
    }
    kith_dictionary_release(project->allocator, &given);
    project->out_of_memory |= !kith_store_names(project->registry, mods, &project->layout.mods);
}

kith_layers kith_find_layers(kith_scanning *scanning) {
    kith_project *project = scanning->project;
    layering self = {.scanning = scanning, .project = project};
    kith_key key;
    (void)identify(project, "", &key);
    kith_watch_folder(scanning, "");
    (void)add_vertex(&self, &(kith_folder_root){.at.path = "", .role = KITH_ROLE_MODS}, key, 0);
    for (size_t i = 0; i < self.vertices.count && !project->out_of_memory; i++) {
        follow_manifest(&self, self.vertices.items[i]);
        if (i == 0) {
            follow_options(&self, self.vertices.items[i]);
        }
    }
    order_layers(&self);
    const kith_layers layers = {self.ordered, project->out_of_memory ? 0 : self.count};
    name_mods(project, layers);
    KITH_VECTOR_RELEASE(project->allocator, &self.vertices);
    kith_dictionary_release(project->allocator, &self.folders);
    return layers;
}
