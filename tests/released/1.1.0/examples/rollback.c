/* Guesses a late player's input, and plays those frames again once it is known. */
#include <kith/kith.h>
#include <kith/loader.h>
#include <stdio.h>

typedef struct Position {
    float x, y;
} Position;

enum {
    FRAMES = 6,
    KEPT = 4 /* how many frames an input may be late */
};

typedef struct Game {
    kith_world *world;
    kith_factory *factory;
    kith_static_id bolt;
    kith_query *flying;
    bool fires[FRAMES];           /* the other player's input, or the guess that there is none */
    kith_snapshot *before[KEPT]; /* the world at the start of each recent frame */
} Game;

/* All that a frame reads is in the world or in the inputs. */
static void play(Game *game, int frame) {
    kith_snapshot **snapshot = &game->before[frame % KEPT];
    if (*snapshot) {
        kith_snapshot_refill(game->world, *snapshot);
    } else {
        *snapshot = kith_snapshot_take(game->world);
    }
    if (game->fires[frame]) {
        kith_factory_spawn(game->factory, game->bolt);
    }
    KITH_LOOP(rows, game->flying) {
        Position *positions = KITH_COLUMN(&rows, 0, Position);
        for (size_t i = 0; i < rows.count; i++) {
            positions[i].x += 10;
        }
    }
}

static void show(const Game *game) {
    printf("bolts at");
    KITH_LOOP(rows, game->flying) {
        const Position *positions = KITH_COLUMN(&rows, 0, Position);
        for (size_t i = 0; i < rows.count; i++) {
            printf(" %g", positions[i].x);
        }
    }
    printf("\n");
}

int main(void) {
    kith_registry *registry = kith_registry_create(NULL);
    if (kith_load(registry, "game", NULL) != KITH_OK) {
        kith_registry_destroy(registry);
        return 1;
    }
    /* Every player's world has the same seed. */
    Game game = {.world = kith_world_create(registry, &(kith_world_options){.uid_seed = 7}),
                 .bolt = kith_static_id_find(registry, "bolt"),
                 .fires = {true}};
    game.factory = kith_factory_create(game.world);
    const kith_term terms[] = {{.component = kith_component_find(registry, "Position")}};
    game.flying = kith_query_create(game.world, &(kith_query_options){KITH_TERMS(terms)});

    for (int frame = 0; frame < FRAMES; frame++) {
        play(&game, frame);
    }
    show(&game);

    const int late = 3; /* news arrives that the other player fired in this frame */
    game.fires[late] = true;
    kith_snapshot_restore(game.world, game.before[late % KEPT]);
    for (int frame = late; frame < FRAMES; frame++) {
        play(&game, frame);
    }
    show(&game);

    for (int i = 0; i < KEPT; i++) {
        kith_snapshot_destroy(game.before[i]);
    }
    kith_world_destroy(game.world);
    kith_registry_destroy(registry);
    return 0;
}

/* Output:
bolts at 60
bolts at 60 30
*/
