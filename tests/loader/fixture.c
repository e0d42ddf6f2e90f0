#include "fixture.h"

#include "registry/modes.h"
#include "registry/records.h"

#include <stdlib.h>

const kith_allocator standard_allocator = {0};
outcome last;

static struct shelf_file *find_file(shelf *files, const char *path) {
    for (size_t i = 0; i < files->count; i++) {
        if (strcmp(files->files[i].path, path) == 0) {
            return &files->files[i];
        }
    }
    return NULL;
}

void shelf_put(shelf *files, const char *path, const char *text) {
    struct shelf_file *file = find_file(files, path);
    if (!file) {
        assert_true(files->count < KITH_COUNT(files->files) && strlen(path) < sizeof file->path);
        file = &files->files[files->count++];
        *file = (struct shelf_file){.text = {.allocator = &standard_allocator}};
        memcpy(file->path, path, strlen(path) + 1);
    }
    if (text) {
        kith_text_truncate(&file->text, 0);
        kith_text_add(&file->text, text);
    } else {
        kith_text_release(&file->text);
        *file = files->files[--files->count];
    }
}

static void put_file(shelf *files, const char *path, const char *at, const char *end,
                     kith_text *marks) {
    shelf_put(files, path, "");
    kith_text *text = &find_file(files, path)->text;
    unsigned line = 1;
    unsigned column = 1;
    while (at < end) {
        size_t length = strcspn(at, marks ? "@\n" : "\n");
        if (marks && *at == '@') {
            length = strcspn(at + 1, "@");
            kith_text_format(marks, "%s:%u:%u %.*s\n", path, line, column, (int)length, at + 1);
            at += length + 2;
            continue;
        }
        for (size_t i = 0; i < length; i++) {
            column += ((unsigned char)at[i] & 0xc0) != 0x80;
        }
        if (at[length] == '\n') {
            length++;
            line++;
            column = 1;
        }
        kith_text_add_bytes(text, at, length);
        at += length;
    }
}

static const char *next_file(const char *at) {
    while (*at && !(at[0] == '\n' && at[1] == '-' && strncmp(at, "\n--- ", 5) == 0)) {
        at++;
    }
    return at + (*at != '\0');
}

static void put_files(shelf *files, const char *at, kith_text *marks) {
    while (*at) {
        char path[48] = {0};
        const size_t length = strcspn(at + 4, "\n");
        assert_true(strncmp(at, "--- ", 4) == 0 && length < sizeof path);
        memcpy(path, at + 4, length);
        const char *end = next_file(at);
        put_file(files, path, at + 5 + length, end, marks);
        at = end;
    }
}

void shelf_put_all(shelf *files, const char *project) {
    put_files(files, project, NULL);
}

static kith_status list_shelf(const char *folder, kith_listing *listing, void *context) {
    const shelf *files = context;
    const size_t length = strlen(folder);
    kith_status status = KITH_ERROR_ABSENT;
    for (size_t i = 0; i < files->count; i++) {
        const char *path = files->files[i].path;
        if (length && (strncmp(path, folder, length) != 0 || path[length] != '/')) {
            continue;
        }
        char name[sizeof files->files[i].path] = {0};
        path += length + (length != 0);
        memcpy(name, path, strcspn(path, "/"));
        if (!(strchr(path, '/') ? kith_listing_add_folder : kith_listing_add_file)(listing, name)) {
            return KITH_ERROR_MEMORY;
        }
        status = KITH_OK;
    }
    return status;
}

static kith_status read_shelf(const char *path, kith_content *content, void *context) {
    shelf *files = context;
    const struct shelf_file *file = find_file(files, path);
    if (!file || file->unreadable) {
        return file ? KITH_ERROR_CORRUPT : KITH_ERROR_ABSENT;
    }
    files->reads++;
    const size_t half = file->text.length / 2;
    const char *bytes = kith_text_string(&file->text);
    return kith_content_add(content, bytes, half) &&
                   kith_content_add(content, bytes + half, file->text.length - half)
               ? KITH_OK
               : KITH_ERROR_MEMORY;
}

