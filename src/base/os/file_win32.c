#include "base/os/file_system.h"

#ifdef _WIN32

#include "base/os/file_win32.h"

#include <io.h>

enum {
    LONGEST_PATH = 4096,
    LONGEST_PLAIN_PATH = MAX_PATH - 14, /* of a folder, which must leave room for a short name */
    LARGEST_TRANSFER = 1 << 24,
    LONGEST_PAUSE = 512, /* in milliseconds; those before it add up to as much again */
    SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE
};

typedef struct wide_path {
    WCHAR text[LONGEST_PATH + 16]; /* with room for a prefix and for "\*" */
} wide_path;

static kith_status fail(kith_file_problem *problem, DWORD error) {
    static const struct {
        DWORD error;
        const char *text;
    } reasons[] = {{ERROR_FILE_NOT_FOUND, "no such file or folder"},
                   {ERROR_PATH_NOT_FOUND, "no such file or folder"},
                   {ERROR_INVALID_DRIVE, "no such drive"},
                   {ERROR_BAD_NETPATH, "no such computer on the network"},
                   {ERROR_BAD_NET_NAME, "no such shared folder"},
                   {ERROR_ACCESS_DENIED, "permission denied"},
                   {ERROR_DIRECTORY, "a part of the path is not a folder"},
                   {ERROR_ALREADY_EXISTS, "a file of that name is in the way"},
                   {ERROR_CANT_RESOLVE_FILENAME, "its symbolic links form a loop"},
                   {ERROR_FILENAME_EXCED_RANGE, "the path is too long"},
                   {ERROR_INVALID_NAME, "the name is not allowed"},
                   {ERROR_NO_UNICODE_TRANSLATION, "the path is not valid UTF-8"},
                   {ERROR_SHARING_VIOLATION, "another program is using it"},
                   {ERROR_LOCK_VIOLATION, "another program is using it"},
                   {ERROR_DISK_FULL, "no space is left on the disk"},
                   {ERROR_WRITE_PROTECT, "the file system is read-only"}};
    for (size_t i = 0; i < KITH_COUNT(reasons); i++) {
        if (reasons[i].error == error) {
            return kith_file_fail(problem, "%s", reasons[i].text);
        }
    }
    return kith_file_fail(problem, "system error %lu", (unsigned long)error);
}

/* An absolute path, with the prefix that lifts MAX_PATH if it needs one. Sets the last error. */
static bool widen(const char *path, wide_path *out) {
    WCHAR given[LONGEST_PATH];
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, LONGEST_PATH)) {
        if (GetLastError() == ERROR_INSUFFICIENT_BUFFER) {
            SetLastError(ERROR_FILENAME_EXCED_RANGE);
        }
        return false;
    }
    const DWORD length = *path ? GetFullPathNameW(given, LONGEST_PATH, out->text, NULL) : 0;
    if (length == 0 || length >= LONGEST_PATH) {
        SetLastError(length ? ERROR_FILENAME_EXCED_RANGE : ERROR_PATH_NOT_FOUND);
        return false;
    }
    if (length > LONGEST_PLAIN_PATH && out->text[2] != L'?') {
        const bool shared = out->text[0] == L'\\';
        const WCHAR *prefix = shared ? L"\\\\?\\UNC" : L"\\\\?\\";
        wmemmove(out->text + wcslen(prefix), out->text + shared, length + 1 - shared);
        wmemcpy(out->text, prefix, wcslen(prefix));
    }
    return true;
}

void kith_text_add_wide(kith_text *text, const WCHAR *wide, size_t length) {
    for (size_t at = 0, count = 0; at < length; at += count) {
        char bytes[8];
        count = at + 1 < length && IS_SURROGATE_PAIR(wide[at], wide[at + 1]) ? 2 : 1;
        const int size =
            WideCharToMultiByte(CP_UTF8, 0, wide + at, (int)count, bytes, sizeof bytes, NULL, NULL);
        kith_text_add_bytes(text, bytes, (size_t)size);
    }
}

HANDLE kith_win32_open(const char *path, DWORD access, DWORD flags) {
    wide_path wide;
    return widen(path, &wide) ? CreateFileW(wide.text, access, SHARE_ALL, NULL, OPEN_EXISTING,
                                            FILE_FLAG_BACKUP_SEMANTICS | flags, NULL)
                              : INVALID_HANDLE_VALUE;
}

/* Editors, indexers and virus scanners hold a file for a moment. Waits longer each time, from a
 * `*pause` of 1; false once it has waited enough. */
static bool wait_for_holder(DWORD *pause) {
    if (*pause > LONGEST_PAUSE) {
        return false;
    }
    Sleep(*pause);
    *pause *= 2;
    return true;
}

