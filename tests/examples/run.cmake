# Runs PROGRAM and compares what it prints with the "Output:" comment that ends SOURCE.

file(READ "${SOURCE}" source)
string(REPLACE "\r" "" source "${source}")
if(NOT source MATCHES "/\\* Output:\n(.*)\\*/\n$")
  message(FATAL_ERROR "${SOURCE} does not end with an Output comment")
endif()
set(expected "${CMAKE_MATCH_1}")

execute_process(COMMAND ${EMULATOR} "${PROGRAM}"
  OUTPUT_VARIABLE printed RESULT_VARIABLE status TIMEOUT 60)
if(NOT status EQUAL 0 OR NOT printed STREQUAL expected)
  message(FATAL_ERROR "exit status ${status}\nexpected:\n${expected}\nprinted:\n${printed}")
endif()
