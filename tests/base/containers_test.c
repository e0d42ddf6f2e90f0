#include "base/arena.h"
#include "base/dictionary.h"
#include "support/tally.h"
#include "support/test.h"

#include <stdio.h>

static bool table_has(const kith_table *table, uint32_t hash, uint32_t wanted) {
    kith_probe probe = kith_table_probe(table, hash);
    for (uint32_t number; (number = kith_table_next(table, &probe));) {
        if (number == wanted) {
            return true;
        }
    }
    return false;
}

/* Few hashes, all near the end of the table, so that runs collide and wrap round. */
static uint32_t poor_hash(uint32_t number) {
    return UINT32_MAX - number % 13;
}

static void a_table_agrees_with_a_plain_array(void **state) {
    (void)state;
    tally counts = {0};
    const kith_allocator allocator = tally_allocator(&counts);
    kith_table table = {0};
    bool present[100] = {0};
    uint64_t seed = 3;
    for (size_t step = 0; step < 2000; step++) {
        const uint32_t number = 1 + (uint32_t)random_below(&seed, 99);
        if (present[number]) {
            kith_table_remove(&table, poor_hash(number), number);
            kith_table_shrink(&allocator, &table);
        } else {
            assert_true(kith_table_reserve(&allocator, &table, 1));
            kith_table_insert(&table, poor_hash(number), number);
        }
        present[number] = !present[number];
        for (uint32_t i = 1; i < 100; i++) {
            assert_int_equal(table_has(&table, poor_hash(i), i), present[i]);
        }
    }
    assert_false(kith_table_reserve(&allocator, &table, SIZE_MAX));
    kith_table_release(&allocator, &table);
    assert_int_equal(counts.blocks, 0);
}

static void a_dictionary_numbers_texts_whatever_fails(void **state) {
    (void)state;
    tally counts = {0};
    const kith_allocator allocator = tally_allocator(&counts);
    kith_dictionary dictionary = {0};
    char keys[200][8];
    for (uint32_t i = 0; i < 200; i++) {
        const size_t length = (size_t)snprintf(keys[i], sizeof keys[i], "%u", (unsigned)i);
        for (size_t nth = 1, failures = 1; failures; nth++) {
            assert_int_equal(kith_dictionary_find(&dictionary, keys[i], length), 0);
            tally_fail(&counts, nth, false);
            const uint32_t number = kith_dictionary_add(&allocator, &dictionary, keys[i], length);
            failures = counts.failures;
            assert_int_equal(number, failures ? 0 : i + 1);
        }
    }
    assert_int_equal(kith_dictionary_add(&allocator, &dictionary, "42", 2), 43);
    kith_dictionary_release(&allocator, &dictionary);
    assert_int_equal(counts.blocks, 0);
}

static void arena_pieces_are_aligned_and_stay_put(void **state) {
    (void)state;
    tally counts = {0};
    const kith_allocator allocator = tally_allocator(&counts);
    kith_arena arena = {.allocator = &allocator};
    unsigned char *pieces[200];
    for (size_t i = 0; i < 200; i++) {
        const size_t align = (size_t)1 << i % 7;
        pieces[i] = kith_arena_allocate_aligned(&arena, i + 1, align);
        assert_int_equal((uintptr_t)pieces[i] % align, 0);
        memset(pieces[i], (int)i, i + 1);
    }
    for (size_t i = 0; i < 200; i++) {
        assert_true(pieces[i][0] == i && pieces[i][i] == i);
    }
    kith_arena_reset(&arena);
    assert_int_equal(counts.blocks, 1);
    assert_string_equal(kith_arena_string(&arena, "abc", 2), "ab");
    kith_arena_release(&arena);
    assert_int_equal(counts.blocks, 0);
}

static void sizes_that_overflow_are_refused_unasked(void **state) {
    (void)state;
    tally counts = {0};
    const kith_allocator allocator = tally_allocator(&counts);
    kith_arena arena = {.allocator = &allocator};
    KITH_VECTOR(uint64_t) vector = {0};
    assert_null(kith_allocate(&allocator, SIZE_MAX));
    assert_null(kith_allocate_zeroed(&allocator, SIZE_MAX / 2, 4));
    assert_null(kith_arena_allocate(&arena, SIZE_MAX));
    assert_null(kith_arena_zeroed(&arena, SIZE_MAX / 2, 4));
    assert_false(KITH_RESERVE(&allocator, &vector, SIZE_MAX / 4));
    assert_int_equal(counts.calls, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_agrees_with_a_plain_array),
        cmocka_unit_test(a_dictionary_numbers_texts_whatever_fails),
        cmocka_unit_test(arena_pieces_are_aligned_and_stay_put),
        cmocka_unit_test(sizes_that_overflow_are_refused_unasked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
