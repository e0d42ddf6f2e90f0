#include "commands/lsp/buffer.h"

#include "loader/model/path.h"
#include "loader/source/file_names.h"

kith_lsp_buffer *kith_lsp_buffer_create(const char *uri, const char *path_or_null,
                                        kith_lsp_encoding encoding) {
    kith_lsp_buffer *buffer = kith_allocate_zeroed(&kith_lsp_memory, 1, sizeof *buffer);
    buffer->uri = kith_copy_string(&kith_lsp_memory, uri);
    if (path_or_null && kith_syntax_of(kith_path_name(path_or_null), &buffer->syntax)) {
        buffer->path = kith_copy_string(&kith_lsp_memory, path_or_null);
    }
    buffer->arena.allocator = buffer->bytes.allocator = &kith_lsp_memory;
    buffer->text = (kith_lsp_text){.source = "", .encoding = encoding};
    kith_lsp_text_index(&buffer->text, &buffer->arena);
    return buffer;
}

void kith_lsp_buffer_destroy(kith_lsp_buffer *buffer) {
    kith_lsp_mended_release(&buffer->mended);
    kith_arena_release(&buffer->arena);
    kith_text_release(&buffer->bytes);
    kith_release(&kith_lsp_memory, buffer->uri);
    kith_release(&kith_lsp_memory, buffer->path);
    kith_release(&kith_lsp_memory, buffer);
}

static void add_with_plain_line_ends(kith_text *out, const char *text) {
    for (const char *end; (end = strchr(text, '\r')); text = end + 1 + (end[1] == '\n')) {
        kith_text_add_bytes(out, text, (size_t)(end - text));
        kith_text_add_char(out, '\n');
    }
    kith_text_add(out, text);
}

void kith_lsp_buffer_replace(kith_lsp_buffer *buffer, kith_lsp_span span, const char *added) {
    kith_lsp_text *text = &buffer->text;
    kith_text bytes = {.allocator = &kith_lsp_memory};
    kith_text_add_bytes(&bytes, text->source, span.start);
    add_with_plain_line_ends(&bytes, added);
    kith_text_add(&bytes, text->source + span.end);
    kith_text_release(&buffer->bytes);
    buffer->bytes = bytes;
    text->source = kith_text_string(&bytes);
    text->length = (uint32_t)bytes.length;

    kith_lsp_mended_release(&buffer->mended);
    kith_arena_reset(&buffer->arena);
    buffer->outline = NULL;
    buffer->broken = false;
    buffer->unpublished = true;
    kith_lsp_text_index(text, &buffer->arena);
}

static bool is_very_start(const cJSON *position) {
    return kith_lsp_member(position, "line")->valueint == 0 &&
           kith_lsp_member(position, "character")->valueint == 0;
}

bool kith_lsp_buffer_change(kith_lsp_buffer *buffer, const cJSON *change) {
    kith_lsp_text *text = &buffer->text;
    const char *added = kith_lsp_string(change, "text");
    const cJSON *range = kith_lsp_member(change, "range");
    const bool whole = !range || cJSON_IsNull(range);
    kith_lsp_span span = {0, text->length};
    if (!added || (!whole && !kith_lsp_read_range(text, range, &span)) ||
        text->length - (span.end - span.start) + strlen(added) > KITH_DOCUMENT_MAX_BYTES) {
        return false;
    }
    if (whole || is_very_start(kith_lsp_member(range, "start"))) {
        const bool brings = strncmp(added, KITH_LSP_BOM, strlen(KITH_LSP_BOM)) == 0;
        text->bom = brings || (text->bom && !whole && is_very_start(kith_lsp_member(range, "end")));
        added += brings ? strlen(KITH_LSP_BOM) : 0;
    }
    text->crlf = (text->crlf && !whole) || strstr(added, "\r\n");
    kith_lsp_buffer_replace(buffer, span, added);
    return true;
}

void kith_lsp_buffer_study(kith_lsp_buffer *buffer) {
    if (buffer->outline) {
        return;
    }
    const kith_lsp_text *text = &buffer->text;
    const kith_document_input input = {text->source, text->length, buffer->syntax, "", "", false};
    kith_diagnostics *unheard = kith_diagnostics_create(&kith_lsp_memory);
    kith_document document;
    buffer->broken = kith_document_parse(&kith_lsp_memory, &input, unheard, &document) != KITH_OK;
    kith_document_release(&document);
    kith_diagnostics_destroy(unheard);
    buffer->outline =
        kith_lsp_outline(&buffer->arena, text->source, buffer->syntax, !buffer->broken);
    if (buffer->broken) {
        buffer->mended = kith_lsp_mend(buffer->outline, text, buffer->syntax);
    }
}
