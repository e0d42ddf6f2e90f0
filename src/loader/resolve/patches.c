#include "loader/resolve/patches.h"

#include "loader/internal.h"
#include "loader/resolve/problems.h"

/* A definition is among the parents while it has the project's stamp. */
static void remove_parents(kith_project *project, kith_definition *definition,
                           const kith_item *patch, uint64_t removed) {
    for (size_t i = 0; i < patch->lost_parents.count; i++) {
        const kith_edit *removal = &patch->lost_parents.items[i];
        kith_definition *parent = removal->parent;
        if (parent->stamp == project->stamp || parent->stamp == removed) {
            parent->stamp = removed;
            continue;
        }
        kith_problem *problem = kith_add_error(
            project, definition, "nothing-to-remove", (kith_site){patch, removal->spot},
            "'%s' has no parent '%s' to remove", definition->name, parent->name);
        if (problem) {
            problem->severity = KITH_SEVERITY_WARNING;
            problem->hint = "only what its own 'extends' lists can be removed";
        }
    }
}

/* One that is added again moves to the end. */
static void gather_parents(kith_project *project, kith_definition *definition, size_t most) {
    kith_definition **parents =
        KITH_NEW(project, kith_definition_arena(project, definition), kith_definition *, most);
    size_t first = most;
    const uint64_t present = project->stamp++;
    for (size_t i = definition->item_count; parents && i-- > 0;) {
        const kith_body *body = &definition->items[i]->body;
        for (size_t at = body->parent_count; at-- > 0;) {
            if (body->parents[at]->stamp == present) {
                body->parents[at]->stamp = project->stamp;
                parents[--first] = body->parents[at];
            }
        }
    }
    definition->parents = parents ? parents + first : NULL;
    definition->parent_count = (uint32_t)(most - first);
}

static void reparent(kith_project *project, kith_definition *definition) {
    const uint64_t removed = ++project->stamp;
    size_t most = 0;
    project->stamp++;
    for (size_t i = 0; i < definition->item_count; i++) {
        const kith_item *item = definition->items[i];
        remove_parents(project, definition, item, removed);
        for (size_t at = 0; at < item->body.parent_count; at++) {
            item->body.parents[at]->stamp = project->stamp;
        }
        most += item->body.parent_count;
    }
    gather_parents(project, definition, most);
}

static void mark_dropped(const kith_project *project, const kith_definition *definition) {
    for (size_t i = 0; i < definition->item_count; i++) {
        for (kith_use *use = definition->items[i]->uses; use; use = use->next) {
            use->dropped = use->kind == KITH_USE_EXTENDS && use->target->stamp != project->stamp;
        }
    }
}

void kith_reopen_item(kith_project *project, const kith_definition *definition,
                      const kith_item *item) {
    for (kith_use *use = definition->reparented || item->optional ? item->uses : NULL; use;
         use = use->next) {
        use->dropped = false;
        if (item->optional && use->takes_abstract) {
            kith_definition_mark_dirty(project, use->target);
        }
    }
}

bool kith_is_referred_to(const kith_definition *definition) {
    const kith_use *use = definition->referred_to ? definition->users : NULL;
    while (use && (!use->takes_abstract || kith_item_is_skipped(use->item))) {
        use = use->next_user;
    }
    return use != NULL;
}

void kith_apply_patch_heads(kith_project *project, kith_definition *definition) {
    const kith_item *declaration = definition->declaration;

    definition->abstract = declaration->abstract ? declaration : NULL;
    definition->parents = declaration->body.parents;
    definition->parent_count = declaration->body.parent_count;
    definition->reparented = false;
    for (size_t i = 1; i < definition->item_count; i++) {
        const kith_item *patch = definition->items[i];
        if (patch->sets_abstract) {
            definition->abstract = patch->abstract ? patch : NULL;
        }
        definition->reparented |= patch->body.parent_count || patch->lost_parents.count;
    }
    if (definition->reparented) {
        reparent(project, definition);
        mark_dropped(project, definition);
    }
}
