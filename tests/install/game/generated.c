/* Compiles only if kith_generate has written the header. */
#include "components.h"

int main(void) {
    const Health health = {.max = 0};
    return health.max;
}
