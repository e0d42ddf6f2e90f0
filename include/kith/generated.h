/* What the headers that `kith gen` writes rely on. A game has no need to use any of it. */
#ifndef KITH_GENERATED_H
#define KITH_GENERATED_H

#include <kith/array.h>
#include <kith/binding.h>
#include <kith/record.h>
#include <kith/uid.h>

/* The layout of a large enum is longer than the 4,095 bytes that C promises for a string. */
#ifdef __GNUC__
#define KITH_GEN_FUNCTION static inline __attribute__((unused))
#define KITH_GEN_BEGIN_LONG_STRINGS                                                                \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Woverlength-strings\"")
#define KITH_GEN_END_LONG_STRINGS _Pragma("GCC diagnostic pop")
#else
#define KITH_GEN_FUNCTION static inline
#define KITH_GEN_BEGIN_LONG_STRINGS
#define KITH_GEN_END_LONG_STRINGS
#endif

/* An enum of 32 bits, also where enums are short by default. */
#ifdef __cplusplus
#define KITH_GEN_ENUM(Name) enum Name : uint32_t
#elif defined(__GNUC__)
#define KITH_GEN_ENUM(Name) enum __attribute__((mode(SI))) Name
#else
#define KITH_GEN_ENUM(Name) enum Name
#endif

#ifdef __cplusplus
#define KITH_GEN_ASSERT(condition) static_assert(condition, "the layout is not the schema's")
#define KITH_GEN_CAST(Type, value) static_cast<Type>(value)
#define KITH_GEN_NULL nullptr
#else
#define KITH_GEN_ASSERT(condition) _Static_assert(condition, "the layout is not the schema's")
#define KITH_GEN_CAST(Type, value) ((Type)(value))
#define KITH_GEN_NULL NULL
#endif

/* NOLINTBEGIN(bugprone-macro-parentheses, bugprone-sizeof-expression): types and members */

/* The schema's layout, said so that it holds for any size of pointer: each member lies at the first
 * offset past the one before that suits its type, and the struct ends in the same way. */
#define KITH_GEN_SIZE(Struct, member) sizeof(KITH_GEN_CAST(Struct *, KITH_GEN_NULL)->member)
#define KITH_GEN_PAST(Struct, member, Type)                                                        \
    ((offsetof(Struct, member) + KITH_GEN_SIZE(Struct, member) + KITH_ALIGNOF(Type) - 1) /         \
     KITH_ALIGNOF(Type) * KITH_ALIGNOF(Type))
#define KITH_GEN_AT(Struct, member, Type, offset)                                                  \
    KITH_GEN_ASSERT(offsetof(Struct, member) == (offset) &&                                        \
                    KITH_GEN_SIZE(Struct, member) == sizeof(Type) &&                               \
                    KITH_ALIGNOF(Struct) >= KITH_ALIGNOF(Type))
#define KITH_GEN_FIRST(Struct, member, Type) KITH_GEN_AT(Struct, member, Type, 0)
#define KITH_GEN_NEXT(Struct, member, Type, previous)                                              \
    KITH_GEN_AT(Struct, member, Type, KITH_GEN_PAST(Struct, previous, Type))
#define KITH_GEN_LAST(Struct, member)                                                              \
    KITH_GEN_ASSERT(sizeof(Struct) == KITH_GEN_PAST(Struct, member, Struct))

/* A copied field under the schema's name, which saves go by, whatever C calls the member. */
/* clang-format off */
#define KITH_GEN_FIELD(Struct, member, name, type, formerly) \
    {name, offsetof(Struct, member), KITH_GEN_SIZE(Struct, member), KITH_FIELD_COPIED, type, name, \
     KITH_GEN_NULL, KITH_GEN_NULL, formerly, KITH_GEN_NULL}
/* clang-format on */

/* NOLINTEND(bugprone-macro-parentheses, bugprone-sizeof-expression) */

KITH_GEN_FUNCTION kith_record kith_gen_record(uint32_t number) {
    const kith_record record = {number};
    return record;
}

KITH_GEN_FUNCTION uint32_t kith_gen_record_at(const kith_registry *registry, const char *type_name,
                                              size_t position) {
    const kith_records records = kith_records_of(registry, type_name);
    return position < records.count ? records.items[position].index : 0;
}

/* C++17 has no designated initialisers. */
KITH_GEN_FUNCTION kith_binding kith_gen_binding(const char *name, kith_component_kind kind,
                                                const char *formerly) {
#ifdef __cplusplus
    kith_binding binding = {};
#else
    kith_binding binding = {0};
#endif
    binding.name = name;
    binding.kind = kind;
    binding.formerly = formerly;
    return binding;
}

#define KITH_GEN_STRUCT(binding, Struct, array)                                                    \
    ((binding).size = sizeof(Struct), (binding).align = KITH_ALIGNOF(Struct),                      \
     (binding).fields = (array), (binding).field_count = KITH_COUNT(array))

/* A run of calls that stops at the first failure. */
typedef struct kith_gen_binder {
    kith_registry *registry;
    kith_status status;
} kith_gen_binder;

KITH_GEN_FUNCTION void kith_gen_layout(kith_gen_binder *binder, const char *type_name,
                                       const char *layout) {
    if (binder->status == KITH_OK) {
        binder->status = kith_bind_layout(binder->registry, type_name, layout);
    }
}

/* Leaves a type that the game has bound already as it is. */
KITH_GEN_FUNCTION void kith_gen_bind(kith_gen_binder *binder, kith_component *out,
                                     kith_binding (*make)(void)) {
    if (binder->status != KITH_OK) {
        return;
    }
    const kith_binding binding = make();
    *out = kith_component_find(binder->registry, binding.name);
    const kith_component_info *known = kith_component_describe(binder->registry, *out);
    if (known && known->bound) {
        return;
    }
    *out = kith_bind(binder->registry, &binding);
    if (kith_component_is_null(*out)) {
        binder->status = kith_registry_error(binder->registry).status;
    }
}

#endif
