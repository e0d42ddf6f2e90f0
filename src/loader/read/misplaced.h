/* Finding where a key that means nothing here would have meant something. A wrong indentation is
 * valid YAML, so this walks the item again, only after a mistake, and tries the key on the mappings
 * just before it and around it. */
#ifndef KITH_LOADER_READ_MISPLACED_H
#define KITH_LOADER_READ_MISPLACED_H

#include "loader/read/reading.h"

/* Where a key that is at the wrong depth belongs: beneath another key, or beside it. */
typedef struct kith_right_place {
    const kith_node *key; /* NULL if there is no such place nearby */
    bool beneath;
} kith_right_place;

kith_right_place kith_find_right_place(const kith_reading *reading, const kith_node *key);

/* False if there is none to hint at. */
bool kith_hint_misplaced(kith_reading *reading, const kith_node *key);

#endif
