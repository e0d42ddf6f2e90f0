/* The two fixtures, cut at every length and corrupted. */
#include "exercise.h"
#include "persist/codec/checksum.h"
#include "persist/codec/envelope.h"
#include "scene.h"

#include <stdlib.h>

typedef struct subject {
    game play;
    tally counts;
    kith_buffer file;
    bool is_pack;
} subject;

static int open_subject(void **state, bool is_pack) {
    subject *test = calloc(1, sizeof *test);
    scene_open(&test->play, &test->counts);
    test->file = read_whole(is_pack ? GAME_PACK : GAME_SAVE);
    test->is_pack = is_pack;
    *state = test;
    return 0;
}

static int open_pack(void **state) {
    return open_subject(state, true);
}

static int open_save(void **state) {
    return open_subject(state, false);
}

static int close_subject(void **state) {
    subject *test = *state;
    scene_close(&test->play, &test->counts);
    kith_buffer_release(&test->file);
    free(test);
    return 0;
}

/* Exactly `size` bytes, so that a sanitizer sees a read past them. */
static uint8_t *copy_of(const subject *test, size_t size) {
    uint8_t *bytes = calloc(1, size ? size : 1);
    assert_non_null(bytes);
    return memcpy(bytes, test->file.bytes, size < test->file.size ? size : test->file.size);
}

static kith_status try_mended(subject *test, uint8_t *bytes, size_t size, size_t round) {
    const kith_restore_options options = {.skip_missing = round % 2};
    mend_envelope(bytes, size);
    const outcome result = test->is_pack
                               ? exercise_pack(bytes, size)
                               : exercise_save(&test->play, &test->counts, bytes, size, &options);
    free(bytes);
    if (result.fault) {
        fail_msg("round %lu: %s", (unsigned long)round, result.fault);
    }
    return result.status;
}

static void expect_refusal(subject *test, uint8_t *bytes, size_t size, kith_status expected,
                           const char *part) {
    kith_diagnostics *problems = NULL;
    const kith_status status =
        test->is_pack ? kith_pack_load_memory(test->play.registry, bytes, size, &problems)
                      : scene_restore_memory(test->play.world, bytes, size, NULL, &problems);
    expect_status(status, expected, &problems);
    assert_int_equal(kith_diagnostics_count(problems), 1);
    assert_contains(kith_diagnostics_at(problems, 0)->message, part);
    kith_diagnostics_destroy(problems);
    free(bytes);
}

static void every_truncation_is_named(void **state) {
    subject *test = *state;
    for (size_t size = 0; size < test->file.size; size++) {
        expect_refusal(test, copy_of(test, size), size, KITH_ERROR_CORRUPT,
                       size < KITH_SIGNATURE_SIZE ? "not a Kith" : "cut short");
    }
    expect_refusal(test, copy_of(test, test->file.size + 1), test->file.size + 1,
                   KITH_ERROR_CORRUPT, "damaged");
}

static void the_checksum_catches_a_flipped_bit_in_any_byte(void **state) {
    subject *test = *state;
    for (size_t i = 0; i < test->file.size; i++) {
        uint8_t *bytes = copy_of(test, test->file.size);
        bytes[i] ^= (uint8_t)(1U << i % 8);
        expect_refusal(test, bytes, test->file.size, KITH_ERROR_CORRUPT,
                       i < KITH_HEADER_SIZE ? "" : "checksum");
    }
}

static void other_versions_are_refused(void **state) {
    subject *test = *state;
    for (uint8_t version = 0; version <= 3; version += 3) {
        uint8_t *bytes = copy_of(test, test->file.size);
        bytes[KITH_SIGNATURE_SIZE] = version;
        mend_envelope(bytes, test->file.size);
        expect_refusal(test, bytes, test->file.size,
                       version ? KITH_ERROR_VERSION : KITH_ERROR_CORRUPT,
                       version ? "needs a newer Kith: its format is version 3" : "version 0");
    }
}

static void every_truncation_is_refused_with_the_checksum_mended(void **state) {
    subject *test = *state;
    for (size_t size = KITH_HEADER_SIZE + KITH_CHECKSUM_SIZE; size < test->file.size; size++) {
        expect_refusal(test, mended_copy(test->file.bytes, size), size, KITH_ERROR_CORRUPT,
                       "damaged near byte");
    }
    assert_int_equal(kith_world_measure(test->play.world).entities + test->play.resources, 0);
    assert_int_equal(try_mended(test, copy_of(test, test->file.size), test->file.size, 0), KITH_OK);
}

static void corruption_is_harmless_with_the_checksum_mended(void **state) {
    subject *test = *state;
    uint64_t seed = 6;
    size_t refused = 0;
    const size_t rounds = 400;
    const size_t content = test->file.size - KITH_HEADER_SIZE - KITH_CHECKSUM_SIZE;
    for (size_t round = 0; round < rounds; round++) {
        const size_t i = KITH_HEADER_SIZE + round * content / rounds;
        uint8_t *bytes = copy_of(test, test->file.size);
        const uint8_t changes[] = {(uint8_t)(bytes[i] + 1), (uint8_t)(bytes[i] - 1),
                                   (uint8_t)~bytes[i], (uint8_t)random_below(&seed, 32)};
        bytes[i] = changes[random_below(&seed, KITH_COUNT(changes))];
        refused += try_mended(test, bytes, test->file.size, round) == KITH_ERROR_CORRUPT;
    }
    assert_in_range(refused, rounds / 8, rounds * 7 / 8);
}

/* The values are those of the reference implementation. */
static void the_checksum_is_xxh64(void **state) {
    (void)state;
    static const char text[] = "Nobody inspects the spammish repetition";
    assert_true(kith_checksum("", 0) == UINT64_C(0xef46db3751d8e999));
    assert_true(kith_checksum("abc", 3) == UINT64_C(0x44bc2cf5ad770999));
    assert_true(kith_checksum(text, sizeof text - 1) == UINT64_C(0xfbcea83c8a378bf1));
}

#define ON_BOTH(test)                                                                              \
    cmocka_unit_test_setup_teardown(test, open_pack, close_subject),                               \
        cmocka_unit_test_setup_teardown(test, open_save, close_subject)

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_checksum_is_xxh64),
        ON_BOTH(every_truncation_is_named),
        ON_BOTH(the_checksum_catches_a_flipped_bit_in_any_byte),
        ON_BOTH(other_versions_are_refused),
        ON_BOTH(every_truncation_is_refused_with_the_checksum_mended),
        ON_BOTH(corruption_is_harmless_with_the_checksum_mended),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
