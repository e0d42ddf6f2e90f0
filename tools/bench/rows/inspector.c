/* Whether the inspector's answers cost the same in a larger world. Each request goes through a
 * socket, whose two ends are both in the figure. */
#include "contenders/scene.h"

#ifdef BENCH_INSPECTOR
#include <kith/inspector.h>
#endif

#if defined(BENCH_INSPECTOR) && KITH_INSPECTOR

#include <arpa/inet.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    REQUESTS = 20
};

typedef struct visit {
    kith_inspector *inspector;
    int socket;
    char world[32];
    char answer[1 << 16];
} visit;

static bool is_whole(const char *answer, size_t size) {
    const char *length = strstr(answer, "Content-Length: ");
    const char *body = strstr(answer, "\r\n\r\n");
    return length && body &&
           (size_t)(answer + size - body) == 4 + strtoul(strchr(length, ' '), NULL, 10);
}

static void request(bench_scene *scene, const char *rest, const char *expected) {
    visit *self = scene->memory;
    char text[512];
    bench_format(
        text, sizeof text,
        "GET /api/worlds%s%s HTTP/1.1\r\nHost: 127.0.0.1:%u\r\nAuthorization: Bearer %s\r\n\r\n",
        rest ? self->world : "", rest ? rest : "", (unsigned)kith_inspector_port(self->inspector),
        kith_inspector_token(self->inspector));
    ssize_t got = send(self->socket, text, strlen(text), 0);
    size_t size = 0;
    self->answer[0] = '\0';
    while (got && !is_whole(self->answer, size)) {
        kith_inspector_poll(self->inspector);
        got = recv(self->socket, self->answer + size, sizeof self->answer - 1 - size, MSG_DONTWAIT);
        size += got > 0 ? (size_t)got : 0;
        self->answer[size] = '\0';
    }
    bench_expect(scene, strstr(self->answer, " 200 ") && strstr(self->answer, expected));
}

static void listen_alone(void *opaque) {
    bench_scene *scene = opaque;
    visit *self = scene->memory = bench_allocate(1, sizeof *self);
    bench_scene_spawn(scene, "goblin", scene->size);
    self->socket = -1;
    if (!(self->inspector = kith_inspector_create(scene->registry, scene->reloader, NULL))) {
        bench_fail("%s", kith_registry_error(scene->registry).message);
    }
}

static void attach(void *opaque) {
    bench_scene *scene = opaque;
    listen_alone(scene);
    visit *self = scene->memory;
    const struct sockaddr_in address = {.sin_family = AF_INET,
                                        .sin_port = htons(kith_inspector_port(self->inspector)),
                                        .sin_addr = {htonl(INADDR_LOOPBACK)}};
    self->socket = socket(AF_INET, SOCK_STREAM, 0);
    if (connect(self->socket, (const struct sockaddr *)&address, sizeof address) != 0) {
        bench_fail("cannot reach the inspector");
    }
    request(scene, NULL, "\"id\": ");
    const char *id = strstr(self->answer, "\"id\": ");
    bench_format(self->world, sizeof self->world, "/%lu",
                 id ? strtoul(strchr(id, ' '), NULL, 10) : 0);
}

static uint64_t detach(void *opaque) {
    const bench_scene *scene = opaque;
    const visit *self = scene->memory;
    if (self->socket >= 0) {
        close(self->socket);
    }
    kith_inspector_destroy(self->inspector);
    return bench_scene_faults(opaque);
}

static uint64_t poll_idly(void *opaque) {
    const bench_scene *scene = opaque;
    const visit *self = scene->memory;
    for (size_t i = 0; i < BENCH_CALLS; i++) {
        kith_inspector_poll(self->inspector);
    }
    return 0;
}

static uint64_t repeat(bench_scene *scene, const char *rest, const char *expected) {
    for (size_t i = 0; i < REQUESTS; i++) {
        request(scene, rest, expected);
    }
    return 0;
}

static uint64_t ask_page(void *opaque) {
    bench_scene *scene = opaque;
    char rest[64];
    bench_format(rest, sizeof rest, "/entities?q=Health&from=%zu", scene->size / 2);
    return repeat(scene, rest, "goblin");
}

static uint64_t ask_entity(void *opaque) {
    bench_scene *scene = opaque;
    char rest[64];
    bench_format(rest, sizeof rest, "/entities/%" PRIu64, scene->entities[scene->size - 1].bits);
    return repeat(scene, rest, "scene.yaml");
}

static uint64_t search_in_vain(void *opaque) {
    request(opaque, "/entities?q=Marked", "\"entities\": []");
    return 0;
}

static uint64_t take_census(void *opaque) {
    request(opaque, "/census", "goblin");
    return 0;
}

#define BOTH_SIZES 10000, 1000000

/* clang-format off */
const bench_row bench_inspector_rows[] = {
    {"inspector-idle", "Inspector: a poll with no browser", .per = "poll", .units = BENCH_CALLS,
     BENCH_SCENE_GROWTH("entities", BOTH_SIZES, listen_alone, poll_idly, detach)},
    {"inspector-page", "Inspector: a page of 100 entities", .per = "request", .units = REQUESTS,
     BENCH_SCENE_GROWTH("entities", BOTH_SIZES, attach, ask_page, detach)},
    {"inspector-entity", "Inspector: one entity, with origins", .per = "request", .units = REQUESTS,
     BENCH_SCENE_GROWTH("entities", BOTH_SIZES, attach, ask_entity, detach)},
    {"inspector-scan", "Inspector: a search that finds nothing, over polls", .per = "entity",
     BENCH_SCENE_GROWTH("entities", BOTH_SIZES, attach, search_in_vain, detach)},
    {"inspector-census", "Inspector: counts by definition, over polls", .per = "entity",
     BENCH_SCENE_GROWTH("entities", BOTH_SIZES, attach, take_census, detach)},
    {0}};
/* clang-format on */

#else

const bench_row bench_inspector_rows[] = {{0}};

#endif
