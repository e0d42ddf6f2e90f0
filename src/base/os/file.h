/* The file system, with UTF-8 paths and '/' on every platform. Nothing here blocks on a FIFO. */
#ifndef KITH_BASE_OS_FILE_H
#define KITH_BASE_OS_FILE_H

#include "base/text/text.h"

#include <stdio.h>

typedef enum kith_file_kind {
    KITH_FILE_MISSING,
    KITH_FILE_REGULAR,
    KITH_FILE_FOLDER,
    KITH_FILE_SPECIAL,   /* a FIFO, a socket or a device */
    KITH_FILE_UNREADABLE /* no permission, a dangling symbolic link or a loop of them */
} kith_file_kind;

typedef struct kith_file_info {
    kith_file_kind kind;
    uint64_t size;
    uint64_t modified, changed; /* nanoseconds: the content's time, and the entry's */
    uint64_t device, node;      /* together they tell one file or folder from another */
} kith_file_info;

/* Why a call failed, as the end of a sentence ("permission denied"). */
typedef struct kith_file_problem {
    char text[128];
} kith_file_problem;

/* '/', and on Windows a backslash too. */
bool kith_file_is_separator(char character);

/* Makes every separator a '/'. */
void kith_file_use_slashes(char *path);

/* The length of what makes a path absolute, or 0: "/", and on Windows "C:/" or "//server/share/".
 */
size_t kith_file_root_length(const char *path);

/* Adds the absolute path, without links and with '/'. False, adding nothing, if nothing is there.
 */
bool kith_file_real_path(const char *path, kith_text *real);

/* Whether Windows finds a path though one of its names from `from` on is in other letter case on
 * the disk. False on other systems. Costs a call to the system for each name. */
bool kith_file_case_differs(const char *path, size_t from);

/* Follows symbolic links. */
kith_file_info kith_file_examine(const char *path);

typedef enum kith_link_kind {
    KITH_LINK_NONE, /* a folder, a special file, or nothing */
    KITH_LINK_ONLY, /* a regular file's only name */
    KITH_LINK_HARD, /* one of its several names */
    KITH_LINK_SYMBOLIC
} kith_link_kind;

kith_link_kind kith_file_link_kind(const char *path);

/* Reads a whole regular file and adds a terminator; the caller releases `*bytes`. Fails with
 * KITH_ERROR_FILE, KITH_ERROR_MEMORY, or KITH_ERROR_LIMIT before reading more than `limit`. */
kith_status kith_file_read(const kith_allocator *allocator, const char *path, uint64_t limit,
                           char **bytes, size_t *size, kith_file_problem *problem);

/* Reads up to `size` bytes from a file's start and returns how many: none of a file that is not
 * regular, or is larger than `limit`. */
size_t kith_file_peek(const char *path, uint64_t limit, char *bytes, size_t size);

/* Replaces a file whole or not at all: writes beside it, syncs, then renames. Also removes the
 * unfinished files that killed processes left in that folder. On Windows this and reading wait up
 * to a second for another program to let go of the file. */
kith_status kith_file_replace(const kith_allocator *allocator, const char *path, const void *bytes,
                              size_t size, kith_file_problem *problem);

typedef struct kith_file_content {
    const char *path;
    const void *bytes;
    size_t size;
} kith_file_content;

/* The same for many files, all of which are written before the first is renamed, so that a full
 * disk or a read-only file leaves them all as they were. `*replaced` counts those that were
 * renamed, from the first on; after a failure, `*failed` is the one at fault. */
kith_status kith_file_replace_all(const kith_allocator *allocator, const kith_file_content *files,
                                  size_t count, size_t *replaced, size_t *failed,
                                  kith_file_problem *problem);

/* Calls `visit` for each entry but "." and "..", in no order, until it returns other than KITH_OK,
 * which is passed on. */
typedef kith_status (*kith_folder_visitor)(const char *name, void *context);
kith_status kith_folder_list(const char *path, kith_folder_visitor visit, void *context,
                             kith_file_problem *problem);

/* Makes a folder and those above it; one that exists is fine. */
kith_status kith_folder_make(const kith_allocator *allocator, const char *path,
                             kith_file_problem *problem);

bool kith_stream_is_terminal(FILE *stream);

/* Whether a stream is a terminal that shows colour, and NO_COLOR is unset or empty. */
bool kith_stream_wants_color(FILE *stream);

#endif
