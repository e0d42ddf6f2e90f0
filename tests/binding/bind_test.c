/* kith_bind by itself: what it accepts, describes and refuses. */
#include "support/stage.h"

#include <stdio.h>

typedef struct Health {
    int32_t max, current;
    float cooldown;
    void *texture;
} Health;

static bool derive_nothing(void *field, kith_value source, const kith_setup *setup) {
    (void)field;
    (void)source;
    (void)setup;
    return true;
}

static bool construct_nothing(void *component, const kith_setup *setup) {
    return component && setup;
}

static bool copy_nothing(void *to, const void *from, const kith_setup *setup) {
    return to && from && setup;
}

static bool save_nothing(const void *component, kith_writer *writer, const kith_setup *setup) {
    return component && writer && setup;
}

static bool restore_nothing(void *component, kith_reader *reader, const kith_setup *setup) {
    return component && reader && setup;
}

static void destroy_nothing(void *component, kith_entity entity, void *context) {
    (void)component;
    (void)entity;
    (void)context;
}

static void ignore_object(void *object, void *context) {
    (void)object;
    (void)context;
}

static void assert_not_bound(stage *game, const kith_binding *binding, const char *blamed) {
    assert_true(kith_component_is_null(kith_bind(game->registry, binding)));
    assert_int_not_equal(kith_registry_error(game->registry).status, KITH_OK);
    assert_contains(kith_registry_error(game->registry).message, blamed);
}

static void a_binding_is_copied_found_and_described(void **state) {
    stage *game = *state;
    assert_ok(kith_registry_error(game->registry).status);
    char name[] = "Health";
    char member[] = "cooldown";
    kith_field fields[] = {KITH_STATE_FORMERLY(Health, cooldown, "delay wait"),
                           KITH_STATE(Health, max)};
    fields[0].name = member;
    const kith_component health =
        kith_bind(game->registry, &(kith_binding){.name = name,
                                                  .size = sizeof(Health),
                                                  .align = KITH_ALIGNOF(Health),
                                                  KITH_FIELDS(fields)});
    name[0] = member[0] = 'x';
    assert_int_equal(kith_component_find(game->registry, "Health").index, health.index);
    const kith_component_info *info = kith_component_describe(game->registry, health);
    assert_string_equal(info->name, "Health");
    assert_true(info->bound && info->kind == KITH_COMPONENT_DATA);
    assert_int_equal(info->size, sizeof(Health));
    assert_int_equal(info->member_count, 2);
    const kith_member *cooldown = &info->members[strcmp(info->members[0].name, "cooldown") != 0];
    assert_string_equal(cooldown->name, "cooldown");
    assert_int_equal(cooldown->offset, offsetof(Health, cooldown));
    assert_int_equal(cooldown->type->kind, KITH_KIND_F32);
    assert_int_equal(cooldown->role, KITH_FIELD_STATE);
    assert_int_equal(cooldown->formerly.count, 2);
    assert_string_equal(cooldown->formerly.items[1], "wait");

    assert_int_equal(kith_component_describe(game->registry, game->enemy)->kind,
                     KITH_COMPONENT_TAG);
    assert_int_equal(kith_component_describe(game->registry, game->likes)->kind,
                     KITH_COMPONENT_RELATION);
    assert_int_equal(kith_component_describe(game->registry, game->body)->kind,
                     KITH_COMPONENT_LINK);
    assert_true(kith_component_describe(game->registry, game->bag)->members[0].owned);
    assert_null(kith_component_describe(game->registry, NO_COMPONENT));
    assert_null(kith_component_describe(game->registry, (kith_component){999}));
    assert_true(kith_component_is_null(kith_component_find(game->registry, "health")));
    assert_true(kith_component_is_null(kith_component_find(game->registry, NULL)));
}

