// This only finds where each board starts and ends. What lies between is left to the reader of one board.
#include "io/text/split_boards.hpp"

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "io/text/size_line.hpp"

namespace wc::io {
namespace {

/// Lines, from `first` up to but not at `end`.
struct LineRange {
  size_t first = 0;
  size_t end = 0;
};

/// One reading of the text.
struct Split {
  std::vector<LineRange> boards{};
  /// Lines outside the boards that are not blank.
  std::vector<size_t> skipped{};
  /// Why the text cannot be read so, or nothing.
  std::string fault{};
};

class BoardSplitter {
 public:
  BoardSplitter(Input& input, const ReadOptions& options)
      : input_(input),
        context_(input.context()),
        legend_(Legend::tentative(options)),
        text_(input.peek(SIZE_MAX)) {
    for (std::string_view rest = text_; !rest.empty(); pulse_()) {
      // The line's view, and its share of two readings, in vectors that grow.
      constexpr double kBytesForALine = 3 * (sizeof(std::string_view) + 2 * sizeof(LineRange));
      if (lines_.size() == lines_.capacity())
        context_.resize(lease_, kBytesForALine * static_cast<double>(lines_.size() + 1),
                        "reading " + input.name());
      const Line line = first_line(rest);
      lines_.push_back(line.text);
      rest.remove_prefix(line.bytes);
    }
    // A spreadsheet saves an empty row as commas. But in one that marks only closed cells, those are open
    // cells.
    size_t end = next_filled(0);
    while (end < lines_.size() && !is_empty(end)) ++end;
    const bool has_empty_lines = next_filled(end) < lines_.size();
    if (!has_empty_lines && text_.find_first_of(".0") != std::string_view::npos && !legend_.knows(' '))
      blank_bytes_ = ",; \t";
  }

  Split split() {
    size_t top = next_filled(0);
    while (top < lines_.size() && is_prose(top)) top = next_filled(top + 1);
    if (top == lines_.size() || numbers(top).empty()) return by_empty_lines(0);
    const size_t second = next_filled(top + 1);
    const bool may_count = numbers(top).size() == 1 && second < lines_.size();
    Split counted = may_count ? with_count(top, by_size_lines(second)) : Split{.fault = "there is no count"};
    if (counted.fault.empty()) return counted;
    // A first line that is a row like the next, as 1 0 1 is, starts a board.
    if (is_row(top) && second < lines_.size() && cells_in(second) == cells_in(top)) return by_empty_lines(0);
    if (may_count && second < lines_.size() && !numbers(second).empty() && !is_row(second)) return counted;
    Split sized = by_size_lines(top);
    if (sized.fault.empty()) return sized;
    if (!may_count) return is_row(top) ? by_empty_lines(0) : sized;
    Split parted = with_count(top, by_empty_lines(top + 1));
    return parted.fault.empty() || sized.boards.size() < 2 ? parted : sized;
  }

  void deliver(const Split& split, const std::function<void(const Source&)>& take) const {
    if (!split.fault.empty()) bad_input("{}", split.fault);
    if (split.boards.empty()) bad_input("{} holds no board", input_.name());
    for (const size_t i : split.skipped)
      context_.inform(
          fmt::format("{}: skipped {}, which is no part of a board", place(i), in_quotes(lines_[i])));
    context_.inform(
        fmt::format("{}: read as {}", input_.name(), spell_amount(std::ssize(split.boards), "board")));
    for (const auto [first, end] : split.boards) {
      const std::string_view text(lines_[first].data(), lines_[end - 1].data() + lines_[end - 1].size());
      const Lease copies = context_.reserve(2 * static_cast<double>(text.size()), "reading " + input_.name());
      take({input_.name(), std::string(text) + '\n', static_cast<int64_t>(first)});
    }
  }

 private:
  [[nodiscard]] std::string place(size_t i) const {
    return spell_place(input_.name(), static_cast<int64_t>(i) + 1);
  }

  [[nodiscard]] bool is_empty(size_t i) const {
    const std::string_view text = legend_.knows(' ') ? lines_[i] : trim(lines_[i]);
    return text.find_first_not_of(blank_bytes_) == std::string_view::npos || is_fence(text);
  }

  [[nodiscard]] size_t next_filled(size_t i) const {
    while (i < lines_.size() && is_empty(i)) ++i;
    return i;
  }

  [[nodiscard]] std::vector<int64_t> numbers(size_t i) const { return size_numbers(trim(lines_[i])); }

  [[nodiscard]] Survey surveyed(size_t i) const {
    return survey(lines_[i], choose_separator({&lines_[i], 1}, purpose_), purpose_);
  }
  [[nodiscard]] bool is_row(size_t i) const { return surveyed(i).all_values(); }
  [[nodiscard]] int64_t cells_in(size_t i) const { return surveyed(i).filled; }

