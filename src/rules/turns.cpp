// --max-turns K: a route changes direction at most K times. Moves that point the same way have one
// direction, and 0,0 keeps the last. The state is 0 before the first move, and then
// 1 + direction * (K + 1) + turns, so that one more turn is the next state and vectors can run along them.
#include <map>

#include "rules/rule.hpp"

namespace wc {
namespace {

class Turns : public Automaton {
 public:
  Turns(const Moves& moves, int64_t most) : values_(most + 1) {
    std::map<Cell, int64_t> numbers;
    for (const Move& move : moves) {
      direction_.push_back(
          move.written() == Cell{}
              ? kStays
              : numbers.try_emplace(direction_of(move.written()), numbers.size()).first->second);
    }
    directions_ = std::ssize(numbers);
  }

  [[nodiscard]] std::string_view flag() const override { return "--max-turns"; }
  [[nodiscard]] int64_t states() const override { return 1 + directions_ * values_; }
  [[nodiscard]] bool reads_moves() const override { return true; }
  [[nodiscard]] int64_t after_move(int64_t state, size_t move) const override {
    const int64_t direction = direction_[move];
    if (direction == kStays) return state;
    const int64_t turns =
        state == 0 ? 0 : (state - 1) % values_ + ((state - 1) / values_ != direction ? 1 : 0);
    return turns < values_ ? 1 + direction * values_ + turns : kRejected;
  }

 private:
  static constexpr int64_t kStays = -1;
  int64_t values_;
  int64_t directions_ = 0;
  std::vector<int64_t> direction_;
};

void lower_turns(const Question& question, Constraints& constraints) {
  // The states must fit 63 bits, and no memory holds a route with this many turns.
  constexpr int64_t kMostTurns = int64_t{1} << 50;
  const std::optional<int64_t> most = question.rules.max_turns;
  if (most && static_cast<double>(*most) + 1 < most_moves_of(question))
    constraints.automata.push_back(std::make_shared<Turns>(question.moves, std::min(*most, kMostTurns)));
}

void describe_turns(const Question& question, RuleWords& words) {
  const std::optional<int64_t> most = question.rules.max_turns;
  if (!most) return;
  words.phrases.push_back("at most " + spell_amount(*most, "turn"));
  const std::string_view which = question.task == Task::departures ? "first" : "last";
  words.variables.push_back({.letter = "d",
                             .meaning = fmt::format("the direction of the {} move", which),
                             .before = "e",
                             .first = "no direction",
                             .is_summed = true,
                             .follows_direction = true});
  words.variables.push_back({.letter = "k",
                             .meaning = "the number of turns",
                             .before = "k-turn(e,d)",
                             .first = "k = 0",
                             .last = fmt::format("k <= {}", *most),
                             .follows_direction = true});
  words.notes.emplace_back("turn(e,d) is 1 when e is a direction other than d, and else 0.");
}

}  // namespace

extern const Rule kTurnsRule{lower_turns, describe_turns};

}  // namespace wc
