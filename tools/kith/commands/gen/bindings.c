#include "bindings.h"

#include "quoting.h"
#include "registry/type.h"
#include "types.h"

enum {
    CONTINUED = 20 /* the indent of a literal's further lines */
};

static void write_formerly(kith_gen_header *header, kith_names names) {
    if (names.count == 0) {
        kith_text_add(header->out, "KITH_GEN_NULL");
        return;
    }
    kith_text *text = kith_gen_scratch(header);
    for (size_t i = 0; i < names.count; i++) {
        kith_text_format(text, "%s%s", i ? " " : "", names.items[i]);
    }
    kith_gen_literal(header->out, CONTINUED, kith_text_string(text));
}

static void write_fields(kith_gen_header *header, const kith_gen_type *owner) {
    kith_text *out = header->out;
    kith_text_add(out, "    static const kith_field fields[] = {\n");
    for (size_t i = 0; i < owner->type->field_count; i++) {
        const kith_type_field *field = &owner->type->fields[i];
        if (field->type->size == 0) {
            continue;
        }
        kith_text_format(out, "        KITH_GEN_FIELD(%s, %s, ", owner->name,
                         owner->parts[i].result);
        kith_gen_literal(out, CONTINUED, field->name);
        kith_text_add(out, ", ");
        kith_text *type = kith_gen_scratch(header);
        kith_text_format(type, "%s%s", field->owned ? "owned " : "", field->type->name);
        kith_gen_literal(out, CONTINUED, kith_text_string(type));
        kith_text_add(out, ", ");
        write_formerly(header, field->formerly);
        kith_text_add(out, "),\n");
    }
    kith_text_add(out, "    };\n");
}

static void write_binding(kith_gen_header *header, kith_gen_type *type) {
    kith_text *out = header->out;
    const bool data = kith_gen_has_struct(type);
    const char *kind = data ? "DATA" : "TAG";
    type->binding = kith_gen_name(&header->scope, "%s_binding", type->name);
    kith_text_format(out, "KITH_GEN_FUNCTION kith_binding %s(void) {\n", type->binding);
    if (data) {
        write_fields(header, type);
    }
    kith_text_format(out, "    %s kith_gen_binding(", data ? "kith_binding binding =" : "return");
    kith_gen_literal(out, CONTINUED, type->type->name);
    kith_text_format(out, ", KITH_COMPONENT_%s, ",
                     type->type->kind == KITH_KIND_RELATION ? "RELATION" : kind);
    write_formerly(header, type->type->formerly);
    kith_text_add(out, ");\n");
    if (data) {
        kith_text_format(out, "    KITH_GEN_STRUCT(binding, %s, fields);\n    return binding;\n",
                         type->name);
    }
    kith_text_add(out, "}\n\n");
}

static void write_handles(kith_gen_header *header) {
    kith_text_format(header->out,
                     "/* The handle of each component and relation in one registry. */\n"
                     "typedef struct %s {\n",
                     header->handles);
    for (size_t i = 0; i < header->type_count; i++) {
        const kith_gen_type *type = &header->types[i];
        if (!type->handle) {
            continue;
        }
        if (!kith_gen_has_struct(type)) {
            kith_gen_write_doc(header, 4, type->type, NULL);
        }
        kith_text_format(header->out, "    kith_component %s;\n", type->handle);
    }
    kith_text_format(header->out, "} %s;\n\n", header->handles);
}

static void write_layout_call(kith_gen_header *header, const kith_type *type) {
    kith_text *layout = kith_gen_scratch(header);
    for (size_t i = 0; i < type->case_count; i++) {
        kith_text_format(layout, "%s%s", i ? " " : "", type->cases[i].name);
    }
    for (size_t i = 0; i < type->field_count; i++) {
        kith_text_format(layout, "%s%s:", i ? " " : "", type->fields[i].name);
        for (const char *at = type->fields[i].type->name; *at; at++) {
            kith_text_add_bytes(layout, at, *at != ' ');
        }
    }
    kith_text_add(header->out, "    kith_gen_layout(&binder, ");
    kith_gen_literal(header->out, CONTINUED, type->name);
    kith_text_add(header->out, ", ");
    kith_gen_literal(header->out, CONTINUED, kith_text_string(layout));
    kith_text_add(header->out, ");\n");
}

static void write_layout_calls(kith_gen_header *header, const kith_type *type) {
    write_layout_call(header, type->row ? type->row : type);
    for (size_t i = 0; type->kind == KITH_KIND_VARIANT && i < type->case_count; i++) {
        write_layout_call(header, type->cases[i].type);
    }
}

static void write_bind_call(kith_gen_header *header, const kith_gen_type *type) {
    kith_text *out = header->out;
    if (!type->skipped) {
        kith_text_format(out, "    kith_gen_bind(&binder, &found.%s, %s);\n", type->handle,
                         type->binding);
    } else if (strcmp(type->type->name, KITH_IDENTIFIER_NAME) == 0) {
        kith_text_format(out, "    found.%s = kith_entity_identifier();\n", type->handle);
    } else {
        kith_text_format(out, "    found.%s = kith_component_find(registry, ", type->handle);
        kith_gen_literal(out, CONTINUED, type->type->name);
        kith_text_add(out, ");\n");
    }
}

static void write_bind_all(kith_gen_header *header) {
    kith_text_format(
        header->out,
        "/* Binds every type that the game has not bound already, and fills in `out` unless it is\n"
        " * NULL. Call it before loading, with the registry's worlds idle. It stops at the first\n"
        " * failure, which kith_registry_error explains, and then leaves `out` alone. */\n"
        "KITH_GEN_FUNCTION kith_status %s(kith_registry *registry, %s *out) {\n"
        "    kith_gen_binder binder = {registry, registry ? KITH_OK : KITH_ERROR_ARGUMENT};\n"
        "    %s found;\n",
        header->bind, header->handles, header->handles);
    for (size_t i = 0; i < header->type_count; i++) {
        if (!header->types[i].handle) {
            write_layout_calls(header, header->types[i].type);
        }
    }
    for (size_t i = 0; i < header->type_count; i++) {
        if (header->types[i].handle) {
            write_bind_call(header, &header->types[i]);
        }
    }
    kith_text_add(header->out, "    if (out && binder.status == KITH_OK) {\n"
                               "        *out = found;\n"
                               "    }\n"
                               "    return binder.status;\n"
                               "}\n\n");
}

void kith_gen_write_bindings(kith_gen_header *header) {
    kith_gen_heading(header, "Bindings");
    kith_text_add(header->out, "/* To give a type hooks, add them to its binding and pass that to "
                               "kith_bind first. */\n\n"
                               "KITH_GEN_BEGIN_LONG_STRINGS\n\n");
    for (size_t i = 0; i < header->type_count; i++) {
        if (header->types[i].handle && !header->types[i].skipped) {
            write_binding(header, &header->types[i]);
        }
    }
    write_handles(header);
    write_bind_all(header);
    kith_text_add(header->out, "KITH_GEN_END_LONG_STRINGS\n\n");
}
