/* A registry, a world and a factory with a few components of every kind, all in C alone. Closing
 * it fails the test if anything leaked or if an error was reported that the test did not expect. */
#ifndef KITH_TESTS_STAGE_H
#define KITH_TESTS_STAGE_H

#include "support/tally.h"
#include "support/test.h"

#include <kith/kith.h>

typedef struct Position {
    float x, y;
} Position;

typedef struct Score {
    int64_t points;
} Score;

/* Owns heap memory through all three hooks. A new one's voice holds NEW_VOICE. */
typedef struct Sound {
    int *voice;
} Sound;
#define NEW_VOICE 7

typedef struct Bag {
    kith_array items; /* of int32_t */
} Bag;

typedef struct stage {
    tally memory;
    unsigned sparse_bits;
    kith_registry *registry;
    kith_world *world;
    kith_factory *factory;
    kith_component position, score, sound, bag; /* data */
    kith_component enemy;                       /* a tag */
    kith_component likes, owes, hears;          /* relations: bare, with a Score, with a Sound */
    kith_component body;                        /* a link that counts in `retained` */
    int voices;                                 /* Sounds alive */
    int voice_limit;                            /* a Sound past this many fails; 0: no limit */
    int retained;
    size_t errors; /* reported and not yet expected */
    char log[1024];
    kith_entity cast[8]; /* for a test to share with its callbacks */
    kith_query *query;
    kith_spawner *spawner;
} stage;

/* Which of the data and tags are sparse: a bit for each, in the order above. stage_open takes them
 * from KITH_TEST_SPARSE in the environment, so that any test can run both ways. */

void stage_open_with(stage *game, unsigned sparse_bits);
void stage_open(stage *game);
void stage_close(stage *game);

/* Runs a test with an open stage in `*state`. */
#define stage_test(test) cmocka_unit_test_setup_teardown(test, stage_setup, stage_teardown)
int stage_setup(void **state);
int stage_teardown(void **state);

/* The same with nothing sparse, for a test of archetypes or of the lengths of runs. */
#define stage_column_test(test)                                                                    \
    cmocka_unit_test_setup_teardown(test, stage_column_setup, stage_teardown)
int stage_column_setup(void **state);

/* Binds a component without hooks or fields. */
kith_component stage_bind(stage *game, const char *name, size_t size, size_t align);

/* Binds a component with the struct and the hooks of Sound. */
kith_component stage_bind_sound(stage *game, kith_binding binding);

/* An entity with a Score. */
kith_entity stage_scorer(stage *game, int64_t points);
int64_t stage_points(stage *game, kith_entity entity);

/* A query of the given terms, and the sum of the Scores of what a query visits. */
#define STAGE_QUERY(game, ...)                                                                     \
    stage_query((game), (const kith_term[]){__VA_ARGS__},                                          \
                sizeof((const kith_term[]){__VA_ARGS__}) / sizeof(kith_term))
kith_query *stage_query(stage *game, const kith_term *terms, size_t count);
int64_t stage_total(stage *game, kith_query *query);

/* Subscribes world-wide, with the stage as the context. */
kith_subscription stage_listen(stage *game, kith_topic topic, kith_handler handler);

/* Appends a word to the log, which assert_log compares and empties. */
void stage_note(stage *game, const char *word);

/* Changes with anything that the API shows of any entity, but not with the order of rows. */
uint64_t stage_fingerprint(stage *game);

/* Runs `act` on a fresh stage for each allocation that it makes, with that one failing and then
 * with all from there on failing. It must leave all as it was, and then succeed when repeated. */
void stage_starve(void (*arrange)(stage *game), kith_status (*act)(stage *game));

/* The same from inside a loop over `game->query`, whose end is starved as well. */
void stage_starve_in_loop(void (*arrange)(stage *game), kith_status (*act)(stage *game));

/* The same from inside a handler. */
void stage_starve_in_handler(void (*arrange)(stage *game), kith_status (*act)(stage *game));

/* The status of a call that returned a handle or a pointer. */
kith_status stage_status(stage *game, bool succeeded);

#define assert_ok(call) assert_int_equal((call), KITH_OK)
#define assert_entity(left, right) assert_int_equal((left).bits, (right).bits)
#define assert_no_entity(entity) assert_int_equal((entity).bits, 0)

/* Exactly one error has been reported since the last check, with this status and a message. */
#define assert_reported(game, expected)                                                            \
    do {                                                                                           \
        assert_int_equal(kith_world_error((game)->world).status, (expected));                      \
        assert_true(kith_world_error((game)->world).message[0] != '\0');                           \
        assert_int_equal((game)->errors, 1);                                                       \
        (game)->errors = 0;                                                                        \
    } while (0)

#define assert_refused(game, call, expected)                                                       \
    do {                                                                                           \
        assert_int_equal((call), (expected));                                                      \
        assert_reported((game), (expected));                                                       \
    } while (0)

/* The same for a call that gives a pointer, or a handle's number. */
#define assert_gives_null(game, call, expected)                                                    \
    do {                                                                                           \
        assert_false(call);                                                                        \
        assert_reported((game), (expected));                                                       \
    } while (0)

#define assert_blames(game, part) assert_contains(kith_world_error((game)->world).message, (part))

#define assert_log(game, expected)                                                                 \
    do {                                                                                           \
        assert_string_equal((game)->log, (expected));                                              \
        (game)->log[0] = '\0';                                                                     \
    } while (0)

#define NO_ENTITY ((kith_entity){0})
#define NO_COMPONENT ((kith_component){0})

#endif
