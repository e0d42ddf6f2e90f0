#include "base/os/file.h"
#include "support/tally.h"
#include "support/test.h"

#include <stdlib.h>

#ifdef _WIN32
#include "base/os/file_system.h"
#include "base/os/thread.h"

#include <windows.h>
#else
#include <fcntl.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

#define ROOT "file test é剣"
#define FILE_PATH ROOT "/épée 剣.bin"

static const kith_allocator system_allocator = {0};

static void remove_tree(const char *path);

static kith_status remove_entry(const char *name, void *folder) {
    char path[1024];
    snprintf(path, sizeof path, "%s/%s", (const char *)folder, name);
    remove_tree(path);
    return KITH_OK;
}

static void remove_tree(const char *path) {
    (void)kith_folder_list(path, remove_entry, (void *)path, NULL);
#ifdef _WIN32
    WCHAR wide[1024];
    MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, 1024);
    DeleteFileW(wide);
    RemoveDirectoryW(wide);
#else
    remove(path);
#endif
}

static int set_up(void **state) {
    (void)state;
    remove_tree(ROOT);
    return kith_folder_make(&system_allocator, ROOT, NULL) != KITH_OK ||
           kith_file_replace(&system_allocator, FILE_PATH, "old", 3, NULL) != KITH_OK;
}

static int tear_down(void **state) {
    (void)state;
    remove_tree(ROOT);
    return 0;
}

static void assert_holds(const char *path, const char *want, size_t want_size) {
    char *bytes = NULL;
    size_t size = 0;
    assert_int_equal(kith_file_read(&system_allocator, path, want_size, &bytes, &size, NULL),
                     KITH_OK);
    assert_int_equal(size, want_size);
    assert_memory_equal(bytes, want, size + 1);
    kith_release(&system_allocator, bytes);
}

static void assert_unreadable(const char *path, kith_status status, const char *reason) {
    char *bytes = NULL;
    size_t size = 0;
    kith_file_problem problem;
    assert_int_equal(kith_file_read(&system_allocator, path, 2, &bytes, &size, &problem), status);
    assert_null(bytes);
    assert_contains(problem.text, reason);
}

static kith_status count_entry(const char *name, void *count) {
    assert_string_equal(name, "épée 剣.bin");
    ++*(size_t *)count;
    return KITH_OK;
}

static void assert_no_draft_is_left(void) {
    size_t count = 0;
    assert_int_equal(kith_folder_list(ROOT, count_entry, &count, NULL), KITH_OK);
    assert_int_equal(count, 1);
}

static void many_files_are_replaced_all_or_none(void **state) {
    (void)state;
    kith_file_content files[] = {{FILE_PATH, "first", 5}, {ROOT "/none/b", "second", 6}};
    size_t replaced = 9;
    size_t failed = 9;
    assert_int_equal(kith_file_replace_all(&system_allocator, files, 2, &replaced, &failed, NULL),
                     KITH_ERROR_FILE);
    assert_int_equal(replaced, 0);
    assert_int_equal(failed, 1);
    assert_int_equal(kith_file_examine(FILE_PATH).size, 3);

    files[1].path = ROOT "/b";
    assert_int_equal(kith_file_replace_all(&system_allocator, files, 2, &replaced, &failed, NULL),
                     KITH_OK);
    assert_int_equal(replaced, 2);
    assert_int_equal(kith_file_examine(FILE_PATH).size, 5);
    assert_int_equal(kith_file_examine(ROOT "/b").size, 6);
}

static void a_file_is_replaced_byte_for_byte(void **state) {
    (void)state;
    assert_int_equal(kith_file_replace(&system_allocator, FILE_PATH, "a\r\n\0\x1a\n", 6, NULL),
                     KITH_OK);
    assert_holds(FILE_PATH, "a\r\n\0\x1a\n", 6);
    const kith_file_info info = kith_file_examine(FILE_PATH);
    assert_true(info.kind == KITH_FILE_REGULAR && info.size == 6 && info.modified > 0);
    assert_true(info.node != kith_file_examine(ROOT).node);
    assert_int_equal(kith_file_replace(&system_allocator, FILE_PATH, NULL, 0, NULL), KITH_OK);
    assert_holds(FILE_PATH, "", 0);
    assert_no_draft_is_left();
}

