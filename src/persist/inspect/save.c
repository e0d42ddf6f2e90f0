#include "persist/inspect/save.h"

#include "persist/inspect/json.h"
#include "persist/savefile/saved_values.h"

#include <kith/uid.h>

static const char *name_of(const kith_save_file *file, uint32_t component) {
    return file->components[component].type->name;
}

static void write_string(kith_text *out, size_t position, const char *text) {
    kith_text_add(out, position ? ", " : "");
    kith_text_add_json(out, text);
}

/* Nothing if there are none. */
static void write_names(kith_text *out, const char *key, kith_names names) {
    if (names.count) {
        kith_text_format(out, ", \"%s\": [", key);
        for (size_t i = 0; i < names.count; i++) {
            write_string(out, i, names.items[i]);
        }
        kith_text_add_char(out, ']');
    }
}

static void write_uid(kith_text *out, kith_uid uid) {
    char digits[KITH_UID_TEXT_SIZE];
    kith_uid_format(uid, digits);
    kith_text_format(out, ", \"uid\": \"%s\"", digits);
}

static void write_reference(kith_text *out, const char *key, uint32_t reference) {
    if (reference == KITH_REFERENCE_NOT_SAVED) {
        kith_text_format(out, ", \"%s\": \"not saved\"", key);
    } else if (reference != KITH_REFERENCE_NULL) {
        kith_text_format(out, ", \"%s\": %lu", key,
                         (unsigned long)(reference - KITH_REFERENCE_FIRST));
    }
}

static void write_definition(const kith_save_file *file, const kith_saved_definition *definition,
                             kith_text *out) {
    kith_json_key(out, 0, definition->id->text);
    kith_text_add(out, "{\"components\": [");
    for (size_t i = 0; i < definition->component_count; i++) {
        write_string(out, i, name_of(file, definition->components[i]));
    }
    kith_text_add(out, "], \"children\": [");
    for (size_t i = 0; i < definition->child_count; i++) {
        write_string(out, i, definition->children[i]);
    }
    kith_text_add(out, "], \"relations\": [");
    for (size_t i = 0; i < definition->relation_count; i++) {
        kith_text_add(out, i ? ", {" : "{");
        kith_json_key(out, 0, name_of(file, definition->relations[i].component));
        kith_text_add_json(out, definition->relations[i].target);
        kith_text_add_char(out, '}');
    }
    kith_text_add(out, definition->abstract ? "], \"abstract\": true}" : "]}");
}

/* Passes over all the fields, writes those that are there for one reason, and counts the others. */
static size_t write_fields(kith_decoder *decoder, const kith_type *type, kith_saved_reason reason,
                           kith_text *out) {
    size_t written = 0;
    size_t others = 0;
    for (kith_saved_field at = {0}; kith_read_next_field(decoder, type, &at);) {
        if (at.reason == reason) {
            kith_json_key(out, written++, at.field->name);
        }
        others += at.reason != reason;
        kith_scan_value(decoder, at.field->type, at.reason == reason ? out : NULL);
    }
    return others;
}

static void write_values(kith_save_file *file, const kith_saved_component *component,
                         kith_text *out) {
    kith_decoder *decoder = &file->decoder;
    const uint8_t *start = decoder->in.at;
    kith_text_add(out, "\"fields\": {");
    if (write_fields(decoder, component->type, KITH_REASON_PLAY, out) &&
        kith_input_ok(&decoder->in)) {
        decoder->in.at = start;
        kith_text_add(out, "}, \"overrides\": {");
        write_fields(decoder, component->type, KITH_REASON_OVERRIDE, out);
    }
    kith_text_add(out, component->has_items ? "}, \"items\": [" : "}");
    const size_t count = component->has_items ? kith_read_item_count(decoder) : 0;
    kith_kind kind;
    for (size_t i = 0; i < count && (kind = kith_read_item_kind(decoder)) != KITH_KIND_NONE; i++) {
        kith_text_add(out, i ? ", {" : "{");
        kith_json_key(out, 0, kith_item_kind_name(kind));
        kith_scan_item(decoder, kind, out);
        kith_text_add_char(out, '}');
    }
    kith_text_add(out, component->has_items ? "]" : "");
}

