#include "commands/lsp/changes.h"

#include "base/text/utf8.h"
#include "commands/lsp/names.h"
#include "commands/lsp/publish.h"
#include "commands/lsp/shape.h"
#include "edit/fixes.h"
#include "edit/rename.h"
#include "edit/text/edits.h"
#include "loader/internal.h"

#include <inttypes.h>

typedef struct editing {
    kith_text *out;
    kith_lsp_page *page;
    const char *source;
} editing;

/* Leaves out what stays at both ends, so that the editor's cursors and marks stay too. */
static void write_change(kith_line_change change, void *context) {
    const editing *self = context;
    const size_t most =
        change.before_size < change.after_size ? change.before_size : change.after_size;
    size_t head = 0;
    size_t tail = 0;
    while (head < most && change.before[head] == change.after[head]) {
        head++;
    }
    while (head && kith_utf8_continues(change.before[head])) {
        head--;
    }
    while (head + tail < most && change.before[change.before_size - tail - 1] ==
                                     change.after[change.after_size - tail - 1]) {
        tail++;
    }
    while (tail && kith_utf8_continues(change.before[change.before_size - tail])) {
        tail--;
    }
    const size_t start = (size_t)(change.before - self->source);
    const kith_lsp_span span = {(uint32_t)(start + head),
                                (uint32_t)(start + change.before_size - tail)};
    kith_lsp_separate(self->out);
    kith_lsp_write_edit(self->out, &self->page->text, span, change.after + head,
                        change.after_size - head - tail);
}

static void write_file_edits(kith_lsp_request *request, const kith_draft *draft) {
    kith_text *out = request->out;
    kith_lsp_page *page = kith_lsp_page_of(request->server, request->game, draft->first.file);
    const bool versioned = request->server->client.versioned_edits;
    kith_lsp_separate(out);
    kith_text_add(out, versioned ? "{\"textDocument\":{\"uri\":" : "");
    kith_text_add_json(out, page->uri);
    if (versioned && page->buffer) {
        kith_text_format(out, ",\"version\":%d},\"edits\"", page->buffer->version);
    } else if (versioned) {
        kith_text_add(out, ",\"version\":null},\"edits\"");
    }
    kith_text_add(out, ":[");
    kith_lines_visit_changes(&draft->lines, draft->document.source, write_change,
                             &(editing){out, page, draft->lines.source});
    kith_text_add(out, versioned ? "]}" : "]");
}

static void write_workspace_edit(kith_lsp_request *request, const kith_rewrite *rewrite) {
    const bool versioned = request->server->client.versioned_edits;
    kith_text_add(request->out, versioned ? "{\"documentChanges\":[" : "{\"changes\":{");
    for (size_t i = 0; i < rewrite->files.count; i++) {
        if (kith_draft_differs(&rewrite->files.items[i]->draft)) {
            write_file_edits(request, &rewrite->files.items[i]->draft);
        }
    }
    kith_text_add(request->out, versioned ? "]}" : "}}");
}

static void begin_rewrite(const kith_lsp_request *request, kith_rewrite *rewrite) {
    kith_rewrite_begin(rewrite, request->game->project, kith_diagnostics_create(&kith_lsp_memory));
}

static void end_rewrite(kith_rewrite *rewrite) {
    kith_rewrite_release(rewrite);
    kith_diagnostics_destroy(rewrite->diagnostics);
}

/* Uses would be missed in a file that does not parse. */
static bool all_files_parse(kith_lsp_request *request) {
    const kith_project *project = request->game->project;
    for (size_t i = 0; i < project->files.count; i++) {
        const kith_project_file *file = project->files.items[i];
        if (file->broken && file->read != KITH_ERROR_ABSENT) {
            kith_lsp_refuse(request, KITH_LSP_REQUEST_FAILED,
                            kith_lsp_format(request->arena,
                                            "nothing can be renamed until '%s' parses",
                                            file->path));
            return false;
        }
    }
    return true;
}

