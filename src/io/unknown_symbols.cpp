#include "io/unknown_symbols.hpp"

#include <algorithm>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "io/number.hpp"

namespace wc::io {
namespace {

// More are no symbols of a board, but values.
constexpr size_t kMostSymbolsListed = 12;

bool is_whole_number(std::string_view text) {
  // "01" is more likely two cells than one number.
  return read_number(text, Thousands::never).kind == Number::integer &&
         !(text.size() > 1 && text[0] == '0' && is_digit(text[1]));
}

bool can_be_named(std::string_view text) {
  return !trim(text).empty() && text != "…" && (is_one_character(text) || is_whole_number(text));
}

// As a flag takes it: -1 for -1.0.
std::string as_flag_takes(std::string_view text) {
  return is_whole_number(text) ? std::to_string(read_number(text, Thousands::never).value)
                               : std::string(text);
}

std::string why_not_a_cell(std::string_view text) {
  if (trim(text).empty()) {
    return "a blank stands where a cell should; if blanks are cells, say which with --open ' ' or --wall ' '";
  }
  if (text == "..." || text == "…") return "'...' stands for cells that were left out; save the whole board";
  if (read_number(text, Thousands::never).kind != Number::none) {
    return fmt::format("{} is neither 0 (open) nor 1 (closed); if the numbers are costs, use --costs",
                       in_quotes(text));
  }
  const bool drawn = text.find_first_not_of("#.*@XxSE") == std::string_view::npos;
  return fmt::format("{} is not a cell; write one symbol, 0 or 1{}", in_quotes(text),
                     drawn ? ", or add --open ' ' if spaces are cells" : "");
}

}  // namespace

UnknownSymbols::UnknownSymbols(std::string place, std::string_view text, int64_t ones)
    : place_(std::move(place)),
      tallies_{{text == " " || can_be_named(text) ? as_flag_takes(text) : std::string(text)}},
      ones_(ones) {}

void UnknownSymbols::add(std::string_view text, Symbol symbol) {
  if (symbol == Symbol::closed && text.starts_with('1')) ++ones_;
  if (symbol != Symbol::unknown || !wants_more() || !(text == " " || can_be_named(text))) return;
  const std::string named = as_flag_takes(text);
  const auto found = std::ranges::find(tallies_, named, &Tally::text);
  found != tallies_.end() ? void(++found->times) : tallies_.push_back({named});
}

bool UnknownSymbols::wants_more() const {
  return (tallies_[0].text == " " || can_be_named(tallies_[0].text)) && tallies_.size() <= kMostSymbolsListed;
}

void UnknownSymbols::refuse() const {
  const std::string& first = tallies_[0].text;
  if (tallies_.size() == 1 && !can_be_named(first)) bad_input("{}: {}", place_, why_not_a_cell(first));
  if (tallies_.size() == 1) {
    bad_input("{}: {}; say what it means with {}", place_,
              !is_one_character(first) ? in_quotes(first) + " is neither 0 (open) nor 1 (closed)"
                                       : "unknown symbol " + in_quotes(first),
              advice());
  }
  const bool is_cut = tallies_.size() > kMostSymbolsListed;
  std::vector<std::string> names;
  for (const auto& [text, times] : tallies_)
    names.push_back(in_quotes(text) + (is_cut       ? ""
                                       : times == 1 ? " (once)"
                                                    : fmt::format(" ({} times)", times)));
  bad_input("{}: unknown symbols {}{}; say what each means with {}", place_, joined(names, ", "),
            is_cut ? " and more" : "", advice());
}

// Naming an end as an open cell would hide it, and the corner would take its place without a word.
std::string UnknownSymbols::advice() const {
  const bool are_numbers =
      std::ranges::all_of(tallies_, [](const Tally& tally) { return is_whole_number(tally.text); });
  std::string advice = "--start-symbol or --end-symbol if it marks an end, and else with --open or --wall";
  if (tallies_.size() > 1 && std::ranges::count(tallies_, " ", &Tally::text) > 0)
    advice += ". For open spaces, add --open ' '";
  if (are_numbers && ones_ == 1)
    advice += ". The one '1' is a closed cell, unless --start-symbol or --end-symbol names it";
  if (are_numbers && tallies_.size() > 1) advice += ". Commas part several numbers";
  if (are_numbers) advice += ". If the numbers are costs or values, use --costs or --values";
  return advice;
}

}  // namespace wc::io
