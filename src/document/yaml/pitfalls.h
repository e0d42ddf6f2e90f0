/* Text that libyaml, which reads YAML 1.1, takes otherwise than an editor shows it. */
#ifndef KITH_DOCUMENT_YAML_PITFALLS_H
#define KITH_DOCUMENT_YAML_PITFALLS_H

#include "document/yaml/parser.h"

/* Warns of those up to and within the event. Takes every event, in order. */
void kith_yaml_warn_of_pitfalls(kith_yaml_parser *yaml, const yaml_event_t *event,
                                kith_extent where);

/* Whether one lies between a line's `start` and the `end` at which libyaml gave up. If so, it has
 * been reported as the error. */
bool kith_yaml_report_pitfall(kith_parser *parser, size_t start, size_t end);

/* Reports the anchor or alias at `offset`, whose name libyaml refused. Returns false. */
bool kith_yaml_fail_anchor(kith_parser *parser, size_t offset);

#endif
