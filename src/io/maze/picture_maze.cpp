// Each likely pair of colours gives some ink, the ink gives a few lattices, and the first lattice on which
// every wall is plain gives the maze.
#include "io/maze/picture_maze.hpp"

#include <set>

#include "base/words.hpp"
#include "io/maze/spots.hpp"
#include "io/maze/tracing.hpp"

namespace wc::io {
namespace {

// The ink from which a pixel counts as wall in the search for a lattice: enough for a thin line that falls
// between two pixels; then above guide lines and the noise of JPEG; then for the faintest lines.
constexpr std::array kInkThresholds{77, 153, 40};
constexpr size_t kUsualGaps = 2;
constexpr double kLeastGreenness = 20;

/// A way to see the picture as a maze.
struct Sighting {
  Tracing tracing{.fault = "it has no evenly spaced walls inside an outer wall"};
  Inking inking{};
  Lattice lattice{};

  [[nodiscard]] size_t gaps() const { return tracing.maze->gaps().size(); }
  [[nodiscard]] bool is_even() const { return lattice.axes[0].is_even && lattice.axes[1].is_even; }
  [[nodiscard]] bool has_thin_walls() const {
    return std::ranges::all_of(lattice.axes,
                               [](const WallLines& lines) { return lines.thickness < 0.35 * lines.pitch(); });
  }

