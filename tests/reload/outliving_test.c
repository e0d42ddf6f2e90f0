/* Entities and components that outlive the data they came from, and follow it when it returns. */
#include "reload/studio.h"

#define SCHEMAS                                                                                    \
    "- {component: Blade, fields: {cut: i32, mass: i32}}\n"                                        \
    "- {component: Glow}\n"                                                                        \
    "- {component: Aims, fields: {at: entity}}\n"                                                  \
    "- {relation: Holds}\n"
#define SWORD(fields) "- {id: sword, components: {Blade: {" fields "}}}\n"
#define KNIGHT(children) "- {id: knight, children: {" children "}}\n"
#define ARM "arm: {extends: sword, components: {Blade: {cut: 6}}}"

static kith_entity loot(studio *game, kith_entity from, const char *path) {
    const kith_entity item = kith_child(game->world, from, path);
    assert_ok(kith_reparent(game->world, item, kith_spawn(game->world)));
    return item;
}

static void a_dropped_child_follows_its_base_but_for_its_own_values(void **state) {
    studio *game = *state;
    studio_load(game, SCHEMAS, SWORD("cut: 1, mass: 2") KNIGHT(ARM));
    const kith_entity arm = loot(game, studio_spawn(game, "knight"), "arm");
    studio_edit(game, NULL, SWORD("cut: 6, mass: 3") KNIGHT(""));
    assert_looks(game, arm, "knight/arm(Blade{cut:6 mass:3})");
    studio_edit(game, NULL,
                "- {id: thing}\n"
                "- {id: sabre, formerly: [sword], extends: thing,"
                "   components: {Blade: {cut: 9, mass: 4}, Glow: {}}}");
    assert_looks(game, arm, "knight/arm(Blade{cut:6 mass:4} Glow)");
    const kith_entity_static_data *data = kith_static_data_of(game->world, arm);
    assert_true(kith_static_data_is_a(data, studio_id(game, "thing")));
    assert_non_null(kith_static_data_find(data, "Glow"));

    studio_edit(game, "- {component: Blade, fields: {mass: f32, cut: i32, age: u8}}",
                "- {id: sabre, components: {Blade: {mass: 0.5, age: 7}}}");
    assert_looks(game, arm, "knight/arm(Blade{mass:0.5 cut:6 age:7})");
    studio_edit(game, NULL, "[]");
    assert_looks(game, arm, "knight/arm(Blade{mass:0.5 cut:6 age:7})");
    studio_edit(game, NULL, KNIGHT("arm: {components: {Blade: {cut: 2}}}"));
    assert_looks(game, arm, "knight/arm(Blade{mass:0 cut:2 age:0})");
}

#define JEWELLED(mass) "- {id: sword, children: {gem: {components: {Blade: {mass: " mass "}}}}}\n"

static void what_a_dropped_child_inherited_beneath_it_follows_too(void **state) {
    studio *game = *state;
    studio_load(game, SCHEMAS, JEWELLED("1") KNIGHT("arm: {extends: sword}"));
    const kith_entity arm = loot(game, studio_spawn(game, "knight"), "arm");
    studio_edit(game, NULL, JEWELLED("1"));
    studio_edit(game, NULL, JEWELLED("2"));
    assert_looks(game, arm, "knight/arm(gem=knight/arm/gem(Blade{cut:0 mass:2}))");
}

#define BOX(provided) "- {component: Box, provides: " provided "}"

static void an_orphan_follows_what_its_components_provide(void **state) {
    studio *game = *state;
    studio_load(game, BOX("Shape"), "- {id: crate, components: {Box: {}}}");
    const kith_entity crate = studio_spawn(game, "crate");
    studio_edit(game, NULL, "[]");
    studio_edit(game, BOX("Solid"), NULL);
    assert_looks(game, crate, "crate(Box Solid)");
}

#define SQUIRE "squire: {components: {Aims: {at: ../arm}}}"
#define LORD(abstract, children)                                                                   \
    "- {id: lord, abstract: " abstract ", relations: {Holds: {arm: {}}}, children: {" children "}" \
    "}"

static void paths_that_dangled_lead_to_the_child_that_returns(void **state) {
    studio *game = *state;
    studio_load(game, SCHEMAS, LORD("false", SQUIRE ", arm: {}"));
    const kith_entity lord = studio_spawn(game, "lord");
    char *fresh = describe_entity(game->world, lord);
    studio_edit(game, NULL, LORD("true", SQUIRE));
    studio_edit(game, NULL, LORD("true", SQUIRE ", arm: {}"));
    assert_looks(game, lord, fresh);
    free(fresh);
}

