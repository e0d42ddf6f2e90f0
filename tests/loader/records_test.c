/* Records, and the field types and options beyond the plain ones. */
#include "fixture.h"

#include <kith/record.h>

static void records_inherit_and_have_ids_of_their_own(void **state) {
    (void)state;
    load(GAME CRAFT DATA
         "- {record: Reagent, id: liquid, abstract: true, fields: {boils: 80}}\n"
         "- {record: Reagent, id: water, extends: liquid, fields: {boils: {$add: 20}, decays: "
         "acid}}\n"
         "- {record: Reagent, id: acid, extends: liquid, formerly: sour, fields: {decays: water}}\n"
         "- {record: Reagent, id: air}\n"
         "- {record: Reagent, patch: liquid, fields: {boils: 70}}\n"
         "- {record: Job, id: water, fields: {pay: 3}}\n"
         "- {id: water, components: {Flask: {holds: {water: 9, acid: 1}}}}\n");
    assert_string_equal(shown_record("Reagent", "water"), "Reagent{boils: 90, decays: acid}");
    assert_string_equal(shown_record("Reagent", "sour"), "Reagent{boils: 70, decays: water}");
    assert_string_equal(shown_record("Reagent", "air"), "Reagent{boils: 100, decays: null}");
    assert_string_equal(shown_record("Job", "water"), "Job{pay: 3}");
    assert_string_equal(shown("water"), "Flask{holds: {acid: 1, water: 9}, smell: null}");
    assert_int_equal(kith_static_id_count(last.registry), 1);
}

static void a_reference_starts_as_its_types_default(void **state) {
    (void)state;
    load(CRAFT "--- schemas/a.yaml\n"
               "{component: Hire, fields: {job: Job, jobs: list<Job>}}\n"
               "--- data/a.yaml\n"
               "{id: a, components: {Hire: {jobs: [idle, null]}}}\n");
    assert_string_equal(shown("a"), "Hire{job: idle, jobs: [idle, null]}");
}

static void mistakes_in_records_are_reported_once(void **state) {
    (void)state;
    load(GAME CRAFT DATA
         "- {record: Job, id: base, abstract: true}\n"
         "- {record: Job, id: twin, fields: {pay: 1}}\n"
         "- {record: Job, id: @duplicate-id@twin, fields: {pay: 2}}\n"
         "- {record: Job, id: @missing-field@cook, extends: base}\n"
         "- {record: Job, id: chef, extends: cook}\n"
         "- {record: Job, id: loop, extends: @cycle@loop}\n"
         "- {record: Job, id: lost, extends: @unknown-definition@a}\n"
         "- {record: Job, id: flat, @unknown-key@pay: 3}\n"
         "- {record: Job, id: fat, fields: {pay: 1}, @unknown-key@children: {}}\n"
         "- {record: @unknown-type@Raegent, id: tar, fields: {boils: 1}}\n"
         "- {record: @unknown-type@Glow, id: tar}\n"
         "- @missing-key@{record: Reagent}\n"
         "- {record: Reagent, id: water, formerly: aqua}\n"
         "- {record: Reagent, id: liquid, abstract: true}\n"
         "- {id: a, components: {Flask: {holds: {@unknown-definition@watre: 1, tar: 1}}}}\n"
         "- {id: b, components: {Ward: {by: {@unknown-value@frost: 1, $remove: "
         "@unknown-value@x}}}}\n"
         "- {id: c, components: {Flask: {smell: @abstract-definition@liquid}}}\n"
         "- {id: d, components: {Flask: {holds: {$remove: [@nothing-to-remove@wine]}}}}\n"
         "- {id: e, components: {Flask: {smell: @unknown-definition@aqua}}}\n");
    assert_contains(said(), "there is no Reagent 'watre' | did you mean 'water'?");
    assert_contains(said(), "did you mean 'Reagent'?");
    assert_contains(said(), "there is no Job 'a'");
    assert_contains(said(), "no key 'pay' | list it under 'fields'");
    assert_contains(said(), "it was renamed to 'ice'");
    const size_t count = kith_diagnostics_count(last.diagnostics);
    assert_string_equal(kith_diagnostics_at(last.diagnostics, count - 1)->replacement, "water");
    assert_null(kith_diagnostics_at(last.diagnostics, count - 2)->replacement);
}

