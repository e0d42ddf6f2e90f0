#include "persist/save/values.h"

#include "persist/save/choose.h"
#include "persist/save/hook.h"
#include "registry/reflect/values.h"
#include "registry/store.h"

static bool points_as_defined(const kith_saver *saver, uint32_t holder, const void *live,
                              const void *baseline) {
    kith_entity entity;
    kith_entity path;
    memcpy(&entity, live, sizeof entity);
    memcpy(&path, baseline, sizeof path);
    const uint32_t target = kith_saved_tree_follow(&saver->tree, holder,
                                                   kith_stored_path(saver->world->registry, path));
    return kith_reference_to(saver, entity) ==
           (target == KITH_NOBODY ? KITH_REFERENCE_NULL : (uint64_t)KITH_REFERENCE_FIRST + target);
}

/* Whether a restore would give this value by itself. Paths start at `holder`.
 * Recursive, but entities lie only in structs and one list, of bounded depth. */
static bool is_untouched(const kith_saver *saver, uint32_t holder, kith_value live,
                         kith_value baseline) {
    if (!live.type->holds_entities) {
        return kith_values_equal(live.type, live.data, baseline.data);
    }
    if (live.type->kind == KITH_KIND_ENTITY) {
        return points_as_defined(saver, holder, live.data, baseline.data);
    }
    const size_t count = kith_value_count(live);
    bool same = count == kith_value_count(baseline);
    for (size_t i = 0; same && i < count; i++) {
        same = is_untouched(saver, holder, kith_value_at(live, i), kith_value_at(baseline, i));
    }
    return same;
}

/* Runs the function that starts a field. A restore runs it before reading any saved field, so it
 * gives no baseline once play has changed the member that it reads. */
static const void *initialize_again(kith_saver *saver, const kith_part *part,
                                    const kith_field_plan *field, uint32_t position,
                                    const char *data) {
    const kith_initializer *initializer = field->initializer;
    if (initializer->live_source &&
        !kith_values_equal(initializer->source->type,
                           data + part->type->info.members[initializer->live_source - 1].offset,
                           (const char *)part->data->data + initializer->source->offset)) {
        return NULL;
    }
    const kith_build build = kith_save_build(saver, part, position);
    saver->status = kith_world_call_check(
        saver->call, kith_build_derive(saver->world, &build, initializer, data, field->initial));
    return field->initial;
}

static void write_fields(kith_saver *saver, kith_output *out, const kith_part_plan *plan,
                         uint32_t position, const char *data) {
    const uint32_t holder = plan->follows_paths ? position : KITH_NOBODY;
    for (size_t i = 0; i < plan->field_count && !saver->encoder.problem; i++) {
        const kith_field_plan *field = &plan->fields[i];
        const kith_member *member = field->member;
        const kith_value live = {member->type, data + member->offset};
        const kith_value baseline = {
            member->type, field->initializer && kith_saver_ok(saver)
                              ? initialize_again(saver, &plan->part, field, position, data)
                              : field->baseline};
        if (!baseline.data || !is_untouched(saver, holder, live, baseline)) {
            saver->losses.field = member->name;
            kith_put_varint(out, i + 1);
            kith_encode_value(&saver->encoder, out, live.type, live.data);
        }
    }
    if (plan->field_count) {
        kith_put_varint(out, 0);
    }
}

void kith_save_values(kith_saver *saver, kith_output *out, const kith_part_plan *plan,
                      uint32_t position, const void *data) {
    kith_losses *place = &saver->losses;
    place->component = plan->part.type->info.name;
    write_fields(saver, out, plan, position, data);
    if (!kith_saver_ok(saver)) {
        return;
    }
    if (plan->part.type->save && !saver->encoder.problem) {
        kith_save_run_hook(saver, out, &plan->part, position, data);
    }
    if (saver->encoder.problem) {
        const kith_persist_call *call = &saver->call->persist;
        saver->status = kith_persist_call_fail(
            call, KITH_ERROR_DATA, "invalid-value", "%s%s%s cannot be saved: it holds %s",
            place->component, place->field ? "." : "", place->field ? place->field : "",
            saver->encoder.problem);
        kith_hint_entity(call, "in", place->definition, place->uid);
    }
}
