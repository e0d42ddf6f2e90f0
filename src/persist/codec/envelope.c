#include "persist/codec/envelope.h"

#include "base/os/file.h"
#include "persist/codec/checksum.h"
#include "registry/store.h"

static const char *signature_of(kith_format format) {
    return format == KITH_FORMAT_PACK ? "KITHPACK" : "KITHSAVE";
}

static const char *noun_of(kith_format format) {
    if (format == KITH_FORMAT_OTHER) {
        return "pack or save";
    }
    return format == KITH_FORMAT_PACK ? "pack" : "save";
}

kith_format kith_format_of(const void *bytes, size_t size) {
    if (size < KITH_SIGNATURE_SIZE) {
        return KITH_FORMAT_OTHER;
    }
    if (memcmp(bytes, signature_of(KITH_FORMAT_PACK), KITH_SIGNATURE_SIZE) == 0) {
        return KITH_FORMAT_PACK;
    }
    if (memcmp(bytes, signature_of(KITH_FORMAT_SAVE), KITH_SIGNATURE_SIZE) == 0) {
        return KITH_FORMAT_SAVE;
    }
    return KITH_FORMAT_OTHER;
}

kith_format kith_format_of_file(const char *path) {
    char start[KITH_SIGNATURE_SIZE];
    const size_t size = kith_file_peek(path, KITH_MAX_FILE_SIZE, start, sizeof start);
    return kith_format_of(start, size);
}

void kith_buffer_release(kith_buffer *buffer) {
    if (buffer) {
        kith_release(&buffer->allocator, buffer->bytes);
        *buffer = (kith_buffer){0};
    }
}

bool kith_persist_call_begin(kith_persist_call *call, const kith_allocator *allocator,
                             kith_format format, const char *path) {
    static const kith_allocator standard = {0};
    allocator = allocator ? allocator : &standard;
    path = path ? path : "";
    *call = (kith_persist_call){allocator,
                                format,
                                {.file = path, .path = path, .text = ""},
                                kith_diagnostics_create(allocator)};
    return call->diagnostics != NULL;
}

kith_status kith_persist_call_begin_pack(kith_persist_call *call, const kith_registry *registry,
                                         const char *path) {
    if (!kith_persist_call_begin(call, registry ? kith_registry_allocator(registry) : NULL,
                                 KITH_FORMAT_PACK, path)) {
        return KITH_ERROR_MEMORY;
    }
    return registry ? KITH_OK : kith_persist_call_lacks(call, "registry");
}

kith_status kith_persist_call_end(kith_persist_call *call, kith_status status,
                                  kith_diagnostics **problems) {
    if (!call->diagnostics) {
        if (problems) {
            *problems = NULL;
        }
        return KITH_ERROR_MEMORY;
    }
    if (status == KITH_ERROR_MEMORY) {
        kith_report_no_memory(call->diagnostics);
    } else if (status != KITH_OK &&
               kith_diagnostics_status(call->diagnostics) == KITH_ERROR_MEMORY) {
        status = KITH_ERROR_MEMORY;
    }
    kith_diagnostics_hand_over(call->diagnostics, problems);
    call->diagnostics = NULL;
    return status;
}

kith_status kith_persist_call_fail(const kith_persist_call *call, kith_status status,
                                   const char *code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    kith_report_list(call->diagnostics, KITH_SEVERITY_ERROR, code, &call->place, format, arguments);
    va_end(arguments);
    return status;
}

kith_status kith_persist_call_lacks(const kith_persist_call *call, const char *argument) {
    return kith_persist_call_fail(call, KITH_ERROR_ARGUMENT, "argument", "'%s' is NULL", argument);
}

static kith_status too_large(const kith_persist_call *call, kith_status status) {
    return kith_persist_call_fail(call, status, "limit", "a %s must be smaller than 2 GiB",
                                  noun_of(call->format));
}

kith_status kith_persist_call_read(const kith_persist_call *call, kith_buffer *out) {
    char *bytes = NULL;
    kith_file_problem problem;
    *out = (kith_buffer){.allocator = *call->allocator};
    const kith_status status = kith_file_read(call->allocator, call->place.path, KITH_MAX_FILE_SIZE,
                                              &bytes, &out->size, &problem);
    out->bytes = bytes;
    if (status == KITH_ERROR_FILE) {
        return kith_persist_call_fail(call, status, "file", "cannot read the %s: %s",
                                      noun_of(call->format), problem.text);
    }
    return status == KITH_ERROR_LIMIT ? too_large(call, KITH_ERROR_CORRUPT) : status;
}

kith_status kith_persist_call_write(const kith_persist_call *call, const kith_buffer *buffer) {
    kith_file_problem problem;
    const kith_status status =
        kith_file_replace(call->allocator, call->place.path, buffer->bytes, buffer->size, &problem);
    if (status == KITH_ERROR_FILE) {
        return kith_persist_call_fail(call, status, "file", "cannot write the %s: %s",
                                      noun_of(call->format), problem.text);
    }
    return status;
}

/* What a checkout leaves in place of a large file that it has not fetched. */
static bool is_git_lfs_pointer(const uint8_t *bytes, size_t size) {
    static const char start[] = "version https://git-lfs";
    return size >= sizeof start && memcmp(bytes, start, sizeof start - 1) == 0;
}

