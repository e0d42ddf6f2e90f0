/* The terms of a Query, and what each gives the loop's body.
 *
 *   T, const T     must have it        a reference; for a tag, nothing
 *   T *            may have it         a pointer, nullptr where it is absent
 *   Any<T>         one of these        the same
 *   With<T>        must have it        nothing
 *   Without<T>     must not            nothing
 *
 * Changed, Parent and Ancestor go around any of them. <kith/query.h> has the rules. */
#ifndef KITH_CPP_TERMS_HPP
#define KITH_CPP_TERMS_HPP

#include <kith/cpp/types.hpp>

namespace kith {

template <class T>
struct Any {};
template <class T>
struct With {};
template <class T>
struct Without {};
template <class Term>
struct Changed {};
template <class Term>
struct Parent {};
template <class Term>
struct Ancestor {};

namespace detail {

template <class T>
struct Term {
    using Type = T;
    using Argument = T &;
    static constexpr bool gives = !is_tag<std::remove_cv_t<T>>;
    static constexpr kith_match match = KITH_MATCH_ALL;
    static constexpr kith_from from = KITH_FROM_SELF;
    static constexpr bool changed = false;

    static T &at(void *column, size_t row) noexcept {
        return static_cast<T *>(column)[row];
    }
};

template <class T>
struct Term<T *> : Term<T> {
    using Argument = T *;
    static constexpr bool gives = true;
    static constexpr kith_match match = KITH_MATCH_OPTIONAL;

    static T *at(void *column, size_t row) noexcept {
        return column ? static_cast<T *>(column) + (Term<T>::gives ? row : 0) : nullptr;
    }
};

template <class T>
struct Term<Any<T>> : Term<T *> {
    static constexpr kith_match match = KITH_MATCH_ANY;
};

template <class T>
struct Term<With<T>> : Term<T> {
    static constexpr bool gives = false;
};

template <class T>
struct Term<Without<T>> : Term<With<T>> {
    static constexpr kith_match match = KITH_MATCH_NONE;
};

template <class Inner>
struct Term<Changed<Inner>> : Term<Inner> {
    static constexpr bool changed = true;
};

template <class Inner>
struct Term<Parent<Inner>> : Term<Inner> {
    static constexpr kith_from from = KITH_FROM_PARENT;
};

template <class Inner>
struct Term<Ancestor<Inner>> : Term<Inner> {
    static constexpr kith_from from = KITH_FROM_ANCESTOR;
};

} // namespace detail
} // namespace kith

#endif
