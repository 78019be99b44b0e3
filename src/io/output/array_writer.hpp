// Writes an array of counts, a few rows at a time, in any format. JSON here is the array alone.
#pragma once

#include <vector>

#include "io/output/format.hpp"
#include "io/output/output.hpp"
#include "model/answer.hpp"

namespace wc::io {

class ArrayWriter {
 public:
  /// An empty shape is a single number. Nothing is written yet.
  ArrayWriter(Output& output, Format format, std::vector<int64_t> shape, const Arithmetic& arithmetic);

  /// The next counts, the last axis running fastest.
  void append(const Numbers& numbers, Context& context);
  void finish();

  [[nodiscard]] double least_bytes() const;

 private:
  void start();
  void append_separator();

  Output& output_;
  Format format_;
  std::vector<int64_t> shape_;
  Arithmetic arithmetic_;
  /// The position of the next count.
  std::vector<int64_t> index_;
  bool started_ = false;
  bool written_ = false;
};

/// In quotes where the format needs them.
void write_count(Output& output, Format format, const Count& count, Context& context);

}  // namespace wc::io
