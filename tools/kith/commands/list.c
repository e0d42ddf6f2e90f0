/* kith list: the ids, filtered. */
#include "base/text/suggest.h"
#include "commands.h"
#include "output.h"
#include "project.h"
#include "registry/reflect/kind.h"
#include "selection.h"

#include <string.h>

/* A name for --with is a component's, a relation's, or one that a component provides. */
static kith_cli_exit check_component_name(const kith_registry *registry, const char *name) {
    const kith_type *named = kith_type_find(registry, name);
    if (named && named->kind == KITH_KIND_COMPONENT) {
        return KITH_CLI_OK;
    }
    kith_suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < kith_type_count(registry); i++) {
        const kith_type *type = kith_type_at(registry, i);
        if (!kith_kind_is(type->kind, KITH_TRAIT_ON_ENTITY)) {
            continue;
        }
        const char *provided = type->provides ? type->provides : type->name;
        if (strcmp(type->name, name) == 0 || strcmp(provided, name) == 0) {
            return KITH_CLI_OK;
        }
        kith_suggest(&suggestion, type->name);
        kith_suggest(&suggestion, provided);
    }
    kith_cli_fail("there is no component '%s'", name);
    kith_cli_suggest(suggestion.best);
    return KITH_CLI_TROUBLE;
}

static bool has_part(const kith_entity_static_data *definition, const char *name) {
    for (size_t i = 0; i < definition->relation_count; i++) {
        if (strcmp(definition->relations[i].fields.type->name, name) == 0) {
            return true;
        }
    }
    return kith_static_data_find(definition, name) != NULL;
}

static bool matches(const kith_cli_call *call, const kith_entity_static_data *definition,
                    const kith_entity_static_data *ancestor) {
    const char *name = NULL;
    for (size_t i = 0; (name = kith_cli_value_at(call, "with", i)); i++) {
        if (!has_part(definition, name)) {
            return false;
        }
    }
    if (ancestor && (ancestor == definition || !kith_static_data_is_a(definition, ancestor->id))) {
        return false;
    }
    return !definition->abstract || kith_cli_value(call, "abstract");
}

static void print_ids(kith_cli_call *call, const kith_registry *registry,
                      const kith_entity_static_data *ancestor) {
    const bool json = call->format == KITH_CLI_JSON;
    const char *separator = "";
    kith_text_add(call->out, json ? "[" : "");
    const kith_entity_static_data *definition = NULL;
    for (size_t i = 0; (definition = kith_cli_candidate_at(call, registry, i)); i++) {
        if (!matches(call, definition, ancestor)) {
            continue;
        }
        if (json) {
            kith_text_add(call->out, separator);
            kith_text_add_json(call->out, definition->name);
            separator = ", ";
        } else {
            kith_cli_print(call->out, "%s\n", definition->name);
        }
    }
    kith_text_add(call->out, json ? "]\n" : "");
}

static kith_cli_exit list(kith_cli_call *call, kith_cli_project *project) {
    const kith_cli_exit result = kith_cli_check_record_type(call, project->registry);
    if (result != KITH_CLI_OK) {
        return result;
    }
    const char *name = NULL;
    for (size_t i = 0; (name = kith_cli_value_at(call, "with", i)); i++) {
        if (check_component_name(project->registry, name) != KITH_CLI_OK) {
            return KITH_CLI_TROUBLE;
        }
    }
    const char *extended = kith_cli_value(call, "extends");
    if (extended && kith_cli_is_left_out(call, project->registry, extended)) {
        return KITH_CLI_BAD_DATA;
    }
    const kith_entity_static_data *ancestor =
        extended ? kith_cli_find_candidate(call, project->registry, extended) : NULL;
    if (extended && !ancestor) {
        return KITH_CLI_TROUBLE;
    }
    print_ids(call, project->registry, ancestor);
    return KITH_CLI_OK;
}

static kith_cli_exit run(kith_cli_call *call) {
    if (kith_cli_value(call, "record") && kith_cli_value(call, "with")) {
        return kith_cli_fail("--with does not go with --record: a record has no components");
    }
    return kith_cli_with_project(call, list);
}

static const kith_cli_option options[] = {
    {.name = "with",
     .value = "COMPONENT",
     .help = "only those with this component or relation; repeatable",
     .repeatable = true},
    {.name = "extends", .value = "ID", .help = "only the descendants of this definition"},
    {.name = "abstract", .help = "abstract definitions too"},
    KITH_CLI_RECORD,
    KITH_CLI_KEEP_GOING,
};

const kith_cli_command kith_cli_list_command = {
    .name = "list",
    .usage = "[--with COMPONENT]",
    .summary = "Print the ids of the definitions",
    .details = "Prints those that can be spawned, sorted, one to a line.\n\n"
               "Example: kith list --with Health --extends monster\n",
    KITH_CLI_OPTIONS(options),
    .run = run,
};
