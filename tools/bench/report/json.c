#include "report/report.h"
#include "run/baseline.h"
#include "support/machine.h"

#include <cJSON.h>
#include <inttypes.h>
#include <yaml.h>

static void append(bench_fact *fact, const char *first, const char *second) {
    size_t length = strlen(fact->text);
    snprintf(fact->text + length, sizeof fact->text - length, "%s%s", first, second);
}

void bench_gather_facts(const bench_options *options, bench_fact facts[BENCH_FACTS]) {
    facts[0] = (bench_fact){"command", "kith_bench"};
    for (int i = 1; i < options->argument_count; i++) {
        append(&facts[0], " ", options->arguments[i]);
    }
    facts[1] = (bench_fact){"machine", ""};
    bench_describe_machine(facts[1].text, sizeof facts[1].text);
    facts[2] = (bench_fact){"build", BENCH_BUILD};
    facts[3] = (bench_fact){"versions", ""};
    append(&facts[3], "Kith ", kith_version());
    if (bench_baseline_version()) {
        append(&facts[3], ", baseline ", bench_baseline_version());
    }
#ifdef BENCH_FLECS
    append(&facts[3], ", flecs ", bench_flecs_version());
#endif
#ifdef BENCH_ENTT
    append(&facts[3], ", EnTT ", bench_entt_version());
#endif
    append(&facts[3], ", cJSON ", cJSON_Version());
    append(&facts[3], ", libyaml ", yaml_get_version_string());
    facts[4] = (bench_fact){"game", ""};
    if (options->source.project) {
        append(&facts[4], options->source.project, "");
    } else {
        bench_format(facts[4].text, sizeof facts[4].text,
                     "generated, YAML, seed %" PRIu64 ", %zu%% of full size", options->source.seed,
                     options->source.percent);
    }
}

static void add_text(cJSON *object, const char *name, const char *text_or_null) {
    cJSON_AddItemToObject(object, name,
                          text_or_null ? cJSON_CreateString(text_or_null) : cJSON_CreateNull());
}

static void add_figure(cJSON *object, const char *name, double figure) {
    char text[32];
    bench_format(text, sizeof text, "%.5g", figure);
    cJSON_AddRawToObject(object, name, text);
}

static void add_figures(cJSON *object, const bench_result *result) {
    const bench_figure *kith = bench_find_figure(result, "kith");
    for (size_t i = 0; i < result->figure_count; i++) {
        const bench_figure *figure = &result->figures[i];
        cJSON *entry = cJSON_AddObjectToObject(object, figure->contender);
        add_figure(entry, "best", figure->best);
        add_figure(entry, "median", figure->median);
        if (result->rounds > 1) {
            add_figure(entry, "spread", bench_spread(figure));
        }
        if (kith && kith->median > 0) {
            add_figure(entry, "ratio", figure->median / kith->median);
        }
    }
}

static void add_verdicts(cJSON *list, const bench_result *result) {
    static const char *const bounds[] = {"", "faster", "within", "at-most"};
    bench_verdict verdicts[BENCH_MOST_TARGETS];
    size_t count = bench_judge(result, verdicts);
    for (size_t i = 0; i < count; i++) {
        cJSON *entry = cJSON_CreateObject();
        add_text(entry, "bound", bounds[verdicts[i].target->bound]);
        add_figure(entry, "factor", verdicts[i].target->factor);
        add_text(entry, "rival", verdicts[i].rival);
        add_figure(entry, "achieved", verdicts[i].achieved);
        cJSON_AddBoolToObject(entry, "holds", verdicts[i].holds);
        cJSON_AddItemToArray(list, entry);
    }
}

static cJSON *describe(const bench_result *result) {
    char checksum[32];
    bench_format(checksum, sizeof checksum, "%016" PRIx64, result->checksum);
    cJSON *entry = cJSON_CreateObject();
    add_text(entry, "row", result->row->name);
    add_text(entry, "title", result->row->title);
    cJSON_AddNumberToObject(entry, "size", (double)result->size);
    add_text(entry, "size_counts", result->row->sized);
    add_text(entry, "state", bench_state_names[result->state]);
    add_text(entry, "unit", bench_unit(result));
    add_text(entry, "per", result->row->per);
    cJSON_AddNumberToObject(entry, "rounds", (double)result->rounds);
    add_text(entry, "checksum", checksum);
    cJSON_AddBoolToObject(entry, "headline", bench_is_headline(result));
    add_figures(cJSON_AddObjectToObject(entry, "figures"), result);
    add_verdicts(cJSON_AddArrayToObject(entry, "targets"), result);
    return entry;
}

void bench_print_json(FILE *stream, const bench_options *options, const bench_result *results,
                      size_t count) {
    bench_fact facts[BENCH_FACTS];
    bench_gather_facts(options, facts);
    cJSON *root = cJSON_CreateObject();
    for (size_t i = 0; i < BENCH_FACTS; i++) {
        add_text(root, facts[i].name, facts[i].text);
    }
    cJSON *list = cJSON_AddArrayToObject(root, "results");
    for (size_t i = 0; i < count; i++) {
        cJSON_AddItemToArray(list, describe(&results[i]));
    }
    char *text = cJSON_Print(root);
    if (!text || fprintf(stream, "%s\n", text) < 0 || fflush(stream) != 0) {
        bench_fail("cannot write the JSON");
    }
    cJSON_free(text);
    cJSON_Delete(root);
}
