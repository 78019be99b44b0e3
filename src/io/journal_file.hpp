// The file of a journal: lines of words, each with a checksum, which are only ever appended.
#pragma once

#include <string>
#include <vector>

#include "base/context.hpp"

namespace wc::io {

class JournalFile {
 public:
  struct Record {
    int64_t line = 0;
    std::vector<std::string> words{};
  };

  /// Makes the file if there is none, and locks it until this is destroyed. It changes nothing that is there.
  /// Throws if another job has it, or if it is no journal, is of a later version or is damaged.
  JournalFile(std::string path, Context& context);
  JournalFile(const JournalFile&) = delete;
  JournalFile& operator=(const JournalFile&) = delete;
  ~JournalFile();

  /// Those that were there at first, without a last one that was torn.
  [[nodiscard]] const std::vector<Record>& records() const { return records_; }
  /// Returns once the words, which spaces part, are on the disk.
  void append(const std::string& words);
  [[noreturn]] void refuse_damage(int64_t line) const;

 private:
  void read_records(Context& context);
  void check(bool succeeded, std::string_view action) const;

  std::string path_;
  int descriptor_ = -1;
  /// The bytes up to the end of the last whole line.
  int64_t size_ = 0;
  std::vector<Record> records_;
  Lease lease_;
};

}  // namespace wc::io
