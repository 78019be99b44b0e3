// One call's threads, caps, progress and cancellation. There is no global state: this value travels.
#pragma once

#include <any>
#include <atomic>
#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <thread>

#include "base/errors.hpp"
#include "base/machine.hpp"

namespace wc {

struct Control {
  std::optional<int> threads{};
  std::optional<double> memory{};
  std::optional<double> timeout{};
  /// Called on the thread that made the Context, up to 20 times a second. False cancels.
  std::function<bool(double done)> progress{};
  /// Gets warnings and hints, one line each.
  std::function<void(std::string_view)> warn{};
  /// Gets what was understood and skipped, for `--verbose` and `explain`.
  std::function<void(std::string_view)> inform{};
  Simd simd = default_simd();
  /// For tests: use every thread and the smallest blocks even on tiny work, so that seams get exercised.
  bool eager = false;
  /// Set when `memory` is a share of another Context's cap. That spares asking the system again.
  bool memory_is_obtainable = false;
  /// Whether large files may be mapped. A mapped file that is cut short raises SIGBUS, which only a
  /// program, not a library, can catch.
  bool maps_files = false;
  /// Set for the terms of a series: an engine may leave work here that the next term can go on from.
  std::shared_ptr<std::any> carried{};
};

/// Memory charged against the cap, given back on destruction. It may outlive its Context.
class Lease {
 public:
  Lease() = default;
  Lease(Lease&& other) noexcept { *this = std::move(other); }
  Lease& operator=(Lease&& other) noexcept;
  ~Lease();

  [[nodiscard]] double bytes() const { return static_cast<double>(bytes_); }

 private:
  friend class Context;
  std::shared_ptr<std::atomic<int64_t>> ledger_;
  int64_t bytes_ = 0;
};

class Context {
 public:
  explicit Context(Control control = {});

  [[nodiscard]] const Control& control() const { return control_; }
  [[nodiscard]] Simd simd() const { return control_.simd; }
  [[nodiscard]] bool eager() const { return control_.eager; }

  /// How many threads are worth starting for work that takes one thread `seconds`.
  [[nodiscard]] int threads_for(double seconds) const;

  /// Throws if the call was cancelled or timed out, or if another worker failed. It costs about 30 ns,
  /// and any thread may call it. Every loop that can run for 100 ms must.
  void poll();
  /// Polls, and records the share of the work that is done. Any thread may call it.
  void report(double done);
  void warn(std::string_view message) const;
  void inform(std::string_view message) const;

  /// The cap that was asked for, or most of what is free; never more than this process can get.
  [[nodiscard]] double memory_cap() const;
  /// Whether a higher `--memory` would make room for `bytes` in all. If not, do not advise it.
  [[nodiscard]] bool could_raise_cap_to(double bytes) const;
  /// Whether `bytes` more would stay under the cap.
  [[nodiscard]] bool fits(double bytes) const;
  /// Charges memory before it is allocated, or throws a limit error that names `what`.
  [[nodiscard]] Lease reserve(double bytes, std::string_view what);
  /// Sets a lease to `bytes` in all.
  void resize(Lease& lease, double bytes, std::string_view what);

  /// For one of `parts` jobs that run side by side, each in a Context of its own: its share of the threads
  /// and of the free memory. The job stops when this Context would.
  [[nodiscard]] Control share(int parts, std::function<void(double done)> report);

  /// While set, `poll` throws, so that workers stop when one of them has failed.
  void set_abandoned(bool abandoned) { abandoned_ = abandoned; }

 private:
  using Clock = std::chrono::steady_clock;

  Control control_;
  std::thread::id owner_ = std::this_thread::get_id();
  Clock::time_point started_ = Clock::now();
  Clock::time_point last_report_ = started_;
  std::shared_ptr<std::atomic<int64_t>> ledger_ = std::make_shared<std::atomic<int64_t>>(0);
  bool limited_address_space_ = !control_.memory_is_obtainable && address_space_is_limited();
  mutable std::atomic<double> cap_ = -1;
  mutable std::atomic<double> highest_cap_ = -1;
  std::atomic<double> done_ = 0;
  std::atomic<bool> abandoned_ = false;
};

/// Polls once in many calls, for loops whose single turns are too short to pay for a poll.
class Pulse {
 public:
  explicit Pulse(Context& context) : context_(context) {}
  void operator()(int64_t work = 1) {
    if ((left_ -= work) > 0) return;
    left_ = kWorkBetweenPolls;
    context_.poll();
  }

 private:
  static constexpr int64_t kWorkBetweenPolls = 1 << 14;
  Context& context_;
  int64_t left_ = kWorkBetweenPolls;
};

}  // namespace wc
