/* Relations to entities and links to the game's objects. */
#include "support/stage.h"

static int64_t debt(stage *game, kith_entity source, kith_entity target) {
    const Score *score = kith_relation_data(game->world, source, game->owes, target);
    return score ? score->points : -1;
}

static void pairs_are_listed_from_either_end_in_the_order_made(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity ann = kith_spawn(world);
    const kith_entity bob = kith_spawn(world);
    const kith_entity cat = kith_spawn(world);
    assert_ok(kith_relate(world, ann, game->owes, cat, &(Score){1}));
    assert_ok(kith_relate(world, ann, game->likes, bob, NULL));
    assert_ok(kith_relate(world, ann, game->owes, ann, &(Score){2}));
    assert_ok(kith_relate(world, ann, game->owes, bob, NULL));
    assert_ok(kith_relate(world, bob, game->owes, cat, &(Score){4}));
    assert_refused(game, kith_relate(world, ann, game->owes, cat, NULL), KITH_ERROR_PRESENT);
    assert_blames(game, "Owes");
    assert_int_equal(debt(game, ann, cat), 1);
    assert_int_equal(debt(game, ann, bob), 0);
    assert_int_equal(debt(game, cat, ann), -1);
    assert_false(kith_related(world, bob, game->likes, ann));
    assert_false(kith_has(world, cat, game->owes));

    kith_entity listed[3] = {{0}};
    assert_int_equal(kith_targets(world, ann, game->owes, listed, 2), 3);
    assert_memory_equal(listed, ((kith_entity[]){cat, ann, {0}}), sizeof listed);
    assert_int_equal(kith_sources(world, game->owes, cat, listed, 3), 2);
    assert_memory_equal(listed, ((kith_entity[]){ann, bob, {0}}), sizeof listed);

    kith_world *other = kith_world_create(game->registry, NULL);
    assert_refused(game, kith_unrelate(world, ann, game->owes, kith_spawn(other)),
                   KITH_ERROR_FOREIGN);
    kith_world_destroy(other);
    assert_entity(kith_source(world, game->owes, cat), ann);
    assert_no_entity(kith_source(world, game->likes, cat));

    assert_ok(kith_unrelate(world, ann, game->owes, cat));
    assert_entity(kith_source(world, game->owes, cat), bob);
    assert_refused(game, kith_unrelate(world, ann, game->owes, cat), KITH_ERROR_ABSENT);
    assert_entity(kith_target(world, ann, game->owes), ann);
    assert_ok(kith_relate(world, ann, game->owes, cat, NULL));
    assert_int_equal(kith_targets(world, ann, game->owes, listed, 3), 3);
    assert_memory_equal(listed, ((kith_entity[]){ann, bob, cat}), sizeof listed);
}

static void a_pair_goes_with_either_end_and_the_other_stays(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity source = kith_spawn(world);
    const kith_entity middle = kith_spawn(world);
    const kith_entity target = kith_spawn(world);
    assert_ok(kith_relate(world, source, game->hears, middle, NULL));
    assert_ok(kith_relate(world, middle, game->hears, middle, NULL));
    assert_ok(kith_relate(world, middle, game->hears, target, NULL));
    assert_ok(kith_despawn(world, middle));
    assert_int_equal(game->voices, 0);
    assert_true(kith_alive(world, source) && kith_alive(world, target));
    assert_false(kith_has(world, source, game->hears));
    assert_int_equal(kith_sources(world, game->hears, target, NULL, 0), 0);
    assert_int_equal(kith_sources(world, game->hears, kith_spawn(world), NULL, 0), 0);
}

