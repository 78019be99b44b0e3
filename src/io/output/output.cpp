#include "io/output/output.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>

namespace wc::io {

FileOutput::FileOutput(const std::string& path) {
  if (path.empty() || path == "-" || path == "/dev/stdout") return;
  name_ = path;
  struct stat old {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC);
    if (descriptor_ < 0) fail_to("open");
    return;
  }
  if (exists && access(path.c_str(), W_OK) != 0) fail_to("replace");
  // The draft sits beside the real file, behind any link, so that renaming it is atomic.
  std::error_code ignored;
  const std::filesystem::path target =
      exists ? std::filesystem::canonical(path, ignored) : std::filesystem::path(path);
  target_ = target.string();
  for (int attempt = 0; attempt == 0 || (descriptor_ < 0 && errno == EEXIST); ++attempt) {
    draft_ = (target.parent_path() / fmt::format(".waycount-{}-{}.part", getpid(), attempt)).string();
    descriptor_ = open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  }
  if (descriptor_ < 0) fail_to("create");
  if (exists) fchmod(descriptor_, old.st_mode & 0777);
}

FileOutput::~FileOutput() {
  if (descriptor_ >= 0 && descriptor_ != STDOUT_FILENO) close(descriptor_);
  if (!draft_.empty()) unlink(draft_.c_str());
}

void FileOutput::fail_to(std::string_view action) const {
  io_failure("cannot {} {}: {}", action, name_, std::strerror(errno));
}

void FileOutput::flush() {
  for (std::string_view rest = text(); !rest.empty();) {
    const ssize_t written = ::write(descriptor_, rest.data(), rest.size());
    if (written < 0 && errno != EINTR) fail_to("write to");
    rest.remove_prefix(written < 0 ? 0 : written);
  }
  text().clear();
}

void FileOutput::expect(double bytes) const {
  struct statvfs disk {};
  if (draft_.empty() || fstatvfs(descriptor_, &disk) != 0 || disk.f_blocks == 0) return;
  const double room = static_cast<double>(disk.f_bfree) * static_cast<double>(disk.f_frsize);
  if (bytes <= room) return;
  io_failure("cannot write to {}: the answer takes at least {}, but the disk has space for {}", name_,
             spell_bytes(bytes), spell_bytes(room));
}

Screen FileOutput::screen() const {
  if (isatty(descriptor_) == 0) return Screen::none;
  const auto setting = [](const char* name) {
    const char* value = std::getenv(name);
    return std::string_view(value == nullptr ? "" : value);
  };
  return setting("NO_COLOR").empty() && setting("TERM") != "dumb" ? Screen::coloured : Screen::plain;
}

void FileOutput::commit() {
  flush();
  if (draft_.empty()) return;
  const int closed = close(descriptor_);
  descriptor_ = -1;
  if (closed != 0) fail_to("write to");
  if (std::rename(draft_.c_str(), target_.c_str()) != 0) fail_to("replace");
  draft_.clear();
}

}  // namespace wc::io
