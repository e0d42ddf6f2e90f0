cmake_minimum_required(VERSION 3.21)
project(game CXX)

find_package(kith REQUIRED)

add_executable(game main.cpp)
target_link_libraries(game PRIVATE kith::inspector)
kith_generate(game CPP)
kith_validate(game)
