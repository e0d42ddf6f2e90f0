/* Seeded random edits, broken ones among them. After each, the registry must equal a cold load and
 * the instances, which nothing touches, must equal fresh spawns. Beside them live others that the
 * game changes at random, which a failed reload must leave alone. */
#include "reload/studio.h"

#include "base/text/text.h"

enum {
    DEFINITIONS = 8,
    FILES = 3,
    EDITS = 200,
    PLAYED = 3,
    PARTS = 4, /* of a definition: each is written from its own seed, so an edit can be small */
    TEXT_SIZE = 8192
};

typedef struct draft {
    bool present;
    unsigned file;
    unsigned generation; /* of its name; a rename lists the earlier ones in `formerly` */
    uint64_t seeds[PARTS];
} draft;

typedef struct design {
    draft drafts[DEFINITIONS];
    uint64_t schema;
    int mistake; /* the definition with a typo; negative: none */
} design;

typedef struct session {
    studio *game;
    uint64_t random;
    design design;
    char written[FILES + 1][TEXT_SIZE];
    kith_entity instances[DEFINITIONS][2];
    kith_entity played[PLAYED]; /* instances that the game keeps changing */
    size_t good, broken;
} session;

#define ONE_OF(random, ...)                                                                        \
    ((const char *const[]){__VA_ARGS__})[random_below(                                             \
        (random), sizeof((const char *const[]){__VA_ARGS__}) / sizeof(const char *))]

static void write_schemas(kith_text *text, uint64_t random) {
    kith_text_format(text, "- {enum: Mood, values: %s}\n",
                     ONE_OF(&random, "[calm, angry]", "[angry, sad, calm]"));
    kith_text_format(text, "- {struct: Drop, fields: {%s}}\n",
                     ONE_OF(&random, "count: i32", "mood: Mood, count: f64"));
    kith_text_format(text, "- {component: Health, fields: {max: {type: i32, default: %s}}}\n",
                     ONE_OF(&random, "1", "2"));
    kith_text_format(
        text, "- {component: Looks, fields: {%s}}\n",
        ONE_OF(&random, "name: string, mood: Mood", "mood: Mood, size: f32, name: any"));
    kith_text_format(text, "- {component: Bag, fields: {items: {type: list<Drop>, owned: %s}}}\n",
                     ONE_OF(&random, "true", "false"));
    kith_text_format(text, "- {component: Enemy, fields: {%s}}\n",
                     ONE_OF(&random, "", "rank: {type: u8, default: 3}"));
    kith_text_format(text, "- {component: Aims, fields: {%sat: entity}}\n",
                     ONE_OF(&random, "", "also: {type: list<entity>, owned: true}, "));
    kith_text_format(text, "- {relation: Guards, fields: {%s}}\n",
                     ONE_OF(&random, "radius: i32", "post: vec3, radius: f32"));
    kith_text_add(text, "- {relation: Wields}\n");
}

static void write_components(kith_text *text, uint64_t *random, const char *path) {
    kith_text_format(
        text, "components: {%s",
        ONE_OF(random, "", "Health: {}, ", "Health: {max: 7}, ", "Health: {max: {$add: 2}}, "));
    kith_text_add(text, ONE_OF(random, "", "Looks: {name: ann}, ", "Looks: {mood: angry}, "));
    kith_text_add(text, ONE_OF(random, "", "Bag: {}, ", "Bag: {items: {$add: [{count: 2}]}}, "));
    kith_text_add(text, ONE_OF(random, "", "", "Enemy: {}, ", "EntityIdentifier: {}, "));
    if (random_below(random, 2)) {
        kith_text_format(text, "Aims: {at: %s}", path);
    }
    kith_text_add(text, "}, ");
}

static void write_relations(kith_text *text, uint64_t *random, const char *path) {
    kith_text_add(text, "relations: {");
    if (random_below(random, 2)) {
        kith_text_format(text, "Guards: {%s: {radius: %s}}, ", path, ONE_OF(random, "1", "2"));
    }
    if (random_below(random, 3) == 0) {
        kith_text_format(text, "Wields: {%s: {}}", path);
    }
    kith_text_add(text, "}, ");
}

/* Returns a path that the holder may use. */
static const char *write_children(kith_text *text, uint64_t *random) {
    const char *const names[] = {"a", "b", "c"};
    const size_t first = random_below(random, 3);
    const size_t count = random_below(random, 3);
    kith_text_add(text, "children: {");
    for (size_t i = 0; i < count; i++) {
        kith_text_format(text, "%s: {", names[(first + i) % 3]);
        const char *path = i ? ONE_OF(random, "..", ".") : "..";
        char sibling[8];
        if (i && random_below(random, 2)) {
            snprintf(sibling, sizeof sibling, "../%s", names[first]);
            path = sibling;
        }
        write_components(text, random, path);
        write_relations(text, random, path);
        kith_text_format(text, "children: {%s}}, ",
                         ONE_OF(random, "", "", "x: {components: {Aims: {at: ../..}}}", "x: {}"));
    }
    kith_text_add(text, "}, ");
    return count ? names[(first + count - 1) % 3] : ".";
}

