#include "types.h"

#include "quoting.h"
#include "registry/instance_fields.h"
#include "registry/reflect/kind.h"
#include "registry/reflect/values.h"

enum {
    LONGEST_DEFAULT = 40 /* bytes; a longer one would drown the declaration */
};

static void add_part(kith_text *text, const char *part) {
    kith_text_format(text, "%s%s", text->length ? ", " : "", part);
}

static void add_value(kith_text *text, const char *label, const kith_registry *registry,
                      kith_value value) {
    char shown[LONGEST_DEFAULT + 1];
    if (value.data && kith_value_format(registry, value, shown, sizeof(shown)) < sizeof(shown)) {
        add_part(text, label);
        kith_text_add(text, shown);
    }
}

/* What the schema says of a field and its C declaration does not. */
static const char *describe(kith_gen_header *header, const kith_registry *registry,
                            const kith_type *holder, const kith_type_field *field,
                            const char *member) {
    kith_text *text = kith_gen_scratch(header);
    const kith_type *type = field->type;
    if (strcmp(field->name, member) != 0) {
        kith_text_format(text, "'%s' in the data", field->name);
    }
    if ((type->element && !kith_kind_is(type->kind, KITH_TRAIT_INLINE)) ||
        type->kind == KITH_KIND_ASSET || type->kind == KITH_KIND_MODE) {
        add_part(text, field->owned ? "owned " : "");
        kith_text_add(text, type->name);
    }
    if (field->unique || field->key) {
        add_part(text, field->key ? "by " : "unique");
        kith_text_add(text, field->key ? field->key : "");
    }
    if (field->state) {
        add_part(text, "state");
    }
    if (field->from) {
        add_part(text, kith_field_draw(holder, field) == field ? "drawn from " : "starts from ");
        kith_text_add(text, field->from);
    } else if (field->required) {
        add_part(text, "required");
    } else if (!kith_values_equal(type, field->initial, type->initial)) {
        add_value(text, "default ", registry, (kith_value){type, field->initial});
    }
    add_value(text, "min ", registry, field->min);
    add_value(text, "max ", registry, field->max);
    return kith_text_string(text);
}

