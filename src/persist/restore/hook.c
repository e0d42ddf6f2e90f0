#include "persist/restore/hook.h"

struct kith_reader {
    kith_restorer *restorer;
    size_t left;
    kith_kind wanted, found; /* of the first read that went amiss; `found` is none past the end */
};

static void report_misread(const kith_reader *reader, const kith_setup *setup) {
    char reason[64];
    kith_text text = {.bytes = reason, .capacity = sizeof reason};
    if (reader->found == KITH_KIND_NONE) {
        kith_text_add(&text, "it reads more than was saved");
    } else {
        kith_text_format(&text, "it reads %s where %s was saved",
                         kith_item_kind_name(reader->wanted), kith_item_kind_name(reader->found));
    }
    kith_fail(setup, reason);
}

static bool run_hook(kith_reader *reader, const kith_build *build, void *data) {
    kith_world *world = reader->restorer->world;
    const kith_setup setup = kith_persist_setup(world, build);
    kith_hook_enter(world);
    const bool done = build->part.type->restore(data, reader, &setup);
    kith_hook_leave(world);
    if (reader->wanted != KITH_KIND_NONE) {
        report_misread(reader, &setup);
    }
    /* A hook that passes on a fault of the file is not the cause of it. */
    if ((!done || reader->wanted != KITH_KIND_NONE) && kith_restorer_ok(reader->restorer)) {
        kith_restorer_check(reader->restorer, kith_hook_failed(world, build, "restore hook", NULL));
    }
    return done;
}

bool kith_restore_run_hook(kith_restorer *restorer, const kith_build *build, void *data) {
    kith_decoder *decoder = &restorer->file.decoder;
    kith_reader reader = {.restorer = restorer, .left = kith_read_item_count(decoder)};
    const bool done =
        build->part.type->restore && kith_restorer_ok(restorer) && run_hook(&reader, build, data);
    if (reader.left && kith_restorer_ok(restorer)) {
        kith_skip_items(decoder, reader.left);
        kith_record_loss(&decoder->losses, "unknown-field",
                         "no restore hook reads all that was saved");
    }
    return done;
}

size_t kith_reader_left(const kith_reader *reader) {
    return reader && reader->wanted == KITH_KIND_NONE && kith_restorer_ok(reader->restorer)
               ? reader->left
               : 0;
}

/* The decoder, at the value of the next item; NULL unless that is of this kind. */
static kith_decoder *next_item(kith_reader *reader, kith_kind kind) {
    if (!reader || reader->wanted != KITH_KIND_NONE) {
        return NULL;
    }
    kith_decoder *decoder = &reader->restorer->file.decoder;
    const kith_kind found = reader->left ? kith_read_item_kind(decoder) : KITH_KIND_NONE;
    if (found != kind) {
        reader->wanted = kind;
        reader->found = found;
        return NULL;
    }
    reader->left--;
    return decoder;
}

/* A definition that is gone reads as null: whether that fails the restore is the game's option. */
static bool read_item(kith_reader *reader, kith_kind kind, void *out, size_t size) {
    uint64_t value = 0;
    KITH_ASSERT(size <= sizeof value);
    kith_decoder *decoder = next_item(reader, kind);
    if (decoder) {
        const kith_type *type = kith_type_primitive(decoder->registry, kind);
        kith_decode_value(decoder, type, type, &value);
    }
    const bool done = decoder && kith_input_ok(&decoder->in);
    value = done ? value : 0;
    if (out) {
        memcpy(out, &value, size);
    }
    return done;
}

bool kith_read_bool(kith_reader *reader, bool *out) {
    return read_item(reader, KITH_KIND_BOOL, out, sizeof *out);
}

bool kith_read_int(kith_reader *reader, int64_t *out) {
    return read_item(reader, KITH_KIND_I64, out, sizeof *out);
}

bool kith_read_uint(kith_reader *reader, uint64_t *out) {
    return read_item(reader, KITH_KIND_U64, out, sizeof *out);
}

bool kith_read_number(kith_reader *reader, double *out) {
    return read_item(reader, KITH_KIND_F64, out, sizeof *out);
}

bool kith_read_string(kith_reader *reader, const char **out) {
    return read_item(reader, KITH_KIND_STRING, (void *)out, sizeof *out);
}

bool kith_read_entity(kith_reader *reader, kith_entity *out) {
    return read_item(reader, KITH_KIND_ENTITY, out, sizeof *out);
}

bool kith_read_definition(kith_reader *reader, kith_static_id *out) {
    return read_item(reader, KITH_KIND_DEFINITION, out, sizeof *out);
}

bool kith_read_bytes(kith_reader *reader, const void **bytes, size_t *size) {
    kith_decoder *decoder = next_item(reader, KITH_KIND_OF_BYTES);
    const size_t count = decoder ? kith_get_count(&decoder->in, 1) : 0;
    const void *start =
        decoder && kith_input_ok(&decoder->in) ? kith_get_bytes(&decoder->in, count) : NULL;
    if (bytes) {
        *bytes = start;
    }
    if (size) {
        *size = count;
    }
    return start != NULL;
}
