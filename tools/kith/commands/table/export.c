#include "commands/table/export.h"

#include "base/os/file.h"
#include "base/text/utf8.h"
#include "commands/table/baseline.h"
#include "commands/table/cells.h"
#include "commands/table/sheet.h"
#include "edit/data_path.h"
#include "edit/lineage.h"
#include "edit/typed.h"
#include "editing.h"
#include "output.h"
#include "registry/reflect/json.h"
#include "registry/reflect/kind.h"
#include "selection.h"

typedef struct exporting {
    const kith_cli_call *call;
    const kith_registry *registry;
    const kith_type *row; /* of --record */
    const kith_entity_static_data *base;
    kith_diagnostics *diagnostics;
    KITH_VECTOR(kith_data_path) columns;
    size_t row_count;
    kith_text out, cell;
    kith_arena arena;
} exporting;

static kith_status add_column(exporting *self, kith_text *name);

static kith_status add_fields(exporting *self, const kith_type *type, kith_text *name) {
    kith_status status = KITH_OK;
    const size_t length = name->length;
    for (size_t i = 0; status == KITH_OK && i < type->field_count; i++) {
        if (!type->fields[i].state && !type->fields[i].from) {
            kith_text_format(name, "%s%s", length ? "." : "", type->fields[i].name);
            status = add_column(self, name);
            kith_text_truncate(name, length);
        }
    }
    return status;
}

/* A component or a struct gives a column for each field. One that is named again comes once. */
static kith_status add_column(exporting *self, kith_text *name) {
    kith_data_path path;
    const kith_status status = name->failed
                                   ? KITH_ERROR_MEMORY
                                   : kith_data_path_read(&self->arena, self->registry, self->row,
                                                         name->bytes, self->diagnostics, &path);
    if (status != KITH_OK) {
        return status;
    }
    const kith_type *type = kith_data_path_type(&path);
    if (kith_kind_has_fields(type->kind) && type->field_count) {
        return add_fields(self, type, name);
    }
    for (size_t i = 0; i < self->columns.count; i++) {
        if (strcmp(self->columns.items[i].text, path.text) == 0) {
            return KITH_OK;
        }
    }
    return KITH_PUSH(self->arena.allocator, &self->columns, path) ? KITH_OK : KITH_ERROR_MEMORY;
}

static kith_cli_exit choose_columns(exporting *self) {
    const kith_cli_call *call = self->call;
    kith_status status = call->words.count ? KITH_OK : add_fields(self, self->row, &self->cell);
    for (size_t i = 0; status == KITH_OK && i < call->words.count; i++) {
        kith_text_truncate(&self->cell, 0);
        kith_text_add(&self->cell, call->words.items[i]);
        status = add_column(self, &self->cell);
    }
    kith_cli_print_problems(call, self->diagnostics);
    return status == KITH_OK             ? KITH_CLI_OK
           : status == KITH_ERROR_MEMORY ? kith_cli_no_memory()
                                         : KITH_CLI_TROUBLE;
}

static kith_cli_exit check_filters(exporting *self) {
    const char *name = kith_cli_value(self->call, "extends");
    self->base = name ? kith_cli_find_candidate(self->call, self->registry, name) : NULL;
    if (name && !self->base) {
        return KITH_CLI_TROUBLE;
    }
    for (size_t i = 0; (name = kith_cli_value_at(self->call, "with", i)); i++) {
        const kith_type *type = kith_type_find(self->registry, name);
        if (!type || type->kind != KITH_KIND_COMPONENT) {
            return kith_cli_fail("there is no component '%s'", name);
        }
    }
    return KITH_CLI_OK;
}

static bool descends(const kith_entity_static_data *entity, const kith_entity_static_data *base) {
    bool found = false;
    for (size_t i = 0; !found && i < entity->ancestor_count; i++) {
        found = kith_static_id_equal(entity->ancestors[i], base->id);
    }
    return found;
}

static bool is_chosen(const exporting *self, const kith_entity_static_data *entity) {
    const kith_cli_call *call = self->call;
    if ((entity->abstract && !kith_cli_value(call, "abstract")) ||
        (entity->child_name && !kith_cli_value(call, "children")) ||
        (self->base && !descends(entity, self->base))) {
        return false;
    }
    const char *name = NULL;
    for (size_t i = 0; (name = kith_cli_value_at(call, "with", i)); i++) {
        if (!kith_static_data_find(entity, name)) {
            return false;
        }
    }
    for (size_t i = 0; i < self->columns.count; i++) {
        kith_data_path holder = self->columns.items[i];
        holder.count = 0;
        if (kith_data_path_follow(&holder, entity).type) {
            return true;
        }
    }
    return false;
}

static void add_text_cell(exporting *self, const char *text) {
    kith_text guarded = {.allocator = self->arena.allocator};
    kith_text_format(&guarded, "%s%s", kith_cli_needs_guard(text) ? "'" : "", text);
    kith_cli_add_cell(&self->out, kith_text_string(&guarded));
    self->out.failed |= guarded.failed;
    kith_text_release(&guarded);
}

