/* What save and restore hooks write and read. */
#include "scene.h"

typedef struct Memo {
    kith_entity entity;
} Memo;

/* A registry with one component, whose hooks a test chooses. */
typedef struct bench {
    kith_registry *registry;
    kith_world *world;
    kith_component component;
    kith_diagnostics *problems;
} bench;

static bench open_bench(kith_binding binding) {
    bench made = {.registry = kith_registry_create(NULL)};
    binding.name = "Memo";
    binding.size = binding.kind == KITH_COMPONENT_LINK ? 0 : sizeof(Memo);
    made.component = kith_bind(made.registry, &binding);
    assert_int_equal(kith_pack_load(made.registry, GAME_PACK, NULL), KITH_OK);
    made.world = kith_world_create(made.registry, NULL);
    return made;
}

static void close_bench(bench *test) {
    kith_diagnostics_destroy(test->problems);
    kith_world_destroy(test->world);
    kith_registry_destroy(test->registry);
}

static int object;

/* Saves one entity that has the component. */
static kith_buffer save_with(kith_binding binding, kith_status expected, const char *part) {
    bench test = open_bench(binding);
    const kith_entity entity = kith_spawn(test.world);
    assert_int_equal(kith_add(test.world, entity, kith_entity_identifier(), NULL), KITH_OK);
    assert_int_equal(binding.kind == KITH_COMPONENT_LINK
                         ? kith_link(test.world, entity, test.component, &object)
                         : kith_add(test.world, entity, test.component, &(Memo){entity}),
                     KITH_OK);
    kith_buffer save;
    expect_status(kith_save_memory(test.world, &save, NULL, &test.problems), expected,
                  &test.problems);
    assert_int_equal(kith_diagnostics_count(test.problems), part != NULL);
    if (part) {
        assert_contains(kith_diagnostics_at(test.problems, 0)->message, part);
    }
    close_bench(&test);
    return save;
}

static void restore_with(kith_binding binding, const kith_buffer *save, bool skip_missing,
                         kith_status expected, const char *part) {
    bench test = open_bench(binding);
    const kith_restore_options options = {.skip_missing = skip_missing};
    expect_status(
        scene_restore_memory(test.world, save->bytes, save->size, &options, &test.problems),
        expected, &test.problems);
    assert_int_equal(kith_world_measure(test.world).entities, expected == KITH_OK);
    assert_int_equal(kith_diagnostics_count(test.problems) > 0, part != NULL);
    if (part) {
        assert_contains(expected != KITH_OK ? kith_world_error(test.world).message
                                            : kith_diagnostics_at(test.problems, 0)->message,
                        part);
    }
    close_bench(&test);
}

static bool write_each_kind(const void *component, kith_writer *writer, const kith_setup *setup) {
    const kith_registry *registry = kith_world_registry(setup->world);
    assert_true(kith_alive(setup->world, setup->entity));
    assert_true(kith_entity_is_null(kith_spawn(setup->world)));
    return kith_write_bool(writer, true) && kith_write_int(writer, INT64_MIN) &&
           kith_write_uint(writer, UINT64_MAX) && kith_write_number(writer, -0.1) &&
           kith_write_string(writer, "text") && kith_write_string(writer, NULL) &&
           kith_write_bytes(writer, "a\0b", 3) && kith_write_bytes(writer, NULL, 0) &&
           kith_write_entity(writer, ((const Memo *)component)->entity) &&
           kith_write_definition(writer, kith_static_id_find(registry, "goblin"));
}

static bool read_each_kind(void *component, kith_reader *reader, const kith_setup *setup) {
    bool flag = false;
    int64_t least = 0;
    uint64_t most = 0;
    double number = 0;
    const char *texts[2] = {NULL, ""};
    const void *bytes = NULL;
    size_t size = 0;
    kith_static_id id;
    assert_int_equal(kith_reader_left(reader), 10);
    assert_true(kith_read_bool(reader, &flag) && flag);
    assert_true(kith_read_int(reader, &least) && least == INT64_MIN);
    assert_true(kith_read_uint(reader, &most) && most == UINT64_MAX);
    assert_true(kith_read_number(reader, &number) && number == -0.1);
    assert_true(kith_read_string(reader, &texts[0]) && kith_read_string(reader, &texts[1]));
    assert_ptr_equal(texts[0], kith_intern_string(kith_world_registry(setup->world), "text"));
    assert_null(texts[1]);
    assert_true(kith_read_bytes(reader, &bytes, &size) && size == 3);
    assert_memory_equal(bytes, "a\0b", 3);
    assert_true(kith_read_bytes(reader, &bytes, &size) && size == 0);
    assert_true(kith_read_entity(reader, &((Memo *)component)->entity));
    assert_int_equal(((Memo *)component)->entity.bits, setup->entity.bits);
    assert_true(kith_read_definition(reader, &id));
    assert_string_equal(kith_static_id_name(kith_world_registry(setup->world), id), "goblin");
    assert_int_equal(kith_reader_left(reader), 0);
    assert_int_equal(kith_restore(setup->world, GAME_SAVE, NULL, NULL), KITH_ERROR_BUSY);
    return true;
}

