#include "commands/lsp/memory.h"

#include "output.h"

#include <stdlib.h>

static const kith_allocator standard = {0};

void *kith_lsp_need(void *memory) {
    if (!memory) {
        _Exit((int)kith_cli_no_memory());
    }
    return memory;
}

static void *allocate(size_t size, size_t align, void *context) {
    (void)context;
    return kith_lsp_need(kith_allocate_aligned(&standard, size, align));
}

static void release(void *memory, void *context) {
    (void)context;
    kith_release(&standard, memory);
}

const kith_allocator kith_lsp_memory = {allocate, release, NULL};

char *kith_lsp_format(kith_arena *arena, const char *format, ...) {
    kith_text text = {.allocator = &kith_lsp_memory};
    va_list arguments;
    va_start(arguments, format);
    kith_text_format_list(&text, format, arguments);
    va_end(arguments);
    char *copy = kith_arena_string(arena, kith_text_string(&text), text.length);
    kith_text_release(&text);
    return copy;
}
