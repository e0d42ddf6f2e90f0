/* kith watch: reloads on change, and prints what changed. */
#include "commands.h"
#include "output.h"

#include <kith/reload.h>

#if KITH_HOT_RELOAD

#include "base/diagnostics/diagnostics.h"
#include "base/os/file.h"
#include "base/os/process.h"
#include "base/os/thread.h"
#include "project.h"
#include "registry/records.h"
#include "selection.h"
#include "view/difference.h"
#include "view/instance.h"

#include <kith/factory.h>
#include <string.h>

enum {
    PAUSE_MILLISECONDS = 25
};

typedef struct watcher {
    kith_cli_call *call;
    kith_registry *registry;
    kith_reloader *reloader;
    kith_world *world;
    kith_factory *factory;
    kith_entity *entities;    /* one for each word; null until it can be spawned, or if repeated */
    kith_cli_selection known; /* by id: the static data before the reload being reported */
} watcher;

static bool is_repeat(const kith_cli_call *call, size_t index) {
    for (size_t i = 0; i < index; i++) {
        if (strcmp(call->words.items[i], call->words.items[index]) == 0) {
            return true;
        }
    }
    return false;
}

/* An id that was not there at first, as the project was broken, is spawned once it is. */
static void spawn_missing(watcher *state) {
    for (size_t i = 0; i < state->call->words.count; i++) {
        const char *id = state->call->words.items[i];
        if (kith_alive(state->world, state->entities[i]) || is_repeat(state->call, i)) {
            continue;
        }
        const kith_entity_static_data *definition = kith_cli_find_definition(state->registry, id);
        if (definition) {
            state->entities[i] = kith_factory_spawn(state->factory, definition->id);
        }
        if (definition && !kith_alive(state->world, state->entities[i])) {
            kith_cli_fail("cannot spawn '%s': %s", id, kith_world_error(state->world).message);
        }
    }
}

static bool remember_definitions(watcher *state) {
    const size_t limit = kith_static_id_limit(state->registry);
    state->known.count = 0;
    if (!KITH_RESERVE(state->call->allocator, &state->known, limit)) {
        return false;
    }
    for (uint32_t index = 0; index < limit; index++) {
        state->known.items[state->known.count++] =
            kith_installed_data(state->registry, (kith_static_id){index});
    }
    return true;
}

static bool print_entities(const watcher *state) {
    kith_cli_call *call = state->call;
    kith_cli_printer printer = {.out = call->out, .json = call->format == KITH_CLI_JSON};
    bool printed = true;
    kith_cli_printer_begin(&printer);
    for (size_t i = 0; printed && i < call->words.count; i++) {
        if (kith_alive(state->world, state->entities[i])) {
            printed = kith_cli_print_instance(&printer, call->words.items[i], state->world,
                                              state->entities[i]);
        }
    }
    kith_cli_printer_end(&printer);
    return printed;
}

static bool print_json(const watcher *state, const kith_reload_report *report) {
    kith_text *out = state->call->out;
    kith_text_format(out, "{\"ok\": %s, \"changed\": [", report->ok ? "true" : "false");
    for (size_t i = 0; i < report->changed_count; i++) {
        kith_text_add(out, i ? ", " : "");
        kith_text_add_json(out, kith_static_id_name(state->registry, report->changed[i]));
    }
    for (size_t i = 0; i < report->changed_record_count; i++) {
        const kith_record record = report->changed_records[i];
        kith_text_add(out, i ? ", {\"type\": " : "], \"changed_records\": [{\"type\": ");
        kith_text_add_json(out, kith_id_record_type(state->registry, kith_id_of_record(record)));
        kith_text_add(out, ", \"id\": ");
        kith_text_add_json(out, kith_record_name(state->registry, record));
        kith_text_add_char(out, '}');
    }
    kith_text_add(out, "], \"diagnostics\": ");
    kith_text_add_diagnostics_json(out, report->diagnostics);
    kith_text_add(out, ", \"entities\": ");
    const bool printed = print_entities(state);
    kith_text_add(out, "}\n");
    return printed;
}

static void print_change(const watcher *state, kith_static_id id) {
    kith_cli_print_difference(state->call->out, state->registry,
                              id.index < state->known.count ? state->known.items[id.index] : NULL,
                              kith_installed_data(state->registry, id));
}

static void print_changes(const watcher *state, const kith_reload_report *report) {
    kith_text *out = state->call->out;
    kith_text_add(out, "reloaded: ");
    if (report->changed_record_count) {
        kith_cli_print_count(out, report->changed_record_count, "record and ", "records and ");
    }
    kith_cli_print_count(out, report->changed_count, "definition changed\n",
                         "definitions changed\n");
    for (size_t i = 0; i < report->changed_record_count; i++) {
        print_change(state, kith_id_of_record(report->changed_records[i]));
    }
    for (size_t i = 0; i < report->changed_count; i++) {
        print_change(state, report->changed[i]);
    }
}

