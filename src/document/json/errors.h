/* Says what is wrong with JSON in terms of what its author probably meant. */
#ifndef KITH_DOCUMENT_JSON_ERRORS_H
#define KITH_DOCUMENT_JSON_ERRORS_H

#include "document/json/scan.h"

/* Each explains what is wrong at `scan->at`, and returns false. `opener` is the innermost open
 * bracket, or NULL. */
bool kith_json_fail_unexpected(kith_json_scan *scan, const char *expected, const char *opener);
bool kith_json_fail_number(kith_json_scan *scan);
bool kith_json_fail_in_string(kith_json_scan *scan, const char *quote);

#endif
