/* kith refs: where a name is used, and what nothing uses. */
#include "arguments.h"
#include "base/dictionary.h"
#include "commands.h"
#include "edit/lineage.h"
#include "editing.h"
#include "output.h"
#include "registry/records.h"
#include "registry/reflect/walk.h"
#include "registry/revision.h"
#include "view/history.h"

static const char *role_word(kith_name_role role) {
    static const char *const words[] = {
        [KITH_NAME_DECLARES] = "declares", [KITH_NAME_USES] = "uses",
        [KITH_NAME_PATCHES] = "patches",   [KITH_NAME_EXTENDS] = "extends",
        [KITH_NAME_REMOVES] = "removes",   [KITH_NAME_FORMERLY] = "formerly"};
    return words[role];
}

static void print_occurrence(const kith_cli_call *call, kith_project *project,
                             const kith_occurrence *occurrence, bool first) {
    kith_text *out = call->out;
    const kith_place place = kith_occurrence_place(project, occurrence);
    if (call->format == KITH_CLI_JSON) {
        kith_text_format(out, "%s{\"role\": \"%s\", ", first ? "" : ", ",
                         role_word(occurrence->role));
        kith_cli_print_member(out, "in", occurrence->item);
        kith_cli_print_place(out, &place, true);
        kith_text_add_char(out, '}');
        return;
    }
    kith_cli_print(out, "  %s:%u:%u: %s%s%s it\n", place.path, (unsigned)place.line,
                   (unsigned)place.column, occurrence->item ? occurrence->item : "",
                   occurrence->item ? " " : "", role_word(occurrence->role));
}

static void print_meaning(const kith_cli_call *call, kith_project *project,
                          const kith_meaning *meaning, const char *name) {
    kith_text *out = call->out;
    const char *kind = kith_name_kind_word(meaning->kind);
    if (call->format == KITH_CLI_JSON) {
        kith_text_format(out, "{\"kind\": \"%s\", \"name\": ", kind);
        kith_text_add_json(out, name);
        kith_text_add(out, ", \"places\": [");
    } else if (call->words.count) {
        kith_cli_print(out, "%s %s\n", kind, name);
    } else {
        const kith_place place = kith_occurrence_place(project, kith_meaning_declaration(meaning));
        kith_cli_print(out, "%s:%u:%u: %s %s\n", place.path, (unsigned)place.line,
                       (unsigned)place.column, kind, name);
        return;
    }
    for (size_t i = 0; i < meaning->count; i++) {
        const kith_occurrence *occurrence = &meaning->occurrences[i];
        if (!i || !kith_same_occurrence(occurrence - 1, occurrence)) {
            print_occurrence(call, project, occurrence, i == 0);
        }
    }
    kith_text_add(out, call->format == KITH_CLI_JSON ? "]}" : "");
}

/* The types whose first value something holds, as it does where nothing is written. */
typedef struct defaults {
    const kith_allocator *allocator;
    kith_dictionary types;
    bool failed;
} defaults;

static kith_walk_order note_default(kith_walk_step *step, void *context) {
    defaults *self = context;
    const kith_type *type = step->value.type;
    const kith_type_case *held = NULL;
    if (kith_value_case(step->value, &held) && held == type->cases) {
        self->failed |=
            !kith_dictionary_add(self->allocator, &self->types, type->name, strlen(type->name));
    }
    return KITH_WALK_INTO;
}

static void note_defaults(const kith_entity_static_data *entity, void *context) {
    for (size_t i = 0; i < entity->component_count; i++) {
        (void)kith_value_walk(kith_static_value(&entity->components[i]), note_default, context);
    }
    for (size_t i = 0; i < entity->relation_count; i++) {
        (void)kith_value_walk(kith_static_value(&entity->relations[i].fields), note_default,
                              context);
    }
    for (size_t i = 0; i < entity->mode_count; i++) {
        const kith_mode_static_data *mode = &entity->modes[i];
        for (size_t at = 0; at < mode->component_count; at++) {
            (void)kith_value_walk(kith_static_value(&mode->components[at].value), note_default,
                                  context);
        }
    }
}

