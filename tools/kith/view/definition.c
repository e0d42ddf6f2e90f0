#include "view/definition.h"

#include "registry/revision.h"

static void print_relations(kith_cli_printer *printer, const kith_entity_static_data *definition) {
    const kith_relation_static_data *relations = definition->relations;
    kith_cli_printer_open(printer, "relations");
    for (size_t i = 0; i < definition->relation_count;) {
        const kith_type *type = relations[i].fields.type;
        kith_cli_printer_open(printer, type->name);
        for (; i < definition->relation_count && relations[i].fields.type == type; i++) {
            kith_cli_printer_record(printer, relations[i].target,
                                    kith_static_value(&relations[i].fields));
        }
        kith_cli_printer_close(printer);
    }
    kith_cli_printer_close(printer);
}

static void print_modes(kith_cli_printer *printer, const kith_entity_static_data *definition) {
    const char *names[KITH_MAX_MODES];
    for (size_t i = 0; i < definition->mode_count; i++) {
        names[i] = definition->modes[i].name;
    }
    kith_cli_printer_names(printer, "modes", (kith_names){names, definition->mode_count});
}

/* Recursion is bounded: trees are at most KITH_MAX_DEPTH deep. */
static void print_body(kith_cli_printer *printer, const kith_entity_static_data *definition,
                       bool with_modes) {
    kith_cli_printer_comment(printer, definition->doc);
    kith_cli_printer_open(printer, "components");
    for (size_t i = 0; i < definition->component_count; i++) {
        const kith_component_static_data *entry = &definition->components[i];
        kith_cli_printer_record(printer, entry->type->name, kith_static_value(entry));
    }
    kith_cli_printer_close(printer);
    if (definition->child_count) {
        kith_cli_printer_open(printer, "children");
        for (size_t i = 0; i < definition->child_count; i++) {
            kith_cli_printer_open(printer, definition->children[i]->child_name);
            print_body(printer, definition->children[i], with_modes);
            kith_cli_printer_close(printer);
        }
        kith_cli_printer_close(printer);
    }
    if (definition->relation_count) {
        print_relations(printer, definition);
    }
    if (with_modes && definition->mode_count) {
        print_modes(printer, definition);
    }
}

void kith_cli_print_definition(kith_cli_printer *printer,
                               const kith_entity_static_data *definition) {
    if (kith_id_record_type(definition->registry, definition->id)) {
        kith_cli_printer_record(printer, definition->name,
                                kith_static_value(definition->components));
        return;
    }
    kith_cli_printer_open(printer, definition->name);
    print_body(printer, definition, definition->active_modes == 0);
    kith_cli_printer_close(printer);
}
