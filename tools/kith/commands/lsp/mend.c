#include "commands/lsp/mend.h"

#include "base/dictionary.h"

#include <ctype.h>
#include <limits.h>

typedef struct mending {
    kith_lsp_mended out;
    const kith_lsp_text *typed;
    bool json;
    uint32_t line;
    kith_dictionary anchors; /* of the nodes that have been written whole */
} mending;

static bool is_made_of(const char *text, const char *signs, bool any_letter) {
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (!isalnum(*at) && !strchr(signs, *at) && !(any_letter && *at > SCHAR_MAX)) {
            return false;
        }
    }
    return *text != '\0';
}

bool kith_lsp_is_plain(const char *text) {
    return is_made_of(text, "_$.-+/<>:()", true) && !strchr(":>", *text) &&
           text[strlen(text) - 1] != ':' && strcmp(text, "-") != 0;
}

/* A number, true, false or null. */
static bool is_json_word(const char *text) {
    cJSON *value = cJSON_ParseWithOpts(text, NULL, true);
    const char *digits = text + (*text == '-');
    const char *point = strchr(text, '.');
    /* cJSON takes more numbers than JSON does. */
    const bool word = value && *digits != '.' &&
                      !(digits[0] == '0' && isdigit((unsigned char)digits[1])) &&
                      (!point || isdigit((unsigned char)point[1]));
    cJSON_Delete(value);
    return word;
}

static bool stays_bare(const mending *self, const kith_lsp_node *node, bool is_key) {
    const char *text = node->text;
    if (node->kind != KITH_NODE_PLAIN || self->json) {
        return node->kind == KITH_NODE_PLAIN && !is_key && is_json_word(text);
    }
    if (*text == '*') {
        return !is_key && kith_dictionary_find(&self->anchors, text + 1, strlen(text + 1));
    }
    return is_made_of(text, "_$.-+/<>:()", false) && kith_lsp_is_plain(text);
}

static void write_scalar(mending *self, const kith_lsp_node *node, bool is_key) {
    kith_text *out = &self->out.text;
    for (const uint32_t line = kith_lsp_line_of(self->typed, node->span.start); self->line < line;
         self->line++) {
        kith_text_add(out, "\n ");
    }
    KITH_LSP_PUSH(&self->out.scalars, (kith_lsp_mended_scalar){(uint32_t)out->length, node});
    if (node->kind == KITH_NODE_EMPTY) {
        kith_text_add(out, "null");
    } else if (stays_bare(self, node, is_key)) {
        kith_text_add(out, node->text);
    } else {
        kith_text_add_json(out, node->text);
    }
}

static void write_node(mending *self, const kith_lsp_node *node);

static void write_parts(mending *self, const kith_lsp_node *container) {
    for (const kith_lsp_node *part = container->first; part; part = part->next) {
        if (!container->parent && part->kind == KITH_NODE_LIST) {
            write_parts(self, part);
            continue;
        }
        kith_lsp_separate(&self->out.text);
        if (part->key) {
            write_scalar(self, part->key, true);
            kith_text_add(&self->out.text, ": ");
        }
        write_node(self, part);
    }
}

static void write_node(mending *self, const kith_lsp_node *node) {
    kith_text *out = &self->out.text;
    const bool anchored =
        node->anchor && is_made_of(node->anchor, "_-", false) && *node->text != '*';
    if (anchored) {
        kith_text_format(out, "&%s ", node->anchor);
    }
    if (node->kind > KITH_NODE_LIST) {
        write_scalar(self, node, false);
    } else {
        kith_text_add_char(out, node->kind == KITH_NODE_LIST ? '[' : '{');
        write_parts(self, node);
        kith_text_add_char(out, node->kind == KITH_NODE_LIST ? ']' : '}');
    }
    if (anchored) {
        (void)kith_dictionary_add(&kith_lsp_memory, &self->anchors, node->anchor,
                                  strlen(node->anchor));
    }
}

kith_lsp_mended kith_lsp_mend(const kith_lsp_node *top, const kith_lsp_text *typed,
                              kith_syntax syntax) {
    mending self = {.out = {.text = {.allocator = &kith_lsp_memory}},
                    .typed = typed,
                    .json = syntax == KITH_SYNTAX_JSON};
    write_node(&self, top->first && top->first == top->last ? top->first : top);
    kith_dictionary_release(&kith_lsp_memory, &self.anchors);
    return self.out;
}

void kith_lsp_mended_release(kith_lsp_mended *mended) {
    kith_text_release(&mended->text);
    KITH_VECTOR_RELEASE(&kith_lsp_memory, &mended->scalars);
}

kith_lsp_span kith_lsp_span_as_typed(const kith_lsp_mended *mended, uint32_t offset) {
    size_t low = 0;
    for (size_t high = mended->scalars.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (mended->scalars.items[middle].offset < offset) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < mended->scalars.count ? mended->scalars.items[low].node->span : (kith_lsp_span){0};
}
