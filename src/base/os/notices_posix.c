#include "base/os/notices.h"

#ifdef __linux__

#include <errno.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

enum {
    MOVES = IN_MOVED_TO | IN_MOVED_FROM | IN_DELETE,
    EVENTS = MOVES | IN_CREATE | IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_DELETE_SELF |
             IN_MOVE_SELF | IN_ONLYDIR | IN_EXCL_UNLINK,
    BUFFER_SIZE = 16384,
    MOST_READS = 256 /* so that an endless stream of events cannot keep a poll from returning */
};

struct kith_notices {
    const kith_allocator *allocator;
    int queue;
};

kith_notices *kith_notices_open(const kith_allocator *allocator) {
    kith_notices *notices = kith_allocate(allocator, sizeof *notices);
    if (notices) {
        *notices = (kith_notices){allocator, inotify_init1(IN_NONBLOCK | IN_CLOEXEC)};
    }
    if (notices && notices->queue < 0) {
        kith_release(allocator, notices);
        return NULL;
    }
    return notices;
}

void kith_notices_close(kith_notices *notices) {
    close(notices->queue);
    kith_release(notices->allocator, notices);
}

static bool is_about_the_path(int error) {
    return error == ENOENT || error == ENOTDIR || error == EACCES || error == ELOOP ||
           error == ENAMETOOLONG;
}

kith_status kith_notices_add(kith_notices *notices, const char *folder, int *watch) {
    const int descriptor = inotify_add_watch(notices->queue, folder, EVENTS);
    *watch = descriptor < 0 ? 0 : descriptor;
    return descriptor >= 0 || is_about_the_path(errno) ? KITH_OK : KITH_ERROR_LIMIT;
}

void kith_notices_remove(kith_notices *notices, int watch) {
    inotify_rm_watch(notices->queue, watch);
}

static kith_notice_kind kind_of(const struct inotify_event *event) {
    if (event->mask & IN_Q_OVERFLOW) {
        return KITH_NOTICE_LOST;
    }
    if (event->len == 0) {
        return event->mask & IN_IGNORED ? KITH_NOTICE_ENDED : KITH_NOTICE_FOLDER;
    }
    return event->mask & IN_CREATE   ? KITH_NOTICE_CREATED
           : event->mask & MOVES     ? KITH_NOTICE_MOVED
           : event->mask & IN_MODIFY ? KITH_NOTICE_WRITING
           : event->mask & IN_ATTRIB ? KITH_NOTICE_ATTRIBUTES
                                     : KITH_NOTICE_WRITTEN;
}

void kith_notices_take(kith_notices *notices, kith_notice_visitor visit, void *context) {
    char buffer[BUFFER_SIZE];
    for (size_t reads = 0; reads < MOST_READS; reads++) {
        const ssize_t size = read(notices->queue, buffer, sizeof buffer);
        if (size <= 0) {
            return;
        }
        for (size_t at = 0; at < (size_t)size;) {
            struct inotify_event event;
            memcpy(&event, buffer + at, sizeof event);
            at += sizeof event;
            visit(&(kith_notice){kind_of(&event), event.wd, event.len ? buffer + at : NULL},
                  context);
            at += event.len;
        }
    }
}

bool kith_notices_tell_of_closing(void) {
    return true;
}

#elif !defined(_WIN32)

/* None ever opens, so the rest are never called. */
kith_notices *kith_notices_open(const kith_allocator *allocator) {
    (void)allocator;
    return NULL;
}

void kith_notices_close(kith_notices *notices) {
    (void)notices;
}

kith_status kith_notices_add(kith_notices *notices, const char *folder, int *watch) {
    (void)notices;
    (void)folder;
    *watch = 0;
    return KITH_ERROR_LIMIT;
}

void kith_notices_remove(kith_notices *notices, int watch) {
    (void)notices;
    (void)watch;
}

void kith_notices_take(kith_notices *notices, kith_notice_visitor visit, void *context) {
    (void)notices;
    (void)visit;
    (void)context;
}

bool kith_notices_tell_of_closing(void) {
    return false;
}

#endif
