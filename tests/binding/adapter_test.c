/* Members of the game's own types, read and written through adapters. Like a short std::string,
 * they point into themselves, so a copy of their bytes shows. */
#include "support/stage_load.h"

typedef struct Small {
    char *bytes; /* always its own `room` */
    size_t size;
    uint64_t room[4];
} Small;

typedef struct Sign {
    Small text, marks, friends, note;
    size_t width; /* of the text */
} Sign;

static int made_count; /* Smalls that exist */
static int make_limit; /* makes until one fails; negative: none does */

static bool small_make(Small *small, const void *bytes, size_t size) {
    if (make_limit-- == 0 || size >= sizeof small->room) {
        return false;
    }
    *small = (Small){(char *)small->room, size, {0}};
    if (size) {
        memcpy(small->bytes, bytes, size);
    }
    made_count++;
    return true;
}

static void small_destroy(void *member, void *context) {
    (void)context;
    Small *small = member;
    assert_ptr_equal(small->bytes, small->room);
    small->bytes = NULL;
    made_count--;
}

static void small_move(Small *to, const Small *from) {
    assert_ptr_equal(from->bytes, from->room);
    *to = *from;
    to->bytes = (char *)to->room;
}

static void small_swap(void *left, void *right, void *context) {
    (void)context;
    Small spare;
    small_move(&spare, left);
    small_move(left, right);
    small_move(right, &spare);
}

static bool view_text(const void *member, void *value, const kith_allocator *scratch,
                      void *context) {
    (void)context;
    const Small *small = member;
    char *copy = scratch->allocate(small->size + 1, 1, scratch->context);
    *(const char **)value = copy;
    return copy && memcpy(copy, small->bytes, small->size + 1);
}

static bool make_text(void *member, const void *value, void *context) {
    (void)context;
    const char *text = *(const char *const *)value;
    return small_make(member, text, strlen(text));
}

static bool view_list(const void *member, void *value, const kith_allocator *scratch,
                      void *context) {
    (void)scratch, (void)context;
    const Small *small = member;
    *(kith_list *)value = (kith_list){small->bytes, (uint32_t)(small->size / sizeof(int64_t)), 0};
    return true;
}

static bool make_list(void *member, const void *value, void *context) {
    (void)context;
    const kith_list *list = value;
    return small_make(member, list->items, list->count * sizeof(int64_t));
}

static const kith_adapter as_text = {view_text, make_text, small_swap, small_destroy, NULL, 0};
static const kith_adapter as_list = {view_list,     make_list, small_swap,
                                     small_destroy, NULL,      sizeof(int64_t)};

#define EACH_SMALL(i) for (size_t i = 0; (i) < offsetof(Sign, width) / sizeof(Small); (i)++)

static bool construct(void *component, const kith_setup *setup) {
    (void)setup;
    EACH_SMALL(i) {
        Small *small = (Small *)component + i;
        small->bytes = (char *)small->room;
        made_count++;
    }
    return true;
}

static void move(void *to, void *from, void *context) {
    (void)context;
    EACH_SMALL(i) {
        small_move((Small *)to + i, (Small *)from + i);
    }
    ((Sign *)to)->width = ((Sign *)from)->width;
}

static bool copy(void *to, const void *from, const kith_setup *setup) {
    (void)setup;
    EACH_SMALL(i) {
        small_move((Small *)to + i, (const Small *)from + i);
        made_count++;
    }
    return true;
}

static void destroy(void *component, kith_entity entity, void *context) {
    (void)entity;
    EACH_SMALL(i) {
        small_destroy((Small *)component + i, context);
    }
}

static bool measure(void *field, kith_value source, const kith_setup *setup) {
    (void)setup;
    const char *text = "";
    assert_true(kith_value_string(source, &text));
    *(size_t *)field = strlen(text);
    return *text != '\0';
}

static const kith_field sign_fields[] = {KITH_FIELD_ADAPTED(Sign, text, "string", &as_text),
                                         KITH_FIELD_ADAPTED(Sign, marks, "list<i64>", &as_list),
                                         KITH_FIELD_ADAPTED(Sign, friends, "list", &as_list),
                                         KITH_STATE_ADAPTED(Sign, note, "string", &as_text),
                                         KITH_DERIVED(Sign, width, "text", measure, NULL)};
