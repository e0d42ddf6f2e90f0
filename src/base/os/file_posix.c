#include "base/os/file_system.h"

#ifndef _WIN32

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

enum {
    LARGEST_TRANSFER = 1 << 30
};

/* Not strerror, which follows the locale and is not safe on threads. */
static kith_status fail(kith_file_problem *problem, int error) {
    static const struct {
        int error;
        const char *text;
    } reasons[] = {{ENOENT, "no such file or folder"},
                   {EACCES, "permission denied"},
                   {EPERM, "permission denied"},
                   {ENOTDIR, "a part of the path is not a folder"},
                   {EISDIR, "it is a folder"},
                   {EEXIST, "a file of that name is in the way"},
                   {ELOOP, "its symbolic links form a loop"},
                   {ENAMETOOLONG, "the path is too long"},
                   {ENXIO, "it is not a regular file"},
                   {ENOSPC, "no space is left on the disk"},
                   {EDQUOT, "the disk quota is used up"},
                   {EFBIG, "the file would be too large"},
                   {EROFS, "the file system is read-only"},
                   {EMFILE, "too many files are open"},
                   {ENFILE, "too many files are open"},
                   {EIO, "the device reports an error"}};
    for (size_t i = 0; i < KITH_COUNT(reasons); i++) {
        if (reasons[i].error == error) {
            return kith_file_fail(problem, "%s", reasons[i].text);
        }
    }
    return kith_file_fail(problem, "system error %d", error);
}

static uint64_t nanoseconds(struct timespec time) {
    return (uint64_t)time.tv_sec * 1000000000U + (uint64_t)time.tv_nsec;
}

static kith_file_info describe(const struct stat *status) {
    const kith_file_kind other = S_ISDIR(status->st_mode) ? KITH_FILE_FOLDER : KITH_FILE_SPECIAL;
    return (kith_file_info){.kind = S_ISREG(status->st_mode) ? KITH_FILE_REGULAR : other,
                            .size = (uint64_t)status->st_size,
                            .modified = nanoseconds(status->st_mtim),
                            .changed = nanoseconds(status->st_ctim),
                            .device = (uint64_t)status->st_dev,
                            .node = (uint64_t)status->st_ino};
}

kith_file_info kith_file_examine(const char *path) {
    struct stat status;
    if (stat(path, &status) == 0) {
        return describe(&status);
    }
    const bool missing = (errno == ENOENT || errno == ENOTDIR) &&
                         (lstat(path, &status) != 0 || !S_ISLNK(status.st_mode));
    return (kith_file_info){.kind = missing ? KITH_FILE_MISSING : KITH_FILE_UNREADABLE};
}

kith_status kith_system_open(const char *path, kith_open_file *file, kith_file_info *info,
                             kith_file_problem *problem) {
    file->descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
    if (file->descriptor < 0) {
        const int error = errno;
        return error == ENOENT && kith_file_examine(path).kind == KITH_FILE_UNREADABLE
                   ? kith_file_fail(problem, "it is a symbolic link to nothing")
                   : fail(problem, error);
    }
    struct stat status;
    if (fstat(file->descriptor, &status) != 0) {
        const int error = errno;
        close(file->descriptor);
        return fail(problem, error);
    }
    *info = describe(&status);
    return KITH_OK;
}

kith_status kith_system_read(kith_open_file file, char *bytes, size_t size, size_t *got,
                             kith_file_problem *problem) {
    ssize_t count = 0;
    do {
        count = read(file.descriptor, bytes, size < LARGEST_TRANSFER ? size : LARGEST_TRANSFER);
    } while (count < 0 && errno == EINTR);
    *got = count < 0 ? 0 : (size_t)count;
    return count < 0 ? fail(problem, errno) : KITH_OK;
}

void kith_system_close(kith_open_file file) {
    close(file.descriptor);
}

bool kith_file_real_path(const char *path, kith_text *real) {
    char found[PATH_MAX];
    if (!realpath(path, found)) {
        return false;
    }
    kith_text_add(real, found);
    return true;
}

kith_link_kind kith_file_link_kind(const char *path) {
    struct stat entry;
    if (lstat(path, &entry) != 0) {
        return KITH_LINK_NONE;
    }
    if (S_ISREG(entry.st_mode)) {
        return entry.st_nlink > 1 ? KITH_LINK_HARD : KITH_LINK_ONLY;
    }
    return S_ISLNK(entry.st_mode) ? KITH_LINK_SYMBOLIC : KITH_LINK_NONE;
}

/* As fsync, which on Apple's systems leaves the bytes in the drive's cache. */
static int sync_to_disk(int descriptor) {
#ifdef F_FULLFSYNC
    /* Some file systems, such as network ones, refuse it. */
    if (fcntl(descriptor, F_FULLFSYNC) != -1) {
        return 0;
    }
#endif
    return fsync(descriptor);
}

/* These three give 0 or an errno. */
static int write_all(int descriptor, const char *bytes, size_t size) {
    while (size) {
        const ssize_t count =
            write(descriptor, bytes, size < LARGEST_TRANSFER ? size : LARGEST_TRANSFER);
        if (count > 0) {
            bytes += count;
            size -= (size_t)count;
        } else if (count == 0 || errno != EINTR) {
            return count ? errno : ENOSPC;
        }
    }
    /* EINVAL: a file system that has nothing to sync. */
    return sync_to_disk(descriptor) == 0 || errno == EINVAL ? 0 : errno;
}

