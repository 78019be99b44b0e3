#include "io/journal_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <boost/crc.hpp>
#include <filesystem>
#include <system_error>

namespace wc::io {
namespace {

constexpr std::string_view kJournalName = "waycount journal ";
constexpr std::string_view kJournalHeader = "waycount journal 1\n";

std::string sealed(std::string_view words) {
  boost::crc_32_type crc;
  crc.process_bytes(words.data(), words.size());
  return fmt::format("{} {:08x}", words, crc.checksum());
}

}  // namespace

JournalFile::JournalFile(std::string path, Context& context) : path_(std::move(path)) {
  descriptor_ = open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NONBLOCK, 0666);
  check(descriptor_ >= 0, "open");
  try {
    // The system drops the lock when the job ends, however it ends.
    const bool is_locked = flock(descriptor_, LOCK_EX | LOCK_NB) == 0;
    if (!is_locked && errno == EWOULDBLOCK)
      io_failure("another job is writing the journal {}; wait for it, or name another file",
                 in_quotes(path_));
    check(is_locked, "lock");
    read_records(context);
  } catch (...) {
    close(descriptor_);
    throw;
  }
}

JournalFile::~JournalFile() { close(descriptor_); }

void JournalFile::check(bool succeeded, std::string_view action) const {
  if (!succeeded)
    io_failure("cannot {} the journal {}: {}", action, in_quotes(path_),
               std::generic_category().message(errno));
}

void JournalFile::refuse_damage(int64_t line) const {
  bad_input("{}, line {}: the journal is damaged; delete that line to work it out again", path_, line);
}

void JournalFile::read_records(Context& context) {
  struct stat status {};
  check(fstat(descriptor_, &status) == 0, "read");
  if (!S_ISREG(status.st_mode)) bad_input("--journal: {} is not a regular file", in_quotes(path_));
  const auto first_bytes = [&](int64_t count) {
    std::string text(std::min<int64_t>(count, status.st_size), '\0');
    for (int64_t done = 0, got = 0; done < std::ssize(text); done += got)
      check((got = pread(descriptor_, &text[done], text.size() - done, done)) > 0, "read");
    return text;
  };
  const std::string head = first_bytes(64);
  if (kJournalHeader.starts_with(head) && head != kJournalHeader) return;
  if (!head.starts_with(kJournalName))
    bad_input("{} is not a waycount journal, and is left as it is; name another file", in_quotes(path_));
  // A journal that has been through another system may have its line ends.
  if (const std::string version =
          head.substr(kJournalName.size(), head.find_first_of("\r\n") - kJournalName.size());
      version != "1")
    bad_input("{} is a journal of version {}, but this waycount knows only version 1; use a later release",
              in_quotes(path_), in_quotes(version));
  lease_ = context.reserve(24.0 * static_cast<double>(status.st_size), "the journal");
  const std::string text = first_bytes(status.st_size);
  int64_t number = 1;
  for (size_t end = 0; (end = text.find('\n', size_)) != std::string::npos;
       size_ = static_cast<int64_t>(end) + 1, ++number) {
    context.poll();
    std::string_view line = std::string_view(text).substr(size_, end - size_);
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (number == 1 || line.empty()) continue;
    std::string_view words = line.substr(0, line.rfind(' '));
    if (sealed(words) != line) {
      // A crash may write the end of the last line and not its middle.
      if (end + 1 == text.size()) return;
      refuse_damage(number);
    }
    Record& record = records_.emplace_back(Record{number});
    for (; !words.empty(); words.remove_prefix(std::min(words.size(), record.words.back().size() + 1)))
      record.words.emplace_back(words.substr(0, words.find(' ')));
  }
}

void JournalFile::append(const std::string& words) {
  const bool is_new = size_ == 0;
  const std::string text = fmt::format("{}{}\n", is_new ? kJournalHeader : "", sealed(words));
  check(ftruncate(descriptor_, size_) == 0, "write");
  for (int64_t done = 0, put = 0; done < std::ssize(text); done += put)
    check((put = pwrite(descriptor_, &text[done], text.size() - done, size_ + done)) > 0, "write");
  check(fdatasync(descriptor_) == 0, "write");
  size_ += std::ssize(text);
  // The file's name must reach the disk too. Not every file system can promise that.
  const int folder =
      is_new ? open(std::filesystem::absolute(path_).parent_path().c_str(), O_RDONLY | O_CLOEXEC) : -1;
  if (folder >= 0) fsync(folder), close(folder);
}

}  // namespace wc::io
