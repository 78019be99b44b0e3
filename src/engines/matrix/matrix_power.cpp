// Very many steps on a small board, by squaring the matrix of moves. It divides nowhere, so it serves
// exact counts that grow slowly, and approximate ones, which it works out to 128 bits.
#include <bit>
#include <cmath>

#include "engines/matrix/move_graph.hpp"
#include "engines/recurrence/recurrence.hpp"
#include "engines/stencil/stencil.hpp"
#include "engines/stencil/tape_answer.hpp"

namespace wc::recurrence {
namespace {

// Few boards this large leave a small matrix, but looking for one takes under a second.
constexpr double kMostMovesOnBoard = 1 << 24;
// The exponent of an Approx has 63 bits.
constexpr double kMostApproxBits = 0x1p62;
// The power, the sum for traffic, and the products that replace them.
constexpr double kMatrices = 5;

// Rounding errors double with each squaring, so a double would have no right digit left after 2^53 steps.
struct WideRing {
  struct Value {
    mpf_class real{0, 128};
  };
  static Value from(uint64_t n) { return {mpf_class(n, 128)}; }
  static void add(Value& sum, const Value& term) { sum.real += term.real; }
  static Value multiply(const Value& a, const Value& b) { return {mpf_class(a.real * b.real, 128)}; }
  static double heap_bytes(const Value& /*value*/) { return 64; }
};

bool is_zero(const WideRing::Value& value) { return value.real == 0; }
using wc::is_zero;

Approx narrowed(const WideRing::Value& value) {
  long exponent = 0;
  const double mantissa = mpf_get_d_2exp(&exponent, value.real.get_mpf_t());
  return {mantissa, exponent};
}
template <class Value>
Value narrowed(const Value& value) {
  return value;
}

template <class Ring>
class MatrixPower {
 public:
  using Value = typename Ring::Value;

  // One more node, with a loop, lets a walk wait before it starts: that is "at most t moves".
  MatrixPower(const Ring& ring, const MoveGraph& graph, bool at_most, Context& context)
      : ring_(ring),
        context_(context),
        size_(graph.positions.size() + 1),
        starts_(graph.starts),
        ends_(graph.ends) {
    charge(Ring::heap_bytes(Value{}));
    moves_.resize(size_ * size_);
    for (const auto& edge : graph.edges) moves_[edge.from * size_ + edge.to] = ring.from(edge.ways);
    if (!at_most) return;
    const auto waiting = static_cast<int32_t>(size_ - 1);
    starts_.push_back(waiting);
    for (const int32_t start : starts_) moves_[waiting * size_ + start] = ring.from(1);
  }

  /// One count for each node.
  std::vector<Value> arrivals(uint64_t steps) {
    raise(steps, false);
    std::vector<Value> counts(size_);
    for (const int32_t start : starts_) {
      for (size_t node = 0; node < size_; ++node) ring_.add(counts[node], power_[start * size_ + node]);
    }
    return counts;
  }

  /// A visit splits a walk in two. Joining its end to its start by one special move gives a closed walk.
  std::vector<Value> traffic(uint64_t steps) {
    raise(steps + 1, true);
    std::vector<Value> counts(size_);
    for (size_t node = 0; node < size_; ++node) counts[node] = once_joined_[node * size_ + node];
    return counts;
  }

 private:
  using Matrix = std::vector<Value>;

  void charge(double heap_each) {
    context_.resize(lease_, kMatrices * static_cast<double>(size_ * size_) * (sizeof(Value) + heap_each),
                    "the matrix of moves (--mod would not need it)");
  }

  Matrix product(const Matrix& a, const Matrix& b, Matrix sum = {}) {
    sum.resize(size_ * size_);
    const int workers = context_.threads_for(1e-8 * static_cast<double>(size_ * size_ * size_));
    parallel_for(context_, workers, static_cast<int64_t>(size_), [&](int64_t row, int /*worker*/) {
      for (size_t via = 0; via < size_; ++via) {
        const Value& first = a[row * size_ + via];
        if (is_zero(first)) continue;
        context_.poll();
        for (size_t col = 0; col < size_; ++col) {
          const Value& second = b[via * size_ + col];
          if (!is_zero(second)) ring_.add(sum[row * size_ + col], ring_.multiply(first, second));
        }
      }
    });
    return sum;
  }

  // `once_joined_` counts the walks with exactly one special move, from an end to a start.
  void raise(uint64_t exponent, bool with_joins) {
    Matrix joins(with_joins ? size_ * size_ : 0);
    for (size_t i = 0; with_joins && i < ends_.size(); ++i) {
      for (const int32_t start : starts_) joins[ends_[i] * size_ + start] = ring_.from(1);
    }
    once_joined_ = Matrix(joins.size());
    power_ = Matrix(size_ * size_);
    for (size_t node = 0; node < size_; ++node) power_[node * size_ + node] = ring_.from(1);
    const int bits = std::bit_width(exponent);
    for (int bit = bits - 1; bit >= 0; --bit) {
      double longest = 0;
      for (const Value& value : power_) longest = std::max(longest, Ring::heap_bytes(value));
      charge(2 * longest);
      if (with_joins) once_joined_ = product(power_, once_joined_, product(once_joined_, power_));
      power_ = product(power_, power_);
      if ((exponent >> bit & 1) != 0) {
        if (with_joins) once_joined_ = product(moves_, once_joined_, product(joins, power_));
        power_ = product(moves_, power_);
      }
      context_.report(1 - static_cast<double>(bit) / bits);
    }
  }

