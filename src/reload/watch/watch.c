#include "reload/watch/watch.h"

#include "loader/source/file_names.h"

bool kith_watch_touch(kith_watch *watch, const char *path) {
    if (!kith_project_touch(watch->project, path)) {
        return false;
    }
    watch->touches++;
    kith_path *held = kith_paths_find(&watch->held, path);
    if (held) {
        held->since = kith_watch_now(watch);
    }
    return true;
}

bool kith_watch_is_document(const char *path) {
    kith_syntax syntax = KITH_SYNTAX_JSON;
    return kith_syntax_of(path, &syntax);
}

void kith_watch_touch_all(kith_watch *watch) {
    kith_project_touch_all(watch->project);
    watch->touches++;
    kith_paths_release(&watch->held);
    kith_paths_release(&watch->writing);
}

static void restart(kith_watch *watch, kith_text *text) {
    if (text->failed || !text->allocator) {
        kith_text_release(text);
        *text = (kith_text){.allocator = watch->allocator};
    }
    kith_text_truncate(text, 0);
}

const char *kith_watch_join(kith_watch *watch, const char *folder, const char *name) {
    kith_text *text = &watch->joined;
    restart(watch, text);
    kith_text_add(text, folder);
    if (*folder && folder[strlen(folder) - 1] != '/') {
        kith_text_add_char(text, '/');
    }
    kith_text_add(text, name);
    return text->failed ? NULL : kith_text_string(text);
}

const char *kith_watch_full_path(kith_watch *watch, const char *path) {
    kith_text *text = &watch->full;
    restart(watch, text);
    kith_project_full_path(watch->project, path, text);
    if (text->length == 0) {
        kith_text_add_char(text, '.');
    }
    return text->failed ? NULL : kith_text_string(text);
}

typedef struct listing {
    kith_watch *watch;
    const char *folder;
    kith_status (*visit)(const char *path, void *context);
    void *context;
} listing;

static kith_status visit_name(const char *name, void *context) {
    const listing *list = context;
    const char *path = kith_watch_join(list->watch, list->folder, name);
    return path ? list->visit(path, list->context) : KITH_ERROR_MEMORY;
}

bool kith_watch_list(kith_watch *watch, const kith_path *folder,
                     kith_status (*visit)(const char *path, void *context), void *context) {
    /* A copy, since the visits reuse the text that the full path lies in. */
    char *full = kith_copy_string(watch->allocator, kith_watch_full_path(watch, folder->text));
    listing list = {watch, folder->text, visit, context};
    kith_file_problem problem;
    const bool done =
        full && kith_folder_list(full, visit_name, &list, &problem) != KITH_ERROR_MEMORY;
    kith_release(watch->allocator, full);
    return done;
}
