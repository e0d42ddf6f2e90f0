/* The parts of a Registry::bind call: fields, as <kith/field.h> describes them, and hooks, which
 * may be lambdas that capture. A hook returns nothing, or where <kith/hooks.h> lets it fail, a
 * bool. Any function of a `kith_binding &` is a part too, and sets what has no part here. */
#ifndef KITH_CPP_BINDING_HPP
#define KITH_CPP_BINDING_HPP

#include <kith/cpp/adapters.hpp>
#include <kith/cpp/lifetime.hpp>

#include <tuple>

namespace kith {
namespace detail {

struct Draft {
    kith_binding binding;
    std::vector<kith_field> fields;

    template <class T, class Member, class Class>
    kith_field &add_field(kith_field field, Member Class::*member) {
        field.offset = offset_of<T>(member);
        field.size = sizeof(Member);
        return fields.emplace_back(field);
    }
};

/* A binding's context is the tuple of its parts. This finds one of them in it. */
template <class Parts, size_t Index>
struct PartAt {
    static auto &in(void *context) noexcept {
        return std::get<Index>(*static_cast<Parts *>(context));
    }
};

template <class T, class Self, class Part>
void add_part(Draft &draft, Part &part) {
    if constexpr (std::is_invocable_v<Part &, kith_binding &>) {
        part(draft.binding);
    } else {
        part.template add_to<T, Self>(draft);
    }
}

template <class T, class Parts, size_t... Index>
void add_parts([[maybe_unused]] Draft &draft, [[maybe_unused]] Parts &parts,
               std::index_sequence<Index...>) {
    (add_part<T, PartAt<Parts, Index>>(draft, std::get<Index>(parts)), ...);
}

template <class Member, class Class, class Make, class Release>
struct Derived {
    static_assert(std::is_trivially_copyable_v<Member>,
                  "Kith zeroes and copies a derived member: make it a plain pointer or a handle");
    const char *name;
    Member Class::*member;
    const char *source;
    Make make;
    Release release;

    template <class T, class Self>
    void add_to(Draft &draft) {
        kith_field &field = draft.add_field<T>({}, member);
        field.name = name;
        field.role = KITH_FIELD_DERIVED;
        field.source = source;
        field.derive = [](void *out, kith_value value, const kith_setup *setup) noexcept {
            return run_hook(setup, [&] {
                return Self::in(setup->context).make(*static_cast<Member *>(out), value, *setup);
            });
        };
        if constexpr (!std::is_null_pointer_v<Release>) {
            field.release = [](void *made, void *context) noexcept {
                Self::in(context).release(*static_cast<Member *>(made));
            };
        }
    }
};

template <class Hook>
struct OnConstruct {
    Hook hook;

    template <class T, class Self>
    void add_to(Draft &draft) {
        draft.binding.construct = [](void *component, const kith_setup *setup) noexcept {
            if (!construct<T>(component, setup)) {
                return false;
            }
            const bool done = run_hook(setup, [&] {
                return Self::in(setup->context).hook(*static_cast<T *>(component), *setup);
            });
            if (!done) {
                destroy<T>(component, {}, nullptr);
            }
            return done;
        };
    }
};

template <class Hook>
struct OnReload {
    Hook hook;

    template <class T, class Self>
    void add_to(Draft &draft) {
        draft.binding.reload = [](void *component, const kith_patch *patch) noexcept {
            run_callback(patch->world, "a reload hook", [&] {
                Self::in(patch->context).hook(*static_cast<T *>(component), *patch);
            });
        };
    }
};

template <class Save, class Restore>
struct OnSave {
    Save save;
    Restore restore;

    template <class T, class Self>
    void add_to(Draft &draft) {
        draft.binding.save = [](const void *from, kith_writer *writer,
                                const kith_setup *setup) noexcept {
            return run_hook(setup, [&] {
                return Self::in(setup->context).save(*static_cast<const T *>(from), writer);
            });
        };
        draft.binding.restore = [](void *to, kith_reader *reader,
                                   const kith_setup *setup) noexcept {
            return run_hook(setup, [&] {
                return Self::in(setup->context).restore(*static_cast<T *>(to), reader);
            });
        };
    }
};

} // namespace detail

/* A copied or a state field. */
template <class Member, class Class>
class Field {
  public:
    Field(const char *name, Member Class::*member, kith_field_role role)
        : member_(member), type_(Adapter<Member>::type()) {
        field_.name = name;
        field_.role = role;
        field_.source = role == KITH_FIELD_COPIED ? name : nullptr;
    }

    /* Starts as another static field. */
    Field from(const char *source) && {
        field_.source = source;
        return std::move(*this);
    }
    /* The type as a schema writes it, where C++ cannot tell: "vec2", "list<Drop>". */
    Field as(const char *type) && {
        type_ = type;
        return std::move(*this);
    }
    /* Old names in saves, separated by spaces. */
    Field formerly(const char *names) && {
        field_.formerly = names;
        return std::move(*this);
    }

    template <class T, class Self>
    void add_to(detail::Draft &draft) {
        field_.type = type_.empty() ? nullptr : type_.c_str();
        if constexpr (detail::is_adapted<Member>) {
            adapter_ = detail::make_adapter<Member>();
            field_.adapter = &adapter_;
            draft.binding.destroy = detail::destroy<T>;
        }
        draft.add_field<T>(field_, member_);
    }

  private:
    Member Class::*member_;
    std::string type_;
    kith_field field_ = {};
    kith_adapter adapter_ = {};
};

/* Starts as the static field of that name, follows reloads, and is saved. */
template <class Member, class Class>
Field<Member, Class> field(const char *name, Member Class::*member) {
    return {name, member, KITH_FIELD_COPIED};
}

/* Never set from data, but saved. */
template <class Member, class Class>
Field<Member, Class> state(const char *name, Member Class::*member) {
    return {name, member, KITH_FIELD_STATE};
}

/* Made by `make(Member &, kith_value source, const kith_setup &)` from the static field `source`,
 * or with nullptr from all of them, and undone by `release(Member &)`. Never saved or copied. */
template <class Member, class Class, class Make, class Release = std::nullptr_t>
detail::Derived<Member, Class, Make, Release> derived(const char *name, Member Class::*member,
                                                      const char *source, Make make,
                                                      Release release = nullptr) {
    return {name, member, source, std::move(make), std::move(release)};
}

/* `hook(T &, const kith_setup &)` runs after the default constructor, before the fields are set. */
template <class Hook>
detail::OnConstruct<Hook> on_construct(Hook hook) {
    return {std::move(hook)};
}

/* `hook(T &, const kith_patch &)` runs after a reload, a mode or a become has changed its data. */
template <class Hook>
detail::OnReload<Hook> on_reload(Hook hook) {
    return {std::move(hook)};
}

/* `save(const T &, kith_writer *)` and `restore(T &, kith_reader *)`, for unlisted members. */
template <class Save, class Restore>
detail::OnSave<Save, Restore> on_save(Save save, Restore restore) {
    return {std::move(save), std::move(restore)};
}

/* Adding and removing it moves no row. */
inline void sparse(kith_binding &binding) noexcept {
    binding.storage = KITH_STORAGE_SPARSE;
}

/* A relation that no schema declares. */
inline void relation(kith_binding &binding) noexcept {
    binding.kind = KITH_COMPONENT_RELATION;
}

} // namespace kith

#endif
