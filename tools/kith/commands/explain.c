/* kith explain: where each value came from, and who uses the definition. */
#include "base/arena.h"
#include "base/text/suggest.h"
#include "commands.h"
#include "edit/data_path.h"
#include "output.h"
#include "project.h"
#include "selection.h"
#include "view/history.h"

#include <string.h>

typedef struct explanation {
    kith_cli_call *call;
    kith_cli_project *project;
    const kith_entity_static_data *definition;
    const char *wanted;  /* "Component[.field]", or NULL for all */
    size_t type_length;  /* of the longest type's name that `wanted` starts with */
    kith_data_path path; /* has a holder if `wanted` names a target, or a part of a value */
    kith_arena arena;
    bool json;
    size_t printed; /* entries of the list being printed */
    /* While looking for `wanted`: */
    bool found;
    kith_suggestion suggestion;
    kith_text name;
} explanation;

/* What follows `prefix` and a dot in `name`; empty if they are equal, NULL if it is no prefix. */
static const char *after_prefix(const char *name, const char *prefix) {
    const size_t length = strlen(prefix);
    if (strncmp(name, prefix, length) != 0 || (name[length] != '\0' && name[length] != '.')) {
        return NULL;
    }
    return name + length + (name[length] == '.');
}

/* The part of `wanted` that names a field of this type; NULL if it is about another type. */
static const char *wanted_field(const explanation *state, const kith_history *history) {
    const kith_type *type = history->type;
    const kith_data_path *path = &state->path;
    if (!state->wanted) {
        return "";
    }
    if (path->holder) {
        const bool same =
            type == path->holder && (!path->target || strcmp(path->target, history->target) == 0);
        return same ? kith_data_path_field(path) : NULL;
    }
    if (state->type_length == 0 && kith_cli_value(state->call, "record")) {
        return state->wanted; /* a record's field needs no type before it */
    }
    const char *const names[] = {type->name, type->provides};
    for (size_t i = 0; i < KITH_COUNT(names) && names[i]; i++) {
        if (strlen(names[i]) == state->type_length && after_prefix(state->wanted, names[i])) {
            return after_prefix(state->wanted, names[i]);
        }
    }
    return NULL;
}

/* A type's name may have dots itself. */
static void measure_type(const kith_history *history, void *context) {
    explanation *state = context;
    const char *const names[] = {history->type->name, history->type->provides};
    for (size_t i = 0; i < KITH_COUNT(names) && names[i]; i++) {
        if (strlen(names[i]) > state->type_length && after_prefix(state->wanted, names[i])) {
            state->type_length = strlen(names[i]);
        }
    }
}

static bool is_wanted(const explanation *state, const kith_history *history) {
    const char *field = wanted_field(state, history);
    return field && (!*field || after_prefix(history->path, field) ||
                     (state->path.holder && after_prefix(field, history->path)));
}

static void look_for_wanted(const kith_history *history, void *context) {
    explanation *state = context;
    state->found |= is_wanted(state, history);
    kith_text_truncate(&state->name, 0);
    kith_text_format(&state->name, "%s%s%s", history->type->name, history->path[0] ? "." : "",
                     history->path);
    const char *name = state->name.failed ? NULL
                                          : kith_arena_string(&state->arena, state->name.bytes,
                                                              state->name.length);
    if (name) {
        kith_suggest(&state->suggestion, name);
    }
}

/* Reads `wanted` as `set` does, and keeps that path if the definition has a value there. False when
 * memory runs out. */
static bool look_for_path(explanation *state) {
    const kith_registry *registry = state->project->registry;
    const char *record = kith_cli_value(state->call, "record");
    const kith_type *row = record ? kith_type_find(registry, record)->row : NULL;
    const char *field = row ? after_prefix(state->wanted, row->name) : NULL;
    kith_diagnostics *unheard = kith_diagnostics_create(state->call->allocator);
    kith_data_path path;
    const kith_status status =
        unheard ? kith_data_path_read(&state->arena, registry, row, field ? field : state->wanted,
                                      unheard, &path)
                : KITH_ERROR_MEMORY;
    kith_diagnostics_destroy(unheard);
    if (status == KITH_OK && kith_data_path_follow(&path, state->definition).type) {
        state->path = path;
        state->found = true;
    }
    return status != KITH_ERROR_MEMORY;
}

static kith_cli_exit check_wanted(explanation *state) {
    state->suggestion.typed = state->wanted;
    state->name.allocator = state->call->allocator;
    kith_cli_exit result = KITH_CLI_OK;
    if (kith_explain_in_modes(state->project->source, state->definition, measure_type, state) !=
            KITH_OK ||
        kith_explain_in_modes(state->project->source, state->definition, look_for_wanted, state) !=
            KITH_OK ||
        (!state->found && !look_for_path(state))) {
        result = kith_cli_no_memory();
    } else if (!state->found) {
        result = kith_cli_fail("'%s' has no '%s'", state->definition->name, state->wanted);
        kith_cli_suggest(state->suggestion.best);
    }
    kith_text_release(&state->name);
    return result;
}

