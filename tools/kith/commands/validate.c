/* kith validate: every problem in one run. */
#include "base/diagnostics/diagnostics.h"
#include "base/os/file.h"
#include "commands.h"
#include "output.h"
#include "scope.h"

static void print_size(kith_text *out, const kith_registry *registry) {
    const size_t count = kith_static_id_count(registry);
    size_t abstract = 0;
    for (size_t i = 0; i < count; i++) {
        abstract += kith_static_data(registry, kith_static_id_at(registry, i))->abstract ? 1 : 0;
    }
    kith_cli_print_count(out, count, "definition", "definitions");
    if (abstract) {
        kith_text_format(out, " (%zu abstract)", abstract);
    }
    kith_text_add(out, ", ");
    /* EntityIdentifier is not the project's own. */
    kith_cli_print_count(out, kith_type_count(registry) - 1, "type", "types");
}

static void print_summary(const kith_cli_call *call, const kith_cli_project *project,
                          const kith_diagnostics *shown, kith_cli_exit result) {
    kith_text *out = call->out;
    const size_t errors = kith_diagnostics_error_count(shown);
    const size_t warnings = kith_diagnostics_count(shown) - errors;
    const size_t elsewhere = kith_diagnostics_error_count(project->diagnostics) - errors;
    kith_text_add(out, result == KITH_CLI_OK ? "ok: " : "failed: ");
    if (result == KITH_CLI_OK && shown == project->diagnostics) {
        print_size(out, project->registry);
    } else {
        kith_cli_print_count(out, errors, "error", "errors");
    }
    if (warnings) {
        kith_text_add(out, ", ");
        kith_cli_print_count(out, warnings, "warning", "warnings");
    }
    kith_text_add(out, result != KITH_CLI_OK && errors == 0 ? " (--strict)" : "");
    if (elsewhere) {
        kith_text_add(out, "; the project's other files have ");
        kith_cli_print_count(out, elsewhere, "error", "errors");
    }
    kith_text_add_char(out, '\n');
}

static kith_cli_exit report(const kith_cli_call *call, const kith_cli_project *project,
                            const kith_diagnostics *shown) {
    const size_t failures = kith_cli_value(call, "strict") ? kith_diagnostics_count(shown)
                                                           : kith_diagnostics_error_count(shown);
    const kith_cli_exit result = failures ? KITH_CLI_BAD_DATA : KITH_CLI_OK;
    kith_cli_print_diagnostics(call, shown, stdout);
    if (call->format != KITH_CLI_JSON) {
        print_summary(call, project, shown, result);
    }
    return result;
}

static kith_cli_exit report_in_scope(const kith_cli_call *call, const kith_cli_project *project) {
    kith_diagnostics *kept = kith_diagnostics_create(call->allocator);
    if (kept) {
        kith_cli_keep_in_scope(call, project, kept);
    }
    const kith_cli_exit result = kith_diagnostics_status(kept) == KITH_ERROR_MEMORY
                                     ? kith_cli_no_memory()
                                     : report(call, project, kept);
    kith_diagnostics_destroy(kept);
    return result;
}

/* The project to check as a whole unless it is a mod, or NULL if the paths name parts of one. */
static const char *whole_project(const kith_cli_call *call) {
    if (call->words.count == 0) {
        return call->project;
    }
    const char *path = call->words.items[0];
    if (call->words.count > 1 || kith_cli_value(call, "project")) {
        return NULL;
    }
    const bool whole = kith_file_examine(path).kind == KITH_FILE_MISSING ||
                       kith_cli_looks_like_project(call, path) ||
                       kith_cli_format_of(path) != KITH_FORMAT_OTHER;
    return whole ? path : NULL;
}

static kith_cli_exit run(kith_cli_call *call) {
    const char *whole = whole_project(call);
    kith_cli_project project = {0};
    kith_cli_exit result = KITH_CLI_TROUBLE;
    if (!whole) {
        result = kith_cli_load_around(call, &project);
    } else if (kith_cli_load_game_of_mod(call, &project, &result)) {
        whole = NULL;
    } else {
        result = kith_cli_project_load(call, whole, &project);
    }
    if (result != KITH_CLI_TROUBLE) {
        result =
            whole ? report(call, &project, project.diagnostics) : report_in_scope(call, &project);
    } else if (project.diagnostics) {
        /* Having nothing to read is no finding about data, but a program still gets its report. */
        kith_cli_print_diagnostics(call, project.diagnostics,
                                   call->format == KITH_CLI_TEXT ? stderr : stdout);
    }
    kith_cli_project_close(&project);
    return result;
}

static const kith_cli_option options[] = {{.name = "strict", .help = "fail on warnings too"}};

const kith_cli_command kith_cli_validate_command = {
    .name = "validate",
    .usage = "[PATH...]",
    .summary = "Report every problem in the data",
    .details = "PATH is a project or a pack. Or it names files or folders of a project, which are\n"
               "checked within that project, and only their own problems count.\n\n"
               "Examples: kith validate --strict\n"
               "          kith validate data/goblin.yaml\n",
    KITH_CLI_OPTIONS(options),
    .max_words = SIZE_MAX,
    .github = true,
    .run = run,
};
