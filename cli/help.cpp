#include "help.hpp"

#include <optional>

#include "request/option_table.hpp"

namespace wc::cli {
namespace {

std::string indented(std::string_view lines) {
  std::string text;
  for (const char letter : lines) {
    if (text.empty() || text.back() == '\n') text += "  ";
    text += letter;
  }
  return text;
}

}  // namespace

std::string overview() {
  std::string text =
      "waycount counts routes on a grid.\n\n"
      "  waycount count '[[0,0,1,0],[0,0,0,0],[0,1,0,0]]'\n"
      "  waycount count --size 8x8 --moves knight --shortest\n"
      "  waycount atlas board.txt --mod 1e9+7 -o arrivals.csv\n\n"
      "Commands:\n";
  for (const CommandSpec& command : all_commands())
    text += fmt::format("  {:<9}{}\n", command.name, command.summary);
  return text +
         "\nwaycount COMMAND --help lists a command's options. waycount --version gives the version.\n";
}

std::string help_for(const CommandSpec& command) {
  std::string text =
      fmt::format("waycount {} {}{}[OPTIONS]: {}\n\n{}", command.name, command.operands,
                  command.operands.empty() ? "" : " ", command.summary, indented(command.examples));
  if (command.operands.ends_with("[BOARD]")) {
    text +=
        "\nBOARD is a file, - for standard input, or a list. In text . is open, # closed, S and E the ends.\n"
        "Cells are row,col from 0,0 at the top left.\n"
        "Presets: right-down (default), forward-knight, delannoy, forward-rook, forward-queen, four,\n"
        "king, octile, knight, rook, bishop, queen.\n";
  }
  std::optional<request::Group> group;
  for (const request::Option& option : request::all_options()) {
    if ((option.commands & command.bit) == 0) continue;
    // They would push the help of `explain` past two screens, and that of `align` has them.
    if (option.group == request::Group::strings && command.bit != request::kAlign) continue;
    if (group != option.group) text += fmt::format("{}{}:\n", group ? "" : "\n", title_of(option.group));
    group = option.group;
    const bool repeats = (option.traits & request::kRepeatable) != 0;
    text +=
        fmt::format("  {:<21}{}\n", fmt::format("{} {}{}", option.flag, option.value, repeats ? " ..." : ""),
                    option.help);
  }
  return text;
}

}  // namespace wc::cli
