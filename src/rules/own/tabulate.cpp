// A breadth-first search over memories gives an automaton, which is then minimised. It goes no deeper than
// the longest route, so a counter with no bound of its own still has a table on a board where routes are
// short.
#include "rules/own/tabulate.hpp"

#include <map>
#include <numeric>

#include "model/reach.hpp"
#include "rules/own/alphabet.hpp"
#include "rules/own/memories.hpp"
#include "rules/rule.hpp"

namespace wc::own {
namespace {

using expr::Dfa;

// An entry takes about 50 ns. A table that has more entries than the board has moves will not pay.
constexpr double kMostEntries = 1 << 21;
constexpr double kEntriesAlwaysWorthMaking = 1 << 13;

// `choices` counts moves that lead out of reach too.
Box cells_that_matter(const Program& program, const Question& question) {
  Box box = reach_of(question, question.rules.steps);
  if (!program.counts_choices || box.empty()) return box;
  if (question.moves.has_rays()) return question.board.box;
  Ends corners{.cells = {box.lo, box.hi}};
  for (const Move& move : question.moves)
    corners.cells.insert(corners.cells.end(), {box.lo + move.step, box.hi + move.step});
  return overlap(corners.bounds(box), question.board.box);
}

class Tabulator {
 public:
  Tabulator(Program program, const Question& question, Context& context)
      : program_(std::move(program)),
        question_(question),
        context_(context),
        box_(cells_that_matter(program_, question)),
        on_start_(question, context),
        on_move_(question, context),
        on_end_(question, context),
        before_(program_.slots.size()),
        memory_(before_) {
    for (Slot& slot : program_.slots) on_start_.extract_probes(slot.first);
    Program::for_each_on_move(program_, [&](Node& node) { on_move_.extract_probes(node); });
    for (Node& test : program_.on_end) on_end_.extract_probes(test);
  }

  std::optional<CellTable> run() {
    if (box_.empty() || !reads_only_probes() || !suits_the_moves() || !read_board() || !explore() ||
        !find_outputs())
      return {};
    if (!program_.counts_choices) cut_dead_ends(dfa_);
    sort_states();
    const std::vector<int32_t> numbers = minimise(dfa_, entries_);
    for (int32_t& entry : entries_) entry = numbers[entry];
    return table();
  }

 private:
  // Moves that the program cannot tell apart share their columns of the table, one for each letter.
  struct Kind {
    size_t move;
    std::vector<std::pair<uint8_t, int>> bytes;
    std::map<int, int32_t> columns{};
  };

  struct Seen {
    /// For each byte of the ends.
    std::vector<bool> accepted;
    Value toll = 0;
    /// For each column.
    std::vector<int> notes{};
    auto operator<=>(const Seen&) const = default;
  };

  // `at(r, t)` reads a cell that the memory chooses, which no probe can stand for.
  [[nodiscard]] bool reads_only_probes() const {
    unsigned reads = program_.reads_on_move();
    for (const Slot& slot : program_.slots) reads |= slot.first.reads;
    for (const Node& test : program_.on_end) reads |= test.reads;
    return (reads & expr::kCell) == 0;
  }

  // A ray or a wide range stands for jumps of many lengths.
  [[nodiscard]] bool suits_the_moves() const {
    const bool reads_length =
        ((program_.reads_on_move() | on_move_.reads()) & (expr::kOffset | expr::kLastCell)) != 0;
    if (question_.moves.has_ranges())
      return !reads_length && !program_.has(Slot::Kind::direction) && (on_move_.reads() & expr::kName) == 0;
    return !question_.moves.has_rays() || (!reads_length && (on_move_.reads() & expr::kName) == 0);
  }

  bool read_board() {
    const Task task = question_.task;
    starts_ = on_start_.read_ends(task == Task::departures ? nullptr : &question_.start, box_);
    ends_ = on_end_.read_ends(task == Task::arrivals || task == Task::series_along ? nullptr : &question_.end,
                              box_);
    if (!starts_ || !ends_ || starts_->bytes.empty() || ends_->bytes.empty()) return false;
    const unsigned reads = program_.reads_on_move();
    const bool reads_name = (reads & expr::kName) != 0 || program_.has(Slot::Kind::pattern);
    std::map<std::tuple<Cell, Value, Value, std::vector<std::pair<uint8_t, int>>>, size_t> numbers;
    for (size_t move = 0; move < program_.moves.size(); ++move) {
      const MoveFacts& facts = program_.moves[move];
      std::optional<Spelling> spelling = on_move_.read_landings(facts, box_);
      if (!spelling) return false;
      const auto [kind, is_new] =
          numbers.try_emplace({(reads & expr::kOffset) != 0 ? facts.written : Cell{},
                               reads_name ? facts.name : 0, facts.direction, spelling->bytes},
                              kinds_.size());
      readings_.push_back({std::move(spelling->letters), spelling->shift, kind->second});
      if (!is_new) continue;
      Kind& added = kinds_.emplace_back(Kind{move, std::move(spelling->bytes)});
      for (const auto& [byte, letter] : added.bytes)
        dfa_.letters += added.columns.try_emplace(letter, dfa_.letters).second ? 1 : 0;
    }
    return true;
  }

