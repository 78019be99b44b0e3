// item = [letter "="] (preset | part "," part ["," part]) ["*"] [":" ways];  part = integer [".." integer]
#include "model/move_parser.hpp"

#include <array>

#include "base/unicode.hpp"
#include "model/integers.hpp"

namespace wc {
namespace {

constexpr std::string_view kMoveSeparators = " \t\r\n";

// A preset takes a run of one of these lists.
constexpr std::array<Cell, 8> kKingSteps{
    {{0, 1}, {1, 0}, {0, -1}, {-1, 0}, {1, 1}, {1, -1}, {-1, -1}, {-1, 1}}};
constexpr std::array<Cell, 8> kKnightSteps{
    {{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}};
constexpr std::array<Cell, 3> kForwardSteps{{{0, 1}, {1, 0}, {1, 1}}};
constexpr std::array<Cell, 6> kHexSteps{{{0, 1}, {1, 0}, {0, -1}, {-1, 0}, {1, -1}, {-1, 1}}};

struct Preset {
  std::string_view name;
  std::span<const Cell> steps;
  bool rays = false;
  bool guards_diagonals = false;
};

constexpr std::array<Preset, 13> kPresets{{
    {"right-down", std::span(kForwardSteps).first(2)},
    {"forward-knight", std::span(kKnightSteps).first(2)},
    {"delannoy", kForwardSteps},
    {"forward-rook", std::span(kForwardSteps).first(2), true},
    {"forward-queen", kForwardSteps, true},
    {"four", std::span(kKingSteps).first(4)},
    {"hex", kHexSteps},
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

// A range may reach past any board, and is cut to it later.
Span span_of_part(std::string_view text, const expr::Scope& scope) {
  const size_t dots = text.find("..");
  const Span allowed = dots == std::string_view::npos ? Span{-kLongestMove, kLongestMove} : Span{-kFar, kFar};
  const auto integer = [&](std::string_view part) { return parse_int64(part, "--moves", allowed, scope); };
  if (dots != std::string_view::npos) return {integer(text.substr(0, dots)), integer(text.substr(dots + 2))};
  const int64_t only = integer(text);
  return {only, only};
}

void add_item(MoveItems& items, bool is_first, std::string_view item, const expr::Scope& scope) {
  const std::string_view whole = item;
  const auto has_axes = [&](int axes) {
    if (!is_first && axes != items.axes) {
      bad_input("--moves: {} has {} axes, but the moves before it have {}", in_quotes(whole), axes,
                items.axes);
    }
    items.axes = axes;
  };
  Move move;
  if (const size_t equals = item.find('='); equals != std::string_view::npos) {
    if (equals != 1 || !is_letter(item[0]))
      bad_input("--moves: in {}, the name must be one letter, with no space, like U=1,1", in_quotes(whole));
    move.name = item[0];
    if (items.names.find(move.name) == std::string::npos) items.names += move.name;
    items.has_given_names = true;
    item.remove_prefix(2);
  }
  if (const size_t colon = item.find(':'); colon != std::string_view::npos) {
    move.ways = parse_int64(item.substr(colon + 1), "--moves: a multiplicity", {1, kFar}, scope);
    item = item.substr(0, colon);
  }
  move.ray = item.ends_with('*');
  if (move.ray) item.remove_suffix(1);
  if (!item.empty() && is_letter(item[0]) && item.find(',') == std::string_view::npos) {
    const Preset& preset = preset_named(item);
    if (move.ray && preset.guards_diagonals) bad_input("--moves: octile moves cannot be rays; use queen");
    has_axes(2);
    for (const Cell step : preset.steps) {
      items.list.push_back({step, move.ray || preset.rays,
                            preset.guards_diagonals && step.row * step.col != 0, move.ways, move.name});
    }
    return;
  }
  const std::vector<std::string> bracketed = tuples_in_brackets(item);
  if (bracketed.size() == 1) item = bracketed[0];
  const std::vector<std::string_view> parts = expr::split_outside_brackets(item, ",");
  if (parts.size() < 2 || parts.size() > 3)
    bad_input("--moves: {} must be two or three integers, like 3,4", in_quotes(item));
  has_axes(static_cast<int>(parts.size()));
  for (int axis = 0; axis < items.axes; ++axis) {
    const Span span = span_of_part(parts[axis], scope);
    coordinate(move.step, axis) = span.lo;
    coordinate(move.extent, axis) = span.hi - span.lo;
  }
  if (move.ray && item.find("..") != std::string_view::npos)
    bad_input("--moves: {} is a range, which cannot be a ray; drop the *", in_quotes(whole));
  if (move.ray && move.step == Cell{})
    bad_input("--moves: {} is a ray that goes nowhere; drop the *", in_quotes(whole));
  if (!move.jumps().empty()) items.list.push_back(move);
}

std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words = tuples_in_brackets(text);
  if (!words.empty()) return words;
  for (const std::string_view word : expr::split_outside_brackets(text, kMoveSeparators)) {
    if (!word.empty()) words.emplace_back(word);
  }
  if (words.empty()) bad_input("--moves is empty; name a preset like king, or moves like \"0,1 1,0\"");
  return words;
}

}  // namespace

MoveItems parse_move_items(std::string_view text, const expr::Scope& scope) {
  MoveItems items;
  items.list.reserve(8);
  const std::vector<std::string> words = words_of(text);
  for (const std::string& word : words) add_item(items, &word == words.data(), word, scope);
  if (items.list.size() > kMostMoves) {
    std::vector<Box> distinct(items.list.size());
    std::ranges::transform(items.list, distinct.begin(), &Move::jumps);
    std::ranges::sort(distinct, {}, [](const Box& box) { return std::pair(box.lo, box.hi); });
    if (std::unique(distinct.begin(), distinct.end()) - distinct.begin() > kMostMoves)
      bad_input("--moves: more than {} moves", kMostMoves);
  }
  for (const Cell step : std::span(kKingSteps).first(items.has_given_names ? 0 : 4)) {
    if (std::ranges::any_of(items.list, [&](const Move& move) { return move.jumps().contains(step); }))
      items.names += usual_name(step);
  }
  return items;
}

int axes_of_moves(std::string_view text) {
  return expr::split_outside_brackets(words_of(text)[0], ",").size() == 3 ? 3 : 2;
}

Moves parse_moves(std::string_view text) {
  Context context;
  return write_out(parse_move_items(text, {}), {{-kFar, -kFar, -kFar}, {kFar, kFar, kFar}}, nullptr, context)
      .moves;
}

}  // namespace wc
