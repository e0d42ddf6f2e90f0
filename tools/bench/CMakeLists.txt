# The benchmark gives each contender a process of its own, so it needs POSIX.
if(NOT KITH_BUILD_TOOLS OR NOT UNIX)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/flecs[^/]*\\.c$")
add_executable(kith_bench ${sources})
kith_source_target(kith_bench)
set_target_properties(kith_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${kith_BINARY_DIR})
target_compile_definitions(kith_bench PRIVATE
  "BENCH_BUILD=\"${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}, $<CONFIG>\"")

find_package(Threads REQUIRED)
target_link_libraries(kith_bench PRIVATE kith::reload PkgConfig::KITH_PARSERS Threads::Threads)

find_package(EnTT 3.14 CONFIG QUIET)
if(EnTT_FOUND)
  enable_language(CXX)
  target_sources(kith_bench PRIVATE entt.cpp)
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
      target_sources(kith_bench PRIVATE flecs.c flecs_json.c)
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
    COMMAND kith_bench --size 300 --scale 1 --repeat 1 --passes 1 --in-process)
  add_test(NAME bench_sample_game
    COMMAND kith_bench --project ${kith_SOURCE_DIR} --row spawn-mix,game-load,game-pack
            --size 300 --repeat 2 --passes 1 --format json)
  add_test(NAME bench_capacity COMMAND kith_bench capacity --size 1000)
endif()
