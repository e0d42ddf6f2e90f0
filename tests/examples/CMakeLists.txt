# Builds and runs the programs in docs/examples and the one in README.md.

function(kith_example name source folder)
  add_executable(example_${name} ${source})
  kith_own_target(example_${name})
  target_link_libraries(example_${name} PRIVATE kith::loader)
  add_test(NAME example_${name}
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:example_${name}> -DSOURCE=${source}
            "-DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}"
            -P ${CMAKE_CURRENT_SOURCE_DIR}/run.cmake
    WORKING_DIRECTORY ${folder})
endfunction()

file(GLOB sources CONFIGURE_DEPENDS ${kith_SOURCE_DIR}/docs/examples/*.c)
include(CheckLanguage)
check_language(CXX)
if(CMAKE_CXX_COMPILER)
  enable_language(CXX)
  set(CMAKE_CXX_STANDARD 17)
  set(CMAKE_CXX_EXTENSIONS OFF)
  file(GLOB cpp_sources CONFIGURE_DEPENDS ${kith_SOURCE_DIR}/docs/examples/*.cpp)
  list(APPEND sources ${cpp_sources})
endif()
foreach(source IN LISTS sources)
  get_filename_component(name ${source} NAME_WE)
  kith_example(${name} ${source} ${kith_SOURCE_DIR}/docs/examples)
endforeach()

set(readme_source ${CMAKE_CURRENT_BINARY_DIR}/readme.c)
add_custom_command(OUTPUT ${readme_source}
  COMMAND ${CMAKE_COMMAND} -DPAGE=${kith_SOURCE_DIR}/README.md -DSOURCE=${readme_source}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/extract.cmake
  DEPENDS ${kith_SOURCE_DIR}/README.md extract.cmake
  VERBATIM)
kith_example(readme ${readme_source} ${kith_SOURCE_DIR})
