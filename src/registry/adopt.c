/* Types can refer to each other in cycles, so they cannot be interned by their bytes: a type is
 * made anew if its declaration differs from the installed one, or if it refers to one that is made
 * anew. */
#include "registry/adopt.h"

#include "base/text/text.h"
#include "registry/registry.h"

#include <stdlib.h>

enum {
    CHANGED = 1,
    HOLDS_ENTITIES = 2,
    HOLDS_MODES = 4
};

/* One of the types that refer to a type. */
typedef struct user {
    size_t position;
    struct user *next;
} user;

typedef struct adoption {
    kith_registry *registry;
    kith_arena scratch, kept;
    kith_schema drafts;
    const void **signatures;
    user **users;
    uint8_t *flags;
    const kith_type **types; /* the result */
    bool failed;
} adoption;

static void *checked(adoption *work, void *memory) {
    work->failed = work->failed || !memory;
    return memory;
}

static const void *stored(adoption *work, const void *bytes, size_t size) {
    const void *copy = kith_store_bytes(work->registry, bytes, size);
    work->failed = work->failed || !copy;
    return copy;
}

static const char *stored_text(adoption *work, const char *text) {
    return stored(work, text, text ? strlen(text) : 0);
}

static kith_names stored_names(adoption *work, kith_names names) {
    work->failed = !kith_store_names(work->registry, names, &names) || work->failed;
    return names;
}

static size_t position_of(const adoption *work, const kith_type *type) {
    const size_t position = kith_schema_position(&work->drafts, type->name, strlen(type->name));
    KITH_ASSERT(position < work->drafts.count);
    return position;
}

static int compare_types(const void *left, const void *right) {
    return strcmp((*(const kith_type *const *)left)->name,
                  (*(const kith_type *const *)right)->name);
}

static bool sort_drafts(adoption *work, const kith_type *const *drafts, size_t count) {
    const kith_type **sorted = kith_arena_zeroed(&work->scratch, count + 1, sizeof(void *));
    if (!sorted) {
        return false;
    }
    size_t total = 0;
    sorted[total++] = &work->registry->identifier;
    for (size_t i = 0; i < count; i++) {
        if (strcmp(drafts[i]->name, KITH_IDENTIFIER_NAME) != 0) {
            sorted[total++] = drafts[i];
        }
    }
    qsort((void *)sorted, total, sizeof(void *), compare_types);
    work->drafts = (kith_schema){sorted, total};
    work->signatures = checked(work, kith_arena_zeroed(&work->scratch, total, sizeof(void *)));
    work->users = checked(work, kith_arena_zeroed(&work->scratch, total, sizeof(void *)));
    work->flags = checked(work, KITH_ARENA_NEW(&work->scratch, uint8_t, total));
    return !work->failed;
}

static void add_number(kith_text *text, size_t number) {
    const uint32_t word = (uint32_t)number;
    kith_text_add_bytes(text, &word, sizeof word);
}

static void add_string(kith_text *text, const char *string) {
    string = string ? string : "";
    kith_text_add_bytes(text, string, strlen(string) + 1);
}

static void add_names(kith_text *text, kith_names names) {
    add_number(text, names.count);
    for (size_t i = 0; i < names.count; i++) {
        add_string(text, names.items[i]);
    }
}

static void add_value(kith_text *text, kith_value value) {
    add_number(text, value.type ? value.type->size : 0);
    if (value.type) {
        kith_text_add_bytes(text, value.data, value.type->size);
    }
}

/* What a container holds in the end. */
static const kith_type *innermost(const kith_type *type) {
    while (type->element) {
        type = type->element;
    }
    return type;
}

static void add_field(kith_text *text, const kith_type_field *field) {
    add_string(text, field->name);
    add_string(text, field->doc);
    add_string(text, field->type->name);
    add_number(text, kith_kind_is(innermost(field->type)->kind, KITH_TRAIT_YIELDS));
    add_value(text, (kith_value){field->type, field->initial});
    add_value(text, field->min);
    add_value(text, field->max);
    add_names(text, field->has);
    add_names(text, field->formerly);
    add_string(text, field->key);
    add_string(text, field->from);
    const bool options[] = {field->required, field->owned, field->unique, field->abstract,
                            field->state};
    kith_text_add_bytes(text, options, sizeof options);
}

static void add_fields(kith_text *text, const kith_type *type) {
    add_number(text, type ? type->field_count : 0);
    for (size_t i = 0; type && i < type->field_count; i++) {
        add_field(text, &type->fields[i]);
    }
}

/* Interned bytes that are equal for two types exactly if their own declarations are. The types they
 * refer to count by name alone. */
