#include "inspector/api/search.h"

#include "inspector/api/entity.h"
#include "loader/model/path.h"
#include "world/storage/storage.h"

#include <inttypes.h>
#include <kith/tree.h>
#include <kith/uid.h>

enum {
    MOST_TERMS = 16,
    USUAL_PAGE = 100,
    SLOTS_PER_LOOK = 256 /* at the clock */
};

typedef enum verdict {
    UNASKED,
    YES,
    NO
} verdict;

/* One word of a search: a component, a UID or a definition. */
typedef struct term {
    const char *text;
    kith_component component;
    kith_uid uid;
    kith_static_id ancestor;
    uint8_t *verdicts;   /* by static id */
    bool only_component; /* it is spelt exactly as one */
    bool negated;
    bool or_next; /* it and the next are alternatives */
} term;

typedef struct search {
    bool started, counts;
    term terms[MOST_TERMS];
    size_t term_count, id_limit;
    uint32_t next;  /* the slot to look at */
    uint64_t after; /* where the next page starts, plus 1 */
    size_t limit, found;
} search;

static kith_component component_in_other_case(const kith_component_table *table, const char *name) {
    for (size_t i = 1; i < table->entries.count; i++) {
        const kith_component_entry *entry = &table->entries.items[i];
        if (entry->type && !entry->retired && kith_same_letters(entry->type->info.name, name)) {
            return entry->type->handle;
        }
    }
    return (kith_component){0};
}

static bool add_term(kith_call *call, search *self, const char *text, size_t length, bool or_next) {
    const kith_registry *registry = call->api->registry;
    if (self->term_count == MOST_TERMS) {
        return kith_call_refuse(call, KITH_HTTP_BAD_REQUEST, "a search has at most %d words",
                                MOST_TERMS);
    }
    const bool negated = *text == '!';
    const char *word = kith_arena_string(&call->arena, text + negated, length - negated);
    uint8_t *verdicts = KITH_ARENA_NEW(&call->arena, uint8_t, self->id_limit);
    if (!word || !verdicts) {
        return kith_call_no_memory(call);
    }
    /* Not by the public calls, which would remember a miss for the game's next error. */
    const kith_name_entry named = kith_table_meaning(call->world->components, word);
    const kith_component exact = {named.built ? named.built : named.component};
    const kith_static_id ancestor = kith_stored_id(registry, NULL, word, strlen(word));
    self->terms[self->term_count++] =
        (term){.text = word,
               .component = exact.index || ancestor.index
                                ? exact
                                : component_in_other_case(call->world->components, word),
               .uid = kith_uid_parse(word),
               .ancestor = ancestor,
               .verdicts = verdicts,
               .only_component = exact.index != 0,
               .negated = negated,
               .or_next = or_next};
    return true;
}

static bool read_terms(kith_call *call, search *self, const char *text) {
    self->id_limit = kith_static_id_limit(call->api->registry);
    while (*(text += strspn(text, " |"))) {
        const size_t length = strcspn(text, " |");
        const char *rest = text + length + strspn(text + length, " ");
        if (!add_term(call, self, text, length, *rest == '|' && rest[strspn(rest, " |")])) {
            return false;
        }
        text = rest;
    }
    return true;
}

static bool is_instance(const search *self, const term *word, const kith_world *world,
                        kith_entity entity) {
    const kith_static_id id = kith_storage_origin(world, entity);
    uint8_t spare = UNASKED;
    uint8_t *known = id.index < self->id_limit ? &word->verdicts[id.index] : &spare;
    if (*known == UNASKED) {
        const kith_entity_static_data *data = kith_static_data_of(world, entity);
        *known = data && (kith_contains_letters(data->name, word->text) ||
                          (word->ancestor.index && kith_static_data_is_a(data, word->ancestor)))
                     ? YES
                     : NO;
    }
    return *known == YES;
}

