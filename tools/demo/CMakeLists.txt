if(NOT TARGET kith_cli OR CMAKE_CROSSCOMPILING)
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

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(kith_demo ${sources})
kith_source_target(kith_demo)
set_target_properties(kith_demo PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${kith_BINARY_DIR}>)
target_compile_definitions(kith_demo PRIVATE DEMO_PROJECT="${kith_SOURCE_DIR}")
target_link_libraries(kith_demo PRIVATE kith::inspector PkgConfig::KITH_SDL2 $<$<BOOL:${UNIX}>:m>)

# The structs come from a project of the schemas alone. People break the sample's data to see what
# Kith says, and must still be able to build it.
set(schemas_only ${CMAKE_CURRENT_BINARY_DIR}/schemas-only)
file(RELATIVE_PATH schemas ${schemas_only} ${kith_SOURCE_DIR}/schemas)
string(REPLACE "'" "''" schemas "${schemas}")
file(WRITE ${schemas_only}/kith.yaml "schemas: ['${schemas}']\ndata: []\n")
kith_generate(kith_demo PROJECT ${schemas_only} OUTPUT components.h)