static const void *signature_of(adoption *work, const kith_type *type, kith_text *text) {
    kith_text_truncate(text, 0);
    add_number(text, type->kind);
    add_string(text, type->name);
    add_string(text, type->doc);
    add_string(text, type->provides);
    add_number(text, type->storage);
    add_names(text, type->formerly);
    add_names(text, type->needs);
    add_names(text, type->conflicts);
    add_number(text, (type->exclusive ? 1U : 0U) | (type->despawn_with_target ? 2U : 0U));
    add_fields(text, type->row ? type->row : type);
    if (type->row) {
        add_value(text, (kith_value){type, type->initial});
    }
    add_number(text, type->case_count);
    for (size_t i = 0; i < type->case_count; i++) {
        add_string(text, type->cases[i].name);
        add_string(text, type->cases[i].doc);
        add_names(text, type->cases[i].formerly);
        add_fields(text, type->cases[i].type);
    }
    work->failed = work->failed || text->failed;
    return work->failed ? NULL : stored(work, text->bytes, text->length);
}

static const kith_type *installed(const adoption *work, size_t position) {
    const char *name = work->drafts.types[position]->name;
    const kith_schema *schema = work->registry->schema;
    return schema ? kith_schema_find(schema, name, strlen(name)) : &work->registry->identifier;
}

static const void *fingerprint(adoption *work) {
    kith_text text = {.allocator = &work->registry->allocator};
    for (size_t i = 0; i < work->drafts.count; i++) {
        const kith_type *old = installed(work, i);
        work->signatures[i] = signature_of(work, work->drafts.types[i], &text);
        if (!old || signature_of(work, old, &text) != work->signatures[i]) {
            work->flags[i] = CHANGED;
        }
    }
    kith_text_release(&text);
    return work->failed ? NULL
                        : stored(work, work->signatures, work->drafts.count * sizeof(void *));
}

static void note_use(adoption *work, size_t position, const kith_type *used) {
    user *use = used && kith_kind_is(used->kind, KITH_TRAIT_DECLARED)
                    ? checked(work, KITH_ARENA_NEW(&work->scratch, user, 1))
                    : NULL;
    if (use) {
        user **first = &work->users[position_of(work, used)];
        *use = (user){position, *first};
        *first = use;
    }
}

static void note_uses(adoption *work, size_t position, const kith_type *holder) {
    for (size_t i = 0; holder && i < holder->field_count; i++) {
        const kith_type *used = holder->fields[i].type;
        for (; used->element; used = used->element) {
            note_use(work, position, used->key);
        }
        if (used->kind == KITH_KIND_ENTITY) {
            work->flags[position] |= HOLDS_ENTITIES;
        }
        if (used->kind == KITH_KIND_MODE && !work->drafts.types[position]->row) {
            work->flags[position] |= HOLDS_MODES;
        }
        note_use(work, position, used);
    }
}

/* Gives a flag to every type that reaches one which has it. A reference holds nothing of its
 * record.
 */
static void spread(adoption *work, uint8_t flag) {
    size_t *waiting = checked(work, KITH_ARENA_NEW(&work->scratch, size_t, work->drafts.count));
    size_t count = 0;
    for (size_t i = 0; waiting && i < work->drafts.count; i++) {
        if (work->flags[i] & flag) {
            waiting[count++] = i;
        }
    }
    while (count) {
        for (const user *use = work->users[waiting[--count]]; use; use = use->next) {
            if (!(work->flags[use->position] & flag) &&
                (flag == CHANGED || !work->drafts.types[use->position]->row)) {
                work->flags[use->position] |= flag;
                waiting[count++] = use->position;
            }
        }
    }
}

static const kith_type *adopted(adoption *work, const kith_type *draft) {
    if (kith_kind_is(draft->kind, KITH_TRAIT_PRIMITIVE)) {
        return kith_type_primitive(work->registry, draft->kind);
    }
    if (!draft->element) {
        return work->types[position_of(work, draft)];
    }
    const kith_type *element = adopted(work, draft->element);
    const kith_type *key = draft->key ? adopted(work, draft->key) : NULL;
    const kith_type *container =
        element ? kith_type_container(work->registry, draft->kind, key, element) : NULL;
    work->failed = work->failed || !container;
    return container;
}

static kith_value adopted_bound(adoption *work, kith_value bound) {
    return bound.type
               ? (kith_value){adopted(work, bound.type), stored(work, bound.data, bound.type->size)}
               : bound;
}

/* All but the fields and cases, so that other types can refer to it. */
static kith_type *copy_head(adoption *work, const kith_type *draft) {
    kith_type *type = checked(work, kith_arena_copy(&work->kept, draft, sizeof *draft));
    if (type) {
        type->holds_entities = type->holds_modes = false;
        type->name = stored_text(work, draft->name);
        type->doc = stored_text(work, draft->doc);
        type->initial = stored(work, draft->initial, draft->size);
        type->provides = draft->provides ? stored_text(work, draft->provides) : NULL;
        type->formerly = stored_names(work, draft->formerly);
        type->needs = stored_names(work, draft->needs);
        type->conflicts = stored_names(work, draft->conflicts);
    }
    return work->failed ? NULL : type;
}

