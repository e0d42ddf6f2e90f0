/* One request and its answer, apart from any connection. */
#ifndef KITH_INSPECTOR_API_CALL_H
#define KITH_INSPECTOR_API_CALL_H

#include "document/document.h"
#include "inspector/page/catalog.h"

#include <kith/reload.h>

enum {
    KITH_CALL_MOST_ARGUMENTS = 16,
    KITH_CALL_MOST_BYTES = 64 << 10, /* of a body */
    KITH_CALL_MOST_ITEMS = 500       /* in any list of an answer */
};

typedef enum kith_http_status {
    KITH_HTTP_OK = 200,
    KITH_HTTP_BAD_REQUEST = 400,
    KITH_HTTP_NO_TOKEN = 401,
    KITH_HTTP_FORBIDDEN = 403,
    KITH_HTTP_NOT_FOUND = 404,
    KITH_HTTP_WRONG_METHOD = 405,
    KITH_HTTP_CONFLICT = 409,
    KITH_HTTP_TOO_LARGE = 413,
    KITH_HTTP_NO_MEMORY = 503
} kith_http_status;

/* What outlasts a call. Valid with all but the first three members zeroed. */
typedef struct kith_api {
    kith_registry *registry;
    kith_reloader *reloader; /* may be NULL */
    const kith_allocator *allocator;
    uint64_t run;   /* tells this run of the game from others */
    uint64_t polls; /* so far */
    KITH_VECTOR(struct kith_kept_edit *) edits;
    uint64_t edit_count;
    uint64_t outdated; /* the revision at which an edit found that the files had moved on, or 0 */
} kith_api;

/* Must stay where it is. */
typedef struct kith_call {
    kith_api *api;
    kith_arena arena;
    const char *method, *path;
    kith_text body;
    kith_document document;                        /* of the body */
    kith_node pairs[2 * KITH_CALL_MOST_ARGUMENTS]; /* of the address */
    kith_node arguments;                           /* a mapping: the one or the other */

    /* What the path names. They are looked up anew for each step. */
    kith_world *world;
    kith_entity entity;
    uint64_t edit;

    uint64_t deadline; /* of the present step, by kith_nanoseconds */
    bool unfinished;   /* the step ran out of time, and wants another */
    void *progress;    /* from one step to the next; lies in the arena */
    kith_catalog *catalog;

    kith_http_status status;
    kith_text out; /* JSON */
} kith_call;

/* Copies the texts. Release the call whatever its status. */
void kith_call_begin(kith_call *call, kith_api *api, const char *method, const char *path);
void kith_call_release(kith_call *call);

/* Each refuses the call past its limit. */
void kith_call_add_argument(kith_call *call, const char *name, const char *value_or_null);
void kith_call_add_body(kith_call *call, const char *bytes, size_t size);

static inline bool kith_call_ok(const kith_call *call) {
    return call->status == KITH_HTTP_OK;
}

/* Makes the answer {"error": message}, unless the call is refused already. Returns false. */
bool kith_call_refuse(kith_call *call, kith_http_status status, const char *format, ...)
    KITH_PRINTF(3, 4);
bool kith_call_no_memory(kith_call *call);

/* The same with the first error of a list, and the list beside it. */
void kith_call_refuse_with(kith_call *call, kith_http_status status, kith_diagnostics *diagnostics);

/* An argument that is one value, as text. If it is absent or null, the first gives `fallback` and
 * the second refuses the call and gives "". */
const char *kith_call_text_or(kith_call *call, const char *name, const char *fallback);
const char *kith_call_text(kith_call *call, const char *name);

/* A whole number up to `most`, and true or false; refuses anything else. */
uint64_t kith_call_number(kith_call *call, const char *name, uint64_t fallback, uint64_t most);
bool kith_call_flag(kith_call *call, const char *name);

/* Zeroed at the first step. NULL after a refusal. */
void *kith_call_progress(kith_call *call, size_t size);

/* If so, the call is marked as unfinished. */
bool kith_call_out_of_time(kith_call *call);

/* The files behind the registry; NULL without a reloader, or while they differ from it. */
kith_project *kith_api_project(const kith_api *api);

/* Grows with each report of the reloader. */
uint64_t kith_api_revision(const kith_api *api);

/* Whatever the case of their ASCII letters. */
bool kith_contains_letters(const char *text, const char *part);

static inline const char *kith_json_flag(bool flag) {
    return flag ? "true" : "false";
}

#endif
