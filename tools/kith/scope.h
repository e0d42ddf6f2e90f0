/* Which project a call means, and the part of it that `kith validate PATH...` asks about. Files are
 * told apart by identity, so any spelling of a path will do. */
#ifndef KITH_CLI_SCOPE_H
#define KITH_CLI_SCOPE_H

#include "project.h"

/* Whether a folder has a manifest or one of the default folders. */
bool kith_cli_looks_like_project(const kith_cli_call *call, const char *folder);

/* If the working directory is no project but lies in one, writes that one's path. */
bool kith_cli_find_project_above(const kith_cli_call *call, kith_text *folder);

/* If the call's path is a project's folder that a manifest further up reads too, loads that game
 * into the zeroed project. Otherwise false, with nothing to close. */
bool kith_cli_load_game_of_mod(const kith_cli_call *call, kith_cli_project *project,
                               kith_cli_exit *result);

/* If the call's path is a folder within another project, says how to check it as that one's mod. */
void kith_cli_hint_game_above(const kith_cli_call *call);

/* Loads the project that the call's paths belong to: --project if given, else one found around the
 * first path. Reports a path that the project does not read. Close the project either way. */
kith_cli_exit kith_cli_load_around(const kith_cli_call *call, kith_cli_project *project);

/* Adds the diagnostics that point at the call's paths, those that concern the whole project, and
 * the errors that kept those paths from being checked. */
void kith_cli_keep_in_scope(const kith_cli_call *call, const kith_cli_project *project,
                            kith_diagnostics *kept);

#endif