static void write_part(kith_save_file *file, const kith_saved_part *part, kith_text *out) {
    kith_text_add_char(out, '{');
    write_values(file, &file->components[part->component], out);
    kith_text_add(out, part->basis == KITH_BASIS_DEFINITION ? "" : ", \"added\": true");
    kith_json_text(out, "from", part->source ? part->source->text : NULL);
    kith_json_text(out, "builder", part->builder);
    if (part->broadcasting != KITH_BROADCASTING_AS_BOUND) {
        kith_json_key(out, 1, "broadcaster");
        kith_text_add(out, part->broadcasting == KITH_BROADCASTING_ON ? "true" : "false");
    }
    kith_text_add_char(out, '}');
}

static void write_removed(const kith_save_file *file, const kith_saved_group *group,
                          kith_text *out) {
    size_t count = 0;
    for (size_t i = 0; group->definition && i < group->definition->component_count; i++) {
        if (!kith_group_has(group, group->definition->components[i])) {
            kith_text_add(out, count ? "" : ", \"removed\": [");
            write_string(out, count++, name_of(file, group->definition->components[i]));
        }
    }
    kith_text_add(out, count ? "]" : "");
}

static void write_change(kith_text *out, const char *component, uint64_t change) {
    kith_text_add(out, change == KITH_GAME_ADDED ? "{\"added\": " : "{\"removed\": ");
    kith_text_add_json(out, component);
}

static void write_memo(const kith_save_file *file, const kith_saved_memo *memo, kith_text *out) {
    if (memo->sort == KITH_MEMO_CHILD) {
        kith_text_add(out, "{\"lost\": ");
        kith_text_add_json(out, memo->path);
    } else if (memo->sort == KITH_MEMO_PAIR) {
        write_change(out, name_of(file, memo->component), memo->value);
        write_reference(out, "target", KITH_REFERENCE_FIRST + memo->detail);
    } else {
        kith_text_add(out, memo->sort == KITH_MEMO_DRAW ? "{\"drawn\": " : "{\"marked\": ");
        kith_text_add_json(out, name_of(file, memo->component));
        kith_json_text(out, "field",
                       file->components[memo->component].type->fields[memo->detail].name);
    }
    if (memo->sort == KITH_MEMO_DRAW) {
        /* In millionths, rounded down. */
        kith_text_format(out, ", \"fraction\": 0.%06lu",
                         (unsigned long)((memo->value >> 32) * 1000000 >> 32));
    }
    kith_text_add_char(out, '}');
}

static void write_memos(const kith_save_file *file, const kith_saved_group *group,
                        const kith_saved_memo *memo, kith_text *out) {
    if (!memo && !group->change_count) {
        return;
    }
    kith_text_add(out, ", \"memos\": [");
    for (size_t i = 0; i < group->change_count; i++) {
        write_change(out, name_of(file, group->changes[i].component), group->changes[i].change);
        kith_text_add(out, memo || i + 1 < group->change_count ? "}, " : "}");
    }
    for (; memo; memo = memo->next) {
        write_memo(file, memo, out);
        kith_text_add(out, memo->next ? ", " : "");
    }
    kith_text_add_char(out, ']');
}

static void write_identity(const kith_save_file *file, const kith_saved_entity *entity,
                           kith_text *out) {
    const kith_saved_group *group = &file->groups[entity->group];
    const char *id = group->definition ? group->definition->id->text : "";
    if (group->has_uid) {
        write_uid(out, kith_saved_uid(file, entity));
    }
    kith_json_text(out, "definition", group->definition ? id : NULL);
    if (group->fallback.base) {
        kith_json_text(out, "fallback", group->fallback.base->id->text);
    } else if (group->fallback.exists) {
        kith_text_add(out, ", \"fallback\": null");
    }
    const kith_saved_extras *extras = kith_saved_extras_at(file, (size_t)(entity - file->entities));
    write_reference(out, "parent", extras->host ? extras->host : entity->parent);
    kith_text_add(out, extras->disabled ? ", \"disabled\": true" : "");
    write_names(out, "modes", group->definition ? group->definition->modes : (kith_names){0});
    write_memos(file, group, extras->memos, out);
    if (entity->name != KITH_SAVED_NAME_NONE) {
        kith_json_text(out, "name",
                       entity->name == KITH_SAVED_NAME_DEFINED
                           ? strrchr(id, '/') + 1
                           : file->decoder.strings[entity->name - KITH_SAVED_NAME_DEFINED].text);
    }
}

