#include "request/zero_hint.hpp"

#include <bit>
#include <filesystem>

#include "base/words.hpp"
#include "model/out_of_reach.hpp"
#include "model/reach.hpp"
#include "request/respond.hpp"

namespace wc::request {
namespace {

// A hint must not cost more than a moment, so a search gives up past these.
constexpr double kMostCellsFlooded = 1 << 26;
constexpr int64_t kMostStepsFlooded = 1 << 24;
constexpr int64_t kLongestBorderSearched = 1 << 18;
constexpr size_t kMostGapsNamed = 6;

// A depth-first search takes the last first, and the end is most often to the lower right.
const std::vector<Cell> kFourSteps{{0, -1}, {-1, 0}, {0, 1}, {1, 0}};

enum class Link { none, some, unknown };

// Whether these steps lead from a start to an end, whatever the rules.
Link link_by(const std::vector<Cell>& steps, const Question& question, Context& context) {
  const Board& board = question.board;
  const Box& box = board.box;
  // A bit for each cell, and the stack at its deepest.
  const double bytes =
      box.volume() / 8 + 3 * sizeof(uint32_t) * std::min<double>(box.volume(), kMostStepsFlooded);
  if (box.volume() > kMostCellsFlooded || !context.fits(bytes)) return Link::unknown;
  std::vector<bool> seen(box.cells());
  std::vector<uint32_t> stack;
  const auto visit = [&](Cell cell) {
    if (seen[box.index(cell)] || !board.is_open(cell)) return;
    seen[box.index(cell)] = true;
    stack.push_back(static_cast<uint32_t>(box.index(cell)));
  };
  for (const Cell cell : question.start.cells) visit(cell);
  Pulse pulse(context);
  for (int64_t work = 0; !stack.empty(); work += std::ssize(steps), pulse(std::ssize(steps))) {
    if (work > kMostStepsFlooded) return Link::unknown;
    const Cell from = box.cell_at(stack.back());
    stack.pop_back();
    if (question.end.contains(from, box)) return Link::some;
    for (const Cell step : steps) {
      const Cell to = board.after_step(from, step);
      if (box.contains(to) && !board.walls.stop(from, step, to)) visit(to);
    }
  }
  return Link::none;
}

bool are_all_closed(const Ends& ends, const Board& board) {
  return ends.is_listed() && ends.spelt.empty() &&
         std::ranges::none_of(ends.cells, [&](Cell cell) { return board.is_open(cell); });
}

// The first cell of each run of open cells on the border, if most of the border is closed.
std::optional<std::vector<Cell>> gaps_in_border(const Board& board) {
  const Cell far = board.box.hi;
  if (std::min(far.row, far.col) < 2 || far.row + far.col > kLongestBorderSearched) return {};
  std::vector<Cell> gaps;
  int64_t open = 0;
  const auto walk = [&](Cell cell, Cell step, int64_t length) {
    for (bool in_gap = false; length-- > 0; cell = cell + step) {
      const bool is_open = board.is_open(cell);
      if (is_open && !in_gap) gaps.push_back(cell);
      in_gap = is_open;
      open += is_open ? 1 : 0;
    }
  };
  for (const int64_t row : {int64_t{0}, far.row}) walk({row, 0}, {0, 1}, far.col + 1);
  for (const int64_t col : {int64_t{0}, far.col}) walk({1, col}, {1, 0}, far.row - 1);
  sort_distinct(gaps);
  const bool is_walled = 2 * open <= far.row + far.col && gaps.size() <= kMostGapsNamed;
  return is_walled ? std::optional(gaps) : std::nullopt;
}

// More so than any maze, so that its closed border is no outer wall.
bool is_mostly_closed(const BitGrid& cells) {
  int64_t open = 0;
  for (const uint64_t word : std::span(cells.row(0), cells.rows() * cells.stride()))
    open += std::popcount(word);
  return 4 * open < cells.rows() * cells.cols();
}

class ZeroHint {
 public:
  ZeroHint(const Request& request, const Question& question, Context& context)
      : request_(request), question_(question), board_(question.board), context_(context) {}

  [[nodiscard]] std::string text() const {
    const bool start = are_all_closed(question_.start, board_);
    const bool end = are_all_closed(question_.end, board_);
    if (start || end) return closed_ends(start, end);
    if (are_marks_walled_in())
      return "the start and the end have only closed cells beside them" + inverting();
    return unfit_moves();
  }

 private:
  [[nodiscard]] std::string closed_ends(bool start, bool end) const {
    const auto state = [&](std::string_view role, const Ends& ends) {
      if (ends.cells.size() > 1) return fmt::format("none of the {} {}s is open", ends.cells.size(), role);
      return fmt::format("the {} {} is {}", role, board_.name(ends.cells[0]),
                         board_.on_board(ends.cells[0]) ? "closed" : "off the board");
    };
    std::vector<std::string> causes;
    if (start) causes.push_back(state("start", question_.start));
    if (end) causes.push_back(state("end", question_.end));
    const std::string cause = joined(causes, " and ");
    const std::string_view flags = start && end ? "--from and --to" : start ? "--from" : "--to";
    const auto gaps =
        board_.drawn && !is_mostly_closed(*board_.drawn) ? gaps_in_border(board_) : std::nullopt;
    if (gaps && gaps->size() >= 2) {
      std::vector<std::string> names;
      for (const Cell gap : *gaps) names.push_back(board_.name(gap));
      if (!start || !end)
        return fmt::format("{}; the border has gaps at {}, which {} can name", cause, joined(names, " and "),
                           flags);
      return fmt::format("{}; the border has gaps at {}, so try --from {} --to {}{}", cause,
                         joined(names, " and "), names.front(), names.back(),
                         has_default_moves() ? " --moves four --shortest" : "");
    }
    return fmt::format(
        "{}; name {} with {}{}", cause, start && end ? "open cells" : "an open cell", flags,
        start && end && !gaps && is_closed_by_drawing(question_.start) && is_closed_by_drawing(question_.end)
            ? inverting()
            : "");
  }

