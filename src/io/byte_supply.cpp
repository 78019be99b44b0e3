#include "io/byte_supply.hpp"

#include <fcntl.h>
#include <iconv.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <span>
#include <system_error>
#include <utility>

#include "base/operating_system.hpp"

namespace wc::io {
namespace {

// Often enough to answer Ctrl-C and the timeout while a pipe is silent.
constexpr int kMillisecondsBetweenPolls = 100;
// A mapping that starts on a huge page costs one fault for each, if the file is cached in such pages.
constexpr int64_t kHugePageBytes = 2 << 20;
constexpr size_t kWideBytesAtOnce = 1 << 14;

class FileSupply : public ByteSupply {
 public:
  FileSupply(const std::string& path, std::string name, Context& context)
      : name_(std::move(name)), context_(context), owned_(path != "-") {
    // Without O_NONBLOCK, opening a named pipe would wait for its writer, deaf to the timeout.
    if (owned_) descriptor_ = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor_ < 0) complain("open");
    if (fstat(descriptor_, &opened_) != 0) return;
    if (S_ISREG(opened_.st_mode) && opened_.st_size > 0) {
      size_ = opened_.st_size - (owned_ ? 0 : lseek(descriptor_, 0, SEEK_CUR));
    }
    // A wide pipe lets the writer run ahead while we count.
    if (S_ISFIFO(opened_.st_mode)) os::widen_pipe(descriptor_);
  }
  FileSupply(const FileSupply&) = delete;
  ~FileSupply() override {
    unmap();
    if (owned_) close(descriptor_);
  }

  [[nodiscard]] std::optional<int64_t> size() const { return size_; }

  size_t read(char* to, size_t room) override {
    for (;;) {
      context_.poll();
      pollfd wanted{descriptor_, POLLIN, 0};
      if (!size_ && ::poll(&wanted, 1, kMillisecondsBetweenPolls) <= 0) continue;
      const ssize_t got = ::read(descriptor_, to, room);
      if (got >= 0) {
        check_unchanged();
        return got;
      }
      if (errno != EINTR && errno != EAGAIN) complain("read");
    }
  }

  std::string_view show_in_place(size_t held, size_t more) override {
    if (!size_ || !context_.control().maps_files) return {};
    context_.poll();
    check_unchanged();
    const int64_t next = lseek(descriptor_, 0, SEEK_CUR);
    const int64_t first = next - static_cast<int64_t>(held);
    const int64_t start = first / kHugePageBytes * kHugePageBytes;
    const int64_t end = std::min<int64_t>((next + more) / kHugePageBytes * kHugePageBytes, opened_.st_size);
    if (first < 0 || end <= next || !context_.fits(4.0 * static_cast<double>(end - start))) return {};
    context_.resize(lease_, static_cast<double>(end - start), "reading " + name_);
    void* pages = mmap(nullptr, end - start, PROT_READ, MAP_SHARED, descriptor_, start);
    if (pages == MAP_FAILED) return {};
    unmap();
    mapped_ = {static_cast<char*>(pages), static_cast<size_t>(end - start)};
    lseek(descriptor_, end, SEEK_SET);
    return {mapped_.data() + (first - start), static_cast<size_t>(end - first)};
  }

  void check_unchanged() const override {
    struct stat now {};
    if (!size_ || fstat(descriptor_, &now) != 0) return;
    if (now.st_size != opened_.st_size || !os::same_modification_time(now, opened_)) {
      io_failure("{} changed while it was being read; run again when it is complete", name_);
    }
  }

 private:
  void unmap() const {
    if (!mapped_.empty()) munmap(mapped_.data(), mapped_.size());
  }

  [[noreturn]] void complain(std::string_view verb) const {
    const std::string cause = std::generic_category().message(errno);
    io_failure("cannot {} {}: {}", verb, name_, cause);
  }

  std::string name_;
  Context& context_;
  bool owned_;
  int descriptor_ = STDIN_FILENO;
  struct stat opened_ {};
  std::optional<int64_t> size_;
  std::span<char> mapped_;
  Lease lease_;
};

class WideDecoder : public ByteSupply {
 public:
  WideDecoder(const char* encoding, std::string_view head, std::unique_ptr<ByteSupply> rest, std::string name)
      : encoding_(encoding),
        name_(std::move(name)),
        raw_(head),
        rest_(std::move(rest)),
        converter_(iconv_open("UTF-8", encoding)) {
    if (reinterpret_cast<intptr_t>(converter_) == -1)
      io_failure("{} is in {}, which this system cannot convert; save it as UTF-8", name_, encoding);
  }
  WideDecoder(const WideDecoder&) = delete;
  ~WideDecoder() override { iconv_close(converter_); }

  size_t read(char* to, size_t room) override {
    for (;;) {
      char* from = raw_.data() + used_;
      size_t left = raw_.size() - used_;
      size_t free = room;
      const bool is_damaged =
          iconv(converter_, &from, &left, &to, &free) == static_cast<size_t>(-1) && errno == EILSEQ;
      used_ = raw_.size() - left;
      if (free < room || (left == 0 && !rest_)) return room - free;
      if (is_damaged || !rest_)
        bad_input("{} is damaged or cut short: it is not valid {}; save it again", name_, encoding_);
      read_more();
    }
  }

 private:
  void read_more() {
    raw_.erase(0, std::exchange(used_, 0));
    const size_t kept = raw_.size();
    raw_.resize(kept + kWideBytesAtOnce);
    raw_.resize(kept + rest_->read(raw_.data() + kept, kWideBytesAtOnce));
    if (raw_.size() == kept) rest_.reset();
  }

  const char* encoding_;
  std::string name_;
  std::string raw_;
  size_t used_ = 0;
  std::unique_ptr<ByteSupply> rest_;
  iconv_t converter_;
};

}  // namespace

OpenFile open_file(const std::string& path, const std::string& name, Context& context) {
  if (path.find('\0') != std::string::npos) bad_input("{} is not a file name", in_quotes(path));
  auto supply = std::make_unique<FileSupply>(path, name, context);
  const std::optional<int64_t> size = supply->size();
  return {std::move(supply), size};
}

std::unique_ptr<ByteSupply> decode_wide(const char* encoding, std::string_view head,
                                        std::unique_ptr<ByteSupply> rest, std::string name) {
  return std::make_unique<WideDecoder>(encoding, head, std::move(rest), std::move(name));
}

}  // namespace wc::io
