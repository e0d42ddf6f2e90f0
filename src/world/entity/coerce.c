#include "world/entity/coerce.h"

#include "base/text/utf8.h"
#include "registry/reflect/convert.h"
#include "registry/reflect/cursor.h"
#include "registry/reflect/values.h"

#include <kith/record.h>
#include <math.h>

static const kith_label no_hint = {""};

kith_status kith_coercion_failed(const kith_coercion *work, const kith_type *type,
                                 kith_label hint) {
    kith_world *world = work->path->world;
    char shown[64] = "no value";
    double number = 0;
    if (kith_value_number(work->value, &number) && !isfinite(number)) {
        (void)snprintf(shown, sizeof shown, "%g", number); /* which JSON would show as null */
    } else if (work->value.type) {
        (void)kith_value_format(world->registry, work->value, shown, sizeof shown);
    }
    return kith_world_fail(world, KITH_ERROR_ARGUMENT, "%s.%s is %s, which cannot hold %s%s",
                           work->path->type->info.name, work->path->whole, type->name, shown,
                           hint.text);
}

static kith_status outcome(const kith_coercion *work, const kith_type *type, bool fits) {
    return fits ? KITH_OK : kith_coercion_failed(work, type, no_hint);
}

static bool parse_number(const char *text, kith_kind kind, void *out) {
    kith_integer integer;
    if (kith_kind_is_integer(kind)) {
        return kith_parse_integer(text, strlen(text), &integer) == KITH_NUMBER_OK &&
               kith_integer_store(kind, integer, out);
    }
    union {
        float narrow;
        double wide;
    } number;
    const kith_number_result result = kind == KITH_KIND_F32
                                          ? kith_parse_f32(text, strlen(text), &number.narrow)
                                          : kith_parse_f64(text, strlen(text), &number.wide);
    if (result == KITH_NUMBER_OK) {
        memcpy(out, &number, kith_traits_of(kind)->size);
    }
    return result == KITH_NUMBER_OK;
}

static kith_status store_text(const kith_coercion *work, const char *text, const kith_type *type,
                              void *out) {
    kith_world *world = work->path->world;
    if (kith_utf8_valid_prefix(text, strlen(text)) != strlen(text)) {
        return kith_coercion_failed(work, type, (kith_label){": it is not UTF-8"});
    }
    const char *kept = work->lends_text ? text : kith_intern_string(world->registry, text);
    if (kept) {
        memcpy(out, (const void *)&kept, sizeof kept);
    }
    return kept ? KITH_OK : kith_world_no_memory(world);
}

/* An enum's value, a definition or a record: all are an index. */
static kith_status store_named(const kith_coercion *work, const char *name, const kith_type *type,
                               void *out) {
    const kith_registry *registry = work->path->world->registry;
    const kith_type_case *chosen = kith_type_find_case(type, name);
    uint32_t index = chosen ? (uint32_t)(chosen - type->cases) : 0;
    if (type->kind != KITH_KIND_ENUM) {
        index = type->kind == KITH_KIND_RECORD ? kith_record_find(registry, type->name, name).index
                                               : kith_static_id_find(registry, name).index;
    }
    if (chosen || index) {
        memcpy(out, &index, sizeof index);
        return KITH_OK;
    }
    if (type->kind == KITH_KIND_DEFINITION) {
        return kith_coercion_failed(work, type, kith_definition_hint(work->path->world, name));
    }
    kith_suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < type->case_count; i++) {
        kith_suggest(&suggestion, type->cases[i].name);
    }
    const kith_records records = kith_records_of(registry, type->name);
    for (size_t i = 0; i < records.count; i++) {
        kith_suggest(&suggestion, kith_record_name(registry, records.items[i]));
    }
    return kith_coercion_failed(work, type, kith_hint_from(&suggestion));
}

