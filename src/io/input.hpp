// A window that slides over a Source, giving bytes or lines. Text in memory is read in place.
//
//   Input input(source, context);
//   input.decode_text();
//   while (const auto line = input.next_line()) { ... bad_input("{}: ...", input.place()); }
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/buffer.hpp"
#include "base/context.hpp"
#include "io/source.hpp"

namespace wc::io {

class ByteSupply;

struct Line {
  std::string_view text;
  /// With its end.
  size_t bytes = 0;
};

/// The first lines of a text, from which its form is told.
struct Head {
  std::string_view text;
  /// Whether nothing follows.
  bool whole = false;
};

/// It polls the context as it reads, and while it waits for a pipe. A view that it returns lasts until
/// the next call that reads.
class Input {
 public:
  /// The source's text, if it has one, must outlive this.
  Input(const Source& source, Context& context);
  Input(Input&&) noexcept;
  ~Input();

  /// What messages call it.
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] Context& context() const { return context_; }

  /// The next `bytes` bytes or more; fewer only at the end.
  std::string_view peek(size_t bytes) {
    if (window_.size() < bytes && supply_) refill(bytes);
    return window_;
  }
  /// Passes bytes that `peek` has shown, among them `lines` line ends.
  void skip(size_t bytes, int64_t lines = 0) {
    window_.remove_prefix(bytes);
    passed_ += static_cast<int64_t>(bytes);
    line_ += lines;
  }
  /// Unknown for a pipe, and for text that is being decoded.
  [[nodiscard]] std::optional<int64_t> bytes_left() const;
  /// 0 while unknown.
  [[nodiscard]] double share_read() const;
  /// A stream calls this whenever it resumes: the file may have been rewritten, and its mapped pages gone.
  void check_unchanged() const;

  /// Drops a byte order mark and turns UTF-16 or UTF-32 into UTF-8. Refuses binary data.
  void decode_text();
  /// Shows the next lines without passing them: the same ones however the bytes arrive.
  Head head();
  /// The next line without its end, which is LF, CRLF or CR.
  std::optional<std::string_view> next_line();
  /// The number of the last line passed, from 1.
  [[nodiscard]] int64_t line() const { return line_; }
  /// "b.txt, line 3" for the last line passed.
  [[nodiscard]] std::string place() const;

 private:
  Line line_at(size_t offset);
  void refill(size_t bytes);
  char* make_room(size_t bytes, size_t step);

  std::string name_;
  Context& context_;
  Pulse pulse_;
  /// Null once the window holds all that is left.
  std::unique_ptr<ByteSupply> supply_;
  Buffer<char> buffer_;
  Lease lease_;
  std::string_view window_;
  /// Whether the window lies in the buffer.
  bool buffered_ = false;
  std::optional<int64_t> size_;
  int64_t passed_ = 0;
  int64_t line_ = 0;
};

/// "b.txt, line 3, column 7"; a column of 0 is left out.
std::string spell_place(std::string_view name, int64_t line, int64_t column = 0);

/// The first line of the text, or all of it if no line ends.
Line first_line(std::string_view text);

}  // namespace wc::io
