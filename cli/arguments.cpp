// getopt_long splits the words, and leaves each value as it was typed for the option table to read.
#include "arguments.hpp"

#include <getopt.h>

#include <algorithm>
#include <filesystem>

#include "request/option_values.hpp"

namespace wc::cli {
namespace {

// What getopt_long returns, beside 'h' and 'o'.
constexpr int kOperand = 1;
constexpr int kLongOption = 0;
constexpr int kMissingValue = ':';
constexpr int kUnknown = '?';

struct SplitWords {
  bool wants_help = false;
  /// The first word that is no option of the command, or lacks its value.
  std::optional<std::string> stray{};
  std::vector<std::pair<const request::Option*, std::string>> options{};
  std::vector<std::string> operands{};
};

std::vector<option> long_options_of(const CommandSpec& command) {
  std::vector<option> table{{"help", no_argument, nullptr, 'h'}};
  for (const request::Option& known : request::all_options()) {
    if ((known.commands & command.bit) == 0) continue;
    // A flag is a whole string literal, so it ends in a zero.
    table.push_back({known.flag.substr(2).data(), known.value.empty() ? optional_argument : required_argument,
                     nullptr, kLongOption});
  }
  table.emplace_back();
  return table;
}

std::string_view flag_of(std::string_view word) {
  return word.starts_with("--") ? word.substr(0, word.find('=')) : word;
}

// As in --close 1,5 3,0. A list in square brackets, or the name of a file, is the board.
bool is_another_cell(const std::string& word) {
  std::error_code ignored;
  return !request::cells_listed_in(word).empty() && !request::source_of(word, "").text &&
         !std::filesystem::exists(word, ignored);
}

SplitWords split(const CommandSpec& command, std::vector<std::string>& words) {
  std::string program = "waycount";
  std::vector<char*> arguments{program.data()};
  for (std::string& word : words) arguments.push_back(word.data());
  const auto count = static_cast<int>(arguments.size());
  arguments.push_back(nullptr);
  const std::vector<option> table = long_options_of(command);
  SplitWords found;
  while (optind < count) {
    const std::string word = arguments[optind];
    int index = 0;
    // The leading - keeps the operands in their order, and the : keeps getopt_long silent.
    const int kind = getopt_long(count, arguments.data(), "-:ho:", table.data(), &index);
    if (kind == -1) break;
    // An abbreviation is refused, because a new option could change its meaning.
    const bool abbreviated = kind == kLongOption && flag_of(word).substr(2) != table[index].name;
    if (kind == kOperand) {
      found.operands.push_back(word);
    } else if (word == "-h" || word == "--help") {
      found.wants_help = true;
    } else if (kind == kUnknown || kind == kMissingValue || kind == 'h' || abbreviated) {
      if (!found.stray) found.stray = word;
    } else {
      const request::Option& given =
          request::option_named(kind == 'o' ? "--output" : flag_of(word), command.bit);
      found.options.emplace_back(&given, optarg == nullptr ? "true" : optarg);
      while (given.takes_cells() && optind < count && is_another_cell(arguments[optind]))
        found.options.emplace_back(&given, arguments[optind++]);
    }
  }
  found.operands.insert(found.operands.end(), arguments.begin() + optind, arguments.begin() + count);
  return found;
}

[[noreturn]] void refuse_stray(const std::string& word, const CommandSpec& command) {
  if (!word.starts_with("--") && word != "-o") {
    bad_input("there is no option {}; quote a value that has spaces, like --moves \"0,1 -1,0\"",
              in_quotes(word));
  }
  const request::Option& meant =
      request::option_named(word == "-o" ? "--output" : flag_of(word), command.bit);
  if (word != "-o" && word != meant.flag) bad_input("write {} as {}", in_quotes(word), meant.flag);
  bad_input("{} needs its {}; see waycount {} --help", word, meant.value, command.name);
}

}  // namespace

std::optional<request::Request> parse_arguments(const CommandSpec& command, std::vector<std::string> words) {
  SplitWords found = split(command, words);
  if (found.wants_help) return {};
  if (found.stray) refuse_stray(*found.stray, command);
  request::Request request;
  request.command = command.bit;
  // In the table's order, which brings the repeats of an option together.
  std::ranges::stable_sort(found.options, {}, [](const auto& given) { return given.first; });
  const request::Option* previous = nullptr;
  for (const auto& [given, text] : found.options) {
    const bool is_switch = given->value.empty();
    if (is_switch && text != "true")
      bad_input("{} takes no value; see waycount {} --help", given->flag, command.name);
    if (given == previous && !is_switch && (given->traits & request::kRepeatable) == 0) {
      bad_input("{} is given more than once; keep one", given->flag);
    }
    given->apply(request, text);
    previous = given;
  }
  command.take_operands(request, found.operands);
  return request;
}

}  // namespace wc::cli
