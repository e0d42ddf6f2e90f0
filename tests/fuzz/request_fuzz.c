/* An input is a session with the inspector, a line for each part of a request:
 *
 *     POST /api/worlds/@/entities/$/set     starts one; @ is the world, and $ a live entity
 *     ?name=value                           an argument
 *     H..., O..., A... or L...              a Host, Origin, Authorization or Content-Length
 *     anything else                         the body
 *
 * Every answer must be JSON, and nothing gets in without the token. The project is in memory, so
 * edits are checked but cannot be written. */
#include "fuzz.h"
#include "inspector/api/edits.h"
#include "inspector/api/routes.h"
#include "inspector/http/gate.h"
#include "world/validate.h"

#include <inttypes.h>
#include <kith/kith.h>

#define TOKEN "01234567890123456789012345678901"

static const char schemas[] = "- {component: Health, fields: {max: {type: i32, default: 5, min: "
                              "1}, now: {type: i32, from: max}}}\n"
                              "- {component: Look, storage: sparse, fields: {tint: color, at: "
                              "vec2, aim: entity, name: string}}\n"
                              "- {component: Bag, fields: {drop: definition, gold: range<u8>, "
                              "luck: optional<f32>, by: map<f64>,\n"
                              "    slots: {type: list<Slot>, key: name}, path: {type: list<vec2>, "
                              "owned: true}, use: Use, more: any}}\n"
                              "- {struct: Slot, fields: {name: string, side: Side}}\n"
                              "- {enum: Side, values: [left, right]}\n"
                              "- {variant: Use, cases: {Heal: {amount: u64}, Stun: {}}}\n"
                              "- {relation: Wields, fields: {grip: bool}}\n";

static const char definitions[] =
    "- {id: monster, abstract: true, components: {Health: {max: 20}, EntityIdentifier: }}\n"
    "- id: goblin\n"
    "  extends: monster\n"
    "  components:\n"
    "    Look: {aim: dagger}\n"
    "    Bag: {by: {a: 1}, slots: [{name: belt}], path: [[1, 2]], use: Heal, more: [1]}\n"
    "  children: {dagger: {components: {Look: }}}\n"
    "  relations: {Wields: {dagger: }}\n"
    "  modes: {angry: {components: {Health: {max: {$mul: 2}}}}}\n";

static kith_status list_files(const char *folder, kith_listing *listing, void *context) {
    (void)context;
    const char *name = strrchr(folder, '/');
    if (!name) {
        kith_listing_add_folder(listing, "schemas");
        kith_listing_add_folder(listing, "data");
    } else if (strcmp(name, "/schemas") == 0 || strcmp(name, "/data") == 0) {
        kith_listing_add_file(listing, "all.yaml");
    } else {
        return KITH_ERROR_ABSENT;
    }
    return KITH_OK;
}

static kith_status read_file(const char *path, kith_content *content, void *context) {
    (void)context;
    const char *text = strstr(path, "schemas/") ? schemas
                       : strstr(path, "data/")  ? definitions
                                                : NULL;
    return text && kith_content_add(content, text, strlen(text)) ? KITH_OK : KITH_ERROR_ABSENT;
}

typedef struct session {
    kith_api api;
    kith_world *world;
    kith_entity goblin;
    kith_call call;
    kith_visitor visitor;
} session;

static void require_json(const kith_call *call) {
    const kith_document_input input = {
        .bytes = call->out.bytes, .size = call->out.length, .file = "", .path = ""};
    kith_diagnostics *found = kith_diagnostics_create(call->api->allocator);
    kith_document document;
    REQUIRE(kith_document_parse(call->api->allocator, &input, found, &document) == KITH_OK);
    REQUIRE(document.root_count == 1 && kith_diagnostics_count(found) == 0);
    REQUIRE(kith_call_ok(call) == !kith_node_find(document.roots, "error"));
    kith_document_release(&document);
    kith_diagnostics_destroy(found);
}

static void finish(session *self) {
    const kith_gate gate = {5484, TOKEN};
    if (!self->call.api) {
        return;
    }
    const bool admitted = kith_gate_admit(&gate, &self->visitor, &self->call);
    REQUIRE(!admitted || kith_call_wants_page(&self->call) ||
            strstr(self->visitor.authorization, TOKEN));
    while (!kith_call_step(&self->call, 0)) {
    }
    REQUIRE(admitted || !kith_call_ok(&self->call));
    REQUIRE(self->call.status != KITH_HTTP_NO_MEMORY);
    require_json(&self->call);
    kith_call_release(&self->call);
}

static void start(session *self, const char *method, const char *rest) {
    char path[256];
    kith_text text = {.bytes = path, .capacity = sizeof path};
    for (; *rest; rest++) {
        if (*rest == '@' || *rest == '$') {
            kith_text_format(&text, "%" PRIu64,
                             self->goblin.bits >> (*rest == '@' ? KITH_TAG_SHIFT : 0));
        } else {
            kith_text_add_char(&text, *rest);
        }
    }
    finish(self);
    kith_call_begin(&self->call, &self->api, method, path);
    self->visitor = (kith_visitor){.host = "127.0.0.1:5484", .authorization = "Bearer " TOKEN};
}

static void take_line(session *self, char *line) {
    char *path = strstr(line, " /");
    char *value = strchr(line, '=');
    const char **header = *line == 'H'   ? &self->visitor.host
                          : *line == 'O' ? &self->visitor.origin
                          : *line == 'A' ? &self->visitor.authorization
                          : *line == 'L' ? &self->visitor.content_length
                                         : NULL;
    if (path) {
        *path = '\0';
        start(self, line, path + 1);
    } else if (header) {
        *header = line + 1;
    } else if (self->call.api && *line == '?' && value) {
        *value = '\0';
        kith_call_add_argument(&self->call, line + 1, value + 1);
    } else if (self->call.api) {
        kith_call_add_body(&self->call, line, strlen(line));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const kith_allocator allocator = {0};
    kith_registry *registry = kith_registry_create(NULL);
    const kith_reloader_options options = {.files = {list_files, read_file, NULL}};
    session self = {
        .api = {registry, kith_reloader_create(registry, "in memory", &options), &allocator}};
    REQUIRE(kith_reloader_report(self.api.reloader)->ok);
    self.world = kith_world_create(registry, &(kith_world_options){.uid_seed = 1});
    self.goblin = kith_factory_spawn(kith_factory_create(self.world),
                                     kith_static_id_find(registry, "goblin"));
    REQUIRE(kith_alive(self.world, self.goblin));
    char *text = memcpy(calloc(size + 1, 1), data, size);
    for (char *line = strtok(text, "\n"); line; line = strtok(NULL, "\n")) {
        take_line(&self, line);
    }
    finish(&self);
    REQUIRE(!kith_world_validate(self.world) && kith_world_error(self.world).status == KITH_OK);
    free(text);
    kith_api_release_edits(&self.api);
    kith_world_destroy(self.world);
    kith_reloader_destroy(self.api.reloader);
    kith_registry_destroy(registry);
    return 0;
}
