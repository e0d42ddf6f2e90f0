/* Seeded random edits, broken ones among them. After each, the registry must equal a cold load and
 * the instances, which only switch modes or become others, must equal fresh spawns. Beside them
 * live others that the game changes at random, which a failed reload must leave alone. A save of
 * all that which gives no warning must restore without one, and whole, in a game that starts
 * afresh. */
#include "reload/design.h"
#include "reload/studio.h"
#include "world/memos/memos.h"
#include "world/validate.h"

#include <kith/instance.h>

enum {
    EDITS = 120,
    PLAYED = 3,
    MOST_ROOTS = 256,
    TEXT_SIZE = 16384
};

typedef struct session {
    studio *game;
    uint64_t random;
    design design;
    char written[FILES][TEXT_SIZE];
    kith_entity instances[DEFINITIONS][2];
    kith_entity borrowers[DEFINITIONS]; /* each has its definition's Looks from kith_add_from */
    kith_entity traveller;              /* becomes one definition after another */
    kith_entity played[PLAYED];         /* instances that the game keeps changing */
    size_t good, broken, restarts;
} session;

static void save_file(session *run, size_t file) {
    char content[TEXT_SIZE] = "";
    kith_text text = {.bytes = content, .capacity = sizeof content};
    const char *path = design_write(&run->design, file, &text);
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
    for (size_t file = 0; file < FILES; file++) {
        save_file(run, file);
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

/* Gives each new draw in a tree the same fraction, so that it can be compared with another. */
static kith_entity pin_draws(kith_world *world, kith_entity entity) {
    const uint64_t pinned = UINT64_MAX / 3;
    for (uint32_t number = kith_memo_first(world, entity); number;
         number = kith_memo_at(world, number)->chain.next) {
        kith_memo *memo = kith_memo_at(world, number);
        if (memo->sort == KITH_MEMO_DRAW && memo->value != pinned) {
            const kith_component tank = {memo->component};
            assert_int_equal(kith_field_origin_of(world, entity, tank, "left"), KITH_ORIGIN_DATA);
            memo->value = pinned;
            assert_ok(kith_reset_field(world, entity, tank, "level"));
            assert_ok(kith_reset_field(world, entity, tank, "left"));
        }
    }
    for (kith_entity child = kith_first_child(world, entity); child.bits;
         child = kith_next_sibling(world, child)) {
        pin_draws(world, child);
    }
    return entity;
}

static void switch_mode(session *run, kith_entity entity) {
    kith_world *world = run->game->world;
    const kith_entity_static_data *data = kith_static_data_of(world, entity);
    if (data && data->mode_count) {
        const char *mode = data->modes[random_below(&run->random, data->mode_count)].name;
        const bool entering = random_below(&run->random, 3) != 0;
        assert_ok((entering ? kith_mode_enter : kith_mode_leave)(world, entity, mode));
        assert_int_equal(kith_mode_active(world, entity, mode), entering);
    }
}

/* The factory is that of a cold load. */
static void compare_with_fresh(session *run, kith_entity entity, kith_world *world,
                               kith_factory *factory, const char *name) {
    studio *game = run->game;
    const kith_entity fresh =
        kith_factory_spawn(factory, kith_static_id_find(kith_world_registry(world), name));
    const char *modes[KITH_MAX_MODES];
    for (size_t i = kith_modes(game->world, entity, modes, KITH_MAX_MODES); i--;) {
        assert_ok(kith_mode_enter(world, fresh, modes[i]));
    }
    char *expected = describe_entity(world, pin_draws(world, fresh));
    assert_looks(game, pin_draws(game->world, entity), expected);
    free(expected);
}

static void compare_borrower(session *run, kith_entity *borrower, const char *name) {
    studio *game = run->game;
    const kith_entity fresh = kith_spawn(game->world);
    if (kith_add_from(game->world, fresh, studio_component(game, "Looks"), studio_id(game, name)) !=
        KITH_OK) {
        assert_ok(kith_despawn(game->world, fresh));
    } else if (kith_entity_is_null(*borrower)) {
        *borrower = fresh;
    } else {
        char *expected = describe_entity(game->world, fresh);
        assert_looks(game, *borrower, expected);
        free(expected);
        assert_ok(kith_despawn(game->world, fresh));
    }
}

static void travel(session *run, const char *name) {
    studio *game = run->game;
    const kith_static_id id = studio_id(game, name);
    const kith_entity_static_data *was =
        kith_static_data(game->registry, kith_static_id_of(game->world, run->traveller));
    if (!was || was->abstract) {
        assert_ok(kith_despawn(game->world, run->traveller));
        run->traveller = kith_spawn(game->world);
    }
    assert_ok(kith_become(game->world, run->traveller, id));
    if (!kith_static_data_find(kith_static_data(game->registry, id), "EntityIdentifier")) {
        (void)kith_remove(game->world, run->traveller, studio_component(game, "EntityIdentifier"));
    }
    switch_mode(run, run->traveller);
}

static void compare_instances(session *run, kith_registry *cold) {
    studio *game = run->game;
    kith_world *world = kith_world_create(cold, NULL);
    kith_factory *factory = kith_factory_create(world);
    for (size_t i = 0; i < DEFINITIONS; i++) {
        if (!design_has(&run->design, i) || run->design.drafts[i].abstract) {
            continue;
        }
        char name[32];
        snprintf(name, sizeof name, "d%zu_%u", i, run->design.drafts[i].generation);
        /* The first lives through every edit; the second is often replaced. */
        if (random_below(&run->random, 4) == 0) {
            assert_ok(kith_despawn(game->world, run->instances[i][1]));
            run->instances[i][1] = (kith_entity){0};
        }
        for (size_t k = 0; k < 2; k++) {
            if (kith_entity_is_null(run->instances[i][k])) {
                run->instances[i][k] = studio_spawn(game, name);
            }
            if (random_below(&run->random, 3) == 0) {
                switch_mode(run, run->instances[i][k]);
            }
            compare_with_fresh(run, run->instances[i][k], world, factory, name);
        }
        if (random_below(&run->random, 2)) {
            travel(run, name);
            compare_with_fresh(run, run->traveller, world, factory, name);
        }
        compare_borrower(run, &run->borrowers[i], name);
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
    const kith_component component =
        studio_component(run->game, ONE_OF(&run->random, "Health", "Looks", "Bag", "Enemy",
                                           "EntityIdentifier", "Tank"));
    const kith_component guards = studio_component(run->game, "Guards");
    const kith_static_id source = kith_static_id_of(world, other);
    switch (random_below(&run->random, 15)) {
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
    case 6:
        if (kith_has(world, entity, studio_component(run->game, "Health"))) {
            ++*(int32_t *)studio_field(run->game, entity, "Health", "current");
        }
        break;
    case 7:
        (void)kith_become(world, entity, source);
        break;
    case 8:
        (void)kith_apply(world, entity, source);
        break;
    case 9:
        (void)kith_unapply(world, entity, source);
        break;
    case 10:
        (void)kith_reset_field(world, entity, component, NULL);
        break;
    case 11:
        (void)kith_despawn(world, kith_first_child(world, entity));
        break;
    default:
        switch_mode(run, entity);
    }
}

static kith_entity pick_played(session *run) {
    const kith_entity root = run->played[random_below(&run->random, PLAYED)];
    const kith_entity child = kith_first_child(run->game->world, root);
    return child.bits && random_below(&run->random, 2) ? child : root;
}

static void replace_by_clone(studio *game, kith_entity *entity) {
    char *original = describe_entity(game->world, *entity);
    const kith_entity copy = kith_clone(game->world, *entity);
    assert_looks(game, copy, original);
    free(original);
    assert_ok(kith_despawn(game->world, *entity));
    *entity = copy;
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
        if (kith_alive(game->world, run->played[i]) && random_below(&run->random, 10) == 0) {
            replace_by_clone(game, &run->played[i]);
        }
        const kith_entity entity = pick_played(run);
        play_with(run, entity, pick_played(run));
        studio_validate(game);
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

static int compare_texts(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

/* A save keeps a handle to the dead as null. */
static char *without_the_dead(char *text) {
    for (char *at = text; (at = strstr(at, "\"dead\""));) {
        memmove(at + 4, at + 6, strlen(at + 6) + 1);
        for (const char *letter = "null"; *letter; letter++) {
            *at++ = *letter;
        }
    }
    return text;
}

/* Sorted. `*orphans` counts the entities that have outlived their definitions. */
static size_t describe_roots(kith_world *world, char **roots, size_t *orphans) {
    size_t count = 0;
    kith_query *all = kith_query_create(world, NULL);
    for (kith_rows rows = kith_query_begin(all); kith_query_next(&rows);) {
        for (size_t i = 0; i < rows.count; i++) {
            const kith_static_id id = kith_static_id_of(world, rows.entities[i]);
            *orphans += id.index && !kith_static_data(kith_world_registry(world), id);
            if (kith_entity_is_null(kith_parent(world, rows.entities[i]))) {
                assert_true(count < MOST_ROOTS);
                roots[count++] = without_the_dead(describe_entity(world, rows.entities[i]));
            }
        }
    }
    kith_query_destroy(all);
    qsort((void *)roots, count, sizeof *roots, compare_texts);
    return count;
}

static void compare_worlds(kith_world *saved, kith_world *restored) {
    char *expected[MOST_ROOTS];
    char *found[MOST_ROOTS];
    size_t orphans = 0;
    const size_t count = describe_roots(saved, expected, &orphans);
    assert_int_equal(describe_roots(restored, found, &orphans), count);
    assert_int_equal(kith_world_measure(restored).entities, kith_world_measure(saved).entities);
    for (size_t i = 0; i < count; i++) {
        if (!orphans) {
            assert_same_text(found[i], expected[i]);
        }
        free(found[i]);
        free(expected[i]);
    }
}

/* Into a registry that has seen none of the edits. */
static void save_and_restart(session *run, kith_registry *cold) {
    kith_buffer save = {0};
    kith_diagnostics *problems = NULL;
    const kith_status status = kith_save_memory(
        run->game->world, &save, &(kith_save_options){.all_entities = true}, &problems);
    const bool silent = status == KITH_OK && kith_diagnostics_count(problems) == 0;
    kith_diagnostics_destroy(problems);
    if (silent) {
        kith_world *world = kith_world_create(cold, NULL);
        const kith_status restored =
            kith_restore_memory(world, save.bytes, save.size, NULL, &problems);
        kith_diagnostics_print(problems, stderr);
        assert_ok(restored);
        assert_int_equal(kith_diagnostics_count(problems), 0);
        kith_diagnostics_destroy(problems);
        assert_valid_world(world);
        compare_worlds(run->game->world, world);
        kith_world_destroy(world);
        run->restarts++;
    }
    kith_buffer_release(&save);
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
        save_and_restart(run, cold);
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
    run->design = design_start();
    studio_write(game, "mods/more/data/base.yaml", "[]");
    bind_health(game->registry);
    save(run);
    assert_true(studio_start(game)->ok);
    check(run, "");
    kith_query *everything = kith_query_create(game->world, NULL);
    for (size_t i = 0; i < EDITS; i++) {
        play(run);
        char *before = describe_game(run);
        for (size_t count = 1 + random_below(&run->random, 2); count > 0; count--) {
            design_edit(&run->design, &run->random);
        }
        save(run);
        studio_run(game, 600);
        check(run, before);
        assert_int_equal(kith_query_count(everything), kith_world_measure(game->world).entities);
        free(before);
    }
    assert_true(run->good > EDITS / 5 && run->broken > 0 && run->restarts > 0);
    free(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        studio_test_both(random_edits_end_as_a_cold_load_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