static uint64_t join(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

static uint64_t nanoseconds_since_1970(LARGE_INTEGER time) {
    return ((uint64_t)time.QuadPart - UINT64_C(116444736000000000)) * 100;
}

static kith_file_info describe(HANDLE handle) {
    BY_HANDLE_FILE_INFORMATION file;
    FILE_BASIC_INFO times;
    if (GetFileType(handle) != FILE_TYPE_DISK) {
        return (kith_file_info){.kind = KITH_FILE_SPECIAL};
    }
    if (!GetFileInformationByHandle(handle, &file) ||
        !GetFileInformationByHandleEx(handle, FileBasicInfo, &times, sizeof times)) {
        return (kith_file_info){.kind = KITH_FILE_UNREADABLE};
    }
    const bool folder = file.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    return (kith_file_info){.kind = folder ? KITH_FILE_FOLDER : KITH_FILE_REGULAR,
                            .size = join(file.nFileSizeHigh, file.nFileSizeLow),
                            .modified = nanoseconds_since_1970(times.LastWriteTime),
                            .changed = nanoseconds_since_1970(times.ChangeTime),
                            .device = file.dwVolumeSerialNumber,
                            .node = join(file.nFileIndexHigh, file.nFileIndexLow)};
}

kith_file_info kith_file_examine(const char *path) {
    HANDLE handle = kith_win32_open(path, FILE_READ_ATTRIBUTES, 0);
    if (handle == INVALID_HANDLE_VALUE) {
        const DWORD error = GetLastError();
        const bool missing = error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND ||
                             error == ERROR_INVALID_NAME;
        return (kith_file_info){.kind = missing ? KITH_FILE_MISSING : KITH_FILE_UNREADABLE};
    }
    const kith_file_info info = describe(handle);
    CloseHandle(handle);
    return info;
}

kith_status kith_system_open(const char *path, kith_open_file *file, kith_file_info *info,
                             kith_file_problem *problem) {
    DWORD pause = 1;
    do {
        file->handle = kith_win32_open(path, GENERIC_READ, 0);
    } while (file->handle == INVALID_HANDLE_VALUE && GetLastError() == ERROR_SHARING_VIOLATION &&
             wait_for_holder(&pause));
    if (file->handle == INVALID_HANDLE_VALUE) {
        return fail(problem, GetLastError());
    }
    *info = describe(file->handle);
    return KITH_OK;
}

static DWORD transfer_size(size_t size) {
    return size < LARGEST_TRANSFER ? (DWORD)size : LARGEST_TRANSFER;
}

kith_status kith_system_read(kith_open_file file, char *bytes, size_t size, size_t *got,
                             kith_file_problem *problem) {
    DWORD count = 0;
    const bool read = ReadFile(file.handle, bytes, transfer_size(size), &count, NULL);
    *got = count;
    return read ? KITH_OK : fail(problem, GetLastError());
}

void kith_system_close(kith_open_file file) {
    CloseHandle(file.handle);
}

kith_link_kind kith_file_link_kind(const char *path) {
    HANDLE handle = kith_win32_open(path, FILE_READ_ATTRIBUTES, FILE_FLAG_OPEN_REPARSE_POINT);
    if (handle == INVALID_HANDLE_VALUE) {
        return KITH_LINK_NONE;
    }
    BY_HANDLE_FILE_INFORMATION file;
    FILE_ATTRIBUTE_TAG_INFO tag;
    const bool known = GetFileInformationByHandle(handle, &file);
    /* The files of a synchronised folder are reparse points too, but stand for no other name. */
    const bool symbolic =
        known && (file.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) &&
        GetFileInformationByHandleEx(handle, FileAttributeTagInfo, &tag, sizeof tag) &&
        (tag.ReparseTag == IO_REPARSE_TAG_SYMLINK || tag.ReparseTag == IO_REPARSE_TAG_MOUNT_POINT);
    CloseHandle(handle);
    if (symbolic || !known || (file.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY)) {
        return symbolic ? KITH_LINK_SYMBOLIC : KITH_LINK_NONE;
    }
    return file.nNumberOfLinks > 1 ? KITH_LINK_HARD : KITH_LINK_ONLY;
}

bool kith_file_real_path(const char *path, kith_text *real) {
    HANDLE handle = kith_win32_open(path, FILE_READ_ATTRIBUTES, 0);
    if (handle == INVALID_HANDLE_VALUE) {
        return false;
    }
    wide_path wide;
    const DWORD length = GetFinalPathNameByHandleW(handle, wide.text, LONGEST_PATH, 0);
    CloseHandle(handle);
    /* Some drives, such as RAM disks, cannot tell. */
    if ((length == 0 || length >= LONGEST_PATH) && !widen(path, &wide)) {
        return false;
    }
    for (WCHAR *at = wide.text; (at = wcschr(at, L'\\'));) {
        *at = L'/';
    }
    const bool shared = wcsncmp(wide.text, L"//?/UNC/", 8) == 0;
    const WCHAR *start = wide.text + (shared ? 7 : wcsncmp(wide.text, L"//?/", 4) == 0 ? 4 : 0);
    kith_text_add(real, shared ? "/" : "");
    kith_text_add_wide(real, start, wcslen(start));
    return true;
}

static bool find_entry(const WCHAR *path, WIN32_FIND_DATAW *entry) {
    HANDLE search = FindFirstFileW(path, entry);
    return search != INVALID_HANDLE_VALUE && FindClose(search);
}

bool kith_win32_listed_name(const char *path, kith_text *name) {
    wide_path wide;
    WIN32_FIND_DATAW entry;
    if (!widen(path, &wide) || !find_entry(wide.text, &entry)) {
        return false;
    }
    kith_text_add_wide(name, entry.cFileName, wcslen(entry.cFileName));
    return true;
}

/* Of the last name alone. An 8.3 name differs in more than its case, and is let be. */
static bool last_case_differs(const char *path) {
    wide_path wide;
    WIN32_FIND_DATAW entry;
    if (!widen(path, &wide) || !find_entry(wide.text, &entry)) {
        return false;
    }
    const WCHAR *name = wcsrchr(wide.text, L'\\') + 1;
    return wcscmp(name, entry.cFileName) != 0 &&
           CompareStringOrdinal(name, -1, entry.cFileName, -1, TRUE) == CSTR_EQUAL;
}

bool kith_file_case_differs(const char *path, size_t from) {
    char start[LONGEST_PATH];
    bool differs = false;
    for (size_t end = from; !differs && path[end]; end += path[end] != '\0') {
        const bool dots = strspn(path + end, ".") == strcspn(path + end, "/\\");
        end += strcspn(path + end, "/\\");
        if (!dots && end < sizeof start) {
            memcpy(start, path, end);
            start[end] = '\0';
            differs = last_case_differs(start);
        }
    }
    return differs;
}

static DWORD fill_and_close(HANDLE handle, const char *bytes, size_t size) {
    bool written = true;
    for (DWORD count = 0; written && size; bytes += count, size -= count) {
        written = WriteFile(handle, bytes, transfer_size(size), &count, NULL);
    }
    const DWORD error = written && FlushFileBuffers(handle) ? 0 : GetLastError();
    CloseHandle(handle);
    return error;
}

kith_status kith_system_write_draft(const char *path, const char *draft, const char *bytes,
                                    size_t size, kith_file_problem *problem) {
    wide_path wide_target;
    wide_path wide_draft;
    if (!widen(path, &wide_target) || !widen(draft, &wide_draft)) {
        return fail(problem, GetLastError());
    }
    const DWORD attributes = GetFileAttributesW(wide_target.text);
    if (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_READONLY)) {
        return fail(problem, ERROR_ACCESS_DENIED);
    }
    HANDLE handle = CreateFileW(wide_draft.text, GENERIC_WRITE, 0, NULL, CREATE_NEW,
                                FILE_ATTRIBUTE_NORMAL, NULL);
    if (handle == INVALID_HANDLE_VALUE) {
        return fail(problem, GetLastError());
    }
    const DWORD error = fill_and_close(handle, bytes, size);
    if (error) {
        DeleteFileW(wide_draft.text);
        return fail(problem, error);
    }
    return KITH_OK;
}