static void a_peek_reads_only_the_start(void **state) {
    (void)state;
    char bytes[8] = "-------";
    assert_int_equal(kith_file_peek(FILE_PATH, 3, bytes, 2), 2);
    assert_string_equal(bytes, "ol-----");
    assert_int_equal(kith_file_peek(FILE_PATH, 3, bytes, sizeof bytes), 3);
    assert_string_equal(bytes, "old----");
    assert_int_equal(kith_file_peek(FILE_PATH, 2, bytes, sizeof bytes), 0);
    assert_int_equal(kith_file_peek(ROOT, UINT64_MAX, bytes, sizeof bytes), 0);
    assert_int_equal(kith_file_peek(ROOT "/none", UINT64_MAX, bytes, sizeof bytes), 0);
}

static kith_status refuse_entry(const char *name, void *context) {
    (void)name;
    (void)context;
    return KITH_ERROR_HOOK;
}

static void failures_name_their_cause(void **state) {
    (void)state;
    kith_file_problem problem;
    assert_int_equal(kith_file_examine(ROOT "/none").kind, KITH_FILE_MISSING);
    assert_unreadable(ROOT "/none", KITH_ERROR_FILE, "no such file");
    assert_unreadable(ROOT, KITH_ERROR_FILE, "it is a folder");
    assert_unreadable(FILE_PATH, KITH_ERROR_LIMIT, "limit of 2 bytes");
    assert_int_equal(kith_file_replace(&system_allocator, ROOT, "", 0, &problem), KITH_ERROR_FILE);
    assert_contains(problem.text, "it is a folder");
    assert_int_equal(kith_file_replace(&system_allocator, ROOT "/none/a", "", 0, &problem),
                     KITH_ERROR_FILE);
    assert_contains(problem.text, "no such file");
    assert_int_equal(kith_folder_make(&system_allocator, FILE_PATH "/a", &problem),
                     KITH_ERROR_FILE);
    assert_contains(problem.text, "in the way");
    assert_int_equal(kith_folder_list(ROOT "/none", refuse_entry, NULL, &problem), KITH_ERROR_FILE);
    assert_int_equal(kith_folder_list(ROOT, refuse_entry, NULL, &problem), KITH_ERROR_HOOK);
}

static void folders_are_made_with_those_above_however_long(void **state) {
    (void)state;
    char path[512] = ROOT;
    for (size_t length = strlen(path); length < 300; length = strlen(path)) {
        snprintf(path + length, sizeof path - length, "/a folder with a long name");
    }
    assert_int_equal(kith_folder_make(&system_allocator, path, NULL), KITH_OK);
    assert_int_equal(kith_folder_make(&system_allocator, path, NULL), KITH_OK);
    assert_int_equal(kith_file_examine(path).kind, KITH_FILE_FOLDER);
}

static void lack_of_memory_leaves_the_old_file(void **state) {
    (void)state;
    tally counts = {0};
    const kith_allocator allocator = tally_allocator(&counts);
    char *bytes = NULL;
    size_t size = 0;
    tally_fail(&counts, 1, true);
    assert_int_equal(kith_file_read(&allocator, FILE_PATH, 9, &bytes, &size, NULL),
                     KITH_ERROR_MEMORY);
    assert_int_equal(kith_folder_make(&allocator, ROOT "/a", NULL), KITH_ERROR_MEMORY);
    for (size_t nth = 1, failures = 1; failures; nth++) {
        tally_fail(&counts, nth, false);
        const kith_status status = kith_file_replace(&allocator, FILE_PATH, "new", 3, NULL);
        failures = counts.failures;
        assert_int_equal(status, failures ? KITH_ERROR_MEMORY : KITH_OK);
        assert_holds(FILE_PATH, failures ? "old" : "new", 3);
        assert_no_draft_is_left();
        assert_int_equal(counts.blocks, 0);
    }
}

static void a_real_path_is_absolute_and_has_slashes(void **state) {
    (void)state;
    char bytes[1024];
    kith_text real = {.bytes = bytes, .capacity = sizeof bytes};
    assert_false(kith_file_real_path(ROOT "/none", &real));
    assert_true(kith_file_real_path(ROOT "/../" FILE_PATH, &real));
    assert_true(kith_file_root_length(bytes) > 0);
    assert_null(strchr(bytes, '\\'));
    assert_null(strstr(bytes, ".."));
    assert_string_equal(bytes + real.length - sizeof FILE_PATH, "/" FILE_PATH);
    assert_holds(bytes, "old", 3);
}

