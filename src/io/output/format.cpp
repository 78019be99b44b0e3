#include "io/output/format.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "base/errors.hpp"

namespace wc::io {
namespace {

// In the order of the enumeration.
constexpr std::array<std::string_view, 5> kFormatNames{"text", "list", "csv", "npy", "json"};

}  // namespace

Format format_named(std::string_view name) {
  const auto* found = std::ranges::find(kFormatNames, name);
  if (found == kFormatNames.end()) {
    bad_input("--format: {} is not a format{}; the formats are text, list, csv, npy and json",
              in_quotes(name), suggestion(name, kFormatNames));
  }
  return static_cast<Format>(found - kFormatNames.begin());
}

Format format_of_path(std::string_view path) {
  const size_t dot = path.rfind('.');
  std::string ending(dot == std::string_view::npos ? "" : path.substr(dot + 1));
  for (char& letter : ending) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return std::ranges::count(kFormatNames, ending) != 0 ? format_named(ending) : Format::text;
}

}  // namespace wc::io
