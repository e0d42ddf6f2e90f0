#include "loader/resolve/entity_paths.h"

#include "base/text/suggest.h"
#include "loader/resolve/problems.h"
#include "registry/instance_fields.h"
#include "registry/reflect/entity_path.h"

enum {
    MOST_SEARCHED = 32,
    MOST_SUGGESTED = 256
};

static uint32_t child_hash(const kith_resolved *parent, const char *name, size_t length) {
    return kith_hash_pointer(parent->children.items) ^ kith_hash_bytes(name, length);
}

static const kith_entry *find_indexed(const kith_finishing *self, const kith_resolved *parent,
                                      const char *name, size_t length) {
    const uintptr_t first = (uintptr_t)parent->children.items;
    kith_probe probe = kith_table_probe(&self->children, child_hash(parent, name, length));
    for (uint32_t number; (number = kith_table_next(&self->children, &probe));) {
        const kith_entry *child = self->indexed.items[number - 1];
        if ((uintptr_t)child - first < parent->children.count * sizeof *child &&
            kith_name_compare(child->key, name, length) == 0) {
            return child;
        }
    }
    return NULL;
}

static void index_children(kith_finishing *self, const kith_resolved *parent) {
    kith_project *project = self->project;
    const kith_entries children = parent->children;
    if (find_indexed(self, parent, children.items->key, strlen(children.items->key)) ||
        !kith_check_memory(
            project, kith_table_reserve(project->allocator, &self->children, children.count))) {
        return;
    }
    for (size_t i = 0; i < children.count; i++) {
        const char *name = children.items[i].key;
        if (KITH_APPEND(project, &self->indexed, &children.items[i])) {
            kith_table_insert(&self->children, child_hash(parent, name, strlen(name)),
                              (uint32_t)self->indexed.count);
        }
    }
}

static const kith_entry *find_child(kith_finishing *self, const kith_resolved *parent,
                                    const char *name, size_t length) {
    if (parent->children.count > MOST_SEARCHED) {
        index_children(self, parent);
        return find_indexed(self, parent, name, length);
    }
    return kith_resolved_child(parent, name, length);
}

/* The name is a step of the path. The hint gives the whole path, which can take its place. */
static const char *hint_child(kith_finishing *self, const kith_resolved *parent, const char *path,
                              const char *name, size_t length, kith_site site) {
    kith_project *project = self->project;
    kith_suggestion suggestion = {.typed = kith_arena_string(&project->scratch, name, length)};
    if (!kith_check_memory(project, suggestion.typed)) {
        return NULL;
    }
    if (self->depth && parent == self->resolved[self->depth] &&
        find_child(self, self->resolved[self->depth - 1], name, length)) {
        return kith_problem_text(project, self->definition, "did %s mean '../%s'?",
                                 kith_site_author(site), name);
    }
    for (size_t i = 0; i < parent->children.count && i < MOST_SUGGESTED; i++) {
        kith_suggest(&suggestion, parent->children.items[i].key);
    }
    return suggestion.best ? kith_problem_text(project, self->definition, "did %s mean '%.*s%s%s'?",
                                               kith_site_author(site), (int)(name - path), path,
                                               suggestion.best, name + length)
                           : NULL;
}

/* The whole path with the step's present name, if it is a child's former one. */
static const char *renamed_path(kith_finishing *self, const kith_resolved *parent, const char *path,
                                const char *name, size_t length) {
    for (size_t i = 0; i < parent->children.count && i < MOST_SUGGESTED; i++) {
        const kith_entry *child = &parent->children.items[i];
        if (kith_names_contain_text(((const kith_resolved *)child->data)->formerly, name, length)) {
            return kith_problem_text(self->project, self->definition, "%.*s%s%s",
                                     (int)(name - path), path, (const char *)child->key,
                                     name + length);
        }
    }
    return NULL;
}

typedef struct follower {
    kith_finishing *finishing;
    const kith_resolved *at;
    size_t level;     /* paths are normalized, so they never rise after they descend */
    const char *name; /* of the last child that was asked for */
    size_t length;
} follower;

