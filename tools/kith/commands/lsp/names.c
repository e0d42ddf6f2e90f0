#include "commands/lsp/names.h"

#include "commands/lsp/shape.h"
#include "commands/lsp/uri.h"
#include "loader/internal.h"
#include "loader/source/file_names.h"

static kith_lsp_span span_in(const kith_lsp_page *page, const kith_lsp_game *game,
                             const kith_occurrence *occurrence) {
    const kith_lsp_text *text = &page->text;
    kith_lsp_span span = {occurrence->offset, occurrence->offset + occurrence->span};
    if (game->mended && page->buffer && page->buffer->broken) {
        span = kith_lsp_span_as_typed(&page->buffer->mended, span.start);
    }
    span.end = span.end < text->length ? span.end : text->length;
    /* A quote or an escape before the name moves it on. One with an escape in it is not found. */
    const uint32_t length = (uint32_t)strlen(occurrence->name);
    for (uint32_t at = span.start + occurrence->start; at + length <= span.end; at++) {
        if (memcmp(text->source + at, occurrence->name, length) == 0) {
            return (kith_lsp_span){at, at + length};
        }
    }
    return span;
}

kith_lsp_location kith_lsp_locate(kith_lsp_server *server, kith_lsp_game *game,
                                  const kith_occurrence *occurrence) {
    kith_lsp_page *page = kith_lsp_page_of(server, game, occurrence->file);
    return (kith_lsp_location){page, span_in(page, game, occurrence)};
}

void kith_lsp_write_location(kith_text *out, kith_lsp_location location) {
    kith_text_add_char(out, '{');
    kith_lsp_write_member(out, "uri", location.page->uri);
    kith_lsp_write_range(out, "range", &location.page->text, location.span);
    kith_text_add_char(out, '}');
}

typedef struct looking {
    const kith_lsp_request *request;
    kith_lsp_mention found;
} looking;

static void consider(const kith_occurrence *occurrence, void *context) {
    looking *self = context;
    const kith_lsp_request *request = self->request;
    const kith_lsp_span span = span_in(request->page, request->game, occurrence);
    if (!self->found.occurrence.name && occurrence->role != KITH_NAME_FORMERLY &&
        kith_lsp_span_touches(span, request->span.start)) {
        self->found.occurrence = *occurrence;
        self->found.span = span;
    }
}

kith_lsp_mention kith_lsp_mention_at_cursor(const kith_lsp_request *request) {
    looking self = {.request = request};
    kith_visit_occurrences(request->game->project, request->file, consider, &self);
    return self.found;
}

kith_lsp_name kith_lsp_name_at_cursor(kith_lsp_request *request) {
    const kith_project *project = request->game->project;
    const kith_lsp_mention mention = kith_lsp_mention_at_cursor(request);
    kith_lsp_name name = {mention.span, {.arena = {.allocator = project->allocator}}, NULL};
    if (mention.occurrence.name &&
        kith_find_meanings(project, mention.occurrence.name, &name.meanings)) {
        name.meaning = kith_meaning_of(&name.meanings, &mention.occurrence);
    }
    return name;
}

static bool write_file_if_there(kith_lsp_request *request, const char *base, const char *path) {
    const char *absolute = kith_path_join(request->arena, request->game->options.folder,
                                          kith_path_join(request->arena, base, path));
    if (kith_file_examine(absolute).kind != KITH_FILE_REGULAR) {
        return false;
    }
    kith_lsp_page page = {kith_lsp_uri_of_path(request->arena, absolute), {.source = ""}, NULL};
    kith_lsp_text_index(&page.text, request->arena);
    kith_lsp_write_location(request->out, (kith_lsp_location){&page, {0, 0}});
    return true;
}

/* A mod leads to its manifest, and an asset to the last layer's file. */
static void find_file(kith_lsp_request *request) {
    const kith_lsp_node *node = kith_lsp_node_at(request->buffer->outline, request->span.start);
    if (!node || !*node->text) {
        return;
    }
    const kith_lsp_shape shape = kith_lsp_shape_at(request, node);
    if (shape.form == KITH_LSP_FOLDER) {
        (void)write_file_if_there(request, kith_path_join(request->arena, request->file, ".."),
                                  kith_path_join(request->arena, node->text, KITH_MANIFEST_NAME));
    }
    const kith_layout *layout = &request->game->project->layout;
    const bool asset = shape.form == KITH_LSP_VALUE && shape.type->kind == KITH_KIND_ASSET;
    for (size_t i = asset ? layout->roots.count : 0; i-- > 0;) {
        const kith_root *root = &layout->roots.items[i];
        if (root->role == KITH_ROLE_ASSETS &&
            write_file_if_there(request, root->path, node->text)) {
            return;
        }
    }
}

/* Of a constant that mods replace, the one in force. */
static const kith_occurrence *declaration_of(const kith_project *project,
                                             const kith_meaning *meaning) {
    const kith_constant *constant = meaning->kind == KITH_NAME_CONSTANT
                                        ? kith_constant_named(&project->constants, meaning->name)
                                        : NULL;
    for (size_t i = 0; constant && i < meaning->count; i++) {
        const kith_occurrence *occurrence = &meaning->occurrences[i];
        if (occurrence->role == KITH_NAME_DECLARES && occurrence->file == constant->file->path) {
            return occurrence;
        }
    }
    return kith_meaning_declaration(meaning);
}

void kith_lsp_find_definition(kith_lsp_request *request) {
    kith_lsp_name name = kith_lsp_name_at_cursor(request);
    const kith_occurrence *declaration =
        name.meaning ? declaration_of(request->game->project, name.meaning) : NULL;
    if (declaration) {
        kith_lsp_write_location(request->out,
                                kith_lsp_locate(request->server, request->game, declaration));
    } else if (!name.meaning) {
        find_file(request);
    }
    kith_meanings_release(&name.meanings);
}

void kith_lsp_find_references(kith_lsp_request *request) {
    kith_lsp_name name = kith_lsp_name_at_cursor(request);
    const kith_meaning *meaning = name.meaning;
    const bool all = cJSON_IsTrue(kith_lsp_member(request->params, "context.includeDeclaration"));
    const kith_occurrence *left_out =
        meaning && !all ? declaration_of(request->game->project, meaning) : NULL;
    kith_text_add_char(request->out, '[');
    for (size_t i = 0; meaning && i < meaning->count; i++) {
        const kith_occurrence *occurrence = &meaning->occurrences[i];
        if ((!i || !kith_same_occurrence(occurrence - 1, occurrence)) &&
            !(left_out && kith_same_occurrence(left_out, occurrence))) {
            kith_lsp_separate(request->out);
            kith_lsp_write_location(request->out,
                                    kith_lsp_locate(request->server, request->game, occurrence));
        }
    }
    kith_text_add_char(request->out, ']');
    kith_meanings_release(&name.meanings);
}