#ifdef _WIN32
static HANDLE open_shared(const char *path, DWORD access, DWORD sharing) {
    WCHAR wide[1024];
    MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, 1024);
    HANDLE handle = CreateFileW(wide, access, sharing, NULL, OPEN_ALWAYS, 0, NULL);
    assert_true(handle != INVALID_HANDLE_VALUE);
    return handle;
}

static void let_go_soon(void *handle) {
    kith_sleep(100);
    CloseHandle(handle);
}

static void a_file_that_is_held_for_a_moment_is_waited_for(void **state) {
    (void)state;
    kith_thread holder;
    assert_true(kith_thread_start(&holder, let_go_soon,
                                  open_shared(FILE_PATH, GENERIC_READ, FILE_SHARE_READ)));
    assert_int_equal(kith_file_replace(&system_allocator, FILE_PATH, "new", 3, NULL), KITH_OK);
    kith_thread_join(&holder);
    assert_true(kith_thread_start(&holder, let_go_soon, open_shared(FILE_PATH, GENERIC_WRITE, 0)));
    assert_holds(FILE_PATH, "new", 3);
    kith_thread_join(&holder);
}

static void a_file_that_stays_held_is_left_as_it_was(void **state) {
    (void)state;
    HANDLE held = open_shared(FILE_PATH, GENERIC_WRITE, 0);
    kith_file_problem problem;
    assert_int_equal(kith_file_replace(&system_allocator, FILE_PATH, "new", 3, &problem),
                     KITH_ERROR_FILE);
    assert_contains(problem.text, "another program is using it");
    assert_unreadable(FILE_PATH, KITH_ERROR_FILE, "another program is using it");
    CloseHandle(held);
    assert_holds(FILE_PATH, "old", 3);
    assert_no_draft_is_left();
}

static void a_file_that_is_being_read_can_be_written_and_deleted(void **state) {
    (void)state;
    kith_open_file file;
    kith_file_info info;
    assert_int_equal(kith_system_open(FILE_PATH, &file, &info, NULL), KITH_OK);
    HANDLE editor = open_shared(FILE_PATH, GENERIC_WRITE | DELETE, FILE_SHARE_READ);
    assert_holds(FILE_PATH, "old", 3);
    CloseHandle(editor);
    kith_system_close(file);
}

static void only_the_drafts_that_nobody_writes_are_cleared(void **state) {
    (void)state;
    char running[64];
    snprintf(running, sizeof running, ROOT "/.kith-%lx-1.tmp", GetCurrentProcessId());
    const char *const paths[] = {ROOT "/.kith-7ffffff0-1.tmp", running,
                                 ROOT "/.kith-7ffffff0-notes.tmp", ROOT "/.kith-7ffffff0-2.tmp"};
    for (size_t i = 0; i < 3; i++) {
        CloseHandle(open_shared(paths[i], GENERIC_WRITE, 0));
    }
    HANDLE elsewhere = open_shared(paths[3], GENERIC_WRITE, 0);
    assert_int_equal(kith_file_replace(&system_allocator, FILE_PATH, "new", 3, NULL), KITH_OK);
    CloseHandle(elsewhere);
    for (size_t i = 0; i < KITH_COUNT(paths); i++) {
        assert_int_equal(kith_file_examine(paths[i]).kind,
                         i ? KITH_FILE_REGULAR : KITH_FILE_MISSING);
    }
}

static void drives_shares_and_letter_case(void **state) {
    (void)state;
    assert_int_equal(kith_file_root_length("c:\\game"), 3);
    assert_int_equal(kith_file_root_length("c:game"), 0);
    assert_int_equal(kith_file_root_length("\\\\host\\share\\game"), 13);
    assert_int_equal(kith_file_root_length("//host/share"), 12);
    assert_false(kith_file_case_differs("./" ROOT "/../" FILE_PATH, 0));
    assert_true(kith_file_case_differs(ROOT "/Épée 剣.bin", 0));
    assert_true(kith_file_case_differs("FILE test é剣/épée 剣.bin", 0));
    assert_false(kith_file_case_differs("FILE test é剣/épée 剣.bin", sizeof ROOT));
}
#else
/* Emscripten has no limit on a file's size, no FIFOs and no locks. */
static void skip_without_a_kernel(void) {
#ifdef __EMSCRIPTEN__
    skip();
#endif
}

