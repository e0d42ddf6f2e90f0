/* A save made with one version of the data, restored with the next. */
#include "registry/reflect/values.h"
#include "version.h"

#include <kith/loader.h>

#define STATS "- {component: S, fields: {a: i32, b: i32}}\n"
#define TAGS "- {component: T}\n- {component: U}\n- {component: V}\n"

static void a_patch_reaches_untouched_fields_unless_everything_is_stored(void **state) {
    version *game = *state;
    for (int everything = 0; everything <= 1; everything++) {
        play(game, STATS, "{id: hero, components: {S: {a: 1, b: 2}}}", NULL);
        *(int32_t *)field(game, ".", "S", "a") = 5;
        save(game, everything);
        load(game, STATS, "{id: hero, components: {S: {a: 10, b: 20}}}", NULL);
        restore(game, false, KITH_OK, 0);
        expect_field(game, "S", "a", "5");
        expect_field(game, "S", "b", everything ? "2" : "20");
    }
}

static void a_patch_reaches_what_was_added_from_a_definition(void **state) {
    version *game = *state;
    play(game, STATS, "[{id: hero}, {id: frost, components: {S: {a: 1, b: 2}}}]", NULL);
    assert_int_equal(kith_add_from(game->world, game->hero, component(game, "S"),
                                   kith_static_id_find(game->registry, "frost")),
                     KITH_OK);
    *(int32_t *)field(game, ".", "S", "a") = 5;
    save(game, false);
    load(game, STATS, "[{id: hero}, {id: ice, formerly: [frost], components: {S: {b: 20}}}]", NULL);
    restore(game, false, KITH_OK, 0);
    expect_field(game, "S", "a", "5");
    expect_field(game, "S", "b", "20");

    load(game, STATS, "[{id: hero}, {id: frost}]", NULL);
    restore_skipping(game, 1, "missing-component", "'frost' no longer has the component 'S'");
    assert_false(kith_has(game->world, game->hero, component(game, "S")));
    load(game, STATS, "[{id: hero}]", NULL);
    restore_skipping(game, 1, "unknown-definition", "'frost' no longer exists");
}

static void fields_may_be_added_reordered_and_widened(void **state) {
    version *game = *state;
    play(game,
         "- {struct: P, fields: {x: u8, y: i8}}\n"
         "- {component: S, fields: {a: i16, b: f32, c: i32, d: vec2, e: string, f: f64,\n"
         "                          l: {type: list<P>, owned: true}, m: map<u8>, p: P}}",
         "{id: hero, components: {S: {a: -300, b: 0.5, c: 7, d: [1, 2], e: x.png, f: -4,\n"
         "                            l: [{x: 200, y: -1}], m: {k: 9}, p: {x: 1, y: 2}}}}",
         NULL);
    save(game, true);
    load(game,
         "- {struct: Q, fields: {z: {type: u8, default: 3}, y: i64, x: i16}}\n"
         "- {component: S, fields: {new: i32, p: Q, m: map<f32>, l: list<Q>, f: i8, e: asset,\n"
         "                          d: vec3, c: f64, b: f64, a: i64}}",
         "{id: hero, components: {S: {new: 8, d: [0, 0, 9], p: {z: 6}}}}", NULL);
    restore(game, false, KITH_OK, 0);
    const char *const expected[][2] = {{"a", "-300"},
                                       {"b", "0.5"},
                                       {"c", "7"},
                                       {"d", "[1, 2, 9]"},
                                       {"e", "\"x.png\""},
                                       {"f", "-4"},
                                       {"l", "[{\"z\": 3, \"y\": -1, \"x\": 200}]"},
                                       {"m", "{\"k\": 9}"},
                                       {"p", "{\"z\": 6, \"y\": 2, \"x\": 1}"},
                                       {"new", "8"}};
    for (size_t i = 0; i < KITH_COUNT(expected); i++) {
        expect_field(game, "S", expected[i][0], expected[i][1]);
    }
}

static void a_removed_field_matters_only_if_it_was_saved(void **state) {
    version *game = *state;
    play(game, STATS, "{id: hero, components: {S: {a: 1, b: 2}}}", NULL);
    *(int32_t *)field(game, ".", "S", "a") = 5;
    save(game, false);
    load(game, "{component: S, fields: {a: i32}}", "{id: hero, components: {S: }}", NULL);
    restore(game, false, KITH_OK, 0);
    expect_field(game, "S", "a", "5");
    load(game, "{component: S, fields: {b: i32}}", "{id: hero, components: {S: }}", NULL);
    restore_skipping(game, 1, "unknown-field", "S.a: the field no longer exists");
}

