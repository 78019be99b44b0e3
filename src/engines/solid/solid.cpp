// Forward moves on three axes: chooses the order of the axes, and makes each task out of passes.
#include "engines/solid/solid.hpp"

#include <cmath>
#include <utility>

#include "engines/general/survey.hpp"
#include "engines/solid/plane_pass.hpp"
#include "model/reach.hpp"

namespace wc::solid {
namespace {

constexpr double kSecondsForALine = 6e-8;
constexpr double kSecondsForFreshByte = 3e-10;
// Threads meet on every line, and wait for each other at the start of a plane.
constexpr double kSecondsInPlaneWorthSharing = 5e-5;

struct Choice {
  Frame frame;
  int workers = 1;
  Estimate estimate;
};

Choice cost_in(const Frame& frame, const Question& question, const Box& box, const Context& context) {
  const Arithmetic& arithmetic = question.arithmetic;
  const Box turned = frame.to_frame(box);
  const Slices::Size size = Slices(question.board, box, frame.order).rough_size();
  double additions = 1;
  double channels = 1;
  int64_t planes_back = 1;
  for (const Move& move : frame.moves_in(box, question.moves)) {
    additions += move.ray ? 3 : move.ways > 1 ? 4 : 1;
    channels += move.ray ? 1 : 0;
    planes_back = std::max(planes_back, move.step.row);
  }
  // Each unit step of a route starts one of the moves, or goes on along a ray.
  const double bits = general::most_moves(question, box) * std::log2(question.moves.total_ways() + 1) +
                      2 * std::log2(box.volume() + 1);
  const double digits = arithmetic.is_exact() ? 48 + bits / 8 : 0;
  const double addition = arithmetic.is_exact()    ? 6e-9 + bits * 2e-12
                          : arithmetic.is_approx() ? 1.5e-9
                                                   : 0.5e-9;
  const double value = arithmetic.is_modular() ? 8 : 16;
  const double pass = size.lines * kSecondsForALine + size.cells * additions * addition;
  const double planes = static_cast<double>(std::max<int64_t>(turned.rows(), 1));
  const bool shares =
      context.eager() || (pass / planes > kSecondsInPlaneWorthSharing && size.lines > 8 * planes);
  const int workers = shares ? context.threads_for(pass) : 1;

  const auto kept = static_cast<double>(planes_back + workers);
  const double usual_bytes = std::min(kept, planes) * size.cells / planes * channels * value;
  const double widest = static_cast<double>(turned.cols()) *
                        (static_cast<double>(turned.depth()) * (channels * (value + digits) + 1) + 24);
  const double passes = question.task == Task::traffic ? 2 : 1;
  const double answer = question.numbers() * Numbers::bytes_each(arithmetic);
  // Aligning a large buffer to a huge page may double it.
  const auto aligned = [](double bytes) { return bytes + std::min(bytes, 0x1p22); };
  return {frame,
          workers,
          {.seconds = 2e-6 + passes * (pass + usual_bytes * kSecondsForFreshByte +
                                       question.numbers() * (6e-9 + digits * 4e-10)),
           .bytes = aligned(answer) + (passes - 1) * question.numbers() * value +
                    (question.numbers() + workers) * 2 * digits + kept * (aligned(1.25 * widest) + 512) +
                    Roles::bytes(question) + 256.0 * static_cast<double>(question.moves.size()) + 8192,
           .least_bytes = answer + usual_bytes / 2}};
}

std::optional<Choice> choose_frame(const Question& question, const Context& context) {
  const Box box = reach_of(question);
  const auto rank = [&](const Choice& choice) {
    return std::pair(!context.fits(2 * *choice.estimate.least_bytes), choice.estimate.seconds);
  };
  std::optional<Choice> best;
  AxisOrder order = stored_order(3);
  do {
    const std::optional<Frame> frame = Frame::of(order, question.moves);
    if (!frame) continue;
    Choice choice = cost_in(*frame, question, box, context);
    if (!best || rank(choice) < rank(*best)) best = std::move(choice);
    // An atlas is best written in the order that it is stored.
    if (is_atlas(question.task)) break;
  } while (std::ranges::next_permutation(order).found);
  return best;
}

std::optional<Estimate> assess(const Question& question, const Context& context) {
  if (question.board.axes != 3 || !question.heading || !question.rules.only(kStopAtEnd) ||
      question.task == Task::routes) {
    return {};
  }
  const std::optional<Choice> choice = choose_frame(question, context);
  return choice ? std::optional(choice->estimate) : std::nullopt;
}

int64_t slot_of(const Question& question, Cell cell) {
  if (is_atlas(question.task)) return question.window.index(cell);
  const int axis = question.along.row != 0 ? 0 : question.along.col != 0 ? 1 : 2;
  return coordinate(cell - question.start.cells[0], axis) / coordinate(question.along, axis);
}

template <class Ring>
Answer answer_in(const Ring& ring, const Question& question, Context& context) {
  using Value = typename Ring::Value;
  const Choice choice = *choose_frame(question, context);
  const Box box = reach_of(question);
  const bool traffic = question.task == Task::traffic;
  const auto pass = [&](bool backward, const typename PlanePass<Ring>::Reader& read) {
    if (box.empty()) return;
    PlanePass<Ring>(question, box, choice.frame, backward, ring, context)
        .run(choice.workers, read, traffic && backward ? 0.5 : 0, traffic ? 0.5 : 1);
  };
  // Aligned so that threads share no cache line.
  struct alignas(64) Tally {
    Value sum{};
    double digits = 0;
    Lease lease;
  };
  std::vector<Tally> tallies(choice.workers);
  if (question.task == Task::count) {
    pass(false, [&](int worker, Cell /*first*/, Cell /*step*/, std::span<const Value> counts) {
      Value sum = std::move(tallies[worker].sum);
      for (const Value& count : counts) ring.add(sum, count);
      tallies[worker].sum = std::move(sum);
    });
    Value sum{};
    for (const Tally& tally : tallies) ring.add(sum, tally.sum);
    return {.count = Count(std::move(sum))};
  }

  const double each = Numbers::bytes_each(question.arithmetic) + (traffic ? sizeof(Value) : 0);
  const Lease lease = context.reserve(question.numbers() * each, "the answer");
  Numbers numbers = Numbers::zeros(question.arithmetic, static_cast<size_t>(question.numbers()));
  std::vector<Value> arrivals(traffic ? numbers.size() : 0);
  const auto store_by = [&](auto store) {
    return [&, store](int worker, Cell first, Cell step, std::span<const Value> counts) {
      Tally& tally = tallies[worker];
      int64_t slot = slot_of(question, first);
      const int64_t stride = slot_of(question, first + step) - slot;
      for (const Value& count : counts) {
        if ((tally.digits += ring.heap_bytes(count)) > tally.lease.bytes())
          context.resize(tally.lease, 1.05 * tally.digits,
                         "the exact answer (--mod and --approx keep it small)");
        store(std::exchange(slot, slot + stride), count);
      }
    };
  };
  if (traffic) {
    pass(false, store_by([&](int64_t slot, const Value& count) { arrivals[slot] = count; }));
    // Arrivals are freed as they are used, so that the products take their place.
    pass(true, store_by([&](int64_t slot, const Value& count) {
           numbers.set(slot, ring.multiply(std::exchange(arrivals[slot], {}), count));
         }));
  } else {
    pass(question.task == Task::departures,
         store_by([&](int64_t slot, const Value& count) { numbers.set(slot, count); }));
  }
  return {.numbers = std::move(numbers)};
}

Answer run(const Question& question, Context& context) {
  return with_ring(question.arithmetic, [&](const auto& ring) { return answer_in(ring, question, context); });
}

}  // namespace

const Engine kPlanes{
    "planes",
    "count, atlas and series --along for forward moves on three axes, with no rule but --stop-at-end",
    "Fills the box plane by plane and line by line, each cell being the sum of those that lead to it. It "
    "visits only the part of a line that is on the board, and keeps only the planes that the moves reach "
    "back to.",
    assess, run};

}  // namespace wc::solid
