/* The part of base/os/file.h that is the same on every platform. */
#include "base/os/file_system.h"
#include "base/os/thread.h"

#include <stdlib.h>
#include <string.h>

kith_status kith_file_fail(kith_file_problem *problem, const char *format, ...) {
    if (problem) {
        kith_text text = {.bytes = problem->text, .capacity = sizeof problem->text};
        va_list arguments;
        va_start(arguments, format);
        kith_text_format_list(&text, format, arguments);
        va_end(arguments);
    }
    return KITH_ERROR_FILE;
}

static kith_status no_memory(kith_file_problem *problem) {
    (void)kith_file_fail(problem, "out of memory");
    return KITH_ERROR_MEMORY;
}

static kith_status too_large(kith_file_problem *problem, uint64_t limit) {
    const uint64_t mebibyte = 1 << 20;
    const bool whole = limit && limit % mebibyte == 0;
    (void)kith_file_fail(problem, "it is larger than the limit of %llu %s",
                         (unsigned long long)(whole ? limit / mebibyte : limit),
                         whole ? "MiB" : "bytes");
    return KITH_ERROR_LIMIT;
}

static kith_status not_regular(kith_file_problem *problem, kith_file_kind kind) {
    return kith_file_fail(problem,
                          kind == KITH_FILE_FOLDER ? "it is a folder" : "it is not a regular file");
}

/* Reads to the end, since a file may have grown since its size was taken. */
static kith_status read_all(kith_text *content, kith_open_file file, uint64_t expected,
                            uint64_t limit, kith_file_problem *problem) {
    for (size_t wanted = (size_t)expected + 2;; wanted = 2) {
        if (content->capacity - content->length < wanted &&
            !kith_vector_grow(content->allocator, (void *)&content->bytes, &content->capacity,
                              content->length, wanted, 1)) {
            return no_memory(problem);
        }
        size_t got = 0;
        const kith_status status =
            kith_system_read(file, content->bytes + content->length,
                             content->capacity - content->length - 1, &got, problem);
        content->length += got;
        content->bytes[content->length] = '\0';
        if (status != KITH_OK || got == 0) {
            return status;
        }
        if (content->length > limit) {
            return too_large(problem, limit);
        }
    }
}

/* Leaves nothing open when it fails. */
static kith_status open_regular(const char *path, uint64_t limit, kith_open_file *file,
                                kith_file_info *info, kith_file_problem *problem) {
    const kith_status status = kith_system_open(path, file, info, problem);
    if (status != KITH_OK || (info->kind == KITH_FILE_REGULAR && info->size <= limit)) {
        return status;
    }
    kith_system_close(*file);
    return info->kind == KITH_FILE_REGULAR ? too_large(problem, limit)
                                           : not_regular(problem, info->kind);
}

kith_status kith_file_read(const kith_allocator *allocator, const char *path, uint64_t limit,
                           char **bytes, size_t *size, kith_file_problem *problem) {
    *bytes = NULL;
    *size = 0;
    kith_open_file file;
    kith_file_info info;
    kith_status status = open_regular(path, limit, &file, &info, problem);
    if (status != KITH_OK) {
        return status;
    }
    kith_text content = {.allocator = allocator};
    status = info.size > SIZE_MAX / 2 ? no_memory(problem)
                                      : read_all(&content, file, info.size, limit, problem);
    kith_system_close(file);
    if (status != KITH_OK) {
        kith_text_release(&content);
    }
    *bytes = content.bytes;
    *size = content.length;
    return status;
}

size_t kith_file_peek(const char *path, uint64_t limit, char *bytes, size_t size) {
    kith_open_file file;
    kith_file_info info;
    if (open_regular(path, limit, &file, &info, NULL) != KITH_OK) {
        return 0;
    }
    size_t length = 0;
    size_t got = 0;
    while (length < size &&
           kith_system_read(file, bytes + length, size - length, &got, NULL) == KITH_OK && got) {
        length += got;
    }
    kith_system_close(file);
    return length;
}

void kith_file_use_slashes(char *path) {
    for (; *path; path++) {
        if (kith_file_is_separator(*path)) {
            *path = '/';
        }
    }
}

#define DRAFT_START ".kith-"

static size_t folder_length(const char *path) {
    size_t length = strlen(path);
    while (length && !kith_file_is_separator(path[length - 1])) {
        length--;
    }
    return length;
}

static void add_folder_of(kith_text *out, const char *path) {
    kith_text_add_bytes(out, path, folder_length(path));
}

/* The process in a name that name_draft gave; 0 for any other name. */
static unsigned long writer_of(const char *name) {
    static const char digits[] = "0123456789abcdef";
    if (strncmp(name, DRAFT_START, strlen(DRAFT_START)) != 0) {
        return 0;
    }
    const char *process = name + strlen(DRAFT_START);
    const size_t length = strspn(process, digits);
    const char *stamp = process + length + 1;
    const bool matches = length <= 8 && process[length] == '-' && strspn(stamp, digits) &&
                         strcmp(stamp + strspn(stamp, digits), ".tmp") == 0;
    return matches ? strtoul(process, NULL, 16) : 0;
}

static kith_status clear_draft(const char *name, void *context) {
    kith_text *folder = context;
    const size_t length = folder->length;
    const unsigned long process = writer_of(name);
    if (process) {
        kith_text_add(folder, name);
        if (folder->failed) {
            return KITH_ERROR_MEMORY;
        }
        kith_system_remove_abandoned(folder->bytes, process);
        kith_text_truncate(folder, length);
    }
    return KITH_OK;
}

/* Removes what killed processes left beside a file, and so makes room for it. What cannot be listed
 * or removed stays. */
