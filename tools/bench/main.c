#include "game.h"

#include <stdlib.h>
#include <string.h>

int main(int count, char **arguments) {
    if (count < 3 || strcmp(arguments[1], "generate") != 0) {
        fputs("usage: kith_bench generate FOLDER [--syntax yaml|json]\n", stderr);
        return BENCH_EXIT_USAGE;
    }
    bool json = count > 4 && strcmp(arguments[4], "json") == 0;
    bench_game game = bench_game_of(BENCH_GAME_DEFINITIONS, 1, json ? BENCH_JSON : BENCH_YAML);
    bench_game_write(&game, arguments[2]);
    return 0;
}
