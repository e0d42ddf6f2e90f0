/* kith serve: the inspector over a world of its own. */
#include "commands.h"
#include "output.h"

#include <kith/inspector.h>

#if KITH_INSPECTOR && KITH_HOT_RELOAD

#include "base/os/file.h"
#include "base/os/process.h"
#include "base/os/thread.h"
#include "base/text/number.h"
#include "project.h"

#include <kith/factory.h>
#include <string.h>

enum {
    PAUSE_MILLISECONDS = 5,
    BUDGET_MICROSECONDS = 50000 /* there are no frames to keep up */
};

typedef struct stage {
    kith_cli_call *call;
    kith_registry *registry;
    kith_reloader *reloader;
    kith_world *world;
    kith_factory *factory;
    bool spawned;
} stage;

/* The ids are spawned once the project first loads, which a broken one does when it is mended. */
static kith_cli_exit take_report(stage *self, const kith_reload_report *report) {
    kith_cli_exit result = KITH_CLI_OK;
    kith_cli_print_problems(self->call, report->diagnostics);
    for (size_t i = 0; report->ok && !self->spawned && i < self->call->words.count; i++) {
        const char *id = self->call->words.items[i];
        const kith_entity_static_data *definition = kith_cli_find_definition(self->registry, id);
        if (!definition) {
            result = KITH_CLI_TROUBLE;
        } else if (kith_entity_is_null(kith_factory_spawn(self->factory, definition->id))) {
            result =
                kith_cli_fail("cannot spawn '%s': %s", id, kith_world_error(self->world).message);
        }
    }
    self->spawned |= report->ok;
    return kith_cli_exit_of(report->status) == KITH_CLI_TROUBLE ? KITH_CLI_TROUBLE : result;
}

static bool announce(const kith_cli_call *call, const kith_inspector *inspector) {
    if (call->format == KITH_CLI_JSON) {
        kith_text_format(call->out, "{\"url\": \"http://127.0.0.1:%u\", \"token\": \"%s\"}\n",
                         (unsigned)kith_inspector_port(inspector), kith_inspector_token(inspector));
    } else {
        kith_cli_print(call->out, "serving %s (Ctrl+C stops)\n", call->project);
        kith_cli_print(call->out, "open %s\n", kith_inspector_link(inspector));
    }
    return fflush(stdout) == 0 && !call->out->failed;
}

static kith_cli_exit serve(stage *self, uint16_t port) {
    if (take_report(self, kith_reloader_report(self->reloader)) != KITH_CLI_OK) {
        return KITH_CLI_TROUBLE;
    }
    const kith_inspector_options options = {.port = port,
                                            .budget_microseconds = BUDGET_MICROSECONDS};
    kith_inspector *inspector = kith_inspector_create(self->registry, self->reloader, &options);
    if (!inspector) {
        return kith_cli_fail("%s", kith_registry_error(self->registry).message);
    }
    const bool announced = announce(self->call, inspector);
    while (announced && !kith_interrupted()) {
        kith_sleep(PAUSE_MILLISECONDS);
        const kith_reload_report *report = kith_reloader_poll(self->reloader);
        if (report) {
            (void)take_report(self, report);
        }
        kith_inspector_poll(inspector);
    }
    kith_inspector_destroy(inspector);
    return announced ? KITH_CLI_OK : KITH_CLI_TROUBLE;
}

static kith_cli_exit run(kith_cli_call *call) {
    const char *typed = kith_cli_value(call, "port");
    kith_integer port = {0};
    if (typed && (kith_parse_integer(typed, strlen(typed), &port) != KITH_NUMBER_OK ||
                  port.negative || port.magnitude > UINT16_MAX)) {
        return kith_cli_fail("'%s' is no port; give a number up to 65535", typed);
    }
    if (kith_file_examine(call->project).kind == KITH_FILE_REGULAR) {
        return kith_cli_fail("'%s' is a file; 'serve' needs a project's folder", call->project);
    }
    kith_catch_interrupts();
    const kith_reloader_options options = {.portable_polling =
                                               kith_cli_value(call, "poll") != NULL};
    stage self = {.call = call, .registry = kith_registry_create(NULL)};
    self.reloader = kith_reloader_create(self.registry, call->project, &options);
    self.world = kith_world_create(self.registry, NULL);
    self.factory = self.world ? kith_factory_create(self.world) : NULL;
    const kith_cli_exit result = self.reloader && self.factory
                                     ? serve(&self, (uint16_t)port.magnitude)
                                     : kith_cli_no_memory();
    kith_world_destroy(self.world);
    kith_reloader_destroy(self.reloader);
    kith_registry_destroy(self.registry);
    return result;
}

#else

static kith_cli_exit run(kith_cli_call *call) {
    (void)call;
    kith_cli_fail("'serve' was not built, because it needs hot reload and the inspector");
    kith_cli_hint(
        "install libmicrohttpd, leave KITH_HOT_RELOAD and KITH_INSPECTOR on, and build again");
    return KITH_CLI_TROUBLE;
}

#endif

static const kith_cli_option serve_options[] = {
    {.name = "port", .value = "N", .help = "on 127.0.0.1; by default 5484, or any that is free"},
    {.name = "poll", .help = "scan for changes: for network and shared folders"},
};

const kith_cli_command kith_cli_serve_command = {
    .name = "serve",
    .usage = "[ID...]",
    .summary = "Inspect and tune definitions in a browser, without a game",
    .details = "Spawns each id, follows every save, and prints the address to open. With --format\n"
               "json, the first line is {\"url\": ..., \"token\": ...}.\n\n"
               "Example: kith serve goblin arrow_tower\n",
    KITH_CLI_OPTIONS(serve_options),
    .max_words = SIZE_MAX,
    .run = run,
};
