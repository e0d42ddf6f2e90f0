/* Writing one component: the fields that differ, then what its hook adds. */
#include "persist/save/saver.h"

#include "registry/reflect/values.h"
#include "registry/store.h"

#include <kith/uid.h>

struct kith_writer {
    kith_saver *saver;
    size_t count;
};

/* A handle of this world that has died means null already. One of another world is lost. */
static uint64_t reference_to(const kith_saver *saver, kith_entity entity) {
    const kith_world *world = saver->world;
    const uint32_t position = kith_saved_position(saver, entity);
    if (position != KITH_NOBODY) {
        return (uint64_t)KITH_REFERENCE_FIRST + position;
    }
    const bool foreign =
        entity.bits >> KITH_TAG_SHIFT && (entity.bits ^ world->tag) >> KITH_TAG_SHIFT;
    return foreign || kith_live_slot(world, entity) ? KITH_REFERENCE_NOT_SAVED
                                                    : KITH_REFERENCE_NULL;
}

uint64_t kith_save_reference(kith_encoder *encoder, kith_entity entity) {
    kith_saver *saver = (kith_saver *)encoder;
    const uint64_t reference = reference_to(saver, entity);
    if (reference == KITH_REFERENCE_NOT_SAVED) {
        kith_record_lost_reference(&saver->losses);
    }
    return reference;
}

void kith_save_turn_to(kith_saver *saver, uint32_t position) {
    const kith_entity_static_data *definition = saver->family.members.items[position].definition;
    saver->losses.definition = definition ? definition->name : NULL;
    saver->losses.uid = kith_uid_of(saver->world, saver->chosen.items[position]);
    saver->losses.component = saver->losses.field = NULL;
}

static bool points_as_defined(const kith_saver *saver, uint32_t holder, const void *live,
                              const void *baseline) {
    kith_entity entity;
    kith_entity path;
    memcpy(&entity, live, sizeof entity);
    memcpy(&path, baseline, sizeof path);
    const uint32_t target = kith_saved_tree_follow(&saver->family, holder,
                                                   kith_stored_path(saver->world->registry, path));
    return reference_to(saver, entity) ==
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

static kith_build build_of(const kith_saver *saver, const kith_part *part, uint32_t position) {
    return (kith_build){.part = *part,
                        .entity = saver->chosen.items[position],
                        .definition = saver->family.members.items[position].definition};
}

/* Runs the function that starts a field. A restore runs it before reading any saved field, so it
 * gives no baseline once play has changed the member that it reads. */
static const void *start_again(kith_saver *saver, const kith_part *part,
                               const kith_field_plan *field, uint32_t position, const char *data) {
    const kith_initializer *starter = field->starter;
    if (starter->live_source &&
        !kith_values_equal(starter->source->type,
                           data + part->type->info.members[starter->live_source - 1].offset,
                           (const char *)part->data->data + starter->source->offset)) {
        return NULL;
    }
    const kith_build build = build_of(saver, part, position);
    saver->status = kith_world_call_check(
        saver->call, kith_build_derive(saver->world, &build, starter, data, field->started));
    return field->started;
}

static void write_fields(kith_saver *saver, kith_output *out, const kith_part_plan *plan,
                         uint32_t position, const char *data) {
    const uint32_t holder = plan->follows_paths ? position : KITH_NOBODY;
    for (size_t i = 0; i < plan->field_count && !saver->encoder.problem; i++) {
        const kith_field_plan *field = &plan->fields[i];
        const kith_member *member = field->member;
        const kith_value live = {member->type, data + member->offset};
        const kith_value baseline = {member->type,
                                     field->starter && kith_saver_ok(saver)
                                         ? start_again(saver, &plan->part, field, position, data)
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

static void run_hook(kith_saver *saver, kith_output *out, const kith_part *part, uint32_t position,
                     const void *data) {
    kith_world *world = saver->world;
    const kith_build build = build_of(saver, part, position);
    const kith_setup setup = kith_persist_setup(world, &build);
    kith_writer writer = {saver, 0};
    saver->losses.field = NULL;
    saver->items.size = 0;
    world->read_only_depth++;
    const bool done = part->type->save(data, &writer, &setup);
    world->read_only_depth--;
    kith_put_varint(out, writer.count);
    kith_put_output(out, &saver->items);
    /* A hook that passes on a writer's failure is not the cause of it. */
    if (!done && kith_saver_ok(saver) && saver->items.status == KITH_OK &&
        !saver->encoder.problem) {
        saver->status =
            kith_world_call_check(saver->call, kith_hook_failed(world, &build, "save hook", NULL));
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
        run_hook(saver, out, &plan->part, position, data);
    }
    if (saver->encoder.problem) {
        const kith_persist_call *call = &saver->call->call;
        saver->status = kith_persist_call_fail(
            call, KITH_ERROR_DATA, "invalid-value", "%s%s%s cannot be saved: it holds %s",
            place->component, place->field ? "." : "", place->field ? place->field : "",
            saver->encoder.problem);
        kith_hint_entity(call, "in", place->definition, place->uid);
    }
}

static bool writer_ok(const kith_writer *writer) {
    return writer && kith_saver_ok(writer->saver) && writer->saver->items.status == KITH_OK &&
           !writer->saver->encoder.problem;
}

static bool write_item(kith_writer *writer, kith_kind kind, const void *value) {
    if (writer_ok(writer)) {
        kith_saver *saver = writer->saver;
        writer->count++;
        kith_put_varint(&saver->items, kind);
        kith_encode_value(&saver->encoder, &saver->items,
                          kith_type_primitive(saver->world->registry, kind), value);
    }
    return writer_ok(writer);
}

bool kith_write_bool(kith_writer *writer, bool value) {
    return write_item(writer, KITH_KIND_BOOL, &value);
}

bool kith_write_int(kith_writer *writer, int64_t value) {
    return write_item(writer, KITH_KIND_I64, &value);
}

bool kith_write_uint(kith_writer *writer, uint64_t value) {
    return write_item(writer, KITH_KIND_U64, &value);
}

bool kith_write_number(kith_writer *writer, double value) {
    return write_item(writer, KITH_KIND_F64, &value);
}

bool kith_write_string(kith_writer *writer, const char *text_or_null) {
    return write_item(writer, KITH_KIND_STRING, (const void *)&text_or_null);
}

bool kith_write_entity(kith_writer *writer, kith_entity entity) {
    return write_item(writer, KITH_KIND_ENTITY, &entity);
}

bool kith_write_definition(kith_writer *writer, kith_static_id id) {
    return write_item(writer, KITH_KIND_DEFINITION, &id);
}

bool kith_write_bytes(kith_writer *writer, const void *bytes, size_t size) {
    if (writer_ok(writer) && size && !bytes) {
        writer->saver->encoder.problem = "bytes that are NULL";
    } else if (writer_ok(writer)) {
        writer->count++;
        kith_put_varint(&writer->saver->items, KITH_KIND_OF_BYTES);
        kith_put_varint(&writer->saver->items, size);
        kith_put_bytes(&writer->saver->items, bytes, size);
    }
    return writer_ok(writer);
}
