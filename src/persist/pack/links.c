#include "persist/pack/links.h"

#include "base/text/utf8.h"
#include "registry/records.h"
#include "registry/reflect/entity_path.h"
#include "registry/reflect/walk.h"
#include "registry/store.h"

kith_static_id kith_pack_id(kith_pack_reader *reader, const kith_type *record_type_or_null,
                            kith_file_string *name) {
    kith_decoder *decoder = &reader->decoder;
    if (!kith_input_require(&decoder->in, name->text != NULL, "an id is missing")) {
        return (kith_static_id){0};
    }
    if (!record_type_or_null && kith_static_id_is_null(name->id)) {
        name->id = kith_store_id(decoder->registry, name->text, name->length);
    }
    const kith_static_id id =
        record_type_or_null ? kith_store_record_id(decoder->registry, record_type_or_null->name,
                                                   name->text, name->length)
                            : name->id;
    const size_t known = reader->ids.count;
    const size_t extra = id.index < known ? 0 : id.index + 1 - known;
    if (!kith_input_allocated(&decoder->in,
                              id.index && KITH_RESERVE(decoder->allocator, &reader->ids, extra))) {
        return (kith_static_id){0};
    }
    for (size_t i = 0; i < extra; i++) {
        reader->ids.items[reader->ids.count++] = (kith_packed_id){0};
    }
    return id;
}

static kith_static_id refer(kith_decoder *decoder, const kith_type *record_type_or_null,
                            kith_file_string *name, bool concrete) {
    kith_pack_reader *reader = (kith_pack_reader *)decoder;
    const kith_static_id id = kith_pack_id(reader, record_type_or_null, name);
    if (id.index) {
        reader->ids.items[id.index].referred = true;
        reader->ids.items[id.index].concrete |= concrete;
    }
    return id;
}

bool kith_pack_read_referred(kith_decoder *decoder, kith_static_id *out) {
    kith_file_string *name = kith_decode_string(decoder);
    const bool concrete = !decoder->field || !decoder->field->abstract;
    *out = name->text ? refer(decoder, NULL, name, concrete) : (kith_static_id){0};
    return true;
}

kith_record kith_pack_promise_record(kith_decoder *decoder, const kith_type *type, const char *id) {
    kith_file_string name = {.text = id, .length = (uint32_t)strlen(id)};
    return kith_record_of(refer(decoder, type, &name, true));
}

/* ".", or steps up and then children's names. */
static bool is_normal(const char *path) {
    if (strcmp(path, ".") == 0) {
        return true;
    }
    for (bool rising = true;; path++) {
        const size_t length = strcspn(path, "/");
        rising = rising && length == 2 && path[0] == '.' && path[1] == '.';
        if (!rising && kith_child_name_problem(path, length)) {
            return false;
        }
        path += length;
        if (*path == '\0') {
            return true;
        }
    }
}

bool kith_pack_require_path(kith_decoder *decoder, const kith_file_string *path) {
    return kith_input_require(&decoder->in, path->text && is_normal(path->text),
                              "a path is not valid");
}

bool kith_pack_read_path(kith_decoder *decoder, kith_entity *out) {
    const kith_file_string *path = kith_decode_string(decoder);
    out->bits = 0;
    if (path->text && kith_pack_require_path(decoder, path)) {
        *out = kith_store_path(decoder->registry, path->text, path->length);
        kith_input_allocated(&decoder->in, !kith_entity_is_null(*out));
    }
    return true;
}

typedef struct path_check {
    kith_pack_reader *reader;
    const kith_entity_static_data *holder;
    kith_text target;
} path_check;

/* Whether a path goes up out of a child only to come down into it again. */
static bool is_detour(const char *holder, const char *target, const char *path) {
    size_t shared = 0; /* steps of both ids, the root's included */
    size_t i = 0;
    for (; holder[i] && holder[i] == target[i]; i++) {
        shared += holder[i] == '/';
    }
    shared += (!holder[i] || holder[i] == '/') && (!target[i] || target[i] == '/');
    size_t kept = 1;
    for (i = 0; holder[i]; i++) {
        kept += holder[i] == '/';
    }
    for (; strncmp(path, "../", 3) == 0; path += 3) {
        kept--;
    }
    return kept < shared && strcmp(path, "..") != 0;
}

