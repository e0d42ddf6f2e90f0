#include "loader/read/punctuation.h"

#include "loader/read/errors.h"

static const char digits[] = "0123456789";
static const char missing_space[] = "a key needs a space after its colon";
static const char unaligned_dash[] = "the dashes of a list stand one below the other";

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

bool kith_starts_with_curly_quote(const char *text) {
    return starts_with(text, "\xe2\x80") && (unsigned char)text[2] >= 0x98 &&
           (unsigned char)text[2] <= 0x9f;
}

bool kith_swallows_item(const char *source, const kith_node *node) {
    if (node->kind != KITH_NODE_PLAIN || node->span == node->length) {
        return false;
    }
    size_t before = node->offset;
    while (before && strchr(" \t\r\n", source[before - 1])) {
        before--;
    }
    if (!before || source[before - 1] != '-') {
        return false;
    }
    bool starts_line = false;
    for (const char *at = source + node->offset; at < source + node->offset + node->span; at++) {
        if (starts_line && at[0] == '-' && (at[1] == ' ' || at[1] == '\t')) {
            return true;
        }
        starts_line = *at == '\n' || *at == '\r' || (starts_line && *at == ' ');
    }
    return false;
}

const char *kith_punctuation_hint(const char *text) {
    static const char *const signs[][2] = {
        {":\xc2\xa0", "a key needs a space after its colon, and this is a no-break space"},
        {"\xef\xbc\x9a", "this has a full-width colon (U+FF1A): type ':' and a space"},
        {"\xe2\x88\x92", "this has a minus sign (U+2212): type '-'"},
        {"\xe2\x80\x93", "this has an en dash (U+2013): type '-'"},
        {" //", "a comment in YAML starts with '#'"},
        {":{", "a key needs a space after its colon: write ': {'"},
        {":[", "a key needs a space after its colon: write ': ['"},
        {":", missing_space},
        {"=", "a key and its value are written 'key: value'"}};
    if (kith_starts_with_curly_quote(text)) {
        return "these quotes are curly: type straight ones (\" or ')";
    }
    if (starts_with(text, "$mul ") || starts_with(text, "$add ")) {
        return "an operator is a mapping, as in {$mul: 2}";
    }
    for (size_t i = 0; i < KITH_COUNT(signs); i++) {
        if (strstr(text, signs[i][0])) {
            return signs[i][1];
        }
    }
    if (*text && strchr(",;", text[strlen(text) - 1])) {
        return "a line of YAML does not end in ',' or ';'";
    }
    return NULL;
}

const char *kith_punctuation_hint_in_name(const char *text) {
    const char *hint = strstr(text, " - ") ? unaligned_dash : kith_punctuation_hint(text);
    return hint == missing_space ? NULL : hint;
}

bool kith_hint_value_punctuation(kith_reading *reading, const kith_node *node) {
    if (node->kind != KITH_NODE_PLAIN) {
        return false;
    }
    const bool is_key = reading->file->document.source[node->offset + node->span] == ':';
    const char *hint =
        is_key ? kith_punctuation_hint_in_name(node->text) : kith_punctuation_hint(node->text);
    hint = kith_swallows_item(reading->file->document.source, node) ? unaligned_dash : hint;
    if (hint) {
        kith_report_hint(reading->diagnostics, "%s", hint);
    }
    return hint != NULL;
}

/* Whether the key has no colon and follows `text, `, so that it is the rest of that text. */
static bool continues_text(const char *source, const kith_node *key) {
    const char *after = source + key->offset + key->span;
    if (key->offset < 3 || after[strspn(after, " ")] == ':') {
        return false;
    }
    const char *before = source + key->offset - 3;
    return before[1] == ',' && before[2] == ' ' && !strchr("0123456789\"']}", before[0]);
}

bool kith_hint_punctuation(kith_reading *reading, const kith_node *key) {
    if (kith_hint_value_punctuation(reading, key)) {
        return true;
    }
    if (key->kind != KITH_NODE_PLAIN) {
        return false;
    }
    const char *source = reading->file->document.source;
    if (strspn(key->text, digits) == key->length && key->offset && source[key->offset - 1] == ',') {
        kith_report_hint(reading->diagnostics,
                         "a comma ends a value: write numbers as 1.5 and 1000");
        return true;
    }
    return false;
}

bool kith_hint_cut_text(kith_reading *reading, const kith_node *key) {
    const bool cut =
        key->kind == KITH_NODE_PLAIN && continues_text(reading->file->document.source, key);
    if (cut) {
        kith_report_hint(reading->diagnostics,
                         "a comma ends a value: put quotes around text that has one");
    }
    return cut;
}

bool kith_is_rest_of_type(const kith_reading *reading, const kith_node *key) {
    if (key[1].kind != KITH_NODE_EMPTY || reading->file->role != KITH_ROLE_SCHEMAS ||
        !strpbrk(key->text, "<>")) {
        return false;
    }
    const char *source = reading->file->document.source;
    size_t at = key->offset;
    while (at && !strchr("<>{:\n", source[at - 1])) {
        at--;
    }
    return at && source[at - 1] == '<';
}
