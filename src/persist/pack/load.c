/* A pack to the registry. */
#include "binding/install.h"
#include "persist/pack/read.h"

#include <kith/pack.h>

/* A pack keeps no places, so a misfit with a binding points at the whole file. */
static bool locate(const kith_subject *subject, kith_place *place, void *context) {
    (void)subject;
    *place = *(const kith_place *)context;
    return true;
}

static kith_status read_and_install(kith_pack_reader *reader, const kith_errand *errand) {
    kith_decoder *decoder = &reader->decoder;
    decoder->read_entity = kith_pack_read_path;
    decoder->read_definition = kith_pack_read_referred;
    kith_pack_read_types(reader);
    kith_pack_read_definitions(reader);
    kith_input_require(&decoder->in, kith_input_left(&decoder->in) == 0, "bytes are left over");
    kith_pack_check_links(reader);
    if (!kith_input_ok(&decoder->in)) {
        return kith_envelope_close(errand, &decoder->in);
    }
    kith_place place = errand->place;
    const kith_revision revision = {.schema = reader->schema,
                                    .definitions = reader->roots.items,
                                    .definition_count = reader->roots.count,
                                    .whole = true,
                                    .locate = locate,
                                    .context = &place};
    return kith_install(decoder->registry, &revision, errand->diagnostics);
}

kith_status kith_pack_read(kith_registry *registry, const kith_errand *errand, const void *bytes,
                           size_t size) {
    kith_pack_reader reader = {0};
    kith_status status = kith_decoder_open(&reader.decoder, errand, registry, bytes, size);
    status = status == KITH_OK ? read_and_install(&reader, errand) : status;
    kith_decoder_release(&reader.decoder);
    KITH_VECTOR_RELEASE(errand->allocator, &reader.ids);
    KITH_VECTOR_RELEASE(errand->allocator, &reader.roots);
    return status;
}

kith_status kith_pack_load_memory(kith_registry *registry, const void *bytes, size_t size,
                                  kith_diagnostics **problems) {
    kith_errand errand;
    kith_status status = kith_errand_begin_pack(&errand, registry, NULL);
    if (status == KITH_OK) {
        status = bytes || size == 0 ? kith_pack_read(registry, &errand, bytes, size)
                                    : kith_errand_lacks(&errand, "bytes");
    }
    return kith_errand_end(&errand, status, problems);
}

kith_status kith_pack_load(kith_registry *registry, const char *path, kith_diagnostics **problems) {
    kith_errand errand;
    kith_buffer buffer = {0};
    kith_status status = kith_errand_begin_pack(&errand, registry, path);
    if (status == KITH_OK) {
        status = path ? kith_errand_read(&errand, &buffer) : kith_errand_lacks(&errand, "path");
    }
    if (status == KITH_OK) {
        status = kith_pack_read(registry, &errand, buffer.bytes, buffer.size);
    }
    kith_buffer_release(&buffer);
    return kith_errand_end(&errand, status, problems);
}
