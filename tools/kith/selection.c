#include "selection.h"

#include "arguments.h"
#include "base/dictionary.h"
#include "base/text/suggest.h"
#include "output.h"
#include "project.h"
#include "registry/modes.h"
#include "registry/records.h"

kith_cli_exit kith_cli_check_selection(const kith_cli_call *call) {
    const bool all = kith_cli_value(call, "all") != NULL;
    if (all == (call->words.count == 0)) {
        return KITH_CLI_OK;
    }
    kith_cli_fail(all ? "'%s' takes ids or --all, not both" : "'%s' needs an id, or --all",
                  call->command->name);
    return kith_cli_usage_hint(call);
}

kith_cli_exit kith_cli_check_record_type(const kith_cli_call *call, const kith_registry *registry) {
    const char *name = kith_cli_value(call, "record");
    const kith_type *named = name ? kith_type_find(registry, name) : NULL;
    if (!name || (named && named->row)) {
        return KITH_CLI_OK;
    }
    kith_suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < kith_type_count(registry); i++) {
        if (kith_type_at(registry, i)->row) {
            kith_suggest(&suggestion, kith_type_at(registry, i)->name);
        }
    }
    kith_cli_fail(call->partial
                      ? "'%s' is not among the record types that the errors leave untouched"
                      : "there is no record type '%s'",
                  name);
    kith_cli_suggest(suggestion.best);
    return call->partial ? KITH_CLI_BAD_DATA : KITH_CLI_TROUBLE;
}

const kith_entity_static_data *kith_cli_candidate_at(const kith_cli_call *call,
                                                     const kith_registry *registry, size_t index) {
    const char *type = kith_cli_value(call, "record");
    if (!type) {
        return kith_static_data(registry, kith_static_id_at(registry, index));
    }
    const kith_records records = kith_records_of(registry, type);
    return index < records.count
               ? kith_installed_data(registry, kith_id_of_record(records.items[index]))
               : NULL;
}

const kith_entity_static_data *
kith_cli_find_candidate(const kith_cli_call *call, const kith_registry *registry, const char *id) {
    const char *type = kith_cli_value(call, "record");
    if (!type) {
        return kith_cli_find_definition(registry, id);
    }
    const kith_entity_static_data *record = kith_record_once_named(registry, type, id);
    if (record && strcmp(record->name, id) == 0) {
        return record;
    }
    kith_cli_fail("there is no %s '%s'", type, id);
    if (record) {
        kith_cli_hint("it is now called '%s'", record->name);
        return NULL;
    }
    kith_suggestion suggestion = {.typed = id};
    for (size_t i = 0; (record = kith_cli_candidate_at(call, registry, i)); i++) {
        kith_suggest(&suggestion, record->name);
    }
    kith_cli_suggest(suggestion.best);
    return NULL;
}

static const kith_mode_static_data *find_mode(const kith_entity_static_data *definition,
                                              const char *name) {
    const kith_mode_static_data *mode = kith_static_data_find_mode(definition, name);
    return mode && strcmp(mode->name, name) == 0 ? mode : NULL;
}

bool kith_cli_has_modes(const kith_cli_call *call, const kith_entity_static_data *definition) {
    const char *name = NULL;
    for (size_t i = 0; (name = kith_cli_value_at(call, "mode", i)) && find_mode(definition, name);
         i++) {
    }
    return name == NULL;
}

static void report_unknown_mode(const kith_entity_static_data *definition, const char *name) {
    kith_suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < definition->mode_count; i++) {
        kith_suggest(&suggestion, definition->modes[i].name);
    }
    const kith_mode_static_data *renamed = kith_static_data_find_mode(definition, name);
    kith_cli_fail("'%s' has no mode '%s'", definition->name, name);
    kith_cli_suggest(renamed ? renamed->name : suggestion.best);
}

const kith_entity_static_data *kith_cli_in_modes(const kith_cli_call *call, kith_registry *registry,
                                                 const kith_entity_static_data *definition) {
    uint64_t set = 0;
    const char *name = NULL;
    for (size_t i = 0; (name = kith_cli_value_at(call, "mode", i)); i++) {
        const kith_mode_static_data *mode = find_mode(definition, name);
        if (!mode) {
            report_unknown_mode(definition, name);
            return NULL;
        }
        set = kith_modes_with(definition, set, mode);
    }
    const kith_entity_static_data *result = definition;
    kith_text reason = {.allocator = call->allocator};
    const kith_status status =
        set ? kith_static_data_in_modes(registry, definition, set, &result, &reason) : KITH_OK;
    if (status != KITH_OK) {
        kith_cli_fail("'%s' cannot be in these modes: %s", definition->name,
                      reason.length ? kith_text_string(&reason) : kith_status_text(status));
    }
    kith_text_release(&reason);
    return status == KITH_OK ? result : NULL;
}

static kith_cli_exit select_all(const kith_cli_call *call, const kith_registry *registry,
                                kith_cli_selection *selection) {
    const kith_entity_static_data *definition = NULL;
    for (size_t i = 0; (definition = kith_cli_candidate_at(call, registry, i)); i++) {
        if (!definition->abstract && kith_cli_has_modes(call, definition) &&
            !KITH_PUSH(call->allocator, selection, definition)) {
            return kith_cli_no_memory();
        }
    }
    return KITH_CLI_OK;
}

static void hint_at_descendant(const kith_registry *registry, kith_static_id ancestor) {
    for (size_t i = 0; i < kith_static_id_count(registry); i++) {
        const kith_entity_static_data *other =
            kith_static_data(registry, kith_static_id_at(registry, i));
        if (!other->abstract && kith_static_data_is_a(other, ancestor)) {
            kith_cli_hint("try one that extends it, such as '%s'", other->name);
            return;
        }
    }
}

static bool check_spawnable(const kith_registry *registry,
                            const kith_entity_static_data *definition) {
    if (definition->child_name) {
        kith_cli_fail("'%s' is a child, which spawns only with '%.*s'", definition->name,
                      (int)strcspn(definition->name, "/"), definition->name);
        return false;
    }
    if (definition->abstract) {
        kith_cli_fail("'%s' is abstract, so it cannot be spawned", definition->name);
        hint_at_descendant(registry, definition->id);
        return false;
    }
    return true;
}

kith_cli_exit kith_cli_select(const kith_cli_call *call, const kith_registry *registry,
                              bool spawnable, kith_cli_selection *selection) {
    kith_cli_exit result = kith_cli_check_record_type(call, registry);
    if (result != KITH_CLI_OK) {
        return result;
    }
    if (kith_cli_value(call, "all")) {
        return select_all(call, registry, selection);
    }
    kith_dictionary seen = {0};
    for (size_t i = 0; i < call->words.count; i++) {
        const char *id = call->words.items[i];
        if (kith_dictionary_find(&seen, id, strlen(id)) ||
            kith_cli_is_left_out(call, registry, id)) {
            continue;
        }
        const kith_entity_static_data *definition = kith_cli_find_candidate(call, registry, id);
        if (!definition || (spawnable && !check_spawnable(registry, definition))) {
            result = KITH_CLI_TROUBLE;
        } else if (!kith_dictionary_add(call->allocator, &seen, id, strlen(id)) ||
                   !KITH_PUSH(call->allocator, selection, definition)) {
            result = kith_cli_no_memory();
            break;
        }
    }
    kith_dictionary_release(call->allocator, &seen);
    return result;
}
