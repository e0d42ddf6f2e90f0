/* Operators that meet rounding noise, or nothing to work on. */
#include "fixture.h"

#define TYPES                                                                                      \
    GAME "- component: Tank\n"                                                                     \
         "  fields:\n"                                                                             \
         "    fuel: {type: f32, min: 0}\n"                                                         \
         "    mix: {type: f64, max: 0.3}\n"                                                        \
         "    load: {type: map<vec2>, min: 0}\n"                                                   \
         "    shots: i32\n"                                                                        \
         "    crew: {type: i32, default: 90, min: 58}\n"                                           \
         "- {component: Kit, fields: {spells: map<Effect>, charm: Charm}}\n"                       \
         "- {variant: Charm, cases: {Ward: {power: i32, turns: i32, then: Effect}}}\n"             \
         "- {relation: Tows, fields: {slack: i32}}\n"

static void a_bound_that_only_noise_misses_is_met(void **state) {
    (void)state;
    load(TYPES DATA
         "- {id: a, components: {Tank: {fuel: 100.7, mix: 0.1, load: {x: [0.7, 1]}, crew: 100}}}\n"
         "- {id: b, extends: a, components: {Tank: {fuel: {$add: -100}, mix: {$add: 0.2},\n"
         "     load: {x: {x: {$add: -0.7}}}, crew: {$mul: 0.575}}}}\n"
         "- {id: c, extends: b, components: {Tank: {fuel: {$add: -0.7}}}}\n");
    assert_string_equal(shown("c"),
                        "Tank{fuel: 0, mix: 0.3, load: {x: [0, 1]}, shots: 0, crew: 58}");
    load(TYPES DATA "- {id: a, components: {Tank: {fuel: 0.7, mix: 0.1}}}\n"
                    "- {id: b, extends: a, components: {Tank: {\n"
                    "     fuel: @out-of-range@{$add: -0.700001},\n"
                    "     mix: @out-of-range@{$add: 0.200000000001}}}}\n"
                    "- {id: c, components: {Tank: {fuel: 16777216}}}\n"
                    "- {patch: c, components: {Tank: {fuel: @out-of-range@{$add: -16777217}}}}\n");
}

static void a_half_that_noise_tips_is_told_of_once(void **state) {
    (void)state;
    load(GAME DATA "- {id: a, components: {Health: {max: 100}}}\n"
                   "- {id: b, extends: a, components: {Health: {max: {@ambiguous@$mul: 1.005}}}}\n"
                   "- {id: c, extends: b, children: {d: {extends: b}}}\n"
                   "- {id: e, extends: a, components: {Health: {max: {$mul: 1.125}}}}\n"
                   "- {id: f, extends: a, components: {Health: {max: {$mul: 1.00499}}}}\n");
    assert_string_equal(shown("c/d"), "Health{max: 100, regen: 0}");
    assert_string_equal(shown("e"), "Health{max: 113, regen: 0}");
    assert_contains(said(), "in 'b', the numbers as typed give 100.5");
}

static void multiplying_an_unset_zero_is_a_warning(void **state) {
    (void)state;
    load(TYPES
         "- {component: Odd, fields: {n: {type: i32, default: {@nothing-to-change@$mul: 2}}}}\n"
         "--- kith.yaml\nmods: m\n" DATA
         "- {id: base, abstract: true, components: {Tank: {shots: 3}, Resist: {by: {ice: 1}}}}\n"
         "- {id: twice, abstract: true, components: {Tank: {shots: {@nothing-to-change@$mul: "
         "2}}}}\n"
         "- {id: early, extends: [twice, base]}\n"
         "- {id: late, extends: [base, twice]}\n"
         "- {id: other, extends: twice}\n"
         "- id: a\n"
         "  components: {Look: {at: {x: {$add: 1, @nothing-to-change@$mul: 2}}}}\n"
         "  relations: {Tows: {.: {slack: {@nothing-to-change@$mul: 2}}}}\n"
         "  children: {b: {extends: base, components: {Tank: {shots: null}}}}\n"
         "--- m/data/a.yaml\n"
         "- {patch: base, components: {Resist: {by: {ise: {@nothing-to-change@$mul: 2}}}}}\n"
         "- {patch: a, children: {b: {components: {Tank: {shots: {@nothing-to-change@$mul: "
         "2}}}}}}\n");
    assert_contains(said(), "in 'other', '$mul' multiplies 0, since nothing has set 'shots'");
    assert_contains(said(), "nothing has set 'ise'");
}

static void a_zero_that_was_set_may_be_multiplied(void **state) {
    (void)state;
    load(TYPES DATA
         "- {id: twice, abstract: true, components: {Tank: {shots: {$mul: 2}}}}\n"
         "- {id: gone, extends: twice, components: {$remove: Tank}}\n"
         "- id: a\n"
         "  components: {Tank: {shots: 0, fuel: 1}, Look: {at: [0, 1]}, Resist: {by: {a: -0.0}}}\n"
         "  relations: {Tows: {.: {slack: 0}}}\n"
         "- {patch: a, components: {Tank: {fuel: {$add: -1}, mix: {$add: 0.1}}}}\n"
         "- id: b\n"
         "  extends: [a, twice]\n"
         "  components: {Tank: {shots: {$mul: 3}, fuel: {$mul: 2}}, Look: {at: {x: {$mul: 2}}},\n"
         "               Resist: {by: {a: {$mul: 2}}}}\n"
         "  relations: {Tows: {.: {slack: {$mul: 2}}}}\n");
    load(TYPES DATA
         "- {id: a, components: {Tank: {@unknown-field@shot: 1}, Resist: {by: @wrong-type@1}}}\n"
         "- {id: b, extends: a, components: {Tank: {shots: {$mul: 2}}, Resist: {by: {a: {$mul: "
         "2}}}}}\n"
         "- {id: c, extends: @unknown-definition@x, components: {Tank: {shots: {$mul: 2}}}}\n");
}

