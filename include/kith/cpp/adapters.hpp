/* Members that Kith reads and writes through a kith_adapter: std::string, std::vector, and any type
 * for which the game specializes kith::Adapter. */
#ifndef KITH_CPP_ADAPTERS_HPP
#define KITH_CPP_ADAPTERS_HPP

#include <kith/cpp/guard.hpp>
#include <kith/cpp/values.hpp>

#include <new>
#include <utility>
#include <vector>

namespace kith {

/* Turns a member into `Value`, the C type that <kith/schema.h> gives for its field, and back. This
 * one is for what is its own value. `view` is kith_adapter's; `make` may throw. */
template <class T>
struct Adapter {
    static_assert(std::is_trivially_copyable_v<T>,
                  "Kith cannot read this type: leave the member unlisted, or give a kith::Adapter");
    using Value = T;

    /* As a schema writes it; empty if only `as` can tell. */
    static std::string type() {
        const char *name =
            schema_name<T> ? schema_name<T> : kith_type_of(static_cast<T *>(nullptr));
        return name ? name : std::is_enum_v<T> && sizeof(T) == 4 ? "u32" : "";
    }
    static bool view(const T &member, Value &value, const kith_allocator &) noexcept {
        value = member;
        return true;
    }
    static const T &make(const Value &value) noexcept {
        return value;
    }
};

template <class Allocator>
struct Adapter<std::basic_string<char, std::char_traits<char>, Allocator>> {
    using String = std::basic_string<char, std::char_traits<char>, Allocator>;
    using Value = const char *;

    static std::string type() {
        return "string";
    }
    static bool view(const String &member, Value &value, const kith_allocator &) noexcept {
        value = member.c_str();
        return true;
    }
    static String make(const Value &value) {
        return value ? value : "";
    }
};

template <class T, class Allocator>
struct Adapter<std::vector<T, Allocator>> {
    using Vector = std::vector<T, Allocator>;
    using Item = typename Adapter<T>::Value;
    using Value = List<Item>;
    /* std::vector<bool> keeps no array. */
    static constexpr bool holds_values = std::is_same_v<Item, T> && !std::is_same_v<T, bool>;

    static std::string type() {
        const std::string item = Adapter<T>::type();
        return item.empty() ? item : "list<" + item + ">";
    }

    static bool view(const Vector &member, Value &value, const kith_allocator &scratch) noexcept {
        value = {};
        value.count = static_cast<uint32_t>(member.size());
        if (member.empty() || value.count != member.size()) {
            return member.empty();
        }
        if constexpr (holds_values) {
            value.items = member.data();
            return true;
        } else {
            auto *items = static_cast<Item *>(
                scratch.allocate(member.size() * sizeof(Item), alignof(Item), scratch.context));
            bool done = items != nullptr;
            for (size_t i = 0; done && i < member.size(); i++) {
                done = Adapter<T>::view(member[i], *::new (items + i) Item(), scratch);
            }
            value.items = items;
            return done;
        }
    }

    static Vector make(const Value &value) {
        Vector member;
        member.reserve(value.size());
        for (const Item &item : value) {
            member.push_back(Adapter<T>::make(item));
        }
        return member;
    }
};

namespace detail {

template <class Member>
inline constexpr bool is_adapted = !std::is_same_v<typename Adapter<Member>::Value, Member>;

template <class Value>
inline constexpr size_t item_size = 0;
template <class Item>
inline constexpr size_t item_size<List<Item>> = sizeof(Item);

template <class Member>
kith_adapter make_adapter() noexcept {
    using Value = typename Adapter<Member>::Value;
    kith_adapter adapter = {};
    adapter.view = [](const void *member, void *value, const kith_allocator *scratch,
                      void *) noexcept {
        return Adapter<Member>::view(*static_cast<const Member *>(member),
                                     *static_cast<Value *>(value), *scratch);
    };
    adapter.make = [](void *member, const void *value, void *) noexcept {
        return run_hook(nullptr, [&] {
            ::new (member) Member(Adapter<Member>::make(*static_cast<const Value *>(value)));
        });
    };
    adapter.swap = [](void *left, void *right, void *) noexcept {
        std::swap(*static_cast<Member *>(left), *static_cast<Member *>(right));
    };
    adapter.destroy = [](void *member, void *) noexcept {
        static_cast<Member *>(member)->~Member();
    };
    adapter.item_size = item_size<Value>;
    return adapter;
}

} // namespace detail
} // namespace kith

#endif
