/* What only a game in C brings about: bindings, budgets, worlds that go, and a lack of memory. */
#include "inspector/api/edits.h"
#include "inspector/api/routes.h"
#include "support/test.h"

#include <inttypes.h>
#include <kith/inspector.h>
#include <kith/kith.h>
#include <stdlib.h>

typedef struct game {
    size_t allowed; /* allocations, before one fails */
    size_t errors;
    kith_allocator allocator;
    kith_api api;
    kith_world *world;
    kith_factory *factory;
    kith_entity goblin;
    char world_path[64], goblin_path[128];
    kith_call call;
} game;

typedef struct Stride {
    float pace;
} Stride;

typedef struct Health {
    int32_t max, current;
} Health;

static void *allocate(size_t size, size_t align, void *context) {
    game *self = context;
    return self->allowed-- ? kith_allocate_aligned(&(kith_allocator){0}, size, align) : NULL;
}

static void release(void *memory, void *context) {
    (void)context;
    kith_release(&(kith_allocator){0}, memory);
}

static void count_error(kith_error error, void *context) {
    (void)error;
    ((game *)context)->errors++;
}

static void begin(game *self, const char *method, const char *base, const char *rest,
                  const char *body) {
    char path[256];
    snprintf(path, sizeof path, "%s%s", base, rest);
    kith_call_release(&self->call);
    kith_call_begin(&self->call, &self->api, method, path);
    kith_call_add_body(&self->call, body, strlen(body));
}

/* With no time for any of them. Returns how many it took. */
static size_t take_steps(game *self) {
    size_t steps = 1;
    while (!kith_call_step(&self->call, 0)) {
        steps++;
    }
    return steps;
}

static void expect(const game *self, kith_http_status status, const char *part) {
    if (self->call.status != status || !strstr(kith_text_string(&self->call.out), part)) {
        fail_msg("wanted %s in %s", part, kith_text_string(&self->call.out));
    }
}

static int open_game(void **state) {
    game *self = *state = calloc(1, sizeof *self);
    *self = (game){.allowed = SIZE_MAX, .allocator = {allocate, release, self}};
    kith_registry *registry = kith_registry_create(&(kith_registry_options){self->allocator});
    const kith_field fields[] = {KITH_FIELD_FROM(Stride, pace, "speed")};
    kith_bind(registry,
              &(kith_binding){KITH_STRUCT(Stride), .static_type = "March", KITH_FIELDS(fields)});
    const kith_field health[] = {KITH_FIELD(Health, max), KITH_FIELD_FROM(Health, current, "max")};
    kith_bind(registry, &(kith_binding){KITH_STRUCT(Health), KITH_FIELDS(health)});
    self->api = (kith_api){.registry = registry,
                           .reloader = kith_reloader_create(
                               registry, KITH_SOURCE_FOLDER "/tests/inspector/project", NULL),
                           .allocator = &self->allocator};
    self->world = kith_world_create(
        registry, &(kith_world_options){.on_error = count_error, .error_context = self});
    self->factory = kith_factory_create(self->world);
    self->goblin = kith_factory_spawn(self->factory, kith_static_id_find(registry, "goblin"));
    begin(self, "GET", "/api/worlds", "", "");
    take_steps(self);
    snprintf(self->world_path, sizeof self->world_path, "/api/worlds/%ld",
             strtol(strstr(self->call.out.bytes, "\"id\": ") + 6, NULL, 10));
    snprintf(self->goblin_path, sizeof self->goblin_path, "%s/entities/%" PRIu64, self->world_path,
             self->goblin.bits);
    return !kith_alive(self->world, self->goblin);
}

static int close_game(void **state) {
    game *self = *state;
    kith_call_release(&self->call);
    kith_api_release_edits(&self->api);
    kith_world_destroy(self->world);
    kith_reloader_destroy(self->api.reloader);
    kith_registry_destroy(self->api.registry);
    free(self);
    return 0;
}

static void a_bound_member_leads_to_its_static_field(void **state) {
    game *self = *state;
    begin(self, "POST", self->goblin_path, "/set",
          "{\"component\": \"Stride\", \"path\": \"pace\", \"value\": 7}");
    take_steps(self);
    const kith_component stride = kith_component_find(self->api.registry, "Stride");
    assert_true(KITH_GET(self->world, self->goblin, stride, Stride)->pace == 7);
    begin(self, "GET", self->goblin_path, "", "");
    take_steps(self);
    expect(self, KITH_HTTP_OK,
           "{\"path\": \"pace\", \"value\": 7, \"text\": \"7\", \"origin\": \"play\"");
    expect(self, KITH_HTTP_OK, "\"field\": \"March.speed\", \"value\": 2,");
}