static void find_defaults(const kith_registry *registry, defaults *self) {
    kith_visit_definitions(registry, note_defaults, self);
    for (size_t i = 0; i < kith_type_count(registry); i++) {
        const kith_records records = kith_records_of(registry, kith_type_at(registry, i)->name);
        for (size_t at = 0; at < records.count; at++) {
            note_defaults(kith_installed_data(registry, kith_id_of_record(records.items[at])),
                          self);
        }
    }
}

static bool is_held(const kith_registry *registry, const defaults *self,
                    const kith_meaning *meaning) {
    return meaning->kind == KITH_NAME_CASE &&
           kith_dictionary_find(&self->types, meaning->owner, strlen(meaning->owner)) &&
           strcmp(kith_type_find(registry, meaning->owner)->cases->name, meaning->name) == 0;
}

/* What no file names, less what is held by default: to delete that would change values. */
static kith_cli_exit find_unused(const kith_cli_call *call, const kith_cli_project *project,
                                 kith_meanings *meanings) {
    defaults held = {.allocator = call->allocator};
    held.failed = !kith_find_unused(project->source, meanings);
    find_defaults(project->registry, &held);
    size_t kept = 0;
    for (size_t i = 0; i < meanings->list.count; i++) {
        if (!is_held(project->registry, &held, &meanings->list.items[i])) {
            meanings->list.items[kept++] = meanings->list.items[i];
        }
    }
    meanings->list.count = kept;
    kith_dictionary_release(call->allocator, &held.types);
    return held.failed ? kith_cli_no_memory() : kith_cli_keep_kind(call, meanings);
}

static kith_cli_exit work(kith_cli_call *call, kith_cli_project *project) {
    if (kith_cli_need_files(call, project) != KITH_CLI_OK) {
        return KITH_CLI_TROUBLE;
    }
    kith_meanings meanings;
    const kith_cli_exit result =
        call->words.count
            ? kith_cli_find_meanings(call, project->source, call->words.items[0], &meanings)
            : find_unused(call, project, &meanings);
    const bool json = call->format == KITH_CLI_JSON && result == KITH_CLI_OK;
    kith_text name = {.allocator = call->allocator};
    kith_text_add(call->out, json ? "{\"names\": [" : "");
    for (size_t i = 0; result == KITH_CLI_OK && i < meanings.list.count; i++) {
        kith_text_truncate(&name, 0);
        kith_text_add_meaning(&name, &meanings.list.items[i]);
        kith_text_add(call->out, json && i ? ", " : "");
        print_meaning(call, project->source, &meanings.list.items[i], kith_text_string(&name));
    }
    kith_text_add(call->out, json ? "]}\n" : "");
    call->out->failed |= name.failed;
    kith_text_release(&name);
    kith_meanings_release(&meanings);
    return result;
}

static kith_cli_exit run(kith_cli_call *call) {
    if ((call->words.count > 0) == (kith_cli_value(call, "unused") != NULL)) {
        kith_cli_fail("'refs' takes either a name or --unused");
        return kith_cli_usage_hint(call);
    }
    call->occurrences = true;
    return kith_cli_with_project(call, work);
}

static const kith_cli_option options[] = {
    {.name = "unused", .help = "list what is declared and that no file uses"},
    KITH_CLI_KIND,
};

const kith_cli_command kith_cli_refs_command = {
    .name = "refs",
    .usage = "NAME | --unused",
    .summary = "List every use of a name, or what nothing uses",
    .details = "NAME stands alone or after its owner's. KIND is\n" KITH_CLI_KINDS ".\n\n"
               "Examples: kith refs Health.max\n"
               "          kith refs --unused --kind field\n",
    KITH_CLI_OPTIONS(options),
    .max_words = 1,
    .run = run,
};
