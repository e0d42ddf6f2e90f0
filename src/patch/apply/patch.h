/* Live patching: brings the entities of every world of a registry in step with an installation. */
#ifndef KITH_PATCH_APPLY_PATCH_H
#define KITH_PATCH_APPLY_PATCH_H

#include "binding/install.h"
#include "patch/apply/game_changes.h"

#include <kith/reload.h>

/* Does all that can fail, then commits the installation and the worlds' changes, then runs reload
 * hooks and sends messages. On failure nothing has changed, and a diagnostic says why. Fills in the
 * report's counts, and announces its changed definitions. */
kith_status kith_patch_worlds(kith_installation *installation, kith_game_changes *game_changes,
                              bool live_patching, kith_diagnostics *diagnostics,
                              kith_reload_report *report);

#endif
