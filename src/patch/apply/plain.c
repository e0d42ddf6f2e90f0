#include "patch/apply/plain.h"

#include "base/copy.h"
#include "registry/reflect/kind.h"
#include "registry/reflect/values.h"
#include "world/events/messages.h"

enum {
    GROUP = 64
};

static KITH_INLINE bool same_bytes(const void *left, const void *right, size_t size) {
    return size == sizeof(uint32_t) ? memcmp(left, right, sizeof(uint32_t)) == 0
                                    : memcmp(left, right, size) == 0;
}

static KITH_INLINE bool is_untouched(const kith_field_diff *field, const char *live) {
    const kith_type *type = field->before.type;
    if (!kith_kind_is(type->kind, KITH_TRAIT_BITWISE)) {
        return kith_values_equal(type, live, field->before.data);
    }
    return same_bytes(live, field->before.data, type->size);
}

static KITH_INLINE bool is_marked(const kith_world *world, kith_entity entity,
                                  const kith_part_diff *part, const kith_field_diff *field) {
    return kith_memo_get(world, entity, kith_mark_key(&part->after, field->member)) != 0;
}

static uint64_t game_change(const kith_world *world, kith_entity entity, kith_component component) {
    return kith_memo_get(world, entity, (kith_memo_key){KITH_MEMO_COMPONENT, component, 0});
}

static bool is_games_own(const kith_world *world, kith_entity entity, kith_component component) {
    return kith_note_of(world, entity, component).source.index ||
           game_change(world, entity, component) == KITH_GAME_ADDED;
}

/* Gives the number of fields written. */
static KITH_INLINE size_t write_untouched(kith_world *world, kith_entity entity,
                                          const kith_part_diff *part, char *component) {
    size_t written = 0;
    for (size_t i = 0; i < part->field_count; i++) {
        const kith_field_diff *field = &part->fields[i];
        char *live = component + field->member->offset;
        if (is_untouched(field, live) && !is_marked(world, entity, part, field)) {
            kith_copy(live, field->after.data, field->member->size);
            written++;
        }
    }
    if (written) {
        kith_change_mark(world, entity, part->component);
    }
    return written;
}

static KITH_INLINE void commit_instance(kith_patcher *patcher, kith_entity entity,
                                        const kith_diff *diff, char *first_component) {
    kith_world *world = patcher->world;
    const bool exceptions = world->graph.pairs.used || world->graph.memos.used;
    for (size_t i = 0; i < diff->part_count; i++) {
        const kith_part_diff *part = &diff->parts[i];
        char *component = i ? kith_storage_write(world, entity, part->component) : first_component;
        if (!component || (exceptions && is_games_own(world, entity, part->component))) {
            continue;
        }
        const size_t written = write_untouched(world, entity, part, component);
        patcher->left_alone += part->field_count - written;
        if (written) {
            kith_patcher_count(patcher, entity);
        }
    }
}

static KITH_INLINE const kith_diff *diff_of(const kith_patcher *patcher, kith_entity entity) {
    return patcher->diffs->by_id[kith_storage_origin(patcher->world, entity).index];
}

/* The most usual edit changes one number. True if the diff is like that, and no entity has anything
 * remembered of it. */
static bool is_one_value(const kith_world *world, const kith_diff *diff) {
    return diff->part_count == 1 && diff->parts->field_count == 1 && !world->graph.pairs.used &&
           !world->graph.memos.used &&
           kith_kind_is(diff->parts->fields->before.type->kind, KITH_TRAIT_BITWISE);
}

/* As commit_run, with all that the instances share read once. */
static size_t commit_one_value(kith_patcher *patcher, const kith_entity *entities, size_t count,
                               const kith_part_diff *part) {
    kith_world *world = patcher->world;
    const uint32_t id = kith_storage_origin(world, entities[0]).index;
    const kith_component component = part->component;
    const kith_field_diff field = *part->fields;
    const size_t offset = field.member->offset;
    const size_t size = field.member->size;
    const size_t compared = field.before.type->size;
    size_t i = 0;
    for (; i < count && kith_storage_origin(world, entities[i]).index == id; i++) {
        const kith_entity entity = entities[i];
        char *value = kith_storage_write(world, entity, component);
        if (value && same_bytes(value + offset, field.before.data, compared)) {
            kith_copy(value + offset, field.after.data, size);
            kith_change_mark(world, entity, component);
            kith_patcher_count(patcher, entity);
        } else {
            patcher->left_alone += value != NULL;
        }
    }
    return i;
}

/* Instances of one definition that follow each other mostly do so in their rows too. Gives how
 * many there were. */
static size_t commit_run(kith_patcher *patcher, const kith_entity *entities, size_t count) {
    const kith_world *world = patcher->world;
    const uint32_t id = kith_storage_origin(world, entities[0]).index;
    const kith_diff *diff = diff_of(patcher, entities[0]);
    if (is_one_value(world, diff)) {
        return commit_one_value(patcher, entities, count, diff->parts);
    }
    const kith_component first = diff->parts->component;
    size_t i = 0;
    for (; i < count && kith_storage_origin(world, entities[i]).index == id; i++) {
        commit_instance(patcher, entities[i], diff, kith_storage_write(world, entities[i], first));
    }
    return i;
}

