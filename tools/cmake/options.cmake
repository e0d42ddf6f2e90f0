# Compiler settings for Kith's own targets. All are private, so a game inherits none of them.

if(KITH_SANITIZE)
  add_compile_options(-fsanitize=${KITH_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${KITH_SANITIZE})
endif()

# The language, the internal headers and the everyday warnings.
function(kith_own_target target)
  set_target_properties(${target} PROPERTIES C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  target_include_directories(${target} PRIVATE ${kith_SOURCE_DIR}/src)
  if(NOT KITH_CYAML)
    target_compile_definitions(${target} PRIVATE KITH_WITHOUT_CYAML)
  endif()
  if(KITH_ASSERTIONS)
    target_compile_definitions(${target} PRIVATE KITH_ASSERTIONS)
  endif()
  if(MSVC)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
    target_compile_options(${target} PRIVATE /utf-8)
  else()
    target_compile_definitions(${target} PRIVATE _DEFAULT_SOURCE _DARWIN_C_SOURCE)
    target_compile_options(${target} PRIVATE -Wall -Wextra)
  endif()
  # Operators on numbers must round the same on every platform, so nothing is fused.
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -ffp-contract=off)
  elseif(CMAKE_C_COMPILER_ID STREQUAL "Clang")
    target_compile_options(${target} PRIVATE /clang:-ffp-contract=off)
  else()
    # Before Visual Studio 2022, only /fp:strict rules it out.
    target_compile_options(${target} PRIVATE $<IF:$<VERSION_LESS:${MSVC_VERSION},1930>,/fp:strict,/fp:precise>)
  endif()
endfunction()

# The same for shipped code, which KITH_STRICT holds to more.
function(kith_source_target target)
  kith_own_target(${target})
  if(KITH_STRICT AND NOT MSVC)
    target_compile_options(${target} PRIVATE
      -Werror -Wpedantic -Wconversion -Wshadow -Wcast-qual -Wformat=2 -Wundef -Wvla
      -Wwrite-strings $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>)
    if(MINGW)
      # Its own isfinite, isnan and signbit set this off.
      target_compile_options(${target} PRIVATE -Wno-float-conversion)
    endif()
  endif()
endfunction()
