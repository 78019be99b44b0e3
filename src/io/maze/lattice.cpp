// All is read from runs of ink. The long runs bound the maze, and leave out titles and labels. A row of
// pixels through a corridor crosses each wall in a short run, and the middles of those runs pile up on the
// lines:
//
//     ##########################
//     ##    ##          ##    ##     short runs at 6 and 18, and the outer walls at 0 and 24:
//     ##    ##    ########    ##     the pitch is 6, and the line at 12 is filled in
#include "io/maze/lattice.hpp"

#include <bit>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>

namespace wc::io {
namespace {

// A gap may cut an outer wall, but leaves a part at least this share of the longest run.
constexpr double kShareOfLongestRun = 0.25;
// How far a line may be from its place, as a share of the pitch; or by the pixel that rounding costs.
constexpr double kSlackInPitches = 0.2;
constexpr double kSlackInPixels = 1.01;
// A small maze may have no two walls on neighbouring lines, so finer lattices are tried too.
constexpr int64_t kRoomsOfASmallMaze = 8;

uint64_t bits_within(const uint64_t* row, int64_t word, Span cols) {
  uint64_t bits = row[word];
  if (word == cols.lo >> 6) bits &= ~uint64_t{0} << (cols.lo & 63);
  if (word == cols.hi >> 6) bits &= ~uint64_t{0} >> (63 - (cols.hi & 63));
  return word > cols.hi >> 6 ? 0 : bits;
}

// Calls visit(other coordinate, first, end) for each run of ink along the axis, cut to the box.
template <class Visit>
void for_each_ink_run(const BitGrid& ink, const Box& box, int axis, Context& context, Visit visit) {
  const Span cols = box.span(1);
  Pulse pulse(context);
  std::vector<int64_t> first(axis == 0 ? cols.hi + 1 : 1);
  for (int64_t r = box.lo.row; r <= box.hi.row + (axis == 0 ? 1 : 0); ++r, pulse(cols.size())) {
    uint64_t carry = 0;
    for (int64_t word = cols.lo >> 6; word <= (cols.hi + 1) >> 6; ++word) {
      const uint64_t bits = r > box.hi.row ? 0 : bits_within(ink.row(r), word, cols);
      const uint64_t before = axis == 1         ? bits << 1 | carry
                              : r == box.lo.row ? 0
                                                : bits_within(ink.row(r - 1), word, cols);
      carry = bits >> 63;
      for (uint64_t changes = bits ^ before; changes != 0; changes &= changes - 1) {
        const int64_t c = 64 * word + std::countr_zero(changes);
        int64_t& start = first[axis == 0 ? c : 0];
        if ((bits >> (c & 63) & 1) != 0) {
          start = axis == 0 ? r : c;
        } else {
          axis == 0 ? visit(c, start, r) : visit(r, start, c);
        }
      }
    }
  }
}

Box box_of_long_runs(const BitGrid& ink, const Box& region, Context& context) {
  Box box{{}, {}};
  for (const int axis : {0, 1}) {
    const Span others = region.span(1 - axis);
    std::vector<int64_t> longest(others.size());
    for_each_ink_run(ink, region, axis, context, [&](int64_t other, int64_t first, int64_t end) {
      longest[other - others.lo] = std::max(longest[other - others.lo], end - first);
    });
    const double least = std::max(2.0, kShareOfLongestRun * static_cast<double>(std::ranges::max(longest)));
    const auto is_long = [&](int64_t length) { return static_cast<double>(length) >= least; };
    coordinate(box.lo, 1 - axis) = others.lo + (std::ranges::find_if(longest, is_long) - longest.begin());
    coordinate(box.hi, 1 - axis) =
        others.hi - (std::find_if(longest.rbegin(), longest.rend(), is_long) - longest.rbegin());
  }
  return box;
}

/// What the runs along one axis show.
struct Crossings {
  /// The pixels between the two outer walls.
  Span inside;
  double thickness = 0;
  bool is_even = false;
  /// The middles of the lines that have enough walls to be sure of, and of the outer walls.
  std::vector<double> middles{};
};

// Piles that are much lower than the rest may be letters or specks. A true line that is dropped is filled in.
std::vector<double> middles_of_piles(const std::vector<int64_t>& doubled, double thickness) {
  struct Pile {
    double weight = 0;
    double moment = 0;
  };
  std::vector<Pile> piles;
  const int64_t highest = std::ranges::max(doubled);
  for (int64_t at = 0, last = 0; at < std::ssize(doubled); ++at) {
    if (20 * doubled[at] <= highest) continue;
    if (piles.empty() || static_cast<double>(at - last) > std::max(2.0, thickness)) piles.emplace_back();
    piles.back().weight += static_cast<double>(doubled[at]);
    piles.back().moment += static_cast<double>(doubled[at]) * static_cast<double>(at) / 2;
    last = at;
  }
  double heaviest = 0;
  for (const Pile& pile : piles) heaviest = std::max(heaviest, pile.weight);
  std::vector<double> middles;
  for (const Pile& pile : piles) {
    if (5 * pile.weight >= heaviest) middles.push_back(pile.moment / pile.weight);
  }
  return middles;
}

/// The usual lengths of the runs along one axis: through its two outer walls, and through an inner wall.
struct RunLengths {
  int64_t before = 0;
  int64_t after = 0;
  /// 0 if no run stands free of the outer walls.
  int64_t inner = 0;
};

// Runs that go on along a wall are longer, and may be as many.
int64_t least_common_length(const std::vector<int64_t>& runs) {
  const int64_t most = std::ranges::max(runs);
  return std::ranges::find_if(runs, [&](int64_t count) { return 5 * count >= 3 * most; }) - runs.begin();
}

RunLengths run_lengths_along(const BitGrid& ink, const Box& box, int axis, Context& context) {
  const Span span = box.span(axis);
  // How many runs have each length: those that start at the box's edge, end at it, or do neither.
  std::vector<int64_t> leading(span.size() + 1);
  std::vector<int64_t> trailing(span.size() + 1);
  std::vector<int64_t> inner(span.size() + 1);
  for_each_ink_run(ink, box, axis, context, [&](int64_t /*other*/, int64_t first, int64_t end) {
    if (end - first < span.size())
      ++(first == span.lo ? leading : end > span.hi ? trailing : inner)[end - first];
  });
  RunLengths lengths{least_common_length(leading), least_common_length(trailing)};
  // About half of the inner runs or more cross a wall or a post, and those are the shortest.
  const int64_t all = std::reduce(inner.begin(), inner.end());
  for (int64_t seen = 0; 4 * seen < all;) seen += inner[++lengths.inner];
  return lengths;
}

std::optional<Crossings> crossings_along(const BitGrid& ink, const Box& box, int axis,
                                         const std::array<RunLengths, 2>& lengths, Context& context) {
  const Span span = box.span(axis);
  const auto [before, after, inner] = lengths[axis];
  Crossings found{{span.lo + before, span.hi - after}};
  if (before == 0 || after == 0 || found.inside.empty()) return {};
  // In a small maze, most walls may lie along the axis. Then their runs are far longer than any wall is
  // thick.
  const int64_t outer = std::min(before, after);
  const int64_t other = lengths[1 - axis].inner > 0 ? std::min(lengths[1 - axis].inner, 2 * outer) : outer;
  const int64_t typical = inner == 0 || 2 * inner > 3 * std::max(outer, other) + 2 ? outer : inner;
  std::vector<int64_t> doubled(2 * span.hi + 3);
  int64_t runs = 0;
  int64_t pixels = 0;
  for_each_ink_run(ink, box, axis, context, [&](int64_t /*other*/, int64_t first, int64_t end) {
    if (first <= found.inside.lo || end > found.inside.hi || 2 * (end - first) > 3 * typical + 2 ||
        2 * (end - first) < typical)
      return;
    ++doubled[first + end];
    ++runs;
    pixels += end - first;
  });
  found.thickness =
      runs == 0 ? static_cast<double>(typical) : static_cast<double>(pixels) / static_cast<double>(runs);
  found.is_even = std::ranges::all_of(std::array{before, after}, [&](int64_t length) {
    return std::abs(static_cast<double>(length) - found.thickness) <
           std::max(kSlackInPixels, found.thickness / 4);
  });
  found.middles = middles_of_piles(doubled, found.thickness);
  found.middles.insert(found.middles.begin(), static_cast<double>(found.inside.lo) - found.thickness / 2);
  found.middles.push_back(static_cast<double>(found.inside.hi + 1) + found.thickness / 2);
  return found;
}

// Fills in the lines that were not seen, taking the least distance between two lines as `division` pitches.
std::optional<WallLines> evenly_spaced(const Crossings& seen, int64_t division) {
  if (division > 1 && std::ssize(seen.middles) > kRoomsOfASmallMaze) return {};
  std::vector<double> distances(seen.middles.size());
  std::adjacent_difference(seen.middles.begin(), seen.middles.end(), distances.begin());
  distances.erase(distances.begin());
  const double least = std::ranges::min(distances);
  double sum = 0;
  double shortest = 0;
  for (const double distance : distances) {
    if (distance > 1.25 * least + kSlackInPixels) continue;
    sum += distance;
    ++shortest;
  }
  const double rough = sum / shortest / static_cast<double>(division);
  const double rooms_in_all = (seen.middles.back() - seen.middles.front()) / rough;
  if (rough < seen.thickness + 0.5 || (division > 1 && rooms_in_all > kRoomsOfASmallMaze + 0.5)) return {};
  WallLines lines{{seen.middles[0]}, seen.thickness, seen.is_even};
  for (size_t i = 0; i < distances.size(); ++i) {
    const int64_t rooms = std::max<int64_t>(std::llround(distances[i] / rough), 1);
    for (int64_t k = 1; k <= rooms; ++k)
      lines.middles.push_back(seen.middles[i] +
                              distances[i] * static_cast<double>(k) / static_cast<double>(rooms));
  }
  const double pitch = lines.pitch();
  const bool is_regular = std::ranges::all_of(distances, [&](double distance) {
    const double rooms = std::max(1.0, std::round(distance / rough));
    return std::abs(distance - rooms * pitch) <= std::max(kSlackInPixels, kSlackInPitches * pitch);
  });
  return is_regular ? std::optional(lines) : std::nullopt;
}

// The coarsest first. A lattice finer than the walls show must have square rooms, and those come before one
// or two oblong ones.
void add_lattices(const Crossings& down, const Crossings& across, bool is_framed,
                  std::vector<Lattice>& lattices) {
  std::multimap<int64_t, Lattice> by_rank;
  for_each_cell(Box{{1, 1}, {kRoomsOfASmallMaze, kRoomsOfASmallMaze}}, [&](Cell division) {
    const std::optional<WallLines> rows = evenly_spaced(down, division.row);
    const std::optional<WallLines> cols = evenly_spaced(across, division.col);
    if (!rows || !cols) return;
    const WallLines& longer = rows->pitch() > cols->pitch() ? *rows : *cols;
    const bool is_oblong = longer.pitch() > 1.2 * std::min(rows->pitch(), cols->pitch());
    if (is_oblong && division != Cell{1, 1}) return;
    const int64_t penalty = is_oblong && longer.rooms() <= 2 ? 2 * kRoomsOfASmallMaze : 1;
    by_rank.emplace(penalty * rows->rooms() * cols->rooms(), Lattice{{*rows, *cols}, is_framed});
  });
  for (auto& [rank, lattice] : by_rank) lattices.push_back(std::move(lattice));
}

// A quick look that spares a large photograph the search: some wall must be a 32nd of the picture's width.
bool has_long_run(const BitGrid& ink) {
  const int64_t words = ink.cols() / 64 / 32;
  const uint64_t* const end = ink.row(ink.rows());
  return std::search_n(ink.row(0), end, words, ~uint64_t{0}) != end;
}

bool has_blank_rim(const BitGrid& ink, const Box& box) {
  for (int64_t r = box.lo.row; r <= box.hi.row; ++r) {
    const bool is_edge = r == box.lo.row || r == box.hi.row;
    for (int64_t c = box.lo.col; c <= box.hi.col; c += is_edge ? 1 : box.cols() - 1) {
      if (ink.is_open(r, c)) return false;
    }
  }
  return true;
}

void search_region(const BitGrid& ink, const Box& region, bool is_framed, std::vector<Lattice>& lattices,
                   Context& context) {
  const Box box = box_of_long_runs(ink, region, context);
  if (box.empty()) return;
  const std::array lengths{run_lengths_along(ink, box, 0, context), run_lengths_along(ink, box, 1, context)};
  const std::optional<Crossings> down = crossings_along(ink, box, 0, lengths, context);
  const std::optional<Crossings> across =
      down ? crossings_along(ink, box, 1, lengths, context) : std::nullopt;
  if (!across) return;
  // One pixel in, past the frame's blur.
  const Box inside{{down->inside.lo + 1, across->inside.lo + 1},
                   {down->inside.hi - 1, across->inside.hi - 1}};
  if (!is_framed && inside.rows() > 2 && inside.cols() > 2 && has_blank_rim(ink, inside))
    search_region(ink, inside, true, lattices, context);
  add_lattices(*down, *across, is_framed, lattices);
}

}  // namespace

int64_t WallLines::nearest_room(double position) const {
  return std::clamp<int64_t>(std::ranges::upper_bound(middles, position) - middles.begin() - 1, 0,
                             rooms() - 1);
}

std::vector<Lattice> find_lattices(const BitGrid& ink, Context& context) {
  // The tables of lengths and middles, and the lattices.
  constexpr double kBytesForALine = 128;
  const Lease lease =
      context.reserve(kBytesForALine * static_cast<double>(ink.rows() + ink.cols()), "the maze");
  std::vector<Lattice> lattices;
  if (has_long_run(ink)) search_region(ink, Box::of_size(ink.rows(), ink.cols()), false, lattices, context);
  return lattices;
}

}  // namespace wc::io
