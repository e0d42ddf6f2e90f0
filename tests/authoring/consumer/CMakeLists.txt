# A game that uses an installed Kith, with one program for each project in GAMES.
cmake_minimum_required(VERSION 3.21)
project(consumer C)

find_package(kith REQUIRED)

set(number 0)
foreach(game IN LISTS GAMES)
  add_executable(check_${number} check.c)
  target_link_libraries(check_${number} PRIVATE kith::loader)
  kith_generate(check_${number} PROJECT "${game}")
  kith_validate(check_${number} PROJECT "${game}" STRICT)
  kith_pack(check_${number} PROJECT "${game}" OUTPUT packs/${number}.pack NO_MODS)
  math(EXPR number "${number} + 1")
endforeach()
