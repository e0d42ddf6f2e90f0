/* What each platform supplies to file.c, beside the parts of file.h that it defines itself. */
#ifndef KITH_BASE_OS_FILE_SYSTEM_H
#define KITH_BASE_OS_FILE_SYSTEM_H

#include "base/os/file.h"

typedef union kith_open_file {
    int descriptor;
    void *handle;
} kith_open_file;

/* Returns KITH_ERROR_FILE. `problem` may be NULL. */
kith_status kith_file_fail(kith_file_problem *problem, const char *format, ...) KITH_PRINTF(2, 3);

/* Opens anything without waiting, and says what it was. */
kith_status kith_system_open(const char *path, kith_open_file *file, kith_file_info *info,
                             kith_file_problem *problem);

/* `*got` is 0 only at the end. */
kith_status kith_system_read(kith_open_file file, char *bytes, size_t size, size_t *got,
                             kith_file_problem *problem);

void kith_system_close(kith_open_file file);

/* Writes and syncs a new file `draft`, then renames it to `path`. Leaves no draft behind. */
kith_status kith_system_replace(const char *path, const char *draft, const char *bytes, size_t size,
                                kith_file_problem *problem);

/* Its two halves, between which the draft is not locked. Writing leaves no draft if it fails. The
 * rename is made to last only if `sync` is set, which covers those before it in that folder. */
kith_status kith_system_write_draft(const char *path, const char *draft, const char *bytes,
                                    size_t size, kith_file_problem *problem);
kith_status kith_system_rename(const char *draft, const char *path, bool sync,
                               kith_file_problem *problem);
void kith_system_remove(const char *draft);

/* Removes a draft that the process of that number began, unless it may still be writing it. */
void kith_system_remove_abandoned(const char *draft, unsigned long process);

kith_status kith_system_make_folder(const char *path, kith_file_problem *problem);

unsigned long kith_system_process(void);
bool kith_system_shows_color(FILE *stream);

#endif
