#include "document/yaml/text.h"

#include "base/text/utf8.h"

bool kith_yaml_is_ascii(const char *text, size_t length) {
    unsigned char bits = 0;
    for (size_t i = 0; i < length; i++) {
        bits |= (unsigned char)text[i];
    }
    return bits < 0x80;
}

size_t kith_yaml_seek(kith_yaml_parser *yaml, size_t wanted) {
    const char *source = yaml->parser->document->source;
    const size_t length = yaml->parser->document->source_length;
    size_t index = yaml->cursor_index;
    size_t offset = yaml->cursor_offset;
    while (index < wanted && offset < length) {
        index += !kith_utf8_continues(source[++offset]);
    }
    while (index > wanted) {
        index -= !kith_utf8_continues(source[--offset]);
    }
    yaml->cursor_index = index;
    yaml->cursor_offset = offset;
    return offset;
}

/* Whether a line may end in the '|' or '>' that opens a block scalar. */
static bool may_open_block(const char *line, const char *end) {
    for (const char *at = line; at < end; at++) {
        if (*at == '|' || *at == '>') {
            const char *rest = at + 1 + strspn(at + 1, "+-0123456789 \t");
            if (rest == end || *rest == '#') {
                return true;
            }
        }
    }
    return false;
}

void kith_yaml_blank_idle_tabs(char *text) {
    size_t block_parent = SIZE_MAX; /* a line indented further may be in a block scalar */
    for (char *line = text; *line;) {
        const size_t indent = strspn(line, " ");
        const size_t blanks = strspn(line, " \t");
        char *end = line + strcspn(line, "\n");
        const bool idle = line + blanks == end || line[blanks] == '#';
        if (indent <= block_parent && idle) {
            memset(line, ' ', blanks);
        } else if (indent <= block_parent) {
            block_parent = may_open_block(line, end) ? indent : SIZE_MAX;
        }
        line = end + (*end == '\n');
    }
}
