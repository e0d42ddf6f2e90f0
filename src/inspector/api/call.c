#include "inspector/api/call.h"

#include "base/os/thread.h"
#include "base/text/number.h"
#include "loader/model/path.h"
#include "reload/reloader.h"

#include <inttypes.h>

static const char *copy_text(kith_call *call, const char *text) {
    const char *copy = kith_arena_string(&call->arena, text, strlen(text));
    if (!copy) {
        kith_call_no_memory(call);
    }
    return copy ? copy : "";
}

void kith_call_begin(kith_call *call, kith_api *api, const char *method, const char *path) {
    *call = (kith_call){.api = api,
                        .arena = {.allocator = api->allocator},
                        .body = {.allocator = api->allocator},
                        .arguments = {.kind = KITH_NODE_MAPPING, .children = call->pairs},
                        .status = KITH_HTTP_OK,
                        .out = {.allocator = api->allocator}};
    call->method = copy_text(call, method);
    call->path = copy_text(call, path);
}

void kith_call_release(kith_call *call) {
    kith_catalog_end(call->catalog);
    kith_document_release(&call->document);
    kith_text_release(&call->body);
    kith_text_release(&call->out);
    kith_arena_release(&call->arena);
}

static kith_node text_node(kith_call *call, const char *text) {
    text = copy_text(call, text);
    return (kith_node){.text = text, .length = (uint32_t)strlen(text), .kind = KITH_NODE_STRING};
}

void kith_call_add_argument(kith_call *call, const char *name, const char *value_or_null) {
    if (call->arguments.count == KITH_CALL_MOST_ARGUMENTS) {
        kith_call_refuse(call, KITH_HTTP_BAD_REQUEST, "a request has at most %d arguments",
                         KITH_CALL_MOST_ARGUMENTS);
        return;
    }
    kith_node *pair = &call->pairs[2 * (size_t)call->arguments.count++];
    pair[0] = text_node(call, name);
    pair[1] = text_node(call, value_or_null ? value_or_null : "");
}

void kith_call_add_body(kith_call *call, const char *bytes, size_t size) {
    if (size > KITH_CALL_MOST_BYTES - call->body.length) {
        kith_call_refuse(call, KITH_HTTP_TOO_LARGE, "a body has at most %d bytes",
                         KITH_CALL_MOST_BYTES);
    } else if (kith_call_ok(call)) {
        kith_text_add_bytes(&call->body, bytes, size);
    }
    if (call->body.failed) {
        kith_call_no_memory(call);
    }
}

/* Leaves the object open. */
static void start_refusal(kith_call *call, kith_http_status status, const char *message) {
    call->status = status;
    call->unfinished = false;
    kith_text_release(&call->out);
    call->out = (kith_text){.allocator = call->api->allocator};
    kith_text_add(&call->out, "{\"error\": ");
    kith_text_add_json(&call->out, message);
}

bool kith_call_refuse(kith_call *call, kith_http_status status, const char *format, ...) {
    if (kith_call_ok(call)) {
        char message[1024];
        va_list arguments;
        va_start(arguments, format);
        kith_text_format_list(&(kith_text){.bytes = message, .capacity = sizeof message}, format,
                              arguments);
        va_end(arguments);
        start_refusal(call, status, message);
        kith_text_add_char(&call->out, '}');
    }
    return false;
}

bool kith_call_no_memory(kith_call *call) {
    return kith_call_refuse(call, KITH_HTTP_NO_MEMORY, "out of memory");
}

void kith_call_refuse_with(kith_call *call, kith_http_status status,
                           kith_diagnostics *diagnostics) {
    if (kith_diagnostics_status(diagnostics) != KITH_ERROR_DATA) {
        kith_call_no_memory(call);
        return;
    }
    kith_diagnostics_finish(diagnostics);
    size_t first = 0;
    while (kith_diagnostics_at(diagnostics, first)->severity != KITH_SEVERITY_ERROR) {
        first++;
    }
    start_refusal(call, status, kith_diagnostics_at(diagnostics, first)->message);
    kith_text_add(&call->out, ", \"diagnostics\": ");
    kith_text_add_diagnostics_json(&call->out, diagnostics);
    kith_text_add_char(&call->out, '}');
}

const char *kith_call_text_or(kith_call *call, const char *name, const char *fallback) {
    const kith_node *node = kith_node_find(&call->arguments, name);
    if (node && !kith_node_is_scalar(node)) {
        kith_call_refuse(call, KITH_HTTP_BAD_REQUEST, "'%s' must be one value", name);
        return fallback;
    }
    return node && !kith_node_is_nothing(node) ? node->text : fallback;
}

const char *kith_call_text(kith_call *call, const char *name) {
    const char *text = kith_call_text_or(call, name, NULL);
    if (!text) {
        kith_call_refuse(call, KITH_HTTP_BAD_REQUEST, "the request lacks '%s'", name);
    }
    return text ? text : "";
}

uint64_t kith_call_number(kith_call *call, const char *name, uint64_t fallback, uint64_t most) {
    const char *text = kith_call_text_or(call, name, NULL);
    kith_integer number = {.magnitude = fallback};
    if (text && (kith_parse_integer(text, strlen(text), &number) != KITH_NUMBER_OK ||
                 number.negative || number.magnitude > most)) {
        kith_call_refuse(call, KITH_HTTP_BAD_REQUEST,
                         "'%s' must be a whole number from 0 to %" PRIu64, name, most);
        return fallback;
    }
    return number.magnitude;
}

bool kith_call_flag(kith_call *call, const char *name) {
    const char *text = kith_call_text_or(call, name, "false");
    return strcmp(text, "true") == 0 ||
           (strcmp(text, "false") != 0 &&
            kith_call_refuse(call, KITH_HTTP_BAD_REQUEST, "'%s' must be true or false", name));
}

void *kith_call_progress(kith_call *call, size_t size) {
    if (!call->progress && !(call->progress = kith_arena_zeroed(&call->arena, 1, size))) {
        kith_call_no_memory(call);
    }
    return call->progress;
}

bool kith_call_out_of_time(kith_call *call) {
    return call->unfinished = kith_nanoseconds() >= call->deadline;
}

#if KITH_HOT_RELOAD

kith_project *kith_api_project(const kith_api *api) {
    return api->reloader && api->outdated != kith_api_revision(api)
               ? kith_reloader_project(api->reloader)
               : NULL;
}

uint64_t kith_api_revision(const kith_api *api) {
    return api->reloader ? kith_reloader_report_count(api->reloader) : 0;
}

#else

kith_project *kith_api_project(const kith_api *api) {
    (void)api;
    return NULL;
}

uint64_t kith_api_revision(const kith_api *api) {
    return api->reloader != NULL;
}

#endif

bool kith_contains_letters(const char *text, const char *part) {
    for (;; text++) {
        size_t same = 0;
        while (part[same] && kith_lower(text[same]) == kith_lower(part[same])) {
            same++;
        }
        if (!part[same] || !text[same]) {
            return !part[same];
        }
    }
}
