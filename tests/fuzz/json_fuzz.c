#include "checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    check_document(KITH_SYNTAX_JSON, data, size);
    return 0;
}
