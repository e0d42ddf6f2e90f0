# Each <name>_test.py talks to `kith lsp` as an editor would. clients/run uses real ones.

if(TARGET kith_cli)
  add_executable(lsp_uri_test uri_test.c ${kith_SOURCE_DIR}/tools/kith/commands/lsp/uri.c)
  kith_own_target(lsp_uri_test)
  target_include_directories(lsp_uri_test PRIVATE ${kith_SOURCE_DIR}/tools/kith)
  target_link_libraries(lsp_uri_test PRIVATE kith::loader_internal)
  add_test(NAME lsp_uri_test COMMAND lsp_uri_test)
endif()

find_package(Python3 3.9 QUIET COMPONENTS Interpreter)
if(NOT Python3_FOUND OR NOT KITH_TEST_COMMAND)
  return()
endif()

file(GLOB scripts CONFIGURE_DEPENDS *_test.py)
foreach(script IN LISTS scripts)
  get_filename_component(name ${script} NAME_WE)
  add_test(NAME lsp_${name} COMMAND Python3::Interpreter -B -m unittest ${name}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(lsp_${name} PROPERTIES TIMEOUT 300 ENVIRONMENT "${KITH_TEST_COMMAND}")
endforeach()
