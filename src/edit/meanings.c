#include "edit/meanings.h"

#include "edit/families.h"
#include "loader/internal.h"
#include "registry/instance_fields.h"

#include <stdlib.h>

const char *kith_name_kind_word(size_t kind) {
    static const char *const words[] = {[KITH_NAME_DEFINITION] = "definition",
                                        [KITH_NAME_CHILD] = "child",
                                        [KITH_NAME_RECORD] = "record",
                                        [KITH_NAME_TYPE] = "type",
                                        [KITH_NAME_FIELD] = "field",
                                        [KITH_NAME_CASE] = "value",
                                        [KITH_NAME_MODE] = "mode",
                                        [KITH_NAME_CONSTANT] = "constant"};
    return kind < KITH_COUNT(words) ? words[kind] : NULL;
}

static char separator_of(kith_name_kind kind) {
    return kind == KITH_NAME_CHILD ? '/' : '.';
}

static bool is_inherited(kith_name_kind kind) {
    return kind == KITH_NAME_CHILD || kind == KITH_NAME_MODE;
}

void kith_text_add_meaning(kith_text *text, const kith_meaning *meaning) {
    if (meaning->owner) {
        kith_text_format(text, "%s%c", meaning->owner, separator_of(meaning->kind));
    }
    kith_text_add(text, meaning->name);
}

/* An occurrence, and what tells its meaning from others of that kind and name. */
typedef struct sighting {
    kith_occurrence occurrence;
    const char *group;
} sighting;

typedef struct search {
    const kith_project *project;
    const char *text; /* NULL for every name */
    size_t length;
    KITH_VECTOR(sighting) seen;
    kith_meanings *out;
    bool failed;
} search;

static bool could_mean(const search *self, const kith_occurrence *occurrence) {
    const size_t length = strlen(occurrence->name);
    if (length > self->length ||
        strcmp(self->text + self->length - length, occurrence->name) != 0) {
        return false;
    }
    return length == self->length || (occurrence->owner && self->text[self->length - length - 1] ==
                                                               separator_of(occurrence->kind));
}

/* No file can use a field of the instance. */
static bool can_be_unused(const search *self, const kith_occurrence *occurrence) {
    const kith_type *owner = occurrence->kind == KITH_NAME_FIELD && occurrence->owner
                                 ? kith_type_find(self->project->registry, occurrence->owner)
                                 : NULL;
    const kith_type_field *field = owner ? kith_type_find_field(owner, occurrence->name) : NULL;
    return !is_inherited(occurrence->kind) && !(field && kith_field_is_instances(field));
}

static void consider(const kith_occurrence *occurrence, void *context) {
    search *self = context;
    if (occurrence->role != KITH_NAME_FORMERLY &&
        (self->text ? could_mean(self, occurrence) : can_be_unused(self, occurrence))) {
        const sighting seen = {*occurrence, occurrence->owner ? occurrence->owner : ""};
        self->failed |= !KITH_PUSH(self->project->allocator, &self->seen, seen);
    }
}

static int compare_texts(const char *left, const char *right) {
    return left == right ? 0 : strcmp(left, right);
}

static int compare_names(const sighting *left, const sighting *right) {
    const int order = (int)left->occurrence.kind - (int)right->occurrence.kind;
    return order ? order : compare_texts(left->occurrence.name, right->occurrence.name);
}

static int compare_meanings(const sighting *left, const sighting *right) {
    const int order = compare_names(left, right);
    return order ? order : compare_texts(left->group, right->group);
}

static int compare_places(const kith_occurrence *left, const kith_occurrence *right) {
    const int order = compare_texts(left->file, right->file);
    if (order || left->offset != right->offset) {
        return order ? order : left->offset < right->offset ? -1 : 1;
    }
    return (left->start > right->start) - (left->start < right->start);
}

bool kith_same_occurrence(const kith_occurrence *left, const kith_occurrence *right) {
    return compare_places(left, right) == 0;
}

static int compare_sightings(const void *left_item, const void *right_item) {
    const sighting *left = left_item;
    const sighting *right = right_item;
    const int order = compare_meanings(left, right);
    return order ? order : compare_places(&left->occurrence, &right->occurrence);
}

static size_t run_length(const sighting *seen, size_t count,
                         int (*compare)(const sighting *, const sighting *)) {
    size_t length = 1;
    while (length < count && compare(seen, seen + length) == 0) {
        length++;
    }
    return length;
}

/* Whether what the text has before the name, if anything, is one of these owners. */
static bool is_asked_for(const search *self, const char *name, kith_names owners) {
    const size_t before = self->length - strlen(name);
    bool asked = before == 0;
    for (size_t i = 0; !asked && i < owners.count; i++) {
        asked = strlen(owners.items[i]) == before - 1 &&
                memcmp(owners.items[i], self->text, before - 1) == 0;
    }
    return asked;
}