/* JSON needs commas between entries, and text a blank line before the first. */
static void separate(explanation *state) {
    if (state->json == (state->printed++ > 0)) {
        kith_text_add(state->call->out, state->json ? ", " : "\n");
    }
}

static void print_history(const kith_history *history, void *context) {
    explanation *state = context;
    const bool heading = !state->json && !history->path[0] && wanted_field(state, history);
    if (heading || is_wanted(state, history)) {
        separate(state);
        kith_cli_print_history(state->call->out, state->project->registry, history, state->json);
    }
}

static void print_mention(kith_mention_kind kind, const kith_origin *origin, void *context) {
    explanation *state = context;
    separate(state);
    kith_cli_print_mention(state->call->out, kind, origin, state->json);
}

/* One of a list of ids: in JSON its element, in text a part of the line that `label` starts. */
static void print_id(const explanation *state, const char *label, size_t index, const char *id) {
    kith_text *out = state->call->out;
    if (state->json) {
        kith_text_add(out, index ? ", " : "");
        kith_text_add_json(out, id);
    } else {
        kith_text_add(out, index ? ", " : label);
        kith_text_add_printable(out, id);
    }
}

static void print_declaration(const explanation *state, const kith_origin *origin) {
    const kith_entity_static_data *definition = state->definition;
    kith_text *out = state->call->out;
    const bool json = state->json;
    kith_text_add(out, json ? "{\"id\": " : "");
    print_id(state, "", 0, definition->name);
    kith_text_add(out, json ? ", " : " (");
    kith_cli_print_place(out, &origin->place, json);
    kith_text_add(out, json ? ", \"ancestors\": [" : ")");
    for (size_t i = 0; i < definition->ancestor_count; i++) {
        print_id(state, "\n  inherits, in this order, from ", i,
                 kith_static_id_name(state->project->registry, definition->ancestors[i]));
    }
    kith_text_add(out, json ? "], \"children\": [" : "");
    for (size_t i = 0; i < definition->child_count; i++) {
        print_id(state, "\n  spawns with ", i, definition->children[i]->name);
    }
    kith_text_add(out, json ? "]" : "\n");
}

static kith_status print_explanation(explanation *state) {
    kith_project *source = state->project->source;
    const kith_static_id id = state->definition->id;
    kith_text *out = state->call->out;
    kith_origin origin;
    kith_status status = kith_explain_declaration(source, id, &origin);
    if (status != KITH_OK) {
        return status;
    }
    print_declaration(state, &origin);
    kith_text_add(out, state->json ? ", \"values\": [" : "");
    status = kith_explain_in_modes(source, state->definition, print_history, state);
    kith_text_add(out, state->json ? "], \"mentions\": [" : "");
    state->printed = 0;
    if (status == KITH_OK && (state->json || !state->wanted)) {
        status = kith_explain_mentions(source, id, print_mention, state);
    }
    kith_text_add(out, state->json ? "]}\n" : "");
    return status;
}

static kith_cli_exit explain(kith_cli_call *call, kith_cli_project *project) {
    if (!project->source) {
        kith_cli_fail("a pack does not record where its values came from");
        kith_cli_hint("explain the project's folder, or use 'kith show'");
        return KITH_CLI_TROUBLE;
    }
    const kith_cli_exit known = kith_cli_check_record_type(call, project->registry);
    if (known != KITH_CLI_OK) {
        return known;
    }
    if (kith_cli_is_left_out(call, project->registry, call->words.items[0])) {
        return KITH_CLI_BAD_DATA;
    }
    const kith_entity_static_data *found =
        kith_cli_find_candidate(call, project->registry, call->words.items[0]);
    explanation state = {.call = call,
                         .project = project,
                         .definition =
                             found ? kith_cli_in_modes(call, project->registry, found) : NULL,
                         .wanted = call->words.count > 1 ? call->words.items[1] : NULL,
                         .arena = {.allocator = call->allocator},
                         .json = call->format == KITH_CLI_JSON};
    const bool ready = state.definition && (!state.wanted || check_wanted(&state) == KITH_CLI_OK);
    const kith_status status = ready ? print_explanation(&state) : KITH_OK;
    kith_arena_release(&state.arena);
    if (!ready) {
        return KITH_CLI_TROUBLE;
    }
    return status == KITH_OK ? KITH_CLI_OK
                             : kith_cli_fail("cannot explain '%s': %s", state.definition->name,
                                             kith_status_text(status));
}

static kith_cli_exit run(kith_cli_call *call) {
    return kith_cli_with_project(call, explain);
}

static const kith_cli_option options[] = {KITH_CLI_RECORD, KITH_CLI_MODE, KITH_CLI_KEEP_GOING};

const kith_cli_command kith_cli_explain_command = {
    .name = "explain",
    .usage = "ID [Component[.field]]",
    .summary = "Say where each value of a definition came from",
    .details = "Gives the file, line and definition behind each value, what it overrode, and who\n"
               "extends or refers to the definition.\n\n"
               "Example: kith explain goblin Health.max\n",
    KITH_CLI_OPTIONS(options),
    .min_words = 1,
    .max_words = 2,
    .run = run,
};
