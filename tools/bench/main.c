/* kith_bench: Kith beside bare arrays, flecs and EnTT. docs/performance.md has the method. */
#include "capacity.h"
#include "inputs/game.h"
#include "report/report.h"
#include "run/baseline.h"
#include "run/measure.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>

static void list_rows(void) {
    for (size_t index = 0; bench_row_at(index); index++) {
        const bench_row *row = bench_row_at(index);
        const bench_task *tasks[BENCH_MOST_CONTENDERS];
        size_t count = bench_find_tasks(row, tasks);
        printf("%-22s %-56s", row->name, row->title);
        for (size_t i = 0; i < count; i++) {
            printf(" %s", tasks[i]->contender);
        }
        putchar('\n');
    }
}

static void require_empty(const char *folder) {
    DIR *listing = opendir(folder);
    if (!listing) {
        return;
    }
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        if (entry->d_name[0] != '.') {
            bench_fail("%s is not empty", folder);
        }
    }
    closedir(listing);
}

static void generate(const bench_options *options) {
    require_empty(options->folder);
    bench_game game = bench_game_of(BENCH_GAME_DEFINITIONS * options->source.percent / 100,
                                    options->source.seed, options->syntax);
    bench_game_write(&game, options->folder);
}

static bool run(const bench_options *options) {
    if (options->source.project) {
        kith_registry_destroy(bench_load(options->source.project)); /* a bad one fails at once */
    }
    FILE *json = options->json_path ? fopen(options->json_path, "w") : NULL;
    if (options->json_path && !json) {
        bench_fail("cannot write %s: %s", options->json_path, strerror(errno));
    }
    if (options->baseline) {
        bench_baseline_start(options);
    }
    bool tables = options->style != BENCH_AS_JSON;
    if (tables) {
        bench_print_facts(options);
    }
    size_t row_count = 0;
    while (bench_row_at(row_count)) {
        row_count++;
    }
    bench_result *results =
        bench_allocate(row_count * BENCH_MOST_RESULTS_OF_A_ROW, sizeof *results);
    size_t count = 0;
    bool agreed = true;
    for (size_t index = 0; index < row_count; index++) {
        const bench_row *row = bench_row_at(index);
        size_t first = count;
        if (bench_selects(options->rows, row->name) &&
            (!options->headline || row->rank == BENCH_HEADLINE)) {
            agreed &= bench_measure(options, row, results, &count);
        }
        if (tables && !options->brief && count > first) {
            bench_print_row(options->style, results + first, count - first);
        }
    }
    if (tables) {
        bench_print_brief(options->style, results, count);
        if (!options->brief) {
            bench_print_summary(options->style, results, count);
        }
    } else {
        bench_print_json(stdout, options, results, count);
    }
    if (json) {
        bench_print_json(json, options, results, count);
        fclose(json);
    }
    if (agreed && count == 0) {
        fputs("kith_bench: the filters leave nothing to measure\n", stderr);
    }
    free(results);
    return agreed && count > 0;
}

int main(int count, char **arguments) {
    bench_options options = bench_parse_options(count, arguments);
    switch (options.command) {
    case BENCH_RUN:
        return run(&options) ? EXIT_SUCCESS : BENCH_EXIT_FAILED;
    case BENCH_LIST:
        list_rows();
        break;
    case BENCH_GENERATE:
        generate(&options);
        break;
    case BENCH_SERVE:
        bench_baseline_serve(&options);
        break;
    case BENCH_CAPACITY:
        bench_fill_world(options.size_count ? options.sizes[0] : BENCH_FULL_WORLD);
        break;
    }
    return EXIT_SUCCESS;
}
