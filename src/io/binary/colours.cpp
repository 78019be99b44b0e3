#include "io/binary/colours.hpp"

namespace wc::io {
namespace {

constexpr int kLevels = 32;
constexpr int kShades = kLevels * kLevels * kLevels;
// The codes are a cube of this side, and then one for each level of grey.
constexpr int kCubeSide = 6;
constexpr int kFirstGrey = kCubeSide * kCubeSide * kCubeSide;
constexpr int kMostTintOfGrey = 2;

std::array<int, 3> levels_of(int shade) {
  return {shade / kLevels / kLevels, shade / kLevels % kLevels, shade % kLevels};
}

uint8_t code_of(int shade) {
  const std::array<int, 3> levels = levels_of(shade);
  if (std::ranges::max(levels) - std::ranges::min(levels) <= kMostTintOfGrey)
    return kFirstGrey + (levels[0] + levels[1] + levels[2] + 1) / 3;
  int code = 0;
  for (const int level : levels) code = code * kCubeSide + level * kCubeSide / kLevels;
  return code;
}

}  // namespace

ColourCollector::ColourCollector(bool over_black, std::string name, Context& context)
    : over_black_(over_black),
      name_(std::move(name)),
      context_(context),
      code_of_shade_(kShades),
      shade_counts_(kShades) {
  for (int shade = 0; shade < kShades; ++shade) code_of_shade_[shade] = code_of(shade);
}

uint16_t ColourCollector::shade_of(const std::array<uint32_t, 4>& samples, PixelFormat format) const {
  const uint64_t most = format.most;
  const uint64_t alpha = format.channels % 2 == 0 ? samples[format.channels - 1] : most;
  uint64_t shade = 0;
  for (int i = 0; i < 3; ++i) {
    const uint64_t laid =
        samples[format.channels < 3 ? 0 : i] * alpha + (over_black_ ? 0 : most * (most - alpha));
    // A constant divisor is far quicker, and nearly every picture has this one.
    shade = shade * kLevels +
            (most == 255 ? laid * kLevels / (255 * 255 + 1) : laid * kLevels / (most * most + 1));
  }
  return static_cast<uint16_t>(shade);
}

void ColourCollector::open(int64_t rows, int64_t cols, PixelFormat format, const Palette& palette) {
  picture_.lease = context_.reserve(Box::of_size(rows, cols).volume(), spell_pixels(rows, cols, name_));
  picture_.rows = rows;
  picture_.cols = cols;
  picture_.codes.resize(rows * cols);
  format_ = format;
  for (const std::array<uint32_t, 4>& colour : palette) shade_of_byte_.push_back(shade_of(colour, {4, 255}));
  for (uint32_t grey = 0; palette.empty() && format.bytes() == 1 && grey <= format.most; ++grey)
    shade_of_byte_.push_back(shade_of({grey}, format));
}

bool ColourCollector::take(const char* pixels, const PixelRun& run) {
  const auto* byte = reinterpret_cast<const uint8_t*>(pixels);
  uint8_t* const codes = picture_.codes.data() + run.row * picture_.cols + run.first;
  const int64_t bytes = format_.bytes();
  // Most pixels of a drawing repeat the one before.
  for (int64_t i = 0, end = 0; i < run.count; i = end) {
    const int64_t same =
        std::mismatch(byte + (i + 1) * bytes, byte + run.count * bytes, byte + i * bytes).first - byte;
    end = bytes == 1 ? same : same / bytes;
    std::array<uint32_t, 4> samples{};
    if (bytes == 1 ? byte[i] >= shade_of_byte_.size() : !format_.read(byte + i * bytes, samples))
      return false;
    const uint16_t shade = bytes == 1 ? shade_of_byte_[byte[i]] : shade_of(samples, format_);
    shade_counts_[shade] += end - i;
    const uint8_t code = code_of_shade_[shade];
    if (i == 0 || codes[(i - 1) * run.step] != code) ++picture_.runs[code];
    for (int64_t k = i; k < end; ++k) codes[k * run.step] = code;
  }
  return true;
}

ColourPicture ColourCollector::finish() && {
  for (int shade = 0; shade < kShades; ++shade) {
    const int64_t count = shade_counts_[shade];
    if (count == 0) continue;
    const uint8_t code = code_of_shade_[shade];
    picture_.counts[code] += count;
    for (int i = 0; i < 3; ++i) {
      double& mean = picture_.colours[code][i];
      mean += (255.0 * levels_of(shade)[i] / (kLevels - 1) - mean) * static_cast<double>(count) /
              static_cast<double>(picture_.counts[code]);
    }
  }
  return std::move(picture_);
}

ColourPicture colours_of(const BitGrid& cells, Context& context) {
  ColourCollector collector(false, "the maze", context);
  collector.open(cells.rows(), cells.cols(), {1, 1}, {});
  std::string bytes(cells.cols(), 0);
  Pulse pulse(context);
  for (int64_t r = 0; r < cells.rows(); ++r, pulse(cells.cols())) {
    for (int64_t c = 0; c < cells.cols(); ++c) bytes[c] = cells.is_open(r, c) ? 1 : 0;
    collector.take(bytes.data(), {r, cells.cols()});
  }
  return std::move(collector).finish();
}

}  // namespace wc::io