static void a_record_whose_type_is_unclear_spares_its_uses(void **state) {
    (void)state;
    load(GAME CRAFT DATA "- {record: @unknown-type@Zzz, id: a}\n"
                         "- {record: @unknown-type@Glow, id: b}\n"
                         "- {@empty-value@record: , id: c}\n"
                         "- {@unknown-key@recrod: Reagent, id: d}\n"
                         "- {@unknown-key@type: Reagent, id: e, fields: {boils: 1}}\n"
                         "- {id: f, @unknown-key@fields: {boils: 1}}\n"
                         "- {record: @unknown-type@Zzz, patch: g}\n"
                         "- {record: Job, id: heir, extends: a}\n"
                         "- {record: Reagent, patch: b}\n"
                         "- id: x\n"
                         "  components: {Flask: {holds: {a: 1, b: 1, c: 1, d: 1, e: 1, f: 1, "
                         "@unknown-definition@g: 1}}}\n");
    assert_contains(said(), "no key 'recrod' | did you mean 'record'?");
}

static void an_id_of_the_wrong_sort_is_told_so(void **state) {
    (void)state;
    load(GAME CRAFT DATA "- {id: wolf, components: {Flask: {smell: @unknown-definition@wolf}}}\n"
                         "- {id: cook, extends: @unknown-definition@idle}\n");
    assert_contains(said(), "'wolf' is a definition");
    assert_contains(said(), "'idle' is a record of the type Job");
}

static void a_record_holds_no_mode_at_any_depth(void **state) {
    (void)state;
    load("--- schemas/a.yaml\n"
         "- {struct: S, fields: {into: mode}}\n"
         "- {variant: V, cases: {Some: {all: list<V>, by: map<S>}}}\n"
         "- record: R\n"
         "  fields: {a: @wrong-type@mode, b: @wrong-type@S, c: @wrong-type@list<V>, d: R}\n"
         "- {record: Q, fields: {r: R}}\n" DATA "{record: R, id: a, fields: {b: {into: x}}}\n");
}

static void a_key_that_a_mistake_costs_spares_its_operators(void **state) {
    (void)state;
    load("--- schemas/a.yaml\n"
         "- {struct: S, fields: {item: @unknown-type@Itme, n: u8}}\n"
         "- component: A\n"
         "  fields: {a: {type: list<S>, key: item}, b: {type: list<S>, key: "
         "@unknown-field@m}}\n" DATA
         "{id: a, components: {A: {a: {$merge: [{item: x}]}, b: {$remove: [1]}}}}\n");
}

static void mistakes_in_field_types_and_options(void **state) {
    (void)state;
    load(GAME
         "--- schemas/a.yaml\n"
         "- {record: R, default: @unknown-definition@none, fields: {e: @wrong-type@entity}}\n"
         "- {record: R, @unknown-key@id: r}\n"
         "- {struct: S, fields: {s: @cycle@optional<S>, n: {type: u8, @unknown-key@state: true}}}\n"
         "- {component: Cut, fields: {a: @unknown-type@map<R, f32>, b: u8}}\n"
         "- {component: Cut2, fields: {a: {type: @unknown-type@map<R, map<R, f32>>, doc: x}}}\n"
         "- component: A\n"
         "  fields:\n"
         "    a: @unknown-type@range<string>\n"
         "    b: @unknown-type@optional<R>\n"
         "    c: @unknown-type@map<f32, f32>\n"
         "    d: {type: optional<u8>, @unknown-key@default: 1}\n"
         "    e: @wrong-type@optional<Inner>\n"
         "    f: {type: list<u8>, @unknown-key@key: x}\n"
         "    g: {type: list<Drop>, key: @unknown-field@itme}\n"
         "    h: {type: list<Drop>, key: @wrong-type@odds}\n"
         "    i: {type: u8, @unknown-key@unique: true, @unknown-key@abstract: true}\n"
         "    j: {type: u8, from: @cycle@k}\n"
         "    k: {type: u8, from: j, min: 1}\n"
         "    l: {type: f32, from: @wrong-type@i}\n"
         "    m: {type: u8, from: @unknown-field@z}\n"
         "    n: {type: u8, from: i, @unknown-key@default: 1}\n"
         "    @missing-field@o: {type: u8, state: true, min: 1}\n"
         "    p: {type: u8, from: a}\n"
         "- {struct: Inner, fields: {who: entity}}\n"
         "- {relation: In, exclusive: @wrong-type@maybe}\n"
         "--- data/a.yaml\n"
         "{id: a, components: {A: {a: 1}, Cut: {a: {x: 1}, b: 1}}}\n");
    assert_contains(said(), "put quotes around it");
}

