/* The demo: plays the sample game in a window, and follows every edit to its data. */
#include "draw.h"

#include <stdlib.h>
#include <string.h>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#endif

enum {
    FRAME_MILLISECONDS = 16,
    LONGEST_STEP_MILLISECONDS = 100
};

typedef struct Options {
    const char *project, *save, *keys, *screenshot;
    long frames; /* 0: until the player leaves */
} Options;

static const char usage[] =
    "Usage: kith_demo [PROJECT] [--save FILE] [--frames N] [--keys LIST]\n"
    "                 [--screenshot FILE.bmp]\n\n"
    "Plays PROJECT, by default the sample game, and follows every edit to its files.\n"
    "Keys: F5 saves, F9 loads, R restarts, Space pauses, Esc quits.\n\n"
    "  --save FILE            what F5 writes and F9 reads (default: siege.save)\n"
    "  --frames N             quit after N frames; the status is 1 if anything failed\n"
    "  --keys LIST            press one key a frame, such as Space,F5,Escape\n"
    "  --screenshot FILE.bmp  write the last frame\n";

/* Takes the first key off a list of names between commas. SDLK_UNKNOWN if it is none. */
static SDL_Keycode next_key(const char **keys) {
    char name[32];
    const size_t length = strcspn(*keys, ",");
    snprintf(name, sizeof(name), "%.*s", (int)length, *keys);
    *keys += length + ((*keys)[length] == ',');
    return SDL_GetKeyFromName(name);
}

static bool are_keys(const char *keys) {
    while (*keys) {
        if (next_key(&keys) == SDLK_UNKNOWN) {
            return false;
        }
    }
    return true;
}

static bool read_options(int count, char **arguments, Options *options) {
    for (int i = 1; i < count; i++) {
        const char *argument = arguments[i];
        if (argument[0] != '-' && !options->project) {
            options->project = argument;
            continue;
        }
        if (++i == count) {
            return false;
        }
        if (strcmp(argument, "--save") == 0) {
            options->save = arguments[i];
        } else if (strcmp(argument, "--screenshot") == 0) {
            options->screenshot = arguments[i];
        } else if (strcmp(argument, "--keys") == 0 && are_keys(arguments[i])) {
            options->keys = arguments[i];
        } else if (strcmp(argument, "--frames") == 0) {
            char *end = NULL;
            options->frames = strtol(arguments[i], &end, 10);
            if (*end || options->frames <= 0) {
                return false;
            }
        } else {
            return false;
        }
    }
    return true;
}

static void press(Game *game, SDL_Keycode key) {
    if (key == SDLK_F5) {
        game_save(game);
    } else if (key == SDLK_F9) {
        game_load(game);
    } else if (key == SDLK_r) {
        game_restart(game);
    } else if (key == SDLK_SPACE) {
        game->paused = !game->paused;
    }
}

/* False once the player leaves. */
static bool handle_events(Game *game) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        const bool pressed = event.type == SDL_KEYDOWN && !event.key.repeat;
        if (event.type == SDL_QUIT || (pressed && event.key.keysym.sym == SDLK_ESCAPE)) {
            return false;
        }
        if (pressed) {
            press(game, event.key.keysym.sym);
        }
    }
    return true;
}

typedef struct Session {
    Game *game;
    Canvas *canvas;
    Uint64 last_frame; /* when it began */
} Session;

/* Plays and draws, but does not show it yet. False once the player leaves. */
static bool run_frame(Session *session) {
    const Uint64 now = SDL_GetTicks64();
    const Uint64 took = session->last_frame ? now - session->last_frame : FRAME_MILLISECONDS;
    session->last_frame = now;
    const bool goes_on = handle_events(session->game);
    game_update(session->game, (float)SDL_min(took, LONGEST_STEP_MILLISECONDS) / 1000);
    draw_scene(session->canvas, &session->game->battle);
    draw_overlay(session->canvas, session->game);
    canvas_finish(session->canvas);
    return goes_on;
}

#ifdef __EMSCRIPTEN__
static void show_frame(void *context) {
    Session *session = context;
    (void)run_frame(session);
    SDL_RenderPresent(session->canvas->renderer);
}
#endif

/* False, with SDL's error set, if the screenshot cannot be written. */
static bool play(Game *game, Canvas *canvas, const Options *options) {
    Session session = {game, canvas, 0};
#ifdef __EMSCRIPTEN__
    /* The browser calls for each frame. This never returns, and the stack stays as it is. */
    emscripten_set_main_loop_arg(show_frame, &session, 0, true);
#endif
    const char *keys = options->keys;
    for (long frame = 1;; frame++) {
        if (*keys) {
            SDL_PushEvent(
                &(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.sym = next_key(&keys)}});
        }
        if (!run_frame(&session) || frame == options->frames) {
            return !options->screenshot || canvas_save(canvas, options->screenshot);
        }
        SDL_RenderPresent(canvas->renderer);
        /* Without a display to wait for, the loop would take a whole core. */
        const Uint64 busy = SDL_GetTicks64() - session.last_frame;
        if (busy < FRAME_MILLISECONDS / 2) {
            SDL_Delay((Uint32)(FRAME_MILLISECONDS / 2 - busy));
        }
    }
}

static bool play_in_window(Game *game, const Options *options) {
    SDL_Window *window = NULL;
    if (SDL_Init(SDL_INIT_VIDEO) == 0) {
        window = SDL_CreateWindow("Kith demo", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 1280,
                                  720, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    }
    Canvas canvas = {0};
    const bool played = window && canvas_open(&canvas, window) && play(game, &canvas, options);
    if (!played) {
        fprintf(stderr, "kith_demo: %s\n", SDL_GetError());
    }
    canvas_close(&canvas);
    if (window) {
        SDL_DestroyWindow(window);
    }
    SDL_Quit();
    return played;
}

int main(int count, char **arguments) {
    if (count == 2 && (strcmp(arguments[1], "--help") == 0 || strcmp(arguments[1], "-h") == 0)) {
        fputs(usage, stdout);
        return 0;
    }
    Options options = {.save = "siege.save", .keys = ""};
    if (!read_options(count, arguments, &options)) {
        fputs(usage, stderr);
        return 2;
    }
    Game game;
    int status = 2;
    if (game_open(&game, options.project ? options.project : DEMO_PROJECT, options.save) &&
        play_in_window(&game, &options)) {
        const bool sound = !game.failed && kith_reloader_report(game.reloader)->ok;
        status = options.frames && !sound ? 1 : 0;
    }
    game_close(&game);
    return status;
}
