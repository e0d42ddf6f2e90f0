#include "persist/restore/lost.h"

#include "persist/restore/memos.h"
#include "persist/restore/moved.h"
#include "persist/savefile/attributes.h"
#include "registry/store.h"

/* An id without its root, which a rename may have changed. */
static const char *path_in_tree(const char *id) {
    return id + strcspn(id, "/");
}

/* The number of the path from the tree's root to what is beneath an id; 0 on failure, or if it is
 * too long. */
static uint32_t number_path(kith_restorer *restorer, const char *id, const char *rest) {
    kith_decoder *decoder = &restorer->file.decoder;
    if (strlen(path_in_tree(id)) + strlen(rest) > KITH_LONGEST_DROPPED_PATH) {
        return 0;
    }
    kith_text path = {.allocator = decoder->allocator};
    kith_text_format(&path, "%s/%s", path_in_tree(id), rest);
    uint32_t number =
        path.failed ? 0 : kith_dictionary_find(&restorer->paths, path.bytes, path.length);
    const char *kept =
        number || path.failed ? NULL : kith_arena_string(&decoder->arena, path.bytes, path.length);
    if (kept) {
        number = kith_dictionary_add(decoder->allocator, &restorer->paths, kept, path.length);
    }
    kith_text_release(&path);
    kith_input_allocated(&decoder->in, number != 0);
    return number;
}

static void note_emptied(kith_restorer *restorer, uint32_t position, uint32_t path) {
    kith_decoder *decoder = &restorer->file.decoder;
    kith_input_allocated(&decoder->in,
                         kith_numbering_add(decoder->allocator, &restorer->emptied,
                                            restorer->restored.items[position].home, path) != 0);
}

/* The entity itself, or the nearest of its defined tree above it that is not skipped. */
static uint32_t keeper_of(const kith_restorer *restorer, uint32_t position) {
    const kith_restored_entity *all = restorer->restored.items;
    const uint32_t keeper = all[position].recipe ? position : all[position].parent;
    return keeper != KITH_NOBODY && all[keeper].home == all[position].home ? keeper : KITH_NOBODY;
}

/* For the place of that number, which lies beneath the entity at `position`. */
static void keep_empty(kith_restorer *restorer, uint32_t position, uint32_t number) {
    const kith_save_file *file = &restorer->file;
    const uint32_t keeper = keeper_of(restorer, position);
    const kith_entity_static_data *data =
        keeper == KITH_NOBODY ? NULL : restorer->tree.members.items[keeper].definition;
    if (!data || !number || !kith_restorer_ok(restorer)) {
        return;
    }
    const char *path = restorer->paths.keys.items[number - 1].text +
                       strlen(path_in_tree(kith_saved_definition_at(file, keeper)->id->text)) + 1;
    if (!kith_is_child_path(path)) {
        return;
    }
    const kith_entity_static_data *child = kith_follow_beneath(restorer, data->name, path);
    if (child) {
        kith_note_moved(restorer, keeper, child->id);
        return;
    }
    const char *kept = kith_store_text(restorer->world->registry, path);
    kith_input_allocated(&restorer->file.decoder.in, kept != NULL);
    kith_restore_memo(restorer, keeper,
                      (kith_memo_key){.sort = KITH_MEMO_CHILD, .detail = (uintptr_t)kept},
                      KITH_GAME_REMOVED);
}

/* Which of their definitions' children the saved entities had. */
typedef struct census {
    uint32_t **paths;       /* by saved definition: the number of each child's */
    uint32_t *child_counts; /* by position */
    kith_numbering present; /* by position and path */
} census;

static void number_children(kith_restorer *restorer, census *all) {
    kith_save_file *file = &restorer->file;
    for (size_t i = 0; i < file->definition_count && kith_restorer_ok(restorer); i++) {
        const kith_saved_definition *saved = &file->definitions[i];
        all->paths[i] = kith_decoder_allocate(&file->decoder, saved->child_count, sizeof(uint32_t));
        for (size_t j = 0; j < saved->child_count && kith_restorer_ok(restorer); j++) {
            all->paths[i][j] = number_path(restorer, saved->id->text, saved->children[j]);
        }
    }
}

