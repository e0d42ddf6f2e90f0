/* Inheritance, trees and mods. */
#include "fixture.h"

static const kith_entity_static_data *data_of(const char *id) {
    return kith_static_data(last.registry, kith_static_id_find(last.registry, id));
}

static void a_shared_base_applies_once(void **state) {
    (void)state;
    load(GAME DATA
         "- {id: orc, extends: [tough, quick], components: {Tags: {all: {$add: [orc]}}}}\n"
         "- {id: quick, extends: base, components: {Health: {regen: 3}, Enemy: }}\n"
         "- {id: tough, extends: base, components: {Health: {max: 50, regen: 2}}}\n"
         "- id: base\n"
         "  abstract: true\n"
         "  doc: Not inherited.\n"
         "  components: {Health: {max: 20}, Tags: {all: {$add: [mob]}}}\n");
    assert_string_equal(shown("orc"), "Health{max: 50, regen: 3} Tags{all: [mob, orc]} Enemy{}");
    const kith_entity_static_data *orc = data_of("orc");
    assert_true(!orc->abstract && orc->parent_count == 2 && orc->ancestor_count == 3);
    assert_string_equal(orc->doc, "");
    assert_string_equal(kith_static_id_name(last.registry, orc->ancestors[0]), "base");
    assert_string_equal(kith_static_id_name(last.registry, orc->ancestors[2]), "quick");
}

static void components_are_merged_replaced_or_removed(void **state) {
    (void)state;
    load(GAME DATA
         "- {id: base, components: {Health: {max: 20, regen: 1}, Enemy: }}\n"
         "- {id: same, extends: base, components: {Health: null}}\n"
         "- {id: fresh, extends: base, components: {Health: {$replace: {regen: 2}}}}\n"
         "- {id: again, extends: base, components: {Health: , $remove: [Health]}}\n"
         "- {id: tame, extends: base, components: {$remove: Enemy, EntityIdentifier: }}\n");
    assert_string_equal(shown("same"), "Health{max: 20, regen: 1} Enemy{}");
    assert_string_equal(shown("fresh"), "Health{max: 10, regen: 2} Enemy{}");
    assert_string_equal(shown("again"), "Enemy{} Health{max: 10, regen: 0}");
    assert_string_equal(shown("tame"), "Health{max: 20, regen: 1} EntityIdentifier{}");
}

static void removing_what_was_never_there_is_a_warning(void **state) {
    (void)state;
    load(GAME DATA "- {id: base, components: {Enemy: , Tags: {all: [a]}, Resist: {by: {a: 1}}}}\n"
                   "- id: one\n"
                   "  extends: base\n"
                   "  components:\n"
                   "    $remove: [Enemy, @nothing-to-remove@Health]\n"
                   "    Tags: {all: {$remove: [a, @nothing-to-remove@b]}}\n"
                   "    Resist: {by: {$remove: [a, @nothing-to-remove@b]}}\n"
                   "  children: {$remove: [@nothing-to-remove@hat]}\n"
                   "  relations: {Wields: {$remove: [@nothing-to-remove@hat]}}\n"
                   "- id: two\n"
                   "  extends: [base, one]\n"
                   "  components: {$remove: [Enemy], Tags: {all: {$remove: [a]}},\n"
                   "               Resist: {by: {$remove: [a]}}}\n");
    assert_int_equal(kith_diagnostics_error_count(last.diagnostics), 0);
}

