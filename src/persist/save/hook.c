#include "persist/save/hook.h"

struct kith_writer {
    kith_saver *saver;
    size_t count;
};

static bool writer_ok(const kith_writer *writer) {
    return writer && kith_saver_ok(writer->saver) && writer->saver->items.status == KITH_OK &&
           !writer->saver->encoder.problem;
}

void kith_save_run_hook(kith_saver *saver, kith_output *out, const kith_part *part,
                        uint32_t position, const void *data) {
    kith_world *world = saver->world;
    const kith_build build = kith_save_build(saver, part, position);
    const kith_setup setup = kith_persist_setup(world, &build);
    kith_writer writer = {saver, 0};
    saver->losses.field = NULL;
    saver->items.size = 0;
    kith_hook_enter(world);
    const bool done = part->type->save(data, &writer, &setup);
    kith_hook_leave(world);
    kith_put_varint(out, writer.count);
    kith_put_output(out, &saver->items);
    /* A hook that passes on a writer's failure is not the cause of it. */
    if (!done && writer_ok(&writer)) {
        saver->status =
            kith_world_call_check(saver->call, kith_hook_failed(world, &build, "save hook", NULL));
    }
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
