/* Objects that free what a C call has made. */
#ifndef KITH_CPP_OWNERS_HPP
#define KITH_CPP_OWNERS_HPP

#include <kith/kith.h>

#include <memory>
#include <utility>

namespace kith {

/* Owns what a `_create` function returns: `Owner<kith_pool, kith_pool_destroy>`. */
template <class T, void (*Destroy)(T *)>
class Owner {
  public:
    Owner() noexcept = default;
    explicit Owner(T *handle) noexcept : handle_(handle) {}
    Owner(Owner &&other) noexcept : handle_(other.release()) {}
    Owner &operator=(Owner &&other) noexcept {
        Destroy(std::exchange(handle_, other.release()));
        return *this;
    }
    ~Owner() {
        Destroy(handle_);
    }

    operator T *() const noexcept {
        return handle_;
    }
    T *release() noexcept {
        return std::exchange(handle_, nullptr);
    }

  private:
    T *handle_ = nullptr;
};

using Diagnostics = Owner<kith_diagnostics, kith_diagnostics_destroy>;
using Snapshot = Owner<kith_snapshot, kith_snapshot_destroy>;
using Pool = Owner<kith_pool, kith_pool_destroy>;

/* A save or a pack in memory. */
struct Buffer : kith_buffer {
    Buffer() noexcept : kith_buffer() {}
    Buffer(Buffer &&other) noexcept : kith_buffer(std::exchange<kith_buffer>(other, {})) {}
    Buffer &operator=(Buffer &&other) noexcept {
        kith_buffer old = std::exchange<kith_buffer>(*this, std::exchange<kith_buffer>(other, {}));
        kith_buffer_release(&old);
        return *this;
    }
    ~Buffer() {
        kith_buffer_release(this);
    }
};

/* How a load, a save or a restore went. True if it succeeded, when `problems` may hold warnings. */
struct [[nodiscard]] Outcome {
    kith_status status;
    Diagnostics problems;

    explicit operator bool() const noexcept {
        return status == KITH_OK;
    }
    /* Prints the problems, if any. True on success: `if (!registry.load("game").print())`. */
    bool print(FILE *stream = stderr) const noexcept {
        kith_diagnostics_print(problems, stream);
        return status == KITH_OK;
    }
};

namespace detail {

/* Makes a call whose last argument receives the problems. */
template <class Call, class... Arguments>
Outcome outcome_of(Call call, Arguments... arguments) noexcept {
    kith_diagnostics *problems = nullptr;
    const kith_status status = call(arguments..., &problems);
    return {status, Diagnostics(problems)};
}

/* Owns something that its world destroys if the world goes first, and is null from then on. */
template <class T, void (*Destroy)(T *)>
class WorldPart {
  public:
    WorldPart() noexcept = default;
    WorldPart(T *handle, std::weak_ptr<const void> world) noexcept
        : handle_(handle), world_(std::move(world)) {}
    WorldPart(WorldPart &&) noexcept = default;
    WorldPart &operator=(WorldPart &&other) noexcept {
        WorldPart old(std::move(other));
        std::swap(handle_, old.handle_);
        world_.swap(old.world_);
        return *this;
    }
    ~WorldPart() {
        Destroy(*this);
    }

    operator T *() const noexcept {
        return world_.expired() ? nullptr : handle_;
    }

  private:
    T *handle_ = nullptr;
    std::weak_ptr<const void> world_;
};

} // namespace detail
} // namespace kith

#endif
