// Seeded random questions, and the checks that every engine's tests share.
#pragma once

#include <gtest/gtest.h>

#include <random>
#include <string>
#include <vector>

#include "model/move_parser.hpp"
#include "plan/planner.hpp"

namespace wc::test {

/// Draws the same values on every platform.
class Random {
 public:
  explicit Random(uint64_t seed) : engine_(seed) {}
  int64_t between(int64_t lo, int64_t hi) { return lo + static_cast<int64_t>(engine_() % (hi - lo + 1)); }
  bool one_in(int64_t n) { return between(1, n) == 1; }
  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[between(0, static_cast<int64_t>(choices.size()) - 1)];
  }
  Cell cell_in(const Box& box) { return box.cell_at(between(0, box.cells() - 1)); }

 private:
  std::mt19937_64 engine_;
};

/// `usual` times the variable WAYCOUNT_TEST_EFFORT, which is 1 by default and may be a fraction.
int trials(int usual);

/// Rows of `.`, `#`, `S` and `E`.
Board board_of(const std::vector<std::string>& rows);
/// The cells that `--where` keeps.
std::shared_ptr<const Region> parse_region(std::string_view text, int axes, int64_t first_index = 0);
/// Drawn or open, with none to a third of its cells closed.
Board random_board(Random& random, int64_t rows, int64_t cols);
/// Presets, jumps, rays and multiplicities, with mixed signs.
std::string random_moves(Random& random);
/// Default, single, several and whole-set ends, sometimes with `stop_at_end`.
void random_ends(Random& random, const Board& board, Options& options);
/// Exact, approximate, or a modulus at one of the edges between kernels.
void random_arithmetic(Random& random, Options& options);
Integer random_modulus(Random& random);

/// Enough to reproduce a failure.
std::string describe(const Question& question);

System system_of(const Question& question);
/// With one thread. An empty method lets the planner choose.
Answer answer_of(const Question& question, std::string_view method = {});
std::string count_of(const Board& board, const Options& options);
bool applies(std::string_view method, const Question& question);
std::vector<Route> routes_of(Question question, const Selection& selection, std::string_view method,
                             bool eager = false);

/// Compares counts, numbers, the best length and the best cost.
testing::AssertionResult same_answer(const Answer& expected, const Answer& got);
/// Runs the engine on every SIMD target, with one thread and with three, and compares each answer.
testing::AssertionResult engine_gives(std::string_view method, const Question& question,
                                      const Answer& expected);

/// The message of the Error of this kind that `action` throws; else a text that says what happened.
std::string error_of(Error::Kind kind, const std::function<void()>& action);

}  // namespace wc::test