static void a_mixin_is_warned_only_of_removals_that_never_work(void **state) {
    (void)state;
    load(GAME DATA
         "- id: orc\n"
         "  components: {Enemy: , Tags: {all: [a]}, Resist: {by: {a: 1}}}\n"
         "  children: {axe: , pet: {components: {Enemy: }}}\n"
         "- {id: ghostly, abstract: true, components: {Ghost: }}\n"
         "- id: calm\n"
         "  abstract: true\n"
         "  components:\n"
         "    $remove: [Enemy, @nothing-to-remove@Ghost]\n"
         "    Tags: {all: {$remove: [a, @nothing-to-remove@b]}}\n"
         "    Resist: {by: {$remove: [a, @nothing-to-remove@b]}}\n"
         "  children: {$remove: axe, pet: {components: {$remove: Enemy}}}\n"
         "- {id: unused, abstract: true, extends: [ghostly, calm]}\n"
         "- {id: monk, extends: calm}\n"
         "- {id: guest, abstract: true, extends: [orc, calm]}\n"
         "- {id: inn, children: {first: {extends: guest}}}\n"
         "- {id: lone, abstract: true, components: {$remove: @nothing-to-remove@Enemy}}\n");
}

static void a_variant_merges_only_into_its_case(void **state) {
    (void)state;
    load(TYPES DATA
         "- id: a\n"
         "  components: {Kit: {spells: {x: Heal}, charm: {Ward: {power: 2, turns: 3, then: "
         "Heal}}}}\n"
         "- id: b\n"
         "  extends: a\n"
         "  components:\n"
         "    Kit:\n"
         "      spells: {x: {@nothing-to-change@$merge: Stun}, y: {@nothing-to-change@$merge: "
         "Heal}}\n"
         "      charm: {$merge: {Ward: {power: {$mul: 4}, then: {$merge: {Heal: {by: {$add: "
         "1}}}}}}}\n"
         "- {id: c, extends: a, components: {Kit: {charm: {Ward: {power: {@nothing-to-change@$mul: "
         "4}}}}}}\n");
    assert_string_equal(shown("b"), "Kit{spells: {x: {Heal: {by: 5}}, y: null}, "
                                    "charm: {Ward: {power: 8, turns: 3, then: {Heal: {by: 6}}}}}");
    load(GAME DATA "- {id: a, components: {Use: {effect: Heal}}}\n"
                   "- {id: b, extends: a, components: {Use: {effect: {$merge: {Heal: {by: "
                   "@out-of-range@{$mul: 1e10}}}}}}}\n"
                   "- {id: c, components: {Use: {effect: {$merge: @unknown-value@Hael}}}}\n"
                   "- {id: d, extends: c, components: {Use: {effect: {$merge: Heal}}}}\n"
                   "- {id: e, components: {Use: {effect: {@empty-value@$merge: }}}}\n");
    assert_contains(said(), "Use.effect.Heal.by comes to");
}

static void a_default_may_merge_into_a_variant(void **state) {
    (void)state;
    load("--- schemas/a.yaml\n"
         "- {component: A, fields: {s: {type: S, default: {v: {$merge: {C: {n: {$mul: 3}}}}}}}}\n"
         "- {struct: S, fields: {v: {type: V, default: {C: {n: 2, m: 1}}}}}\n"
         "- {variant: V, cases: {C: {n: i32, m: i32}}}\n" DATA "{id: a, components: {A: }}\n");
    assert_string_equal(shown("a"), "A{s: {v: {C: {n: 6, m: 1}}}}");
}

static void mods_conflict_field_by_field_within_a_variant(void **state) {
    (void)state;
    load(TYPES "--- kith.yaml\nmods: [one, two]\n" DATA
               "{id: a, components: {Kit: {spells: {w: Heal, x: Heal, y: Heal, z: Heal}, charm: "
               "Ward}}}\n"
               "--- one/data/a.yaml\n"
               "patch: a\n"
               "components:\n"
               "  Kit:\n"
               "    charm: {$merge: {Ward: {power: 1, then: Stun}}}\n"
               "    spells: {w: Heal, x: Heal, y: Stun, z: {$merge: {Heal: {by: 1}}}}\n"
               "--- two/data/a.yaml\n"
               "patch: a\n"
               "components:\n"
               "  Kit:\n"
               "    charm: {$merge: {Ward: {power: @mod-conflict@2, turns: 2}}}\n"
               "    spells:\n"
               "      w: {$merge: {Heal: {by: {$mul: 2}}}}\n"
               "      x: {$merge: {Heal: {by: @mod-conflict@2}}}\n"
               "      y: {@nothing-to-change@$merge: {Heal: {by: 2}}}\n"
               "      z: @mod-conflict@Stun\n");
    assert_contains(said(), "both change a's Kit.charm.Ward.power");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        loader_test(a_bound_that_only_noise_misses_is_met),
        loader_test(a_half_that_noise_tips_is_told_of_once),
        loader_test(multiplying_an_unset_zero_is_a_warning),
        loader_test(a_zero_that_was_set_may_be_multiplied),
        loader_test(a_mixin_is_warned_only_of_removals_that_never_work),
        loader_test(a_variant_merges_only_into_its_case),
        loader_test(a_default_may_merge_into_a_variant),
        loader_test(mods_conflict_field_by_field_within_a_variant),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
