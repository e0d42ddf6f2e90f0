#include "view/history.h"

#include "output.h"
#include "registry/reflect/values.h"

#include <inttypes.h>

typedef struct wording {
    const char *json, *text;
} wording;

static const wording step_words[] = {
    [KITH_STEP_DEFAULT] = {"default", "default"},
    [KITH_STEP_SET] = {"set", "set by"},
    [KITH_STEP_OPERATOR] = {"operator", "computed by"},
    [KITH_STEP_RESET] = {"reset", "reset by"},
    [KITH_STEP_REMOVE] = {"remove", "removed by"},
    [KITH_STEP_FROM] = {"from", "starts as another field"},
};

static const wording mention_words[] = {
    [KITH_MENTION_EXTENDS] = {"extends", "extended by"},
    [KITH_MENTION_CHILD_EXTENDS] = {"child-extends", "extended by a child of"},
    [KITH_MENTION_REFERS] = {"refers", "referred to by"},
    [KITH_MENTION_PATCHES] = {"patches", "changed by"},
};

static void write_name(kith_text *out, const char *key, const char *name_or_null) {
    kith_text_format(out, "\"%s\": ", key);
    if (name_or_null) {
        kith_text_add_json(out, name_or_null);
    } else {
        kith_text_add(out, "null");
    }
    kith_text_add(out, ", ");
}

void kith_cli_print_place(kith_text *out, const kith_place *place, bool json) {
    if (json) {
        write_name(out, "file", place->file);
        kith_text_format(out, "\"line\": %" PRIu32 ", \"column\": %" PRIu32, place->line,
                         place->column);
    } else {
        kith_cli_print(out, "%s:%" PRIu32, place->path, place->line);
    }
}

static void write_origin(kith_text *out, const char *kind, const kith_origin *origin) {
    write_name(out, "kind", kind);
    write_name(out, "definition", origin->definition);
    write_name(out, "mod", origin->mod);
    kith_text_format(out, "\"patch\": %s, ", origin->patch ? "true" : "false");
    kith_cli_print_place(out, &origin->place, true);
}

/* "set by a patch of goblin in mods/hard (mods/hard/data/goblin.yaml:3)" and a line break. */
static void print_origin(kith_text *out, const char *action, const kith_origin *origin) {
    kith_text_add(out, action);
    if (origin->definition) {
        kith_cli_print(out, origin->patch ? " a patch of %s" : " %s", origin->definition);
    }
    if (origin->mod) {
        kith_cli_print(out, " in %s", origin->mod);
    }
    if (origin->place.line) {
        kith_text_add(out, " (");
        kith_cli_print_place(out, &origin->place, false);
        kith_text_add_char(out, ')');
    }
    kith_text_add_char(out, '\n');
}

static void write_history(kith_text *out, const kith_history *history,
                          const kith_json_style *style) {
    kith_text_add_char(out, '{');
    write_name(out, "type", history->type->name);
    write_name(out, "target", history->target);
    write_name(out, "field", history->path[0] ? history->path : NULL);
    if (history->path[0]) {
        kith_text_add(out, "\"value\": ");
        kith_write_json(out, history->value, style);
        kith_text_add(out, ", ");
    }
    kith_text_add(out, "\"steps\": [");
    for (size_t i = 0; i < history->step_count; i++) {
        const kith_history_step *step = &history->steps[i];
        kith_text_add(out, i ? ", {" : "{");
        write_origin(out, step_words[step->kind].json, &step->origin);
        if (step->mode) {
            kith_text_add(out, ", \"mode\": ");
            kith_text_add_json(out, step->mode);
        }
        if (step->value.type) {
            kith_text_add(out, ", \"value\": ");
            kith_write_json(out, step->value, style);
        }
        for (size_t at = 0; at < step->constants.count; at++) {
            kith_text_add(out, at ? ", " : ", \"constants\": [");
            kith_text_add_json(out, step->constants.items[at]);
        }
        kith_text_add(out, step->constants.count ? "]}" : "}");
    }
    kith_text_add(out, "]}");
}

/* A component's own line says which body brought it in, after any removal. */
static void print_heading(kith_text *out, const kith_history *history) {
    KITH_ASSERT(history->step_count > 0);
    size_t first = history->step_count - 1;
    while (first > 0 && history->steps[first].kind == KITH_STEP_SET &&
           history->steps[first - 1].kind != KITH_STEP_REMOVE) {
        first--;
    }
    const kith_history_step *step = &history->steps[first];
    kith_cli_print(out, "%s%s%s", history->type->name, history->target ? " -> " : "",
                   history->target ? history->target : "");
    print_origin(out, step->kind == KITH_STEP_RESET ? "  replaced by" : "  added by",
                 &step->origin);
}

static void print_steps(kith_text *out, const kith_history *history, const kith_json_style *style) {
    for (size_t i = history->step_count; i-- > 0;) {
        const kith_history_step *step = &history->steps[i];
        const bool last = i + 1 == history->step_count;
        if (last) {
            kith_cli_print(out, "  %s = ", history->path);
        } else {
            kith_text_add(out, "    was ");
        }
        if (last || step->value.type) {
            kith_write_json(out, last ? history->value : step->value, style);
            kith_text_add(out, "  ");
        }
        for (size_t at = 0; at < step->constants.count; at++) {
            kith_cli_print(out, at ? "and %s, " : "with the constant %s, ",
                           step->constants.items[at]);
        }
        if (step->mode) {
            kith_cli_print(out, "in the mode %s, ", step->mode);
        }
        print_origin(out, step_words[step->kind].text, &step->origin);
    }
}

void kith_cli_print_history(kith_text *out, const kith_registry *registry,
                            const kith_history *history, bool json) {
    const kith_json_style style = {.registry = registry};
    if (json) {
        write_history(out, history, &style);
    } else if (history->path[0]) {
        print_steps(out, history, &style);
    } else {
        print_heading(out, history);
    }
}

void kith_cli_print_mention(kith_text *out, kith_mention_kind kind, const kith_origin *origin,
                            bool json) {
    if (json) {
        kith_text_add_char(out, '{');
        write_origin(out, mention_words[kind].json, origin);
        kith_text_add_char(out, '}');
    } else {
        print_origin(out, origin->definition ? mention_words[kind].text : "a schema's default",
                     origin);
    }
}