static bool fits_word(const search *self, const term *word, const kith_world *world,
                      kith_entity entity) {
    if (!kith_uid_is_null(word->uid)) {
        return kith_uid_equal(word->uid, kith_uid_of(world, entity));
    }
    return (word->component.index && kith_has(world, entity, word->component)) ||
           (!word->only_component && is_instance(self, word, world, entity));
}

static bool matches(const search *self, const kith_world *world, kith_entity entity) {
    bool met = false;
    for (size_t i = 0; i < self->term_count; i++) {
        const term *word = &self->terms[i];
        met = met || word->negated != fits_word(self, word, world, entity);
        if (!word->or_next && !met) {
            return false;
        }
        met = met && word->or_next;
    }
    return self->term_count || !kith_parent(world, entity).bits;
}

/* `place` is what `from` must be for a page to start with it. False once no more are wanted. */
static bool take(kith_call *call, search *self, kith_entity entity, uint64_t place) {
    if (self->found < self->limit) {
        kith_text_add(&call->out, self->found ? ", " : "");
        kith_api_write_identity(&call->out, call->world, entity);
        kith_text_add_char(&call->out, '}');
    } else if (!self->after) {
        self->after = place + 1;
    }
    self->found++;
    return !self->after || self->counts;
}

static void list_children(kith_call *call, search *self, kith_entity parent) {
    const kith_world *world = call->world;
    kith_entity child = {kith_call_number(call, "from", 0, UINT64_MAX)};
    if (!kith_alive(world, parent)) {
        kith_call_refuse(call, KITH_HTTP_NOT_FOUND, "the parent is not alive");
    } else if (self->term_count || self->counts) {
        kith_call_refuse(call, KITH_HTTP_BAD_REQUEST, "'parent' goes with neither 'q' nor 'count'");
    }
    if (!kith_entity_equal(kith_parent(world, child), parent)) {
        child = kith_first_child(world, parent);
    }
    while (kith_call_ok(call) && child.bits && take(call, self, child, child.bits)) {
        child = kith_next_sibling(world, child);
    }
}

static void scan(kith_call *call, search *self) {
    while (self->next < kith_storage_limit(call->world)) {
        const uint32_t index = self->next++;
        const kith_entity entity = kith_storage_entity(call->world, index);
        if (entity.bits && matches(self, call->world, entity) && !take(call, self, entity, index)) {
            return;
        }
        if (self->next % SLOTS_PER_LOOK == 0 && kith_call_out_of_time(call)) {
            return;
        }
    }
}

static void start(kith_call *call, search *self) {
    self->started = true;
    self->limit = (size_t)kith_call_number(call, "limit", USUAL_PAGE, KITH_CALL_MOST_ITEMS);
    self->counts = kith_call_flag(call, "count");
    const kith_entity parent = {kith_call_number(call, "parent", 0, UINT64_MAX)};
    if (!read_terms(call, self, kith_call_text_or(call, "q", "")) || !kith_call_ok(call)) {
        return;
    }
    kith_text_add(&call->out, "{\"entities\": [");
    const term *first = self->terms;
    if (parent.bits) {
        list_children(call, self, parent);
    } else if (self->term_count == 1 && !first->negated && !kith_uid_is_null(first->uid)) {
        const kith_entity entity = kith_uid_find(call->world, first->uid);
        if (entity.bits) {
            take(call, self, entity, 0);
        }
    } else {
        self->next = (uint32_t)kith_call_number(call, "from", 0, UINT32_MAX);
        if (kith_call_ok(call)) {
            scan(call, self);
        }
    }
}

void kith_api_search(kith_call *call) {
    search *self = kith_call_progress(call, sizeof *self);
    if (!self) {
        return;
    }
    (self->started ? scan : start)(call, self);
    if (call->unfinished || !kith_call_ok(call)) {
        return;
    }
    if (self->after) {
        kith_text_format(&call->out, "], \"next\": \"%" PRIu64 "\"", self->after - 1);
    } else {
        kith_text_add(&call->out, "], \"next\": null");
    }
    if (self->counts) {
        kith_text_format(&call->out, ", \"count\": %zu", self->found);
    }
    kith_text_add_char(&call->out, '}');
}
