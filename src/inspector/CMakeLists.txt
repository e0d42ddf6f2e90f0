# kith::inspector. Where it is not built, a game links the same name and gets inline functions that
# do nothing, and kith::inspector_internal is only the page, for `kith catalog`.

set(KITH_INSPECTOR "" CACHE STRING
  "Build kith::inspector, if libmicrohttpd is found: ON, OFF, or empty to do as KITH_HOT_RELOAD")

include(page/embed.cmake)
kith_embed_page(${CMAKE_CURRENT_BINARY_DIR}/page_text.c)

set(wanted "${KITH_INSPECTOR}")
if(wanted STREQUAL "")
  set(wanted ${KITH_HOT_RELOAD})
endif()
if(wanted)
  pkg_check_modules(KITH_HTTP QUIET IMPORTED_TARGET GLOBAL libmicrohttpd>=0.9.71)
  if(NOT KITH_HTTP_FOUND)
    message(STATUS "Without libmicrohttpd: kith::inspector does nothing, and kith serve is not built")
  endif()
endif()

if(wanted AND KITH_HTTP_FOUND)
  kith_library(inspector ABOVE reload FOLDERS ${CMAKE_CURRENT_SOURCE_DIR} NEEDS PkgConfig::KITH_HTTP)
  set_target_properties(kith_inspector PROPERTIES KITH_LISTENS TRUE)
  target_sources(kith_inspector PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/page_text.c)
  if(BUILD_SHARED_LIBS)
    target_sources(kith_inspector_internal PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/page_text.c)
  endif()
  return()
endif()

add_library(kith_inspector INTERFACE)
add_library(kith::inspector ALIAS kith_inspector)
target_link_libraries(kith_inspector INTERFACE kith::reload)
target_compile_definitions(kith_inspector INTERFACE KITH_INSPECTOR=0)
set_target_properties(kith_inspector PROPERTIES EXPORT_NAME inspector)

file(GLOB sources CONFIGURE_DEPENDS page/*.c)
kith_compile(kith_inspector_internal STATIC "${sources};${CMAKE_CURRENT_BINARY_DIR}/page_text.c")
add_library(kith::inspector_internal ALIAS kith_inspector_internal)
target_link_libraries(kith_inspector_internal PUBLIC kith::reload_internal)
target_compile_definitions(kith_inspector_internal PUBLIC KITH_INSPECTOR=0)
set_target_properties(kith_inspector_internal PROPERTIES EXCLUDE_FROM_ALL TRUE)
