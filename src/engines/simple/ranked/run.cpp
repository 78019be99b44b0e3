// One sweep, pass after pass. No two groups share a block, so the threads need no locks, and meet only
// between passes. The first of them writes the next pass while the others begin the present one.
#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/workers.hpp"
#include "engines/simple/ranked/passes.hpp"
#include "engines/simple/ranked/ranked.hpp"

namespace wc::simple {
namespace {

// Fitted to boards of many shapes. The blocks of a site grow about as the square root of its states.
constexpr Work kWorkForEachState = kVectorAddition;
constexpr Work kWorkForEachBlock = 50 * kScalarAddition;
constexpr Work kWorkForEachSite = 200 * kAllocation;
// The steps and transfers that one block of a pass adds to a program, for two passes.
constexpr double kProgramBytesOfABlock = 1536;

int limbs_after(const Site& site, Digits digits) {
  return std::min(digits.limbs, static_cast<int>(site.bits / kLimbBits) + 1);
}

Work site_work(const Sweep& sweep, size_t site, Digits digits) {
  const double words = limbs_after(sweep.sites[site], digits) * digits.bytes_each() / 4.0;
  const double states = sweep.work[site];
  return kWorkForEachSite + std::sqrt(states) * (1 + words) * kWorkForEachBlock +
         states * words * kWorkForEachState;
}

class SweepRun {
 public:
  SweepRun(const Sweep& sweep, Digits digits, int threads, Context& context, Share share)
      : sweep_(sweep),
        digits_(digits),
        threads_(threads),
        context_(context),
        share_(share),
        lane_bytes_(batch_bytes(context.simd())),
        writer_(sweep, lane_bytes_ / digits.bytes_each(), digits.skip_weight != 1, context),
        barrier_(threads) {
    for (int layer = 0; layer < kLayers; ++layer) {
      if (sweep.capacity[layer] < 0) continue;
      Store& store = stores_[layer] = Store(sweep.families[layer], sweep.capacity[layer]);
      while (store.planes.size() < digits.limbs)
        store.planes.emplace_back(store.counts() * digits.bytes_each());
    }
    const uint64_t one = digits.modulus && digits.modulus->largest == 0 ? 0 : 1;
    std::fill_n(stores_[0].planes[0].data(), stores_[0].counts() > 1 ? 2 * digits.bytes_each() : 0,
                std::byte{0});
    std::memcpy(stores_[0].planes[0].data(), &one, digits.bytes_each());
  }

  Integer run() {
    write(stages_[0]);
    run_workers(context_, threads_, [&](int worker) { work(worker); });
    Integer count = 0;
    for (int limb = limbs_ - 1; limb >= 0; --limb) {
      uint64_t value = 0;
      // A finished cycle is the second pattern of the first block.
      const std::byte* const finished = sweep_.families[0].closes
                                            ? &stores_[0].planes[limb][digits_.bytes_each()]
                                            : stores_[kFinalLayer].planes[limb].data();
      std::memcpy(&value, finished, digits_.bytes_each());
      count = (count << kLimbBits) + value;
    }
    return count;
  }

 private:
  struct Stage {
    Pass pass;
    // What its batches have in common.
    Batch batch;
    // The share of the time that is gone after it.
    double done = 0;
    bool is_last = false;
    alignas(64) std::atomic<size_t> next_batch = 0;
  };

  void write(Stage& stage) {
    const size_t first = written_;
    double seconds = 0;
    do {
      seconds += site_work(sweep_, written_, digits_).seconds();
    } while (!sweep_.sites[written_++].closes_pass);
    stage.pass = {};
    stage.pass = writer_.next(std::span(sweep_.sites).subspan(first, written_ - first));
    stage.batch = {.stores = &stores_, .digits = digits_, .limbs_in = limbs_};
    stage.batch.digits.limbs = limbs_ = std::max(limbs_, limbs_after(sweep_.sites[written_ - 1], digits_));
    stage.done = done_ += seconds / all_seconds_;
    stage.is_last = written_ == sweep_.sites.size();
    stage.next_batch = 0;
  }

  void work(int worker) {
    Buffer<std::byte> scratch;
    for (size_t turn = 0;; turn ^= 1) {
      Stage& stage = stages_[turn];
      if (worker == 0 && !stage.is_last) write(stages_[turn ^ 1]);
      Batch batch = stage.batch;
      if (const size_t bytes = stage.pass.kinds[0].program.scratch * batch.digits.limbs * lane_bytes_;
          scratch.size() < bytes) {
        scratch = Buffer<std::byte>();
        scratch.resize(bytes);
      }
      batch.scratch = scratch.data();
      for (size_t number = stage.next_batch++; number < stage.pass.batches.size();
           number = stage.next_batch++) {
        context_.poll();
        stage.pass.fill(number, batch);
        run_batch(batch, context_);
      }
      if (stage.is_last) return;
      if (worker == 0) share_.report(context_, stage.done);
      barrier_.arrive_and_wait(context_);
    }
  }

  const Sweep& sweep_;
  Digits digits_;
  int threads_;
  Context& context_;
  Share share_;
  size_t lane_bytes_;
  PassWriter writer_;
  Barrier barrier_;
  std::array<Store, kLayers> stores_;
  std::array<Stage, 2> stages_;
  double all_seconds_ = sweep_work(sweep_, digits_).seconds();
  // After the passes that are written.
  size_t written_ = 0;
  int limbs_ = 1;
  double done_ = 0;
};

}  // namespace

Integer run_sweep(const Sweep& sweep, Digits digits, int threads, Context& context, Share share) {
  return SweepRun(sweep, digits, threads, context, share).run();
}

double sweep_bytes(const Sweep& sweep, Digits digits, int threads, const Context& context) {
  const int width = std::min(sweep.width(), 64);
  double bytes = 0;
  for (int layer = 0; layer < kLayers; ++layer) {
    const int ports = std::min(sweep.capacity[layer], width);
    if (ports < 0) continue;
    const Family family = sweep.families[layer];
    bytes += family.states(ports) * digits.bytes_each() * digits.limbs + Store::index_bytes(ports);
    if ((layer & kDeferred) != 0) continue;
    // The largest group has every idle port occupied, and its deferred and its new blocks at most double it.
    const int active = std::min(ports, sites_in_a_pass(width) + 1);
    bytes += 2 * family.states(active, ports - active) * batch_bytes(context.simd()) * digits.limbs * threads;
    bytes += PatternTables::bytes(family, ports);
    const double kinds = std::pow((ports - active) / 2.0 + 2, 2);
    bytes += kProgramBytesOfABlock * std::exp2(active) * kinds;
  }
  // The lists of groups and of batches, for two passes.
  return bytes + std::exp2(width) * 2 * sizeof(uint64_t);
}

Work sweep_work(const Sweep& sweep, Digits digits) {
  Work work;
  for (size_t i = 0; i < sweep.sites.size(); ++i) work += site_work(sweep, i, digits);
  return work;
}

}  // namespace wc::simple