  // Words, like "Sample Input" or "Case 2:".
  [[nodiscard]] bool is_prose(size_t i) const {
    if (lines_[i].find_first_of("[{|") != std::string_view::npos) return false;
    const Survey line = survey(lines_[i], kPacked, purpose_);
    return 2 * line.values < line.filled && is_remark(line, {}, kPacked, purpose_, true);
  }

  [[nodiscard]] Split with_count(size_t line, Split split) const {
    split.skipped.insert(split.skipped.begin(), line);
    if (split.fault.empty() && numbers(line)[0] != std::ssize(split.boards)) {
      split.fault =
          fmt::format("{}: {} boards are promised, but the file holds {}; correct this line, or remove it",
                      place(line), numbers(line)[0], split.boards.size());
    }
    return split;
  }

  // Words that stand apart are a title. A nested list that opens on a line starts a board.
  [[nodiscard]] Split by_empty_lines(size_t from) {
    const auto opens_list = [&](size_t i) { return lines_[i].find("[[") != std::string_view::npos; };
    Split split;
    for (size_t first = next_filled(from), end = 0; first < lines_.size(); first = next_filled(end)) {
      bool all_prose = true;
      bool has_list = false;
      for (end = first; end < lines_.size() && !is_empty(end) && !(has_list && opens_list(end));
           ++end, pulse_()) {
        all_prose = all_prose && is_prose(end);
        has_list = has_list || opens_list(end);
      }
      if (!all_prose) split.boards.push_back({first, end});
      for (size_t i = first; all_prose && i < end; ++i) split.skipped.push_back(i);
    }
    return split;
  }

  // Between the boards may stand words, and lines of numbers: a query, an answer, or a closing 0 0.
  [[nodiscard]] Split by_size_lines(size_t from) {
    Split split;
    for (size_t i = from; i < lines_.size(); i = next_filled(i), pulse_(std::ssize(lines_[i - 1]))) {
      if (const std::optional<size_t> end = end_of_board_under(i)) {
        split.boards.push_back({i, *end});
        i = *end;
      } else if (!split.boards.empty() && (is_prose(i) || is_number_line(i, split.boards.back()))) {
        split.skipped.push_back(i++);
      } else {
        split.fault =
            fmt::format("{}: {} stands where a size like '3 4' should; check the size above it, and the rows",
                        place(i), in_quotes(lines_[i]));
        break;
      }
    }
    return split;
  }

  // Not one more row of the board above, unless it closes the file.
  [[nodiscard]] bool is_number_line(size_t i, LineRange above) const {
    if (!holds_only_numbers(lines_[i])) return false;
    const bool closes = next_filled(i + 1) == lines_.size() &&
                        lines_[i].find_first_not_of("0 \t") == std::string_view::npos && cells_in(i) <= 2;
    return closes || !is_row(i) || cells_in(i) != cells_in(above.end - 1) ||
           !holds_only_numbers(lines_[above.end - 1]);
  }

  // Nothing unless the line is a size above rows. Their number and their width are checked by the reader.
  [[nodiscard]] std::optional<size_t> end_of_board_under(size_t line) const {
    const std::vector<int64_t> size = numbers(line);
    size_t i = next_filled(line + 1);
    if (size.empty() || size[0] == 0 || i == lines_.size() || is_prose(i)) return {};
    const bool numeric = holds_only_numbers(lines_[i]);
    const int64_t width = cells_in(i);
    const bool fits = size[0] == width || (size.size() > 1 && size[1] == width);
    if (numeric && (!is_row(i) || (!fits && (size.size() > 1 || width == 1)))) return {};
    // Where the width comes first, the line is `W H` or `N K`.
    const bool is_turned = size.size() > 1 && size[0] == width && size[1] != width;
    const auto [fewest, most] = std::minmax(size[0], size[is_turned ? 1 : 0]);
    size_t end = i;
    for (int64_t rows = 0; rows < most && i < lines_.size(); ++rows, i = next_filled(end)) {
      if (!numeric && holds_only_numbers(lines_[i]) && (!is_row(i) || cells_in(i) != width)) break;
      if (rows >= fewest && (!is_row(i) || cells_in(i) != width)) break;
      end = i + 1;
    }
    return end;
  }

  const Input& input_;
  Context& context_;
  Pulse pulse_{context_};
  Legend legend_;
  Purpose purpose_{context_, Purpose::board, InputFormat::unknown, &legend_};
  std::string_view text_;
  std::string_view blank_bytes_;
  std::vector<std::string_view> lines_;
  Lease lease_;
};

}  // namespace

void split_boards(const Source& source, const ReadOptions& options, Context& context,
                  const std::function<void(const Source& part)>& take) {
  Input input(source, context);
  input.decode_text();
  BoardSplitter splitter(input, options);
  splitter.deliver(splitter.split(), take);
}

}  // namespace wc::io
