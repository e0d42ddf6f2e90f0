#include "run/options.h"

#include <fnmatch.h>
#include <stdlib.h>

static const char usage[] =
    "usage: kith_bench [options]           measure, and print the tables\n"
    "       kith_bench list                the rows and their contenders\n"
    "       kith_bench generate FOLDER     write the generated game\n"
    "       kith_bench capacity            fill one world with 1,073,741,824 entities\n"
    "       kith_bench serve               take turns for another's --baseline, which starts it\n"
    "\n"
    "Names are separated by commas and may hold *.\n"
    "  --row NAMES         only these rows\n"
    "  --headline          only the rows on a game's shapes\n"
    "  --contender NAMES   only these contenders\n"
    "  --state NAMES       cold, warm or churned (default cold,warm)\n"
    "  --size COUNTS       of entities, such as 500,20k,1m (default 100k)\n"
    "  --repeat N          rounds of all contenders (default 5)\n"
    "  --passes N          in each round's warm and churned state (default: by size)\n"
    "  --in-process        start no processes, for a profiler; cold figures mean little\n"
    "  --project FOLDER    a real project in place of the generated game\n"
    "  --baseline PROGRAM  a kith_bench built against an earlier Kith, as a contender\n"
    "  --brief             print only the short table\n"
    "  --format NAME       text, markdown or json\n"
    "  --json FILE         also write the JSON form there\n"
    "  --seed N            for the generated game and all random choices (default 1)\n"
    "  --scale PERCENT     of the generated projects' size (default 100)\n"
    "  --syntax NAME       for generate: yaml or json\n"
    "\n"
    "Exit status: 0 measured, 1 a checksum differs or a contender failed, 2 wrong usage.\n";

__attribute__((noreturn)) static void refuse(const char *problem, const char *argument) {
    fprintf(stderr, "kith_bench: %s '%s'; see --help\n", problem, argument);
    exit(BENCH_EXIT_USAGE);
}

/* Copies the first item of a list and returns the rest, or NULL after the last. */
static const char *take_item(const char *list, char *item, size_t size) {
    size_t length = strcspn(list, ",");
    snprintf(item, size, "%.*s", (int)length, list);
    return list[length] ? list + length + 1 : NULL;
}

bool bench_selects(const char *patterns, const char *name) {
    bool selected = !patterns;
    while (patterns && !selected) {
        char pattern[64];
        patterns = take_item(patterns, pattern, sizeof pattern);
        selected = fnmatch(pattern, name, 0) == 0;
    }
    return selected;
}

static bool names_a_row(const char *pattern) {
    bool found = false;
    for (size_t i = 0; bench_row_at(i); i++) {
        found |= bench_selects(pattern, bench_row_at(i)->name);
    }
    return found;
}

static bool names_a_contender(const char *pattern) {
    bool found = bench_selects(pattern, BENCH_EARLIER);
    for (size_t row = 0; bench_row_at(row); row++) {
        const bench_task *tasks[BENCH_MOST_CONTENDERS];
        for (size_t i = bench_find_tasks(bench_row_at(row), tasks); i-- > 0;) {
            found |= bench_selects(pattern, tasks[i]->contender);
        }
    }
    return found;
}

static bool names_a_state(const char *pattern) {
    bool found = false;
    for (size_t i = 0; i < BENCH_STATES; i++) {
        found |= bench_selects(pattern, bench_state_names[i]);
    }
    return found;
}

static const char *check_names(const char *list, bool (*known)(const char *), const char *problem) {
    for (const char *rest = list; rest;) {
        char pattern[64];
        rest = take_item(rest, pattern, sizeof pattern);
        if (!known(pattern)) {
            refuse(problem, pattern);
        }
    }
    return list;
}

static uint64_t parse_number(const char *text, uint64_t least, uint64_t most) {
    char *end = NULL;
    uint64_t number = strtoull(text, &end, 10);
    uint64_t factor = strcmp(end, "k") == 0 ? 1000 : strcmp(end, "m") == 0 ? 1000000 : 1;
    bool whole = text[0] >= '0' && text[0] <= '9' && (factor > 1 || !*end);
    if (!whole || number > most / factor || number * factor < least) {
        char problem[96];
        bench_format(problem, sizeof problem, "expected a number from %llu to %llu, not",
                     (unsigned long long)least, (unsigned long long)most);
        refuse(problem, text);
    }
    return number * factor;
}

