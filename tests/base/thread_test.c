#include "registry/interner.h"
#include "support/tally.h"
#include "support/test.h"

enum {
    THREADS = 4,
    WORDS = 2000
};

typedef struct meeting {
    kith_mutex mutex;
    kith_condition everyone_here;
    size_t arrived;
    kith_locked_allocator allocator;
    kith_interner interner;
    const void *interned[THREADS][WORDS];
} meeting;

static void meet_and_intern(void *argument) {
    meeting *shared = argument;
    kith_mutex_lock(&shared->mutex);
    const size_t self = shared->arrived++;
    kith_condition_wake_all(&shared->everyone_here);
    while (shared->arrived < THREADS) {
        kith_condition_wait(&shared->everyone_here, &shared->mutex);
    }
    kith_mutex_unlock(&shared->mutex);
    for (size_t i = 0; i < WORDS; i++) {
        kith_release(&shared->allocator.outer, kith_allocate(&shared->allocator.outer, i));
        shared->interned[self][i] = kith_intern(&shared->interner, &i, sizeof i);
    }
}

static void threads_share_an_allocator_and_an_interner(void **state) {
    (void)state;
    static meeting shared;
    tally counts = {0};
    const kith_allocator inner = tally_allocator(&counts);
    kith_mutex_init(&shared.mutex);
    kith_condition_init(&shared.everyone_here);
    kith_locked_allocator_init(&shared.allocator, &inner);
    kith_interner_init(&shared.interner, &shared.allocator.outer);
    kith_thread threads[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        assert_true(kith_thread_start(&threads[i], meet_and_intern, &shared));
    }
    for (size_t i = 0; i < THREADS; i++) {
        kith_thread_join(&threads[i]);
    }
    for (size_t i = 0; i < WORDS; i++) {
        assert_memory_equal(shared.interned[0][i], &i, sizeof i);
        for (size_t thread = 1; thread < THREADS; thread++) {
            assert_ptr_equal(shared.interned[thread][i], shared.interned[0][i]);
        }
    }
    kith_interner_release(&shared.interner);
    assert_true(counts.calls > (size_t)THREADS * WORDS);
    assert_int_equal(counts.blocks, 0);
    kith_locked_allocator_destroy(&shared.allocator);
    kith_condition_destroy(&shared.everyone_here);
    kith_mutex_destroy(&shared.mutex);
}

static void the_clock_never_runs_back(void **state) {
    (void)state;
    const uint64_t start = kith_nanoseconds();
    uint64_t now = start;
    for (size_t i = 0; i < 100000000 && now == start; i++) {
        now = kith_nanoseconds();
    }
    assert_true(now > start);
    assert_true(kith_processor_count() >= 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_share_an_allocator_and_an_interner),
        cmocka_unit_test(the_clock_never_runs_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
