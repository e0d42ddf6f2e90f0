#include "commands/table/import.h"

#include "base/os/file.h"
#include "commands/table/baseline.h"
#include "commands/table/cells.h"
#include "commands/table/edits.h"
#include "commands/table/sheet.h"
#include "edit/typed.h"
#include "editing.h"
#include "loader/model/path.h"
#include "output.h"
#include "registry/reflect/kind.h"

typedef struct importing {
    kith_rewrite *rewrite;
    kith_cli_sheet sheet;
    kith_cli_names names;
    kith_data_path *columns; /* as in the header; without a holder if it is not a field's */
    kith_cli_baseline baseline;
    size_t *baseline_columns; /* as in the header */
    const kith_cli_row *row;
    kith_dictionary ids, roots; /* of the rows so far, and of the definitions that they changed */
    kith_cli_edits edits;
    size_t cell_count, unedited_count;
    kith_text present, number, other_number;
    kith_source_line line;
    kith_place place;
} importing;

static const kith_place *row_place(importing *self) {
    self->place = kith_document_place_at(&self->sheet.document, self->row->offset, self->row->span,
                                         &self->line);
    return &self->place;
}

static const char *cell_at(const kith_cli_row *row, size_t column) {
    return column < row->count ? kith_cli_unguarded(row->cells[column]) : "";
}

static const char *trimmed(importing *self, const char *text) {
    return kith_cli_trimmed(&self->names, text);
}

/* False if it was there already. */
static bool add_new(importing *self, kith_dictionary *known, const char *text, size_t length) {
    const size_t count = known->keys.count;
    const uint32_t number = kith_dictionary_add(self->rewrite->allocator, known, text, length);
    if (!number) {
        (void)kith_rewrite_no_memory(self->rewrite);
    }
    return !number || number > count;
}

/* One that is plainly no field's is a note. One that may be a slip must not be lost. */
static void report_column(importing *self, const char *name, const kith_diagnostic *why) {
    kith_rewrite *rewrite = self->rewrite;
    if (!why->hint && !strpbrk(name, ".(")) {
        kith_report(rewrite->diagnostics, KITH_SEVERITY_WARNING, "not-read", row_place(self),
                    "the column '%s' is no field, so it is left out", name);
    } else {
        (void)kith_rewrite_refuse(rewrite, why->code, row_place(self),
                                  "the column '%s' is no field: %s", name, why->message);
    }
    kith_report_hint(rewrite->diagnostics, "%s",
                     why->hint ? why->hint
                               : "a column of notes starts with '#', and records need --record");
}

static void read_column(importing *self, const char *name, kith_data_path *path) {
    kith_rewrite *rewrite = self->rewrite;
    kith_diagnostics *found = kith_diagnostics_create(rewrite->allocator);
    const kith_status status = found ? kith_data_path_read(&rewrite->arena, rewrite->registry,
                                                           self->names.row_type, name, found, path)
                                     : KITH_ERROR_MEMORY;
    if (status == KITH_ERROR_UNKNOWN && kith_diagnostics_count(found)) {
        path->holder = NULL;
        report_column(self, name, kith_diagnostics_at(found, 0));
    } else if (status != KITH_OK) {
        (void)kith_rewrite_no_memory(rewrite);
    }
    kith_diagnostics_destroy(found);
}

/* Of a column or a row that the baseline lacks, if it has one that this may be a new name of. */
static void warn_of_new_name(importing *self, const char *name, const char **lost) {
    if (*lost) {
        kith_report(self->rewrite->diagnostics, KITH_SEVERITY_WARNING, "ambiguous", row_place(self),
                    "'%s' is new to this sheet, so all its cells count as edited", name);
        kith_report_hint(self->rewrite->diagnostics,
                         "if it is a new name for '%s', they may be out of date: export again",
                         *lost);
    }
    *lost = NULL;
}

