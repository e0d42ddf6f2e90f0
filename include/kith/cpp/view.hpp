/* The calls on a world's entities, by C++ type. Each is the C call of its name. A type that is not
 * bound fails with KITH_ERROR_UNKNOWN, whatever its size. */
#ifndef KITH_CPP_VIEW_HPP
#define KITH_CPP_VIEW_HPP

#include <kith/cpp/registry.hpp>

namespace kith {

/* An argument that is a definition's id, or its name to be looked up. */
class Definition {
  public:
    Definition(kith_static_id id) noexcept : id_(id) {}
    Definition(const char *name) noexcept : name_(name) {}
    Definition(const std::string &name) noexcept : name_(name.c_str()) {}

    kith_static_id in(const kith_world *world) const noexcept {
        return name_ ? kith_static_id_find(kith_world_registry(world), name_) : id_;
    }

  private:
    kith_static_id id_ = {};
    const char *name_ = nullptr;
};

/* Owns nothing. A World is one, and a hook makes one of the kith_world that it is given. */
class WorldView {
  public:
    /* With a registry that is not the world's own, it is an error, and a view of nothing. */
    WorldView(kith_world *world, const Registry &registry) noexcept
        : world_(world), types_(&registry.state_->types) {
        if (world && kith_world_registry(world) != registry) {
            kith_world_report(world, KITH_ERROR_FOREIGN, "the world belongs to another registry");
            world_ = nullptr;
        }
    }

    operator kith_world *() const noexcept {
        return world_;
    }
    kith_error error() const noexcept {
        return kith_world_error(world_);
    }

    /* T's component, for the C calls. Null, after an error, if it is not bound. */
    template <class T>
    KITH_LOOKUP_INLINE kith_component id() const noexcept {
        const kith_component component =
            std::is_same_v<const T, const Unsaved>
                ? kith_component_find(kith_world_registry(world_), "Unsaved")
                : types_->find<T>();
        if (!KITH_LOOKUP_LIKELY(component.index)) {
            detail::report_unbound(world_, detail::type_name<T>);
        }
        return component;
    }

    /* Entities */

    bool alive(kith_entity entity) const noexcept {
        return kith_alive(world_, entity);
    }
    kith_status despawn(kith_entity entity) const noexcept {
        return kith_despawn(world_, entity);
    }
    kith_entity clone(kith_entity entity) const noexcept {
        return kith_clone(world_, entity);
    }
    kith_status become(kith_entity entity, Definition definition) const noexcept {
        return kith_become(world_, entity, definition.in(world_));
    }
    kith_status apply(kith_entity entity, Definition source) const noexcept {
        return kith_apply(world_, entity, source.in(world_));
    }
    kith_status unapply(kith_entity entity, Definition source) const noexcept {
        return kith_unapply(world_, entity, source.in(world_));
    }
    kith_status mode_enter(kith_entity entity, Text mode) const noexcept {
        return kith_mode_enter(world_, entity, mode);
    }
    kith_status mode_leave(kith_entity entity, Text mode) const noexcept {
        return kith_mode_leave(world_, entity, mode);
    }
    bool mode_active(kith_entity entity, Text mode) const noexcept {
        return kith_mode_active(world_, entity, mode);
    }
    kith_status set_enabled(kith_entity entity, bool enabled) const noexcept {
        return kith_set_enabled(world_, entity, enabled);
    }
    bool enabled(kith_entity entity) const noexcept {
        return kith_enabled(world_, entity);
    }
    /* Whether it is an instance of the definition or of a descendant. */
    bool is_a(kith_entity entity, Definition definition) const noexcept {
        return kith_static_data_is_a(kith_static_data_of(world_, entity), definition.in(world_));
    }

    /* Components. A value is copied. One that cannot be is passed with std::move, and is the
     * caller's again if the call fails. */