static bool go_to_parent(void *context) {
    follower *self = context;
    if (self->level == 0) {
        return false;
    }
    self->at = self->finishing->resolved[--self->level];
    return true;
}

static bool go_to_child(void *context, const char *name, size_t length) {
    follower *self = context;
    const kith_entry *child = find_child(self->finishing, self->at, name, length);
    *self = (follower){self->finishing, child ? child->data : self->at, self->level, name, length};
    return child != NULL;
}

static void follow(kith_finishing *self, const char *path, kith_site site) {
    follower end = {self, self->resolved[self->depth], self->depth, NULL, 0};
    if (kith_entity_path_follow(path, go_to_parent, go_to_child, &end) ||
        end.at->doubt == KITH_DOUBT_ALL) {
        return;
    }
    kith_problem *problem = kith_add_entity_error(
        self, "unknown-entity", site, "the %s '%s' %s", site.item ? "path" : "default path", path,
        end.name ? "leads to no child" : "leads out of the tree");
    if (problem) {
        problem->hint = end.name ? hint_child(self, end.at, path, end.name, end.length, site)
                                 : "a definition that is only ever a child needs 'abstract: true'";
        problem->renamed =
            end.name && site.item ? renamed_path(self, end.at, path, end.name, end.length) : NULL;
    }
}

const char *kith_resolve_path(kith_finishing *finishing, const char *path,
                              const kith_value_state *state) {
    kith_project *project = finishing->project;
    if (finishing->depth && path[0] == '.') {
        char *copy = kith_arena_string(&project->scratch, path, strlen(path));
        if (!kith_check_memory(project, copy)) {
            return NULL;
        }
        path = kith_path_shorten(copy, finishing->names, finishing->depth);
    }
    if (!finishing->abstract && kith_finishing_doubt(finishing) != KITH_DOUBT_ALL) {
        follow(finishing, path, state ? state->site : (kith_site){0});
    }
    return path;
}

static void resolve_paths_in(kith_finishing *self, const kith_type *type, char *data,
                             const kith_value_state *state);

static void resolve_paths_in_list(kith_finishing *self, const kith_type *element, kith_list *list,
                                  const kith_value_state *state) {
    kith_project *project = self->project;
    char *items =
        kith_arena_copy(&project->scratch, list->items, (size_t)list->count * element->size);
    for (size_t i = 0; items && i < list->count; i++) {
        resolve_paths_in(self, element, items + i * element->size, kith_state_part(state, i));
    }
    project->out_of_memory |=
        !items || !kith_store_list(project->registry, items, list->count, element->size, list);
}

static void resolve_paths_in(kith_finishing *self, const kith_type *type, char *data,
                             const kith_value_state *state) {
    kith_registry *registry = self->project->registry;
    if (type->kind == KITH_KIND_ENTITY) {
        kith_entity *entity = (void *)data;
        const char *path = kith_stored_path(registry, *entity);
        path = path ? kith_resolve_path(self, path, state) : NULL;
        if (path) {
            *entity = kith_store_path(registry, path, strlen(path));
            self->project->out_of_memory |= !entity->bits;
        }
    } else if (type->kind == KITH_KIND_LIST) {
        resolve_paths_in_list(self, type->element, (void *)data, state);
    }
    for (size_t i = 0; i < type->field_count; i++) {
        const kith_type_field *field = &type->fields[i];
        if (field->type->holds_entities && !field->from) {
            resolve_paths_in(self, field->type, data + field->offset, kith_state_part(state, i));
        }
    }
}

const void *kith_resolve_paths(kith_finishing *finishing, const kith_type *type,
                               const kith_entry *entry) {
    kith_project *project = finishing->project;
    char *data = kith_project_copy(project, &project->scratch, entry->data, type->size);
    if (data) {
        resolve_paths_in(finishing, type, data, entry->state);
        kith_fill_from_fields(type, data);
    }
    return data ? kith_project_bytes(project, data, type->size) : NULL;
}
