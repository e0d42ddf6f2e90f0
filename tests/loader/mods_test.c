/* Constants, the order of mods, and what a patch may change beyond a body. */
#include "fixture.h"

static const char *layers(void) {
    const kith_names mods = kith_registry_mods(last.registry);
    kith_text_truncate(&last.text, 0);
    for (size_t i = 0; i < mods.count; i++) {
        kith_text_format(&last.text, "%s ", mods.items[i]);
    }
    return kith_text_string(&last.text);
}

static void a_constant_is_typed_where_it_is_used(void **state) {
    (void)state;
    load(GAME CRAFT DATA
         "- id: a\n"
         "  components:\n"
         "    Health: {max: {$const: n}, regen: {$add: {$const: n}}}\n"
         "    Tags: {all: {$add: {$const: words}}}\n"
         "    Marks: {all: [{$const: n}]}\n"
         "    Look: {at: [{$const: n}, 1]}\n"
         "    Gold: {roll: [1, {$const: n}]}\n"
         "    Use: {effect: {$const: heal}}\n"
         "    Lamp: {$const: lamp}\n"
         "--- data/b.json\n"
         "[{\"id\": \"b\", \"components\": {\"Health\": {\"max\": {\"\\u0024const\": \"n\"}}}}]\n"
         "--- data/z.yaml\n"
         "constants: {n: 6, words: [x, y], heal: {Heal: {by: 2}}, lamp: {fuel: 1}}\n");
    assert_string_equal(
        shown("a"),
        "Health{max: 6, regen: 6} Tags{all: [x, y]} Marks{all: [6]} Look{at: [6, 1], image: } "
        "Gold{roll: [1, 6]} Use{effect: {Heal: {by: 2}}} Lamp{fuel: 1, glow: null}");
    assert_string_equal(shown("b"), "Health{max: 6, regen: 0}");
    load("--- schemas/a.yaml\n"
         "{component: A, fields: {a: any}}\n"
         "--- data/a.yaml\n"
         "{id: a, components: {A: {a: {$const: n}}}}\n");
    assert_string_equal(shown("a"), "A{a: {$const: n}}");
}

static void a_later_layer_replaces_a_constant_for_all(void **state) {
    (void)state;
    load(GAME "--- kith.yaml\n"
              "mods: [one, two]\n"
              "--- data/a.yaml\n"
              "- constants: {base: 6, factor: 4}\n"
              "- {id: rat, components: {Health: {max: {$const: base}}}}\n"
              "- {id: ogre, extends: rat, components: {Health: {max: {$mul: {$const: factor}}}}}\n"
              "--- one/data/a.yaml\n"
              "constants: {factor: 9, own: 1}\n"
              "--- two/data/a.yaml\n"
              "constants: {@mod-conflict@factor: 5, own: 2}\n");
    assert_string_equal(shown("ogre"), "Health{max: 30, regen: 0}");
}

static void mistakes_with_constants(void **state) {
    (void)state;
    load(GAME
         "--- schemas/a.yaml\n"
         "{component: A, fields: {a: {type: u8, default: {@unknown-key@$const: base}}}}\n"
         "--- data/a.yaml\n"
         "- constants: {base: 6, title: Chief, twice: 1, op: {@unknown-key@$mul: 2}, zero: 0}\n"
         "- constants: {@duplicate-id@twice: x}\n"
         "- {id: a, components: {Health: {max: {$const: @unknown-value@bsae}}}}\n"
         "- {id: b, components: {Health: {max: @wrong-type@{$const: title}}}}\n"
         "- {id: c, components: {Health: {max: {$const: twice}, regen: {$const: op}}}}\n"
         "- {id: d, components: {Summon: {what: @unknown-definition@{$const: title}}}}\n"
         "- {id: e, components: {Health: {max: @out-of-range@{$mul: {$const: zero}}}}}\n"
         "- {id: f, components: {Health: {max: 1, @unknown-key@$const: base}}}\n"
         "- {id: g, components: {Health: {max: {$const: hidden}}}}\n"
         "--- data/b.yaml\n"
         "constants: {hidden: 1, x: @syntax@*y}\n");
    assert_contains(said(), "did you mean 'base'?");
    assert_contains(said(),
                    "not 'Chief' |  | the constant 'title' is declared here data/a.yaml:1:24");
    assert_contains(said(), "no definition 'Chief' |  | the constant 'title'");
    assert_contains(said(), "the constant 'zero' is declared here");
    load(GAME DATA "- @unknown-key@constant: {z: 1}\n"
                   "- {id: a, components: {Health: {max: {$const: z}}}}\n"
                   "- {id: b, components: {Health: {max: @wrong-type@$y}}}\n"
                   "- {id: c, components: {Health: {max: @wrong-type@{const: x}}}}\n");
    assert_contains(said(), "did you mean 'constants'?");
    assert_contains(said(), "a constant is used as {$const: y}");
    assert_contains(said(), "a constant is used as {$const: x}");
}