static bool print_text(const watcher *state, const kith_reload_report *report, bool first) {
    kith_text *out = state->call->out;
    kith_cli_print_problems(state->call, report->diagnostics);
    if (first) {
        kith_cli_print(out, "watching %s (Ctrl+C stops)\n", state->call->project);
    }
    if (!report->ok) {
        kith_text_add(out, first ? "not loaded: " : "not reloaded: ");
        kith_cli_print_count(out, kith_diagnostics_error_count(report->diagnostics), "error\n",
                             "errors\n");
        return true;
    }
    if (state->known.count == 0) {
        kith_text_add(out, "loaded ");
        kith_cli_print_count(out, kith_static_id_count(state->registry), "definition\n",
                             "definitions\n");
    } else {
        print_changes(state, report);
    }
    return state->known.count > 0 && report->instances_patched == 0 ? true : print_entities(state);
}

static kith_cli_exit take_report(watcher *state, const kith_reload_report *report, bool first) {
    if (report->ok) {
        spawn_missing(state);
    }
    const bool json = state->call->format == KITH_CLI_JSON;
    if (!(json ? print_json(state, report) : print_text(state, report, first)) ||
        (report->ok && !json && !remember_definitions(state))) {
        return kith_cli_no_memory();
    }
    /* The caller of the command reports a failed write. */
    return fflush(stdout) == 0 && !state->call->out->failed ? KITH_CLI_OK : KITH_CLI_TROUBLE;
}

/* A broken project can be mended while it is watched; a wrong path or id cannot. */
static kith_cli_exit check_start(const watcher *state, const kith_reload_report *report) {
    if (kith_cli_exit_of(report->status) == KITH_CLI_TROUBLE) {
        kith_cli_print_problems(state->call, report->diagnostics);
        return KITH_CLI_TROUBLE;
    }
    kith_cli_selection selection = {0};
    const kith_cli_exit result =
        report->ok ? kith_cli_select(state->call, state->registry, true, &selection) : KITH_CLI_OK;
    KITH_VECTOR_RELEASE(state->call->allocator, &selection);
    return result;
}

static kith_cli_exit watch(watcher *state) {
    const kith_reload_report *report = kith_reloader_report(state->reloader);
    kith_cli_exit result = check_start(state, report);
    if (result == KITH_CLI_OK) {
        result = take_report(state, report, true);
    }
    while (result == KITH_CLI_OK && !kith_interrupted()) {
        kith_sleep(PAUSE_MILLISECONDS);
        report = kith_reloader_poll(state->reloader);
        if (report) {
            result = take_report(state, report, false);
        }
    }
    return result;
}

/* NULL when memory runs out. */
static kith_reloader *start_reloader(const kith_cli_call *call, kith_registry *registry) {
    kith_arena arena = {.allocator = call->allocator};
    kith_load_options source;
    kith_reloader *reloader = NULL;
    if (kith_cli_load_options(call, call->project, &arena, &source)) {
        const kith_reloader_options options = {.portable_polling =
                                                   kith_cli_value(call, "poll") != NULL,
                                               .mods = source.mods,
                                               .mod_count = source.mod_count};
        reloader = kith_reloader_create(registry, call->project, &options);
    }
    kith_arena_release(&arena);
    return reloader;
}

static kith_cli_exit run(kith_cli_call *call) {
    if (kith_file_examine(call->project).kind == KITH_FILE_REGULAR) {
        return kith_cli_fail("'%s' is a file; 'watch' needs a project's folder", call->project);
    }
    kith_catch_interrupts();
    watcher state = {.call = call, .registry = kith_registry_create(NULL)};
    state.reloader = start_reloader(call, state.registry);
    state.world =
        kith_world_create(state.registry, &(kith_world_options){.range_seed = KITH_CLI_RANGE_SEED});
    state.factory = state.world ? kith_factory_create(state.world) : NULL;
    state.entities =
        kith_allocate_zeroed(call->allocator, call->words.count + 1, sizeof(kith_entity));
    const kith_cli_exit result =
        state.reloader && state.factory && state.entities ? watch(&state) : kith_cli_no_memory();
    kith_release(call->allocator, state.entities);
    KITH_VECTOR_RELEASE(call->allocator, &state.known);
    kith_world_destroy(state.world);
    kith_reloader_destroy(state.reloader);
    kith_registry_destroy(state.registry);
    return result;
}

#else

static kith_cli_exit run(kith_cli_call *call) {
    (void)call;
    kith_cli_fail("'watch' was not built, because KITH_HOT_RELOAD was off");
    kith_cli_hint("configure with -DKITH_HOT_RELOAD=ON and build again");
    return KITH_CLI_TROUBLE;
}

#endif

static const kith_cli_option watch_options[] = {
    {.name = "poll", .help = "scan for changes: for network and shared folders"},
};

const kith_cli_command kith_cli_watch_command = {
    .name = "watch",
    .usage = "[ID...]",
    .summary = "Reload on every save, and print what changed",
    .details = "Keeps one entity of each id alive and prints it as the reloads leave it. With\n"
               "--format json, prints one line at the start and one for each reload.\n\n"
               "Example: kith watch goblin\n",
    KITH_CLI_OPTIONS(watch_options),
    .max_words = SIZE_MAX,
    .run = run,
};
