// One sweep, as passes over the stores. A pass applies a few sites to each group of blocks while the group is
// in cache. Groups with equally many idle strands on each side share a program and are batched into lanes.
// No two groups share a block, so threads need no locks.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "base/workers.hpp"
#include "engines/simple/ranked/ranked.hpp"

namespace wc::simple {
namespace {

// Fitted to boards of many shapes. The blocks of a site grow about as the square root of its states.
constexpr double kSecondsForEachState = 0.33e-9;
constexpr double kSecondsForEachBlock = 5e-8;
constexpr double kSecondsForEachSite = 6e-6;
// The steps and transfers that one block of a pass adds to a program.
constexpr double kProgramBytesOfABlock = 1024;

int limbs_after(const Site& site, Digits digits) {
  return std::min(digits.limbs, static_cast<int>(site.bits / kLimbBits) + 1);
}

double site_seconds(const Sweep& sweep, size_t site, Digits digits) {
  const double words = limbs_after(sweep.sites[site], digits) * digits.bytes_each() / 4.0;
  const double states = sweep.work[site];
  return kSecondsForEachSite + kSecondsForEachBlock * std::sqrt(states) * (1 + words) +
         kSecondsForEachState * states * words;
}

// The slot of each port in frontier order, as a bit. The port that a deferred state lacks has none.
using Slots = std::vector<uint32_t>;

uint32_t slots_of(const uint32_t* slots, uint32_t ports) {
  uint32_t set = 0;
  for (; ports != 0; ports &= ports - 1) set |= slots[std::countr_zero(ports)];
  return set;
}

// The groups that share a program.
struct Kind {
  Program program;
  // Which idle ports are occupied in each.
  std::vector<uint32_t> groups;
};

class Passes {
 public:
  Passes(const Sweep& sweep, Digits digits, int threads, Context& context, Share share)
      : sweep_(sweep),
        most_digits_(digits),
        digits_{digits.modulus, 1, digits.skip_weight},
        context_(context),
        share_(share),
        scratch_(threads) {}

  Integer run() {
    grow_stores(1);
    const uint64_t one = digits_.modulus && digits_.modulus->largest == 0 ? 0 : 1;
    std::memcpy(stores_[0].planes[0].data(), &one, digits_.bytes_each());
    const std::span<const Site> sites = sweep_.sites;
    const double all_seconds = sweep_seconds(sweep_, most_digits_);
    size_t first = 0;
    double work = 0;
    double seconds = 0;
    for (size_t i = 0; i < sites.size(); ++i) {
      work += sweep_.work[i];
      seconds += site_seconds(sweep_, i, most_digits_);
      if (!sites[i].closes_pass) continue;
      pass(sites.subspan(first, i + 1 - first), std::exchange(work, 0));
      share_.report(context_, seconds / all_seconds);
      first = i + 1;
    }
    Integer count = 0;
    for (int limb = digits_.limbs - 1; limb >= 0; --limb) {
      uint64_t value = 0;
      std::memcpy(&value, stores_[kFinalLayer].planes[limb].data(), digits_.bytes_each());
      count = (count << kLimbBits) + value;
    }
    return count;
  }

 private:
  void grow_stores(uint8_t layers) {
    for (int layer = 0; layer < kLayers; ++layer) {
      if ((layers >> layer & 1) == 0) continue;
      Store& store = stores_[layer];
      if (store.planes.empty()) store = Store(sweep_.families[layer], sweep_.capacity[layer]);
      while (store.planes.size() < digits_.limbs)
        store.planes.emplace_back(store.counts() * digits_.bytes_each());
    }
  }

  [[nodiscard]] size_t patterns(int layer, int strands) const {
    return static_cast<size_t>(sweep_.families[layer].patterns(strands));
  }

  // Idle ports keep their slots, which is what keeps the groups apart. New ports take the lowest free ones.
  [[nodiscard]] Slots slots_after(int layer, int left, int right, const Site& last) const {
    Slots slots(last.ports, 0);
    if ((layers_ >> layer & 1) != 0) {
      std::copy_n(slots_[layer].begin(), left, slots.begin());
      std::copy_n(slots_[layer].rbegin(), right, slots.rbegin());
    }
    uint32_t taken = 0;
    for (const uint32_t slot : slots) taken |= slot;
    const int fork = (layer & kDeferred) != 0 ? last.place + int{last.after_fork} : -1;
    for (int port = 0; port < last.ports; ++port) {
      if (slots[port] != 0 || port == fork) continue;
      slots[port] = ~taken & (taken + 1);
      taken |= slots[port];
    }
    return slots;
  }

