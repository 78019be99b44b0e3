// Writes ranges out as jumps, and merges the moves that are typed twice.
#include <map>

#include "model/expr/evaluate.hpp"
#include "model/move_parser.hpp"

namespace wc {
namespace {

// Testing this many jumps takes a minute or two.
constexpr double kMostJumpsTested = 0x1p33;

// Whether the two can lead from one cell to the same cell.
bool collide(const Move& a, const Move& b) {
  if (!a.ray && !b.ray) return a.step == b.step;
  if (direction_of(a.step) != direction_of(b.step)) return false;
  if (a.ray && b.ray) return true;
  return a.ray ? stride_of(b.step) % stride_of(a.step) == 0 : stride_of(a.step) % stride_of(b.step) == 0;
}

[[noreturn]] void refuse_clash(const Move& a, const Move& b, int axes) {
  bad_input("--moves: {} and {} name the same move on different terms; keep one of them", spell(a, axes),
            spell(b, axes));
}

class JumpWriter {
 public:
  JumpWriter(const MoveItems& items, const expr::Node* filter, Context& context)
      : items_(items), filter_(filter), pulse_(context) {
    written_.moves.axes = items.axes;
    written_.moves.list.reserve(items.list.size());
  }

  // False once there are too many.
  bool add_all(const Move& item) {
    if (item.extent == Cell{}) return add(item), true;
    if (filter_ != nullptr && items_.axes == 2) return add_filtered_rows(item);
    if (filter_ != nullptr && item.jumps().volume() > kMostJumpsTested) return false;
    if (filter_ == nullptr && item.jumps().volume() > kMostJumps) return false;
    for (int64_t i = 0; i < item.jumps().cells() && has_room(); ++i, pulse_())
      add(jump_of(item, item.jumps().cell_at(i)));
    return has_room();
  }

  WrittenOut finished() && {
    if (filter_ != nullptr)
      std::erase_if(written_.moves.list, [&](const Move& move) { return !passes(move); });
    for (Move& move : written_.moves.list) move.name = name_of(move);
    return std::move(written_);
  }

 private:
  [[nodiscard]] bool has_room() const { return written_.moves.size() <= kMostJumps; }
  [[nodiscard]] char name_of(const Move& move) const {
    return items_.has_given_names ? move.name : usual_name(move.step);
  }
  static Move jump_of(const Move& range, Cell step) {
    return {.step = step, .ways = range.ways, .name = range.name};
  }

  bool passes(const Move& move) {
    // A ray has many lengths, and a fault is reported only if a route meets it.
    const expr::Value value =
        move.ray && !filter_->reads_only(expr::kName)
            ? expr::kOverflow
            : evaluate(*filter_, {.offset = move.step, .name = expr::symbol(name_of(move))});
    written_.filter_is_spent = written_.filter_is_spent && expr::is_number(value);
    return value != 0;
  }

  bool add_filtered_rows(const Move& range) {
    const Box jumps = range.jumps();
    if (jumps.volume() > kMostJumpsTested) return false;
    expr::RunEvaluator run(true);
    std::array<expr::Value, expr::RunEvaluator::kBlock> block{};
    for (int64_t row = jumps.lo.row; row <= jumps.hi.row; ++row) {
      for (int64_t col = jumps.lo.col; col <= jumps.hi.col; col += std::ssize(block)) {
        const int64_t count = std::min(jumps.hi.col + 1 - col, std::ssize(block));
        run(*filter_, {.offset = {row, col}, .name = expr::symbol(range.name)}, count, block.data());
        for (int64_t i = 0; i < count; ++i) {
          // A step to a neighbour may have a name of its own.
          if (block[i] != 0 || std::abs(row) + std::abs(col + i) == 1) add(jump_of(range, {row, col + i}));
        }
        pulse_(count * filter_->size);
        if (!has_room()) return false;
      }
    }
    return true;
  }

  // The places of the moves that could collide with this one.
  std::vector<size_t> rivals_of(const Move& move) {
    constexpr size_t kFewMoves = 16;
    const std::vector<Move>& list = written_.moves.list;
    std::vector<size_t> rivals;
    if (list.size() < kFewMoves || move.ray) {
      for (size_t i = 0; i < list.size(); ++i, pulse_()) {
        if (collide(list[i], move)) rivals.push_back(i);
      }
      return rivals;
    }
    for (; indexed_ < list.size(); ++indexed_) {
      const Move& known = list[indexed_];
      by_step_.emplace(known.step, indexed_);
      if (known.ray) rays_.emplace(direction_of(known.step), indexed_);
    }
    for (auto [entry, past] = by_step_.equal_range(move.step); entry != past; ++entry)
      rivals.push_back(entry->second);
    for (auto [entry, past] = rays_.equal_range(direction_of(move.step)); entry != past; ++entry) {
      if (collide(list[entry->second], move)) rivals.push_back(entry->second);
    }
    return rivals;
  }

