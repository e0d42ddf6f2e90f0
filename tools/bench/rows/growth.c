/* Whether time and peak memory keep in step with the size of a project or a world. */
#include "run/row.h"

#define GROWTH(one, many, size)                                                                    \
    .per = (one), .sized = (many), .sizing = BENCH_SCALED, .sizes = {size}, .growth = true,        \
    .peaked = true, .targets = {BENCH_NO_GROWTH, BENCH_NO_SLOWER}

/* clang-format off */
const bench_row bench_growth_rows[] = {
    {"grow-definitions", "Growth: load more definitions", BENCH_GROW_DEFINITIONS,
     bench_make_definitions, GROWTH("definition", "definitions", 20000), .threaded = true},
    {"grow-files", "Growth: load more files", BENCH_GROW_DEFINITIONS, bench_make_files,
     GROWTH("file", "files", 10000), .threaded = true},
    {"grow-fields", "Growth: load a component of more fields", BENCH_GROW_FIELDS, bench_make_fields,
     GROWTH("field", "fields", 10000), .threaded = true},
    {"grow-children", "Growth: load and spawn a tree of more children", BENCH_GROW_CHILDREN,
     bench_make_children, GROWTH("child", "children", 30000), .threaded = true},
    {"grow-archetypes", "Growth: spawn into and iterate more archetypes", BENCH_GROW_WORLD,
     bench_make_archetypes, GROWTH("archetype", "archetypes", 20000)},
    {"grow-entities", "Growth: spawn and iterate more entities", BENCH_GROW_WORLD, bench_make_six,
     GROWTH("entity", "entities", 1000000)},
    {"grow-save", "Growth: save and restore more entities", BENCH_GROW_SAVE, bench_make_six,
     GROWTH("entity", "entities", 1000000)},
    {0}};
/* clang-format on */
