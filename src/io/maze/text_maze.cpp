// The posts and bars of a maze stand in evenly spaced columns of the text, and its rules on evenly spaced
// lines. The two spacings are greatest common divisors. Each character must then be what its place allows:
//
//     +---+   +      post, wall or opening, post, ...
//     | S     |      wall or opening, room, ...
//
// A slipped character would make the spacing finer, so each wall must also join posts at both of its ends.
#include "io/maze/text_maze.hpp"

#include <numeric>

#include "base/unicode.hpp"
#include "io/text/rows.hpp"

namespace wc::io {
namespace {

constexpr size_t kTabStop = 8;

// Emoji, and the characters of East Asian scripts.
bool is_double_width(char32_t point) {
  return point >= 0x1f000 || (point >= 0x3000 && point < 0xa000) || (point >= 0xff01 && point <= 0xff60) ||
         std::u32string_view(U"⬛⬜⚪⚫⛔❌⭐").find(point) != std::u32string_view::npos;
}

/// Positions first, first + pitch, ..., last.
struct Spacing {
  int64_t first = -1;
  int64_t last = -1;
  int64_t pitch = 0;

  void add(int64_t at) {
    if (first < 0) first = last = at;
    if (pitch == 0 || (at - first) % pitch != 0) pitch = std::gcd(pitch, at - first);
    first = std::min(first, at);
    last = std::max(last, at);
  }
  [[nodiscard]] int64_t rooms() const { return pitch == 0 ? 0 : (last - first) / pitch; }
  [[nodiscard]] int64_t line(int64_t i) const { return first + i * pitch; }
  [[nodiscard]] bool is_line(int64_t at) const {
    return at >= first && at <= last && (at - first) % pitch == 0;
  }
  [[nodiscard]] int64_t nearest_room(int64_t at) const {
    return std::clamp<int64_t>((at - first) / pitch, 0, rooms() - 1);
  }
};

struct Glyph {
  char32_t point = ' ';
  unsigned strokes = 0;
};
/// One for each column on the screen.
using Glyphs = std::vector<Glyph>;

class TextMazeReader {
 public:
  TextMazeReader(Input& input, const LineArt& art, const Legend& legend, const ReadOptions& options)
      : input_(input),
        context_(input.context()),
        art_(art),
        legend_(legend),
        is_said_to_be_one_(!options.input_format.empty()) {
    split_lines();
    find_spacing();
  }

  Maze read() {
    Maze maze(down_.rooms(), across_.rooms(), context_);
    for (int64_t y = 0; y < std::ssize(lines_); ++y) {
      if (y < down_.first || y > down_.last) read_outside(y, maze);
    }
    for (int64_t row = 0; row < down_.rooms(); ++row) {
      load_band(down_.line(row));
      for (int64_t y = down_.line(row) + (row == 0 ? 0 : 1); y <= down_.line(row + 1); ++y)
        read_symbols(y, maze);
      for (int64_t line = row == 0 ? 0 : row + 1; line <= row + 1; ++line) {
        for (int64_t col = 0; col < across_.rooms(); ++col) {
          if (!has_wall({down_.line(line), across_.line(col)}, {0, 1}, across_.pitch))
            maze.open(0, line, col);
        }
      }
      for (int64_t line = 0; line <= across_.rooms(); ++line) {
        if (!has_wall({down_.line(row), across_.line(line)}, {1, 0}, down_.pitch)) maze.open(1, line, row);
      }
      refuse_two_mazes(row, maze);
    }
    if (maze.lacks_outer_wall())
      bad_input("{}: much of the maze's outer wall is missing; it may be cut short", input_.name());
    legend_.check_marks(!maze.marks.starts.empty(), !maze.marks.ends.empty(), input_.name());
    return maze;
  }

 private:
  struct NumberedText {
    std::string_view text;
    int64_t number;
  };

