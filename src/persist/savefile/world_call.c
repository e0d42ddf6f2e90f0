#include "persist/savefile/world_call.h"

kith_status kith_world_call_begin(kith_world_call *call, kith_world *world, const char *path,
                                  const char *action, const char *null_argument) {
    *call = (kith_world_call){.world = world};
    if (!kith_persist_call_begin(&call->persist, world ? &world->allocator : NULL, KITH_FORMAT_SAVE,
                                 path)) {
        return KITH_ERROR_MEMORY;
    }
    if (!world) {
        return kith_persist_call_lacks(&call->persist, "world");
    }
    if (!world->read_only_depth) {
        return null_argument ? kith_persist_call_lacks(&call->persist, null_argument) : KITH_OK;
    }
    return kith_persist_call_fail(&call->persist, KITH_ERROR_BUSY, "busy",
                                  "cannot %s from inside a component's hook or a parallel body",
                                  action);
}

static const char *code_of(kith_status status) {
    if (status == KITH_ERROR_HOOK) {
        return "hook";
    }
    return status == KITH_ERROR_LIMIT ? "limit" : "argument";
}

kith_status kith_world_call_check(kith_world_call *call, kith_status status) {
    if (status == KITH_OK) {
        return status;
    }
    call->world_failed = true;
    return status == KITH_ERROR_MEMORY
               ? status
               : kith_persist_call_fail(&call->persist, status, code_of(status), "%s",
                                        kith_world_error(call->world).message);
}

static void set_world_error(const kith_world_call *call, kith_status status) {
    const kith_diagnostics *diagnostics = call->persist.diagnostics;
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
    if (status != KITH_OK &&
        kith_diagnostics_status(call->persist.diagnostics) == KITH_ERROR_MEMORY) {
        status = KITH_ERROR_MEMORY;
    }
    if (status != KITH_OK && call->world && !call->world_failed) {
        set_world_error(call, status);
    }
    return kith_persist_call_end(&call->persist, status, problems);
}

void kith_record_lost_reference(kith_losses *losses) {
    kith_record_warning(losses, "lost-reference",
                        "%s an entity that is left out, and comes back null",
                        losses->component ? "refers to" : "a parent is");
}
