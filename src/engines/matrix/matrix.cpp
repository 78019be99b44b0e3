// It divides nowhere, so it serves exact counts that grow slowly, and approximate ones, which it works out to
// 128 bits.
#include "engines/matrix/matrix.hpp"

#include <bit>
#include <cmath>
#include <map>

#include "base/workers.hpp"
#include "engines/matrix/move_graph.hpp"
#include "passes/results.hpp"
#include "system/bounds.hpp"

namespace wc::matrix {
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
  if (is_zero(value)) return {};
  long exponent = 0;
  const double mantissa = mpf_get_d_2exp(&exponent, value.real.get_mpf_t());
  return ApproxRing::from(mantissa, exponent);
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
        size_(graph.cells.size() + 1),
        starts_(graph.starts),
        ends_(graph.ends) {
    charge(Ring::heap_bytes(Value{}));
    moves_.resize(size_ * size_);
    for (const auto& edge : graph.edges) ring.add(moves_[edge.from * size_ + edge.to], ring.from(edge.ways));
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
    const int workers =
        context_.threads_for((static_cast<double>(size_ * size_ * size_) * kModularProduct).seconds());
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
      for (const int32_t start : starts_) joins[ends_[i].state * size_ + start] = ring_.from(1);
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
  std::vector<network::Port> ends_;
  Lease lease_;
  Matrix moves_;
  Matrix power_;
  Matrix once_joined_;
};

template <class Ring, class AnswerRing>
Answer answer_by_powers(const Ring& ring, const AnswerRing& answer_ring, const System& system,
                        const MoveGraph& graph, Context& context) {
  MatrixPower<Ring> matrix(ring, graph, system.allows_fewer_steps(), context);
  const bool traffic = system.task == Task::traffic;
  const auto counts = traffic ? matrix.traffic(system.lengths->hi) : matrix.arrivals(system.lengths->hi);
  std::map<int64_t, typename Ring::Value> sums;
  for (size_t node = 0; traffic && node < graph.cells.size(); ++node)
    ring.add(sums[system.window.index(graph.cells[node])], counts[node]);
  for (size_t i = 0; !traffic && i < graph.ends.size(); ++i)
    ring.add(sums[graph.ends[i].slot], counts[graph.ends[i].state]);
  Results<AnswerRing> results(system, answer_ring, system.window.volume(), context);
  for (const auto& [slot, sum] : sums)
    is_atlas(system.task) ? results.put(slot, narrowed(sum)) : results.add(slot, narrowed(sum));
  return std::move(results).finish();
}

void refuse_if_too_long(const MoveGraph& graph, int64_t steps, Context& context) {
  const auto nodes = static_cast<double>(graph.cells.size());
  const double entries = kMatrices * nodes * nodes;
  if (!context.fits(entries * sizeof(Integer))) {
    over_limit(
        "exact counts of {} moves among {} states cannot fit in {} of memory; ask for a remainder with --mod",
        steps, nodes, spell_bytes(context.memory_cap()));
  }
  const double bits = least_growth(graph, context) * static_cast<double>(steps);
  if (context.fits(entries * bits / 8)) return;
  // On more states than this, the approximate products take over a minute.
  constexpr double kFewNodes = 256;
  over_limit(
      "the exact count has more than {:.2g} digits, and working it out cannot fit in {} of memory; ask for a "
      "remainder with --mod{}",
      bits * std::log10(2), spell_bytes(context.memory_cap()),
      nodes <= kFewNodes ? ", or for its first digits with --approx" : "");
}

Answer raise_matrix(const System& system, Context& context) {
  const MoveGraph graph = graph_of(system, context);
  if (system.arithmetic.is_approx())
    return answer_by_powers(WideRing{}, ApproxRing{}, system, graph, context);
  if (system.arithmetic.is_modular()) {
    const ModularRing ring{system.arithmetic.modulus};
    return answer_by_powers(ring, ring, system, graph, context);
  }
  refuse_if_too_long(graph, system.lengths->hi, context);
  return answer_by_powers(ExactRing{}, ExactRing{}, system, graph, context);
}

constexpr Method kMatrix{
    .name = "matrix",
    .scope = "--steps and --max-steps, when the moves can cycle among few states",
    .idea = "It raises the matrix of moves between states to the power t, by repeated squaring."};

void offer_matrix(const SharedSystem& shared, Offers& offers) {
  const System& system = *shared;
  if (!system.lengths || system.heading || system.task == Task::routes ||
      system.task == Task::series_by_steps || !offers.wants(kMatrix))
    return;
  // Without the limit on the moves, the sums must still have one.
  if (system.counter && !system.counter->is_cyclic() && system.board.costs->range().lo < 0) return;
  const double sums = !system.counter
                          ? 1
                          : static_cast<double>(system.counter->is_cyclic()
                                                    ? system.counter->modulus
                                                    : std::max<int64_t>(system.counter->accepted.hi, 0)) +
                                1;
  const auto length = static_cast<double>(system.lengths->hi);
  const Box& box = system.reach;
  const double states = box.volume() * system.automaton_states() * sums + 1;
  const double side = system.has(kRays) ? static_cast<double>(box.rows() + box.cols() + box.depth()) / 4 : 1;
  const double moves = states * static_cast<double>(system.moves.size()) * std::max(side, 1.0);
  const double bits = length * std::log2(growth_per_move(system.moves, box));
  if (moves > kMostMovesOnBoard || (system.arithmetic.is_approx() && bits > kMostApproxBits)) return;

  const bool exact = system.arithmetic.is_exact();
  const double products = states * states * states * (system.task == Task::traffic ? 3 : 1);
  const Work product = system.arithmetic.is_modular() ? kModularProduct + 2 * kScalarAddition
                                                      : 2 * kAllocation + 3 * kBigAddition;
  const double answer = system.numbers() * Numbers::bytes_each(system.arithmetic);
  Estimate estimate{
      .work = 600 * kAllocation + products * std::log2(length + 2) * product,
      .bytes = answer + 512 * moves + 65536 +
               (kMatrices * states * states + system.numbers()) * (160 + (exact ? bits / 4 : 0)),
      .least_bytes = answer,
      .is_firm = false};
  // Counts too long to fit are refused before any product, so then only slow growth takes time.
  if (exact && offers.context().fits(estimate.bytes / 16))
    estimate.work += 3 * products * std::pow(bits / 64, 1.4) * kLimbProduct;
  estimate.threads = offers.context().threads_for((states * states * states * kModularProduct).seconds());
  offers.add(
      {&kMatrix, std::move(estimate), [shared](Context& context) { return raise_matrix(*shared, context); }});
}

constexpr std::array kMatrixMethods{&kMatrix};

}  // namespace

const Engine kEngine{kMatrixMethods, (kAnyState | kLengths) & ~(kTwins | kManyMoves), offer_matrix};

}  // namespace wc::matrix
