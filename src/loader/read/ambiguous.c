#include "loader/read/ambiguous.h"

#include "loader/read/errors.h"
#include "loader/read/punctuation.h"
#include "loader/read/scalars.h"

static const char digits[] = "0123456789";
static const char blanks[] = " \t\r\n";

static bool ends_with(const char *text, size_t length, const char *end) {
    return length >= strlen(end) && memcmp(text + length - strlen(end), end, strlen(end)) == 0;
}

/* A node's place starts at its anchor or tag. Only core tags get this far. */
static bool belies_tag(const char *source, const kith_node *node) {
    const char *tag = source + node->offset;
    if (*tag == '&') {
        tag += strcspn(tag, blanks);
        tag += strspn(tag, blanks);
    }
    if (*tag != '!') {
        return false;
    }
    const size_t length = strcspn(tag, "> \t\r\n");
    kith_integer integer = {0};
    double real = 0;
    bool flag = false;
    if (ends_with(tag, length, "int")) {
        const kith_number_result result = kith_parse_integer(node->text, node->length, &integer);
        return result == KITH_NUMBER_INVALID || result == KITH_NUMBER_FRACTION;
    }
    if (ends_with(tag, length, "float")) {
        return kith_parse_f64(node->text, node->length, &real) == KITH_NUMBER_INVALID;
    }
    return !ends_with(tag, length, "bool") || !kith_parse_flag(node->text, &flag);
}

kith_ambiguity kith_ambiguity_of(const char *source, const kith_node *node) {
    if (node->kind != KITH_NODE_PLAIN) {
        return KITH_AMBIGUITY_NONE;
    }
    if (node->span != node->length && belies_tag(source, node)) {
        return KITH_AMBIGUITY_TAG;
    }
    if (kith_swallows_item(source, node)) {
        return KITH_AMBIGUITY_ITEM;
    }
    const char *after = source + node->offset + node->span;
    const bool cut = after[0] == ' ' && after[1] == '#' && strspn(after + 2, digits) != 0;
    return cut ? KITH_AMBIGUITY_CUT : KITH_AMBIGUITY_NONE;
}

static void warn(kith_reading *reading, const kith_node *node, const char *message,
                 const char *hint) {
    kith_read_warning(reading, "ambiguous", node, "%s", message);
    kith_report_hint(reading->diagnostics, "%s", hint);
}

void kith_warn_of_scalar(kith_reading *reading, const kith_node *node) {
    const kith_ambiguity found = node->span == node->length
                                     ? KITH_AMBIGUITY_NONE
                                     : kith_ambiguity_of(reading->file->document.source, node);
    if (found == KITH_AMBIGUITY_TAG) {
        warn(reading, node, "this value is not what its tag says, and the tag is ignored",
             "correct the value, or leave the tag out");
    } else if (found == KITH_AMBIGUITY_ITEM) {
        warn(reading, node, "the next item is indented too far, so it becomes part of this text",
             "put the dashes one below the other, or quotes around all of the text");
    }
}

void kith_warn_of_text(kith_reading *reading, const kith_node *node) {
    if (node->kind == KITH_NODE_PLAIN && kith_starts_with_curly_quote(node->text)) {
        warn(reading, node, "curly quotes become part of the text",
             "type straight quotes in their place, or around them to keep them");
    } else if (kith_ambiguity_of(reading->file->document.source, node) == KITH_AMBIGUITY_CUT) {
        warn(reading, node, "this text ends before '#', which starts a comment",
             "put quotes around all of the text, or a space after the '#'");
    }
}

void kith_warn_of_thousands(kith_reading *reading, const kith_node *node) {
    if (!ends_with(node->text, node->length, ".000")) {
        return;
    }
    const char *first = node->text + (node->text[0] == '-' || node->text[0] == '+');
    const size_t count = strspn(first, digits);
    if (count >= 1 && count <= 3 && first[0] != '0' && first[count] == '.') {
        const int length = (int)(first + count - node->text);
        kith_read_warning(reading, "ambiguous", node, "'%s' is read as %.*s", node->text, length,
                          node->text);
        kith_report_hint(reading->diagnostics, "write %.*s000 or %.*s", length, node->text, length,
                         node->text);
    }
}

void kith_warn_of_comma(kith_reading *reading, const kith_node *earlier, const kith_node *node) {
    /* Only a leading zero tells `1,05` and `1,000` from two numbers with no space between. */
    if (earlier->kind != KITH_NODE_PLAIN || node->kind != KITH_NODE_PLAIN ||
        node->offset != earlier->offset + earlier->span + 1 || node->text[0] != '0' ||
        strspn(node->text, digits) < 2 || (earlier->text[0] == '0' && earlier->length > 1)) {
        return;
    }
    kith_read_warning(reading, "ambiguous", node, "'%s,%s' is read as two numbers", earlier->text,
                      node->text);
    kith_report_hint(reading->diagnostics,
                     "write one number as 1.05 or 1000, or put a space after the comma");
}