  bool explore() {
    for (const auto& [byte, letter] : starts_->bytes) {
      expr::Inputs inputs{.probes = on_start_.probes_of(letter)};
      if (begin_route(program_, inputs, memory_.data()).fault != nullptr) return false;
      entries_.push_back(static_cast<int32_t>(memories_.number_of(memory_.data())));
    }
    const double most_moves = most_moves_of(question_);
    const double moves_on_board =
        box_.volume() *
        static_cast<double>(program_.moves.size() * (question_.rules.steps.value_or(0) > 0 ? 16 : 1));
    const double room = std::clamp(4 * moves_on_board, kEntriesAlwaysWorthMaking, kMostEntries);
    const auto slots = static_cast<double>(program_.slots.size());
    Pulse pulse(context_);
    for (uint32_t state = 0, depth = 0, next_level = memories_.size(); state < memories_.size(); ++state) {
      if (state == next_level) ++depth, next_level = memories_.size();
      const double entries =
          static_cast<double>(memories_.size()) * (dfa_.letters + static_cast<double>(ends_->bytes.size()));
      if (entries * std::max(1.0, slots / 4) > room + dfa_.letters) return false;
      dfa_.next.resize(dfa_.next.size() + dfa_.letters, Dfa::kDead);
      if (!program_.notes.empty()) notes_.resize(dfa_.next.size());
      pulse(16 * (dfa_.letters + 1));
      if (depth < most_moves && !expand(state)) return false;
    }
    return true;
  }

  bool expand(uint32_t state) {
    memories_.load(state, before_.data());
    for (const Kind& kind : kinds_) {
      for (const auto& [letter, column] : kind.columns) {
        expr::Inputs inputs{.offset = program_.moves[kind.move].written,
                            .probes = on_move_.probes_of(letter)};
        const Outcome outcome = make_move(program_, kind.move, inputs, before_.data(), memory_.data());
        if (outcome.fault != nullptr) return false;
        if (!outcome.passes) continue;
        const size_t entry = size_t{state} * dfa_.letters + column;
        dfa_.next[entry] = static_cast<int32_t>(memories_.number_of(memory_.data()));
        if (notes_.empty()) continue;
        std::vector<Value> note;
        for (const int slot : program_.notes) note.push_back(memory_[slot]);
        notes_[entry] = note_numbers_.try_emplace(std::move(note), note_numbers_.size()).first->second;
      }
    }
    return true;
  }

  // What can be seen of a state is the ends that accept it, its toll, and the notes of its moves. Output 0 is
  // accepted nowhere.
  bool find_outputs() {
    std::map<Seen, int32_t> numbers;
    for (uint32_t state = 0; state < memories_.size(); ++state) {
      memories_.load(state, before_.data());
      std::vector<bool> accepted;
      for (const auto& [byte, letter] : ends_->bytes) {
        expr::Inputs inputs{.probes = on_end_.probes_of(letter)};
        const Outcome outcome = end_route(program_, inputs, before_.data());
        if (outcome.fault != nullptr) return false;
        accepted.push_back(outcome.passes);
      }
      const bool is_accepted = std::ranges::count(accepted, true) > 0;
      Seen seen{std::move(accepted), program_.toll ? before_[*program_.toll] : 0};
      if (!notes_.empty())
        seen.notes.assign(&notes_[size_t{state} * dfa_.letters],
                          &notes_[size_t{state} * dfa_.letters] + dfa_.letters);
      const auto [entry, is_new] = numbers.try_emplace(std::move(seen), seen_.size());
      if (is_new) seen_.push_back(entry->first);
      outputs_.push_back(entry->second);
      dfa_.outputs.push_back(is_accepted ? 1 : 0);
    }
    return true;
  }

