#include "patch/diff/heritage.h"

#include "base/text/text.h"
#include "patch/diff/orphan.h"
#include "registry/reflect/values.h"

typedef struct merger {
    kith_diffs *diffs;
    const kith_entity_static_data *dropped;
    KITH_VECTOR(kith_base) bases;
    KITH_VECTOR(kith_component_static_data) components;
    KITH_VECTOR(kith_relation_static_data) relations;
    KITH_VECTOR(kith_static_id) ancestors;
    bool failed;
} merger;

#define ADD(work, vector, item)                                                                    \
    ((work)->failed |= !KITH_PUSH((work)->diffs->arena->allocator, &(work)->vector, item))

static void add_base(merger *work, const kith_entity_static_data *base) {
    const kith_base entry = {base, base};
    if (base) {
        ADD(work, bases, entry);
    }
}

/* What it extends, and then its counterpart in what each child above it extends. */
static void find_bases(merger *work) {
    const kith_registry *registry = work->diffs->registry;
    const char *name = work->dropped->name;
    kith_text path = {.allocator = work->diffs->arena->allocator};
    for (const kith_entity_static_data *at = work->dropped; at && at->child_name;
         at = kith_static_data_above(at)) {
        for (size_t i = 0; i < at->parent_count; i++) {
            kith_text_truncate(&path, 0);
            kith_text_add(&path, kith_static_id_name(registry, at->parents[i]));
            kith_text_add(&path, name + strlen(at->name));
            const kith_static_id id = kith_static_id_find(registry, kith_text_string(&path));
            add_base(work, kith_static_data(registry, id));
        }
    }
    work->failed |= path.failed;
    kith_text_release(&path);
}

static void bring_up_to_date(merger *work) {
    kith_diffs *diffs = work->diffs;
    work->dropped = kith_orphan_migrate(diffs, work->dropped);
    work->failed |= !work->dropped;
    for (size_t i = 0; !work->failed && i < work->bases.count; i++) {
        kith_base *base = &work->bases.items[i];
        const kith_entity_static_data *now = kith_successor_of(&diffs->renames, base->now->id);
        base->now = now ? now : kith_orphan_migrate(diffs, base->now);
        base->then = kith_orphan_migrate(diffs, base->then);
        work->failed |= !base->now || !base->then;
    }
}

/* Components and pairs are merged alike: a component is an entry without a target. */
typedef kith_relation_static_data entry;

static size_t entry_count(const kith_entity_static_data *data) {
    return data->component_count + data->relation_count;
}

static entry entry_at(const kith_entity_static_data *data, size_t position) {
    return position < data->component_count ? (entry){.fields = data->components[position]}
                                            : data->relations[position - data->component_count];
}

/* The fields that the data has for the same component or pair, or NULL. */
static const char *counterpart(const kith_entity_static_data *data, entry wanted) {
    for (size_t i = 0; !wanted.target && i < data->component_count; i++) {
        if (data->components[i].type == wanted.fields.type) {
            return data->components[i].data;
        }
    }
    const entry *pair = wanted.target ? kith_static_pair_find(data, &wanted) : NULL;
    return pair && pair->fields.type == wanted.fields.type ? pair->fields.data : NULL;
}

static void add_entry(merger *work, entry added) {
    if (added.target) {
        ADD(work, relations, added);
    } else {
        ADD(work, components, added.fields);
    }
}

/* Of the bases that it agreed with, it takes the last that has changed. */
static void merge_field(const merger *work, entry own, const kith_type_field *field, char *out) {
    const char *value = (const char *)own.fields.data + field->offset;
    for (size_t i = 0; i < work->bases.count; i++) {
        const char *then = counterpart(work->bases.items[i].then, own);
        const char *now = counterpart(work->bases.items[i].now, own);
        then = then ? then : own.fields.type->initial;
        if (now && kith_values_equal(field->type, value, then + field->offset) &&
            !kith_values_equal(field->type, value, now + field->offset)) {
            memcpy(out + field->offset, now + field->offset, field->type->size);
        }
    }
}

/* Whether it came unchanged from a base, and none has it any more. */
static bool is_withdrawn(const merger *work, entry own) {
    bool inherited = false;
    for (size_t i = 0; i < work->bases.count; i++) {
        const char *then = counterpart(work->bases.items[i].then, own);
        if (counterpart(work->bases.items[i].now, own)) {
            return false;
        }
        inherited =
            inherited || (then && kith_values_equal(own.fields.type, then, own.fields.data));
    }
    return inherited;
}

