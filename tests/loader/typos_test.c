/* The mistakes that people make as they type and save, and what they are told. */
#include "fixture.h"

#define COMPONENTS "id: a\ncomponents:\n"

typedef struct typo {
    const char *project;
    const char *help;
} typo;

static void assert_typos(const char *start, const typo *typos, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char project[4096];
        (void)snprintf(project, sizeof project, "%s%s\n", start, typos[i].project);
        load(project);
        assert_contains(said(), typos[i].help);
    }
}

static void a_key_at_the_wrong_depth_is_shown_its_place(void **state) {
    (void)state;
    static const typo typos[] = {
        {COMPONENTS "  Health:\n  @unknown-component@max: 3\n  @unknown-component@regen: 1",
         "'regen' belongs under 'Health': indent it further"},
        {COMPONENTS "  Key:\n  @unknown-component@door: red", "'door' belongs under 'Key'"},
        {COMPONENTS "  Health:\n    max: 3\n@unknown-key@regen: 1", "belongs under 'Health'"},
        {COMPONENTS "@unknown-key@Enemy:", "'Enemy' belongs under 'components'"},
        {COMPONENTS "  Look:\n    at:\n      x: 1\n    @unknown-field@y: 2", "under 'at'"},
        {COMPONENTS "  Loot:\n    drops:\n    - item: a\n    @unknown-field@odds: 1",
         "'odds' belongs under 'drops'"},
        {COMPONENTS "  Use:\n    effect:\n      @wrong-type@Heal:\n      by: 3", "under 'Heal'"},
        {COMPONENTS "  Enemy:\n  @unknown-component@extends: b",
         "'extends' belongs beside 'components': it is indented too far"},
        {COMPONENTS "  Health:\n    @unknown-field@Enemy:", "'Enemy' belongs beside 'Health'"},
        {"id: a\nchildren:\n  gun:\n  extends: @wrong-type@b", "'extends' belongs under 'gun'"},
        {"id: a\nchildren:\n  gun:\n  components:\n    @unknown-key@Enemy:",
         "'components' belongs under 'gun'"},
        {"{id: a, components: {Health: {}, @unknown-component@max: 3}}", "under 'Health'\n"},
        {"- id: a\n  @duplicate-key@id: b", "it needs its own '- '"},
    };
    assert_typos(GAME DATA, typos, KITH_COUNT(typos));
}

static void so_is_one_in_a_schema(void **state) {
    (void)state;
    static const typo typos[] = {
        {"fields:\n@unknown-key@x: i32", "'x' belongs under 'fields'"},
        {"fields:\n  x:\n    type: i32\n  default: @unknown-type@3", "'default' belongs under 'x'"},
        {"fields:\n  x: i32\n  requires: @wrong-type@[B]", "'requires' belongs beside 'fields'"},
        {"fields:\n  x: @unknown-type@3", "a default is written {type: f32, default: 3}"},
        {"fields:\n  x: {type: i32, doc: Big, @unknown-key@or not.}", "put quotes around text"},
    };
    assert_typos("--- schemas/a.yaml\ncomponent: A\n", typos, KITH_COUNT(typos));
}

static void stray_punctuation_is_named(void **state) {
    (void)state;
    static const typo typos[] = {
        {"  Use: {effect: @unknown-value@“Stun”}", "these quotes are curly"},
        {"  Summon: {what: @unknown-definition@‘b’}", "these quotes are curly"},
        {"  Health: {regen: @wrong-type@−3}", "minus sign (U+2212)"},
        {"  Health:\n    max: @wrong-type@3 // at first", "a comment in YAML starts with '#'"},
        {"  Health:\n    max: @wrong-type@3,", "does not end in ','"},
        {"  Health:\n    max: @wrong-type@$mul 2", "as in {$mul: 2}"},
        {"  Health: {@unknown-field@max = 3}", "written 'key: value'"},
        {"  Key: {door: Red, @unknown-field@then blue}", "put quotes around text that has one"},
        {"  Look: {at: @wrong-type@[1,5, 2,5]}", "write numbers as 1.5"},
        {"  Look: {at: {@unknown-key@$mul: 2}}", "as in {x: {$mul: ...}}"},
        {"  Enemy:\n@unknown-key@parent: b", "did you mean 'extends'?"},
    };
    assert_typos(GAME DATA COMPONENTS, typos, KITH_COUNT(typos));
    load(DATA "- @unknown-key@name: a\n- {id: b, extends: a}\n");
    assert_contains(said(), "did you mean 'id'?");
}

static void a_colon_within_a_name_is_no_slip(void **state) {
    (void)state;
    load("--- schemas/a.yaml\ncomponent: core:Health\n" DATA COMPONENTS
         "  @unknown-component@core:Helth: {}\n");
    assert_contains(said(), "did you mean 'core:Health'?");
}

static void what_may_be_misread_is_a_warning(void **state) {
    (void)state;
    load(GAME DATA COMPONENTS "  Key:\n    door: @ambiguous@Gate #2\n"
                              "  Look: {at: [1,@ambiguous@05], image: @ambiguous@“a.png”}\n");
    assert_string_equal(shown("a"), "Key{door: Gate} Look{at: [1, 5], image: “a.png”}");
    load(GAME DATA COMPONENTS "  Key:\n    door: Gate # 2\n"
                              "  Look: {at: [1,0.5], image: '“a.png”'}\n");
    assert_string_equal(shown("a"), "Key{door: Gate} Look{at: [1, 0.5], image: “a.png”}");
}

static void a_warning_does_not_undo_a_removal(void **state) {
    (void)state;
    load(GAME DATA
         "- {id: a, components: {Tags: {all: ['“x”', y]}}}\n"
         "- {id: b, extends: a, components: {Tags: {all: {$remove: [@ambiguous@“x”]}}}}\n");
    assert_string_equal(shown("b"), "Tags{all: [y]}");
}

static void an_operator_must_say_something(void **state) {
    (void)state;
    load(GAME DATA "$schema: a.json\n" COMPONENTS "  @empty-value@$remove:\n"
                   "  Health: {max: {@unknown-key@$schema: 1}}\n"
                   "  Resist: {by: {@empty-value@$remove: }}\n");
    assert_contains(said(), "list what to remove");
}

static void a_fault_that_a_patch_brings_leads_to_the_patch(void **state) {
    (void)state;
    static const typo typos[] = {
        {"@missing-component@b, extends: a}\n--- data/b.yaml\n"
         "{patch: b, components: {Regrow: , $remove: Health}}",
         "a patch has a part in this data/b.yaml:1:25"},
        {"@conflict@b, extends: a}\n--- data/b.yaml\n{patch: b, components: {Ghost: }}",
         "a patch has a part in this data/b.yaml:1:25"},
        {"@missing-field@b, extends: a}\n--- data/b.yaml\n{patch: a, components: {Key: }}",
         "a patch has a part in this data/b.yaml:1:25"},
    };
    assert_typos(GAME DATA "- {id: a, abstract: true, components: {Health: }}\n- {id: ", typos,
                 KITH_COUNT(typos));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        loader_test(a_key_at_the_wrong_depth_is_shown_its_place),
        loader_test(so_is_one_in_a_schema),
        loader_test(stray_punctuation_is_named),
        loader_test(a_colon_within_a_name_is_no_slip),
        loader_test(what_may_be_misread_is_a_warning),
        loader_test(a_warning_does_not_undo_a_removal),
        loader_test(an_operator_must_say_something),
        loader_test(a_fault_that_a_patch_brings_leads_to_the_patch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