  // Seen with its colours swapped, a maze of thick walls is a maze too. But then the walls that touched its
  // outer wall have become gaps; or, if its margin has become the outer wall, only its gaps touch that.
  [[nodiscard]] bool is_convincing() const {
    if (!tracing.maze) return false;
    const Maze& maze = *tracing.maze;
    size_t touching = 0;
    for (const int axis : {0, 1}) {
      for (int64_t line = 1; line < maze.side(axis); ++line)
        touching +=
            int{!maze.is_open(axis, line, 0)} + int{!maze.is_open(axis, line, maze.side(1 - axis) - 1)};
    }
    return has_thin_walls() || (gaps() <= kUsualGaps && touching > kUsualGaps);
  }
};

// True once `best` needs no more search.
bool try_lattices(const ColourPicture& picture, const Inking& inking, std::vector<Lattice> lattices,
                  Sighting& best, bool& has_fault, Context& context) {
  for (Lattice& lattice : lattices) {
    Tracing tracing = trace_walls(picture, inking, lattice, context);
    // The inner walls of a maze may stand free of its outer wall too, but do not close round.
    if (lattice.is_framed && (!tracing.maze || tracing.maze->gaps().size() > kUsualGaps)) continue;
    // Of many tries, one may fit by chance, so the later ones must show an outer wall like any maze's.
    if (has_fault && tracing.maze && tracing.maze->gaps().size() > 2 * kUsualGaps) continue;
    const bool is_better =
        tracing.maze ? !best.tracing.maze || tracing.is_clean() : !best.tracing.maze && !has_fault;
    has_fault = true;
    if (is_better) best = {std::move(tracing), inking, std::move(lattice)};
    if (best.tracing.is_clean() || (best.tracing.maze && best.lattice.is_framed)) return true;
  }
  return best.tracing.maze.has_value();
}

Sighting look_for_maze(const ColourPicture& picture, bool walls_are_dark, Context& context) {
  const Lease lease = context.reserve(BitGrid::bytes_for(picture.rows, picture.cols), "the maze");
  Sighting best;
  bool has_fault = false;
  for (const Inking& inking : inkings_of(picture, walls_are_dark)) {
    std::set<std::array<bool, 256>> tried;
    for (const int threshold : kInkThresholds) {
      std::array<bool, 256> is_ink{};
      std::ranges::transform(inking.ink, is_ink.begin(), [&](int ink) { return ink >= threshold; });
      if (!tried.insert(is_ink).second) continue;
      if (try_lattices(picture, inking, find_lattices(pixels_among(picture, is_ink, context), context), best,
                       has_fault, context))
        return best;
    }
  }
  return best;
}

// Light walls that close round the dark ones are no margin if the picture has a margin in another colour.
bool light_encloses(const Sighting& light, const Sighting& dark, const ColourPicture& picture) {
  return light.lattice.axes[1].rooms() > dark.lattice.axes[1].rooms() &&
         2 * light.inking.ink[picture.codes[0]] < kFullInk;
}

Sighting with_likelier_walls(Sighting dark, const ColourPicture& picture, const std::string& name,
                             Context& context) {
  const bool is_convincing = dark.is_convincing();
  // So many rooms do not convince by chance.
  constexpr int64_t kRoomsPastDoubt = 400;
  if (is_convincing && (dark.has_thin_walls() || dark.tracing.maze->passages() > kRoomsPastDoubt))
    return dark;
  Sighting light = look_for_maze(picture, false, context);
  if (!light.tracing.is_clean() || light.gaps() > kUsualGaps) return dark;
  const bool is_light =
      !dark.tracing.maze ? light.is_convincing()
      : is_convincing    ? light_encloses(light, dark, picture)
                      : !dark.is_even() || dark.gaps() > kUsualGaps || light_encloses(light, dark, picture);
  if (is_light && light.is_even()) {
    context.warn(name + ": the lighter colour is read as the walls; --invert confirms that");
    return light;
  }
  if (!dark.tracing.maze || is_convincing) return dark;
  if (dark.gaps() > 2 * kUsualGaps && light.is_convincing()) {
    bad_input(
        "{}: with dark walls, this maze has {} gaps in its outer wall; if its walls are light, add --invert, "
        "and if they are dark, crop its margin",
        name, dark.gaps());
  }
  if (light.is_convincing())
    context.warn(name +
                 ": the darker colour is read as the walls; if they are the lighter one, add --invert");
  return dark;
}

}  // namespace

Maze read_picture_maze(const ColourPicture& picture, bool invert, const std::string& name, Context& context) {
  Sighting seen = look_for_maze(picture, !invert, context);
  if (!invert) seen = with_likelier_walls(std::move(seen), picture, name, context);
  if (!seen.tracing.maze) {
    bad_input(
        "{} is no maze of rooms in rows and columns: {}. Crop it to the maze, add --invert if its walls are "
        "light, or drop --input-format to read its pixels as cells",
        name, seen.tracing.fault);
  }
  Maze& maze = *seen.tracing.maze;
  const auto [spots, has_streak] = find_spots(picture, seen.inking, seen.lattice, context);
  if (spots.size() == 2) {
    const size_t start = spots[1].greenness > std::max(spots[0].greenness, kLeastGreenness) ? 1 : 0;
    maze.marks = {{spots[start].room}, {spots[1 - start].room}};
  } else if (!spots.empty()) {
    context.warn(
        fmt::format("{} has {} of colour, and only two can mark the ends; name the ends with --from and --to",
                    name, spots.size() == 1 ? "one spot" : "more than two spots"));
  } else if (!seen.tracing.scribbled.empty()) {
    context.warn(
        fmt::format("{}: something in the walls' colour is drawn in {}, and is ignored; if it marks an end, "
                    "name that with --from or --to",
                    name, spell_amount(std::ssize(seen.tracing.scribbled), "room")));
  }
  if (seen.tracing.filled > 0)
    context.warn(fmt::format("{}: solid wall fills {}, read as closed", name,
                             spell_amount(seen.tracing.filled, "room")));
  if (has_streak) context.warn(name + ": colour that runs over several rooms is ignored");
  return std::move(maze);
}

Maze maze_of_blocks(const Board& board, const std::string& name, Context& context) {
  Sighting seen =
      board.box.empty() ? Sighting{} : look_for_maze(colours_of(*board.drawn, context), true, context);
  if (!seen.tracing.maze || !seen.tracing.scribbled.empty())
    bad_input("{} is no maze of rooms in rows and columns; drop --input-format to read it cell by cell",
              name);
  Maze& maze = *seen.tracing.maze;
  maze.marks = board.marks;
  const auto& [rows, cols] = seen.lattice.axes;
  for (std::vector<Cell>* cells : {&maze.marks.starts, &maze.marks.ends}) {
    for (Cell& cell : *cells) {
      const auto room_of = [&](const WallLines& lines, int64_t at) {
        const double middle = static_cast<double>(at) + 0.5;
        const int64_t room = lines.nearest_room(middle - lines.thickness / 2);
        if (room == lines.nearest_room(middle + lines.thickness / 2)) return room;
        bad_input("{}: the mark at {} stands between two rooms; move it into one, or drop --input-format",
                  name, spell(cell, 2));
      };
      cell = {room_of(rows, cell.row), room_of(cols, cell.col)};
    }
  }
  return std::move(maze);
}

}  // namespace wc::io
