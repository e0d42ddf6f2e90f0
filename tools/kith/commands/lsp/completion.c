#include "commands/lsp/completion.h"

#include "base/dictionary.h"
#include "commands/lsp/match.h"
#include "commands/lsp/offers.h"
#include "loader/model/path.h"

/* The scalar at the cursor. Its node is of a text that has the cursor in it; the span is not. */
typedef struct typing {
    kith_lsp_request *request;
    const kith_lsp_node *scalar;
    const kith_lsp_node *mapping; /* if it is a key */
    kith_lsp_span span;           /* of the name in it */
    bool starts, ends;            /* the scalar does, where the name does */
    const char *typed;
    kith_dictionary taken; /* keys that are there, and names that have been written */
} typing;

static const kith_lsp_node *outline_with_cursor(const kith_lsp_request *request) {
    const kith_lsp_buffer *buffer = request->buffer;
    const uint32_t at = request->span.start;
    const char *source = buffer->text.source;
    const char *marked =
        kith_lsp_format(request->arena, "%.*s%c%s", (int)at, source, KITH_LSP_CURSOR, source + at);
    return kith_lsp_outline(request->arena, marked, buffer->syntax, !buffer->broken);
}

/* Returns the stem, or NULL if the cursor is outside the quotes. */
static const char *find_name(typing *self, const char *stem_ends) {
    const kith_lsp_request *request = self->request;
    const char *source = request->page->text.source;
    const uint32_t cursor = request->span.start;
    const kith_lsp_span inside = kith_lsp_node_inside(self->scalar);
    if (cursor < inside.start || cursor >= inside.end) {
        return NULL;
    }
    kith_lsp_span name = {cursor, cursor};
    while (name.start > inside.start && source[name.start - 1] != '\n' &&
           !strchr(stem_ends, source[name.start - 1])) {
        name.start--;
    }
    while (name.end + 1 < inside.end && !strchr(stem_ends, source[name.end]) &&
           !strchr(" \t\n", source[name.end])) {
        name.end++;
    }
    self->span = name;
    self->starts = name.start == inside.start;
    self->ends = name.end + 1 == inside.end;
    self->typed = kith_arena_string(request->arena, source + name.start, cursor - name.start);
    return kith_arena_string(request->arena, source + inside.start, name.start - inside.start);
}

static void add_escaped(kith_text *out, const char *name, char quote) {
    for (; *name; name++) {
        if (*name == quote || (quote == '"' && *name == '\\')) {
            kith_text_add_char(out, (char)(quote == '"' ? '\\' : quote));
        }
        kith_text_add_char(out, *name);
    }
}

/* Spells the name with the quotes and the colon that it lacks. */
static void write_edit(typing *self, const kith_lsp_offer *offer) {
    kith_lsp_request *request = self->request;
    const kith_lsp_node *scalar = self->scalar;
    kith_lsp_span span = self->span;
    kith_text text = {.allocator = &kith_lsp_memory};
    const bool plain = offer->kind == KITH_LSP_OFFER_LITERAL || !self->starts || !self->ends ||
                       (request->buffer->syntax == KITH_SYNTAX_YAML &&
                        kith_lsp_is_plain(offer->name) && !kith_same_letters(offer->name, "null"));
    const bool colon = offer->is_key && (!self->mapping || scalar->lacks_colon);
    if (scalar->quote) {
        add_escaped(&text, offer->name, scalar->quote);
    } else if (plain) {
        kith_text_add(&text, offer->name);
    } else {
        kith_text_add_json(&text, offer->name);
    }
    if (scalar->quote && self->ends && (colon || (scalar->unclosed && self->starts))) {
        kith_text_add_char(&text, scalar->quote);
        span.end += !scalar->unclosed;
    }
    kith_text_add(&text, colon && (self->ends || !scalar->quote) ? ": " : "");
    kith_text_add(request->out, ",\"textEdit\":");
    kith_lsp_write_edit(request->out, &request->page->text, span, text.bytes, text.length);
    kith_text_release(&text);
}

static void write_item(typing *self, const kith_lsp_offer *offer) {
    kith_text *out = self->request->out;
    kith_lsp_separate(out);
    kith_text_format(out, "{\"kind\":%d", (int)offer->kind);
    kith_lsp_write_member(out, "label", offer->name);
    if (offer->kind == KITH_LSP_OFFER_OPERATOR) {
        kith_text_format(out, ",\"sortText\":\"~%s\"", offer->name);
    }
    if (offer->detail) {
        kith_lsp_write_member(out, "detail", offer->detail);
    }
    if (offer->doc && *offer->doc) {
        kith_lsp_write_member(out, "documentation", offer->doc); /* a string is plain text */
    }
    write_edit(self, offer);
    kith_text_add_char(out, '}');
}

static bool take(typing *self, const char *name) {
    const size_t known = self->taken.keys.count;
    return kith_dictionary_add(&kith_lsp_memory, &self->taken, name, strlen(name)) > known;
}

static void write_list(typing *self, const kith_lsp_offers *offers) {
    kith_text *out = self->request->out;
    for (const kith_lsp_node *part = self->mapping ? self->mapping->first : NULL; part;
         part = part->next) {
        (void)take(self, part->key->text);
    }
    size_t count = 0;
    kith_text_add(out, "{\"items\":[");
    for (kith_lsp_fit fit = KITH_LSP_FITS_WHOLE; fit != KITH_LSP_DOES_NOT_FIT; fit++) {
        for (size_t i = 0; i < offers->list.count && count < KITH_LSP_MOST_MATCHES; i++) {
            const kith_lsp_offer *offer = &offers->list.items[i];
            if (kith_lsp_match(offer->name, self->typed) == fit && take(self, offer->name)) {
                write_item(self, offer);
                count++;
            }
        }
    }
    kith_text_format(out, "],\"isIncomplete\":%s}",
                     count == KITH_LSP_MOST_MATCHES ? "true" : "false");
}

/* What a half-typed name has itself brought into the project is no choice. */
static void rule_out_itself(typing *self, kith_lsp_shape shape) {
    if (shape.form == KITH_LSP_CHILDREN || shape.form == KITH_LSP_MODES ||
        shape.form == KITH_LSP_GROUP) {
        (void)take(self, self->typed);
    }
}

void kith_lsp_complete(kith_lsp_request *request) {
    const kith_lsp_node *node = kith_lsp_node_at(outline_with_cursor(request), request->span.start);
    if (!node) {
        return;
    }
    const bool key = node->key && kith_lsp_span_touches(node->key->span, request->span.start);
    const kith_lsp_shape shape = kith_lsp_shape_at(request, key ? node->parent : node);
    typing self = {
        .request = request, .scalar = key ? node->key : node, .mapping = key ? node->parent : NULL};
    kith_lsp_offers offers = {.request = request,
                              .stem = find_name(&self, kith_lsp_stem_ends(shape, key))};
    if (!offers.stem) {
        return;
    }
    if (!key) {
        kith_lsp_offer_values(&offers, shape);
    }
    if (key || (node->may_be_key && (node->key || !offers.list.count))) {
        kith_lsp_offer_keys(&offers, shape, self.mapping);
    }
    rule_out_itself(&self, shape);
    write_list(&self, &offers);
    kith_dictionary_release(&kith_lsp_memory, &self.taken);
    KITH_VECTOR_RELEASE(&kith_lsp_memory, &offers.list);
}
