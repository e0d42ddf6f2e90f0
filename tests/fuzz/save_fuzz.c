/* Saves, past the checksum, into the game of tests/shipped. */
#include "fuzz.h"
#include "shipped/exercise.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    tally counts = {0};
    const kith_allocator allocator = tally_allocator(&counts);
    game play;
    uint8_t *bytes = mended_copy(data, size);
    REQUIRE(bytes && game_open(&play, &allocator));
    REQUIRE(kith_pack_load(play.registry, FARM_PACK, NULL) == KITH_OK);
    for (int skip_missing = 0; skip_missing <= 1; skip_missing++) {
        const kith_restore_options options = {.skip_missing = skip_missing};
        const outcome result = exercise_save(&play, &counts, bytes, size, &options);
        if (result.fault) {
            (void)fprintf(stderr, "%s\n", result.fault);
        }
        REQUIRE(!result.fault);
        if (result.status != KITH_ERROR_DATA) {
            break;
        }
    }
    free(bytes);
    game_close(&play);
    REQUIRE(counts.blocks == 0 && play.resources == 0);
    return 0;
}
