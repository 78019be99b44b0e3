#include "status_line.hpp"

#include <unistd.h>

#include <cstdio>

#include "base/errors.hpp"

namespace wc::cli {

StatusLine::StatusLine(bool forced)
    : forced_(forced), terminal_(isatty(STDERR_FILENO) != 0), next_shown_(forced ? 0 : 1) {}

double StatusLine::elapsed() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - started_).count();
}

void StatusLine::progress(double done) {
  const std::lock_guard lock(mutex_);
  const double now = elapsed();
  // Workers report out of step, so only a real fall means a new stage.
  if (done < last_done_ / 2) {
    stage_started_ = now;
    stage_first_done_ = done;
  }
  last_done_ = done;
  // A finished count is being written, perhaps to this very terminal.
  if (now < next_shown_ || done >= 1) return;
  next_shown_ = now + (terminal_ ? 0.2 : 1);
  std::string line = fmt::format("waycount: working for {}", spell_seconds(now));
  if (done > stage_first_done_) {
    const double left = (now - stage_started_) * (1 - done) / (done - stage_first_done_);
    line += fmt::format(", {:.0f}% done, about {} left", 100 * done, spell_seconds(left));
  }
  std::fputs((terminal_ ? "\r" + line + "\x1b[K\r" : line + "\n").c_str(), stderr);
  drawn_ = terminal_;
}

void StatusLine::erase() {
  const std::lock_guard lock(mutex_);
  if (drawn_) std::fputs("\x1b[K", stderr);
  drawn_ = false;
}

void StatusLine::note(std::string_view message) {
  erase();
  std::fputs(fmt::format("waycount: {}\n", message).c_str(), stderr);
}

}  // namespace wc::cli
