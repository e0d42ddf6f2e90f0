/* cJSON gives the tree and decodes the strings; the scan's tokens, in the same order, give each
 * node its place and each number its text. */
#ifndef KITH_DOCUMENT_JSON_JSON_H
#define KITH_DOCUMENT_JSON_JSON_H

#include "document/parser.h"

/* Leaves the roots pending. */
bool kith_parse_json(kith_parser *parser);

#endif
