/* A query's loop, cut into tasks that workers take in turn. */
#include "world/entity/set.h"
#include "world/parallel/queue.h"
#include "world/query/query.h"

enum {
    DEFAULT_TASK_ROWS = 1024,
    MOST_WORKERS = 256
};

/* Part of one run. */
typedef struct piece {
    const kith_entity *entities;
    size_t count;
} piece;

/* Neighbouring pieces with at most the wanted rows in all, so that short runs share a task. */
typedef struct task {
    size_t first_piece, piece_count, rows;
    kith_queue queue;
} task;

typedef struct schedule {
    kith_query *query;
    kith_parallel_body body;
    void *context;
    size_t task_rows;
    KITH_VECTOR(piece) pieces;
    KITH_VECTOR(void *) columns; /* for each piece, one for each term */
    KITH_VECTOR(task) tasks;
    kith_mutex mutex;
    size_t next_task;
} schedule;

static bool add_piece(schedule *plan, const kith_rows *rows, size_t start, size_t count) {
    const kith_query *query = plan->query;
    kith_world *world = query->world;
    const bool full = !plan->tasks.count ||
                      plan->tasks.items[plan->tasks.count - 1].rows + count > plan->task_rows;
    const task fresh = {.first_piece = plan->pieces.count,
                        .queue = {.world = world, .arena = {.allocator = &world->allocator}}};
    if ((full && !KITH_PUSH(&world->allocator, &plan->tasks, fresh)) ||
        !KITH_RESERVE(&world->allocator, &plan->columns, query->term_count) ||
        !KITH_PUSH(&world->allocator, &plan->pieces, (piece){rows->entities + start, count})) {
        return false;
    }
    plan->tasks.items[plan->tasks.count - 1].piece_count++;
    plan->tasks.items[plan->tasks.count - 1].rows += count;
    for (size_t i = 0; i < query->term_count; i++) {
        const size_t size = kith_type_at_index(world, query->terms[i].component.index)->info.size;
        plan->columns.items[plan->columns.count++] =
            rows->columns[i] ? (char *)rows->columns[i] + start * size : NULL;
    }
    return true;
}

static kith_status cut(schedule *plan) {
    kith_rows rows = kith_query_begin(plan->query);
    while (kith_query_next(&rows)) {
        for (size_t start = 0, count = 0; start < rows.count; start += count) {
            count = rows.count - start < plan->task_rows ? rows.count - start : plan->task_rows;
            if (!add_piece(plan, &rows, start, count)) {
                kith_query_end(&rows);
                return kith_world_no_memory(rows.world);
            }
        }
    }
    return rows.status;
}

static task *take_task(schedule *plan) {
    kith_mutex_lock(&plan->mutex);
    task *next = plan->next_task < plan->tasks.count ? &plan->tasks.items[plan->next_task++] : NULL;
    kith_mutex_unlock(&plan->mutex);
    return next;
}

static void work(void *argument) {
    schedule *plan = argument;
    const size_t terms = plan->query->term_count;
    kith_rows rows = {.world = plan->query->world,
                      .cursor.query = plan->query,
                      .disturbances = &plan->query->world->disturbances};
    for (task *taken; (taken = take_task(plan));) {
        for (size_t i = taken->first_piece; i < taken->first_piece + taken->piece_count; i++) {
            rows.entities = plan->pieces.items[i].entities;
            rows.count = plan->pieces.items[i].count;
            for (size_t term = 0; term < terms; term++) {
                rows.columns[term] = plan->columns.items[i * terms + term];
            }
            plan->body(&rows, &taken->queue, plan->context);
        }
    }
}

static void run_workers(schedule *plan, const kith_jobs *jobs) {
    size_t workers = jobs->enqueue ? jobs->workers : 1;
    workers = workers < plan->tasks.count ? workers : plan->tasks.count;
    workers = workers < MOST_WORKERS ? workers : MOST_WORKERS;
    void *handles[MOST_WORKERS];
    for (size_t i = 1; i < workers; i++) {
        handles[i] = jobs->enqueue(work, plan, jobs->context);
    }
    work(plan);
    for (size_t i = 1; i < workers; i++) {
        if (handles[i]) {
            jobs->wait(handles[i], jobs->context);
        }
    }
}

/* Bodies allocate for their queues and owned lists, and the game's allocator expects one at a time.
 */
static void run_locked(schedule *plan, const kith_jobs *jobs) {
    kith_world *world = plan->query->world;
    const kith_allocator own = world->allocator;
    kith_locked_allocator locked;
    kith_locked_allocator_init(&locked, &own);
    kith_mutex_init(&plan->mutex);
    world->allocator = own.allocate ? locked.outer : own;
    world->parallel = true;
    kith_hook_enter(world);
    run_workers(plan, jobs);
    kith_hook_leave(world);
    world->parallel = false;
    world->allocator = own;
    kith_mutex_destroy(&plan->mutex);
    kith_locked_allocator_destroy(&locked);
}

static kith_status apply_queues(const schedule *plan, kith_world *world) {
    for (size_t i = 0; i < plan->tasks.count; i++) {
        if (plan->tasks.items[i].queue.failed != KITH_OK) {
            return plan->tasks.items[i].queue.failed;
        }
    }
    kith_status first_failure = KITH_OK;
    kith_callback_enter(world);
    world->queues++;
    for (size_t i = 0; i < plan->tasks.count; i++) {
        const kith_status status = kith_queue_apply(&plan->tasks.items[i].queue);
        first_failure = first_failure == KITH_OK ? status : first_failure;
    }
    world->queues--;
    kith_callback_leave(world);
    return first_failure;
}

static kith_status check_call(kith_query *query, kith_parallel_body body, const kith_jobs *jobs) {
    if (!query) {
        return KITH_ERROR_ARGUMENT;
    }
    const char *problem = body ? NULL : "the body is NULL";
    if (query->parents_first) {
        problem = "a query that visits parents first cannot run in parallel";
    } else if (query->compare) {
        problem = "a query that is ordered by a comparison cannot run in parallel";
    } else if (!jobs->enqueue != !jobs->wait) {
        problem = "a job system needs both its functions";
    }
    return problem ? kith_world_fail(query->world, KITH_ERROR_ARGUMENT, "%s", problem) : KITH_OK;
}

kith_status kith_query_parallel(kith_query *query, kith_parallel_body body, void *context,
                                const kith_parallel_options *options) {
    const kith_parallel_options defaults = {0};
    options = options ? options : &defaults;
    kith_status status = check_call(query, body, &options->jobs);
    if (status != KITH_OK) {
        return status;
    }
    kith_world *world = query->world;
    schedule plan = {.query = query,
                     .body = body,
                     .context = context,
                     .task_rows = options->task_rows ? options->task_rows : DEFAULT_TASK_ROWS};
    status = cut(&plan);
    if (status == KITH_OK) {
        query->tracker.muted++;
        run_locked(&plan, &options->jobs);
        query->tracker.muted--;
        kith_tell_parallel_marks(world);
        status = apply_queues(&plan, world);
    }
    for (size_t i = 0; i < plan.tasks.count; i++) {
        kith_queue_release(&plan.tasks.items[i].queue);
    }
    KITH_VECTOR_RELEASE(&world->allocator, &plan.tasks);
    KITH_VECTOR_RELEASE(&world->allocator, &plan.pieces);
    KITH_VECTOR_RELEASE(&world->allocator, &plan.columns);
    return status;
}