/* Other neighbours may lie in any rows. In short loops, a group waits for memory together. */
static void commit_group(kith_patcher *patcher, const kith_entity *entities, size_t count) {
    const kith_diff *diffs[GROUP];
    kith_component firsts[GROUP];
    char *values[GROUP];
    for (size_t i = 0; i < count; i++) {
        diffs[i] = diff_of(patcher, entities[i]);
        firsts[i] = diffs[i]->parts->component;
        KITH_PREFETCH(diffs[i]->parts->fields);
    }
    for (size_t i = 0; i < count; i++) {
        values[i] = kith_storage_write(patcher->world, entities[i], firsts[i]);
        KITH_PREFETCH(values[i]);
    }
    for (size_t i = 0; i < count; i++) {
        commit_instance(patcher, entities[i], diffs[i], values[i]);
    }
}

void kith_commit_plain(kith_patcher *patcher) {
    for (size_t done = 0; done < patcher->plain.count;) {
        const kith_entity *entities = patcher->plain.items + done;
        const size_t left = patcher->plain.count - done;
        const size_t count = left < GROUP ? left : GROUP;
        if (diff_of(patcher, entities[0]) == diff_of(patcher, entities[count - 1])) {
            done += commit_run(patcher, entities, left);
        } else {
            commit_group(patcher, entities, count);
            done += count;
        }
    }
}

static bool needs_a_mark(const kith_world *world, kith_entity entity, const kith_part_diff *part) {
    const char *component = kith_storage_read(world, entity, part->component);
    for (size_t i = 0; component && i < part->field_count; i++) {
        const kith_field_diff *field = &part->fields[i];
        if (!is_untouched(field, component + field->member->offset) &&
            !is_marked(world, entity, part, field)) {
            return true;
        }
    }
    return false;
}

/* Whether it has notes, or memos other than its modes. */
static bool has_history(const kith_world *world, kith_entity entity) {
    const uint32_t first = kith_memo_first(world, entity);
    const uint32_t node = world->graph.pairs.used ? kith_node_of(world, entity) : 0;
    return (node && kith_node_at(world, node)->first_out) ||
           (first && (kith_memo_at(world, first)->sort != KITH_MEMO_MODES ||
                      kith_memo_at(world, first)->chain.next));
}

static bool is_usual(const kith_world *world, kith_entity entity, const kith_diff *diff,
                     bool history) {
    for (const kith_part_diff *part = diff->parts; part < diff->parts + diff->part_count; part++) {
        if ((history && (kith_note_of(world, entity, part->component).source.index ||
                         game_change(world, entity, part->component))) ||
            (part->field_count && needs_a_mark(world, entity, part))) {
            return false;
        }
    }
    return true;
}

static void announce(kith_world *world, kith_entity entity, const kith_route *route) {
    kith_callback_enter(world);
    for (size_t i = 0; i < route->count; i++) {
        kith_announce(world, route->parts[i].value ? KITH_TOPIC_ADDED : KITH_TOPIC_REMOVED, entity,
                      route->parts[i].component);
    }
    kith_callback_leave(world);
}

kith_status kith_switch_directly(kith_world *world, kith_entity entity, kith_diff *diff,
                                 bool *done) {
    const uint32_t needs_steps =
        kith_topic_bit(KITH_TOPIC_REMOVING) | kith_topic_bit(KITH_TOPIC_CHANGED);
    const bool history = has_history(world, entity);
    const bool looks_closer = history || diff->part_count != diff->route.count;
    *done = diff->direct && !(world->listening & needs_steps) &&
            (!looks_closer || is_usual(world, entity, diff, history));
    kith_status status = *done ? kith_memos_reserve(world, !diff->before->active_modes) : KITH_OK;
    status =
        status == KITH_OK && *done ? kith_route_take(world, entity, &diff->route, done) : status;
    if (status != KITH_OK || !*done) {
        return status;
    }
    kith_memo_put(world, entity, (kith_memo_key){.sort = KITH_MEMO_MODES},
                  diff->after->active_modes ? (uintptr_t)diff->after : 0);
    for (size_t i = 0; looks_closer && i < diff->part_count; i++) {
        const kith_part_diff *part = &diff->parts[i];
        char *component =
            part->field_count ? kith_storage_write(world, entity, part->component) : NULL;
        if (component) {
            write_untouched(world, entity, part, component);
        } else if (history && part->difference == KITH_DIFFERENCE_LOST) {
            kith_component_untie(world, entity, part->component);
        }
    }
    if (KITH_UNLIKELY(world->listening)) {
        announce(world, entity, &diff->route);
    }
    return KITH_OK;
}
