/* What a save or a restore has to leave out. A million entities may share one loss, so each is
 * reported once, with how often it happened. */
#ifndef KITH_PERSIST_CODEC_LOSSES_H
#define KITH_PERSIST_CODEC_LOSSES_H

#include "base/arena.h"
#include "base/dictionary.h"
#include "persist/codec/envelope.h"

typedef struct kith_loss {
    const char *code;
    size_t count;
    bool harmless;
    const char *definition; /* of the first entity that it happened to, or NULL */
    kith_uid uid;
} kith_loss;

/* Valid when zeroed but for the arena's allocator. */
typedef struct kith_losses {
    kith_arena arena;
    kith_dictionary messages;
    KITH_VECTOR(kith_loss) list;
    bool out_of_memory;
    /* What is being worked on. Each may be null; the names must outlast the report. */
    const char *definition, *component, *field;
    kith_uid uid;
} kith_losses;

/* Saved data that has no place to go: an error, unless the game asked to skip it. Returns false. */
bool kith_record_loss(kith_losses *losses, const char *code, const char *format, ...)
    KITH_PRINTF(3, 4);

/* The same, but always only a warning. */
bool kith_record_warning(kith_losses *losses, const char *code, const char *format, ...)
    KITH_PRINTF(3, 4);

/* KITH_ERROR_DATA if any became an error, or KITH_ERROR_MEMORY. */
kith_status kith_losses_report(const kith_losses *losses, const kith_persist_call *call,
                               bool skipped);

enum {
    KITH_TIMES_SIZE = 32
};

/* " (3 times)", or nothing for once. */
const char *kith_times(size_t count, char buffer[KITH_TIMES_SIZE]);

/* Says in a hint which entity the last diagnostic is about, if it has a UID or a definition. */
void kith_hint_entity(const kith_persist_call *call, const char *lead, const char *definition,
                      kith_uid uid);

void kith_losses_release(kith_losses *losses);

#endif
