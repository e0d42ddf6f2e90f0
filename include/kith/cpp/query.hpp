/* A query with typed terms, which World::query makes.
 *
 *     auto moving = world.query<Position, const Velocity, kith::Without<Frozen>>();
 *     moving.each([](Position &position, const Velocity &velocity) { ... });
 *     for (auto [entity, position, velocity] : moving) { ... }
 *
 * `break`, `return` and exceptions end a range-for, and exceptions end `each`. Unlike a loop in C,
 * both leave out a row as soon as its entity dies or stops matching. */
#ifndef KITH_CPP_QUERY_HPP
#define KITH_CPP_QUERY_HPP

#include <kith/cpp/guard.hpp>
#include <kith/cpp/loop.hpp>
#include <kith/cpp/owners.hpp>

#include <atomic>

namespace kith {

/* Converts to nullptr, and visits nothing, if it could not be made or its world is gone. */
template <class... Terms>
class Query {
    using Run = detail::RunOf<Terms...>;

  public:
    Query() noexcept = default;

    operator kith_query *() const noexcept {
        return handle_;
    }

    /* Calls `body` with what the terms give, after the kith_entity if it takes one. Fails only if
     * the loop cannot start. */
    template <class Body>
    kith_status each(Body &&body) const {
        detail::Loop loop(handle_);
        while (kith_query_next(&loop.rows)) {
            detail::visit_run<Run>(loop.rows, body);
        }
        return loop.rows.status;
    }

    /* The same on several threads; see <kith/parallel.h>. The body may take a `kith_queue *` before
     * the entity. An exception ends its task, and the call returns KITH_ERROR_HOOK. The changes in
     * the rest of that task count as seen. */
    template <class Body>
    kith_status each_parallel(const kith_parallel_options &options, const Body &body) const {
        struct Work {
            const Body &body;
            std::atomic<bool> threw;
        } work = {body, {false}};
        const auto task = [](const kith_rows *rows, kith_queue *queue, void *context) noexcept {
            Work &shared = *static_cast<Work *>(context);
            const bool done = detail::run_callback(rows->world, "a parallel body", [&] {
                const Run run(*rows);
                for (size_t row = 0; row < run.count; row++) {
                    run.call(shared.body, row, queue);
                }
            });
            if (!done) {
                shared.threw = true;
            }
        };
        const kith_status status = kith_query_parallel(handle_, task, &work, &options);
        return work.threw ? KITH_ERROR_HOOK : status;
    }

    detail::Cursor<Run> begin() const noexcept {
        return {};
    }
    detail::Loop end() const noexcept {
        return detail::Loop(handle_);
    }

    size_t count() const noexcept {
        return kith_query_count(handle_);
    }
    kith_entity first() const noexcept {
        return kith_query_first(handle_);
    }

    /* Aims the term of that relation at one target. */
    template <class Relation>
    kith_status set_target(kith_entity target) noexcept {
        constexpr size_t term = position_of<Relation>();
        static_assert(term < sizeof...(Terms), "the query has no term of this relation");
        return kith_query_set_target(handle_, term, target);
    }

  private:
    friend class World;

    template <class T>
    static constexpr size_t position_of() noexcept {
        size_t position = 0;
        static_cast<void>(
            ((std::is_same_v<const T, const typename detail::Term<Terms>::Type> || !++position) ||
             ...));
        return position;
    }

    std::shared_ptr<void> comparison_;
    detail::WorldPart<kith_query, kith_query_destroy> handle_;
};

} // namespace kith

#endif
