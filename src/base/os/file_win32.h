/* Paths and names as Win32 takes and gives them, for this folder's Win32 files. */
#ifndef KITH_BASE_OS_FILE_WIN32_H
#define KITH_BASE_OS_FILE_WIN32_H

#include "base/os/file.h"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <string.h>
#include <wchar.h>
#include <windows.h>

/* Half of a surrogate pair becomes U+FFFD. */
void kith_text_add_wide(kith_text *text, const WCHAR *wide, size_t length);

/* Opens a file or a folder, and leaves other programs free to write, rename and delete it. */
HANDLE kith_win32_open(const char *path, DWORD access, DWORD flags);

/* Adds the last name of a path as its folder lists it. False if it is not there. */
bool kith_win32_listed_name(const char *path, kith_text *name);

#endif

#endif
