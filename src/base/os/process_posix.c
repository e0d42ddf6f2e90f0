#include "base/os/process.h"

#ifndef _WIN32

#include <signal.h>
#include <stdio.h>

static volatile sig_atomic_t interrupted;

int kith_process_run(int count, char **arguments, int (*run)(int count, char **arguments)) {
    (void)signal(SIGXFSZ, SIG_IGN);
    /* Unbuffered, a long list of diagnostics would cost a system call for each piece. */
    (void)setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    return run(count, arguments);
}

static void interrupt(int number) {
    (void)number;
    interrupted = 1;
}

void kith_catch_interrupts(void) {
    (void)signal(SIGINT, interrupt);
    (void)signal(SIGTERM, interrupt);
}

bool kith_interrupted(void) {
    return interrupted != 0;
}

#endif
