#include "persist/save/values.h"

#include "binding/member.h"
#include "persist/save/choose.h"
#include "persist/save/hook.h"
#include "registry/reflect/values.h"
#include "registry/reflect/walk.h"
#include "registry/store.h"
#include "world/component/draw.h"

/* A live value against its baseline, whose paths start at the entity `holder`. */
typedef struct comparison {
    const kith_saver *saver;
    uint32_t holder;
    kith_value baseline;
} comparison;

static bool points_as_defined(const comparison *with, const void *live, const void *baseline) {
    const kith_saver *saver = with->saver;
    kith_entity entity;
    kith_entity path;
    memcpy(&entity, live, sizeof entity);
    memcpy(&path, baseline, sizeof path);
    const uint32_t target = kith_saved_tree_follow(&saver->tree, with->holder,
                                                   kith_stored_path(saver->world->registry, path));
    if (kith_is_unsaved(saver, target)) {
        return kith_entity_equal(entity, saver->chosen.items[target]);
    }
    return kith_reference_to(saver, entity) ==
           (target == KITH_NOBODY ? KITH_REFERENCE_NULL : (uint64_t)KITH_REFERENCE_FIRST + target);
}

/* Stops the walk at a difference. A step's note is the same place in the baseline. */
static kith_walk_order compare(kith_walk_step *step, void *context) {
    const comparison *with = context;
    const kith_value live = step->value;
    const kith_walk_step *outer = step->outer;
    const kith_value baseline =
        outer ? kith_value_at((kith_value){outer->value.type, outer->note}, step->index)
              : with->baseline;
    step->note = baseline.data;
    if (live.type->holds_entities && live.type->kind != KITH_KIND_ENTITY) {
        return kith_value_count(live) == kith_value_count(baseline) ? KITH_WALK_INTO
                                                                    : KITH_WALK_STOP;
    }
    const bool same = live.type->holds_entities
                          ? points_as_defined(with, live.data, baseline.data)
                          : kith_values_equal(live.type, live.data, baseline.data);
    return same ? KITH_WALK_OVER : KITH_WALK_STOP;
}

/* Whether a restore would give this value by itself. Most fields need no walk. */
static bool is_untouched(const kith_saver *saver, uint32_t holder, kith_value live,
                         kith_value baseline) {
    return live.type->holds_entities
               ? kith_value_walk(live, compare, &(comparison){saver, holder, baseline})
               : kith_values_equal(live.type, live.data, baseline.data);
}

/* Runs the function that starts a field. A restore runs it before reading any saved field, so it
 * gives no baseline once play has changed the member that it reads. */
static const void *initialize_again(kith_saver *saver, const kith_part *part,
                                    const kith_field_plan *field, uint32_t position,
                                    const char *data) {
    const kith_initializer *initializer = field->initializer;
    const void *source = kith_live_source(part, initializer, data);
    if (source) {
        const kith_value live = kith_member_view_at(
            &part->type->info.members[initializer->live_source - 1], source, &saver->scratch);
        kith_saver_allocated(saver, live.data != NULL);
        if (!live.data ||
            !kith_values_equal(initializer->source->type, live.data,
                               (const char *)part->data->data + initializer->source->offset)) {
            return NULL;
        }
    }
    const kith_build build = kith_save_build(saver, part, position);
    saver->status = kith_world_call_check(
        saver->call, kith_build_derive(saver->world, &build, initializer, source, field->initial));
    return field->initial;
}

/* What a restore starts the field as; NULL if that is not known. */
static const void *first_value(kith_saver *saver, const kith_part *part,
                               const kith_field_plan *field, uint32_t position, const char *data) {
    if (!field->initializer || !kith_saver_ok(saver)) {
        return field->baseline;
    }
    if (field->initializer->derive) {
        return initialize_again(saver, part, field, position, data);
    }
    return kith_drawn_value(saver->world, saver->chosen.items[position], part, field->initializer,
                            field->initial)
               ? field->initial
               : NULL;
}

/* Whether building the part gives the field the value that it has in `data`, which is `live`. */
static bool starts_so(kith_saver *saver, const kith_part_plan *plan, const kith_part *part,
                      const kith_field_plan *field, uint32_t position, const char *data,
                      const void *live) {
    const kith_type *type = field->member->type;
    const void *baseline = first_value(saver, part, field, position, data);
    return baseline && is_untouched(saver, plan->follows_paths ? position : KITH_NOBODY,
                                    (kith_value){type, live}, (kith_value){type, baseline});
}

/* NULL when memory runs out. */
static const void *live_value(kith_saver *saver, const kith_member *member, const char *data) {
    if (!member->adapter) {
        return data + member->offset;
    }
    kith_arena_reset(&saver->scratch);
    const void *value = kith_member_view(member, data, &saver->scratch).data;
    kith_saver_allocated(saver, value != NULL);
    return value;
}

static bool is_marked(const kith_saver *saver, const kith_part_plan *plan,
                      const kith_field_plan *field, uint32_t position) {
    const kith_component_type *type = plan->part.type;
    const kith_memo_key key = {KITH_MEMO_MARK, type->handle,
                               (uint64_t)(field->member - type->info.members)};
    return saver->has_memos && kith_memo_get(saver->world, saver->chosen.items[position], key) != 0;
}

static void write_field(kith_saver *saver, kith_output *out, const kith_part_plan *plan,
                        size_t index, uint32_t position, const char *data) {
    const kith_field_plan *field = &plan->fields[index];
    const void *live = live_value(saver, field->member, data);
    if (!live) {
        return;
    }
    const bool as_defined = starts_so(saver, plan, &plan->part, field, position, data, live) &&
                            !is_marked(saver, plan, field, position);
    if (!as_defined || (field->fallback && !starts_so(saver, plan, &plan->fallback, field->fallback,
                                                      position, data, live))) {
        const size_t reason = as_defined ? KITH_REASON_OVERRIDE : KITH_REASON_PLAY;
        saver->losses.field = field->member->name;
        kith_put_varint(out, index + 1 + reason * plan->field_count);
        kith_encode_value(&saver->encoder, out, field->member->type, live);
    }
}

static void write_fields(kith_saver *saver, kith_output *out, const kith_part_plan *plan,
                         uint32_t position, const char *data) {
    for (size_t i = 0; i < plan->field_count; i++) {
        const kith_field_plan *field = &plan->fields[i];
        const kith_member *member = field->member;
        const bool untouched =
            field->plain && !saver->has_memos &&
            memcmp(data + member->offset, field->baseline, member->type->size) == 0;
        if (!untouched && !saver->encoder.problem) {
            write_field(saver, out, plan, i, position, data);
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
