/* kith infer: schemas drafted from data that has none. */
#include "commands.h"
#include "commands/infer/drafts.h"
#include "editing.h"
#include "loader/internal.h"
#include "loader/source/file_names.h"
#include "output.h"

#include <stdio.h>

typedef KITH_VECTOR(kith_document) documents;

static void parse_data(const kith_project *project, documents *parsed, kith_diagnostics *problems) {
    for (size_t i = 0; i < project->files.count; i++) {
        const kith_project_file *file = project->files.items[i];
        const kith_document_input input = {.bytes = file->bytes,
                                           .size = file->size,
                                           .syntax = file->syntax,
                                           .file = file->path,
                                           .path = file->full_path};
        if (file->role != KITH_ROLE_DATA) {
            continue;
        }
        if (file->read != KITH_OK) {
            kith_diagnostics_append(problems, file->diagnostics);
        } else if (KITH_PUSH(project->allocator, parsed, (kith_document){0})) {
            (void)kith_document_parse(project->allocator, &input, problems,
                                      &parsed->items[parsed->count - 1]);
        } else {
            kith_report_no_memory(problems);
        }
    }
}

static kith_cli_exit draft(const kith_cli_call *call, const kith_project *project,
                           kith_syntax syntax, kith_text *schemas, size_t *count) {
    kith_diagnostics *problems = kith_diagnostics_create(call->allocator);
    if (!problems) {
        return kith_cli_no_memory();
    }
    documents parsed = {0};
    kith_cli_shapes shapes = {.arena = {.allocator = call->allocator}};
    parse_data(project, &parsed, problems);
    kith_cli_shapes_gather(&shapes, parsed.items, parsed.count);
    kith_text notes = {.allocator = call->allocator};
    *count = kith_cli_draft_schemas(schemas, &notes, &shapes, &project->schemas, syntax);
    (void)fputs(kith_text_string(&notes), stderr);
    kith_text_release(&notes);
    kith_cli_print_problems(call, problems);
    const kith_cli_exit result = kith_cli_exit_of(kith_diagnostics_status(problems));
    kith_cli_shapes_release(&shapes);
    for (size_t i = 0; i < parsed.count; i++) {
        kith_document_release(&parsed.items[i]);
    }
    KITH_VECTOR_RELEASE(call->allocator, &parsed);
    kith_diagnostics_destroy(problems);
    return schemas->failed ? kith_cli_no_memory() : result;
}

static void print_as_diff(const kith_cli_call *call, const char *schemas) {
    kith_text diff = {.allocator = call->allocator};
    kith_text_add(&diff, "--- /dev/null\n");
    kith_cli_print(&diff, "+++ b/%s\n", call->output);
    kith_lines_diff(&(kith_lines){.source = ""}, schemas, &diff);
    if (call->format == KITH_CLI_JSON) {
        kith_text_add_char(call->out, '{');
        kith_cli_print_member(call->out, "diff", kith_text_string(&diff));
        kith_text_add(call->out, "\"written\": false}\n");
    } else {
        kith_text_add(call->out, kith_text_string(&diff));
    }
    call->out->failed |= diff.failed;
    kith_text_release(&diff);
}

static kith_cli_exit work(const kith_cli_call *call, const kith_project *project,
                          kith_syntax syntax) {
    kith_text schemas = {.allocator = call->allocator};
    size_t count = 0;
    kith_cli_exit result = draft(call, project, syntax, &schemas, &count);
    if (result == KITH_CLI_OK && !call->output) {
        kith_text_add(call->out, kith_text_string(&schemas));
    } else if (result == KITH_CLI_OK && !count) {
        result = kith_cli_fail(
            "the data uses no type that lacks a schema, so there is nothing to write");
    } else if (result == KITH_CLI_OK && kith_cli_value(call, "dry-run")) {
        print_as_diff(call, schemas.bytes);
    } else if (result == KITH_CLI_OK) {
        result = kith_cli_write_text(call, call->output, &schemas);
    }
    kith_text_release(&schemas);
    return result;
}

static kith_cli_exit run(kith_cli_call *call) {
    kith_syntax syntax = call->format == KITH_CLI_JSON ? KITH_SYNTAX_JSON : KITH_SYNTAX_YAML;
    if (call->output && !kith_syntax_of(call->output, &syntax)) {
        return kith_cli_fail("'%s' is named neither like YAML nor like JSON", call->output);
    }
    if (call->output && kith_file_examine(call->output).kind != KITH_FILE_MISSING) {
        return kith_cli_fail("'%s' exists, and 'infer' never overwrites", call->output);
    }
    kith_cli_project project;
    kith_cli_exit result = kith_cli_project_load(call, call->project, &project);
    if (result == KITH_CLI_TROUBLE) {
        kith_cli_print_problems(call, project.diagnostics);
    } else if ((result = kith_cli_need_files(call, &project)) == KITH_CLI_OK) {
        result = work(call, project.source, syntax);
    }
    kith_cli_project_close(&project);
    return result;
}

static const kith_cli_option options[] = {
    {.name = "output",
     .value = "X.yaml",
     .help = "write them there, as YAML or JSON",
     .letter = 'o'},
    KITH_CLI_DRY_RUN,
};

const kith_cli_command kith_cli_infer_command = {
    .name = "infer",
    .usage = "[-o FILE]",
    .summary = "Draft schemas from data that has none",
    .details =
        "Prints a schema for each component, relation and record type that the data uses and\n"
        "no schema declares.\n\n"
        "Example: kith infer -o schemas/draft.yaml\n",
    KITH_CLI_OPTIONS(options),
    .run = run,
};
