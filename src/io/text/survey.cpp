#include "io/text/survey.hpp"

#include <algorithm>
#include <array>

#include "base/unicode.hpp"
#include "io/number.hpp"

namespace wc::io {
namespace {

// In the order of trial: a comma may be a decimal mark within the fields of those before it.
constexpr std::array kSeparators{kPacked, '\t', ';', ',', '|', ' '};
constexpr int kLinesThatVote = 32;

bool holds(std::string_view text, char byte) { return text.find(byte) != std::string_view::npos; }

bool spaces_are_cells(const Purpose& purpose) {
  return purpose.legend != nullptr && purpose.legend->knows(' ');
}

// 0.0 and 1.00 are one number each, though all their characters are symbols.
bool is_zero_or_one_with_point(std::string_view text) {
  return (text.starts_with("0.") || text.starts_with("1.")) &&
         text.find_first_not_of('0', 2) == std::string_view::npos;
}

bool may_use(char separator, const Purpose& purpose) {
  if (purpose.kind != Purpose::board) return separator != kPacked;
  if (purpose.format == InputFormat::text) return separator == kPacked || separator == ' ';
  return purpose.format != InputFormat::table || separator != kPacked;
}

bool is_row_with(char separator, std::string_view line, const Purpose& purpose) {
  if (separator != kPacked && separator != ' ' && !holds(line, separator)) return false;
  const Survey found = survey(line, separator, purpose);
  if (separator == ' ') return found.is_clean();
  if (separator != kPacked) return found.is_clean() || found.filled == 0;
  // One mark among tabs or commas is the row of a sheet.
  if (found.fields == 1 && may_use('\t', purpose) && line.find_first_of("\t,;|") != std::string_view::npos)
    return false;
  return found.all_values() &&
         (purpose.format == InputFormat::text || !is_zero_or_one_with_point(unquoted(found.text)));
}

// What spreadsheets and programs write in place of a number.
bool is_missing_value(std::string_view field) {
  for (const std::string_view word :
       {"nan", "na", "n/a", "#n/a", "null", "none", "inf", "-inf", "infinity"}) {
    if (same_word(field, word)) return true;
  }
  return field.starts_with('#') && (field.ends_with('!') || field.ends_with('?'));
}

struct Wording {
  bool has_word = false;
  /// Different letters, and those of them that are not symbols. Both stop counting at 3.
  std::u32string letters;
  std::u32string foreign;
  /// Symbols that are neither letters nor spaces.
  int64_t signs = 0;
};

Wording wording_of(std::string_view text, const Purpose& purpose) {
  const auto note = [](std::u32string& set, char32_t point) {
    if (set.size() < 3 && set.find(point) == std::u32string::npos) set += point;
  };
  Wording wording;
  for (bool after_letter = false; !text.empty();) {
    const char32_t point = take_code_point(text);
    const bool known = purpose.legend != nullptr && purpose.legend->knows(point);
    // Outside ASCII, all but the blocks of shapes and emoji count as letters.
    const bool letter =
        is_letter(point) || (!known && point >= 0xc0 && point < 0xfe00 && (point < 0x2000 || point > 0x3000));
    if (letter) note(wording.letters, point < 128 ? point | 0x20 : point);
    if (letter && !known) note(wording.foreign, point < 128 ? point | 0x20 : point);
    wording.signs += known && !letter && !is_space(point) ? 1 : 0;
    wording.has_word = wording.has_word || (letter && after_letter);
    after_letter = letter;
  }
  return wording;
}

bool is_remark_among_symbols(const Survey& line, const Wording& wording, int64_t width,
                             const Purpose& purpose, bool set_apart) {
  if (const size_t space = line.text.find_first_of(" \t");
      space != std::string_view::npos && !spaces_are_cells(purpose)) {
    const Survey start = survey(line.text.substr(0, space), kPacked, purpose);
    const bool row_and_more = start.all_values() && start.fields == width && start.text != "#";
    return !row_and_more && (line.fields != width || 2 * wording.signs < width);
  }
  if (2 * wording.signs >= line.fields) return false;
  if (line.fields != width) return wording.foreign.size() >= 2 || wording.letters.size() >= 3;
  return (wording.foreign.size() >= 2 && wording.signs == 0) || (set_apart && wording.letters.size() >= 3);
}

// A wrong encoding leaves control characters, U+FFFD, or far more of Latin-1 than any word has.
bool looks_garbled(std::string_view text) {
  int64_t excess = 0;
  bool has_latin = false;
  while (!text.empty()) {
    const char32_t point = take_code_point(text);
    if (point == kReplacementCharacter || point == 0x7f ||
        (point < ' ' && !is_space(point) && !is_invisible(point)))
      return true;
    const bool is_latin = point >= 0x80 && point <= 0xff && !is_space(point);
    has_latin = has_latin || is_latin;
    excess += is_latin ? 1 : is_letter(point) ? -1 : 0;
  }
  return has_latin && excess > 0;
}

bool repeats_one_field(const Survey& line, char separator, const Purpose& purpose) {
  for (Fields fields(row_text(line.line, separator, purpose), separator); const auto field = fields.next();) {
    if (*field != line.first) return false;
  }
  return line.fields > 1;
}

}  // namespace

std::string_view row_text(std::string_view line, char separator, const Purpose& purpose) {
  if (purpose.kind == Purpose::list) {
    if (const size_t comment = line.find(" #"); comment != std::string_view::npos)
      line = line.substr(0, comment);
  }
  if (separator == '\t' || (separator == kPacked && spaces_are_cells(purpose))) return line;
  line = trim(line);
  const bool framed = line.size() >= 2 && line.starts_with('|') && line.ends_with('|');
  if (separator == '|' && framed) return line.substr(1, line.size() - 2);
  if (separator != kPacked || line.empty()) return line;
  if (purpose.legend != nullptr && purpose.legend->knows(static_cast<unsigned char>(line[0]))) return line;
  if (framed) return line.substr(1, line.size() - 2);
  const std::string_view item = line.substr(0, line.size() - (line.ends_with(',') ? 1 : 0));
  return unquoted(item).size() < item.size() ? unquoted(item) : line;
}

Survey survey(std::string_view line, char separator, const Purpose& purpose) {
  Survey found;
  Pulse pulse(purpose.context);
  found.line = line;
  found.text = trim(line);
  for (Fields fields(row_text(line, separator, purpose), separator); const auto field = fields.next();) {
    pulse();
    ++found.fields;
    if (field->empty()) continue;
    const Symbol symbol = purpose.legend != nullptr ? purpose.legend->of_field(*field) : Symbol::unknown;
    const bool value = purpose.legend != nullptr ? symbol != Symbol::unknown
                                                 : read_number(*field, Thousands::never).kind != Number::none;
    if (found.filled++ == 0) {
      found.margin = found.fields - 1;
      found.first = *field;
      found.first_is_value = value;
    }
    found.extent = found.fields;
    found.values += value ? 1 : 0;
    found.open_cells += symbol == Symbol::open ? 1 : 0;
  }
  return found;
}

char choose_separator(std::span<const std::string_view> lines, const Purpose& purpose) {
  if (purpose.format == InputFormat::framed) return '|';
  std::array<int, kSeparators.size()> votes{};
  std::optional<size_t> leader;
  std::string_view last;
  int voters = 0;
  for (const std::string_view line : lines) {
    if (trim(line).empty() || is_fence(trim(line))) continue;
    last = line;
    for (size_t i = 0; i < kSeparators.size(); ++i) {
      if (!may_use(kSeparators[i], purpose) || !is_row_with(kSeparators[i], line, purpose)) continue;
      // A tie goes to the later line, since what is not a row comes first.
      if (++votes[i] >= votes[leader.value_or(i)]) leader = i;
      ++voters;
      break;
    }
    if (voters == kLinesThatVote) break;
  }
  if (leader) return kSeparators[*leader];
  // No line is a row. The likeliest separator gives the most useful message.
  for (const char separator : {'\t', ';', ',', ' '}) {
    if (may_use(separator, purpose) && holds(trim(last), separator)) return separator;
  }
  return may_use(kPacked, purpose) ? kPacked : ' ';
}

bool is_remark(const Survey& line, const Survey& typical, char separator, const Purpose& purpose,
               bool set_apart) {
  if (line.all_values()) return false;
  const bool hash = line.text.starts_with('#');
  if (is_fence(line.text) || line.text.starts_with("//")) return true;
  if (is_missing_value(line.first)) return false;
  if (hash && purpose.kind == Purpose::list) return true;
  const Wording wording = wording_of(line.text, purpose);
  if (wording.foreign.empty()) return false;
  // Columns of numbers are often named by single letters.
  if (!wording.has_word && purpose.kind == Purpose::board) {
    return separator != kPacked && wording.foreign.size() >= 2 && wording.signs == 0 &&
           typical.all_values() && !typical.is_drawn();
  }
  if (!wording.has_word) return line.values == 0 && !repeats_one_field(line, separator, purpose);
  if (line.text.ends_with(':')) return true;
  if (separator == kPacked) return is_remark_among_symbols(line, wording, typical.fields, purpose, set_apart);
  if (line.values == 0) return purpose.kind != Purpose::board || !repeats_one_field(line, separator, purpose);
  if ((line.first_is_value && !hash) || 2 * line.values > line.filled) return false;
  if (line.fields != typical.fields) return true;
  return separator == ' ' && (set_apart || 2 * line.values < line.filled || (hash && line.values == 1));
}

void note_remark(const Survey& line, std::string_view typical, const std::string& place,
                 const Purpose& purpose) {
  if (looks_garbled(line.text)) {
    return purpose.context.warn(
        fmt::format("{}: {} looks damaged, and is skipped; if it is a row, mend it or save the file as UTF-8",
                    place, in_quotes(line.text)));
  }
  // More of a long row cannot change the verdict, and would cost time for each remark.
  typical = typical.substr(0, 16 * line.text.size());
  const auto shared_with_typical = [&](std::string_view text) {
    const bool digits = typical.find_first_of("01") != std::string_view::npos;
    int64_t shared = 0;
    while (!text.empty()) {
      const char32_t point = take_code_point(text);
      const bool symbol = purpose.legend->knows(point) && !is_space(point);
      shared += is_letter(point) ? int{holds(typical.substr(0, 64), static_cast<char>(point))}
                                 : int{symbol && (digits || !is_digit(point))};
    }
    return shared;
  };
  const std::string_view words = line.text.substr(line.text.starts_with("# ") ? 2 : 0);
  const bool doubtful = purpose.kind == Purpose::board && !holds(words, ':') &&
                        2 * shared_with_typical(words) > std::max<int64_t>(shared_with_typical(typical), 3);
  if (doubtful) {
    purpose.context.warn(
        fmt::format("{}: {} is skipped as a remark; if it is a row, take out what is no cell", place,
                    in_quotes(line.text)));
  } else {
    purpose.context.inform(fmt::format("{}: skipped {} as a title or remark", place, in_quotes(line.text)));
  }
}

bool is_ruler(std::string_view text, const Purpose& purpose) {
  if (text.size() < 3 || text.find_first_not_of("-=+|: ") != std::string_view::npos) return false;
  const size_t dash = text.find_first_of("-=");
  return dash != std::string_view::npos && (purpose.legend == nullptr || !purpose.legend->knows(text[dash]));
}

void Counting::add(std::string_view label) {
  constexpr size_t kLongestCounter = 9;
  // A spreadsheet may give its labels the format of its values, like 1.0.
  const Number number = read_number(label, Thousands::never);
  const std::string plain = number.kind == Number::integer ? std::to_string(number.value) : "";
  if (!plain.empty() && number.value >= 0) label = plain;
  const size_t digits = label.find_last_not_of("0123456789") + 1;
  const bool letters = digits == label.size();
  const std::string_view prefix = letters || digits == 0 ? "" : label.substr(0, digits);
  const std::string_view counter = label.substr(prefix.size());
  int64_t value = 0;
  holds_ = holds_ && !counter.empty() && counter.size() <= kLongestCounter &&
           (prefix.empty() || is_letter(prefix[0]));
  for (const char byte : counter.substr(0, kLongestCounter)) {
    holds_ = holds_ && (!letters || is_letter(byte));
    value = letters ? 26 * value + (byte & 31) : 10 * value + (byte - '0');
  }
  if (size_++ == 0) {
    prefix_ = prefix;
    letters_ = letters;
    next_ = std::min<int64_t>(value, 1);
  }
  holds_ = holds_ && prefix == prefix_ && letters == letters_ && value == next_++;
}

}  // namespace wc::io
