#include "commands/lsp/symbols.h"

#include "commands/lsp/match.h"
#include "commands/lsp/names.h"
#include "commands/lsp/shape.h"

/* The protocol's SymbolKind. These are among the ones that every client knows. */
typedef enum symbol_kind {
    NO_SYMBOL,
    TYPE_SYMBOL = 5,
    PART_SYMBOL = 7,
    FIELD_SYMBOL = 8,
    CASE_SYMBOL = 10,
    ENTITY_SYMBOL = 13,
    CONSTANT_SYMBOL = 14
} symbol_kind;

static const symbol_kind kinds[] = {
    [KITH_NAME_DEFINITION] = ENTITY_SYMBOL, [KITH_NAME_CHILD] = ENTITY_SYMBOL,
    [KITH_NAME_RECORD] = ENTITY_SYMBOL,     [KITH_NAME_TYPE] = TYPE_SYMBOL,
    [KITH_NAME_FIELD] = FIELD_SYMBOL,       [KITH_NAME_CASE] = CASE_SYMBOL,
    [KITH_NAME_MODE] = PART_SYMBOL,         [KITH_NAME_CONSTANT] = CONSTANT_SYMBOL};

typedef struct symbol {
    const kith_lsp_node *name;
    symbol_kind kind;
    const char *detail;
} symbol;

static symbol item_symbol(kith_lsp_shape shape, const kith_lsp_node *node) {
    const kith_lsp_node *name = NULL;
    switch (shape.form) {
    case KITH_LSP_ITEM:
        name = kith_lsp_node_find(node, "id");
        return (symbol){name ? name : kith_lsp_node_find(node, "patch"), ENTITY_SYMBOL,
                        name ? shape.record_type : "patch"};
    case KITH_LSP_DECLARATION:
        name = kith_lsp_declared_name(node);
        return (symbol){name, TYPE_SYMBOL, name ? name->key->text : NULL};
    case KITH_LSP_ENUM_VALUE:
        return (symbol){node->first ? kith_lsp_node_find(node, "name") : node, CASE_SYMBOL, NULL};
    default:
        return (symbol){0};
    }
}

static symbol entry_symbol(kith_lsp_form outer, const kith_lsp_node *node) {
    const kith_lsp_node *key = node->key;
    if (*key->text == '$' || strcmp(key->text, "<<") == 0) {
        return (symbol){0};
    }
    switch (outer) {
    case KITH_LSP_COMPONENTS:
    case KITH_LSP_RELATIONS:
    case KITH_LSP_MANIFEST:
        return (symbol){key, PART_SYMBOL, NULL};
    case KITH_LSP_CHILDREN:
        return (symbol){key, ENTITY_SYMBOL, "child"};
    case KITH_LSP_MODES:
        return (symbol){key, PART_SYMBOL, "mode"};
    case KITH_LSP_CONSTANTS:
        return (symbol){key, CONSTANT_SYMBOL, node->text};
    case KITH_LSP_FIELDS:
    case KITH_LSP_CASE:
        return (symbol){key, FIELD_SYMBOL,
                        node->first ? kith_lsp_node_text(node, "type") : node->text};
    case KITH_LSP_CASES:
        return (symbol){key, CASE_SYMBOL, NULL};
    default:
        return (symbol){0};
    }
}

static void begin_symbol(kith_text *out, const char *name, symbol_kind kind) {
    kith_lsp_separate(out);
    kith_text_format(out, "{\"kind\":%d", (int)kind);
    kith_lsp_write_member(out, "name", name);
}

static void end_flat_symbol(kith_text *out, const char *container, kith_lsp_location location) {
    if (container) {
        kith_lsp_write_member(out, "containerName", container);
    }
    kith_text_add(out, ",\"location\":");
    kith_lsp_write_location(out, location);
    kith_text_add_char(out, '}');
}

static void write_within(kith_lsp_request *request, kith_lsp_shape outer,
                         const kith_lsp_node *parent, const char *container);