  // The first state comes first. The rest go by their memories, with the sums last, so that neighbouring sums
  // are neighbouring layers and a vector can hold them.
  void sort_states() {
    std::vector<size_t> columns;
    std::vector<bool> is_sum;
    for (const Slot& slot : program_.slots) {
      if (slot.is_kept) columns.push_back(columns.size()), is_sum.push_back(slot.kind == Slot::Kind::sum);
    }
    std::stable_partition(columns.begin(), columns.end(), [&](size_t column) { return !is_sum[column]; });
    std::vector<int32_t> order(dfa_.states());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin() + 1, order.end(), [&](int32_t a, int32_t b) {
      const auto of = [&](int32_t state) {
        return [&, state](size_t column) { return memories_.kept_values(state)[column]; };
      };
      return std::ranges::lexicographical_compare(columns, columns, {}, of(a), of(b));
    });
    std::vector<int32_t> places(order.size());
    for (int32_t place = 0; place < dfa_.states(); ++place) places[order[place]] = place;
    Dfa sorted{dfa_.letters};
    for (const int32_t state : order) {
      sorted.outputs.push_back(outputs_[state]);
      for (int32_t column = 0; column < dfa_.letters; ++column) {
        const int32_t to = dfa_.after(state, column);
        sorted.next.push_back(to == Dfa::kDead ? to : places[to]);
      }
    }
    dfa_ = std::move(sorted);
    for (int32_t& entry : entries_) entry = places[entry];
  }

  // `states(k)` are those for the spelling's byte number k.
  template <class States>
  static CellTable::Gate gate_of(const Spelling& spelling, States states) {
    CellTable::Gate gate{spelling.letters, {spelling.bytes.back().first + size_t{1}, states(0)}};
    for (size_t k = 1; k < spelling.bytes.size(); ++k) gate.states[spelling.bytes[k].first] = states(k);
    if (std::ranges::count(gate.states, gate.states[0]) == std::ssize(gate.states))
      return {{}, {gate.states[0]}};
    return gate;
  }

  [[nodiscard]] std::vector<CellTable::Branch> branches_of(const Kind& kind, int32_t state) const {
    std::vector<CellTable::Branch> branches;
    bool is_total = true;
    for (const auto& [byte, letter] : kind.bytes) {
      const int32_t to = dfa_.after(state, kind.columns.at(letter));
      is_total = is_total && to != Dfa::kDead;
      if (to == Dfa::kDead) continue;
      const int note = notes_.empty() ? 0 : seen_[dfa_.outputs[state]].notes[kind.columns.at(letter)];
      auto branch = std::ranges::find_if(
          branches, [&](const auto& known) { return known.to == to && known.note == note; });
      if (branch == branches.end()) branch = branches.insert(branch, {to, ByteSet{}, note});
      branch->letters->add(byte);
    }
    if (is_total && branches.size() == 1) branches[0].letters.reset();
    return branches;
  }

  CellTable table() {
    CellTable table{.states = dfa_.states(),
                    .first = gate_of(*starts_, [&](size_t k) { return std::vector<int>{entries_[k]}; }),
                    .last = gate_of(*ends_,
                                    [&](size_t k) {
                                      std::vector<int> accepted;
                                      for (int32_t state = 0; state < dfa_.states(); ++state) {
                                        if (seen_[dfa_.outputs[state]].accepted[k]) accepted.push_back(state);
                                      }
                                      return accepted;
                                    }),
                    .readings = std::move(readings_),
                    .all_branches = {},
                    .tolls = {},
                    .notes = {note_numbers_.size() + 1, std::vector<Value>(program_.notes.size())}};
    for (const auto& [note, number] : note_numbers_) table.notes[number] = note;
    for (const Kind& kind : kinds_) {
      for (int32_t state = 0; state < dfa_.states(); ++state)
        table.all_branches.push_back(branches_of(kind, state));
    }
    for (int32_t state = 0; program_.toll && state < dfa_.states(); ++state)
      table.tolls.push_back(seen_[dfa_.outputs[state]].toll);
    return table;
  }

  Program program_;
  const Question& question_;
  Context& context_;
  Box box_;
  Alphabet on_start_;
  Alphabet on_move_;
  Alphabet on_end_;
  std::optional<Spelling> starts_;
  std::optional<Spelling> ends_;
  std::vector<CellTable::Reading> readings_;
  std::vector<Kind> kinds_;

  Memories memories_{program_};
  std::vector<Value> before_;
  std::vector<Value> memory_;
  Dfa dfa_;
  /// The first state for each byte of the starts.
  std::vector<int32_t> entries_;
  /// For each state, its place in `seen_`.
  std::vector<int32_t> outputs_;
  std::vector<Seen> seen_;
  /// For each entry of the automaton, if the program has notes.
  std::vector<int> notes_;
  std::map<std::vector<Value>, int> note_numbers_;
};

}  // namespace

std::optional<CellTable> tabulate(Program program, const Question& question, Context& context) {
  return Tabulator(std::move(program), question, context).run();
}

}  // namespace wc::own