static void what_is_missing_is_reported_at_the_first_concrete_definition(void **state) {
    (void)state;
    load(GAME DATA
         "- {id: base, abstract: true, components: {Key: , Shop: {stock: {a: {odds: 1}}}}}\n"
         "- {id: @missing-field@one, extends: base, components: {Key: {door: x}}}\n"
         "- {id: heir, extends: one, children: {pet: {extends: one}}}\n"
         "- {id: fine, extends: one, components: {Shop: {stock: {a: {item: one}}}}}\n"
         "- {id: @missing-field@unset, extends: fine, components: {Key: {door: null}}}\n"
         "- {id: @missing-component@host, children: {pet: {components: {Regrow: }}}}\n"
         "- {id: later, extends: host}\n"
         "- {id: unused, abstract: true, components: {Loot: {drops: [{}]}}}\n"
         "- {id: used, abstract: true, components: {Loot: {drops: [@missing-field@{}]}}}\n"
         "- {id: left, extends: used, components: {Loot: {drops: {$add: [{item: one}]}}}}\n"
         "- {id: right, extends: used}\n");
    assert_contains(said(), "in 'one', Shop.stock.a.item is required");
    assert_contains(said(), "in 'host/pet', Regrow requires Health");
}

static void a_typo_is_shown_the_right_form(void **state) {
    (void)state;
    load(GAME DATA "- {id: a, @unknown-key@Health: {max: 3}}\n"
                   "- {id: b, children: {c: {@unknown-key@Wields: }}}\n"
                   "- {id: d, components: {Health: @wrong-type@30, Enemy: @wrong-type@false}}\n");
    assert_contains(said(), "list it under 'components'");
    assert_contains(said(), "list it under 'relations'");
    assert_contains(said(), "as in {max: ...}");
    assert_contains(said(), "'$remove: [Enemy]'");
    load("--- schemas/a.yaml\n{component: A, fields: {a: @unknown-type@uint8_t}}\n");
    assert_contains(said(), "did you mean 'u8'?");
}

static void a_mistake_causes_no_others(void **state) {
    (void)state;
    load(GAME DATA
         "- {id: a, components: {@unknown-component@Helth: , Regrow: }}\n"
         "- {id: b, extends: @unknown-definition@gone, components: {Key: , $remove: Enemy}}\n"
         "- {id: c, components: {Key: {@unknown-field@dor: x}, Summon: {what: a}}}\n"
         "- {id: d, components: {Key: {door: @wrong-type@[]}}}\n"
         "- {@unknown-key@ID: e, components: @wrong-type@[Health]}\n"
         "- {id: f, extends: [b, e], components: {Aim: {at: gun}, Regrow: }}\n"
         "- {id: @bad-name@g h, @unknown-key@patch: f}\n"
         "- {id: i, children: {@bad-name@..: , j: @wrong-type@a}, abstract: @wrong-type@maybe}\n"
         "- @missing-key@{component: Health}\n"
         "- @missing-key@{goblin: {components: {}}}\n"
         "- {id: k, extends: [core:hidden, @unknown-definition@missing]}\n"
         "- {id: l, components: {Health: {@unknown-field@Enemy: }, @unknown-component@Wields: }}\n"
         "--- data/b.json\n{\"id\": \"core:hidden\" @syntax@\"doc\": 1}\n");
    assert_contains(said(), "did you mean 'Health'?");
    assert_contains(said(), "write {extends: a}");
    assert_contains(said(), "a schema belongs in a schemas folder");
    assert_contains(said(), "write 'id: goblin'");
    assert_contains(said(), "'Enemy' belongs beside 'Health'");
    assert_contains(said(), "list it under 'relations'");
}

static void a_cycle_is_named_whole_and_once(void **state) {
    (void)state;
    load(GAME DATA "- {id: c, extends: a}\n"
                   "- {id: b, extends: c, components: {Regrow: }}\n"
                   "- {id: a, extends: [fine, @cycle@b]}\n"
                   "- {id: heir, extends: a, components: {Summon: {what: b}}}\n"
                   "- {id: fine}\n"
                   "- {id: box, children: {lid: {extends: @cycle@crate}}}\n"
                   "- {id: crate, extends: box}\n");
    assert_contains(said(), "'a' extends itself: a -> b -> c -> a");
    assert_contains(said(), "'box' contains itself: box -> crate (as a child) -> box");
}

