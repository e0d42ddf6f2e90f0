/* Persistent identity. An entity gets a 128-bit UID when it gets the built-in tag
 * EntityIdentifier, from its definition or from kith_add, and loses it with the tag. Threading is
 * as in <kith/world.h>. */
#ifndef KITH_UID_H
#define KITH_UID_H

#include <kith/types.h>

/* The built-in tag, the same in every registry. */
static inline kith_component kith_entity_identifier(void) {
    const kith_component component = {1};
    return component;
}

/* Null if the entity has none. */
KITH_API kith_uid kith_uid_of(const kith_world *world, kith_entity entity);

/* Null if no entity of this world has it. */
KITH_API kith_entity kith_uid_find(const kith_world *world, kith_uid uid);

/* 32 hexadecimal digits and a terminator. */
#define KITH_UID_TEXT_SIZE 33

/* To text and back, on any thread. Parsing gives null for anything but 32 hexadecimal digits. */
KITH_API void kith_uid_format(kith_uid uid, char out[KITH_UID_TEXT_SIZE]);
KITH_API kith_uid kith_uid_parse(const char *text);

#endif
