/* The owner of a world and its factory: spawning, queries, messages, saves and snapshots.
 * <kith/cpp/view.hpp> has its calls on entities. */
#ifndef KITH_CPP_WORLD_HPP
#define KITH_CPP_WORLD_HPP

#include <kith/cpp/messages.hpp>
#include <kith/cpp/query.hpp>
#include <kith/cpp/view.hpp>

namespace kith {
namespace detail {

struct WorldState : Broker {
    WorldState() = default;
    WorldState(const WorldState &) = delete;
    ~WorldState() {
        kith_world_destroy(world);
    }

    std::shared_ptr<RegistryState> registry;
};

template <class T, class Member>
struct FieldValue {
    Member T::*member;
    Member value;
};

template <class T, class Value>
struct StaticValue {
    const char *name;
    Value value;
};

} // namespace detail

/* For World::spawn: one field, set after the constructor and the data have set theirs. */
template <class T, class Member>
detail::FieldValue<T, Member> with(Member T::*member, const std::common_type_t<Member> &value) {
    static_assert(std::is_trivially_copyable_v<Member>, "give the whole component instead");
    return {member, value};
}

/* For World::spawn: T as if the definition had this value for the static field, so that all that
 * starts from the field follows. The value is as for KITH_OVERRIDE_STATIC. */
template <class T, class Value>
detail::StaticValue<T, Value> with_static(const char *name, Value value) {
    static_assert(std::is_trivially_copyable_v<Value>, "give the C type of the static field");
    return {name, value};
}

/* Converts to nullptr if it could not be made. One that was moved from can only be assigned to. */
class World : public WorldView {
  public:
    explicit World(Registry &registry, const kith_world_options &options = {})
        : WorldView(nullptr, registry), state_(std::make_shared<detail::WorldState>()) {
        state_->registry = registry.state_;
        state_->world = kith_world_create(registry, &options);
        factory_ = kith_factory_create(state_->world);
        world_ = factory_ ? state_->world : nullptr;
    }
    World(World &&) noexcept = default;
    World &operator=(World &&) noexcept = default;

    kith_factory *factory() const noexcept {
        return factory_;
    }

    /* Spawning */

    kith_entity spawn() const noexcept {
        return kith_spawn(world_);
    }

    /* Each override is the value of one of the definition's components, a kith::with, a
     * kith::with_static or a kith_override. */
    template <class... Overrides>
    kith_entity spawn(Definition definition, Overrides &&...overrides) const {
        if constexpr (sizeof...(Overrides) == 0) {
            return kith_factory_spawn(factory_, definition.in(world_));
        } else {
            return spawn_with(definition.in(world_), detail::Given<std::decay_t<Overrides>>(
                                                         std::forward<Overrides>(overrides))...);
        }
    }

    /* Queries. The options' own terms follow the typed ones, and give the body nothing. */

    template <class... Terms>
    Query<Terms...> query(kith_query_options options = {}) const {
        std::vector<kith_term> terms = {term_of<detail::Term<Terms>>()...};
        Query<Terms...> made;
        for (const kith_term &term : terms) {
            if (kith_component_is_null(term.component)) {
                return made;
            }
        }
        terms.insert(terms.end(), options.terms, options.terms + options.term_count);
        options.terms = terms.data();
        options.term_count = terms.size();
        made.handle_ = {kith_query_create(world_, &options), state_};
        return made;
    }

    /* In the order of `less`, which is given two of what the first term gives. It must not throw.
     */
    template <class First, class... Rest, class Less>
    Query<First, Rest...> sorted_query(Less less, kith_query_options options = {}) const {
        const auto comparison = std::make_shared<Less>(std::move(less));
        options.compare = [](kith_entity, const void *left, kith_entity, const void *right,
                             void *context) noexcept {
            Less &before = *static_cast<Less *>(context);
            const auto &one = detail::Term<First>::at(const_cast<void *>(left), 0);
            const auto &other = detail::Term<First>::at(const_cast<void *>(right), 0);
            return before(one, other) ? -1 : before(other, one) ? 1 : 0;
        };
        options.compare_term = 0;
        options.compare_context = comparison.get();
        Query<First, Rest...> made = query<First, Rest...>(options);
        made.comparison_ = comparison;
        return made;
    }

    /* Messages. With an entity, a handler hears only that one's; `on<T>` hears only those from or
     * about T. An exception that leaves a handler becomes the world's error. */