static void copy_fields(adoption *work, kith_type *type) {
    kith_type_field *fields = checked(
        work, kith_arena_copy(&work->kept, type->fields, type->field_count * sizeof *fields));
    for (size_t i = 0; !work->failed && i < type->field_count; i++) {
        kith_type_field *field = &fields[i];
        field->name = stored_text(work, field->name);
        field->doc = stored_text(work, field->doc);
        field->initial = stored(work, field->initial, field->type->size);
        field->type = adopted(work, field->type);
        field->min = adopted_bound(work, field->min);
        field->max = adopted_bound(work, field->max);
        field->has = stored_names(work, field->has);
        field->formerly = stored_names(work, field->formerly);
        field->key = field->key ? stored_text(work, field->key) : NULL;
        field->from = field->from ? stored_text(work, field->from) : NULL;
        type->holds_entities = type->holds_entities || (field->type && field->type->holds_entities);
        type->holds_modes = type->holds_modes || (field->type && field->type->holds_modes);
    }
    type->fields = type->field_count ? fields : NULL;
}

/* A struct that belongs to a case or a record type. */
static const kith_type *copy_inner(adoption *work, const kith_type *draft_or_null) {
    kith_type *type = draft_or_null ? copy_head(work, draft_or_null) : NULL;
    if (type) {
        copy_fields(work, type);
    }
    return type;
}

static void copy_cases(adoption *work, kith_type *type) {
    kith_type_case *cases =
        checked(work, kith_arena_copy(&work->kept, type->cases, type->case_count * sizeof *cases));
    for (size_t i = 0; !work->failed && i < type->case_count; i++) {
        cases[i].name = stored_text(work, cases[i].name);
        cases[i].doc = stored_text(work, cases[i].doc);
        cases[i].formerly = stored_names(work, cases[i].formerly);
        cases[i].type = copy_inner(work, cases[i].type);
    }
    type->cases = type->case_count ? cases : NULL;
}

static void copy_types(adoption *work) {
    const size_t count = work->drafts.count;
    kith_type **fresh = checked(work, kith_arena_zeroed(&work->scratch, count, sizeof(void *)));
    work->types = checked(work, kith_arena_zeroed(&work->kept, count, sizeof(void *)));
    for (size_t i = 0; !work->failed && i < count; i++) {
        fresh[i] = work->flags[i] & CHANGED ? copy_head(work, work->drafts.types[i]) : NULL;
        if (fresh[i]) {
            fresh[i]->holds_entities = work->flags[i] & HOLDS_ENTITIES;
            fresh[i]->holds_modes = work->flags[i] & HOLDS_MODES;
        }
        work->types[i] = fresh[i] ? fresh[i] : installed(work, i);
    }
    for (size_t i = 0; !work->failed && i < count; i++) {
        if (fresh[i]) {
            copy_fields(work, fresh[i]);
            copy_cases(work, fresh[i]);
            fresh[i]->row = copy_inner(work, fresh[i]->row);
        }
    }
}

static const kith_schema *make_schema(adoption *work, const void *print) {
    for (size_t i = 0; i < work->drafts.count; i++) {
        const kith_type *draft = work->drafts.types[i];
        note_uses(work, i, draft->row ? draft->row : draft);
        for (size_t j = 0; j < draft->case_count; j++) {
            note_uses(work, i, draft->cases[j].type);
        }
    }
    spread(work, CHANGED);
    spread(work, HOLDS_ENTITIES);
    spread(work, HOLDS_MODES);
    copy_types(work);
    kith_stored_schema *made = KITH_ARENA_NEW(&work->kept, kith_stored_schema, 1);
    if (work->failed || !made) {
        kith_arena_release(&work->kept);
        return NULL;
    }
    *made = (kith_stored_schema){
        {work->types, work->drafts.count}, print, work->kept, work->registry->schemas};
    work->registry->schemas = made;
    return &made->schema;
}

static const kith_schema *find_or_make(adoption *work) {
    const void *print = fingerprint(work);
    for (const kith_stored_schema *old = work->registry->schemas; old; old = old->older) {
        if (old->fingerprint == print) {
            return &old->schema;
        }
    }
    return print ? make_schema(work, print) : NULL;
}

const kith_schema *kith_schema_adopt(kith_registry *registry, const kith_type *const *drafts,
                                     size_t count) {
    adoption work = {.registry = registry,
                     .scratch = {.allocator = &registry->allocator},
                     .kept = {.allocator = &registry->allocator}};
    const kith_schema *schema = sort_drafts(&work, drafts, count) ? find_or_make(&work) : NULL;
    kith_arena_release(&work.scratch);
    return schema;
}