static void read_header(importing *self) {
    const kith_cli_row *header = self->row = self->sheet.rows.items;
    kith_dictionary names = {0};
    self->columns = KITH_ARENA_NEW(&self->rewrite->arena, kith_data_path, header->count);
    self->baseline_columns = KITH_ARENA_NEW(&self->rewrite->arena, size_t, header->count);
    bool has_field = false;
    for (size_t i = 0; self->columns && self->baseline_columns && i < header->count; i++) {
        const char *name = trimmed(self, cell_at(header, i));
        if (i == self->sheet.id_column || !name[0] || name[0] == '#') {
            continue;
        }
        const bool is_field = kith_cli_renew_column(&self->names, &name);
        if (add_new(self, &names, name, strlen(name))) {
            read_column(self, name, &self->columns[i]);
            self->baseline_columns[i] = kith_cli_baseline_column(&self->baseline, name);
            has_field |= is_field;
            if (is_field && self->baseline_columns[i] == SIZE_MAX) {
                warn_of_new_name(self, name,
                                 self->columns[i].target ? &self->baseline.relation_column
                                                         : &self->baseline.lost_column);
            }
        } else {
            (void)kith_rewrite_refuse(self->rewrite, "duplicate-key", row_place(self),
                                      "the column '%s' is given twice", name);
        }
    }
    if (!self->columns || !self->baseline_columns) {
        (void)kith_rewrite_no_memory(self->rewrite);
    } else if (!has_field && self->rewrite->status == KITH_OK) {
        (void)kith_rewrite_refuse(self->rewrite, "missing-key", row_place(self),
                                  "no column of this sheet is a field");
        kith_report_hint(self->rewrite->diagnostics,
                         "a sheet of records needs --record, with their type");
    }
    kith_dictionary_release(self->rewrite->allocator, &names);
}

/* These two return NULL for a cell that is to change nothing, or that they have refused. */
static const char *read_number_cell(importing *self, const kith_data_path *column,
                                    const char *cell) {
    const kith_kind kind = kith_without_optional(kith_data_path_type(column))->kind;
    kith_text_truncate(&self->number, 0);
    const kith_cli_number_reading reading = kith_cli_read_number(
        &self->number, cell, self->sheet.delimiter == ';', kith_kind_is_integer(kind));
    const char *number = kith_text_string(&self->number);
    if (reading != KITH_CLI_NUMBER_READ) {
        (void)kith_rewrite_refuse(
            self->rewrite, "ambiguous", row_place(self), "'%s' for %s %s", cell, column->text,
            reading == KITH_CLI_NUMBER_ROUNDED ? "has lost digits"
                                               : "may have decimals or thousands");
        kith_report_hint(self->rewrite->diagnostics, "%s",
                         reading == KITH_CLI_NUMBER_ROUNDED
                             ? "format the column as text, and write every digit"
                             : "leave out a separator of thousands; end decimals with a further 0");
        return NULL;
    }
    return number;
}

static const char *read_empty_cell(importing *self, const kith_data_path *column) {
    const kith_type *type = kith_data_path_type(column);
    const kith_type_field *field = column->count ? column->steps[column->count - 1].field : NULL;
    if (kith_kind_is(type->kind, KITH_TRAIT_TEXT) && type->kind != KITH_KIND_MODE) {
        return "";
    }
    /* In a file null stands for the default, so it empties only a field whose default it is. */
    const kith_value initial = {type, field ? field->initial : type->initial};
    if (type->kind != KITH_KIND_OPTIONAL &&
        kith_write_typed(&(kith_text){0}, self->rewrite->registry, initial)) {
        (void)kith_rewrite_refuse(self->rewrite, "empty-value", row_place(self),
                                  "the cell for %s is empty", column->text);
        kith_report_hint(self->rewrite->diagnostics, "write a value, or null for the default");
        return NULL;
    }
    return "null";
}

