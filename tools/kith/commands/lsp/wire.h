/* JSON-RPC messages, framed as the protocol has them, on standard input and output. */
#ifndef KITH_CLI_LSP_WIRE_H
#define KITH_CLI_LSP_WIRE_H

#include "base/text/text.h"

#include <cjson/cJSON.h>

enum {
    KITH_LSP_MAX_MESSAGE = 64 << 20
};

typedef enum kith_lsp_error {
    KITH_LSP_NO_ERROR,
    KITH_LSP_PARSE_ERROR = -32700,
    KITH_LSP_INVALID_REQUEST = -32600,
    KITH_LSP_METHOD_NOT_FOUND = -32601,
    KITH_LSP_INVALID_PARAMS = -32602,
    KITH_LSP_NOT_INITIALIZED = -32002,
    KITH_LSP_REQUEST_FAILED = -32803
} kith_lsp_error;

/* What has arrived. Valid when zeroed but for the allocator of `bytes`, to which input is added. */
typedef struct kith_lsp_inbox {
    kith_text bytes;
    size_t taken;
    bool lost; /* a header was bad, and no good one has followed */
} kith_lsp_inbox;

/* The next whole message, which the caller deletes, or NULL. Answers those that cannot be read. */
cJSON *kith_lsp_receive(kith_lsp_inbox *inbox);

/* `result` and `params` are JSON. `id` may be NULL. */
void kith_lsp_send_result(const cJSON *id, const char *result);
void kith_lsp_send_error(const cJSON *id, kith_lsp_error error, const char *message);
void kith_lsp_notify(const char *method, const char *params);

/* The member at a path such as "textDocument.uri", or NULL; and the same if it is of that type. */
const cJSON *kith_lsp_member(const cJSON *object, const char *path);
const char *kith_lsp_string(const cJSON *object, const char *path);
bool kith_lsp_number(const cJSON *object, const char *path, uint32_t *out);

/* Whether it is an array that holds this text. */
bool kith_lsp_lists(const cJSON *array, const char *text);

/* Writes the comma that goes before an element or a member, unless it is the first. */
void kith_lsp_separate(kith_text *out);

/* The same, and a member whose value is text. */
void kith_lsp_write_member(kith_text *out, const char *key, const char *text);

#endif
