#include "base/os/input.h"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static DWORD WINAPI read_once(void *argument) {
    kith_stdin *input = argument;
    DWORD size = 0;
    const BOOL read =
        ReadFile(GetStdHandle(STD_INPUT_HANDLE), input->bytes, sizeof input->bytes, &size, NULL);
    input->size = read ? size : 0;
    return 0;
}

/* A pipe cannot be waited for, but a thread that reads it can. */
kith_input_result kith_input_read(kith_stdin *input, uint32_t milliseconds) {
    if (!input->reader && !(input->reader = CreateThread(NULL, 0, read_once, input, 0, NULL))) {
        return KITH_INPUT_ENDED;
    }
    if (WaitForSingleObject(input->reader, milliseconds) != WAIT_OBJECT_0) {
        return KITH_INPUT_QUIET;
    }
    CloseHandle(input->reader);
    input->reader = NULL;
    return input->size ? KITH_INPUT_READ : KITH_INPUT_ENDED;
}

#else

#include <errno.h>
#include <poll.h>
#include <unistd.h>

kith_input_result kith_input_read(kith_stdin *input, uint32_t milliseconds) {
    struct pollfd wanted = {.fd = STDIN_FILENO, .events = POLLIN};
    const int ready = poll(&wanted, 1, (int)milliseconds);
    const ssize_t size = ready > 0 ? read(STDIN_FILENO, input->bytes, sizeof input->bytes) : -1;
    if (size > 0) {
        input->size = (size_t)size;
        return KITH_INPUT_READ;
    }
    const bool quiet = ready == 0 || (size < 0 && (errno == EINTR || errno == EAGAIN));
    return quiet ? KITH_INPUT_QUIET : KITH_INPUT_ENDED;
}

#endif
