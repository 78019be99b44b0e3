#include "io/read_options.hpp"

#include <vector>

#include "base/errors.hpp"
#include "base/unicode.hpp"

namespace wc::io {

InputFormat named_format(const ReadOptions& options) {
  static constexpr std::pair<std::string_view, InputFormat> kNames[] = {
      {"auto", InputFormat::unknown}, {"text", InputFormat::text},  {"txt", InputFormat::text},
      {"table", InputFormat::table},  {"csv", InputFormat::table},  {"tsv", InputFormat::table},
      {"judge", InputFormat::judge},  {"list", InputFormat::list},  {"json", InputFormat::list},
      {"literal", InputFormat::list}, {"npy", InputFormat::npy},    {"pbm", InputFormat::netpbm},
      {"pgm", InputFormat::netpbm},   {"ppm", InputFormat::netpbm}, {"png", InputFormat::png},
      {"map", InputFormat::map},      {"ros", InputFormat::ros},    {"yaml", InputFormat::ros},
      {"bmp", InputFormat::stb},      {"gif", InputFormat::stb},    {"jpeg", InputFormat::stb},
      {"jpg", InputFormat::stb},      {"maze", InputFormat::maze}};
  if (options.input_format.empty()) return InputFormat::unknown;
  std::vector<std::string_view> names;
  for (const auto& [name, format] : kNames) {
    if (same_word(options.input_format, name)) return format;
    names.push_back(name);
  }
  bad_input(
      "--input-format: unknown format {}{}; choose text, table, judge, list, npy, pbm, pgm, ppm, png, bmp, "
      "gif, jpeg, maze, map or ros",
      in_quotes(options.input_format), suggestion(options.input_format, names));
}

InputFormat named_format_of_tables(const ReadOptions& options) {
  const InputFormat format = named_format(options);
  return format == InputFormat::maze ? InputFormat::unknown : format;
}

}  // namespace wc::io
