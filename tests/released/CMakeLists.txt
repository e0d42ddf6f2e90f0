# Builds the programs of each frozen release against today's libraries; release.py describes a folder.

find_package(Python3 3.9 QUIET COMPONENTS Interpreter)
if(NOT Python3_FOUND OR NOT TARGET kith_cli OR NOT UNIX OR CMAKE_CROSSCOMPILING)
  return()
endif()

add_custom_target(released_test)
add_dependencies(released_test kith_cli)

# One executable of all `programs`, with each main renamed, and of any further sources.
function(kith_released_programs target headers programs)
  set(calls "")
  foreach(program IN LISTS programs)
    string(REGEX REPLACE ".*/([^/]+)/([^/]+)\\.c$" "\\1_\\2" name ${program})
    set_source_files_properties(${program} PROPERTIES COMPILE_DEFINITIONS main=${name})
    string(APPEND calls "    int ${name}(void);\n"
      "    if (count == 2 && strcmp(arguments[1], \"${name}\") == 0) return ${name}();\n")
  endforeach()
  configure_file(main.c.in ${target}.c @ONLY)
  add_executable(${target} ${CMAKE_CURRENT_BINARY_DIR}/${target}.c ${programs} ${ARGN})
  # Frozen code cannot be mended, so linters are not told of it.
  set_target_properties(${target} PROPERTIES C_STANDARD 17 C_EXTENSIONS OFF EXPORT_COMPILE_COMMANDS OFF)
  target_compile_options(${target} PRIVATE
    -Werror=implicit-function-declaration -Werror=incompatible-pointer-types -Werror=int-conversion)
  target_include_directories(${target} PRIVATE ${headers})
  target_link_libraries(${target} PRIVATE kith::reload)
  add_dependencies(released_test ${target})
endfunction()

# Has today's `kith gen` write the headers of stored.txt into `folder`, and lists them in `result`.
function(kith_released_headers result game folder)
  set(headers "")
  file(STRINGS ${game}/stored.txt lines REGEX ": gen ")
  foreach(line IN LISTS lines)
    string(REGEX REPLACE ":? " ";" arguments "${line}")
    list(POP_FRONT arguments name)
    add_custom_command(OUTPUT ${folder}/${name}
      COMMAND kith_cli ${arguments} -o ${folder}/${name}
      COMMAND ${CMAKE_COMMAND} -E touch ${folder}/${name}
      DEPENDS kith_cli WORKING_DIRECTORY ${game} VERBATIM)
    list(APPEND headers ${folder}/${name})
  endforeach()
  set(${result} ${headers} PARENT_SCOPE)
endfunction()

file(GLOB releases CONFIGURE_DEPENDS [0-9]*)
foreach(release IN LISTS releases)
  get_filename_component(version ${release} NAME)
  set(made ${CMAKE_CURRENT_BINARY_DIR}/${version})
  file(MAKE_DIRECTORY ${made})

  add_custom_command(OUTPUT ${made}/api.c
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/api.py ${release}/api.txt ${made}/api.c
    DEPENDS api.py ${release}/api.txt VERBATIM)
  file(GLOB programs ${release}/*/*.c)
  kith_released_programs(released_${version}_stored ${release}/game/stored "${programs}" ${made}/api.c)

  kith_released_headers(headers ${release}/game ${made})
  file(GLOB programs ${release}/game/*.c)
  kith_released_programs(released_${version}_generated ${made} "${programs}" ${headers})
endforeach()

set(environment KITH=$<TARGET_FILE:kith_cli> KITH_HOT_RELOAD=$<BOOL:${KITH_HOT_RELOAD}>
  KITH_PROGRAMS=$<TARGET_FILE_DIR:released_1.0.0_stored>)
add_test(NAME released_test COMMAND Python3::Interpreter -B -m unittest released_test
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(released_test PROPERTIES TIMEOUT 300 ENVIRONMENT "${environment}")