static void write_definition(kith_text *text, const design *plan, size_t index) {
    const draft *own = &plan->drafts[index];
    uint64_t seeds[PARTS];
    memcpy(seeds, own->seeds, sizeof seeds);
    kith_text_format(text, "- {id: d%zu_%u, formerly: [", index, own->generation);
    for (unsigned i = 0; i < own->generation; i++) {
        kith_text_format(text, "d%zu_%u, ", index, i);
    }
    kith_text_add(text, "], extends: [");
    for (size_t i = 0; i < index; i++) {
        if (random_below(&seeds[0], 4) == 0 && plan->drafts[i].present) {
            kith_text_format(text, "d%zu_%u, ", i, plan->drafts[i].generation);
        }
    }
    kith_text_add(text, "], ");
    const char *path = write_children(text, &seeds[1]);
    write_components(text, &seeds[2], path);
    write_relations(text, &seeds[3], path);
    if (plan->mistake == (int)index) {
        kith_text_add(text, ONE_OF(&seeds[0], "doc: [", "colour: red", "abstract: maybe"));
    }
    kith_text_add(text, "}\n");
}

static void save_file(session *run, size_t file) {
    char content[TEXT_SIZE] = "";
    kith_text text = {.bytes = content, .capacity = sizeof content};
    char path[32] = "schemas/all.yaml";
    if (file == FILES) {
        write_schemas(&text, run->design.schema);
    } else {
        snprintf(path, sizeof path, "data/%zu/file.yaml", file);
        for (size_t i = 0; i < DEFINITIONS; i++) {
            if (run->design.drafts[i].present && run->design.drafts[i].file == file) {
                write_definition(&text, &run->design, i);
            }
        }
    }
    assert_true(text.length < sizeof content);
    if (strcmp(content, run->written[file]) == 0) {
        return;
    }
    memcpy(run->written[file], content, sizeof content);
    if (text.length == 0 && random_below(&run->random, 2)) {
        studio_remove(run->game, path);
    } else if (random_below(&run->random, 2)) {
        studio_write(run->game, "data/.saving", content);
        studio_rename(run->game, "data/.saving", path);
    } else {
        studio_write(run->game, path, content);
    }
}

static void save(session *run) {
    for (size_t file = 0; file <= FILES; file++) {
        save_file(run, file);
    }
}

static void edit(session *run) {
    const size_t index = random_below(&run->random, DEFINITIONS);
    draft *own = &run->design.drafts[index];
    const size_t choice = random_below(&run->random, 20);
    if (random_below(&run->random, 3) != 0) {
        run->design.mistake = -1;
    }
    if (choice < 2 || !own->present) {
        own->present = !own->present;
    } else if (choice < 4) {
        run->design.schema = random_next(&run->random);
    } else if (choice < 6) {
        run->design.mistake = (int)index;
    } else if (choice < 7) {
        own->file = (unsigned)random_below(&run->random, FILES);
    } else if (choice < 8) {
        own->generation++;
    } else {
        own->seeds[random_below(&run->random, PARTS)] = random_next(&run->random);
    }
}

static void bind_health(kith_registry *registry) {
    typedef struct Health {
        int32_t current, max;
    } Health;
    const kith_field fields[] = {KITH_FIELD(Health, max), KITH_FIELD_FROM(Health, current, "max")};
    assert_true(
        kith_bind(registry, &(kith_binding){KITH_STRUCT(Health), KITH_FIELDS(fields)}).index);
}

static void compare_instances(session *run, kith_registry *cold) {
    studio *game = run->game;
    kith_world *world = kith_world_create(cold, NULL);
    kith_factory *factory = kith_factory_create(world);
    for (size_t i = 0; i < DEFINITIONS; i++) {
        if (!run->design.drafts[i].present) {
            continue;
        }
        char name[32];
        snprintf(name, sizeof name, "d%zu_%u", i, run->design.drafts[i].generation);
        char *fresh =
            describe_entity(world, kith_factory_spawn(factory, kith_static_id_find(cold, name)));
        /* The first lives through every edit; the second is often replaced. */
        if (random_below(&run->random, 4) == 0) {
            assert_ok(kith_despawn(game->world, run->instances[i][1]));
            run->instances[i][1] = (kith_entity){0};
        }
        for (size_t k = 0; k < 2; k++) {
            if (kith_entity_is_null(run->instances[i][k])) {
                run->instances[i][k] = studio_spawn(game, name);
            }
            assert_looks(game, run->instances[i][k], fresh);
        }
        free(fresh);
    }
    kith_world_destroy(world);
}

