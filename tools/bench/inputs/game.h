/* Generates a project of a large real game's shape. At full size it has 13,000 definitions in 1,700
 * files and 1,500 component types; docs/performance.md compares the rest. */
#ifndef BENCH_GAME_H
#define BENCH_GAME_H

#include "inputs/writer.h"

enum {
    BENCH_GAME_DEFINITIONS = 13000
};

typedef struct bench_game {
    size_t definitions, files, types;
    uint64_t seed; /* the same seed gives the same project, in either syntax */
    bench_syntax syntax;
} bench_game;

/* With files and types in the full game's proportion to the definitions. */
bench_game bench_game_of(size_t definitions, uint64_t seed, bench_syntax syntax);

void bench_game_write(const bench_game *game, const char *folder);

/* Rewrites data/tuned, whose one abstract definition gives the component Tuning to one definition
 * in a hundred. */
void bench_game_tune(const char *folder, bench_syntax syntax, uint32_t value);

#endif
