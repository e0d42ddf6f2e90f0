/* The bare parsers on a project's files: cJSON builds and frees its tree, libyaml only gives its
 * events. Either notes the definitions' ids on the way, and nothing else. */
#include "contenders/contender.h"
#include "support/scratch.h"

#include <cJSON.h>
#include <stdlib.h>
#include <yaml.h>

typedef struct state {
    const bench_input *input;
} state;

static void *open_parsers(const bench_input *input) {
    state *self = bench_allocate(1, sizeof *self);
    self->input = input;
    return self;
}

static void clear(void *opaque) {
    (void)opaque;
}

static uint64_t hash_item(const cJSON *item) {
    const char *id = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(item, "id"));
    return id && !cJSON_GetObjectItemCaseSensitive(item, "record") ? bench_hash_id(id) : 0;
}

static uint64_t parse_json(const char *path, const char *text, size_t size) {
    cJSON *root = cJSON_ParseWithLength(text, size);
    if (!root && strspn(text, " \t\r\n") < size) {
        bench_fail("cJSON alone cannot parse %s; leave it out with --contender kith", path);
    }
    uint64_t sum = cJSON_IsObject(root) ? hash_item(root) : 0;
    for (const cJSON *item = cJSON_IsArray(root) ? root->child : NULL; item; item = item->next) {
        sum += hash_item(item);
    }
    cJSON_Delete(root);
    return sum;
}

/* Follows the events far enough to tell the value of an item's `id`. */
typedef struct id_finder {
    size_t depth, item_depth;
    bool at_value, at_id, in_record;
    uint64_t item, sum;
} id_finder;

static void follow(id_finder *finder, const yaml_event_t *event) {
    bool opens =
        event->type == YAML_MAPPING_START_EVENT || event->type == YAML_SEQUENCE_START_EVENT;
    bool scalar = event->type == YAML_SCALAR_EVENT;
    if (finder->depth == 0) {
        finder->item_depth = event->type == YAML_SEQUENCE_START_EVENT ? 2 : 1;
    } else if (finder->depth == finder->item_depth &&
               (opens || scalar || event->type == YAML_ALIAS_EVENT)) {
        const char *text = scalar ? (const char *)event->data.scalar.value : "";
        finder->item += finder->at_id ? bench_hash_id(text) : 0;
        finder->in_record |= !finder->at_value && strcmp(text, "record") == 0;
        finder->at_id = !finder->at_value && strcmp(text, "id") == 0;
        finder->at_value = !finder->at_value;
    } else if (finder->depth == finder->item_depth && event->type == YAML_MAPPING_END_EVENT) {
        finder->sum += finder->in_record ? 0 : finder->item;
        finder->item = 0;
        finder->in_record = false;
    }
    finder->depth += opens;
    finder->depth -=
        event->type == YAML_MAPPING_END_EVENT || event->type == YAML_SEQUENCE_END_EVENT;
}

static uint64_t parse_yaml(const char *path, const char *text, size_t size) {
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, size);
    id_finder finder = {0};
    for (bool more = true; more;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&parser, &event)) {
            bench_fail("libyaml cannot parse %s", path);
        }
        follow(&finder, &event);
        more = event.type != YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    return finder.sum;
}

static uint64_t parse(void *opaque) {
    const bench_input *input = ((state *)opaque)->input;
    uint64_t sum = 0;
    for (size_t i = 0; i < input->file_count; i++) {
        const char *path = input->files[i];
        size_t size = 0;
        char *text = bench_read_file(path, &size);
        sum += bench_is_json(path) ? parse_json(path, text, size) : parse_yaml(path, text, size);
        free(text);
    }
    return sum;
}

static const bench_engine engine = {.open = open_parsers, .close = free, .clear = clear};

const bench_task bench_parser_tasks[] = {
    {BENCH_LOAD, "parser", &engine, parse, NULL, NULL},
    {BENCH_VALIDATE, "parser", &engine, parse, NULL, NULL},
    {BENCH_LOAD_PLAIN_JSON, "parser", &engine, parse, NULL, NULL},
    {0}};
