// Throws the public Error with a formatted message, and spells the quantities that messages hold.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "waycount/values.hpp"

namespace wc {

using std::int64_t;
using std::size_t;
using std::uint32_t;
using std::uint64_t;
using std::uint8_t;
using waycount::Approx;
using waycount::Cell;
using waycount::Count;
using waycount::Error;
using waycount::Integer;
using waycount::Rational;
using Int128 = __int128;
using Uint128 = unsigned __int128;

[[noreturn]] void fail(Error::Kind kind, fmt::string_view format, fmt::format_args args);

// fmt 9 has only the conversion, which fmt 12 deprecates.
template <class... Args>
fmt::string_view format_text(fmt::format_string<Args...> format) {
#if FMT_VERSION >= 100000
  return format.get();
#else
  return format;
#endif
}

template <class... Args>
[[noreturn]] void bad_input(fmt::format_string<Args...> format, Args&&... args) {
  fail(Error::Kind::input, format_text<Args...>(format), fmt::make_format_args(args...));
}

template <class... Args>
[[noreturn]] void over_limit(fmt::format_string<Args...> format, Args&&... args) {
  fail(Error::Kind::limit, format_text<Args...>(format), fmt::make_format_args(args...));
}

template <class... Args>
[[noreturn]] void io_failure(fmt::format_string<Args...> format, Args&&... args) {
  fail(Error::Kind::io, format_text<Args...>(format), fmt::make_format_args(args...));
}

/// "1.5 GB", in powers of 1024.
std::string spell_bytes(double bytes);
/// "12 s", "3.5 min", "2 days".
std::string spell_seconds(double seconds);
/// The user's text in quotes, cut short, with control characters and invalid UTF-8 escaped.
std::string in_quotes(std::string_view text);
/// " (did you mean 'knight'?)", or nothing when no choice is near.
std::string suggestion(std::string_view typed, std::span<const std::string_view> choices);

}  // namespace wc
