/* The registry in C++: binding types, loading, records and hot reload. Only what loads from a
 * folder needs kith::loader, and only a Reloader needs kith::reload. */
#ifndef KITH_CPP_REGISTRY_HPP
#define KITH_CPP_REGISTRY_HPP

#include <kith/cpp/binding.hpp>
#include <kith/cpp/owners.hpp>
#include <kith/reload.h>

#include <cstring>

namespace kith {

/* The built-in tags: one gives an entity a UID, and one, which a load brings, keeps it out of
 * saves. */
struct EntityIdentifier {};
struct Unsaved {};

namespace detail {

/* Lasts until the Registry and all its worlds and reloaders are gone. */
struct RegistryState {
    TypeTable types;
    std::vector<std::shared_ptr<void>> contexts; /* of the bindings */
    Owner<kith_registry, kith_registry_destroy> handle;
};

} // namespace detail

/* Converts to nullptr if it could not be made. One that was moved from can only be assigned to. */
class Registry {
  public:
    explicit Registry(const kith_registry_options &options = {})
        : state_(std::make_shared<detail::RegistryState>()) {
        state_->handle = decltype(state_->handle)(kith_registry_create(&options));
        state_->types.add<EntityIdentifier>(kith_entity_identifier());
    }
    Registry(Registry &&) noexcept = default;
    Registry &operator=(Registry &&) noexcept = default;

    operator kith_registry *() const noexcept {
        return state_ ? static_cast<kith_registry *>(state_->handle) : nullptr;
    }

    /* Why the last bind that failed did so. KITH_OK if none has. */
    kith_error error() const noexcept {
        return kith_registry_error(*this);
    }

    /* Makes T the component of that name, with hooks from its constructors, move and destructor,
     * and with the parts of <kith/cpp/binding.hpp>. An empty T is a tag. Null on failure. */
    template <class T, class... Parts>
    kith_component bind(Text name, Parts... parts) {
        kith_binding binding = {};
        binding.name = name;
        return bind<T>(binding, std::move(parts)...);
    }

    /* The same, starting from a C binding of T, such as `kith gen` writes. */
    template <class T, class... Parts>
    kith_component bind(const kith_binding &start, Parts... parts) {
        static_assert(std::is_class_v<T> && !std::is_const_v<T>, "a component is a struct");
        detail::Draft draft = {start, {start.fields, start.fields + start.field_count}};
        draft.binding.size = detail::is_tag<T> ? 0 : sizeof(T);
        draft.binding.align = detail::is_tag<T> ? 0 : alignof(T);
        detail::set_lifetime_hooks<T>(draft.binding);
        std::shared_ptr<void> context;
        if constexpr (sizeof...(Parts) != 0) {
            auto kept = std::make_shared<std::tuple<Parts...>>(std::move(parts)...);
            detail::add_parts<T>(draft, *kept, std::index_sequence_for<Parts...>());
            context = std::move(kept);
        }
        const kith_component component =
            commit(draft, std::move(context), id<T>(), detail::type_name<T>);
        if (!kith_component_is_null(component)) {
            state_->types.add<T>(component);
        }
        return component;
    }

    /* T's component, for the C calls. Null if it is not bound. */
    template <class T>
    kith_component id() const noexcept {
        if constexpr (std::is_same_v<const T, const Unsaved>) {
            return kith_component_find(*this, "Unsaved");
        } else {
            return state_->types.find<T>();
        }
    }

    Outcome load(Text folder) noexcept {
        return detail::outcome_of(kith_load, get(), folder);
    }
    Outcome load(const kith_load_options &options) noexcept {
        return detail::outcome_of(kith_load_with, get(), &options);
    }
    Outcome load(const kith_memory_file *files, size_t count) noexcept {
        return detail::outcome_of(kith_load_memory, get(), files, count);
    }
    Outcome load_pack(Text path) noexcept {
        return detail::outcome_of(kith_pack_load, get(), path);
    }
    Outcome load_pack(const void *bytes, size_t size) noexcept {
        return detail::outcome_of(kith_pack_load_memory, get(), bytes, size);
    }

    /* A definition's id; null if there is none. */
    kith_static_id find(Text name) const noexcept {
        return kith_static_id_find(*this, name);
    }

    /* The record with that id, as a kith::Record; null if there is none. */
    template <class Handle>
    Handle find(Text name) const noexcept {
        return {kith_record_find(*this, record_type<Handle>(), name).index};
    }