static void every_kind_of_item_comes_back(void **state) {
    (void)state;
    kith_buffer save = save_with((kith_binding){.save = write_each_kind}, KITH_OK, NULL);
    restore_with((kith_binding){.restore = read_each_kind}, &save, false, KITH_OK, NULL);
    kith_buffer_release(&save);
}

static bool write_number(const void *component, kith_writer *writer, const kith_setup *setup) {
    (void)component;
    (void)setup;
    return kith_write_int(writer, 5);
}

/* Reads as many ints as its context says, and carelessly claims success. */
static bool read_numbers(void *component, kith_reader *reader, const kith_setup *setup) {
    (void)component;
    for (int i = 0; i < *(const int *)setup->context; i++) {
        int64_t number = -1;
        const bool found = kith_read_int(reader, &number);
        assert_int_equal(number, found ? 5 : 0);
    }
    return true;
}

static void reading_amiss_fails_the_restore(void **state) {
    (void)state;
    int count = 2;
    const kith_binding reader = {.restore = read_numbers, .context = &count};
    kith_buffer save = save_with((kith_binding){.save = write_number}, KITH_OK, NULL);
    restore_with(reader, &save, true, KITH_ERROR_HOOK, "reads more than was saved");
    kith_buffer_release(&save);
    save = save_with((kith_binding){.save = write_each_kind}, KITH_OK, NULL);
    restore_with(reader, &save, true, KITH_ERROR_HOOK, "reads int where bool was saved");
    kith_buffer_release(&save);
}

static void unread_items_do_not_vanish_silently(void **state) {
    (void)state;
    int count = 0;
    const kith_binding readers[] = {{.restore = read_numbers, .context = &count}, {0}};
    kith_buffer save = save_with((kith_binding){.save = write_each_kind}, KITH_OK, NULL);
    for (size_t i = 0; i < KITH_COUNT(readers); i++) {
        restore_with(readers[i], &save, false, KITH_ERROR_DATA, "Memo: no restore hook reads");
        restore_with(readers[i], &save, true, KITH_OK, "Memo: no restore hook reads");
    }
    kith_buffer_release(&save);
}

static void a_restore_hook_is_not_run_on_a_save_from_before_it(void **state) {
    (void)state;
    kith_buffer save = save_with((kith_binding){0}, KITH_OK, NULL);
    restore_with((kith_binding){.restore = read_each_kind}, &save, false, KITH_OK, NULL);
    kith_buffer_release(&save);
}

static bool write_amiss(const void *component, kith_writer *writer, const kith_setup *setup) {
    (void)component;
    (void)setup;
    assert_false(kith_write_bytes(writer, NULL, 1));
    assert_false(kith_write_int(writer, 1));
    return true;
}

static void writing_amiss_fails_the_save(void **state) {
    (void)state;
    save_with((kith_binding){.save = write_amiss}, KITH_ERROR_DATA, "bytes that are NULL");
}

static void links_need_both_hooks(void **state) {
    (void)state;
    int count = 1;
    kith_binding link = {.kind = KITH_COMPONENT_LINK, .context = &count};
    kith_buffer save = save_with(link, KITH_OK, "Memo: the link has no save hook");
    restore_with(link, &save, false, KITH_OK, NULL);
    kith_buffer_release(&save);

    link.save = write_number;
    save = save_with(link, KITH_OK, NULL);
    restore_with(link, &save, false, KITH_ERROR_DATA, "no restore hook reads");
    link.restore = read_numbers;
    restore_with(link, &save, false, KITH_OK, "Memo: the restore hook gave no object");
    kith_buffer_release(&save);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_item_comes_back),
        cmocka_unit_test(reading_amiss_fails_the_restore),
        cmocka_unit_test(unread_items_do_not_vanish_silently),
        cmocka_unit_test(a_restore_hook_is_not_run_on_a_save_from_before_it),
        cmocka_unit_test(writing_amiss_fails_the_save),
        cmocka_unit_test(links_need_both_hooks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
