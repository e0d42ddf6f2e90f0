/* Values that each instance draws from a range. What it keeps is a fraction of the range, as a memo
 * on one of the members that start from the draw. */
#ifndef KITH_WORLD_COMPONENT_DRAW_H
#define KITH_WORLD_COMPONENT_DRAW_H

#include "world/memos/memos.h"

/* The next fraction from the world's generator; never 0. */
uint64_t kith_draw_next(kith_world *world);

/* The rest take one of the part's initializers. */

/* Of one that is drawn. */
static inline kith_value kith_draw_range(const kith_part *part,
                                         const kith_initializer *initializer) {
    return (kith_value){initializer->range->type,
                        (const char *)part->data->data + initializer->range->offset};
}

static inline kith_memo_key kith_draw_key(const kith_part *part,
                                          const kith_initializer *initializer) {
    return (kith_memo_key){KITH_MEMO_DRAW, part->type->handle, initializer->member};
}

/* 0 if it is not drawn, or the entity has no fraction for it, as when the game gave the value. */
uint64_t kith_draw_of(const kith_world *world, kith_entity entity, const kith_part *part,
                      const kith_initializer *initializer);

/* Writes the number that lies at that fraction; false if there is none. */
bool kith_drawn_value(const kith_world *world, kith_entity entity, const kith_part *part,
                      const kith_initializer *initializer, void *out);

/* Writes a member that is a number. False when memory runs out, as it can for an adapted one. */
bool kith_number_assign(const kith_member *member, void *component, const void *number);

/* Writes all the drawn members, and draws the fractions that the live or pending entity lacks.
 * Reports its failure, after which the caller drops the memos and puts the dealer back. */
kith_status kith_draw_fields(kith_world *world, kith_entity entity, const kith_part *part,
                             void *component);

#endif
