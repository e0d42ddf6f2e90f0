/* libyaml's errors, in terms of what the author probably meant and at the place to mend. */
#ifndef KITH_DOCUMENT_YAML_ERRORS_H
#define KITH_DOCUMENT_YAML_ERRORS_H

#include "document/yaml/parser.h"

/* Explains the parser's error. Returns false. */
bool kith_yaml_fail(kith_yaml_parser *yaml);

#endif
