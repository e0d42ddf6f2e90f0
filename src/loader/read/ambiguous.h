/* Warnings for scalars that are valid, but were probably meant otherwise. */
#ifndef KITH_LOADER_READ_AMBIGUOUS_H
#define KITH_LOADER_READ_AMBIGUOUS_H

#include "loader/read/reading.h"

/* What only the source shows of an unquoted scalar. */
typedef enum kith_ambiguity {
    KITH_AMBIGUITY_NONE,
    KITH_AMBIGUITY_TAG,  /* `!!int abc` */
    KITH_AMBIGUITY_ITEM, /* it takes in the list's next item */
    KITH_AMBIGUITY_CUT   /* `Gate #2` */
} kith_ambiguity;

kith_ambiguity kith_ambiguity_of(const char *source, const kith_node *node);

/* For a scalar that has been read well: of any type; as text; as a whole number. */
void kith_warn_of_scalar(kith_reading *reading, const kith_node *node);
void kith_warn_of_text(kith_reading *reading, const kith_node *node);
void kith_warn_of_thousands(kith_reading *reading, const kith_node *node);

/* For two numbers that follow each other in a list. */
void kith_warn_of_comma(kith_reading *reading, const kith_node *earlier, const kith_node *node);

#endif
