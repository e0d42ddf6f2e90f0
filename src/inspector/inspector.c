#include "base/os/entropy.h"
#include "binding/bindings.h"
#include "inspector/api/edits.h"
#include "inspector/http/server.h"
#include "reload/reloader.h"

#include <kith/inspector.h>
#include <stdlib.h>

enum {
    USUAL_PORT = 5484,
    USUAL_BUDGET_MICROSECONDS = 2000
};

struct kith_inspector {
    kith_api api;
    kith_server server;
    uint64_t budget; /* in nanoseconds */
    bool polling;
    char link[sizeof "http://127.0.0.1:65535/#token=" + KITH_TOKEN_LONGEST];
};

static kith_status start(kith_inspector *self, const kith_inspector_options *options) {
    kith_server *server = &self->server;
    const char *given = getenv("KITH_INSPECTOR_TOKEN");
    given = given && *given ? given : NULL;
    if (!kith_gate_set_token(&server->gate, options->token ? options->token : given)) {
        return kith_registry_fail(self->api.registry, KITH_ERROR_ARGUMENT,
                                  "%s must be %d to %d letters, digits, '-' and '_'",
                                  options->token ? "the inspector's token" : "KITH_INSPECTOR_TOKEN",
                                  KITH_TOKEN_SHORTEST, KITH_TOKEN_LONGEST);
    }
    const uint16_t port = options->port ? options->port : USUAL_PORT;
    if (!kith_server_listen(server, port) && (options->port || !kith_server_listen(server, 0))) {
        return kith_registry_fail(
            self->api.registry, KITH_ERROR_BUSY,
            "the inspector cannot listen on 127.0.0.1:%u; is the port in use?", (unsigned)port);
    }
    kith_text_format(&(kith_text){.bytes = self->link, .capacity = sizeof self->link},
                     "http://127.0.0.1:%u/#token=%s", (unsigned)server->gate.port,
                     server->gate.token);
    return KITH_OK;
}

kith_inspector *kith_inspector_create(kith_registry *registry, kith_reloader *reloader_or_null,
                                      const kith_inspector_options *options) {
    if (!registry) {
        return NULL;
    }
#if KITH_HOT_RELOAD
    if (reloader_or_null && kith_reloader_registry(reloader_or_null) != registry) {
        kith_registry_fail(registry, KITH_ERROR_ARGUMENT,
                           "the inspector was given the reloader of another registry");
        return NULL;
    }
#endif
    const kith_inspector_options chosen = options ? *options : (kith_inspector_options){0};
    const kith_allocator *allocator = kith_registry_allocator(registry);
    kith_inspector *self = kith_allocate(allocator, sizeof *self);
    if (!self) {
        kith_registry_fail(registry, KITH_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    uint64_t random[2];
    kith_entropy(random);
    *self = (kith_inspector){.api = {.registry = registry,
                                     .reloader = reloader_or_null,
                                     .allocator = allocator,
                                     .run = random[0]},
                             .server = {.api = &self->api},
                             .budget = UINT64_C(1000) * (chosen.budget_microseconds
                                                             ? chosen.budget_microseconds
                                                             : USUAL_BUDGET_MICROSECONDS)};
    registry->bindings->inspectors++;
    registry->bindings->reloader_inspectors += reloader_or_null != NULL;
    if (start(self, &chosen) != KITH_OK) {
        kith_inspector_destroy(self);
        return NULL;
    }
    return self;
}

void kith_inspector_destroy(kith_inspector *inspector) {
    if (inspector && !inspector->polling) {
        kith_bindings *bindings = inspector->api.registry->bindings;
        bindings->inspectors--;
        bindings->reloader_inspectors -= inspector->api.reloader != NULL;
        kith_server_stop(&inspector->server);
        kith_api_release_edits(&inspector->api);
        kith_release(inspector->api.allocator, inspector);
    }
}

void kith_inspector_poll(kith_inspector *inspector) {
    if (inspector && !inspector->polling && !kith_worlds_busy(inspector->api.registry)) {
        inspector->polling = true;
        inspector->api.polls++;
        kith_server_run(&inspector->server, inspector->budget);
        inspector->polling = false;
    }
}

const char *kith_inspector_link(const kith_inspector *inspector) {
    return inspector ? inspector->link : "";
}

const char *kith_inspector_token(const kith_inspector *inspector) {
    return inspector ? inspector->server.gate.token : "";
}

uint16_t kith_inspector_port(const kith_inspector *inspector) {
    return inspector ? inspector->server.gate.port : 0;
}
