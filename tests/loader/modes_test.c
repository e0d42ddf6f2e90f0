/* Modes. */
#include "fixture.h"

static void modes_apply_to_the_finished_definition(void **state) {
    (void)state;
    load(GAME CRAFT DATA
         "- id: wolf\n"
         "  components: {Health: {max: 8}, Enemy: }\n"
         "  modes:\n"
         "    cub: {group: age, components: {Gold: {roll: 1}, Health: {max: 2}}}\n"
         "    elder: {group: age, components: {Gold: {roll: 2}}}\n"
         "    tame: {components: {Health: {max: {$mul: 2.5}}, $remove: [Enemy]}}\n"
         "- id: dire\n"
         "  extends: wolf\n"
         "  components: {Health: {max: 20}}\n"
         "  modes: {tame: {components: {Health: {max: {$add: 1}}}}, $remove: [elder]}\n"
         "- {id: odd, extends: wolf, modes: {cub: {$replace: {}}, elder: {group: null}}}\n"
         "- {id: den, children: {pup: {extends: wolf, components: {Health: {max: 4}}}}}\n");
    assert_string_equal(shown_in("dire", "tame"), "Health{max: 51, regen: 0}");
    assert_string_equal(shown_in("wolf", "tame cub"),
                        "Health{max: 20, regen: 0} Gold{roll: [1, 1]}");
    assert_string_equal(shown_in("wolf", "cub elder"),
                        "Health{max: 8, regen: 0} Enemy{} Gold{roll: [2, 2]}");
    assert_string_equal(shown_in("den/pup", "tame"), "Health{max: 10, regen: 0}");
    assert_string_equal(shown("odd"), "Health{max: 8, regen: 0} Enemy{} ~cub() ~elder(+Gold{roll: "
                                      "[2, 2]}0) ~tame(-Enemy+Health{max: 20, regen: 0}0)");
}

static void a_mode_knows_which_fields_it_sets(void **state) {
    (void)state;
    load(GAME CRAFT DATA "- id: a\n"
                         "  components: {Health: {max: 8}}\n"
                         "  modes:\n"
                         "    one: {components: {Health: {regen: 1}, Enemy: }}\n"
                         "    all: {components: {Health: {$replace: {regen: 2}}}}\n"
                         "    calm: {components: {$remove: [Enemy, @nothing-to-remove@Ghost]}}\n");
    assert_string_equal(shown("a"),
                        "Health{max: 8, regen: 0} ~one(+Health{max: 8, regen: 1}1+Enemy{}) "
                        "~all(+Health{max: 10, regen: 2}01) ~calm(-Enemy-Ghost)");
}

static void each_mode_is_checked_once(void **state) {
    (void)state;
    load(GAME CRAFT DATA
         "- id: fox\n"
         "  components: {Health: }\n"
         "  modes: {sick: {components: {Health: {max: @out-of-range@{$add: -10}}}}}\n"
         "- {id: cub, extends: fox}\n"
         "- id: @missing-component@@conflict@@missing-field@elk\n"
         "  components: {Health: , Regrow: }\n"
         "  modes:\n"
         "    dead: {components: {$remove: Health}}\n"
         "    spook: {components: {Ghost: }}\n"
         "    locked: {components: {Key: }}\n"
         "- {id: calf, extends: elk}\n"
         "- id: @missing-component@@missing-field@bad\n"
         "  components: {Regrow: , Key: , Gold: {roll: @out-of-range@{$add: -1}}}\n"
         "  modes: {a: {components: {Key: , Gold: }}, b: }\n"
         "- {id: base, abstract: true, modes: {a: {components: {Regrow: }}}}\n"
         "- {id: c, modes: {a: {components: {Aim: {at: @unknown-entity@gun}}}}}\n"
         "- {id: d, modes: {a: {@unknown-key@children: {}, components: {Regrow: }}}}\n"
         "- {id: @former-name@e, modes: {a: {formerly: x}, b: {formerly: x}}}\n");
    assert_contains(said(), "in 'elk', in the mode 'dead', Regrow requires Health");
    assert_contains(said(), "the mode is written here");
    load(GAME DATA
         "- {id: a, components: {Health: }, @unknown-key@mode: {x: {components: {$remove: "
         "Health}}}}\n"
         "- {id: b, extends: a, modes: {x: {components: {Ghost: }}}}\n");
}

static void a_mode_field_names_one_of_its_holders_modes(void **state) {
    (void)state;
    load(GAME CRAFT DATA
         "- id: wolf\n"
         "  components: {Tame: {into: @unknown-value@tmae}}\n"
         "  modes: {tame: {formerly: pet, components: {Tame: {into: @unknown-value@pet}}}}\n"
         "- {id: cub, extends: wolf}\n"
         "- {id: base, abstract: true, components: {Tame: {into: calm}}}\n"
         "- {id: dog, extends: base, modes: {calm: }}\n"
         "- {id: den, modes: {calm: }, children: {pup: {components: {Tame: {into: "
         "@unknown-value@calm}}}}}\n");
    assert_contains(said(), "did you mean 'tame'?");
    assert_contains(said(), "it was renamed to 'tame'");
}

static void mods_patch_modes(void **state) {
    (void)state;
    load(GAME CRAFT
         "--- kith.yaml\n"
         "mods: [one, two]\n"
         "--- data/a.yaml\n"
         "{id: a, components: {Kit: {parts: [{name: x}]}}, modes: {mad: }}\n"
         "--- one/data/a.yaml\n"
         "- {patch: a, modes: {mad: {components: {Health: {max: 2}}}}}\n"
         "- {patch: a, components: {Kit: {parts: {$merge: [{name: x, odds: 0}]}}, Lamp: {fuel: "
         "1}}}\n"
         "--- two/data/a.yaml\n"
         "- {patch: a, modes: {mad: {components: {Health: {max: @mod-conflict@3}}}}}\n"
         "- {patch: a, components: {Kit: {parts: {$merge: [{name: x, odds: @mod-conflict@1}]}}}}\n"
         "- {patch: a, components: {Lamp: {fuel: @mod-conflict@2}}}\n");
    assert_contains(shown_in("a", "mad"), "Health{max: 3");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        loader_test(modes_apply_to_the_finished_definition),
        loader_test(a_mode_knows_which_fields_it_sets),
        loader_test(each_mode_is_checked_once),
        loader_test(a_mode_field_names_one_of_its_holders_modes),
        loader_test(mods_patch_modes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
