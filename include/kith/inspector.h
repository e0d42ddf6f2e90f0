/* The inspector: a running game in a browser, from which tuned values can be kept in the project's
 * files. For dev builds. Link kith::inspector; docs/inspector.md describes the page and its routes.
 *
 *     kith_inspector *inspector = kith_inspector_create(registry, reloader, NULL);
 *     if (inspector) {
 *         printf("Inspector: %s\n", kith_inspector_link(inspector));
 *     }
 *     while (running) {
 *         kith_reloader_poll(reloader);
 *         kith_inspector_poll(inspector);
 *         ...
 *     }
 *     kith_inspector_destroy(inspector);
 *
 * It starts no thread. It shows all the registry's worlds, and touches them only inside a poll.
 *
 * With KITH_INSPECTOR defined as 0, which kith::inspector does when it is not built, the same calls
 * are inline and do nothing: there is never an inspector, and no error. */
#ifndef KITH_INSPECTOR_H
#define KITH_INSPECTOR_H

#include <kith/reload.h>

#ifndef KITH_INSPECTOR
#define KITH_INSPECTOR 1
#endif

typedef struct kith_inspector kith_inspector;

typedef struct kith_inspector_options {
    uint16_t port;                /* on 127.0.0.1; 0: 5484, or any that is free if that is not */
    uint32_t budget_microseconds; /* for each poll; 0: 2,000 */
    /* 32 to 128 letters, digits, '-' and '_'. NULL: the environment's KITH_INSPECTOR_TOKEN, or else
     * a random one. An open page gets into a restarted game that has the same. */
    const char *token;
} kith_inspector_options;

#if KITH_INSPECTOR

/* Starts to listen. Without a reloader, values have no file and line, and cannot be kept. NULL on
 * failure, and kith_registry_error says why: KITH_ERROR_BUSY if the port cannot be had,
 * KITH_ERROR_ARGUMENT for a bad token or another registry's reloader, or KITH_ERROR_MEMORY. */
KITH_API kith_inspector *kith_inspector_create(kith_registry *registry,
                                               kith_reloader *reloader_or_null,
                                               const kith_inspector_options *options);

/* Destroy it before the reloader and the registry, which refuse to go first. Refused from a hook or
 * a handler that its own poll runs. */
KITH_API void kith_inspector_destroy(kith_inspector *inspector);

/* Call once a frame; NULL is allowed. Needs the registry to itself, and does nothing unless its
 * worlds are idle. Never waits: with no browser attached, it costs one system call.
 *
 * It starts no work once the budget is spent, and a long search goes on in the next poll. Only
 * checking or writing an edit to a file is one step, which takes as long as a reload of that file.
 * The browser may spawn, despawn, add and remove, so component pointers do not last past a poll.
 * What it is refused is no error of the world's; an error in a handler that it sets off is. */
KITH_API void kith_inspector_poll(kith_inspector *inspector);

/* The address to open, with the token in it; and its parts. The texts last as long as the
 * inspector. Empty, or 0, for NULL. */
KITH_API const char *kith_inspector_link(const kith_inspector *inspector);
KITH_API const char *kith_inspector_token(const kith_inspector *inspector);
KITH_API uint16_t kith_inspector_port(const kith_inspector *inspector);

#else

static inline kith_inspector *kith_inspector_create(kith_registry *registry,
                                                    kith_reloader *reloader_or_null,
                                                    const kith_inspector_options *options) {
    (void)registry;
    (void)reloader_or_null;
    (void)options;
    return NULL;
}

static inline void kith_inspector_destroy(kith_inspector *inspector) {
    (void)inspector;
}

static inline void kith_inspector_poll(kith_inspector *inspector) {
    (void)inspector;
}

static inline const char *kith_inspector_link(const kith_inspector *inspector) {
    (void)inspector;
    return "";
}

static inline const char *kith_inspector_token(const kith_inspector *inspector) {
    return kith_inspector_link(inspector);
}

static inline uint16_t kith_inspector_port(const kith_inspector *inspector) {
    (void)inspector;
    return 0;
}

#endif

#endif
