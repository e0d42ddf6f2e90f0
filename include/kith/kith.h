/* Everything in kith::runtime. <kith/loader.h> and <kith/reload.h> come on top. */
#ifndef KITH_KITH_H
#define KITH_KITH_H

#include <kith/array.h>
#include <kith/binding.h>
#include <kith/diagnostics.h>
#include <kith/factory.h>
#include <kith/instance.h>
#include <kith/messages.h>
#include <kith/pack.h>
#include <kith/parallel.h>
#include <kith/query.h>
#include <kith/record.h>
#include <kith/registry.h>
#include <kith/relations.h>
#include <kith/save.h>
#include <kith/snapshot.h>
#include <kith/spawner.h>
#include <kith/tree.h>
#include <kith/uid.h>
#include <kith/world.h>

#endif
