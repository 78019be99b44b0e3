#include "base/context.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace wc {
namespace {

// The rest is left to the allocator's slack, the stacks and the output.
constexpr double kShareOfUsableMemory = 0.8;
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

Context::Context(Control control) : control_(std::move(control)) {}

int Context::threads_for(double seconds) const {
  const double worthwhile = control_.eager ? INFINITY : seconds / kSecondsWorthAThread;
  if (worthwhile < 2) return 1;
  return static_cast<int>(
      std::min<double>(worthwhile, control_.threads ? *control_.threads : usable_cores()));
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
  if (control_.memory) return *control_.memory;
  if (default_cap_ < 0) default_cap_ = kShareOfUsableMemory * usable_memory();
  return default_cap_;
}

bool Context::fits(double bytes) const {
  const double total = bytes + static_cast<double>(ledger_->load());
  return (!control_.memory && total <= kAlwaysFits) || total <= memory_cap();
}

Lease Context::reserve(double bytes, std::string_view what) {
  Lease lease;
  resize(lease, bytes, what);
  return lease;
}

void Context::resize(Lease& lease, double bytes, std::string_view what) {
  const double more = bytes - lease.bytes();
  if (!(more <= 0) && !fits(more)) {
    over_limit(
        "{} would take {} of memory in all, over the cap of {}; raise --memory or ask a smaller question",
        what, spell_bytes(more + static_cast<double>(ledger_->load())), spell_bytes(memory_cap()));
  }
  if (!lease.ledger_) lease.ledger_ = ledger_;
  *lease.ledger_ += static_cast<int64_t>(bytes) - lease.bytes_;
  lease.bytes_ = static_cast<int64_t>(bytes);
}

}  // namespace wc
