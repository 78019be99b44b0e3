// A cell's traffic is the sum, over its states and the times t, of the arrivals at t times the departures
// from t on. Departures come by falling time, so the arrivals are replayed in reverse.
#include <map>

#include "engines/stencil/passes.hpp"

namespace wc::stencil {
namespace {

constexpr int64_t kCellsInBatch = 4096;

template <class Ring>
class Visits {
 public:
  using Value = typename Ring::Value;

  Visits(const Ring& ring, const Course& course, Context& context)
      : ring_(ring),
        course_(course),
        context_(context),
        lease_(context.reserve(
            static_cast<double>(course.board.length() * course.board.period()) * sizeof(Value), kWhat)),
        sums_(course.board.length() * course.board.period()),
        pairs_{course.layers.pairs(false, nullptr), course.layers.pairs(true, nullptr)} {
    for (const Mark& mark : course.layers.marks) {
      const std::optional<int64_t> position = course.board.position(mark.cell);
      if (!position) continue;
      const int64_t place = course.board.place(*position);
      marked_.emplace(place, course.layers.pairs(course.board.open()[place] == 0, &mark));
    }
    const Modulus modulus = course.kernels.modulus;
    if (modulus.fits_32_bits()) narrow_.emplace(modulus);
  }

  void add(const Snapshot& arrivals, const Snapshot& departures) {
    Runs batches;
    double cells = 0;
    for (const Span run : departures.runs) {
      for (int64_t lo = run.lo; lo <= run.hi; lo += kCellsInBatch)
        batches.push_back({lo, std::min(run.hi, lo + kCellsInBatch - 1)});
      cells += static_cast<double>(run.size());
    }
    const auto planes = static_cast<double>(arrivals.planes.size() + departures.planes.size());
    if (std::is_same_v<Ring, ExactRing>)
      context_.resize(lease_, std::max(lease_.bytes(), static_cast<double>(sums_.size()) * (48 + 8 * planes)),
                      kWhat);
    const Work work = cells * planes * static_cast<double>(course_.sheets()) * kModularProduct;
    parallel_for(context_, context_.threads_for(work.seconds()), std::ssize(batches),
                 [&](int64_t batch, int /*worker*/) { add_batch(arrivals, departures, batches[batch]); });
  }

  Answer finish() && {
    const System& system = *course_.walks.system;
    Results<Ring> results(system, ring_, system.window.volume(), context_);
    for (const Value& sum : sums_) results.keep_as_good_as(sum);
    Pulse pulse(context_);
    course_.board.for_each([&](Cell cell, int64_t phase, int64_t index) {
      results.put(system.window.index(cell), std::move(sums_[phase * course_.board.length() + index]));
      pulse();
    });
    return std::move(results).finish();
  }

 private:
  static constexpr std::string_view kWhat = "the traffic";

  void add_product(Value& sum, const Value& a, const Value& b) const {
    if constexpr (std::is_same_v<Ring, ExactRing>) {
      mpz_addmul(sum.get_mpz_t(), a.get_mpz_t(), b.get_mpz_t());
    } else if constexpr (std::is_same_v<Ring, ModularRing>) {
      ring_.add(sum, narrow_ ? narrow_->from(a * b) : ring_.multiply(a, b));
    } else {
      ring_.add(sum, ring_.multiply(a, b));
    }
  }

  void add_batch(const Snapshot& arrivals, const Snapshot& departures, Span batch) {
    const int64_t base = departures.phase * course_.board.length();
    auto mark = marked_.lower_bound(base + batch.lo);
    Pulse pulse(context_);
    Value in{};
    Value out{};
    for (int64_t i = batch.lo; i <= batch.hi; ++i, pulse(course_.sheets())) {
      const bool is_marked = mark != marked_.end() && mark->first == base + i;
      const bool is_closed = course_.board.closed() != nullptr && course_.board.closed()[base + i] != 0;
      for (const auto [from, to] : is_marked ? mark++->second : pairs_[is_closed ? 1 : 0]) {
        for (int64_t sum = course_.sums.lo; sum <= course_.sums.hi; ++sum) {
          arrivals.read(ring_, course_.sheet(sum, to) + i, in);
          departures.read(ring_, course_.sheet(sum, from) + i, out);
          add_product(sums_[base + i], in, out);
        }
      }
    }
  }

  Ring ring_;
  std::optional<NarrowModularRing> narrow_;
  const Course& course_;
  Context& context_;
  Lease lease_;
  /// For each place.
  std::vector<Value> sums_;
  /// On an open cell and on a closed one.
  std::array<LayerMap, 2> pairs_;
  std::map<int64_t, LayerMap> marked_;
};

template <class Ring>
void visit_all_times(const Course& course, Visits<Ring>& visits, Share share, Context& context) {
  const int64_t steps = course.walks.steps;
  Stencil forward(course, false, context);
  // The arrivals have paid for the cell, so the departures must not.
  Stencil backward(course, true, context, true);
  Snapshot departures = backward.first_snapshot(context);
  Replay<Snapshot> arrivals = replay_of(forward, course.walks, context);
  for (int64_t time = steps; time >= 0; --time) {
    visits.add(arrivals.at(time, context), departures);
    if (time > 0) backward.advance(departures, 1, context);
    share.report(context, 1 - static_cast<double>(time) / static_cast<double>(steps + 1));
  }
}

}  // namespace

Answer traffic_of(const Walks& walks, Share share, Context& context) {
  const Course course(walks, context);
  return with_lane_ring(*walks.system, [&](const auto& ring) {
    Visits visits(ring, course, context);
    visit_all_times(course, visits, share, context);
    return std::move(visits).finish();
  });
}

}  // namespace wc::stencil
