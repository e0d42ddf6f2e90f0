#include "inspector/api/edits.h"

#include "base/os/file.h"
#include "edit/set_value.h"
#include "loader/internal.h"
#include "loader/source/files.h"
#include "persist/inspect/json.h"

#include <inttypes.h>

enum {
    MOST_EDITS = 64 /* that can be written or undone */
};

typedef struct kith_kept_edit {
    uint64_t number;
    uint64_t revision; /* at which it was checked */
    bool ever_written, written;
    kith_rewrite rewrite;
    kith_text description; /* JSON members */
} kept_edit;

static void destroy(kith_api *api, kept_edit *edit) {
    kith_rewrite_release(&edit->rewrite);
    kith_text_release(&edit->description);
    kith_release(api->allocator, edit);
}

void kith_api_release_edits(kith_api *api) {
    for (size_t i = 0; i < api->edits.count; i++) {
        destroy(api, api->edits.items[i]);
    }
    KITH_VECTOR_RELEASE(api->allocator, &api->edits);
}

/* Drops the oldest that was never written, or else the oldest. */
static void make_room(kith_api *api) {
    kept_edit **edits = api->edits.items;
    size_t oldest = 0;
    while (oldest < api->edits.count && edits[oldest]->ever_written) {
        oldest++;
    }
    oldest %= api->edits.count;
    destroy(api, edits[oldest]);
    memmove((void *)&edits[oldest], (void *)&edits[oldest + 1],
            (--api->edits.count - oldest) * sizeof(kept_edit *));
}

static void write_edit(kith_text *out, const kept_edit *edit) {
    kith_text_format(out, "{\"id\": %" PRIu64 ", \"written\": %s%s}", edit->number,
                     kith_json_flag(edit->written), kith_text_string(&edit->description));
}

/* Whether the file is within the folder, once all links on the way to either are followed. One that
 * is not on the disk passes, since writing it fails with the better message. */
static bool really_lies_in(const kith_project *project, const kith_project_file *file,
                           const char *folder) {
    kith_text full = {.allocator = project->allocator};
    kith_text real_folder = full;
    kith_text real_file = full;
    kith_project_full_path(project, folder, &full);
    const bool within =
        !kith_file_real_path(file->full_path, &real_file) ||
        (!full.failed && kith_file_real_path(full.length ? full.bytes : ".", &real_folder) &&
         !real_file.failed && !real_folder.failed &&
         kith_path_within(real_file.bytes, real_folder.bytes));
    kith_text_release(&full);
    kith_text_release(&real_folder);
    kith_text_release(&real_file);
    return within;
}

/* The project's data folders are its own wherever they are. A mod that lies elsewhere is someone
 * else's, and so is what a link leads out to. */
static bool is_own_data(const kith_project *project, const char *path) {
    const kith_project_file *file = kith_project_find_file(project, path);
    if (!file || file->role != KITH_ROLE_DATA) {
        return false;
    }
    for (size_t i = 0; !file->mod && i < project->layout.roots.count; i++) {
        const char *root = project->layout.roots.items[i].path;
        if (kith_path_within(path, root) && really_lies_in(project, file, root)) {
            return true;
        }
    }
    return kith_path_within(path, "") && really_lies_in(project, file, "");
}

static bool touches_only_own_data(kith_call *call, const kith_rewrite *rewrite) {
    for (size_t i = 0; i < rewrite->files.count; i++) {
        const char *path = rewrite->files.items[i]->draft.first.file;
        if (!is_own_data(rewrite->project, path)) {
            return kith_call_refuse(call, KITH_HTTP_FORBIDDEN,
                                    "'%s' is not one of the project's own data files: it lies "
                                    "elsewhere, or a link leads there",
                                    path);
        }
    }
    return true;
}

static void describe(kept_edit *edit, const kith_setting *setting, const char *written_in) {
    kith_text *out = &edit->description;
    kith_text diff = {.allocator = out->allocator};
    kith_rewrite_diff(&edit->rewrite, false, &diff);
    kith_diagnostics_finish(edit->rewrite.diagnostics);
    kith_json_text(out, "definition", setting->entity->name);
    kith_json_text(out, "field", setting->path->text);
    kith_json_text(out, "value", setting->value);
    kith_json_text(out, "written_in", written_in);
    kith_json_text(out, "diff", kith_text_string(&diff));
    kith_text_format(out, ", \"followers\": %zu, \"diagnostics\": ",
                     kith_rewrite_followers(&edit->rewrite, written_in));
    kith_text_add_diagnostics_json(out, edit->rewrite.diagnostics);
    out->failed |= diff.failed;
    kith_text_release(&diff);
}

static bool read_setting(kith_call *call, kith_setting *setting) {
    const kith_registry *registry = call->api->registry;
    const char *id = kith_call_text(call, "definition");
    const char *mode = kith_call_text_or(call, "mode", NULL);
    setting->entity = kith_static_data(registry, kith_static_id_find(registry, id));
    setting->value = kith_call_text(call, "value");
    setting->at_origin = kith_call_flag(call, "at_origin");
    setting->exact = true;
    setting->copies_lists = true;
    setting->null_is_none = true;
    if (!setting->entity) {
        return kith_call_refuse(call, KITH_HTTP_NOT_FOUND, "there is no definition '%s'", id);
    }
    const kith_mode_static_data *found =
        mode ? kith_static_data_find_mode(setting->entity, mode) : NULL;
    setting->mode = found ? found->name : NULL;
    return !mode || found ||
           kith_call_refuse(call, KITH_HTTP_NOT_FOUND, "'%s' has no mode '%s'", id, mode);
}

