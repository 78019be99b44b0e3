// A right/down route across a rows and b columns that has k corners from down to right can be had in C(a, k)
// C(b, k) ways. A diagonal move is such a corner cut short, so under Delannoy moves each corner weighs 2.
// Adding up over a row of ends turns C(b, k) into C(b + 1, k + 1). Routes that meet a closed cell are
// subtracted by the first one that they meet. Time O(side) for each pair of starts, closed cells and ends.
#include "engines/binomials/binomials.hpp"

#include <cmath>

#include "arith/rings.hpp"
#include "engines/binomials/sums.hpp"

namespace wc::binomials {
namespace {

constexpr Method kBinomials{.name = "binomials",
                            .scope =
                                "count for right-down or delannoy on a box that is not drawn, from listed "
                                "starts to cells, last-row, last-col or any",
                            .idea =
                                "The routes between two cells, or from a cell to a whole row, are a sum of "
                                "products of two binomials, with a term "
                                "for each number of corners. Those that meet a closed cell are subtracted by "
                                "the first one they meet."};
constexpr size_t kMostCellsListed = 4096;

// Nothing unless the moves are right, down and perhaps diagonal.
std::optional<uint64_t> weight_of_a_corner(const Moves& moves) {
  uint64_t weight = 1;
  int straight = 0;
  for (const Move& move : moves) {
    if (move.step == Cell{1, 1}) {
      weight += move.ways;
    } else if (move.ways == 1 && (move.step == Cell{0, 1} || move.step == Cell{1, 0})) {
      ++straight;
    } else {
      return {};
    }
  }
  return straight == 2 ? std::optional(weight) : std::nullopt;
}

// Calls add(sum) for the parts of the routes from the cell to the ends, as if no cell were closed.
template <class Add>
void for_each_sum_to_ends(const System& system, Cell from, uint64_t weight, Add add) {
  const Ends& ends = system.end;
  const Box& box = system.board.box;
  const Cell left = box.hi - from;
  if (ends.any) return add(Sum{left.row, left.col, 1, 1, weight});
  if (ends.last_row) add(Sum{left.row, left.col, 0, 1, weight});
  // The corner is in the last row too.
  if (const int64_t down = left.row - int{ends.last_row}; ends.last_col && down >= 0)
    add(Sum{down, left.col, 1, 0, weight});
  for (const Cell end : ends.cells) {
    const bool is_on_edge =
        (ends.last_row && end.row == box.hi.row) || (ends.last_col && end.col == box.hi.col);
    if (!is_on_edge && end.row >= from.row && end.col >= from.col)
      add(Sum{end.row - from.row, end.col - from.col, 0, 0, weight});
  }
}

Count count_by_sums(const System& system, uint64_t weight, Context& context) {
  const Arithmetic& arithmetic = system.arithmetic;
  if (arithmetic.is_approx()) {
    Approx total;
    for (const Cell start : system.start.cells)
      for_each_sum_to_ends(system, start, weight,
                           [&](const Sum& sum) { ApproxRing::add(total, approximate_value(sum, context)); });
    return Count(total);
  }
  const auto value_of = [&](const Sum& sum) {
    context.poll();
    return arithmetic.is_exact() ? exact_value(sum, context)
                                 : Integer(value_modulo(sum, arithmetic.modulus, context));
  };
  const auto reduced = [&](Integer value) {
    if (arithmetic.is_modular())
      mpz_mod(value.get_mpz_t(), value.get_mpz_t(), arithmetic.modulus.integer().get_mpz_t());
    return value;
  };
  // A closed cell acts as a start that takes away all the routes that come to it.
  std::vector<std::pair<Cell, Integer>> sources;
  for (const Cell start : system.start.cells) sources.emplace_back(start, 1);
  for (const Cell closed : system.board.closed) {
    Integer arriving;
    for (const auto& [from, routes] : sources) {
      if (closed.row >= from.row && closed.col >= from.col)
        arriving += routes * value_of({closed.row - from.row, closed.col - from.col, 0, 0, weight});
    }
    sources.emplace_back(closed, reduced(-arriving));
    context.report(
        std::pow(static_cast<double>(sources.size()) /
                     static_cast<double>(system.board.closed.size() + system.start.cells.size() + 1),
                 2));
  }
  Integer total;
  for (const auto& source : sources)
    for_each_sum_to_ends(system, source.first, weight,
                         [&](const Sum& sum) { total += source.second * value_of(sum); });
  return Count(reduced(total));
}

void offer_sums(const SharedSystem& system, Offers& offers) {
  const Board& board = system->board;
  const Arithmetic& arithmetic = system->arithmetic;
  const std::optional<uint64_t> weight = weight_of_a_corner(system->moves);
  const size_t sources = system->start.cells.size() + board.closed.size();
  // Subtracting floats would lose their digits.
  if (!weight || system->task != Task::count || board.drawn || board.unbounded ||
      !system->start.is_listed() || sources + system->end.cells.size() > kMostCellsListed ||
      (arithmetic.is_approx() && !board.closed.empty()) || !offers.wants(kBinomials))
    return;
  const double terms = static_cast<double>(std::min(board.box.rows(), board.box.cols())) + 1;
  const double sums = static_cast<double>(sources) * (static_cast<double>(board.closed.size()) / 6 +
                                                      static_cast<double>(system->end.cells.size()) + 1);
  const double limbs =
      terms *
          (2 * std::log2(static_cast<double>(std::max(board.box.rows(), board.box.cols())) + 1) +
           std::log2(*weight)) /
          64 +
      1;
  const Work each = arithmetic.is_exact() ? 8 * terms * kAllocation +
                                                10 * limbs * std::pow(std::log2(limbs + 1), 2) * kLimbProduct
                    : arithmetic.is_modular() ? 100 * kAllocation + 12 * terms * kModularProduct
                                              : 3 * terms * kModularProduct;
  const double bytes = (1 << 20) + (arithmetic.is_exact() ? 8 * limbs * (24 + static_cast<double>(sources))
                                                          : 128.0 * static_cast<double>(sources));
  // FLINT keeps a table of primes to factor the modulus with.
  const double least = arithmetic.is_exact() ? 8 * limbs * 12 : 1 << 16;
  offers.add({&kBinomials,
              {.work = 50 * kAllocation + sums * each,
               .bytes = bytes,
               .least_bytes = least,
               .advice = arithmetic.is_exact() ? "try --mod or --approx" : ""},
              [system, weight = *weight, least](Context& context) {
                const Lease lease = context.reserve(least, "the sum");
                return Answer{.count = count_by_sums(*system, weight, context)};
              }});
}

constexpr std::array kBinomialMethods{&kBinomials};

}  // namespace

const Engine kEngine{kBinomialMethods, 0, offer_sums};

}  // namespace wc::binomials
