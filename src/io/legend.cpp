#include "io/legend.hpp"

#include <algorithm>
#include <charconv>

#include "base/unicode.hpp"
#include "io/number.hpp"
#include "model/expr/parser.hpp"

namespace wc::io {
namespace {

constexpr std::u32string_view kWideOpen = U"·∙⋅•・□▢▫◻◽☐░⬜⚪○";
constexpr std::u32string_view kWideClosed = U"█▓■▪◼◾☒⬛⚫●×✖✗❌🧱🚫⛔";
constexpr std::u32string_view kWideStarts = U"🤖🚩";
constexpr char32_t kWideEnd = U'🏁';

constexpr std::array kMeanings{Symbol::open, Symbol::closed, Symbol::start, Symbol::end};

std::string_view flag_for(Symbol meaning) {
  constexpr std::array<std::string_view, 5> kFlags{"", "--open", "--wall", "--start-symbol", "--end-symbol"};
  return kFlags[static_cast<size_t>(meaning)];
}

const std::string& symbols_for(Symbol meaning, const ReadOptions& options) {
  if (is_mark(meaning)) return meaning == Symbol::start ? options.start_symbol : options.end_symbol;
  return meaning == Symbol::open ? options.open : options.wall;
}

// The integers of a flag like "100", "-1" or "2,3". None for one digit, or for any other text.
std::vector<int64_t> numbers_in(std::string_view symbols) {
  std::vector<int64_t> numbers;
  for (std::string_view word : expr::split_outside_brackets(symbols, ",")) {
    if (!numbers.empty()) word = trim_front(word);
    if (word.starts_with('+')) word.remove_prefix(1);
    int64_t number = 0;
    std::from_chars(word.data(), word.data() + word.size(), number);
    if (word != std::to_string(number)) return {};
    numbers.push_back(number);
  }
  return symbols.size() > 1 ? numbers : std::vector<int64_t>();
}

bool is_run_of_digits(std::string_view symbols) { return std::ranges::all_of(symbols, is_digit); }

template <class Key>
void name_once(std::map<Key, Symbol>& named, Key key, Symbol meaning, std::string_view spelt) {
  if (const Symbol earlier = named.emplace(key, meaning).first->second; earlier != meaning) {
    bad_input("{} and {} both name {}; give it to one of them", flag_for(earlier), flag_for(meaning),
              in_quotes(spelt));
  }
}

}  // namespace

std::set<int64_t> numbers_named(const ReadOptions& options) {
  std::set<int64_t> all;
  for (const Symbol meaning : kMeanings) {
    for (const int64_t number : numbers_in(symbols_for(meaning, options))) {
      if (number < 0 || number > 9) all.insert(number);
    }
  }
  return all;
}

bool may_name_numbers(const ReadOptions& options) {
  return std::ranges::any_of(
      kMeanings, [&](Symbol meaning) { return !numbers_in(symbols_for(meaning, options)).empty(); });
}

Legend::Legend(const ReadOptions& options, InputFormat format)
    : start_symbol_(options.start_symbol), end_symbol_(options.end_symbol), invert_(options.invert) {
  const bool map = format == InputFormat::map;
  assign(map ? ".GS" : ".0", Symbol::open);
  assign(map ? "@OTW" : "#1X@*", Symbol::closed);
  assign(map || !start_symbol_.empty() ? "" : "S", Symbol::start);
  assign(map || !end_symbol_.empty() ? "" : "E", Symbol::end);
}

Legend::Legend(const ReadOptions& options, InputFormat format, const CellsHeld& held, const Context& context)
    : Legend(options, format) {
  for (const Symbol meaning : kMeanings) {
    const std::string& symbols = symbols_for(meaning, options);
    const std::vector<int64_t> numbers = numbers_in(symbols);
    const bool is_held =
        std::ranges::any_of(numbers, [&](int64_t number) { return held.numbers.contains(number); });
    if (is_held || (!numbers.empty() && held.are_fields && !is_run_of_digits(symbols))) {
      for (const int64_t number : numbers) name_number(number, meaning);
    } else {
      name_characters(symbols, meaning);
    }
  }
  // A letter that is named outranks one that came along as the other case.
  for (const auto& [point, meaning] : named_) {
    if (point < 128) ascii_[point] = meaning;
  }
  if (format != InputFormat::map && numbers_.empty() && ascii_['0'] == ascii_['1'] &&
      !is_named(ascii_['0'] == Symbol::open ? '0' : '1'))
    context.warn("0 and 1 now mean the same; to swap them, use --invert");
  for (unsigned byte = 0; byte < 128; ++byte) {
    if (ascii_[byte] == Symbol::open || ascii_[byte] == Symbol::closed)
      plain_.add(byte, is_open(ascii_[byte]));
  }
}

Legend Legend::tentative(const ReadOptions& options) {
  Legend legend(options, InputFormat::unknown);
  for (const Symbol meaning : kMeanings) {
    const std::string& symbols = symbols_for(meaning, options);
    const std::vector<int64_t> numbers = numbers_in(symbols);
    for (const int64_t number : numbers) {
      legend.numbers_[number] = meaning;
      if (number >= 0 && number <= 9) legend.ascii_['0' + number] = meaning;
    }
    if (!numbers.empty() && !is_run_of_digits(symbols)) continue;
    legend.assign(symbols, meaning);
    for (std::string_view rest = symbols; !rest.empty();) legend.named_[take_code_point(rest)] = meaning;
  }
  return legend;
}

void Legend::assign(std::string_view symbols, Symbol meaning) {
  for (const unsigned char byte : symbols) {
    if (byte < 128) ascii_[byte] = meaning;
    if (is_letter(byte)) ascii_[byte ^ 0x20] = meaning;
  }
}

void Legend::name_characters(std::string_view symbols, Symbol meaning) {
  assign(symbols, meaning);
  while (!symbols.empty()) {
    const std::string_view before = symbols;
    if (const char32_t point = take_code_point(symbols); !is_invisible(point))
      name_once(named_, point, meaning, before.substr(0, before.size() - symbols.size()));
  }
}

void Legend::name_number(int64_t number, Symbol meaning) {
  if (number >= 0 && number <= 9) return name_characters(std::to_string(number), meaning);
  name_once(numbers_, number, meaning, std::to_string(number));
}

Symbol Legend::of_wide(char32_t point) const {
  if (const auto named = named_.find(point); named != named_.end()) return named->second;
  if (const char32_t narrow = to_ascii(point); narrow < 128) return ascii_[narrow];
  if (kWideOpen.find(point) != std::u32string_view::npos) return Symbol::open;
  if (kWideClosed.find(point) != std::u32string_view::npos) return Symbol::closed;
  if (start_symbol_.empty() && kWideStarts.find(point) != std::u32string_view::npos) return Symbol::start;
  return end_symbol_.empty() && point == kWideEnd ? Symbol::end : Symbol::unknown;
}

Symbol Legend::of_long_number(int64_t value) const {
  const auto named = numbers_.find(value);
  return named != numbers_.end() ? named->second : Symbol::unknown;
}

Symbol Legend::of_field(std::string_view text) const {
  if (text.empty()) return of(' ');
  if (is_one_character(text)) return of(take_code_point(text));
  if (same_word(text, "true")) return of('1');
  if (same_word(text, "false")) return of('0');
  // "01" is more likely two cells than one number.
  if (text[0] == '0' && is_digit(text[1])) return Symbol::unknown;
  const Number number = read_number(text, Thousands::never);
  return number.kind == Number::integer ? of_number(number.value) : Symbol::unknown;
}

void Legend::check_marks(bool has_start, bool has_end, const std::string& name) const {
  for (const Symbol meaning : {Symbol::start, Symbol::end}) {
    const std::string& symbols = meaning == Symbol::start ? start_symbol_ : end_symbol_;
    if (symbols.empty() || (meaning == Symbol::start ? has_start : has_end)) continue;
    bad_input("{}: no cell holds {}, which {} names; correct the flag, or drop it", name, in_quotes(symbols),
              flag_for(meaning));
  }
}

void note_mark(Symbol symbol, Cell cell, Marks& marks, Lease& lease, Context& context) {
  // A growing vector holds its old cells beside room for twice as many.
  context.resize(lease, lease.bytes() + 3 * sizeof(Cell), "the cells marked S and E");
  (symbol == Symbol::start ? marks.starts : marks.ends).push_back(cell);
}

}  // namespace wc::io
