# Each <name>_test.py runs the built programs as a user would.

find_package(Python3 3.9 QUIET COMPONENTS Interpreter)
if(NOT Python3_FOUND OR NOT KITH_TEST_COMMAND)
  return()
endif()

set(environment ${KITH_TEST_COMMAND} KITH_HOT_RELOAD=$<BOOL:${KITH_HOT_RELOAD}>
  KITH_HAS_CSV=$<TARGET_PROPERTY:kith_cli,KITH_HAS_CSV>)
file(GLOB scripts CONFIGURE_DEPENDS *_test.py)
if(TARGET kith_demo)
  list(APPEND environment KITH_DEMO=$<TARGET_FILE:kith_demo> KITH_CMAKE=${CMAKE_COMMAND})
else()
  list(FILTER scripts EXCLUDE REGEX "/demo(_build)?_test\\.py$")
endif()

foreach(script IN LISTS scripts)
  get_filename_component(name ${script} NAME_WE)
  add_test(NAME cli_${name} COMMAND Python3::Interpreter -B -m unittest ${name}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(cli_${name} PROPERTIES TIMEOUT 300 ENVIRONMENT "${environment}")
endforeach()