  Ring ring_;
  Context& context_;
  size_t size_;
  std::vector<int32_t> starts_;
  std::vector<int32_t> ends_;
  Lease lease_;
  Matrix moves_;
  Matrix power_;
  Matrix once_joined_;
};

template <class Ring, class AnswerRing>
Answer answer_by_powers(const Ring& ring, const AnswerRing& answer_ring, const System& system,
                        const steps::Tape& tape, const MoveGraph& graph, Context& context) {
  MatrixPower<Ring> matrix(ring, graph, system.rules.at_most, context);
  const auto counts = system.task == Task::traffic ? matrix.traffic(*system.rules.steps)
                                                     : matrix.arrivals(*system.rules.steps);
  if (system.task == Task::count) {
    typename Ring::Value sum{};
    for (const int32_t end : graph.ends) ring.add(sum, counts[end]);
    return {.count = Count(narrowed(sum))};
  }
  const auto read = [&](int64_t /*phase*/, int64_t position, typename AnswerRing::Value& value) {
    const auto node = std::lower_bound(graph.positions.begin(), graph.positions.end(), position);
    if (node != graph.positions.end() && *node == position)
      value = narrowed(counts[node - graph.positions.begin()]);
  };
  return {.numbers = steps::gather(system, system.task, tape, answer_ring, context, read)};
}

void refuse_if_too_long(const MoveGraph& graph, int64_t steps, Context& context) {
  const auto nodes = static_cast<double>(graph.positions.size());
  const double entries = kMatrices * nodes * nodes;
  if (!context.fits(entries * sizeof(Integer))) {
    over_limit(
        "exact counts of {} moves over {} cells cannot fit in {} of memory; ask for a remainder with --mod",
        steps, nodes, spell_bytes(context.memory_cap()));
  }
  const double bits = least_growth(graph, context) * static_cast<double>(steps);
  if (context.fits(entries * bits / 8)) return;
  // On more cells than this, the approximate products take over a minute.
  constexpr double kFewNodes = 256;
  over_limit(
      "the exact count has more than {:.2g} digits, and working it out cannot fit in {} of memory; ask for a "
      "remainder with --mod{}",
      bits * std::log10(2), spell_bytes(context.memory_cap()),
      nodes <= kFewNodes ? ", or for its first digits with --approx" : "");
}

steps::Walks walks_for_matrix(const System& system) {
  return steps::walks_of(system, system.task, *system.rules.steps, system.rules.at_most);
}

std::optional<Estimate> assess_matrix(const System& system, const Context& context) {
  if (!system.rules.steps || system.heading || !system.rules.only(kSteps | kStopAtEnd) ||
      system.task == Task::routes || system.task == Task::series_by_steps) {
    return {};
  }
  const auto length = static_cast<double>(*system.rules.steps);
  const Box box = steps::Cone(walks_for_matrix(system)).box({0, *system.rules.steps});
  const double cells = box.volume() + 1;
  const double side =
      system.moves.has_rays() ? static_cast<double>(box.rows() + box.cols() + box.depth()) / 4 : 1;
  const double moves = cells * static_cast<double>(system.moves.size()) * std::max(side, 1.0);
  const double bits = length * std::log2(steps::growth_per_step(system.moves, box));
  if (moves > kMostMovesOnBoard || (system.arithmetic.is_approx() && bits > kMostApproxBits)) return {};

  const bool exact = system.arithmetic.is_exact();
  const double products = cells * cells * cells * (system.task == Task::traffic ? 3 : 1);
  const double answer = system.numbers() * Numbers::bytes_each(system.arithmetic);
  Estimate estimate{2e-5 +
                    products * std::log2(length + 2) * (system.arithmetic.is_modular() ? 6e-9 : 8e-8)};
  estimate.least_bytes = answer;
  estimate.bytes = answer + 256 * moves + 64 * steps::most_positions(system.moves, box) +
                   (kMatrices * cells * cells + system.numbers()) * (160 + (exact ? bits / 4 : 0));
  // Counts too long to fit are refused before any product, so then only slow growth takes time.
  if (exact && context.fits(estimate.bytes / 16))
    estimate.seconds += products * 2e-9 * std::pow(bits / 64, 1.4);
  return estimate;
}

Answer run_matrix(const System& system, Context& context) {
  const steps::Walks walks = walks_for_matrix(system);
  const auto tape = steps::Tape::plain(system, steps::Cone(walks).box({0, walks.steps}), context);
  MoveGraph graph = graph_of(walks, tape, !system.rules.at_most, context);
  if (system.task == Task::departures) {
    std::swap(graph.starts, graph.ends);
    for (auto& edge : graph.edges) std::swap(edge.from, edge.to);
  }
  if (system.arithmetic.is_approx())
    return answer_by_powers(WideRing{}, ApproxRing{}, system, tape, graph, context);
  if (system.arithmetic.is_modular()) {
    const ModularRing ring{system.arithmetic.modulus};
    return answer_by_powers(ring, ring, system, tape, graph, context);
  }
  refuse_if_too_long(graph, walks.steps, context);
  return answer_by_powers(ExactRing{}, ExactRing{}, system, tape, graph, context);
}

}  // namespace

const Engine kMatrixPower{"matrix", "--steps and --max-steps, when the moves can cycle on a small board",
                          "Raises the matrix of moves between cells to the power t, by repeated squaring.",
                          assess_matrix, run_matrix};

}  // namespace wc::recurrence