void kith_lsp_prepare_rename(kith_lsp_request *request) {
    if (!all_files_parse(request)) {
        return;
    }
    kith_lsp_name name = kith_lsp_name_at_cursor(request);
    if (name.meaning && kith_meaning_declaration(name.meaning)) {
        kith_text_add_char(request->out, '{');
        kith_lsp_write_range(request->out, "range", &request->page->text, name.span);
        kith_lsp_write_member(request->out, "placeholder", name.meaning->name);
        kith_text_add_char(request->out, '}');
    }
    kith_meanings_release(&name.meanings);
}

static bool is_among(const kith_diagnostics *list, const kith_diagnostic *diagnostic) {
    const kith_diagnostic *other = NULL;
    for (size_t i = 0; (other = kith_diagnostics_at(list, i)); i++) {
        if (strcmp(other->message, diagnostic->message) == 0) {
            return true;
        }
    }
    return false;
}

/* Gives the first error that is not among those known, which may be NULL. */
static void refuse_with(kith_lsp_request *request, const kith_diagnostics *found,
                        const kith_diagnostics *known) {
    const char *reason = "the rename would bring errors";
    const kith_diagnostic *at = NULL;
    for (size_t i = 0; (at = kith_diagnostics_at(found, i)); i++) {
        if (at->severity == KITH_SEVERITY_ERROR && !is_among(known, at)) {
            reason = at->place.line ? kith_lsp_format(request->arena, "%s (%s:%" PRIu32 ")",
                                                      at->message, at->place.file, at->place.line)
                                    : kith_lsp_format(request->arena, "%s", at->message);
            break;
        }
    }
    kith_lsp_refuse(request, KITH_LSP_REQUEST_FAILED, reason);
}

/* A project that is being worked on may have errors, but a rename must not add to them. */
static void check(kith_lsp_request *request, kith_rewrite *rewrite) {
    kith_diagnostics *after = kith_diagnostics_create(&kith_lsp_memory);
    kith_diagnostics *before = kith_diagnostics_create(&kith_lsp_memory);
    (void)kith_rewrite_stage(rewrite, after);
    (void)kith_rewrite_unstage(rewrite, before);
    request->game->installed = false;
    if (kith_diagnostics_error_count(after) > kith_diagnostics_error_count(before)) {
        refuse_with(request, after, before);
    }
    kith_diagnostics_destroy(after);
    kith_diagnostics_destroy(before);
}

static void rename_meaning(kith_lsp_request *request, const kith_meaning *meaning,
                           const char *name) {
    kith_rewrite rewrite;
    begin_rewrite(request, &rewrite);
    if (kith_rewrite_rename(&rewrite, meaning, name, true) == KITH_OK) {
        write_workspace_edit(request, &rewrite);
        check(request, &rewrite);
    } else {
        refuse_with(request, rewrite.diagnostics, NULL);
    }
    end_rewrite(&rewrite);
}

void kith_lsp_rename(kith_lsp_request *request) {
    const char *new_name = kith_lsp_string(request->params, "newName");
    if (!new_name) {
        kith_lsp_refuse(request, KITH_LSP_INVALID_PARAMS, "expected a newName");
        return;
    }
    if (!all_files_parse(request)) {
        return;
    }
    kith_lsp_name name = kith_lsp_name_at_cursor(request);
    if (!name.meaning) {
        kith_lsp_refuse(request, KITH_LSP_REQUEST_FAILED, "there is no name here to rename");
    } else if (strcmp(new_name, name.meaning->name) != 0) {
        rename_meaning(request, name.meaning, new_name);
    }
    kith_meanings_release(&name.meanings);
}

/* The name in a hint that is only a guess, or NULL. */
static const char *guess_of(kith_arena *arena, const char *hint) {
    static const char opening[] = "did you mean '";
    const char *name =
        hint && strncmp(hint, opening, strlen(opening)) == 0 ? hint + strlen(opening) : NULL;
    const char *end = name ? strstr(name, "'?") : NULL;
    return end ? kith_arena_string(arena, name, (size_t)(end - name)) : NULL;
}