static void a_value_that_no_longer_fits_is_named(void **state) {
    version *game = *state;
    play(game, "{component: S, fields: {a: i32, b: f64, c: f32, d: vec3, e: string, f: i8, g: u8}}",
         "{id: hero, components: {S: {a: 300, b: 1e300, c: 0.5, d: [1, 2, 3], e: x, f: -1}}}",
         NULL);
    save(game, true);
    load(game,
         "{component: S, fields: {a: u8, b: f32, c: i32, d: vec2, e: bool, f: u64,\n"
         "                        g: {type: list<u8>, owned: true}}}",
         "{id: hero, components: {S: {a: 7}}}", NULL);
    restore_skipping(game, 7, "out-of-range", "S.a: the saved i32 does not fit u8");
    expect_problem(game->problems, KITH_SEVERITY_WARNING, "wrong-type", "S.e: a saved string");
    expect_field(game, "S", "a", "7");
    expect_field(game, "S", "d", "[0, 0]");
}

static void a_value_may_narrow_if_nothing_is_lost(void **state) {
    version *game = *state;
    play(game, "{component: S, fields: {a: f32, b: vec4, c: u64, d: f32}}",
         "{id: hero, components: {S: {a: -3, b: [1, 2, 0, 0], c: 255, d: 2.5}}}", NULL);
    save(game, true);
    load(game, "{component: S, fields: {a: i8, b: vec2, c: u8, d: i8}}",
         "{id: hero, components: {S: {d: 7}}}", NULL);
    restore_skipping(game, 1, "out-of-range", "S.d: the saved f32 does not fit i8");
    expect_field(game, "S", "a", "-3");
    expect_field(game, "S", "b", "[1, 2]");
    expect_field(game, "S", "c", "255");
    expect_field(game, "S", "d", "7");
}

#define BAG(enumeration, variant, stack)                                                           \
    "- {enum: E, values: " enumeration "}\n- {variant: W, cases: " variant "}\n"                   \
    "- {struct: K, fields: {item: {type: definition, required: true}, " stack "}}\n"               \
    "- {component: S, fields: {e: list<E>, w: map<W>, k: {type: list<K>, owned: true}}}\n"

static void save_bag(version *game) {
    play(game, BAG("[red, blue]", "{Hit: {n: u8}, Run: {}}", "n: u8"),
         "- {id: coin}\n- {id: gem}\n"
         "- {id: hero, components: {S: {e: [blue, red], w: {a: {Hit: {n: 2}}, b: Run},\n"
         "                              k: [{item: gem, n: 1}, {item: coin, n: 2}]}}}",
         NULL);
    save(game, true);
}

static void formerly_follows_values_cases_and_nested_fields(void **state) {
    version *game = *state;
    save_bag(game);
    load(game,
         BAG("[green, {name: navy, formerly: [blue]}, red]",
             "{Run: {}, Strike: {$formerly: [Hit], n: u8}}", "count: {type: u8, formerly: [n]}"),
         "[{id: coin}, {id: jewel, formerly: [gem]}, {id: hero, components: {S: }}]", NULL);
    restore(game, false, KITH_OK, 0);
    expect_field(game, "S", "e", "[\"navy\", \"red\"]");
    expect_field(game, "S", "w", "{\"a\": {\"Strike\": {\"n\": 2}}, \"b\": {\"Run\": {}}}");
    expect_field(game, "S", "k",
                 "[{\"item\": \"jewel\", \"count\": 1}, {\"item\": \"coin\", \"count\": 2}]");
}

static void only_the_items_that_are_gone_are_skipped(void **state) {
    version *game = *state;
    save_bag(game);
    load(game, BAG("[red]", "{Run: {}}", "m: u8"), "[{id: coin}, {id: hero, components: {S: }}]",
         NULL);
    restore_skipping(game, 4, "unknown-value", "S.e: 'E' no longer has the value 'blue'");
    expect_problem(game->problems, KITH_SEVERITY_WARNING, "unknown-value", "the case 'Hit'");
    expect_problem(game->problems, KITH_SEVERITY_WARNING, "unknown-definition", "'gem'");
    expect_problem(game->problems, KITH_SEVERITY_WARNING, "unknown-field", "'n' (2 times)");
    expect_field(game, "S", "e", "[\"red\"]");
    expect_field(game, "S", "w", "{\"b\": {\"Run\": {}}}");
    expect_field(game, "S", "k", "[{\"item\": \"coin\", \"m\": 0}]");
}