static void a_patch_changes_parents_and_hides(void **state) {
    (void)state;
    load(GAME "--- kith.yaml\n"
              "mods: m\n"
              "--- data/a.yaml\n"
              "- {id: soft, abstract: true, components: {Health: {max: 1}, Enemy: }}\n"
              "- {id: tough, abstract: true, components: {Health: {max: 30}}}\n"
              "- {id: rat, components: {Tags: }}\n"
              "- {id: cat, extends: [tough, soft]}\n"
              "- {id: kit, extends: cat}\n"
              "- {id: dog, extends: [tough, soft]}\n"
              "- {id: bat}\n"
              "- {id: top, extends: bat}\n"
              "--- m/data/a.yaml\n"
              "- {patch: rat, extends: {$add: [tough]}}\n"
              "- {patch: cat, extends: {$remove: [soft, @nothing-to-remove@gone]}}\n"
              "- {patch: dog, extends: {$add: tough}}\n"
              "- {patch: top, extends: {$remove: bat}}\n"
              "- {patch: bat, abstract: true, extends: {$add: top}}\n"
              "- {patch: soft, abstract: false}\n");
    assert_string_equal(shown("rat"), "Health{max: 30, regen: 0} Tags{all: []}");
    assert_string_equal(shown("kit"), "Health{max: 30, regen: 0}");
    assert_string_equal(shown("dog"), "Health{max: 30, regen: 0} Enemy{}");
    assert_true(
        kith_static_data(last.registry, kith_static_id_find(last.registry, "bat"))->abstract);
    assert_false(
        kith_static_data(last.registry, kith_static_id_find(last.registry, "soft"))->abstract);
    load(GAME DATA "- {id: a, components: {Loot: {drops: [{item: @abstract-definition@b}]}}}\n"
                   "- {id: b}\n"
                   "- {patch: b, abstract: true}\n"
                   "- {id: c}\n"
                   "- {patch: c, extends: {$add: @cycle@c}}\n");
    assert_contains(said(), "this patch makes it so");
}

static void mods_that_choose_differently_conflict(void **state) {
    (void)state;
    load(GAME CRAFT "--- kith.yaml\nmods: [one, two]\n" DATA
                    "- {id: p}\n- {id: q}\n- {id: r}\n- {id: s}\n"
                    "- {id: a, extends: [p, q], modes: {x: , y: }}\n"
                    "- {id: b}\n"
                    "- {record: Reagent, id: tar}\n"
                    "--- one/data/a.yaml\n"
                    "- {patch: a, abstract: true, extends: {$remove: [p, q], $add: [r, s]}}\n"
                    "- {patch: a, modes: {x: {group: g}, y: {group: g}}}\n"
                    "- {patch: b, abstract: true, extends: {$add: p}}\n"
                    "- {record: Reagent, patch: tar, abstract: true}\n"
                    "--- two/data/a.yaml\n"
                    "- patch: @mod-conflict@a\n"
                    "  abstract: false\n"
                    "  extends: {$remove: [q, @mod-conflict@r, s], $add: [@mod-conflict@p, s]}\n"
                    "  modes: {x: {group: g}, @mod-conflict@y: {group: null}}\n"
                    "- {patch: b, abstract: true, extends: {$add: [p, q]}}\n"
                    "- {record: Reagent, patch: @mod-conflict@tar, abstract: false}\n");
    assert_contains(said(), "both change a's 'abstract'");
    assert_contains(said(), "both change a's parent r");
}

