/* What only a real file system has: links, FIFOs, permissions and huge files. */
#include "fixture.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static char root[64];
static char made[16][128];
static size_t made_count;

/* A path in the project, which is removed after the test. */
static const char *at(const char *path) {
    assert_true(made_count < KITH_COUNT(made));
    (void)snprintf(made[made_count], sizeof made[0], "%s/%s", root, path);
    return made[made_count++];
}

static void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_true(fputs(text, file) >= 0);
    assert_int_equal(fclose(file), 0);
}

static int make_root(void **state) {
    (void)snprintf(root, sizeof root, "kith caf\xc3\xa9 XXXXXX");
    return forget_last(state) || !mkdtemp(root) || mkdir(at("data"), 0700);
}

static int remove_root(void **state) {
    while (made_count) {
        (void)remove(made[--made_count]);
    }
    return forget_last(state) || remove(root);
}

static kith_status load_root(void) {
    last.registry = kith_registry_create(NULL);
    return kith_load(last.registry, root, &last.diagnostics);
}

static void a_linked_folder_is_read_once(void **state) {
    (void)state;
    assert_int_equal(mkdir(at("shared"), 0700), 0);
    write_file(at("shared/a.yaml"), "id: a");
    assert_int_equal(symlink("../shared", at("data/one")), 0);
    assert_int_equal(symlink("../shared", at("data/two")), 0);
    assert_int_equal(symlink("user@host.1234", at("data/.#a.yaml")), 0);
    assert_int_equal(load_root(), KITH_OK);
    assert_int_equal(kith_static_id_count(last.registry), 1);
}

static void loops_and_special_files_get_a_message(void **state) {
    (void)state;
    assert_int_equal(mkdir(at("data/in"), 0700), 0);
    assert_int_equal(symlink("..", at("data/in/back")), 0);
    assert_int_equal(symlink("self", at("data/self")), 0);
    assert_int_equal(symlink("gone.yaml", at("data/dangling.yaml")), 0);
#ifdef __EMSCRIPTEN__ /* which cannot make a FIFO */
    assert_int_equal(symlink("/dev/null", at("data/pipe.json")), 0);
#else
    assert_int_equal(mkfifo(at("data/pipe.json"), 0600), 0);
#endif
    write_file(at("data/z.yaml"), "{id: z, extends: nothing}");
    assert_int_equal(load_root(), KITH_ERROR_DATA);
    assert_contains(said(), "data/in/back:0:0 error file: this link leads back");
    assert_contains(said(), "data/self:0:0 error file: cannot read this folder");
    assert_contains(said(), "data/dangling.yaml:0:0 error file: cannot read this file");
    assert_contains(said(), "data/pipe.json:0:0 error file: cannot read this file");
    assert_contains(said(), "unknown-definition");
    assert_int_equal(kith_diagnostics_count(last.diagnostics), 5);
}

static void what_may_not_be_read_gets_a_message(void **state) {
    (void)state;
    if (geteuid() == 0) {
        skip();
    }
    const char *secret = at("data/secret.yaml");
    write_file(secret, "id: a");
    assert_int_equal(chmod(secret, 0), 0);
    assert_int_equal(mkdir(at("data/locked"), 0), 0);
    assert_int_equal(load_root(), KITH_ERROR_DATA);
    assert_contains(said(), "data/secret.yaml:0:0 error file: cannot read this file");
    assert_contains(said(), "data/locked:0:0 error file: cannot read this folder");
}

static void a_file_past_the_limit_is_not_read(void **state) {
    (void)state;
    const char *huge = at("data/huge.yaml");
    write_file(huge, "");
    assert_int_equal(truncate(huge, (256 << 20) + 1), 0);
    assert_int_equal(load_root(), KITH_ERROR_DATA);
    assert_contains(said(), "data/huge.yaml:0:0 error limit: a file may have at most 256 MiB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_linked_folder_is_read_once, make_root, remove_root),
        cmocka_unit_test_setup_teardown(loops_and_special_files_get_a_message, make_root,
                                        remove_root),
        cmocka_unit_test_setup_teardown(what_may_not_be_read_gets_a_message, make_root,
                                        remove_root),
        cmocka_unit_test_setup_teardown(a_file_past_the_limit_is_not_read, make_root, remove_root),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
