#include "patch/diff/renames.h"

#include "base/text/text.h"
#include "registry/registry.h"

const kith_entity_static_data *kith_successor_of(const kith_renames *renames, kith_static_id id) {
    const kith_id_change fate = renames->changes_by_id
                                    ? (kith_id_change)renames->changes_by_id[id.index]
                                    : KITH_ID_UNCHANGED;
    if (fate == KITH_ID_UNCHANGED) {
        return kith_static_data_own(renames->registry, id);
    }
    return fate == KITH_ID_CHANGED ? renames->successors[id.index] : NULL;
}

kith_static_id kith_mover_to(const kith_renames *renames, const kith_entity_static_data *child) {
    const kith_static_id mover =
        renames->movers ? renames->movers[child->id.index] : (kith_static_id){0};
    return kith_static_id_equal(mover, child->id) ? (kith_static_id){0} : mover;
}

bool kith_child_moves(const kith_renames *renames, kith_static_id id) {
    const kith_entity_static_data *successor = kith_successor_of(renames, id);
    return successor && kith_static_id_equal(kith_mover_to(renames, successor), id);
}

bool kith_is_child_of(const kith_entity_static_data *child, const kith_entity_static_data *parent) {
    if (!child || !parent || !child->child_name) {
        return false;
    }
    const size_t length = (size_t)(child->child_name - child->name) - 1;
    return strncmp(child->name, parent->name, length) == 0 && !parent->name[length];
}

static bool lies_beneath(const kith_entity_static_data *data, const char *holder) {
    const size_t length = strlen(holder);
    return strncmp(data->name, holder, length) == 0 && data->name[length] == '/';
}

static bool share_a_root(const kith_entity_static_data *child,
                         const kith_entity_static_data *other) {
    const size_t length = strcspn(other->name, "/");
    return strncmp(child->name, other->name, length) == 0 && child->name[length] == '/';
}

bool kith_child_departs(const kith_renames *renames, kith_static_id id,
                        const kith_entity_static_data *tree) {
    const kith_entity_static_data *successor = kith_successor_of(renames, id);
    return successor && !kith_static_id_equal(successor->id, id) && !share_a_root(successor, tree);
}

typedef struct search {
    kith_renames *renames;
    KITH_VECTOR(kith_static_id) matched; /* each has a successor, whose children claim its own */
    size_t next;                         /* the first of those whose turn has not come */
    kith_text name;
    bool whole_ids; /* some child was claimed by its whole id */
    bool failed;
} search;

static void bequeath(search *work, kith_static_id id, const kith_entity_static_data *successor) {
    kith_renames *renames = work->renames;
    renames->changes_by_id[id.index] = KITH_ID_CHANGED;
    renames->successors[id.index] = successor;
    renames->renames = renames->renames || !kith_static_id_equal(id, successor->id);
    work->failed |= kith_static_data_last(renames->registry, id) &&
                    !KITH_PUSH(&renames->registry->allocator, &work->matched, id);
}

static bool claim(search *work, kith_static_id id, const kith_entity_static_data *successor) {
    const bool unclaimed =
        kith_static_data_last(work->renames->registry, id) && !kith_successor_of(work->renames, id);
    if (unclaimed) {
        bequeath(work, id, successor);
    }
    return unclaimed;
}

static kith_static_id id_named(const search *work, const char *name) {
    return (kith_static_id){
        kith_dictionary_find(&work->renames->registry->id_names, name, strlen(name))};
}

static kith_static_id id_beneath(search *work, kith_static_id holder, const char *path) {
    kith_text_truncate(&work->name, 0);
    kith_text_add(&work->name, kith_static_id_name(work->renames->registry, holder));
    kith_text_add_char(&work->name, '/');
    kith_text_add(&work->name, path);
    return id_named(work, kith_text_string(&work->name));
}

/* An id that an earlier reload renamed has no instances left, and keeps its meaning. */
static void claim_child(search *work, kith_static_id parent, const char *name,
                        const kith_entity_static_data *successor) {
    const kith_static_id id = id_beneath(work, parent, name);
    if (kith_static_id_equal(id, kith_static_id_current(work->renames->registry, id))) {
        claim(work, id, successor);
    }
}

/* A child that leaves its tree stays in it after all, if its parent gains one that extends it. */
static void prefer_replacement(kith_renames *renames, kith_static_id id) {
    const kith_entity_static_data *above =
        kith_static_data_above(kith_static_data_last(renames->registry, id));
    const kith_entity_static_data *parent = above ? kith_successor_of(renames, above->id) : NULL;
    for (size_t i = 0; parent && i < parent->child_count && kith_child_departs(renames, id, parent);
         i++) {
        const kith_entity_static_data *child = parent->children[i];
        if (kith_static_data_is_a(child, renames->successors[id.index]->id) &&
            !kith_child_once_named(above, child->child_name, strlen(child->child_name))) {
            renames->successors[id.index] = child;
        }
    }
}

