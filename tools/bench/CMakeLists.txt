if(NOT KITH_BUILD_TOOLS OR NOT UNIX)
  return()
endif()

add_executable(kith_bench main.c support.c writer.c game.c game_types.c)
kith_source_target(kith_bench)
set_target_properties(kith_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${kith_BINARY_DIR})
