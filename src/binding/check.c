#include "binding/check.h"

#include "base/text/utf8.h"
#include "binding/bindings.h"

static const char *form_problem(const kith_binding *binding) {
    if (binding->size > KITH_MAX_TYPE_SIZE) {
        return "its size is over 64 KiB";
    }
    if (binding->align > KITH_MAX_ALIGN || (binding->align & (binding->align - 1))) {
        return "its alignment must be a power of two up to 64";
    }
    if (binding->align && binding->size % binding->align) {
        return "its size is not a multiple of its alignment";
    }
    if (binding->field_count && !binding->fields) {
        return "it has a field count but no fields";
    }
    if ((unsigned)binding->kind > KITH_COMPONENT_LINK) {
        return "its kind is none of the four";
    }
    if ((unsigned)binding->storage > KITH_STORAGE_SPARSE) {
        return "its storage is neither of the two";
    }
    const bool link = binding->kind == KITH_COMPONENT_LINK;
    if (binding->size && (link || binding->kind == KITH_COMPONENT_TAG)) {
        return "a tag or a link has no size";
    }
    if (binding->storage && (link || binding->kind == KITH_COMPONENT_RELATION)) {
        return "a relation or a link has no choice of storage";
    }
    if (!link && (binding->retain || binding->release)) {
        return "only a link has retain and release hooks";
    }
    if (link && (binding->construct || binding->copy || binding->move || binding->destroy)) {
        return "a link has no constructor, copy hook, move hook or destructor: use retain and "
               "release";
    }
    return NULL;
}

#define DIFFERS(member) (binding->member && binding->member != first->member)

static const char *disagreement(const kith_binding *binding, const kith_binding *first) {
    if (DIFFERS(size) || DIFFERS(align) || DIFFERS(kind) || DIFFERS(storage)) {
        return "its size, alignment, kind or storage differs from the component's first binding";
    }
    if (DIFFERS(copy) || DIFFERS(destroy) || DIFFERS(save) || DIFFERS(restore) ||
        DIFFERS(broadcaster)) {
        return "its copy, destroy, save, restore or broadcaster differs from the component's "
               "first binding";
    }
    if (DIFFERS(move) || DIFFERS(exclusive) || DIFFERS(despawn_with_target)) {
        return "its move, exclusive or despawn_with_target differs from the component's first "
               "binding";
    }
    return first->kind == KITH_COMPONENT_LINK ? "a link has only one binding" : NULL;
}

static const char *adapter_problem(const kith_field *field, const kith_binding *first) {
    const kith_adapter *adapter = field->adapter;
    if (field->role == KITH_FIELD_DERIVED) {
        return "is derived, and so has no use for an adapter";
    }
    if (!adapter->view || !adapter->make || !adapter->swap || !adapter->destroy) {
        return "has an adapter that lacks one of its four functions";
    }
    if (field->size > KITH_MAX_ADAPTED_SIZE) {
        return "has an adapter, but is over 256 bytes";
    }
    return first->destroy ? NULL : "has an adapter, so the component needs a destructor";
}

static const char *role_problem(const kith_field *field) {
    if (field->role == KITH_FIELD_DERIVED) {
        return field->derive ? NULL : "is derived but has no function";
    }
    if (field->role != KITH_FIELD_COPIED && field->role != KITH_FIELD_STATE) {
        return "has none of the three roles";
    }
    if (!field->type) {
        return "has a C type that the macro cannot tell: name it with the macro's _AS form";
    }
    if (field->derive || field->release) {
        return "has a derive or release function but is not derived";
    }
    return field->role == KITH_FIELD_COPIED && !field->source ? "is copied but has no source"
                                                              : NULL;
}

/* `taken` has a bit for each byte that an earlier field covers. */
static const char *field_problem(const kith_field *field, size_t size, uint8_t *taken) {
    if (field->offset > size || field->size > size - field->offset) {
        return "lies outside the component";
    }
    for (size_t byte = field->offset; byte < field->offset + field->size; byte++) {
        if (taken[byte / 8] & (1U << byte % 8)) {
            return "is listed twice or overlaps another";
        }
        taken[byte / 8] |= (uint8_t)(1U << byte % 8);
    }
    return role_problem(field);
}

static kith_status check_fields(kith_registry *registry, const kith_binding *binding,
                                const kith_binding *first) {
    const size_t size = first->size;
    uint8_t taken[KITH_MAX_TYPE_SIZE / 8];
    memset(taken, 0, (size + 7) / 8);
    for (size_t i = 0; i < binding->field_count; i++) {
        const kith_field *field = &binding->fields[i];
        const bool named = field->name && *field->name;
        const char *problem = named ? field_problem(field, size, taken) : "has no name";
        problem = problem || !field->adapter ? problem : adapter_problem(field, first);
        if (problem) {
            return kith_registry_fail(registry, KITH_ERROR_ARGUMENT,
                                      "cannot bind '%s': field %zu, '%s', %s", binding->name, i + 1,
                                      named ? field->name : "", problem);
        }
    }
    return KITH_OK;
}

kith_status kith_binding_check(kith_registry *registry, const kith_binding *binding,
                               const kith_binding *first) {
    const char *names[] = {binding->name, binding->static_type};
    for (size_t i = 0; i < KITH_COUNT(names); i++) {
        const char *problem = names[i] ? kith_name_problem(names[i], strlen(names[i])) : NULL;
        if (problem) {
            char shown[KITH_MESSAGE_SIZE / 2] = "";
            kith_text_add_printable(&(kith_text){.bytes = shown, .capacity = sizeof shown},
                                    binding->name);
            return kith_registry_fail(registry, KITH_ERROR_ARGUMENT, "cannot bind '%s': its %s %s",
                                      shown, i ? "static type" : "name", problem);
        }
        if (names[i] && strcmp(names[i], KITH_IDENTIFIER_NAME) == 0) {
            return kith_registry_fail(registry, KITH_ERROR_ARGUMENT,
                                      "cannot bind '%s': it is built in", names[i]);
        }
    }
    const char *problem = form_problem(binding);
    problem = problem || !first ? problem : disagreement(binding, first);
    if (problem) {
        return kith_registry_fail(registry, KITH_ERROR_ARGUMENT, "cannot bind '%s': %s",
                                  binding->name, problem);
    }
    return check_fields(registry, binding, first ? first : binding);
}
