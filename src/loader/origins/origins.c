#include "loader/origins/origins.h"

#include "loader/internal.h"
#include "loader/origins/sites.h"
#include "loader/source/parse.h"

#include <stdlib.h>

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
    const kith_resolved *resolved = kith_resolved_of(project, id, &root);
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
        if (use->kind != KITH_USE_DECLARES && use->kind != KITH_USE_FORMERLY && !use->dropped &&
            !kith_item_is_skipped(use->item)) {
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
