cmake_minimum_required(VERSION 3.21)
project(kith VERSION 1.0.0 DESCRIPTION "A data-driven entity runtime for games" LANGUAGES C)

option(KITH_LOADER "Build kith::loader, which needs cJSON, libcyaml and libyaml" ON)
option(KITH_HOT_RELOAD "Build kith::reload" ON)
option(KITH_BUILD_CLI "Build the kith command" ON)
option(KITH_BUILD_TESTS "Build the tests and examples, if cmocka is found" ${PROJECT_IS_TOP_LEVEL})
option(KITH_BUILD_TOOLS "Build the demo and the benchmark" ${PROJECT_IS_TOP_LEVEL})
option(KITH_INSTALL "Make the install rules" ${PROJECT_IS_TOP_LEVEL})
option(KITH_STRICT "Make warnings in the source errors" OFF)
option(KITH_ASSERTIONS "Abort where Kith breaks one of its own rules; for its tests" OFF)
set(KITH_SANITIZE "" CACHE STRING "Sanitizers for everything, such as address,undefined or thread")

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  endif()
endif()

set(KITH_PARSER_MODULES libcjson libcyaml yaml-0.1)

include(GNUInstallDirs)
include(tools/cmake/options.cmake)
include(tools/cmake/kith-functions.cmake)
if(KITH_BUILD_TESTS)
  enable_testing()
endif()

add_subdirectory(src)

if(KITH_LOADER AND KITH_BUILD_CLI)
  # Within a game it is built only if one of the CMake functions asks for it.
  if(PROJECT_IS_TOP_LEVEL OR KITH_INSTALL)
    add_subdirectory(tools/kith)
  else()
    add_subdirectory(tools/kith EXCLUDE_FROM_ALL)
  endif()
endif()

if(KITH_LOADER AND KITH_BUILD_TOOLS)
  add_subdirectory(tools/demo)
  add_subdirectory(tools/bench)
endif()

if(KITH_BUILD_TESTS)
  add_subdirectory(tests)
endif()

if(KITH_INSTALL)
  include(tools/cmake/install.cmake)
endif()