    /* All of a type, abstract ones included, sorted by id. */
    template <class Handle>
    std::vector<Handle> records() const {
        const kith_records all = kith_records_of(*this, record_type<Handle>());
        std::vector<Handle> handles(all.count);
        for (size_t i = 0; i < all.count; i++) {
            handles[i].index = all.items[i].index;
        }
        return handles;
    }

    /* A record's fields as they are now. nullptr for null, or if the struct is of another size. */
    template <class Fields>
    const Fields *record(Record<Fields> handle) const noexcept {
        const kith_value value = kith_record_value(*this, handle);
        return static_cast<const Fields *>(
            value.type && value.type->size == sizeof(Fields) ? value.data : nullptr);
    }

  private:
    friend class Reloader;
    friend class World;
    friend class WorldView;

    template <class Handle>
    static constexpr const char *record_type() noexcept {
        static_assert(std::string_view(schema_name<Handle>).size() != 0,
                      "give the record type's kith::schema_name");
        return schema_name<Handle>;
    }

    kith_registry *get() const noexcept {
        return *this;
    }

    /* `known` is what the type is bound to already. */
    kith_component commit(detail::Draft &draft, std::shared_ptr<void> context, kith_component known,
                          std::string_view type) {
        if (const char *problem = obstacle(draft, context != nullptr, known)) {
            const std::string message = "cannot bind the C++ type '" + std::string(type) +
                                        "' as '" + draft.binding.name + "': " + problem;
            kith_registry_report(*this, KITH_ERROR_BINDING, message.c_str());
            return {};
        }
        draft.binding.fields = draft.fields.data();
        draft.binding.field_count = draft.fields.size();
        state_->types.reserve();
        if (context) {
            draft.binding.context = context.get();
            state_->contexts.push_back(std::move(context));
        }
        return kith_bind(*this, &draft.binding);
    }

    /* A type may be bound again, under the same name, for another static-data type. */
    const char *obstacle(const detail::Draft &draft, bool has_parts, kith_component known) const {
        if (!draft.binding.name) {
            return nullptr;
        }
        if (has_parts && draft.binding.context) {
            return "the parts need the binding's context: capture in a lambda instead";
        }
        for (const kith_field &field : draft.fields) {
            if (field.role != KITH_FIELD_DERIVED && !field.type) {
                return "C++ cannot tell the schema's type of a field: name it with .as()";
            }
        }
        const kith_component_info *named =
            kith_component_describe(*this, kith_component_find(*this, draft.binding.name));
        const bool taken = named && named->bound && !std::strcmp(named->name, draft.binding.name);
        if (kith_component_is_null(known)) {
            return taken ? "another type is bound under that name" : nullptr;
        }
        if (named != kith_component_describe(*this, known)) {
            return "it, or another type of its full name, is bound under another name";
        }
        for (const kith_field &field : draft.fields) {
            if (field.release && has_parts) {
                return "only a component's first binding can release a derived field";
            }
        }
        return nullptr;
    }

    std::shared_ptr<detail::RegistryState> state_;
};

/* Loads a project, and keeps the registry and its worlds in step with it. See <kith/reload.h>. */
class Reloader {
  public:
    Reloader(Registry &registry, Text folder, const kith_reloader_options &options = {}) noexcept
        : registry_(registry.state_), handle_(kith_reloader_create(registry, folder, &options)) {}
    Reloader(Reloader &&) noexcept = default;
    Reloader &operator=(Reloader &&other) noexcept {
        handle_ = std::move(other.handle_);
        registry_ = std::move(other.registry_);
        return *this;
    }

    operator kith_reloader *() const noexcept {
        return handle_;
    }

    /* Call once a frame. nullptr unless the files have changed. */
    const kith_reload_report *poll() noexcept {
        return kith_reloader_poll(handle_);
    }
    const kith_reload_report *reload() noexcept {
        return kith_reloader_reload(handle_);
    }
    const kith_reload_report *report() const noexcept {
        return kith_reloader_report(handle_);
    }

    /* Prints the problems of the latest load or reload, if any. True if that succeeded. */
    bool print(FILE *stream = stderr) const noexcept {
        const kith_reload_report *latest = report();
        kith_diagnostics_print(latest ? latest->diagnostics : nullptr, stream);
        return latest && latest->ok;
    }

  private:
    /* Without hot reload the C function is static, and so cannot be a part of this type. */
    static void destroy(kith_reloader *reloader) noexcept {
        kith_reloader_destroy(reloader);
    }

    std::shared_ptr<detail::RegistryState> registry_;
    Owner<kith_reloader, destroy> handle_;
};

} // namespace kith

#endif