static void an_added_component_follows_a_source_that_had_lost_it(void **state) {
    studio *game = *state;
    studio_load(game, SCHEMAS, SWORD("cut: 1, mass: 1"));
    const kith_entity holder = kith_spawn(game->world);
    assert_ok(kith_add_from(game->world, holder, studio_component(game, "Blade"),
                            studio_id(game, "sword")));
    *(int32_t *)studio_field(game, holder, "Blade", "cut") = 5;
    studio_edit(game, NULL, "- {id: sword}");
    studio_edit(game, "- {component: Blade, fields: {mass: f32, cut: i32}}",
                "- {id: sabre, formerly: [sword]}");
    studio_edit(game, NULL, "- {id: sabre, components: {Blade: {cut: 2, mass: 2}}}");
    assert_looks(game, holder, "bare(Blade{mass:2 cut:5})");
}

static void note_restored(kith_world *world, kith_entity entity, kith_uid uid, void *out) {
    (void)world;
    (void)uid;
    *(kith_entity *)out = entity;
}

/* Replaces a lone entity by what a save of it restores, both in silence. */
static kith_entity through_a_save(studio *game, kith_entity entity) {
    kith_buffer save = {0};
    kith_diagnostics *saving = NULL;
    kith_diagnostics *restoring = NULL;
    const kith_restore_options options = {.on_restored = note_restored, .context = &entity};
    assert_ok(kith_save_part_memory(game->world, &entity, 1, &save, NULL, &saving));
    assert_ok(kith_despawn(game->world, entity));
    assert_ok(kith_restore_memory(game->world, save.bytes, save.size, &options, &restoring));
    assert_int_equal(kith_diagnostics_count(saving) + kith_diagnostics_count(restoring), 0);
    kith_diagnostics_destroy(saving);
    kith_diagnostics_destroy(restoring);
    kith_buffer_release(&save);
    studio_validate(game);
    return entity;
}

#define FROST "- {id: frost, abstract: true, components: {Blade: {cut: 9}, Glow: {}}}"

static void what_outlived_its_source_can_be_unapplied_after_a_save(void **state) {
    static const char *const edits[] = {SWORD("cut: 1") "- {id: frost}", SWORD("cut: 1")};
    studio *game = *state;
    studio_load(game, SCHEMAS, "[]");
    for (size_t i = 0; i < sizeof edits / sizeof *edits; i++) {
        studio_edit(game, SCHEMAS, SWORD("cut: 1") FROST);
        const kith_static_id frost = studio_id(game, "frost");
        kith_entity sword = studio_spawn(game, "sword");
        assert_ok(kith_apply(game->world, sword, frost));
        studio_edit(game, NULL, edits[i]);
        sword = through_a_save(game, through_a_save(game, sword));
        studio_edit(
            game, "- {component: Blade, fields: {mass: f32, cut: i32}}\n- {component: Glow}", NULL);
        assert_looks(game, sword, "sword(Blade{mass:0 cut:9} Glow)");
        assert_ok(kith_unapply(game->world, sword, frost));
        assert_looks(game, sword, "sword(Blade{mass:0 cut:1})");
    }
}

static void what_play_added_and_then_removed_stays_removed(void **state) {
    static const char dark[] = "- {id: lamp}";
    static const char lit[] = "- {id: lamp, components: {Glow: {}}}";
    studio *game = *state;
    studio_load(game, SCHEMAS, dark);
    kith_entity lamps[] = {studio_spawn(game, "lamp"), studio_spawn(game, "lamp")};
    const kith_component glow = studio_component(game, "Glow");
    assert_ok(kith_add(game->world, lamps[0], glow, NULL));
    assert_ok(kith_add(game->world, lamps[1], glow, NULL));
    studio_edit(game, NULL, lit);
    assert_ok(kith_remove(game->world, lamps[0], glow));
    assert_ok(kith_remove(game->world, lamps[1], glow));
    lamps[1] = through_a_save(game, lamps[1]);
    studio_edit(game, NULL, dark);
    studio_edit(game, NULL, lit);
    assert_looks(game, lamps[0], "lamp()");
    assert_looks(game, lamps[1], "lamp()");
}

static size_t warnings_of_edit(const char *schemas, const char *data, int32_t cut) {
    studio game;
    studio_open(&game, false);
    studio_load(&game, SCHEMAS, SWORD("cut: 1"));
    *(int32_t *)studio_field(&game, studio_spawn(&game, "sword"), "Blade", "cut") = cut;
    const kith_reload_report *report = studio_edit(&game, schemas, data);
    const size_t count = kith_diagnostics_count(report->diagnostics);
    if (count) {
        assert_contains(studio_diagnostic(report, "lost-value")->message, "Blade.cut");
    }
    studio_close(&game);
    return count;
}

