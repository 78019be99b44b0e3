// From the top: titles and comments, a header or a size, then the rows. A line is passed over only if it
// cannot be a row with a fault in it, because dropping a row would give a wrong count without a word.
#include <algorithm>

#include "base/unicode.hpp"
#include "io/text/sample.hpp"
#include "io/text/size_line.hpp"

namespace wc::io {
namespace {

// A size and a header may come before the first row.
constexpr int kLinesToTypicalRow = 3;

class Preamble {
 public:
  explicit Preamble(Sample& sample) : sample_(sample), lines_(sample.lines), purpose_(sample.purpose) {
    int clean = 0;
    for (const Survey& line : lines_) {
      if (line.is_clean() ? ++clean <= kLinesToTypicalRow
                          : clean == 0 && line.filled > 0 && !is_fence(line.text))
        typical_ = &line;
    }
  }

  // Sets the sample's top, header and rows.
  std::optional<Promise> pass() {
    std::optional<Promise> promise;
    for (size_t i = 0; i < lines_.size(); ++i) {
      const Survey& line = lines_[i];
      // In a frame, a row of empty boxes is a row.
      if (line.filled == 0 && line.text.starts_with('|') && purpose_.format == InputFormat::framed) break;
      if (line.filled == 0) continue;
      refuse_several_tests(i);
      if (is_decoration(i)) {
        skip(i, "decoration");
      } else if (is_title(i)) {
        sample_.header = &line;
        skip_title(i);
      } else if (!counted_ && is_counting_header(i)) {
        counted_ = true;
        sample_.header = &line;
        skip(i, "column labels");
      } else if (!promise && (promise = read_size_line(sample_, line, below(i)))) {
        sample_.has_size_line = true;
        skip(i, "the size");
      } else if (!promise && counts_one_test(i)) {
        skip(i, "the number of tests");
      } else {
        break;
      }
    }
    sample_.rows = rows_from(sample_.top);
    return promise;
  }

 private:
  void skip(size_t i, std::string_view what) {
    sample_.top = i + 1;
    sample_.input.context().inform(
        fmt::format("{}: skipped {} as {}", sample_.place(lines_[i]), in_quotes(lines_[i].text), what));
  }

  void skip_title(size_t i) {
    if (sample_.separator != kPacked && sample_.labels(lines_[i]).holds()) return skip(i, "column labels");
    sample_.top = i + 1;
    note_remark(lines_[i], typical_->text, sample_.place(lines_[i]), purpose_);
  }

  // A judge's sample may open with 1, and give the size next.
  [[nodiscard]] bool counts_one_test(size_t i) const {
    return sample_.is_board() && lines_[i].text == "1" && i + 2 < lines_.size() &&
           !lines_[i + 1].all_values() && !size_numbers(lines_[i + 1].text).empty();
  }

  // The number of tests, above the size of the first.
  void refuse_several_tests(size_t i) const {
    const std::vector<int64_t> tests =
        sample_.is_board() ? size_numbers(lines_[i].text) : std::vector<int64_t>();
    if (tests.size() != 1 || tests[0] < 2 || lines_[i].all_values() || sample_.has_size_line) return;
    const auto next = std::find_if(lines_.begin() + i + 1, lines_.end(),
                                   [](const Survey& line) { return line.filled > 0; });
    if (next == lines_.end() || next->all_values() || size_numbers(next->text).empty() ||
        size_numbers(next->text)[0] < 2)
      return;
    // Rows of unknown digits get a message of their own.
    if (next + 1 != lines_.end() && ((next + 1)->all_values() || !holds_only_numbers((next + 1)->text)))
      bad_input("{}: {} looks like a number of tests; for one answer a test, add --each",
                sample_.place(lines_[i]), in_quotes(lines_[i].text));
  }

  [[nodiscard]] bool is_decoration(size_t i) const {
    const Survey& line = lines_[i];
    if (is_fence(line.text) || (line.text.size() <= 5 && line.text.starts_with("sep="))) return true;
    // Alone above a board of its width, a ruler may be a row in symbols of its own.
    return is_ruler(line.text, purpose_) &&
           (sample_.top > 0 || sample_.separator != kPacked || line.fields != typical_->fields);
  }

