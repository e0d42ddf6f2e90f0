#include "output.h"

#include "base/os/file.h"

#include <string.h>

static void print_list(kith_text *text, const char *format, va_list arguments) KITH_PRINTF(2, 0);

static void print_list(kith_text *text, const char *format, va_list arguments) {
    const kith_allocator allocator = {0};
    kith_text raw = {.allocator = &allocator};
    kith_text_format_list(&raw, format, arguments);
    const size_t length = strlen(format);
    const bool ends_line = !raw.failed && length > 0 && format[length - 1] == '\n';
    if (ends_line) {
        kith_text_truncate(&raw, raw.length - 1);
    }
    kith_text_add_printable(text, kith_text_string(&raw));
    if (ends_line) {
        kith_text_add_char(text, '\n');
    }
    text->failed |= raw.failed;
    kith_text_release(&raw);
}

void kith_cli_print(kith_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_list(text, format, arguments);
    va_end(arguments);
}

void kith_cli_print_count(kith_text *text, size_t count, const char *one, const char *many) {
    kith_text_format(text, "%zu %s", count, count == 1 ? one : many);
}

void kith_cli_print_member(kith_text *text, const char *key, const char *value_or_null) {
    kith_text_format(text, "\"%s\": ", key);
    if (value_or_null) {
        kith_text_add_json(text, value_or_null);
    }
    kith_text_add(text, value_or_null ? ", " : "null, ");
}

static void say(const char *prefix, const char *format, va_list arguments) KITH_PRINTF(2, 0);

static void say(const char *prefix, const char *format, va_list arguments) {
    kith_text text = {.stream = stderr};
    kith_text_add(&text, prefix);
    print_list(&text, format, arguments);
    kith_text_add_char(&text, '\n');
}

kith_cli_exit kith_cli_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say("kith: error: ", format, arguments);
    va_end(arguments);
    return KITH_CLI_TROUBLE;
}

kith_cli_exit kith_cli_no_memory(void) {
    (void)fputs("kith: error: out of memory\n", stderr);
    return KITH_CLI_TROUBLE;
}

void kith_cli_hint(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say("  hint: ", format, arguments);
    va_end(arguments);
}

void kith_cli_suggest(const char *name_or_null) {
    if (name_or_null) {
        kith_cli_hint("did you mean '%s'?", name_or_null);
    }
}

static bool file_holds(const kith_allocator *allocator, const char *path, const void *bytes,
                       size_t size) {
    char *present = NULL;
    size_t present_size = 0;
    kith_file_problem problem;
    if (kith_file_read(allocator, path, size, &present, &present_size, &problem) != KITH_OK) {
        return false;
    }
    const bool same = present_size == size && (size == 0 || memcmp(present, bytes, size) == 0);
    kith_release(allocator, present);
    return same;
}

static kith_status make_folder_of(const kith_allocator *allocator, const char *path,
                                  kith_file_problem *problem) {
    const char *slash = strrchr(path, '/');
    if (!slash || slash == path) {
        return KITH_OK;
    }
    kith_text folder = {.allocator = allocator};
    kith_text_add_bytes(&folder, path, (size_t)(slash - path));
    const kith_status status =
        folder.failed ? KITH_ERROR_MEMORY : kith_folder_make(allocator, folder.bytes, problem);
    kith_text_release(&folder);
    return status;
}

static kith_cli_exit write_file(const kith_cli_call *call, const char *path, const void *bytes,
                                size_t size, bool *changed) {
    const kith_file_kind kind = kith_file_examine(path).kind;
    const size_t length = strlen(path);
    if (kind == KITH_FILE_FOLDER || (length > 0 && path[length - 1] == '/')) {
        return kith_cli_fail("cannot write '%s': it names a folder", path);
    }
    if (kind == KITH_FILE_SPECIAL) {
        return kith_cli_fail("cannot write '%s': it is not a regular file", path);
    }
    *changed = !file_holds(call->allocator, path, bytes, size);
    if (!*changed) {
        return KITH_CLI_OK;
    }
    kith_file_problem problem = {{0}};
    kith_status status = make_folder_of(call->allocator, path, &problem);
    if (status == KITH_OK) {
        status = kith_file_replace(call->allocator, path, bytes, size, &problem);
    }
    if (status == KITH_ERROR_MEMORY) {
        return kith_cli_no_memory();
    }
    return status == KITH_OK ? KITH_CLI_OK
                             : kith_cli_fail("cannot write '%s': %s", path, problem.text);
}

static void describe_file(const kith_cli_call *call, kith_text *report, const kith_cli_file *file,
                          bool changed) {
    if (call->format != KITH_CLI_JSON) {
        kith_cli_print(report, changed ? "wrote %s\n" : "%s is up to date\n", file->path);
        return;
    }
    kith_text_add(report, report->length ? ", {\"path\": " : "{\"path\": ");
    kith_text_add_json(report, file->path);
    kith_text_format(report, ", \"bytes\": %zu, \"changed\": %s}", file->size,
                     changed ? "true" : "false");
}

kith_cli_exit kith_cli_write_files(const kith_cli_call *call, const kith_cli_file *files,
                                   size_t count) {
    kith_text report = {.allocator = call->allocator};
    kith_cli_exit result = KITH_CLI_OK;
    for (size_t i = 0; i < count && result == KITH_CLI_OK; i++) {
        bool changed = false;
        result = write_file(call, files[i].path, files[i].bytes, files[i].size, &changed);
        if (result == KITH_CLI_OK) {
            describe_file(call, &report, &files[i], changed);
        }
    }
    if (report.failed) {
        result = kith_cli_no_memory();
    } else if (call->format != KITH_CLI_JSON) {
        kith_text_add(call->out, kith_text_string(&report));
    } else if (result == KITH_CLI_OK) {
        kith_text_format(call->out, "{\"files\": [%s]}\n", kith_text_string(&report));
    }
    kith_text_release(&report);
    return result;
}

kith_cli_exit kith_cli_write_text(const kith_cli_call *call, const char *path,
                                  const kith_text *text) {
    if (text->failed) {
        return kith_cli_no_memory();
    }
    const kith_cli_file file = {path, kith_text_string(text), text->length};
    return kith_cli_write_files(call, &file, 1);
}