kith_load_options shelf_options(shelf *files) {
    return (kith_load_options){.files = {list_shelf, read_shelf, files}};
}

void shelf_release(shelf *files) {
    while (files->count) {
        kith_text_release(&files->files[--files->count].text);
    }
}

int forget_last(void **state) {
    (void)state;
    kith_diagnostics_destroy(last.diagnostics);
    kith_registry_destroy(last.registry);
    kith_text_release(&last.text);
    last = (outcome){.text = {.allocator = &standard_allocator}};
    return 0;
}

static void check_marks(const kith_text *marks) {
    size_t expected = 0;
    for (size_t i = 0; i < marks->length; i++) {
        expected += marks->bytes[i] == '\n';
    }
    for (size_t i = 0; i < kith_diagnostics_count(last.diagnostics); i++) {
        const kith_diagnostic *found = kith_diagnostics_at(last.diagnostics, i);
        char mark[128];
        (void)snprintf(mark, sizeof mark, "%s:%u:%u %s\n", found->place.file,
                       (unsigned)found->place.line, (unsigned)found->place.column, found->code);
        if (!strstr(kith_text_string(marks), mark)) {
            fail_msg("unexpected: %sexpected:\n%sall:\n%s", mark, kith_text_string(marks), said());
        }
    }
    if (expected != kith_diagnostics_count(last.diagnostics)) {
        fail_msg("expected:\n%sgot:\n%s", kith_text_string(marks), said());
    }
}

void load(const char *project) {
    (void)forget_last(NULL);
    shelf files = {0};
    kith_text marks = {.allocator = &standard_allocator};
    put_files(&files, project, &marks);
    kith_memory_file memory[KITH_COUNT(files.files)];
    for (size_t i = 0; i < files.count; i++) {
        const kith_text *text = &files.files[i].text;
        memory[i] = (kith_memory_file){files.files[i].path, text->bytes, text->length};
    }
    last.registry = kith_registry_create(NULL);
    const kith_status status =
        kith_load_memory(last.registry, memory, files.count, &last.diagnostics);
    shelf_release(&files);
    check_marks(&marks);
    kith_text_release(&marks);
    assert_int_equal(status,
                     kith_diagnostics_error_count(last.diagnostics) ? KITH_ERROR_DATA : KITH_OK);
    assert_true(status == KITH_OK || kith_static_id_count(last.registry) == 0);
}

static void add_fields(kith_text *text, const kith_registry *registry,
                       const kith_component_static_data *entry) {
    char value[1024];
    (void)kith_value_format(registry, kith_static_value(entry), value, sizeof value);
    for (const char *at = value; *at; at++) {
        if (*at != '"') {
            kith_text_add_char(text, *at);
        }
    }
}

static void add_mode(kith_text *text, const kith_registry *registry,
                     const kith_mode_static_data *mode) {
    kith_text_format(text, " ~%s%s%s(", mode->name, mode->group ? "/" : "",
                     mode->group ? mode->group : "");
    for (size_t i = 0; i < mode->removed_count; i++) {
        kith_text_format(text, "-%s", mode->removed[i]->name);
    }
    for (size_t i = 0; i < mode->component_count; i++) {
        const kith_mode_component *part = &mode->components[i];
        kith_text_format(text, "+%s", part->value.type->name);
        add_fields(text, registry, &part->value);
        for (size_t at = 0; at < part->field_count; at++) {
            kith_text_format(text, "%u", (unsigned)part->fields[at]);
        }
    }
    kith_text_add_char(text, ')');
}

