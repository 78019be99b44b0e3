#include "io/binary/netpbm.hpp"

#include <algorithm>

#include "base/unicode.hpp"
#include "io/pack_kernel.hpp"
#include "io/read_options.hpp"

namespace wc::io {
namespace {

constexpr int kEnd = -1;

bool has_netpbm_magic(std::string_view head) {
  return head.size() >= 2 && head[0] == 'P' && head[1] >= '1' && head[1] <= '6';
}

class Netpbm : public RowStream {
 public:
  Netpbm(Input input, const Shading& shading) : input_(std::move(input)), shading_(shading) {
    skip_blanks();
    const std::string_view magic = input_.peek(4);
    if (!has_netpbm_magic(magic))
      bad_input("{} does not open with P1 to P6, so it is no PBM, PGM or PPM picture", input_.name());
    const int kind = magic[1] - '1';
    const bool windows = magic.substr(2).starts_with("\r\n");
    raw_ = kind >= 3;
    bitmap_ = kind % 3 == 0;
    input_.skip(2);
    cols_ = take_number("the width", 1, kLongestDrawnSide);
    rows_ = take_number("the height", 1, kLongestDrawnSide);
    format_ = {kind % 3 == 2 ? 3 : 1,
               bitmap_ ? 1 : static_cast<uint32_t>(take_number("the brightest value", 1, 65535))};
    if (raw_) end_raw_header(windows);
    if (raw_ && !bitmap_) packer_.emplace(shading_, format_);
    white_is_open_ = shading_.is_open_grey(1, 1);
    black_is_open_ = shading_.is_open_grey(0, 1);
    digits_.add('0', white_is_open_);
    digits_.add('1', black_is_open_);

    row_bytes_ = !raw_ ? cols_ * format_.channels : bitmap_ ? (cols_ + 7) / 8 : cols_ * format_.bytes();
    const std::optional<int64_t> left = input_.bytes_left();
    if ((left && *left / row_bytes_ < rows_) || input_.peek(row_bytes_).size() < row_bytes_) refuse_short();
    input_.context().inform(fmt::format("{}: read as a {} {} picture", input_.name(), raw_ ? "raw" : "plain",
                                        bitmap_                 ? "PBM"
                                        : format_.channels == 1 ? "PGM"
                                                                : "PPM"));
  }

  [[nodiscard]] int64_t cols() const override { return cols_; }
  [[nodiscard]] std::optional<int64_t> rows() const override { return rows_; }
  [[nodiscard]] double share_read() const override {
    return static_cast<double>(passed_) / static_cast<double>(rows_);
  }

  int64_t read(BitGrid& band, int64_t first, int64_t count, Marks& /*marks*/) override {
    input_.check_unchanged();
    count = std::min(count, rows_ - passed_);
    for (int64_t i = 0; i < count; ++i, ++passed_) {
      raw_ ? read_raw(band.row(first + i)) : read_plain(band.row(first + i));
      pulse_(1 + row_bytes_ / 64);
    }
    if (passed_ == rows_) check_end();
    return count;
  }

  void send_to(PixelSink& sink) {
    sink.open(rows_, cols_, format_, {});
    const Lease lease = input_.context().reserve(static_cast<double>(cols_ * (format_.bytes() + 1)),
                                                 "reading " + input_.name());
    BitGrid bits(1, cols_);
    std::string bytes;
    for (; passed_ < rows_; ++passed_, pulse_(cols_)) {
      bytes.clear();
      if (bitmap_) {
        raw_ ? read_raw(bits.row(0)) : read_plain(bits.row(0));
        for (int64_t col = 0; col < cols_; ++col) bytes += static_cast<char>(bits.is_open(0, col));
      } else if (raw_) {
        bytes = input_.peek(row_bytes_).substr(0, row_bytes_);
        if (bytes.size() < row_bytes_) refuse_short();
        input_.skip(row_bytes_);
      } else {
        for (int64_t i = 0; i < cols_ * format_.channels; ++i) {
          const int64_t sample = take_number("a pixel's value", 0, format_.most);
          if (format_.most > 255) bytes += static_cast<char>(sample >> 8);
          bytes += static_cast<char>(sample);
        }
      }
      if (!sink.take(bytes.data(), {passed_, cols_})) refuse_bright();
    }
    check_end();
  }

 private:
  void check_end() {
    if (skip_blanks() == kEnd) return;
    bad_input("{}: data follows the {} x {} pixels of the header; correct it, or give one picture to a file",
              input_.name(), cols_, rows_);
  }

  [[noreturn]] void refuse_bright() const {
    bad_input("{}: a pixel at y={} is brighter than the header's {}", input_.name(), passed_, format_.most);
  }

  int next_byte() {
    const std::string_view window = input_.peek(1);
    return window.empty() ? kEnd : static_cast<uint8_t>(window[0]);
  }

