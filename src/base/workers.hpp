// Threads that live for one call, so that a later fork() finds none.
#pragma once

#include <atomic>
#include <functional>
#include <thread>

#include "base/context.hpp"

namespace wc {

/// Runs work(0), ..., work(count - 1) at once, the first on this thread. The first exception makes the
/// others' polls throw, and is rethrown here.
void run_workers(Context& context, int count, const std::function<void(int worker)>& work);

/// Hands the items 0, 1, ... to `workers` threads in order, polling between items.
void parallel_for(Context& context, int workers, int64_t items,
                  const std::function<void(int64_t item, int worker)>& work);

/// Waits for another worker: spins, then yields, then sleeps. It polls, so a failed worker ends the wait.
template <class Ready>
void wait_until(Context& context, Ready ready) {
  constexpr int kSpins = 2000;
  constexpr int kYields = 2000;
  for (int64_t tries = 0; !ready(); ++tries) {
    if (tries < kSpins) continue;
    context.poll();
    if (tries < kSpins + kYields) {
      std::this_thread::yield();
    } else {
      std::this_thread::sleep_for(std::chrono::microseconds(100));
    }
  }
}

/// Like std::barrier, but a worker that fails does not leave the others waiting.
class Barrier {
 public:
  explicit Barrier(int workers) : workers_(workers) {}
  void arrive_and_wait(Context& context) {
    const int64_t goal = (arrived_.fetch_add(1, std::memory_order_acq_rel) / workers_ + 1) * workers_;
    wait_until(context, [&] { return arrived_.load(std::memory_order_acquire) >= goal; });
  }

 private:
  int64_t workers_;
  std::atomic<int64_t> arrived_ = 0;
};

}  // namespace wc
