#include "edit/text/emit.h"

#include "base/text/number.h"
#include "base/text/utf8.h"
#include "loader/model/path.h"

uint32_t kith_bytes_into_line(const char *source, uint32_t at) {
    uint32_t start = at;
    while (start && source[start - 1] != '\n') {
        start--;
    }
    return at - start;
}

/* Whether it holds a mapping other than an operator, in a list or not. */
static bool holds_mapping(const kith_written *node) {
    KITH_EACH_WRITTEN(part, node) {
        const kith_written *first = part->kind == KITH_NODE_MAPPING ? part->first : NULL;
        if (first ? first->key->text[0] != '$' : holds_mapping(part)) {
            return true;
        }
    }
    return false;
}

typedef struct survey {
    const char *source;
    size_t braced, lined;
    uint32_t step;
} survey;

static void survey_yaml(survey *self, const kith_written *node) {
    for (size_t i = 0; node->parts && !node->flow && i < node->was->count; i++) {
        const kith_written *part = &node->parts[i];
        if (part->was->kind == KITH_NODE_MAPPING && part->was->count && part->key) {
            self->braced += part->flow;
            self->lined += !part->flow && !holds_mapping(part);
            if (!self->step && !part->flow) {
                self->step = kith_bytes_into_line(self->source, part->parts->head) -
                             kith_bytes_into_line(self->source, part->head);
            }
        }
        survey_yaml(self, part);
    }
}

kith_manner kith_manner_of(const kith_document *document, const kith_written *top) {
    if (document->syntax == KITH_SYNTAX_YAML) {
        survey found = {.source = document->source};
        survey_yaml(&found, top);
        const bool usable = found.step >= 1 && found.step <= 8;
        return (kith_manner){false, found.braced > found.lined, usable ? found.step : 2, ' '};
    }
    const char *root = document->source + (top->first ? top->first->start : 0);
    for (const char *line = strchr(root, '\n'); line; line = strchr(line + 1, '\n')) {
        if (line[1] == ' ' || line[1] == '\t') {
            return (kith_manner){true, false, (uint32_t)strspn(line + 1, " \t"), line[1]};
        }
    }
    return (kith_manner){true, false, 2, ' '};
}

static bool is_printable(const char *text) {
    size_t length = strlen(text);
    uint32_t code_point = 0;
    for (size_t size; length; text += size, length -= size) {
        size = kith_utf8_decode(text, length, &code_point);
        if (!size || kith_code_point_is_control(code_point) || code_point == 0xa0 ||
            (code_point | 1) == 0xffff) {
            return false;
        }
    }
    return true;
}

/* Whether it can stand without quotes and be one scalar. */
static bool fits_plain(const char *text, bool in_brackets) {
    const size_t length = strlen(text);
    const bool signed_word = text[0] == '-' && length > 1 && !strchr(" -", text[1]);
    if (!length || (strchr("-?:,[]{}#&*!|>'\"%@` ", text[0]) && !signed_word) ||
        strchr(" :", text[length - 1]) || strstr(text, ": ") || strstr(text, " #")) {
        return false;
    }
    return !(in_brackets && strpbrk(text, ",[]{}:?")) && is_printable(text);
}

bool kith_is_plainly_text(const char *text) {
    static const char *const words[] = {"null", "~",  "true", "false", "yes",
                                        "no",   "on", "off",  "<<",    "..."};
    for (size_t i = 0; i < KITH_COUNT(words); i++) {
        if (kith_same_letters(text, words[i])) {
            return false;
        }
    }
    double number = 0;
    return kith_parse_f64(text, strlen(text), &number) == KITH_NUMBER_INVALID;
}

static void spell_single_quoted(kith_text *out, const char *text) {
    kith_text_add_char(out, '\'');
    for (; *text; text++) {
        kith_text_add_bytes(out, *text == '\'' ? "''" : text, *text == '\'' ? 2 : 1);
    }
    kith_text_add_char(out, '\'');
}

