#include "request/keyword.hpp"

#include <algorithm>

namespace wc::request {
namespace {

using ValueKind = Value::Kind;

[[noreturn]] void refuse_value(const Option& option, std::string_view given) {
  bad_input("{} cannot be {}; it takes {}: {}", keyword_of(option), given, option.value, option.help);
}

// 3, "1e9" or "H-1", but not "3,4", "any" or "r = 0".
bool is_coordinate(const Value& value) {
  if (value.kind != ValueKind::text) return value.kind == ValueKind::number;
  return value.text.find_first_not_of("0123456789.+-*/%^_eE ()HWn") == std::string::npos;
}

// One value of the option: a scalar, or the coordinates of a cell, a move or a size.
std::string spell_one(const Option& option, const Value& value) {
  if (value.kind == ValueKind::number || value.kind == ValueKind::text) return value.text;
  if (value.kind != ValueKind::list) refuse_value(option, "or hold a truth value or a null");
  std::string text;
  for (const Value& item : value.items) {
    if (!is_coordinate(item)) refuse_value(option, "a list of this shape");
    if (&item != value.items.data()) text += option.flag == "--size" ? 'x' : ',';
    text += item.text;
  }
  return text;
}

void apply_list(const Option& option, const Value& list, Request& request) {
  const bool repeats = (option.traits & kRepeatable) != 0;
  const bool moves = option.flag == "--moves";
  if ((option.traits & kTakesText) != 0) {
    for (const Value& item : list.items) {
      if (item.kind != ValueKind::text) refuse_value(option, "a list of anything but strings");
      option.apply(request, item.text);
    }
    return;
  }
  if (option.flag == "--n" && list.items.size() == 2)
    return option.apply(request, spell_one(option, list.items[0]) + ".." + spell_one(option, list.items[1]));
  if (!moves && option.flag != "--size" && option.value.find(',') == std::string_view::npos) {
    refuse_value(option, "a list");
  }
  // Falling back on the default here would answer another question.
  if (list.items.empty() && (!repeats || option.group == Group::moves)) refuse_value(option, "an empty list");
  const bool several = (repeats || moves) && (list.items.empty() || !is_coordinate(list.items[0]));
  if (!several) return option.apply(request, spell_one(option, list));
  std::string all_moves;
  for (const Value& item : list.items) {
    if (moves) {
      all_moves += spell_one(option, item) + " ";
    } else {
      option.apply(request, spell_one(option, item));
    }
  }
  if (moves) option.apply(request, all_moves);
}

}  // namespace

std::string keyword_of(const Option& option) {
  std::string keyword(option.flag == "--from" ? "start"
                      : option.flag == "--to" ? "end"
                                              : option.flag.substr(2));
  std::ranges::replace(keyword, '-', '_');
  return keyword;
}

const Option& option_for_keyword(std::string_view keyword, Command command) {
  const Option& option = option_named(keyword, command);
  if ((option.traits & kCommandLineOnly) != 0)
    bad_input("only the command line takes {}", in_quotes(keyword));
  return option;
}

void apply_value(const Option& option, const Value& value, Request& request) {
  if (value.kind == ValueKind::nothing) return;
  const bool truth = value.kind == ValueKind::yes || value.kind == ValueKind::no;
  if (option.value.empty()) {
    if (!truth) bad_input("{} is a switch; give true or false", keyword_of(option));
    if (value.kind == ValueKind::yes) option.apply(request);
  } else if (truth) {
    refuse_value(option, "true or false");
  } else if (value.kind == ValueKind::list) {
    apply_list(option, value, request);
  } else {
    option.apply(request, value.text);
  }
}

}  // namespace wc::request
