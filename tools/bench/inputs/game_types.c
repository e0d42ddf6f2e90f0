#include "inputs/game_types.h"

typedef enum field_kind {
    FLOAT,
    INTEGER,
    BOOLEAN,
    STRING,
    VECTOR,
    COLOR,
    ENUMERATION,
    DEFINITION,
    STRINGS,
    AMOUNTS,
    LAYERS
} field_kind;

static const char *const type_names[] = {"f32",          "i32",      "bool",       "string",
                                         "vec2",         "color",    "Phase",      "definition",
                                         "list<string>", "map<f32>", "list<Layer>"};

/* Repeats are weights. */
static const field_kind field_kinds[] = {
    FLOAT,  FLOAT,  FLOAT,  FLOAT, INTEGER,     INTEGER,    INTEGER, BOOLEAN, BOOLEAN, BOOLEAN,
    STRING, STRING, STRING, COLOR, ENUMERATION, DEFINITION, VECTOR,  STRINGS, AMOUNTS, LAYERS};

static const char *const nouns[] = {"Sprite",  "Damage", "Storage", "Light", "Physics", "Sound",
                                    "Reagent", "Power",  "Access",  "Tool",  "Armor",   "Trigger"};
static const char *const words[] = {"steel",  "glass",  "crate",  "lamp",   "door",    "rifle",
                                    "helmet", "bottle", "engine", "locker", "scanner", "plant",
                                    "cable",  "table",  "mask",   "drone"};
static const char *const field_names[] = {"amount", "state", "range",   "enabled",
                                          "sound",  "delay", "visuals", "whitelist"};
static const char *const phases[] = {"idle", "starting", "running", "broken"};

enum {
    TYPES_IN_A_FILE = 100
};

static uint32_t field_count(const bench_game *game, uint32_t type) {
    static const uint32_t counts[] = {0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 5, 8};
    return counts[bench_mix(bench_mix(game->seed) + type) % BENCH_COUNT(counts)];
}

static field_kind kind_of(const bench_game *game, uint32_t type, uint32_t field) {
    uint64_t word = bench_mix(bench_mix(game->seed + field + 1) ^ type);
    return field_kinds[word % BENCH_COUNT(field_kinds)];
}

static void name_type(char *name, size_t size, uint32_t type) {
    bench_format(name, size, "%s%u", nouns[type % BENCH_COUNT(nouns)], type);
}

static const char *any_word(bench_random *random) {
    return words[bench_below(random, BENCH_COUNT(words))];
}

bool bench_game_is_tag(const bench_game *game, uint32_t type) {
    return field_count(game, type) == 0;
}

void bench_game_write_id(bench_writer *writer, const char *key, size_t definition) {
    bench_write_text(writer, key, "%s_%s_%zu", words[definition / 8 % BENCH_COUNT(words)],
                     words[definition % 13], definition);
}

static void write_shared_types(const bench_game *game, const char *folder) {
    bench_writer writer = bench_writer_open(folder, "schemas/shared", game->syntax);
    bench_begin_map(&writer, NULL, BENCH_BLOCK);
    bench_write_text(&writer, "enum", "Phase");
    bench_begin_list(&writer, "values");
    for (size_t i = 0; i < BENCH_COUNT(phases); i++) {
        bench_write_text(&writer, NULL, "%s", phases[i]);
    }
    bench_end(&writer);
    bench_end(&writer);

    bench_begin_map(&writer, NULL, BENCH_BLOCK);
    bench_write_text(&writer, "struct", "Layer");
    bench_begin_map(&writer, "fields", BENCH_INLINE);
    bench_write_text(&writer, "state", "string");
    bench_write_text(&writer, "visible", "bool");
    bench_end(&writer);
    bench_end(&writer);

    bench_begin_map(&writer, NULL, BENCH_BLOCK);
    bench_write_text(&writer, "component", "Tuning");
    bench_begin_map(&writer, "fields", BENCH_INLINE);
    bench_write_text(&writer, "value", "u32");
    bench_end(&writer);
    bench_end(&writer);
    bench_writer_close(&writer);
}

