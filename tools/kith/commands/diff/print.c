#include "commands/diff/print.h"

#include "base/text/utf8.h"
#include "commands/diff/causes.h"
#include "output.h"
#include "registry/revision.h"
#include "view/history.h"

#include <string.h>

enum {
    LONGEST_VALUE = 240, /* bytes */
    MARKDOWN_FOLLOWERS = 20
};

static const char *const kind_words[] = {[KITH_CLI_CHANGED] = "changed",
                                         [KITH_CLI_ADDED] = "added",
                                         [KITH_CLI_REMOVED] = "removed",
                                         [KITH_CLI_RENAMED] = "renamed",
                                         [KITH_CLI_RETYPED] = "retyped"};

typedef struct printing {
    kith_text *out;
    kith_cli_comparison *comparison;
    bool markdown, all;
} printing;

static const kith_entity_static_data *entity_of(const kith_cli_difference *difference) {
    return difference->entity ? difference->entity : difference->old_entity;
}

static const kith_cli_difference *numbered(const printing *self, uint32_t number) {
    return number ? &self->comparison->list.items[number - 1] : NULL;
}

/* In Markdown it is a code span, whose fence is longer than any run of backticks within. */
static void print_quoted(const printing *self, const char *text) {
    size_t fence = self->markdown;
    for (const char *at = text; self->markdown && (at = strchr(at, '`')); at += strspn(at, "`")) {
        fence = strspn(at, "`") < fence ? fence : strspn(at, "`") + 1;
    }
    for (size_t i = 0; i < fence; i++) {
        kith_text_add_char(self->out, '`');
    }
    kith_cli_print(self->out, fence > 1 ? " %s " : "%s", text);
    for (size_t i = 0; i < fence; i++) {
        kith_text_add_char(self->out, '`');
    }
}

/* A long value is shown from shortly before where it parts from the other. */
static void print_value(const printing *self, const char *value, const char *other) {
    const size_t length = strlen(value);
    size_t start = 0;
    while (!self->all && other && value[start] && value[start] == other[start]) {
        start++;
    }
    start = start > LONGEST_VALUE / 2 && length > LONGEST_VALUE ? start - LONGEST_VALUE / 4 : 0;
    size_t end = self->all || length - start < LONGEST_VALUE ? length : start + LONGEST_VALUE;
    while (kith_utf8_continues(value[start])) {
        start++;
    }
    while (kith_utf8_continues(value[end])) {
        end++;
    }
    kith_text shown = {.allocator = self->comparison->arena.allocator};
    kith_text_add(&shown, start ? "..." : "");
    kith_text_add_bytes(&shown, value + start, end - start);
    kith_text_add(&shown, end < length ? "..." : "");
    if (value[strspn(value, "-+.e0123456789")]) {
        print_quoted(self, kith_text_string(&shown));
    } else {
        kith_text_add(self->out, value);
    }
    self->out->failed |= shown.failed;
    kith_text_release(&shown);
}

static void print_values(const printing *self, const kith_cli_difference *difference) {
    const kith_cli_difference_kind kind = difference->kind;
    if (kind != KITH_CLI_CHANGED || (!difference->before && !difference->after)) {
        kith_text_format(self->out, " %s", kind_words[kind]);
    }
    if (difference->before && kind != KITH_CLI_REMOVED) {
        kith_text_add(self->out, kind == KITH_CLI_CHANGED ? " " : " from ");
        print_value(self, difference->before, difference->after);
    }
    if (difference->after && kind != KITH_CLI_RENAMED && strcmp(difference->after, "{}") != 0) {
        kith_text_add(self->out, kind == KITH_CLI_ADDED     ? " as "
                                 : kind == KITH_CLI_RETYPED ? " to "
                                 : self->markdown           ? " \xe2\x86\x92 "
                                                            : " -> ");
        print_value(self, difference->after, difference->before);
    }
}

static void print_entity(const printing *self, const kith_entity_static_data *entity) {
    const char *record_type = kith_id_record_type(entity->registry, entity->id);
    if (record_type) {
        print_quoted(self, record_type);
        kith_text_add_char(self->out, ' ');
    }
    print_quoted(self, entity->name);
}

