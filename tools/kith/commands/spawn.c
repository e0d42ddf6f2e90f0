/* kith spawn: spawns into a real world and prints what its storage holds. */
#include "base/os/thread.h"
#include "commands.h"
#include "output.h"
#include "project.h"
#include "selection.h"
#include "view/instance.h"

#include <inttypes.h>
#include <kith/factory.h>
#include <kith/instance.h>
#include <string.h>

enum {
    MAX_ENTITIES = 1 << 30 /* in one world */
};

typedef struct spawn_run {
    kith_cli_selection selection;
    size_t count; /* of each definition */
    kith_world *world;
    kith_entity *firsts; /* one for each of the selection */
    uint64_t nanoseconds;
} spawn_run;

/* 0 after reporting a bad --count. */
static size_t read_count(const kith_cli_call *call) {
    const char *text = kith_cli_value(call, "count");
    kith_integer count = {.magnitude = 1};
    if (text && (kith_parse_integer(text, strlen(text), &count) != KITH_NUMBER_OK ||
                 count.negative || count.magnitude == 0 || count.magnitude > MAX_ENTITIES)) {
        kith_cli_fail("--count needs a whole number from 1 to %d, not '%s'", MAX_ENTITIES, text);
        return 0;
    }
    return (size_t)count.magnitude;
}

/* Fails before the first of too many entities takes any memory. */
static kith_cli_exit check_total(const spawn_run *run) {
    uint64_t each = 0;
    for (size_t i = 0; i < run->selection.count; i++) {
        each += run->selection.items[i]->tree_size;
    }
    if (each > MAX_ENTITIES / run->count) {
        return kith_cli_fail("%zu times %" PRIu64 " entities are more than a world holds (%d)",
                             run->count, each, MAX_ENTITIES);
    }
    return KITH_CLI_OK;
}

static kith_entity spawn_in_modes(const kith_cli_call *call, kith_world *world,
                                  kith_factory *factory, kith_static_id id) {
    const kith_entity entity = kith_factory_spawn(factory, id);
    const char *mode = NULL;
    for (size_t i = 0; entity.bits && (mode = kith_cli_value_at(call, "mode", i)); i++) {
        if (kith_mode_enter(world, entity, mode) != KITH_OK) {
            return (kith_entity){0};
        }
    }
    return entity;
}

/* Null if any of them fails. */
static kith_entity spawn_each(const kith_cli_call *call, const spawn_run *run,
                              kith_factory *factory, kith_static_id id) {
    const kith_entity first = spawn_in_modes(call, run->world, factory, id);
    const size_t singly = kith_cli_value(call, "mode") ? run->count : 1;
    bool done = first.bits != 0;
    for (size_t i = 1; done && i < singly; i++) {
        done = spawn_in_modes(call, run->world, factory, id).bits != 0;
    }
    return done && kith_factory_spawn_many(factory, id, run->count - singly, NULL) == KITH_OK
               ? first
               : (kith_entity){0};
}

static kith_cli_exit spawn_all(const kith_cli_call *call, spawn_run *run) {
    kith_factory *factory = kith_factory_create(run->world);
    if (!factory) {
        return kith_cli_no_memory();
    }
    const uint64_t start = kith_nanoseconds();
    for (size_t i = 0; i < run->selection.count; i++) {
        const kith_entity_static_data *definition = run->selection.items[i];
        run->firsts[i] = spawn_each(call, run, factory, definition->id);
        if (kith_entity_is_null(run->firsts[i])) {
            return kith_cli_fail("cannot spawn '%s': %s", definition->name,
                                 kith_world_error(run->world).message);
        }
    }
    run->nanoseconds = kith_nanoseconds() - start;
    return KITH_CLI_OK;
}

/* With one decimal, in the largest of three units that leaves a whole part. */
static void print_scaled(kith_text *out, uint64_t amount, uint64_t step,
                         const char *const units[3]) {
    size_t unit = 0;
    uint64_t size = step;
    for (; unit < 2 && amount >= size * step; unit++) {
        size *= step;
    }
    const uint64_t tenths = (amount * 10 + size / 2) / size;
    kith_text_format(out, "%" PRIu64 ".%" PRIu64 " %s", tenths / 10, tenths % 10, units[unit]);
}

static void print_totals(kith_text *out, const spawn_run *run) {
    static const char *const times[] = {"us", "ms", "s"};
    static const char *const sizes[] = {"KiB", "MiB", "GiB"};
    const kith_world_stats stats = kith_world_measure(run->world);
    kith_text_add(out, run->selection.count ? "\nspawned " : "spawned ");
    kith_cli_print_count(out, stats.entities, "entity, ", "entities, ");
    kith_cli_print_count(out, stats.archetypes, "archetype, in ", "archetypes, in ");
    print_scaled(out, run->nanoseconds, 1000, times);
    kith_text_add(out, ", using ");
    print_scaled(out, stats.bytes, 1024, sizes);
    kith_text_add(out, " of memory\n");
}

static kith_cli_exit print_results(kith_cli_call *call, const spawn_run *run) {
    kith_cli_printer printer = {.out = call->out, .json = call->format == KITH_CLI_JSON};
    kith_cli_printer_begin(&printer);
    for (size_t i = 0; i < run->selection.count; i++) {
        if (!kith_cli_print_instance(&printer, run->selection.items[i]->name, run->world,
                                     run->firsts[i])) {
            return kith_cli_no_memory();
        }
    }
    kith_cli_printer_end(&printer);
    if (printer.json) {
        kith_text_add_char(call->out, '\n');
    } else {
        print_totals(call->out, run);
    }
    return KITH_CLI_OK;
}

static kith_cli_exit spawn(kith_cli_call *call, kith_cli_project *project) {
    spawn_run run = {.count = read_count(call)};
    kith_cli_exit result = kith_cli_select(call, project->registry, true, &run.selection);
    if (result == KITH_CLI_OK) {
        result = run.count ? check_total(&run) : KITH_CLI_TROUBLE;
    }
    if (result == KITH_CLI_OK) {
        run.world = kith_world_create(project->registry,
                                      &(kith_world_options){.range_seed = KITH_CLI_RANGE_SEED});
        run.firsts =
            kith_allocate_zeroed(call->allocator, run.selection.count + 1, sizeof(kith_entity));
        result = run.world && run.firsts ? spawn_all(call, &run) : kith_cli_no_memory();
    }
    if (result == KITH_CLI_OK) {
        result = print_results(call, &run);
    }
    kith_world_destroy(run.world);
    kith_release(call->allocator, run.firsts);
    KITH_VECTOR_RELEASE(call->allocator, &run.selection);
    return result;
}

static kith_cli_exit run(kith_cli_call *call) {
    if (kith_cli_check_selection(call) != KITH_CLI_OK || read_count(call) == 0) {
        return KITH_CLI_TROUBLE;
    }
    return kith_cli_with_project(call, spawn);
}

static const kith_cli_option options[] = {
    KITH_CLI_ALL,
    {.name = "count", .value = "N", .help = "how many of each to spawn (default: 1)"},
    KITH_CLI_MODE,
};

const kith_cli_command kith_cli_spawn_command = {
    .name = "spawn",
    .usage = "ID... | --all",
    .summary = "Spawn definitions into a world and print the entities",
    .details = "Prints the first entity of each definition, read back from component storage.\n"
               "The text form adds the entities, archetypes, time and memory it all took.\n\n"
               "Example: kith spawn goblin --count 100000\n",
    KITH_CLI_OPTIONS(options),
    .max_words = SIZE_MAX,
    .run = run,
};
