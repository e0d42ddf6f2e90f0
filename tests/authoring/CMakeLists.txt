# gen_test.c is compiled against generated headers. The Python tests drive the command as users do;
# each takes the build folder, and some take further projects to try after it.

if(NOT KITH_TEST_COMMAND)
  return()
endif()

add_executable(authoring_gen_test gen_test.c)
kith_own_target(authoring_gen_test)
target_link_libraries(authoring_gen_test PRIVATE kith_test_support kith::loader_internal)
kith_generate(authoring_gen_test PROJECT awkward OUTPUT awkward.h SKIP Sprite)
kith_generate(authoring_gen_test PROJECT awkward OUTPUT prefixed.h PREFIX my_)
kith_generate(authoring_gen_test PROJECT ../registry/workshop OUTPUT workshop.h PREFIX shop_)
add_test(NAME authoring_gen_test COMMAND authoring_gen_test)

# Debian installs its modules for its own Python, which need not be the first on the path.
find_program(KITH_TEST_PYTHON NAMES python3 python HINTS /usr/bin)
if(NOT KITH_TEST_PYTHON OR NOT UNIX)
  message(STATUS "Python not found: most tests of the authoring commands are left out")
  return()
endif()

file(GLOB scripts CONFIGURE_DEPENDS *_test.py)
if(NOT KITH_INSTALL)
  list(FILTER scripts EXCLUDE REGEX "/(cmake|guide)_test\\.py$")
endif()
foreach(script IN LISTS scripts)
  get_filename_component(name ${script} NAME_WE)
  add_test(NAME authoring_${name} COMMAND ${KITH_TEST_PYTHON} -B ${script} ${kith_BINARY_DIR})
  set_tests_properties(authoring_${name} PROPERTIES TIMEOUT 300 SKIP_RETURN_CODE 77)
endforeach()
