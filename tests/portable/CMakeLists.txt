# tools/portable runs exchange.c on two platforms, and demo_test.py on the demo for the browser.

add_executable(exchange exchange.c)
kith_own_target(exchange)
target_link_libraries(exchange PRIVATE kith::loader)
