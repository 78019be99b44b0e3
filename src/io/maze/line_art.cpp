#include "io/maze/line_art.hpp"

#include "base/unicode.hpp"
#include "io/text/size_line.hpp"

namespace wc::io {
namespace {

constexpr char32_t kFirstBoxCharacter = 0x2500;
// For each character of Unicode's block Box Drawing, its Stroke bits as a hexadecimal digit.
constexpr std::string_view kBoxStrokes =
    "cc33cc33cc33aaaa666699995555bbbb"  // ─━│┃┄┅┆┇┈┉┊┋┌┍┎┏┐┑┒┓└┕┖┗┘┙┚┛├┝┞┟
    "bbbb77777777eeeeeeeeddddddddffff"  // ┠┡┢┣┤┥┦┧┨┩┪┫┬┭┮┯┰┱┲┳┴┵┶┷┸┹┺┻┼┽┾┿
    "ffffffffffffcc33c3aaa666999555bb"  // ╀╁╂╃╄╅╆╇╈╉╊╋╌╍╎╏═║╒╓╔╕╖╗╘╙╚╛╜╝╞╟
    "b777eeedddfffa65900041824182c3c3";  // ╠╡╢╣╤╥╦╧╨╩╪╫╬╭╮╯╰╱╲╳╴╵╶╷╸╹╺╻╼╽╾╿

bool is_junction(unsigned strokes) { return strokes != 0 && strokes != kBar && strokes != kDash; }

struct StrokeTally {
  int64_t junctions = 0;
  /// Junctions from which a bar may hang.
  int64_t hangers = 0;
  int64_t bars = 0;
  int64_t dashes = 0;
  int64_t blanks = 0;
  /// All else but marks.
  int64_t others = 0;
};

StrokeTally tally_of(std::string_view line, const LineArt& art, const Legend& legend) {
  StrokeTally tally;
  for (std::string_view rest = trim(line); !rest.empty();) {
    const char32_t point = take_code_point(rest);
    const unsigned strokes = art.strokes_on(line, point);
    tally.junctions += is_junction(strokes) ? 1 : 0;
    tally.hangers += (strokes & (kDown | kPost)) != 0 ? 1 : 0;
    tally.bars += strokes == kBar ? 1 : 0;
    tally.dashes += strokes == kDash ? 1 : 0;
    tally.blanks += is_space(point) ? 1 : 0;
    tally.others +=
        strokes == 0 && !is_space(point) && !is_invisible(point) && !is_mark(legend.of(point)) ? 1 : 0;
  }
  return tally;
}

// Words, a size, a code fence, a title's underline, or a mark above a gap.
bool may_precede_art(std::string_view text) {
  return is_fence(text) || holds_only_numbers(text) ||
         text.find_first_not_of("-=") == std::string_view::npos ||
         std::ranges::any_of(text, [](char byte) { return is_letter(byte) || (byte & 0x80) != 0; });
}

void look_below_top(std::string_view text, LineArt& art, const Legend& legend) {
  int64_t hangers = 0;
  bool has_odd_row = false;
  // These show a single column of boxes.
  bool has_padded_cell = false;
  int64_t inner_rules = 0;
  for (Line line; !text.empty(); text.remove_prefix(line.bytes)) {
    line = first_line(text);
    const StrokeTally tally = tally_of(line.text, art, legend);
    if (art.is_rule(line.text, legend) || (tally.junctions > 0 && tally.dashes > 0 && tally.bars == 0)) {
      art.has_openings = art.has_openings || has_odd_row || tally.blanks > 0;
      art.has_boxes = art.has_boxes || tally.junctions > 2 || (has_padded_cell && ++inner_rules > 1);
      hangers = tally.hangers;
    } else {
      has_odd_row = has_odd_row || (tally.others == 0 && tally.bars > 0 && tally.bars != hangers);
      has_padded_cell = has_padded_cell || (tally.bars == 2 && tally.blanks > 0 && tally.others <= 1);
    }
  }
}

// A frame may have rules of nothing but dashes, above and below a row between bars.
bool opens_plain_frame(std::string_view text) {
  std::array<std::string_view, 3> lines;
  for (std::string_view& line : lines) {
    line = trim(first_line(text).text);
    text.remove_prefix(first_line(text).bytes);
  }
  return lines[0].find_first_not_of('-') == std::string_view::npos && lines[2] == lines[0] &&
         lines[1].starts_with('|') && std::ranges::count(lines[1], '|') > 2;
}

}  // namespace

unsigned strokes_of(char32_t point) {
  if (point < 128)
    return point == '|' ? kBar : point == '-' || point == '=' ? kDash : point == '+' ? kPost : 0U;
  if (point - kFirstBoxCharacter >= kBoxStrokes.size()) return 0;
  const char digit = kBoxStrokes[point - kFirstBoxCharacter];
  return is_digit(digit) ? digit - '0' : digit - 'a' + 10;
}

bool LineArt::is_rule(std::string_view line, const Legend& legend) const {
  const StrokeTally tally = tally_of(line, *this, legend);
  return tally.junctions > 0 && tally.others == 0;
}

std::optional<LineArt> find_line_art(std::string_view head, const Legend& legend) {
  if (legend.knows('-') || legend.knows('|') || legend.knows('+') || legend.knows(U'─') || legend.knows(U'│'))
    return {};
  LineArt art;
  for (Line line; art.bytes_before < head.size(); art.bytes_before += line.bytes, ++art.lines_before) {
    line = first_line(head.substr(art.bytes_before));
    const std::string_view text = trim(line.text);
    if (text.empty()) continue;
    std::string_view rest = text;
    const char32_t corner = take_code_point(rest);
    art.post = std::u32string_view(U"oO.*#·•").find(corner) != std::u32string_view::npos ? corner : '+';
    const bool has_line =
        text.find_first_of("-=") != std::string_view::npos || (corner > 127 && strokes_of(corner) != 0);
    if (has_line && is_junction(art.strokes_on(text, corner)) && art.is_rule(text, legend) &&
        tally_of(text, art, legend).junctions > 1) {
      look_below_top(head.substr(art.bytes_before), art, legend);
      // A lone rule is an ornament of a title.
      const std::string_view below = head.substr(art.bytes_before + line.bytes);
      const bool has_sides = below.find('|') != std::string_view::npos ||
                             (corner > 127 && below.find("\xe2\x94") != std::string_view::npos) ||
                             below.find("║") != std::string_view::npos;
      return has_sides ? std::optional(art) : std::nullopt;
    }
    if (corner == '-' && opens_plain_frame(head.substr(art.bytes_before))) {
      art.has_boxes = true;
      return art;
    }
    if (!may_precede_art(text)) break;
  }
  return {};
}

void refuse_underscore_maze(std::string_view head, const Legend& legend, const std::string& name) {
  head = trim_front(head);
  const std::string_view top = first_line(head).text;
  const std::string_view next = first_line(head.substr(first_line(head).bytes)).text;
  if (legend.knows('_') || top.find("___") == std::string_view::npos ||
      top.find_first_not_of("_. ") != std::string_view::npos || next.find('|') == std::string_view::npos ||
      next.find_first_not_of("_|. SE") != std::string_view::npos)
    return;
  bad_input(
      "{} is a maze drawn with _ and |, which is not read; draw it with +--+ and |, or give a picture of it",
      name);
}

}  // namespace wc::io
