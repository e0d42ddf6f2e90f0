#include "loader/read/any.h"

#include "loader/read/ambiguous.h"
#include "loader/read/errors.h"

static const char digits[] = "0123456789";

static bool is_one_of(const char *text, const char *first, const char *second, const char *third) {
    return strcmp(text, first) == 0 || strcmp(text, second) == 0 || strcmp(text, third) == 0;
}

static bool consists_of(const char *text, const char *characters) {
    return *text && !text[strspn(text, characters)];
}

static const char *after_sign(const char *text) {
    return text + (*text == '-' || *text == '+');
}

static bool looks_whole(const char *text) {
    if (text[0] == '0' && (text[1] == 'x' || text[1] == 'o')) {
        return consists_of(text + 2, text[1] == 'x' ? "0123456789abcdefABCDEF" : "01234567");
    }
    return consists_of(after_sign(text), digits);
}

static bool looks_real(const char *text) {
    const char *at = after_sign(text);
    if (is_one_of(at, ".inf", ".Inf", ".INF") || is_one_of(text, ".nan", ".NaN", ".NAN")) {
        return true;
    }
    size_t count = strspn(at, digits);
    at += count;
    if (*at == '.') {
        const size_t decimals = strspn(at + 1, digits);
        count += decimals;
        at += decimals + 1;
    }
    return count &&
           (!*at || ((*at == 'e' || *at == 'E') && consists_of(after_sign(at + 1), digits)));
}

static bool read_whole(const kith_node *node, kith_any *any) {
    kith_integer integer = {0};
    if (kith_parse_integer(node->text, node->length, &integer) != KITH_NUMBER_OK) {
        return false;
    }
    if (kith_integer_store(KITH_KIND_I64, integer, &any->as.integer)) {
        any->kind = KITH_ANY_INT;
        return true;
    }
    any->kind = KITH_ANY_UINT;
    return kith_integer_store(KITH_KIND_U64, integer, &any->as.large);
}

static void read_scalar(kith_reading *reading, const kith_node *node, kith_any *any) {
    const bool quoted = node->kind == KITH_NODE_STRING;
    const bool truth = is_one_of(node->text, "true", "True", "TRUE");
    if (!quoted && (truth || is_one_of(node->text, "false", "False", "FALSE"))) {
        *any = (kith_any){.kind = KITH_ANY_BOOL, .as.boolean = truth};
    } else if (!quoted && looks_whole(node->text)) {
        if (!read_whole(node, any)) {
            kith_read_error(reading, "out-of-range", node, "%s does not fit in 64 bits",
                            kith_node_phrase(node).text);
            kith_report_hint(reading->diagnostics,
                             "add '.0' for an approximate number, or quotes for text");
        }
    } else if (!quoted && looks_real(node->text)) {
        any->kind = KITH_ANY_FLOAT;
        if (kith_parse_f64(node->text, node->length, &any->as.number) != KITH_NUMBER_OK) {
            kith_read_error(reading, "out-of-range", node, "%s is no finite number",
                            kith_node_phrase(node).text);
        }
    } else {
        any->kind = KITH_ANY_STRING;
        any->as.string = kith_project_string(reading->project, node->text, node->length);
    }
}

static bool read_items(kith_reading *reading, const kith_node *node, kith_any *any) {
    kith_project *project = reading->project;
    const bool mapping = node->kind == KITH_NODE_MAPPING;
    const kith_any **items = KITH_SCRATCH(project, const kith_any *, node->count);
    const char **keys = KITH_SCRATCH(project, const char *, mapping ? node->count : 0);
    for (size_t i = 0; items && keys && i < node->count; i++) {
        items[i] = kith_read_any(reading, mapping ? kith_node_value(node, i) : &node->children[i]);
        if (mapping) {
            const kith_node *key = kith_node_key(node, i);
            keys[i] = kith_project_string(project, key->text, key->length);
        }
    }
    *any = (kith_any){mapping ? KITH_ANY_MAP : KITH_ANY_LIST, node->count, {.items = items}, keys};
    return items && keys;
}

const kith_any *kith_read_any(kith_reading *reading, const kith_node *node) {
    kith_any any = {0};
    if (kith_node_is_nothing(node)) {
        return NULL;
    }
    if (kith_node_is_scalar(node)) {
        read_scalar(reading, node, &any);
        kith_warn_of_scalar(reading, node);
    } else if (!read_items(reading, node, &any)) {
        return NULL;
    }
    const kith_any *stored = kith_store_any(reading->project->registry, &any);
    reading->project->out_of_memory |= !stored;
    return stored;
}
