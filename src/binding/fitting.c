#include "binding/fitting.h"

void kith_binding_error(const kith_fitting *fitting, kith_subject subject, const char *format,
                        ...) {
    char message[KITH_MESSAGE_SIZE];
    kith_text text = {.bytes = message, .capacity = sizeof message};
    va_list arguments;
    va_start(arguments, format);
    kith_text_format_list(&text, format, arguments);
    va_end(arguments);

    const kith_revision *revision = fitting->revision;
    kith_place place = {0};
    const bool placed =
        revision && revision->locate && revision->locate(&subject, &place, revision->context);
    const bool edited = revision && fitting->registry->bindings->loaded && !subject.definition;
    kith_report(fitting->diagnostics, KITH_SEVERITY_ERROR,
                subject.definition ? "conflict" : "binding", placed ? &place : NULL, "%s%s",
                message, edited ? "; a rebuild is needed" : "");
}

static bool builds(const kith_parts *parts, const kith_component_type *type) {
    return (parts->count > 0 && parts->items[0].type == type) ||
           (parts->count > 1 && parts->items[1].type == type);
}

/* The loader knows of `provides`; only what a binding has added to that is news to it. */
static const kith_type *earlier_builder(const kith_component_table *table,
                                        const kith_entity_static_data *definition, size_t position,
                                        const kith_component_type *type) {
    for (size_t i = 0; kith_has_other_builders(type) && i < position; i++) {
        const kith_parts earlier = kith_parts_outline(table, &definition->components[i]);
        if (builds(&earlier, type)) {
            return definition->components[i].type;
        }
    }
    return NULL;
}

/* False if an earlier entry builds a component that this one builds. */
static bool builds_alone(const kith_component_table *table,
                         const kith_entity_static_data *definition, size_t position,
                         kith_text *reason) {
    const kith_parts parts = kith_parts_outline(table, &definition->components[position]);
    for (size_t i = 0; i < parts.count; i++) {
        const kith_type *other = earlier_builder(table, definition, position, parts.items[i].type);
        if (other) {
            kith_text_format(reason, "has both '%s' and '%s', which both build the component '%s'",
                             other->name, definition->components[position].type->name,
                             parts.items[i].type->info.name);
            return false;
        }
    }
    return true;
}

bool kith_builds_each_once(const kith_component_table *table, const kith_entity_static_data *data,
                           kith_text *reason) {
    size_t position = 0;
    while (position < data->component_count && builds_alone(table, data, position, reason)) {
        position++;
    }
    return position == data->component_count;
}

kith_status kith_buildable_in_modes(kith_registry *registry, const kith_component_table *table,
                                    const kith_entity_static_data *definition, uint64_t set,
                                    const kith_entity_static_data **out,
                                    kith_text *reason_or_null) {
    const kith_status status =
        kith_static_data_in_modes(registry, definition, set, out, reason_or_null);
    char clash[KITH_MESSAGE_SIZE / 2] = "";
    if (status != KITH_OK || !set ||
        kith_builds_each_once(table, *out,
                              &(kith_text){.bytes = clash, .capacity = sizeof clash})) {
        return status;
    }
    if (reason_or_null) {
        kith_text_format(reason_or_null, "it then %s", clash);
    }
    *out = NULL;
    return KITH_ERROR_DATA;
}

/* False if it reported something. */
static bool check_components(const kith_fitting *fitting, const kith_component_table *table,
                             const kith_entity_static_data *definition, const char *mode_or_null) {
    bool fits = true;
    for (size_t i = 0; i < definition->component_count; i++) {
        char clash[KITH_MESSAGE_SIZE];
        if (!builds_alone(table, definition, i,
                          &(kith_text){.bytes = clash, .capacity = sizeof clash})) {
            kith_binding_error(fitting, (kith_subject){.definition = definition->name},
                               "'%s'%s%s %s", definition->name, mode_or_null ? " in mode " : "",
                               mode_or_null ? mode_or_null : "", clash);
            fits = false;
        }
    }
    return fits;
}

void kith_check_definition(const kith_fitting *fitting, const kith_component_table *table,
                           const kith_entity_static_data *definition) {
    const bool fits = check_components(fitting, table, definition, NULL);
    for (size_t i = 0; fits && i < definition->mode_count; i++) {
        const kith_entity_static_data *in_mode = NULL;
        const kith_status status = kith_static_data_in_modes(fitting->registry, definition,
                                                             UINT64_C(1) << i, &in_mode, NULL);
        if (status == KITH_OK) {
            check_components(fitting, table, in_mode, definition->modes[i].name);
        } else if (status == KITH_ERROR_MEMORY) {
            kith_report_no_memory(fitting->diagnostics);
        }
    }
}
