/* Windows will not rename a folder while anything beneath it is open. So only the topmost folders
 * are opened, each to hear of all that lies beneath it, and the changes are dealt out by path. */
#include "base/os/notices.h"

#ifdef _WIN32

#include "base/os/file_win32.h"

enum {
    EVENTS = FILE_NOTIFY_CHANGE_FILE_NAME | FILE_NOTIFY_CHANGE_DIR_NAME | FILE_NOTIFY_CHANGE_SIZE |
             FILE_NOTIFY_CHANGE_LAST_WRITE | FILE_NOTIFY_CHANGE_SECURITY,
    BUFFER_SIZE = 65536, /* the most that a network share takes */
    MOST_READS = 256     /* so that an endless stream of events cannot keep a poll from returning */
};

typedef struct place {
    char *path; /* the real one, ending in '/' */
    uint64_t device, node;
} place;

/* An open folder. The system writes into it while `asking`. */
typedef struct listener {
    place at;
    HANDLE handle;
    OVERLAPPED request;
    bool deep, asking;
    size_t users;
    DWORD buffer[BUFFER_SIZE / sizeof(DWORD)];
} listener;

typedef struct watched {
    place at;
    listener *source;
    int number;
} watched;

struct kith_notices {
    const kith_allocator *allocator;
    KITH_VECTOR(listener *) listeners;
    KITH_VECTOR(watched) folders;
    int last_number;
};

kith_notices *kith_notices_open(const kith_allocator *allocator) {
    kith_notices *notices = kith_allocate_zeroed(allocator, 1, sizeof *notices);
    if (notices) {
        notices->allocator = allocator;
    }
    return notices;
}

static bool ask(listener *source) {
    source->asking = ReadDirectoryChangesW(source->handle, source->buffer, sizeof source->buffer,
                                           source->deep, EVENTS, NULL, &source->request, NULL);
    return source->asking;
}

static void destroy_listener(const kith_allocator *allocator, listener *source) {
    if (source->asking) {
        DWORD size = 0;
        CancelIoEx(source->handle, &source->request);
        GetOverlappedResult(source->handle, &source->request, &size, TRUE);
    }
    if (source->request.hEvent) {
        CloseHandle(source->request.hEvent);
    }
    if (source->handle != INVALID_HANDLE_VALUE) {
        CloseHandle(source->handle);
    }
    kith_release(allocator, source->at.path);
    kith_release(allocator, source);
}

static void drop_folder(kith_notices *notices, size_t index) {
    listener *source = notices->folders.items[index].source;
    kith_release(notices->allocator, notices->folders.items[index].at.path);
    notices->folders.items[index] = notices->folders.items[--notices->folders.count];
    if (--source->users == 0) {
        size_t at = 0;
        while (notices->listeners.items[at] != source) {
            at++;
        }
        notices->listeners.items[at] = notices->listeners.items[--notices->listeners.count];
        destroy_listener(notices->allocator, source);
    }
}

void kith_notices_remove(kith_notices *notices, int watch) {
    for (size_t i = notices->folders.count; i-- > 0;) {
        if (notices->folders.items[i].number == watch) {
            drop_folder(notices, i);
        }
    }
}

