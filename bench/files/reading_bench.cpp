// Reading beside `wc -l` on the same file, and the cost of a ten times larger file in each format.
#include <png.h>
#include <unistd.h>

#include <cstdio>
#include <filesystem>
#include <fstream>

#include "io/board_reader.hpp"
#include "race.hpp"

namespace wc::bench {
namespace {

using Writer = std::string (*)(const BitGrid&);

struct Spelling {
  std::string_view open;
  std::string_view closed;
  std::string_view between{};
  std::string_view before_row{};
  std::string_view after_row = "\n";
};

std::string spelt(const BitGrid& grid, const Spelling& spelling) {
  std::string text;
  for (int64_t r = 0; r < grid.rows(); ++r) {
    text += spelling.before_row;
    for (int64_t c = 0; c < grid.cols(); ++c) {
      if (c > 0) text += spelling.between;
      text += grid.is_open(r, c) ? spelling.open : spelling.closed;
    }
    text += spelling.after_row;
  }
  return text;
}

std::string bytes_of(const BitGrid& grid, char open, char closed) {
  return spelt(grid, {.open = {&open, 1}, .closed = {&closed, 1}, .after_row = ""});
}

std::string as_text(const BitGrid& grid) { return spelt(grid, {".", "#"}); }
std::string as_emoji(const BitGrid& grid) { return spelt(grid, {"⬜", "⬛"}); }
std::string as_csv(const BitGrid& grid) { return spelt(grid, {"0", "1", ","}); }
std::string as_floats(const BitGrid& grid) { return spelt(grid, {"0.0", "1.0", " "}); }
std::string as_list(const BitGrid& grid) {
  return fmt::format("[{}]", spelt(grid, {"0", "1", ", ", "[", "], "}));
}

std::string as_utf16(const BitGrid& grid) {
  using namespace std::string_view_literals;
  return "\xff\xfe" + spelt(grid, {.open = ".\0"sv, .closed = "#\0"sv, .after_row = "\n\0"sv});
}

std::string as_npy(const BitGrid& grid) {
  const std::string header =
      fmt::format("{{'descr':'|u1','fortran_order':False,'shape':({},{})}}\n", grid.rows(), grid.cols());
  return fmt::format("\x93NUMPY\1{0}{1}{0}{2}", '\0', static_cast<char>(header.size()), header) +
         bytes_of(grid, 0, 1);
}

std::string as_pbm(const BitGrid& grid) {
  const int64_t row_bytes = (grid.cols() + 7) / 8;
  std::string bits(grid.rows() * row_bytes, 0);
  for_each_cell(Box::of_size(grid.rows(), grid.cols()), [&](Cell cell) {
    if (!grid.is_open(cell.row, cell.col)) bits[cell.row * row_bytes + cell.col / 8] |= 0x80 >> cell.col % 8;
  });
  return fmt::format("P4 {} {}\n", grid.cols(), grid.rows()) + bits;
}

std::string as_pgm(const BitGrid& grid) {
  return fmt::format("P5 {} {} 255\n", grid.cols(), grid.rows()) + bytes_of(grid, '\xff', 0);
}

std::string as_png(const BitGrid& grid) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = grid.cols();
  image.height = grid.rows();
  image.flags = PNG_IMAGE_FLAG_FAST;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string file(size, 0);
  png_image_write_to_memory(&image, file.data(), &size, 0, bytes_of(grid, '\xff', 0).data(), 0, nullptr);
  return file.substr(0, size);
}

class BoardFile {
 public:
  BoardFile(int64_t rows, int64_t cols, Writer write)
      : board_(noise_board(rows, cols)),
        path_(std::filesystem::temp_directory_path() / fmt::format("waycount-{}-{}", getpid(), rows)) {
    std::ofstream(path_, std::ios::binary) << write(*board_.drawn);
  }
  BoardFile(const BoardFile&) = delete;
  ~BoardFile() { std::remove(path_.c_str()); }

  [[nodiscard]] int64_t count_lines() const {
    FILE* output = popen(fmt::format("exec wc -l < '{}'", path_).c_str(), "r");
    long lines = 0;
    const bool counted = std::fscanf(output, "%ld", &lines) == 1;
    return pclose(output) == 0 && counted ? lines : -1;
  }

  /// Holds the whole board, as most engines need.
  [[nodiscard]] Board load() const {
    Context context;
    Board board = io::read_board({path_}, {}, context);
    load_stream(board, context);
    return board;
  }

  /// Holds a band of rows at a time, as a count does. Gives the number of rows.
  [[nodiscard]] int64_t stream() const {
    Context context;
    const Board board = io::read_board({path_}, {}, context);
    BitGrid band(128, board.box.cols());
    Marks marks;
    int64_t rows = 0;
    while (const int64_t got = board.stream->read(band, 0, band.rows(), marks)) rows += got;
    return rows;
  }

  [[nodiscard]] bool holds(const Board& board) const { return *board.drawn == *board_.drawn; }

 private:
  Board board_;
  std::string path_;
};

const BoardFile& large_text() {
  static const BoardFile file(16384, 16384, as_text);
  return file;
}

void text_streamed_beside_wc(benchmark::State& state) {
  const BoardFile& file = large_text();
  race(
      state, [&] { return file.count_lines(); }, [&] { return file.stream(); }, std::equal_to<>());
}
BENCHMARK(text_streamed_beside_wc)->Iterations(7)->Unit(benchmark::kMillisecond);

void text_loaded_beside_wc(benchmark::State& state) {
  const BoardFile& file = large_text();
  race(
      state, [&] { return file.count_lines(); }, [&] { return file.load(); },
      [&](int64_t lines, const Board& board) { return lines == board.box.rows() && file.holds(board); });
}
BENCHMARK(text_loaded_beside_wc)->Iterations(7)->Unit(benchmark::kMillisecond);

// The baseline is the larger file, so the ratio should be near 10.
void ten_times_larger(benchmark::State& state, Writer write, int64_t rows) {
  const BoardFile small(rows, 4096, write);
  const BoardFile large(10 * rows, 4096, write);
  race(
      state, [&] { return large.load(); }, [&] { return small.load(); },
      [&](const Board& many, const Board& few) { return large.holds(many) && small.holds(few); });
}

const bool registered = [] {
  // Each small file takes a few milliseconds.
  const std::tuple<const char*, Writer, int64_t> formats[] = {
      {"text", as_text, 2000},    {"utf16", as_utf16, 200}, {"emoji", as_emoji, 200}, {"csv", as_csv, 4000},
      {"floats", as_floats, 100}, {"list", as_list, 200},   {"npy", as_npy, 2000},    {"pbm", as_pbm, 10000},
      {"pgm", as_pgm, 500},       {"png", as_png, 200}};
  for (const auto& [name, write, rows] : formats) {
    benchmark::RegisterBenchmark(fmt::format("ten_times_larger/{}", name).c_str(), ten_times_larger, write,
                                 rows)
        ->Iterations(3)
        ->Unit(benchmark::kMillisecond);
  }
  return true;
}();

}  // namespace
}  // namespace wc::bench
