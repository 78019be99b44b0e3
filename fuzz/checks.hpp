// What the targets share.
#pragma once

#include <optional>
#include <stdexcept>

#include "base/errors.hpp"

namespace wc::fuzz {

/// Low, so that an allocation that was not charged stands out.
inline constexpr double kMemoryCap = 16 << 20;

inline void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

/// Nothing if the parser refuses its input in a proper way.
template <class Parse>
auto unless_refused(Parse parse) -> std::optional<decltype(parse())> {
  try {
    return parse();
  } catch (const Error& error) {
    require(error.kind() == Error::Kind::input || error.kind() == Error::Kind::limit,
            "a refusal has the status 2 or 3");
    require(std::string_view(error.what()).size() < 1000, "a message is short");
    return std::nullopt;
  }
}

}  // namespace wc::fuzz
