#include "loader/source/assets.h"

#include "base/text/suggest.h"
#include "loader/internal.h"
#include "loader/source/access.h"

static const char *path_of(const kith_assets *assets, uint32_t number) {
    return assets->paths.keys.items[number - 1].text;
}

/* Its number, new or not; 0 when memory runs out. */
static uint32_t add(kith_project *project, uint32_t folder, const char *path, size_t length,
                    kith_asset asset) {
    kith_assets *assets = &project->assets;
    uint32_t number = kith_dictionary_find(&assets->paths, path, length);
    if (number) {
        return number;
    }
    const char *kept = kith_arena_string(&assets->arena, path, length);
    if (kept && KITH_RESERVE(project->allocator, &assets->list, 1)) {
        number = kith_dictionary_add(project->allocator, &assets->paths, kept, length);
    }
    if (kith_check_memory(project, number)) {
        assets->list.items[assets->list.count++] = asset;
        if (folder) {
            kith_asset *holder = &assets->list.items[folder - 1];
            assets->list.items[number - 1].next = holder->first;
            holder->first = number;
            holder->count++;
        }
    }
    return number;
}

/* A source with a flat index names files at any depth, which implies the folders between. */
static void add_listed(kith_project *project, uint32_t folder, kith_listed entry) {
    const char *start = path_of(&project->assets, folder);
    const char *path = kith_scratch_path(project, start, entry.name);
    if (!path || entry.kind == KITH_FILE_UNREADABLE || strlen(path) <= strlen(start)) {
        return;
    }
    for (const char *at = path + strlen(start) + 1; (at = strchr(at, '/')); at++) {
        folder = add(project, folder, path, (size_t)(at - path),
                     (kith_asset){.folder = true, .listed = true});
    }
    (void)add(project, folder, path, strlen(path),
              (kith_asset){.folder = entry.kind == KITH_FILE_FOLDER});
}

static void list_folder(kith_project *project, uint32_t number) {
    kith_assets *assets = &project->assets;
    const char *folder = path_of(assets, number);
    kith_listing listing = {0};
    (void)kith_source_list(project, folder, &listing);
    for (size_t i = 0; i < listing.entries.count; i++) {
        add_listed(project, number, listing.entries.items[i]);
    }
    KITH_VECTOR_RELEASE(project->allocator, &listing.entries);
    assets->list.items[number - 1].listed = true;
    (void)KITH_APPEND(project, &assets->folders, folder);
}

/* Offers the names in a folder. */
static void suggest(const kith_assets *assets, uint32_t folder, kith_suggestion *suggestion,
                    size_t *budget) {
    if (kith_budget_spend(budget, assets->list.items[folder - 1].count)) {
        for (uint32_t number = assets->list.items[folder - 1].first; number;
             number = assets->list.items[number - 1].next) {
            kith_suggest(suggestion, kith_path_name(path_of(assets, number)));
        }
    }
}

/* The entry of a folder with that name, else, given a budget, one near it. */
static uint32_t step_down(kith_project *project, uint32_t folder, const char *name,
                          size_t *budget) {
    kith_assets *assets = &project->assets;
    if (assets->list.items[folder - 1].folder && !assets->list.items[folder - 1].listed) {
        list_folder(project, folder);
    }
    const char *path = kith_scratch_path(project, path_of(assets, folder), name);
    const uint32_t number = path ? kith_dictionary_find(&assets->paths, path, strlen(path)) : 0;
    if (number || !path || !budget) {
        return number;
    }
    kith_suggestion suggestion = {.typed = name};
    suggest(assets, folder, &suggestion, budget);
    return suggestion.best ? step_down(project, folder, suggestion.best, NULL) : 0;
}

/* The path that is found, from the root. With a budget it may be one that is only near. */
static const char *walk(kith_project *project, const char *root, const char *path, size_t *budget) {
    char *name = kith_scratch_path(project, "", path);
    if (!name || !*name || !kith_path_within(name, "")) {
        return NULL;
    }
    uint32_t number = add(project, 0, root, strlen(root), (kith_asset){.folder = true});
    for (char *slash = name; number && slash; name = slash ? slash + 1 : name) {
        slash = strchr(name, '/');
        if (slash) {
            *slash = '\0';
        }
        number = step_down(project, number, name, budget);
    }
    return number ? path_of(&project->assets, number) + strlen(root) + (*root != '\0') : NULL;
}

static const char *search(kith_project *project, const char *path, size_t *budget) {
    const char *found = NULL;
    for (size_t i = 0; i < project->layout.roots.count && !found; i++) {
        if (project->layout.roots.items[i].role == KITH_ROLE_ASSETS) {
            found = walk(project, project->layout.roots.items[i].path, path, budget);
        }
    }
    return found;
}

bool kith_asset_exists(kith_project *project, const char *path, size_t *budget, const char **near) {
    project->assets.arena.allocator = project->allocator;
    kith_arena_reset(&project->scratch);
    if (search(project, path, NULL)) {
        return true;
    }
    *near = search(project, path, budget);
    return false;
}

void kith_assets_release(kith_assets *assets) {
    const kith_allocator *allocator = assets->arena.allocator;
    kith_dictionary_release(allocator, &assets->paths);
    KITH_VECTOR_RELEASE(allocator, &assets->list);
    KITH_VECTOR_RELEASE(allocator, &assets->folders);
    kith_arena_release(&assets->arena);
}