static bool fits(const kith_type *type, const kith_node *node) {
    if (kith_node_is_nothing(node) || kith_is_operator_node(node)) {
        return true;
    }
    return type->kind == KITH_KIND_BOOL
               ? node->kind == KITH_NODE_BOOL
               : !kith_kind_is(type->kind, KITH_TRAIT_NUMBER) || node->kind == KITH_NODE_NUMBER;
}

/* `same` says whether the text is the present value. False, reported, if it does not read. */
static bool read_value(importing *self, const kith_data_path *column, const char *text,
                       bool *same) {
    const kith_type *type = kith_data_path_type(column);
    kith_arena *arena = &self->rewrite->arena;
    kith_node nodes[2];
    const kith_status status = kith_read_typed(arena, type, text, &nodes[0]);
    if (status == KITH_ERROR_MEMORY) {
        (void)kith_rewrite_no_memory(self->rewrite);
        return false;
    }
    if (status != KITH_OK || !fits(kith_without_optional(type), &nodes[0])) {
        (void)kith_rewrite_refuse(self->rewrite, "wrong-type", row_place(self),
                                  "cannot read '%s' as %s, for %s", text, type->name, column->text);
        return false;
    }
    *same = self->present.length &&
            kith_read_typed(arena, type, self->present.bytes, &nodes[1]) == KITH_OK &&
            kith_same_typed(&nodes[0], &nodes[1]);
    return true;
}

/* A cell whose separator is in doubt must have the very digits: `1,000` does not stand for 1. */
static bool is_same_number(importing *self, kith_kind kind, const char *cell, const char *text) {
    kith_text_truncate(&self->number, 0);
    kith_text_truncate(&self->other_number, 0);
    const kith_cli_number_reading reading = kith_cli_read_number(
        &self->number, cell, self->sheet.delimiter == ';', kith_kind_is_integer(kind));
    (void)kith_cli_read_number(&self->other_number, text, false, false);
    cell = kith_text_string(&self->number);
    text = kith_text_string(&self->other_number);
    return reading == KITH_CLI_NUMBER_AMBIGUOUS ? strcmp(cell, text) == 0
                                                : kith_cli_is_resaved(cell, text);
}

/* Whether the cell is that text, or what a spreadsheet makes of it. `literal` text was
 * guarded or typed, so it can only have lost its spaces. */
static bool stands_for(importing *self, kith_kind kind, const char *cell, const char *text,
                       bool literal) {
    if (strcmp(cell, text) == 0 || kith_cli_is_trimmed(cell, text)) {
        return true;
    }
    if (kith_kind_is(kind, KITH_TRAIT_NUMBER)) {
        return is_same_number(self, kind, cell, text);
    }
    return kind == KITH_KIND_BOOL ? kith_same_letters(cell, text)
                                  : !literal && kith_cli_is_resaved(cell, text);
}

/* Some spreadsheets show a guard, and some take it away. */
static bool is_unedited(importing *self, kith_kind kind, const char *written, const char *earlier) {
    const char *text = kith_cli_unguarded(earlier);
    const char *cell = kith_cli_unguarded(written);
    return strcmp(written, text) == 0 ||
           stands_for(self, kind, kind == KITH_KIND_STRING ? cell : trimmed(self, cell), text,
                      text != earlier);
}

/* Without its guard, which may have been left before new text that needs none. */
static const char *text_of(importing *self, kith_kind kind, const char *written,
                           const char *earlier) {
    const char *present = kith_text_string(&self->present);
    const bool had_guard =
        present[0] != '\'' && (earlier ? earlier[0] == '\'' : kith_cli_needs_guard(present));
    const char *cell = had_guard && written[0] == '\'' ? written + 1 : kith_cli_unguarded(written);
    return kind == KITH_KIND_STRING ? cell : trimmed(self, cell);
}

