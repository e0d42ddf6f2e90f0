/* A query's loop, row by row. */
#ifndef KITH_CPP_LOOP_HPP
#define KITH_CPP_LOOP_HPP

#include <kith/cpp/terms.hpp>

#include <tuple>
#include <utility>

namespace kith::detail {

/* Ends the loop however its scope is left. */
class Loop {
  public:
    explicit Loop(kith_query *query) noexcept : rows(kith_query_begin(query)) {}
    Loop(const Loop &) = delete;
    ~Loop() {
        kith_query_end(&rows);
    }

    mutable kith_rows rows;
};

/* A copy of a run's columns. The library never sees its address, so it can stay in registers.
 * `Given` has the positions of the terms that give an argument. */
template <class Terms, class Given>
class Run;

template <class... Terms, size_t... Given>
class Run<std::tuple<Terms...>, std::index_sequence<Given...>> {
    template <size_t Position>
    using TermAt = Term<std::tuple_element_t<Position, std::tuple<Terms...>>>;

  public:
    using Row = std::tuple<kith_entity, typename TermAt<Given>::Argument...>;

    Run() noexcept = default;
    explicit Run(const kith_rows &rows) noexcept : count(rows.count), entities_(rows.entities) {
        ((columns_[Given] = rows.columns[Given]), ...);
    }

    /* One row of a run, as it is now: empty if its entity no longer matches. */
    Run(const kith_rows &rows, size_t row) noexcept : entities_(rows.entities + row) {
        void *values[sizeof...(Terms) + 1] = {};
        count = kith_rows_fetch(&rows, row, values) ? 1 : 0;
        ((columns_[Given] = values[Given]), ...);
    }

    Row operator[](size_t row) const noexcept {
        return Row(entities_[row], TermAt<Given>::at(columns_[Given], row)...);
    }

    template <class Body, class... First>
    KITH_LOOKUP_INLINE void call(Body &body, [[maybe_unused]] size_t row, First... first) const {
        if constexpr (std::is_invocable_v<Body &, typename TermAt<Given>::Argument...>) {
            body(TermAt<Given>::at(columns_[Given], row)...);
        } else if constexpr (std::is_invocable_v<Body &, kith_entity,
                                                 typename TermAt<Given>::Argument...>) {
            body(entities_[row], TermAt<Given>::at(columns_[Given], row)...);
        } else {
            static_assert(
                sizeof...(First) != 0,
                "the body takes the query's terms in order, after a kith_entity if it likes");
            body(first..., entities_[row], TermAt<Given>::at(columns_[Given], row)...);
        }
        (static_cast<void>(first), ...);
    }

    size_t count = 0;

  private:
    const kith_entity *entities_ = nullptr;
    void *columns_[sizeof...(Terms) + 1] = {};
};

template <size_t Next, class Given, class... Terms>
struct FindGiven {
    using Positions = Given;
};

template <size_t Next, size_t... Given, class First, class... Rest>
struct FindGiven<Next, std::index_sequence<Given...>, First, Rest...>
    : FindGiven<Next + 1,
                std::conditional_t<Term<First>::gives, std::index_sequence<Given..., Next>,
                                   std::index_sequence<Given...>>,
                Rest...> {};

template <class... Terms>
using RunOf =
    Run<std::tuple<Terms...>, typename FindGiven<0, std::index_sequence<>, Terms...>::Positions>;

/* A body that makes no call cannot disturb the rows, so the compiler drops the check and is left
 * with the plain loop of C. Otherwise the rest of a disturbed run is fetched row by row. */
template <class Run, class Body>
KITH_LOOKUP_INLINE void visit_run(const kith_rows &rows, Body &body) {
    const Run run(rows);
    const unsigned long long *disturbances = rows.disturbances;
    const unsigned long long before = *disturbances;
    size_t row = 0;
    for (; row < run.count && KITH_LOOKUP_LIKELY(*disturbances == before); row++) {
        run.call(body, row);
    }
    for (; row < run.count; row++) {
        const Run one(rows, row);
        if (one.count) {
            one.call(body, 0);
        }
    }
}

/* For range-for alone. The loop is the range's end, and comparing with it fetches the next run:
 * that way the library knows no address within the cursor. */
template <class Run>
class Cursor {
  public:
    typename Run::Row operator*() const noexcept {
        return run_[row_];
    }
    void operator++() noexcept {
        row_++;
    }

    KITH_LOOKUP_INLINE bool operator!=(const Loop &loop) noexcept {
        if (KITH_LOOKUP_LIKELY(row_ < run_.count && *disturbances_ == before_)) {
            return true;
        }
        for (start_ += row_, row_ = 0; start_ < loop.rows.count; start_++) {
            run_ = Run(loop.rows, start_);
            if (run_.count) {
                return true;
            }
        }
        if (!kith_query_next(&loop.rows)) {
            return false;
        }
        run_ = Run(loop.rows);
        start_ = 0;
        disturbances_ = loop.rows.disturbances;
        before_ = *disturbances_;
        return true;
    }

  private:
    Run run_;
    size_t start_ = 0; /* where `run_` begins in the loop's run */
    size_t row_ = 0;
    const unsigned long long *disturbances_ = nullptr;
    unsigned long long before_ = 0;
};

} // namespace kith::detail

#endif
