#include "loader/resolve/finishing.h"

#include "loader/resolve/problems.h"

#include <stdlib.h>

uint8_t kith_finishing_doubt(const kith_finishing *finishing) {
    for (size_t level = 0; level < finishing->depth; level++) {
        if (finishing->resolved[level]->doubt == KITH_DOUBT_ALL) {
            return KITH_DOUBT_ALL;
        }
    }
    return finishing->resolved[finishing->depth]->doubt;
}

static uint64_t hash_text(uint64_t state, const char *text) {
    for (; *text; text++) {
        state = kith_mix(state + (unsigned char)*text);
    }
    return kith_mix(state + 1);
}

static int compare_hashes(const void *left, const void *right) {
    const uint64_t first = *(const uint64_t *)left;
    const uint64_t second = *(const uint64_t *)right;
    return (first > second) - (first < second);
}

static bool ancestor_has(const kith_project *project, const kith_ancestry *ancestry,
                         uint64_t hash) {
    for (size_t i = ancestry->ancestor_count; i > 0; i--) {
        const kith_definition *ancestor = kith_definition_of(project, ancestry->ancestors[i - 1]);
        if (ancestor->error_hash_count &&
            bsearch(&hash, ancestor->error_hashes, ancestor->error_hash_count, sizeof hash,
                    compare_hashes)) {
            return true;
        }
    }
    return false;
}

/* An error is known by its message and the path to its entity, from whichever level inherited it.
 */
static bool is_inherited(kith_finishing *self, const char *message) {
    uint64_t hash = hash_text(0, message);
    bool inherited = false;
    for (size_t level = self->depth;; hash = hash_text(hash, self->names[--level])) {
        inherited =
            inherited || ancestor_has(self->project, &self->resolved[level]->ancestry, hash);
        if (level == 0) {
            (void)KITH_APPEND(self->project, &self->error_hashes, hash);
            return inherited;
        }
    }
}

static bool holds_without_mode(const kith_finishing *self, const char *message) {
    uint64_t hash = hash_text(0, message);
    for (size_t level = self->depth; level > 0; level--) {
        hash = hash_text(hash, self->names[level - 1]);
    }
    for (size_t i = self->first_hash; i < self->error_hashes.count; i++) {
        if (self->error_hashes.items[i] == hash) {
            return true;
        }
    }
    return false;
}

void kith_keep_error_hashes(kith_finishing *finishing) {
    kith_project *project = finishing->project;
    kith_definition *definition = finishing->definition;
    uint64_t *hashes = finishing->error_hashes.items;
    const size_t count = finishing->error_hashes.count;
    if (count) {
        qsort(hashes, count, sizeof *hashes, compare_hashes);
        definition->error_hashes = kith_project_copy(
            project, kith_definition_arena(project, definition), hashes, count * sizeof *hashes);
        definition->error_hash_count = definition->error_hashes ? count : 0;
    }
    KITH_VECTOR_RELEASE(project->allocator, &finishing->error_hashes);
}

kith_problem *kith_add_entity_error(kith_finishing *finishing, const char *code, kith_site site,
                                    const char *format, ...) {
    kith_project *project = finishing->project;
    kith_text text = {.allocator = project->allocator};
    const kith_entry *mode = finishing->mode;
    if (mode) {
        kith_text_format(&text, "in the mode '%s', ", (const char *)mode->key);
    }
    const size_t start = text.length;
    va_list arguments;
    va_start(arguments, format);
    kith_text_format_list(&text, format, arguments);
    va_end(arguments);
    kith_problem *problem = NULL;
    const char *id = finishing->ids[finishing->depth];
    if (kith_check_memory(project, !text.failed) &&
        (site.item || !((mode && holds_without_mode(finishing, text.bytes + start)) ||
                        is_inherited(finishing, text.bytes)))) {
        problem = kith_add_error(project, finishing->definition, code,
                                 site.item ? site : finishing->resolved[0]->site, "in '%s', %s", id,
                                 text.bytes);
    }
    if (problem && site.item) {
        problem->holder = mode ? (const void *)finishing->resolved[finishing->depth] : id;
        problem->in_mode = mode != NULL;
    } else if (problem && mode) {
        problem->note = "the mode is written here";
        problem->note_site = ((const kith_mode *)mode->data)->site;
    } else if (problem && finishing->depth) {
        problem->note = "the child is written here";
        problem->note_site = finishing->resolved[finishing->depth]->site;
    }
    kith_text_release(&text);
    return problem;
}
