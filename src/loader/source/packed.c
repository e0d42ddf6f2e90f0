/* The form: whether the manifest's mods are left out, then three counted lists: further mods,
 * folders, and files, each a path and its bytes. Bytes follow their length; text is terminated. */
#include "loader/source/packed.h"

#include "loader/internal.h"
#include "loader/source/access.h"
#include "persist/pack/sources.h"

static void put_blob(kith_output *out, const void *bytes, size_t size) {
    kith_put_varint(out, size);
    kith_put_bytes(out, size ? bytes : "", size);
}

static void put_text(kith_output *out, const char *text) {
    put_blob(out, text, strlen(text) + 1);
}

void kith_packed_write(const kith_project *project, kith_output *out) {
    const kith_layout *layout = &project->layout;
    const kith_packed *packed = &project->packed;
    kith_put_varint(out, project->options.no_mods || packed->no_mods);
    kith_put_varint(out, packed->mods.count + project->options.mod_count);
    for (size_t i = 0; i < packed->mods.count; i++) {
        put_text(out, packed->mods.items[i]);
    }
    for (size_t i = 0; i < project->options.mod_count; i++) {
        put_text(out, project->options.mods[i]);
    }
    kith_put_varint(out, layout->folders.keys.count);
    for (size_t i = 0; i < layout->folders.keys.count; i++) {
        put_text(out, layout->folders.keys.items[i].text);
    }
    kith_put_varint(out, project->files.count);
    for (size_t i = 0; i < project->files.count; i++) {
        const kith_project_file *file = project->files.items[i];
        put_text(out, file->path);
        put_blob(out, file->bytes, file->size);
    }
}

static kith_held_file get_blob(kith_input *in) {
    const size_t size = kith_get_count(in, 1);
    return (kith_held_file){(const char *)kith_get_bytes(in, size), size};
}

static const char *get_text(kith_input *in) {
    const kith_held_file text = get_blob(in);
    const bool sound = text.bytes && text.size && !text.bytes[text.size - 1];
    return kith_input_require(in, sound, "a path has no end") && sound ? text.bytes : "";
}

static void read_sources(const kith_allocator *allocator, kith_packed *packed, kith_input *in) {
    packed->no_mods = kith_get_varint(in) != 0;
    for (uint32_t left = kith_get_count(in, 2); left && kith_input_ok(in); left--) {
        const char *mod = get_text(in);
        (void)kith_input_allocated(in, KITH_PUSH(allocator, &packed->mods, mod));
    }
    for (uint32_t left = kith_get_count(in, 2); left && kith_input_ok(in); left--) {
        const char *folder = get_text(in);
        (void)kith_input_allocated(
            in, kith_dictionary_add(allocator, &packed->folders, folder, strlen(folder)));
    }
    for (uint32_t left = kith_get_count(in, 3); left && kith_input_ok(in); left--) {
        kith_held_file *file = kith_held_take(allocator, &packed->files, get_text(in));
        if (kith_input_allocated(in, file) && file) {
            *file = get_blob(in);
        }
    }
}

static kith_status unpack(kith_project *project, size_t size) {
    const void *sources = NULL;
    const kith_status status = kith_pack_find_sources(project->packed.bytes, size, &sources, &size);
    if (status != KITH_OK) {
        return status;
    }
    kith_input in = {.start = sources, .at = sources, .end = (const uint8_t *)sources + size};
    read_sources(project->allocator, &project->packed, &in);
    return in.status;
}

static const char *reason_of(kith_status read, kith_status status,
                             const kith_file_problem *problem) {
    if (read != KITH_OK) {
        return read == KITH_ERROR_ABSENT  ? "there is no such file"
               : read == KITH_ERROR_LIMIT ? "it is larger than a file may be"
                                          : problem->text;
    }
    return status == KITH_ERROR_ABSENT    ? "it was not made with 'kith pack --moddable'"
           : status == KITH_ERROR_VERSION ? "it needs a newer Kith"
                                          : "it is no pack, or is damaged";
}

bool kith_packed_open(kith_project *project) {
    if (!project->options.pack || project->packed.bytes) {
        return true;
    }
    size_t size = 0;
    kith_file_problem problem = {{0}};
    const kith_status read =
        kith_source_read(project, project->options.pack, &project->packed.bytes, &size, &problem);
    const kith_status status = read == KITH_OK ? unpack(project, size) : read;
    if (status == KITH_OK) {
        return true;
    }
    if (kith_check_memory(project, status != KITH_ERROR_MEMORY)) {
        kith_report(project->layout.diagnostics, KITH_SEVERITY_ERROR, "file", NULL,
                    "cannot layer mods on '%s': %s", project->options.pack,
                    reason_of(read, status, &problem));
    }
    kith_packed_release(project->allocator, &project->packed);
    return false;
}

void kith_packed_release(const kith_allocator *allocator, kith_packed *packed) {
    kith_held_release(allocator, &packed->files);
    kith_dictionary_release(allocator, &packed->folders);
    KITH_VECTOR_RELEASE(allocator, &packed->mods);
    kith_release(allocator, packed->bytes);
    *packed = (kith_packed){0};
}
