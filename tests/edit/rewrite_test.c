/* What a rewrite does to the project that it is tried on. Nothing here is written to disk. */
#include "edit/rename.h"
#include "edit/set_value.h"
#include "support/tally.h"
#include "support/test.h"

static const kith_allocator system_allocator = {0};

static const char unsaved[] = "- {id: base, components: {U: {a: 1}}, children: {hat: {}}}\n"
                              "- {id: heir, extends: base}\n";

typedef struct bench {
    tally counts;
    kith_registry *registry;
    kith_project *project;
    kith_diagnostics *diagnostics;
    kith_rewrite rewrite;
} bench;

static void set_up(bench *self) {
    *self = (bench){.diagnostics = kith_diagnostics_create(&system_allocator)};
    self->registry = kith_registry_create(&(kith_registry_options){tally_allocator(&self->counts)});
    self->project = kith_project_create(
        self->registry,
        &(kith_load_options){.folder = KITH_SOURCE_FOLDER "/tests/edit/odd", .threads = 1});
    kith_project_keep_occurrences(self->project);
    assert_true(kith_project_overlay(self->project, "data/unsaved.yaml", unsaved, strlen(unsaved)));
    assert_int_equal(kith_project_load(self->project, self->diagnostics), KITH_OK);
    kith_rewrite_begin(&self->rewrite, self->project, self->diagnostics);
}

static void tear_down(bench *self) {
    kith_rewrite_release(&self->rewrite);
    kith_project_destroy(self->project);
    kith_registry_destroy(self->registry);
    kith_diagnostics_destroy(self->diagnostics);
    assert_int_equal(self->counts.blocks, 0);
}

static const kith_entity_static_data *named(const bench *self, const char *id) {
    return kith_static_data(self->registry, kith_static_id_find(self->registry, id));
}

static kith_status set_at_origin(bench *self) {
    kith_data_path path;
    const kith_setting setting = {
        .entity = named(self, "heir"), .path = &path, .value = "2", .at_origin = true};
    kith_status status = kith_data_path_read(&self->rewrite.arena, self->registry, NULL, "U.a",
                                             self->diagnostics, &path);
    status = status == KITH_OK ? kith_rewrite_set(&self->rewrite, &setting, NULL) : status;
    return status == KITH_OK ? kith_rewrite_check(&self->rewrite) : status;
}

static kith_status rename_child(bench *self) {
    kith_meanings meanings;
    kith_status status =
        kith_find_meanings(self->project, "heir/hat", &meanings) ? KITH_OK : KITH_ERROR_MEMORY;
    status = status == KITH_OK
                 ? kith_rewrite_rename(&self->rewrite, meanings.list.items, "cap", true)
                 : status;
    kith_meanings_release(&meanings);
    return status == KITH_OK ? kith_rewrite_check(&self->rewrite) : status;
}

static void a_check_leaves_the_project_and_its_unsaved_files_as_they_were(void **state) {
    (void)state;
    bench self;
    set_up(&self);
    const kith_entity_static_data *before = named(&self, "heir");
    assert_int_equal(set_at_origin(&self), KITH_OK);
    assert_int_equal(kith_rewrite_followers(&self.rewrite, "base"), 1);
    assert_ptr_not_equal(kith_rewrite_outcome(&self.rewrite, before), before);
    assert_int_equal(kith_project_load(self.project, self.diagnostics), KITH_OK);
    assert_ptr_equal(named(&self, "heir"), before);
    assert_int_equal(kith_rewrite_write(&self.rewrite), KITH_ERROR_FILE);
    tear_down(&self);
}

static void only_the_projects_own_files_can_be_opened(void **state) {
    (void)state;
    bench self;
    set_up(&self);
    assert_null(kith_rewrite_file(&self.rewrite, "../../../kith.yaml"));
    assert_int_equal(kith_rewrite_check(&self.rewrite), KITH_ERROR_DATA);
    tear_down(&self);
}

static void starve(kith_status (*work)(bench *self), const char *result) {
    for (size_t nth = 1, failures = 1; failures; nth++) {
        bench self;
        set_up(&self);
        tally_fail(&self.counts, nth, false);
        const kith_status status = work(&self);
        failures = self.counts.failures;
        if (status == KITH_OK) {
            assert_contains(self.rewrite.files.items[0]->draft.bytes.bytes, result);
        } else {
            assert_int_equal(status, KITH_ERROR_MEMORY);
            assert_true(failures > 0);
        }
        tear_down(&self);
    }
}

static void running_out_of_memory_is_said_and_leaks_nothing(void **state) {
    (void)state;
    starve(set_at_origin, "{id: base, components: {U: {a: 2}}");
    starve(rename_child, "{cap: {formerly: [hat]}}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_check_leaves_the_project_and_its_unsaved_files_as_they_were),
        cmocka_unit_test(only_the_projects_own_files_can_be_opened),
        cmocka_unit_test(running_out_of_memory_is_said_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
