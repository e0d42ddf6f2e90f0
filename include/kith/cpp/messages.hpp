/* Lambdas as handlers, and topics with a type. See <kith/messages.h>. */
#ifndef KITH_CPP_MESSAGES_HPP
#define KITH_CPP_MESSAGES_HPP

#include <kith/cpp/guard.hpp>

#include <memory>
#include <utility>
#include <vector>

namespace kith {

/* One of the game's topics, whose payload is a T. */
template <class T>
struct Topic : kith_topic {
    static_assert(std::is_trivially_copyable_v<T>, "handlers get a copy of a payload's bytes");
    using Payload = T;
};

namespace detail {

/* A handler. It is held by its owner and by each call under way, so it may end itself. */
class Listener {
  public:
    struct LetGo {
        void operator()(Listener *listener) const noexcept {
            if (--listener->holds_ == 0) {
                delete listener;
            }
        }
    };
    using Hold = std::unique_ptr<Listener, LetGo>;

    Listener() = default;
    Listener(const Listener &) = delete;
    virtual ~Listener() = default;

    static void handle(kith_world *world, const kith_message *message, void *context) noexcept {
        const Hold self(static_cast<Listener *>(context));
        self->holds_++;
        if (!self->muted_) {
            run_callback(world, "a handler", [&] { self->hear(*message); });
        }
    }
    void mute() noexcept {
        muted_ = true;
    }

  private:
    virtual void hear(const kith_message &message) = 0;

    size_t holds_ = 1;
    bool muted_ = false;
};

template <class Handler>
class ListenerOf final : public Listener {
  public:
    explicit ListenerOf(Handler handler) : handler_(std::move(handler)) {}

  private:
    void hear(const kith_message &message) override {
        handler_(message);
    }

    Handler handler_;
};

/* The handlers that have no owner but their world. */
struct Broker {
    kith_world *world = nullptr;
    std::vector<Listener::Hold> kept;
};

} // namespace detail

/* Unsubscribes when it goes, which may be inside its own handler. False if subscribing failed. */
class [[nodiscard]] Subscription {
  public:
    Subscription() noexcept = default;

    template <class Handler>
    Subscription(const std::shared_ptr<detail::Broker> &broker, kith_subscriber subscriber,
                 Handler handler)
        : listener_(new detail::ListenerOf<Handler>(std::move(handler))), broker_(broker) {
        subscriber.handler = detail::Listener::handle;
        subscriber.context = listener_.get();
        handle_ = kith_subscribe(broker->world, &subscriber);
        if (kith_subscription_is_null(handle_)) {
            listener_.reset();
        }
    }

    Subscription(Subscription &&) noexcept = default;
    Subscription &operator=(Subscription &&other) noexcept {
        Subscription old(std::move(other));
        listener_.swap(old.listener_);
        broker_.swap(old.broker_);
        std::swap(handle_, old.handle_);
        return *this;
    }
    ~Subscription() {
        const std::shared_ptr<detail::Broker> broker = broker_.lock();
        /* It is refused in a parallel body, and Kith then still points at the handler. */
        if (listener_ && broker && kith_unsubscribe(broker->world, handle_) != KITH_OK) {
            listener_->mute();
            keep();
        }
    }

    explicit operator bool() const noexcept {
        return listener_ != nullptr;
    }

    /* Leaves it to the world, which frees the handler only when it goes itself. */
    void keep() {
        const std::shared_ptr<detail::Broker> broker = broker_.lock();
        if (listener_ && broker) {
            broker->kept.push_back(std::move(listener_));
        }
    }

  private:
    detail::Listener::Hold listener_;
    std::weak_ptr<detail::Broker> broker_;
    kith_subscription handle_ = {};
};

} // namespace kith

#endif
