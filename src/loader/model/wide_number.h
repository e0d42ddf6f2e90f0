/* A number of any type, wide enough to hold what an operator makes of it. */
#ifndef KITH_LOADER_MODEL_WIDE_NUMBER_H
#define KITH_LOADER_MODEL_WIDE_NUMBER_H

#include "registry/reflect/values.h"

typedef struct kith_wide_number {
    double real;
    kith_integer integer; /* exact, if it is whole */
    bool whole;
} kith_wide_number;

kith_wide_number kith_wide_of_integer(kith_integer integer);
kith_wide_number kith_wide_of_real(double real);
kith_wide_number kith_wide_load(kith_kind kind, const void *data);

/* value * factor + addend, rounded as the kind would store it. */
kith_wide_number kith_wide_scale(kith_kind kind, kith_wide_number value, kith_wide_number factor,
                                 kith_wide_number addend);

/* False if it does not fit; then the nearest value that does is stored. */
bool kith_wide_store(kith_kind kind, kith_wide_number number, void *data);

/* Whether a stored number keeps to the `min` and `max` of a field, which may be NULL. */
bool kith_number_in_bounds(kith_kind kind, const void *data, const kith_type_field *field);

void kith_text_add_wide_number(kith_text *text, kith_kind kind, kith_wide_number number);

/* What the kind and the field allow: "from 0 to 255", "at least 1". */
void kith_text_add_bounds(kith_text *text, kith_kind kind, const kith_type_field *field);

#endif
