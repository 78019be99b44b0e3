#include "rules/own/lazy_rule.hpp"

#include "rules/own/memories.hpp"

namespace wc::own {
namespace {

class LazyRule : public CellRule {
 public:
  LazyRule(Program program, const Board& board)
      : program_(std::move(program)),
        values_(board.values),
        reads_length_((program_.reads_on_move() & (expr::kLastCell | expr::kOffset)) != 0),
        memories_(program_),
        before_(program_.slots.size()),
        memory_(before_) {
    naming_.axes = board.axes;
    naming_.first_index = board.first_index;
  }

  [[nodiscard]] std::string_view flag() const override { return program_.flags; }
  [[nodiscard]] std::optional<int64_t> states() const override {
    return memories_.keeps_nothing() ? std::optional<int64_t>(1) : std::nullopt;
  }

  [[nodiscard]] int64_t first(Cell start) const override {
    expr::Inputs inputs{.values = values_.get(), .cell = start};
    if (const Node* fault = begin_route(program_, inputs, memory_.data()).fault)
      report_fault(*fault, inputs, "at the start " + naming_.name(start));
    return memories_.number_of(memory_.data());
  }

  [[nodiscard]] int64_t after(int64_t state, size_t move, Cell from, Cell to) const override {
    const MoveFacts& facts = program_.moves[move];
    expr::Inputs inputs{.values = values_.get(),
                        .cell = to,
                        .last_cell = from,
                        .offset = to - from + facts.written - facts.step};
    const Outcome outcome = make_move(program_, move, inputs, loaded(state), memory_.data());
    if (outcome.fault != nullptr) {
      report_fault(*outcome.fault, inputs,
                   fmt::format("at {}{}", naming_.name(to),
                               reads_length_ ? ", coming from " + naming_.name(from) : ""));
    }
    return outcome.passes ? int64_t{memories_.number_of(memory_.data())} : kRejected;
  }

  [[nodiscard]] bool accepts(int64_t state, Cell end) const override {
    expr::Inputs inputs{.values = values_.get(), .cell = end};
    const Outcome outcome = end_route(program_, inputs, loaded(state));
    if (outcome.fault != nullptr) report_fault(*outcome.fault, inputs, "at the end " + naming_.name(end));
    return outcome.passes;
  }

  [[nodiscard]] const Value* notes_after(int64_t state, size_t move, Cell from, Cell to) const override {
    std::ignore = after(state, move, from, to);
    notes_.clear();
    for (const int slot : program_.notes) notes_.push_back(memory_[slot]);
    return notes_.data();
  }

  [[nodiscard]] const Value* notes_at_end(int64_t state, Cell end) const override {
    const expr::Inputs inputs{.values = values_.get(), .cell = end, .memory = loaded(state)};
    notes_.clear();
    for (const Node& note : program_.end_notes) notes_.push_back(evaluate(note, inputs));
    return notes_.data();
  }

  [[nodiscard]] bool reads_length() const override { return reads_length_; }
  [[nodiscard]] bool has_tolls() const override { return program_.toll.has_value(); }
  [[nodiscard]] int64_t toll(int64_t state) const override { return loaded(state)[*program_.toll]; }

  [[nodiscard]] std::string growing_counter() const override {
    std::string name;
    double furthest = -1;
    // The latest states lie furthest along their routes.
    constexpr uint32_t kStatesLookedAt = 64;
    for (size_t i = 0; i < program_.slots.size(); ++i) {
      if (!program_.slots[i].may_grow) continue;
      double size = 0;
      for (uint32_t back = 1; back <= std::min(kStatesLookedAt, memories_.size()); ++back)
        size = std::max(size, std::abs(static_cast<double>(loaded(memories_.size() - back)[i])));
      if (size > furthest) furthest = size, name = program_.slots[i].name;
    }
    return name;
  }

  [[nodiscard]] double bytes() const override { return memories_.bytes(); }

 private:
  const Value* loaded(int64_t state) const {
    if (std::exchange(loaded_, state) != state) memories_.load(state, before_.data());
    return before_.data();
  }

  Program program_;
  std::shared_ptr<const CellValues> values_;
  Board naming_;
  bool reads_length_;
  mutable Memories memories_;
  mutable std::vector<Value> before_;
  mutable std::vector<Value> memory_;
  mutable std::vector<Value> notes_;
  mutable int64_t loaded_ = -1;
};

}  // namespace

std::shared_ptr<const CellRule> lazy_rule(Program program, const Board& board) {
  return std::make_shared<LazyRule>(std::move(program), board);
}

}  // namespace wc::own