  [[nodiscard]] bool is_closed_by_drawing(const Ends& ends) const {
    return board_.drawn && !board_.drawn->is_open(ends.cells[0].row, ends.cells[0].col);
  }

  [[nodiscard]] std::string inverting() const {
    if (request_.board.reading.invert)
      return "; --invert has swapped open and closed, so you may want to drop it";
    const bool has_legend = !request_.board.reading.open.empty() || !request_.board.reading.wall.empty();
    return board_.may_be_inverted && !has_legend
               ? "; 1 and dark are closed here, so if they mean open, add --invert"
               : "";
  }

  // Marks stay open under --invert, so they show a board that is the wrong way round only by their
  // neighbours.
  [[nodiscard]] bool are_marks_walled_in() const {
    if (!board_.may_be_inverted || board_.marks.starts.size() != 1 || board_.marks.ends.size() != 1 ||
        !has_default_moves() || question_.start.cells != board_.marks.starts ||
        question_.end.cells != board_.marks.ends)
      return false;
    return std::ranges::none_of(kFourSteps, [&](Cell step) {
      return board_.is_open(board_.marks.starts[0] + step) || board_.is_open(board_.marks.ends[0] + step);
    });
  }

  [[nodiscard]] bool has_default_moves() const { return request_.options.moves == Options{}.moves; }

  // Nothing is said of a board that is cut in two, where no other moves would help.
  [[nodiscard]] std::string unfit_moves() const {
    // A user's own rule may have taken moves away, or stand for ends that no cell fits.
    if (!question_.start.is_listed() || !question_.rules.own_phrases.empty() || question_.rules.own)
      return {};
    const bool is_bare = board_.is_open_within_spans() && !board_.is_shaped() && board_.walls.empty();
    const bool points_away =
        moves_miss_the_ends(question_) || (!board_.wraps() && !board_.unbounded &&
                                           !question_.window.empty() && reach_of(question_, {}).empty());
    if (!points_away) {
      if (question_.moves.has_ranges()) return {};
      std::vector<Cell> steps;
      for (const Move& move : question_.moves.as_written()) steps.push_back(move.step);
      if (link_by(steps, question_, context_) != Link::none) return {};
    }
    const Link by_four = is_bare            ? Link::some
                         : board_.axes == 3 ? Link::unknown
                                            : link_by(kFourSteps, question_, context_);
    if (by_four == Link::none || (by_four == Link::unknown && !points_away)) return {};
    const std::string ends = question_.start.is_single() && question_.end.is_single()
                                 ? fmt::format("from {} to {}", board_.name(question_.start.cells[0]),
                                               board_.name(question_.end.cells[0]))
                                 : "from a start to an end";
    if (!has_default_moves()) return fmt::format("these moves cannot lead {}; check --moves", ends);
    const Rules& rules = question_.rules;
    const bool is_finite = rules.steps || request_.options.simple || rules.hamiltonian || rules.shortest ||
                           rules.cheapest || rules.richest;
    return fmt::format(
        "moves go only right and down, and cannot lead {}; to go all four ways, add --moves four{}", ends,
        is_finite ? "" : " with --shortest or --simple");
  }

  const Request& request_;
  const Question& question_;
  const Board& board_;
  Context& context_;
};

// A stream has passed, so its file is read once more, if that takes little time and memory.
std::string hint_for_stream(const Request& request, Context& context) {
  constexpr uintmax_t kMostBytesReadAgain = 128 << 20;
  constexpr double kMostBytesHeld = 48 << 20;
  for (const auto* source : {&request.board.drawing, &request.board.closed}) {
    std::error_code ignored;
    if (*source && !(*source)->text &&
        ((*source)->name == "-" ||
         std::filesystem::file_size((*source)->name, ignored) > kMostBytesReadAgain))
      return {};
  }
  Control control = context.share(1, [](double /*done*/) {});
  control.memory = std::min(*control.memory, kMostBytesHeld);
  Context silent(std::move(control));
  try {
    return ZeroHint(request, question_of(Verb::count, request, silent), silent).text();
  } catch (const Error& error) {
    if (error.kind() == Error::Kind::interrupted) throw;
    return {};
  }
}

}  // namespace

bool hint_at_zero(const Request& request, const Question& question, const Answer& answer, Context& context,
                  std::string_view lead) {
  if (!context.control().warn || question.task != Task::count || !answer.bins.empty()) return false;
  if (answer.count.is_infinite() || answer.count.approx().mantissa != 0) return false;
  if (question.board.box.empty() || question.rules.breaks > 0 || question.rules.cycles) return false;
  const std::string hint =
      question.board.stream ? hint_for_stream(request, context) : ZeroHint(request, question, context).text();
  if (!hint.empty()) context.warn(fmt::format("{}the count is 0 because {}", lead, hint));
  return !hint.empty();
}

}  // namespace wc::request