static void a_failed_write_leaves_the_old_file(void **state) {
    (void)state;
    skip_without_a_kernel();
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    kith_file_problem problem;
    const kith_status status =
        kith_file_replace(&system_allocator, FILE_PATH, "too long", 8, &problem);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_int_equal(status, KITH_ERROR_FILE);
    assert_contains(problem.text, "too large");
    assert_holds(FILE_PATH, "old", 3);
    assert_no_draft_is_left();
}

static void odd_entries_get_a_message_and_never_a_wait(void **state) {
    (void)state;
    skip_without_a_kernel();
    assert_int_equal(mkfifo(ROOT "/fifo", 0600), 0);
    assert_int_equal(symlink("loop", ROOT "/loop"), 0);
    assert_int_equal(symlink("none", ROOT "/dangling"), 0);
    assert_int_equal(kith_file_examine(ROOT "/fifo").kind, KITH_FILE_SPECIAL);
    assert_int_equal(kith_file_examine(ROOT "/loop").kind, KITH_FILE_UNREADABLE);
    assert_int_equal(kith_file_examine(ROOT "/dangling").kind, KITH_FILE_UNREADABLE);
    assert_unreadable(ROOT "/fifo", KITH_ERROR_FILE, "not a regular file");
    assert_unreadable(ROOT "/loop", KITH_ERROR_FILE, "loop");
    assert_unreadable(ROOT "/dangling", KITH_ERROR_FILE, "link to nothing");
    assert_int_equal(kith_file_replace(&system_allocator, ROOT "/fifo", "", 0, NULL),
                     KITH_ERROR_FILE);
}

static void replacing_keeps_a_link_and_the_permissions(void **state) {
    (void)state;
    assert_int_equal(chmod(FILE_PATH, 0640), 0);
    assert_int_equal(symlink("épée 剣.bin", ROOT "/link"), 0);
    assert_int_equal(kith_file_replace(&system_allocator, ROOT "/link", "new", 3, NULL), KITH_OK);
    assert_holds(FILE_PATH, "new", 3);
    struct stat status;
    assert_int_equal(stat(FILE_PATH, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0640);
}

static void only_the_drafts_that_nobody_writes_are_cleared(void **state) {
    (void)state;
    skip_without_a_kernel();
    char running[64];
    snprintf(running, sizeof running, ROOT "/.kith-%lx-1.tmp", (unsigned long)getppid());
    const char *const paths[] = {ROOT "/.kith-7ffffff0-1.tmp", ROOT "/.kith-7ffffff0-2.tmp",
                                 running, ROOT "/.kith-7ffffff0-notes.tmp"};
    int descriptors[KITH_COUNT(paths)];
    for (size_t i = 0; i < KITH_COUNT(paths); i++) {
        descriptors[i] = open(paths[i], O_WRONLY | O_CREAT, 0600);
    }
    assert_int_equal(flock(descriptors[1], LOCK_EX), 0);
    assert_int_equal(kith_file_replace(&system_allocator, FILE_PATH, "new", 3, NULL), KITH_OK);
    for (size_t i = 0; i < KITH_COUNT(paths); i++) {
        assert_int_equal(kith_file_examine(paths[i]).kind,
                         i ? KITH_FILE_REGULAR : KITH_FILE_MISSING);
        assert_int_equal(close(descriptors[i]), 0);
    }
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(many_files_are_replaced_all_or_none, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_file_is_replaced_byte_for_byte, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_peek_reads_only_the_start, set_up, tear_down),
        cmocka_unit_test_setup_teardown(failures_name_their_cause, set_up, tear_down),
        cmocka_unit_test_setup_teardown(folders_are_made_with_those_above_however_long, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(lack_of_memory_leaves_the_old_file, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_real_path_is_absolute_and_has_slashes, set_up, tear_down),
        cmocka_unit_test_setup_teardown(only_the_drafts_that_nobody_writes_are_cleared, set_up,
                                        tear_down),
#ifdef _WIN32
        cmocka_unit_test_setup_teardown(a_file_that_is_held_for_a_moment_is_waited_for, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_file_that_stays_held_is_left_as_it_was, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_file_that_is_being_read_can_be_written_and_deleted,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(drives_shares_and_letter_case, set_up, tear_down),
#else
        cmocka_unit_test_setup_teardown(a_failed_write_leaves_the_old_file, set_up, tear_down),
        cmocka_unit_test_setup_teardown(odd_entries_get_a_message_and_never_a_wait, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(replacing_keeps_a_link_and_the_permissions, set_up,
                                        tear_down),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
