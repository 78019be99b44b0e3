// Writes the answer to a question in one of the five formats.
#pragma once

#include <optional>

#include "io/output/array_writer.hpp"
#include "model/question.hpp"

namespace wc::io {

struct Style {
  Format format = Format::text;
  /// Routes as U, D, L and R.
  bool letters = false;
  /// JSON text for the reply's `id`, or empty.
  std::string id{};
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
/// "RRD".
std::string letters_of(const Route& route);

}  // namespace wc::io