static void count_children(kith_restorer *restorer, census *all) {
    kith_save_file *file = &restorer->file;
    for (uint32_t i = 0; i < file->decoder.entity_count && kith_restorer_ok(restorer); i++) {
        if (kith_was_own_child(file, i)) {
            const uint32_t parent = file->entities[i].parent - KITH_REFERENCE_FIRST;
            const char *path = path_in_tree(kith_saved_definition_at(file, i)->id->text);
            const uint32_t number = kith_dictionary_find(&restorer->paths, path, strlen(path));
            all->child_counts[parent]++;
            kith_input_allocated(
                &file->decoder.in,
                kith_numbering_add(file->decoder.allocator, &all->present, parent, number) != 0);
        }
    }
}

static void find_absent(kith_restorer *restorer, const census *all, uint32_t position,
                        const kith_saved_definition *saved) {
    const size_t record = (size_t)(saved - restorer->file.definitions);
    const kith_entity_static_data *data = restorer->tree.members.items[position].definition;
    const size_t most =
        KITH_MOST_DROPPED + all->child_counts[position] + (data ? data->child_count : 0);
    for (size_t i = 0; i < saved->child_count && i < most && kith_restorer_ok(restorer); i++) {
        const uint32_t path = all->paths[record][i];
        if (!kith_numbering_find(&all->present, position, path)) {
            note_emptied(restorer, position, path);
            if (!restorer->children[record].today[i]) {
                keep_empty(restorer, position, path);
            }
        }
    }
}

static void find_remembered(kith_restorer *restorer, uint32_t position,
                            const kith_saved_definition *saved) {
    for (const kith_saved_memo *memo = kith_saved_extras_at(&restorer->file, position)->memos; memo;
         memo = memo->next) {
        if (memo->sort == KITH_MEMO_CHILD) {
            const uint32_t path = number_path(restorer, saved->id->text, memo->path);
            note_emptied(restorer, position, path);
            keep_empty(restorer, position, path);
        }
    }
}

static void find_all(kith_restorer *restorer) {
    kith_save_file *file = &restorer->file;
    kith_decoder *decoder = &file->decoder;
    census all = {.paths = kith_decoder_allocate(decoder, file->definition_count, sizeof(void *)),
                  .child_counts =
                      kith_decoder_allocate(decoder, decoder->entity_count, sizeof(uint32_t))};
    restorer->sought_lost = true;
    number_children(restorer, &all);
    count_children(restorer, &all);
    for (uint32_t i = 0; i < decoder->entity_count && kith_restorer_ok(restorer); i++) {
        const kith_saved_definition *saved = kith_saved_definition_at(file, i);
        if (saved) {
            find_remembered(restorer, i, saved);
            find_absent(restorer, &all, i, saved);
        }
    }
    kith_numbering_release(decoder->allocator, &all.present);
}

void kith_restore_lost(kith_restorer *restorer) {
    const kith_save_file *file = &restorer->file;
    bool needed = file->decoder.sections[KITH_SECTION_LOST].start != NULL;
    for (size_t i = 0; i < file->definition_count && kith_restorer_ok(restorer); i++) {
        needed |= restorer->children[i].some_gone;
    }
    if (needed && kith_restorer_ok(restorer)) {
        find_all(restorer);
    }
}

static bool have_one_root(kith_restorer *restorer, const char *former, const char *present) {
    kith_decoder *decoder = &restorer->file.decoder;
    kith_text root = {.allocator = decoder->allocator};
    kith_text_add_bytes(&root, former, strcspn(former, "/"));
    const char *name =
        kith_input_allocated(&decoder->in, !root.failed)
            ? kith_static_id_name(decoder->registry, kith_follow_id(restorer, root.bytes))
            : NULL;
    kith_text_release(&root);
    return name && kith_name_compare(name, present, strcspn(present, "/")) == 0;
}

/* Whether the path is that of an emptied place, or leads through one. */
static bool passes_emptied(const kith_restorer *restorer, uint32_t home, const char *path) {
    for (size_t end = 0; path[end];) {
        end += 1 + strcspn(path + end + 1, "/");
        const uint32_t number = kith_dictionary_find(&restorer->paths, path, end);
        if (number && kith_numbering_find(&restorer->emptied, home, number)) {
            return true;
        }
    }
    return false;
}

bool kith_went_with_lost(kith_restorer *restorer, uint32_t parent,
                         const kith_entity_static_data *child) {
    for (size_t i = 0; i < child->formerly.count; i++) {
        const char *former = child->formerly.items[i];
        if (strchr(former, '/') && !restorer->sought_lost) {
            find_all(restorer);
        }
        if (passes_emptied(restorer, restorer->restored.items[parent].home, path_in_tree(former)) &&
            have_one_root(restorer, former, child->name)) {
            return true;
        }
    }
    return false;
}