static void a_member_that_starts_as_another_field_is_not_that_field(void **state) {
    game *self = *state;
    begin(self, "POST", self->goblin_path, "/set",
          "{\"component\": \"Health\", \"path\": \"current\", \"value\": 0}");
    take_steps(self);
    expect(self, KITH_HTTP_OK, "{}");
    begin(self, "GET", self->goblin_path, "", "");
    take_steps(self);
    expect(self, KITH_HTTP_OK, "\"nullable\": false, \"from\": \"max\"}");
}

static void get_what_is_absent(kith_world *world, const kith_message *message, void *context) {
    const game *self = context;
    assert_null(
        kith_get(world, message->entity, kith_component_find(self->api.registry, "Burning")));
}

static void an_error_in_a_handler_is_the_games(void **state) {
    game *self = *state;
    kith_subscribe(self->world, &(kith_subscriber){.topic = KITH_TOPIC_CHANGED,
                                                   .handler = get_what_is_absent,
                                                   .context = self});
    begin(self, "POST", self->goblin_path, "/set",
          "{\"component\": \"Stride\", \"path\": \"pace\", \"value\": 7}");
    take_steps(self);
    expect(self, KITH_HTTP_OK, "{}");
    assert_int_equal(self->errors, 1);
    assert_int_equal(kith_world_error(self->world).status, KITH_ERROR_ABSENT);
}

static void an_applied_component_is_no_relation(void **state) {
    game *self = *state;
    const kith_static_id orc = kith_static_id_find(self->api.registry, "orc");
    assert_int_equal(kith_apply(self->world, self->goblin, orc), KITH_OK);
    begin(self, "GET", self->goblin_path, "", "");
    take_steps(self);
    expect(self, KITH_HTTP_OK, "{\"path\": \"max\", \"value\": 40,");
    const char *relations = strstr(self->call.out.bytes, "\"relations\": [");
    assert_non_null(strstr(relations, "\"name\": \"Wields\""));
    assert_null(strstr(relations, "\"name\": \"Health\""));
}

static void a_refusal_is_no_error_of_the_game(void **state) {
    game *self = *state;
    begin(self, "POST", self->goblin_path, "/enter", "{\"mode\": \"calm\"}");
    take_steps(self);
    expect(self, KITH_HTTP_CONFLICT, "calm");
    assert_int_equal(self->errors, 0);
    assert_int_equal(kith_world_error(self->world).status, KITH_OK);
    kith_mode_enter(self->world, self->goblin, "calm");
    assert_int_equal(self->errors, 1);
}

static void long_work_goes_on_in_steps(void **state) {
    game *self = *state;
    kith_factory_spawn_many(self->factory, kith_static_id_find(self->api.registry, "coin"), 5000,
                            NULL);
    begin(self, "GET", self->world_path, "/entities", "");
    assert_int_equal(take_steps(self), 1);
    begin(self, "GET", self->world_path, "/entities", "{\"q\": \"coin\", \"count\": true}");
    assert_true(take_steps(self) > 5);
    expect(self, KITH_HTTP_OK, "\"count\": 5000}");
    begin(self, "GET", "/api/catalog", "", "");
    assert_true(take_steps(self) > 5);
    expect(self, KITH_HTTP_OK, "\"goblin/dagger\"");

    /* Between two steps, the archetypes get other numbers. */
    begin(self, "GET", self->world_path, "/census", "");
    assert_false(kith_call_step(&self->call, 0));
    kith_despawn(self->world, self->goblin);
    kith_world_shrink(self->world);
    kith_factory_spawn_many(self->factory, kith_static_id_find(self->api.registry, "orc"), 9, NULL);
    take_steps(self);
    expect(self, KITH_HTTP_OK, "{\"definition\": \"coin\", \"entities\": 5000, \"bytes\": 0}");
    expect(self, KITH_HTTP_OK, "{\"definition\": \"orc\", \"entities\": 7, \"bytes\": 84}");

    begin(self, "GET", self->world_path, "/census", "");
    assert_false(kith_call_step(&self->call, 0));
    kith_world_destroy(self->world);
    self->world = NULL;
    take_steps(self);
    expect(self, KITH_HTTP_NOT_FOUND, "no world");
}