static void a_types_former_name_in_a_schema_has_a_replacement(void **state) {
    (void)state;
    load("--- schemas/a.yaml\n"
         "- {enum: Metal, formerly: Ore, values: [tin]}\n"
         "- {component: A, formerly: Old, fields: {all: @unknown-type@'map<Ore, list<u8>>'}}\n"
         "- {component: B, requires: @unknown-component@Old}\n");
    assert_string_equal(kith_diagnostics_at(last.diagnostics, 0)->replacement,
                        "map<Metal, list<u8>>");
    assert_string_equal(kith_diagnostics_at(last.diagnostics, 1)->replacement, "A");
}

static void ranges_and_optional_values(void **state) {
    (void)state;
    load(GAME CRAFT DATA
         "- {id: a, components: {Gold: {roll: [2, 5]}, Lamp: {fuel: 0, glow: {flicker: true}}}}\n"
         "- {id: b, extends: a, components: {Gold: {roll: {$mul: 2}}, Lamp: {fuel: null, glow: "
         "{radius: 3}}}}\n"
         "- {id: c, components: {Gold: {roll: 3}, Lamp: {fuel: @nothing-to-change@{$add: 1}}}}\n"
         "- {id: d, extends: a, components: {Gold: {roll: {$mul: -1, $add: 9}}, Lamp: {fuel: "
         "{$add: 4}}}}\n");
    assert_string_equal(shown("b"),
                        "Gold{roll: [4, 10]} Lamp{fuel: null, glow: {radius: 3, flicker: true}}");
    assert_string_equal(shown("c"), "Gold{roll: [3, 3]} Lamp{fuel: null, glow: null}");
    assert_string_equal(shown("d"),
                        "Gold{roll: [4, 7]} Lamp{fuel: 4, glow: {radius: 2, flicker: true}}");
    load(GAME CRAFT DATA
         "- {id: a, components: {Gold: {roll: @out-of-range@[5, 2]}}}\n"
         "- {id: b, components: {Gold: {roll: [@out-of-range@-1, @wrong-type@1.5]}}}\n"
         "- {id: c, components: {Gold: {roll: @wrong-type@2-5}}}\n"
         "- {id: d, components: {Gold: {roll: @out-of-range@{$add: -3}}}}\n"
         "- {id: e, extends: d}\n"
         "- {id: f, components: {Lamp: {fuel: @wrong-type@x}}}\n"
         "- {id: g, extends: f, components: {Lamp: {fuel: {$mul: 2}}}}\n");
}

static void defaults_of_the_new_types(void **state) {
    (void)state;
    load(CRAFT "--- schemas/a.yaml\n"
               "- component: A\n"
               "  fields:\n"
               "    a: {type: range<f64>, default: [1, 2.5]}\n"
               "    b: {type: 'map<Element, range<u8>>', default: {ice: 3}}\n"
               "    c: {type: Box, default: {in: {flicker: true}}}\n"
               "    d: {type: list<optional<u8>>, default: [1, null]}\n"
               "- {struct: Box, fields: {in: optional<Glow>}}\n"
               "- {component: B, fields: {a: {type: range<u8>, min: 1}}}\n"
               "- {relation: In, exclusive: true, despawn_with_target: true}\n"
               "--- data/a.yaml\n"
               "{id: a, components: {A: }}\n");
    assert_string_equal(
        shown("a"),
        "A{a: [1, 2.5], b: {ice: [3, 3]}, c: {in: {radius: 2, flicker: true}}, d: [1, null]}");
    const kith_type *relation = kith_type_find(last.registry, "In");
    assert_true(relation->exclusive && relation->despawn_with_target);
    load("--- schemas/a.yaml\n"
         "{component: B, fields: {a: {type: range<u8>, min: 1}}}\n"
         "--- data/a.yaml\n"
         "{id: @missing-field@a, components: {B: }}\n");
}

