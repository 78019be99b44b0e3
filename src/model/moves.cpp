#include "model/moves.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <numeric>

#include "model/integers.hpp"

namespace wc {
namespace {

// A preset takes a run of one of these lists.
constexpr std::array<Cell, 8> kKingSteps{
    {{0, 1}, {1, 0}, {0, -1}, {-1, 0}, {1, 1}, {1, -1}, {-1, -1}, {-1, 1}}};
constexpr std::array<Cell, 8> kKnightSteps{
    {{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}};
constexpr std::array<Cell, 3> kForwardSteps{{{0, 1}, {1, 0}, {1, 1}}};

struct Preset {
  std::string_view name;
  std::span<const Cell> steps;
  bool rays = false;
  bool guards_diagonals = false;
};

constexpr std::array<Preset, 12> kPresets{{
    {"right-down", std::span(kForwardSteps).first(2)},
    {"forward-knight", std::span(kKnightSteps).first(2)},
    {"delannoy", kForwardSteps},
    {"forward-rook", std::span(kForwardSteps).first(2), true},
    {"forward-queen", kForwardSteps, true},
    {"four", std::span(kKingSteps).first(4)},
    {"king", kKingSteps},
    {"octile", kKingSteps, false, true},
    {"knight", kKnightSteps},
    {"rook", std::span(kKingSteps).first(4), true},
    {"bishop", std::span(kKingSteps).last(4), true},
    {"queen", kKingSteps, true},
}};

const Preset& preset_named(std::string_view name) {
  for (const Preset& preset : kPresets) {
    if (preset.name == name) return preset;
  }
  std::vector<std::string_view> names;
  std::string listed;
  for (const Preset& preset : kPresets) {
    names.push_back(preset.name);
    listed += fmt::format("{}{}", listed.empty() ? "" : ", ", preset.name);
  }
  bad_input("--moves: no preset is called {}{}; the presets are {}", in_quotes(name), suggestion(name, names),
            listed);
}

int64_t stride_of(Cell step) { return std::gcd(std::gcd(step.row, step.col), step.z); }

// Whether the two can lead from one cell to the same cell.
bool collide(const Move& a, const Move& b) {
  if (!a.ray && !b.ray) return a.step == b.step;
  if (direction_of(a.step) != direction_of(b.step)) return false;
  if (a.ray && b.ray) return true;
  return a.ray ? stride_of(b.step) % stride_of(a.step) == 0 : stride_of(a.step) % stride_of(b.step) == 0;
}

void add_move(Moves& moves, const Move& move) {
  Move* same = nullptr;
  for (Move& known : moves.list) {
    if (!collide(known, move)) continue;
    if (known.step != move.step || known.ways != move.ways || known.guarded != move.guarded) {
      bad_input("--moves: {} and {} name the same move on different terms; keep one of them",
                spell(known, moves.axes), spell(move, moves.axes));
    }
    same = &known;
  }
  if (same != nullptr) {
    same->ray = same->ray || move.ray;
    return;
  }
  if (moves.size() == kMostMoves) bad_input("--moves: more than {} moves", kMostMoves);
  moves.list.push_back(move);
}

void add_item(Moves& moves, std::string_view item) {
  const std::string_view whole = item;
  const auto has_axes = [&](int axes) {
    if (!moves.list.empty() && axes != moves.axes) {
      bad_input("--moves: {} has {} axes, but the moves before it have {}", in_quotes(whole), axes,
                moves.axes);
    }
    moves.axes = axes;
  };
  uint64_t ways = 1;
  if (const size_t colon = item.find(':'); colon != std::string_view::npos) {
    ways = parse_int64(item.substr(colon + 1), "--moves: a multiplicity", {1, kFar});
    item = item.substr(0, colon);
  }
  const bool ray = item.ends_with('*');
  if (ray) item.remove_suffix(1);
  if (!item.empty() && std::isalpha(static_cast<unsigned char>(item[0])) != 0) {
    const Preset& preset = preset_named(item);
    if (ray && preset.guards_diagonals) bad_input("--moves: octile moves cannot be rays; use queen");
    has_axes(2);
    for (const Cell step : preset.steps) {
      add_move(moves, {step, ray || preset.rays, preset.guards_diagonals && step.row * step.col != 0, ways});
    }
    return;
  }
  const Tuple step = parse_tuple(item, ',', "--moves", {-kLongestMove, kLongestMove});
  if (ray && step.cell == Cell{})
    bad_input("--moves: {} is a ray that goes nowhere; drop the *", in_quotes(whole));
  has_axes(step.axes);
  add_move(moves, {step.cell, ray, false, ways});
}

}  // namespace

bool Moves::has_rays() const { return std::ranges::any_of(list, &Move::ray); }

bool Moves::has_guards() const { return std::ranges::any_of(list, &Move::guarded); }

bool Moves::has_multiplicities() const {
  return std::ranges::any_of(list, [](const Move& move) { return move.ways > 1; });
}

double Moves::total_ways() const {
  double total = 0;
  for (const Move& move : list) total += static_cast<double>(move.ways);
  return total;
}

Moves Moves::reversed() const {
  Moves back = *this;
  for (Move& move : back.list) move.step = -move.step;
  return back;
}

Moves parse_moves(std::string_view text) {
  constexpr std::string_view kSpaces = " \t\r\n";
  Moves moves;
  moves.list.reserve(8);
  for (size_t from = text.find_first_not_of(kSpaces); from != std::string_view::npos;) {
    const size_t to = std::min(text.find_first_of(kSpaces, from), text.size());
    add_item(moves, text.substr(from, to - from));
    from = text.find_first_not_of(kSpaces, to);
  }
  if (moves.list.empty()) bad_input("--moves is empty; name a preset like king, or moves like \"0,1 1,0\"");
  return moves;
}

std::string spell(const Move& move, int axes) {
  return spell(move.step, axes) + (move.ray ? "*" : "") +
         (move.ways > 1 ? fmt::format(":{}", move.ways) : "") + (move.guarded ? " (octile)" : "");
}

Cell direction_of(Cell step) {
  const int64_t stride = std::max<int64_t>(stride_of(step), 1);
  return {step.row / stride, step.col / stride, step.z / stride};
}

}  // namespace wc