static void formerly_follows_definitions_children_components_and_fields(void **state) {
    version *game = *state;
    play(game, STATS TAGS "- {relation: R, fields: {n: u8}}",
         "{id: hero, components: {S: , T: }, relations: {R: {cat: {n: 1}, dog: {}}},\n"
         " children: {cat: {components: {S: }}, dog: {}, rat: {}}}",
         NULL);
    *(int32_t *)field(game, "cat", "S", "a") = 5;
    kith_remove(game->world, game->hero, component(game, "T"));
    kith_unrelate(game->world, game->hero, component(game, "R"), at(game, "dog"));
    kith_despawn(game->world, at(game, "rat"));
    save(game, false);
    load(game,
         "- {component: S2, formerly: [S], fields: {b: i32, a2: {type: i32, formerly: [a]}}}\n"
         "- {component: T2, formerly: [T]}\n- {relation: R2, formerly: [R], fields: {n: u8}}",
         "{id: champion, formerly: [hero], components: {S2: , T2: },\n"
         " relations: {R2: {lion: {n: 2}, wolf: {}}},\n"
         " children: {lion: {formerly: [cat], components: {S2: }}, wolf: {formerly: [dog]},\n"
         "            mouse: {formerly: [rat]}}}",
         NULL);
    restore(game, false, KITH_OK, 0);
    const kith_component relation = component(game, "R2");
    assert_string_equal(kith_static_data_of(game->world, at(game, "lion"))->name, "champion/lion");
    assert_int_equal(*(int32_t *)field(game, "lion", "S2", "a2"), 5);
    assert_false(kith_has(game->world, game->hero, component(game, "T2")));
    assert_int_equal(kith_children(game->world, game->hero, NULL, 0), 2);
    assert_int_equal(kith_targets(game->world, game->hero, relation, NULL, 0), 1);
    assert_int_equal(
        *(uint8_t *)kith_relation_data(game->world, game->hero, relation, at(game, "lion")), 2);
}

static void a_former_name_gives_way_to_the_present_one(void **state) {
    version *game = *state;
    play(game, STATS TAGS, "{id: hero, components: {S: {a: 1, b: 2}, T: , U: }}", NULL);
    save(game, true);
    load(game,
         "[{component: S, fields: {a: {type: i32, formerly: [b]}}}, {component: U, formerly: [T]}]",
         "{id: hero, components: {S: , U: }}", NULL);
    restore_skipping(game, 2, "unknown-field", "S.b");
    expect_field(game, "S", "a", "1");
    assert_int_equal(kith_components(game->world, game->hero, NULL, 0), 2);
}

static void of_two_fields_that_became_one_the_other_is_named(void **state) {
    version *game = *state;
    play(game,
         "[{struct: P, fields: {x: u8, y: u8}}, {component: S, fields: {a: u8, b: u8, p: P}}]",
         "{id: hero, components: {S: {a: 1, b: 2, p: {x: 3, y: 4}}}}", NULL);
    save(game, true);
    load(game,
         "- {struct: P, fields: {z: {type: u8, formerly: [x, y]}}}\n"
         "- {component: S, fields: {c: {type: u8, formerly: [b, a]}, p: P}}",
         "{id: hero, components: {S: }}", NULL);
    restore_skipping(game, 2, "unknown-field", "S.a");
    expect_problem(game->problems, KITH_SEVERITY_WARNING, "unknown-field", "the field 'y'");
    expect_field(game, "S", "c", "2");
    expect_field(game, "S", "p", "{\"z\": 3}");
}

#define AIM "- {component: Aim, fields: {at: entity}}\n- {relation: R}\n"

