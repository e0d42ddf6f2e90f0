/* Which entities go into a save, in which order, and how it refers to them. */
#ifndef KITH_PERSIST_SAVE_CHOOSE_H
#define KITH_PERSIST_SAVE_CHOOSE_H

#include "persist/save/saver.h"
#include "world/storage/storage.h"

/* Fills `chosen`, its numbers and `tree`. */
void kith_save_choose(kith_saver *saver);

/* KITH_NOBODY unless the entity is alive and in `chosen`. */
static inline uint32_t kith_chosen_position(const kith_saver *saver, kith_entity entity) {
    if (!kith_is_alive(saver->world, entity)) {
        return KITH_NOBODY;
    }
    return (saver->part ? kith_numbering_find(&saver->part_numbers, entity.bits, 0)
                        : saver->numbers[kith_entity_index(entity)]) -
           1;
}

/* KITH_NOBODY unless the entity is alive and saved. */
static inline uint32_t kith_saved_position(const kith_saver *saver, kith_entity entity) {
    const uint32_t position = kith_chosen_position(saver, entity);
    return position < saver->saved_count ? position : KITH_NOBODY;
}

/* Whether a position, or KITH_NOBODY, is that of an entity which the tag leaves out. */
static inline bool kith_is_unsaved(const kith_saver *saver, uint32_t position) {
    return position != KITH_NOBODY && position >= saver->saved_count;
}

/* The number that stands for an entity in the file; see KITH_REFERENCE_NULL. */
uint64_t kith_reference_to(const kith_saver *saver, kith_entity entity);

/* The same, but a part refers to another's entity by its UID. Any other that is not saved gets a
 * warning. It is the encoder's callback. */
uint64_t kith_save_reference(kith_encoder *encoder, kith_entity entity);

/* The same for a parent. A part's root may lose its own in silence. */
uint64_t kith_save_parent(kith_saver *saver, kith_entity parent);

/* Whether a restore under the present data finds no definition by the name of this id. */
bool kith_save_is_gone(kith_saver *saver, kith_static_id id);

/* The id after any renames, with a warning if it is gone. It is the encoder's callback. */
kith_static_id kith_save_vet_definition(kith_encoder *encoder, kith_static_id id);

/* Says which entity warnings and errors are about from now on. */
void kith_save_set_subject(kith_saver *saver, uint32_t position);

#endif
