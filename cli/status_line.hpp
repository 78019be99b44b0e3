// Everything that goes to stderr while a command works: progress with time left, and notes.
#pragma once

#include <chrono>
#include <mutex>
#include <string_view>

namespace wc::cli {

class StatusLine {
 public:
  /// Unless `forced`, progress shows only on a terminal, and after a second.
  explicit StatusLine(bool forced);
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;
  ~StatusLine() { erase(); }

  [[nodiscard]] bool shows_progress() const { return forced_ || terminal_; }
  void progress(double done);
  void note(std::string_view message);
  /// Clears the progress line, so that the answer starts on an empty one.
  void erase();

 private:
  [[nodiscard]] double elapsed() const;

  bool forced_;
  bool terminal_;
  std::mutex mutex_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  double next_shown_;
  bool drawn_ = false;
  /// When the current stage began: reading and counting each run from 0 to 1.
  double stage_started_ = 0;
  double stage_first_done_ = 0;
  double last_done_ = 0;
};

}  // namespace wc::cli