static void parse_sizes(bench_options *options, const char *list) {
    options->size_count = 0;
    for (const char *rest = list; rest;) {
        char item[32];
        rest = take_item(rest, item, sizeof item);
        if (options->size_count == BENCH_MOST_SIZES) {
            refuse("too many sizes in", list);
        }
        options->sizes[options->size_count++] = (size_t)parse_number(item, 1, 1U << 30);
    }
}

static size_t parse_choice(const char *text, const char *const *choices, const char *problem) {
    for (size_t i = 0; choices[i]; i++) {
        if (strcmp(text, choices[i]) == 0) {
            return i;
        }
    }
    refuse(problem, text);
}

static void parse_option(bench_options *options, const char *name, const char *value) {
    static const char *const styles[] = {"text", "markdown", "json", NULL};
    static const char *const syntaxes[] = {"yaml", "json", NULL};
    if (strcmp(name, "--row") == 0) {
        options->rows = check_names(value, names_a_row, "no such row as");
    } else if (strcmp(name, "--contender") == 0) {
        options->contenders = check_names(value, names_a_contender, "this build has no contender");
    } else if (strcmp(name, "--state") == 0) {
        options->states = check_names(value, names_a_state, "no such state as");
    } else if (strcmp(name, "--size") == 0) {
        parse_sizes(options, value);
    } else if (strcmp(name, "--repeat") == 0) {
        options->rounds = (size_t)parse_number(value, 1, BENCH_MOST_ROUNDS);
    } else if (strcmp(name, "--passes") == 0) {
        options->passes = (size_t)parse_number(value, 1, 1000000);
    } else if (strcmp(name, "--project") == 0) {
        options->source.project = value;
    } else if (strcmp(name, "--baseline") == 0) {
        options->baseline = value;
    } else if (strcmp(name, "--format") == 0) {
        options->style = (bench_style)parse_choice(value, styles, "no such format as");
    } else if (strcmp(name, "--json") == 0) {
        options->json_path = value;
    } else if (strcmp(name, "--seed") == 0) {
        options->source.seed = parse_number(value, 0, UINT32_MAX);
    } else if (strcmp(name, "--scale") == 0) {
        options->source.percent = (size_t)parse_number(value, 1, 2000);
    } else if (strcmp(name, "--syntax") == 0) {
        options->syntax = (bench_syntax)parse_choice(value, syntaxes, "no such syntax as");
    } else {
        refuse("no such option as", name);
    }
}

bench_options bench_parse_options(int count, char **arguments) {
    static const char *const commands[] = {"run", "list", "generate", "capacity", "serve", NULL};
    bench_options options = {.states = "cold,warm",
                             .rounds = 5,
                             .source = {.seed = 1, .percent = 100},
                             .argument_count = count,
                             .arguments = arguments};
    for (int i = 1; i < count; i++) {
        const char *argument = arguments[i];
        if (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0) {
            fputs(usage, stdout);
            exit(EXIT_SUCCESS);
        } else if (strcmp(argument, "--in-process") == 0) {
            options.in_process = true;
        } else if (strcmp(argument, "--headline") == 0) {
            options.headline = true;
        } else if (strcmp(argument, "--brief") == 0) {
            options.brief = true;
        } else if (argument[0] == '-' && i + 1 == count) {
            refuse("no value after", argument);
        } else if (argument[0] == '-') {
            parse_option(&options, argument, arguments[++i]);
        } else if (i == 1) {
            options.command = (bench_command)parse_choice(argument, commands, "no such command as");
        } else if (options.command == BENCH_GENERATE && !options.folder && argument[0]) {
            options.folder = argument;
        } else {
            refuse("unexpected argument", argument);
        }
    }
    if (options.command == BENCH_GENERATE && !options.folder) {
        refuse("no folder after", "generate");
    }
    return options;
}