  Program program_of(const Recipe& recipe, int first_port, int left_strands, int idle_strands) {
    Program program;
    std::vector<size_t> places{0};
    for (const Recipe::Register& shape : recipe.registers) {
      places.push_back(places.back() + patterns(shape.layer, idle_strands + shape.strands));
    }
    program.scratch = places.back();
    const auto size_of = [&](int place) { return places[place + 1] - places[place]; };
    const auto bind = [&](const std::vector<Recipe::Binding>& blocks,
                          const std::array<Slots, kLayers>& slots) {
      std::vector<Program::Transfer> transfers;
      transfers.reserve(blocks.size());
      for (const auto& [layer, ports, place] : blocks) {
        transfers.push_back({layer, slots_of(slots[layer].data() + first_port, ports),
                             idle_strands + std::popcount(ports), places[place], size_of(place)});
      }
      return transfers;
    };
    program.loads = bind(recipe.inputs, slots_);
    program.stores = bind(recipe.outputs, next_slots_);
    program.steps.reserve(recipe.steps.size());
    for (const Recipe::Step& step : recipe.steps) {
      Program::Step bound{step.action, places[step.to], places[step.from], size_of(step.to)};
      if (step.change != Change::none) {
        const Recipe::Register from = recipe.registers[step.from];
        const std::vector<RankPair>& table =
            tables_.table(sweep_.families[from.layer], sweep_.families[recipe.registers[step.to].layer],
                          idle_strands + from.strands, step.change, left_strands + step.place);
        bound.size = table.size();
        bound.table = table.data();
      }
      if (bound.size > 0) program.steps.push_back(bound);
      pulse_(static_cast<int64_t>(bound.size));
    }
    return program;
  }

  // The largest groups first, so that the threads finish together.
  std::vector<Kind> kinds_of(std::span<const Site> sites, int left, int right) {
    const bool weighs = digits_.skip_weight != 1;
    const std::array<Recipe, 2> recipes{recipe_for(sites, layers_, 0, weighs),
                                        recipe_for(sites, layers_, 1, weighs)};
    std::vector<Kind> kinds((left + 1) * (right + 1));
    for (int i = 0; i < kinds.size(); ++i) {
      const int strands = i / (right + 1) + i % (right + 1);
      kinds[i].program = program_of(recipes[strands % 2], left, i / (right + 1), strands);
    }
    for (uint32_t idle = 0; idle < 1U << (left + right); ++idle) {
      const int on_right = std::popcount(idle >> left);
      kinds[(std::popcount(idle) - on_right) * (right + 1) + on_right].groups.push_back(idle);
    }
    std::ranges::sort(kinds, std::greater(), [](const Kind& kind) { return kind.program.scratch; });
    return kinds;
  }

  void pass(std::span<const Site> sites, double work) {
    const Site& last = sites.back();
    const int left = sites[0].place;
    const int right = last.ports - last.place - last.ports_out();
    const int limbs_in =
        std::exchange(digits_.limbs, std::max(digits_.limbs, limbs_after(last, most_digits_)));
    grow_stores(last.layers);
    std::array<Slots, kLayers> idle_slots;
    for (int layer = 0; layer < kLayers; ++layer) {
      if (last.has_layer(layer)) next_slots_[layer] = slots_after(layer, left, right, last);
      if (((last.layers | layers_) >> layer & 1) == 0) continue;
      Slots& idle = idle_slots[layer] = last.has_layer(layer) ? next_slots_[layer] : slots_[layer];
      idle.erase(idle.begin() + left, idle.end() - right);
    }
    const std::vector<Kind> kinds = kinds_of(sites, left, right);
    const size_t lanes = batch_bytes(context_.simd()) / digits_.bytes_each();
    std::vector<std::pair<const Kind*, size_t>> batches;
    for (const Kind& kind : kinds) {
      for (size_t i = 0; i < kind.groups.size(); i += lanes) batches.emplace_back(&kind, i);
    }
    const size_t scratch_bytes = kinds[0].program.scratch * digits_.limbs * batch_bytes(context_.simd());
    const int threads = std::min(static_cast<int>(scratch_.size()),
                                 context_.threads_for(work * digits_.limbs * kSecondsForEachState));
    parallel_for(context_, threads, std::ssize(batches), [&](int64_t item, int worker) {
      const auto [kind, first] = batches[item];
      if (scratch_[worker].size() < scratch_bytes) {
        scratch_[worker] = Buffer<std::byte>();
        scratch_[worker].resize(scratch_bytes);
      }
      Batch batch{&kind->program, &stores_, digits_, limbs_in, {}, scratch_[worker].data()};
      for (int layer = 0; layer < kLayers; ++layer) {
        for (size_t lane = 0; lane < lanes && !idle_slots[layer].empty(); ++lane) {
          const uint32_t group = kind->groups[std::min(first + lane, kind->groups.size() - 1)];
          batch.idle[layer][lane] = slots_of(idle_slots[layer].data(), group);
        }
      }
      run_batch(batch, context_);
    });
    slots_.swap(next_slots_);
    layers_ = last.layers;
  }

  const Sweep& sweep_;
  Digits most_digits_;
  Digits digits_;
  Context& context_;
  Pulse pulse_{context_};
  Share share_;
  uint8_t layers_ = 1;
  std::array<Store, kLayers> stores_;
  std::array<Slots, kLayers> slots_;
  std::array<Slots, kLayers> next_slots_;
  std::vector<Buffer<std::byte>> scratch_;
  PatternTables tables_;
};

}  // namespace

Integer run_sweep(const Sweep& sweep, Digits digits, int threads, Context& context, Share share) {
  return Passes(sweep, digits, threads, context, share).run();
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
  // The lists of groups and of batches.
  return bytes + std::exp2(width) * 2 * sizeof(uint64_t);
}

double sweep_seconds(const Sweep& sweep, Digits digits) {
  double seconds = 0;
  for (size_t i = 0; i < sweep.sites.size(); ++i) seconds += site_seconds(sweep, i, digits);
  return seconds;
}

}  // namespace wc::simple