static void a_malformed_binding_is_refused_by_name(void **state) {
    stage *game = *state;
    const kith_binding bindings[] = {
        {.name = "Bad", .size = 4, .align = 3},
        {.name = "Bad", .size = 128, .align = 128},
        {.name = "Bad", .size = 6, .align = 4},
        {.name = "Bad", .size = 65537, .align = 1},
        {.name = "Bad", .size = 4, .align = 4, .field_count = 1},
        {.name = "Bad", .size = 4, .align = 4, .kind = KITH_COMPONENT_TAG},
        {.name = "Bad", .size = 4, .align = 4, .kind = KITH_COMPONENT_LINK},
        {.name = "Bad", .size = 4, .align = 4, .retain = ignore_object},
        {.name = "Bad", .release = ignore_object},
        {.name = "Bad", .kind = KITH_COMPONENT_LINK, .construct = construct_nothing},
        {.name = "Bad", .kind = KITH_COMPONENT_LINK, .copy = copy_nothing},
        {.name = "Bad", .kind = KITH_COMPONENT_LINK, .destroy = destroy_nothing},
        {.name = "Bad", .kind = (kith_component_kind)9},
        {.name = "Bad", .static_type = "a b"},
        {.name = "Bad name"},
        {.name = "$Bad"},
    };
    for (size_t i = 0; i < KITH_COUNT(bindings); i++) {
        assert_not_bound(game, &bindings[i], "Bad");
        assert_true(kith_component_is_null(kith_component_find(game->registry, "Bad")));
    }
    assert_not_bound(game, NULL, "");
    assert_not_bound(game, &(kith_binding){0}, "name");
    assert_not_bound(game, &(kith_binding){.name = "EntityIdentifier", .size = 4, .align = 4},
                     "EntityIdentifier");
}

static void a_malformed_field_is_refused_by_name(void **state) {
    stage *game = *state;
    const kith_field fields[] = {
        {.name = "odd",
         .offset = sizeof(Health) - 2,
         .size = 4,
         .role = KITH_FIELD_STATE,
         .type = "i32"},
        {.name = "odd", .offset = SIZE_MAX - 1, .size = 4, .role = KITH_FIELD_STATE, .type = "i32"},
        {.name = "odd", .size = 4, .role = KITH_FIELD_STATE, .type = "i64"},
        {.name = "odd", .size = 4, .role = KITH_FIELD_STATE},
        {.name = "odd",
         .size = 4,
         .role = KITH_FIELD_STATE,
         .type = "i32",
         .derive = derive_nothing},
        {.name = "odd",
         .size = 4,
         .role = KITH_FIELD_STATE,
         .type = "i32",
         .release = ignore_object},
        {.name = "odd", .size = 4, .role = KITH_FIELD_STATE, .type = "owned i32"},
        {.name = "odd", .size = 16, .role = KITH_FIELD_STATE, .type = "list"},
        {.name = "odd", .size = 16, .role = KITH_FIELD_STATE, .type = "list<entity>"},
        {.name = "odd", .size = 16, .role = KITH_FIELD_STATE, .type = "owned list<map<entity>>"},
        {.name = "odd", .size = 4, .role = KITH_FIELD_COPIED, .type = "i32"},
        {.name = "odd", .size = 4, .role = KITH_FIELD_DERIVED, .source = "max"},
        {.name = "odd", .size = 4, .role = (kith_field_role)7, .type = "i32"},
    };
    for (size_t i = 0; i < KITH_COUNT(fields); i++) {
        assert_not_bound(
            game, &(kith_binding){KITH_STRUCT(Health), .fields = &fields[i], .field_count = 1},
            "odd");
    }
    const kith_field unnamed[] = {{.size = 4}, {.name = "", .size = 4}};
    for (size_t i = 0; i < KITH_COUNT(unnamed); i++) {
        assert_not_bound(
            game, &(kith_binding){KITH_STRUCT(Health), .fields = &unnamed[i], .field_count = 1},
            "no name");
    }
    const kith_field twice[] = {KITH_STATE(Health, max), KITH_FIELD(Health, max)};
    assert_not_bound(game, &(kith_binding){KITH_STRUCT(Health), KITH_FIELDS(twice)}, "max");
    const kith_field overlapping[] = {
        KITH_STATE(Health, current),
        {.name = "both", .size = 8, .role = KITH_FIELD_DERIVED, .derive = derive_nothing}};
    assert_not_bound(game, &(kith_binding){KITH_STRUCT(Health), KITH_FIELDS(overlapping)}, "both");
}

