/* Kith's handles and values in C++: comparing and hashing, and typed views of lists and maps. */
#ifndef KITH_CPP_VALUES_HPP
#define KITH_CPP_VALUES_HPP

#include <kith/kith.h>

#include <string>

/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type */
#define KITH_CPP_HANDLE(Handle, number)                                                            \
    constexpr bool operator==(Handle left, Handle right) noexcept {                                \
        return left.number == right.number;                                                        \
    }                                                                                              \
    constexpr bool operator!=(Handle left, Handle right) noexcept {                                \
        return left.number != right.number;                                                        \
    }                                                                                              \
    constexpr bool operator<(Handle left, Handle right) noexcept {                                 \
        return left.number < right.number;                                                         \
    }                                                                                              \
    template <>                                                                                    \
    struct std::hash<Handle> {                                                                     \
        size_t operator()(Handle handle) const noexcept {                                          \
            return std::hash<decltype(handle.number)>()(handle.number);                            \
        }                                                                                          \
    };
/* NOLINTEND(bugprone-macro-parentheses) */
KITH_CPP_HANDLE(kith_entity, bits)
KITH_CPP_HANDLE(kith_component, index)
KITH_CPP_HANDLE(kith_static_id, index)
KITH_CPP_HANDLE(kith_record, index)
#undef KITH_CPP_HANDLE

namespace kith {

/* What the schemas call one of the game's enums, structs or records. `kith gen` writes these:
 *
 *     template <> inline constexpr const char *kith::schema_name<glm::vec2> = "vec2"; */
template <class T>
inline constexpr const char *schema_name = nullptr;

/* Names a record whose struct is `Fields`. Zero is null. Its schema_name is the record type's. */
template <class Fields>
struct Record {
    uint32_t index;

    constexpr operator kith_record() const noexcept {
        return {index};
    }
    friend constexpr bool operator==(Record left, Record right) noexcept {
        return left.index == right.index;
    }
    friend constexpr bool operator!=(Record left, Record right) noexcept {
        return left.index != right.index;
    }
};

/* An argument that is a C string or a std::string. */
class Text {
  public:
    Text(const char *text) noexcept : text_(text) {}
    Text(const std::string &text) noexcept : text_(text.c_str()) {}

    operator const char *() const noexcept {
        return text_;
    }

  private:
    const char *text_;
};

/* A list of static data, which all instances share. */
template <class T>
struct List : kith_list {
    const T *begin() const noexcept {
        return static_cast<const T *>(items);
    }
    const T *end() const noexcept {
        return begin() + count;
    }
    size_t size() const noexcept {
        return count;
    }
    const T &operator[](size_t index) const noexcept {
        return begin()[index];
    }
};

/* An `owned` list: Kith copies, frees and saves it with its component. See <kith/array.h>. */
template <class T>
struct Array : kith_array {
    T *begin() const noexcept {
        return static_cast<T *>(items);
    }
    T *end() const noexcept {
        return begin() + count;
    }
    size_t size() const noexcept {
        return count;
    }
    T &operator[](size_t index) const noexcept {
        return begin()[index];
    }
    kith_status push(kith_world *world, const T &item) noexcept {
        return kith_array_push(world, this, &item, sizeof(T));
    }
    kith_status remove(kith_world *world, size_t index) noexcept {
        return kith_array_remove(world, this, index, sizeof(T));
    }
    kith_status resize(kith_world *world, size_t length) noexcept {
        return kith_array_resize(world, this, length, sizeof(T));
    }
};

/* A map of static data. `find` gives nullptr for an absent key, and takes a name or else what the
 * schema has as the map's key. */
template <class T>
struct Map : kith_map {
    size_t size() const noexcept {
        return count;
    }
    const T &value_at(size_t index) const noexcept {
        return static_cast<const T *>(values)[index];
    }
    const T *find(Text key) const noexcept {
        return static_cast<const T *>(kith_map_find(*this, key, sizeof(T)));
    }
    template <class Enum, class = std::enable_if_t<std::is_enum_v<Enum>>>
    const T *find(Enum key) const noexcept {
        return static_cast<const T *>(
            kith_map_find_enum(*this, static_cast<uint32_t>(key), sizeof(T)));
    }
    const T *find(const kith_registry *registry, kith_record key) const noexcept {
        return static_cast<const T *>(kith_map_find_record(registry, *this, key, sizeof(T)));
    }
    const T *find(const kith_registry *registry, kith_static_id key) const noexcept {
        return static_cast<const T *>(kith_map_find_definition(registry, *this, key, sizeof(T)));
    }
};

} // namespace kith

#endif