static void match_children(search *work, kith_static_id id) {
    if (!kith_static_id_equal(id, work->renames->successors[id.index]->id)) {
        prefer_replacement(work->renames, id);
    }
    const kith_entity_static_data *after = work->renames->successors[id.index];
    for (size_t i = 0; !kith_static_id_equal(id, after->id) && i < after->child_count; i++) {
        claim_child(work, id, after->children[i]->child_name, after->children[i]);
    }
    for (size_t i = 0; i < after->child_count; i++) {
        const kith_entity_static_data *child = after->children[i];
        for (size_t j = 0; j < child->formerly.count; j++) {
            if (!strchr(child->formerly.items[j], '/')) {
                claim_child(work, id, child->formerly.items[j], child);
            }
        }
    }
}

/* A child's former name without a slash is no id, but its name under the same parent. */
static void claim_former_ids(search *work, const kith_entity_static_data *data) {
    for (size_t i = 0; data && i < data->formerly.count; i++) {
        const bool of_child = strchr(data->formerly.items[i], '/') != NULL;
        if (of_child || !data->child_name) {
            const kith_static_id id = id_named(work, data->formerly.items[i]);
            const bool claimed = claim(work, id, data);
            claim(work, kith_static_id_current(data->registry, id), data);
            work->whole_ids = work->whole_ids || (claimed && of_child);
        }
    }
}

/* In an abstract tree a path can dangle, so a child that comes or goes concerns all the others. */
static void reach_tree(kith_renames *renames, const kith_entity_static_data *data) {
    renames->changes_by_id[data->id.index] = KITH_ID_CHANGED;
    renames->successors[data->id.index] = data;
    for (size_t i = 0; i < data->child_count; i++) {
        reach_tree(renames, data->children[i]);
    }
}

static void note_changes(search *work, const kith_changes *changes) {
    kith_renames *renames = work->renames;
    const kith_registry *registry = renames->registry;
    bool any_deleted = false;
    for (size_t i = 0; i < changes->list.count; i++) {
        const kith_change *change = &changes->list.items[i];
        if (!change->after) {
            renames->changes_by_id[change->id.index] = KITH_ID_DELETED;
            any_deleted = true;
            continue;
        }
        bequeath(work, change->id, change->after);
        if (change->before && change->after->abstract && !change->after->child_name) {
            reach_tree(renames, change->after);
        }
    }
    for (size_t i = 0; i < changes->list.count; i++) {
        claim_former_ids(work, changes->list.items[i].after);
    }
    /* The successor may have been written first. */
    const size_t limit = any_deleted || registry->any_heritage ? kith_static_id_limit(registry) : 0;
    for (kith_static_id id = {1}; id.index < limit; id.index++) {
        if (any_deleted && kith_static_data_own(registry, id)) {
            claim_former_ids(work, kith_successor_of(renames, id));
        } else if (kith_static_slot_at(registry, id)->heritage && !kith_successor_of(renames, id)) {
            renames->changes_by_id[id.index] = KITH_ID_DELETED;
        }
    }
}

static void match_waiting(search *work) {
    while (work->next < work->matched.count) {
        match_children(work, work->matched.items[work->next++]);
    }
}

/* A child that has left an ancestor's tree, or has been replaced in it, takes the copies that were
 * inherited from it along. */
static void follow_original(search *work, const kith_entity_static_data *child) {
    for (const kith_entity_static_data *holder = kith_static_data_above(child); holder;
         holder = kith_static_data_above(holder)) {
        for (size_t i = holder->ancestor_count; i--;) {
            const kith_static_id original =
                id_beneath(work, holder->ancestors[i], child->name + strlen(holder->name) + 1);
            const kith_entity_static_data *next = kith_successor_of(work->renames, original);
            const kith_entity_static_data *ancestor =
                kith_successor_of(work->renames, holder->ancestors[i]);
            if (next && ancestor && lies_beneath(next, ancestor->name)) {
                const kith_entity_static_data *heir = kith_successor_of(work->renames, holder->id);
                const char *path = next->name + strlen(ancestor->name) + 1;
                next = heir ? kith_successor_of(work->renames, id_beneath(work, heir->id, path))
                            : NULL;
            }
            if (next) {
                claim(work, child->id, next);
            }
        }
    }
}

/* Those that stay under their parent take their places first, and then those that move. */
static void place_children(kith_renames *renames, const kith_entity_static_data *before,
                           const char *root, bool moving) {
    const kith_entity_static_data *after = kith_successor_of(renames, before->id);
    for (size_t i = 0; i < before->child_count; i++) {
        const kith_entity_static_data *child = before->children[i];
        const kith_entity_static_data *next = kith_successor_of(renames, child->id);
        if (next && lies_beneath(next, root) && !renames->movers[next->id.index].index &&
            kith_is_child_of(next, after) != moving) {
            renames->movers[next->id.index] = moving ? child->id : next->id;
        }
        place_children(renames, child, root, moving);
    }
}

