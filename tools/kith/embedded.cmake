# Compiles each file of embedded/ into the command as text: page.css becomes kith_cli_page_css.

file(GLOB embedded_files CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/embedded/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${embedded_files})

set(embedded_code "#include \"embedded.h\"\n")
foreach(file IN LISTS embedded_files)
  get_filename_component(name ${file} NAME)
  string(MAKE_C_IDENTIFIER ${name} name)
  # Read as text first, which drops the carriage returns of a Windows checkout.
  file(READ ${file} content)
  string(HEX "${content}" content)
  string(REGEX REPLACE "(................................)" "\\1\n" content "${content}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "'\\\\x\\1'," content "${content}")
  string(APPEND embedded_code "const char kith_cli_${name}[] = {\n${content}0};\n")
endforeach()

file(CONFIGURE OUTPUT embedded_texts.c CONTENT "${embedded_code}" @ONLY)
target_sources(kith_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded_texts.c)
