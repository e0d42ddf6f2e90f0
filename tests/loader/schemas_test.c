/* Declaring types, and what a faulty declaration does and does not cause. */
#include "fixture.h"

#define SCHEMAS "--- schemas/a.yaml\n"

static void declarations_reach_the_registry(void **state) {
    (void)state;
    load(SCHEMAS "- component: Bag\n"
                 "  doc: Holds things.\n"
                 "  formerly: Sack\n"
                 "  provides: Storage\n"
                 "  fields:\n"
                 "    open: bool\n"
                 "    slots: {type: list<u16>, owned: true, max: 9, doc: Ids., formerly: [all]}\n"
                 "- {enum: Mood, values: [calm, {name: cross, doc: Angry., formerly: [mad]}]}\n"
                 "- {variant: Act, cases: {Go: {$formerly: [Run], $doc: Moves., far: f32}}}\n");
    const kith_type *bag = kith_type_find(last.registry, "Bag");
    assert_string_equal(bag->doc, "Holds things.");
    assert_string_equal(bag->formerly.items[0], "Sack");
    assert_string_equal(bag->provides, "Storage");
    const kith_type_field *slots = kith_type_find_field(bag, "slots");
    assert_true(slots->owned && slots->max.type->kind == KITH_KIND_U16 && !slots->min.type);
    assert_string_equal(slots->formerly.items[0], "all");
    const kith_type_case *cross = &kith_type_find(last.registry, "Mood")->cases[1];
    assert_string_equal(cross->doc, "Angry.");
    assert_string_equal(cross->formerly.items[0], "mad");
    const kith_type_case *go = kith_type_find(last.registry, "Act")->cases;
    assert_string_equal(go->formerly.items[0], "Run");
    assert_string_equal(go->doc, "Moves.");
    assert_int_equal(go->type->field_count, 1);
}

static void defaults_build_on_later_declarations(void **state) {
    (void)state;
    load(SCHEMAS
         "- {component: Plan, fields: {root: {type: Node, default: {act: {All: {}}}}}}\n"
         "- struct: Node\n"
         "  fields:\n"
         "    act: Act\n"
         "    kids: {type: list<Node>, default: [{kids: []}]}\n"
         "    size: {type: u8, default: 2}\n"
         "- {variant: Act, cases: {All: {of: {type: list<Act>, default: [Rest]}}, Rest: }}\n" DATA
         "{id: a, components: {Plan: }}\n");
    assert_string_equal(shown("a"), "Plan{root: {act: {All: {of: [{Rest: {}}]}}, "
                                    "kids: [{act: null, kids: [], size: 2}], size: 2}}");
}

static void what_contains_itself_is_a_cycle(void **state) {
    (void)state;
    load(SCHEMAS "- {struct: B, fields: {a: A}}\n"
                 "- {struct: A, fields: {n: u8, b: @cycle@B}}\n"
                 "- {struct: Node, fields: {kids: {type: list<Node>, default: @cycle@[{}]}}}\n"
                 "- {variant: Act, cases: {Again: {act: {type: Act, default: @cycle@Again}}}}\n"
                 "- {component: C, fields: {a: A, node: Node, act: Act}}\n" DATA
                 "{id: a, components: {C: {a: {b: {a: {}}}, node: {kids: [{}]}, act: Again}}}\n");
}

static void faulty_fields_are_reported_once(void **state) {
    (void)state;
    load(SCHEMAS
         "- component: C\n"
         "  fields:\n"
         "    a: @unknown-type@float\n"
         "    b: @unknown-type@list<strng>\n"
         "    c: {type: u8, min: 5, max: @out-of-range@4, default: @out-of-range@1}\n"
         "    d: {type: string, @unknown-key@min: 1, @unknown-key@has: [C], @unknown-key@owned: "
         "true}\n"
         "    @missing-key@e: {default: 1}\n"
         "    f: {type: i32, @unknown-key@defualt: 1}\n"
         "    g: @unknown-type@C\n"
         "    h: {type: definition, default: @unknown-definition@b, has: @unknown-component@D}\n"
         "    i: {type: list<Need>, default: [@missing-field@{}]}\n"
         "    j: @unknown-type@list[u8]\n"
         "    @bad-name@k l: u8\n"
         "- {struct: Need, fields: {x: {type: u8, required: true}}}\n" DATA
         "{id: a, components: {C: {a: 1.5, b: [x], e: {$mul: 2}, f: @wrong-type@x, k l: 1}}}\n");
    assert_contains(said(), "did you mean 'f32'?");
    assert_contains(said(), "did you mean 'list<string>'?");
    assert_contains(said(), "did you mean 'default'?");
}

