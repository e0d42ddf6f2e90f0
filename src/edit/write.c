#include "edit/write.h"

#include "base/os/file.h"
#include "edit/rewrite.h"

/* The files that differ: as they must be found, and as they are to be left. */
typedef struct exchange {
    const kith_draft **drafts;
    kith_file_content *found, *left;
    size_t count;
} exchange;

static kith_status fail(kith_rewrite *rewrite, const kith_draft *draft, const char *what,
                        const char *why) {
    const kith_place place = kith_draft_place(draft, NULL, NULL);
    kith_report(rewrite->diagnostics, KITH_SEVERITY_ERROR, "file", &place, "%s: %s", what, why);
    return KITH_ERROR_FILE;
}

static kith_status expect(kith_rewrite *rewrite, const kith_draft *draft,
                          const kith_file_content *file) {
    char *bytes = NULL;
    size_t size = 0;
    kith_file_problem problem;
    const kith_status status =
        kith_file_read(rewrite->allocator, file->path, file->size, &bytes, &size, &problem);
    const bool same =
        status == KITH_OK && size == file->size && memcmp(bytes, file->bytes, size) == 0;
    kith_release(rewrite->allocator, bytes);
    if (same || status == KITH_ERROR_MEMORY) {
        return status;
    }
    return fail(rewrite, draft, "nothing was written",
                status == KITH_ERROR_FILE ? problem.text
                                          : "this file has changed on disk meanwhile");
}

static kith_status replace(kith_rewrite *rewrite, const exchange *files) {
    size_t replaced = 0;
    size_t failed = 0;
    kith_file_problem problem;
    const kith_status status = kith_file_replace_all(rewrite->allocator, files->left, files->count,
                                                     &replaced, &failed, &problem);
    if (status == KITH_OK || status == KITH_ERROR_MEMORY) {
        return status;
    }
    (void)fail(rewrite, files->drafts[failed], "cannot write this file", problem.text);
    for (size_t i = 0; i < replaced; i++) {
        const kith_file_content *file = &files->found[i];
        if (kith_file_replace(rewrite->allocator, file->path, file->bytes, file->size, &problem) !=
            KITH_OK) {
            (void)fail(rewrite, files->drafts[i], "this file was written and cannot be put back",
                       problem.text);
        }
    }
    return KITH_ERROR_FILE;
}

static kith_status write_files(kith_rewrite *rewrite, bool undo) {
    if (kith_rewrite_settle(rewrite) != KITH_OK) {
        return rewrite->status;
    }
    kith_arena arena = {.allocator = rewrite->allocator};
    const size_t most = rewrite->files.count;
    exchange files = {KITH_ARENA_NEW(&arena, const kith_draft *, most),
                      KITH_ARENA_NEW(&arena, kith_file_content, most),
                      KITH_ARENA_NEW(&arena, kith_file_content, most), 0};
    kith_status status = files.drafts && files.found && files.left ? KITH_OK : KITH_ERROR_MEMORY;
    for (size_t i = 0; status == KITH_OK && i < most; i++) {
        const kith_draft *draft = &rewrite->files.items[i]->draft;
        const kith_file_content first = {draft->first.path, draft->first.bytes, draft->first.size};
        const kith_file_content last = {first.path, draft->bytes.bytes, draft->bytes.length};
        if (kith_draft_differs(draft)) {
            files.drafts[files.count] = draft;
            files.found[files.count] = undo ? last : first;
            files.left[files.count] = undo ? first : last;
            status = expect(rewrite, draft, &files.found[files.count++]);
        }
    }
    status = status == KITH_OK ? replace(rewrite, &files) : status;
    if (status == KITH_ERROR_MEMORY) {
        kith_report_no_memory(rewrite->diagnostics);
    }
    kith_arena_release(&arena);
    return status;
}

kith_status kith_rewrite_write(kith_rewrite *rewrite) {
    return write_files(rewrite, false);
}

kith_status kith_rewrite_undo(kith_rewrite *rewrite) {
    return write_files(rewrite, true);
}
