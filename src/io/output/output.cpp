#include "io/output/output.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "base/operating_system.hpp"

namespace wc::io {
namespace {

using std::filesystem::path;

path folder_of(const path& file) { return file.has_parent_path() ? file.parent_path() : "."; }

// Unlike std::filesystem::canonical, this follows a link to a file that does not exist yet, and stops at an
// open descriptor.
path behind_links(path file) {
  constexpr int kMostLinks = 40;
  for (int links = 0; links < kMostLinks && !os::lists_descriptors(folder_of(file)); ++links) {
    std::error_code not_a_link;
    const path target = std::filesystem::read_symlink(file, not_a_link);
    if (not_a_link) break;
    file = folder_of(file) / target;
  }
  return file;
}

// One of our own is shared, not opened anew, so that we write where its other users would.
int open_descriptor(const path& entry) {
  const std::string name = entry.filename().string();
  int number = -1;
  std::from_chars(name.data(), name.data() + name.size(), number);
  std::error_code ignored;
  const bool is_ours = std::filesystem::equivalent(folder_of(entry), "/dev/fd", ignored);
  return is_ours ? fcntl(number, F_DUPFD_CLOEXEC, 3) : open(entry.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
}

}  // namespace

FileOutput::FileOutput(const std::string& path) {
  if (path.empty() || path == "-" || path == "/dev/stdout") return;
  name_ = path;
  target_ = behind_links(path);
  struct stat old {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (!exists && errno != ENOENT) fail_to("create");
  const bool is_descriptor = os::lists_descriptors(folder_of(target_));
  if (is_descriptor || (exists && !S_ISREG(old.st_mode))) {
    descriptor_ = is_descriptor ? open_descriptor(target_) : open(path.c_str(), O_WRONLY | O_CLOEXEC);
    if (descriptor_ < 0) fail_to("open");
    return;
  }
  if (exists && access(path.c_str(), W_OK) != 0) fail_to("replace");
  // The draft sits beside the real file, so that renaming it is atomic.
  is_draft_ = true;
  descriptor_ = os::open_unnamed_file(folder_of(target_));
  if (descriptor_ < 0) {
    name_draft([&](const char* name) {
      descriptor_ = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
      return descriptor_ >= 0;
    });
  }
  if (exists) fchmod(descriptor_, old.st_mode & 0777);
}

FileOutput::~FileOutput() {
  if (descriptor_ >= 0 && descriptor_ != STDOUT_FILENO) close(descriptor_);
  if (!draft_.empty()) unlink(draft_.c_str());
}

void FileOutput::name_draft(const std::function<bool(const char*)>& create) {
  for (int attempt = 0; draft_.empty(); ++attempt) {
    const path name = folder_of(target_) / fmt::format(".waycount-{}-{}.part", getpid(), attempt);
    if (create(name.c_str())) {
      draft_ = name.string();
    } else if (errno != EEXIST) {
      fail_to("create");
    }
  }
}

void FileOutput::fail_to(std::string_view action) const {
  io_failure("cannot {} {}: {}", action, name_, std::strerror(errno));
}

void FileOutput::flush() {
  for (std::string_view rest = text(); !rest.empty();) {
    const ssize_t written = ::write(descriptor_, rest.data(), rest.size());
    if (written < 0 && errno == EPIPE) throw ReaderLeft(name_);
    if (written < 0 && errno != EINTR) fail_to("write to");
    rest.remove_prefix(written < 0 ? 0 : written);
  }
  text().clear();
}

void FileOutput::expect(double bytes) const {
  struct statvfs disk {};
  if (!is_draft_ || fstatvfs(descriptor_, &disk) != 0 || disk.f_blocks == 0) return;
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
  if (!is_draft_) return;
  // Otherwise a crash could keep the rename and lose the bytes. EINVAL: the file system cannot sync.
  if (fsync(descriptor_) != 0 && errno != EINVAL) fail_to("write to");
  name_draft([&](const char* name) { return os::give_name(descriptor_, name); });
  const int closed = close(descriptor_);
  descriptor_ = -1;
  if (closed != 0) fail_to("write to");
  if (std::rename(draft_.c_str(), target_.c_str()) != 0) fail_to("replace");
  draft_.clear();
}

}  // namespace wc::io
