# Kith in a game's build. The functions run the kith command: the program that KITH_EXECUTABLE
# names (for cross-compiling, or without the loader), else the one built or installed with Kith.
#
#   kith_generate(<target> [PROJECT <folder>] [OUTPUT <header>] [PREFIX <text>] [SKIP <type>...]
#                 [WITH_MODS] [CPP])
#   kith_validate(<target> [PROJECT <folder>] [STRICT])
#   kith_pack(<target> [PROJECT <folder>] [OUTPUT <pack>] [NO_MODS])
#
# They run at every build, since a manifest can reach files in any folder. The header is rewritten
# only when it changes, so nothing is compiled again without need.

include_guard(GLOBAL)

# Checks the caller's parsed arguments, and sets `cli`, `project_folder` and `step`, an unused name.
function(_kith_prepare caller target)
  if(NOT TARGET ${target})
    message(FATAL_ERROR "${caller}: '${target}' is not a target")
  elseif(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "${caller}: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  elseif(DEFINED arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "${caller}: no value after ${arg_KEYWORDS_MISSING_VALUES}")
  endif()

  if(KITH_EXECUTABLE)
    set(cli "${KITH_EXECUTABLE}" PARENT_SCOPE)
  elseif(TARGET kith_cli)
    set(cli kith_cli PARENT_SCOPE)
  elseif(TARGET kith::cli)
    set(cli kith::cli PARENT_SCOPE)
  else()
    message(FATAL_ERROR "${caller} needs the kith command: "
      "build Kith with KITH_BUILD_CLI=ON, or set KITH_EXECUTABLE to its path")
  endif()

  get_filename_component(folder "${CMAKE_CURRENT_SOURCE_DIR}" ABSOLUTE)
  if(DEFINED arg_PROJECT)
    get_filename_component(folder "${arg_PROJECT}" ABSOLUTE)
  endif()
  set(project_folder "${folder}" PARENT_SCOPE)

  set(name ${target}_${caller})
  set(number 1)
  while(TARGET ${name})
    math(EXPR number "${number} + 1")
    set(name ${target}_${caller}_${number})
  endwhile()
  set(step ${name} PARENT_SCOPE)
endfunction()

# Writes the header before <target> is compiled, and puts its folder on the include path of <target>
# and of what links it. A relative OUTPUT, by default components.h, lies in the build folder.
# CPP writes it for <kith/kith.hpp>, by default as components.hpp, and asks for C++17.
function(kith_generate target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "WITH_MODS;CPP" "PROJECT;OUTPUT;PREFIX" "SKIP")
  _kith_prepare(kith_generate ${target})

  if(NOT DEFINED arg_OUTPUT AND arg_CPP)
    set(arg_OUTPUT components.hpp)
  elseif(NOT DEFINED arg_OUTPUT)
    set(arg_OUTPUT components.h)
  endif()
  if(IS_ABSOLUTE "${arg_OUTPUT}")
    set(header "${arg_OUTPUT}")
    get_filename_component(include_folder "${header}" DIRECTORY)
  else()
    set(include_folder "${CMAKE_CURRENT_BINARY_DIR}/kith-generated/${target}")
    set(header "${include_folder}/${arg_OUTPUT}")
  endif()

  set(options "")
  if(DEFINED arg_PREFIX)
    list(APPEND options --prefix "${arg_PREFIX}")
  endif()
  if(arg_WITH_MODS)
    list(APPEND options --with-mods)
  endif()
  if(arg_CPP)
    list(APPEND options --cpp)
  endif()
  foreach(type IN LISTS arg_SKIP)
    list(APPEND options --skip "${type}")
  endforeach()

  add_custom_target(${step}
    COMMAND "${cli}" gen --project "${project_folder}" --output "${header}" ${options}
    BYPRODUCTS "${header}"
    COMMENT "Generating ${arg_OUTPUT} from the schemas"
    VERBATIM)
  add_dependencies(${target} ${step})

  get_target_property(kind ${target} TYPE)
  set(scope PUBLIC)
  if(kind STREQUAL "INTERFACE_LIBRARY")
    set(scope INTERFACE)
  endif()
  target_include_directories(${target} ${scope} "$<BUILD_INTERFACE:${include_folder}>")
  if(arg_CPP)
    target_compile_features(${target} ${scope} cxx_std_17)
  endif()
endfunction()

# Fails the build of <target> while the project has errors, or with STRICT, warnings.
function(kith_validate target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "STRICT" "PROJECT" "")
  _kith_prepare(kith_validate ${target})

  set(options "")
  if(arg_STRICT)
    set(options --strict)
  endif()
  add_custom_target(${step}
    COMMAND "${cli}" validate --project "${project_folder}" ${options}
    COMMENT "Validating ${project_folder}"
    VERBATIM)
  add_dependencies(${target} ${step})
endfunction()

# Writes the pack whenever <target> is built. A relative OUTPUT, by default game.pack, lies in the
# build folder.
function(kith_pack target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "NO_MODS" "PROJECT;OUTPUT" "")
  _kith_prepare(kith_pack ${target})

  if(NOT DEFINED arg_OUTPUT)
    set(arg_OUTPUT game.pack)
  endif()
  get_filename_component(pack "${arg_OUTPUT}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  set(options "")
  if(arg_NO_MODS)
    set(options --no-mods)
  endif()
  add_custom_target(${step}
    COMMAND "${cli}" pack --project "${project_folder}" --output "${pack}" ${options}
    BYPRODUCTS "${pack}"
    COMMENT "Packing ${project_folder}"
    VERBATIM)
  add_dependencies(${target} ${step})
endfunction()
