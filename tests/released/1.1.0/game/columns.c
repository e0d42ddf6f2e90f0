/* Reads and writes a query's raw columns, as arrays. Prints only sums, which no order changes. */
#include "game.h"

static void tally(const char *title, kith_query *query) {
    long count = 0, slowed = 0, health = 0;
    double x = 0;
    for (kith_rows rows = kith_query_begin(query); kith_query_next(&rows);) {
        const Position *positions = rows.columns[0];
        const Health *healths = rows.columns[1];
        const Slow *slows = rows.columns[2];
        MUST(rows.status == KITH_OK && rows.columns[3] && positions == KITH_COLUMN(&rows, 0, Position));
        for (size_t i = 0; i < rows.count; i++) {
            count++, x += positions[i].x, health += healths[i].current;
            slowed += slows ? slows[i].turns : 0;
        }
    }
    printf("%s: %ld rows, x %g, health %ld, slowed %ld\n", title, count, x, health, slowed);
}

int main(void) {
    Game game = open_game(NULL);
    const schema_components is = game.is;
    kith_world *world = kith_world_create(game.registry, NULL);
    kith_factory *factory = kith_factory_create(world);
    static kith_entity goblins[1500];
    OK(kith_factory_spawn_many(factory, kith_static_id_find(game.registry, "goblin"), 1500, goblins));
    OK(kith_factory_spawn_many(factory, kith_static_id_find(game.registry, "hero"), 10, NULL));
    for (int i = 0; i < 1500; i++) {
        KITH_GET(world, goblins[i], is.Position, Position)->x = (float)i;
        if (i % 3 == 0) OK(kith_add_from(world, goblins[i], is.Slow, kith_static_id_find(game.registry, "frost")));
        if (i % 5 == 0) OK(kith_add(world, goblins[i], is.Flying, NULL));
    }
    const kith_term terms[] = {{.component = is.Position}, {.component = is.Health},
                               {.component = is.Slow, .match = KITH_MATCH_OPTIONAL}, {.component = is.Enemy},
                               {.component = is.Flying, .match = KITH_MATCH_NONE}};
    kith_query *walkers = kith_query_create(world, &(kith_query_options){KITH_TERMS(terms)});
    tally("at first", walkers);

    /* A column stays valid while the loop changes the world. */
    for (kith_rows rows = kith_query_begin(walkers); kith_query_next(&rows);) {
        Position *positions = rows.columns[0];
        Health *healths = rows.columns[1];
        for (size_t i = 0; i < rows.count; i++) {
            MUST(&positions[i] == kith_get(world, rows.entities[i], is.Position));
            const int number = (int)positions[i].x;
            if (number % 7 == 0) {
                OK(kith_despawn(world, rows.entities[i]));
                MUST(!kith_rows_valid(&rows, i));
                continue;
            }
            if (number % 11 == 0) kith_factory_spawn(factory, kith_static_id_find(game.registry, "chief"));
            if (number % 2 == 0) MUST(KITH_ENSURE(world, rows.entities[i], is.Slow, Slow, &(Slow){1, 10}));
            positions[i].x += 1;
            healths[i].current -= number % 4;
        }
    }
    tally("after a turn", walkers);

    const kith_term guards[] = {{.component = is.Guards}};
    kith_query *guarding = kith_query_create(world, &(kith_query_options){KITH_TERMS(guards)});
    double radius = 0;
    for (kith_rows rows = kith_query_begin(guarding); kith_query_next(&rows);) {
        for (size_t i = 0; i < rows.count; i++) radius += ((const Guards *)rows.columns[0])[i].radius;
    }
    printf("%zu guards, radius %g\n", kith_query_count(guarding), radius);

    kith_rows left = kith_query_begin(walkers);
    MUST(kith_query_next(&left));
    printf("loops: %zu\n", kith_world_measure(world).loops);
    kith_query_end(&left);
    printf("loops: %zu\n", kith_world_measure(world).loops);
    kith_world_destroy(world);
    kith_registry_destroy(game.registry);
    return 0;
}