static void children_merge_by_name_or_start_afresh(void **state) {
    (void)state;
    load(GAME DATA "- {id: knife, components: {Health: {max: 3}}, children: {gem: }}\n"
                   "- {id: goblin, children: {left: {extends: knife, doc: Sharp.}, right: "
                   "{extends: knife}, hat: }}\n"
                   "- id: chief\n"
                   "  extends: goblin\n"
                   "  children:\n"
                   "    crown:\n"
                   "    right: {$replace: {components: {Enemy: }}}\n"
                   "    left: {formerly: shiv, components: {Health: {max: {$add: 1}}}}\n"
                   "    $remove: [hat]\n"
                   "- {id: mixed, extends: [knife, chief]}\n");
    assert_string_equal(shown("chief"),
                        "left:[Health{max: 4, regen: 0} gem:[]] right:[Enemy{}] crown:[]");
    assert_string_equal(shown("mixed/left"), "Health{max: 4, regen: 0} gem:[]");
    assert_true(kith_static_data_is_a(data_of("chief/left"), data_of("knife")->id));
    assert_false(kith_static_data_is_a(data_of("chief/right"), data_of("knife")->id));
    assert_string_equal(data_of("chief/left")->doc, "Sharp.");
    assert_string_equal(data_of("chief/left")->formerly.items[0], "shiv");
    assert_string_equal(data_of("chief/left/gem")->name, "chief/left/gem");
    assert_int_equal(data_of("chief")->tree_size, 5);
}

static void paths_are_shortest_from_their_holder(void **state) {
    (void)state;
    load(GAME DATA
         "- id: part\n"
         "  abstract: true\n"
         "  components: {Squad: {all: [../gun, ../gun/./tip/, null, ..]}}\n"
         "  relations: {Wields: {.: {grip: 7}, ../gun: {grip: 8}}}\n"
         "- id: tank\n"
         "  relations: {Wields: {gun: {grip: 2}, ./hull: , hull/../gun: {grip: {$add: 1}}}}\n"
         "  children:\n"
         "    gun: {extends: part, children: {tip: {components: {Aim: {at: ../../gun}}}}}\n"
         "    hull: {components: {Aim: {at: ../gun/tip}}}\n"
         "- {id: wreck, extends: tank, relations: {Wields: {$remove: [./gun]}}, children: {gun: "
         "{relations: {$remove: Wields}}}}\n"
         "- {id: refit, extends: tank, relations: {Wields: {$replace: {.: }}}}\n");
    assert_string_equal(
        shown("tank"),
        "Wields(gun){grip: 3} Wields(hull){grip: 1} gun:[Squad{all: [., tip, null, ..]} "
        "Wields(.){grip: 8} tip:[Aim{at: ..}]] hull:[Aim{at: ../gun/tip}]");
    assert_true(data_of("wreck")->relation_count == 1 && data_of("wreck/gun")->relation_count == 0);
    assert_true(data_of("refit")->relation_count == 1 &&
                *data_of("refit")->relations->target == '.');
}

static void a_path_must_lead_somewhere(void **state) {
    (void)state;
    load(GAME DATA
         "- id: tank\n"
         "  components: {Aim: {at: @unknown-entity@..}, Squad: {all: [gun, @unknown-entity@gnu]}}\n"
         "  relations: {Wields: {hull: , @unknown-entity@gun/tip: }}\n"
         "  children: {gun: {components: {Aim: {at: @unknown-entity@hull}}}, hull: }\n"
         "- {id: heir, extends: tank}\n"
         "- {id: guard, relations: {Wields: {@unknown-entity@spear: }}, children: {spear: }}\n"
         "- {id: unarmed, extends: guard, children: {$remove: spear}}\n");
    assert_contains(said(), "did you mean 'gun'?");
    assert_contains(said(), "did you mean '../hull'?");
    assert_contains(said(), "in 'unarmed', the path 'spear' leads to no child");
}

