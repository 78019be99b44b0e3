#include "base/context.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/flint_caches.hpp"

namespace wc {
namespace {

// Asking the system for its limits costs more than a question this small.
constexpr double kAlwaysFits = 8 << 20;
// Starting and joining a thread takes about 0.1 ms.
constexpr double kSecondsWorthAThread = 5e-4;
constexpr auto kTimeBetweenReports = std::chrono::milliseconds(50);

}  // namespace

Lease& Lease::operator=(Lease&& other) noexcept {
  std::swap(ledger_, other.ledger_);
  std::swap(bytes_, other.bytes_);
  return *this;
}

Lease::~Lease() {
  if (ledger_) *ledger_ -= bytes_;
}

Context::Context(Control control) : control_(std::move(control)) { free_flint_caches_when_thread_ends(); }

int Context::threads_for(double seconds) const {
  const double worthwhile = control_.eager ? INFINITY : seconds / kSecondsWorthAThread;
  if (worthwhile < 2) return 1;
  const int wanted = control_.threads ? *control_.threads : usable_cores();
  return static_cast<int>(std::min<double>(worthwhile, std::min(wanted, threads_with_room())));
}

void Context::poll() {
  if (abandoned_.load(std::memory_order_relaxed)) throw Error(Error::Kind::interrupted, "interrupted");
  if (!control_.timeout && !control_.progress) return;
  const Clock::time_point now = Clock::now();
  if (control_.timeout && std::chrono::duration<double>(now - started_).count() > *control_.timeout) {
    over_limit("no answer within the timeout of {} s; raise --timeout", *control_.timeout);
  }
  if (!control_.progress || std::this_thread::get_id() != owner_) return;
  if (now - last_report_ < kTimeBetweenReports) return;
  last_report_ = now;
  if (!control_.progress(done_.load(std::memory_order_relaxed))) {
    throw Error(Error::Kind::interrupted, "interrupted");
  }
}

void Context::report(double done) {
  done_.store(std::clamp(done, 0.0, 1.0), std::memory_order_relaxed);
  poll();
}

Control Context::share(int parts, std::function<void(double done)> report) {
  return {.threads = parts > 1 ? 1 : control_.threads,
          .memory = (memory_cap() - static_cast<double>(*ledger_)) / parts,
          .progress = [this, report = std::move(report)](double done) { return poll(), report(done), true; },
          .simd = control_.simd,
          .eager = control_.eager,
          .memory_is_obtainable = true};
}

void Context::warn(std::string_view message) const {
  if (control_.warn) control_.warn(message);
}

void Context::inform(std::string_view message) const {
  if (control_.inform) control_.inform(message);
}

double Context::memory_cap() const {
  if (control_.memory_is_obtainable) return *control_.memory;
  if (cap_ < 0) {
    const MemoryRoom room = memory_room();
    highest_cap_ = room.highest_cap;
    cap_ = control_.memory ? std::min(*control_.memory, room.highest_cap) : room.default_cap;
  }
  return cap_;
}

bool Context::could_raise_cap_to(double bytes) const {
  return bytes <= (highest_cap_ < 0 ? memory_room().highest_cap : highest_cap_.load());
}

bool Context::fits(double bytes) const {
  const double total = bytes + static_cast<double>(ledger_->load());
  const bool is_small = total <= std::min(kAlwaysFits, control_.memory.value_or(kAlwaysFits));
  if (is_small && !limited_address_space_) return true;
  return total <= memory_cap();
}

Lease Context::reserve(double bytes, std::string_view what) {
  Lease lease;
  resize(lease, bytes, what);
  return lease;
}

void Context::resize(Lease& lease, double bytes, std::string_view what) {
  const double more = bytes - lease.bytes();
  if (!(more <= 0) && !fits(more)) {
    const double total = more + static_cast<double>(ledger_->load());
    over_limit("{} would take {} of memory in all, over the cap of {}; {}ask a smaller question", what,
               spell_bytes(total), spell_bytes(memory_cap()),
               could_raise_cap_to(total) ? "raise --memory or " : "");
  }
  if (!lease.ledger_) lease.ledger_ = ledger_;
  *lease.ledger_ += static_cast<int64_t>(bytes) - lease.bytes_;
  lease.bytes_ = static_cast<int64_t>(bytes);
}

}  // namespace wc
