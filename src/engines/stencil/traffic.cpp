// A cell's traffic is the sum, over the times t, of its arrivals at t and its departures from t on.
// Departures come by falling time, so arrivals must be replayed in reverse. A few saved layers, placed by
// Griewank's binomial rule, do that: with s of them, C(s + r, r) steps are each taken r times.
#include <cmath>

#include "engines/stencil/passes.hpp"
#include "engines/stencil/tape_answer.hpp"

namespace wc::steps {
namespace {

constexpr int64_t kCellsInBatch = 4096;

// How far past the last saved layer to save the next one, to replay `layers` with `slots` more of them.
int64_t stride_to_save(int64_t layers, int slots) {
  if (slots == 1) return layers - 1;
  double with_all = 1;
  double with_one_less = 1;
  for (double repeats = 1; with_all < static_cast<double>(layers); ++repeats) {
    with_all = with_all * (slots + repeats) / repeats;
    with_one_less = with_one_less * (slots - 1 + repeats) / repeats;
  }
  return std::max<int64_t>(1, layers - std::llround(with_one_less));
}

int slots_that_fit(const Walks& walks, const Tape& tape, const Context& context) {
  if (context.eager()) return 2;
  const Cost cost = cost_of(walks);
  const double each = Numbers::bytes_each(walks.system->arithmetic) * static_cast<double>(tape.length());
  int slots = kMostSavedLayers;
  while (slots > kFewestSavedLayers && !context.fits((slots + 4) * cost.planes * each)) --slots;
  return slots;
}

void add_product(const ExactRing& /*ring*/, Integer& sum, const Integer& a, const Integer& b) {
  mpz_addmul(sum.get_mpz_t(), a.get_mpz_t(), b.get_mpz_t());
}

template <class Ring, class Value>
void add_product(const Ring& ring, Value& sum, const Value& a, const Value& b) {
  ring.add(sum, ring.multiply(a, b));
}

template <class Ring>
void add_visits(const Ring& ring, typename Ring::Value* sums, const Layer& arrivals, const Layer& departures,
                Context& context) {
  Runs batches;
  double cells = 0;
  for (const Span run : departures.runs) {
    for (int64_t lo = run.lo; lo <= run.hi; lo += kCellsInBatch) {
      batches.push_back({lo, std::min(run.hi, lo + kCellsInBatch - 1)});
    }
    cells += static_cast<double>(run.size());
  }
  constexpr double kSecondsForAProduct = 4e-9;
  const auto planes = static_cast<double>(arrivals.planes.size() + departures.planes.size());
  parallel_for(context, context.threads_for(kSecondsForAProduct * cells * planes), std::ssize(batches),
               [&](int64_t batch, int /*worker*/) {
                 typename Ring::Value in{};
                 typename Ring::Value out{};
                 for (int64_t i = batches[batch].lo; i <= batches[batch].hi; ++i) {
                   arrivals.read(ring, i, in);
                   departures.read(ring, i, out);
                   add_product(ring, sums[i], in, out);
                 }
               });
}

template <class Ring>
Numbers traffic_in(const Ring& ring, const Walks& walks, Share share, Context& context) {
  using Value = typename Ring::Value;
  const Course course(walks, context);
  const Tape& tape = course.tape;
  const int64_t places = tape.length() * tape.period();
  Lease lease = context.reserve(static_cast<double>(places) * sizeof(Value), "the traffic");
  std::vector<Value> sums(places);
  {
    Stencil forward(course, false, context);
    Stencil backward(course, true, context);
    Layer departures = backward.first_layer();
    const int slots = slots_that_fit(walks, tape, context);
    std::vector<Layer> saved;
    saved.push_back(forward.first_layer());
    for (int64_t time = walks.steps; time >= 0; --time) {
      while (saved.back().time < time) {
        const int free = slots + 1 - static_cast<int>(saved.size());
        saved.push_back(saved.back().copy(context));
        forward.advance(saved.back(), stride_to_save(time - saved.back().time + 1, free));
      }
      if (std::is_same_v<Ring, ExactRing>) {
        const double each =
            48 + 8 * static_cast<double>(saved.back().planes.size() + departures.planes.size());
        context.resize(lease, std::max(lease.bytes(), static_cast<double>(places) * each), "the traffic");
      }
      add_visits(ring, sums.data() + departures.phase * tape.length(), saved.back(), departures, context);
      saved.pop_back();
      if (time > 0) backward.advance(departures, 1);
      context.report(share.at(1 - static_cast<double>(time) / static_cast<double>(walks.steps + 1)));
    }
  }
  return gather(*walks.system, Task::traffic, tape, ring, context,
                [&](int64_t phase, int64_t index, Value& value) {
                  std::swap(value, sums[phase * tape.length() + index]);
                });
}

}  // namespace

Numbers traffic_of(const Walks& walks, Share share, Context& context) {
  return with_ring(walks.system->arithmetic,
                   [&](const auto& ring) { return traffic_in(ring, walks, share, context); });
}

}  // namespace wc::steps
