#include "selection.h"

#include "arguments.h"
#include "base/dictionary.h"
#include "output.h"
#include "project.h"

kith_cli_exit kith_cli_check_selection(const kith_cli_call *call) {
    const bool all = kith_cli_value(call, "all") != NULL;
    if (all == (call->words.count == 0)) {
        return KITH_CLI_OK;
    }
    kith_cli_fail(all ? "'%s' takes ids or --all, not both" : "'%s' needs an id, or --all",
                  call->command->name);
    return kith_cli_usage_hint(call);
}

static kith_cli_exit select_all(const kith_cli_call *call, const kith_registry *registry,
                                kith_cli_selection *selection) {
    for (size_t i = 0; i < kith_static_id_count(registry); i++) {
        const kith_entity_static_data *definition =
            kith_static_data(registry, kith_static_id_at(registry, i));
        if (!definition->abstract && !KITH_PUSH(call->allocator, selection, definition)) {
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
    if (kith_cli_value(call, "all")) {
        return select_all(call, registry, selection);
    }
    kith_cli_exit result = KITH_CLI_OK;
    kith_dictionary seen = {0};
    for (size_t i = 0; i < call->words.count; i++) {
        const char *id = call->words.items[i];
        if (kith_dictionary_find(&seen, id, strlen(id)) ||
            kith_cli_is_left_out(call, registry, id)) {
            continue;
        }
        const kith_entity_static_data *definition = kith_cli_find_definition(registry, id);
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
