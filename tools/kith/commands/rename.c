/* kith rename: one name, with every use. */
#include "edit/rename.h"

#include "commands.h"
#include "editing.h"
#include "output.h"

enum {
    MOST_CHOICES = 20
};

static kith_cli_exit offer_choices(const kith_cli_call *call, const kith_meanings *meanings) {
    kith_cli_fail("'%s' means %zu things; choose one", call->words.items[0], meanings->list.count);
    for (size_t i = 0; i < meanings->list.count && i < MOST_CHOICES; i++) {
        const kith_meaning *meaning = &meanings->list.items[i];
        kith_text name = {.allocator = call->allocator};
        kith_text_add_meaning(&name, meaning);
        kith_cli_hint("--kind %s %s", kith_name_kind_word(meaning->kind), kith_text_string(&name));
        kith_text_release(&name);
    }
    if (meanings->list.count > MOST_CHOICES) {
        kith_cli_hint("'kith refs' lists them all");
    }
    return KITH_CLI_TROUBLE;
}

/* NEW may repeat the owner that OLD starts with. */
static const char *new_name(const kith_cli_call *call, const kith_meaning *meaning) {
    const char *old = call->words.items[0];
    const char *name = call->words.items[1];
    const size_t owner = strlen(old) - strlen(meaning->name);
    return strncmp(old, name, owner) == 0 ? name + owner : name;
}

static void summarize(const kith_cli_call *call, const kith_meaning *meaning, kith_text *out) {
    const char *kind = kith_name_kind_word(meaning->kind);
    size_t places = 0;
    for (size_t i = 0; i < meaning->count; i++) {
        places +=
            !i || !kith_same_occurrence(&meaning->occurrences[i - 1], &meaning->occurrences[i]);
    }
    if (call->format == KITH_CLI_JSON) {
        kith_text_format(out, "\"kind\": \"%s\", \"places\": %zu, ", kind, places);
        return;
    }
    kith_cli_print(out, "%s %s -> %s, in ", kind, call->words.items[0], new_name(call, meaning));
    kith_cli_print_count(out, places, "place\n", "places\n");
}

static kith_cli_exit edit(const kith_cli_call *call, kith_rewrite *rewrite, kith_text *summary) {
    kith_meanings meanings;
    kith_cli_exit result =
        kith_cli_find_meanings(call, rewrite->project, call->words.items[0], &meanings);
    if (result == KITH_CLI_OK && meanings.list.count > 1) {
        result = offer_choices(call, &meanings);
    } else if (result == KITH_CLI_OK) {
        const kith_meaning *meaning = meanings.list.items;
        summarize(call, meaning, summary);
        (void)kith_rewrite_rename(rewrite, meaning, new_name(call, meaning),
                                  !kith_cli_value(call, "no-formerly"));
        result = kith_cli_exit_of(kith_rewrite_check(rewrite));
    }
    kith_meanings_release(&meanings);
    return result;
}

static kith_cli_exit work(kith_cli_call *call, kith_cli_project *project) {
    return kith_cli_rewrite(call, project, edit);
}

static kith_cli_exit run(kith_cli_call *call) {
    call->occurrences = true;
    return kith_cli_with_project(call, work);
}

static const kith_cli_option options[] = {
    KITH_CLI_KIND,
    {.name = "no-formerly", .help = "do not list the old name, which saves need"},
    KITH_CLI_DRY_RUN,
};

const kith_cli_command kith_cli_rename_command = {
    .name = "rename",
    .usage = "OLD NEW",
    .summary = "Rename something, with every use",
    .details = "OLD is a name, alone or after its owner's. KIND is\n" KITH_CLI_KINDS ".\n\n"
               "Examples: kith rename goblin imp\n"
               "          kith rename Health.max limit --dry-run\n"
               "          kith rename goblin/dagger knife\n",
    KITH_CLI_OPTIONS(options),
    .min_words = 2,
    .max_words = 2,
    .run = run,
};
