#include "persist/savefile/world_call.h"

kith_status kith_world_call_begin(kith_world_call *call, kith_world *world, const char *path,
                                  const char *action) {
    *call = (kith_world_call){.world = world};
    if (!kith_persist_call_begin(&call->call, world ? &world->allocator : NULL, KITH_FORMAT_SAVE,
                                 path)) {
        return KITH_ERROR_MEMORY;
    }
    if (!world) {
        return kith_persist_call_lacks(&call->call, "world");
    }
    if (!world->read_only_depth) {
        return KITH_OK;
    }
    return kith_persist_call_fail(&call->call, KITH_ERROR_BUSY, "busy",
                                  "cannot %s from inside a component's hook or a parallel body",
                                  action);
}

kith_status kith_world_call_check(kith_world_call *call, kith_status status) {
    if (status == KITH_OK) {
        return status;
    }
    call->world_knows = true;
    return status == KITH_ERROR_MEMORY
               ? status
               : kith_persist_call_fail(&call->call, status,
                                        status == KITH_ERROR_HOOK ? "hook" : "limit", "%s",
                                        kith_world_error(call->world).message);
}

static void tell_world(const kith_world_call *call, kith_status status) {
    const kith_diagnostics *diagnostics = call->call.diagnostics;
    const char *message = kith_status_text(status);
    for (size_t i = status == KITH_ERROR_MEMORY ? 0 : kith_diagnostics_count(diagnostics); i--;) {
        const kith_diagnostic *problem = kith_diagnostics_at(diagnostics, i);
        message = problem->severity == KITH_SEVERITY_ERROR ? problem->message : message;
    }
    /* A game may print the world's error as it is, and names in a file can be anything. */
    char printable[KITH_MESSAGE_SIZE];
    kith_text_add_printable(&(kith_text){.bytes = printable, .capacity = sizeof printable},
                            message);
    kith_world_fail(call->world, status, "%s", printable);
}

kith_status kith_world_call_end(kith_world_call *call, kith_status status,
                                kith_diagnostics **problems) {
    if (status != KITH_OK && kith_diagnostics_status(call->call.diagnostics) == KITH_ERROR_MEMORY) {
        status = KITH_ERROR_MEMORY;
    }
    if (status != KITH_OK && call->world && !call->world_knows) {
        tell_world(call, status);
    }
    return kith_persist_call_end(&call->call, status, problems);
}

const kith_part *kith_part_among(const kith_part *parts, size_t count,
                                 const kith_component_type *type) {
    for (size_t i = 0; i < count; i++) {
        if (parts[i].type == type) {
            return &parts[i];
        }
    }
    return NULL;
}

kith_part *kith_definition_parts(kith_world *world, kith_arena *arena,
                                 const kith_entity_static_data *definition, size_t *count) {
    kith_parts built;
    kith_part *parts =
        KITH_ARENA_NEW(arena, kith_part, KITH_COUNT(built.items) * definition->component_count);
    *count = 0;
    for (size_t i = 0; parts && i < definition->component_count; i++) {
        if (!kith_parts_of(world->registry, world->components, &definition->components[i],
                           &built)) {
            return NULL;
        }
        for (size_t j = 0; j < built.count; j++) {
            if (!kith_part_among(parts, *count, built.items[j].type)) {
                parts[(*count)++] = built.items[j];
            }
        }
    }
    return parts;
}

void kith_record_lost_reference(kith_losses *losses) {
    kith_record_warning(losses, "lost-reference",
                        "%s an entity that is left out, and comes back null",
                        losses->component ? "refers to" : "a parent is");
}
