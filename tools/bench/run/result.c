#include "run/result.h"

const bench_figure *bench_find_figure(const bench_result *result, const char *contender) {
    for (size_t i = 0; i < result->figure_count; i++) {
        if (strcmp(result->figures[i].contender, contender) == 0) {
            return &result->figures[i];
        }
    }
    return NULL;
}

double bench_spread(const bench_figure *figure) {
    return figure->best > 0 ? figure->median / figure->best - 1 : 0;
}

const char *bench_unit(const bench_result *result) {
    if (result->metric == BENCH_STALL) {
        return "%";
    }
    if (result->metric == BENCH_TIME) {
        return result->row->per ? "ns" : "ms";
    }
    return result->row->per ? "bytes" : "MB";
}

static bool is_form_of(const char *contender, const char *library) {
    if (strcmp(library, BENCH_BEST_PEER) == 0) {
        return is_form_of(contender, "flecs") || is_form_of(contender, "entt");
    }
    return strncmp(contender, library, strlen(library)) == 0;
}

const bench_figure *bench_find_best(const bench_result *result, const char *library) {
    const bench_figure *best = NULL;
    for (size_t i = 0; i < result->figure_count; i++) {
        const bench_figure *figure = &result->figures[i];
        if (is_form_of(figure->contender, library) && (!best || figure->median < best->median)) {
            best = figure;
        }
    }
    return best;
}

static const bench_figure *find_rival(const bench_result *result, const char *name) {
    return strcmp(name, BENCH_BEST_PEER) == 0 ? bench_find_best(result, name)
                                              : bench_find_figure(result, name);
}

static bool judge(const bench_result *result, const bench_target *target, bench_verdict *verdict) {
    const bench_figure *kith = bench_find_figure(result, "kith");
    bool cold = target->cold || result->row->last_state == BENCH_COLD;
    if (!kith || result->state != (cold ? BENCH_COLD : BENCH_WARM)) {
        return false;
    }
    if (target->bound == BENCH_AT_MOST) {
        *verdict = (bench_verdict){target, NULL, kith->median, kith->median <= target->factor};
        return true;
    }
    const bench_figure *rival = find_rival(result, target->rival);
    if (!rival || rival->median <= 0 || kith->median <= 0) {
        return false;
    }
    bool faster = target->bound == BENCH_FASTER;
    double achieved = faster ? rival->median / kith->median : kith->median / rival->median;
    *verdict = (bench_verdict){target, rival->contender, achieved,
                               faster ? achieved >= target->factor : achieved <= target->factor};
    return true;
}

size_t bench_judge(const bench_result *result, bench_verdict verdicts[BENCH_MOST_TARGETS]) {
    const bench_target *targets = result->row->targets;
    size_t count = 0;
    for (size_t i = 0; i < BENCH_MOST_TARGETS && targets[i].bound != BENCH_NO_BOUND; i++) {
        count += judge(result, &targets[i], &verdicts[count]);
    }
    return count;
}

bool bench_is_headline(const bench_result *result) {
    return result->row->sizing != BENCH_BY_ENTITIES || result->size >= 100000;
}