static void removing_takes_every_pair_of_that_component_alone(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity entity = kith_spawn(world);
    int objects[3];
    for (size_t i = 0; i < 3; i++) {
        assert_ok(kith_relate(world, entity, game->hears, kith_spawn(world), NULL));
        assert_ok(kith_relate(world, entity, game->likes, kith_spawn(world), NULL));
        assert_ok(kith_link(world, entity, game->body, &objects[i]));
    }
    assert_ok(kith_remove(world, entity, game->hears));
    assert_ok(kith_remove(world, entity, game->body));
    assert_refused(game, kith_remove(world, entity, game->hears), KITH_ERROR_ABSENT);
    assert_refused(game, kith_remove(world, entity, game->body), KITH_ERROR_ABSENT);
    assert_int_equal(game->voices + game->retained, 0);
    assert_int_equal(kith_targets(world, entity, game->likes, NULL, 0), 3);
}

static void pairs_move_no_rows_and_their_data_stays_put(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity entity = stage_scorer(game, 1);
    const void *score = kith_get(world, entity, game->score);
    assert_ok(kith_relate(world, entity, game->owes, entity, &(Score){8}));
    assert_ok(kith_link(world, entity, game->body, game));
    assert_ptr_equal(kith_get(world, entity, game->score), score);
    const void *data = kith_relation_data(world, entity, game->owes, entity);
    for (int i = 0; i < 1000; i++) {
        assert_ok(kith_relate(world, entity, game->owes, kith_spawn(world), NULL));
    }
    assert_ok(kith_add(world, entity, game->enemy, NULL));
    assert_ok(kith_world_shrink(world));
    assert_ptr_equal(kith_relation_data(world, entity, game->owes, entity), data);
    assert_int_equal(debt(game, entity, entity), 8);
}

static void a_hundred_thousand_relations_to_ten_thousand_targets_add_no_archetype(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    static kith_entity targets[10000];
    for (size_t i = 0; i < KITH_COUNT(targets); i++) {
        targets[i] = kith_spawn(world);
    }
    const size_t archetypes = kith_world_measure(world).archetypes;
    for (size_t i = 0; i < 100000; i++) {
        assert_ok(kith_relate(world, kith_spawn(world), game->likes, targets[i % 10000], NULL));
    }
    assert_int_equal(kith_world_measure(world).archetypes, archetypes);
    kith_query *fans = STAGE_QUERY(game, {.component = game->likes, .target = targets[0]});
    for (size_t i = 0; i < KITH_COUNT(targets); i++) {
        assert_ok(kith_query_set_target(fans, 0, targets[i]));
        assert_int_equal(kith_query_count(fans), 10);
        assert_ok(kith_despawn(world, targets[i]));
    }
    assert_int_equal(kith_world_measure(world).entities, 100000);
    assert_int_equal(kith_query_count(STAGE_QUERY(game, {.component = game->likes})), 0);
}

static void one_entity_may_have_very_many_pairs_at_either_end(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity hub = kith_spawn(world);
    for (int i = 0; i < 30000; i++) {
        const kith_entity other = kith_spawn(world);
        assert_ok(kith_relate(world, hub, game->likes, other, NULL));
        assert_ok(kith_relate(world, other, game->likes, hub, NULL));
    }
    assert_int_equal(kith_targets(world, hub, game->likes, NULL, 0), 30000);
    assert_ok(kith_despawn(world, hub));
    assert_int_equal(kith_query_count(STAGE_QUERY(game, {.component = game->likes})), 0);
}

static void links_are_found_from_either_side_and_retained(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity ann = kith_spawn(world);
    const kith_entity bob = kith_spawn(world);
    char objects[2];
    assert_ok(kith_link(world, bob, game->body, &objects[1]));
    assert_ok(kith_link(world, ann, game->body, &objects[1]));
    assert_ok(kith_link(world, ann, game->body, &objects[0]));
    assert_refused(game, kith_link(world, ann, game->body, &objects[0]), KITH_ERROR_PRESENT);
    assert_refused(game, kith_link(world, ann, game->body, NULL), KITH_ERROR_ARGUMENT);
    assert_int_equal(game->retained, 3);
    assert_true(kith_linked(world, bob, game->body, &objects[1]));
    assert_false(kith_linked(world, bob, game->body, &objects[0]));
    assert_false(kith_linked(world, bob, game->body, NULL));

    void *linked[2];
    assert_int_equal(kith_linked_objects(world, ann, game->body, linked, 2), 2);
    assert_memory_equal(linked, ((void *[]){&objects[1], &objects[0]}), sizeof linked);
    kith_entity holders[2];
    assert_int_equal(kith_linked_entities(world, game->body, &objects[1], holders, 2), 2);
    assert_memory_equal(holders, ((kith_entity[]){bob, ann}), sizeof holders);

    assert_ok(kith_unlink(world, bob, game->body, &objects[1]));
    assert_refused(game, kith_unlink(world, bob, game->body, &objects[1]), KITH_ERROR_ABSENT);
    assert_false(kith_has(world, bob, game->body));
    assert_ok(kith_despawn(world, ann));
    assert_int_equal(game->retained, 0);
    assert_int_equal(kith_linked_entities(world, game->body, &objects[1], NULL, 0), 0);
}

