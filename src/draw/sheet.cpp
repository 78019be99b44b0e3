#include "draw/sheet.hpp"

#include <set>

#include "draw/scene.hpp"

namespace wc::draw {
namespace {

// More pixels than this add to the file, and not to what a screen shows.
constexpr int64_t kMostTiles = 2048;
// A tile's heat, and its pixel in the bitmap, on the canvas and in the encoder.
constexpr double kBytesPerTile = 24;

int64_t divide_up(int64_t a, int64_t b) { return (a + b - 1) / b; }

// Whether none passes 1, and most would show on a linear scale.
bool are_fair_chances(const Numbers& weights) {
  constexpr io::Heat kLeastThatShows = -1.5;
  int64_t lead = 0;
  for (size_t i = 0; i < weights.size(); ++i) {
    const io::Heat heat = io::heat_of(weights, i);
    if (heat > 1e-9) return false;
    if (io::is_counted(heat)) lead += heat > kLeastThatShows ? 1 : -1;
  }
  return lead > 0;
}

bool is_hex(const Moves& moves) {
  std::set<Cell> steps;
  for (const Move& move : moves) steps.insert(move.written());
  return steps == std::set<Cell>{{0, 1}, {1, 0}, {0, -1}, {-1, 0}, {1, -1}, {-1, 1}};
}

}  // namespace

Sheet::Sheet(const Question& question, const Numbers& counts, const Numbers* residues, Context& context)
    : window_(question.window),
      layers_across_(std::max(1L, std::lround(std::ceil(std::sqrt(window_.depth()))))) {
  if (window_.empty()) return;
  const int64_t rows = divide_up(window_.depth(), layers_across_) * (window_.rows() + 1) - 1;
  const int64_t cols = layers_across_ * (window_.cols() + 1) - 1;
  // Square blocks keep the shape, unless that would flatten a long thin board to nothing.
  const int64_t side = divide_up(std::max(rows, cols), kMostTiles);
  block_ = {std::min(side, divide_up(rows, 64)), std::min(side, divide_up(cols, 64))};
  rows_ = divide_up(rows, block_.row);
  cols_ = divide_up(cols, block_.col);
  // A long thin board would become a wide picture of mostly nothing.
  if (is_hex(question.moves) && (rows_ <= 2 * cols_ || rows_ <= kMostTilesNumbered))
    slant_ = 0.5 * static_cast<double>(block_.row) / static_cast<double>(block_.col);
  lease_ = context.reserve(kBytesPerTile * static_cast<double>(rows_ * cols_), "the picture");
  tiles_.assign(rows_ * cols_, io::kOffBoard);
  const bool has_linear_counts =
      question.statistic != Statistic::none ||
      (question.rules.own && question.rules.own->weight && are_fair_chances(counts));
  is_linear_ = has_linear_counts || residues != nullptr;
  Pulse pulse(context);
  size_t i = 0;
  for_each_cell(window_, [&](Cell cell) {
    pulse();
    const bool is_linear = has_linear_counts && (question.board.is_open(cell) || question.rules.breaks > 0);
    io::Heat heat = is_linear ? io::linear_heat_of(counts, i) : io::heat_of(counts, i);
    if (heat == io::kUnreached) heat = io::heat_without_routes(question.board, cell);
    if (residues != nullptr && io::is_counted(heat)) heat = io::linear_heat_of(*residues, i);
    scale_.cover(heat);
    io::Heat& tile = tiles_[tile_of(cell)];
    tile = std::max(tile, heat);
    ++i;
  });
}

Cell Sheet::flat(Cell cell) const {
  const Cell within = cell - window_.lo;
  if (within.z == 0) return within;
  return {within.z / layers_across_ * (window_.rows() + 1) + within.row,
          within.z % layers_across_ * (window_.cols() + 1) + within.col};
}

int64_t Sheet::tile_of(Cell cell) const {
  const Cell place = flat(cell);
  return place.row / block_.row * cols_ + place.col / block_.col;
}

Point Sheet::centre(Cell cell) const {
  const Cell place = flat(cell);
  return {(static_cast<double>(place.col) + 0.5) / static_cast<double>(block_.col) +
              indent(place.row / block_.row),
          (static_cast<double>(place.row) + 0.5) / static_cast<double>(block_.row)};
}

}  // namespace wc::draw
