// Only the middle of each wall and room is looked at, away from the blur and the caps at the posts.
#include "io/maze/tracing.hpp"

#include <cmath>

namespace wc::io {
namespace {

// A thinner wall may be spread over its neighbours by anti-aliasing, so the ink across it is added up.
constexpr double kLeastSolidWall = 2.5;
// As shares of the ink of a typical wall. Between the two, a wall is in doubt. Faint guide lines stay below
// both.
constexpr double kLeastWall = 0.5;
constexpr double kMostOpening = 0.38;
constexpr int64_t kWallsSampled = 1 << 14;
// A perfect maze has a wall in every second place. A few specks fit some lattice by chance.
constexpr int64_t kMostPlacesForAWall = 12;
constexpr size_t kMostScribbledRooms = 2;

// The pixels whose middles lie within `reach` of a position; at least the nearest one.
Span pixels_near(double position, double reach, int64_t size) {
  Span span{std::llround(position - reach), std::llround(position + reach) - 1};
  if (span.empty()) span.lo = span.hi = static_cast<int64_t>(std::floor(position));
  return {std::clamp<int64_t>(span.lo, 0, size - 1), std::clamp<int64_t>(span.hi, 0, size - 1)};
}

/// The pixels to look at along one axis.
struct Cores {
  std::vector<Span> lines;
  std::vector<Span> rooms;
  /// More of each room: a line within it shows that the lattice is too coarse.
  std::vector<Span> floors;
  bool is_thin;

  Cores(const WallLines& walls, int64_t size) : is_thin(walls.thickness < kLeastSolidWall) {
    const double room = walls.pitch() - walls.thickness;
    const double reach = is_thin ? walls.thickness / 2 + (room >= 2.5 ? 0.75 : 0) : walls.thickness / 4;
    for (const double middle : walls.middles) lines.push_back(pixels_near(middle, reach, size));
    for (int64_t i = 0; i < walls.rooms(); ++i) {
      const double middle = (walls.middles[i] + walls.middles[i + 1]) / 2;
      rooms.push_back(pixels_near(middle, std::min(0.3 * room, room / 2 - 1), size));
      floors.push_back(hull(rooms.back(), pixels_near(middle, 0.44 * room - 2, size)));
    }
  }
};

struct Patch {
  int64_t ink = 0;
  int64_t pixels = 0;
  int darkest = 0;
  int64_t coloured = 0;
};

class Tracer {
 public:
  Tracer(const ColourPicture& picture, const Inking& inking, const Lattice& lattice, Context& context)
      : picture_(picture),
        inking_(inking),
        context_(context),
        cores_{Cores(lattice.axes[0], picture.rows), Cores(lattice.axes[1], picture.cols)} {}

  Tracing trace() {
    Maze maze(side(0), side(1), context_);
    typical_ = ink_of_typical_wall();
    if (4 * typical_ < kFullInk) return {.fault = "it has no walls inside its border"};
    Pulse pulse(context_);
    for (int64_t row = 0; row <= side(0); ++row, pulse(picture_.cols)) {
      for (int64_t col = 0; col <= side(1); ++col) {
        if (col < side(1) && !trace_wall(0, row, col, maze))
          return failure("half a wall", cores_[0].lines[row], cores_[1].rooms[col]);
        if (row < side(0) && !trace_wall(1, col, row, maze))
          return failure("half a wall", cores_[0].rooms[row], cores_[1].lines[col]);
      }
    }
    if (maze.lacks_outer_wall()) return {.fault = "much of its outer wall is missing"};
    if (maze.passages() == 0 || is_ruled(maze))
      return {.fault = "its lines run right across, as those of a grid do"};
    const int64_t places = 2 * side(0) * side(1) - side(0) - side(1);
    if (places > kMostPlacesForAWall * (places - maze.passages()))
      return {.fault = "it has too few walls inside its border"};
    return look_into_rooms(std::move(maze));
  }

 private:
  [[nodiscard]] int64_t side(int axis) const { return std::ssize(cores_[axis].rooms); }

