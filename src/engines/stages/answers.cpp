#include "engines/stages/answers.hpp"

#include "engines/stages/pass.hpp"
#include "passes/ranking.hpp"
#include "passes/results.hpp"

namespace wc::stages {
namespace {

// A sum for each position.
template <class Ring>
class Totals {
 public:
  using Value = typename Ring::Value;

  Totals(const Ground& ground, const Ring& ring, Context& context)
      : ground_(ground),
        ring_(ring),
        context_(context),
        bytes_(static_cast<double>(ground.board.length()) * sizeof(Value)),
        lease_(context.reserve(bytes_, kWhat)) {
    pad_with_zeros(sums_, ground.board.length());
  }

  void add(int64_t at, const Value& count) {
    bytes_ -= Ring::heap_bytes(sums_[at]);
    ring_.add(sums_[at], count);
    if ((bytes_ += Ring::heap_bytes(sums_[at])) > lease_.bytes())
      context_.resize(lease_, 1.05 * bytes_, kWhat);
  }

  void move_into(Results<Ring>& results, const System& system) {
    Pulse pulse(context_);
    ground_.board.for_each([&](Cell cell, int64_t /*phase*/, int64_t at) {
      pulse();
      if (is_atlas(system.task)) return results.put(system.window.index(cell), std::move(sums_[at]));
      if (const std::optional<int64_t> term = system.term_at(cell)) results.add(*term, sums_[at]);
    });
  }

 private:
  static constexpr std::string_view kWhat = "the answer";
  const Ground& ground_;
  Ring ring_;
  Context& context_;
  double bytes_;
  Lease lease_;
  Buffer<Value> sums_;
};

template <class Ring>
Answer numbers_in(const Ring& ring, const System& system, const Schedules& schedules, Context& context) {
  using Value = typename Ring::Value;
  const Task task = system.task;
  const Ground ground(system, context);
  Results<Ring> results(system, ring, system.numbers(), context);
  std::optional<Totals<Ring>> totals;
  if (is_atlas(task) || task == Task::series_along) totals.emplace(ground, ring, context);
  Pass<Ring> pass(system, ground, task == Task::departures ? schedules.backward : schedules.forward, ring,
                  context);
  std::optional<Pass<Ring>> onward;
  if (task == Task::traffic) {
    onward.emplace(system, ground, schedules.backward, ring, context);
    onward->run(true, context, [&](const Place& place, const Value& count) {
      if (onward->is_whole(place) && (ground.traits[place.at] & Ground::kStart) != 0)
        results.keep_as_good_as(count);
    });
  }
  pass.run(false, context, [&](const Place& place, const Value& count) {
    if (onward) {
      if (const Value* rest = onward->find(place)) totals->add(place.at, ring.multiply(count, *rest));
    } else if (totals) {
      if (pass.is_whole(place)) totals->add(place.at, count);
    } else if ((ground.traits[place.at] & Ground::kEnd) != 0 && pass.is_whole(place)) {
      results.add(task == Task::count ? 0 : place.time, count);
    }
  });
  if (totals) totals->move_into(results, system);
  return std::move(results).finish();
}

template <class Ring>
class KeptCounts : public routes::OnwardCounts {
 public:
  KeptCounts(SharedSystem system, std::shared_ptr<const Schedules> schedules, Context& context)
      : system_(std::move(system)),
        schedules_(std::move(schedules)),
        ground_(*system_, context),
        forward_(*system_, ground_, schedules_->forward, {}, context),
        onward_(*system_, ground_, schedules_->backward, {}, context) {}

  std::vector<Best<Integer>> from_starts(Context& context) override {
    onward_.run(true, context, [](const Place& /*place*/, const typename Ring::Value& /*count*/) {});
    std::vector<Best<Integer>> starts;
    for (const Cell cell : system_->start.cells) at({cell}, starts.emplace_back());
    return starts;
  }
  [[nodiscard]] int64_t part_of(const routes::Arrival& /*arrival*/) const override { return 0; }
  void load(int64_t /*part*/, std::span<const routes::Arrival> /*walkers*/, Context& /*context*/) override {}
  [[nodiscard]] bool recounts() const override { return false; }

