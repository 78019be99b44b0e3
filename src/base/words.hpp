// Puts words together for messages and explanations.
#pragma once

#include <string>
#include <vector>

#include "base/errors.hpp"

namespace wc {

/// "1 move", "3 moves".
inline std::string spell_amount(int64_t amount, std::string_view noun) {
  return fmt::format("{} {}{}", amount, noun, amount == 1 ? "" : "s");
}

inline std::string joined(const std::vector<std::string>& parts, std::string_view between) {
  std::string text;
  for (const std::string& part : parts) {
    if (&part != parts.data()) text += between;
    text += part;
  }
  return text;
}

}  // namespace wc
