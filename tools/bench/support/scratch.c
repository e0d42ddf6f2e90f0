#include "support/scratch.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>
#include <yaml.h>

static char scratch[BENCH_PATH_SIZE];
static pid_t scratch_owner;

typedef struct file_list {
    char **paths;
    size_t count, capacity;
} file_list;

/* Calls `visit` for all that is not hidden beneath a folder, a folder after its content. The
 * longest path bounds the recursion. */
static void walk(const char *folder, void (*visit)(const char *path, void *context),
                 void *context) {
    DIR *listing = opendir(folder);
    if (!listing) {
        return;
    }
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        char path[BENCH_PATH_SIZE];
        if (entry->d_name[0] != '.') {
            bench_format(path, sizeof path, "%s/%s", folder, entry->d_name);
            walk(path, visit, context);
            visit(path, context);
        }
    }
    closedir(listing);
}

static void remove_path(const char *path, void *context) {
    (void)context;
    remove(path);
}

static void remove_scratch(void) {
    if (getpid() == scratch_owner) {
        walk(scratch, remove_path, NULL);
        remove(scratch);
    }
}

bool bench_scratch_path(char path[BENCH_PATH_SIZE], const char *name, size_t number) {
    if (!scratch[0]) {
        const char *parent = getenv("TMPDIR");
        bench_format(scratch, sizeof scratch, "%s/kith_bench.XXXXXX",
                     parent && parent[0] ? parent : "/tmp");
        if (!mkdtemp(scratch)) {
            bench_fail("cannot make %s: %s", scratch, strerror(errno));
        }
        scratch_owner = getpid();
        atexit(remove_scratch);
    }
    bench_format(path, BENCH_PATH_SIZE, "%s/%s_%zu", scratch, name, number);
    return access(path, F_OK) == 0;
}

static bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot + 1, extension) == 0;
}

bool bench_is_json(const char *path) {
    return has_extension(path, "json") || has_extension(path, "jsonc");
}

static void note_file(const char *path, void *context) {
    file_list *list = context;
    if (!bench_is_json(path) && !has_extension(path, "yaml") && !has_extension(path, "yml")) {
        return;
    }
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 64;
        char **paths = bench_allocate(list->capacity, sizeof *paths);
        for (size_t i = 0; i < list->count; i++) {
            paths[i] = list->paths[i];
        }
        free(list->paths);
        list->paths = paths;
    }
    size_t size = strlen(path) + 1;
    list->paths[list->count++] = memcpy(bench_allocate(size, 1), path, size);
}

/* The manifest's list under `key`, or NULL. */
static const yaml_node_t *find_list(yaml_document_t *manifest, const char *key) {
    const yaml_node_t *root = yaml_document_get_root_node(manifest);
    if (!root || root->type != YAML_MAPPING_NODE) {
        return NULL;
    }
    for (const yaml_node_pair_t *pair = root->data.mapping.pairs.start;
         pair < root->data.mapping.pairs.top; pair++) {
        const yaml_node_t *name = yaml_document_get_node(manifest, pair->key);
        const yaml_node_t *value = yaml_document_get_node(manifest, pair->value);
        if (name->type == YAML_SCALAR_NODE && value->type == YAML_SEQUENCE_NODE &&
            strcmp((const char *)name->data.scalar.value, key) == 0) {
            return value;
        }
    }
    return NULL;
}

/* An empty document if there is no manifest. Kith has already found the project valid. */
static yaml_document_t read_manifest(const char *folder) {
    char path[BENCH_PATH_SIZE];
    bench_format(path, sizeof path, "%s/kith.yaml", folder);
    size_t size = 0;
    char *text = access(path, F_OK) == 0 ? bench_read_file(path, &size) : bench_allocate(1, 1);
    yaml_parser_t parser;
    yaml_document_t manifest;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, size);
    if (!yaml_parser_load(&parser, &manifest)) {
        bench_fail("cannot parse %s", path);
    }
    yaml_parser_delete(&parser);
    free(text);
    return manifest;
}

static void list_layer(const char *folder, file_list *list) {
    static const char *const keys[] = {"schemas", "data", "mods"};
    yaml_document_t manifest = read_manifest(folder);
    for (size_t i = 0; i < BENCH_COUNT(keys); i++) {
        char path[BENCH_PATH_SIZE];
        bool mods = i + 1 == BENCH_COUNT(keys);
        const yaml_node_t *names = find_list(&manifest, keys[i]);
        if (!names && !mods) {
            bench_format(path, sizeof path, "%s/%s", folder, keys[i]);
            walk(path, note_file, list);
        }
        for (const yaml_node_item_t *item = names ? names->data.sequence.items.start : NULL;
             item && item < names->data.sequence.items.top; item++) {
            const yaml_char_t *name = yaml_document_get_node(&manifest, *item)->data.scalar.value;
            bench_format(path, sizeof path, "%s/%s", folder, (const char *)name);
            if (mods) {
                list_layer(path, list);
            } else {
                walk(path, note_file, list);
            }
        }
    }
    yaml_document_delete(&manifest);
}

char **bench_list_project(const char *folder, size_t *count) {
    file_list list = {0};
    list_layer(folder, &list);
    *count = list.count;
    return list.paths;
}

char *bench_read_file(const char *path, size_t *size) {
    struct stat status;
    int file = open(path, O_RDONLY);
    if (file < 0 || fstat(file, &status) != 0) {
        bench_fail("cannot read %s: %s", path, strerror(errno));
    }
    *size = (size_t)status.st_size;
    char *bytes = malloc(*size + 1);
    if (!bytes || read(file, bytes, *size) != (ssize_t)*size) {
        bench_fail("cannot read all of %s", path);
    }
    bytes[*size] = '\0';
    close(file);
    return bytes;
}

FILE *bench_create_file(const char *path) {
    FILE *file = fopen(path, "wb");
    if (!file) {
        bench_fail("cannot write %s: %s", path, strerror(errno));
    }
    return file;
}

static void copy_file(const char *from, const char *to) {
    size_t size = 0;
    char *bytes = bench_read_file(from, &size);
    FILE *file = bench_create_file(to);
    if (fwrite(bytes, 1, size, file) != size || fclose(file) != 0) {
        bench_fail("cannot write all of %s", to);
    }
    free(bytes);
}

void bench_copy_folder(const char *from, const char *to) {
    DIR *listing = opendir(from);
    if (!listing) {
        copy_file(from, to);
        return;
    }
    if (mkdir(to, 0700) != 0) {
        bench_fail("cannot make %s: %s", to, strerror(errno));
    }
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        char source[BENCH_PATH_SIZE];
        char copy[BENCH_PATH_SIZE];
        if (entry->d_name[0] != '.') {
            bench_format(source, sizeof source, "%s/%s", from, entry->d_name);
            bench_format(copy, sizeof copy, "%s/%s", to, entry->d_name);
            bench_copy_folder(source, copy);
        }
    }
    closedir(listing);
}
