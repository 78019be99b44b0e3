// Writes the answer to a question in one of the five formats.
#pragma once

#include <map>
#include <optional>

#include "io/output/array_writer.hpp"
#include "model/question.hpp"

namespace wc::io {

struct Style {
  Format format = Format::text;
  /// Routes as the names of their moves.
  bool letters = false;
  /// JSON text for the reply's `id`, or empty.
  std::string id{};
  /// The n of a series' first term, under `--n`.
  std::optional<int64_t> first_n{};
};

class ReplyWriter {
 public:
  /// Throws if the format cannot hold this kind of answer, so make it before the work starts.
  ReplyWriter(Output& output, Style style, const Question& question, Context& context);

  /// For `Question::sink`.
  void append_atlas(const Numbers& rows);
  /// Writes what `append_atlas` has not.
  void finish(const Answer& answer);

 private:
  void open_json();
  void close_json(const Answer& answer);
  void write_series_lines(const Numbers& terms);
  void write_distribution(const Answer& answer);
  void write_routes(RouteSource& routes);

  Output& output_;
  Style style_;
  const Question& question_;
  Context& context_;
  std::optional<ArrayWriter> array_;
  bool opened_ = false;
  bool checked_room_ = false;
};

/// The memory that they hold, digits included.
double bytes_of(const Numbers& numbers);
/// "0,0 0,1 1,1", as the user numbers cells.
std::string spell_route(const Route& route, const Board& board);
/// Throws unless every move has a letter.
void check_letters(const Moves& moves);
/// A line of a series, as text or CSV.
void write_term(Output& output, Format format, int64_t n, const Count& term, Context& context);
inline constexpr std::string_view kSeriesHeader = "n,count\n";

/// Spells routes by the names of their moves, like "RRD".
class RouteSpeller {
 public:
  explicit RouteSpeller(const Moves& moves);
  /// The route is the source's latest.
  std::string operator()(const Route& route, const RouteSource& source) const;

 private:
  bool has_twins_;
  std::map<Cell, char> jumps_;
  /// By direction.
  std::map<Cell, char> rays_;
};

}  // namespace wc::io
