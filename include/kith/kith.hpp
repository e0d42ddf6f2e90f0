/* Kith for C++17: owners, and typed forms of the everyday calls. Header-only, and in need of
 * neither exceptions nor RTTI. All its state belongs to a Registry or a World.
 *
 * Calls fail as the C calls behind them do. Each owner converts to its C pointer, so the whole C
 * API stays at hand. Owners may be destroyed in any order. */
#ifndef KITH_KITH_HPP
#define KITH_KITH_HPP

#if __cplusplus < 201703L && !(defined(_MSVC_LANG) && _MSVC_LANG >= 201703L)
#error "<kith/kith.hpp> needs C++17 or later"
#endif

#include <kith/cpp/registry.hpp>
#include <kith/cpp/values.hpp>
#include <kith/cpp/world.hpp>

#endif
