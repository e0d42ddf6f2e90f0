#include "loader/resolve/finish.h"

#include "loader/resolve/checks.h"
#include "loader/resolve/entity_paths.h"
#include "loader/resolve/former_ids.h"
#include "loader/resolve/modes.h"
#include "loader/resolve/patches.h"
#include "loader/resolve/values.h"

static void finish_components(kith_finishing *self, kith_entries entries,
                              kith_entity_static_data *out) {
    kith_component_static_data *components =
        KITH_SCRATCH(self->project, kith_component_static_data, entries.count);
    for (size_t i = 0; components && i < entries.count; i++) {
        components[i] = kith_finish_value(self, entries.items[i].key, NULL, &entries.items[i]);
    }
    out->components = components;
    out->component_count = entries.count;
}

/* Two paths may turn out to be one only here. The later then stands. */
static size_t finish_targets(kith_finishing *self, const kith_entry *relation,
                             kith_relation_static_data *out) {
    kith_project *project = self->project;
    const kith_entries *targets = relation->data;
    kith_dictionary paths = {0};
    size_t count = 0;
    for (size_t i = 0; i < targets->count && !project->out_of_memory; i++) {
        const kith_entry *target = &targets->items[i];
        const char *path = kith_resolve_path(self, target->key, target->state);
        size_t number = count + 1;
        if (path && self->depth && targets->count > 1) {
            number = kith_dictionary_add(project->allocator, &paths, path, strlen(path));
        }
        if (path && kith_check_memory(project, number)) {
            out[number - 1] = (kith_relation_static_data){
                path, kith_finish_value(self, relation->key, path, target)};
            count = number > count ? number : count;
        }
    }
    kith_dictionary_release(project->allocator, &paths);
    return count;
}

static void finish_relations(kith_finishing *self, kith_entries entries,
                             kith_entity_static_data *out) {
    size_t total = 0;
    for (size_t i = 0; i < entries.count; i++) {
        total += ((const kith_entries *)entries.items[i].data)->count;
    }
    kith_relation_static_data *relations =
        total ? KITH_SCRATCH(self->project, kith_relation_static_data, total) : NULL;
    for (size_t i = 0; relations && i < entries.count; i++) {
        out->relation_count +=
            finish_targets(self, &entries.items[i], relations + out->relation_count);
    }
    out->relations = relations;
}

static const kith_entity_static_data *
finish_entity(kith_finishing *self, const kith_resolved *resolved, kith_static_id id);

static void finish_children(kith_finishing *self, kith_entries entries,
                            kith_entity_static_data *out) {
    kith_project *project = self->project;
    const kith_entity_static_data **children =
        entries.count ? KITH_SCRATCH(project, const kith_entity_static_data *, entries.count)
                      : NULL;
    for (size_t i = 0; children && i < entries.count && !project->out_of_memory; i++) {
        kith_text *name = &project->text;
        kith_text_truncate(name, 0);
        kith_text_add(name, self->ids[self->depth]);
        kith_text_add_char(name, '/');
        kith_text_add(name, entries.items[i].key);
        const kith_static_id id = name->failed
                                      ? (kith_static_id){0}
                                      : kith_store_id(project->registry, name->bytes, name->length);
        if (kith_check_memory(project, id.index)) {
            self->names[self->depth++] = entries.items[i].key;
            children[i] = finish_entity(self, entries.items[i].data, id);
            self->depth--;
        }
    }
    out->children = children;
    out->child_count = entries.count;
}

static const kith_entity_static_data *
finish_entity(kith_finishing *self, const kith_resolved *resolved, kith_static_id id) {
    kith_project *project = self->project;
    KITH_ASSERT(self->depth < KITH_COUNT(self->resolved));
    self->resolved[self->depth] = resolved;
    self->ids[self->depth] = kith_static_id_name(project->registry, id);
    kith_entity_static_data draft = {.id = id,
                                     .abstract = self->definition->abstract != NULL,
                                     .doc = resolved->doc,
                                     .formerly = kith_finish_formerly(self),
                                     .parents = resolved->ancestry.parents,
                                     .parent_count = resolved->ancestry.parent_count,
                                     .ancestors = resolved->ancestry.ancestors,
                                     .ancestor_count = resolved->ancestry.ancestor_count};
    self->first_hash = self->error_hashes.count;
    kith_check_entity(self);
    finish_components(self, resolved->components, &draft);
    finish_relations(self, resolved->relations, &draft);
    if (resolved->modes.count) {
        kith_finish_modes(self, &draft);
    }
    finish_children(self, resolved->children, &draft);
    const kith_entity_static_data *data =
        project->out_of_memory ? NULL : kith_store_definition(project->registry, &draft);
    project->out_of_memory |= !data;
    return data;
}

void kith_finish_definition(kith_project *project, kith_definition *definition) {
    kith_finishing self = {.project = project,
                           .definition = definition,
                           .abstract = definition->abstract && !kith_is_referred_to(definition)};
    definition->data = finish_entity(&self, definition->resolved, definition->id);
    kith_keep_error_hashes(&self);
    kith_table_release(project->allocator, &self.children);
    KITH_VECTOR_RELEASE(project->allocator, &self.indexed);
}
