// What fills an Input's window: a file, or a decoder that draws on another supply.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/context.hpp"

namespace wc::io {

class ByteSupply {
 public:
  virtual ~ByteSupply() = default;
  /// Writes at most `room` bytes, which is 4 or more, and none only at the end.
  virtual size_t read(char* to, size_t room) = 0;
  /// Shows, without a copy, the last `held` bytes that were supplied and up to `more` new ones. That ends
  /// the last such view. If it cannot, it shows nothing and changes nothing.
  virtual std::string_view show_in_place(size_t /*held*/, size_t /*more*/) { return {}; }
  /// Throws if the file has been written to since it was opened.
  virtual void check_unchanged() const {}
};

struct OpenFile {
  std::unique_ptr<ByteSupply> supply;
  /// Known for a regular file.
  std::optional<int64_t> size;
};
/// The path "-" is standard input. Messages call the file `name`.
OpenFile open_file(const std::string& path, const std::string& name, Context& context);

/// Supplies `head` and then `rest`, which may be null, as UTF-8. `encoding` is iconv's name for theirs.
std::unique_ptr<ByteSupply> decode_wide(const char* encoding, std::string_view head,
                                        std::unique_ptr<ByteSupply> rest, std::string name);

}  // namespace wc::io
