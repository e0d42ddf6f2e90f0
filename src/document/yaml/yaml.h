/* Builds the tree from libyaml's events. */
#ifndef KITH_DOCUMENT_YAML_YAML_H
#define KITH_DOCUMENT_YAML_YAML_H

#include "document/parser.h"

/* Leaves the roots pending. */
bool kith_parse_yaml(kith_parser *parser);

#endif