static void add_entity(kith_text *text, const kith_registry *registry,
                       const kith_entity_static_data *data) {
    const size_t start = text->length;
    for (size_t i = 0; i < data->component_count; i++) {
        kith_text_format(text, "%s%s", i ? " " : "", data->components[i].type->name);
        add_fields(text, registry, &data->components[i]);
    }
    for (size_t i = 0; i < data->relation_count; i++) {
        const kith_relation_static_data *relation = &data->relations[i];
        kith_text_format(text, "%s%s(%s)", text->length > start ? " " : "",
                         relation->fields.type->name, relation->target);
        add_fields(text, registry, &relation->fields);
    }
    for (size_t i = 0; i < data->mode_count && !data->active_modes; i++) {
        add_mode(text, registry, &data->modes[i]);
    }
    for (size_t i = 0; i < data->child_count; i++) {
        kith_text_format(text, "%s%s:[", text->length > start ? " " : "",
                         data->children[i]->child_name);
        add_entity(text, registry, data->children[i]);
        kith_text_add_char(text, ']');
    }
}

static const char *show(const kith_entity_static_data *data) {
    assert_non_null(data);
    kith_text_truncate(&last.text, 0);
    add_entity(&last.text, last.registry, data);
    return kith_text_string(&last.text);
}

const char *shown(const char *id) {
    return show(kith_static_data(last.registry, kith_static_id_find(last.registry, id)));
}

const char *shown_record(const char *type, const char *id) {
    return show(kith_record_once_named(last.registry, type, id));
}

const char *shown_in(const char *id, const char *modes) {
    const kith_entity_static_data *data =
        kith_static_data(last.registry, kith_static_id_find(last.registry, id));
    uint64_t set = 0;
    for (size_t length; (length = strcspn(modes, " ")); modes += length + (modes[length] == ' ')) {
        char name[32] = {0};
        const kith_mode_static_data *mode =
            kith_static_data_find_mode(data, memcpy(name, modes, length));
        assert_non_null(mode);
        set = kith_modes_with(data, set, mode);
    }
    assert_int_equal(kith_static_data_in_modes(last.registry, data, set, &data, NULL), KITH_OK);
    return show(data);
}

static void add_definition(kith_text *text, const kith_registry *registry, kith_static_id id) {
    const kith_entity_static_data *data = kith_installed_data(registry, id);
    kith_text_format(text, "\n%s %d '%s' <", data->name, data->abstract, data->doc);
    for (size_t at = 0; at < data->ancestor_count; at++) {
        kith_text_format(text, "%s ", kith_static_id_name(registry, data->ancestors[at]));
    }
    kith_text_add(text, "> ");
    add_entity(text, registry, data);
}

void add_registry(kith_text *text, const kith_registry *registry) {
    for (size_t i = 0; i < kith_type_count(registry); i++) {
        const char *name = kith_type_at(registry, i)->name;
        const kith_records records = kith_records_of(registry, name);
        kith_text_format(text, "%s ", name);
        for (size_t at = 0; at < records.count; at++) {
            add_definition(text, registry, kith_id_of_record(records.items[at]));
        }
    }
    for (size_t i = 0; i < kith_static_id_count(registry); i++) {
        add_definition(text, registry, kith_static_id_at(registry, i));
    }
    for (size_t i = 0; i < kith_registry_mods(registry).count; i++) {
        kith_text_format(text, " %s", kith_registry_mods(registry).items[i]);
    }
}

static void add_place(kith_text *text, const kith_place *place) {
    kith_text_format(text, "%s:%u:%u", place->file, (unsigned)place->line, (unsigned)place->column);
}

void add_diagnostics(kith_text *text, const kith_diagnostics *diagnostics) {
    for (size_t i = 0; i < kith_diagnostics_count(diagnostics); i++) {
        const kith_diagnostic *found = kith_diagnostics_at(diagnostics, i);
        add_place(text, &found->place);
        kith_text_format(text, " %s %s: %s | %s",
                         found->severity == KITH_SEVERITY_ERROR ? "error" : "warning", found->code,
                         found->message, found->hint ? found->hint : "");
        for (size_t at = 0; at < found->note_count; at++) {
            kith_text_format(text, " | %s ", found->notes[at].message);
            add_place(text, &found->notes[at].place);
        }
        kith_text_add_char(text, '\n');
    }
}

const char *said(void) {
    kith_text_truncate(&last.text, 0);
    add_diagnostics(&last.text, last.diagnostics);
    return kith_text_string(&last.text);
}
