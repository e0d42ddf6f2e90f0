/* Text from the schemas inside C: whatever it holds, it stays a comment or a string. */
#ifndef KITH_CLI_GEN_QUOTING_H
#define KITH_CLI_GEN_QUOTING_H

#include "base/text/text.h"

/* A comment on lines of its own, wrapped; nothing for blank text. */
void kith_gen_comment(kith_text *out, int indent, const char *text);

/* A comment at the end of a line, with the line's end. */
void kith_gen_remark(kith_text *out, const char *text);

/* A string literal in ASCII. A long one goes on in further lines, indented by `indent`. */
void kith_gen_literal(kith_text *out, int indent, const char *text);

#endif
