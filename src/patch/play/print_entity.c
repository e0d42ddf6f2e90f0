/* An entity as text or JSON, with the origin of each value. */
#include "binding/member.h"
#include "patch/play/sources.h"

#include <inttypes.h>

typedef struct writer {
    kith_inquiry inquiry;
    kith_world *world;
    kith_entity entity;
    kith_text text;
    bool json;
    bool first; /* nothing is in the innermost JSON list yet */
    bool failed;
} writer;

static const char *const origin_words[] = {
    [KITH_ORIGIN_DATA] = "data", [KITH_ORIGIN_PLAY] = "play", [KITH_ORIGIN_STATE] = "state"};

static void add(writer *out, const char *json, const char *text) {
    kith_text_add(&out->text, out->json ? json : text);
}

static void add_name(writer *out, const char *name) {
    (out->json ? kith_text_add_json : kith_text_add_printable)(&out->text, name);
}

/* Only if there is a name. */
static void add_labelled(writer *out, const char *json, const char *text,
                         const char *name_or_null) {
    if (name_or_null) {
        add(out, json, text);
        add_name(out, name_or_null);
    }
}

static void open_list(writer *out, const char *json) {
    add(out, json, "");
    out->first = true;
}

static void start_item(writer *out, const char *json, const char *text) {
    add(out, out->first ? "" : ", ", "");
    add(out, json, text);
    out->first = false;
}

/* Leaves a JSON object open. */
static void write_identity(writer *out, kith_entity entity) {
    const kith_world *world = out->world;
    const uint32_t node = kith_node_of(world, entity);
    if (out->json) {
        kith_text_format(&out->text, "{\"entity\": %" PRIu64, entity.bits);
    } else {
        kith_text_format(&out->text, "entity %" PRIu32, kith_entity_index(entity));
    }
    add_labelled(out, ", \"definition\": ", " of ",
                 kith_static_id_name(world->registry, kith_static_id_of(world, entity)));
    add_labelled(out, ", \"name\": ", ", named ",
                 node ? kith_node_at(world, node)->label.name : NULL);
    if (node && kith_node_at(world, node)->disabled) {
        add(out, ", \"disabled\": true", ", disabled");
    }
}

static void write_field(writer *out, const kith_part_source *source, const kith_member *member,
                        const char *live) {
    const kith_value_origin origin =
        kith_source_origin(&out->inquiry.patcher, source, member, live);
    const kith_value value = kith_member_view(member, live, &out->inquiry.arena);
    if (origin && !value.data) {
        kith_world_no_memory(out->world);
    }
    out->failed = !origin || !value.data;
    if (out->failed) {
        return;
    }
    start_item(out, "", "\n    ");
    add_name(out, member->name);
    add(out, ": {\"value\": ", ": ");
    kith_write_json(&out->text, value, &(kith_json_style){.registry = out->world->registry});
    add_labelled(out, ", \"origin\": ", " (", origin_words[origin]);
    add(out, "}", ")");
}

static void write_part(writer *out, kith_component component, kith_entity target,
                       const char *live) {
    const kith_component_info *info = &kith_type_at_index(out->world, component.index)->info;
    kith_part_source source;
    if (out->failed || kith_source_find(&out->inquiry.patcher, out->entity, component, target,
                                        &source) != KITH_OK) {
        out->failed = true;
        return;
    }
    start_item(out, "{\"name\": ", "\n  ");
    add_name(out, info->name);
    if (target.bits) {
        add(out, ", \"target\": ", " to ");
        write_identity(out, target);
        add(out, "}", "");
    }
    add_labelled(out, ", \"from\": ", " from ",
                 source.instance.added_from ? source.diff.after->name : NULL);
    add_labelled(out, ", \"origin\": ", " (",
                 origin_words[source.games_own ? KITH_ORIGIN_PLAY : KITH_ORIGIN_DATA]);
    add(out, "", ")");
    open_list(out, ", \"fields\": {");
    for (size_t i = 0; !out->failed && i < info->member_count; i++) {
        if (info->members[i].type) {
            write_field(out, &source, &info->members[i], live);
        }
    }
    add(out, "}}", "");
    out->first = false;
}

static void write_modes(writer *out) {
    const kith_entity_static_data *data = kith_modes_at(out->world, out->entity);
    open_list(out, ", \"modes\": [");
    for (size_t i = 0; data && i < data->mode_count; i++) {
        if (data->active_modes >> i & 1) {
            start_item(out, "", "\n  mode ");
            add_name(out, data->modes[i].name);
        }
    }
}

static void write_ties(writer *out) {
    const kith_world *world = out->world;
    const uint32_t node = kith_node_of(world, out->entity);
    open_list(out, "], \"relations\": [");
    for (uint32_t number = node ? kith_node_at(world, node)->first_out : 0; number;
         number = kith_pair_at(world, number)->out.next) {
        const kith_pair *pair = kith_pair_at(world, number);
        const kith_entity target = kith_node_entity(world, pair->target);
        if (target.bits) {
            write_part(out, pair->component, target, kith_pair_value(world, number));
        }
    }
    open_list(out, "], \"children\": [");
    for (uint32_t child = node ? kith_node_at(world, node)->first_child : 0; child;
         child = kith_node_at(world, child)->siblings.next) {
        start_item(out, "", "\n  child ");
        write_identity(out, kith_node_at(world, child)->entity);
        add(out, "}", "");
    }
}

size_t kith_entity_format(kith_world *world, kith_entity entity, kith_notation notation,
                          char *buffer, size_t size) {
    writer out = {.world = world, .entity = entity, .json = notation == KITH_NOTATION_JSON};
    out.text.bytes = buffer;
    out.text.capacity = buffer ? size : 0;
    kith_text_add(&out.text, "");
    if (kith_check_alive(world, entity, "format an entity") != KITH_OK) {
        return 0;
    }
    kith_inquiry_begin(&out.inquiry, world);
    write_identity(&out, entity);
    write_modes(&out);
    open_list(&out, "], \"components\": [");
    for (kith_component_cursor each = kith_components_begin(world, entity);
         kith_components_next(&each);) {
        write_part(&out, each.component, (kith_entity){0}, each.value);
    }
    write_ties(&out);
    add(&out, "]}", "\n");
    kith_inquiry_end(&out.inquiry);
    if (out.failed && out.text.capacity) {
        buffer[0] = '\0';
    }
    return out.failed ? 0 : out.text.length;
}