kith_status kith_system_rename(const char *draft, const char *path, bool sync,
                               kith_file_problem *problem) {
    wide_path wide_target;
    wide_path wide_draft;
    const DWORD flags = MOVEFILE_REPLACE_EXISTING | (sync ? MOVEFILE_WRITE_THROUGH : 0);
    if (!widen(path, &wide_target) || !widen(draft, &wide_draft)) {
        return fail(problem, GetLastError());
    }
    for (DWORD pause = 1; !MoveFileExW(wide_draft.text, wide_target.text, flags);) {
        /* The first is for a target that is open, the second for a draft that is. */
        const DWORD error = GetLastError();
        if (error != ERROR_ACCESS_DENIED && error != ERROR_SHARING_VIOLATION) {
            return fail(problem, error);
        }
        if (!wait_for_holder(&pause)) {
            return kith_file_fail(problem, "another program is using it%s",
                                  error == ERROR_ACCESS_DENIED ? ", or permission is denied" : "");
        }
    }
    return KITH_OK;
}

kith_status kith_system_replace(const char *path, const char *draft, const char *bytes, size_t size,
                                kith_file_problem *problem) {
    kith_status status = kith_system_write_draft(path, draft, bytes, size, problem);
    if (status != KITH_OK) {
        return status;
    }
    status = kith_system_rename(draft, path, true, problem);
    if (status != KITH_OK) {
        kith_system_remove(draft);
    }
    return status;
}