static kith_status from_text(const kith_coercion *work, const char *text, const kith_type *type,
                             void *out) {
    const kith_kind kind = type->kind;
    if (kith_kind_is(kind, KITH_TRAIT_NUMBER)) {
        return outcome(work, type, parse_number(text, kind, out));
    }
    if (kith_kind_is(kind, KITH_TRAIT_TEXT) || kind == KITH_KIND_MODE) {
        return store_text(work, text, type, out);
    }
    if (kith_kind_is(kind, KITH_TRAIT_KEY)) {
        return store_named(work, text, type, out);
    }
    const bool truth = strcmp(text, "true") == 0;
    const bool fits = kind == KITH_KIND_BOOL && (truth || strcmp(text, "false") == 0);
    if (fits) {
        memcpy(out, &truth, sizeof truth);
    }
    return outcome(work, type, fits);
}

static void find_foreign(kith_entity *entity, void *context) {
    const kith_world **world = context;
    if (*world && kith_is_foreign(*world, *entity)) {
        *world = NULL;
    }
}

/* `made` is the result, not yet written to its place. */
static kith_status judge(const kith_coercion *work, const kith_migration *migration, bool fits,
                         const kith_type *type, void *made) {
    const kith_world *home = work->path->world;
    if (migration->failed) {
        return kith_world_no_memory(work->path->world);
    }
    if (!fits || migration->lost || migration->altered) {
        return kith_coercion_failed(work, type, no_hint);
    }
    kith_visit_entities(type, made, find_foreign, (void *)&home);
    return home ? KITH_OK
                : kith_world_fail(work->path->world, KITH_ERROR_FOREIGN,
                                  "%s.%s cannot hold an entity of another world",
                                  work->path->type->info.name, work->path->whole);
}

kith_status kith_coerce_items(const kith_coercion *work, const kith_type *type, kith_list *out) {
    kith_migration migration = {.registry = work->path->world->registry, .scratch = work->scratch};
    const bool fits = kith_value_kind(work->value) == KITH_KIND_LIST &&
                      kith_migrate_items(&migration, work->value, type, out);
    return judge(work, &migration, fits, type, out);
}

static kith_status from_relative(const kith_coercion *work, const kith_type *type, void *out) {
    kith_world *world = work->path->world;
    if (kith_kind_is(type->kind, KITH_TRAIT_NUMBER | KITH_TRAIT_VECTOR)) {
        return outcome(work, type,
                       kith_convert_scalar(KITH_CONVERT_EXACTLY, work->value, type, out));
    }
    void *made = kith_arena_allocate_aligned(work->scratch, type->size, type->align);
    if (!made) {
        return kith_world_no_memory(world);
    }
    kith_migration migration = {.registry = world->registry, .scratch = work->scratch};
    const bool fits = kith_migrate(&migration, work->value, type, memcpy(made, out, type->size));
    const kith_status status = judge(work, &migration, fits, type, made);
    if (status == KITH_OK) {
        memcpy(out, made, type->size);
    }
    return status;
}

/* A value for an optional, which then has it. */
static kith_status coerce_present(const kith_coercion *work, const kith_type *type, void *out) {
    kith_world *world = work->path->world;
    kith_cursor cursor = {0};
    kith_cursor_begin(&cursor, work->scratch, type->element);
    void *room = kith_cursor_add(&cursor, NULL);
    if (!room) {
        return kith_world_no_memory(world);
    }
    const kith_status status =
        kith_coerce(work, type->element, memcpy(room, type->element->initial, type->element->size));
    return status != KITH_OK || kith_cursor_finish(&cursor, world->registry, type, out)
               ? status
               : kith_world_no_memory(world);
}

kith_status kith_coerce(const kith_coercion *work, const kith_type *type, void *out) {
    const kith_kind from = kith_value_kind(work->value);
    if (from == KITH_KIND_NONE) {
        const bool fits = type->kind == KITH_KIND_OPTIONAL || type->kind == KITH_KIND_ENTITY ||
                          kith_kind_is(type->kind, KITH_TRAIT_NULLABLE);
        memset(out, 0, fits ? type->size : 0);
        return outcome(work, type, fits);
    }
    if (type->kind == KITH_KIND_OPTIONAL && from != KITH_KIND_OPTIONAL) {
        return coerce_present(work, type, out);
    }
    const char *text = NULL;
    if (kith_value_string(work->value, &text) && text) {
        return from_text(work, text, type, out);
    }
    return kith_kinds_related(from, type->kind) ? from_relative(work, type, out)
                                                : kith_coercion_failed(work, type, no_hint);
}
