# call_test.c works on calls without a connection. The Python tests speak to `kith serve`, and to
# game.c and the catalogue through a browser.

get_target_property(listens kith_inspector KITH_LISTENS)
set(game "")
if(listens AND KITH_HOT_RELOAD)
  add_executable(inspector_call_test call_test.c)
  kith_own_target(inspector_call_test)
  target_link_libraries(inspector_call_test PRIVATE kith_test_support kith::inspector_internal)
  add_test(NAME inspector_call_test COMMAND inspector_call_test)

  add_executable(inspector_game game.c)
  kith_own_target(inspector_game)
  target_link_libraries(inspector_game PRIVATE kith::inspector_internal)
  set(game $<TARGET_FILE:inspector_game>)
endif()

find_program(KITH_TEST_PYTHON NAMES python3 python HINTS /usr/bin)
if(NOT KITH_TEST_COMMAND OR NOT KITH_TEST_PYTHON)
  return()
endif()
set(scripts "")
if(NOT CMAKE_CROSSCOMPILING)
  list(APPEND scripts browser)
endif()
if(game)
  list(APPEND scripts serve)
endif()
foreach(name IN LISTS scripts)
  add_test(NAME inspector_${name}_test
    COMMAND ${KITH_TEST_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
  set_tests_properties(inspector_${name}_test PROPERTIES TIMEOUT 300 SKIP_RETURN_CODE 77
    ENVIRONMENT "${KITH_TEST_COMMAND};KITH_TEST_GAME=${game}")
endforeach()
