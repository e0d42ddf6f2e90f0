/* Which component a C++ type is bound to.
 *
 * A type is known by a hash of its full name, size and alignment. Unlike a counter or the address
 * of a static, that is no state, and is the same in every library of a program. */
#ifndef KITH_CPP_TYPES_HPP
#define KITH_CPP_TYPES_HPP

#include <kith/kith.h>

#include <string_view>
#include <type_traits>
#include <vector>

namespace kith::detail {

template <class T>
inline constexpr bool is_tag = std::is_empty_v<T> && (std::is_trivially_copyable_v<T>);

template <class T>
constexpr auto signature() noexcept {
#if defined(_MSC_VER) && !defined(__clang__)
    return std::string_view(__FUNCSIG__);
#else
    return std::string_view(__PRETTY_FUNCTION__);
#endif
}

/* A known type shows where in the compiler's signature the name lies. */
template <class T>
constexpr std::string_view find_name() noexcept {
    constexpr std::string_view known = "double", sample = signature<double>();
    constexpr std::string_view whole = signature<T>();
    return whole.substr(sample.rfind(known), whole.size() - sample.size() + known.size());
}

template <class T>
inline constexpr std::string_view type_name = find_name<T>();

/* FNV-1a. Never 0. */
constexpr uint64_t hash_type(std::string_view name, uint64_t size, uint64_t align) noexcept {
    uint64_t hash = 0xcbf29ce484222325U ^ size ^ align << 32U;
    for (const char letter : name) {
        hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3U;
    }
    return (hash ^ hash >> 32U) | 1ULL << 63U;
}

template <class T>
inline constexpr uint64_t type_key = hash_type(type_name<T>, sizeof(T), alignof(T));

class TypeTable {
  public:
    /* Null if the type is not bound. */
    template <class T>
    KITH_LOOKUP_INLINE kith_component find() const noexcept {
        return slots_[place_of(type_key<std::remove_cv_t<T>>)].component;
    }

    /* Makes the room that the next `add` needs. */
    void reserve() {
        if (count_ < mask_ / 4) {
            return;
        }
        std::vector<Slot> old(slots_.size() * 2);
        old.swap(slots_);
        mask_ = slots_.size() - 1;
        for (const Slot &slot : old) {
            slots_[place_of(slot.key)] = slot;
        }
    }

    template <class T>
    void add(kith_component component) noexcept {
        slots_[place_of(type_key<T>)] = {type_key<T>, component};
        count_++;
    }

  private:
    struct Slot {
        uint64_t key;
        kith_component component;
    };

    /* The key's slot, or the empty one where it would go. */
    KITH_LOOKUP_INLINE size_t place_of(uint64_t key) const noexcept {
        size_t place = key & mask_;
        while (!KITH_LOOKUP_LIKELY(slots_[place].key == key) && slots_[place].key) {
            place = (place + 1) & mask_;
        }
        return place;
    }

    size_t mask_ = 63, count_ = 0;
    std::vector<Slot> slots_ = std::vector<Slot>(mask_ + 1);
};

#ifdef __GNUC__
[[gnu::cold]]
#endif
inline void
report_unbound(kith_world *world, std::string_view type) noexcept {
    char message[256];
    snprintf(message, sizeof message, "the C++ type '%.*s' is not bound in this registry",
             static_cast<int>(type.size()), type.data());
    kith_world_report(world, KITH_ERROR_UNKNOWN, message);
}

} // namespace kith::detail

#endif
