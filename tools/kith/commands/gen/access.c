#include "access.h"

#include "quoting.h"
#include "registry/reflect/kind.h"

/* A pointer to `c_type`, which may be a pointer itself. Lasts until the next use of the scratch. */
static const char *pointer_to(kith_gen_header *header, const char *c_type, bool writable) {
    kith_text *text = kith_gen_scratch(header);
    if (strchr(c_type, '*')) {
        kith_text_format(text, "%s%s*", c_type, writable ? "" : "const ");
    } else {
        kith_text_format(text, "%s%s *", writable ? "" : "const ", c_type);
    }
    return kith_text_string(text);
}

static void write_items(kith_gen_header *header, const kith_gen_type *owner, size_t index) {
    const kith_type_field *field = &owner->type->fields[index];
    const char *member = owner->parts[index].result;
    const char *name = kith_gen_name(&header->scope, "%s_%s", owner->name, member);
    const char *pointer =
        pointer_to(header, kith_gen_c_type(header, field->type->element), field->owned);
    kith_text_format(header->out,
                     "KITH_GEN_FUNCTION %s%s(const %s *self) {\n"
                     "    return KITH_GEN_CAST(%s, self->%s.%s);\n"
                     "}\n\n",
                     pointer, name, owner->name, pointer, member,
                     field->type->kind == KITH_KIND_MAP ? "values" : "items");
}

static void write_push(kith_gen_header *header, const kith_gen_type *owner, size_t index) {
    const char *member = owner->parts[index].result;
    const char *element = kith_gen_c_type(header, owner->type->fields[index].type->element);
    kith_text_format(header->out,
                     "KITH_GEN_FUNCTION kith_status %s(kith_world *world, %s *self, %s%sitem) {\n"
                     "    return kith_array_push(world, &self->%s, &item, sizeof(%s));\n"
                     "}\n\n",
                     kith_gen_name(&header->scope, "%s_%s_push", owner->name, member), owner->name,
                     element, strchr(element, '*') ? "" : " ", member, element);
}

static void write_find(kith_gen_header *header, const kith_gen_type *owner, size_t index) {
    const char *member = owner->parts[index].result;
    const char *element = kith_gen_c_type(header, owner->type->fields[index].type->element);
    const char *pointer = pointer_to(header, element, false);
    kith_text_format(header->out,
                     "KITH_GEN_FUNCTION %s%s(const %s *self, const char *key) {\n"
                     "    return KITH_GEN_CAST(%s, kith_map_find(self->%s, key, sizeof(%s)));\n"
                     "}\n\n",
                     pointer, kith_gen_name(&header->scope, "%s_%s_find", owner->name, member),
                     owner->name, pointer, member, element);
}

/* An id may have been renamed, which only the registry knows. */
static void write_keyed(kith_gen_header *header, const kith_gen_type *owner, size_t index) {
    const kith_type *map = owner->type->fields[index].type;
    const char *member = owner->parts[index].result;
    const char *element = kith_gen_c_type(header, map->element);
    const char *key = kith_gen_c_type(header, map->key);
    const char *pointer = pointer_to(header, element, false);
    const bool is_enum = map->key->kind == KITH_KIND_ENUM;
    kith_text_format(header->out, "KITH_GEN_FUNCTION %s%s(%sconst %s *self, %s key) {\n", pointer,
                     kith_gen_name(&header->scope, "%s_%s_find", owner->name, member),
                     is_enum ? "" : "const kith_registry *registry, ", owner->name, key);
    kith_text_format(
        header->out,
        "    return KITH_GEN_CAST(%s, kith_map_find_%s(%sself->%s, %s, sizeof(%s)));\n}\n\n",
        pointer, kith_traits_of(map->key->kind)->name, is_enum ? "" : "registry, ", member,
        map->key->row ? "kith_gen_record(key.index)"
        : is_enum     ? "KITH_GEN_CAST(uint32_t, key)"
                      : "key",
        element);
    kith_text_format(header->out, "KITH_GEN_FUNCTION %s %s(const %s *self, size_t item) {\n", key,
                     kith_gen_name(&header->scope, "%s_%s_key", owner->name, member), owner->name);
    kith_text_format(
        header->out,
        is_enum ? "    return KITH_GEN_CAST(%s, kith_map_key_at(self->%s, item));\n}\n\n"
                : "    const %s key = {kith_map_key_at(self->%s, item)};\n    return key;\n}\n\n",
        key, member);
}