  void at(const routes::Arrival& arrival, Best<Integer>& count) const override {
    set_zero(count);
    const std::optional<int64_t> at = ground_.board.position(arrival.cell);
    if (!at) return;
    const Clock clock = schedules_->forward.clock;
    const int64_t time = clock == Clock::steps ? arrival.steps : clock == Clock::sum ? arrival.sum : 0;
    forward_.land({*at, arrival.layer, time, clock == Clock::sum ? 0 : arrival.sum},
                  [&](const Place& landed) {
                    const auto* rest = onward_.find(landed);
                    if (rest == nullptr) return;
                    if constexpr (kKeepsBest<Ring>) {
                      count = *rest;
                      Ring::pay(count, landed.layer < system_->layers->standing ? ground_.prices[*at] : 0);
                    } else {
                      count = {kNeutralMerit, *rest};
                    }
                  });
  }

 private:
  SharedSystem system_;
  std::shared_ptr<const Schedules> schedules_;
  Ground ground_;
  /// It is never run: it only lands the walkers.
  Pass<Ring> forward_;
  Pass<Ring> onward_;
};

Answer numbers_of(const System& system, const Schedules& schedules, Context& context) {
  const Arithmetic& arithmetic = system.arithmetic;
  if (!system.objective && arithmetic.is_modular() && arithmetic.modulus.fits_32_bits())
    return numbers_in(NarrowModularRing(arithmetic.modulus), system, schedules, context);
  return with_ring(arithmetic, [&]<class Ring>(const Ring& ring) {
    return system.objective ? numbers_in(BestRing<Ring>{ring}, system, schedules, context)
                            : numbers_in(ring, system, schedules, context);
  });
}

// No count on the way to a number is larger than it, so one below 2^53 was never rounded.
std::optional<Answer> exact_from_floats(System system, const Schedules& schedules, Context& context) {
  system.arithmetic = {Arithmetic::Kind::approx};
  Answer answer = numbers_of(system, schedules, context);
  const auto is_whole = [](Approx count) { return count.exponent == 0 && count.mantissa < 0x1p53; };
  if (system.task == Task::count) {
    if (!is_whole(answer.count.approx())) return {};
    answer.count = Count(Integer(answer.count.approx().mantissa));
    return answer;
  }
  const auto& floats = std::get<std::vector<Approx>>(answer.numbers.values);
  if (!std::ranges::all_of(floats, is_whole)) return {};
  const Lease lease = context.reserve(64 * system.numbers(), "the answer");
  std::vector<Integer> counts(floats.size());
  std::ranges::transform(floats, counts.begin(), &Approx::mantissa);
  answer.numbers = Numbers(std::move(counts));
  return answer;
}

// A route crosses the board at most once in each stage. Ranking sizes its batches by that.
SharedSystem with_bound_on_moves(System system, const Schedule& schedule) {
  const Box& box = system.reach;
  if (schedule.clock == Clock::none)
    system.lengths = {0, std::ssize(schedule.stages) * std::max({box.rows(), box.cols(), box.depth()})};
  return std::make_shared<const System>(std::move(system));
}

}  // namespace

Answer answer_in_stages(const SharedSystem& system, const std::shared_ptr<const Schedules>& schedules,
                        Context& context) {
  if (system->task == Task::routes) {
    std::unique_ptr<routes::OnwardCounts> onward;
    if (system->objective) {
      onward = std::make_unique<KeptCounts<BestRing<ExactRing>>>(system, schedules, context);
    } else {
      onward = std::make_unique<KeptCounts<ExactRing>>(system, schedules, context);
    }
    return routes::rank_routes(with_bound_on_moves(*system, schedules->forward), std::move(onward), context);
  }
  // Without a clock a route has few choices, so the counts are often small.
  if (system->arithmetic.is_exact() && schedules->forward.clock == Clock::none) {
    if (std::optional<Answer> small = exact_from_floats(*system, *schedules, context))
      return std::move(*small);
  }
  return numbers_of(*system, *schedules, context);
}

}  // namespace wc::stages