static void clear_drafts(kith_text *scratch, const char *path) {
    add_folder_of(scratch, path);
    char folder[4096];
    kith_text name = {.bytes = folder, .capacity = sizeof folder};
    kith_text_format(&name, "%s.", kith_text_string(scratch));
    if (!scratch->failed) {
        (void)kith_folder_list(folder, clear_draft, scratch, NULL);
    }
    kith_text_truncate(scratch, 0);
}

/* Hidden, so that a project in the same folder skips it, and short whatever the file is called. */
static void name_draft(kith_text *draft, const char *path) {
    add_folder_of(draft, path);
    /* Two threads can read the same time, but never have their text at the same address. */
    kith_text_format(draft, DRAFT_START "%lx-%llx.tmp", kith_system_process(),
                     (unsigned long long)(kith_nanoseconds() ^ (uint64_t)(uintptr_t)draft << 16));
}

/* Adds the path of the file that writing to `path` would change. */
static void resolve(const char *path, kith_text *resolved) {
    if (!kith_file_real_path(path, resolved)) {
        kith_text_add(resolved, path);
    }
}

kith_status kith_file_replace(const kith_allocator *allocator, const char *path, const void *bytes,
                              size_t size, kith_file_problem *problem) {
    const kith_file_kind kind = kith_file_examine(path).kind;
    if (kind == KITH_FILE_FOLDER || kind == KITH_FILE_SPECIAL) {
        return not_regular(problem, kind);
    }
    kith_text target = {.allocator = allocator};
    kith_text draft = {.allocator = allocator};
    resolve(path, &target);
    if (!target.failed) {
        clear_drafts(&draft, kith_text_string(&target));
    }
    name_draft(&draft, kith_text_string(&target));
    const kith_status status =
        target.failed || draft.failed
            ? no_memory(problem)
            : kith_system_replace(kith_text_string(&target), draft.bytes, bytes, size, problem);
    kith_text_release(&draft);
    kith_text_release(&target);
    return status;
}

/* A file's own path, and that of its draft. */
typedef struct staged {
    kith_text target, draft;
} staged;

static bool same_folder(const staged *left, const staged *right) {
    const size_t length = folder_length(left->target.bytes);
    return length == folder_length(right->target.bytes) &&
           memcmp(left->target.bytes, right->target.bytes, length) == 0;
}

static kith_status name_all(const kith_allocator *allocator, const kith_file_content *files,
                            staged *names, size_t count) {
    for (size_t i = 0; i < count; i++) {
        names[i].target.allocator = names[i].draft.allocator = allocator;
        resolve(files[i].path, &names[i].target);
        name_draft(&names[i].draft, kith_text_string(&names[i].target));
        if (names[i].target.failed || names[i].draft.failed) {
            return KITH_ERROR_MEMORY;
        }
        /* Before any is written, since they are not locked. */
        if (i == 0 || !same_folder(&names[i - 1], &names[i])) {
            kith_text scratch = {.allocator = allocator};
            clear_drafts(&scratch, names[i].target.bytes);
            kith_text_release(&scratch);
        }
    }
    return KITH_OK;
}

kith_status kith_file_replace_all(const kith_allocator *allocator, const kith_file_content *files,
                                  size_t count, size_t *replaced, size_t *failed,
                                  kith_file_problem *problem) {
    *replaced = *failed = 0;
    staged *names = kith_allocate_zeroed(allocator, count, sizeof *names);
    kith_status status =
        names && name_all(allocator, files, names, count) == KITH_OK ? KITH_OK : no_memory(problem);
    size_t written = 0;
    for (; status == KITH_OK && written < count; written += status == KITH_OK) {
        *failed = written;
        status = kith_system_write_draft(names[written].target.bytes, names[written].draft.bytes,
                                         files[written].bytes, files[written].size, problem);
    }
    for (; status == KITH_OK && *replaced < count; *replaced += status == KITH_OK) {
        const staged *next = &names[ *failed = *replaced];
        const bool last = *replaced + 1 == count || !same_folder(next, next + 1);
        status = kith_system_rename(next->draft.bytes, next->target.bytes, last, problem);
    }
    for (size_t i = 0; names && i < count; i++) {
        if (i >= *replaced && i < written) {
            kith_system_remove(names[i].draft.bytes);
        }
        kith_text_release(&names[i].target);
        kith_text_release(&names[i].draft);
    }
    kith_release(allocator, names);
    return status;
}

static kith_status ensure_folder(const char *path, kith_file_problem *problem) {
    const kith_status status = kith_system_make_folder(path, problem);
    return status == KITH_OK || kith_file_examine(path).kind == KITH_FILE_FOLDER ? KITH_OK : status;
}

kith_status kith_folder_make(const kith_allocator *allocator, const char *path,
                             kith_file_problem *problem) {
    kith_text above = {.allocator = allocator};
    kith_text_add(&above, path);
    if (above.failed) {
        return no_memory(problem);
    }
    /* A start such as "//server" is no folder, so only the whole path decides. */
    kith_status status = KITH_OK;
    for (size_t i = 1; i < above.length; i++) {
        if (kith_file_is_separator(path[i])) {
            above.bytes[i] = '\0';
            const kith_status made = ensure_folder(above.bytes, status == KITH_OK ? problem : NULL);
            status = status == KITH_OK ? made : status;
            above.bytes[i] = path[i];
        }
    }
    kith_text_release(&above);
    return ensure_folder(path, status == KITH_OK ? problem : NULL);
}

bool kith_stream_wants_color(FILE *stream) {
    const char *refusal = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return !(refusal && *refusal) && !(terminal && strcmp(terminal, "dumb") == 0) &&
           kith_system_shows_color(stream);
}
