# Writes the first C block of PAGE to SOURCE. It is expected to print the comments that end its
# printf lines.

file(READ "${PAGE}" page)
string(REPLACE "\r" "" page "${page}")
if(NOT page MATCHES "\n```c\n([^`]*)```")
  message(FATAL_ERROR "${PAGE} has no C block")
endif()
set(program "${CMAKE_MATCH_1}")

set(output "")
set(rest "${program}")
while(rest MATCHES "printf[^\n]*/\\* ([^\n]*) \\*/\n(.*)")
  string(APPEND output "${CMAKE_MATCH_1}\n")
  set(rest "${CMAKE_MATCH_2}")
endwhile()
file(WRITE "${SOURCE}" "${program}\n/* Output:\n${output}*/\n")
