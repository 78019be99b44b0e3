#include "rules/own/alphabet.hpp"

#include <bitset>

namespace wc::own {
namespace {

// Reading this many cells takes some ten seconds. Beyond, routes had better find the few that they need.
constexpr double kMostLetterBytes = 0x1p32;

using Occurring = std::bitset<Alphabet::kMostLetters>;

void list_bytes(Spelling& spelling, const Occurring& occurring) {
  spelling.bytes.clear();
  for (size_t letter = 0; letter < occurring.size(); ++letter) {
    if (occurring[letter]) spelling.bytes.emplace_back(letter, letter);
  }
}

bool has_fault(const std::vector<Value>& values) { return std::ranges::any_of(values, expr::is_fault); }

}  // namespace

void Alphabet::extract_probes(Node& node) {
  if ((node.reads & (expr::kCell | expr::kLastCell)) == 0) return;
  if ((node.reads & expr::kMemory) != 0) {
    for (Node& arg : node.args) extract_probes(arg);
    node = measured(std::move(node));
    return;
  }
  const auto known = std::ranges::find_if(probes_, [&](const Node& probe) { return same_tree(probe, node); });
  const auto index = static_cast<int>(known - probes_.begin());
  reads_ |= node.reads;
  if (known == probes_.end()) probes_.push_back(std::move(node));
  node = expr::measured({.op = Op::probe, .index = index});
}

std::optional<int> Alphabet::letter_of(const std::vector<Value>& probes) {
  if (const auto known = numbers_.find(probes); known != numbers_.end()) return known->second;
  if (letters_.size() == kMostLetters) return {};
  letters_.push_back(probes);
  return numbers_[probes] = static_cast<int>(letters_.size()) - 1;
}

// The values may be on no cell, so a fault here proves nothing, and the cells must be read after all.
std::optional<int> Alphabet::letter_on_values(Value value, Value last_value, const expr::Inputs& move) {
  std::vector<Value> probes(probes_.size());
  for (size_t k = 0; k < probes.size(); ++k)
    probes[k] = evaluate_on_values(probes_[k], value, last_value, move);
  // A symbol may be that of the walls, on which a rule about numbers is never evaluated.
  const Board& board = question_.board;
  const bool may_be_wall = !std::ranges::all_of(probes, expr::is_number) &&
                           (board.is_shaped() || board.drawn || !board.closed.empty());
  return has_fault(probes) || may_be_wall ? std::nullopt : letter_of(probes);
}

uint8_t* Alphabet::make_room(Spelling& spelling, const Box& box) {
  struct Storage {
    Buffer<uint8_t> bytes;
    Lease lease;
  };
  if ((bytes_ += box.volume() + 256) > kMostLetterBytes || !context_.fits(2 * box.volume())) return nullptr;
  const auto storage = std::make_shared<Storage>();
  storage->lease = context_.reserve(box.volume(), "the masks of the rules");
  storage->bytes.resize(box.cells());
  spelling.letters = std::make_shared<Letters>(Letters{{storage, storage->bytes.data()}, box});
  return storage->bytes.data();
}

// The bytes of the values serve as they are.
std::optional<Spelling> Alphabet::read_codes() {
  const std::shared_ptr<const CellValues>& values = question_.board.values;
  if ((reads_ != expr::kValue && reads_ != expr::kLastValue) || values->codes() == nullptr) return {};
  Spelling spelling{std::make_shared<Letters>(Letters{{values, values->codes()}, values->box()}), {}, {}};
  for (int64_t code = values->code_range().lo; code <= values->code_range().hi; ++code) {
    const std::optional<int> letter = letter_on_values(values->of_code(code), values->of_code(code), {});
    if (!letter) return {};
    spelling.bytes.emplace_back(code, *letter);
  }
  return spelling;
}

// The probes are evaluated for each pair of values, and not for each cell.
std::optional<Spelling> Alphabet::read_pairs_of_codes(const expr::Inputs& move, const Box& box) {
  constexpr double kCellsWorthAPair = 16;
  const CellValues* const values = question_.board.values.get();
  if ((reads_ & ~(expr::kValue | expr::kLastValue | expr::kMove)) != 0 || values->codes() == nullptr)
    return {};
  const Span codes = values->code_range();
  if (!context_.eager() && box.volume() < kCellsWorthAPair * static_cast<double>(codes.size() * codes.size()))
    return {};
  std::vector<uint8_t> letters((codes.hi + 1) << 8);
  Occurring occurring;
  for (int64_t last = codes.lo; last <= codes.hi; ++last) {
    for (int64_t code = codes.lo; code <= codes.hi; ++code, pulse_()) {
      const std::optional<int> letter = letter_on_values(values->of_code(code), values->of_code(last), move);
      if (!letter) return {};
      occurring[letters[last << 8 | code] = static_cast<uint8_t>(*letter)] = true;
    }
  }
  Spelling spelling;
  uint8_t* out = make_room(spelling, box);
  if (out == nullptr) return {};
  const uint8_t* const table = letters.data();
  for (int64_t row = box.lo.row, cols = box.cols(); row <= box.hi.row; ++row, out += cols, pulse_(cols / 8)) {
    const uint8_t* const now = values->codes() + values->box().index({row, box.lo.col});
    const uint8_t* const last = values->codes() + values->box().index(Cell{row, box.lo.col} + move.last_cell);
#pragma GCC unroll 4
    for (int64_t i = 0; i < cols; ++i) out[i] = table[last[i] << 8 | now[i]];
  }
  list_bytes(spelling, occurring);
  return spelling;
}

// A cell that does not matter gets any letter. That is asked only of a cell whose letter would be new.
template <class Matters>
std::optional<Spelling> Alphabet::read_cells(const expr::Inputs& move, const Box& box, Matters matters) {
  constexpr int64_t kBlock = expr::RunEvaluator::kBlock;
  constexpr int kUnknown = -1;
  Spelling spelling;
  uint8_t* const out = make_room(spelling, box);
  if (out == nullptr) return {};
  expr::RunEvaluator run;
  const int64_t pitch = std::min(kBlock, box.cols());
  std::vector<Value> columns(probes_.size() * pitch);
  std::vector<Value> probes(probes_.size());
  Occurring occurring;
  // Most probes are truths or small numbers. A few of those make a short key.
  const int bits = static_cast<int>(12 / probes.size());
  std::vector<int16_t> by_key(box.volume() > 1 << 12 ? 1 << 12 : 1 << std::min<size_t>(probes.size(), 4),
                              kUnknown);
  const auto letter_at = [&](Cell cell, int64_t i, uint64_t key) {
    for (size_t k = 0; k < probes.size(); ++k) probes[k] = columns[k * pitch + i];
    const auto known = numbers_.find(probes);
    if ((known == numbers_.end() || !occurring[known->second]) && !matters(cell)) return 0;
    const int letter = letter_of(probes).value_or(kUnknown);
    if (letter != kUnknown) occurring[letter] = true;
    if (key < by_key.size()) by_key[key] = static_cast<int16_t>(letter);
    return letter;
  };
  expr::Inputs inputs = move;
  inputs.values = question_.board.values.get();
  for (int64_t line = 0; line < box.rows() * box.depth(); ++line) {
    for (int64_t col = box.lo.col; col <= box.hi.col; col += kBlock) {
      const int64_t count = std::min(box.hi.col + 1 - col, kBlock);
      inputs.cell = {box.lo.row + line / box.depth(), col, box.lo.z + line % box.depth()};
      inputs.last_cell = inputs.cell + move.last_cell;
      for (size_t k = 0; k < probes.size(); ++k)
        run(probes_[k], inputs, count, &columns[k * pitch]), pulse_(count * probes_[k].size);
      uint8_t* const first = out + box.index(inputs.cell);
      const int64_t stride = box.depth();
      for (int64_t i = 0; i < count; ++i) {
        uint64_t key = 0;
        uint64_t all = 0;
        for (size_t k = 0; k < probes.size(); ++k)
          key = key << bits | columns[k * pitch + i], all |= columns[k * pitch + i];
        if (all >> bits != 0) key = UINT64_MAX;
        const int letter = key < by_key.size() && by_key[key] != kUnknown
                               ? by_key[key]
                               : letter_at(inputs.cell + Cell{0, i}, i, key);
        if (letter == kUnknown) return {};
        first[i * stride] = static_cast<uint8_t>(letter);
      }
    }
  }
  list_bytes(spelling, occurring);
  return spelling;
}

std::optional<Spelling> Alphabet::read_landings(const MoveFacts& move, const Box& box) {
  if (probes_.empty()) return Spelling{};
  const Board& board = question_.board;
  const auto can_stand = [&](Cell cell) {
    return question_.rules.breaks > 0 ? board.on_board(cell) : board.is_open(cell);
  };
  const bool reads_last = (reads_ & ~expr::kLastCell) == 0;
  if (reads_last || (reads_ & ~expr::kCell) == 0) {
    if (!shared_) shared_ = read_codes();
    if (!shared_) shared_ = read_cells({}, box, can_stand);
    if (shared_) shared_->shift = reads_last ? -move.step : Cell{};
    return shared_;
  }
  const Box landings = overlap(box, {box.lo + move.step, box.hi + move.step});
  if (landings.empty()) return Spelling{.bytes = {}};
  // As it would be for a move that lands on 0,0.
  const expr::Inputs inputs{.last_cell = -move.step, .offset = move.written, .name = move.name};
  if (std::optional<Spelling> spelling = read_pairs_of_codes(inputs, landings)) return spelling;
  return read_cells(inputs, landings,
                    [&](Cell cell) { return can_stand(cell) && can_stand(cell - move.step); });
}

std::optional<Spelling> Alphabet::read_ends(const Ends* ends, const Box& box) {
  if (probes_.empty()) return Spelling{};
  const Board& board = question_.board;
  const Box part = ends == nullptr ? box : overlap(box, ends->bounds(board.box));
  if (part.empty()) return Spelling{.bytes = {}};
  return read_cells({}, part, [&](Cell cell) {
    return (ends == nullptr || ends->contains(cell, board.box)) &&
           (question_.rules.breaks > 0 ? board.on_board(cell) : board.is_open(cell));
  });
}

}  // namespace wc::own
