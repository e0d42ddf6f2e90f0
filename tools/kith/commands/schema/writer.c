#include "writer.h"

#include "base/text/number.h"
#include "registry/reflect/kind.h"
#include "values.h"

kith_editor_writer kith_editor_start(kith_text *out, const kith_registry *registry) {
    return (kith_editor_writer){.out = out,
                                .registry = registry,
                                .arena = {.allocator = out->allocator},
                                .key = {.allocator = out->allocator}};
}

/* Editors disagree on escapes in a reference, so keys have none: all else becomes "-2e". */
static void add_to_key(kith_text *key, const char *name) {
    for (; *name; name++) {
        const int lower = *name | 0x20;
        if ((lower >= 'a' && lower <= 'z') || (*name >= '0' && *name <= '9') || *name == '_') {
            kith_text_add_char(key, *name);
        } else {
            kith_text_format(key, "-%02x", (unsigned char)*name);
        }
    }
}

static void refer_to_key(kith_editor_writer *writer, kith_editor_entry entry) {
    const kith_allocator *allocator = writer->arena.allocator;
    const char *key = kith_text_string(&writer->key);
    const size_t length = strlen(key);
    kith_text_format(writer->out, "{\"$ref\": \"#/definitions/%s\"}", key);
    if (!kith_dictionary_find(&writer->keys, key, length)) {
        const char *kept = kith_arena_string(&writer->arena, key, length);
        if (!kept || !KITH_RESERVE(allocator, &writer->entries, 1) ||
            !kith_dictionary_add(allocator, &writer->keys, kept, length)) {
            writer->out->failed = true;
            return;
        }
        writer->entries.items[writer->entries.count++] = entry;
    }
}

void kith_editor_refer(kith_editor_writer *writer, const kith_type *type) {
    kith_text_truncate(&writer->key, 0);
    const kith_type *inner = type;
    for (; inner->element; inner = inner->element) {
        kith_text_add(&writer->key, kith_traits_of(inner->kind)->name);
        if (inner->key) {
            kith_text_add_char(&writer->key, '_');
            add_to_key(&writer->key, inner->key->name);
        }
        kith_text_add_char(&writer->key, '.');
    }
    /* A record type's fields have the same name as the type. */
    if (kith_kind_is(inner->kind, KITH_TRAIT_DECLARED | KITH_TRAIT_YIELDS)) {
        kith_text_add(&writer->key, inner->row                                     ? "record."
                                    : kith_kind_is(inner->kind, KITH_TRAIT_YIELDS) ? "builtin."
                                                                                   : "type.");
    }
    add_to_key(&writer->key, inner->name);
    refer_to_key(writer, (kith_editor_entry){.type = type});
}

void kith_editor_refer_to_ids(kith_editor_writer *writer, kith_names has, bool abstract) {
    kith_text_truncate(&writer->key, 0);
    kith_text_add(&writer->key, abstract ? "all_ids" : "ids");
    for (size_t i = 0; i < has.count; i++) {
        kith_text_add_char(&writer->key, '.');
        add_to_key(&writer->key, has.items[i]);
    }
    refer_to_key(writer, (kith_editor_entry){.has = has, .abstract = abstract});
}

static bool has_all(const kith_entity_static_data *definition, kith_names has) {
    for (size_t i = 0; i < has.count; i++) {
        if (!kith_static_data_find(definition, has.items[i])) {
            return false;
        }
    }
    return true;
}

static void write_ids(kith_editor_writer *writer, kith_editor_entry entry) {
    kith_text_add(writer->out, "{\"anyOf\": [{}, {");
    kith_editor_choices choices = kith_editor_choices_start(writer->out);
    for (size_t i = 0; i < kith_static_id_count(writer->registry); i++) {
        const kith_entity_static_data *definition =
            kith_static_data(writer->registry, kith_static_id_at(writer->registry, i));
        if ((entry.abstract || !definition->abstract) && has_all(definition, entry.has)) {
            kith_editor_choices_add(&choices, definition->name, definition->doc);
        }
    }
    kith_editor_choices_finish(&choices);
    kith_text_add(writer->out, "}]}");
}

void kith_editor_offer_records(kith_editor_writer *writer, const kith_type *type, bool abstract) {
    kith_text_add(writer->out, "{\"anyOf\": [{}, {");
    kith_editor_choices choices = kith_editor_choices_start(writer->out);
    const kith_records records = kith_records_of(writer->registry, type->name);
    for (size_t i = 0; i < records.count; i++) {
        kith_record_info info;
        if (kith_record_describe(writer->registry, records.items[i], &info) &&
            (abstract || !info.abstract)) {
            kith_editor_choices_add(&choices, info.name, info.doc);
        }
    }
    kith_editor_choices_finish(&choices);
    kith_text_add(writer->out, "}]}");
}

void kith_editor_finish(kith_editor_writer *writer) {
    for (size_t i = 0; i < writer->entries.count; i++) {
        const kith_editor_entry entry = writer->entries.items[i];
        kith_text_format(writer->out, ",\n    \"%s\": ", writer->keys.keys.items[i].text);
        if (entry.type) {
            kith_editor_write_type(writer, entry.type);
        } else {
            write_ids(writer, entry);
        }
    }
    writer->out->failed |= writer->key.failed;
    KITH_VECTOR_RELEASE(writer->arena.allocator, &writer->entries);
    kith_dictionary_release(writer->arena.allocator, &writer->keys);
    kith_text_release(&writer->key);
    kith_arena_release(&writer->arena);
}

kith_editor_choices kith_editor_choices_start(kith_text *out) {
    return (kith_editor_choices){.out = out, .docs = {.allocator = out->allocator}};
}

void kith_editor_choices_add(kith_editor_choices *choices, const char *name, const char *doc) {
    kith_text_add(choices->out, choices->count ? ", " : "\"enum\": [");
    kith_text_add(&choices->docs, choices->count ? ", " : "");
    kith_text_add_json(choices->out, name);
    kith_text_add_json(&choices->docs, doc);
    choices->documented |= *doc != '\0';
    choices->count++;
}

void kith_editor_choices_finish(kith_editor_choices *choices) {
    /* Some validators refuse an empty `enum`. */
    kith_text_add(choices->out, choices->count ? "]" : "\"not\": {}");
    if (choices->documented) {
        kith_text_format(choices->out, ", \"enumDescriptions\": [%s]",
                         kith_text_string(&choices->docs));
    }
    choices->out->failed |= choices->docs.failed;
    kith_text_release(&choices->docs);
}

void kith_editor_write_lookalike(kith_text *out, const char *name) {
    static const char *const truths[] = {"false", "true", "False", "True", "FALSE",
                                         "TRUE",  "no",   "yes",   "off",  "on"};
    double number = 0;
    if (kith_parse_f64(name, strlen(name), &number) == KITH_NUMBER_OK) {
        kith_text_add(out, ", {\"doNotSuggest\": true, \"const\": ");
        kith_text_add_f64(out, number);
        kith_text_add_char(out, '}');
    }
    for (size_t i = 0; i < KITH_COUNT(truths); i++) {
        if (strcmp(name, truths[i]) == 0) {
            kith_text_format(out, ", {\"doNotSuggest\": true, \"const\": %s}", truths[i % 2]);
        }
    }
}
