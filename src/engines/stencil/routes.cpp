// Routes by rank. A route's next move needs the counts from the end back, one step later, so these are
// replayed.
#include "engines/stencil/passes.hpp"
#include "passes/ranking.hpp"

namespace wc::stencil {
namespace {

class CountsByTime : public routes::OnwardCounts {
 public:
  CountsByTime(SharedSystem system, const Walks& walks, Context& context)
      : system_(std::move(system)),
        course_(walks, context),
        stencil_(course_, true, context),
        replay_(replay_of(stencil_, walks, context)) {}

  std::vector<Best<Integer>> from_starts(Context& context) override {
    counts_ = &replay_.at(course_.walks.steps, context);
    std::vector<Best<Integer>> starts;
    for (const Cell cell : system_->start.cells) at({cell}, starts.emplace_back());
    return starts;
  }
  [[nodiscard]] int64_t part_of(const routes::Arrival& arrival) const override { return arrival.steps; }
  void load(int64_t part, std::span<const routes::Arrival> /*walkers*/, Context& context) override {
    counts_ = &replay_.at(std::max<int64_t>(course_.walks.steps - part - 1, 0), context);
  }
  void at(const routes::Arrival& arrival, Best<Integer>& count) const override {
    const std::optional<int64_t> position = course_.board.position(arrival.cell);
    const int64_t period = course_.board.period();
    count.merit = kNeutralMerit;
    count.count = 0;
    if (position && *position % period == counts_->phase && course_.sums.contains(arrival.sum))
      counts_->read(ExactRing{}, course_.sheet(arrival.sum, arrival.layer) + *position / period, count.count);
  }
  [[nodiscard]] bool recounts() const override { return true; }

 private:
  SharedSystem system_;
  Course course_;
  Stencil stencil_;
  Replay<Snapshot> replay_;
  const Snapshot* counts_ = nullptr;
};

}  // namespace

Answer routes_of(const SharedSystem& system, const Walks& walks, Context& context) {
  assert(system->arithmetic.is_exact() && !system->has(kRays | kObjective) && !walks.by_cost);
  return routes::rank_routes(system, std::make_unique<CountsByTime>(system, walks, context), context);
}

}  // namespace wc::stencil