static void a_field_or_component_that_goes_warns_only_of_the_games_values(void **state) {
    (void)state;
    const char *const no_field = "- {component: Blade, fields: {mass: i32}}";
    assert_int_equal(warnings_of_edit(no_field, SWORD(""), 1), 0);
    assert_int_equal(warnings_of_edit(no_field, SWORD(""), 2), 1);
    assert_int_equal(warnings_of_edit(NULL, "- {id: sword}", 1), 0);
    assert_int_equal(warnings_of_edit(NULL, "- {id: sword}", 2), 1);
}

#define IN_THE_BAG KNIGHT("bag: {children: {arm: {components: {Aims: {at: ..}}}}}")
#define HEIR "- {id: heir, extends: knight}\n"

static void a_child_moves_in_its_tree_with_what_play_did(void **state) {
    studio *game = *state;
    studio_load(game, SCHEMAS, IN_THE_BAG HEIR);
    const kith_entity heir = studio_spawn(game, "heir");
    const kith_entity arm = kith_child(game->world, heir, "bag/arm");
    assert_ok(kith_add(game->world, arm, studio_component(game, "Glow"), NULL));
    const kith_entity robbed = studio_spawn(game, "knight");
    const kith_entity looted = loot(game, robbed, "bag/arm");
    const kith_reload_report *report =
        studio_edit(game, NULL,
                    KNIGHT("belt: {children: {axe: {formerly: [knight/bag/arm],"
                           " components: {Aims: {at: ..}}}}}") HEIR);
    assert_int_equal(kith_diagnostics_count(report->diagnostics), 0);
    assert_looks(game, heir,
                 "heir(belt=heir/belt(axe=heir/belt/axe(Aims{at:\"heir/belt\"} Glow)))");
    assert_true(kith_entity_equal(kith_child(game->world, heir, "belt/axe"), arm));
    assert_looks(game, robbed, "knight(belt=knight/belt())");
    assert_int_equal(kith_static_id_of(game->world, looted).index,
                     studio_id(game, "knight/belt/axe").index);
}

static void a_child_and_its_parent_can_change_places(void **state) {
    studio *game = *state;
    studio_load(game, SCHEMAS, KNIGHT("bag: {children: {arm: {}}}"));
    const kith_entity knight = studio_spawn(game, "knight");
    const kith_entity bag = kith_child(game->world, knight, "bag");
    studio_edit(
        game, NULL,
        KNIGHT("arm: {formerly: [knight/bag/arm], children: {bag: {formerly: [knight/bag]}}}"));
    assert_looks(game, knight, "knight(arm=knight/arm(bag=knight/arm/bag()))");
    assert_true(kith_entity_equal(kith_child(game->world, knight, "arm/bag"), bag));
}

static void a_child_follows_the_definition_that_it_became(void **state) {
    studio *game = *state;
    studio_load(game, SCHEMAS, KNIGHT("arm: {}") HEIR);
    const kith_entity knight = studio_spawn(game, "knight");
    const kith_entity arm = loot(game, studio_spawn(game, "heir"), "arm");
    const kith_entity owner = kith_parent(game->world, arm);
    studio_edit(game, NULL,
                KNIGHT("") HEIR "- {id: axe, formerly: [knight/arm], components: {Glow: {}}}");
    assert_looks(game, knight, "knight(arm=axe(Glow))");
    assert_looks(game, owner, "bare(arm=axe(Glow))");
}

static void a_child_that_extends_what_another_became_takes_its_place(void **state) {
    studio *game = *state;
    studio_load(game, SCHEMAS, KNIGHT("arm: {}") HEIR);
    const kith_entity heir = studio_spawn(game, "heir");
    const kith_entity robbed = studio_spawn(game, "knight");
    const kith_entity arm = kith_child(game->world, heir, "arm");
    loot(game, robbed, "arm");
    studio_edit(game, NULL,
                KNIGHT("tool: {extends: axe}") HEIR
                "- {id: axe, formerly: [knight/arm], components: {Glow: {}}}");
    assert_looks(game, heir, "heir(tool=heir/tool(Glow))");
    assert_true(kith_entity_equal(kith_child(game->world, heir, "tool"), arm));
    assert_looks(game, robbed, "knight()");
}

static void a_looted_grandchild_is_not_made_again_when_its_parent_returns(void **state) {
    studio *game = *state;
    studio_load(game, SCHEMAS, KNIGHT("bag: {children: {key: {}, map: {}}}"));
    const kith_entity knight = studio_spawn(game, "knight");
    loot(game, knight, "bag/key");
    studio_edit(game, NULL, KNIGHT(""));
    studio_edit(game, NULL, KNIGHT("sack: {formerly: [bag]}"));
    studio_edit(game, NULL, KNIGHT(""));
    studio_edit(game, NULL, KNIGHT("sack: {children: {key: {}, map: {}}}"));
    assert_looks(game, knight, "knight(sack=knight/sack(map=knight/sack/map()))");
}