  void split_lines() {
    int64_t number = input_.line();
    for (std::string_view rest = input_.peek(SIZE_MAX); !rest.empty(); pulse_()) {
      if (lines_.size() == lines_.capacity())
        context_.resize(lines_lease_, 3.0 * sizeof(NumberedText) * static_cast<double>(lines_.size() + 1),
                        "the maze");
      const Line line = first_line(rest);
      lines_.push_back({line.text, ++number});
      rest.remove_prefix(line.bytes);
    }
    top_ = art_.lines_before;
    bottom_ = std::ssize(lines_) - 1;
    while (bottom_ > top_ && !art_.is_rule(lines_[bottom_].text, legend_)) --bottom_;
    for (int64_t y = top_ + 1; y < bottom_; y += 2) {
      if (!trim(lines_[y].text).empty()) return;
    }
    // An empty line after every line is double spacing.
    const int64_t kept = (bottom_ - top_) / 2;
    for (int64_t i = 1; i <= kept; ++i) lines_[top_ + i] = lines_[top_ + 2 * i];
    if ((bottom_ - top_) % 2 == 0)
      lines_.erase(lines_.begin() + top_ + kept + 1, lines_.begin() + bottom_ + 1);
    bottom_ = top_ + kept;
  }

  // False if the line holds a character that may take one column or two.
  bool spell_out(int64_t y, bool wide_is_double, Glyphs& glyphs) {
    const std::string_view line = lines_[y].text;
    const size_t most = line.size() + (kTabStop - 1) * std::ranges::count(line, '\t');
    if (most > glyphs.capacity()) {
      context_.resize(glyphs_lease_, glyphs_lease_.bytes() + static_cast<double>(sizeof(Glyph) * most),
                      "the maze");
      glyphs.reserve(most);
    }
    glyphs.clear();
    const unsigned of_post = art_.strokes_on(line, art_.post);
    bool is_certain = true;
    for (std::string_view rest = line; !rest.empty();) {
      const char32_t point = take_code_point(rest);
      if (is_invisible(point)) continue;
      glyphs.push_back(is_space(point) ? Glyph{}
                                       : Glyph{point, point == art_.post ? of_post : strokes_of(point)});
      while (point == '\t' && glyphs.size() % kTabStop != 0) glyphs.emplace_back();
      if (point < 128 || glyphs.back().strokes != 0 || !is_double_width(point)) continue;
      is_certain = false;
      if (wide_is_double) glyphs.emplace_back();
    }
    pulse_(std::ssize(glyphs) + 1);
    return is_certain;
  }

  void find_spacing() {
    Glyphs glyphs;
    for (int64_t y = top_; y <= bottom_; ++y) {
      const bool is_certain = spell_out(y, true, glyphs);
      for (int64_t x = 0; x < std::ssize(glyphs); ++x) {
        const unsigned strokes = glyphs[x].strokes;
        if (strokes != 0 && strokes != kDash && is_certain) add_upright({y, x});
        if (strokes != 0 && strokes != kBar && down_.last != y) down_.add(y);
      }
    }
    if (down_.rooms() == 0 || across_.rooms() == 0)
      bad_input("{}: the maze that starts here has no bottom wall; it may be cut short", place({top_, -1}));
    context_.resize(lines_lease_,
                    lines_lease_.bytes() + static_cast<double>(sizeof(Glyphs) * (down_.pitch + 1)),
                    "the maze");
    band_.resize(down_.pitch + 1);
  }

  // If only one line breaks the spacing of all the others, a fault that shows elsewhere is that line's.
  void add_upright(Cell spot) {
    const Spacing before = across_;
    across_.add(spot.col);
    if (odd_spot_ && spot.row != odd_spot_->row && (spot.col - others_.first) % others_.pitch != 0)
      odd_spot_.reset();
    if (odd_spot_ || spot.row == top_ || before.pitch == 0 || before.pitch == across_.pitch) return;
    odd_spot_ = spot;
    others_ = before;
  }

  // People line emoji up as the screen shows them, and programs as single characters.
  void load_band(int64_t top) {
    band_top_ = top;
    for (int64_t i = 0; i <= down_.pitch; ++i) {
      Glyphs& glyphs = band_[i];
      if (spell_out(top + i, true, glyphs)) continue;
      bool lines_up = true;
      for (int64_t x = 0; x < std::ssize(glyphs); ++x)
        lines_up = lines_up && (glyphs[x].strokes == 0 || glyphs[x].strokes == kDash || across_.is_line(x));
      if (!lines_up) spell_out(top + i, false, glyphs);
    }
  }

