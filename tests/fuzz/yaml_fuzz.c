#include "checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    check_document(KITH_SYNTAX_YAML, data, size);
    return 0;
}
