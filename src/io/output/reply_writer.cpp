#include "io/output/reply_writer.hpp"

#include <utility>

#include "io/output/distribution_writer.hpp"
#include "io/output/terminal_atlas.hpp"
#include "model/store_count.hpp"

namespace wc::io {
namespace {

std::vector<int64_t> shape_of(const Question& question) {
  if (is_series(question.task)) return {question.terms};
  if (!is_atlas(question.task)) return {};
  const Box& box = question.window;
  if (question.board.axes == 3) return {box.rows(), box.cols(), box.depth()};
  return {box.rows(), box.cols()};
}

Numbers as_numbers(const Count& count, const Arithmetic& arithmetic) {
  Numbers one = Numbers::zeros(arithmetic, 1);
  store_count(one, 0, count);
  return one;
}

std::string nested_route(const Route& route, const Board& board) {
  std::string text;
  for (const Cell cell : route) text += (text.empty() ? "[" : ",[") + board.name(cell) + "]";
  return "[" + text + "]";
}

void check_route_style(const Style& style, const Moves& moves) {
  if (style.format == Format::npy)
    bad_input("routes have no .npy form; use --format text, list, csv or json");
  if (style.letters) check_letters(moves);
}

}  // namespace

double bytes_of(const Numbers& numbers) {
  const auto* integers = std::get_if<std::vector<Integer>>(&numbers.values);
  if (integers == nullptr) {
    return std::visit([](const auto& list) { return static_cast<double>(list.size() * sizeof list[0]); },
                      numbers.values);
  }
  double bytes = 0;
  for (const Integer& integer : *integers)
    bytes += sizeof integer + sizeof(mp_limb_t) * mpz_size(integer.get_mpz_t());
  return bytes;
}

void write_term(Output& output, Format format, int64_t n, const Count& term, Context& context) {
  context.poll();
  output.write(fmt::format("{}{}", n, format == Format::csv ? ',' : ' '));
  write_count(output, format, term, context);
  output.write("\n");
}

void check_letters(const Moves& moves) {
  for (const Move& move : moves) {
    if (move.name != 0) continue;
    bad_input(
        "--letters prints the names of the moves, and the move {0} has none; name it, like A={0}, or drop "
        "--letters",
        spell(move, moves.axes));
  }
}

RouteSpeller::RouteSpeller(const Moves& moves) : has_twins_(moves.has_twins) {
  for (const Move& move : moves) (move.ray ? rays_[direction_of(move.step)] : jumps_[move.step]) = move.name;
}

std::string RouteSpeller::operator()(const Route& route, const RouteSource& source) const {
  if (has_twins_) return source.letters();
  std::string letters;
  for (size_t i = 1; i < route.size(); ++i) {
    const auto jump = jumps_.find(route[i] - route[i - 1]);
    letters += jump != jumps_.end() ? jump->second : rays_.at(direction_of(route[i] - route[i - 1]));
  }
  return letters;
}

std::string spell_route(const Route& route, const Board& board) {
  std::string text;
  for (const Cell cell : route) text += (text.empty() ? "" : " ") + board.name(cell);
  return text;
}

ReplyWriter::ReplyWriter(Output& output, Style style, const Question& question, Context& context)
    : output_(output), style_(std::move(style)), question_(question), context_(context) {
  if (question.task == Task::routes) {
    check_route_style(style_, question.moves);
  } else if (question.statistic == Statistic::by) {
    if (style_.format == Format::npy)
      bad_input("--by has no .npy form; use --format text, list, csv or json");
  } else if (!is_series(question.task) || (style_.format != Format::text && style_.format != Format::csv)) {
    array_.emplace(output, style_.format, shape_of(question), question.arithmetic);
  }
}

void ReplyWriter::open_json() {
  if (style_.format != Format::json || std::exchange(opened_, true)) return;
  const Task task = question_.task;
  output_.write(style_.id.empty() ? "{" : "{\"id\":" + style_.id + ",");
  output_.write(question_.statistic == Statistic::by && task == Task::count ? "\"distribution\":"
                : is_atlas(task)                                            ? "\"atlas\":"
                : is_series(task)                                           ? "\"series\":"
                : task == Task::count                                       ? "\"count\":"
                                                                            : "\"routes\":");
}

void ReplyWriter::close_json(const Answer& answer) {
  const Board& board = question_.board;
  std::string rest = fmt::format(R"(,"method":"{}")", answer.method);
  if (style_.first_n) rest += fmt::format(",\"first\":{}", *style_.first_n);
  if (board.unbounded && is_atlas(question_.task))
    rest += fmt::format(",\"origin\":[{}]", board.name(question_.window.lo));
  if (const auto length = answer.length) {
    rest += fmt::format(
        R"(,"steps":{},"length":{})", length->steps(),
        length->diagonal == 0 ? fmt::format("{}", length->straight) : fmt::format("{}", length->value()));
  }
  if (answer.cost) rest += fmt::format(",\"cost\":{}", *answer.cost);
  if (answer.score) rest += fmt::format(",\"score\":{}", *answer.score);
  if (!answer.cycle.empty()) rest += ",\"cycle\":" + nested_route(answer.cycle, board);
  output_.write(rest + "}\n");
}

void ReplyWriter::append_atlas(const Numbers& rows) {
  if (!std::exchange(checked_room_, true)) output_.expect(array_->least_bytes());
  open_json();
  array_->append(rows, context_);
}

void ReplyWriter::write_series_lines(const Numbers& terms) {
  if (style_.format == Format::csv) output_.write(kSeriesHeader);
  for (size_t n = 0; n < terms.size(); ++n)
    write_term(output_, style_.format, static_cast<int64_t>(n), terms.at(n), context_);
}

void ReplyWriter::write_distribution(const Answer& answer) {
  const bool series = is_series(question_.task);
  if (style_.format == Format::list || style_.format == Format::json)
    return write_nested_distribution(output_, style_.format, answer,
                                     series ? std::optional(question_.terms) : std::nullopt, context_);
  if (style_.format == Format::csv) output_.write(distribution_header(series));
  write_distribution_lines(output_, style_.format, answer, series ? std::optional<int64_t>(0) : std::nullopt,
                           context_);
}

void ReplyWriter::write_routes(RouteSource& routes) {
  const Board& board = question_.board;
  const bool nested = style_.format == Format::list || style_.format == Format::json;
  const bool csv = style_.format == Format::csv;
  if (nested) output_.write("[");
  if (csv)
    output_.write(style_.letters    ? "route,letters\n"
                  : board.axes == 3 ? "route,row,col,z\n"
                                    : "route,row,col\n");
  const RouteSpeller letters_of(style_.letters ? question_.moves : Moves{});
  Route route;
  for (int64_t n = 0; routes.next(route, context_); ++n) {
    context_.poll();
    if (nested) {
      if (n > 0) output_.write(",");
      output_.write(style_.letters ? '"' + letters_of(route, routes) + '"' : nested_route(route, board));
    } else if (style_.letters) {
      output_.write(csv ? fmt::format("{},{}\n", n, letters_of(route, routes))
                        : letters_of(route, routes) + "\n");
    } else if (csv) {
      for (const Cell cell : route) output_.write(fmt::format("{},{}\n", n, board.name(cell)));
    } else {
      output_.write(spell_route(route, board) + "\n");
    }
  }
  if (nested) output_.write(style_.format == Format::list ? "]\n" : "]");
}

void ReplyWriter::finish(const Answer& answer) {
  const Lease held = context_.reserve(bytes_of(answer.numbers), "the answer");
  open_json();
  if (question_.task == Task::routes) {
    write_routes(*answer.routes);
  } else if (question_.statistic == Statistic::by) {
    write_distribution(answer);
  } else if (!array_) {
    write_series_lines(answer.numbers);
  } else if (style_.format == Format::text && suits_terminal(question_, output_)) {
    write_terminal_atlas(output_, question_, answer.numbers, context_);
  } else {
    if (question_.task == Task::count)
      array_->append(as_numbers(answer.count, question_.arithmetic), context_);
    if (question_.task != Task::count) array_->append(answer.numbers, context_);
    array_->finish();
  }
  if (style_.format == Format::json) close_json(answer);
}

}  // namespace wc::io
