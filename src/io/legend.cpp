#include "io/legend.hpp"

#include <algorithm>

#include "io/number.hpp"
#include "base/unicode.hpp"

namespace wc::io {
namespace {

constexpr std::u32string_view kWideOpen = U"·∙⋅•・□▢▫◻◽☐░⬜⚪○";
constexpr std::u32string_view kWideClosed = U"█▓■▪◼◾☒⬛⚫●×✖✗❌🧱";

bool is_one_character(std::string_view text) {
  take_code_point(text);
  return text.empty();
}

}  // namespace

Legend::Legend(const ReadOptions& options, InputFormat format, const Context& context)
    : invert_(options.invert) {
  const bool map = format == InputFormat::map;
  assign(map ? ".GS" : ".0", Symbol::open);
  assign(map ? "@OTW" : "#1X@*", Symbol::closed);
  assign(map ? "" : "S", Symbol::start);
  assign(map ? "" : "E", Symbol::end);

  for (const Symbol meaning : {Symbol::open, Symbol::closed}) {
    const std::string_view symbols = meaning == Symbol::open ? options.open : options.wall;
    assign(symbols, meaning);
    for (std::string_view rest = symbols; !rest.empty();) {
      if (const char32_t point = take_code_point(rest); !is_invisible(point))
        named_.emplace_back(point, meaning);
    }
  }
  std::sort(named_.begin(), named_.end());
  for (size_t i = 0; i < named_.size(); ++i) {
    const auto [point, meaning] = named_[i];
    if (i > 0 && named_[i - 1].first == point && named_[i - 1].second != meaning) {
      std::string symbol;
      append_utf8(symbol, point);
      bad_input("--open and --wall both name {}; give it to one of them", in_quotes(symbol));
    }
    // A letter that is named outranks one that came along as the other case.
    if (point < 128) ascii_[point] = meaning;
  }
  if (!map && ascii_['0'] == ascii_['1'] &&
      (options.open + options.wall).find(ascii_['0'] == Symbol::open ? '0' : '1') == std::string::npos) {
    context.warn("0 and 1 now mean the same; to swap them, use --invert");
  }
  for (unsigned byte = 0; byte < 128; ++byte) {
    if (ascii_[byte] == Symbol::open || ascii_[byte] == Symbol::closed)
      plain_.add(byte, is_open(ascii_[byte]));
  }
}

void Legend::assign(std::string_view symbols, Symbol meaning) {
  for (const unsigned char byte : symbols) {
    if (byte < 128) ascii_[byte] = meaning;
    if (is_letter(byte)) ascii_[byte ^ 0x20] = meaning;
  }
}

Symbol Legend::of_wide(char32_t point) const {
  const auto named = std::lower_bound(named_.begin(), named_.end(), std::pair(point, Symbol::unknown));
  if (named != named_.end() && named->first == point) return named->second;
  if (const char32_t narrow = to_ascii(point); narrow < 128) return ascii_[narrow];
  if (kWideOpen.find(point) != std::u32string_view::npos) return Symbol::open;
  return kWideClosed.find(point) != std::u32string_view::npos ? Symbol::closed : Symbol::unknown;
}

Symbol Legend::of_field(std::string_view text) const {
  if (text.empty()) return of(' ');
  if (is_one_character(text)) return of(take_code_point(text));
  if (same_word(text, "true")) return of('1');
  if (same_word(text, "false")) return of('0');
  // "01" is more likely two cells than one number.
  if (is_digit(text[0]) && is_digit(text[1])) return Symbol::unknown;
  const Number number = read_number(text, Thousands::never);
  return number.kind == Number::integer ? of_number(number.value) : Symbol::unknown;
}

std::string why_not_a_cell(std::string_view text) {
  if (trim(text).empty()) {
    return "a blank stands where a cell should; if blanks are cells, say which with --open ' ' or --wall ' '";
  }
  if (text == "..." || text == "…") return "'...' stands for cells that were left out; save the whole board";
  if (is_one_character(text)) {
    return fmt::format("unknown symbol {0}; say what it means with --open {0} or --wall {0}",
                       in_quotes(text));
  }
  if (read_number(text, Thousands::never).kind != Number::none) {
    return fmt::format("{} is neither 0 (open) nor 1 (closed); if the numbers are costs, use --costs",
                       in_quotes(text));
  }
  const bool drawn = text.find_first_not_of("#.*@XxSE") == std::string_view::npos;
  return fmt::format("{} is not a cell; write one symbol, 0 or 1{}", in_quotes(text),
                     drawn ? ", or add --open ' ' if spaces are cells" : "");
}

void note_mark(Symbol symbol, Cell cell, Marks& marks, Lease& lease, Context& context) {
  // A growing vector holds its old cells beside room for twice as many.
  context.resize(lease, lease.bytes() + 3 * sizeof(Cell), "the cells marked S and E");
  (symbol == Symbol::start ? marks.starts : marks.ends).push_back(cell);
}

}  // namespace wc::io
