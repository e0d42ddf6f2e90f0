#include "patch/diff/fields.h"

#include "registry/reflect/convert.h"
#include "registry/reflect/values.h"
#include "world/component/draw.h"

#include <string.h>

static const kith_initializer *initializer_of(const kith_part *part, const kith_member *member) {
    for (size_t i = 0; part->data && member && i < part->mapping->initializer_count; i++) {
        if (&part->type->info.members[part->mapping->initializers[i].member] == member) {
            return &part->mapping->initializers[i];
        }
    }
    return NULL;
}

static kith_value source_of(const kith_part *part, const kith_initializer *initializer) {
    if (!initializer) {
        return (kith_value){0};
    }
    const kith_type_field *source = initializer->source;
    return source ? (kith_value){source->type, (const char *)part->data->data + source->offset}
                  : kith_static_value(part->data);
}

static const kith_member *predecessor(const kith_part_diff *diff, bool reshaped, size_t position) {
    const kith_component_type *old = diff->before.type;
    if (!reshaped) {
        return &old->info.members[position];
    }
    const kith_member *member = &diff->after.type->info.members[position];
    const kith_member *found = kith_member_named(old, member->name);
    for (size_t i = 0; !found && i < member->formerly.count; i++) {
        const char *name = member->formerly.items[i];
        found = kith_member_named(diff->after.type, name) ? NULL : kith_member_named(old, name);
    }
    return found;
}

/* A renamed record is a difference: a live value that kept the old handle would look changed in
 * play. */
static bool differ(kith_diffs *diffs, kith_value before, kith_value after) {
    if (!before.type || before.type == after.type) {
        return !before.type || !kith_values_equal(after.type, before.data, after.data);
    }
    kith_migration migration = {.registry = diffs->registry, .scratch = diffs->arena};
    void *carried = kith_arena_copy(diffs->arena, after.type->initial, after.type->size);
    const bool same = carried && kith_migrate(&migration, before, after.type, carried) &&
                      !migration.failed && !migration.lost && !migration.renamed &&
                      kith_values_equal(after.type, carried, after.data);
    diffs->failed = diffs->failed || !carried || migration.failed;
    return !same;
}

void kith_list_dropped_fields(kith_diffs *diffs, kith_part_diff *diff) {
    /* Where no definition is known, whatever differs from the defaults is the game's. */
    kith_part before = diff->before;
    before.data = before.data ? before.data : before.mapping->defaults;
    const kith_component_info *info = &before.type->info;
    bool *kept = KITH_ARENA_NEW(diffs->arena, bool, info->member_count);
    kith_field_diff *dropped = KITH_ARENA_NEW(diffs->arena, kith_field_diff, info->member_count);
    diffs->failed = diffs->failed || !kept || !dropped;
    diff->dropped = dropped;
    for (size_t i = 0; !diffs->failed && i < diff->field_count; i++) {
        if (diff->fields[i].old) {
            kept[diff->fields[i].old - info->members] = true;
        }
    }
    for (size_t i = 0; !diffs->failed && i < before.mapping->initializer_count; i++) {
        const kith_initializer *initializer = &before.mapping->initializers[i];
        if (!initializer->derive && !kept[initializer->member]) {
            kept[initializer->member] = true;
            dropped[diff->dropped_count++] =
                (kith_field_diff){.old = &info->members[initializer->member],
                                  .old_initializer = diff->before.data ? initializer : NULL,
                                  .before = source_of(&before, initializer),
                                  .drawn = diff->before.data && initializer->drawn};
        }
    }
}

/* The range that the field's instances draw from, else the value that they all start with. */
static kith_value origin_of(const kith_part *part, const kith_initializer *initializer) {
    return initializer && initializer->drawn ? kith_draw_range(part, initializer)
                                             : source_of(part, initializer);
}

static kith_field_diff field_of(const kith_part_diff *diff, bool reshaped,
                                const kith_initializer *initializer) {
    kith_field_diff field = {.old = predecessor(diff, reshaped, initializer->member),
                             .member = &diff->after.type->info.members[initializer->member],
                             .initializer = initializer,
                             .after = source_of(&diff->after, initializer)};
    field.old_initializer = initializer_of(&diff->before, field.old);
    field.before = source_of(&diff->before, field.old_initializer);
    field.drawn = initializer->drawn || (field.old_initializer && field.old_initializer->drawn);
    return field;
}

static bool is_edited(kith_diffs *diffs, const kith_part_diff *diff, const kith_field_diff *field) {
    /* A derived field may keep a pointer into its source, which lasts, but under its old type. */
    return (field->initializer->derive && field->before.type != field->after.type) ||
           differ(diffs, origin_of(&diff->before, field->old_initializer),
                  origin_of(&diff->after, field->initializer));
}

/* Each initializer has one of twice as many turns, the copies ahead of the functions; else NULL. */
static const kith_initializer *initializer_in_turn(const kith_mapping *mapping, size_t turn) {
    const kith_initializer *initializer = &mapping->initializers[turn % mapping->initializer_count];
    return (initializer->derive != NULL) == (turn >= mapping->initializer_count) ? initializer
                                                                                 : NULL;
}

void kith_compare_fields(kith_diffs *diffs, kith_part_diff *diff, bool relinks) {
    const kith_mapping *mapping = diff->after.mapping;
    const bool reshaped = diffs->reshaped[diff->component.index] != NULL;
    kith_field_diff *fields =
        KITH_ARENA_NEW(diffs->arena, kith_field_diff, mapping->initializer_count);
    diffs->failed = diffs->failed || !fields;
    diff->fields = fields;
    for (size_t turn = 0; fields && turn < 2 * mapping->initializer_count; turn++) {
        const kith_initializer *initializer = initializer_in_turn(mapping, turn);
        if (!initializer) {
            continue;
        }
        kith_field_diff field = field_of(diff, reshaped, initializer);
        const bool follows = field.member->role != KITH_FIELD_STATE;
        field.edited = follows && is_edited(diffs, diff, &field);
        if (field.edited || reshaped || diff->difference == KITH_DIFFERENCE_PROVIDER ||
            (relinks && follows && field.after.type->holds_entities &&
             (!initializer->derive || initializer->live_source))) {
            fields[diff->field_count++] = field;
        }
    }
    if (reshaped) {
        kith_list_dropped_fields(diffs, diff);
    }
}

bool kith_list_fields(kith_arena *arena, kith_part part, const kith_member *member_or_null,
                      kith_part_diff *out) {
    const kith_mapping *mapping = part.mapping;
    kith_field_diff *fields = KITH_ARENA_NEW(arena, kith_field_diff, mapping->initializer_count);
    *out =
        (kith_part_diff){KITH_DIFFERENCE_VALUES, part.type->handle, part, part, .fields = fields};
    const kith_member *members = part.type->info.members;
    for (size_t turn = 0; fields && turn < 2 * mapping->initializer_count; turn++) {
        const kith_initializer *initializer = initializer_in_turn(mapping, turn);
        if (!initializer) {
            continue;
        }
        const kith_member *member = &members[initializer->member];
        const bool chosen =
            member->role == KITH_FIELD_COPIED && (!member_or_null || member == member_or_null);
        if (chosen || (member->role == KITH_FIELD_DERIVED && initializer->live_source)) {
            fields[out->field_count] = field_of(out, false, initializer);
            fields[out->field_count++].edited = true;
        }
    }
    return fields != NULL;
}
