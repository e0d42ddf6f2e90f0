#include "cpp.h"

#include "quoting.h"
#include "types.h"

void kith_gen_write_cpp_declarations(kith_gen_header *header) {
    for (size_t i = 0; i < header->structs.count; i++) {
        if (kith_gen_has_struct(header->structs.items[i])) {
            kith_text_format(header->out, "struct %s;\n", header->structs.items[i]->name);
        }
    }
    for (size_t i = 0; i < header->optionals.count; i++) {
        kith_text_format(header->out, "struct %s;\n", header->optionals.items[i].name);
    }
    kith_text_add_char(header->out, '\n');
}

static bool is_bound(const kith_gen_type *type) {
    return type->handle && !type->skipped;
}

static void write_schema_name(kith_gen_header *header, const char *c_name, const kith_type *type) {
    kith_text_format(header->out,
                     "template <> inline constexpr const char *kith::schema_name<%s> = ", c_name);
    kith_gen_literal(header->out, 4, type->name);
    kith_text_add(header->out, ";\n");
}

/* All variants are one C type, which so has no name of its own. */
static bool is_field_type(const kith_gen_type *type) {
    return !type->handle && type->type->kind != KITH_KIND_VARIANT && type->type->size != 0;
}

static void write_bind_all(kith_gen_header *header) {
    kith_text_format(header->out,
                     "\n/* Binds every type that the game has not bound already, so that worlds "
                     "know each by its\n * struct. It stops at the first failure, which "
                     "registry.error() explains. */\n"
                     "KITH_GEN_FUNCTION kith_status %s(kith::Registry &registry) {\n"
                     "    kith_gen_binder binder = {registry, KITH_OK};\n",
                     header->bind);
    for (size_t i = 0; i < header->type_count; i++) {
        const kith_gen_type *type = &header->types[i];
        if (is_bound(type)) {
            kith_text_format(header->out,
                             "    kith::detail::bind_generated<%s>(binder, registry, %s());\n",
                             type->name, type->binding);
        }
    }
    kith_text_format(header->out,
                     "    return binder.status == KITH_OK ? %s(registry, nullptr) : "
                     "binder.status;\n}\n\n",
                     header->bind);
}

void kith_gen_write_cpp_bindings(kith_gen_header *header) {
    kith_gen_heading(header, "C++");
    for (size_t i = 0; i < header->type_count; i++) {
        const kith_gen_type *type = &header->types[i];
        if (is_bound(type) && !kith_gen_has_struct(type)) {
            kith_gen_write_doc(header, 0, type->type, NULL);
            kith_text_format(header->out, "struct %s {};\n\n", type->name);
        }
    }
    for (size_t i = 0; i < header->type_count; i++) {
        if (is_field_type(&header->types[i])) {
            write_schema_name(header, header->types[i].name, header->types[i].type);
        }
    }
    for (size_t i = 0; i < header->optionals.count; i++) {
        write_schema_name(header, header->optionals.items[i].name, header->optionals.items[i].type);
    }
    write_bind_all(header);
}
