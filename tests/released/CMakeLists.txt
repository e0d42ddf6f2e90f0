# Builds the programs of each frozen release against today's libraries; release.py describes a folder.

find_package(Python3 3.9 QUIET COMPONENTS Interpreter)
if(NOT Python3_FOUND OR NOT TARGET kith_cli OR NOT UNIX OR CMAKE_CROSSCOMPILING)
  return()
endif()

add_custom_target(released_test)
add_dependencies(released_test kith_cli)

include(CheckLanguage)
check_language(CXX)
set(patterns *.c)
if(CMAKE_CXX_COMPILER)
  enable_language(CXX)
  list(APPEND patterns *.cpp)
endif()

function(kith_released_target target headers)
  # Frozen code cannot be mended, so linters are not told of it.
  set_target_properties(${target} PROPERTIES C_STANDARD 17 C_EXTENSIONS OFF CXX_STANDARD 17 CXX_EXTENSIONS OFF
    EXPORT_COMPILE_COMMANDS OFF)
  set(errors implicit-function-declaration incompatible-pointer-types int-conversion return-type)
  list(TRANSFORM errors PREPEND -Werror=)
  # Optimising the templates would take longer than all else here.
  target_compile_options(${target} PRIVATE "$<IF:$<COMPILE_LANGUAGE:C>,${errors},-O0;-g0>")
  target_include_directories(${target} PRIVATE ${headers})
  target_link_libraries(${target} PRIVATE kith::inspector)
  add_dependencies(released_test ${target})
endfunction()

# One executable of all the C programs in `folders`, with each main renamed, and of any further sources.
# Each in C++ gets its own, since their types share names. Those need the first one's generated headers.
function(kith_released_programs target headers folders)
  list(TRANSFORM patterns PREPEND ${folders}/)
  file(GLOB programs ${patterns})
  set(calls "")
  foreach(program IN LISTS programs)
    string(REGEX REPLACE ".*/([^/]+)/([^/]+)\\.c(pp)?$" "\\1_\\2" name ${program})
    if(program MATCHES "\\.cpp$")
      add_executable(${target}_${name} ${program})
      kith_released_target(${target}_${name} ${headers})
      add_dependencies(${target}_${name} ${target})
      list(REMOVE_ITEM programs ${program})
      continue()
    endif()
    set_source_files_properties(${program} PROPERTIES COMPILE_DEFINITIONS main=${name})
    string(APPEND calls "    int ${name}(void);\n"
      "    if (count == 2 && strcmp(arguments[1], \"${name}\") == 0) return ${name}();\n")
  endforeach()
  configure_file(main.c.in ${target}.c @ONLY)
  add_executable(${target} ${CMAKE_CURRENT_BINARY_DIR}/${target}.c ${programs} ${ARGN})
  kith_released_target(${target} ${headers})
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

# A folder without checksums is still to be frozen, by this very build.
file(GLOB releases CONFIGURE_DEPENDS [0-9]*/SHA256SUMS)
list(TRANSFORM releases REPLACE /SHA256SUMS$ "")
foreach(release IN LISTS releases)
  get_filename_component(version ${release} NAME)
  set(made ${CMAKE_CURRENT_BINARY_DIR}/${version})
  file(MAKE_DIRECTORY ${made})

  add_custom_command(OUTPUT ${made}/api.c ${made}/api.cpp
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/api.py ${release}/api.txt ${made}/api.c ${made}/api.cpp
    DEPENDS api.py ${release}/api.txt VERBATIM)
  set(checks ${made}/api.c)
  file(STRINGS ${release}/api.txt cpp_names REGEX "^cpp")
  if(CMAKE_CXX_COMPILER AND cpp_names)
    list(APPEND checks ${made}/api.cpp)
  endif()
  kith_released_programs(released_${version}_stored ${release}/game/stored ${release}/* ${checks})

  kith_released_headers(headers ${release}/game ${made})
  kith_released_programs(released_${version}_generated ${made} ${release}/game ${headers})
endforeach()

set(environment KITH=$<TARGET_FILE:kith_cli> KITH_HOT_RELOAD=$<BOOL:${KITH_HOT_RELOAD}>
  KITH_HAS_CPP=$<BOOL:${CMAKE_CXX_COMPILER}> KITH_HAS_CSV=$<TARGET_PROPERTY:kith_cli,KITH_HAS_CSV>
  KITH_LISTENS=$<BOOL:$<TARGET_PROPERTY:kith_inspector,KITH_LISTENS>>
  KITH_PROGRAMS=$<TARGET_FILE_DIR:released_1.0.0_stored>)
add_test(NAME released_test COMMAND Python3::Interpreter -B -m unittest released_test
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(released_test PROPERTIES TIMEOUT 300 ENVIRONMENT "${environment}")
