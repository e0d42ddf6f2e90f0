#include "commands/table/baseline.h"

#include "base/diagnostics/diagnostics.h"
#include "base/os/file.h"
#include "commands/table/cells.h"
#include "loader/model/path.h"
#include "output.h"

/* "sheets/.monsters.csv.kith" for "sheets/monsters.csv". */
static void add_path(kith_text *out, const char *sheet) {
    size_t folder = strlen(sheet);
    while (folder && !kith_file_is_separator(sheet[folder - 1])) {
        folder--;
    }
    kith_text_format(out, "%.*s.%s.kith", (int)folder, sheet, sheet + folder);
}

bool kith_cli_baseline_exists(const kith_cli_call *call, const char *path) {
    kith_text own = {.allocator = call->allocator};
    add_path(&own, path);
    const bool exists = own.failed || kith_file_examine(own.bytes).kind != KITH_FILE_MISSING;
    kith_text_release(&own);
    return exists;
}

kith_cli_exit kith_cli_baseline_write(const kith_cli_call *call, const char *path,
                                      const void *bytes, size_t size) {
    kith_text own = {.allocator = call->allocator};
    add_path(&own, path);
    kith_file_problem problem;
    const kith_status status =
        own.failed ? KITH_ERROR_MEMORY
                   : kith_file_replace(call->allocator, own.bytes, bytes, size, &problem);
    const kith_cli_exit result =
        status == KITH_OK ? KITH_CLI_OK
        : status == KITH_ERROR_MEMORY
            ? kith_cli_no_memory()
            : kith_cli_fail("cannot write '%s': %s", own.bytes, problem.text);
    kith_text_release(&own);
    return result;
}

static bool index_columns(kith_cli_baseline *baseline, kith_cli_names *names) {
    kith_cli_sheet *sheet = &baseline->sheet;
    const kith_cli_row *header = sheet->rows.items;
    baseline->columns = KITH_ARENA_NEW(&sheet->document.arena, const char *, header->count);
    for (size_t i = 0; baseline->columns && i < header->count; i++) {
        const char *name = kith_cli_trimmed(names, kith_cli_unguarded(header->cells[i]));
        /* A record may have a field `id` too. */
        name = i == sheet->id_column || name[0] == '#' ? "" : name;
        const bool is_field = name[0] && kith_cli_renew_column(names, &name);
        if (strchr(name, '(')) {
            /* Its target is not followed, since each row has its own. */
            baseline->relation_column = name;
        } else if (!is_field && name[0] && (names->row_type || strchr(name, '.'))) {
            baseline->lost_column = name;
        }
        baseline->columns[i] = name;
    }
    return baseline->columns != NULL;
}

static bool index_rows(kith_cli_baseline *baseline, kith_cli_names *names) {
    kith_cli_sheet *sheet = &baseline->sheet;
    baseline->rows =
        KITH_ARENA_NEW(&sheet->document.arena, const kith_cli_row *, sheet->rows.count);
    for (size_t i = 1; baseline->rows && i < sheet->rows.count; i++) {
        const kith_cli_row *row = &sheet->rows.items[i];
        const char *cell = sheet->id_column < row->count ? row->cells[sheet->id_column] : "";
        const char *id = kith_cli_trimmed(names, kith_cli_unguarded(cell));
        const kith_entity_static_data *entity = kith_cli_row_entity(names, id);
        if (!entity) {
            const bool is_id = id[0] && id[0] != '#' && !kith_same_letters(id, "id");
            baseline->lost_id = is_id ? id : baseline->lost_id;
            continue;
        }
        const uint32_t number = kith_dictionary_add(names->rewrite->allocator, &baseline->ids,
                                                    entity->name, strlen(entity->name));
        if (!number) {
            return false;
        }
        baseline->rows[number - 1] = row;
    }
    return baseline->rows != NULL;
}

kith_status kith_cli_baseline_read(kith_cli_baseline *baseline, const kith_cli_call *call,
                                   const char *path, kith_cli_names *names) {
    kith_diagnostics *diagnostics = names->rewrite->diagnostics;
    *baseline = (kith_cli_baseline){0};
    if (!kith_cli_baseline_exists(call, path)) {
        return KITH_OK;
    }
    kith_text own = {.allocator = call->allocator};
    add_path(&own, path);
    kith_status status =
        own.failed ? KITH_ERROR_MEMORY
                   : kith_cli_sheet_read(&baseline->sheet, call->allocator, own.bytes, diagnostics);
    if (own.failed ||
        (status == KITH_OK && !(index_columns(baseline, names) && index_rows(baseline, names)))) {
        kith_report_no_memory(diagnostics);
        status = KITH_ERROR_MEMORY;
    }
    kith_text_release(&own);
    return status;
}

void kith_cli_baseline_release(kith_cli_baseline *baseline, const kith_allocator *allocator) {
    if (baseline->sheet.document.arena.allocator) {
        kith_cli_sheet_release(&baseline->sheet);
    }
    kith_dictionary_release(allocator, &baseline->ids);
}

size_t kith_cli_baseline_column(const kith_cli_baseline *baseline, const char *name) {
    const kith_cli_row *header = baseline->sheet.rows.items;
    size_t found = SIZE_MAX;
    for (size_t i = 0; header && i < header->count; i++) {
        const char *cell = baseline->columns[i];
        if (strcmp(cell, name) == 0) {
            return i;
        }
        found = kith_same_letters(cell, name) ? i : found;
    }
    return found;
}

const char *kith_cli_baseline_cell(const kith_cli_baseline *baseline, const char *id,
                                   size_t column) {
    const uint32_t number = kith_dictionary_find(&baseline->ids, id, strlen(id));
    const kith_cli_row *row = number ? baseline->rows[number - 1] : NULL;
    return row && column < row->count ? row->cells[column] : NULL;
}
