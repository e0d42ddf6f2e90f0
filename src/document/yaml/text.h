/* Between the source and the text as libyaml sees it. */
#ifndef KITH_DOCUMENT_YAML_TEXT_H
#define KITH_DOCUMENT_YAML_TEXT_H

#include "document/yaml/parser.h"

/* libyaml counts code points. Quick for a mark near the last one. */
size_t kith_yaml_seek(kith_yaml_parser *yaml, size_t wanted);

static inline size_t kith_yaml_offset(kith_yaml_parser *yaml, yaml_mark_t mark) {
    const size_t length = yaml->parser->document->source_length;
    if (yaml->ascii) {
        return mark.index < length ? mark.index : length;
    }
    return kith_yaml_seek(yaml, mark.index);
}

bool kith_yaml_is_ascii(const char *text, size_t length);

/* libyaml refuses a tab even on a line that is blank or only a comment. This turns those into
 * spaces, but leaves alone what may be the text of a block scalar. */
void kith_yaml_blank_idle_tabs(char *text);

#endif