void kith_notices_close(kith_notices *notices) {
    while (notices->folders.count) {
        drop_folder(notices, 0);
    }
    KITH_VECTOR_RELEASE(notices->allocator, &notices->folders);
    KITH_VECTOR_RELEASE(notices->allocator, &notices->listeners);
    kith_release(notices->allocator, notices);
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* A listener follows its folder when that is renamed, and hears nothing of it. */
static bool is_still_there(const place *at) {
    const kith_file_info info = kith_file_examine(at->path);
    return info.kind == KITH_FILE_FOLDER && info.device == at->device && info.node == at->node;
}

static listener *listener_above(const kith_notices *notices, const char *path) {
    for (size_t i = 0; i < notices->listeners.count; i++) {
        listener *source = notices->listeners.items[i];
        if (source->deep && starts_with(path, source->at.path) && is_still_there(&source->at)) {
            return source;
        }
    }
    return NULL;
}

/* A folder that is added after one beneath it is only on the way there, and may be a whole drive.
 */
static bool is_on_the_way(const kith_notices *notices, const char *path) {
    for (size_t i = 0; i < notices->listeners.count; i++) {
        const char *other = notices->listeners.items[i]->at.path;
        if (starts_with(other, path) && other[strlen(path)]) {
            return true;
        }
    }
    return false;
}

/* `*added` stays NULL for a folder that cannot be listed. */
static kith_status add_listener(kith_notices *notices, place at, listener **added) {
    const kith_allocator *allocator = notices->allocator;
    listener *source = KITH_RESERVE(allocator, &notices->listeners, 1)
                           ? kith_allocate_zeroed(allocator, 1, sizeof *source)
                           : NULL;
    if (!source) {
        return KITH_ERROR_MEMORY;
    }
    source->at = (place){kith_copy_string(allocator, at.path), at.device, at.node};
    source->deep = !is_on_the_way(notices, at.path);
    source->handle = kith_win32_open(at.path, FILE_LIST_DIRECTORY, FILE_FLAG_OVERLAPPED);
    source->request.hEvent = CreateEventW(NULL, TRUE, FALSE, NULL);
    const kith_status status = !source->at.path                         ? KITH_ERROR_MEMORY
                               : source->handle == INVALID_HANDLE_VALUE ? KITH_OK
                               : source->request.hEvent && ask(source)  ? KITH_OK
                                                                        : KITH_ERROR_LIMIT;
    if (source->asking) {
        *added = notices->listeners.items[notices->listeners.count++] = source;
    } else {
        destroy_listener(allocator, source);
    }
    return status;
}

/* Takes over the path if it gives a new number. */
static kith_status add_place(kith_notices *notices, place *at, int *watch) {
    for (size_t i = 0; i < notices->folders.count; i++) {
        const watched *known = &notices->folders.items[i];
        if (known->at.node == at->node && known->at.device == at->device &&
            strcmp(known->at.path, at->path) == 0 && is_still_there(&known->source->at)) {
            *watch = known->number;
            return KITH_OK;
        }
    }
    if (!KITH_RESERVE(notices->allocator, &notices->folders, 1)) {
        return KITH_ERROR_MEMORY;
    }
    listener *source = listener_above(notices, at->path);
    const kith_status status = source ? KITH_OK : add_listener(notices, *at, &source);
    if (source) {
        source->users++;
        *watch = ++notices->last_number;
        notices->folders.items[notices->folders.count++] = (watched){*at, source, *watch};
        at->path = NULL;
    }
    return status;
}

kith_status kith_notices_add(kith_notices *notices, const char *folder, int *watch) {
    const kith_file_info info = kith_file_examine(folder);
    kith_text real = {.allocator = notices->allocator};
    *watch = 0;
    if (info.kind != KITH_FILE_FOLDER || !kith_file_real_path(folder, &real)) {
        return KITH_OK;
    }
    if (!real.failed && real.bytes[real.length - 1] != '/') {
        kith_text_add_char(&real, '/');
    }
    place at = {real.bytes, info.device, info.node};
    const kith_status status = real.failed ? KITH_ERROR_MEMORY : add_place(notices, &at, watch);
    kith_release(notices->allocator, at.path);
    return status;
}

typedef struct taking {
    kith_notices *notices;
    kith_notice_visitor visit;
    void *context;
} taking;

static void lose_track(const taking *self) {
    self->visit(&(kith_notice){.kind = KITH_NOTICE_LOST}, self->context);
}

/* A change may name a file by its 8.3 name, such as GOBLIN~1.YAM. */
static bool may_be_short(const char *path) {
    while ((path = strchr(path, '~')) && !(path[1] >= '1' && path[1] <= '9')) {
        path++;
    }
    return path != NULL;
}

static kith_notice_kind kind_of(DWORD action) {
    return action == FILE_ACTION_ADDED      ? KITH_NOTICE_CREATED
           : action == FILE_ACTION_MODIFIED ? KITH_NOTICE_WRITING
                                            : KITH_NOTICE_MOVED;
}

/* The path may be in whatever letter case the writer used. */
static void deal_out(const taking *self, const listener *source, const char *path, DWORD action) {
    const char *name = strrchr(path, '/') + 1;
    const size_t length = (size_t)(name - path);
    char listed[MAX_PATH * 3];
    for (size_t i = 0; i < self->notices->folders.count; i++) {
        const watched *folder = &self->notices->folders.items[i];
        if (folder->source != source || strlen(folder->at.path) != length ||
            _strnicmp(folder->at.path, path, length) != 0) {
            continue;
        }
        /* A folder counts as written whenever its entries change, which is told by itself. */
        if (action == FILE_ACTION_MODIFIED && kith_file_examine(path).kind == KITH_FILE_FOLDER) {
            return;
        }
        kith_text text = {.bytes = listed, .capacity = sizeof listed};
        const bool found = action == FILE_ACTION_MODIFIED && kith_win32_listed_name(path, &text);
        self->visit(&(kith_notice){kind_of(action), folder->number, found ? listed : name},
                    self->context);
    }
}

static void take_records(const taking *self, const listener *source) {
    kith_text path = {.allocator = self->notices->allocator};
    const size_t top = strlen(source->at.path);
    bool lost = false;
    for (const char *at = (const char *)source->buffer; at;) {
        const FILE_NOTIFY_INFORMATION *record = (const void *)at;
        kith_text_truncate(&path, 0);
        kith_text_add(&path, source->at.path);
        kith_text_add_wide(&path, record->FileName, record->FileNameLength / sizeof(WCHAR));
        if (path.failed || may_be_short(path.bytes + top)) {
            lost = true;
        } else {
            kith_file_use_slashes(path.bytes);
            deal_out(self, source, path.bytes, record->Action);
        }
        at = record->NextEntryOffset ? at + record->NextEntryOffset : NULL;
    }
    kith_text_release(&path);
    if (lost) {
        lose_track(self);
    }
}

/* False if the folder has been deleted, or its drive is gone. */
static bool take_from(const taking *self, listener *source) {
    for (size_t reads = 0; reads < MOST_READS; reads++) {
        DWORD size = 0;
        const DWORD error = GetOverlappedResult(source->handle, &source->request, &size, FALSE)
                                ? 0
                                : GetLastError();
        if (error == ERROR_IO_INCOMPLETE) {
            return true;
        }
        source->asking = false;
        /* A request is aborted when the thread that made it ends. */
        if (error && error != ERROR_NOTIFY_ENUM_DIR && error != ERROR_OPERATION_ABORTED) {
            return false;
        }
        if (error || size == 0) {
            lose_track(self);
        } else {
            take_records(self, source);
        }
        if (!ask(source)) {
            return false;
        }
    }
    return true;
}

/* Closes the listener too, which frees the name of a deleted folder. */
static void end_watches(const taking *self, const listener *source) {
    kith_notices *notices = self->notices;
    for (size_t i = notices->folders.count, left = source->users; left && i-- > 0;) {
        if (notices->folders.items[i].source == source) {
            const kith_notice ended = {KITH_NOTICE_ENDED, notices->folders.items[i].number, NULL};
            left--;
            drop_folder(notices, i);
            self->visit(&ended, self->context);
        }
    }
}

void kith_notices_take(kith_notices *notices, kith_notice_visitor visit, void *context) {
    const taking self = {notices, visit, context};
    for (size_t i = notices->listeners.count; i-- > 0;) {
        if (!take_from(&self, notices->listeners.items[i])) {
            end_watches(&self, notices->listeners.items[i]);
        }
    }
}

bool kith_notices_tell_of_closing(void) {
    return false;
}

#endif
