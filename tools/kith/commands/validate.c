/* kith validate: every problem in one run. */
#include "base/diagnostics/diagnostics.h"
#include "base/os/file.h"
#include "commands.h"
#include "edit/fixes.h"
#include "editing.h"
#include "output.h"
#include "scope.h"

#include <kith/record.h>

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
    size_t records = 0;
    for (size_t i = 0; i < kith_type_count(registry); i++) {
        records += kith_records_of(registry, kith_type_at(registry, i)->name).count;
    }
    if (records) {
        kith_cli_print_count(out, records, "record, ", "records, ");
    }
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

static kith_cli_exit verdict(const kith_cli_call *call, const kith_diagnostics *shown) {
    const size_t failures = kith_cli_value(call, "strict") ? kith_diagnostics_count(shown)
                                                           : kith_diagnostics_error_count(shown);
    return failures ? KITH_CLI_BAD_DATA : KITH_CLI_OK;
}

static kith_cli_exit report(const kith_cli_call *call, const kith_cli_project *project,
                            const kith_diagnostics *shown) {
    const kith_cli_exit result = verdict(call, shown);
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

/* `*whole` becomes false if only the call's paths count. Close the project whatever the result. */
static kith_cli_exit load(const kith_cli_call *call, kith_cli_project *project, bool *whole) {
    const char *path = whole_project(call);
    kith_cli_exit result = KITH_CLI_TROUBLE;
    *project = (kith_cli_project){0};
    *whole = path && !kith_cli_load_game_of_mod(call, project, &result);
    if (!path || *whole) {
        result =
            path ? kith_cli_project_load(call, path, project) : kith_cli_load_around(call, project);
    }
    /* Having nothing to read is no finding about data, but a program still gets its report. */
    if (result == KITH_CLI_TROUBLE && project->diagnostics) {
        kith_cli_print_diagnostics(call, project->diagnostics,
                                   call->format == KITH_CLI_TEXT ? stderr : stdout);
    }
    return result;
}

/* Those in the call's paths, unless the whole project counts. */
typedef struct scope {
    const kith_cli_call *call;
    const kith_cli_project *project;
    bool whole;
} scope;

static void keep_in_scope(kith_diagnostics *found, kith_diagnostics *kept, void *context) {
    const scope *self = context;
    kith_cli_project project = *self->project;
    project.diagnostics = found;
    if (self->whole) {
        kith_diagnostics_append(kept, found);
    } else {
        kith_cli_keep_in_scope(self->call, &project, kept);
    }
}

static void print_fixes(const kith_cli_call *call, const kith_rewrite *rewrite, size_t fixed,
                        const kith_diagnostics *remaining) {
    kith_text *out = call->out;
    const bool dry = kith_cli_value(call, "dry-run") != NULL;
    if (call->format == KITH_CLI_JSON) {
        kith_text_add(out, "{\"diagnostics\": ");
        kith_text_add_diagnostics_json(out, remaining);
        kith_text_format(out, ", \"fixed\": %zu, ", fixed);
        kith_cli_print_rewrite_json(call, rewrite);
        kith_text_add(out, "}\n");
        return;
    }
    if (dry) {
        kith_cli_print_diff(rewrite, out);
    }
    kith_cli_print_diagnostics(call, remaining, stdout);
    kith_text_add(out, dry ? "would fix " : "fixed ");
    kith_cli_print_count(out, fixed, "name", "names");
    kith_text_add(out, " in ");
    kith_cli_print_count(out, kith_rewrite_file_count(rewrite), "file", "files");
    kith_text_add(out, ", leaving ");
    kith_cli_print_count(out, kith_diagnostics_error_count(remaining), "error\n", "errors\n");
}

static kith_cli_exit fix(const kith_cli_call *call, const kith_cli_project *project, bool whole) {
    kith_diagnostics *problems = kith_diagnostics_create(call->allocator);
    kith_diagnostics *remaining = kith_diagnostics_create(call->allocator);
    kith_cli_exit result =
        problems && remaining ? kith_cli_need_files(call, project) : kith_cli_no_memory();
    if (result == KITH_CLI_OK) {
        kith_rewrite rewrite;
        size_t fixed = 0;
        kith_rewrite_begin(&rewrite, project->source, problems);
        const kith_fix_choice choice = {keep_in_scope, &(scope){call, project, whole}};
        kith_status status =
            kith_rewrite_fix_all(&rewrite, project->diagnostics, choice, &fixed, remaining);
        if (status == KITH_OK && !kith_cli_value(call, "dry-run")) {
            status = kith_rewrite_write(&rewrite);
        }
        kith_cli_print_problems(call, problems);
        if (status == KITH_OK) {
            print_fixes(call, &rewrite, fixed, remaining);
        }
        result = status == KITH_OK ? verdict(call, remaining) : kith_cli_exit_of(status);
        kith_rewrite_release(&rewrite);
    }
    kith_diagnostics_destroy(problems);
    kith_diagnostics_destroy(remaining);
    return result;
}

static kith_cli_exit run(kith_cli_call *call) {
    const bool fixes = kith_cli_value(call, "fix") != NULL;
    if (!fixes && kith_cli_value(call, "dry-run")) {
        return kith_cli_fail("--dry-run goes with --fix");
    }
    kith_cli_project project;
    bool whole = false;
    kith_cli_exit result = load(call, &project, &whole);
    if (result != KITH_CLI_TROUBLE) {
        result = fixes   ? fix(call, &project, whole)
                 : whole ? report(call, &project, project.diagnostics)
                         : report_in_scope(call, &project);
    }
    if (result == KITH_CLI_BAD_DATA && whole && call->words.count &&
        call->format == KITH_CLI_TEXT) {
        kith_cli_hint_game_above(call);
    }
    kith_cli_project_close(&project);
    return result;
}

static const kith_cli_option options[] = {
    {.name = "strict", .help = "fail on warnings too"},
    {.name = "fix", .help = "apply the hints that are certain, such as former names"},
    KITH_CLI_DRY_RUN,
};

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
    .paths = true,
    .github = true,
    .run = run,
};