static void a_mod_from_the_options_is_watched(void **state) {
    studio *game = *state;
    studio_write(game, "../extra/data/all.yaml", "{patch: knight, children: {hat: {}}}");
    game->options.mods = (const char *[]){"../extra"};
    game->options.mod_count = 1;
    studio_load(game, SCHEMAS, KNIGHT(""));
    const kith_entity knight = studio_spawn(game, "knight");
    assert_looks(game, knight, "knight(hat=knight/hat())");
    studio_write(game, "../extra/data/all.yaml", "{patch: knight, children: {cape: {}}}");
    studio_await(game, true);
    assert_looks(game, knight, "knight(cape=knight/cape())");
}

static bool construct_when_ready(void *component, const kith_setup *setup) {
    (void)component;
    return *(const bool *)setup->context;
}

static void a_refused_reload_is_applied_once_its_cause_is_gone(void **state) {
    studio *game = *state;
    bool ready = false;
    const kith_binding glow = {
        .name = "Glow", .size = 1, .construct = construct_when_ready, .context = &ready};
    assert_true(kith_bind(game->registry, &glow).index);
    studio_load(game, SCHEMAS, "- {id: lamp}");
    const kith_entity lamp = studio_spawn(game, "lamp");
    studio_write(game, "data/all.yaml", "- {id: lamp, components: {Glow: {}}}");
    assert_int_equal(studio_await(game, false)->status, KITH_ERROR_HOOK);
    assert_null(studio_run(game, 1000));
    ready = true;
    assert_changed(game, studio_await(game, true), "lamp");
    assert_looks(game, lamp, "lamp(Glow{})");
}

typedef struct Blade {
    int32_t cut, sound;
} Blade;

static void a_binding_without_fields_warns_while_the_data_sets_some(void **state) {
    studio *game = *state;
    assert_true(kith_bind(game->registry, &(kith_binding){KITH_STRUCT(Blade)}).index);
    studio_load(game, SCHEMAS, SWORD(""));
    assert_int_equal(kith_diagnostics_count(kith_reloader_report(game->reloader)->diagnostics), 0);
    const kith_diagnostic *warning =
        studio_diagnostic(studio_edit(game, NULL, SWORD("cut: 1")), "binding");
    assert_contains(warning->place.file, "schemas/all.yaml");
    studio_diagnostic(studio_edit(game, NULL, SWORD("cut: 1") KNIGHT("")), "binding");
    assert_int_equal(kith_diagnostics_count(studio_edit(game, NULL, SWORD(""))->diagnostics), 0);
}

static bool find_sound(void *field, kith_value source, const kith_setup *setup) {
    (void)setup;
    *(int32_t *)field = 100 + *(const int32_t *)source.data;
    return true;
}

static void a_component_with_a_derived_field_waits_for_the_first_load(void **state) {
    studio *game = *state;
    const kith_field fields[] = {KITH_FIELD(Blade, cut),
                                 KITH_DERIVED(Blade, sound, "cut", find_sound, NULL)};
    const kith_component blade =
        kith_bind(game->registry, &(kith_binding){KITH_STRUCT(Blade), KITH_FIELDS(fields)});
    const kith_entity entity = kith_spawn(game->world);
    assert_int_equal(kith_add(game->world, entity, blade, &(Blade){.cut = 7}), KITH_ERROR_HOOK);
    assert_contains(kith_world_error(game->world).message, "load the project first");
    studio_load(game, SCHEMAS, "[]");
    assert_ok(kith_add(game->world, entity, blade, &(Blade){.cut = 7}));
    assert_int_equal(KITH_GET(game->world, entity, blade, Blade)->sound, 107);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        studio_test(a_dropped_child_follows_its_base_but_for_its_own_values),
        studio_test(what_a_dropped_child_inherited_beneath_it_follows_too),
        studio_test(an_orphan_follows_what_its_components_provide),
        studio_test(paths_that_dangled_lead_to_the_child_that_returns),
        studio_test(an_added_component_follows_a_source_that_had_lost_it),
        studio_test(what_outlived_its_source_can_be_unapplied_after_a_save),
        studio_test(what_play_added_and_then_removed_stays_removed),
        cmocka_unit_test(a_field_or_component_that_goes_warns_only_of_the_games_values),
        studio_test(a_child_moves_in_its_tree_with_what_play_did),
        studio_test(a_child_and_its_parent_can_change_places),
        studio_test(a_child_follows_the_definition_that_it_became),
        studio_test_both(a_mod_from_the_options_is_watched),
        studio_test(a_child_that_extends_what_another_became_takes_its_place),
        studio_test(a_looted_grandchild_is_not_made_again_when_its_parent_returns),
        studio_test_both(a_refused_reload_is_applied_once_its_cause_is_gone),
        studio_test(a_binding_without_fields_warns_while_the_data_sets_some),
        studio_test(a_component_with_a_derived_field_waits_for_the_first_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