static void write_record(kith_gen_header *header, const kith_gen_type *type) {
    kith_text *out = header->out;
    const char *name = type->name;
    if (kith_gen_has_struct(type->row)) {
        kith_text_format(
            out,
            "KITH_GEN_FUNCTION const %s *%s(const kith_registry *registry, %s self) {\n"
            "    return KITH_GEN_CAST(const %s *, kith_record_fields(registry, "
            "kith_gen_record(self.index)));\n}\n\n",
            type->row->name, kith_gen_name(&header->scope, "%s_get", name), name, type->row->name);
    }
    kith_text_format(out,
                     "KITH_GEN_FUNCTION kith_record %s(%s self) {\n"
                     "    return kith_gen_record(self.index);\n}\n\n",
                     kith_gen_name(&header->scope, "%s_record", name), name);
    kith_text_format(out,
                     "KITH_GEN_FUNCTION %s %s(const kith_registry *registry, const char *key) {\n"
                     "    const %s found = {kith_record_find(registry, ",
                     name, kith_gen_name(&header->scope, "%s_find", name), name);
    kith_gen_literal(out, 8, type->type->name);
    kith_text_format(out,
                     ", key).index};\n    return found;\n}\n\n"
                     "KITH_GEN_FUNCTION size_t %s(const kith_registry *registry) {\n"
                     "    return kith_records_of(registry, ",
                     kith_gen_name(&header->scope, "%s_count", name));
    kith_gen_literal(out, 8, type->type->name);
    kith_text_format(out,
                     ").count;\n}\n\n"
                     "KITH_GEN_FUNCTION %s %s(const kith_registry *registry, size_t item) {\n"
                     "    const %s found = {kith_gen_record_at(registry, ",
                     name, kith_gen_name(&header->scope, "%s_at", name), name);
    kith_gen_literal(out, 8, type->type->name);
    kith_text_add(out, ", item)};\n    return found;\n}\n\n");
}

static void write_containers(kith_gen_header *header, const kith_gen_type *owner) {
    for (size_t i = 0; i < owner->type->field_count; i++) {
        const kith_type_field *field = &owner->type->fields[i];
        if (!field->type->element || field->type->element->size == 0 ||
            kith_kind_is(field->type->kind, KITH_TRAIT_INLINE)) {
            continue;
        }
        write_items(header, owner, i);
        if (field->owned) {
            write_push(header, owner, i);
        } else if (field->type->key) {
            write_keyed(header, owner, i);
        } else if (field->type->kind == KITH_KIND_MAP) {
            write_find(header, owner, i);
        }
    }
}

static void write_variant(kith_gen_header *header, const kith_gen_type *variant) {
    kith_text_format(header->out,
                     "KITH_GEN_FUNCTION %s %s(%s self) {\n"
                     "    return KITH_GEN_CAST(%s, self.which);\n"
                     "}\n\n",
                     variant->case_enum, kith_gen_name(&header->scope, "%s_which", variant->name),
                     variant->name, variant->case_enum);
    for (size_t i = 0; i < variant->type->case_count; i++) {
        const kith_gen_type *fields = &variant->cases[i];
        if (!kith_gen_has_struct(fields)) {
            continue;
        }
        kith_text_format(
            header->out,
            "KITH_GEN_FUNCTION const %s *%s(%s self) {\n"
            "    return self.which == %s ? KITH_GEN_CAST(const %s *, self.fields) : "
            "KITH_GEN_NULL;\n"
            "}\n\n",
            fields->name,
            kith_gen_name(&header->scope, "%s_as_%s", variant->name, variant->type->cases[i].name),
            variant->name, variant->parts[i].result, fields->name);
    }
}

void kith_gen_write_access(kith_gen_header *header) {
    kith_gen_heading(header, "Typed access");
    kith_text_add(
        header->out,
        "/* Type_field gives the items of a list or the values of a map, and\n"
        " * Type_field_find a map's value, or NULL. Type_field_push adds to an owned list.\n"
        " * Variant_as_Case gives the case's fields, or NULL for any other case.\n"
        " * Record_get gives the fields of the record that a handle names, or NULL. */\n\n");
    for (size_t i = 0; i < header->type_count; i++) {
        if (header->types[i].type->kind == KITH_KIND_VARIANT) {
            write_variant(header, &header->types[i]);
        } else if (header->types[i].row) {
            write_record(header, &header->types[i]);
        }
    }
    for (size_t i = 0; i < header->structs.count; i++) {
        if (kith_gen_has_struct(header->structs.items[i])) {
            write_containers(header, header->structs.items[i]);
        }
    }
}
