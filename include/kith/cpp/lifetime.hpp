/* A component's constructors, move and destructor as hooks, and handing a value over to Kith. */
#ifndef KITH_CPP_LIFETIME_HPP
#define KITH_CPP_LIFETIME_HPP

#include <kith/cpp/guard.hpp>
#include <kith/cpp/types.hpp>

#include <new>
#include <utility>

namespace kith::detail {

/* Room for a T, whose life its user manages. */
template <class T>
union Room {
    Room() noexcept {}
    ~Room() {}
    T value;
};

template <class T, class Member, class Class>
size_t offset_of(Member Class::*member) noexcept {
    static_assert(std::is_base_of_v<Class, T>, "this is a member of another type");
    const Room<T> room;
    const Member T::*own = member;
    return static_cast<size_t>(reinterpret_cast<const char *>(&(room.value.*own)) -
                               reinterpret_cast<const char *>(&room));
}

template <class T>
bool construct(void *component, const kith_setup *setup) noexcept {
    if constexpr (std::is_default_constructible_v<T>) {
        return run_hook(setup, [&] { ::new (component) T(); });
    } else {
        return kith_fail(setup, "it has no default constructor, so it needs a value");
    }
}

template <class T>
void destroy(void *component, kith_entity, void *) noexcept {
    static_cast<T *>(component)->~T();
}

/* What memcpy can copy gets no hooks but a constructor, and is as fast as in C. */
template <class T>
void set_lifetime_hooks(kith_binding &binding) noexcept {
    if constexpr (!std::is_trivially_default_constructible_v<T> && !is_tag<T>) {
        binding.construct = construct<T>;
    }
    if constexpr (!std::is_trivially_copyable_v<T>) {
        static_assert(std::is_move_constructible_v<T>, "rows move, so a component must be movable");
        binding.destroy = destroy<T>;
        binding.move = [](void *to, void *from, void *) noexcept {
            ::new (to) T(std::move(*static_cast<T *>(from)));
            destroy<T>(from, {}, nullptr);
        };
        if constexpr (std::is_copy_constructible_v<T>) {
            binding.copy = [](void *to, const void *from, const kith_setup *setup) noexcept {
                return run_hook(setup, [&] { ::new (to) T(*static_cast<const T *>(from)); });
            };
        }
    }
}

template <class T>
inline constexpr bool is_move_only =
    !std::is_trivially_copyable_v<T> && !std::is_copy_constructible_v<T>;

/* A value as the C calls take it. */
template <class T, bool = is_move_only<T>>
class Given {
  public:
    explicit Given(const T &value) noexcept : value_(value) {}

    const void *address() const noexcept {
        return is_tag<T> ? nullptr : &reinterpret_cast<const char &>(value_);
    }
    void settle(bool) noexcept {}

  private:
    const T &value_;
};

/* Kith leaves raw memory in place of a value that it takes over, so it gets one of its own. If the
 * call fails, the caller has its value back. */
template <class T>
class Given<T, true> {
  public:
    explicit Given(T &&value) : source_(value) {
        ::new (static_cast<void *>(&room_)) T(std::move(value));
    }
    Given(const T &) = delete; /* it cannot be copied: pass it with std::move */
    Given(const Given &) = delete;
    ~Given() {
        if (taken_) {
            return;
        }
        if constexpr (std::is_move_assignable_v<T>) {
            source_ = std::move(room_.value);
        }
        room_.value.~T();
    }

    const void *address() const noexcept {
        return &room_;
    }
    void settle(bool taken) noexcept {
        taken_ = taken;
    }

  private:
    T &source_;
    Room<T> room_;
    bool taken_ = false;
};

} // namespace kith::detail

#endif