static void write_action(kith_lsp_request *request, kith_rewrite *rewrite, const char *title,
                         const kith_diagnostic *mended_or_null) {
    kith_text *out = request->out;
    if (kith_rewrite_settle(rewrite) != KITH_OK) {
        return;
    }
    kith_lsp_separate(out);
    kith_text_add(out, "{\"kind\":\"quickfix\"");
    kith_lsp_write_member(out, "title", title);
    if (mended_or_null) {
        kith_text_format(out, ",\"isPreferred\":%s,\"diagnostics\":[",
                         mended_or_null->replacement ? "true" : "false");
        kith_lsp_write_diagnostic(out, request->server, request->game, mended_or_null);
        kith_text_add_char(out, ']');
    }
    kith_text_add(out, ",\"edit\":");
    write_workspace_edit(request, rewrite);
    kith_text_add_char(out, '}');
}

/* True and false are no names, which would get quotes. */
static bool set_flag(kith_rewrite *rewrite, const kith_diagnostic *diagnostic) {
    kith_draft *draft = kith_rewrite_file(rewrite, diagnostic->place.file);
    const kith_node flag = kith_scalar_node(KITH_NODE_BOOL, diagnostic->replacement);
    return draft && kith_draft_replace(draft, kith_draft_find(draft, &diagnostic->place), &flag);
}

static bool is_flag_at(kith_lsp_request *request, kith_lsp_span span) {
    const kith_lsp_node *node = kith_lsp_node_at(request->buffer->outline, span.start);
    if (!node || node->kind <= KITH_NODE_LIST || node->span.start != span.start) {
        return false;
    }
    const kith_lsp_shape shape = kith_lsp_shape_at(request, node);
    return shape.form == KITH_LSP_VALUE && shape.type->kind == KITH_KIND_BOOL;
}

static void offer_fix(kith_lsp_request *request, const kith_diagnostic *diagnostic,
                      kith_lsp_span span) {
    kith_diagnostic chosen = *diagnostic;
    chosen.replacement =
        chosen.replacement ? chosen.replacement : guess_of(request->arena, chosen.hint);
    const bool flag = chosen.replacement && is_flag_at(request, span);
    kith_rewrite rewrite;
    begin_rewrite(request, &rewrite);
    if (flag ? set_flag(&rewrite, &chosen) : kith_rewrite_fix(&rewrite, &chosen)) {
        write_action(request, &rewrite,
                     kith_lsp_format(request->arena, "Change to '%s'", chosen.replacement),
                     diagnostic);
    }
    end_rewrite(&rewrite);
}

static void offer_all_certain(kith_lsp_request *request) {
    kith_rewrite rewrite;
    begin_rewrite(request, &rewrite);
    size_t count = 0;
    const kith_diagnostic *at = NULL;
    for (size_t i = 0; (at = kith_diagnostics_at(request->game->diagnostics, i)); i++) {
        count += strcmp(at->place.file, request->file) == 0 && kith_rewrite_fix(&rewrite, at);
    }
    if (count > 1) {
        write_action(request, &rewrite, "Apply all certain fixes in this file", NULL);
    }
    end_rewrite(&rewrite);
}

void kith_lsp_list_fixes(kith_lsp_request *request) {
    enum {
        MOST_FIXES = 20 /* each costs a reading of the file */
    };
    const cJSON *only = kith_lsp_member(request->params, "context.only");
    const bool wanted = request->server->client.action_literals &&
                        (!cJSON_IsArray(only) || kith_lsp_lists(only, "quickfix"));
    bool any_certain = false;
    size_t count = 0;
    const kith_diagnostic *at = NULL;
    kith_text_add_char(request->out, '[');
    for (size_t i = 0; wanted && (at = kith_diagnostics_at(request->game->diagnostics, i)); i++) {
        if (!at->hint || strcmp(at->place.file, request->file) != 0) {
            continue;
        }
        const kith_lsp_span span = kith_lsp_span_of_place(&request->page->text, &at->place);
        if (span.start <= request->span.end && request->span.start <= span.end &&
            count++ < MOST_FIXES) {
            offer_fix(request, at, span);
            any_certain |= at->replacement != NULL;
        }
    }
    if (any_certain) {
        offer_all_certain(request);
    }
    kith_text_add_char(request->out, ']');
}