static void faulty_declarations_start_no_flood(void **state) {
    (void)state;
    load(SCHEMAS "- {@unknown-key@componnet: A}\n"
                 "- {component: B, @unknown-key@feilds: {x: u8}}\n"
                 "- {component: C, fields: @wrong-type@[x], requires: [A, @unknown-component@Bb]}\n"
                 "- {enum: @missing-key@E}\n"
                 "- {enum: F, values: [a, @duplicate-key@a]}\n"
                 "- {component: D, fields: {e: E}}\n"
                 "- {struct: @duplicate-id@D}\n"
                 "- {struct: @duplicate-id@i32}\n"
                 "- {component: @duplicate-id@EntityIdentifier}\n"
                 "- {struct: @bad-name@list<D>}\n"
                 "- @missing-key@{id: goblin}\n"
                 "- @wrong-type@Health\n"
                 "--- schemas/b.json\n{\"component\": \"Broken\" @syntax@\"fields\": {}}\n" DATA
                 "{id: a, components: {A: {x: 1}, B: {x: 1}, C: {x: 1}, D: {e: x}, Broken: ,\n"
                 "                     @unknown-component@Other: , @unknown-component@F: }}\n");
    assert_contains(said(), "a definition belongs in a data folder");
    load(SCHEMAS "doc: Pasted.\n@syntax@component:\xc2\xa0"
                 "A\nfields: {}\n" DATA "{id: a, components: {A: }}\n");
    assert_contains(said(), "no-break space");
}

static void an_entity_lies_only_beneath_an_owned_list(void **state) {
    (void)state;
    load(SCHEMAS "- {struct: Post, fields: {guard: entity}}\n"
                 "- {variant: Act, cases: {Go: {to: @wrong-type@Post}}}\n"
                 "- {struct: Kit, fields: {all: {type: list<u8>, @unknown-key@owned: true}}}\n"
                 "- component: C\n"
                 "  fields:\n"
                 "    fine: {type: list<Post>, owned: true}\n"
                 "    shared: @wrong-type@list<Post>\n"
                 "    named: @wrong-type@map<entity>\n"
                 "    nested: {type: @wrong-type@list<list<entity>>, owned: true}\n");
}

static void a_provider_counts_as_what_it_provides(void **state) {
    (void)state;
    load(SCHEMAS "- {component: Grid, provides: Place}\n"
                 "- {component: Free, provides: Place}\n"
                 "- {component: Walks, requires: Place}\n"
                 "- {component: Nowhere, conflicts: [Place]}\n"
                 "- {component: Goal, fields: {all: {type: list<definition>, has: [Place]}}}\n" DATA
                 "- {id: fine, components: {Walks: , Grid: , Goal: {all: [fine, "
                 "@missing-component@lost]}}}\n"
                 "- {id: @missing-component@lost, components: {Walks: }}\n"
                 "- {id: @conflict@both, abstract: true, components: {Grid: , Free: }}\n"
                 "- {id: heir, extends: both}\n"
                 "- {id: @conflict@torn, components: {Nowhere: , Free: }}\n"
                 "- {id: direct, components: {@unknown-component@Place: }}\n");
    assert_contains(said(), "Free and Grid both provide Place");
    assert_contains(said(), "list a component that provides it");
    load(SCHEMAS "- {component: A, provides: @conflict@B}\n"
                 "- {component: B, provides: C}\n"
                 "- {component: D, provides: @wrong-type@S}\n"
                 "- {component: E, provides: E}\n"
                 "- {struct: S}\n");
}

static void a_former_name_leads_to_one_thing(void **state) {
    (void)state;
    load(SCHEMAS
         "- {component: A, formerly: [Old, @former-name@B]}\n"
         "- {enum: E, formerly: @former-name@Old, values: [a, {name: b, formerly: "
         "@former-name@a}]}\n"
         "- component: B\n"
         "  fields: {x: {type: u8, formerly: w}, y: {type: u8, formerly: @former-name@w}}\n" DATA
         "- {id: a, formerly: [old, @former-name@b], components: {B: {@unknown-field@w: 1}}}\n"
         "- {id: b, formerly: [@former-name@old], components: {@unknown-component@Old: }}\n"
         "- {id: c, extends: @unknown-definition@old}\n"
         "- {id: @former-name@d, children: {x: {formerly: w}, y: {formerly: w}}}\n");
    assert_contains(said(), "it was renamed to 'x'");
    assert_contains(said(), "it was renamed to 'A'");
    assert_contains(said(), "it was renamed to 'a'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        loader_test(declarations_reach_the_registry),
        loader_test(defaults_build_on_later_declarations),
        loader_test(what_contains_itself_is_a_cycle),
        loader_test(faulty_fields_are_reported_once),
        loader_test(faulty_declarations_start_no_flood),
        loader_test(an_entity_lies_only_beneath_an_owned_list),
        loader_test(a_provider_counts_as_what_it_provides),
        loader_test(a_former_name_leads_to_one_thing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
