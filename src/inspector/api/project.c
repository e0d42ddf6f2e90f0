#include "inspector/api/project.h"

#include "binding/component.h"

#include <kith/record.h>

enum {
    MOST_NAMES = 50
};

void kith_api_show_report(kith_call *call) {
    const kith_registry *registry = call->api->registry;
    const kith_reload_report *report = kith_reloader_report(call->api->reloader);
    kith_text *out = &call->out;
    if (!report) {
        kith_call_refuse(call, KITH_HTTP_NOT_FOUND, "the game has no reloader");
        return;
    }
    kith_text_format(out,
                     "{\"ok\": %s, \"instances_patched\": %zu, \"values_left_alone\": %zu, "
                     "\"changed_count\": %zu, \"changed_record_count\": %zu, \"changed\": [",
                     kith_json_flag(report->ok), report->instances_patched,
                     report->values_left_alone, report->changed_count,
                     report->changed_record_count);
    for (size_t i = 0; i < report->changed_count && i < KITH_CALL_MOST_ITEMS; i++) {
        kith_text_add(out, i ? ", " : "");
        kith_text_add_json(out, kith_static_id_name(registry, report->changed[i]));
    }
    kith_text_add(out, "], \"diagnostics\": ");
    kith_text_add_diagnostics_json(out, report->diagnostics);
    kith_text_add_char(out, '}');
}

typedef struct offers {
    kith_text *out;
    const char *part;
    size_t count;
} offers;

static void offer(offers *self, const char *name) {
    if (self->count < MOST_NAMES && kith_contains_letters(name, self->part)) {
        kith_text_add(self->out, self->count++ ? ", " : "");
        kith_text_add_json(self->out, name);
    }
}

static void offer_definitions(offers *self, const kith_registry *registry) {
    for (size_t i = 0; i < kith_static_id_count(registry) && self->count < MOST_NAMES; i++) {
        const kith_entity_static_data *data =
            kith_static_data(registry, kith_static_id_at(registry, i));
        if (!data->abstract) {
            offer(self, data->name);
        }
    }
}

static void offer_components(offers *self, const kith_registry *registry) {
    const kith_component_table *table = kith_registry_components(registry);
    for (size_t i = 1; i < table->entries.count; i++) {
        const kith_component_entry *entry = &table->entries.items[i];
        if (entry->type && !entry->retired && kith_is_stored_in_rows(entry->type)) {
            offer(self, entry->type->info.name);
        }
    }
}

static void offer_records(offers *self, const kith_registry *registry, const char *type_name) {
    const kith_records records = kith_records_of(registry, type_name);
    kith_record_info info;
    for (size_t i = 0; i < records.count && self->count < MOST_NAMES; i++) {
        if (kith_record_describe(registry, records.items[i], &info) && !info.abstract) {
            offer(self, info.name);
        }
    }
}

void kith_api_list_names(kith_call *call) {
    const kith_registry *registry = call->api->registry;
    const char *kind = kith_call_text(call, "of");
    offers self = {&call->out, kith_call_text_or(call, "q", ""), 0};
    const kith_type *type = kith_type_find(registry, kind);
    const bool components = strcmp(kind, "component") == 0;
    if (!components && !(type && (type->row || type->kind == KITH_KIND_DEFINITION))) {
        kith_call_refuse(call, KITH_HTTP_BAD_REQUEST,
                         "'of' must be definition, component or a record type");
    }
    if (!kith_call_ok(call)) {
        return;
    }
    kith_text_add(self.out, "{\"names\": [");
    if (components) {
        offer_components(&self, registry);
    } else if (type && type->row) {
        offer_records(&self, registry, kind);
    } else {
        offer_definitions(&self, registry);
    }
    kith_text_add(self.out, "]}");
}

/* What a catalogue was begun from. */
typedef struct basis {
    uint64_t revision;
    const kith_project *project;
} basis;

void kith_api_show_catalog(kith_call *call) {
    kith_project *project = kith_api_project(call->api);
    const basis now = {kith_api_revision(call->api), project};
    basis *then = kith_call_progress(call, sizeof *then);
    if (!then) {
        return;
    }
    if (!call->catalog || then->revision != now.revision || then->project != now.project) {
        *then = now;
        kith_catalog_end(call->catalog);
        kith_text_truncate(&call->out, 0);
        call->catalog = kith_catalog_begin(&call->out, call->api->registry, project);
    }
    while (kith_catalog_step(call->catalog) && !kith_call_out_of_time(call)) {
    }
}