static kith_status check_signature(const kith_persist_call *call, const uint8_t *bytes,
                                   size_t size) {
    const kith_format found = kith_format_of(bytes, size);
    const char *noun = noun_of(call->format);
    if (found == KITH_FORMAT_OTHER) {
        const char *instead = is_git_lfs_pointer(bytes, size) ? ": it is a Git LFS pointer" : "";
        return kith_persist_call_fail(call, KITH_ERROR_CORRUPT, "corrupt",
                                      "this is not a Kith %s%s", noun,
                                      size ? instead : ": it is empty");
    }
    if (found != call->format) {
        return kith_persist_call_fail(call, KITH_ERROR_CORRUPT, "corrupt", "this is a %s, not a %s",
                                      noun_of(found), noun);
    }
    return KITH_OK;
}

static kith_status check_size(const kith_persist_call *call, const uint8_t *bytes, size_t size) {
    const char *noun = noun_of(call->format);
    if (size < KITH_HEADER_SIZE + KITH_CHECKSUM_SIZE) {
        return kith_persist_call_fail(call, KITH_ERROR_CORRUPT, "corrupt",
                                      "the %s is cut short: it has only %zu bytes", noun, size);
    }
    const unsigned long long stated = kith_load_u64(bytes + KITH_SIGNATURE_SIZE + 4);
    if (stated == size) {
        return size > KITH_MAX_FILE_SIZE ? too_large(call, KITH_ERROR_CORRUPT) : KITH_OK;
    }
    const bool cut_short = size < stated && stated <= KITH_MAX_FILE_SIZE;
    kith_persist_call_fail(call, KITH_ERROR_CORRUPT, "corrupt",
                           "the %s is %s: it has %zu bytes instead of %llu", noun,
                           cut_short ? "cut short" : "damaged", size, stated);
    if (!cut_short) {
        kith_report_hint(call->diagnostics, "it is binary, and may have been copied as text");
    }
    return KITH_ERROR_CORRUPT;
}

/* The envelope is the same in every version, so damage is never mistaken for a newer format. */
kith_status kith_envelope_open(const kith_persist_call *call, const void *bytes, size_t size,
                               kith_input *in) {
    const uint8_t *start = bytes;
    const char *noun = noun_of(call->format);
    kith_status status = check_signature(call, start, size);
    status = status == KITH_OK ? check_size(call, start, size) : status;
    if (status != KITH_OK) {
        return status;
    }
    const uint8_t *end = start + size - KITH_CHECKSUM_SIZE;
    const uint32_t version = kith_load_u32(start + KITH_SIGNATURE_SIZE);
    if (kith_checksum(start, size - KITH_CHECKSUM_SIZE) != kith_load_u64(end)) {
        return kith_persist_call_fail(call, KITH_ERROR_CORRUPT, "corrupt",
                                      "the %s is damaged: its checksum is wrong", noun);
    }
    if (version == 0) {
        return kith_persist_call_fail(call, KITH_ERROR_CORRUPT, "corrupt",
                                      "the %s is damaged: there is no format version 0", noun);
    }
    if (version > KITH_FORMAT_VERSION) {
        return kith_persist_call_fail(
            call, KITH_ERROR_VERSION, "version",
            "the %s needs a newer Kith: its format is version %lu, and this "
            "Kith reads up to version %d",
            noun, (unsigned long)version, KITH_FORMAT_VERSION);
    }
    *in = (kith_input){.start = start, .at = start + KITH_HEADER_SIZE, .end = end};
    return KITH_OK;
}

kith_status kith_envelope_close(const kith_persist_call *call, const kith_input *in) {
    if (in->status != KITH_ERROR_CORRUPT) {
        return in->status;
    }
    return kith_persist_call_fail(call, in->status, "corrupt",
                                  "the %s is damaged near byte %zu: %s", noun_of(call->format),
                                  in->problem_offset, in->problem);
}

kith_status kith_envelope_seal(const kith_persist_call *call, const kith_output *const *parts,
                               size_t count, kith_buffer *out) {
    uint64_t size = KITH_HEADER_SIZE + KITH_CHECKSUM_SIZE;
    for (size_t i = 0; i < count; i++) {
        if (parts[i]->status == KITH_ERROR_MEMORY) {
            return KITH_ERROR_MEMORY;
        }
        size += parts[i]->status == KITH_OK ? parts[i]->size : KITH_MAX_FILE_SIZE;
    }
    if (size > KITH_MAX_FILE_SIZE) {
        return too_large(call, KITH_ERROR_LIMIT);
    }
    kith_output whole = {.allocator = call->allocator};
    if (!kith_output_reserve(&whole, (size_t)size)) {
        return whole.status;
    }
    kith_put_bytes(&whole, signature_of(call->format), KITH_SIGNATURE_SIZE);
    kith_put_word(&whole, KITH_FORMAT_VERSION, 4);
    kith_put_word(&whole, size, 8);
    for (size_t i = 0; i < count; i++) {
        kith_put_output(&whole, parts[i]);
    }
    kith_put_word(&whole, kith_checksum(whole.bytes, whole.size), KITH_CHECKSUM_SIZE);
    *out = (kith_buffer){whole.bytes, whole.size, *call->allocator};
    return KITH_OK;
}
