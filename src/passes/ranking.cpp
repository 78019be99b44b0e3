#include "passes/ranking.hpp"

#include "base/sorted.hpp"
#include "passes/results.hpp"
#include "system/bounds.hpp"

namespace wc::routes {
namespace {

// A batch of routes may take this much, but no more than this share of the cap.
constexpr double kBatchBytes = 128 << 20;
constexpr double kBatchShare = 0.2;

class Ranking : public RankedRoutes {
 public:
  Ranking(SharedSystem system, std::unique_ptr<OnwardCounts> onward, Context& context)
      : system_(std::move(system)),
        layers_(*system_->layers),
        onward_(std::move(onward)),
        batch_(batch_for(*system_, onward_->recounts(), context)),
        lease_(context.reserve(batch_.bytes, "the routes being drawn")),
        starts_(onward_->from_starts(context)) {
    for (const Best<Integer>& start : starts_) best_ = std::max(best_, start.merit);
    for (Best<Integer>& start : starts_) start.count = start.merit == best_ ? total_ += start.count : total_;
  }

  [[nodiscard]] int64_t best_merit() const { return best_; }
  [[nodiscard]] const Integer& total() const override { return total_; }
  [[nodiscard]] int64_t lookahead() const override { return batch_.routes; }

  void prepare(std::span<const Integer> ranks, Context& context) override {
    walkers_.clear();
    given_ = 0;
    for (const Integer& rank : ranks) {
      const auto start = std::ranges::upper_bound(starts_, rank, {}, &Best<Integer>::count);
      const Cell cell = system_->start.cells[start - starts_.begin()];
      walkers_.push_back({cell,
                          {cell, layers_.first_at(cell)[0]},
                          start == starts_.begin() ? rank : Integer(rank - start[-1].count),
                          start->merit});
    }
    Pulse pulse(context);
    for (std::vector<Arrival> walking;; walking.clear()) {
      int64_t part = INT64_MAX;
      for (const Walker& walker : walkers_) {
        if (walker.has_arrived) continue;
        walking.push_back(walker.at);
        part = std::min(part, onward_->part_of(walker.at));
      }
      if (walking.empty()) return;
      onward_->load(part, walking, context);
      for (Walker& walker : walkers_) {
        for (; !walker.has_arrived && onward_->part_of(walker.at) == part; pulse(8)) advance(walker);
      }
    }
  }

  void unrank(Integer /*rank*/, Route& route, Context& /*context*/) override {
    const Walker& walker = walkers_[given_++];
    Cell cell = walker.start;
    route.assign(1, cell);
    for (const uint32_t taken : walker.taken) {
      cell = cell + system_->moves[taken / 2].step;
      if (taken % 2 == 1) route.push_back(cell);
    }
  }

 private:
  struct Walker {
    Cell start;
    Arrival at;
    /// Among the routes on from there, all of which have this merit.
    Integer rank;
    int64_t merit = 0;
    /// Twice the move, and 1 more if it lands.
    std::vector<uint32_t> taken{};
    bool has_arrived = false;
  };

  static int after(const LayerMap& map, int layer) {
    return std::ranges::lower_bound(map, layer, {}, &LayerChange::from)->to;
  }

  void land(Walker& walker) const {
    Arrival& at = walker.at;
    if (!system_->board.is_open(at.cell)) at.layer = after(layers_.on_closed, at.layer);
    if (const Mark* mark = layers_.mark_at(at.cell)) at.layer = after(mark->map, at.layer);
    if (system_->objective) walker.merit += system_->price(at.cell) + system_->toll(at.layer);
    if (!system_->counter) return;
    const Counter& counter = *system_->counter;
    const int64_t cost = system_->board.cost(at.cell);
    at.sum = counter.is_cyclic() ? counter.after(at.sum, cost) : at.sum + cost;
  }

  [[nodiscard]] bool may_end(const Walker& walker) const {
    const Arrival& at = walker.at;
    return walker.merit == kNeutralMerit && system_->end.contains(at.cell, system_->board.box) &&
           std::ranges::binary_search(layers_.last_at(at.cell), at.layer) &&
           (!system_->counter || system_->counter->accepts(at.sum)) &&
           (!system_->lengths || system_->lengths->contains(at.steps));
  }

  void advance(Walker& walker) {
    Arrival& at = walker.at;
    if (at.layer < layers_.standing) {
      land(walker);
      walker.has_arrived = may_end(walker) && --walker.rank < 0;
      if (walker.has_arrived) return;
      ++at.steps;
    }
    for (const Transition& transition : items_with(layers_.transitions, &Transition::from, at.layer)) {
      const Move& move = system_->moves[transition.move];
      const Arrival next{at.cell + move.step, transition.to, at.sum, at.steps};
      if (!system_->reach.contains(next.cell) || !layers_.allows(transition, next.cell)) continue;
      if (move.guarded && !(system_->board.is_open({at.cell.row, next.cell.col}) &&
                            system_->board.is_open({next.cell.row, at.cell.col})))
        continue;
      onward_->at(next, count_);
      if (count_.merit != walker.merit || !enter_or_skip(walker.rank, count_.count, transition.ways))
        continue;
      at = next;
      return walker.taken.push_back(static_cast<uint32_t>(2 * transition.move + (transition.lands ? 1 : 0)));
    }
    throw Error(Error::Kind::mismatch,
                "the counts of the routes contradict each other; try another --method");
  }

  SharedSystem system_;
  const Layers& layers_;
  std::unique_ptr<OnwardCounts> onward_;
  Batch batch_;
  Lease lease_;
  /// Each count is of this start's routes and those before it.
  std::vector<Best<Integer>> starts_;
  int64_t best_ = least_merit(*system_);
  Integer total_;
  std::vector<Walker> walkers_;
  size_t given_ = 0;
  Best<Integer> count_;
};

}  // namespace

bool can_rank(const System& system) {
  const Selection& selection = system.selection;
  return system.task == Task::routes && (needs_ranks(selection) || selection.first) &&
         system.start.is_listed() && !system.has(kTwins);
}

Batch batch_for(const System& system, bool recounts, const Context& context) {
  const double moves = most_moves(system) * (system.has(kRays) ? 2 : 1);
  const double count = most_bits(system, system.reach) / 8 + 64;
  const double each = 8 * moves + 2 * count + 384;
  const double room = context.eager() ? 0 : std::min(kBatchBytes, kBatchShare * context.memory_cap());
  const int64_t wanted = system.selection.sample.value_or(system.selection.first.value_or(1));
  const int64_t routes = std::clamp<int64_t>(recounts ? wanted : 1, 1, 3 + static_cast<int64_t>(room / each));
  // Also the route that is handed out, and the starts.
  return {routes, static_cast<double>(routes) * each + 3.0 * sizeof(Cell) * moves +
                      static_cast<double>(system.start.cells.size()) * (2 * count + 128)};
}

Answer rank_routes(const SharedSystem& system, std::unique_ptr<OnwardCounts> onward, Context& context) {
  const auto ranking = std::make_shared<Ranking>(system, std::move(onward), context);
  Answer answer{.routes = select(ranking, system->selection)};
  if (system->objective && ranking->total() > 0)
    report_best(*system->objective, ranking->best_merit(), answer);
  return answer;
}

}  // namespace wc::routes