static bool ends_with(const char *text, const char *end) {
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

void kith_gen_write_doc(kith_gen_header *header, int indent, const kith_type *type,
                        const char *name_or_null) {
    kith_text *text = kith_gen_scratch(header);
    kith_text_add(text, type->doc);
    if (name_or_null) {
        kith_text_format(text, "\n'%s' in the data.", name_or_null);
    }
    kith_text_add(text, type->storage == KITH_STORAGE_SPARSE ? "\nIts storage is sparse." : "");
    kith_text_add(text, type->exclusive ? "\nExclusive: a new pair replaces the old." : "");
    kith_text_add(text, type->despawn_with_target ? "\nIts holder despawns with the target." : "");
    kith_gen_comment(header->out, indent, kith_text_string(text));
}

static void write_type_doc(kith_gen_header *header, const kith_gen_type *type) {
    const char *name = type->own_name;
    kith_gen_write_doc(header, 0, type->type, ends_with(type->name, name) ? NULL : name);
}

static void write_enumerators(kith_gen_header *header, const kith_gen_type *type, size_t first) {
    for (size_t i = 0; i < type->type->case_count; i++) {
        const kith_type_case *value = &type->type->cases[i];
        kith_gen_comment(header->out, 4, value->doc);
        kith_text_format(header->out, "    %s = %zu,", type->parts[i].result, first + i);
        kith_text *remark = kith_gen_scratch(header);
        if (!ends_with(type->parts[i].result, value->name)) {
            kith_text_format(remark, "'%s' in the data", value->name);
        }
        kith_gen_remark(header->out, kith_text_string(remark));
    }
}

static void write_enum(kith_gen_header *header, const kith_gen_type *type) {
    write_type_doc(header, type);
    kith_text_format(header->out, "typedef KITH_GEN_ENUM(%s) {\n", type->name);
    write_enumerators(header, type, 0);
    kith_text_format(header->out, "} %s;\n\n", type->name);
}

static void write_variant(kith_gen_header *header, const kith_gen_type *type) {
    write_type_doc(header, type);
    kith_text_format(header->out, "typedef kith_variant %s;\n\n", type->name);
    kith_text_format(header->out, "typedef KITH_GEN_ENUM(%s) {\n    %s = 0,\n", type->case_enum,
                     type->null_case);
    write_enumerators(header, type, 1);
    kith_text_format(header->out, "} %s;\n\n", type->case_enum);
}

static void write_handle(kith_gen_header *header, const kith_gen_type *type) {
    write_type_doc(header, type);
    if (header->cpp) {
        kith_text_format(header->out, "using %s = kith::Record<struct %s>;\n\n", type->name,
                         type->row->name);
        return;
    }
    kith_text_format(header->out,
                     "typedef struct %s {\n    uint32_t index; /* 0 is null */\n} %s;\n\n",
                     type->name, type->name);
}

static void write_optional(kith_gen_header *header, kith_gen_optional *optional_or_null) {
    if (!optional_or_null || optional_or_null->written) {
        return;
    }
    optional_or_null->written = true;
    const kith_type *element = optional_or_null->type->element;
    kith_text_format(header->out, "typedef struct %s {\n", optional_or_null->name);
    if (element->size) {
        const char *c_type = kith_gen_c_type(header, element);
        kith_text_format(header->out, "    %s%svalue;\n", c_type,
                         ends_with(c_type, "*") ? "" : " ");
    }
    kith_text_format(header->out, "    bool present;\n} %s;\n\n", optional_or_null->name);
}

static void write_struct(kith_gen_header *header, const kith_registry *registry,
                         const kith_gen_type *type) {
    kith_text *out = header->out;
    for (size_t i = 0; i < type->type->field_count; i++) {
        write_optional(header, kith_gen_find_optional(header, type->type->fields[i].type));
    }
    write_type_doc(header, type);
    kith_text_format(out, "typedef struct %s {\n", type->name);
    for (size_t i = 0; i < type->type->field_count; i++) {
        const kith_type_field *field = &type->type->fields[i];
        if (field->type->size == 0) {
            kith_text *text = kith_gen_scratch(header);
            kith_text_format(text, "'%s' holds nothing.", field->name);
            kith_gen_comment(out, 4, kith_text_string(text));
            continue;
        }
        const char *c_type = kith_gen_field_type(header, field);
        const char *member = type->parts[i].result;
        kith_gen_comment(out, 4, field->doc);
        kith_text_format(out, "    %s%s%s;", c_type, ends_with(c_type, "*") ? "" : " ", member);
        kith_gen_remark(out, describe(header, registry, type->type, field, member));
    }
    kith_text_format(out, "} %s;\n\n", type->name);
}

void kith_gen_write_types(kith_gen_header *header, const kith_registry *registry) {
    kith_gen_heading(header, "Types");
    for (size_t i = 0; i < header->type_count; i++) {
        if (header->types[i].type->kind == KITH_KIND_ENUM) {
            write_enum(header, &header->types[i]);
        } else if (header->types[i].type->kind == KITH_KIND_VARIANT) {
            write_variant(header, &header->types[i]);
        } else if (header->types[i].row) {
            write_handle(header, &header->types[i]);
        }
    }
    for (size_t i = 0; i < header->structs.count; i++) {
        if (kith_gen_has_struct(header->structs.items[i])) {
            write_struct(header, registry, header->structs.items[i]);
        }
    }
    for (size_t i = 0; i < header->optionals.count; i++) {
        write_optional(header, &header->optionals.items[i]);
    }
}

static void assert_struct(kith_gen_header *header, const kith_gen_type *type) {
    const char *previous = NULL;
    for (size_t i = 0; i < type->type->field_count; i++) {
        const kith_type_field *field = &type->type->fields[i];
        if (field->type->size == 0) {
            continue;
        }
        kith_text_format(header->out, "KITH_GEN_%s(%s, %s, %s%s%s);\n", previous ? "NEXT" : "FIRST",
                         type->name, type->parts[i].result, kith_gen_field_type(header, field),
                         previous ? ", " : "", previous ? previous : "");
        previous = type->parts[i].result;
    }
    kith_text_format(header->out, "KITH_GEN_LAST(%s, %s);\n", type->name, previous ? previous : "");
}

void kith_gen_write_layout(kith_gen_header *header) {
    kith_gen_heading(header, "The layout is the schemas' own");
    for (size_t i = 0; i < header->type_count; i++) {
        if (header->types[i].type->kind == KITH_KIND_ENUM) {
            kith_text_format(header->out, "KITH_GEN_ASSERT(sizeof(%s) == 4);\n",
                             header->types[i].name);
        }
    }
    for (size_t i = 0; i < header->structs.count; i++) {
        if (kith_gen_has_struct(header->structs.items[i])) {
            assert_struct(header, header->structs.items[i]);
        }
    }
    kith_text_add_char(header->out, '\n');
}
