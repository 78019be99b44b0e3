// Splits a rule into what it reads of the board and what it remembers. A probe is a part of an expression
// that reads cells but no memory, like `v < prev.v`. The values of all the probes on one cell are that cell's
// letter, and the rest of the rule is then an automaton over a few letters.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "rules/letters.hpp"
#include "rules/own/program.hpp"

namespace wc::own {

/// The letters of some cells.
struct Spelling {
  /// Null if there are no probes. The one letter is then 0.
  std::shared_ptr<const Letters> letters{};
  /// From the cell that is landed on to the one whose byte is read.
  Cell shift{};
  /// The bytes that may occur, rising, each with its letter.
  std::vector<std::pair<uint8_t, int>> bytes{{0, 0}};
};

class Alphabet {
 public:
  static constexpr size_t kMostLetters = 256;

  Alphabet(const Question& question, Context& context) : question_(question), context_(context) {}

  /// Puts a probe in place of each part that reads only cells and the move. Call it before reading.
  void extract_probes(Node& node);
  [[nodiscard]] unsigned reads() const { return reads_; }

  // Each gives nothing if there would be too many letters, or no room for them.
  /// For the cells of the box that a move lands on.
  std::optional<Spelling> read_landings(const MoveFacts& move, const Box& box);
  /// For the cells of the box where a route begins or ends. A null set is every cell.
  std::optional<Spelling> read_ends(const Ends* ends, const Box& box);

  /// The values of the probes.
  [[nodiscard]] const Value* probes_of(int letter) const {
    return letters_.empty() ? nullptr : letters_[letter].data();
  }

 private:
  std::optional<int> letter_of(const std::vector<Value>& probes);
  std::optional<int> letter_on_values(Value value, Value last_value, const expr::Inputs& move);
  std::optional<Spelling> read_codes();
  std::optional<Spelling> read_pairs_of_codes(const expr::Inputs& move, const Box& box);
  template <class Matters>
  std::optional<Spelling> read_cells(const expr::Inputs& move, const Box& box, Matters matters);
  uint8_t* make_room(Spelling& spelling, const Box& box);

  const Question& question_;
  Context& context_;
  Pulse pulse_{context_};
  std::vector<Node> probes_;
  unsigned reads_ = 0;
  std::vector<std::vector<Value>> letters_;
  boost::unordered_flat_map<std::vector<Value>, int> numbers_;
  /// If the probes read one cell and not the move, all moves share its letters.
  std::optional<Spelling> shared_;
  double bytes_ = 0;
};

}  // namespace wc::own