static bool is_unused(const sighting *seen, size_t count) {
    bool declared = false;
    for (size_t i = 0; i < count; i++) {
        const kith_name_role role = seen[i].occurrence.role;
        if (role != KITH_NAME_DECLARES && role != KITH_NAME_PATCHES) {
            return false;
        }
        declared |= role == KITH_NAME_DECLARES;
    }
    return declared;
}

static void add_meaning(search *self, const sighting *seen, size_t count, kith_names holders) {
    const kith_occurrence *first = &seen->occurrence;
    const kith_names owners = holders.count ? holders : (kith_names){&seen->group, 1};
    if (self->text ? !is_asked_for(self, first->name, owners) : !is_unused(seen, count)) {
        return;
    }
    kith_occurrence *occurrences = KITH_ARENA_NEW(&self->out->arena, kith_occurrence, count);
    for (size_t i = 0; occurrences && i < count; i++) {
        occurrences[i] = seen[i].occurrence;
    }
    const kith_meaning meaning = {
        first->kind, seen->group[0] ? seen->group : NULL, first->name, occurrences, count, holders};
    self->failed |= !occurrences || !KITH_PUSH(self->project->allocator, &self->out->list, meaning);
}

/* Gives those of one child's or mode's name their family as their group. */
static bool group_by_family(kith_families *families, sighting *seen, size_t count) {
    for (size_t i = 0; i < count; i++) {
        /* A schema's default has no holder, and sorts first. It goes with one that has. */
        seen[i].group = seen[i].occurrence.owner ? seen[i].group : seen[count - 1].group;
        kith_families_add(families, seen[i].group);
    }
    if (!kith_families_join(families)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        seen[i].group = kith_family_of(families, seen[i].group).items[0];
    }
    qsort(seen, count, sizeof *seen, compare_sightings);
    return true;
}

/* Of one kind and name. */
static void add_meanings(search *self, sighting *seen, size_t count) {
    const bool inherited = is_inherited(seen->occurrence.kind);
    kith_families families = {.registry = self->project->registry,
                              .arena = &self->out->arena,
                              .name = seen->occurrence.name,
                              .is_mode = seen->occurrence.kind == KITH_NAME_MODE};
    self->failed |= inherited && !group_by_family(&families, seen, count);
    for (size_t length; !self->failed && count; seen += length, count -= length) {
        length = run_length(seen, count, compare_meanings);
        add_meaning(self, seen, length,
                    inherited ? kith_family_of(&families, seen->group) : (kith_names){0});
    }
    kith_families_release(&families);
}

static bool find(const kith_project *project, const char *text, kith_meanings *out) {
    *out = (kith_meanings){.arena = {.allocator = project->allocator}};
    search self = {.project = project, .text = text, .length = text ? strlen(text) : 0, .out = out};
    kith_visit_occurrences(project, NULL, consider, &self);
    if (self.seen.count) {
        qsort(self.seen.items, self.seen.count, sizeof(sighting), compare_sightings);
    }
    for (size_t i = 0, length; !self.failed && i < self.seen.count; i += length) {
        length = run_length(&self.seen.items[i], self.seen.count - i, compare_names);
        add_meanings(&self, &self.seen.items[i], length);
    }
    KITH_VECTOR_RELEASE(project->allocator, &self.seen);
    return !self.failed;
}

bool kith_find_meanings(const kith_project *project, const char *text, kith_meanings *out) {
    return find(project, text, out);
}

bool kith_find_unused(const kith_project *project, kith_meanings *out) {
    return find(project, NULL, out);
}

void kith_meanings_release(kith_meanings *meanings) {
    KITH_VECTOR_RELEASE(meanings->arena.allocator, &meanings->list);
    kith_arena_release(&meanings->arena);
}

const kith_meaning *kith_meaning_of(const kith_meanings *meanings,
                                    const kith_occurrence *occurrence) {
    for (size_t i = 0; i < meanings->list.count; i++) {
        const kith_meaning *meaning = &meanings->list.items[i];
        for (size_t at = 0; meaning->kind == occurrence->kind && at < meaning->count; at++) {
            if (kith_same_occurrence(&meaning->occurrences[at], occurrence)) {
                return meaning;
            }
        }
    }
    return NULL;
}

const kith_occurrence *kith_meaning_declaration(const kith_meaning *meaning) {
    const kith_occurrence *found = NULL;
    for (size_t i = 0; i < meaning->count; i++) {
        const kith_occurrence *occurrence = &meaning->occurrences[i];
        if (occurrence->role != KITH_NAME_DECLARES) {
            continue;
        }
        if (!occurrence->owner || strcmp(occurrence->owner, meaning->owner) == 0) {
            return occurrence;
        }
        found = found ? found : occurrence;
    }
    return found;
}