static void patches_apply_by_layer_then_file_then_position(void **state) {
    (void)state;
    load(GAME
         "--- kith.yaml\nmods: [z, a]\n"
         "--- z/kith.yaml\ndata: patches\nmods: [inner]\n"
         "--- data/b.yaml\n"
         "- {patch: mob, components: {Tags: {all: {$add: [b1]}}}}\n"
         "- {id: mob, components: {Tags: {all: [own]}}}\n"
         "- {id: orc, extends: mob, components: {Tags: {all: {$add: [orc]}}}}\n"
         "- {patch: mob, components: {Tags: {all: {$add: [b2]}}}}\n"
         "--- data/a/a.yaml\n{patch: mob, components: {Tags: {all: {$add: [a]}}}}\n"
         "--- a/data/a.yaml\n{patch: mob, components: {Tags: {all: {$add: [last]}}, Elite: }}\n"
         "--- a/schemas/a.yaml\ncomponent: Elite\n"
         "--- z/inner/data/a.yaml\n{patch: mob, components: {Tags: {all: {$add: [inner]}}}}\n"
         "--- z/patches/a.yaml\n{patch: mob, components: {Tags: {all: {$add: [z]}}}}\n");
    assert_string_equal(shown("orc"), "Tags{all: [own, a, b1, b2, z, inner, last, orc]} Elite{}");
}

static void two_mods_that_set_one_field_are_named(void **state) {
    (void)state;
    load(GAME "--- kith.yaml\nmods: [one, two]\n" DATA
              "- {id: mob, components: {Enemy: , Resist: }, children: {pet: }}\n"
              "- {patch: mob, components: {Health: {max: 2}}}\n"
              "--- one/data/a.yaml\n"
              "- patch: mob\n"
              "  components: {Health: {max: 3, regen: 1}, Look: {at: [1, 1]}, Resist: {by: {a: "
              "1}}, $remove: Enemy}\n"
              "  children: {pet: {components: {Tags: {all: {$add: [a]}}}}}\n"
              "  relations: {Wields: {pet: {grip: 2}}}\n"
              "- {patch: mob, components: {Health: {max: 4}}}\n"
              "--- two/data/a.yaml\n"
              "patch: mob\n"
              "components:\n"
              "  $remove: [Enemy, @mod-conflict@Resist]\n"
              "  Health: {max: @mod-conflict@5, regen: {$mul: 2}}\n"
              "  Look: {at: {x: @mod-conflict@2}, image: a.png}\n"
              "children: {pet: {components: {Tags: {all: @mod-conflict@[b]}}}}\n"
              "relations: {Wields: {pet: {grip: @mod-conflict@3}}}\n");
    assert_contains(said(), "warning mod-conflict: the mods 'one' and 'two' both change mob's "
                            "Health.max; the later, 'two', wins |  | the earlier mod changes it "
                            "here one/data/a.yaml:5:43");
    assert_contains(said(), "mob/pet's Tags.all");
}

static void an_id_is_declared_once_in_all_layers(void **state) {
    (void)state;
    load("--- kith.yaml\nmods: [a]\n" DATA "id: rat\n"
         "--- a/data/a.yaml\n"
         "- id: @duplicate-id@rat\n"
         "- {patch: @unknown-definition@rta}\n"
         "- {patch: rat, extends: @wrong-type@rat}\n");
    assert_contains(said(), "write 'patch: rat' | first defined here data/a.yaml:1:5");
    assert_contains(said(), "did you mean 'rat'?");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        loader_test(a_shared_base_applies_once),
        loader_test(components_are_merged_replaced_or_removed),
        loader_test(removing_what_was_never_there_is_a_warning),
        loader_test(what_is_missing_is_reported_at_the_first_concrete_definition),
        loader_test(a_typo_is_shown_the_right_form),
        loader_test(a_mistake_causes_no_others),
        loader_test(a_cycle_is_named_whole_and_once),
        loader_test(children_merge_by_name_or_start_afresh),
        loader_test(paths_are_shortest_from_their_holder),
        loader_test(a_path_must_lead_somewhere),
        loader_test(patches_apply_by_layer_then_file_then_position),
        loader_test(two_mods_that_set_one_field_are_named),
        loader_test(an_id_is_declared_once_in_all_layers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
