// Whatever a maze reader accepts must be a sound board. Random bytes seldom pass a picture's checksums, so
// they are also laid out as the blocks of a picture.
#include "checks.hpp"
#include "io/board_reader.hpp"
#include "targets.hpp"

namespace wc::fuzz {
namespace {

bool is_sound_maze(std::string bytes, const io::ReadOptions& options) {
  Context context({.memory = kMemoryCap, .warn = [](std::string_view /*warning*/) {}});
  const std::optional<Board> board = unless_refused([&] {
    return io::read_board({"maze", std::move(bytes)}, options, context);
  });
  if (!board) return false;
  require(board->walls.maze && !board->box.empty(), "a maze has rooms and walls");
  for (const BitGrid* plane : {&board->walls.maze->right, &board->walls.maze->down})
    require(Box::of_size(plane->rows(), plane->cols()) == board->box, "the walls have the board's size");
  for (const std::vector<Cell>* cells : {&board->marks.starts, &board->marks.ends}) {
    require(std::ranges::is_sorted(*cells), "the marks are in order");
    for (const Cell cell : *cells) require(board->box.contains(cell), "each mark is in a room");
  }
  return true;
}

// Each line is a row of blocks, with a colour for each byte: # is black, and a space white.
std::string picture_of_text(std::string_view text) {
  constexpr size_t kMostSide = 48;
  const size_t scale = 1 + text.size() % 3;
  const size_t cols = std::clamp<size_t>(text.find('\n'), 1, kMostSide);
  const size_t rows = std::min(text.size() / (cols + 1), kMostSide);
  std::string picture = fmt::format("P6 {} {} 255\n", cols * scale, rows * scale);
  for (size_t y = 0; y < rows * scale; ++y) {
    for (size_t x = 0; x < cols * scale; ++x) {
      const char byte = text[y / scale * (cols + 1) + x / scale];
      for (const int shift : {0, 2, 4})
        picture += static_cast<char>(byte == '#' ? 0 : byte == ' ' ? 255 : (byte >> shift & 3) * 85);
    }
  }
  return picture;
}

}  // namespace

bool mazes(std::string_view bytes) {
  is_sound_maze(picture_of_text(bytes), {.invert = bytes.size() % 7 == 0, .input_format = "maze"});
  is_sound_maze(std::string(bytes), {.open = "*", .end_symbol = "G", .input_format = "maze"});
  return is_sound_maze(std::string(bytes), {.input_format = "maze"});
}

}  // namespace wc::fuzz
