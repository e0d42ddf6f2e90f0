/* Definitions come in families: an abstract base, then sixteen that extend it or each other. Most
 * only override values, so many share a set of components. */
#include "inputs/game_types.h"

#include <stdlib.h>

enum {
    FAMILY = 17,
    ROOT_FAMILIES = 12,
    DEEPEST = 8,
    MOST_COMPONENTS = 129,
    TUNED_EVERY = 100
};

typedef struct definition {
    uint16_t types[MOST_COMPONENTS]; /* inherited ones first */
    uint32_t count, depth;
} definition;

typedef struct generator {
    const bench_game *game;
    bench_random random;
    definition *definitions;
    size_t next_unused_type;
} generator;

static bool has_type(const definition *holder, uint32_t type) {
    for (uint32_t i = 0; i < holder->count; i++) {
        if (holder->types[i] == type) {
            return true;
        }
    }
    return false;
}

static void add_type(definition *holder, uint32_t type) {
    if (holder->count < MOST_COMPONENTS && !has_type(holder, type)) {
        holder->types[holder->count++] = (uint16_t)type;
    }
}

/* A few types are on nearly everything, and most on almost nothing. */
static uint32_t pick_type(generator *self, bool common) {
    size_t types = self->game->types;
    if (common) {
        return bench_below(&self->random, 1 + bench_below(&self->random, bench_least(types, 40)));
    }
    if (self->next_unused_type < types && bench_chance(&self->random, 300)) {
        return (uint32_t)self->next_unused_type++;
    }
    return bench_below(&self->random, 1 + bench_below(&self->random, types));
}

/* Tuned definitions have no heirs, so that an edit reaches exactly their share. */
static bool is_tuned(size_t index) {
    return index % TUNED_EVERY == 1 && !bench_game_is_abstract(index);
}

static size_t pick_base(generator *self, size_t index, uint32_t deepest) {
    for (;;) {
        size_t families = 1 + bench_below(&self->random, (index + FAMILY - 1) / FAMILY);
        size_t base = (size_t)bench_below(&self->random, families) * FAMILY;
        if (self->definitions[base].depth <= deepest) {
            return base;
        }
    }
}

static size_t pick_parent(generator *self, size_t index) {
    if (bench_game_is_abstract(index)) {
        return pick_base(self, index, DEEPEST - 2);
    }
    size_t base = index - index % FAMILY;
    size_t sibling = base + bench_below(&self->random, index - base);
    bool suits = !is_tuned(sibling) && self->definitions[sibling].depth < DEEPEST;
    return suits && bench_chance(&self->random, 400) ? sibling : base;
}

static void inherit(generator *self, bench_writer *writer, size_t index) {
    definition *heir = &self->definitions[index];
    size_t parent = pick_parent(self, index);
    *heir = self->definitions[parent];
    heir->depth++;
    size_t second = bench_chance(&self->random, 48) ? pick_base(self, index, 1) : parent;
    if (second == parent && !is_tuned(index)) {
        bench_game_write_id(writer, "extends", parent);
        return;
    }
    bench_begin_list(writer, "extends");
    bench_game_write_id(writer, NULL, parent);
    if (is_tuned(index)) {
        bench_write_text(writer, NULL, "tuned");
    } else {
        const definition *other = &self->definitions[second];
        bench_game_write_id(writer, NULL, second);
        for (uint32_t i = 0; i < other->count; i++) {
            add_type(heir, other->types[i]);
        }
        heir->depth = (uint32_t)bench_most(heir->depth, other->depth + 1);
    }
    bench_end(writer);
}

static uint32_t count_new_types(generator *self, size_t index) {
    if (bench_game_is_abstract(index)) {
        return 1 + bench_below(&self->random, 5);
    }
    if (bench_chance(&self->random, 2)) {
        return 30 + bench_below(&self->random, 80); /* a player, or a boss */
    }
    return bench_chance(&self->random, 85) ? 1 + bench_below(&self->random, 5) : 0;
}

static void write_components(generator *self, bench_writer *writer, size_t index, bool root) {
    definition *holder = &self->definitions[index];
    uint32_t inherited = holder->count;
    for (uint32_t left = root ? 22 : count_new_types(self, index); left > 0; left--) {
        add_type(holder, pick_type(self, root));
    }
    bench_begin_map(writer, "components", BENCH_BLOCK);
    for (uint32_t i = 0; i < holder->count; i++) {
        bool overridden = i < inherited && !bench_game_is_tag(self->game, holder->types[i]) &&
                          bench_below(&self->random, inherited) < 7;
        if (overridden || i >= inherited) {
            bench_game_write_component(self->game, writer, &self->random, holder->types[i]);
        }
    }
    bench_end(writer);
}

static void write_definition(generator *self, bench_writer *writer, size_t index) {
    bool root = bench_game_is_abstract(index) && index / FAMILY < ROOT_FAMILIES;
    bench_begin_map(writer, NULL, BENCH_BLOCK);
    bench_game_write_id(writer, "id", index);
    if (bench_game_is_abstract(index)) {
        bench_write_bare(writer, "abstract", "true");
    } else if (bench_chance(&self->random, 600)) {
        bench_write_text(writer, "doc", "Model %zu. It has seen better days but still works.",
                         index);
    }
    if (!root) {
        inherit(self, writer, index);
    }
    write_components(self, writer, index, root);
    bench_end(writer);
}

bench_game bench_game_of(size_t definitions, uint64_t seed, bench_syntax syntax) {
    definitions = bench_most(definitions, 2);
    size_t types = definitions * 1500 / BENCH_GAME_DEFINITIONS;
    return (bench_game){.definitions = definitions,
                        .files = bench_most(definitions * 1700 / BENCH_GAME_DEFINITIONS, 1),
                        .types = bench_least(bench_most(types, 40), 60000),
                        .seed = seed,
                        .syntax = syntax};
}

void bench_game_tune(const char *folder, bench_syntax syntax, uint32_t value) {
    bench_writer writer = bench_writer_open(folder, "data/tuned", syntax);
    bench_begin_map(&writer, NULL, BENCH_BLOCK);
    bench_write_text(&writer, "id", "tuned");
    bench_write_bare(&writer, "abstract", "true");
    bench_begin_map(&writer, "components", BENCH_BLOCK);
    bench_begin_map(&writer, "Tuning", BENCH_INLINE);
    bench_write_bare(&writer, "value", "%u", value);
    bench_end(&writer);
    bench_end(&writer);
    bench_end(&writer);
    bench_writer_close(&writer);
}

/* Files come in pairs of a longer and a shorter one. */
static size_t end_of_file(const bench_game *game, size_t file) {
    size_t even_end = (file + 1) * game->definitions / game->files;
    bool longer = file % 2 == 0 && file + 1 < game->files;
    return even_end + (longer ? bench_mix(file) % (game->definitions / game->files) : 0);
}

void bench_game_write(const bench_game *game, const char *folder) {
    generator self = {.game = game,
                      .random = {game->seed},
                      .definitions = bench_allocate(game->definitions, sizeof(definition))};
    bench_game_write_schemas(game, folder);
    bench_game_tune(folder, game->syntax, 1);
    size_t index = 0;
    for (size_t file = 0; file < game->files; file++) {
        char stem[96];
        bench_format(stem, sizeof stem, "data/area_%zu/group_%zu/things_%zu", file / 128, file / 8,
                     file);
        bench_writer writer = bench_writer_open(folder, stem, game->syntax);
        for (size_t end = end_of_file(game, file); index < end; index++) {
            write_definition(&self, &writer, index);
        }
        bench_writer_close(&writer);
    }
    free(self.definitions);
}
