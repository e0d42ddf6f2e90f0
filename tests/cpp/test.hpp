/* cmocka for C++. It comes last, as its macros clash with the standard library. */
#ifndef KITH_TESTS_CPP_TEST_HPP
#define KITH_TESTS_CPP_TEST_HPP

extern "C" {
#include "support/test.h"
}

#define assert_ok(status) assert_int_equal((status), KITH_OK)

#define PROJECT KITH_SOURCE_FOLDER "/tests/cpp/project"

#endif