static void write_entity(kith_save_file *file, size_t position, kith_text *out) {
    const kith_saved_group *group = &file->groups[file->entities[position].group];
    kith_text_format(out, "{\"number\": %zu", position);
    write_identity(file, &file->entities[position], out);
    kith_text_add(out, ", \"components\": {");
    for (size_t i = 0; i < group->part_count; i++) {
        kith_json_key(out, i, name_of(file, group->parts[i].component));
        write_part(file, &group->parts[i], out);
    }
    kith_text_add_char(out, '}');
    write_removed(file, group, out);
    kith_text_add_char(out, '}');
}

static void write_pair(kith_save_file *file, const kith_saved_pair *pair, kith_text *out) {
    const kith_saved_component *component = &file->components[pair->component];
    const bool is_link = component->kind == KITH_SAVED_LINK;
    kith_text_add(out, is_link ? "{\"link\": " : "{\"relation\": ");
    kith_text_add_json(out, component->type->name);
    write_reference(out, "source", KITH_REFERENCE_FIRST + pair->holder);
    write_reference(out, "target", pair->target);
    kith_text_add(out, ", ");
    write_values(file, component, out);
    kith_json_text(out, "builder", kith_pair_builder(file, pair));
    kith_text_add(out, is_link || pair->defined ? "}" : ", \"added\": true}");
}

/* An id has several records if its instances differ in their modes, or in what is unsaved. The
 * first is shown. */
static void write_definitions(kith_save_file *file, kith_text *out) {
    for (size_t i = 0; i < file->definition_count; i++) {
        if (!file->definitions[i].id->sought) {
            file->definitions[i].id->sought = true;
            kith_json_line(out, i);
            write_definition(file, &file->definitions[i], out);
        }
    }
    for (size_t i = 0; i < file->definition_count; i++) {
        file->definitions[i].id->sought = false;
    }
}

static void write_outside(const kith_save_file *file, kith_text *out) {
    const size_t count = file->decoder.outside_count;
    kith_text_add(out, count ? ",\n \"outside\": [" : "");
    for (size_t i = 0; i < count; i++) {
        kith_json_line(out, i);
        kith_text_format(out, "{\"number\": %zu", file->decoder.entity_count + i);
        write_uid(out, file->outside[i]);
        kith_text_add_char(out, '}');
    }
    kith_text_add(out, count ? "]" : "");
}

void kith_inspect_save(kith_save_file *file, kith_text *out) {
    kith_input *in = &file->decoder.in;
    kith_text_format(out, ", \"all_entities\": %s, \"everything\": %s,\n \"definitions\": {",
                     file->options & KITH_SAVED_ALL_ENTITIES ? "true" : "false",
                     file->options & KITH_SAVED_EVERYTHING ? "true" : "false");
    write_definitions(file, out);
    kith_text_add(out, "},\n \"entities\": [");
    for (size_t i = 0; i < file->decoder.entity_count && kith_input_ok(in); i++) {
        kith_json_line(out, i);
        write_entity(file, i, out);
    }
    kith_text_add(out, "],\n \"pairs\": [");
    const size_t count = kith_read_pair_count(file);
    kith_saved_pair pair;
    for (size_t i = 0; i < count && kith_read_pair(file, &pair); i++) {
        kith_json_line(out, i);
        write_pair(file, &pair, out);
    }
    kith_text_add_char(out, ']');
    write_outside(file, out);
    write_names(out, "mods", (kith_names){file->mods, file->mod_count});
    kith_input_require(in, kith_input_left(in) == 0, "bytes are left over");
}
