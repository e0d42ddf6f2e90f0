# kith::<name> is what a game links. kith::<name>_internal is the same code with the internal
# functions within reach, for Kith's own programs. In a static build they are one target.
#
# A shared library exports only the API, so it takes the internal functions that it needs from the
# layers below as a private copy.

function(kith_compile target kind sources)
  add_library(${target} ${kind} ${sources})
  kith_source_target(${target})
  target_include_directories(${target} PUBLIC
    $<BUILD_INTERFACE:${kith_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
endfunction()

function(kith_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "ABOVE" "FOLDERS;NEEDS")
  list(TRANSFORM arg_FOLDERS APPEND /*.c)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${arg_FOLDERS})

  set(internal kith_${name})
  if(BUILD_SHARED_LIBS)
    set(internal kith_${name}_internal)
  endif()
  kith_compile(${internal} STATIC "${sources}")
  target_link_libraries(${internal} PRIVATE ${arg_NEEDS})

  if(BUILD_SHARED_LIBS)
    kith_compile(kith_${name} SHARED "${sources}")
    target_compile_definitions(kith_${name} PRIVATE KITH_EXPORTING)
    target_link_libraries(kith_${name} PRIVATE ${arg_NEEDS})
    # An options struct may grow in any minor version, which changes the ABI.
    set_target_properties(kith_${name} PROPERTIES
      VERSION ${kith_VERSION} SOVERSION ${kith_VERSION_MAJOR}.${kith_VERSION_MINOR})
    if(arg_ABOVE)
      target_link_libraries(${internal} PUBLIC kith_${arg_ABOVE}_internal)
      target_link_libraries(kith_${name} PRIVATE kith_${arg_ABOVE}_internal INTERFACE kith_${arg_ABOVE})
    endif()
  elseif(arg_ABOVE)
    target_link_libraries(kith_${name} PUBLIC kith_${arg_ABOVE})
  endif()

  set_target_properties(kith_${name} PROPERTIES EXPORT_NAME ${name})
  add_library(kith::${name} ALIAS kith_${name})
  add_library(kith::${name}_internal ALIAS ${internal})
endfunction()

set(system_libraries "")
if(NOT WIN32)
  find_package(Threads REQUIRED)
  list(APPEND system_libraries Threads::Threads m)
endif()
kith_library(runtime FOLDERS base registry binding world factory patch persist NEEDS ${system_libraries})
# Before CMake 3.22, a feature of a language that the game has not enabled is an error.
# No C++ standard is asked for, since a game's C++ files need not include Kith.
target_compile_features(kith_runtime INTERFACE $<$<BOOL:$<C_COMPILER_ID>>:c_std_11>)

if(NOT KITH_LOADER)
  return()
endif()

_kith_find_parsers(${KITH_PARSER_MODULES})
if(NOT KITH_PARSERS_FOUND)
  message(FATAL_ERROR "kith::loader needs pkg-config, cJSON, libcyaml and libyaml:\n"
    "  apt-get install pkg-config libcjson-dev libcyaml-dev libyaml-dev\n"
    "  dnf install pkgconf-pkg-config cjson-devel libcyaml-devel libyaml-devel\n"
    "  brew install pkgconf cjson libcyaml libyaml\n"
    "With -DKITH_CYAML=OFF it needs only cJSON and libyaml, which vcpkg and Conan have.\n"
    "Or build kith::runtime alone, with -DKITH_LOADER=OFF.")
endif()
kith_library(loader ABOVE runtime FOLDERS document loader edit NEEDS PkgConfig::KITH_PARSERS)

if(KITH_HOT_RELOAD)
  kith_library(reload ABOVE loader FOLDERS reload)
else()
  # A game links the same name either way; <kith/reload.h> then has only inline functions.
  foreach(suffix IN ITEMS "" _internal)
    add_library(kith_reload${suffix} INTERFACE)
    add_library(kith::reload${suffix} ALIAS kith_reload${suffix})
    target_link_libraries(kith_reload${suffix} INTERFACE kith::loader${suffix})
    target_compile_definitions(kith_reload${suffix} INTERFACE KITH_HOT_RELOAD=0)
  endforeach()
  set_target_properties(kith_reload PROPERTIES EXPORT_NAME reload)
endif()

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/inspector/CMakeLists.txt)
  add_subdirectory(inspector)
endif()
