// Takes several stages of a stencil through the cache at once, with two arrays and any number of threads.
//
// Stage k reads what stage k - 1 wrote up to `reach` away, and overwrites what stage k - 2 wrote. Each
// thread takes a segment and sweeps along it with every stage trailing the last by `reach`, so that all
// work on a stretch is done while it is in cache. Towards a neighbour each stage stops `reach` shorter, which
// leaves a wedge at each cut. The wedges are filled once all segments are done.
#pragma once

#include <array>

#include "system/flat_board.hpp"

namespace wc::stencil {

inline constexpr int kMostStages = 33;

struct Tiling {
  /// Only these indices are visited.
  const Runs* runs = nullptr;
  int stages = 0;
  int64_t reach = 0;
  /// How far a stage goes before the next one follows.
  int64_t stretch = 0;
  /// Segment s runs from cuts[s] to before cuts[s + 1].
  std::vector<int64_t> cuts;

  [[nodiscard]] int segments() const { return static_cast<int>(cuts.size()) - 1; }

  /// Into at most `workers` segments of about equal work, each long enough to keep its two wedges apart.
  void cut(int workers) {
    cuts.clear();
    if (runs->empty()) return;
    int64_t work = 0;
    for (const Span run : *runs) work += run.size();
    const int64_t shortest = 2 * reach * stages;
    const int64_t end = runs->back().hi + 1;
    cuts.push_back(runs->front().lo);
    auto run = runs->begin();
    int64_t passed = 0;
    for (int worker = 1; worker < workers; ++worker) {
      const int64_t share = work / workers * worker;
      for (; passed + run->size() <= share; ++run) passed += run->size();
      const int64_t at = std::max(run->lo + share - passed, cuts.back() + shortest);
      const int64_t aligned = (at + FlatBoard::kGrain - 1) & -FlatBoard::kGrain;
      if (aligned + shortest <= end) cuts.push_back(aligned);
    }
    cuts.push_back(end);
  }

  /// Both call work(stage, range).
  template <class Work>
  void sweep_segment(int segment, Work work) const {
    if (segment >= segments()) return;
    const int64_t left_slope = segment == 0 ? 0 : reach;
    const int64_t right_slope = segment + 1 == segments() ? 0 : reach;
    const Span whole{cuts[segment], cuts[segment + 1] - 1};
    if (whole.size() <= stretch && segments() == 1) {
      for (int stage = 0; stage < stages; ++stage) {
        for (const Span run : *runs) work(stage, run);
      }
      return;
    }
    std::array<Runs::const_iterator, kMostStages> next{};
    next.fill(std::partition_point(runs->begin(), runs->end(), [&](Span r) { return r.hi < whole.lo; }));
    for (int64_t front = whole.lo; front - (stages - 1) * reach <= whole.hi; front += stretch) {
      for (int stage = 0; stage < stages; ++stage) {
        const int64_t lo = front - stage * reach;
        const Span range = overlap(Span{lo, lo + stretch - 1},
                                   {whole.lo + stage * left_slope, whole.hi - stage * right_slope});
        if (range.empty()) continue;
        while (next[stage] != runs->end() && next[stage]->hi < range.lo) ++next[stage];
        for (auto run = next[stage]; run != runs->end() && run->lo <= range.hi; ++run) {
          work(stage, overlap(*run, range));
        }
      }
    }
  }

  /// The wedge before a segment.
  template <class Work>
  void fill_wedge(int segment, Work work) const {
    if (segment == 0 || segment >= segments()) return;
    for (int stage = 1; stage < stages; ++stage) {
      for_each_part(*runs, {cuts[segment] - stage * reach, cuts[segment] + stage * reach - 1},
                    [&](Span part) { work(stage, part); });
    }
  }
};

}  // namespace wc::stencil
