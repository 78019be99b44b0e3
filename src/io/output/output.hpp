// Where a reply's bytes go.
#pragma once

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

/// Standard output, or a file that appears, or is replaced, only on `commit`. Devices and pipes are
/// written in place.
class FileOutput : public Output {
 public:
  /// An empty path or "-" is standard output.
  explicit FileOutput(const std::string& path);
  FileOutput(const FileOutput&) = delete;
  FileOutput& operator=(const FileOutput&) = delete;
  ~FileOutput() override;

  void flush() override;
  [[nodiscard]] bool is_revocable() const override { return !draft_.empty(); }
  void expect(double bytes) const override;
  [[nodiscard]] Screen screen() const override;
  void commit();

  /// The file that a signal handler must remove; empty if there is none.
  [[nodiscard]] const std::string& draft() const { return draft_; }

 private:
  [[noreturn]] void fail_to(std::string_view action) const;

  std::string name_ = "standard output";
  std::string target_;
  std::string draft_;
  int descriptor_ = 1;
};

}  // namespace wc::io