static void each_allocation_may_fail(void **state) {
    game *self = *state;
    const char *const calls[][4] = {
        {"GET", self->goblin_path, "", ""},
        {"GET", self->world_path, "/census", ""},
        {"GET", self->world_path, "/entities", "{\"q\": \"Health|coin\"}"},
        {"GET", "/api/catalog", "", ""},
        {"POST", self->goblin_path, "/set",
         "{\"component\": \"Bag\", \"path\": \"resist.ice\", \"value\": 7}"},
    };
    for (size_t i = 0; i < KITH_COUNT(calls); i++) {
        size_t failures = 0;
        for (bool failed = true; failed; failures++) {
            kith_reloader_reload(self->api.reloader);
            self->allowed = failures;
            begin(self, calls[i][0], calls[i][1], calls[i][2], calls[i][3]);
            take_steps(self);
            failed = self->allowed > failures;
            self->allowed = SIZE_MAX;
            expect(self, failed && !kith_call_ok(&self->call) ? KITH_HTTP_NO_MEMORY : KITH_HTTP_OK,
                   "");
        }
        assert_true(failures > 2);
    }
}

static void without_a_reloader_nothing_is_kept(void **state) {
    game *self = *state;
    kith_reloader_destroy(self->api.reloader);
    self->api.reloader = NULL;
    begin(self, "GET", self->goblin_path, "", "");
    take_steps(self);
    expect(self, KITH_HTTP_OK, "\"field\": \"March.speed\", \"value\": 2, \"text\": \"2\"}");
    begin(self, "POST", "/api/edits", "", "");
    take_steps(self);
    expect(self, KITH_HTTP_CONFLICT, "no hot reload");
}

static void a_save_that_is_not_yet_reloaded_stops_an_edit(void **state) {
    game *self = *state;
    static const char troll[] = "{id: troll}";
    static const char edit[] = "{\"definition\": \"orc\", \"field\": \"Health.max\", \"value\": 7}";
    assert_true(kith_project_overlay(kith_api_project(&self->api), "data/troll.yaml", troll,
                                     strlen(troll)));
    begin(self, "POST", "/api/edits", "", edit);
    take_steps(self);
    expect(self, KITH_HTTP_CONFLICT, "has just been changed");
    assert_null(kith_api_project(&self->api));
    assert_int_equal(kith_reloader_reload(self->api.reloader)->changed_count, 1);
    begin(self, "POST", "/api/edits", "", edit);
    take_steps(self);
    expect(self, KITH_HTTP_OK, "+    Health: {max: 7}");
}

static void a_weak_token_is_refused(void **state) {
    const game *self = *state;
    const char *const tokens[] = {"", "short", "long enough, but it has spaces and a comma"};
    for (size_t i = 0; i < KITH_COUNT(tokens); i++) {
        assert_null(kith_inspector_create(self->api.registry, NULL,
                                          &(kith_inspector_options){.token = tokens[i]}));
        assert_int_equal(kith_registry_error(self->api.registry).status, KITH_ERROR_ARGUMENT);
    }
    kith_inspector_poll(NULL);
    kith_inspector_destroy(NULL);
    assert_string_equal(kith_inspector_link(NULL), "");
}

static void what_it_uses_outlasts_it(void **state) {
    const game *self = *state;
    kith_registry *other = kith_registry_create(NULL);
    assert_null(kith_inspector_create(other, self->api.reloader, NULL));
    assert_non_null(strstr(kith_registry_error(other).message, "another registry"));

    kith_inspector *inspector = kith_inspector_create(other, NULL, NULL);
    kith_registry_destroy(other);
    assert_non_null(strstr(kith_registry_error(other).message, "before its inspector"));
    kith_inspector_poll(inspector);
    kith_inspector_destroy(inspector);
    kith_registry_destroy(other);

    inspector = kith_inspector_create(self->api.registry, self->api.reloader, NULL);
    kith_reloader_destroy(self->api.reloader);
    assert_int_equal(kith_registry_error(self->api.registry).status, KITH_ERROR_BUSY);
    assert_true(kith_reloader_reload(self->api.reloader)->ok);
    kith_inspector_destroy(inspector);
}

#define GAME_TEST(name) cmocka_unit_test_setup_teardown(name, open_game, close_game)

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_bound_member_leads_to_its_static_field),
        GAME_TEST(a_member_that_starts_as_another_field_is_not_that_field),
        GAME_TEST(an_error_in_a_handler_is_the_games),
        GAME_TEST(an_applied_component_is_no_relation),
        GAME_TEST(a_refusal_is_no_error_of_the_game),
        GAME_TEST(long_work_goes_on_in_steps),
        GAME_TEST(each_allocation_may_fail),
        GAME_TEST(without_a_reloader_nothing_is_kept),
        GAME_TEST(a_save_that_is_not_yet_reloaded_stops_an_edit),
        GAME_TEST(a_weak_token_is_refused),
        GAME_TEST(what_it_uses_outlasts_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
