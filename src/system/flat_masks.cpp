#include "system/flat_masks.hpp"

#include <set>

namespace wc {
namespace {

constexpr size_t kMostMasks = 256;

// A mask is shifted apart for each move that has it.
size_t most_masks(const System& system) {
  std::set<std::pair<int, int>> pairs;
  for (const Transition& transition : system.layers->transitions) {
    if (transition.mask != kNoMask) pairs.emplace(transition.mask, transition.move);
  }
  return pairs.size();
}

}  // namespace

FlatMasks::FlatMasks(const FlatBoard& board, std::span<const Mask> masks, Context& context) : board_(board) {
  if (masks.empty()) return;
  const int64_t size = (std::ssize(masks) + 1) * pitch();
  lease_ = context.reserve(static_cast<double>(size), "the masks of the rules");
  sheets_.resize(size, 0);
  std::copy_n(board.open(), pitch(), sheets_.begin());
  for (int64_t k = 0; k < std::ssize(masks); ++k) {
    int8_t* const sheet = sheets_.data() + (k + 1) * pitch();
    if (masks[k].letters != nullptr) {
      fill(masks[k], sheet, context);
    } else {
      std::transform(board.open(), board.open() + pitch(),
                     board.closed() != nullptr ? board.closed() : board.open(), sheet, std::bit_or());
    }
    if (masks[k].walls != nullptr) clear_blocked(*masks[k].walls, masks[k].walls_shift, sheet, context);
  }
}

void FlatMasks::clear_blocked(const WallMask& walls, Cell shift, int8_t* sheet, Context& context) const {
  for (const Cell cell : walls.blocked()) {
    if (const std::optional<int64_t> position = board_.position(cell - shift))
      sheet[board_.place(*position)] = 0;
  }
  if (!walls.has_maze()) return;
  Pulse pulse(context);
  board_.for_each([&](Cell cell, int64_t phase, int64_t index) {
    sheet[phase * board_.length() + index] &= walls.passes_maze(cell + shift) ? -1 : 0;
    pulse();
  });
}

void FlatMasks::fill(const Mask& mask, int8_t* sheet, Context& context) const {
  std::array<int8_t, 256> holds{};
  for (unsigned byte = 0; byte < holds.size(); ++byte) holds[byte] = mask.allowed.contains(byte) ? -1 : 0;
  const Box& box = mask.letters->box;
  const int axis = board_.layout().order[2];
  const int64_t stride = axis == 0 ? box.cols() * box.depth() : axis == 1 ? box.depth() : 1;
  const int8_t* const open = board_.open();
  const int8_t* const closed = board_.closed() != nullptr ? board_.closed() : open;
  Pulse pulse(context);
  board_.for_each_line([&](Cell first, int64_t position, int64_t count) {
    Cell read = first + mask.shift;
    const int64_t from = coordinate(read, axis);
    const Span part = overlap({from, from + count - 1}, box.span(axis));
    coordinate(read, axis) = part.lo;
    if (part.empty() || !box.contains(read)) return;
    const uint8_t* const bytes = &mask.letters->bytes[box.index(read)];
    position += part.lo - from;
    const auto set = [&](int64_t i, int64_t place) {
      sheet[place] = static_cast<int8_t>(holds[bytes[i * stride]] & (open[place] | closed[place]));
    };
    if (const int64_t size = part.size(); board_.period() == 1) {
#pragma GCC unroll 4
      for (int64_t i = 0; i < size; ++i) set(i, position + i);
    } else {
      for (int64_t i = 0; i < size; ++i) set(i, board_.place(position + i));
    }
    pulse(1 + count / 8);
  });
}

double FlatMasks::bytes(const System& system, double places) {
  return system.layers->masks.empty() ? 0 : static_cast<double>(most_masks(system) + 1) * places;
}

bool has_few_masks(const System& system) {
  return system.layers->masks.empty() || (!system.has(kGuards) && most_masks(system) <= kMostMasks);
}

Layers masked_where_made(Layers layers, const Moves& moves) {
  if (!layers.is_reversed || layers.masks.empty()) return layers;
  layers.change_masks([&](const Transition& transition, Mask& mask) {
    mask.shift = mask.shift + moves[transition.move].step;
    mask.walls_shift = mask.walls_shift + moves[transition.move].step;
  });
  return layers;
}

}  // namespace wc
