// CLI11 splits the words. Every value stays a string, because its own conversions read 010 as 8 and wrap -1.
#include "arguments.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "request/option_table.hpp"

namespace wc::cli {
namespace {

CLI::Option* declare(CLI::App& app, const request::Option& option) {
  const std::string names = std::string(option.flag) + (option.flag == "--output" ? ",-o" : "");
  if (option.value.empty()) return app.add_flag(names)->disable_flag_override();
  return app.add_option(names)->expected(1)->allow_extra_args(false)->multi_option_policy(
      CLI::MultiOptionPolicy::TakeAll);
}

// Declaring an option costs time in proportion to those before it, so only the typed ones are declared.
bool is_typed(const request::Option& option, const std::vector<std::string>& words) {
  return std::ranges::any_of(words, [&](const std::string& word) {
    return word.starts_with(option.flag) || (option.flag == "--output" && word.starts_with("-o"));
  });
}

std::vector<std::string> operands_among(const std::vector<std::string>& leftovers,
                                        const CommandSpec& command) {
  std::vector<std::string> operands;
  bool literal = false;
  for (const std::string& word : leftovers) {
    if (!literal && word == "--") {
      literal = true;
    } else if (!literal && word.starts_with("--")) {
      const request::Option& meant = request::option_named(word.substr(0, word.find('=')), command.bit);
      bad_input("write {} as {}", in_quotes(word), meant.flag);
    } else if (!literal && word.size() > 1 && word[0] == '-') {
      bad_input("there is no option {}; quote a value that has spaces, like --moves \"0,1 -1,0\"",
                in_quotes(word));
    } else {
      operands.push_back(word);
    }
  }
  return operands;
}

}  // namespace

std::optional<request::Request> parse_arguments(const CommandSpec& command, std::vector<std::string> words) {
  CLI::App app;
  app.allow_extras();
  std::vector<std::pair<const request::Option*, CLI::Option*>> declared;
  for (const request::Option& option : request::all_options()) {
    if ((option.commands & command.bit) != 0 && is_typed(option, words))
      declared.emplace_back(&option, declare(app, option));
  }
  try {
    std::ranges::reverse(words);
    app.parse(words);
  } catch (const CLI::CallForHelp&) {
    return {};
  } catch (const CLI::ParseError& error) {
    bad_input("{}; see waycount {} --help", error.what(), command.name);
  }
  request::Request request;
  request.command = command.bit;
  const std::vector<std::string> operands = operands_among(app.remaining(), command);
  for (const auto& [option, parsed] : declared) {
    if (parsed->count() > 1 && !option->value.empty() && (option->traits & request::kRepeatable) == 0) {
      bad_input("{} is given more than once; keep one", option->flag);
    }
    for (const std::string& text : parsed->results()) option->apply(request, text);
  }
  command.take_operands(request, operands);
  return request;
}

}  // namespace wc::cli