static void write_type(const bench_game *game, bench_writer *writer, uint32_t type) {
    char name[32];
    name_type(name, sizeof name, type);
    bench_begin_map(writer, NULL, BENCH_BLOCK);
    bench_write_text(writer, "component", "%s", name);
    if (!bench_game_is_tag(game, type)) {
        bench_begin_map(writer, "fields", BENCH_BLOCK);
        for (uint32_t field = 0; field < field_count(game, type); field++) {
            bench_write_text(writer, field_names[field], "%s",
                             type_names[kind_of(game, type, field)]);
        }
        bench_end(writer);
    }
    bench_end(writer);
}

void bench_game_write_schemas(const bench_game *game, const char *folder) {
    write_shared_types(game, folder);
    for (uint32_t first = 0; first < game->types; first += TYPES_IN_A_FILE) {
        char stem[64];
        bench_format(stem, sizeof stem, "schemas/components_%u", first / TYPES_IN_A_FILE);
        bench_writer writer = bench_writer_open(folder, stem, game->syntax);
        for (uint32_t type = first; type < first + TYPES_IN_A_FILE && type < game->types; type++) {
            write_type(game, &writer, type);
        }
        bench_writer_close(&writer);
    }
}

static void write_float(bench_writer *writer, bench_random *random, const char *key) {
    uint32_t hundredths = 5 * bench_below(random, 400);
    bench_write_bare(writer, key, "%u.%02u", hundredths / 100, hundredths % 100);
}

static void write_collection(bench_writer *writer, bench_random *random, const char *key,
                             field_kind kind) {
    uint32_t count = 1 + bench_below(random, 4);
    uint32_t first_key = bench_below(random, BENCH_COUNT(words));
    if (kind == AMOUNTS) {
        bench_begin_map(writer, key, BENCH_BLOCK);
    } else {
        bench_begin_list(writer, key);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (kind == AMOUNTS) {
            write_float(writer, random, words[(first_key + i) % BENCH_COUNT(words)]);
        } else if (kind == STRINGS) {
            bench_write_text(writer, NULL, "%s", any_word(random));
        } else {
            bench_begin_map(writer, NULL, BENCH_INLINE);
            bench_write_text(writer, "state", "%s-%u", any_word(random), i);
            bench_write_bare(writer, "visible", "%s", i ? "false" : "true");
            bench_end(writer);
        }
    }
    bench_end(writer);
}

static void write_value(const bench_game *game, bench_writer *writer, bench_random *random,
                        const char *key, field_kind kind) {
    /* Drawn first, as the order in which arguments are evaluated differs between compilers. */
    uint32_t number = bench_below(random, 1U << 24);
    size_t definition = 1 + number % (game->definitions - 1);
    switch (kind) {
    case FLOAT:
        write_float(writer, random, key);
        break;
    case INTEGER:
        bench_write_bare(writer, key, "%u", number % 200);
        break;
    case BOOLEAN:
        bench_write_bare(writer, key, "%s", number % 2 ? "true" : "false");
        break;
    case STRING:
        bench_write_text(writer, key, "Objects/%s/%s_%u.rsi", nouns[number % BENCH_COUNT(nouns)],
                         any_word(random), number % 97);
        break;
    case VECTOR:
        bench_begin_list(writer, key);
        write_float(writer, random, NULL);
        write_float(writer, random, NULL);
        bench_end(writer);
        break;
    case COLOR:
        bench_write_text(writer, key, "#%06x", number);
        break;
    case ENUMERATION:
        bench_write_text(writer, key, "%s", phases[number % BENCH_COUNT(phases)]);
        break;
    case DEFINITION:
        bench_game_write_id(writer, key, definition - bench_game_is_abstract(definition));
        break;
    default:
        write_collection(writer, random, key, kind);
    }
}

void bench_game_write_component(const bench_game *game, bench_writer *writer, bench_random *random,
                                uint32_t type) {
    char name[32];
    name_type(name, sizeof name, type);
    bench_begin_map(writer, name, BENCH_BLOCK);
    uint32_t count = field_count(game, type);
    uint32_t certain = bench_below(random, count);
    for (uint32_t field = 0; field < count; field++) {
        if (field == certain || bench_chance(random, 400)) {
            write_value(game, writer, random, field_names[field], kind_of(game, type, field));
        }
    }
    bench_end(writer);
}
