/* From a byte offset to a line and a column. Most files never need one, so nothing is counted until
 * it is asked for; landmarks then keep each answer quick, also in a file that is one long line. */
#ifndef KITH_DOCUMENT_PLACE_H
#define KITH_DOCUMENT_PLACE_H

#include "document/document.h"

/* NULL when memory runs out. */
kith_landmarks *kith_landmarks_create(kith_arena *arena, size_t source_length);

#endif
