/* The state of one save being written. A failure sticks in `status`. */
#ifndef KITH_PERSIST_SAVE_SAVER_H
#define KITH_PERSIST_SAVE_SAVER_H

#include "persist/codec/encoder.h"
#include "persist/savefile/components.h"
#include "persist/savefile/saved_tree.h"
#include "persist/savefile/world_call.h"
#include "registry/former_ids.h"
#include "world/memos/memos.h"

#include <kith/save.h>

/* A list in the file: its items, and ahead of them their count. */
typedef struct kith_record_list {
    kith_output bytes;
    uint32_t count;
} kith_record_list;

/* The trees that a save takes, if not the whole world. */
typedef struct kith_save_roots {
    const kith_entity *items;
    size_t count;
} kith_save_roots;

typedef struct kith_saver {
    kith_encoder encoder; /* first, so that its callback finds the saver */
    kith_world_call *call;
    kith_world *world;
    kith_save_options options;
    const kith_save_roots *part; /* NULL for the whole world */
    kith_status status;
    kith_losses losses;
    bool has_memos; /* the entity whose components are being written */

    /* Parents first. After the saved ones come the unsaved trees beneath them, which are here so
     * that a definition's paths can be followed into them. */
    KITH_VECTOR(kith_entity) chosen;
    uint32_t saved_count;
    kith_component unsaved;                  /* the built-in tag; null if the project has its own */
    KITH_VECTOR(uint32_t) unsaved_roots;     /* nodes */
    const struct kith_group_plan **group_of; /* by position */
    uint8_t *standing; /* by StaticDataID: whether it is gone, once that is known */
    uint32_t *numbers; /* by entity index: its position in `chosen` plus 1, or 0 */
    kith_numbering
        part_numbers;       /* for a part, the same by handle, so that the world costs nothing */
    kith_numbering outside; /* the UIDs of other parts' entities that it refers to */
    kith_saved_tree tree;
    kith_former_ids former_ids;

    struct kith_component_plan *component_plans; /* by component */
    kith_numbering definition_keys;              /* the addresses of static data */
    KITH_VECTOR(const struct kith_definition_plan *) definition_plans;
    kith_numbering group_keys;
    KITH_VECTOR(const struct kith_group_plan *)
    group_plans; /* by key; NULL if it only leads to others */

    kith_record_list components, definitions, groups, entities, pairs;
    kith_output values;
    kith_output items;  /* of the hook that is running */
    kith_arena scratch; /* for the view of an adapted member */
} kith_saver;

_Static_assert(offsetof(kith_saver, encoder) == 0, "an encoder is cast to its saver");

static inline bool kith_saver_ok(const kith_saver *saver) {
    return saver->status == KITH_OK && !saver->encoder.out_of_memory;
}

static inline bool kith_saver_allocated(kith_saver *saver, bool allocated) {
    return kith_encoder_allocated(&saver->encoder, allocated) && kith_saver_ok(saver);
}

static inline void kith_put_uid(kith_output *out, kith_uid uid) {
    kith_put_word(out, uid.high, sizeof uid.high);
    kith_put_word(out, uid.low, sizeof uid.low);
}

/* What the game's functions are told about a part of the entity at `position`. */
static inline kith_build kith_save_build(const kith_saver *saver, const kith_part *part,
                                         uint32_t position) {
    return (kith_build){.part = *part,
                        .entity = saver->chosen.items[position],
                        .definition = saver->tree.members.items[position].definition};
}

#endif