static void compare_diagnostics(const kith_diagnostics *cold, const kith_diagnostics *hot) {
    assert_int_equal(kith_diagnostics_count(hot), kith_diagnostics_count(cold));
    for (size_t i = 0; i < kith_diagnostics_count(cold); i++) {
        const kith_diagnostic *expected = kith_diagnostics_at(cold, i);
        assert_string_equal(kith_diagnostics_at(hot, i)->message, expected->message);
        assert_string_equal(kith_diagnostics_at(hot, i)->place.file, expected->place.file);
        assert_int_equal(kith_diagnostics_at(hot, i)->place.line, expected->place.line);
    }
}

/* Mistakes such as adding what is present are refused, and as good a move as any. */
static void play_with(session *run, kith_entity entity, kith_entity other) {
    kith_world *world = run->game->world;
    const kith_component component = studio_component(
        run->game, ONE_OF(&run->random, "Health", "Looks", "Bag", "Enemy", "EntityIdentifier"));
    const kith_component guards = studio_component(run->game, "Guards");
    const kith_static_id source = kith_static_id_of(world, other);
    switch (random_below(&run->random, 7)) {
    case 0:
        (void)kith_add(world, entity, component, NULL);
        break;
    case 1:
        (void)kith_add_from(world, entity, component, source);
        break;
    case 2:
        (void)kith_remove(world, entity, component);
        break;
    case 3:
        (void)kith_relate(world, entity, guards, other, NULL);
        break;
    case 4:
        (void)kith_remove(world, entity, guards);
        break;
    case 5:
        (void)kith_reparent(world, kith_first_child(world, entity), other);
        break;
    default:
        (void)kith_despawn(world, kith_first_child(world, entity));
    }
}

static kith_entity pick_played(session *run) {
    const kith_entity root = run->played[random_below(&run->random, PLAYED)];
    const kith_entity child = kith_first_child(run->game->world, root);
    return child.bits && random_below(&run->random, 2) ? child : root;
}

static void play(session *run) {
    studio *game = run->game;
    const size_t count = kith_static_id_count(game->registry);
    for (size_t i = 0; count && i < PLAYED; i++) {
        if (!run->played[i].bits || random_below(&run->random, 30) == 0) {
            assert_ok(kith_despawn(game->world, run->played[i]));
            run->played[i] = kith_factory_spawn(
                game->factory,
                kith_static_id_at(game->registry, random_below(&run->random, count)));
        }
        const kith_entity entity = pick_played(run);
        play_with(run, entity, pick_played(run));
    }
}

/* All that a failed reload must leave as it is. */
static char *describe_game(session *run) {
    kith_text text = {.allocator = &(kith_allocator){0}};
    for (size_t i = 0; i <= PLAYED; i++) {
        char *part = i < PLAYED ? describe_entity(run->game->world, run->played[i])
                                : describe_registry(run->game->registry);
        kith_text_add(&text, part);
        free(part);
    }
    char *whole = strdup(kith_text_string(&text));
    kith_text_release(&text);
    return whole;
}

static void check(session *run, const char *before) {
    studio *game = run->game;
    kith_registry *cold = kith_registry_create(NULL);
    bind_health(cold);
    kith_diagnostics *problems = NULL;
    const kith_status status = kith_load(cold, game->project, &problems);
    const kith_reload_report *report = kith_reloader_report(game->reloader);
    assert_int_equal(report->status, status);
    if (status == KITH_OK) {
        char *expected = describe_registry(cold);
        assert_description(describe_registry(game->registry), expected);
        free(expected);
        compare_instances(run, cold);
        run->good++;
    } else {
        compare_diagnostics(problems, report->diagnostics);
        assert_description(describe_game(run), before);
        run->broken++;
    }
    kith_diagnostics_destroy(problems);
    kith_registry_destroy(cold);
}

static void random_edits_end_as_a_cold_load_does(void **state) {
    studio *game = *state;
    const char *seed = getenv("KITH_SEED");
    session *run = calloc(1, sizeof *run);
    assert_non_null(run);
    run->game = game;
    run->random = (seed ? strtoull(seed, NULL, 10) : 1) * 2 + game->options.portable_polling;
    run->design.mistake = -1;
    for (unsigned i = 0; i < DEFINITIONS; i++) {
        run->design.drafts[i] = (draft){true, i % FILES, 0, {i, i + 10, i + 20, i + 30}};
    }
    bind_health(game->registry);
    save(run);
    assert_true(studio_start(game)->ok);
    check(run, "");
    kith_query *everything = kith_query_create(game->world, NULL);
    for (size_t i = 0; i < EDITS; i++) {
        play(run);
        char *before = describe_game(run);
        for (size_t count = 1 + random_below(&run->random, 2); count > 0; count--) {
            edit(run);
        }
        save(run);
        studio_run(game, 600);
        check(run, before);
        assert_int_equal(kith_query_count(everything), kith_world_measure(game->world).entities);
        free(before);
    }
    assert_true(run->good > EDITS / 2 && run->broken > EDITS / 20);
    free(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        studio_test_both(random_edits_end_as_a_cold_load_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
