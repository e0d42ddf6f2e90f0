if(NOT KITH_BUILD_TOOLS OR NOT TARGET kith_cli OR CMAKE_CROSSCOMPILING)
  return()
endif()

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(KITH_SDL2 QUIET IMPORTED_TARGET sdl2>=2.0.18)
endif()
if(NOT KITH_SDL2_FOUND)
  message(STATUS "SDL2 not found: the demo is not built")
  return()
endif()

include(${kith_SOURCE_DIR}/tools/cmake/kith-functions.cmake)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(kith_demo ${sources})
kith_source_target(kith_demo)
set_target_properties(kith_demo PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${kith_BINARY_DIR}>)
target_compile_definitions(kith_demo PRIVATE DEMO_PROJECT="${kith_SOURCE_DIR}")
target_link_libraries(kith_demo PRIVATE kith::reload PkgConfig::KITH_SDL2 $<$<BOOL:${UNIX}>:m>)

kith_generate(kith_demo PROJECT ${kith_SOURCE_DIR} OUTPUT components.h)
kith_validate(kith_demo PROJECT ${kith_SOURCE_DIR})