  [[nodiscard]] bool is_title(size_t i) const {
    // With no row of known symbols in sight, the typical line stays, and its fault is reported.
    if (sample_.is_board() && !typical_->is_clean() && typical_->fields == lines_[i].fields &&
        !sample_.is_delimited())
      return false;
    const bool set_apart =
        i + 1 < lines_.size() && (lines_[i + 1].filled == 0 || is_ruler(lines_[i + 1].text, purpose_));
    if (!is_remark(lines_[i], *typical_, sample_.separator, purpose_, set_apart)) return false;
    if (sample_.separator == kPacked && lines_[i].fields == typical_->fields && !set_apart &&
        std::all_of(lines_[i].text.begin(), lines_[i].text.end(), is_letter)) {
      sample_.input.context().warn(
          fmt::format("{}: {} is skipped as a title; if it is a row, name its symbols with --open and --wall",
                      sample_.place(lines_[i]), in_quotes(lines_[i].text)));
    }
    return true;
  }

  [[nodiscard]] std::vector<const Survey*> rows_from(size_t first) const {
    std::vector<const Survey*> rows;
    for (size_t i = first; i < lines_.size(); ++i) {
      const Survey& line = lines_[i];
      if (line.filled == 0 || is_fence(line.text) || is_ruler(line.text, purpose_)) continue;
      const bool ends_preamble = rows.empty() && first == sample_.top;
      if (ends_preamble || !is_remark(line, *typical_, sample_.separator, purpose_, false))
        rows.push_back(&line);
    }
    return rows;
  }

  [[nodiscard]] Below below(size_t i) const {
    const std::vector<const Survey*> rows = rows_from(i + 1);
    return {rows.empty() ? nullptr : rows[0],
            sample_.whole ? std::optional<int64_t>(rows.size()) : std::nullopt};
  }

  // A header like 0,1,2 or A,B,C. Bare numbers must show in some way that they are not values.
  [[nodiscard]] bool is_counting_header(size_t i) const {
    const Survey& line = lines_[i];
    if (sample_.separator == kPacked) return false;
    const Counting labels = sample_.labels(line);
    if (!labels.holds()) return false;
    const std::vector<const Survey*> rows = rows_from(i + 1);
    const Survey& next = rows.empty() ? lines_.back() : *rows[0];
    if (!labels.is_numeric()) return labels.size() > 1 && line.values < line.filled;
    if (rows.empty()) return line.values + 1 < line.filled && next.fields == line.fields && &next != &line;

    Counting index;
    for (const Survey* row : rows) index.add(row->margin == next.margin ? row->first : "");
    const bool blank_corner = line.fields == next.fields && line.margin == next.margin + 1;
    const bool no_corner =
        line.fields + 1 == next.fields && (line.values < line.filled || line.line.starts_with(' '));
    if (blank_corner || no_corner) {
      // A sheet whose marks are 1 may open like this too.
      const bool only_ones = sample_.is_board() && line.all_values() && line.open_cells == 0 &&
                             next.open_cells == 0 && rows.size() == 1;
      return !only_ones && (index.holds() || (blank_corner && purpose_.kind == Purpose::list));
    }
    if (line.fields != next.fields || purpose_.kind == Purpose::list) return false;
    if (sample_.is_board()) {
      if (line.filled < 2) return false;
      if (std::all_of(rows.begin(), rows.end(), [](const Survey* row) { return row->is_drawn(); }))
        return true;
      // Above a single row, 1 2 is its size.
      if (line.values + 1 == line.filled && (line.filled > 2 || rows.size() > 1))
        doubt_labels(sample_, line, "row");
      return line.values < line.filled;
    }
    if (purpose_.rows > 0) return purpose_.rows == rows.size();
    if (line.first == "0" && line.filled > 2 && purpose_.format == InputFormat::unknown &&
        sample_.is_delimited()) {
      sample_.input.context().warn(
          sample_.place(line) +
          ": this row counts 0, 1, 2 like a header, but is read as costs; if it is a header, remove it");
    }
    return false;
  }

  Sample& sample_;
  const std::vector<Survey>& lines_;
  const Purpose& purpose_;
  const Survey* typical_ = lines_.data();
  bool counted_ = false;
};

}  // namespace

std::optional<Promise> pass_preamble(Sample& sample) { return Preamble(sample).pass(); }

}  // namespace wc::io