    /* `handler(const kith_message &)` */
    template <class T = void, class Handler>
    Subscription on(kith_topic topic, Handler handler, kith_entity entity = {}) const {
        kith_subscriber subscriber = {};
        subscriber.topic = topic;
        subscriber.entity = entity;
        if constexpr (!std::is_void_v<T>) {
            subscriber.component = id<T>();
            if (kith_component_is_null(subscriber.component)) {
                return {};
            }
        }
        return Subscription(state_, subscriber, std::move(handler));
    }

    /* `handler(const kith_message &, const Payload &)` */
    template <class T = void, class Payload, class Handler>
    Subscription on(Topic<Payload> topic, Handler handler, kith_entity entity = {}) const {
        auto unpack = [handler = std::move(handler)](const kith_message &message) mutable {
            handler(message, *static_cast<const Payload *>(message.payload));
        };
        return on<T>(static_cast<kith_topic>(topic), std::move(unpack), entity);
    }

    template <class Payload>
    Topic<Payload> topic(Text name) const noexcept {
        return {kith_topic_register(world_, name, sizeof(Payload))};
    }

    /* From an entity, or else from the world. */
    template <class Payload>
    kith_status broadcast(Topic<Payload> topic, const typename Topic<Payload>::Payload &payload,
                          kith_entity from = {}) const noexcept {
        return kith_broadcast(world_, topic, from, {}, &payload, sizeof payload);
    }

    /* Saves */

    Outcome save(Text path, const kith_save_options &options = {}) const noexcept {
        return detail::outcome_of(kith_save, world_, path, &options);
    }
    /* `out` keeps what it has unless the call succeeds. */
    Outcome save(Buffer &out, const kith_save_options &options = {}) const noexcept {
        Buffer made;
        Outcome outcome = detail::outcome_of(kith_save_memory, world_, &made, &options);
        if (outcome) {
            out = std::move(made);
        }
        return outcome;
    }
    Outcome restore(Text path, const kith_restore_options &options = {}) const noexcept {
        return detail::outcome_of(kith_restore, world_, path, &options);
    }
    Outcome restore(const Buffer &save, const kith_restore_options &options = {}) const noexcept {
        return detail::outcome_of(kith_restore_memory, world_, save.bytes, save.size, &options);
    }

    /* Snapshots */

    /* Converts to nullptr on failure. */
    Snapshot snapshot() const noexcept {
        return Snapshot(kith_snapshot_take(world_));
    }
    /* Takes it anew in the memory that it has, or takes it if it is empty. */
    kith_status refill(Snapshot &held) const noexcept {
        if (held) {
            return kith_snapshot_refill(world_, held);
        }
        held = snapshot();
        return held ? KITH_OK : world_ ? error().status : KITH_ERROR_ARGUMENT;
    }
    kith_status restore(const Snapshot &held) const noexcept {
        return kith_snapshot_restore(world_, held);
    }

  private:
    template <class Term>
    kith_term term_of() const noexcept {
        kith_term term = {};
        term.component = id<typename Term::Type>();
        term.match = Term::match;
        term.changed = Term::changed;
        term.from = Term::from;
        return term;
    }

    template <class... Values>
    kith_entity spawn_with(kith_static_id definition, detail::Given<Values> &&...given) const {
        kith_override overrides[sizeof...(Values)] = {};
        kith_override *next = overrides;
        if (!(describe(static_cast<const Values *>(given.address()), *next++) && ...)) {
            return {};
        }
        const kith_entity entity =
            kith_factory_spawn_with(factory_, definition, overrides, sizeof...(Values));
        (given.settle(!kith_entity_is_null(entity)), ...);
        return entity;
    }

    /* These fill in a zeroed override. False if its type is not bound. */
    template <class T>
    bool describe(const T *value, kith_override &out) const noexcept {
        static_assert(!detail::is_tag<T>, "a tag has no value to override: add it afterwards");
        out.component = id<T>();
        out.value = value;
        out.size = sizeof(T);
        return !kith_component_is_null(out.component);
    }
    template <class T, class Member>
    bool describe(const detail::FieldValue<T, Member> *field, kith_override &out) const noexcept {
        out.component = id<T>();
        out.value = &field->value;
        out.size = sizeof(Member);
        out.offset = detail::offset_of<T>(field->member);
        out.field = true;
        return !kith_component_is_null(out.component);
    }
    template <class T, class Value>
    bool describe(const detail::StaticValue<T, Value> *field, kith_override &out) const noexcept {
        out = KITH_OVERRIDE_STATIC(id<T>(), field->name, &field->value);
        return !kith_component_is_null(out.component);
    }
    static bool describe(const kith_override *given, kith_override &out) noexcept {
        out = *given;
        return true;
    }

    std::shared_ptr<detail::WorldState> state_;
    kith_factory *factory_ = nullptr;
};

} // namespace kith

#endif