static void an_optional_patch_is_checked_only_if_it_applies(void **state) {
    (void)state;
    load(GAME CRAFT DATA
         "- {patch: dragon, optional: true, oops: 1, components: {Hoard: , Summon: {what: imp}}}\n"
         "- {record: Spell, patch: bolt, optional: true, fields: {a: 1}}\n"
         "- {id: rat}\n"
         "- {patch: rat, optional: true, components: {Enemy: }}\n"
         "- {id: half, abstract: true, components: {Key: }}\n"
         "- {patch: imp, optional: true, components: {Fang: {effect: half}}}\n");
    assert_string_equal(shown("rat"), "Enemy{}");
    load(GAME CRAFT DATA
         "- {id: rat}\n"
         "- {patch: rat, optional: true, components: {@unknown-component@Hoard: }}\n"
         "- {patch: @unknown-definition@imp, optional: false}\n");
}

static void a_mod_loads_once_at_its_last_place_or_when_needed(void **state) {
    (void)state;
    load("--- kith.yaml\n"
         "mods: [a, b, c, d]\n"
         "--- a/kith.yaml\n"
         "mods: [../common]\n"
         "--- b/kith.yaml\n"
         "{mods: [../common], name: Big Bad}\n"
         "--- c/kith.yaml\n"
         "needs: [../lib, ../d, ..]\n"
         "--- d/kith.yaml\n"
         "needs: ../lib\n"
         "--- common/kith.yaml\n"
         "--- lib/kith.yaml\n");
    assert_string_equal(layers(), "a Big Bad common lib d c ");
    load("--- kith.yaml\n"
         "mods: [a, b, c, @conflict@c]\n"
         "--- a/kith.yaml\n"
         "{needs: @cycle@../b, name: x}\n"
         "--- b/kith.yaml\n"
         "needs: [../a, @file@../gone]\n"
         "--- c/kith.yaml\n"
         "name: @conflict@x\n");
}

static void the_options_add_mods(void **state) {
    (void)state;
    shelf files = {0};
    shelf_put_all(
        &files, "--- kith.yaml\nmods: [a, b]\n--- a/kith.yaml\n--- b/kith.yaml\n--- c/kith.yaml\n");
    kith_load_options options = shelf_options(&files);
    options.mods = (const char *[]){"./c/", "a", "gone", NULL};
    options.mod_count = 2;
    (void)forget_last(NULL);
    last.registry = kith_registry_create(NULL);
    assert_int_equal(kith_load_with(last.registry, &options, NULL), KITH_OK);
    assert_string_equal(layers(), "b c a ");
    options.no_mods = true;
    assert_int_equal(kith_load_with(last.registry, &options, NULL), KITH_OK);
    assert_string_equal(layers(), "c a ");
    options.mod_count = 3;
    assert_int_equal(kith_load_with(last.registry, &options, &last.diagnostics), KITH_ERROR_DATA);
    assert_contains(said(), "gone:0:0 error file: this mod's folder does not exist");
    options.mod_count = 4;
    assert_int_equal(kith_load_with(last.registry, &options, NULL), KITH_ERROR_ARGUMENT);
    shelf_release(&files);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        loader_test(a_constant_is_typed_where_it_is_used),
        loader_test(a_later_layer_replaces_a_constant_for_all),
        loader_test(mistakes_with_constants),
        loader_test(a_patch_changes_parents_and_hides),
        loader_test(mods_that_choose_differently_conflict),
        loader_test(an_optional_patch_is_checked_only_if_it_applies),
        loader_test(a_mod_loads_once_at_its_last_place_or_when_needed),
        loader_test(the_options_add_mods),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
