// Bytes in memory, read with plain loops, must give the same board as a file that is streamed in small
// pieces through the vector kernels.
#include <sys/mman.h>
#include <unistd.h>

#include "checks.hpp"
#include "io/binary/ros.hpp"
#include "io/board_reader.hpp"
#include "io/text/split_boards.hpp"
#include "targets.hpp"

namespace wc::fuzz {
namespace {

class MemoryFile {
 public:
  explicit MemoryFile(std::string_view bytes) {
    require(write(descriptor_, bytes.data(), bytes.size()) == bytes.size(), "the scratch file is written");
  }
  MemoryFile(const MemoryFile&) = delete;
  ~MemoryFile() { close(descriptor_); }

  [[nodiscard]] std::string path() const { return fmt::format("/proc/self/fd/{}", descriptor_); }

 private:
  int descriptor_ = memfd_create("board", 0);
};

Board whole_board(const io::Source& source, const io::ReadOptions& options, const Control& control) {
  Context context(control);
  Board board = io::read_board(source, options, context);
  load_stream(board, context);
  return board;
}

bool reads_alike(std::string_view bytes, const io::ReadOptions& options) {
  const std::optional<Board> plain = unless_refused([&] {
    return whole_board({"board", std::string(bytes)}, options,
                       {.memory = kMemoryCap, .simd = Simd::portable});
  });
  // A ROS map in memory is refused, so no picture that the fuzzer names is ever opened.
  if (!plain) return false;
  const MemoryFile file(bytes);
  const Board streamed = whole_board({file.path()}, options, {.memory = 4 * kMemoryCap, .eager = true});
  require(streamed.box.volume() == 0 ? plain->box.volume() == 0 : *streamed.drawn == *plain->drawn,
          "both readings give the same cells");
  require(streamed.marks.starts == plain->marks.starts && streamed.marks.ends == plain->marks.ends,
          "both readings give the same marks");
  return true;
}

bool is_ros_map(std::string_view bytes) {
  Context context({.memory = kMemoryCap});
  const io::Source source{"map.yaml", std::string(bytes)};
  io::Input input(source, context);
  return io::looks_like_ros_map(bytes) &&
         unless_refused([&] { return io::read_ros_map(input, source.name); });
}

void read_each(std::string_view bytes) {
  Context context({.memory = kMemoryCap});
  const io::ReadOptions options{.each = true};
  unless_refused([&] {
    io::split_boards({"boards", std::string(bytes)}, options, context,
                     [&](const io::Source& part) { io::read_board(part, options, context); });
    return true;
  });
}

}  // namespace

bool boards(std::string_view bytes) {
  const io::ReadOptions flags[] = {{.open = " "},
                                   {.open = "o2", .wall = "+-|█", .invert = true},
                                   {.input_format = "judge"},
                                   {.input_format = "table"},
                                   {.input_format = "text"},
                                   {.input_format = "list"},
                                   {.wall = "-1,100", .start_symbol = "1"},
                                   {.cell_size = 2}};
  reads_alike(bytes, flags[bytes.size() % std::size(flags)]);
  read_each(bytes);
  return reads_alike(bytes, {}) || is_ros_map(bytes);
}

}  // namespace wc::fuzz
