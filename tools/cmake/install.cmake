# What `cmake --install` and `cpack` give.

include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/kith)
set(generated ${kith_BINARY_DIR}/package)

# Each part is exported by itself, so that a game that asks for the runtime needs no parser.
set(KITH_PARTS "")
foreach(part IN ITEMS runtime loader reload inspector cli)
  if(TARGET kith_${part})
    list(APPEND KITH_PARTS ${part})
    install(TARGETS kith_${part} EXPORT kith-${part})
    install(EXPORT kith-${part} NAMESPACE kith:: DESTINATION ${package_folder})
  endif()
endforeach()

install(DIRECTORY include/kith TYPE INCLUDE)
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR}/docs)
install(FILES README.md TYPE DOC OPTIONAL)

set(KITH_LISTENS FALSE)
if(TARGET kith_inspector)
  get_target_property(KITH_LISTENS kith_inspector KITH_LISTENS)
endif()
configure_file(tools/cmake/kith-config.cmake.in ${generated}/kith-config.cmake @ONLY)
write_basic_package_version_file(${generated}/kith-config-version.cmake
  COMPATIBILITY SameMajorVersion)
install(FILES ${generated}/kith-config.cmake ${generated}/kith-config-version.cmake
  tools/cmake/kith-functions.cmake tools/cmake/kith-parsers.cmake DESTINATION ${package_folder})

# The paths start from the .pc file itself, so an installation can be moved.
function(kith_install_pc name description libraries requires cflags)
  file(RELATIVE_PATH to_include
    ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(tools/cmake/kith.pc.in ${generated}/${name}.pc @ONLY)
  install(FILES ${generated}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

set(libraries -lkith_runtime)
if(UNIX AND NOT BUILD_SHARED_LIBS)
  string(APPEND libraries " -pthread -lm")
endif()
kith_install_pc(kith-runtime "Kith's entity runtime, without the parsers" "${libraries}" "" "")

set(requires "kith-runtime = ${kith_VERSION}")
set(libraries "")
set(cflags "")
if(KITH_LOADER)
  set(libraries -lkith_loader)
  if(KITH_HOT_RELOAD)
    string(PREPEND libraries "-lkith_reload ")
  else()
    set(cflags -DKITH_HOT_RELOAD=0)
  endif()
  if(NOT BUILD_SHARED_LIBS)
    string(JOIN ", " requires "${requires}" ${KITH_PARSER_MODULES})
  endif()
endif()
kith_install_pc(kith "${kith_DESCRIPTION}" "${libraries}" "${requires}" "${cflags}")

if(KITH_LISTENS AND BUILD_SHARED_LIBS)
  kith_install_pc(kith-inspector "Kith's inspector" -lkith_inspector "kith = ${kith_VERSION}" "")
elseif(KITH_LISTENS)
  kith_install_pc(kith-inspector "Kith's inspector" -lkith_inspector "kith = ${kith_VERSION}, libmicrohttpd" "")
elseif(KITH_LOADER)
  kith_install_pc(kith-inspector "Kith's inspector, left out" "" "kith = ${kith_VERSION}" -DKITH_INSPECTOR=0)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_VENDOR "The Kith project")
  set(CPACK_PACKAGE_CONTACT "The Kith project")
  set(CPACK_PACKAGE_DESCRIPTION "Headers, libraries and the kith command.")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  if(KITH_LOADER AND NOT BUILD_SHARED_LIBS)
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "libcjson-dev, libcyaml-dev, libyaml-dev, pkg-config")
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libmicrohttpd-dev)
  endif()
  include(CPack)
endif()
