# Each <folder>/<name>_test.c is one cmocka program, <folder>_<name>_test. A folder's other .c files
# are shared by its programs, and support/ by all.

# A test in Python runs the command as one program, so an emulator goes into a script.
set(KITH_TEST_COMMAND "")
if(TARGET kith_cli AND CMAKE_HOST_UNIX AND NOT CMAKE_CROSSCOMPILING)
  set(KITH_TEST_COMMAND KITH=$<TARGET_FILE:kith_cli>)
elseif(TARGET kith_cli AND CMAKE_HOST_UNIX AND WIN32 AND CMAKE_CROSSCOMPILING_EMULATOR)
  file(GENERATE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/kith
    CONTENT "#!/bin/sh\nexec '${CMAKE_CROSSCOMPILING_EMULATOR}' '$<TARGET_FILE:kith_cli>' \"$@\"\n"
    FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  set(KITH_TEST_COMMAND KITH=${CMAKE_CURRENT_BINARY_DIR}/kith KITH_UNDER_WINE=1)
endif()

if(EMSCRIPTEN)
  # Under Node, on the real file system. Optimising each link would take longer than all else.
  add_link_options(-O0 -sASSERTIONS=0 -sWASM_BIGINT -sNODERAWFS -sEXIT_RUNTIME -sALLOW_MEMORY_GROWTH
    -sWASM_ASYNC_COMPILATION=0)
endif()

add_subdirectory(cli)
if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/lsp/CMakeLists.txt)
  add_subdirectory(lsp)
endif()
add_subdirectory(released)

option(KITH_STANDALONE_TESTS "Test with a small stand-in for cmocka, for a target without it" OFF)
if(KITH_STANDALONE_TESTS)
  add_library(kith_cmocka STATIC support/standalone/cmocka.c)
  kith_own_target(kith_cmocka)
  target_include_directories(kith_cmocka PUBLIC support/standalone)
  add_library(PkgConfig::CMOCKA ALIAS kith_cmocka)
else()
  find_package(PkgConfig QUIET)
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(CMOCKA QUIET IMPORTED_TARGET cmocka)
  endif()
  if(NOT CMOCKA_FOUND)
    message(STATUS "cmocka not found: the tests are not built")
    return()
  endif()
endif()

# Few machines have a locale with a decimal comma installed, so the tests bring one.
set(locales ${CMAKE_CURRENT_BINARY_DIR}/locales)
if(NOT EXISTS ${locales}/de_DE.UTF-8/LC_NUMERIC AND NOT CMAKE_CROSSCOMPILING)
  file(MAKE_DIRECTORY ${locales})
  execute_process(COMMAND localedef -i de_DE -f UTF-8 ${locales}/de_DE.UTF-8 OUTPUT_QUIET ERROR_QUIET)
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(kith_test_support STATIC ${support_sources})
kith_own_target(kith_test_support)
target_include_directories(kith_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(kith_test_support PUBLIC
  KITH_SOURCE_FOLDER="${kith_SOURCE_DIR}" KITH_PROJECT_VERSION="${kith_VERSION}")
target_link_libraries(kith_test_support PUBLIC kith::runtime_internal PkgConfig::CMOCKA)

set(patience 300)
if(CMAKE_CROSSCOMPILING)
  set(patience 900)
endif()

function(kith_test_folder folder library)
  file(GLOB programs CONFIGURE_DEPENDS ${folder}/*_test.c)
  if(WIN32)
    # These are about symbolic links and FIFOs.
    list(FILTER programs EXCLUDE REGEX "/(loader/folder|reload/links)_test\\.c$")
  endif()
  if(EMSCRIPTEN)
    list(FILTER programs EXCLUDE REGEX "/thread_test\\.c$")
  endif()
  file(GLOB shared CONFIGURE_DEPENDS ${folder}/*.c)
  list(FILTER shared EXCLUDE REGEX "_test\\.c$")
  set(libraries ${ARGN} kith_test_support ${library}_internal)
  if(shared)
    add_library(${folder}_fixtures STATIC ${shared})
    kith_own_target(${folder}_fixtures)
    target_link_libraries(${folder}_fixtures PUBLIC ${libraries})
    set(libraries ${folder}_fixtures)
  endif()
  foreach(program IN LISTS programs)
    get_filename_component(name ${program} NAME_WE)
    add_executable(${folder}_${name} ${program})
    kith_own_target(${folder}_${name})
    target_link_libraries(${folder}_${name} PRIVATE ${libraries})
    add_test(NAME ${folder}_${name} COMMAND ${folder}_${name})
    set_tests_properties(${folder}_${name} PROPERTIES
      TIMEOUT ${patience} ENVIRONMENT LOCPATH=${locales}:/usr/lib/locale)
    # Again with some and with all of the stage's components sparse; see support/stage.h.
    if(folder MATCHES "^(world|factory)$")
      foreach(bits IN ITEMS 28 31)
        add_test(NAME ${folder}_${name}_sparse_${bits} COMMAND ${folder}_${name})
        set_tests_properties(${folder}_${name}_sparse_${bits} PROPERTIES
          TIMEOUT 300 ENVIRONMENT KITH_TEST_SPARSE=${bits})
      endforeach()
    endif()
  endforeach()
endfunction()

# These need no parser, so they run wherever kith::runtime does.
foreach(folder IN ITEMS base world shipped)
  kith_test_folder(${folder} kith::runtime)
endforeach()

# These can take their projects from packs; see support/stage_load.h.
set(KITH_TEST_PACKS "" CACHE PATH "Where the tests write their packs, or without a loader read them")
if(KITH_TEST_PACKS)
  target_compile_definitions(kith_test_support PUBLIC
    STAGE_PACKS="${KITH_TEST_PACKS}" $<$<TARGET_EXISTS:kith::loader>:STAGE_WRITES_PACKS>)
endif()
foreach(folder IN ITEMS factory model)
  if(TARGET kith::loader)
    kith_test_folder(${folder} kith::loader)
  elseif(KITH_TEST_PACKS)
    kith_test_folder(${folder} kith::runtime)
  endif()
endforeach()

if(TARGET kith::loader)
  foreach(folder IN ITEMS registry binding document loader edit)
    kith_test_folder(${folder} kith::loader)
  endforeach()
  kith_test_folder(persist kith::loader shipped_fixtures)
endif()

if(KITH_HOT_RELOAD AND TARGET kith::reload)
  kith_test_folder(reload kith::reload)
endif()

if(TARGET kith::loader)
  foreach(folder IN ITEMS inspector cpp)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
      add_subdirectory(${folder})
    endif()
  endforeach()
  add_subdirectory(examples)
  add_subdirectory(fuzz)
  add_subdirectory(portable)
endif()

add_subdirectory(authoring)