static void a_link_is_never_read_as_a_relation_nor_the_reverse(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity entity = kith_spawn(world);
    assert_ok(kith_link(world, entity, game->body, game));
    assert_ok(kith_relate(world, entity, game->likes, entity, NULL));
    assert_int_equal(kith_targets(world, entity, game->body, NULL, 0), 0);
    assert_no_entity(kith_target(world, entity, game->body));
    assert_int_equal(kith_linked_objects(world, entity, game->likes, NULL, 0), 0);
    assert_int_equal(kith_targets(world, entity, NO_COMPONENT, NULL, 0), 0);
    assert_false(kith_related(world, entity, game->likes, NO_ENTITY));
}

static void make_a_new_friend(kith_world *world, const kith_message *message, void *context) {
    (void)message;
    stage *game = context;
    stage_note(game, kith_has(world, game->cast[1], game->likes) ? "half" : "whole");
    assert_ok(kith_relate(world, game->cast[0], game->likes, kith_spawn(world), NULL));
}

static void all_pairs_are_gone_before_the_first_message_and_new_ones_stay(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    for (size_t i = 0; i < 2; i++) {
        game->cast[i] = kith_spawn(world);
        assert_ok(kith_relate(world, game->cast[i], game->likes, kith_spawn(world), NULL));
        assert_ok(kith_relate(world, game->cast[i], game->likes, kith_spawn(world), NULL));
    }
    stage_listen(game, KITH_TOPIC_REMOVED, make_a_new_friend);
    assert_ok(kith_query_remove(stage_query(game, NULL, 0), game->likes));
    assert_log(game, "whole whole whole whole");
    assert_int_equal(kith_targets(world, game->cast[0], game->likes, NULL, 0), 4);
}

static void the_first_link_is_found_from_either_side(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity first = kith_spawn(world);
    const kith_entity second = kith_spawn(world);
    assert_null(kith_linked_object(world, first, game->body));
    assert_no_entity(kith_linked_entity(world, game->body, game));
    assert_ok(kith_link(world, second, game->body, game));
    assert_ok(kith_link(world, first, game->body, game));
    assert_ok(kith_link(world, first, game->body, world));
    assert_ptr_equal(kith_linked_object(world, first, game->body), game);
    assert_entity(kith_linked_entity(world, game->body, game), second);
    assert_no_entity(kith_linked_entity(NULL, game->body, game));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(pairs_are_listed_from_either_end_in_the_order_made),
        stage_test(a_pair_goes_with_either_end_and_the_other_stays),
        stage_test(removing_takes_every_pair_of_that_component_alone),
        stage_test(pairs_move_no_rows_and_their_data_stays_put),
        stage_test(a_hundred_thousand_relations_to_ten_thousand_targets_add_no_archetype),
        stage_test(one_entity_may_have_very_many_pairs_at_either_end),
        stage_test(links_are_found_from_either_side_and_retained),
        stage_test(a_link_is_never_read_as_a_relation_nor_the_reverse),
        stage_test(all_pairs_are_gone_before_the_first_message_and_new_ones_stay),
        stage_test(the_first_link_is_found_from_either_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