  static Tracing failure(std::string_view what, Span rows, Span cols) {
    return {.fault = fmt::format("it has {} at pixel x={}, y={}", what, (cols.lo + cols.hi) / 2,
                                 (rows.lo + rows.hi) / 2)};
  }

  [[nodiscard]] Patch patch(Span rows, Span cols) const {
    Patch found{.pixels = rows.size() * cols.size()};
    for (int64_t r = rows.lo; r <= rows.hi; ++r) {
      for (int64_t c = cols.lo; c <= cols.hi; ++c) {
        const uint8_t code = picture_.row(r)[c];
        found.ink += inking_.ink[code];
        found.darkest = std::max<int>(found.darkest, inking_.ink[code]);
        found.coloured += inking_.is_colour[code] ? 1 : 0;
      }
    }
    return found;
  }

  [[nodiscard]] uint8_t code_at(int axis, int64_t across, int64_t along) const {
    return axis == 0 ? picture_.row(across)[along] : picture_.row(along)[across];
  }

  // A thin wall shares its pixels with a spot that touches it. -1 if the spot may hide it.
  [[nodiscard]] int64_t ink_beside_spot(int axis, int64_t line, int64_t at) const {
    const Span across = cores_[axis].lines[line];
    const auto room_code = [&](int64_t room) {
      const Span core = cores_[axis].rooms[std::clamp<int64_t>(room, 0, side(axis) - 1)];
      return code_at(axis, (core.lo + core.hi) / 2, at);
    };
    int64_t ink = 0;
    int64_t hidden = 0;
    for (int64_t i = across.lo; i <= across.hi; ++i) {
      const uint8_t code = code_at(axis, i, at);
      int least = inking_.is_colour[code] ? kFullInk + 1 : inking_.ink[code];
      for (const uint8_t spot : {room_code(line - 1), room_code(line)}) {
        if (inking_.is_colour[code] && inking_.is_spot[spot])
          least = std::min(least, inking_.ink_beside(picture_.colours[spot], picture_.colours[code]));
      }
      least<0 || least> kFullInk ? ++hidden : ink += least;
    }
    return 2 * hidden > across.size() && 2 * ink < kFullInk ? -1 : std::min<int64_t>(ink, kFullInk);
  }

  // The mean ink of a stretch of a line; -1 if a third colour hides all of it.
  [[nodiscard]] double ink_along(int axis, int64_t line, Span stretch) const {
    const Span across = cores_[axis].lines[line];
    int64_t ink = 0;
    int64_t seen = 0;
    for (int64_t at = stretch.lo; at <= stretch.hi; ++at) {
      const Patch cut = axis == 0 ? patch(across, {at, at}) : patch({at, at}, across);
      const int64_t plain = cut.pixels - cut.coloured;
      int64_t here = std::min<int64_t>(cut.ink, kFullInk);
      if (!cores_[axis].is_thin) here = plain == 0 ? -1 : cut.ink / plain;
      if (cores_[axis].is_thin && cut.coloured > 0) here = ink_beside_spot(axis, line, at);
      if (here < 0) continue;
      ink += here;
      ++seen;
    }
    return seen == 0 ? -1 : static_cast<double>(ink) / static_cast<double>(seen);
  }

  [[nodiscard]] double ink_of_typical_wall() const {
    std::vector<double> inks;
    for (const int axis : {0, 1}) {
      const int64_t rooms = side(1 - axis);
      const int64_t places = (side(axis) - 1) * rooms;
      for (int64_t i = 0; i < places; i += 1 + places / kWallsSampled)
        inks.push_back(ink_along(axis, 1 + i / rooms, cores_[1 - axis].rooms[i % rooms]));
    }
    if (inks.empty()) return 0;
    std::ranges::sort(inks);
    const auto strong = std::ranges::lower_bound(inks, inks.back() / 2);
    return inks.back() <= 0 ? 0 : strong[(inks.end() - strong) / 2];
  }

  [[nodiscard]] bool is_coloured(Cell room) const {
    return patch(cores_[0].rooms[room.row], cores_[1].rooms[room.col]).coloured > 0;
  }

