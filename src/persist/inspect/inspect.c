#include "persist/inspect/inspect.h"

#include "persist/inspect/pack.h"
#include "persist/inspect/save.h"
#include "persist/pack/read.h"

static void write_head(kith_text *out, const char *format, const uint8_t *bytes, size_t size) {
    kith_text_format(out, "{\"format\": \"%s\", \"version\": %lu, \"bytes\": %zu", format,
                     (unsigned long)kith_load_u32(bytes + KITH_SIGNATURE_SIZE), size);
}

static kith_status inspect_pack(const kith_persist_call *call, kith_registry *registry,
                                const void *bytes, size_t size, kith_text *out) {
    const kith_status status = kith_pack_read(registry, call, bytes, size);
    if (status == KITH_OK) {
        write_head(out, "pack", bytes, size);
        kith_inspect_registry(registry, out);
    }
    return status;
}

/* Goes through the values twice: the first time into a buffer that keeps nothing. */
static kith_status inspect_save(const kith_persist_call *call, kith_registry *registry,
                                const void *bytes, size_t size, kith_text *out) {
    kith_save_file file = {0};
    kith_status status = kith_save_file_open(&file, call, registry, bytes, size);
    const kith_input values = file.decoder.in;
    if (status == KITH_OK) {
        char nothing[1];
        kith_inspect_save(&file, &(kith_text){.bytes = nothing, .capacity = sizeof nothing});
        status = kith_envelope_close(call, &file.decoder.in);
    }
    if (status == KITH_OK) {
        file.decoder.in = values;
        write_head(out, "save", bytes, size);
        kith_inspect_save(&file, out);
    }
    kith_decoder_release(&file.decoder);
    return status;
}

static kith_status inspect(kith_persist_call *call, const void *bytes, size_t size,
                           kith_text *out) {
    call->format = kith_format_of(bytes, size);
    kith_registry *registry = kith_registry_create(&(kith_registry_options){*call->allocator});
    if (!registry) {
        return KITH_ERROR_MEMORY;
    }
    const kith_status status = call->format == KITH_FORMAT_SAVE
                                   ? inspect_save(call, registry, bytes, size, out)
                                   : inspect_pack(call, registry, bytes, size, out);
    kith_registry_destroy(registry);
    if (status == KITH_OK) {
        kith_text_add_char(out, '}');
    }
    return status;
}

kith_status kith_inspect_memory(const kith_allocator *allocator, const void *bytes, size_t size,
                                kith_text *out, kith_diagnostics **problems) {
    kith_persist_call call;
    const kith_status status = kith_persist_call_begin(&call, allocator, KITH_FORMAT_OTHER, NULL)
                                   ? inspect(&call, bytes, size, out)
                                   : KITH_ERROR_MEMORY;
    return kith_persist_call_end(&call, status, problems);
}

kith_status kith_inspect(const kith_allocator *allocator, const char *path, kith_text *out,
                         kith_diagnostics **problems) {
    kith_persist_call call;
    kith_buffer buffer = {0};
    kith_status status = kith_persist_call_begin(&call, allocator, KITH_FORMAT_OTHER, path)
                             ? kith_persist_call_read(&call, &buffer)
                             : KITH_ERROR_MEMORY;
    status = status == KITH_OK ? inspect(&call, buffer.bytes, buffer.size, out) : status;
    kith_buffer_release(&buffer);
    return kith_persist_call_end(&call, status, problems);
}
