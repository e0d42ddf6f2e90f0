#include "loader/source/parse.h"

#include "loader/internal.h"
#include "loader/source/files.h"

enum {
    MOST_THREADS = 4, /* more only wait for the one that compiles */
    MOST_AHEAD = 32,  /* documents held at once */
    BYTES_PER_THREAD = 64 << 10
};

/* Kith's threads may overlap in the C library's allocator, but not in the game's. */
static const kith_allocator *document_allocator(const kith_project *project) {
    return project->allocator->allocate ? &project->locked.outer : project->allocator;
}

static kith_status parse(const kith_project *project, kith_project_file *file,
                         kith_diagnostics *diagnostics) {
    const kith_document_input input = {file->bytes ? file->bytes : "",
                                       file->size,
                                       file->syntax,
                                       file->path,
                                       file->full_path,
                                       false};
    kith_project_forget_document(file);
    file->parsed = true;
    return kith_document_parse(document_allocator(project), &input, diagnostics, &file->document);
}

/* Touches nothing but the file. Running out of memory shows in its diagnostics. */
static void parse_anew(const kith_project *project, kith_project_file *file) {
    kith_diagnostics_destroy(file->diagnostics);
    file->diagnostics = kith_diagnostics_create(document_allocator(project));
    if (!file->diagnostics) {
        return;
    }
    const kith_place place = {.file = file->path, .path = file->full_path, .text = ""};
    if (file->read == KITH_ERROR_LIMIT) {
        kith_report(file->diagnostics, KITH_SEVERITY_ERROR, "limit", &place,
                    "a file may have at most %d MiB", KITH_DOCUMENT_MAX_BYTES >> 20);
    } else if (file->read == KITH_ERROR_FILE) {
        kith_report(file->diagnostics, KITH_SEVERITY_ERROR, "file", &place,
                    "cannot read this file: %s", file->problem.text);
    }
    file->broken = parse(project, file, file->diagnostics) != KITH_OK;
}

kith_place kith_file_place(kith_project *project, kith_project_file *file, kith_spot spot,
                           kith_source_line *source_line) {
    if (!file->parsed) {
        kith_diagnostics *known = kith_diagnostics_create(project->allocator);
        const bool parsed = known && parse(project, file, known) == KITH_OK;
        kith_diagnostics_destroy(known);
        if (!kith_check_memory(project, parsed)) {
            kith_project_forget_document(file);
            return (kith_place){.file = file->path, .path = file->full_path, .text = ""};
        }
    }
    return kith_document_place_at(&file->document, spot.offset, spot.span, source_line);
}

kith_place kith_site_place(kith_project *project, kith_site site, kith_source_line *source_line) {
    const kith_spot spot = {site.item->start + site.spot.offset, site.spot.span};
    return kith_file_place(project, site.item->file, spot, source_line);
}

typedef struct queue {
    const kith_project *project;
    kith_project_file *const *files;
    size_t count;
    kith_mutex mutex;
    kith_condition moved;
    size_t next;   /* to parse */
    size_t opened; /* files before this may be parsed */
    bool done[MOST_AHEAD];
    bool closed;
} queue;

/* Holds the mutex before and after. Waits if there is nothing to parse. */
static void work(queue *self) {
    if (self->next >= self->opened || self->next >= self->count) {
        kith_condition_wait(&self->moved, &self->mutex);
        return;
    }
    const size_t position = self->next++;
    kith_mutex_unlock(&self->mutex);
    parse_anew(self->project, self->files[position]);
    kith_mutex_lock(&self->mutex);
    self->done[position % MOST_AHEAD] = true;
    kith_condition_wake_all(&self->moved);
}

static void run_worker(void *argument) {
    queue *self = argument;
    kith_mutex_lock(&self->mutex);
    while (!self->closed && self->next < self->count) {
        work(self);
    }
    kith_mutex_unlock(&self->mutex);
}

/* With the game's allocator, a whole batch is parsed and the threads rest while it is compiled. */
static void await(queue *self, size_t position) {
    const bool in_batches = self->project->allocator->allocate != NULL;
    kith_mutex_lock(&self->mutex);
    if (position) {
        self->done[(position - 1) % MOST_AHEAD] = false;
    }
    if (!in_batches || position == self->opened) {
        self->opened = position + MOST_AHEAD;
        kith_condition_wake_all(&self->moved);
    }
    const size_t end = in_batches ? self->opened : position + 1;
    for (size_t i = position; i < end && i < self->count; i++) {
        while (!self->done[i % MOST_AHEAD]) {
            work(self);
        }
    }
    kith_mutex_unlock(&self->mutex);
}

static size_t helpers_for(const queue *self) {
    size_t bytes = 0;
    for (size_t i = 0; i < self->count; i++) {
        bytes += self->files[i]->size;
    }
    size_t threads =
        bytes / BYTES_PER_THREAD < self->count ? bytes / BYTES_PER_THREAD : self->count;
    if (threads < 2) {
        return 0;
    }
    const size_t wanted = self->project->options.threads;
    const size_t allowed = wanted ? wanted : kith_processor_count();
    threads = threads < allowed ? threads : allowed;
    return (threads < MOST_THREADS ? threads : MOST_THREADS) - 1;
}

void kith_parse_files(kith_project *project, kith_project_file *const *files, size_t count,
                      void (*use)(kith_project *project, kith_project_file *file)) {
    queue self = {.project = project, .files = files, .count = count};
    kith_mutex_init(&self.mutex);
    kith_condition_init(&self.moved);
    kith_thread helpers[MOST_THREADS];
    size_t started = 0;
    for (size_t wanted = helpers_for(&self); wanted; wanted--) {
        started += kith_thread_start(&helpers[started], run_worker, &self);
    }
    for (size_t i = 0; i < count && !project->out_of_memory; i++) {
        if (started) {
            await(&self, i);
        } else {
            parse_anew(project, files[i]);
        }
        files[i]->changed = false;
        if (kith_check_diagnostics_memory(project, files[i]->diagnostics) && use) {
            use(project, files[i]);
        }
    }
    kith_mutex_lock(&self.mutex);
    self.closed = true;
    kith_condition_wake_all(&self.moved);
    kith_mutex_unlock(&self.mutex);
    while (started) {
        kith_thread_join(&helpers[--started]);
    }
    kith_condition_destroy(&self.moved);
    kith_mutex_destroy(&self.mutex);
}