    template <class T>
    KITH_LOOKUP_INLINE T *get(kith_entity entity) const noexcept {
        return lookup<T>(entity, true);
    }
    template <class T>
    KITH_LOOKUP_INLINE T *try_get(kith_entity entity) const noexcept {
        return lookup<T>(entity, false);
    }
    template <class T>
    bool has(kith_entity entity) const noexcept {
        return with<T>([&](kith_component id) { return kith_has(world_, entity, id); });
    }
    /* With the schema's defaults. */
    template <class T>
    kith_status add(kith_entity entity) const noexcept {
        return with<T>([&](kith_component id) { return kith_add(world_, entity, id, nullptr); });
    }
    template <class Value>
    kith_status add(kith_entity entity, Value &&value) const {
        return give(std::forward<Value>(value), [&](kith_component id, const void *given) {
            return kith_add(world_, entity, id, given);
        });
    }
    template <class Value>
    kith_status set(kith_entity entity, Value &&value) const {
        return give(std::forward<Value>(value), [&](kith_component id, const void *given) {
            return kith_set(world_, entity, id, given);
        });
    }
    template <class T>
    T *ensure(kith_entity entity) const noexcept {
        return static_cast<T *>(
            with<T>([&](kith_component id) { return kith_ensure(world_, entity, id, nullptr); }));
    }
    template <class T>
    kith_status remove(kith_entity entity) const noexcept {
        return with<T>([&](kith_component id) { return kith_remove(world_, entity, id); });
    }
    template <class T>
    kith_status mark_changed(kith_entity entity) const noexcept {
        return with<T>([&](kith_component id) { return kith_mark_changed(world_, entity, id); });
    }
    template <class T>
    kith_entity only() const noexcept {
        return with<T>([&](kith_component id) { return kith_only(world_, id); });
    }
    /* The component of the only entity that has it. */
    template <class T>
    T *get() const noexcept {
        const kith_entity entity = only<T>();
        return kith_entity_is_null(entity) ? nullptr : get<T>(entity);
    }

    /* Trees */

    kith_entity parent(kith_entity entity) const noexcept {
        return kith_parent(world_, entity);
    }
    kith_entity child(kith_entity parent, Text path) const noexcept {
        return kith_child(world_, parent, path);
    }
    std::vector<kith_entity> children(kith_entity parent) const {
        return list(kith_children, parent);
    }
    kith_status reparent(kith_entity child, kith_entity parent) const noexcept {
        return kith_reparent(world_, child, parent);
    }

    /* Relations */

    template <class T>
    kith_status relate(kith_entity source, kith_entity target) const noexcept {
        return with<T>(
            [&](kith_component id) { return kith_relate(world_, source, id, target, nullptr); });
    }
    template <class Value>
    kith_status relate(kith_entity source, kith_entity target, Value &&value) const {
        return give(std::forward<Value>(value), [&](kith_component id, const void *given) {
            return kith_relate(world_, source, id, target, given);
        });
    }
    template <class T>
    kith_status unrelate(kith_entity source, kith_entity target) const noexcept {
        return with<T>(
            [&](kith_component id) { return kith_unrelate(world_, source, id, target); });
    }
    template <class T>
    bool related(kith_entity source, kith_entity target) const noexcept {
        return with<T>([&](kith_component id) { return kith_related(world_, source, id, target); });
    }
    template <class T>
    T *relation_data(kith_entity source, kith_entity target) const noexcept {
        return static_cast<T *>(with<T>(
            [&](kith_component id) { return kith_relation_data(world_, source, id, target); }));
    }
    template <class T>
    kith_entity target(kith_entity source) const noexcept {
        return with<T>([&](kith_component id) { return kith_target(world_, source, id); });
    }
    template <class T>
    std::vector<kith_entity> targets(kith_entity source) const {
        return with<T>([&](kith_component id) { return list(kith_targets, source, id); });
    }
    template <class T>
    std::vector<kith_entity> sources(kith_entity target) const {
        return with<T>([&](kith_component id) { return list(kith_sources, id, target); });
    }

  protected:
    /* Makes the call unless T is not bound, so that the error stays the one that names T. */
    template <class T, class Call>
    auto with(Call call) const -> decltype(call(kith_component())) {
        const kith_component component = id<T>();
        if (KITH_LOOKUP_LIKELY(component.index)) {
            return call(component);
        }
        if constexpr (std::is_same_v<decltype(call(component)), kith_status>) {
            return KITH_ERROR_UNKNOWN;
        } else {
            return {};
        }
    }

    kith_world *world_;

  private:
    template <class T>
    KITH_LOOKUP_INLINE T *lookup(kith_entity entity, bool required) const noexcept {
        constexpr size_t size = detail::is_tag<std::remove_cv_t<T>> ? 0 : sizeof(T);
        const kith_component component = id<T>();
        return static_cast<T *>(
            component.index ? kith_inline_get_sized(world_, entity, component, size, required)
                            : nullptr);
    }

    template <class Value, class Call>
    kith_status give(Value &&value, Call call) const {
        return with<std::decay_t<Value>>([&](kith_component id) {
            detail::Given<std::decay_t<Value>> given(std::forward<Value>(value));
            const kith_status status = call(id, given.address());
            given.settle(status == KITH_OK);
            return status;
        });
    }

    template <class Call, class... Arguments>
    std::vector<kith_entity> list(Call call, Arguments... arguments) const {
        std::vector<kith_entity> entities(call(world_, arguments..., nullptr, 0));
        call(world_, arguments..., entities.data(), entities.size());
        return entities;
    }

    const detail::TypeTable *types_;
};

} // namespace kith

#endif