static void keyed_lists_and_sets(void **state) {
    (void)state;
    load(GAME CRAFT DATA "- {id: a, components: {Kit: {parts: [{name: x, odds: 0.25}, {name: y}]}, "
                         "Marks: {all: [p, p]}}}\n"
                         "- id: b\n"
                         "  extends: a\n"
                         "  components:\n"
                         "    Kit: {parts: {$remove: [y], $merge: [{name: x, odds: {$mul: 2}}], "
                         "$add: [{name: y}]}}\n"
                         "    Marks: {all: {$add: [q, p]}}\n"
                         "- {id: c, extends: a, components: {Kit: {parts: {$merge: "
                         "[@nothing-to-change@{name: z}]}}}}\n");
    assert_string_equal(
        shown("b"), "Kit{parts: [{name: x, odds: 0.5}, {name: y, odds: 1}]} Marks{all: [p, q]}");
    load(GAME CRAFT DATA
         "- {id: a, components: {Kit: {parts: [{name: x}, @duplicate-key@{name: x, odds: 0}]}}}\n"
         "- {id: b, extends: a, components: {Kit: {parts: {$add: [@duplicate-key@{name: x}]}}}}\n"
         "- {id: c, extends: b}\n"
         "- {id: d, extends: a, components: {Kit: {parts: {$merge: [@missing-field@{odds: 1}]}}}}\n"
         "- id: e\n"
         "  extends: a\n"
         "  components: {Kit: {parts: {$merge: [{name: x, odds: @out-of-range@{$add: 1}}]}}}\n"
         "- {id: g, components: {Kit: {parts: [{name: @wrong-type@[x]}]}}}\n"
         "- {id: h, extends: g, components: {Kit: {parts: {$merge: [{name: x}]}}}}\n"
         "- {id: f, components: {Marks: {all: {@unknown-key@$merge: [p]}}}}\n");
}

static void fields_of_the_instance(void **state) {
    (void)state;
    load(GAME CRAFT DATA "- {id: a, components: {Mana: {roll: [7, 9]}}}\n");
    assert_string_equal(shown("a"), "Mana{roll: [7, 9], max: 7, now: 7, wait: 1}");
    load(GAME CRAFT DATA
         "- {id: a, components: {Mana: {@unknown-key@now: 7, @unknown-key@wait: 0}}}\n");
    assert_contains(said(), "it starts from 'roll': set that");
    load("--- schemas/a.yaml\n"
         "{component: A, fields: {roll: range<u8>, now: {type: u8, from: roll, max: 9}}}\n" DATA
         "{id: a, components: {A: {roll: [1, @out-of-range@10]}}}\n");
}

static void an_abstract_effect_must_be_whole_but_for_its_host(void **state) {
    (void)state;
    load(GAME CRAFT DATA "- {id: venom, abstract: true, components: {Regrow: }}\n"
                         "- {id: snake, components: {Fang: {effect: venom}}}\n");
    assert_string_equal(shown("snake"), "Fang{effect: venom}");
    load(GAME CRAFT DATA "- {id: @missing-field@venom, abstract: true, components: {Key: }}\n"
                         "- {id: snake, components: {Fang: {effect: venom}}}\n");
}

static void a_projects_own_names_win(void **state) {
    (void)state;
    load("--- schemas/a.yaml\n"
         "- {enum: mode, values: [easy, hard]}\n"
         "- {enum: 'a,b', values: [c]}\n"
         "- {struct: range, fields: {from: u8}}\n"
         "- {component: A, fields: {level: mode, state: range, by: 'map<a,b>'}}\n"
         "--- data/a.yaml\n"
         "{id: record, components: {A: {level: hard, state: {from: 1}, by: {x: c}}}}\n");
    assert_string_equal(shown("record"), "A{level: hard, state: {from: 1}, by: {x: c}}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        loader_test(records_inherit_and_have_ids_of_their_own),
        loader_test(a_reference_starts_as_its_types_default),
        loader_test(mistakes_in_records_are_reported_once),
        loader_test(a_record_whose_type_is_unclear_spares_its_uses),
        loader_test(an_id_of_the_wrong_sort_is_told_so),
        loader_test(a_record_holds_no_mode_at_any_depth),
        loader_test(a_key_that_a_mistake_costs_spares_its_operators),
        loader_test(mistakes_in_field_types_and_options),
        loader_test(a_types_former_name_in_a_schema_has_a_replacement),
        loader_test(ranges_and_optional_values),
        loader_test(defaults_of_the_new_types),
        loader_test(keyed_lists_and_sets),
        loader_test(fields_of_the_instance),
        loader_test(an_abstract_effect_must_be_whole_but_for_its_host),
        loader_test(a_projects_own_names_win),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