/* Of a value and a part of it, or of two names for one value, one edit would undo the other. */
static void refuse_overlap(importing *self, const kith_cli_edit *edit) {
    const kith_data_path *path = &edit->placement.path;
    for (size_t i = self->edits.count; i > 0 && self->edits.items[i - 1].row == edit->row; i--) {
        const kith_cli_edit *earlier = &self->edits.items[i - 1];
        const kith_data_path *other = &earlier->placement.path;
        const bool holds = kith_data_path_holds(path, other);
        const bool held = kith_data_path_holds(other, path);
        const bool agree =
            holds && held && strcmp(earlier->setting.value, edit->setting.value) == 0;
        if ((holds || held) && !agree) {
            (void)kith_rewrite_refuse(self->rewrite, "ambiguous", row_place(self),
                                      "both %s and %s are edited in this row", other->text,
                                      path->text);
            kith_report_hint(self->rewrite->diagnostics, "%s: edit only one",
                             holds && held ? "they are one value" : "one is a part of the other");
        }
    }
}

static void add_edit(importing *self, kith_setting setting, const char *value, bool waits) {
    kith_rewrite *rewrite = self->rewrite;
    setting.value = kith_arena_string(&rewrite->arena, value, strlen(value));
    kith_cli_edit edit = {.setting = setting, .row = self->row, .waits = waits};
    if (!setting.value ||
        !kith_data_path_fit(&rewrite->arena, setting.path, setting.entity, &edit.placement.path)) {
        (void)kith_rewrite_no_memory(rewrite);
        return;
    }
    refuse_overlap(self, &edit);
    if (!KITH_PUSH(rewrite->allocator, &self->edits, edit)) {
        (void)kith_rewrite_no_memory(rewrite);
    }
}

/* For a cell that was edited to the present value, which must not then follow its base away. */
static void keep_present(importing *self, kith_setting setting) {
    if (kith_data_path_follow(setting.path, setting.entity).type) {
        const char *value =
            self->present.length ? self->present.bytes : read_empty_cell(self, setting.path);
        if (value) {
            add_edit(self, setting, value, true);
        }
    }
}

static void refuse_conversion(importing *self, const kith_data_path *column, const char *cell,
                              const char *earlier) {
    (void)kith_rewrite_refuse(self->rewrite, "ambiguous", row_place(self),
                              "'%s' for %s may be what a spreadsheet made of '%s'", cell,
                              column->text, earlier);
    kith_report_hint(self->rewrite->diagnostics,
                     "write the text that you mean after an apostrophe, or export the sheet again");
}

/* Takes the value of a cell that differs from the present text. Says whether it is that value all
 * the same. */
static bool take_value(importing *self, kith_setting setting, kith_kind kind, const char *cell) {
    if (!*cell) {
        cell = read_empty_cell(self, setting.path);
        setting.null_is_none = true;
    } else if (kith_kind_is(kind, KITH_TRAIT_NUMBER)) {
        cell = read_number_cell(self, setting.path, cell);
    }
    bool same = false;
    if (cell && read_value(self, setting.path, cell, &same) && !same) {
        add_edit(self, setting, cell, false);
    }
    return same;
}

static void import_cell(importing *self, const kith_entity_static_data *entity, size_t position) {
    const kith_data_path *column = &self->columns[position];
    const kith_setting setting = {.entity = entity, .path = column, .exact = true};
    const kith_kind kind = kith_without_optional(kith_data_path_type(column))->kind;
    kith_text_truncate(&self->present, 0);
    (void)kith_write_typed(&self->present, self->rewrite->registry,
                           kith_data_path_follow(column, entity));
    const char *present = kith_text_string(&self->present);
    const char *written = self->row->cells[position];
    const char *earlier =
        kith_cli_baseline_cell(&self->baseline, entity->name, self->baseline_columns[position]);
    const char *cell = text_of(self, kind, written, earlier);
    const bool unedited = earlier && is_unedited(self, kind, written, earlier);
    const bool same = strcmp(written, present) == 0 ||
                      stands_for(self, kind, cell, present, earlier && !unedited);
    /* A row or a column that the baseline lacks was typed too. Without one, nothing says so. */
    const bool typed = earlier || (*cell && self->baseline.rows);
    if (unedited) {
        self->unedited_count += !same;
    } else if (!same && earlier && kind == KITH_KIND_STRING &&
               kith_cli_may_be_converted(written, earlier)) {
        refuse_conversion(self, column, cell, earlier);
    } else if ((same || take_value(self, setting, kind, cell)) && typed) {
        keep_present(self, setting);
    }
}

