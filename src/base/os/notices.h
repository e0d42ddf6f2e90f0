/* Changes in folders, as the system reports them: by inotify on Linux, and by ReadDirectoryChangesW
 * on Windows. */
#ifndef KITH_BASE_OS_NOTICES_H
#define KITH_BASE_OS_NOTICES_H

#include "base/memory.h"

typedef enum kith_notice_kind {
    /* Of an entry in the folder. */
    KITH_NOTICE_CREATED, /* its writer may be at work still */
    KITH_NOTICE_MOVED,   /* into the folder or out of it, or deleted */
    KITH_NOTICE_WRITING,
    KITH_NOTICE_WRITTEN, /* see kith_notices_tell_of_closing */
    KITH_NOTICE_ATTRIBUTES,
    /* Of the folder itself. */
    KITH_NOTICE_FOLDER,
    KITH_NOTICE_ENDED, /* and its watch is gone */
    /* Of any folder: there was more than could be told. */
    KITH_NOTICE_LOST
} kith_notice_kind;

typedef struct kith_notice {
    kith_notice_kind kind;
    int watch;
    const char *name; /* of the entry */
} kith_notice;

typedef struct kith_notices kith_notices;

/* NULL if the system has no such service or none to spare, or memory runs out. */
kith_notices *kith_notices_open(const kith_allocator *allocator);
void kith_notices_close(kith_notices *notices);

/* Watches the entries of the folder that is at the path now. `*watch` is the same for the same
 * folder, and 0 if none is there that can be listed. KITH_ERROR_LIMIT if the system is out of
 * watches or refuses them; KITH_ERROR_MEMORY. */
kith_status kith_notices_add(kith_notices *notices, const char *folder, int *watch);
void kith_notices_remove(kith_notices *notices, int watch);

/* Visits those that are waiting, up to a bound, without blocking. The visitor must neither add nor
 * remove a watch. */
typedef void (*kith_notice_visitor)(const kith_notice *notice, void *context);
void kith_notices_take(kith_notices *notices, kith_notice_visitor visit, void *context);

/* Whether KITH_NOTICE_WRITTEN comes when a writer closes its file. Otherwise it never comes. */
bool kith_notices_tell_of_closing(void);

#endif