  void add(const Move& move) {
    if (filter_ != nullptr && items_.axes == 3 && !move.ray && !passes(move)) return;
    bool is_known = false;
    for (const size_t place : rivals_of(move)) {
      Move& known = written_.moves.list[place];
      if (known.name != move.name) {
        written_.moves.has_twins = true;
        continue;
      }
      if (known.step != move.step || known.ways != move.ways || known.guarded != move.guarded)
        refuse_clash(known, move, items_.axes);
      if (move.ray && !known.ray) rays_.emplace(direction_of(move.step), place);
      known.ray = known.ray || move.ray;
      is_known = true;
    }
    if (!is_known) written_.moves.list.push_back(move);
  }

  const MoveItems& items_;
  const expr::Node* filter_;
  Pulse pulse_;
  WrittenOut written_;
  /// Of the first `indexed_` moves.
  std::multimap<Cell, size_t> by_step_;
  std::multimap<Cell, size_t> rays_;
  size_t indexed_ = 0;
};

// The parts of `box` outside `hole`, as up to six boxes.
void add_outside(Box box, const Box& hole, std::vector<Box>& parts) {
  for (int axis = 0; axis < 3 && !overlap(box, hole).empty(); ++axis) {
    Box below = box;
    Box above = box;
    coordinate(below.hi, axis) = coordinate(hole.lo, axis) - 1;
    coordinate(above.lo, axis) = coordinate(hole.hi, axis) + 1;
    for (const Box& part : {below, above}) {
      if (!part.empty()) parts.push_back(part);
    }
    coordinate(box.lo, axis) = std::max(coordinate(box.lo, axis), coordinate(hole.lo, axis));
    coordinate(box.hi, axis) = std::min(coordinate(box.hi, axis), coordinate(hole.hi, axis));
  }
  if (overlap(box, hole).empty()) parts.push_back(box);
}

// Cuts the ranges into boxes that share no jump of one name.
Moves disjoint_ranges(const MoveItems& items, std::vector<Move> ranges, Context& context) {
  if (std::ranges::any_of(ranges, [](const Move& move) { return move.ray || move.guarded; }))
    over_limit("--moves: beside rays or octile moves, the ranges may hold at most {} jumps", kMostJumps);
  // A step to a neighbour has a name of its own, so it must stand alone.
  for (const Cell step : {Cell{0, 1}, Cell{1, 0}, Cell{0, -1}, Cell{-1, 0}}) {
    const auto range =
        std::ranges::find_if(ranges, [&](const Move& move) { return move.jumps().contains(step); });
    if (!items.has_given_names && range != ranges.end())
      ranges.insert(ranges.begin(), Move{.step = step, .ways = range->ways});
  }
  Moves moves{items.axes};
  for (const Move& range : ranges) {
    context.poll();
    std::vector<Box> parts{range.jumps()};
    for (const Move& known : moves) {
      if (known.name != range.name || overlap(known.jumps(), range.jumps()).empty()) continue;
      if (known.ways != range.ways) refuse_clash(known, range, items.axes);
      for (const Box& part : std::exchange(parts, {})) add_outside(part, known.jumps(), parts);
    }
    for (const Box& part : parts)
      moves.list.push_back(
          {.step = part.lo, .ways = range.ways, .name = range.name, .extent = part.hi - part.lo});
    if (moves.size() > 2 * kMostMoves)
      over_limit("--moves: these ranges overlap in too many ways; type each jump once");
  }
  for (Move& move : moves.list) {
    if (!items.has_given_names && move.extent == Cell{}) move.name = usual_name(move.step);
  }
  return moves;
}

}  // namespace

WrittenOut write_out(const MoveItems& items, const Box& box, const expr::Node* filter, Context& context) {
  const Cell longest{box.rows() - 1, box.cols() - 1, box.depth() - 1};
  std::vector<Move> fitting;
  fitting.reserve(items.list.size());
  for (Move item : items.list) {
    const Box jumps = item.extent == Cell{} ? item.jumps() : overlap(item.jumps(), {-longest, longest});
    if (jumps.empty()) continue;
    for (int axis = 0; axis < 3; ++axis) {
      if (std::max(-jumps.span(axis).lo, jumps.span(axis).hi) <= kLongestMove) continue;
      bad_input("--moves: {} holds jumps of over {} cells, the limit", spell(item, items.axes), kLongestMove);
    }
    item.step = jumps.lo;
    item.extent = jumps.hi - jumps.lo;
    fitting.push_back(item);
  }
  JumpWriter writer(items, filter, context);
  if (std::ranges::all_of(fitting, [&](const Move& item) { return writer.add_all(item); }))
    return std::move(writer).finished();
  return {disjoint_ranges(items, std::move(fitting), context), false};
}

}  // namespace wc