  // Passes spaces and comments, and shows the byte after them.
  int skip_blanks() {
    for (bool comment = false;; pulse_()) {
      const int byte = next_byte();
      comment = byte == '#' || (comment && byte != '\n' && byte != '\r');
      if (byte == kEnd || (!comment && (byte >= 0x80 || !is_space(byte)))) return byte;
      input_.skip(1, byte == '\n' ? 1 : 0);
    }
  }

  // One space ends the header, for the first pixel may look like another.
  void end_raw_header(bool windows) {
    if (next_byte() == '#') {
      while (next_byte() != kEnd && next_byte() != '\n' && next_byte() != '\r') input_.skip(1);
    }
    if (next_byte() == kEnd) refuse_short();
    if (!is_space(next_byte())) refuse_token("a line end after the header");
    input_.skip(windows && input_.peek(2).starts_with("\r\n") ? 2 : 1);
  }

  int64_t take_number(std::string_view what, int64_t least, int64_t most) {
    if (skip_blanks() == kEnd)
      bad_input("{} ends where {} should stand; it may be cut short", input_.name(), what);
    if (!is_digit(next_byte())) refuse_token(what);
    int64_t value = 0;
    for (int byte = 0; is_digit(byte = next_byte()) && value <= most; input_.skip(1))
      value = 10 * value + (byte - '0');
    if (value < least || value > most) {
      bad_input("{}: {} must be from {} to {}", spell_place(input_.name(), input_.line() + 1), what, least,
                most);
    }
    return value;
  }

  [[noreturn]] void refuse_token(std::string_view wanted) {
    bad_input("{}: {} stands where {} should", spell_place(input_.name(), input_.line() + 1),
              in_quotes(input_.peek(1).substr(0, 1)), wanted);
  }

  [[noreturn]] void refuse_short() const {
    bad_input("{}: the header promises {} x {} pixels, more than the file holds; it may be cut short",
              input_.name(), cols_, rows_);
  }

  void read_raw(uint64_t* row) {
    const std::string_view bytes = input_.peek(row_bytes_);
    if (bytes.size() < row_bytes_) refuse_short();
    if (!bitmap_) {
      if (!packer_->pack(bytes.data(), cols_, row)) refuse_bright();
    } else if (white_is_open_ != black_is_open_) {
      pack_bits(input_.context().simd(), bytes.data(), cols_, black_is_open_, row);
    } else {
      fill_row(row, cols_, white_is_open_);
    }
    input_.skip(row_bytes_);
  }

  // Most plain bitmaps give a row of digits in one piece, with or without single spaces.
  bool read_clean_digits(uint64_t* row) {
    skip_blanks();
    const std::string_view text = input_.peek(2 * cols_);
    const char separator = text.size() > 1 && text[1] == ' ' ? ' ' : 0;
    const int64_t length = separator == 0 ? cols_ : 2 * cols_ - 1;
    if (text.size() < length ||
        !pack_symbols(input_.context().simd(), text.data(), cols_, separator, digits_, row))
      return false;
    input_.skip(length);
    return true;
  }

  void read_plain(uint64_t* row) {
    if (bitmap_ && read_clean_digits(row)) return;
    fill_row(row, cols_, false);
    for (int64_t col = 0; col < cols_; ++col, pulse_()) {
      std::array<uint32_t, 3> samples{};
      const int byte = skip_blanks();
      if (byte == kEnd) refuse_short();
      if (bitmap_) {
        if (byte != '0' && byte != '1') refuse_token("0 or 1");
        input_.skip(1);
        samples[0] = byte == '0' ? 1 : 0;
      } else {
        for (int i = 0; i < format_.channels; ++i)
          samples[i] = take_number("a pixel's value", 0, format_.most);
      }
      row[col / 64] |= uint64_t{shading_.is_open(samples.data(), format_)} << col % 64;
    }
  }

  Input input_;
  Pulse pulse_{input_.context()};
  Shading shading_;
  PixelFormat format_;
  std::optional<PixelPacker> packer_;
  ByteClasses digits_;
  bool raw_ = false;
  bool bitmap_ = false;
  bool white_is_open_ = true;
  bool black_is_open_ = false;
  int64_t cols_ = 0;
  int64_t rows_ = 0;
  /// For a plain picture, the least.
  int64_t row_bytes_ = 0;
  int64_t passed_ = 0;
};

}  // namespace

bool looks_like_netpbm(std::string_view head) {
  while (!head.empty() && static_cast<uint8_t>(head[0]) < 0x80 && is_space(head[0])) head.remove_prefix(1);
  if (!has_netpbm_magic(head)) return false;
  const std::string_view after = trim_front(head.substr(2));
  return after.empty() || after[0] == '#' ||
         (after.size() < head.size() - 2 && (is_digit(after[0]) || after[0] == '-'));
}

std::shared_ptr<RowStream> open_netpbm(Input input, const Shading& shading) {
  return std::make_shared<Netpbm>(std::move(input), shading);
}

void decode_netpbm(Input input, PixelSink& sink) { Netpbm(std::move(input), {}).send_to(sink); }

}  // namespace wc::io
