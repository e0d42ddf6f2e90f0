/* What the headers that `kith gen --cpp` writes rely on. A game has no need to use any of it. */
#ifndef KITH_CPP_GENERATED_HPP
#define KITH_CPP_GENERATED_HPP

#include <kith/generated.h>
#include <kith/kith.hpp>

namespace kith::detail {

/* Leaves a type that the game has bound already as it is. */
template <class T>
void bind_generated(kith_gen_binder &binder, Registry &registry, const kith_binding &binding) {
    const kith_component_info *known =
        kith_component_describe(registry, kith_component_find(registry, binding.name));
    if (binder.status == KITH_OK && !(known && known->bound) &&
        kith_component_is_null(registry.bind<T>(binding))) {
        binder.status = binder.registry ? registry.error().status : KITH_ERROR_ARGUMENT;
    }
}

} // namespace kith::detail

#endif