static void merge_entry(merger *work, entry own) {
    const kith_type *type = own.fields.type;
    char *fields = kith_arena_copy(work->diffs->arena, own.fields.data, type->size);
    for (size_t i = 0; fields && i < type->field_count; i++) {
        merge_field(work, own, &type->fields[i], fields);
    }
    own.fields.data = fields ? kith_store_bytes(work->diffs->registry, fields, type->size) : NULL;
    work->failed |= !own.fields.data;
    add_entry(work, own);
}

/* Whether the child never had the chance to remove it, and no later base has it. */
static bool is_gained(const merger *work, size_t base, entry offered) {
    bool gained = !counterpart(work->dropped, offered);
    for (size_t i = 0; gained && i < work->bases.count; i++) {
        gained = !counterpart(work->bases.items[i].then, offered) &&
                 (i <= base || !counterpart(work->bases.items[i].now, offered));
    }
    return gained;
}

static void merge_entries(merger *work) {
    for (size_t i = 0; i < entry_count(work->dropped); i++) {
        if (!is_withdrawn(work, entry_at(work->dropped, i))) {
            merge_entry(work, entry_at(work->dropped, i));
        }
    }
    for (size_t base = 0; base < work->bases.count; base++) {
        const kith_entity_static_data *now = work->bases.items[base].now;
        for (size_t i = 0; i < entry_count(now); i++) {
            if (is_gained(work, base, entry_at(now, i))) {
                add_entry(work, entry_at(now, i));
            }
        }
    }
}

static void add_ancestor(merger *work, kith_static_id id) {
    for (size_t i = 0; i < work->ancestors.count; i++) {
        if (kith_static_id_equal(work->ancestors.items[i], id)) {
            return;
        }
    }
    ADD(work, ancestors, id);
}

static void merge_ancestors(merger *work) {
    for (size_t i = 0; i < work->bases.count; i++) {
        const kith_entity_static_data *now = work->bases.items[i].now;
        for (size_t j = 0; j < now->ancestor_count; j++) {
            add_ancestor(work, now->ancestors[j]);
        }
        if (kith_static_data_is_a(work->dropped, work->bases.items[i].then->id)) {
            add_ancestor(work, now->id);
        }
    }
    for (size_t i = 0; i < work->dropped->ancestor_count; i++) {
        bool inherited = false;
        for (size_t j = 0; !inherited && j < work->bases.count; j++) {
            inherited =
                kith_static_data_is_a(work->bases.items[j].then, work->dropped->ancestors[i]);
        }
        if (!inherited) {
            add_ancestor(work, work->dropped->ancestors[i]);
        }
    }
}

static const kith_entity_static_data *merge(merger *work, const kith_heritage **heritage) {
    kith_registry *registry = work->diffs->registry;
    merge_entries(work);
    merge_ancestors(work);
    const kith_heritage kept = {
        work->dropped,
        kith_store_bytes(registry, work->bases.items, work->bases.count * sizeof(kith_base)),
        work->bases.count};
    *heritage = kept.bases ? kith_store_bytes(registry, &kept, sizeof kept) : NULL;
    kith_entity_static_data draft = *work->dropped;
    draft.components = work->components.items;
    draft.component_count = work->components.count;
    draft.relations = work->relations.items;
    draft.relation_count = work->relations.count;
    draft.ancestors = work->ancestors.items;
    draft.ancestor_count = work->ancestors.count;
    return *heritage && !work->failed ? kith_store_definition(registry, &draft) : NULL;
}

const kith_entity_static_data *kith_follow_bases(kith_diffs *diffs,
                                                 const kith_entity_static_data *child,
                                                 const kith_heritage **heritage) {
    const kith_heritage *known = kith_static_slot_at(diffs->registry, child->id)->heritage;
    merger work = {.diffs = diffs, .dropped = known ? known->dropped : child};
    if (!known) {
        find_bases(&work);
    }
    for (size_t i = 0; known && i < known->base_count; i++) {
        ADD(&work, bases, known->bases[i]);
    }
    bring_up_to_date(&work);
    const kith_entity_static_data *after = work.failed ? NULL : work.dropped;
    after = after && work.bases.count ? merge(&work, heritage) : after;
    const kith_allocator *allocator = diffs->arena->allocator;
    KITH_VECTOR_RELEASE(allocator, &work.bases);
    KITH_VECTOR_RELEASE(allocator, &work.components);
    KITH_VECTOR_RELEASE(allocator, &work.relations);
    KITH_VECTOR_RELEASE(allocator, &work.ancestors);
    return after;
}