static void write_symbol(kith_lsp_request *request, symbol found, kith_lsp_shape shape,
                         const kith_lsp_node *node, const char *container) {
    kith_text *out = request->out;
    const kith_lsp_span whole = {(node->key ? node->key : node)->span.start, node->span.end};
    begin_symbol(out, found.name->text, found.kind);
    if (!request->server->client.symbol_trees) {
        end_flat_symbol(out, container, (kith_lsp_location){request->page, whole});
        write_within(request, shape, node, found.name->text);
        return;
    }
    if (found.detail) {
        kith_lsp_write_member(out, "detail", found.detail);
    }
    kith_lsp_write_range(out, "range", &request->page->text, whole);
    kith_lsp_write_range(out, "selectionRange", &request->page->text,
                         kith_lsp_node_inside(found.name));
    kith_text_add(out, ",\"children\":[");
    write_within(request, shape, node, NULL);
    kith_text_add(out, "]}");
}

static void write_within(kith_lsp_request *request, kith_lsp_shape outer,
                         const kith_lsp_node *parent, const char *container) {
    for (const kith_lsp_node *node = parent->first; node; node = node->next) {
        const kith_lsp_shape shape = kith_lsp_shape_within(request, outer, node);
        const symbol found = node->key ? entry_symbol(outer.form, node) : item_symbol(shape, node);
        if (found.name && found.name->text[strspn(found.name->text, " \t\n")]) {
            write_symbol(request, found, shape, node, container);
        } else if (shape.form != KITH_LSP_VALUE) {
            write_within(request, shape, node, container);
        }
    }
}

void kith_lsp_list_document_symbols(kith_lsp_request *request) {
    kith_text_add_char(request->out, '[');
    write_within(request, kith_lsp_shape_at(request, request->buffer->outline),
                 request->buffer->outline, NULL);
    kith_text_add_char(request->out, ']');
}

typedef struct match {
    kith_lsp_game *game;
    kith_occurrence occurrence;
} match;

typedef struct searching {
    kith_lsp_server *server;
    kith_lsp_game *game;
    const char *query;
    KITH_VECTOR(match) matches[KITH_LSP_DOES_NOT_FIT];
} searching;

static void consider(const kith_occurrence *occurrence, void *context) {
    searching *self = context;
    const kith_lsp_fit fit = occurrence->role == KITH_NAME_DECLARES
                                 ? kith_lsp_match(occurrence->name, self->query)
                                 : KITH_LSP_DOES_NOT_FIT;
    if (fit == KITH_LSP_DOES_NOT_FIT || self->matches[fit].count == KITH_LSP_MOST_MATCHES) {
        return;
    }
    const char *path =
        kith_path_join(&self->server->arena, self->game->options.folder, occurrence->file);
    if (kith_lsp_owner_of(self->server, path) == self->game) {
        KITH_LSP_PUSH(&self->matches[fit], (match){self->game, *occurrence});
    }
}

void kith_lsp_list_workspace_symbols(kith_lsp_request *request) {
    kith_lsp_server *server = request->server;
    searching self = {.server = server, .query = kith_lsp_string(request->params, "query")};
    if (!self.query) {
        kith_lsp_refuse(request, KITH_LSP_INVALID_PARAMS, "expected a query");
        return;
    }
    for (size_t i = 0; i < server->games.count; i++) {
        self.game = server->games.items[i];
        kith_lsp_game_prepare(self.game, true);
        kith_visit_occurrences(self.game->project, NULL, consider, &self);
    }
    kith_text_add_char(request->out, '[');
    for (size_t fit = 0, count = 0; fit < KITH_COUNT(self.matches); fit++) {
        for (size_t i = 0; i < self.matches[fit].count && count < KITH_LSP_MOST_MATCHES;
             i++, count++) {
            const match *found = &self.matches[fit].items[i];
            begin_symbol(request->out, found->occurrence.name, kinds[found->occurrence.kind]);
            end_flat_symbol(request->out, found->occurrence.owner,
                            kith_lsp_locate(server, found->game, &found->occurrence));
        }
        KITH_VECTOR_RELEASE(&kith_lsp_memory, &self.matches[fit]);
    }
    kith_text_add_char(request->out, ']');
}
