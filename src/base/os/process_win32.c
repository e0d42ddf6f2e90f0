#include "base/os/process.h"

#ifdef _WIN32

#include "base/os/file_win32.h"

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>

/* The console outlives the program, so what is changed in it is put back. */
static UINT usual_code_page;
static struct {
    HANDLE handle; /* NULL unless its mode was changed */
    DWORD usual_mode;
} screen;

static volatile LONG catching, interrupted;

/* Both streams write to one screen, if to any. */
static void prepare_console(void) {
    usual_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    const HANDLE streams[] = {GetStdHandle(STD_OUTPUT_HANDLE), GetStdHandle(STD_ERROR_HANDLE)};
    const DWORD escapes = ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING;
    for (size_t i = 0; i < KITH_COUNT(streams) && !screen.handle; i++) {
        if (GetConsoleMode(streams[i], &screen.usual_mode) &&
            SetConsoleMode(streams[i], screen.usual_mode | escapes)) {
            screen.handle = streams[i];
        }
    }
}

static void restore_console(void) {
    if (screen.handle) {
        SetConsoleMode(screen.handle, screen.usual_mode);
    }
    if (usual_code_page) {
        SetConsoleOutputCP(usual_code_page);
    }
}

/* On a thread of its own. The process ends if it returns FALSE. */
static BOOL WINAPI on_console_event(DWORD event) {
    if (catching && (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT)) {
        InterlockedExchange(&interrupted, 1);
        return TRUE;
    }
    restore_console();
    return FALSE;
}

/* Those that main gets are in the ANSI code page, which lacks most letters. `bytes` holds them one
 * after the other. NULL when memory runs out. */
static char **read_arguments(kith_text *bytes, int *count) {
    WCHAR **wide = CommandLineToArgvW(GetCommandLineW(), count);
    for (int i = 0; wide && i < *count; i++) {
        kith_text_add_wide(bytes, wide[i], wcslen(wide[i]));
        kith_text_add_char(bytes, '\0');
    }
    char **arguments =
        wide && !bytes->failed
            ? kith_allocate_zeroed(bytes->allocator, (size_t)*count + 1, sizeof(char *))
            : NULL;
    for (int i = 0; arguments && i < *count; i++) {
        arguments[i] = i ? arguments[i - 1] + strlen(arguments[i - 1]) + 1 : bytes->bytes;
    }
    LocalFree(wide);
    return arguments;
}

int kith_process_run(int count, char **arguments, int (*run)(int count, char **arguments)) {
    /* Standard error stays unbuffered, since the C library here cannot buffer by the line. */
    FILE *const streams[] = {stdin, stdout, stderr};
    for (size_t i = 0; i < KITH_COUNT(streams); i++) {
        if (_fileno(streams[i]) >= 0) {
            (void)_setmode(_fileno(streams[i]), _O_BINARY);
        }
    }
    prepare_console();
    SetConsoleCtrlHandler(on_console_event, TRUE);
    const kith_allocator allocator = {0};
    kith_text bytes = {.allocator = &allocator};
    int status = 2;
    arguments = read_arguments(&bytes, &count);
    if (arguments) {
        status = run(count, arguments);
    } else {
        (void)fputs("error: out of memory\n", stderr);
    }
    (void)fflush(NULL);
    restore_console();
    kith_release(&allocator, arguments);
    kith_text_release(&bytes);
    return status;
}

void kith_catch_interrupts(void) {
    InterlockedExchange(&catching, 1);
}

bool kith_interrupted(void) {
    return InterlockedOr(&interrupted, 0) != 0;
}

#endif
