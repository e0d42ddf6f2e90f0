#include "editing.h"

#include "base/os/file.h"
#include "base/text/suggest.h"
#include "output.h"
#include "registry/store.h"
#include "selection.h"

kith_cli_exit kith_cli_need_files(const kith_cli_call *call, const kith_cli_project *project) {
    return project->source ? KITH_CLI_OK
                           : kith_cli_fail("'%s' needs the project's folder, and '%s' is a pack",
                                           call->command->name, call->project);
}

void kith_cli_print_diff(const kith_rewrite *rewrite, kith_text *out) {
    kith_rewrite_diff(rewrite, !kith_stream_is_terminal(stdout), out);
}

void kith_cli_print_rewrite_json(const kith_cli_call *call, const kith_rewrite *rewrite) {
    kith_text *out = call->out;
    const char *separator = "";
    kith_text_add(out, "\"files\": [");
    for (size_t i = 0; i < rewrite->files.count; i++) {
        const kith_draft *draft = &rewrite->files.items[i]->draft;
        if (kith_draft_differs(draft)) {
            kith_text_format(out, "%s{\"path\": ", separator);
            kith_text_add_json(out, draft->first.path);
            kith_text_format(out, ", \"bytes\": %zu, \"changed\": true}", draft->bytes.length);
            separator = ", ";
        }
    }
    kith_text diff = {.allocator = call->allocator};
    kith_rewrite_diff(rewrite, true, &diff);
    kith_text_add(out, "], \"diff\": ");
    kith_text_add_json(out, kith_text_string(&diff));
    kith_text_format(out, ", \"written\": %s", kith_cli_value(call, "dry-run") ? "false" : "true");
    out->failed |= diff.failed;
    kith_text_release(&diff);
}

void kith_cli_print_followers(kith_text *out, size_t count) {
    if (count) {
        kith_text_add(out, ", followed by ");
        kith_cli_print_count(out, count, "other", "others");
    }
    kith_text_add_char(out, '\n');
}

static void print_outcome(const kith_cli_call *call, const kith_rewrite *rewrite,
                          const char *summary) {
    kith_text *out = call->out;
    if (call->format == KITH_CLI_JSON) {
        kith_text_format(out, "{%s", summary);
        kith_cli_print_rewrite_json(call, rewrite);
        kith_text_add(out, "}\n");
        return;
    }
    const bool dry = kith_cli_value(call, "dry-run") != NULL;
    const size_t count = kith_rewrite_file_count(rewrite);
    if (dry) {
        kith_cli_print_diff(rewrite, out);
    }
    kith_text_format(out, "%s%s", summary,
                     !count ? "nothing to write"
                     : dry  ? "would write "
                            : "wrote ");
    if (count) {
        kith_cli_print_count(out, count, "file", "files");
    }
    kith_text_add_char(out, '\n');
}

kith_cli_exit kith_cli_rewrite(const kith_cli_call *call, const kith_cli_project *project,
                               kith_cli_editor editor) {
    if (kith_cli_need_files(call, project) != KITH_CLI_OK) {
        return KITH_CLI_TROUBLE;
    }
    kith_diagnostics *diagnostics = kith_diagnostics_create(call->allocator);
    if (!diagnostics) {
        return kith_cli_no_memory();
    }
    kith_rewrite rewrite;
    kith_rewrite_begin(&rewrite, project->source, diagnostics);
    kith_text summary = {.allocator = call->allocator};
    kith_cli_exit result = editor(call, &rewrite, &summary);
    result = summary.failed ? kith_cli_no_memory() : result;
    if (result == KITH_CLI_OK && !kith_cli_value(call, "dry-run")) {
        result = kith_cli_exit_of(kith_rewrite_write(&rewrite));
    }
    kith_diagnostics_finish(diagnostics);
    kith_cli_print_problems(call, diagnostics);
    if (result == KITH_CLI_OK) {
        print_outcome(call, &rewrite, kith_text_string(&summary));
    } else if (result == KITH_CLI_BAD_DATA && call->format == KITH_CLI_TEXT) {
        (void)kith_cli_fail("nothing was written");
    }
    kith_text_release(&summary);
    kith_rewrite_release(&rewrite);
    kith_diagnostics_destroy(diagnostics);
    return result;
}

kith_cli_exit kith_cli_keep_kind(const kith_cli_call *call, kith_meanings *meanings) {
    const char *word = kith_cli_value(call, "kind");
    size_t kind = 0;
    while (word && kith_name_kind_word(kind) && strcmp(kith_name_kind_word(kind), word) != 0) {
        kind++;
    }
    if (!kith_name_kind_word(kind)) {
        return kith_cli_fail("there is no kind '%s'; it is " KITH_CLI_KINDS, word);
    }
    size_t kept = 0;
    for (size_t i = 0; i < meanings->list.count; i++) {
        if (!word || (size_t)meanings->list.items[i].kind == kind) {
            meanings->list.items[kept++] = meanings->list.items[i];
        }
    }
    meanings->list.count = kept;
    return KITH_CLI_OK;
}

static void suggest_declared(const kith_occurrence *occurrence, void *suggestion) {
    if (occurrence->role == KITH_NAME_DECLARES) {
        kith_suggest(suggestion, occurrence->name);
    }
}

kith_cli_exit kith_cli_find_meanings(const kith_cli_call *call, const kith_project *project,
                                     const char *name, kith_meanings *meanings) {
    if (!kith_find_meanings(project, name, meanings)) {
        return kith_cli_no_memory();
    }
    const kith_cli_exit result = kith_cli_keep_kind(call, meanings);
    if (result != KITH_CLI_OK || meanings->list.count) {
        return result;
    }
    const char *kind = kith_cli_value(call, "kind");
    kith_suggestion suggestion = {.typed = name};
    kith_visit_occurrences(project, NULL, suggest_declared, &suggestion);
    kith_cli_fail("the project has no %s '%s'", kind ? kind : "name", name);
    kith_cli_suggest(suggestion.best && strcmp(suggestion.best, name) != 0 ? suggestion.best
                                                                           : NULL);
    return KITH_CLI_TROUBLE;
}

kith_cli_exit kith_cli_record_row(const kith_cli_call *call, const kith_registry *registry,
                                  const kith_type **row) {
    const char *name = kith_cli_value(call, "record");
    const kith_type *type = name ? kith_type_find(registry, name) : NULL;
    *row = type ? type->row : NULL;
    return kith_cli_check_record_type(call, registry);
}

const kith_entity_static_data *kith_cli_entity_named(const kith_registry *registry,
                                                     const kith_type *row, const char *id) {
    return kith_installed_data(registry,
                               kith_stored_id(registry, row ? row->name : NULL, id, strlen(id)));
}
