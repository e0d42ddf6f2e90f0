file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(kith_cli ${sources})
add_executable(kith::cli ALIAS kith_cli)
kith_source_target(kith_cli)
target_include_directories(kith_cli PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
# The generator expression keeps multi-config generators from adding a folder.
set_target_properties(kith_cli PROPERTIES
  OUTPUT_NAME kith EXPORT_NAME cli RUNTIME_OUTPUT_DIRECTORY $<1:${kith_BINARY_DIR}>)
target_link_libraries(kith_cli PRIVATE kith::reload_internal)
# kith init writes its manifest with libcyaml.
target_link_libraries(kith_cli PRIVATE PkgConfig::KITH_PARSERS)
include(embedded.cmake)
