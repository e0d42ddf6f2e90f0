/* Handles, status codes and the allocator: what every other header shares.
 *
 * Rules for the whole API, which each function's comment adds to:
 * - Ownership. Kith copies what it keeps of an argument. What a `_create` function returns is the
 *   caller's until the matching `_destroy`, which accepts NULL. Any other pointer is borrowed.
 * - Errors. A call that fails changes nothing. It returns a status, or a null handle or pointer.
 * - Options structs are valid when zeroed, and NULL means the defaults.
 * - Text is UTF-8. */
#ifndef KITH_TYPES_H
#define KITH_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define KITH_VERSION_MAJOR 1
#define KITH_VERSION_MINOR 1
#define KITH_VERSION_PATCH 0

#if defined(_WIN32) && defined(KITH_EXPORTING)
#define KITH_VISIBLE __declspec(dllexport)
#elif defined(__GNUC__) && defined(KITH_EXPORTING)
#define KITH_VISIBLE __attribute__((visibility("default")))
#else
#define KITH_VISIBLE
#endif

#ifdef __cplusplus
#define KITH_API extern "C" KITH_VISIBLE
#define KITH_ALIGNOF(type) alignof(type)
#else
#define KITH_API KITH_VISIBLE
#define KITH_ALIGNOF(type) _Alignof(type)
#endif

/* Kith's structs are filled in by designated initializers that leave the rest zero, which C++
 * compilers warn of in the game's own lines. So that warning is off from here on. Default member
 * initializers would also silence it, but then no struct could be memset or be in a union. */
#if defined(__cplusplus) && __cplusplus >= 202002L && defined(__GNUC__)
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#endif

/* The number of elements of an array. */
#define KITH_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* A pointer, with a complaint from the compiler unless it points at `Type`. Macros take a value
 * last and as `...`, so that it may be a compound literal with commas. */
#define KITH_AS(Type, ...) (1 ? (__VA_ARGS__) : (Type *)0)

typedef struct kith_registry kith_registry;
typedef struct kith_world kith_world;
typedef struct kith_diagnostics kith_diagnostics;

/* One entity of one world. Zero is null. Safe to keep anywhere: once the entity is despawned, the
 * handle is refused for good. */
typedef struct kith_entity {
    uint64_t bits;
} kith_entity;

/* A runtime component type of one registry. Zero is null. Stable over reloads. */
typedef struct kith_component {
    uint32_t index;
} kith_component;

/* A StaticDataID: names a definition of one registry. Zero is null. Stable over reloads. */
typedef struct kith_static_id {
    uint32_t index;
} kith_static_id;

/* An entity's persistent identity. Zero is null. */
typedef struct kith_uid {
    uint64_t high, low;
} kith_uid;

static inline bool kith_entity_is_null(kith_entity entity) {
    return entity.bits == 0;
}

static inline bool kith_entity_equal(kith_entity left, kith_entity right) {
    return left.bits == right.bits;
}

static inline bool kith_component_is_null(kith_component component) {
    return component.index == 0;
}

static inline bool kith_component_equal(kith_component left, kith_component right) {
    return left.index == right.index;
}

static inline bool kith_static_id_is_null(kith_static_id id) {
    return id.index == 0;
}

static inline bool kith_static_id_equal(kith_static_id left, kith_static_id right) {
    return left.index == right.index;
}

static inline bool kith_uid_is_null(kith_uid uid) {
    return uid.high == 0 && uid.low == 0;
}

static inline bool kith_uid_equal(kith_uid left, kith_uid right) {
    return left.high == right.high && left.low == right.low;
}

/* Every status with its text. New ones are only ever added at the end. */
#define KITH_STATUSES(X)                                                                           \
    X(KITH_OK, "no error")                                                                         \
    X(KITH_ERROR_MEMORY, "out of memory")                                                          \
    X(KITH_ERROR_ARGUMENT, "invalid argument")                                                     \
    X(KITH_ERROR_DATA, "the data has errors")                                                      \
    X(KITH_ERROR_FILE, "a file cannot be read or written")                                         \
    X(KITH_ERROR_LIMIT, "a limit was passed")                                                      \
    X(KITH_ERROR_BINDING, "a binding does not fit")                                                \
    X(KITH_ERROR_UNKNOWN, "no such definition or component")                                       \
    X(KITH_ERROR_ABSTRACT, "the definition cannot be spawned by itself")                           \
    X(KITH_ERROR_DEAD, "the entity is not alive")                                                  \
    X(KITH_ERROR_FOREIGN, "the entity belongs to another world")                                   \
    X(KITH_ERROR_PRESENT, "already present")                                                       \
    X(KITH_ERROR_ABSENT, "not present")                                                            \
    X(KITH_ERROR_CYCLE, "an entity would be its own ancestor")                                     \
    X(KITH_ERROR_HOOK, "a hook failed")                                                            \
    X(KITH_ERROR_BUSY, "not allowed at this moment")                                               \
    X(KITH_ERROR_CORRUPT, "the file is damaged")                                                   \
    X(KITH_ERROR_VERSION, "the file is of a newer format")                                         \
    X(KITH_ERROR_RULE, "a rule of the schema would be broken")                                     \
    X(KITH_ERROR_SEVERAL, "more than one entity has it")

#define KITH_STATUS_ENUMERATOR(name, text) name,
typedef enum kith_status {
    KITH_STATUSES(KITH_STATUS_ENUMERATOR)
} kith_status;
#undef KITH_STATUS_ENUMERATOR

/* A failure with a message that names its cause. */
typedef struct kith_error {
    kith_status status;
    const char *message; /* never NULL; overwritten by its owner's next error */
} kith_error;

/* Where Kith's memory comes from. Zeroed means the C library. Calls overlap only if the game
 * itself calls Kith from several threads at once. */
typedef struct kith_allocator {
    /* `size` is never zero; `align` is a power of two up to 64. Returns NULL on failure. */
    void *(*allocate)(size_t size, size_t align, void *context);
    void (*release)(void *memory, void *context); /* never given NULL */
    void *context;
} kith_allocator;

/* A short, static description of a status. Any thread. */
KITH_API const char *kith_status_text(kith_status status);

/* The linked library's version as static text, "major.minor.patch". Any thread. */
KITH_API const char *kith_version(void);

#endif
