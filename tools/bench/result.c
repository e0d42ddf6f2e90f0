#include "result.h"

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
    if (result->metric == BENCH_TIME) {
        return result->row->per ? "ns" : "ms";
    }
    return result->row->per ? "bytes" : "MB";
}

static const bench_figure *find_rival(const bench_result *result, const char *name) {
    if (strcmp(name, BENCH_BEST_PEER) != 0) {
        return bench_find_figure(result, name);
    }
    const bench_figure *best = NULL;
    for (size_t i = 0; i < result->figure_count; i++) {
        const bench_figure *figure = &result->figures[i];
        bool peer = strncmp(figure->contender, "flecs", strlen("flecs")) == 0 ||
                    strncmp(figure->contender, "entt", strlen("entt")) == 0;
        if (peer && (!best || figure->best < best->best)) {
            best = figure;
        }
    }
    return best;
}

static bool judge(const bench_result *result, const bench_target *target, bench_verdict *verdict) {
    const bench_figure *kith = bench_find_figure(result, "kith");
    if (!kith || result->size < target->from_size ||
        (target->below_size && result->size >= target->below_size)) {
        return false;
    }
    if (target->bound == BENCH_AT_MOST) {
        *verdict = (bench_verdict){target, NULL, kith->best, kith->best <= target->factor};
        return true;
    }
    const bench_figure *rival = find_rival(result, target->rival);
    if (!rival || rival->best <= 0 || kith->best <= 0) {
        return false;
    }
    bool faster = target->bound == BENCH_FASTER;
    double achieved = faster ? rival->best / kith->best : kith->best / rival->best;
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
    const bench_row *row = result->row;
    return result->state == (row->last_state == BENCH_COLD ? BENCH_COLD : BENCH_WARM) &&
           (row->sizing != BENCH_BY_ENTITIES || result->size >= 100000);
}