/* A check reads files, and may so meet a save that the reloader has yet to take in. The project
 * then tells of other data than the registry has, and must not be used until the next report. */
static bool is_still_installed(kith_call *call, kith_project *project) {
    kith_api *api = call->api;
    kith_diagnostics *found = kith_diagnostics_create(api->allocator);
    kith_revision revision;
    const bool same = found && kith_project_update(project, NULL, found, &revision) == KITH_OK &&
                      !revision.definition_count && !revision.deleted_count;
    kith_diagnostics_destroy(found);
    api->outdated = same ? 0 : kith_api_revision(api);
    return same || kith_call_refuse(call, KITH_HTTP_CONFLICT,
                                    "a file has just been changed; try again once it is reloaded");
}

static bool prepare(kith_call *call, kept_edit *edit) {
    kith_rewrite *rewrite = &edit->rewrite;
    kith_data_path path;
    kith_setting setting = {.path = &path};
    const char *field = kith_call_text(call, "field");
    kith_placement placement = {0};
    if (!read_setting(call, &setting) || !kith_call_ok(call)) {
        return false;
    }
    const bool checked = kith_data_path_read(&rewrite->arena, rewrite->registry, NULL, field,
                                             rewrite->diagnostics, &path) == KITH_OK &&
                         kith_rewrite_set(rewrite, &setting, &placement) == KITH_OK &&
                         touches_only_own_data(call, rewrite) &&
                         kith_rewrite_check_setting(rewrite, &setting, &placement) == KITH_OK;
    if (is_still_installed(call, rewrite->project) && checked) {
        describe(edit, &setting, placement.written_in);
        return !edit->description.failed || kith_call_no_memory(call);
    }
    if (kith_call_ok(call)) {
        kith_call_refuse_with(call, KITH_HTTP_CONFLICT, rewrite->diagnostics);
    }
    return false;
}

void kith_api_prepare_edit(kith_call *call) {
    kith_api *api = call->api;
    kith_project *project = kith_api_project(api);
    if (!project) {
        kith_call_refuse(call, KITH_HTTP_CONFLICT, "%s",
                         KITH_HOT_RELOAD && api->reloader
                             ? "the project's files have errors, or are yet to be reloaded"
                             : "the game has no hot reload, so its files are not known");
        return;
    }
    kept_edit *edit = kith_allocate_zeroed(api->allocator, 1, sizeof *edit);
    kith_diagnostics *diagnostics = kith_diagnostics_create(api->allocator);
    if (edit && diagnostics && KITH_RESERVE(api->allocator, &api->edits, 1)) {
        edit->description.allocator = api->allocator;
        kith_rewrite_begin(&edit->rewrite, project, diagnostics);
        if (prepare(call, edit)) {
            if (api->edits.count == MOST_EDITS) {
                make_room(api);
            }
            edit->number = ++api->edit_count;
            edit->revision = kith_api_revision(api);
            api->edits.items[api->edits.count++] = edit;
            write_edit(&call->out, edit);
        } else {
            destroy(api, edit);
        }
    } else {
        kith_release(api->allocator, edit);
        kith_call_no_memory(call);
    }
    kith_diagnostics_destroy(diagnostics);
}

/* NULL after a refusal. */
static kept_edit *find_edit(kith_call *call) {
    for (size_t i = 0; i < call->api->edits.count; i++) {
        if (call->api->edits.items[i]->number == call->edit) {
            return call->api->edits.items[i];
        }
    }
    kith_call_refuse(call, KITH_HTTP_NOT_FOUND, "there is no edit %" PRIu64, call->edit);
    return NULL;
}

static void put(kith_call *call, kept_edit *edit, bool written) {
    kith_rewrite *rewrite = &edit->rewrite;
    if (!touches_only_own_data(call, rewrite)) {
        return;
    }
    rewrite->diagnostics = kith_diagnostics_create(call->api->allocator);
    if (rewrite->diagnostics &&
        (edit->written == written ||
         (written ? kith_rewrite_write : kith_rewrite_undo)(rewrite) == KITH_OK)) {
        edit->written = written;
        edit->ever_written |= written;
        write_edit(&call->out, edit);
    } else {
        kith_call_refuse_with(call, KITH_HTTP_CONFLICT, rewrite->diagnostics);
    }
    kith_diagnostics_destroy(rewrite->diagnostics);
}

void kith_api_write_edit(kith_call *call) {
    kept_edit *edit = find_edit(call);
    if (edit && !edit->ever_written && edit->revision != kith_api_revision(call->api)) {
        kith_call_refuse(call, KITH_HTTP_CONFLICT,
                         "the project has changed since this edit was checked; make it again");
    } else if (edit) {
        put(call, edit, true);
    }
}

void kith_api_undo_edit(kith_call *call) {
    kept_edit *edit = find_edit(call);
    if (edit) {
        put(call, edit, false);
    }
}

void kith_api_list_edits(kith_call *call) {
    const char *separator = "";
    kith_text_add(&call->out, "{\"edits\": [");
    for (size_t i = call->api->edits.count; i-- > 0;) {
        if (call->api->edits.items[i]->ever_written) {
            kith_text_add(&call->out, separator);
            write_edit(&call->out, call->api->edits.items[i]);
            separator = ", ";
        }
    }
    kith_text_add(&call->out, "]}");
}
