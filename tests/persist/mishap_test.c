/* Files that went through a tool which took them for something else. */
#include "version.h"

static void save_hero(version *game) {
    play(game, "", "{id: hero}", NULL);
    save(game, false);
}

static void expect_refusal(version *game, const void *bytes, size_t size, const char *part) {
    assert_int_equal(kith_restore_memory(game->world, bytes, size, NULL, &game->problems),
                     KITH_ERROR_CORRUPT);
    expect_problem(game->problems, KITH_SEVERITY_ERROR, "corrupt", part);
}

static void a_file_that_has_grown_may_have_been_copied_as_text(void **state) {
    version *game = *state;
    char bytes[256];
    save_hero(game);
    assert_true(game->save.size < sizeof bytes);
    memcpy(bytes, game->save.bytes, game->save.size);
    bytes[game->save.size] = '\n';
    expect_refusal(game, bytes, game->save.size + 1, "is damaged");
    assert_contains(kith_diagnostics_at(game->problems, 0)->hint, "copied as text");
}

static void a_size_that_no_file_has_is_damage_and_not_a_cut(void **state) {
    version *game = *state;
    save_hero(game);
    char *bytes = game->save.bytes;
    for (size_t i = 0; i < game->save.size; i++) {
        if (bytes[i] == '\0') {
            bytes[i] = ' ';
        }
    }
    expect_refusal(game, bytes, game->save.size, "is damaged");
}

static void a_git_lfs_pointer_is_named(void **state) {
    static const char pointer[] = "version https://git-lfs.github.com/spec/v1\noid sha256:0\n";
    load(*state, "", "", NULL);
    expect_refusal(*state, pointer, strlen(pointer), "it is a Git LFS pointer");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        VERSIONS(a_file_that_has_grown_may_have_been_copied_as_text),
        VERSIONS(a_size_that_no_file_has_is_damage_and_not_a_cut),
        VERSIONS(a_git_lfs_pointer_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