static void find_movers(search *work, kith_arena *arena) {
    kith_renames *renames = work->renames;
    const kith_registry *registry = renames->registry;
    renames->movers = KITH_ARENA_NEW(arena, kith_static_id, kith_static_id_limit(registry));
    work->failed |= !renames->movers;
    for (size_t i = 0; renames->movers && i < work->matched.count; i++) {
        const kith_static_id id = work->matched.items[i];
        const kith_static_slot *slot = kith_static_slot_at(registry, id);
        if (!slot->last->child_name && !slot->renamed_to.index) {
            place_children(renames, slot->last, renames->successors[id.index]->name, false);
            place_children(renames, slot->last, renames->successors[id.index]->name, true);
        }
    }
}

static bool make_room(kith_renames *renames, kith_arena *arena) {
    const size_t limit = kith_static_id_limit(renames->registry);
    if (!renames->changes_by_id) {
        renames->successors =
            (const kith_entity_static_data **)kith_arena_allocate(arena, limit * sizeof(void *));
        renames->changes_by_id = renames->successors ? KITH_ARENA_NEW(arena, uint8_t, limit) : NULL;
    }
    return renames->changes_by_id != NULL;
}

/* Recurses no deeper than a definition's tree. */
static void set_fate(kith_renames *renames, const kith_entity_static_data *from,
                     kith_id_change fate) {
    renames->changes_by_id[from->id.index] = (uint8_t)fate;
    for (size_t i = 0; i < from->child_count; i++) {
        set_fate(renames, from->children[i], fate);
    }
}

static bool match_tree(kith_renames *renames, const kith_entity_static_data *from,
                       const kith_entity_static_data *to, kith_text *name) {
    renames->changes_by_id[from->id.index] = KITH_ID_CHANGED;
    renames->successors[from->id.index] = to;
    for (size_t i = 0; !name->failed && i < from->child_count; i++) {
        const kith_entity_static_data *child = from->children[i];
        const kith_entity_static_data *next = i < to->child_count ? to->children[i] : NULL;
        if (!next || strcmp(next->child_name, child->child_name) != 0) {
            kith_text_truncate(name, 0);
            kith_text_format(name, "%s/%s", to->name, child->child_name);
            const kith_registry *registry = renames->registry;
            next = kith_static_data_own(registry,
                                        kith_static_id_find(registry, kith_text_string(name)));
        }
        if (next) {
            match_tree(renames, child, next, name);
        }
    }
    return !name->failed;
}

bool kith_renames_begin_becoming(kith_renames *renames, const kith_entity_static_data *from,
                                 const kith_entity_static_data *to, kith_arena *arena) {
    if (!make_room(renames, arena)) {
        return false;
    }
    kith_text name = {.allocator = arena->allocator};
    set_fate(renames, from, KITH_ID_DELETED);
    const bool done = match_tree(renames, from, to, &name);
    kith_text_release(&name);
    return done;
}

void kith_renames_end_becoming(kith_renames *renames, const kith_entity_static_data *from) {
    if (renames->changes_by_id) {
        set_fate(renames, from, KITH_ID_UNCHANGED);
    }
}

bool kith_renames_find(kith_renames *renames, const kith_installation *installation,
                       kith_arena *arena) {
    const kith_registry *registry = installation->registry;
    *renames = (kith_renames){.registry = registry};
    if (!make_room(renames, arena)) {
        return false;
    }
    search work = {.renames = renames, .name = {.allocator = &registry->allocator}};
    note_changes(&work, &installation->changes);
    match_waiting(&work);
    for (size_t i = 0; work.whole_ids && i < installation->changes.list.count; i++) {
        const kith_change *change = &installation->changes.list.items[i];
        if (!kith_successor_of(renames, change->id)) {
            follow_original(&work, change->before);
            match_waiting(&work);
        }
    }
    if (work.whole_ids) {
        find_movers(&work, arena);
    }
    const bool done = !work.failed && !work.name.failed;
    KITH_VECTOR_RELEASE(&registry->allocator, &work.matched);
    kith_text_release(&work.name);
    return done;
}

void kith_renames_commit(const kith_renames *renames, kith_registry *registry) {
    for (uint32_t index = 1; renames->renames && index < kith_static_id_limit(registry); index++) {
        if (renames->changes_by_id[index] == KITH_ID_CHANGED &&
            renames->successors[index]->id.index != index) {
            kith_static_id_rename(registry, (kith_static_id){index},
                                  renames->successors[index]->id);
        }
    }
}