/* Whether each cell that holds anything has a column, and each field's column has a cell. */
static bool check_width(importing *self) {
    const kith_cli_row *header = self->sheet.rows.items;
    const kith_cli_row *row = self->row;
    for (size_t i = 0; i < row->count || i < header->count; i++) {
        const bool stray = !*trimmed(self, cell_at(header, i)) && *trimmed(self, cell_at(row, i));
        if (stray || (i >= row->count && self->columns[i].holder)) {
            (void)kith_rewrite_refuse(self->rewrite, "syntax", row_place(self),
                                      stray ? "cell %zu of this row has no column in the header"
                                            : "this row ends before its cell %zu",
                                      i + 1);
            kith_report_hint(self->rewrite->diagnostics,
                             "each row has a cell for each column, in quotes if it holds a '%c'",
                             self->sheet.delimiter);
            return false;
        }
    }
    return true;
}

static void import_row(importing *self) {
    kith_rewrite *rewrite = self->rewrite;
    const kith_cli_row *header = self->sheet.rows.items;
    const char *id = trimmed(self, cell_at(self->row, self->sheet.id_column));
    const kith_entity_static_data *entity = kith_cli_row_entity(&self->names, id);
    const bool repeats_header = strcmp(id, cell_at(header, self->sheet.id_column)) == 0;
    if (!entity && (id[0] == '#' || repeats_header)) {
        return;
    }
    if (!id[0]) {
        (void)kith_rewrite_refuse(rewrite, "missing-key", row_place(self), "this row has no id");
        kith_report_hint(rewrite->diagnostics, "delete it, or give it the id '#'");
    } else if (!entity) {
        (void)kith_rewrite_refuse(
            rewrite, "unknown-definition", row_place(self), "there is no %s '%s'",
            self->names.row_type ? self->names.row_type->name : "definition", id);
        kith_report_hint(rewrite->diagnostics,
                         "a row of notes or totals has an id that starts with '#'");
    } else if (!add_new(self, &self->ids, entity->name, strlen(entity->name))) {
        (void)kith_rewrite_refuse(rewrite, "duplicate-id", row_place(self), "'%s' has a row above",
                                  id);
    } else if (check_width(self)) {
        if (!kith_dictionary_find(&self->baseline.ids, entity->name, strlen(entity->name))) {
            warn_of_new_name(self, id, &self->baseline.lost_id);
        }
        for (size_t i = 0; i < header->count; i++) {
            if (self->columns[i].holder) {
                import_cell(self, entity, i);
            }
        }
    }
}

static void summarize(const kith_cli_call *call, const importing *self, kith_text *out) {
    const kith_rewrite *rewrite = self->rewrite;
    size_t followers = 0;
    for (size_t i = 0; i < rewrite->revised.count; i++) {
        const char *id = rewrite->revised.items[i]->name;
        followers += !kith_dictionary_find(&self->roots, id, strlen(id));
    }
    if (call->format == KITH_CLI_JSON) {
        kith_text_format(out, "\"cells\": %zu, \"followers\": %zu, \"unedited\": %zu, ",
                         self->cell_count, followers, self->unedited_count);
        return;
    }
    kith_cli_print_count(out, self->cell_count, "cell", "cells");
    kith_text_add(out, " changed in ");
    kith_cli_print_count(out, self->roots.keys.count,
                         self->names.row_type ? "record" : "definition",
                         self->names.row_type ? "records" : "definitions");
    kith_cli_print_followers(out, followers);
    if (self->unedited_count) {
        kith_text_add(out, "passed over ");
        kith_cli_print_count(out, self->unedited_count, "unedited cell that differs",
                             "unedited cells that differ");
        kith_text_add(out, " from the project\n");
    }
}

