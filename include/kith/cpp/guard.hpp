/* Calling the game's C++ from Kith's C, through which no exception may unwind. */
#ifndef KITH_CPP_GUARD_HPP
#define KITH_CPP_GUARD_HPP

#include <kith/kith.h>

#include <exception>
#include <type_traits>

namespace kith::detail {

/* What `body` returns, or true if that is nothing. If it throws, tells `failed` why: false. */
template <class Body, class Failed>
bool guarded(Body body, [[maybe_unused]] Failed failed) noexcept {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
#endif
        if constexpr (std::is_void_v<decltype(body())>) {
            body();
            return true;
        } else {
            return static_cast<bool>(body());
        }
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    } catch (const std::exception &exception) {
        failed(exception.what());
    } catch (...) {
        failed("an exception was thrown");
    }
    return false;
#endif
}

/* For a hook that can fail the change that runs it. */
template <class Body>
bool run_hook(const kith_setup *setup, Body body) noexcept {
    return guarded(body, [setup](const char *reason) { kith_fail(setup, reason); });
}

/* For what cannot veto: an exception becomes the world's error. */
template <class Body>
bool run_callback(kith_world *world, const char *what, Body body) noexcept {
    return guarded(body, [world, what](const char *reason) {
        char message[256];
        snprintf(message, sizeof message, "%s threw: %s", what, reason);
        kith_world_report(world, KITH_ERROR_HOOK, message);
    });
}

} // namespace kith::detail

#endif
