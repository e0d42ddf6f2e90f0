/* kith show: resolved static data. */
#include "commands/show.h"

#include "commands.h"
#include "project.h"
#include "selection.h"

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

/* Recursion is bounded: trees are at most KITH_MAX_DEPTH deep. */
static void print_body(kith_cli_printer *printer, const kith_entity_static_data *definition) {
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
            print_body(printer, definition->children[i]);
            kith_cli_printer_close(printer);
        }
        kith_cli_printer_close(printer);
    }
    if (definition->relation_count) {
        print_relations(printer, definition);
    }
}

void kith_cli_print_definition(kith_cli_printer *printer,
                               const kith_entity_static_data *definition) {
    kith_cli_printer_open(printer, definition->name);
    print_body(printer, definition);
    kith_cli_printer_close(printer);
}

static kith_cli_exit show(kith_cli_call *call, kith_cli_project *project) {
    kith_cli_selection selection = {0};
    const kith_cli_exit result = kith_cli_select(call, project->registry, false, &selection);
    if (result == KITH_CLI_OK) {
        kith_cli_printer printer = {.out = call->out,
                                    .json = call->format == KITH_CLI_JSON,
                                    .style.registry = project->registry};
        kith_cli_printer_begin(&printer);
        for (size_t i = 0; i < selection.count; i++) {
            kith_cli_print_definition(&printer, selection.items[i]);
        }
        kith_cli_printer_end(&printer);
        kith_text_add(call->out, printer.json ? "\n" : "");
    }
    KITH_VECTOR_RELEASE(call->allocator, &selection);
    return result;
}

static kith_cli_exit run(kith_cli_call *call) {
    const kith_cli_exit result = kith_cli_check_selection(call);
    return result == KITH_CLI_OK ? kith_cli_with_project(call, show) : result;
}

static const kith_cli_option options[] = {KITH_CLI_ALL};

const kith_cli_command kith_cli_show_command = {
    .name = "show",
    .usage = "ID... | --all",
    .summary = "Print definitions with their inheritance resolved",
    .details = "Prints every field, defaults included. An id may also be an abstract\n"
               "definition's or a child's.\n\n"
               "Example: kith show goblin goblin/dagger\n",
    KITH_CLI_OPTIONS(options),
    .max_words = SIZE_MAX,
    .run = run,
};
