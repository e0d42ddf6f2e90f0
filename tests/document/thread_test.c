#include "base/os/thread.h"
#include "outline.h"

static void parse_many(void *argument) {
    size_t *right = argument;
    for (size_t i = 0; i < 200; i++) {
        parsed result = parse(i % 2 ? KITH_SYNTAX_YAML : KITH_SYNTAX_JSON, "{\"a\": [\"b\"]}");
        char buffer[32] = "";
        add_outline(&(kith_text){.bytes = buffer, .capacity = sizeof buffer}, &result.document);
        *right += strcmp(buffer, "{'a'=['b']}") == 0;
        parsed_release(&result);
    }
}

static void files_are_parsed_on_several_threads_at_once(void **state) {
    (void)state;
    kith_thread threads[4];
    size_t right[4] = {0};
    for (size_t i = 0; i < 4; i++) {
        assert_true(kith_thread_start(&threads[i], parse_many, &right[i]));
    }
    for (size_t i = 0; i < 4; i++) {
        kith_thread_join(&threads[i]);
        assert_int_equal(right[i], 200);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_are_parsed_on_several_threads_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
