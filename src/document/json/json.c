#include "document/json/json.h"

#include "base/os/thread.h"
#include "document/json/scan.h"

#include <cjson/cJSON.h>
#include <string.h>

/* Each parse writes cJSON's global error position. */
static kith_mutex parse_lock = KITH_MUTEX_INITIALIZER;

typedef struct pairing {
    kith_parser *parser;
    const kith_extent *token;
} pairing;

static bool add_string(pairing *pairs, const char *text) {
    return kith_parser_add_scalar(pairs->parser, KITH_NODE_STRING, *pairs->token++, text,
                                  strlen(text));
}

static bool add_word(kith_parser *parser, kith_node_kind kind, kith_extent where,
                     const char *word) {
    return kith_parser_push(parser, (kith_node){.text = word,
                                                .length = where.span,
                                                .offset = where.offset,
                                                .span = where.span,
                                                .kind = kind});
}

static bool add_value(pairing *pairs, const cJSON *item);

static bool add_container(pairing *pairs, const cJSON *item, kith_node_kind kind,
                          kith_extent where) {
    kith_parser *parser = pairs->parser;
    const size_t first = parser->pending.count;
    for (const cJSON *child = item->child; child; child = child->next) {
        if ((kind == KITH_NODE_MAPPING && !add_string(pairs, child->string)) ||
            !add_value(pairs, child)) {
            return false;
        }
    }
    return (kind == KITH_NODE_LIST || kith_parser_drop_repeats(parser, first, true)) &&
           kith_parser_close(parser, kind, where, first);
}

static bool add_value(pairing *pairs, const cJSON *item) {
    if (item->type == cJSON_String) {
        return add_string(pairs, item->valuestring);
    }
    const kith_extent where = *pairs->token++;
    const char *typed = pairs->parser->document->source + where.offset;
    switch (item->type) {
    case cJSON_Object:
        return add_container(pairs, item, KITH_NODE_MAPPING, where);
    case cJSON_Array:
        return add_container(pairs, item, KITH_NODE_LIST, where);
    case cJSON_True:
        return add_word(pairs->parser, KITH_NODE_BOOL, where, "true");
    case cJSON_False:
        return add_word(pairs->parser, KITH_NODE_BOOL, where, "false");
    default:
        return *typed == 'n' ? add_word(pairs->parser, KITH_NODE_NULL, where, "null")
                             : kith_parser_add_scalar(pairs->parser, KITH_NODE_NUMBER, where, typed,
                                                      where.span);
    }
}

static bool parse_and_pair(const kith_json_scan *scan) {
    kith_mutex_lock(&parse_lock);
    cJSON *root = cJSON_ParseWithLength(scan->clean.items, scan->clean.count);
    kith_mutex_unlock(&parse_lock);

    /* The text has been checked, so only memory can be lacking. */
    pairing pairs = {scan->parser, scan->tokens.items};
    const bool paired = root ? add_value(&pairs, root) : kith_parser_no_memory(scan->parser);
    cJSON_Delete(root);
    return paired;
}

bool kith_parse_json(kith_parser *parser) {
    kith_json_scan scan = {.parser = parser, .add_item = parse_and_pair};
    const bool read = kith_json_scan_source(&scan);
    KITH_VECTOR_RELEASE(parser->allocator, &scan.clean);
    KITH_VECTOR_RELEASE(parser->allocator, &scan.tokens);
    return read;
}
