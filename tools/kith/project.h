/* Opening the project that a command works on. */
#ifndef KITH_CLI_PROJECT_H
#define KITH_CLI_PROJECT_H

#include "base/arena.h"
#include "command.h"
#include "persist/inspect/inspect.h"

#include <kith/diagnostics.h>
#include <kith/loader.h>

typedef struct kith_cli_project {
    kith_registry *registry;
    /* The loader's view of the files, for origins. NULL if the project is a pack. */
    struct kith_project *source;
    kith_diagnostics *diagnostics;
} kith_cli_project;

/* By its signature, or by its name, so that a damaged pack is reported as one. */
kith_format kith_cli_format_of(const char *path);

/* From one absolute path to another. NULL when memory runs out. */
const char *kith_cli_path_between(kith_arena *arena, const char *from, const char *to);

/* The options that load a folder or a moddable pack with the call's --mod. What they point to is in
 * the arena or the call. False when memory runs out. */
bool kith_cli_load_options(const kith_cli_call *call, const char *path, kith_arena *arena,
                           kith_load_options *options);

/* Loads a folder or a pack and keeps its diagnostics. Close the project whatever the result. */
kith_cli_exit kith_cli_project_load(const kith_cli_call *call, const char *path,
                                    kith_cli_project *project);
void kith_cli_project_close(kith_cli_project *project);

/* The body of most commands: loads the call's project, prints its diagnostics on standard error,
 * and if it is valid runs `work` on it. With --keep-going, it runs on what errors leave of it. */
typedef kith_cli_exit (*kith_cli_work)(kith_cli_call *call, kith_cli_project *project);
kith_cli_exit kith_cli_with_project(kith_cli_call *call, kith_cli_work work);

/* Prints diagnostics in the call's format. */
void kith_cli_print_diagnostics(const kith_cli_call *call, const kith_diagnostics *diagnostics,
                                FILE *stream);

/* The same on standard error, if there are any. */
void kith_cli_print_problems(const kith_cli_call *call, const kith_diagnostics *diagnostics);

/* The exit status that the result of a load stands for. */
kith_cli_exit kith_cli_exit_of(kith_status status);

/* Whether --keep-going has no such definition to give. If so, the text form has said it. */
bool kith_cli_is_left_out(const kith_cli_call *call, const kith_registry *registry, const char *id);

/* A definition or a child by the id that a user typed. Reports an unknown one, and gives NULL. */
const kith_entity_static_data *kith_cli_find_definition(const kith_registry *registry,
                                                        const char *id);

#endif
