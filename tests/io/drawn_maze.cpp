#include "drawn_maze.hpp"

#include <array>
#include <cmath>
#include <numeric>

namespace wc::test {
namespace {

using Rgb = std::array<double, 3>;

int64_t between(std::mt19937_64& random, int64_t lo, int64_t hi) {
  return lo + static_cast<int64_t>(random() % (hi - lo + 1));
}
double real_between(std::mt19937_64& random, double lo, double hi) {
  return lo + (hi - lo) * static_cast<double>(random() % 1000) / 1000;
}

void carve_passages(DrawnMaze& maze, std::mt19937_64& random) {
  std::vector<Cell> walls;
  for_each_cell({{1, 1}, {2 * maze.rows - 1, 2 * maze.cols - 1}}, [&](Cell block) {
    if (block.row % 2 == 1 && block.col % 2 == 1) maze.blocks[block.row][block.col] = ' ';
    if ((block.row + block.col) % 2 == 1) walls.push_back(block);
  });
  std::ranges::shuffle(walls, random);
  std::vector<int64_t> part(maze.rows * maze.cols);
  std::iota(part.begin(), part.end(), 0);
  for (const Cell wall : walls) {
    const int64_t a = part[(wall.row - 1) / 2 * maze.cols + (wall.col - 1) / 2];
    const int64_t b = part[wall.row / 2 * maze.cols + wall.col / 2];
    if (a == b && random() % 8 != 0) continue;
    maze.blocks[wall.row][wall.col] = ' ';
    std::ranges::replace(part, a, b);
  }
}

// For each pixel along an axis, the blocks that cover it and their shares of it.
std::vector<std::vector<std::pair<int64_t, double>>> coverage(int64_t rooms, double pitch, double thickness,
                                                              double before, double after) {
  std::vector<std::vector<std::pair<int64_t, double>>> pixels(
      static_cast<size_t>(std::ceil(before + static_cast<double>(rooms) * pitch + thickness + after)));
  for (int64_t block = 0; block <= 2 * rooms; ++block) {
    const int64_t line = block / 2;
    const double from = before + static_cast<double>(line) * pitch + (block % 2 == 1 ? thickness : 0);
    const double to = from + (block % 2 == 1 ? pitch - thickness : thickness);
    for (auto pixel = static_cast<size_t>(from); static_cast<double>(pixel) < to && pixel < pixels.size();
         ++pixel) {
      const auto edge = static_cast<double>(pixel);
      pixels[pixel].emplace_back(block, std::min(to, edge + 1) - std::max(from, edge));
    }
  }
  return pixels;
}

}  // namespace

DrawnMaze random_maze(std::mt19937_64& random) {
  DrawnMaze maze{between(random, 5, 14), between(random, 5, 14)};
  maze.blocks.assign(2 * maze.rows + 1, std::string(2 * maze.cols + 1, '#'));
  carve_passages(maze, random);
  maze.ends = static_cast<DrawnMaze::Ends>(random() % 3);
  maze.end = {maze.rows - 1, maze.cols - 1};
  const auto any_room = [&] {
    return Cell{between(random, 0, maze.rows - 1), between(random, 0, maze.cols - 1)};
  };
  if (maze.ends == DrawnMaze::Ends::marks) {
    maze.start = any_room();
    for (maze.end = any_room(); maze.end == maze.start;) maze.end = any_room();
  } else if (maze.ends == DrawnMaze::Ends::gaps) {
    const bool is_upright = random() % 2 == 0;
    maze.start = is_upright ? Cell{0, any_room().col} : Cell{any_room().row, 0};
    maze.end = is_upright ? Cell{maze.rows - 1, any_room().col} : Cell{any_room().row, maze.cols - 1};
    const Cell inward = is_upright ? Cell{1, 0} : Cell{0, 1};
    for (const Cell gap : {2 * maze.start + Cell{1, 1} - inward, 2 * maze.end + Cell{1, 1} + inward})
      maze.blocks[gap.row][gap.col] = ' ';
    if (maze.end < maze.start) std::swap(maze.start, maze.end);
  }
  return maze;
}

std::string as_text(const DrawnMaze& maze, std::mt19937_64& random) {
  // By the walls that meet there: 1 up, 2 down, 4 left, 8 right.
  constexpr std::array kJunctions{" ", "╵", "╷", "│", "╴", "┘", "┐", "┤",
                                  "╶", "└", "┌", "├", "─", "┴", "┬", "┼"};
  const std::string_view post = std::array{"+", "o", ".", ""}[random() % 4];
  const int64_t width = between(random, 1, 4);
  const int64_t height = between(random, 1, 2);
  const std::string indent(between(random, 0, 3), ' ');
  const std::string_view ending = random() % 2 == 0 ? "\n" : "\r\n";
  const bool cuts_spaces = random() % 2 == 0;
  std::string text = random() % 2 == 0 ? "" : "A maze to try\n\n";
  for (int64_t y = 0; y <= 2 * maze.rows; ++y) {
    for (int64_t line = 0; line < (y % 2 == 0 ? 1 : height); ++line) {
      text += indent;
      for (int64_t x = 0; x <= 2 * maze.cols; ++x) {
        const bool is_wall = maze.is_wall(y, x);
        if (y % 2 == 0 && x % 2 == 0) {
          const int arms = int{maze.is_wall(y - 1, x)} + 2 * int{maze.is_wall(y + 1, x)} +
                           4 * int{maze.is_wall(y, x - 1)} + 8 * int{maze.is_wall(y, x + 1)};
          text += post.empty() ? kJunctions[arms] : post;
        } else if (x % 2 == 0) {
          text += !is_wall ? " " : post.empty() ? "│" : "|";
        } else {
          for (int64_t i = 0; i < width; ++i) text += !is_wall ? " " : post.empty() ? "─" : "-";
          const Cell room{y / 2, x / 2};
          if (maze.ends == DrawnMaze::Ends::marks && y % 2 == 1 && line == 0 &&
              (room == maze.start || room == maze.end))
            text[text.size() - between(random, 1, width)] = room == maze.start ? 'S' : 'E';
        }
      }
      while (cuts_spaces && text.ends_with(' ')) text.pop_back();
      text += ending;
    }
  }
  return text;
}

std::string as_picture(const DrawnMaze& maze, std::mt19937_64& random) {
  constexpr std::array<std::array<Rgb, 2>, 4> kWallsAndFloors{{{{{0, 0, 0}, {255, 255, 255}}},
                                                               {{{90, 90, 90}, {230, 230, 230}}},
                                                               {{{0, 0, 128}, {255, 255, 230}}},
                                                               {{{110, 0, 130}, {255, 255, 255}}}}};
  const auto& [wall, floor] = kWallsAndFloors[random() % kWallsAndFloors.size()];
  const double pitch = real_between(random, 7, 13);
  const double thickness = real_between(random, 0.9, 0.55 * pitch);
  const auto margin = [&] { return random() % 3 == 0 ? 0 : real_between(random, 0, 25); };
  const std::array margins{margin(), margin(), margin(), margin()};
  const auto down = coverage(maze.rows, pitch, thickness, margins[0], margins[1]);
  const auto across = coverage(maze.cols, pitch, thickness, margins[2], margins[3]);
  const auto colour_of = [&, &wall = wall, &floor = floor](Cell block) {
    if (maze.ends == DrawnMaze::Ends::marks && block == 2 * maze.start + Cell{1, 1}) return Rgb{0, 190, 0};
    if (maze.ends == DrawnMaze::Ends::marks && block == 2 * maze.end + Cell{1, 1}) return Rgb{250, 60, 0};
    return maze.is_wall(block.row, block.col) ? wall : floor;
  };
  std::string picture = fmt::format("P6 {} {} 255\n", across.size(), down.size());
  for (const auto& ys : down) {
    for (const auto& xs : across) {
      Rgb pixel = floor;
      for (const auto& [y, high] : ys) {
        for (const auto& [x, wide] : xs) {
          const Rgb colour = colour_of({y, x});
          for (int i = 0; i < 3; ++i) pixel[i] += high * wide * (colour[i] - floor[i]);
        }
      }
      for (const double sample : pixel) picture += static_cast<char>(std::lround(sample));
    }
  }
  return picture;
}

}  // namespace wc::test
