/* kith set: one value, written where it belongs. */
#include "commands.h"
#include "edit/set_value.h"
#include "editing.h"
#include "output.h"
#include "registry/reflect/json.h"
#include "selection.h"

/* The value as the entity has it in the setting's mode. */
static kith_value value_in(kith_rewrite *rewrite, const kith_setting *setting,
                           const kith_placement *placement, const kith_entity_static_data *entity) {
    entity = kith_setting_view(rewrite->registry, setting, entity);
    return entity ? kith_data_path_follow(&placement->path, entity) : (kith_value){0};
}

static void summarize(const kith_cli_call *call, kith_rewrite *rewrite, const kith_setting *setting,
                      const kith_placement *placement, kith_text *out) {
    const kith_json_style style = {.registry = rewrite->registry};
    const kith_value before = value_in(rewrite, setting, placement, setting->entity);
    const kith_value after =
        value_in(rewrite, setting, placement, kith_rewrite_outcome(rewrite, setting->entity));
    const size_t followers = kith_rewrite_followers(rewrite, setting->entity->name);
    const bool json = call->format == KITH_CLI_JSON;
    if (json) {
        kith_text_add(out, "\"definition\": ");
        kith_text_add_json(out, placement->written_in);
        kith_text_format(out, ", \"followers\": %zu, \"before\": ", followers);
    } else {
        kith_cli_print(out, "%s: %s ", setting->entity->name, setting->path->text);
    }
    kith_write_json(out, before, &style);
    kith_text_add(out, json ? ", \"after\": " : " -> ");
    kith_write_json(out, after, &style);
    if (json) {
        kith_text_add(out, ", ");
        return;
    }
    if (setting->at_origin) {
        kith_cli_print(out, ", set in %s", placement->written_in);
    }
    kith_cli_print_followers(out, followers);
}

static kith_cli_exit find_entity(const kith_cli_call *call, const kith_registry *registry,
                                 kith_setting *setting) {
    const char *id = call->words.items[0];
    setting->entity = kith_cli_find_candidate(call, registry, id);
    if (!setting->entity) {
        return KITH_CLI_TROUBLE;
    }
    const char *name = kith_cli_value(call, "mode");
    const kith_mode_static_data *mode =
        name ? kith_static_data_find_mode(setting->entity, name) : NULL;
    setting->mode = mode ? mode->name : NULL;
    return name && !mode ? kith_cli_fail("'%s' has no mode '%s'", id, name) : KITH_CLI_OK;
}

static kith_cli_exit edit(const kith_cli_call *call, kith_rewrite *rewrite, kith_text *summary) {
    const kith_type *row = NULL;
    kith_data_path path;
    kith_setting setting = {.path = &path,
                            .value = call->words.items[2],
                            .at_origin = kith_cli_value(call, "at-origin") != NULL};
    if (kith_cli_record_row(call, rewrite->registry, &row) != KITH_CLI_OK ||
        find_entity(call, rewrite->registry, &setting) != KITH_CLI_OK) {
        return KITH_CLI_TROUBLE;
    }
    kith_status status = kith_data_path_read(&rewrite->arena, rewrite->registry, row,
                                             call->words.items[1], rewrite->diagnostics, &path);
    if (status != KITH_OK) {
        return status == KITH_ERROR_MEMORY ? kith_cli_no_memory() : KITH_CLI_TROUBLE;
    }
    kith_placement placement;
    status = kith_rewrite_set(rewrite, &setting, &placement);
    status = status == KITH_OK ? kith_rewrite_check_setting(rewrite, &setting, &placement) : status;
    if (status == KITH_OK) {
        summarize(call, rewrite, &setting, &placement, summary);
    }
    return kith_cli_exit_of(status);
}

static kith_cli_exit work(kith_cli_call *call, kith_cli_project *project) {
    return kith_cli_rewrite(call, project, edit);
}

static kith_cli_exit run(kith_cli_call *call) {
    return kith_cli_with_project(call, work);
}

static const kith_cli_option options[] = {
    {.name = "at-origin", .help = "write it where it was last set, such as an ancestor"},
    {.name = "record", .value = "TYPE", .help = "ID is a record of this type"},
    {.name = "mode", .value = "NAME", .help = "write it in this mode"},
    KITH_CLI_DRY_RUN,
};

const kith_cli_command kith_cli_set_command = {
    .name = "set",
    .usage = "ID Component.field VALUE",
    .summary = "Write one value into a definition",
    .details =
        "An inherited value gets an override. VALUE is read as the field's type: text as it\n"
        "is, and all else as in YAML.\n\n"
        "Examples: kith set goblin Health.max 18\n"
        "          kith set goblin/dagger Sprite.color '#ff0000' --dry-run\n",
    KITH_CLI_OPTIONS(options),
    .min_words = 3,
    .max_words = 3,
    .run = run,
};
