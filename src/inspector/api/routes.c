#include "inspector/api/routes.h"

#include "base/text/number.h"
#include "inspector/api/actions.h"
#include "inspector/api/edits.h"
#include "inspector/api/entity.h"
#include "inspector/api/project.h"
#include "inspector/api/search.h"
#include "inspector/api/worlds.h"
#include "world/world.h"

#include <inttypes.h>

typedef struct route {
    const char *method;
    const char *pattern; /* W, E and N stand for the number of a world, an entity and an edit */
    void (*answer)(kith_call *call);
} route;

static const route routes[] = {
    {"GET", "/api/worlds", kith_api_list_worlds},
    {"GET", "/api/worlds/W", kith_api_measure_world},
    {"GET", "/api/worlds/W/census", kith_api_take_census},
    {"GET", "/api/worlds/W/entities", kith_api_search},
    {"POST", "/api/worlds/W/entities", kith_api_spawn},
    {"GET", "/api/worlds/W/entities/E", kith_api_show_entity},
    {"POST", "/api/worlds/W/entities/E/set", kith_api_set},
    {"POST", "/api/worlds/W/entities/E/reset", kith_api_reset},
    {"POST", "/api/worlds/W/entities/E/add", kith_api_add},
    {"POST", "/api/worlds/W/entities/E/remove", kith_api_remove},
    {"POST", "/api/worlds/W/entities/E/enter", kith_api_enter},
    {"POST", "/api/worlds/W/entities/E/leave", kith_api_leave},
    {"POST", "/api/worlds/W/entities/E/despawn", kith_api_despawn},
    {"GET", "/api/edits", kith_api_list_edits},
    {"POST", "/api/edits", kith_api_prepare_edit},
    {"POST", "/api/edits/N/write", kith_api_write_edit},
    {"POST", "/api/edits/N/undo", kith_api_undo_edit},
    {"GET", "/api/report", kith_api_show_report},
    {"GET", "/api/names", kith_api_list_names},
    {"GET", "/api/catalog", kith_api_show_catalog},
};

static bool fits(kith_call *call, const char *pattern, uint64_t *world) {
    const char *path = call->path;
    for (; *pattern; pattern++) {
        uint64_t *place = *pattern == 'W'   ? world
                          : *pattern == 'E' ? &call->entity.bits
                          : *pattern == 'N' ? &call->edit
                                            : NULL;
        const size_t length = place ? strspn(path, "0123456789") : 1;
        kith_integer number = {0};
        if (place ? kith_parse_integer(path, length, &number) != KITH_NUMBER_OK
                  : *path != *pattern) {
            return false;
        }
        if (place) {
            *place = number.magnitude;
        }
        path += length;
    }
    return !*path;
}

/* NULL after a refusal. */
static const route *find_route(kith_call *call, uint64_t *world) {
    bool known = false;
    for (size_t i = 0; i < KITH_COUNT(routes); i++) {
        if (fits(call, routes[i].pattern, world)) {
            known = true;
            if (strcmp(call->method, routes[i].method) == 0) {
                return &routes[i];
            }
        }
    }
    kith_call_refuse(call, known ? KITH_HTTP_WRONG_METHOD : KITH_HTTP_NOT_FOUND,
                     "there is no route %s %s", call->method, call->path);
    return NULL;
}

static bool find_subjects(kith_call *call, const char *pattern, uint64_t world) {
    call->world = strchr(pattern, 'W') ? kith_api_find_world(call->api, world) : NULL;
    if (strchr(pattern, 'W') && !call->world) {
        return kith_call_refuse(call, KITH_HTTP_NOT_FOUND, "there is no world %" PRIu64, world);
    }
    return !strchr(pattern, 'E') || kith_alive(call->world, call->entity) ||
           kith_call_refuse(call, KITH_HTTP_NOT_FOUND, "the entity is not alive");
}

static bool read_body(kith_call *call) {
    const kith_document_input input = {.bytes = call->body.bytes,
                                       .size = call->body.length,
                                       .syntax = KITH_SYNTAX_JSON,
                                       .file = "",
                                       .path = ""};
    kith_diagnostics *found = kith_diagnostics_create(call->api->allocator);
    if (!found) {
        kith_call_no_memory(call);
    } else if (kith_document_parse(call->api->allocator, &input, found, &call->document) !=
                   KITH_OK ||
               kith_diagnostics_status(found) != KITH_OK) {
        kith_call_refuse_with(call, KITH_HTTP_BAD_REQUEST, found);
    } else if (call->document.root_count != 1 || call->document.roots->kind != KITH_NODE_MAPPING ||
               call->document.roots->count > KITH_CALL_MOST_ARGUMENTS) {
        kith_call_refuse(call, KITH_HTTP_BAD_REQUEST,
                         "a body is a JSON object of at most %d members", KITH_CALL_MOST_ARGUMENTS);
    } else {
        call->arguments = *call->document.roots;
    }
    kith_diagnostics_destroy(found);
    kith_text_truncate(&call->body, 0);
    return kith_call_ok(call);
}

/* The game's side of a world's errors, while the browser acts. */
typedef struct game_errors {
    const kith_world *world;
    uint32_t callback_depth;
    kith_error_callback on_error;
    void *context;
    kith_status status;
    char message[sizeof((kith_world *)NULL)->message];
} game_errors;

static void note_last_error(game_errors *game) {
    game->status = game->world->status;
    memcpy(game->message, game->world->message, sizeof game->message);
}

static void pass_on_games_own(kith_error error, void *context) {
    game_errors *game = context;
    if (game->world->callback_depth > game->callback_depth) {
        note_last_error(game);
        if (game->on_error) {
            game->on_error(error, game->context);
        }
    }
}

/* What the browser is refused is no error of the game's, unlike one in its own handler. */
static void answer_quietly(kith_call *call, const route *found) {
    kith_world *world = call->world;
    game_errors game = {.world = world,
                        .callback_depth = world->callback_depth,
                        .on_error = world->on_error,
                        .context = world->error_context};
    note_last_error(&game);
    world->on_error = pass_on_games_own;
    world->error_context = &game;
    found->answer(call);
    world->on_error = game.on_error;
    world->error_context = game.context;
    world->status = game.status;
    memcpy(world->message, game.message, sizeof game.message);
}

bool kith_call_step(kith_call *call, uint64_t deadline) {
    call->deadline = deadline;
    call->unfinished = false;
    uint64_t world = 0;
    const route *found = kith_call_ok(call) ? find_route(call, &world) : NULL;
    if (found && find_subjects(call, found->pattern, world) &&
        (!call->body.length || read_body(call))) {
        if (call->world) {
            answer_quietly(call, found);
        } else {
            found->answer(call);
        }
    }
    if (call->out.failed) {
        kith_call_no_memory(call);
    }
    return !call->unfinished;
}
