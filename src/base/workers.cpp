#include "base/workers.hpp"

#include <algorithm>
#include <exception>
#include <system_error>
#include <vector>

#include "base/flint_caches.hpp"

namespace wc {

void run_workers(Context& context, int count, const std::function<void(int)>& work) {
  if (count <= 1) return work(0);
  std::exception_ptr failure;
  std::atomic_flag failed;
  const auto guarded = [&](const auto& action) {
    try {
      action();
    } catch (...) {
      if (!failed.test_and_set()) failure = std::current_exception();
      context.set_abandoned(true);
    }
  };
  std::atomic<int> finished = 0;
  std::vector<std::jthread> threads;
  guarded([&] {
    try {
      for (int worker = 1; worker < count; ++worker) {
        threads.emplace_back([&, worker] {
          free_flint_caches_when_thread_ends();
          guarded([&] { work(worker); });
          ++finished;
        });
      }
    } catch (const std::system_error& error) {
      over_limit("cannot start {} threads ({}); lower --threads", count, error.what());
    }
    work(0);
    // Only this thread hears of a cancellation, so it polls rather than blocks.
    wait_until(context, [&] { return finished == count - 1; });
  });
  threads.clear();
  if (!failure) return;
  context.set_abandoned(false);
  std::rethrow_exception(failure);
}

void parallel_for(Context& context, int workers, int64_t items,
                  const std::function<void(int64_t, int)>& work) {
  std::atomic<int64_t> next = 0;
  run_workers(context, static_cast<int>(std::min<int64_t>(workers, items)), [&](int worker) {
    for (int64_t item = next++; item < items; item = next++) {
      context.poll();
      work(item, worker);
    }
  });
}

}  // namespace wc