  [[nodiscard]] Glyph at(Cell spot) const {
    const Glyphs& glyphs = band_[spot.row - band_top_];
    return spot.col < std::ssize(glyphs) ? glyphs[spot.col] : Glyph{};
  }

  [[nodiscard]] std::string place(Cell spot) const {
    return spell_place(input_.name(), lines_[spot.row].number, spot.col + 1);
  }

  [[noreturn]] void refuse_crooked(Cell spot) const {
    bad_input(
        "{}: the maze's walls do not line up here; check the spaces of this line and of those beside it",
        place(odd_spot_.value_or(spot)));
  }

  // The wall that runs from a post to the next, `length` steps on.
  [[nodiscard]] bool has_wall(Cell post, Cell step, int64_t length) const {
    const unsigned onward = step.row > 0 ? kDown : kRight;
    const unsigned back = step.row > 0 ? kUp : kLeft;
    const unsigned here = at(post).strokes;
    const unsigned next = at(post + length * step).strokes;
    if (length == 1) {
      // With no room between two posts, only their own arms can tell.
      if (((here | next) & kPost) != 0 || ((here & onward) != 0) != ((next & back) != 0))
        refuse_crooked(post + step);
      return (here & onward) != 0;
    }
    const auto is_drawn = [&](int64_t i) { return at(post + i * step).strokes != 0; };
    for (int64_t i = 1; i < length; ++i) {
      // Both + - + and +- -+ are in use, and their middles tell.
      const unsigned strokes = at(post + i * step).strokes;
      if ((strokes != 0 && strokes != (onward | back)) || is_drawn(i) != is_drawn(length - i))
        refuse_crooked(post + i * step);
    }
    if (!is_drawn(length / 2)) return false;
    if ((here & (onward | kPost)) == 0 || (next & (back | kPost)) == 0) refuse_crooked(post + step);
    return true;
  }

  void read_symbols(int64_t y, Maze& maze) {
    const Glyphs& glyphs = band_[y - band_top_];
    for (int64_t x = 0; x < std::ssize(glyphs); ++x) {
      if (glyphs[x].point == ' ') continue;
      const bool is_within = x >= across_.first && x <= across_.last;
      const bool on_bars = across_.is_line(x);
      const bool on_rule = down_.is_line(y);
      if (glyphs[x].strokes != 0) {
        if (!is_within || (!on_bars && !on_rule)) refuse_crooked({y, x});
        continue;
      }
      const bool in_room = is_within && !on_bars && !on_rule;
      const bool is_at_edge = on_rule ? !on_bars && is_within && (y == down_.first || y == down_.last)
                                      : x <= across_.first || x >= across_.last;
      take_symbol(glyphs[x].point, {y, x}, in_room, in_room || is_at_edge, maze);
    }
  }

  void take_symbol(char32_t point, Cell spot, bool in_room, bool may_be_mark, Maze& maze) {
    const Cell room{down_.nearest_room(spot.row), across_.nearest_room(spot.col)};
    const Symbol symbol = legend_.of(point);
    if (symbol == Symbol::open) return;
    if (is_mark(symbol) && may_be_mark) return note_mark(symbol, room, maze.marks, marks_lease_, context_);
    // In a maze these draw a route, a player or a goal as often as a closed room.
    const bool is_doubtful =
        std::u32string_view(U"*xX@1●×").find(point) != std::u32string_view::npos && !legend_.is_named(point);
    if (symbol == Symbol::closed && in_room && !is_doubtful) return maze.close_room(room);
    std::string text;
    append_utf8(text, point);
    if (symbol != Symbol::unknown && !is_doubtful)
      bad_input("{}: {} stands between the rooms of the maze; move it into one", place(spot),
                in_quotes(text));
    bad_input(
        "{}: {} has no meaning in a maze; if it marks an end, name it with --start-symbol or --end-symbol; "
        "if it closes a room, with --wall; and else with --open{}",
        place(spot), in_quotes(text), other_unknown_symbols(point));
  }

