#include "commands/lsp/keys.h"

#include "embedded.h"

static const char *const operators[][2] = {
    {"$add", "Adds to the inherited number, or appends to the inherited list."},
    {"$const", "The value of a constant."},
    {"$merge", "Changes the fields of an inherited case, or of a keyed list's elements."},
    {"$mul", "Multiplies the inherited number."},
    {"$remove", "Inherited entries to drop, before the others apply."},
    {"$replace", "Starts from the default, ignoring what was inherited."},
};

static const cJSON *format_of(kith_lsp_request *request) {
    cJSON **format = &request->server->formats[request->role];
    if (!*format) {
        *format = cJSON_Parse(request->role == KITH_ROLE_DATA      ? kith_cli_definition_schema_json
                              : request->role == KITH_ROLE_SCHEMAS ? kith_cli_schema_schema_json
                                                                   : kith_cli_manifest_schema_json);
    }
    return *format;
}

static const cJSON *rules_of(kith_lsp_request *request, kith_lsp_form form) {
    const cJSON *format = format_of(request);
    switch (form) {
    case KITH_LSP_ITEM:
    case KITH_LSP_DECLARATION:
        return kith_lsp_member(format, "definitions.item");
    case KITH_LSP_CHILD:
        return kith_lsp_member(format, "definitions.child");
    case KITH_LSP_MODE:
        return kith_lsp_member(format, "definitions.mode");
    case KITH_LSP_BASE:
        return kith_lsp_member(format, "definitions.parent_edits");
    case KITH_LSP_FIELD:
        return kith_lsp_member(format, "definitions.options");
    case KITH_LSP_CASE:
        return kith_lsp_member(format, "definitions.case");
    case KITH_LSP_ENUM_VALUE:
        return cJSON_GetArrayItem(kith_lsp_member(format, "definitions.value.anyOf"), 1);
    default:
        return form == KITH_LSP_MANIFEST ? format : NULL;
    }
}

static const char *doc_of(const cJSON *format, const cJSON *rules) {
    const char *doc = kith_lsp_string(rules, "description");
    const char *reference = kith_lsp_string(rules, "$ref");
    if (doc || !rules) {
        return doc ? doc : "";
    }
    return doc_of(format, reference ? kith_lsp_member(kith_lsp_member(format, "definitions"),
                                                      strrchr(reference, '/') + 1)
                                    : cJSON_GetArrayItem(kith_lsp_member(rules, "anyOf"), 0));
}

static bool allows(const cJSON *rules, const char *present, const char *key) {
    const cJSON *names = kith_lsp_member(
        cJSON_GetObjectItemCaseSensitive(kith_lsp_member(rules, "dependencies"), present),
        "propertyNames");
    const cJSON *only = kith_lsp_member(names, "enum");
    return (!only || kith_lsp_lists(only, key)) &&
           !kith_lsp_lists(kith_lsp_member(names, "not.enum"), key);
}

static bool fits_beside(const cJSON *rules, const kith_lsp_node *mapping, const char *key) {
    for (const kith_lsp_node *part = mapping ? mapping->first : NULL; part; part = part->next) {
        const char *other = part->key->text;
        if (kith_lsp_member(kith_lsp_member(rules, "properties"), other) &&
            (!allows(rules, other, key) || !allows(rules, key, other))) {
            return false;
        }
    }
    return true;
}

void kith_lsp_visit_keys(kith_lsp_request *request, kith_lsp_form form,
                         const kith_lsp_node *mapping, kith_lsp_key_visitor visit, void *context) {
    const cJSON *rules = rules_of(request, form);
    const cJSON *keys = kith_lsp_member(rules, "properties");
    for (const cJSON *key = keys ? keys->child : NULL; key; key = key->next) {
        if (strcmp(key->string, "$schema") != 0 && fits_beside(rules, mapping, key->string)) {
            visit(key->string, kith_lsp_key_doc(request, form, key->string), context);
        }
    }
}

const char *kith_lsp_key_doc(kith_lsp_request *request, kith_lsp_form form, const char *key) {
    for (size_t i = 0; i < KITH_COUNT(operators); i++) {
        if (strcmp(operators[i][0], key) == 0) {
            return operators[i][1];
        }
    }
    const cJSON *keys = kith_lsp_member(rules_of(request, form), "properties");
    return doc_of(format_of(request), cJSON_GetObjectItemCaseSensitive(keys, key));
}