static const kith_binding sign_binding = {KITH_STRUCT(Sign),      KITH_FIELDS(sign_fields),
                                          .construct = construct, .copy = copy,
                                          .move = move,           .destroy = destroy};

static const char schemas[] =
    "- {component: Sign, fields: {text: string, marks: list<i64>,\n"
    "                             friends: {type: list<entity>, owned: true}}}\n";
static const char data[] =
    "- id: inn\n"
    "  components: {EntityIdentifier: {}, Sign: {text: Inn, marks: [1, 2], friends: [dog]}}\n"
    "  children: {dog: {}}\n"
    "- {id: ruin, extends: inn, components: {Sign: {text: Ruin, marks: [3]}}}\n";

static kith_component open_inn(stage *game) {
    made_count = 0;
    make_limit = -1;
    const kith_component sign = kith_bind(game->registry, &sign_binding);
    stage_load(game, schemas, data);
    return sign;
}

static void expect_sign(kith_world *world, kith_entity entity, kith_component type,
                        const char *text, int64_t first_mark) {
    const Sign *sign = KITH_GET(world, entity, type, Sign);
    assert_string_equal(sign->text.bytes, text);
    assert_int_equal(sign->width, strlen(text));
    assert_int_equal(sign->marks.room[0], first_mark);
    assert_int_equal(sign->friends.room[0], kith_child(world, entity, "dog").bits);
}

static void they_start_from_data_move_and_are_cloned(void **state) {
    stage *game = *state;
    const kith_component sign = open_inn(game);
    const kith_entity inn = stage_spawn(game, "inn");
    assert_ok(kith_add(game->world, inn, game->score, NULL));
    const kith_entity twin = kith_clone(game->world, inn);
    expect_sign(game->world, inn, sign, "Inn", 1);
    expect_sign(game->world, twin, sign, "Inn", 1);
    const char *text = NULL;
    assert_true(kith_value_string(kith_get_field(game->world, inn, sign, "text"), &text));
    assert_string_equal(text, "Inn");
    assert_ok(kith_despawn(game->world, inn));
    assert_ok(kith_despawn(game->world, twin));
    assert_int_equal(made_count, 0);
}

static void they_follow_the_data_unless_play_changed_them(void **state) {
    stage *game = *state;
    const kith_component sign = open_inn(game);
    const kith_entity inn = stage_spawn(game, "inn");
    KITH_GET(game->world, inn, sign, Sign)->marks.room[0] = 9;
    assert_ok(kith_become(game->world, inn, stage_id(game, "ruin")));
    expect_sign(game->world, inn, sign, "Ruin", 9);
    assert_int_equal(made_count, 4);
}

static void they_are_saved_by_field(void **state) {
    stage *game = *state;
    const kith_component sign = open_inn(game);
    const kith_entity inn = stage_spawn(game, "inn");
    const kith_uid uid = kith_uid_of(game->world, inn);
    Sign *value = KITH_GET(game->world, inn, sign, Sign);
    value->marks.room[0] = 9;
    value->note.bytes[value->note.size++] = '!';
    kith_buffer save;
    assert_ok(kith_save_memory(game->world, &save, NULL, NULL));
    assert_ok(kith_despawn(game->world, inn));
    stage_load(
        game, schemas,
        "- {id: inn, components: {EntityIdentifier: {}, Sign: {text: Pub, friends: [dog]}},\n"
        "   children: {dog: {}}}\n");
    for (int limit = 0;
         make_limit = limit, kith_restore_memory(game->world, save.bytes, save.size, NULL, NULL);
         limit++) {
        assert_true(made_count == 0 && limit < 20);
    }
    game->errors = 0;
    const kith_entity restored = kith_uid_find(game->world, uid);
    expect_sign(game->world, restored, sign, "Pub", 9);
    assert_string_equal(KITH_GET(game->world, restored, sign, Sign)->note.bytes, "!");
    kith_buffer_release(&save);
}

