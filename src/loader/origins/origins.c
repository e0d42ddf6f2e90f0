#include "loader/origins/origins.h"

#include <stdlib.h>

static const kith_resolved *child_named(const kith_resolved *parent, const char *name,
                                        size_t length) {
    for (size_t i = 0; i < parent->children.count; i++) {
        if (kith_name_compare(parent->children.items[i].key, name, length) == 0) {
            return parent->children.items[i].data;
        }
    }
    return NULL;
}

const kith_resolved *kith_resolved_named(const kith_project *project, const char *id,
                                      const kith_definition **root) {
    if (!id) {
        return NULL;
    }
    size_t length = strcspn(id, "/");
    *root = kith_definition_of(project, kith_store_id(project->registry, id, length));
    const kith_resolved *resolved = *root ? (*root)->resolved : NULL;
    while (resolved && id[length]) {
        id += length + 1;
        length = strcspn(id, "/");
        resolved = child_named(resolved, id, length);
    }
    return resolved;
}

kith_origin kith_origin_of(kith_project *project, kith_site site) {
    if (!site.item) {
        return (kith_origin){.place = {.file = "", .path = "", .text = ""}};
    }
    const kith_item *item = site.item;
    return (kith_origin){item->definition ? item->definition->name : NULL, item->file->mod,
                         item->patch, kith_site_place(project, site, NULL)};
}

kith_site kith_declaration_site(const kith_project *project, const char *type_name,
                                const char *field_name) {
    const kith_declaration *declaration =
        kith_schemas_find(&project->schemas, type_name, strlen(type_name));
    if (!declaration || !declaration->file) {
        return (kith_site){0};
    }
    const kith_type_field *field = kith_type_find_field(&declaration->type, field_name);
    const kith_node *node =
        field ? declaration->sources[field - declaration->fields].name : declaration->name;
    return (kith_site){declaration->file->items.items[0], {node->offset, node->span}};
}

bool kith_project_locate(const kith_subject *subject, kith_place *place, void *context) {
    kith_project *project = context;
    kith_site site = {0};
    const kith_definition *root = NULL;
    const kith_resolved *resolved = kith_resolved_named(project, subject->definition, &root);
    if (resolved) {
        site = resolved->site;
    } else if (subject->type_name) {
        site = kith_declaration_site(project, subject->type_name, subject->field_name);
    }
    if (site.item) {
        *place = kith_site_place(project, site, &project->source_line);
    }
    return site.item != NULL;
}

kith_status kith_explain_declaration(kith_project *project, kith_static_id id, kith_origin *out) {
    const kith_definition *root = NULL;
    const kith_resolved *resolved =
        kith_resolved_named(project, kith_static_id_name(project->registry, id), &root);
    if (!resolved) {
        return KITH_ERROR_UNKNOWN;
    }
    project->out_of_memory = false;
    *out = kith_origin_of(project, resolved->site);
    return project->out_of_memory ? KITH_ERROR_MEMORY : KITH_OK;
}

static int compare_uses(const void *left_item, const void *right_item) {
    const kith_use *left = *(const kith_use *const *)left_item;
    const kith_use *right = *(const kith_use *const *)right_item;
    const uint32_t first = left->item->start + left->spot.offset;
    const uint32_t second = right->item->start + right->spot.offset;
    const int order = kith_item_compare(left->item, right->item);
    return order ? order : (first > second) - (first < second);
}

kith_status kith_explain_mentions(kith_project *project, kith_static_id id,
                                  kith_mention_visitor visit, void *context) {
    static const kith_mention_kind kinds[] = {[KITH_USE_PATCHES] = KITH_MENTION_PATCHES,
                                              [KITH_USE_EXTENDS] = KITH_MENTION_EXTENDS,
                                              [KITH_USE_CHILD_EXTENDS] = KITH_MENTION_CHILD_EXTENDS,
                                              [KITH_USE_REFERS] = KITH_MENTION_REFERS};
    const kith_definition *definition = kith_definition_of(project, id);
    KITH_VECTOR(const kith_use *) uses = {0};
    project->out_of_memory = false;
    for (const kith_use *use = definition ? definition->users : NULL; use; use = use->next_user) {
        if (use->kind != KITH_USE_DECLARES && use->kind != KITH_USE_FORMERLY) {
            (void)KITH_APPEND(project, &uses, use);
        }
    }
    if (uses.count) {
        qsort((void *)uses.items, uses.count, sizeof(void *), compare_uses);
    }
    for (size_t i = 0; i < uses.count && !project->out_of_memory; i++) {
        const kith_use *use = uses.items[i];
        const kith_origin origin = kith_origin_of(project, (kith_site){use->item, use->spot});
        if (!project->out_of_memory) {
            visit(kinds[use->kind], &origin, context);
        }
    }
    KITH_VECTOR_RELEASE(project->allocator, &uses);
    return project->out_of_memory ? KITH_ERROR_MEMORY : KITH_OK;
}
