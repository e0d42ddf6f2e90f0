/* The component types of a generated game, each a function of the seed and its number. */
#ifndef BENCH_GAME_TYPES_H
#define BENCH_GAME_TYPES_H

#include "inputs/game.h"

void bench_game_write_schemas(const bench_game *game, const char *folder);

bool bench_game_is_tag(const bench_game *game, uint32_t type);

/* One entry of `components`, setting some of the type's fields. */
void bench_game_write_component(const bench_game *game, bench_writer *writer, bench_random *random,
                                uint32_t type);

/* The id of a definition. Those whose number is not a multiple of 17 are concrete. */
void bench_game_write_id(bench_writer *writer, const char *key, size_t definition);

static inline bool bench_game_is_abstract(size_t definition) {
    return definition % 17 == 0;
}

#endif
