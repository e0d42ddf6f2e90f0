/* The least that must change in a source for it to say what its edited tree does. */
#ifndef KITH_EDIT_TEXT_SPLICES_H
#define KITH_EDIT_TEXT_SPLICES_H

#include "edit/text/written.h"

/* Bytes of the source, and what takes their place. */
typedef struct kith_splice {
    uint32_t start, end;
    uint32_t text, length; /* within the splices' text */
    uint32_t order;        /* in which they were made */
} kith_splice;

/* Valid when zeroed but for the text's allocator. Running out of memory sticks in the text. */
typedef struct kith_splices {
    KITH_VECTOR(kith_splice) list; /* sorted, and none overlaps another */
    kith_text text;                /* UTF-8, with '\n' for each line end */
} kith_splices;

void kith_splices_find(kith_splices *splices, const kith_document *document,
                       const kith_written *top);
void kith_splices_release(kith_splices *splices);

#endif
