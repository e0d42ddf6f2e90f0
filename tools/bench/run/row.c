#include "run/row.h"

#include "generated.h"

#define DECLARE(name) extern const bench_row bench_##name##_rows[];
#define LIST(name) bench_##name##_rows,

BENCH_ROW_FILES(DECLARE)

const bench_row *bench_row_at(size_t index) {
    static const bench_row *const lists[] = {BENCH_ROW_FILES(LIST)};
    for (size_t list = 0; list < BENCH_COUNT(lists); list++) {
        for (const bench_row *row = lists[list]; row->name; row++) {
            if (index-- == 0) {
                return row;
            }
        }
    }
    return NULL;
}

const char *const bench_state_names[BENCH_STATES] = {"cold", "warm", "churned"};

size_t bench_find_tasks(const bench_row *row, const bench_task *tasks[BENCH_MOST_CONTENDERS]) {
    const bench_task *const lists[] = {
        row->tasks,
        bench_kith_frame_tasks,
        bench_kith_world_tasks,
        bench_kith_project_tasks,
        bench_kith_save_tasks,
        bench_arrays_tasks,
        bench_parser_tasks,
#ifdef BENCH_ENTT
        bench_entt_tasks,
#endif
#ifdef BENCH_FLECS
        bench_flecs_frame_tasks,
        bench_flecs_tasks,
        bench_flecs_json_tasks,
#endif
    };
    size_t count = 0;
    for (size_t list = 0; list < BENCH_COUNT(lists); list++) {
        for (const bench_task *task = lists[list]; task && task->contender; task++) {
            if (task->work == row->work && count < BENCH_MOST_CONTENDERS) {
                tasks[count++] = task;
            }
        }
    }
    return count;
}
