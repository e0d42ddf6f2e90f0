# Finds the loader's parsers, given their pkg-config modules. Sets KITH_PARSERS_FOUND, and makes the
# target PkgConfig::KITH_PARSERS.

macro(_kith_find_parsers)
  find_package(PkgConfig QUIET)
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(KITH_PARSERS QUIET IMPORTED_TARGET GLOBAL ${ARGN})
  endif()
  # Windows seldom has pkg-config. All but libcyaml have CMake packages too.
  if(NOT KITH_PARSERS_FOUND AND NOT "${ARGN}" MATCHES libcyaml)
    find_package(cJSON CONFIG QUIET)
    find_package(yaml CONFIG QUIET)
    if(TARGET cjson AND TARGET yaml)
      set(KITH_PARSERS_FOUND TRUE)
    endif()
    if(KITH_PARSERS_FOUND AND NOT TARGET PkgConfig::KITH_PARSERS)
      add_library(PkgConfig::KITH_PARSERS INTERFACE IMPORTED GLOBAL)
      target_link_libraries(PkgConfig::KITH_PARSERS INTERFACE cjson yaml)
    endif()
  endif()
endmacro()
