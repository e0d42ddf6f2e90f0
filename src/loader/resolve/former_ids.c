#include "loader/resolve/former_ids.h"

#include "loader/resolve/problems.h"
#include "loader/source/parse.h"

#include <stdlib.h>

typedef struct kith_id_claim {
    const char *id;
    const char *claimant;
    const kith_item *item;
    const kith_spot *spot; /* the same for all copies of one claim */
    bool inherited;
    const struct kith_id_claim *next;
} claim;

/* Whether the id starts at the definition, by its present id or a former one. */
static bool starts_at(const char *id, const kith_definition *root) {
    const size_t length = strcspn(id, "/");
    return kith_name_compare(root->name, id, length) == 0 ||
           kith_names_contain_text(root->declaration->body.formerly, id, length);
}

/* Returns the id that the name stands for in this tree, or NULL. */
static const char *add_claim(kith_finishing *self, const kith_former_source *source,
                             size_t position, const char *name) {
    kith_project *project = self->project;
    kith_definition *definition = self->definition;
    const kith_definition *writer = source->item->definition;
    const bool inherited = writer != definition;
    if (inherited) {
        KITH_ASSERT(source->depth <= self->depth);
        name = starts_at(name, writer)
                   ? kith_problem_text(project, definition, "%s%s",
                                       self->ids[self->depth - source->depth], strchr(name, '/'))
                   : NULL;
    }
    claim *added =
        name ? KITH_NEW(project, kith_definition_arena(project, definition), claim, 1) : NULL;
    if (added) {
        *added = (claim){name,      self->ids[self->depth], source->item, &source->spots[position],
                         inherited, definition->former_ids};
        definition->former_ids = added;
    }
    return name;
}

kith_names kith_finish_formerly(kith_finishing *finishing) {
    const kith_resolved *resolved = finishing->resolved[finishing->depth];
    if (!resolved->former_source) {
        return resolved->formerly;
    }
    const char **items = KITH_SCRATCH(finishing->project, const char *, resolved->formerly.count);
    size_t count = 0;
    for (size_t i = 0; items && i < resolved->formerly.count; i++) {
        const char *name = resolved->formerly.items[i];
        items[count] =
            strchr(name, '/') ? add_claim(finishing, resolved->former_source, i, name) : name;
        count += items[count] != NULL;
    }
    return (kith_names){items, count};
}

typedef struct checking {
    kith_project *project;
    kith_diagnostics *diagnostics;
    kith_dictionary ids;
    KITH_VECTOR(const claim *) firsts; /* by the number of the id */
} checking;

/* The copies of a claim stand together, after the one that was written. */
static int compare_claims(const void *left_item, const void *right_item) {
    const claim *left = *(const claim *const *)left_item;
    const claim *right = *(const claim *const *)right_item;
    const uint32_t first = left->item->start + left->spot->offset;
    const uint32_t second = right->item->start + right->spot->offset;
    int order = kith_item_compare(left->item, right->item);
    order = order ? order : (first > second) - (first < second);
    order = order ? order : left->inherited - right->inherited;
    return order ? order : strcmp(left->claimant, right->claimant);
}

static kith_place place_of(const checking *self, kith_site site) {
    return kith_site_place(self->project, site, &self->project->source_line);
}

static void report_clash(const checking *self, const claim *later, const char *rival,
                         kith_site site) {
    kith_place place = place_of(self, (kith_site){later->item, *later->spot});
    kith_report(self->diagnostics, KITH_SEVERITY_ERROR, "former-name", &place,
                "'%s' is given as a former name of both '%s' and '%s'", later->id, rival,
                later->claimant);
    place = place_of(self, site);
    kith_report_note(self->diagnostics, &place, "the other is written here");
}

static void warn_of_use(const checking *self, const claim *idle, kith_site site) {
    kith_place place = place_of(self, (kith_site){idle->item, *idle->spot});
    kith_report(self->diagnostics, KITH_SEVERITY_WARNING, "former-name", &place,
                "'%s' is still in use, so it has no effect as a former name", idle->id);
    place = place_of(self, site);
    kith_report_note(self->diagnostics, &place, "the child is written here");
}

/* Whether another child of the old parent has the last name of the id as a former one. */
static bool clashes_with_sibling(const checking *self, const claim *at) {
    kith_project *project = self->project;
    const char *name = kith_path_name(at->id);
    const char *parent_id = kith_scratch_path(project, at->id, "..");
    const kith_definition *root = NULL;
    const kith_resolved *parent = kith_resolved_named(project, parent_id, &root);
    for (size_t i = 0; parent && i < parent->children.count; i++) {
        const kith_entry *entry = &parent->children.items[i];
        const kith_resolved *child = entry->data;
        const char *rival = kith_names_contain(child->formerly, name)
                                ? kith_scratch_path(project, parent_id, entry->key)
                                : NULL;
        if (rival && strcmp(rival, at->claimant) != 0) {
            report_clash(self, at, rival, child->site);
            return true;
        }
    }
    return false;
}

/* False if it reported something. */
static bool check_claim(checking *self, const claim *at) {
    const kith_definition *root = NULL;
    const kith_resolved *present = kith_resolved_named(self->project, at->id, &root);
    if (present) {
        if (!at->inherited) {
            warn_of_use(self, at, present->site);
        }
        return at->inherited;
    }
    const uint32_t number = kith_project_add_key(self->project, &self->ids, at->id, strlen(at->id));
    if (number == 0 || number > self->firsts.count) {
        return KITH_APPEND(self->project, &self->firsts, at) && !clashes_with_sibling(self, at);
    }
    const claim *first = self->firsts.items[number - 1];
    if (first->claimant != at->claimant) {
        report_clash(self, at, first->claimant, (kith_site){first->item, *first->spot});
    }
    return first->claimant == at->claimant;
}

void kith_check_former_ids(kith_project *project, kith_diagnostics *diagnostics) {
    KITH_VECTOR(const claim *) claims = {0};
    for (size_t i = 0; i < project->definitions.count; i++) {
        for (const claim *at = project->definitions.items[i]->former_ids; at; at = at->next) {
            (void)KITH_APPEND(project, &claims, at);
        }
    }
    if (claims.count) {
        qsort((void *)claims.items, claims.count, sizeof(void *), compare_claims);
    }
    checking self = {.project = project, .diagnostics = diagnostics};
    const kith_spot *reported = NULL;
    for (size_t i = 0; i < claims.count && !project->out_of_memory; i++) {
        if (claims.items[i]->spot != reported && !check_claim(&self, claims.items[i])) {
            reported = claims.items[i]->spot;
        }
    }
    kith_dictionary_release(project->allocator, &self.ids);
    KITH_VECTOR_RELEASE(project->allocator, &self.firsts);
    KITH_VECTOR_RELEASE(project->allocator, &claims);
}
