#include "edit/families.h"

#include "edit/lineage.h"

#include <string.h>

bool kith_entity_holds(const kith_entity_static_data *entity, const char *name, bool is_mode) {
    const kith_mode_static_data *mode = is_mode ? kith_static_data_find_mode(entity, name) : NULL;
    return is_mode ? mode && strcmp(mode->name, name) == 0 : kith_child_named(entity, name) != NULL;
}

typedef struct question {
    const char *name;
    bool is_mode, found;
} question;

static void ask_source(const kith_entity_static_data *source, void *context) {
    question *self = context;
    self->found = self->found || kith_entity_holds(source, self->name, self->is_mode);
}

bool kith_entity_inherits(const kith_entity_static_data *entity, const char *name, bool is_mode) {
    question self = {name, is_mode, false};
    kith_visit_sources(entity, ask_source, &self);
    return self.found;
}

void kith_families_add(kith_families *families, const char *id) {
    const kith_allocator *allocator = families->arena->allocator;
    const uint32_t number = KITH_RESERVE(allocator, &families->members, 1)
                                ? kith_dictionary_add(allocator, &families->ids, id, strlen(id))
                                : 0;
    families->failed |= !number;
    if (number > families->members.count) {
        families->members.items[families->members.count++] =
            (kith_family_member){.leader = number - 1};
    }
}

static uint32_t leader_of(kith_families *families, uint32_t position) {
    kith_family_member *members = families->members.items;
    while (members[position].leader != position) {
        position = members[position].leader = members[members[position].leader].leader;
    }
    return position;
}

static void add_holder(const kith_entity_static_data *entity, void *context) {
    kith_families *families = context;
    if (kith_entity_holds(entity, families->name, families->is_mode)) {
        kith_families_add(families, entity->name);
    }
}

/* The first member that an entity draws on leads, so that a base leads its descendants. */
static void join_member(const kith_entity_static_data *entity, void *context) {
    kith_families *families = context;
    const uint32_t number =
        kith_dictionary_find(&families->ids, entity->name, strlen(entity->name));
    if (number && families->joining) {
        const uint32_t leader = leader_of(families, families->joining - 1);
        families->members.items[leader_of(families, number - 1)].leader = leader;
    }
    families->joining = families->joining ? families->joining : number;
}

static void join_sources(const kith_entity_static_data *entity, void *context) {
    kith_families *families = context;
    families->joining = 0;
    kith_visit_sources(entity, join_member, families);
    join_member(entity, families);
}

static bool list_members(kith_families *families) {
    kith_family_member *members = families->members.items;
    const kith_key *ids = families->ids.keys.items;
    const uint32_t count = (uint32_t)families->members.count;
    const char **room = KITH_ARENA_NEW(families->arena, const char *, count);
    const char **next = room;
    for (uint32_t i = 0; i < count; i++) {
        members[leader_of(families, i)].family.count++;
    }
    for (uint32_t i = 0; room && i < count; i++) {
        const size_t size = members[i].family.count;
        if (size) {
            members[i].family = (kith_names){next, 1};
            *next = ids[i].text;
            next += size;
        }
    }
    for (uint32_t i = 0; room && i < count; i++) {
        kith_names *family = &members[leader_of(families, i)].family;
        if (members[i].leader != i) {
            room[(size_t)(family->items - room) + family->count++] = ids[i].text;
        }
    }
    return room != NULL;
}

bool kith_families_join(kith_families *families) {
    kith_visit_definitions(families->registry, add_holder, families);
    if (families->failed) {
        return false;
    }
    kith_visit_definitions(families->registry, join_sources, families);
    return list_members(families);
}

kith_names kith_family_of(kith_families *families, const char *id) {
    const uint32_t number = kith_dictionary_find(&families->ids, id, strlen(id));
    KITH_ASSERT(number);
    return families->members.items[leader_of(families, number - 1)].family;
}

void kith_families_release(kith_families *families) {
    kith_dictionary_release(families->arena->allocator, &families->ids);
    KITH_VECTOR_RELEASE(families->arena->allocator, &families->members);
}
