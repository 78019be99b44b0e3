// `--journal`: answers a question from its finished residues and terms, and adds those that it finishes.
// docs/sequences.md gives the format.
#pragma once

#include <map>

#include "io/journal_file.hpp"
#include "model/question.hpp"

namespace wc::request {

class Journal {
 public:
  /// The n of a term under `series --n`, and else nothing.
  using Index = std::optional<int64_t>;
  /// Of the job's question for that index; nothing if it has none.
  using DigestFor = std::function<std::optional<uint64_t>(Index)>;

  /// `first` is the job's first question. Throws, and leaves the file as it was, if that holds another job.
  Journal(const std::string& path, const Question& first, const DigestFor& digest_for, Context& context);

  /// The answer that is recorded, if any.
  [[nodiscard]] std::optional<Answer> recall(const Question& question) const;
  /// An exact answer that is worth it is counted modulo one prime after another, and each of those is
  /// recorded.
  Answer solve(const Question& question, std::string_view method, Context& context);
  void record(const Question& question, const Answer& answer);

 private:
  io::JournalFile file_;
  std::map<Index, const io::JournalFile::Record*> terms_;
  /// By index and prime.
  std::map<Index, std::map<uint64_t, const io::JournalFile::Record*>> residues_;
};

}  // namespace wc::request