static void print_cause(const printing *self, const kith_cli_difference *cause) {
    kith_text *out = self->out;
    const kith_entity_static_data *entity = entity_of(cause);
    kith_text_add(out, self->markdown ? "- " : "");
    if (cause->path[0] || cause->mode) {
        kith_text_add(out, cause->path[0] ? "" : "mode ");
        print_quoted(self, cause->path[0] ? cause->path : cause->mode);
        print_values(self, cause);
        kith_text_add(out, entity            ? " in "
                           : cause->constant ? " in the constants"
                                             : " in the schema");
    }
    if (entity) {
        print_entity(self, entity);
    }
    if (cause->mode && cause->path[0]) {
        kith_text_add(out, " when ");
        print_quoted(self, cause->mode);
    } else if (!cause->mode && !cause->path[0]) {
        print_values(self, cause);
    }
    const kith_place place = kith_cli_place_of(self->comparison, cause);
    if (place.line && !self->markdown) {
        kith_text_add(out, " (");
        kith_cli_print_place(out, &place, false);
        kith_text_add_char(out, ')');
    }
    if (cause->follower_count) {
        kith_text_format(out, ", followed by %u", (unsigned)cause->follower_count);
    }
    kith_text_add_char(out, '\n');
}

static void print_followers(const printing *self, const kith_cli_difference *cause) {
    const bool folded = self->markdown && cause->first_follower;
    const size_t most = self->all ? SIZE_MAX : self->markdown ? MARKDOWN_FOLLOWERS : 0;
    size_t count = 0;
    kith_text_add(self->out, folded ? "  <details><summary>Those that follow</summary>\n\n" : "");
    for (const kith_cli_difference *follower = numbered(self, cause->first_follower); follower;
         follower = numbered(self, follower->next_follower)) {
        if (count++ >= most) {
            continue;
        }
        kith_text_add(self->out, self->markdown ? "  - " : "  ");
        print_entity(self, follower->entity);
        if (follower->mode && !cause->mode) {
            kith_text_add(self->out, " when ");
            print_quoted(self, follower->mode);
        }
        if (cause->constant) {
            kith_text_add_char(self->out, ' ');
            print_quoted(self, follower->path);
        }
        print_values(self, follower);
        kith_text_add_char(self->out, '\n');
    }
    if (folded && count > most) {
        kith_text_format(self->out, "  - and %zu more\n", count - most);
    }
    kith_text_add(self->out, folded ? "\n  </details>\n" : "");
}

static void print_json_values(kith_text *out, const kith_cli_difference *difference) {
    const kith_entity_static_data *entity = entity_of(difference);
    kith_cli_print_member(out, "definition", entity ? entity->name : NULL);
    kith_cli_print_member(out, "record",
                          entity ? kith_id_record_type(entity->registry, entity->id) : NULL);
    kith_cli_print_member(out, "mode", difference->mode);
    kith_cli_print_member(out, "path", difference->path[0] ? difference->path : NULL);
    kith_text_format(out, "\"before\": %s, \"after\": %s",
                     difference->before ? difference->before : "null",
                     difference->after ? difference->after : "null");
}

static void print_json(const printing *self, const kith_cli_difference *cause) {
    kith_text *out = self->out;
    kith_text_add_char(out, '{');
    kith_cli_print_member(out, "kind", cause->constant ? "constant" : kind_words[cause->kind]);
    print_json_values(out, cause);
    const kith_place place = kith_cli_place_of(self->comparison, cause);
    if (place.line) {
        kith_text_add(out, ", ");
        kith_cli_print_place(out, &place, true);
    }
    kith_text_add(out, ", \"followers\": [");
    for (const kith_cli_difference *follower = numbered(self, cause->first_follower); follower;
         follower = numbered(self, follower->next_follower)) {
        kith_text_add_char(out, '{');
        print_json_values(out, follower);
        kith_text_add(out, follower->next_follower ? "}, " : "}");
    }
    kith_text_add(out, "]}");
}

void kith_cli_print_comparison(kith_text *out, kith_cli_comparison *comparison,
                               kith_cli_format format, bool all) {
    const printing self = {out, comparison, format == KITH_CLI_MARKDOWN, all};
    const bool json = format == KITH_CLI_JSON;
    size_t causes = 0;
    kith_text_add(out, json ? "{\"changes\": [" : "");
    for (uint32_t number = 1; number <= comparison->list.count; number++) {
        const kith_cli_difference *difference = numbered(&self, number);
        if (difference->cause != number || (difference->constant && !difference->follower_count)) {
            continue;
        }
        if (json) {
            kith_text_add(out, causes++ ? ", " : "");
            print_json(&self, difference);
        } else {
            print_cause(&self, difference);
            print_followers(&self, difference);
        }
    }
    kith_text_add(out, json ? "]}\n" : "");
}