static void count_edits(importing *self) {
    for (size_t i = 0; i < self->edits.count; i++) {
        const char *id = self->edits.items[i].setting.entity->name;
        if (!self->edits.items[i].waits) {
            (void)add_new(self, &self->roots, id, strcspn(id, "/"));
            self->cell_count++;
        }
    }
}

static kith_status import_rows(importing *self) {
    read_header(self);
    const bool has_columns = self->rewrite->status == KITH_OK;
    for (size_t i = 1; has_columns && i < self->sheet.rows.count; i++) {
        self->row = &self->sheet.rows.items[i];
        import_row(self);
    }
    if (self->present.failed || self->number.failed || self->other_number.failed) {
        return kith_rewrite_no_memory(self->rewrite);
    }
    const kith_status status = kith_cli_make_edits(self->rewrite, &self->sheet, &self->edits);
    count_edits(self);
    return status == KITH_OK ? self->rewrite->status : status;
}

static kith_cli_exit edit(const kith_cli_call *call, kith_rewrite *rewrite, kith_text *summary) {
    importing self = {.rewrite = rewrite,
                      .names = {.rewrite = rewrite, .former_ids = {.allocator = call->allocator}},
                      .present = {.allocator = call->allocator},
                      .number = {.allocator = call->allocator},
                      .other_number = {.allocator = call->allocator}};
    if (kith_cli_record_row(call, rewrite->registry, &self.names.row_type) != KITH_CLI_OK) {
        return KITH_CLI_TROUBLE;
    }
    const char *path = kith_cli_value(call, "import");
    kith_status status =
        kith_cli_sheet_read(&self.sheet, call->allocator, path, rewrite->diagnostics);
    if (status == KITH_OK) {
        status = kith_cli_baseline_read(&self.baseline, call, path, &self.names);
    }
    status = status == KITH_OK ? import_rows(&self) : status;
    if (status == KITH_OK) {
        summarize(call, &self, summary);
    }
    kith_cli_sheet_release(&self.sheet);
    kith_former_ids_release(&self.names.former_ids);
    kith_cli_baseline_release(&self.baseline, call->allocator);
    kith_dictionary_release(call->allocator, &self.ids);
    kith_dictionary_release(call->allocator, &self.roots);
    kith_text_release(&self.present);
    kith_text_release(&self.number);
    kith_text_release(&self.other_number);
    KITH_VECTOR_RELEASE(call->allocator, &self.edits);
    return kith_cli_exit_of(status);
}

/* The next baseline is read first, so that it holds no edit that this import has not seen. */
kith_cli_exit kith_cli_import_table(kith_cli_call *call, kith_cli_project *project) {
    const char *path = kith_cli_value(call, "import");
    char *bytes = NULL;
    size_t size = 0;
    kith_file_problem problem;
    const bool renews = !kith_cli_value(call, "dry-run") && kith_cli_baseline_exists(call, path);
    if (renews && kith_file_read(call->allocator, path, KITH_DOCUMENT_MAX_BYTES, &bytes, &size,
                                 &problem) != KITH_OK) {
        return kith_cli_fail("cannot read '%s': %s", path, problem.text);
    }
    kith_cli_exit result = kith_cli_rewrite(call, project, edit);
    if (renews && result == KITH_CLI_OK) {
        result = kith_cli_baseline_write(call, path, bytes, size);
    }
    kith_release(call->allocator, bytes);
    return result;
}
