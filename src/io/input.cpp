#include "io/input.hpp"

#include <algorithm>
#include <cstring>

#include "io/byte_supply.hpp"
#include "io/foreign_formats.hpp"

namespace wc::io {
namespace {

using namespace std::string_view_literals;

// What the system copies in stays in the level 2 cache until a kernel has packed it.
constexpr size_t kBytesAtOnce = 1 << 17;
constexpr size_t kCacheLineBytes = 64;
// Once a file has proved long, mapping it piece by piece halves the time of reading.
constexpr int64_t kBytesBeforeMapping = 1 << 20;
constexpr size_t kMappedBytes = 8 << 20;
// Enough to meet a zero byte in nearly any binary file.
constexpr size_t kBytesSniffed = 1024;
// Room for a title, a size, a header and the first rows, however wide they are.
constexpr size_t kHeadBytes = 1 << 16;
constexpr int64_t kHeadLines = 6;

// As iconv names it. Null for UTF-8.
const char* wide_encoding(std::string_view head) {
  if (head.starts_with("\xff\xfe\0\0"sv)) return "UTF-32LE";
  if (head.starts_with("\0\0\xfe\xff"sv)) return "UTF-32BE";
  if (head.starts_with("\xff\xfe")) return "UTF-16LE";
  if (head.starts_with("\xfe\xff")) return "UTF-16BE";
  // Without a mark, UTF-16 shows by its ASCII: the zero bytes are many, and all on one side.
  size_t zeros[2] = {0, 0};
  for (size_t i = 0; i < head.size(); ++i) zeros[i % 2] += head[i] == '\0' ? 1 : 0;
  if (std::min(zeros[0], zeros[1]) > 0 || zeros[0] + zeros[1] <= head.size() / 4) return nullptr;
  return zeros[0] > 0 ? "UTF-16BE" : "UTF-16LE";
}

}  // namespace

Input::Input(const Source& source, Context& context)
    : name_(!source.text && source.name == "-" ? "standard input" : source.name),
      context_(context),
      pulse_(context),
      line_(source.lines_before) {
  if (source.text) {
    window_ = *source.text;
    size_ = window_.size();
  } else {
    OpenFile file = open_file(source.name, name_, context);
    supply_ = std::move(file.supply);
    size_ = file.size;
  }
}

Input::Input(Input&&) noexcept = default;
Input::~Input() = default;

void Input::refill(size_t bytes) {
  const size_t step =
      context_.eager() ? 7 : std::clamp<size_t>(bytes_left().value_or(kBytesAtOnce), 4096, kBytesAtOnce);
  while (window_.size() < bytes && supply_) {
    const size_t held = window_.size();
    if (passed_ >= kBytesBeforeMapping && bytes <= kMappedBytes) {
      if (const std::string_view shown = supply_->show_in_place(held, kMappedBytes); !shown.empty()) {
        window_ = shown;
        buffered_ = false;
        continue;
      }
    }
    char* start = make_room(bytes, step);
    const size_t got = supply_->read(start + held, step);
    window_ = {start, held + got};
    if (got == 0) supply_.reset();
  }
}

// Moves the window's bytes so that `step` more fit after them, and tells where they start.
char* Input::make_room(size_t bytes, size_t step) {
  const size_t held = window_.size();
  // The system copies nearly twice as fast to the start of a cache line.
  const size_t lead = -held % kCacheLineBytes;
  if (buffered_) {
    const size_t start = window_.data() - buffer_.data();
    if (start < lead + held && start + held + step <= buffer_.size()) return buffer_.data() + start;
  }
  if (lead + held + step > buffer_.size() || (buffered_ && window_.data() < buffer_.data() + lead + held)) {
    // The buffer grows only for bytes that exist, so a header's promise allocates nothing.
    const size_t in_file = std::min<size_t>(bytes, bytes_left().value_or(0));
    const size_t size = std::max(in_file, 2 * held) + step + 2 * kCacheLineBytes;
    context_.resize(lease_, static_cast<double>(size + held), fmt::format("reading {}", name_));
    Buffer<char> larger(size);
    window_.copy(larger.data() + lead, held);
    buffer_.swap(larger);
  } else {
    window_.copy(buffer_.data() + lead, held);
  }
  buffered_ = true;
  window_ = {buffer_.data() + lead, held};
  return buffer_.data() + lead;
}

void Input::check_unchanged() const {
  if (supply_) supply_->check_unchanged();
}

std::optional<int64_t> Input::bytes_left() const {
  if (!supply_) return window_.size();
  return size_ && *size_ >= passed_ ? std::optional(*size_ - passed_) : std::nullopt;
}

double Input::share_read() const {
  const std::optional<int64_t> left = bytes_left();
  return left ? static_cast<double>(passed_) / static_cast<double>(passed_ + *left + 1) : 0;
}

void Input::decode_text() {
  refuse_foreign_bytes(peek(16), name_);
  if (const char* encoding = wide_encoding(peek(kBytesSniffed).substr(0, kBytesSniffed))) {
    context_.inform(fmt::format("{}: the text is in {}", name_, encoding));
    supply_ = decode_wide(encoding, window_, std::move(supply_), name_);
    window_ = {};
    buffered_ = false;
    size_.reset();
  }
  while (peek(3).starts_with("\xef\xbb\xbf")) skip(3);
  if (peek(kBytesSniffed).substr(0, kBytesSniffed).find('\0') != std::string_view::npos) {
    bad_input("{} holds binary data that cannot be read here; save it as text", name_);
  }
}

Head Input::head() {
  size_t bytes = 0;
  for (int64_t lines = 0; bytes < kHeadBytes || lines < kHeadLines; ++lines) {
    const Line line = line_at(bytes);
    if (line.bytes == 0) break;
    bytes += line.bytes;
  }
  const bool whole = peek(bytes + 1).size() == bytes;
  return {window_.substr(0, bytes), whole};
}

Line Input::line_at(size_t offset) {
  Line line = first_line(peek(offset + 1).substr(offset));
  // Two more bytes must show, or a CR might be parted from its LF.
  while (offset + line.bytes + 2 > window_.size() && supply_)
    line = first_line(peek(2 * window_.size() - offset + 2).substr(offset));
  return line;
}

std::optional<std::string_view> Input::next_line() {
  const Line line = line_at(0);
  if (line.bytes == 0) return std::nullopt;
  skip(line.bytes, 1);
  pulse_(1 + static_cast<int64_t>(line.bytes / 16));
  return line.text;
}

std::string Input::place() const { return spell_place(name_, line_); }

std::string spell_place(std::string_view name, int64_t line, int64_t column) {
  return column == 0 ? fmt::format("{}, line {}", name, line)
                     : fmt::format("{}, line {}, column {}", name, line, column);
}

Line first_line(std::string_view text) {
  // Searching piece by piece keeps the time linear when one of the two ends never occurs.
  for (size_t from = 0, size = 256; from < text.size(); from += size, size *= 2) {
    const std::string_view piece = text.substr(from, size);
    const size_t feed = piece.find('\n');
    const size_t end = std::min(feed, piece.substr(0, feed).find('\r'));
    if (end == std::string_view::npos) continue;
    const std::string_view rest = text.substr(from + end);
    // CR CR LF is what a second conversion to Windows line ends leaves.
    const size_t ending = rest.starts_with("\r\n") ? 2 : rest.starts_with("\r\r\n") ? 3 : 1;
    return {text.substr(0, from + end), from + end + ending};
  }
  return {text, text.size()};
}

}  // namespace wc::io