/* Closing may report a failed write, which must be known before the rename. A copy is closed, so
 * that the lock lasts. Emscripten has neither such failures nor such copies. */
static int close_copy(int descriptor) {
#ifdef __EMSCRIPTEN__
    (void)descriptor;
    return 0;
#else
    const int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    return copy >= 0 && close(copy) == 0 ? 0 : errno;
#endif
}

static int fill(int descriptor, const char *path, const char *bytes, size_t size) {
    struct stat old;
    if (stat(path, &old) == 0) {
        (void)fchmod(descriptor, old.st_mode & 0777);
    }
    const int error = write_all(descriptor, bytes, size);
    return error ? error : close_copy(descriptor);
}

/* Makes the rename itself last. The file is in place already, so a failure is no error. */
static void sync_folder_of(const char *path) {
    char folder[PATH_MAX];
    const char *slash = strrchr(path, '/');
    (void)snprintf(folder, sizeof folder, "%.*s.", slash ? (int)(slash - path + 1) : 0, path);
    const int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0) {
        (void)sync_to_disk(descriptor);
        close(descriptor);
    }
}

/* A draft is locked until it is renamed. That protects it where its process's number says nothing:
 * from the other threads, and from another container or machine. One of those may remove it before
 * the lock is taken, and then it is made again. */
static int open_draft(const char *draft) {
    for (;;) {
        struct stat status;
        const int descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        while (descriptor >= 0 && flock(descriptor, LOCK_EX) != 0 && errno == EINTR) {
        }
        if (descriptor < 0 || lstat(draft, &status) == 0 || errno != ENOENT) {
            return descriptor;
        }
        close(descriptor);
    }
}

void kith_system_remove_abandoned(const char *draft, unsigned long process) {
    const bool other_runs = process != kith_system_process() && process <= INT_MAX &&
                            (kill((pid_t)process, 0) == 0 || errno != ESRCH);
    const int descriptor =
        other_runs ? -1 : open(draft, O_WRONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC | O_NOCTTY);
    if (descriptor >= 0) {
        if (flock(descriptor, LOCK_EX | LOCK_NB) == 0) {
            unlink(draft);
        }
        close(descriptor);
    }
}

/* The descriptor that holds the draft's lock, or -1 with the reason in `problem`. */
static int write_locked(const char *path, const char *draft, const char *bytes, size_t size,
                        kith_file_problem *problem) {
    /* A rename would get round the protection of a read-only file. */
    const int locked = access(path, W_OK) == 0 || errno == ENOENT ? open_draft(draft) : -1;
    if (locked < 0) {
        (void)fail(problem, errno);
        return -1;
    }
    const int error = fill(locked, path, bytes, size);
    if (error) {
        close(locked);
        unlink(draft);
        (void)fail(problem, error);
    }
    return error ? -1 : locked;
}

kith_status kith_system_write_draft(const char *path, const char *draft, const char *bytes,
                                    size_t size, kith_file_problem *problem) {
    const int locked = write_locked(path, draft, bytes, size, problem);
    if (locked < 0) {
        return KITH_ERROR_FILE;
    }
    close(locked);
    return KITH_OK;
}

kith_status kith_system_rename(const char *draft, const char *path, bool sync,
                               kith_file_problem *problem) {
    if (rename(draft, path) != 0) {
        return fail(problem, errno);
    }
    if (sync) {
        sync_folder_of(path);
    }
    return KITH_OK;
}

void kith_system_remove(const char *draft) {
    unlink(draft);
}

kith_status kith_system_replace(const char *path, const char *draft, const char *bytes, size_t size,
                                kith_file_problem *problem) {
    const int locked = write_locked(path, draft, bytes, size, problem);
    if (locked < 0) {
        return KITH_ERROR_FILE;
    }
    const kith_status status = kith_system_rename(draft, path, true, problem);
    close(locked);
    if (status != KITH_OK) {
        unlink(draft);
    }
    return status;
}

kith_status kith_folder_list(const char *path, kith_folder_visitor visit, void *context,
                             kith_file_problem *problem) {
    DIR *folder = opendir(path);
    if (!folder) {
        return fail(problem, errno);
    }
    kith_status status = KITH_OK;
    while (status == KITH_OK) {
        errno = 0;
        const struct dirent *entry = readdir(folder);
        if (!entry) {
            status = errno ? fail(problem, errno) : KITH_OK;
            break;
        }
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            status = visit(entry->d_name, context);
        }
    }
    closedir(folder);
    return status;
}

kith_status kith_system_make_folder(const char *path, kith_file_problem *problem) {
    return mkdir(path, 0777) == 0 ? KITH_OK : fail(problem, errno);
}

bool kith_file_is_separator(char character) {
    return character == '/';
}

size_t kith_file_root_length(const char *path) {
    return path[0] == '/';
}

bool kith_file_case_differs(const char *path, size_t from) {
    (void)path;
    (void)from;
    return false;
}

unsigned long kith_system_process(void) {
    return (unsigned long)getpid();
}

bool kith_stream_is_terminal(FILE *stream) {
    return isatty(fileno(stream)) == 1;
}

bool kith_system_shows_color(FILE *stream) {
    return kith_stream_is_terminal(stream);
}

#endif