void kith_system_remove(const char *draft) {
    wide_path wide;
    if (widen(draft, &wide)) {
        DeleteFileW(wide.text);
    }
}

/* A draft that is open cannot be deleted, which protects one that another machine is writing. */
void kith_system_remove_abandoned(const char *draft, unsigned long process) {
    HANDLE handle = OpenProcess(SYNCHRONIZE, FALSE, process);
    const bool ended = handle ? WaitForSingleObject(handle, 0) == WAIT_OBJECT_0
                              : GetLastError() == ERROR_INVALID_PARAMETER;
    if (handle) {
        CloseHandle(handle);
    }
    if (ended) {
        kith_system_remove(draft);
    }
}

static kith_status visit_entry(const WCHAR *name, kith_folder_visitor visit, void *context) {
    char narrow[MAX_PATH * 3];
    const bool listed =
        wcscmp(name, L".") != 0 && wcscmp(name, L"..") != 0 &&
        WideCharToMultiByte(CP_UTF8, 0, name, -1, narrow, sizeof narrow, NULL, NULL);
    return listed ? visit(narrow, context) : KITH_OK;
}

/* Apart from the loop, so that a visitor that lists further folders does not pile up paths. */
KITH_NOINLINE static HANDLE find_first(const char *path, WIN32_FIND_DATAW *entry) {
    wide_path pattern;
    if (!widen(path, &pattern)) {
        return INVALID_HANDLE_VALUE;
    }
    wcscat(pattern.text, pattern.text[wcslen(pattern.text) - 1] == L'\\' ? L"*" : L"\\*");
    return FindFirstFileW(pattern.text, entry);
}

kith_status kith_folder_list(const char *path, kith_folder_visitor visit, void *context,
                             kith_file_problem *problem) {
    WIN32_FIND_DATAW entry;
    HANDLE search = find_first(path, &entry);
    if (search == INVALID_HANDLE_VALUE) {
        /* The top of an empty drive has not even a "." to find. */
        return GetLastError() == ERROR_FILE_NOT_FOUND &&
                       kith_file_examine(path).kind == KITH_FILE_FOLDER
                   ? KITH_OK
                   : fail(problem, GetLastError());
    }
    kith_status status = KITH_OK;
    do {
        status = visit_entry(entry.cFileName, visit, context);
    } while (status == KITH_OK && FindNextFileW(search, &entry));
    if (status == KITH_OK && GetLastError() != ERROR_NO_MORE_FILES) {
        status = fail(problem, GetLastError());
    }
    FindClose(search);
    return status;
}

kith_status kith_system_make_folder(const char *path, kith_file_problem *problem) {
    wide_path wide;
    return widen(path, &wide) && CreateDirectoryW(wide.text, NULL) ? KITH_OK
                                                                   : fail(problem, GetLastError());
}

bool kith_file_is_separator(char character) {
    return character == '/' || character == '\\';
}

size_t kith_file_root_length(const char *path) {
    const bool letter = (path[0] | ' ') >= 'a' && (path[0] | ' ') <= 'z';
    if (letter && path[1] == ':' && kith_file_is_separator(path[2])) {
        return 3;
    }
    if (!kith_file_is_separator(path[0]) || !kith_file_is_separator(path[1])) {
        return kith_file_is_separator(path[0]);
    }
    size_t length = 2;
    for (int names = 0; names < 2; names++) {
        length += strcspn(path + length, "/\\");
        length += path[length] != '\0';
    }
    return length;
}

unsigned long kith_system_process(void) {
    return GetCurrentProcessId();
}

static bool console_mode(FILE *stream, DWORD *mode) {
    const int descriptor = _fileno(stream);
    const intptr_t handle = descriptor < 0 ? -1 : _get_osfhandle(descriptor);
    return GetConsoleMode((HANDLE)handle, mode);
}

bool kith_stream_is_terminal(FILE *stream) {
    DWORD mode = 0;
    return console_mode(stream, &mode);
}

bool kith_system_shows_color(FILE *stream) {
    DWORD mode = 0;
    return console_mode(stream, &mode) && (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

#endif