static void add_value_cell(exporting *self, kith_value value) {
    kith_text_truncate(&self->cell, 0);
    kith_text_add_char(&self->out, ',');
    if (kith_write_typed(&self->cell, self->registry, value) && kith_is_typed_bare(value.type)) {
        add_text_cell(self, kith_text_string(&self->cell));
    } else {
        kith_cli_add_cell(&self->out, kith_text_string(&self->cell));
    }
}

static void add_row(const kith_entity_static_data *entity, void *context) {
    exporting *self = context;
    if (!is_chosen(self, entity)) {
        return;
    }
    const bool json = self->call->format == KITH_CLI_JSON && !self->call->output;
    kith_text *out = &self->out;
    if (json) {
        kith_text_add(out, self->row_count++ ? ", {" : "{");
        kith_cli_print_member(out, "id", entity->name);
        kith_text_add(out, "\"values\": [");
    } else {
        add_text_cell(self, entity->name);
    }
    for (size_t i = 0; i < self->columns.count; i++) {
        const kith_value value = kith_data_path_follow(&self->columns.items[i], entity);
        if (json) {
            kith_text_add(out, i ? ", " : "");
            kith_write_json(out, value, &(kith_json_style){.registry = self->registry});
        } else {
            add_value_cell(self, value);
        }
    }
    kith_text_add(out, json ? "]}" : "\n");
}

static void add_table(exporting *self) {
    const bool json = self->call->format == KITH_CLI_JSON && !self->call->output;
    kith_text_add(&self->out, json ? "{\"columns\": [" : "id");
    for (size_t i = 0; i < self->columns.count; i++) {
        kith_text_add(&self->out, !json ? "," : i ? ", " : "");
        if (json) {
            kith_text_add_json(&self->out, self->columns.items[i].text);
        } else {
            add_text_cell(self, self->columns.items[i].text);
        }
    }
    kith_text_add(&self->out, json ? "], \"rows\": [" : "\n");
    const kith_entity_static_data *record = NULL;
    for (size_t i = 0; self->row && (record = kith_cli_candidate_at(self->call, self->registry, i));
         i++) {
        add_row(record, self);
    }
    if (!self->row) {
        kith_visit_definitions(self->registry, add_row, self);
    }
    kith_text_add(&self->out, json ? "]}\n" : "");
}

static void print_for_terminal(kith_text *out, const kith_text *table) {
    size_t cells = 0;
    for (size_t at = 0; at < table->length;) {
        if (table->bytes[at] == '\n') {
            kith_text_add_char(out, table->bytes[at++]);
        } else {
            at += kith_text_add_printable_character(out, table->bytes + at, table->length - at,
                                                    &cells);
        }
    }
}

static kith_cli_exit deliver(exporting *self) {
    const kith_cli_call *call = self->call;
    const kith_text *table = &self->out;
    if (table->failed || self->cell.failed) {
        return kith_cli_no_memory();
    }
    if (call->output) {
        /* Without the mark, Excel takes what is not ASCII for its legacy encoding. */
        const bool ascii = kith_utf8_count(table->bytes, table->length) == table->length;
        kith_text_truncate(&self->cell, 0);
        kith_text_format(&self->cell, "%s%s", ascii ? "" : "\xef\xbb\xbf", table->bytes);
        const kith_cli_exit result = kith_cli_write_text(call, call->output, &self->cell);
        return result == KITH_CLI_OK && self->columns.count &&
                       kith_file_examine(call->output).kind == KITH_FILE_REGULAR
                   ? kith_cli_baseline_write(call, call->output, table->bytes, table->length)
                   : result;
    }
    if (kith_stream_is_terminal(stdout)) {
        print_for_terminal(call->out, table);
    } else {
        kith_text_add(call->out, table->bytes);
    }
    return KITH_CLI_OK;
}

kith_cli_exit kith_cli_export_table(kith_cli_call *call, kith_cli_project *project) {
    const kith_allocator *allocator = call->allocator;
    exporting self = {.call = call,
                      .registry = project->registry,
                      .diagnostics = kith_diagnostics_create(allocator),
                      .out = {.allocator = allocator},
                      .cell = {.allocator = allocator},
                      .arena = {.allocator = allocator}};
    kith_cli_exit result = self.diagnostics ? kith_cli_record_row(call, self.registry, &self.row)
                                            : kith_cli_no_memory();
    result = result == KITH_CLI_OK ? check_filters(&self) : result;
    result = result == KITH_CLI_OK ? choose_columns(&self) : result;
    if (result == KITH_CLI_OK) {
        add_table(&self);
        result = deliver(&self);
    }
    KITH_VECTOR_RELEASE(allocator, &self.columns);
    kith_text_release(&self.out);
    kith_text_release(&self.cell);
    kith_arena_release(&self.arena);
    kith_diagnostics_destroy(self.diagnostics);
    return result;
}
