/* The pieces of a text for outline.h: blanks, scalars and colons. */
#ifndef KITH_CLI_LSP_TOKENS_H
#define KITH_CLI_LSP_TOKENS_H

#include "commands/lsp/outline.h"

/* A copy of it looks ahead. */
typedef struct kith_lsp_tokens {
    const char *source;
    uint32_t at;
    uint32_t line_start, line_first; /* of this line, and of its first token */
    bool json, sound;
} kith_lsp_tokens;

static inline char kith_lsp_peek(const kith_lsp_tokens *tokens) {
    return tokens->source[tokens->at];
}

static inline bool kith_lsp_starts_line(const kith_lsp_tokens *tokens) {
    return tokens->at == tokens->line_first;
}

static inline int64_t kith_lsp_column(const kith_lsp_tokens *tokens) {
    return tokens->at - tokens->line_start;
}

/* Passes white space and comments; and the rest of this line before those. */
void kith_lsp_skip_blank(kith_lsp_tokens *tokens);
void kith_lsp_skip_line(kith_lsp_tokens *tokens);

/* Whether a list's dash comes next; and whether the text or a YAML document ends. */
bool kith_lsp_at_dash(const kith_lsp_tokens *tokens);
bool kith_lsp_at_end(const kith_lsp_tokens *tokens);

/* Passes a scalar, which may be empty, and gives it without its text. */
kith_lsp_node kith_lsp_take_scalar(kith_lsp_tokens *tokens, bool in_brackets);

/* Passes a colon on this line, if one comes next. */
bool kith_lsp_take_colon(kith_lsp_tokens *tokens);

/* Passes YAML's anchor and tag, and gives the anchor's name, which may be empty. */
kith_lsp_span kith_lsp_take_properties(kith_lsp_tokens *tokens);

const char *kith_lsp_scalar_text(kith_arena *arena, const char *source, const kith_lsp_node *node);

#endif