static void what_the_definition_gained_is_added_and_what_play_took_stays_gone(void **state) {
    version *game = *state;
    play(game, TAGS AIM,
         "{id: hero, components: {T: , Aim: {at: cat}}, children: {cat: {}, dog: {}, rat: {}}}",
         NULL);
    kith_remove(game->world, game->hero, component(game, "T"));
    kith_add(game->world, game->hero, component(game, "V"), NULL);
    kith_despawn(game->world, at(game, "rat"));
    kith_reparent(game->world, at(game, "dog"), at(game, "cat"));
    save(game, false);
    load(game, TAGS AIM,
         "id: hero\ncomponents: {T: , U: , V: , EntityIdentifier: , Aim: {at: owl/egg}}\n"
         "relations: {R: {owl: {}, rat: {}, cat: {}}}\n"
         "children:\n  cat: {}\n  dog: {}\n  rat: {}\n"
         "  owl: {components: {Aim: {at: ../cat}, EntityIdentifier: },\n"
         "        children: {egg: {relations: {R: {../..: {}}}}}}",
         NULL);
    restore(game, false, KITH_OK, 0);
    kith_world *world = game->world;
    assert_false(kith_has(world, game->hero, component(game, "T")));
    assert_int_equal(kith_components(world, game->hero, NULL, 0), 5);
    assert_false(kith_uid_is_null(kith_uid_of(world, game->hero)));
    assert_false(kith_uid_is_null(kith_uid_of(world, at(game, "owl"))));
    assert_int_equal(kith_world_measure(world).entities, 5);
    assert_true(kith_alive(world, at(game, "cat/dog")) && kith_alive(world, at(game, "owl/egg")));
    assert_int_equal(((kith_entity *)field(game, ".", "Aim", "at"))->bits,
                     at(game, "owl/egg").bits);
    assert_int_equal(((kith_entity *)field(game, "owl", "Aim", "at"))->bits, at(game, "cat").bits);
    assert_int_equal(kith_targets(world, game->hero, component(game, "R"), NULL, 0), 2);
    assert_true(kith_related(world, at(game, "owl/egg"), component(game, "R"), game->hero));
}

static void a_child_that_play_gave_the_name_stands_in_for_a_gained_one(void **state) {
    version *game = *state;
    play(game, TAGS AIM, "{id: hero}", NULL);
    const kith_entity shield = kith_spawn(game->world);
    assert_int_equal(kith_reparent(game->world, shield, game->hero), KITH_OK);
    assert_int_equal(kith_set_child_name(game->world, shield, "shield"), KITH_OK);
    save(game, false);
    for (int saved_again = 0; saved_again <= 1; saved_again++) {
        load(game, TAGS AIM,
             "{id: hero, components: {Aim: {at: shield}}, relations: {R: {shield: {}}},\n"
             " children: {shield: {components: {T: }}, sword: {}}}",
             NULL);
        restore(game, false, KITH_OK, 0);
        assert_int_equal(kith_children(game->world, game->hero, NULL, 0), 2);
        assert_false(kith_has(game->world, at(game, "shield"), component(game, "T")));
        assert_int_equal(((kith_entity *)field(game, ".", "Aim", "at"))->bits,
                         at(game, "shield").bits);
        assert_true(
            kith_related(game->world, game->hero, component(game, "R"), at(game, "shield")));
        save(game, false);
    }
}

static void what_the_definition_lost_is_named(void **state) {
    version *game = *state;
    const char *const after = "{id: hero, children: {cat: {}}}";
    for (int way = 0; way < 3; way++) {
        play(game, STATS "- {relation: R}",
             "{id: hero, components: {S: {b: 2}}, children: {cat: {}}, relations: {R: {cat: {}}}}",
             NULL);
        *(int32_t *)field(game, ".", "S", "a") = way == 1;
        save(game, way == 2);
        load(game, STATS "- {relation: R}", after, NULL);
        if (way == 1) {
            restore_skipping(game, 2, "missing-component",
                             "'hero' no longer has the component 'S'");
        } else {
            restore(game, false, KITH_OK, way == 0 ? 2 : 0);
        }
        assert_int_equal(kith_components(game->world, game->hero, NULL, 0), way == 2 ? 2 : 0);
    }
    expect_field(game, "S", "b", "2");
}

static void types_that_are_gone_are_named(void **state) {
    version *game = *state;
    play(game, STATS TAGS "- {relation: R}",
         "{id: hero, components: {S: , T: , U: }, relations: {R: {.: {}}}}", NULL);
    save(game, true);
    load(game, "[{component: U}, {relation: T}]", "{id: hero, components: {U: }}", NULL);
    restore_skipping(game, 3, "unknown-component", "the component 'S' no longer exists");
    expect_problem(game->problems, KITH_SEVERITY_WARNING, "unknown-component", "relation 'R'");
    assert_int_equal(kith_components(game->world, game->hero, NULL, 0), 1);
}