static void they_are_set_by_path(void **state) {
    stage *game = *state;
    const kith_component sign = open_inn(game);
    const kith_entity inn = stage_spawn(game, "inn");
    assert_ok(kith_set_field_text(game->world, inn, sign, "text", "Tavern"));
    assert_ok(kith_set_field_number(game->world, inn, sign, "marks[0]", 5));
    assert_refused(game, kith_set_field_number(game->world, inn, sign, "marks[2]", 6),
                   KITH_ERROR_ABSENT);
    assert_refused(game, kith_set_field_text(game->world, inn, sign, "text", ""), KITH_ERROR_HOOK);
    make_limit = 0;
    assert_refused(game, kith_set_field_text(game->world, inn, sign, "text", "Pub"),
                   KITH_ERROR_MEMORY);
    expect_sign(game->world, inn, sign, "Tavern", 5);
    assert_int_equal(made_count, 4);
}

static void a_derived_field_follows_the_member(void **state) {
    stage *game = *state;
    const kith_component sign = open_inn(game);
    const kith_entity inn = stage_spawn(game, "inn");
    const kith_uid uid = kith_uid_of(game->world, inn);
    assert_ok(kith_set_field_text(game->world, inn, sign, "text", "Tavern"));
    assert_ok(kith_set(game->world, inn, sign, kith_get(game->world, inn, sign)));
    expect_sign(game->world, inn, sign, "Tavern", 1);
    expect_sign(game->world, kith_clone(game->world, inn), sign, "Tavern", 1);
    assert_ok(kith_become(game->world, inn, stage_id(game, "ruin")));
    expect_sign(game->world, inn, sign, "Tavern", 3);

    kith_buffer save;
    assert_ok(kith_save_part_memory(game->world, &inn, 1, &save, NULL, NULL));
    assert_ok(kith_despawn(game->world, inn));
    assert_ok(kith_restore_memory(game->world, save.bytes, save.size, NULL, NULL));
    kith_buffer_release(&save);
    const kith_entity restored = kith_uid_find(game->world, uid);
    expect_sign(game->world, restored, sign, "Tavern", 3);
    assert_ok(kith_reset_field(game->world, restored, sign, "text"));
    expect_sign(game->world, restored, sign, "Ruin", 3);
}

static void one_that_cannot_be_made_changes_nothing(void **state) {
    stage *game = *state;
    const kith_component sign = open_inn(game);
    for (int limit = 0; limit < 3; limit++) {
        make_limit = limit;
        assert_gives_null(game, kith_factory_spawn(game->factory, stage_id(game, "inn")).bits,
                          KITH_ERROR_MEMORY);
        assert_int_equal(made_count, 0);
    }
    const kith_entity inn = stage_spawn(game, "inn");
    make_limit = 1;
    assert_refused(game, kith_become(game->world, inn, stage_id(game, "ruin")), KITH_ERROR_MEMORY);
    expect_sign(game->world, inn, sign, "Inn", 1);
    assert_int_equal(made_count, 4);
}

static void expect_refusal(stage *game, kith_field field, kith_destroy_hook destructor,
                           const char *part) {
    const kith_binding binding = {KITH_STRUCT(Sign), .fields = &field, .field_count = 1,
                                  .destroy = destructor};
    assert_false(kith_bind(game->registry, &binding).index);
    assert_contains(kith_registry_error(game->registry).message, part);
}

static void misfits_are_named(void **state) {
    stage *game = *state;
    stage_load(game,
               "- {struct: Aim, fields: {at: entity}}\n"
               "- {component: Sign, fields: {text: string, marks: list<i32>, note: Aim}}\n",
               "");
    const kith_adapter lacking = {.view = view_text};
    expect_refusal(game, sign_fields[0], NULL, "needs a destructor");
    expect_refusal(game, (kith_field)KITH_FIELD_ADAPTED(Sign, text, "string", &lacking), destroy,
                   "lacks one of");
    expect_refusal(game, (kith_field)KITH_FIELD_ADAPTED(Sign, marks, "list", &as_list), destroy,
                   "items of 8 bytes, but the schema's i32 takes 4");
    expect_refusal(game, (kith_field)KITH_FIELD_ADAPTED(Sign, text, "string", &as_list), destroy,
                   "is no list");
    expect_refusal(game, (kith_field)KITH_FIELD_ADAPTED(Sign, note, "Aim", &as_text), destroy,
                   "only as a list");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(they_start_from_data_move_and_are_cloned),
        stage_test(they_follow_the_data_unless_play_changed_them),
        stage_test(they_are_saved_by_field),
        stage_test(they_are_set_by_path),
        stage_test(a_derived_field_follows_the_member),
        stage_test(one_that_cannot_be_made_changes_nothing),
        stage_test(misfits_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