static void bindings_that_share_a_name_must_agree(void **state) {
    stage *game = *state;
    assert_not_bound(game, &(kith_binding){KITH_STRUCT(Score)}, "Score");
    assert_not_bound(game, &(kith_binding){.name = "Other", .static_type = "Score"}, "Score");
    const kith_binding differing[] = {
        {.name = "Score", .static_type = "Bonus", .size = 16, .align = 8},
        {.name = "Score", .static_type = "Bonus", .size = 8, .align = 2},
        {.name = "Score", .static_type = "Bonus", .kind = KITH_COMPONENT_RELATION},
        {.name = "Score", .static_type = "Bonus", .broadcaster = true},
        {.name = "Score", .static_type = "Bonus", .copy = copy_nothing},
        {.name = "Score", .static_type = "Bonus", .destroy = destroy_nothing},
        {.name = "Score", .static_type = "Bonus", .save = save_nothing},
        {.name = "Score", .static_type = "Bonus", .restore = restore_nothing},
        {.name = "Body",
         .static_type = "Bonus",
         .kind = KITH_COMPONENT_LINK,
         .retain = ignore_object},
    };
    for (size_t i = 0; i < KITH_COUNT(differing); i++) {
        assert_not_bound(game, &differing[i], differing[i].name);
    }
    assert_int_equal(
        kith_bind(game->registry, &(kith_binding){.name = "Score", .static_type = "Bonus"}).index,
        game->score.index);
    assert_int_equal(
        kith_bind(game->registry, &(kith_binding){KITH_STRUCT(Score), .static_type = "Prize"})
            .index,
        game->score.index);
    assert_int_equal(kith_component_describe(game->registry, game->score)->size, sizeof(Score));
}

static void binding_later_leaves_live_entities_alone(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity entity = stage_scorer(game, 3);
    const kith_component_info *info = kith_component_describe(game->registry, game->score);
    for (unsigned i = 0; i < 100; i++) {
        char name[32];
        (void)snprintf(name, sizeof name, "Late%u", i);
        assert_ok(kith_add(world, entity, stage_bind(game, name, sizeof i, sizeof i), &i));
    }
    assert_int_equal(stage_points(game, entity), 3);
    assert_string_equal(info->name, "Score");
}

static void binding_survives_each_allocation_failing(void **state) {
    stage *game = *state;
    const kith_entity entity = stage_scorer(game, 3);
    const kith_field fields[] = {KITH_FIELD(Health, max),
                                 KITH_STATE_FORMERLY(Health, cooldown, "wait")};
    size_t failures = 0;
    for (unsigned i = 0; i < 200; i++) {
        char name[32];
        (void)snprintf(name, sizeof name, "Health%u", i);
        const kith_binding binding = {.name = name,
                                      .size = sizeof(Health),
                                      .align = KITH_ALIGNOF(Health),
                                      KITH_FIELDS(fields)};
        for (size_t nth = 1;; nth++, failures++) {
            tally_fail(&game->memory, nth, i % 2);
            if (!kith_component_is_null(kith_bind(game->registry, &binding))) {
                break;
            }
            assert_int_equal(kith_registry_error(game->registry).status, KITH_ERROR_MEMORY);
            assert_true(kith_component_is_null(kith_component_find(game->registry, name)));
            assert_int_equal(stage_points(game, entity), 3);
        }
    }
    assert_true(failures > 0);
}

static void a_later_binding_may_repeat_what_the_first_gave(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    kith_binding binding = {KITH_STRUCT(Health),        .copy = copy_nothing,
                            .destroy = destroy_nothing, .save = save_nothing,
                            .restore = restore_nothing, .broadcaster = true};
    const kith_component health = kith_bind(game->registry, &binding);
    binding.static_type = "Vitality";
    assert_true(health.index);
    assert_int_equal(kith_bind(game->registry, &binding).index, health.index);

    assert_ok(kith_add(world, kith_spawn(world), health, NULL));
    assert_ok(kith_link(world, kith_spawn(world), game->body, game));
    assert_ok(kith_relate(world, stage_scorer(game, 1), game->likes, kith_spawn(world), NULL));
    assert_not_bound(game, &(kith_binding){.name = "Health", .static_type = "Vigour"},
                     "live entities");
    assert_not_bound(game, &(kith_binding){.name = "Likes", .static_type = "Loves"},
                     "live entities");
    assert_true(
        kith_bind(game->registry, &(kith_binding){.name = "Owes", .static_type = "Borrows"}).index);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_binding_is_copied_found_and_described),
        stage_test(a_malformed_binding_is_refused_by_name),
        stage_test(a_malformed_field_is_refused_by_name),
        stage_test(bindings_that_share_a_name_must_agree),
        stage_test(binding_later_leaves_live_entities_alone),
        stage_test(binding_survives_each_allocation_failing),
        stage_test(a_later_binding_may_repeat_what_the_first_gave),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
