#include "io/binary/picture.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "io/pack_kernel.hpp"

namespace wc::io {
namespace {

int64_t open_among(const uint64_t* row, int64_t first, int64_t count) {
  int64_t open = 0;
  for (int64_t taken = 0; count > 0; first += taken, count -= taken) {
    taken = std::min(count, 64 - first % 64);
    open += std::popcount(row[first / 64] >> first % 64 << (64 - taken));
  }
  return open;
}

}  // namespace

bool Shading::is_open(const uint32_t* samples, PixelFormat format) const {
  const uint64_t most = format.most;
  const uint64_t alpha = format.channels % 2 == 0 ? samples[format.channels - 1] : most;
  // The weights are the luma of ITU-R BT.601, but ROS takes the plain mean. Both sum to 3000.
  const uint64_t shade = format.channels < 3 ? 3000 * samples[0]
                         : occupancy         ? 1000 * (samples[0] + samples[1] + samples[2])
                                             : 897 * samples[0] + 1761 * samples[1] + 342 * samples[2];
  const uint64_t white = 3000 * most * most;
  const uint64_t over_white = shade * alpha + 3000 * most * (most - alpha);
  if (!occupancy) return (2 * over_white >= white) != invert;
  const double chance =
      static_cast<double>(occupancy->negate ? over_white : white - over_white) / static_cast<double>(white);
  return (chance < occupancy->free_below && chance <= occupancy->occupied_above && alpha == most) != invert;
}

PixelPacker::PixelPacker(const Shading& shading, PixelFormat format) : shading_(shading), format_(format) {
  for (uint32_t grey = 0; format.bytes() == 1 && grey < 256; ++grey) {
    verdicts_[grey] = grey > format.most ? 2 : shading.is_open_grey(grey, format.most) ? 1 : 0;
  }
}

PixelPacker::PixelPacker(const Shading& shading, const Palette& palette) {
  for (size_t i = 0; i < verdicts_.size(); ++i)
    verdicts_[i] = i >= palette.size() ? 2 : shading.is_open(palette[i].data(), {4, 255}) ? 1 : 0;
}

bool PixelPacker::pack(const char* pixels, int64_t cols, uint64_t* row) const {
  const auto* byte = reinterpret_cast<const uint8_t*>(pixels);
  const auto next_verdict = [&]() -> unsigned {
    std::array<uint32_t, 4> samples{};
    if (!format_.read(std::exchange(byte, byte + format_.bytes()), samples)) return 2;
    return shading_.is_open(samples.data(), format_) ? 1 : 0;
  };
  const bool one_byte = format_.bytes() == 1;
  unsigned seen = 0;
  for (int64_t first = 0; first < cols; first += 64) {
    uint64_t word = 0;
    for (int64_t bit = 0, count = std::min<int64_t>(64, cols - first); bit < count; ++bit) {
      const unsigned verdict = one_byte ? verdicts_[*byte++] : next_verdict();
      seen |= verdict;
      word |= uint64_t{verdict & 1} << bit;
    }
    row[first / 64] = word;
  }
  row[BitGrid::stride_for(cols) - 1] = 0;
  return seen < 2;
}

std::string spell_pixels(int64_t rows, int64_t cols, const std::string& name) {
  return fmt::format("the {} x {} pixels of {}", cols, rows, name);
}

void CellCollector::open(int64_t rows, int64_t cols, PixelFormat format, const Palette& palette) {
  lease_ = context_.reserve(BitGrid::bytes_for(rows + 1, cols), spell_pixels(rows, cols, name_));
  if (!format.is_bits)
    packer_ = palette.empty() ? PixelPacker(shading_, format) : PixelPacker(shading_, palette);
  cells_ = BitGrid(rows, cols);
  part_ = BitGrid(1, cols);
}

bool CellCollector::take(const char* pixels, const PixelRun& run) {
  const bool is_whole = run.count == cells_.cols();
  uint64_t* const row = is_whole ? cells_.row(run.row) : part_.row(0);
  if (!packer_) pack_bits(context_.simd(), pixels, run.count, shading_.is_open_grey(1, 1), row);
  if (packer_ && !packer_->pack(pixels, run.count, row)) return false;
  for (int64_t i = 0; !is_whole && i < run.count; ++i)
    cells_.set_open(run.row, run.first + i * run.step, part_.is_open(0, i));
  return true;
}

void fill_row(uint64_t* row, int64_t cols, bool open) {
  std::fill_n(row, BitGrid::stride_for(cols), 0);
  if (!open) return;
  std::fill_n(row, cols / 64, ~uint64_t{0});
  row[cols / 64] = (uint64_t{1} << cols % 64) - 1;
}

BitGrid merge_pixels(const BitGrid& pixels, int64_t cell_size, const std::string& name, Context& context) {
  if (pixels.rows() % cell_size != 0 || pixels.cols() % cell_size != 0) {
    bad_input(
        "{} is {} pixels wide and {} high, which --cell-size {} does not divide; crop it to whole cells",
        name, pixels.cols(), pixels.rows(), cell_size);
  }
  const Lease lease = context.reserve(
      BitGrid::bytes_for(pixels.rows() / cell_size, pixels.cols() / cell_size), "reading the board");
  BitGrid cells(pixels.rows() / cell_size, pixels.cols() / cell_size);
  Pulse pulse(context);
  int64_t mixed = 0;
  for_each_cell(Box::of_size(cells.rows(), cells.cols()), [&](Cell cell) {
    int64_t open = 0;
    for (int64_t r = 0; r < cell_size; ++r)
      open += open_among(pixels.row(cell.row * cell_size + r), cell.col * cell_size, cell_size);
    const int64_t closed = cell_size * cell_size - open;
    if (open == closed) {
      bad_input("{}: the square at pixel x={}, y={} is half dark and half light; check --cell-size", name,
                cell.col * cell_size, cell.row * cell_size);
    }
    mixed += open > 0 && closed > 0 ? 1 : 0;
    cells.set_open(cell.row, cell.col, open > closed);
    pulse(cell_size);
  });
  if (mixed > 0) {
    context.warn(
        fmt::format("{}: {} of the squares hold both dark and light, and are read as most of their pixels "
                    "are; check --cell-size",
                    name, mixed));
  }
  return cells;
}

}  // namespace wc::io
