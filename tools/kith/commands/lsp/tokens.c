#include "commands/lsp/tokens.h"

/* The end of the text is among any. */
static bool is_among(char character, const char *set) {
    return strchr(set, character) != NULL;
}

static void skip_until(kith_lsp_tokens *tokens, const char *set) {
    tokens->at += (uint32_t)strcspn(tokens->source + tokens->at, set);
}

static bool starts_comment(const kith_lsp_tokens *tokens, uint32_t at) {
    const char *text = tokens->source + at;
    return tokens->json ? text[0] == '/' && (text[1] == '/' || text[1] == '*')
                        : text[0] == '#' && (at == 0 || is_among(text[-1], " \t\n"));
}

void kith_lsp_skip_blank(kith_lsp_tokens *tokens) {
    for (bool first = kith_lsp_starts_line(tokens);;) {
        const char *text = tokens->source + tokens->at;
        if (*text == '\n') {
            tokens->line_start = ++tokens->at;
            first = true;
        } else if (*text == ' ' || *text == '\t') {
            tokens->at++;
        } else if (!starts_comment(tokens, tokens->at)) {
            tokens->line_first = first ? tokens->at : tokens->line_first;
            return;
        } else if (tokens->json && text[1] == '*') {
            const char *end = strstr(text + 2, "*/");
            tokens->at += (uint32_t)(end ? (size_t)(end + 2 - text) : strlen(text));
        } else {
            skip_until(tokens, "\n");
        }
    }
}

void kith_lsp_skip_line(kith_lsp_tokens *tokens) {
    skip_until(tokens, "\n");
    kith_lsp_skip_blank(tokens);
}

bool kith_lsp_at_dash(const kith_lsp_tokens *tokens) {
    return !tokens->json && kith_lsp_peek(tokens) == '-' &&
           is_among(tokens->source[tokens->at + 1], " \t\n");
}

bool kith_lsp_at_end(const kith_lsp_tokens *tokens) {
    const char *text = tokens->source + tokens->at;
    return !*text || (!tokens->json && kith_lsp_column(tokens) == 0 &&
                      (strncmp(text, "---", 3) == 0 || strncmp(text, "...", 3) == 0) &&
                      is_among(text[3], " \t\n"));
}

/* Past the closing quote, or 0. In a text with mistakes, one on a later line or with a word right
 * after it more likely opens the next scalar. */
static uint32_t end_of_quoted(const kith_lsp_tokens *tokens) {
    const char *source = tokens->source;
    const char quote = source[tokens->at];
    for (uint32_t at = tokens->at + 1; source[at] && (tokens->sound || source[at] != '\n'); at++) {
        if (quote == '"' ? source[at] == '\\' && source[at + 1] && source[at + 1] != '\n'
                         : source[at] == quote && source[at + 1] == quote) {
            at++;
        } else if (source[at] == quote) {
            const char next = source[at + 1];
            return tokens->sound || next == KITH_LSP_CURSOR || is_among(next, " \t\n:,]}/") ? at + 1
                                                                                            : 0;
        }
    }
    return 0;
}

static bool ends_plain(const kith_lsp_tokens *tokens, uint32_t at, const char *stops) {
    const char *text = tokens->source + at;
    return is_among(*text, stops) || starts_comment(tokens, at) ||
           (*text == ':' && (is_among(text[1], " \t") || is_among(text[1], stops)));
}

kith_lsp_node kith_lsp_take_scalar(kith_lsp_tokens *tokens, bool in_brackets) {
    kith_lsp_node node = {.kind = KITH_NODE_PLAIN, .span = {tokens->at, 0}};
    const char *stops = tokens->json ? "\n,[]{}:\" \t" : in_brackets ? "\n,[]{}" : "\n";
    const char first = kith_lsp_peek(tokens);
    if (first == '"' || first == '\'') {
        node.kind = KITH_NODE_STRING;
        node.quote = first;
        node.span.end = end_of_quoted(tokens);
        node.unclosed = !node.span.end;
        stops = "\n,[]{}\" \t";
    }
    if (!node.span.end) {
        node.span.end = tokens->at + (node.quote != 0);
        for (uint32_t at = node.span.end; !ends_plain(tokens, at, stops); at++) {
            node.span.end = is_among(tokens->source[at], " \t") ? node.span.end : at + 1;
        }
    }
    tokens->at = node.span.end;
    return node;
}

bool kith_lsp_take_colon(kith_lsp_tokens *tokens) {
    const uint32_t at = tokens->at + (uint32_t)strspn(tokens->source + tokens->at, " \t");
    tokens->at = tokens->source[at] == ':' ? at + 1 : tokens->at;
    return tokens->source[at] == ':';
}

kith_lsp_span kith_lsp_take_properties(kith_lsp_tokens *tokens) {
    kith_lsp_span anchor = {0};
    for (char sign; !tokens->json && ((sign = kith_lsp_peek(tokens)) == '&' || sign == '!');) {
        const uint32_t start = ++tokens->at;
        skip_until(tokens, " \t\n,[]{}");
        anchor = sign == '&' ? (kith_lsp_span){start, tokens->at} : anchor;
        kith_lsp_skip_blank(tokens);
    }
    return anchor;
}

const char *kith_lsp_scalar_text(kith_arena *arena, const char *source, const kith_lsp_node *node) {
    const kith_lsp_span inside = kith_lsp_node_inside(node);
    char *text = kith_arena_string(arena, source + inside.start, inside.end - inside.start);
    if (node->quote == '"' && strchr(text, '\\')) {
        cJSON *string =
            cJSON_ParseWithLength(source + node->span.start, node->span.end - node->span.start);
        text = string ? kith_lsp_format(arena, "%s", string->valuestring) : text;
        cJSON_Delete(string);
    } else if (node->quote == '\'') {
        char *out = text;
        for (const char *at = text; *at; at++) {
            at += at[0] == '\'' && at[1] == '\'';
            *out++ = *at;
        }
        *out = '\0';
    }
    return text;
}
