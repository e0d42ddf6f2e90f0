#include "persist/codec/losses.h"

#include <kith/uid.h>

enum {
    MESSAGE_SIZE = 1024
};

static bool add_first(kith_losses *losses, const char *message, size_t length, kith_loss loss) {
    const kith_allocator *allocator = losses->arena.allocator;
    const char *copy = kith_arena_string(&losses->arena, message, length);
    return copy && KITH_RESERVE(allocator, &losses->list, 1) &&
           kith_dictionary_add(allocator, &losses->messages, copy, length) &&
           KITH_PUSH(allocator, &losses->list, loss);
}

KITH_PRINTF(4, 0)
static void note(kith_losses *losses, bool harmless, const char *code, const char *format,
                 va_list arguments) {
    char message[MESSAGE_SIZE];
    kith_text text = {.bytes = message, .capacity = sizeof message};
    if (losses->component) {
        kith_text_format(&text, "%s%s%s: ", losses->component, losses->field ? "." : "",
                         losses->field ? losses->field : "");
    }
    kith_text_format_list(&text, format, arguments);

    const size_t length = strlen(message);
    const uint32_t number = kith_dictionary_find(&losses->messages, message, length);
    if (number) {
        losses->list.items[number - 1].count++;
    } else if (!add_first(losses, message, length,
                          (kith_loss){code, 1, harmless, losses->definition, losses->uid})) {
        losses->out_of_memory = true;
    }
}

bool kith_record_loss(kith_losses *losses, const char *code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    note(losses, false, code, format, arguments);
    va_end(arguments);
    return false;
}

bool kith_record_warning(kith_losses *losses, const char *code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    note(losses, true, code, format, arguments);
    va_end(arguments);
    return false;
}

const char *kith_times(size_t count, char buffer[KITH_TIMES_SIZE]) {
    kith_text_format(&(kith_text){.bytes = buffer, .capacity = KITH_TIMES_SIZE}, " (%zu times)",
                     count);
    return count > 1 ? buffer : "";
}

void kith_hint_entity(const kith_persist_call *call, const char *lead, const char *definition,
                      kith_uid uid) {
    char digits[KITH_UID_TEXT_SIZE];
    kith_uid_format(uid, digits);
    if (definition && !kith_uid_is_null(uid)) {
        kith_report_hint(call->diagnostics, "%s the '%s' with UID %s", lead, definition, digits);
    } else if (definition) {
        kith_report_hint(call->diagnostics, "%s an instance of '%s'", lead, definition);
    } else if (!kith_uid_is_null(uid)) {
        kith_report_hint(call->diagnostics, "%s the entity with UID %s", lead, digits);
    }
}

kith_status kith_losses_report(const kith_losses *losses, const kith_persist_call *call,
                               bool skipped) {
    if (losses->out_of_memory) {
        return KITH_ERROR_MEMORY;
    }
    for (size_t i = 0; i < losses->list.count; i++) {
        const kith_loss *loss = &losses->list.items[i];
        char times[KITH_TIMES_SIZE];
        kith_report(call->diagnostics,
                    loss->harmless || skipped ? KITH_SEVERITY_WARNING : KITH_SEVERITY_ERROR,
                    loss->code, &call->place, "%s%s", losses->messages.keys.items[i].text,
                    kith_times(loss->count, times));
        kith_hint_entity(call, loss->count > 1 ? "first in" : "in", loss->definition, loss->uid);
    }
    return kith_diagnostics_status(call->diagnostics);
}

void kith_losses_release(kith_losses *losses) {
    kith_dictionary_release(losses->arena.allocator, &losses->messages);
    KITH_VECTOR_RELEASE(losses->arena.allocator, &losses->list);
    kith_arena_release(&losses->arena);
}
