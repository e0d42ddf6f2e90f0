/* The server's own memory. An editor starts a server again that has ended, which serves a person
 * better than one that has lost track of a buffer. So running out ends it, and nothing checks. */
#ifndef KITH_CLI_LSP_MEMORY_H
#define KITH_CLI_LSP_MEMORY_H

#include "base/arena.h"
#include "base/compiler.h"

extern const kith_allocator kith_lsp_memory;

#define KITH_LSP_PUSH(vector, ...) ((void)KITH_PUSH(&kith_lsp_memory, vector, __VA_ARGS__))

/* Passes on what another allocator gave, unless that is NULL. */
void *kith_lsp_need(void *memory);

/* As printf, into the arena. */
char *kith_lsp_format(kith_arena *arena, const char *format, ...) KITH_PRINTF(2, 3);

#endif
