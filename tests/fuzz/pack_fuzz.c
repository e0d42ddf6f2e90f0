/* Packs, past the checksum. */
#include "fuzz.h"
#include "shipped/exercise.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t *bytes = mended_copy(data, size);
    REQUIRE(bytes);
    const outcome result = exercise_pack(bytes, size);
    free(bytes);
    if (result.fault) {
        (void)fprintf(stderr, "%s\n", result.fault);
    }
    REQUIRE(!result.fault);
    return 0;
}