  [[nodiscard]] std::string other_unknown_symbols(char32_t first) const {
    constexpr size_t kMostListed = 12;
    std::u32string seen(1, first);
    std::string listed;
    for (int64_t y = top_; y <= bottom_; ++y) {
      for (std::string_view rest = lines_[y].text; !rest.empty() && seen.size() < kMostListed;) {
        const std::string_view before = rest;
        const char32_t point = take_code_point(rest);
        if (is_space(point) || is_invisible(point) || point == art_.post || strokes_of(point) != 0 ||
            legend_.knows(point) || seen.find(point) != std::u32string::npos)
          continue;
        seen += point;
        listed += (listed.empty() ? ". The same goes for " : ", ") +
                  in_quotes(before.substr(0, before.size() - rest.size()));
      }
    }
    return listed;
  }

  // A title or a remark, or marks beside the gaps of the top or the bottom wall.
  void read_outside(int64_t y, Maze& maze) {
    const std::string_view text = trim(lines_[y].text);
    if (text.empty() || is_fence(text)) return;
    spell_out(y, true, band_[0]);
    const Glyphs& glyphs = band_[0];
    if (y > down_.last &&
        std::ranges::any_of(glyphs,
                            [](Glyph glyph) { return glyph.strokes != 0 && glyph.strokes != kDash; }) &&
        !std::ranges::any_of(text, [&](char byte) {
          return is_letter(byte) && !legend_.knows(byte) && byte != static_cast<char>(art_.post);
        }))
      bad_input("{}: no bottom wall follows this line of the maze; it may be cut short", place({y, -1}));
    const bool holds_marks =
        (y == down_.first - 1 || y == down_.last + 1) && std::ranges::all_of(glyphs, [&](Glyph glyph) {
          return glyph.point == ' ' || is_mark(legend_.of(glyph.point));
        });
    if (!holds_marks)
      return context_.inform(
          fmt::format("{}: skipped {} as a title or remark", place({y, -1}), in_quotes(text)));
    for (int64_t x = 0; x < std::ssize(glyphs); ++x) {
      if (glyphs[x].point != ' ') take_symbol(glyphs[x].point, {y, x}, false, true, maze);
    }
  }

  // An empty line between two mazes looks like a corridor with a gap at each end.
  void refuse_two_mazes(int64_t row, const Maze& maze) const {
    if (is_said_to_be_one_ || row == 0 || row + 1 == down_.rooms() || down_.pitch == 1) return;
    for (int64_t y = down_.line(row) + 1; y < down_.line(row + 1); ++y) {
      if (!trim(lines_[y].text).empty()) return;
    }
    for (const int64_t line : {row, row + 1}) {
      int64_t openings = 0;
      for (int64_t col = 0; col < across_.rooms(); ++col) openings += maze.is_open(0, line, col) ? 1 : 0;
      if (openings > 2) return;
    }
    bad_input("{}: this empty line may part two mazes; if so, add --each, and if not, --input-format maze",
              place({down_.line(row) + 1, -1}));
  }

  Input& input_;
  Context& context_;
  Pulse pulse_{context_};
  const LineArt& art_;
  const Legend& legend_;
  bool is_said_to_be_one_;
  std::vector<NumberedText> lines_;
  /// The lines of the top and the bottom wall.
  int64_t top_ = 0;
  int64_t bottom_ = 0;
  Spacing across_;
  Spacing down_;
  std::optional<Cell> odd_spot_;
  Spacing others_;
  /// One row of rooms, with the rules above and below it.
  std::vector<Glyphs> band_;
  int64_t band_top_ = 0;
  Lease lines_lease_;
  Lease glyphs_lease_;
  Lease marks_lease_;
};

}  // namespace

Maze read_text_maze(Input& input, const LineArt& art, const Legend& legend, const ReadOptions& options) {
  if (options.invert)
    bad_input("{} is a maze drawn in lines, which --invert cannot swap with its rooms; drop it",
              input.name());
  return TextMazeReader(input, art, legend, options).read();
}

}  // namespace wc::io
