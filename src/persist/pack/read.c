#include "persist/pack/read.h"

#include "binding/install.h"
#include "persist/pack/definitions.h"
#include "persist/pack/links.h"
#include "persist/pack/sources.h"
#include "persist/pack/types.h"

#include <kith/pack.h>

/* A pack keeps no places, so a binding's error points at the whole file. */
static bool locate(const kith_subject *subject, kith_place *place, void *context) {
    (void)subject;
    *place = *(const kith_place *)context;
    return true;
}

static void read_mod(kith_decoder *decoder, uint32_t owner) {
    (void)owner;
    kith_pack_reader *reader = (kith_pack_reader *)decoder;
    kith_input_allocated(&decoder->in,
                         KITH_PUSH(decoder->allocator, &reader->mods, kith_decode_text(decoder)));
}

static kith_status read_and_install(kith_pack_reader *reader, const kith_persist_call *call) {
    kith_decoder *decoder = &reader->decoder;
    decoder->read_entity = kith_pack_read_path;
    decoder->read_definition = kith_pack_read_referred;
    decoder->promise_record = kith_pack_promise_record;
    kith_decode_attributes(decoder, KITH_SECTION_PACKED_MODS, 1, read_mod);
    kith_pack_read_types(reader);
    kith_pack_read_definitions(reader);
    kith_input_require(&decoder->in, kith_input_left(&decoder->in) == 0, "bytes are left over");
    kith_pack_check_links(reader);
    if (!kith_input_ok(&decoder->in)) {
        return kith_envelope_close(call, &decoder->in);
    }
    kith_place place = call->place;
    const kith_revision revision = {.schema = reader->schema,
                                    .definitions = reader->roots.items,
                                    .definition_count = reader->roots.count,
                                    .whole = true,
                                    .locate = locate,
                                    .context = &place,
                                    .mods = {reader->mods.items, reader->mods.count}};
    return kith_install(decoder->registry, &revision, call->diagnostics);
}

kith_status kith_pack_read(kith_registry *registry, const kith_persist_call *call,
                           const void *bytes, size_t size) {
    kith_pack_reader reader = {0};
    kith_status status = kith_decoder_open(&reader.decoder, call, registry, bytes, size);
    status = status == KITH_OK ? read_and_install(&reader, call) : status;
    kith_decoder_release(&reader.decoder);
    KITH_VECTOR_RELEASE(call->allocator, &reader.ids);
    KITH_VECTOR_RELEASE(call->allocator, &reader.roots);
    KITH_VECTOR_RELEASE(call->allocator, &reader.modes);
    KITH_VECTOR_RELEASE(call->allocator, &reader.mods);
    return status;
}

kith_status kith_pack_find_sources(const void *bytes, size_t size, const void **sources,
                                   size_t *sources_size) {
    kith_persist_call call;
    if (!kith_persist_call_begin(&call, NULL, KITH_FORMAT_PACK, NULL)) {
        return kith_persist_call_end(&call, KITH_ERROR_MEMORY, NULL);
    }
    kith_decoder decoder;
    kith_status status = kith_decoder_open_sections(&decoder, &call, bytes, size);
    kith_input *section = &decoder.sections[KITH_SECTION_SOURCES];
    status = status == KITH_OK && !section->start ? KITH_ERROR_ABSENT : status;
    if (status == KITH_OK) {
        kith_get_below(section, 1, "an attribute is about nothing");
        status = section->status;
        *sources = section->at;
        *sources_size = kith_input_left(section);
    }
    kith_decoder_release(&decoder);
    (void)kith_persist_call_end(&call, KITH_OK, NULL);
    return status;
}

kith_status kith_pack_load_memory(kith_registry *registry, const void *bytes, size_t size,
                                  kith_diagnostics **problems) {
    kith_persist_call call;
    kith_status status = kith_persist_call_begin_pack(&call, registry, NULL);
    if (status == KITH_OK) {
        status = bytes || size == 0 ? kith_pack_read(registry, &call, bytes, size)
                                    : kith_persist_call_lacks(&call, "bytes");
    }
    return kith_persist_call_end(&call, status, problems);
}

kith_status kith_pack_load(kith_registry *registry, const char *path, kith_diagnostics **problems) {
    kith_persist_call call;
    kith_buffer buffer = {0};
    kith_status status = kith_persist_call_begin_pack(&call, registry, path);
    if (status == KITH_OK) {
        status =
            path ? kith_persist_call_read(&call, &buffer) : kith_persist_call_lacks(&call, "path");
    }
    if (status == KITH_OK) {
        status = kith_pack_read(registry, &call, buffer.bytes, buffer.size);
    }
    kith_buffer_release(&buffer);
    return kith_persist_call_end(&call, status, problems);
}