static void spell_scalar(kith_text *out, const kith_manner *manner, const kith_written *value,
                         bool in_brackets, char quote) {
    const char *text = value->text;
    if (kith_written_is_nothing(value)) {
        kith_text_add(out, "null");
        return;
    }
    const bool is_word = value->kind == KITH_NODE_NUMBER || value->kind == KITH_NODE_BOOL;
    const bool may_be_plain = value->kind == KITH_NODE_PLAIN ||
                              (quote != '"' && quote != '\'' && kith_is_plainly_text(text));
    if (is_word || (!manner->json && may_be_plain && fits_plain(text, in_brackets))) {
        kith_text_add(out, text);
    } else if (quote == '\'' && is_printable(text)) {
        spell_single_quoted(out, text);
    } else {
        kith_text_add_json(out, text);
    }
}

void kith_spell_part(kith_text *out, const kith_manner *manner, const kith_written *part) {
    if (part->key) {
        spell_scalar(out, manner, part->key, true, 0);
        kith_text_add(out, ": ");
    }
    kith_spell_value(out, manner, part, true, 0);
}

void kith_spell_value(kith_text *out, const kith_manner *manner, const kith_written *value,
                      bool in_brackets, char quote) {
    if (kith_written_is_scalar(value)) {
        spell_scalar(out, manner, value, in_brackets, quote);
        return;
    }
    const char *separator = "";
    kith_text_add_char(out, value->kind == KITH_NODE_LIST ? '[' : '{');
    KITH_EACH_WRITTEN(part, value) {
        kith_text_add(out, separator);
        kith_spell_part(out, manner, part);
        separator = ", ";
    }
    kith_text_add_char(out, value->kind == KITH_NODE_LIST ? ']' : '}');
}

bool kith_wants_lines(const kith_manner *manner, const kith_written *value) {
    const bool filled = value->kind == KITH_NODE_MAPPING && kith_written_kept(value->first);
    return holds_mapping(value) || (filled && !manner->braces);
}

static void add_indent(kith_text *out, const kith_manner *manner, uint32_t indent) {
    for (uint32_t i = 0; i < indent; i++) {
        kith_text_add_char(out, manner->blank);
    }
}

/* As kith_spell_lines, from where the first line's indentation ends. */
static void spell_indented(kith_text *out, const kith_manner *manner, const kith_written *part,
                           uint32_t indent, bool spread) {
    const bool dashed = !part->key && !manner->json;
    const bool lines = spread && kith_wants_lines(manner, part);
    if (part->key) {
        spell_scalar(out, manner, part->key, false, 0);
        kith_text_add(out, lines && !manner->json ? ":" : ": ");
    }
    kith_text_add(out, dashed ? "- " : "");
    if (!lines) {
        kith_spell_value(out, manner, part, false, 0);
        return;
    }
    const bool list = part->kind == KITH_NODE_LIST;
    const uint32_t inner = indent + (dashed ? 2 : manner->step);
    const char *separator = !manner->json ? "\n" : list ? "[\n" : "{\n";
    bool on_dash = dashed;
    KITH_EACH_WRITTEN(each, part) {
        kith_text_add(out, on_dash ? "" : separator);
        add_indent(out, manner, on_dash ? 0 : inner);
        spell_indented(out, manner, each, inner, true);
        separator = manner->json ? ",\n" : "\n";
        on_dash = false;
    }
    if (manner->json) {
        kith_text_add_char(out, '\n');
        add_indent(out, manner, indent);
        kith_text_add_char(out, list ? ']' : '}');
    }
}

void kith_spell_lines(kith_text *out, const kith_manner *manner, const kith_written *part,
                      uint32_t indent, bool spread) {
    add_indent(out, manner, indent);
    if (!manner->json && part->parent->flow) {
        kith_spell_part(out, manner, part);
    } else {
        spell_indented(out, manner, part, indent, spread);
    }
}