  // False if it is in doubt. Both halves must agree, or the lattice is too coarse.
  bool trace_wall(int axis, int64_t line, int64_t room, Maze& maze) const {
    const Span stretch = cores_[1 - axis].rooms[room];
    const int64_t half = (stretch.size() - 1) / 2;
    const double first = ink_along(axis, line, {stretch.lo, stretch.lo + half});
    const double second =
        stretch.size() == 1 ? first : ink_along(axis, line, {stretch.hi - half, stretch.hi});
    const double most = std::max(first, second);
    const double least = std::min(first, second) < 0 ? most : std::min(first, second);
    if (least >= kLeastWall * typical_) return true;
    if (most > kMostOpening * typical_) return false;
    // Shade all across is a spot in a gap, or a route drawn from room to room. Else it may be a wall.
    const bool is_inner = line > 0 && line < side(axis);
    if (most < 0 && is_inner &&
        !(is_coloured(Maze::room_at(axis, line, room)) && is_coloured(Maze::room_at(axis, line + 1, room))))
      return false;
    maze.open(axis, line, room);
    return true;
  }

  // A few unbroken lines may cut a maze in parts. More are the rules of a table or a chart.
  [[nodiscard]] bool is_ruled(const Maze& maze) const {
    int64_t unbroken = 0;
    for (const int axis : {0, 1}) {
      for (int64_t line = 1; line < side(axis) && side(1 - axis) > 3; ++line) {
        int64_t room = 0;
        while (room < side(1 - axis) && !maze.is_open(axis, line, room)) ++room;
        unbroken += room == side(1 - axis) ? 1 : 0;
      }
    }
    return unbroken > 3;
  }

  // A hole in the middle of a straight wall is a way through that no room's side shows.
  [[nodiscard]] bool leaks_at_post(int64_t row, int64_t col, const Maze& maze) const {
    const bool left = maze.is_open(0, row, col - 1);
    const bool up = maze.is_open(1, col, row - 1);
    if (left != maze.is_open(0, row, col) || up != maze.is_open(1, col, row) || left == up) return false;
    const Patch post = patch(cores_[0].lines[row], cores_[1].lines[col]);
    return post.coloured == 0 && 8 * post.darkest < typical_;
  }

  Tracing look_into_rooms(Maze maze) const {
    Tracing tracing;
    Pulse pulse(context_);
    for (int64_t row = 0; row < side(0); ++row, pulse(picture_.cols)) {
      for (int64_t col = 0; col < side(1); ++col) {
        if (row > 0 && col > 0 && leaks_at_post(row, col, maze))
          return failure("a hole in a wall", cores_[0].lines[row], cores_[1].lines[col]);
        const Patch room = patch(cores_[0].floors[row], cores_[1].floors[col]);
        if (room.darkest < kLeastWall * typical_ ||
            (room.coloured > 0 && 2 * room.ink < kFullInk * room.pixels))
          continue;
        const bool is_solid = 5 * room.ink >= 4 * kFullInk * room.pixels;
        const bool is_walled_in = !maze.is_open(0, row, col) && !maze.is_open(0, row + 1, col) &&
                                  !maze.is_open(1, col, row) && !maze.is_open(1, col + 1, row);
        if (is_solid && is_walled_in) {
          maze.close_room({row, col});
          ++tracing.filled;
        } else if (!is_solid && tracing.scribbled.size() < kMostScribbledRooms &&
                   side(0) * side(1) > 4 * kMostScribbledRooms) {
          tracing.scribbled.push_back({row, col});
        } else {
          return failure("a room that is not empty", cores_[0].rooms[row], cores_[1].rooms[col]);
        }
      }
    }
    if (4 * tracing.filled > side(0) * side(1)) return {.fault = "many of its rooms are filled"};
    tracing.maze = std::move(maze);
    return tracing;
  }

  const ColourPicture& picture_;
  const Inking& inking_;
  Context& context_;
  std::array<Cores, 2> cores_;
  double typical_ = 0;
};

}  // namespace

Tracing trace_walls(const ColourPicture& picture, const Inking& inking, const Lattice& lattice,
                    Context& context) {
  return Tracer(picture, inking, lattice, context).trace();
}

}  // namespace wc::io
