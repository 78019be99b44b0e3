// Where a reply's bytes go.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "base/errors.hpp"

namespace wc::io {

/// Whether the bytes go to a terminal, and whether that may be coloured.
enum class Screen { none, plain, coloured };

/// Collects text in memory. A subclass sends it on.
class Output {
 public:
  virtual ~Output() = default;

  void write(std::string_view bytes) {
    // In chunks, so that a long text is not held twice.
    for (; bytes.size() > kChunk; bytes.remove_prefix(kChunk)) {
      text_ += bytes.substr(0, kChunk);
      flush();
    }
    text_ += bytes;
    if (text_.size() >= kChunk) flush();
  }
  virtual void flush() {}
  /// Whether a failure leaves no trace, so that an answer may be written while it is computed.
  [[nodiscard]] virtual bool is_revocable() const { return false; }
  /// Throws if this many bytes clearly have no room.
  virtual void expect(double /*bytes*/) const {}
  [[nodiscard]] virtual Screen screen() const { return Screen::none; }

  /// What has not been sent on.
  std::string& text() { return text_; }

 private:
  static constexpr size_t kChunk = 1 << 16;
  std::string text_;
};

/// The other end of a pipe has stopped reading, as `head` does.
class ReaderLeft : public Error {
 public:
  explicit ReaderLeft(const std::string& name)
      : Error(Kind::io, "cannot write to " + name + ": nothing reads the pipe") {}
};

/// Standard output, or a file that appears, or is replaced, only on `commit`. Devices, pipes and open
/// descriptors like /dev/stderr are written in place.
class FileOutput : public Output {
 public:
  /// An empty path or "-" is standard output.
  explicit FileOutput(const std::string& path);
  FileOutput(const FileOutput&) = delete;
  FileOutput& operator=(const FileOutput&) = delete;
  ~FileOutput() override;

  void flush() override;
  [[nodiscard]] bool is_revocable() const override { return is_draft_; }
  void expect(double bytes) const override;
  [[nodiscard]] Screen screen() const override;
  void commit();

  /// The file that a signal handler must remove. Empty unless the file system lacks unnamed files.
  [[nodiscard]] const std::string& draft() const { return draft_; }

 private:
  [[noreturn]] void fail_to(std::string_view action) const;
  /// Tries names until `create` finds one free, unless the draft has a name.
  void name_draft(const std::function<bool(const char* name)>& create);

  std::string name_ = "standard output";
  std::filesystem::path target_;
  bool is_draft_ = false;
  std::string draft_;
  int descriptor_ = 1;
};

}  // namespace wc::io