/* Finds the target by its id, so that a wide tree costs no search. */
static bool leads_somewhere(path_check *check, const char *path, bool shortest) {
    const bool inside = kith_entity_path_target(&check->target, check->holder->name, path);
    if (!kith_input_allocated(&check->reader->decoder.in, !check->target.failed) || !inside) {
        return false;
    }
    kith_file_string target = {.text = check->target.bytes,
                               .length = (uint32_t)check->target.length};
    const kith_static_id id = kith_pack_id(check->reader, NULL, &target);
    return id.index && check->reader->ids.items[id.index].definition &&
           !(shortest && is_detour(check->holder->name, target.text, path));
}

static void check_path(path_check *check, const char *path, bool shortest) {
    kith_input_require(&check->reader->decoder.in, !path || leads_somewhere(check, path, shortest),
                       "a path leads nowhere");
}

static kith_walk_order check_field_path(kith_walk_step *step, void *context) {
    path_check *check = context;
    const char *path = NULL;
    if (kith_value_path(check->reader->decoder.registry, step->value, &path)) {
        check_path(check, path, false);
    }
    return step->value.type->holds_entities ? KITH_WALK_INTO : KITH_WALK_OVER;
}

static void check_entry(path_check *check, const kith_component_static_data *entry) {
    if (entry->type->holds_entities) {
        kith_value_walk(kith_static_value(entry), check_field_path, check);
    }
}

static void check_paths(path_check *check) {
    const kith_entity_static_data *holder = check->holder;
    for (size_t i = 0; i < holder->component_count; i++) {
        check_entry(check, &holder->components[i]);
    }
    for (size_t i = 0; i < holder->mode_count; i++) {
        for (size_t at = 0; at < holder->modes[i].component_count; at++) {
            check_entry(check, &holder->modes[i].components[at].value);
        }
    }
    for (size_t i = 0; i < holder->relation_count; i++) {
        check_path(check, holder->relations[i].target, true);
        check_entry(check, &holder->relations[i].fields);
    }
}

/* Each has fewer ancestors than its descendant, which rules out every cycle. */
static bool are_older(const kith_pack_reader *reader, const kith_static_id *ids, size_t count,
                      const kith_entity_static_data *descendant) {
    for (size_t i = 0; i < count; i++) {
        const kith_entity_static_data *older = reader->ids.items[ids[i].index].definition;
        if (!older || older->ancestor_count >= descendant->ancestor_count) {
            return false;
        }
    }
    return true;
}

void kith_pack_check_links(kith_pack_reader *reader) {
    kith_input *in = &reader->decoder.in;
    path_check check = {reader, NULL, {.allocator = reader->decoder.allocator}};
    for (size_t i = 0; i < reader->ids.count && kith_input_ok(in); i++) {
        const kith_packed_id id = reader->ids.items[i];
        const kith_entity_static_data *definition = id.definition;
        const bool is_root = definition && !definition->child_name;
        kith_input_require(in, is_root || !id.extended, "an ancestor is not defined");
        kith_input_require(
            in, !id.referred || (is_root && !(id.concrete && definition->abstract)),
            kith_id_record_type(reader->decoder.registry, (kith_static_id){(uint32_t)i})
                ? "a field names no record that it can hold"
                : "a field names no definition that can be spawned");
        if (!definition) {
            continue;
        }
        kith_input_require(
            in,
            are_older(reader, definition->parents, definition->parent_count, definition) &&
                are_older(reader, definition->ancestors, definition->ancestor_count, definition),
            "a definition's ancestry is incomplete or has a cycle");
        if (!definition->abstract) {
            check.holder = definition;
            check_paths(&check);
        }
    }
    kith_text_release(&check.target);
}
