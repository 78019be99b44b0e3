// The message for cells that the legend does not know. It lists them all, so that one more try is enough.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/legend.hpp"

namespace wc::io {

class UnknownSymbols {
 public:
  /// Starts from the first unknown cell, which is at `place`. `ones` is how many 1s came before it.
  UnknownSymbols(std::string place, std::string_view text, int64_t ones);

  /// Tallies a later cell, known or not.
  void add(std::string_view text, Symbol symbol);
  /// Whether more cells could add to the message.
  [[nodiscard]] bool wants_more() const;
  [[noreturn]] void refuse() const;

 private:
  struct Tally {
    std::string text;
    int64_t times = 1;
  };
  [[nodiscard]] std::string advice() const;

  std::string place_;
  std::vector<Tally> tallies_;
  int64_t ones_;
};

}  // namespace wc::io
