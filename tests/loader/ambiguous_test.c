/* Values that are valid, but were probably meant otherwise. */
#include "fixture.h"

#define TYPES                                                                                      \
    GAME "- {component: Misc, fields: {counts: list<u16>, note: string, extra: any, on: bool}}\n"

static void a_point_before_three_zeros_may_mark_thousands(void **state) {
    (void)state;
    load(TYPES "- {component: A, fields: {n: {type: i32, default: @ambiguous@-25.000}}}\n" DATA
               "- id: a\n"
               "  components:\n"
               "    Health: {max: {$mul: 2.000, $add: @ambiguous@3.000}, regen: 1.000}\n"
               "    Misc: {counts: [@ambiguous@250.000, 0.000, 2.0, 2.0000, 1000.000]}\n"
               "--- data/b.json\n"
               "{\"id\": \"b\", \"components\": {\"Health\": {\"max\": @ambiguous@4.000}}}\n");
    assert_string_equal(shown("b"), "Health{max: 4, regen: 0}");
    assert_contains(said(), "write -25000 or -25");
}

static void a_backslash_in_an_asset_is_told_of_once(void **state) {
    (void)state;
    load(GAME DATA "- {id: a, components: {Look: {image: @ambiguous@art\\a.png}}}\n"
                   "- {id: b, components: {Look: {image: @ambiguous@\"art\\tank.png\"}}}\n"
                   "- {id: c, components: {Tags: {all: [a\\b]}}}\n");
    load(GAME "--- kith.yaml\nassets: art\n--- art/x/a.png\n" DATA
              "{id: a, components: {Look: {image: @unknown-asset@x\\a.png}}}\n");
}

static void an_item_that_is_indented_too_far_joins_the_one_before(void **state) {
    (void)state;
    load(TYPES DATA "id: a\n"
                    "components:\n"
                    "  Tags:\n"
                    "    all:\n"
                    "      - @ambiguous@red\n"
                    "       - blue\n"
                    "      - near - far\n"
                    "      - as cold as\n"
                    "        -5\n"
                    "  Misc:\n"
                    "    note: a pause\n"
                    "      - and more\n"
                    "    extra:\n"
                    "      - @ambiguous@1\n"
                    "        - 2\n");
    assert_contains(shown("a"), "[red - blue, near - far, as cold as -5]");
    load(TYPES DATA "id: a\nextends:\n  - @unknown-definition@b\n    - c\n");
    assert_contains(said(), "one below the other");
    load(TYPES DATA "id: a\ncomponents:\n Misc:\n  counts:\n   - @wrong-type@1\n    - 2\n");
    assert_contains(said(), "one below the other");
}

static void a_value_that_belies_its_tag_is_kept(void **state) {
    (void)state;
    load(TYPES DATA
         "id: @ambiguous@!!float a\n"
         "components:\n"
         "  Tags: {all: [@ambiguous@!!int x, @ambiguous@&b !!null y, !!int 3, !!str z]}\n"
         "  Health: {max: !!int \"7\", regen: @ambiguous@!!int 0.5}\n"
         "  Misc: {on: !!bool yes, extra: [@ambiguous@!!bool maybe, !!float 1.5]}\n");
    assert_contains(shown("a"), "Tags{all: [x, y, 3, z]} Health{max: 7, regen: 0.5}");
}

static void a_rename_is_told_of_before_a_wrong_place(void **state) {
    (void)state;
    load(GAME "- {component: Sign, fields: {text: {type: string, formerly: [doc, Enemy]}}}\n" DATA
              "- {id: a, components: {Sign: {@unknown-field@doc: x, @unknown-field@Enemy: x}}}\n");
    assert_contains(said(), "it was renamed to 'text'");
    assert_null(strstr(said(), "belongs"));
}

static void a_colon_before_a_bracket_is_shown_its_space(void **state) {
    (void)state;
    load(GAME DATA "id: a\ncomponents:\n  Enemy:\n  @unknown-component@Health:{max: 1}\n");
    assert_contains(said(), "write ': {'");
    load(GAME DATA "id: a\ncomponents:\n  Tags:\n    @wrong-type@all:[a]\n");
    assert_contains(said(), "write ': ['");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        loader_test(a_point_before_three_zeros_may_mark_thousands),
        loader_test(a_backslash_in_an_asset_is_told_of_once),
        loader_test(an_item_that_is_indented_too_far_joins_the_one_before),
        loader_test(a_value_that_belies_its_tag_is_kept),
        loader_test(a_rename_is_told_of_before_a_wrong_place),
        loader_test(a_colon_before_a_bracket_is_shown_its_space),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
