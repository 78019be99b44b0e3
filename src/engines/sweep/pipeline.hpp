// Runs consecutive bands on several threads at once, each trailing the one above it.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "base/workers.hpp"
#include "engines/sweep/feed.hpp"

namespace wc::sweep {

/// What a band leaves for the next, and how far along that is ready.
template <class Data>
class Seam {
 public:
  /// Publishing this says that `data` has its size.
  static constexpr int64_t kAllocated = INT64_MIN + 1;
  static constexpr int64_t kSwept = INT64_MAX - 1;

  Data data;

  void publish(int64_t position) { ready_.store(position, std::memory_order_release); }
  /// For the one band below.
  void await(int64_t position, Context& context) {
    if (seen_ < position)
      wait_until(context, [&] { return (seen_ = ready_.load(std::memory_order_acquire)) >= position; });
  }

 private:
  // Each on its own cache line: one side writes the first, and the other the second.
  alignas(64) std::atomic<int64_t> ready_ = INT64_MIN;
  alignas(64) int64_t seen_ = INT64_MIN;
};

/// Each thread makes a worker, and for its bands calls `worker.sweep(band, above, below)`, where `above`
/// may be null, and then `worker.commit(band)`. The commits run one at a time, in the order of the bands.
/// Returns what the last band leaves. A pass that goes on from there is given it as `before`.
template <class Data, class MakeWorker>
Data run_pipeline(const Layout& layout, int64_t height, int threads, Context& context, MakeWorker make_worker,
                  std::optional<Data> before = {}) {
  constexpr int64_t kCommitted = INT64_MAX;
  Feed feed(layout, height, context);
  std::mutex feeding;
  std::shared_ptr<Seam<Data>> latest;
  if (before) {
    latest = std::make_shared<Seam<Data>>();
    latest->data = std::move(*before);
    latest->publish(kCommitted);
  }
  run_workers(context, threads, [&](int /*thread*/) {
    auto worker = make_worker();
    for (Band band;;) {
      const auto below = std::make_shared<Seam<Data>>();
      std::shared_ptr<Seam<Data>> above;
      {
        const std::lock_guard lock(feeding);
        try {
          if (!feed.next(band)) return;
        } catch (...) {
          feed.close();
          throw;
        }
        above = std::exchange(latest, below);
      }
      fill_bits(band, layout, false, context);
      if (above) above->await(Seam<Data>::kAllocated, context);
      worker.sweep(band, band.restarts ? nullptr : above.get(), *below);
      below->publish(Seam<Data>::kSwept);
      if (above) above->await(kCommitted, context);
      worker.commit(band);
      below->publish(kCommitted);
    }
  });
  return std::move(latest->data);
}

}  // namespace wc::sweep