static void a_definition_that_is_gone_takes_only_its_own_entities(void **state) {
    version *game = *state;
    play(game, AIM,
         "- {id: hero, components: {Aim: }, children: {cart: {children: {wheel: {}}}}}\n"
         "- {id: rider}",
         NULL);
    const kith_entity rider = kith_factory_spawn(kith_factory_create(game->world),
                                                 kith_static_id_find(game->registry, "rider"));
    kith_reparent(game->world, rider, at(game, "cart"));
    kith_relate(game->world, rider, component(game, "R"), at(game, "cart"), NULL);
    kith_relate(game->world, at(game, "cart"), component(game, "R"), rider, NULL);
    *(kith_entity *)field(game, ".", "Aim", "at") = at(game, "cart");
    save(game, false);
    load(game, AIM, "[{id: hero, components: {Aim: {at: .}}}, {id: rider}]", NULL);
    restore_skipping(game, 4, "unknown-definition", "'hero/cart' no longer exists");
    expect_problem(game->problems, KITH_SEVERITY_WARNING, "lost-reference", "Aim.at");
    assert_int_equal(kith_world_measure(game->world).entities, 2);
    assert_int_equal(((kith_entity *)field(game, ".", "Aim", "at"))->bits, 0);

    load(game, AIM, "[{id: hero, abstract: true}, {id: rider}]", NULL);
    restore_skipping(game, 5, "unknown-definition", "'hero' is now abstract");
}

static void a_struct_without_its_required_field_is_skipped_whole(void **state) {
    version *game = *state;
    const char *const schema =
        "- {struct: K, fields: {n: u8, item: {type: definition, required: true}}}\n"
        "- {component: S, fields: {k: K}}";
    play(game, schema, "[{id: gem}, {id: hero, components: {S: {k: {item: gem, n: 9}}}}]", NULL);
    save(game, true);
    load(game, schema, "[{id: axe}, {id: hero, components: {S: {k: {item: axe, n: 1}}}}]", NULL);
    restore_skipping(game, 1, "unknown-definition", "S.k: the definition 'gem' no longer exists");
    expect_field(game, "S", "k", "{\"n\": 1, \"item\": \"axe\"}");
}

static void two_relations_that_became_one_keep_one_pair(void **state) {
    version *game = *state;
    play(game, "[{relation: R}, {relation: Q}]", "{id: hero, relations: {R: {.: {}}, Q: {.: {}}}}",
         NULL);
    save(game, false);
    load(game, "{relation: R, formerly: [Q]}", "{id: hero, relations: {R: {.: {}}}}", NULL);
    restore_skipping(game, 1, "duplicate-key", "has that pair already");
    assert_int_equal(kith_targets(game->world, game->hero, component(game, "R"), NULL, 0), 1);
}

static void a_uid_outlasts_its_place_in_the_definition(void **state) {
    version *game = *state;
    play(game, "", "{id: hero, components: {EntityIdentifier: }}", NULL);
    const kith_uid uid = kith_uid_of(game->world, game->hero);
    save(game, false);
    load(game, "", "{id: hero}", NULL);
    restore(game, false, KITH_OK, 0);
    assert_int_equal(kith_uid_find(game->world, uid).bits, game->hero.bits);
}

static void saving_an_instance_of_a_deleted_definition_warns(void **state) {
    version *game = *state;
    const char *const texts[] = {"{id: champion, formerly: [hero]}", "{id: other}"};
    for (size_t deleted = 0; deleted <= 1; deleted++) {
        play(game, "", "{id: hero, components: {EntityIdentifier: }}", NULL);
        const kith_memory_file file = {"data/things.yaml", texts[deleted], strlen(texts[deleted])};
        assert_int_equal(kith_load_memory(game->registry, &file, 1, NULL), KITH_OK);
        kith_buffer_release(&game->save);
        assert_int_equal(kith_save_memory(game->world, &game->save, NULL, &game->problems),
                         KITH_OK);
        assert_int_equal(kith_diagnostics_count(game->problems), deleted);
    }
    expect_problem(game->problems, KITH_SEVERITY_WARNING, "unknown-definition", "'hero'");
}

