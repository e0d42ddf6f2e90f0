# Configured by itself, this folder builds the baseline: the same benchmark against an installed,
# earlier Kith, for the --baseline of a current one.
if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
  cmake_minimum_required(VERSION 3.21)
  project(kith_bench_baseline LANGUAGES C)
  find_package(kith REQUIRED COMPONENTS reload)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(KITH_PARSERS REQUIRED IMPORTED_TARGET libcjson yaml-0.1)
  set(baseline ON)
elseif(KITH_BUILD_TOOLS AND UNIX) # each contender gets a process of its own
  set(baseline OFF)
else()
  return()
endif()

# Every file in rows/ is a list of rows. These come first, and the others by name. Only these are
# compared with an earlier Kith, which may lack what the others call.
set(row_files real small projects growth)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.h)
list(FILTER sources EXCLUDE REGEX "/CMakeFiles/|/generated\\.h$")
foreach(source IN LISTS sources)
  if(NOT source MATCHES "/rows/([a-z_]+)\\.c$" OR CMAKE_MATCH_1 IN_LIST row_files)
    continue()
  elseif(baseline)
    list(REMOVE_ITEM sources ${source})
  else()
    list(APPEND row_files ${CMAKE_MATCH_1})
  endif()
endforeach()
list(JOIN row_files ") X(" row_files)
file(CONFIGURE OUTPUT generated.h CONTENT "#define BENCH_ROW_FILES(X) X(${row_files})\n")

set(flecs_sources ${sources})
list(FILTER flecs_sources INCLUDE REGEX "/flecs[^/]*$")
list(REMOVE_ITEM sources ${flecs_sources})
add_executable(kith_bench ${sources})
target_include_directories(kith_bench PRIVATE . ${CMAKE_CURRENT_BINARY_DIR})
if(baseline)
  set_target_properties(kith_bench PROPERTIES C_STANDARD 17 C_EXTENSIONS OFF)
  target_compile_definitions(kith_bench PRIVATE BENCH_BASELINE _DEFAULT_SOURCE _DARWIN_C_SOURCE)
  target_compile_options(kith_bench PRIVATE -ffp-contract=off)
else()
  kith_source_target(kith_bench)
  set_target_properties(kith_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${kith_BINARY_DIR})
endif()
target_compile_definitions(kith_bench PRIVATE
  "BENCH_BUILD=\"${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}, $<CONFIG>\"")

find_package(Threads REQUIRED)
target_link_libraries(kith_bench PRIVATE kith::reload PkgConfig::KITH_PARSERS Threads::Threads)
if(baseline)
  return()
endif()

if(TARGET kith::inspector)
  target_link_libraries(kith_bench PRIVATE kith::inspector)
  target_compile_definitions(kith_bench PRIVATE BENCH_INSPECTOR)
endif()

include(CheckLanguage)
check_language(CXX)
if(CMAKE_CXX_COMPILER)
  enable_language(CXX)
  target_sources(kith_bench PRIVATE contenders/kith_cpp.cpp)
  set_target_properties(kith_bench PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)
  target_compile_definitions(kith_bench PRIVATE BENCH_CPP)
endif()

find_package(EnTT 3.14 CONFIG QUIET)
if(EnTT_FOUND)
  enable_language(CXX)
  target_sources(kith_bench PRIVATE contenders/entt.cpp)
  target_compile_definitions(kith_bench PRIVATE BENCH_ENTT)
  target_link_libraries(kith_bench PRIVATE EnTT::EnTT)
  message(STATUS "The benchmark includes EnTT ${EnTT_VERSION}")
endif()

# flecs installs no version file, so ask for the newest function that is used.
find_package(flecs CONFIG QUIET)
foreach(library IN ITEMS flecs::flecs_static flecs::flecs)
  if(TARGET ${library})
    include(CheckSymbolExists)
    set(CMAKE_REQUIRED_LIBRARIES ${library} m)
    check_symbol_exists(ecs_new_w_parent flecs.h KITH_FLECS_IS_RECENT)
    if(KITH_FLECS_IS_RECENT)
      target_sources(kith_bench PRIVATE ${flecs_sources})
      target_compile_definitions(kith_bench PRIVATE BENCH_FLECS)
      target_link_libraries(kith_bench PRIVATE ${library} m)
      message(STATUS "The benchmark includes flecs")
    endif()
    break()
  endif()
endforeach()

if(KITH_BUILD_TESTS)
  enable_testing()
  # Checksums only: no timing can fail these.
  add_test(NAME bench_checksums
    COMMAND kith_bench --size 300 --scale 1 --repeat 1 --passes 1 --in-process
            --state cold,warm,churned)
  add_test(NAME bench_sample_game
    COMMAND kith_bench --project ${kith_SOURCE_DIR} --row frame,spawn-mix,game-load,game-pack
            --size 300 --repeat 2 --passes 1 --format json)
  add_test(NAME bench_baseline
    COMMAND kith_bench --baseline $<TARGET_FILE:kith_bench> --headline --brief --format markdown
            --size 300 --scale 1 --repeat 2 --passes 1)
  add_test(NAME bench_capacity COMMAND kith_bench capacity --size 1000)
endif()
