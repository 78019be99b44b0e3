#include "io/sequences/sequences.hpp"

#include <algorithm>

#include "base/unicode.hpp"
#include "io/input.hpp"

namespace wc::io {
namespace {

// Stops at the first byte that is not UTF-8, and returns the text from there on.
std::string_view append_code_points(std::string_view text, std::u32string& points) {
  for (std::string_view rest = text; !text.empty(); text = rest) {
    const char32_t point = take_code_point(rest);
    const bool stray_byte = point >= 0x80 && text.size() - rest.size() == 1;
    if (stray_byte || point > 0x10ffff || (point >= 0xd800 && point <= 0xdfff)) break;
    points.push_back(point);
  }
  return text;
}

[[noreturn]] void refuse_byte(std::string_view place, char byte) {
  bad_input("{}: the byte 0x{:02x} is not valid UTF-8; convert the text to UTF-8", place,
            static_cast<unsigned char>(byte));
}

class SequenceReader {
 public:
  SequenceReader(const Source& source, Context& context) : input_(source, context) {}

  std::vector<std::u32string> read(size_t wanted) {
    if (input_.peek(2).starts_with("\x1f\x8b"))
      bad_input("{} is compressed; unpack it with gunzip", input_.name());
    input_.decode_text();
    if (input_.peek(1).empty())
      bad_input("{} is empty; give a FASTA file, or one that holds a string", input_.name());
    if (is_fasta()) {
      read_records(wanted);
    } else {
      read_plain();
    }
    return std::move(sequences_);
  }

 private:
  // Blank lines and comments may come before the first header.
  bool is_fasta() {
    constexpr size_t kBytesSniffed = 1 << 16;
    for (std::string_view text = trim_front(input_.peek(kBytesSniffed)); !text.empty();) {
      if (text[0] != ';') return text[0] == '>';
      text = trim_front(text.substr(first_line(text).bytes));
    }
    return false;
  }

  void read_records(size_t wanted) {
    while (const auto line = input_.next_line()) {
      const std::string_view text = trim_front(*line);
      if (text.empty() || text[0] == ';') continue;
      if (text[0] != '>') {
        std::u32string& sequence = sequences_.back();
        const size_t known = sequence.size();
        append(*line);
        const auto is_blank = [](char32_t point) { return is_space(point) || is_invisible(point); };
        sequence.erase(
            std::remove_if(sequence.begin() + static_cast<int64_t>(known), sequence.end(), is_blank),
            sequence.end());
      } else if (sequences_.size() < wanted) {
        sequences_.emplace_back();
      } else {
        return input_.context().warn(
            fmt::format("{}: this record and those after it are not used", input_.place()));
      }
    }
  }

  void read_plain() {
    std::u32string& text = sequences_.emplace_back();
    while (const auto line = input_.next_line()) {
      append(*line);
      text.push_back('\n');
    }
    text.erase(text.find_last_not_of('\n') + 1);
    if (text.find('\n') == std::u32string::npos) return;
    input_.context().warn(fmt::format(
        "{} is not FASTA, so its line breaks count as letters; to drop them, begin it with a line >name",
        input_.name()));
  }

  void append(std::string_view line) {
    // A string that grows holds its old letters beside twice as many new ones.
    letters_ += static_cast<double>(line.size() + 1);
    input_.context().resize(lease_, 3 * sizeof(char32_t) * letters_, "reading the strings");
    std::u32string& sequence = sequences_.back();
    const size_t known = sequence.size();
    const std::string_view rest = append_code_points(line, sequence);
    if (rest.empty()) return;
    refuse_byte(spell_place(input_.name(), input_.line(), static_cast<int64_t>(sequence.size() - known) + 1),
                rest[0]);
  }

  Input input_;
  std::vector<std::u32string> sequences_;
  double letters_ = 0;
  Lease lease_;
};

}  // namespace

std::u32string code_points_of(std::string_view text, std::string_view what) {
  std::u32string points;
  const std::string_view rest = append_code_points(text, points);
  if (!rest.empty()) refuse_byte(fmt::format("{}, character {}", what, points.size() + 1), rest[0]);
  return points;
}

std::vector<std::u32string> read_sequences(const Source& source, size_t wanted, Context& context) {
  return SequenceReader(source, context).read(wanted);
}

}  // namespace wc::io