static void the_struct_in_c_may_change(void **state) {
    typedef struct Old {
        int32_t a;
        uint8_t ammo;
        float heat;
    } Old;
    typedef struct New {
        double heat;
        bool jammed;
        int64_t rounds;
        int32_t a;
    } New;
    const kith_field old_fields[] = {KITH_FIELD(Old, a), KITH_STATE(Old, ammo),
                                     KITH_STATE(Old, heat)};
    const kith_field new_fields[] = {KITH_STATE(New, heat), KITH_STATE(New, jammed),
                                     KITH_STATE_FORMERLY(New, rounds, "shots ammo"),
                                     KITH_FIELD(New, a)};
    version *game = *state;
    play(game, STATS, "{id: hero, components: {S: {a: 1}}}",
         BINDINGS({KITH_STRUCT(Old), KITH_FIELDS(old_fields), .static_type = "S"}));
    *KITH_GET(game->world, game->hero, component(game, "Old"), Old) = (Old){1, 200, 0.25F};
    save(game, false);
    load(game, STATS, "{id: hero, components: {S: {a: 2}}}",
         BINDINGS(
             {KITH_STRUCT(New), KITH_FIELDS(new_fields), .static_type = "S", .formerly = "Old"}));
    restore(game, false, KITH_OK, 0);
    const New *gun = KITH_GET(game->world, game->hero, component(game, "New"), New);
    assert_true(gun->heat == 0.25 && !gun->jammed && gun->rounds == 200 && gun->a == 2);
}

static bool save_quest(const void *quest, kith_writer *writer, const kith_setup *setup) {
    (void)quest;
    return kith_write_definition(writer,
                                 kith_static_id_find(kith_world_registry(setup->world), "dragon"));
}

static bool restore_quest(void *quest, kith_reader *reader, const kith_setup *setup) {
    (void)quest;
    (void)setup;
    kith_static_id prey;
    return kith_read_definition(reader, &prey) && !kith_static_id_is_null(prey);
}

static void a_hook_that_fails_does_not_hide_what_is_missing(void **state) {
    version *game = *state;
    const kith_binding *bindings =
        BINDINGS({.name = "T", .save = save_quest, .restore = restore_quest});
    play(game, TAGS, "[{id: hero, components: {T: }}, {id: dragon}]", bindings);
    save(game, false);
    load(game, TAGS, "{id: hero, components: {T: }}", bindings);
    for (int skip = 0; skip <= 1; skip++) {
        restore(game, skip, KITH_ERROR_HOOK, 2);
        expect_problem(game->problems, KITH_SEVERITY_ERROR, "hook", "restore hook of T");
        expect_problem(game->problems, skip ? KITH_SEVERITY_WARNING : KITH_SEVERITY_ERROR,
                       "unknown-definition", "'dragon' no longer exists");
        assert_int_equal(kith_world_measure(game->world).entities, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        VERSIONS(a_patch_reaches_untouched_fields_unless_everything_is_stored),
        VERSIONS(a_patch_reaches_what_was_added_from_a_definition),
        VERSIONS(fields_may_be_added_reordered_and_widened),
        VERSIONS(a_removed_field_matters_only_if_it_was_saved),
        VERSIONS(a_value_that_no_longer_fits_is_named),
        VERSIONS(a_value_may_narrow_if_nothing_is_lost),
        VERSIONS(formerly_follows_values_cases_and_nested_fields),
        VERSIONS(only_the_items_that_are_gone_are_skipped),
        VERSIONS(formerly_follows_definitions_children_components_and_fields),
        VERSIONS(a_former_name_gives_way_to_the_present_one),
        VERSIONS(of_two_fields_that_became_one_the_other_is_named),
        VERSIONS(what_the_definition_gained_is_added_and_what_play_took_stays_gone),
        VERSIONS(a_child_that_play_gave_the_name_stands_in_for_a_gained_one),
        VERSIONS(what_the_definition_lost_is_named),
        VERSIONS(types_that_are_gone_are_named),
        VERSIONS(a_definition_that_is_gone_takes_only_its_own_entities),
        VERSIONS(a_struct_without_its_required_field_is_skipped_whole),
        VERSIONS(two_relations_that_became_one_keep_one_pair),
        VERSIONS(a_uid_outlasts_its_place_in_the_definition),
        VERSIONS(saving_an_instance_of_a_deleted_definition_warns),
        VERSIONS(the_struct_in_c_may_change),
        VERSIONS(a_hook_that_fails_does_not_hide_what_is_missing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
